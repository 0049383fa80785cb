/*
 * The checks behind an audit's findings; docs/auditing.md states their thresholds. Each function
 * sets the audit's `failed` if memory runs out.
 */
#ifndef ENGINE_AUDIT_FINDINGS_H
#define ENGINE_AUDIT_FINDINGS_H

#include "engine/audit/audit.h"

/* Returns the number of a text in audit.texts, adding it if it is new. */
uint32_t audit_intern(struct audit *audit, struct span text);

/* Adds a finding if the event's time is well before `before`, which the clock showed earlier. */
void find_clock_step(struct audit *audit, const struct logged_event *logged, playlog_ticks before);

/* These check the awards, and the ratings, once the whole log has been read. */
void find_in_awards(struct audit *audit);
void find_in_ratings(struct audit *audit);

/* Orders provenances, or structs that begin with one, for qsort. */
int compare_by_gamer_and_time(const void *left, const void *right);

/* Reports each run in which a gamer has `burst_min` events within a minute. Sorts `events`. */
void find_bursts(struct audit *audit, struct provenance *events, uint32_t count, uint32_t burst_min,
                 enum finding_kind kind);

/* Adds a finding, whose evidence is the formatted sentence. */
PRINTF_LIKE(4, 5)
void add_finding(struct audit *audit, enum finding_kind kind, const struct provenance *from,
                 const char *format, ...);

#endif
