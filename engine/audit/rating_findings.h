/*
 * The findings about boards. Ratings are checked as they are read, with memory that is bounded for
 * each board and gamer. Only the whole log shows which values stand apart, so if any do, the
 * ratings are read a second time to name them. Running out of memory sets the audit's `failed`.
 */
#ifndef ENGINE_AUDIT_RATING_FINDINGS_H
#define ENGINE_AUDIT_RATING_FINDINGS_H

#include "engine/audit/findings.h"

/* Set the first member, and leave the rest zero. Each table numbers the array that follows it. */
struct rating_checks {
    struct audit *audit;
    struct names mode_ids;
    ARRAY(struct mode_summary) modes;
    struct names record_ids;
    ARRAY(struct gamer_record) records;
    struct names watch_ids;
    ARRAY(struct burst_watch) watches;
    uint32_t latest_record; /* Its number spares most searches. It is 0 at first. */
};

/* Takes the next rating of the first reading. */
void rating_checks_add(struct rating_checks *checks, const struct audited_rating *rating);

/* Ends the first reading. Returns whether a second is needed. */
bool rating_checks_find_outliers(struct rating_checks *checks);

/* Takes the next rating of the second reading. */
void rating_checks_name(struct rating_checks *checks, const struct audited_rating *rating);

/* Adds the last findings, and frees the checks. */
void rating_checks_end(struct rating_checks *checks);

#endif
