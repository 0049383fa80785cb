/* The public results of reads, made from state. Each is one allocation; NULL if memory ran out. */
#ifndef ENGINE_VIEWS_VIEWS_H
#define ENGINE_VIEWS_VIEWS_H

#include "engine/session/session.h"

#include <playlog/playlog.h>

struct viewer {
    struct state *stored;
    const struct catalog *catalog;
    const struct session *session; /* Adds who is signed in, and unsaved stats. May be NULL. */
    struct span language;
    struct span region;
    uint32_t today;
};

/* How far a gamer is with one achievement. */
struct attainment {
    const struct award *award; /* NULL unless it is earned */
    struct tally tally;
    double progress;
};

/* `seat` is NULL unless the gamer is signed in. */
struct attainment view_attainment(const struct viewer *viewer, gamer_id gamer,
                                  const struct seat *seat,
                                  const struct achievement_definition_event *definition);

/* 0 to 1, and 1 only once the threshold is met. */
double progress_towards(struct tally tally, int64_t threshold);

playlog_achievements *view_achievements(const struct viewer *viewer, struct span gamertag);
playlog_profile *view_profile(const struct viewer *viewer, struct span gamertag);

/*
 * The query is whole and valid.
 * Errors: PLAYLOG_OUT_OF_RANGE (no such season), PLAYLOG_NO_MEMORY.
 */
playlog_result view_page(const struct viewer *viewer, const playlog_query *query,
                         playlog_page **page);

/* From the latest answer that an account has had to a call. */

playlog_page *view_remote_page(const struct viewer *viewer, uint32_t seat,
                               enum service_call request, const playlog_query *query);
playlog_profile *view_remote_profile(const struct session *session, uint32_t seat,
                                     enum service_call request);
playlog_friends *view_people(const struct session *session, uint32_t seat,
                             enum service_call request);
playlog_friends *view_party_inviters(const struct session *session, uint32_t seat);

/* The texts of an inbox, which are no part of the session: each id and its text, as put_span writes
 * them. */
struct message_texts {
    struct buffer pairs;
};

/* `texts` is NULL in a replay, which has a placeholder for each. */
struct span message_text(const struct message_texts *texts, struct span id);
playlog_messages *view_messages(const struct session *session, uint32_t seat,
                                const struct message_texts *texts);

playlog_outbox *view_outbox(const struct state *stored, gamer_id gamer);
playlog_picture *view_picture(struct span png);

/* A copy of a valid query, with its page size filled in. */
playlog_query *view_query(const playlog_query *query);

#endif
