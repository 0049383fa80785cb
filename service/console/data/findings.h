/* The findings of a full audit of every title. That reads the whole log, so a thread does it. */
#ifndef SERVICE_CONSOLE_DATA_FINDINGS_H
#define SERVICE_CONSOLE_DATA_FINDINGS_H

#include "engine/audit/audit.h"
#include "projections/service/tables.h"

/* Its key and its evidence are numbers in the list's `texts`. */
struct listed_finding {
    uint32_t title;
    struct finding finding;
};

/* Zero is an empty list. */
struct finding_list {
    ARRAY(struct listed_finding) all; /* Within a title, the oldest comes first. */
    struct names texts;
};

/* Audits the log through a position. Free the list in any case. */
playlog_result finding_list_make(struct finding_list *list, struct log *log, uint64_t through,
                                 const atomic_bool *is_cancelled, playlog_error *error);
void finding_list_free(struct finding_list *list);

/* A finding is closed once it is dismissed, or its player is banned or erased. */
bool finding_is_open(const struct tables *tables, const struct finding *finding);

/* Returns whether its key is a board's, and its position a rating's. */
static inline bool finding_is_about_board(const struct finding *finding)
{
    return finding->kind >= FINDING_OUTLIER;
}

#endif
