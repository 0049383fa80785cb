/* Writing stored state as the files that CNA reads. */
#ifndef ENGINE_CNA_EXPORT_H
#define ENGINE_CNA_EXPORT_H

#include "io/error.h"
#include "projections/state.h"

struct cna_export_options {
    const char *directory;   /* gets GamerServices/ and profiles.json */
    const char *roster_file; /* whose profiles are copied; empty for none */
    uint32_t today;          /* decides which seasons are current */
    playlog_ticks (*to_local)(playlog_ticks utc, void *user);
    void *to_local_user;
};

struct cna_export_totals {
    uint32_t files; /* of awards and boards */
    uint32_t profiles;
    uint64_t awards;
    uint64_t ratings;
};

/*
 * Durably writes each gamer's awards and each board's current season, and adds the profiles that
 * the directory's profiles.json lacks.
 * Errors, before anything is written: PLAYLOG_INVALID_OPERATION (a file exists, or two names need
 * the same one), PLAYLOG_LIMIT_EXCEEDED (a name is too long for a file).
 * Further errors: those of roster_merge, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result cna_export(const struct state *state, const struct cna_export_options *options,
                          struct cna_export_totals *totals, playlog_error *error);

#endif
