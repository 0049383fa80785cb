/* The tool's commands. To add one, write its handler and give it a row in commands.c. */
#ifndef REPLAY_COMMANDS_H
#define REPLAY_COMMANDS_H

#include "replay/cli/invocation.h"

/* Ends with a row that has no name. */
extern const struct command commands[];

/* Finds the command that `words` begin with, and takes its name off them. */
playlog_result command_take(struct words *words, const struct command **command,
                            playlog_error *error);

command_handler command_demo;
command_handler command_award;
command_handler command_rate;
command_handler command_stat;
command_handler command_run;

command_handler command_achievements;
command_handler command_stats;
command_handler command_profile;
command_handler command_board;
command_handler command_boards;
command_handler command_state;

command_handler command_log;
command_handler command_sessions;
command_handler command_replay;
command_handler command_audit;
command_handler command_verify;
command_handler command_why;
command_handler command_diff;
command_handler command_bundle;
command_handler command_minimize;

command_handler command_revoke;
command_handler command_reset;
command_handler command_merge;
command_handler command_forget;
command_handler command_backup;
command_handler command_compact;
command_handler command_salvage;

command_handler command_import_cna;
command_handler command_export_cna;
command_handler command_check;
command_handler command_help;
command_handler command_version;

#endif
