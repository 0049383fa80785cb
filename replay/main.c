/* The playlog tool: finds the command, runs it, and turns its result into an exit status. */
#include "io/system/program/terminal.h"
#include "replay/commands.h"

enum exit_status {
    STATUS_SUCCESS = 0,
    STATUS_FAILURE = 1,
    STATUS_USAGE = 2,
};

static playlog_result run_command(const struct tool_command *command, const struct invocation *call,
                                  playlog_error *error)
{
    if (call->options.json) output_choose_json();
    if (command->with_state) return read_state(call, command->with_state, error);
    if (command->with_store) return read_store(call, command->with_store, error);
    return command->run(call, error);
}

static playlog_result dispatch(struct words words, const struct tool_command **command,
                               playlog_error *error)
{
    if (words.count == 0) {
        print_overview();
        return fail_usage(error, "name a command");
    }
    if (strcmp(words.items[0], "--help") == 0 || strcmp(words.items[0], "-h") == 0)
        words.items[0] = "help";
    if (strcmp(words.items[0], "--version") == 0) words.items[0] = "version";

    struct invocation call;
    TRY(command_take(&words, command, error));
    TRY(invocation_parse(*command, words, &call, error));
    if (!call.options.help) return run_command(*command, &call, error);
    print_command_help(*command);
    return PLAYLOG_OK;
}

int main(int count, char **items)
{
    /* A session must be closed in good order even when its output cannot be written. */
    if (!terminal_start(&count, &items)) return STATUS_FAILURE;
    output_start();
    const struct tool_command *command = NULL;
    playlog_error error = {0};
    playlog_result result = dispatch((struct words){items + 1, count - 1}, &command, &error);

    output_flush();
    if (output_is_closed()) return result == PLAYLOG_OK ? STATUS_SUCCESS : STATUS_FAILURE;
    if (output_check(&error) != PLAYLOG_OK) result = error.result;
    if (result == PLAYLOG_OK) return STATUS_SUCCESS;

    report_error(error.message);
    if (result != PLAYLOG_INVALID_ARGUMENT) return STATUS_FAILURE;
    report_usage(command);
    return STATUS_USAGE;
}
