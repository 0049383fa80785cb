/* The tests behind an audit's findings. docs/auditing.md states their thresholds. */
#ifndef ENGINE_AUDIT_FINDINGS_H
#define ENGINE_AUDIT_FINDINGS_H

#include "engine/audit/audit.h"

/* Sets `failed` if memory runs out, as do all below. */
uint32_t audit_intern(struct audit *audit, struct span text);

/* `before` is a time that the clock had shown earlier than this event. */
void find_clock_step(struct audit *audit, const struct logged_event *logged, playlog_ticks before);

/* Once the log has been read. */
void find_in_awards(struct audit *audit);
void find_in_ratings(struct audit *audit);

/* Reports each run in which a gamer has `burst_min` events within a minute. Sorts `events`. */
void find_bursts(struct audit *audit, struct provenance *events, uint32_t count, uint32_t burst_min,
                 enum finding_kind kind);

PRINTF_LIKE(4, 5)
void add_finding(struct audit *audit, enum finding_kind kind, const struct provenance *from,
                 const char *format, ...);

#endif
