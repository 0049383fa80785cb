#include "docs/generators/commands/formats/formats.h"

static void print_offer(const struct slot *slot)
{
    static const char *const words[] = {
        [OFFER_NOTHING] = "nothing", [OFFER_PATHS] = "paths", [OFFER_COMMANDS] = "commands",
        [OFFER_CHOICE] = "choice ",  [OFFER_LIST] = "list ",
    };
    printf("='%s%s'\n", words[slot->offer], slot->choices);
}

static void print_values(const struct program *program)
{
    for (uint32_t i = 0; i < program->option_count; i++) {
        const struct program_option *option = &program->options[i];
        if (!option->value) continue;
        struct slot slot = slot_of_option(program, option);
        printf("        [--%s]", option->name);
        print_offer(&slot);
        if (!option->letter) continue;
        printf("        [-%c]", option->letter);
        print_offer(&slot);
    }
}

static void print_command(const struct program *program, const struct program_command *command)
{
    printf("        [%.*s:options]='choice", SPAN_PRINT(command_word(command)));
    for (uint32_t i = 0; i < program->option_count; i++) {
        if (command_takes(command, i)) printf(" --%s", program->options[i].name);
    }
    printf("'\n");

    struct slots slots = slots_of_command(program, command);
    for (uint32_t i = 0; i < slots.count; i++) {
        printf("        [%.*s:", SPAN_PRINT(command_word(command)));
        if (slots.items[i].repeats)
            printf("rest]");
        else
            printf("%u]", i);
        print_offer(&slots.items[i]);
    }
}

void bash_print_tables(const struct program *program)
{
    printf("    local commands='");
    for (uint32_t i = 0; i < program->command_count; i++)
        printf("%s%.*s", i ? " " : "", SPAN_PRINT(command_word(&program->commands[i])));
    printf("'\n    local -A offers=(\n");
    print_values(program);
    print_command(program, &program->top);
    for (uint32_t i = 0; i < program->command_count; i++)
        print_command(program, &program->commands[i]);
    printf("    )\n");
}
