#include "docs/generators/commands/formats/formats.h"

/* Within double quotes, for _arguments and _describe, which give these characters a meaning. */
static void print_text(struct span text)
{
    print_escaped(text, "\"$`:[]");
}

static void print_slot(const struct slot *slot)
{
    putchar(':');
    print_text(slot->name);
    switch (slot->offer) {
    case OFFER_NOTHING:
        printf(": ");
        break;
    case OFFER_PATHS:
        printf(":_files");
        break;
    case OFFER_COMMANDS:
        printf(":{_describe command commands}");
        break;
    case OFFER_CHOICE:
        printf(":(%s)", slot->choices);
        break;
    case OFFER_LIST:
        printf(":_sequence compadd - %s", slot->choices);
        break;
    }
}

static void print_option(const struct program *program, const struct program_option *option)
{
    printf("        %s \"%s--%s%s[", option->name, option->repeats ? "*" : "", option->name,
           option->value && program->accepts_equals ? "=" : "");
    print_text(span_of(option->summary));
    putchar(']');
    if (option->value) {
        struct slot slot = slot_of_option(program, option);
        print_slot(&slot);
    }
    printf("\"\n");
}

static void print_specifications(const struct program *program,
                                 const struct program_command *command)
{
    putchar('(');
    struct slots slots = slots_of_command(program, command);
    for (uint32_t i = 0; i < slots.count; i++) {
        printf(" \"%s", slots.items[i].repeats ? "*" : "");
        print_slot(&slots.items[i]);
        putchar('"');
    }
    for (uint32_t i = 0; i < program->option_count; i++) {
        const struct program_option *option = &program->options[i];
        if (!command_takes(command, i)) continue;
        printf(" $option[%s]", option->name);
        if (option->letter)
            printf(" ${option[%s]/--%s%s/-%c}", option->name, option->name,
                   option->value && program->accepts_equals ? "=" : "", option->letter);
    }
    printf(" )");
}

void zsh_print_tables(const struct program *program)
{
    printf("    local -a commands=(\n");
    for (uint32_t i = 0; i < program->command_count; i++) {
        printf("        \"%.*s:", SPAN_PRINT(command_word(&program->commands[i])));
        print_text(span_of(program->commands[i].summary));
        printf("\"\n");
    }
    printf("    )\n    local -A option=(\n");
    for (uint32_t i = 0; i < program->option_count; i++)
        print_option(program, &program->options[i]);
    printf("    )\n    local -a top=");
    print_specifications(program, &program->top);
    putchar('\n');
}

void zsh_print_cases(const struct program *program)
{
    for (uint32_t i = 0; i < program->command_count; i++) {
        printf("    %.*s) own=", SPAN_PRINT(command_word(&program->commands[i])));
        print_specifications(program, &program->commands[i]);
        printf(" ;;\n");
    }
}
