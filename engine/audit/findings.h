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

/* Checks the awards, once the whole log has been read. */
void find_in_awards(struct audit *audit);

struct watched_event {
    playlog_ticks time;
    uint64_t position;
    gamer_id gamer;
    uint32_t key;
};

/* Watches one gamer's events for runs in which `size_min` come within a minute. */
struct burst_watch {
    enum finding_kind kind;
    uint32_t size_min;
    ARRAY(struct watched_event) recent; /* From `oldest` on, they came just before `last`. */
    uint32_t oldest;
    uint32_t size; /* of the burst that is under way, or 0 */
    struct watched_event first;
    struct watched_event last;
};

void burst_watch_add(struct audit *audit, struct burst_watch *watch, const struct provenance *from);

/* Reports the burst that is under way, if any, and leaves the watch with no memory to free. */
void burst_watch_end(struct audit *audit, struct burst_watch *watch);

/* Adds a finding, whose evidence is the formatted sentence. */
PRINTF_LIKE(4, 5)
void add_finding(struct audit *audit, enum finding_kind kind, const struct provenance *from,
                 const char *format, ...);

#endif
