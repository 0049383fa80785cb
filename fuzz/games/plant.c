/* A tool of the build: `plant LIST NAME FILE` prints the file with that bug of bugs.txt in it. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_SIZE = 1 << 16,
    MARK_SIZE = 2, /* of "- " and "+ " */
};

static char list[TEXT_SIZE];
static char source[TEXT_SIZE];

static _Noreturn void give_up(const char *why, const char *about)
{
    (void)fprintf(stderr, "fuzz/games/bugs.txt: %s: %s\n", why, about);
    exit(EXIT_FAILURE);
}

static void read_file(const char *path, char text[TEXT_SIZE])
{
    FILE *file = fopen(path, "r");
    if (!file || fread(text, 1, TEXT_SIZE / 2, file) == TEXT_SIZE / 2) give_up("cannot read", path);
    (void)fclose(file);
}

static void replace(const char *old, const char *new)
{
    char *at = strstr(source, old);
    if (!at || strstr(at + 1, old)) give_up("the example must have this text exactly once", old);
    memmove(at + strlen(new), at + strlen(old), strlen(at + strlen(old)) + 1);
    for (; *new; new ++)
        *at++ = *new;
}

int main(int count, char **arguments)
{
    if (count != 4) give_up("usage", "plant LIST NAME FILE");
    const char *name = arguments[2];
    read_file(arguments[1], list);
    read_file(arguments[3], source);
    bool is_wanted = false;
    const char *old = "";
    for (const char *line = strtok(list, "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == '-')
            old = line + MARK_SIZE;
        else if (line[0] == '+' && is_wanted)
            replace(old, line + MARK_SIZE);
        else if (line[0] != '+')
            is_wanted = strncmp(line, name, strlen(name)) == 0 && line[strlen(name)] == ' ';
    }
    return fputs(source, stdout) < 0;
}
