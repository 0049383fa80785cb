/* A command, and a command line checked against it. */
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
 * The error's message goes to standard error. The tool exits with 2 after PLAYLOG_INVALID_ARGUMENT,
 * which is what fail_usage gives, and with 1 after any other failure.
 */
typedef playlog_result command_handler(const struct invocation *call, playlog_error *error);

/* The headings of the help. */
enum command_group {
    GROUP_PLAY,
    GROUP_STATE,
    GROUP_HISTORY,
    GROUP_CORRECT,
    GROUP_FILES,
    GROUP_TOOL,
    GROUP_COUNT,
};

struct command {
    enum command_group group;
    const char *name;      /* one word or two */
    const char *arguments; /* as the help shows them: "NEEDED [OPTIONAL] [ANY...]" */
    option_set options;
    option_set needed; /* those of them that its handler insists on */
    const char *summary;
    command_handler *run;
};

/* Part of the process's own arguments. */
struct words {
    char **items;
    int count;
};

/* `words` are those after the command's name. With --help, the arguments are not counted. */
playlog_result invocation_parse(const struct command *command, struct words words,
                                struct invocation *call, playlog_error *error);

#endif
