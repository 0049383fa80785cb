/* Several events award, and several rate. These functions give each group one shape. */
#ifndef PROJECTIONS_FACTS_H
#define PROJECTIONS_FACTS_H

#include "projections/awards.h"
#include "projections/boards/boards.h"

static inline bool is_award(const struct event *event)
{
    return is_award_call(event->type) || event->type == EVENT_rule_award ||
           event->type == EVENT_imported_award || event->type == EVENT_synced_award ||
           event->type == EVENT_granted_award;
}

struct awarded {
    gamer_id gamer;
    struct span key;
    struct award award;
};

/* Returns the award in an event for which is_award holds. */
static inline struct awarded awarded_in(const struct event *event, struct origin origin)
{
    struct award award = {.earned = event->time, .position = origin.position};
    if (is_award_call(event->type)) {
        award.source = PLAYLOG_SOURCE_GAME;
        return (struct awarded){event->award.gamer, event->award.key, award};
    }
    if (event->type == EVENT_rule_award) {
        award.source = PLAYLOG_SOURCE_RULE;
        return (struct awarded){event->rule_award.gamer, event->rule_award.key, award};
    }
    if (event->type == EVENT_synced_award) {
        const struct synced_award_event *it = &event->synced_award;
        award.source = it->stat.size > 0 ? PLAYLOG_SOURCE_RULE : PLAYLOG_SOURCE_GAME;
        award.earned = it->earned;
        return (struct awarded){it->gamer, it->key, award};
    }
    if (event->type == EVENT_granted_award) {
        award.source = PLAYLOG_SOURCE_OPERATOR;
        return (struct awarded){event->granted_award.gamer, event->granted_award.key, award};
    }
    award.source = PLAYLOG_SOURCE_IMPORT;
    award.earned = event->imported_award.earned_ticks;
    award.local_time = event->imported_award.local_time;
    return (struct awarded){event->imported_award.gamer, event->imported_award.key, award};
}

static inline bool is_rating(const struct event *event)
{
    if (event->type == EVENT_released_rating) return !event->released_rating.is_for_server;
    return event->type == EVENT_rating || event->type == EVENT_imported_rating ||
           event->type == EVENT_synced_rating || event->type == EVENT_ranked_rating;
}

struct rated {
    struct span board;
    int32_t mode;
    playlog_ticks time; /* It picks the season. */
    struct submission submission;
};

/* Gives a rating the identity of its event. */
static inline struct rated rated_at(struct rating_event it, playlog_ticks time,
                                    struct origin origin)
{
    struct submission submission = {it.gamer, false, it.rating, it.columns,
                                    .position = origin.position};
    if (origin.commit) {
        submission.session = session_id_span(&origin.commit->session);
        submission.sequence = origin_sequence(origin);
    }
    return (struct rated){it.board, it.mode, time, submission};
}

/* Returns the rating in an event for which is_rating holds. */
static inline struct rated rated_in(const struct event *event, struct origin origin)
{
    if (event->type == EVENT_rating) return rated_at(event->rating, event->time, origin);
    if (event->type == EVENT_ranked_rating) {
        const struct ranked_rating_event *it = &event->ranked_rating;
        struct rating_event rating = {0, it->gamer, it->board, it->mode, it->rating, it->columns};
        return rated_at(rating, it->played, origin);
    }
    if (event->type == EVENT_synced_rating) {
        const struct synced_rating_event *it = &event->synced_rating;
        struct submission submission = {it->gamer,       false,       it->rating,  it->columns,
                                        origin.position, it->session, it->sequence};
        return (struct rated){it->board, it->mode, it->earned, submission};
    }
    if (event->type == EVENT_released_rating) {
        const struct released_rating_event *it = &event->released_rating;
        struct submission submission = {it->gamer,       false,      it->rating, it->columns,
                                        origin.position, it->holder, it->number};
        return (struct rated){it->board, it->mode, it->given, submission};
    }
    const struct imported_rating_event *it = &event->imported_rating;
    struct submission submission = {it->gamer, true, it->rating, it->columns,
                                    .position = origin.position};
    return (struct rated){it->board, it->mode, it->written_ticks, submission};
}

static inline bool is_rating_revoked(const struct boards *boards, const struct rated *rated)
{
    struct rating_revocation_event target =
        revocation_of(rated->board, rated->mode, &rated->submission);
    return boards_is_revoked(boards, &target);
}

/* Does as rated_in for a server's log, in which release one revoked ratings by their value. */
static inline struct rated rated_on_server(const struct boards *boards, const struct event *event,
                                           struct origin origin)
{
    struct rated by_value = rated_in(event, (struct origin){.position = origin.position});
    return is_of_release_one(origin) && is_rating_revoked(boards, &by_value)
               ? by_value
               : rated_in(event, origin);
}

#endif
