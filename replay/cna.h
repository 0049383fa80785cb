/* The commands `import cna` and `export cna`. */
#ifndef REPLAY_CNA_H
#define REPLAY_CNA_H

#include "io/files/settings.h"

#include <playlog/client.h>
#include <stdio.h>

struct cna_request {
    const char *directory;
    const char *zone; /* UTC, +02:00 or Europe/Prague; NULL if none is stated */
    bool as_json;
    FILE *out;
};

/*
 * A zone's name sets the process's time zone, so call these before starting a thread.
 * Errors: PLAYLOG_INVALID_ARGUMENT (an unknown zone).
 */

/*
 * One session on the store that `store` opens.
 * Further errors: PLAYLOG_NOT_FOUND (nothing of CNA's is there, and no store was created),
 * PLAYLOG_DAMAGED (a whole file was unreadable; the rest is imported, and the report printed).
 */
playlog_result cna_import_command(const struct cna_request *request, const playlog_options *store,
                                  playlog_error *error);

/* Further errors: those of log_open and cna_export. */
playlog_result cna_export_command(const struct cna_request *request, const struct locations *store,
                                  playlog_error *error);

#endif
