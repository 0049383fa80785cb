/* The commands help and version, and the hint after a usage error. */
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

/* Adds a word, if there is one, with a space and a prefix before it. */
static void add_word(struct synopsis *synopsis, const char *prefix, const char *word)
{
    size_t used = strlen(synopsis->text);
    if (word && word[0])
        (void)snprintf(synopsis->text + used, sizeof synopsis->text - used, " %s%s", prefix, word);
}

static struct synopsis synopsis_of(const struct tool_command *command)
{
    struct synopsis synopsis = {"playlog"};
    add_word(&synopsis, "", command->name);
    add_word(&synopsis, "", command->arguments);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(command->needed & OPTION_BIT(id))) continue;
        add_word(&synopsis, "--", option_infos[id].name);
        add_word(&synopsis, "", option_infos[id].value_name);
    }
    if (command->options) add_word(&synopsis, "", "[OPTION...]");
    return synopsis;
}

void print_overview(void)
{
    print_line(PLAIN, "usage: playlog COMMAND [ARGUMENT...] [OPTION...]");
    for (enum command_group group = 0; group < GROUP_COUNT; group++) {
        end_line();
        print_line(BOLD, "%s", group_headings[group]);
        for (const struct tool_command *command = commands; command->name; command++) {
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

void print_command_help(const struct tool_command *command)
{
    print_line(PLAIN, "usage: %s", synopsis_of(command).text);
    end_line();
    print_line(PLAIN, "%s.", command->summary);
    end_line();

    static const struct table_column columns[] = {{"", ALIGN_LEFT}, {"", ALIGN_LEFT}};
    struct output_table table = TABLE_OF(columns);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!((command->options | TAKES(HELP)) & OPTION_BIT(id))) continue;
        const struct option_info *info = &option_infos[id];
        const char short_form[] = {'-', option_letters[id], ',', ' ', '\0'};
        table_add(&table, ACCENT, "  %s--%s %s", option_letters[id] ? short_form : "", info->name,
                  info->value_name ? info->value_name : "");
        table_add(&table, PLAIN, "%s", info->summary);
    }
    table_print(&table);
}

void report_usage(const struct tool_command *command)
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
    const struct tool_command *command = NULL;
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
