#include "docs/generators/commands/program.h"
#include "io/json/event_json.h"
#include "replay/commands.h"
#include "replay/inspect/event_line.h"

static void refine(const struct program_command *command, struct slot *slot)
{
    if (span_equal(slot->name, span_of("KIND"))) {
        for (uint32_t i = 0; i < stat_kind_words.count; i++)
            slot_add_choice(slot, span_of(stat_kind_words.words[i]));
    } else if (span_equal(slot->name, span_of("TYPE"))) {
        for (uint32_t tag = 0; tag < EVENT_TAG_LIMIT; tag++) {
            if (is_logged_type(tag))
                slot_add_choice(slot, span_of(camel_case(event_infos[tag].name).text));
        }
        slot_add_choice(slot, span_of(REFUSED_TYPE));
    } else if (command && strcmp(command->name, "help") != 0 &&
               strstr(command->arguments, "COMMAND...")) {
        slot->offer = OFFER_PATHS; /* Its COMMAND is a game. */
    }
}

void program_describe(struct program *program)
{
    *program = (struct program){
        .name = "playlog",
        .accepts_equals = true,
        .top = {.name = TOP_NAME, .arguments = "COMMAND", .options = TAKES(HELP)},
        .refine = refine,
    };
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_info *info = &option_infos[id];
        struct program_option option = {
            .name = info->name,
            .letter = option_letters[id],
            .value = info->value_name,
            .summary = info->summary,
            .repeats = info->type == VALUE_TEXTS,
        };
        program_add_option(program, option);
    }
    for (const struct tool_command *it = commands; it->name; it++) {
        struct program_command command = {
            .heading = group_headings[it->group],
            .name = it->name,
            .arguments = it->arguments,
            .summary = it->summary,
            .options = it->options | TAKES(HELP),
            .needed = it->needed,
        };
        program_add_command(program, command);
    }
}
