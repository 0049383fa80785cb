/* Help and usage, made from the tables of commands and options. */
#ifndef REPLAY_CLI_HELP_H
#define REPLAY_CLI_HELP_H

#include "replay/cli/invocation.h"

extern const char *const group_headings[GROUP_COUNT];

void print_overview(void);
void print_command_help(const struct command *command);

/* On standard error, after a usage error. `command` is NULL if none was recognised. */
void report_usage(const struct command *command);

#endif
