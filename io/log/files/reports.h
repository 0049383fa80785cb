/* The files of a store that tell which crashes are known, and those of its bug reports. */
#ifndef IO_LOG_FILES_REPORTS_H
#define IO_LOG_FILES_REPORTS_H

#include "io/log/log.h"

/* A report is two files of one name: a bundle, and a summary with the player's description. */
#define REPORT_BUNDLE ".playlog"
#define REPORT_SUMMARY ".json"

struct crash {
    struct session_id session;
    playlog_ticks time; /* of its last event */
};

struct crashes {
    ARRAY(struct crash) all; /* The latest is last. */
};

/*
 * Lists the sessions that have crashed, and that no call of this has listed before, in any process.
 * One that still runs is never among them. Free `all.items` in any case.
 */
playlog_result crashes_claim(struct log *log, struct crashes *crashes, playlog_error *error);

/* Writes the path of one of a report's files. */
playlog_result report_path(const char *store, struct span name, const char *extension,
                           struct path *path, playlog_error *error);

/* Deletes a report's files. */
void report_remove(const char *store, struct span name);

/* In a browser the player cannot open the store's folder, so there this downloads a report's file.
 */
void report_hand_over(const char *store, struct span name, const char *extension);

#endif
