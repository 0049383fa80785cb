#include "engine/history/follower.h"

#include "engine/history/history.h"

enum {
    GAMERS_AT_ONCE = 64
};

static bool is_among_gamers(const struct follower *follower)
{
    return follower->introduction.done > 0;
}

static playlog_result follow_commit(struct follower *follower, struct session *session,
                                    uint64_t through, playlog_error *error)
{
    const struct commit *commit = &follower->batch.commits.items[follower->commit];
    struct state *stored = &session->stored;
    playlog_result result = PLAYLOG_OK;
    if (follower->decoded == 0) {
        result = gamers_introduce(&stored->gamers, commit, &follower->introduction, GAMERS_AT_ONCE);
        if (result == PLAYLOG_OK && follower->introduction.done < commit_new_gamers(commit))
            return PLAYLOG_OK;
        follower->introduction.done = 0;
        follower->decoder = decoder_of(commit->events);
        follower->decoded = commit->position - 1;
    }

    if (through > commit_last_position(commit)) through = commit_last_position(commit);

    while (result == PLAYLOG_OK && follower->decoded < through) {
        struct event event;
        struct origin origin = {commit, ++follower->decoded};
        if (!decoder_next(&follower->decoder, &event))
            result = PLAYLOG_DAMAGED;
        else if (follower->decoded > stored->position)
            result = session_fold_stored(session, &event, origin);
        /* What comes of the next rating depends on the new order, so this cannot wait. */
        if (state_needs_history(stored)) break;
    }
    if (result != PLAYLOG_OK) {
        follower->decoded = 0;
        return fail_at_event(follower->log, result, stored->position + 1, error);
    }
    if (follower->decoded == commit_last_position(commit)) {
        follower->commit++;
        follower->decoded = 0;
    }
    return PLAYLOG_OK;
}

playlog_result follow_briefly(struct follower *follower, struct session *session, uint64_t through,
                              playlog_error *error)
{
    for (;;) {
        TRY(history_settle_boards(follower->log, &session->stored, error));
        if (session->stored.position >= through) return PLAYLOG_OK;
        if (!follower_has_more(follower)) {
            follower->commit = 0;
            TRY(follower->source(follower->context, &follower->batch, error));
            if (!follower_has_more(follower)) return PLAYLOG_OK;
        }
        TRY(follow_commit(follower, session, through, error));
        if (is_among_gamers(follower)) return PLAYLOG_OK;
    }
}

playlog_result follow(struct follower *follower, struct session *session, uint64_t through,
                      playlog_error *error)
{
    do {
        TRY(follow_briefly(follower, session, through, error));
    } while (is_among_gamers(follower) && session->stored.position < through);
    return PLAYLOG_OK;
}
