#include "docs/generators/commands/formats/formats.h"

static void end_with_description(const char *summary)
{
    printf(" -d '");
    print_escaped(span_of(summary), "'\\");
    printf("'\n");
}

static void print_offer(const struct slot *slot)
{
    if (slot->offer == OFFER_PATHS) printf(" -F");
    if (slot->offer == OFFER_CHOICE) printf(" -a '%s'", slot->choices);
    if (slot->offer == OFFER_LIST) printf(" -a '(__fish_append , %s)'", slot->choices);
}

static void print_option(const struct program *program, uint32_t index)
{
    const struct program_option *option = &program->options[index];
    printf("complete -c %s -n '__%s_is_in", program->name, program->name);
    if (command_takes(&program->top, index)) printf(" " TOP_NAME);
    for (uint32_t i = 0; i < program->command_count; i++) {
        const struct program_command *command = &program->commands[i];
        if (command_takes(command, index)) printf(" %.*s", SPAN_PRINT(command_word(command)));
    }
    printf("' -l %s", option->name);
    if (option->letter) printf(" -s %c", option->letter);
    if (option->value) {
        struct slot slot = slot_of_option(program, option);
        printf(slot.offer == OFFER_PATHS ? " -r" : " -x");
        print_offer(&slot);
    }
    end_with_description(option->summary);
}

static void begin_argument(const struct program *program, const struct program_command *command,
                           const struct slot *slot, uint32_t index)
{
    printf("complete -c %s -n '__%s_is_at %.*s %s %u'", program->name, program->name,
           SPAN_PRINT(command_word(command)), slot->repeats ? "-ge" : "-eq", index);
}

static void print_arguments(const struct program *program, const struct program_command *command)
{
    struct slots slots = slots_of_command(program, command);
    for (uint32_t index = 0; index < slots.count; index++) {
        const struct slot *slot = &slots.items[index];
        if (slot->offer == OFFER_COMMANDS) {
            for (uint32_t i = 0; i < program->command_count; i++) {
                begin_argument(program, command, slot, index);
                printf(" -a %.*s", SPAN_PRINT(command_word(&program->commands[i])));
                end_with_description(program->commands[i].summary);
            }
        } else if (slot->offer != OFFER_NOTHING) {
            begin_argument(program, command, slot, index);
            print_offer(slot);
            putchar('\n');
        }
    }
}

void fish_print_valued_options(const struct program *program)
{
    for (uint32_t i = 0; i < program->option_count; i++) {
        const struct program_option *option = &program->options[i];
        if (option->value) printf(" --%s", option->name);
        if (option->value && option->letter) printf(" -%c", option->letter);
    }
}

void fish_print_rules(const struct program *program)
{
    for (uint32_t i = 0; i < program->option_count; i++)
        print_option(program, i);
    print_arguments(program, &program->top);
    for (uint32_t i = 0; i < program->command_count; i++)
        print_arguments(program, &program->commands[i]);
}
