/* A tool of the build: `embed NAME FILE` prints the file as a C array, with its size. */
#include <stdio.h>

int main(int count, char **arguments)
{
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    if (!file) {
        perror("embed NAME FILE");
        return 1;
    }
    const char *name = arguments[1];
    printf("#include <stddef.h>\nconst unsigned char %s[] = {\n", name);
    for (int byte, column = 1; (byte = getc(file)) != EOF; column++)
        printf(column % 32 ? "%d," : "%d,\n", byte);
    printf("};\nconst size_t %s_size = sizeof %s;\n", name, name);
    int failed = ferror(file) || fflush(stdout) != 0;
    return fclose(file) != 0 || failed;
}
