#include "docs/generators/commands/program.h"

#include "io/files/characters.h"

#include <assert.h>
#include <stdio.h>

void program_add_command(struct program *program, struct program_command command)
{
    assert(program->command_count < PROGRAM_COMMANDS_MAX);
    program->commands[program->command_count++] = command;
}

uint64_t program_add_option(struct program *program, struct program_option option)
{
    assert(program->option_count < PROGRAM_OPTIONS_MAX);
    program->options[program->option_count] = option;
    return (uint64_t)1 << program->option_count++;
}

struct span command_word(const struct program_command *command)
{
    return (struct span){command->name, strcspn(command->name, " ")};
}

void program_join_commands(struct program *program)
{
    static char texts[PROGRAM_COMMANDS_MAX][2][CHOICES_SIZE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->command_count; i++) {
        struct program_command next = program->commands[i];
        struct program_command *last = count > 0 ? &program->commands[count - 1] : NULL;
        if (!last || !span_equal(command_word(last), command_word(&next))) {
            program->commands[count++] = next;
            continue;
        }
        char *name = texts[i][0];
        char *summary = texts[i][1];
        (void)snprintf(name, sizeof texts[i][0], "%s|%s", last->name,
                       next.name + command_word(&next).size + 1);
        (void)snprintf(summary, sizeof texts[i][1], "%s. Or: %s", last->summary, next.summary);
        last->name = name;
        last->summary = summary;
        last->options |= next.options;
    }
    program->command_count = count;
}

void slot_add_choice(struct slot *slot, struct span choice)
{
    size_t used = strlen(slot->choices);
    assert(used + 1 + choice.size < CHOICES_SIZE);
    (void)snprintf(slot->choices + used, CHOICES_SIZE - used, "%s%.*s", used ? " " : "",
                   SPAN_PRINT(choice));
    if (slot->offer != OFFER_LIST) slot->offer = OFFER_CHOICE;
}

static bool names_a_path(struct span name)
{
    static const char *const parts[] = {"DIR", "FILE", "PATH", "STORE", "BUNDLE"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (span_find(name, span_of(parts[i])) != SIZE_MAX) return true;
    }
    return false;
}

static struct span without_brackets_and_dots(struct span usage)
{
    if (usage.data[0] == '[') usage = (struct span){usage.data + 1, usage.size - 2};
    while (is_one_of(usage.data[usage.size - 1], ".,"))
        usage.size--;
    return usage;
}

static struct slot slot_of(const struct program *program, const struct program_command *command,
                           struct span usage)
{
    struct slot slot = {.name = without_brackets_and_dots(usage)};
    if (span_find(usage, span_of(",...")) != SIZE_MAX)
        slot.offer = OFFER_LIST;
    else if (span_find(usage, span_of("...")) != SIZE_MAX)
        slot.repeats = true;

    if (names_a_path(slot.name)) slot.offer = OFFER_PATHS;
    if (span_equal(slot.name, span_of("COMMAND"))) slot.offer = OFFER_COMMANDS;
    bool is_literal = slot.name.data[0] == ascii_lower(slot.name.data[0]);
    struct splitter choices = splitter_of(slot.name, "|");
    for (struct span choice; is_literal && split_next(&choices, &choice);)
        slot_add_choice(&slot, choice);

    if (program->refine) program->refine(command, &slot);
    return slot;
}

struct slots slots_of_command(const struct program *program, const struct program_command *command)
{
    struct slots slots = {0};
    const char *const usages[] = {command->name + command_word(command).size, command->arguments};
    for (size_t i = 0; i < COUNT_OF(usages); i++) {
        struct splitter words = splitter_of(span_of(usages[i]), " ");
        for (struct span word; split_next(&words, &word);) {
            if (word.size == 0) continue;
            assert(slots.count < SLOTS_MAX);
            slots.items[slots.count++] = slot_of(program, command, word);
        }
    }
    return slots;
}

struct slot slot_of_option(const struct program *program, const struct program_option *option)
{
    return slot_of(program, NULL, span_of(option->value));
}

int command_position(const struct program *program)
{
    return program->command_count ? (int)slots_of_command(program, &program->top).count - 1 : -1;
}
