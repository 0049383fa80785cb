/* Stat reports add up here, and reach the log as one event now and then. */
#ifndef ENGINE_SESSION_STATS_H
#define ENGINE_SESSION_STATS_H

#include "engine/session/session.h"

/* Takes a `stat_report`. Only a refused one is recorded. */
playlog_result session_report_stat(struct session *session, struct input *report);

/* Submits a `stat` event for each stat that has unwritten reports. */
playlog_result session_write_stats(struct session *session);

/* Stored, in flight and unwritten together. */
struct tally session_stat(const struct session *session, const struct seat *seat, struct span name);

/* For pending.c. */

/* Finds or adds. NO_ITEM if memory ran out. */
uint32_t stat_buffer_open(struct session *session, struct span gamertag, struct span name);
void stat_buffer_send(struct session *session, uint32_t entry, struct tally report);

/* Its oldest event in flight has been folded. `settled_stats` has room. */
void stat_buffer_settle(struct session *session, uint32_t entry);

/* Returns reports that could not be written to the unwritten ones. Recount once they are gone. */
void stat_buffers_take_back(struct session *session, const struct commit_failure_event *failure);
void stat_buffers_recount(struct session *session);

/* After stored stats have been taken away, their thresholds lie ahead again. */
void stat_buffers_aim(struct session *session);

#endif
