/* Stat reports add up here, and reach the log as one event now and then. */
#ifndef ENGINE_SESSION_STATS_H
#define ENGINE_SESSION_STATS_H

#include "engine/session/session.h"

/* Adds a `stat_report` to its stat's buffer. Only a report that is refused is recorded. */
playlog_result session_report_stat(struct session *session, struct input *report);

/* Submits a `stat` event for each stat that has unwritten reports. */
playlog_result session_write_stats(struct session *session);

/* Returns a stat as the game reads it: the stored value with all later reports applied. */
struct tally session_stat(const struct session *session, const struct seat *seat, struct span name);

/*
 * These write what no event shows of the stats' buffers, and read it into a session that has
 * replayed the same events. The second returns false if memory ran out; damage shows in `in`.
 */
void put_stat_buffers(struct buffer *out, const struct session *session);
bool get_stat_buffers(struct reader *in, struct session *session);

/* The rest is for pending.c. An entry is a place in session.stats. */

/* Finds or adds a stat's buffer, and returns its entry, or NO_ITEM if memory ran out. */
uint32_t stat_buffer_open(struct session *session, struct span gamertag, struct span name);

/* Notes that a report has been recorded, and empties the unwritten ones. */
void stat_buffer_send(struct session *session, uint32_t entry, struct tally report);

/* Notes that the stat's oldest event in flight has been folded. `settled_stats` must have room. */
void stat_buffer_settle(struct session *session, uint32_t entry);

/* Makes the reports of lost events unwritten again. Remove those events, and then recount. */
void stat_buffers_take_back(struct session *session, const struct commit_failure_event *failure);
void stat_buffers_recount(struct session *session);

/* Finds the next thresholds of each stat again, after stored stats have been taken away. */
void stat_buffers_find_thresholds(struct session *session);

#endif
