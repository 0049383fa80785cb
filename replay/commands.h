/* The tool's commands. To add one, write its handler and give it a row in commands.c. */
#ifndef REPLAY_COMMANDS_H
#define REPLAY_COMMANDS_H

#include "replay/output/output.h"
#include "replay/output/progress.h"
#include "replay/store/reading.h"

/* The table ends with a row that has no name. */
extern const struct tool_command commands[];

/* Finds the command that `words` begin with, and takes its name off them. */
playlog_result command_take(struct words *words, const struct tool_command **command,
                            playlog_error *error);

/* The help is made from the tables of commands and options, in cli/help.c. */
extern const char *const group_headings[GROUP_COUNT];
void print_overview(void);
void print_command_help(const struct tool_command *command);

/* Points to the help, on standard error. `command` is NULL if none was recognised. */
void report_usage(const struct tool_command *command);

command_handler command_demo;
command_handler command_award;
command_handler command_rate;
command_handler command_stat;
command_handler command_run;

store_reader command_achievements;
store_reader command_stats;
store_reader command_profile;
command_handler command_board;
store_reader command_boards;
store_reader command_state;

command_handler command_log;
store_reader command_sessions;
command_handler command_replay;
command_handler command_audit;
command_handler command_verify;
store_reader command_why;
store_reader command_diff;
command_handler command_bundle;
command_handler command_minimize;
command_handler command_reports;
command_handler command_fuzz;

command_handler command_revoke;
command_handler command_prove;
command_handler command_reset;
command_handler command_rename;
command_handler command_merge;
command_handler command_forget;
command_handler command_backup;
command_handler command_restore;
command_handler command_compact;
command_handler command_salvage;

command_handler command_import_cna;
command_handler command_import_steam;
store_reader command_export_cna;
command_handler command_check;
command_handler command_help;
command_handler command_version;

#endif
