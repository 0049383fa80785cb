#include "docs/generators/commands/formats/formats.h"

#include "io/files/characters.h"

static void print_text(const char *text)
{
    print_escaped(span_of(text), "-\\");
}

/* What is typed as it stands is bold, and what is to be replaced is italic. */
static void print_usage(const char *usage)
{
    while (*usage) {
        size_t size = strspn(usage, ASCII_LETTERS "_");
        if (size == 0) {
            putchar(*usage++);
            continue;
        }
        printf("\\f%c%.*s\\fR", *usage == ascii_lower(*usage) ? 'B' : 'I', (int)size, usage);
        usage += size;
    }
}

static void print_bold(const char *prefix, const char *text)
{
    printf("\\fB%s", prefix);
    print_text(text);
    printf("\\fR");
}

static void print_option(const struct program_option *option)
{
    print_bold("\\-\\-", option->name);
    if (!option->value) return;
    printf("\\ ");
    print_usage(option->value);
}

static void print_summary(const char *summary)
{
    printf("\n\\&");
    print_text(summary);
    printf(".\n");
}

/* Prints a heading unless it is the `current` one, which it then becomes. */
static void print_heading(const char *heading, const char **current)
{
    if (heading != *current) printf(".SS %s\n", heading);
    *current = heading;
}

static uint32_t count_takers(const struct program *program, uint32_t option)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->command_count; i++)
        count += command_takes(&program->commands[i], option);
    return count;
}

/* A command's entry leaves these out, as they would crowd out its own. */
static bool is_common(const struct program *program, uint32_t option)
{
    return count_takers(program, option) > program->command_count / 5;
}

void roff_print_commands(const struct program *program)
{
    const char *heading = NULL;
    for (uint32_t i = 0; i < program->command_count; i++) {
        const struct program_command *command = &program->commands[i];
        print_heading(command->heading, &heading);
        printf(".TP\n");
        print_bold("", command->name);
        if (command->arguments[0]) putchar(' ');
        print_usage(command->arguments);
        for (uint32_t option = 0; option < program->option_count; option++) {
            if (!command_takes(command, option) || is_common(program, option)) continue;
            bool is_needed = command->needed >> option & 1;
            printf(is_needed ? " " : " [");
            print_option(&program->options[option]);
            if (!is_needed) putchar(']');
        }
        print_summary(command->summary);
    }
}

/* Names the commands that take the option, or those that do not if they are fewer. */
static void print_takers(const struct program *program, uint32_t option)
{
    uint32_t takers = count_takers(program, option);
    if (takers == 0 || takers == program->command_count) return;
    bool lists_takers = takers <= program->command_count / 2;
    const char *separator = lists_takers ? ".br\nFor\n" : ".br\nFor all commands but\n";
    for (uint32_t i = 0; i < program->command_count; i++) {
        if (command_takes(&program->commands[i], option) != lists_takers) continue;
        printf("%s", separator);
        print_bold("", program->commands[i].name);
        separator = ",\n";
    }
    printf(".\n");
}

void roff_print_options(const struct program *program)
{
    const char *heading = NULL;
    for (uint32_t i = 0; i < program->option_count; i++) {
        const struct program_option *option = &program->options[i];
        print_heading(option->heading, &heading);
        printf(".TP\n");
        if (option->letter) printf("\\fB\\-%c\\fR, ", option->letter);
        print_option(option);
        print_summary(option->summary);
        print_takers(program, i);
    }
}
