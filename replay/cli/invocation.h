/* A command's description, and the parsing of a command line against it. */
#ifndef REPLAY_CLI_INVOCATION_H
#define REPLAY_CLI_INVOCATION_H

#include "replay/cli/options.h"

enum {
    ARGUMENTS_MAX = 64
};

struct invocation {
    const char *arguments[ARGUMENTS_MAX + 1]; /* NULL past the last */
    uint32_t argument_count;
    struct options options;
};

/*
 * Runs a command. The error's message goes to standard error. The tool exits with 2 after
 * PLAYLOG_INVALID_ARGUMENT, which is what fail_usage gives, and with 1 after any other failure.
 */
typedef playlog_result command_handler(const struct invocation *call, playlog_error *error);

/* Runs a command on a store that has been opened for it. */
struct store;
typedef playlog_result store_reader(const struct invocation *call, struct store *store,
                                    playlog_error *error);

/* The help lists the commands under these headings, in this order. */
enum command_group {
    GROUP_PLAY,
    GROUP_STATE,
    GROUP_HISTORY,
    GROUP_CORRECT,
    GROUP_FILES,
    GROUP_TOOL,
    GROUP_COUNT,
};

struct tool_command {
    enum command_group group;
    const char *name;      /* one word or two */
    const char *arguments; /* as the help shows them: "NEEDED [OPTIONAL] [ANY...]" */
    option_set options;
    option_set needed; /* those of them that its handler insists on */
    const char *summary;
    /* A command has one of these three. */
    command_handler *run;
    store_reader *with_store; /* called through read_store */
    store_reader *with_state; /* called through read_state */
};

/* Part of the process's own arguments. */
struct words {
    char **items;
    int count;
};

/* Parses the words after the command's name. With --help, the arguments are not counted. */
playlog_result invocation_parse(const struct tool_command *command, struct words words,
                                struct invocation *call, playlog_error *error);

#endif
