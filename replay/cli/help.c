#include "replay/cli/help.h"

#include "replay/commands.h"
#include "replay/output/table.h"

#include <playlog/client.h>

#include <stdio.h>

const char *const group_headings[GROUP_COUNT] = {
    [GROUP_PLAY] = "Play a session",
    [GROUP_STATE] = "Read the state, as it is or as it was",
    [GROUP_HISTORY] = "Examine the history",
    [GROUP_CORRECT] = "Correct and keep a store",
    [GROUP_FILES] = "Work with a game's files",
    [GROUP_TOOL] = "About this tool",
};

struct synopsis {
    char text[128];
};

static struct synopsis synopsis_of(const struct command *command)
{
    struct synopsis synopsis;
    (void)snprintf(synopsis.text, sizeof synopsis.text, "playlog %s%s%s%s", command->name,
                   command->arguments[0] ? " " : "", command->arguments,
                   command->options ? " [OPTION...]" : "");
    return synopsis;
}

void print_overview(void)
{
    print_line(PLAIN, "usage: playlog COMMAND [ARGUMENT...] [OPTION...]");
    for (enum command_group group = 0; group < GROUP_COUNT; group++) {
        end_line();
        print_line(BOLD, "%s", group_headings[group]);
        for (const struct command *command = commands; command->name; command++) {
            if (command->group != group) continue;
            print(ACCENT, "  %-14s", command->name);
            print_line(PLAIN, "%s", command->summary);
        }
    }
    end_line();
    print_line(PLAIN, "Name the store with --store DIR, --app NAME or the variable PLAYLOG_STORE.");
    print_line(PLAIN,
               "Exit status: 0 success; 1 a refusal, a failed check or damage; 2 wrong usage.");
}

void print_command_help(const struct command *command)
{
    print_line(PLAIN, "usage: %s", synopsis_of(command).text);
    end_line();
    print_line(PLAIN, "%s.", command->summary);
    end_line();

    static const struct table_column columns[] = {{"", ALIGN_LEFT}, {"", ALIGN_LEFT}};
    struct table table = TABLE_OF(columns);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!((command->options | TAKES(HELP)) & OPTION_BIT(id))) continue;
        const struct option_info *info = &option_infos[id];
        table_add(&table, ACCENT, "  --%s %s", info->name,
                  info->value_name ? info->value_name : "");
        table_add(&table, PLAIN, "%s", info->summary);
    }
    table_print(&table);
}

void report_usage(const struct command *command)
{
    if (command)
        (void)fprintf(stderr, "usage: %s\nSee \"playlog help %s\".\n", synopsis_of(command).text,
                      command->name);
    else
        (void)fputs("See \"playlog help\".\n", stderr);
}

playlog_result command_help(const struct invocation *call, playlog_error *error)
{
    if (call->argument_count == 0) {
        print_overview();
        return PLAYLOG_OK;
    }
    struct words words = {(char **)call->arguments, (int)call->argument_count};
    const struct command *command = NULL;
    TRY(command_take(&words, &command, error));
    print_command_help(command);
    return PLAYLOG_OK;
}

playlog_result command_version(const struct invocation *call, playlog_error *error)
{
    (void)call;
    (void)error;
    print_line(PLAIN, "playlog %s", playlog_version());
    return PLAYLOG_OK;
}
