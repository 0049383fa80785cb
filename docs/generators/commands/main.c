/* usage: describe TEMPLATE. Prints the template with each of its @MARKERS@ filled in. */
#include "docs/generators/commands/formats/formats.h"
#include "io/file.h"

#include <playlog/client.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    TEMPLATE_SIZE_MAX = 1 << 16
};

static void print_name(const struct program *program)
{
    printf("%s", program->name);
}

static void print_version(const struct program *program)
{
    (void)program;
    printf("%s", PLAYLOG_VERSION);
}

static void print_command_position(const struct program *program)
{
    printf("%d", command_position(program));
}

static const struct marker {
    const char *text;
    void (*print)(const struct program *program);
} markers[] = {
    {"@NAME@", print_name},
    {"@VERSION@", print_version},
    {"@COMMAND_POSITION@", print_command_position},
    {"@ROFF_COMMANDS@\n", roff_print_commands},
    {"@ROFF_OPTIONS@\n", roff_print_options},
    {"@BASH_TABLES@\n", bash_print_tables},
    {"@ZSH_TABLES@\n", zsh_print_tables},
    {"@ZSH_CASES@\n", zsh_print_cases},
    {"@FISH_VALUED_OPTIONS@", fish_print_valued_options},
    {"@FISH_RULES@\n", fish_print_rules},
};

static const struct marker *marker_at(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        if (strncmp(text, markers[i].text, strlen(markers[i].text)) == 0) return &markers[i];
    }
    return NULL;
}

static void fill_in(const char *text, const struct program *program)
{
    while (*text) {
        const struct marker *marker = marker_at(text);
        if (marker) {
            marker->print(program);
            text += strlen(marker->text);
        } else {
            putchar(*text++);
        }
    }
}

int main(int count, char **arguments)
{
    static struct program program;
    static struct buffer template;
    playlog_error error = {.message = "usage: describe TEMPLATE"};
    if (count != 2 || file_read(arguments[1], TEMPLATE_SIZE_MAX, &template, &error) != PLAYLOG_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    put_byte(&template, '\0');
    if (template.failed) return EXIT_FAILURE;
    program_describe(&program);
    if (!strstr(template.data, "@ROFF_")) program_join_commands(&program);
    fill_in(template.data, &program);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
