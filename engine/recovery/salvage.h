/* Salvage makes a sound store out of all that is intact in a damaged one. */
#ifndef ENGINE_RECOVERY_SALVAGE_H
#define ENGINE_RECOVERY_SALVAGE_H

#include "engine/history/verify.h"
#include "engine/recovery/server_repair.h"

struct lost_range {
    uint64_t first;
    uint64_t last;
};

struct salvage_report {
    uint64_t recovered_events;
    uint64_t lost_events;
    ARRAY(struct lost_range) lost; /* The new store has `omitted` events at these positions. */
    uint32_t lost_names;           /* Each such gamer is now called "Lost" and their id. */
    struct note_losses lost_notes;
    bool is_end_certain; /* If not, commits after the last one may be lost too. */
    struct verification result;
};

/*
 * Salvages the store in `source`, which is only read, into `directory`. If that is NULL, nothing is
 * written, and the report covers only the events. Free the report in any case.
 * Errors: PLAYLOG_DAMAGED (nothing is intact), PLAYLOG_INVALID_OPERATION (`directory` has a store),
 * PLAYLOG_NOT_FOUND, PLAYLOG_NEWER_FORMAT, PLAYLOG_STORAGE, PLAYLOG_NO_MEMORY.
 */
playlog_result salvage_store(const char *source, const char *directory,
                             struct salvage_report *report, playlog_error *error);
void salvage_report_free(struct salvage_report *report);

#endif
