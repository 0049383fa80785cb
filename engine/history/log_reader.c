#include "engine/history/log_reader.h"

#include "engine/history/history.h"

enum {
    GAMERS_AT_ONCE = 64
};

static bool is_adding_gamers(const struct log_reader *reader)
{
    return reader->introduction.done > 0;
}

/*
 * An outdated state serves until a `change_over`, which 0.1.0 did not have. A session's own
 * corrections hold at once: it makes them only while it opens, or for a command of the tool.
 */
static bool settles_at_once(const struct session *session, const struct event *event,
                            const struct commit *commit)
{
    bool is_correction = event->type == EVENT_board_rules || event->type == EVENT_rating_revocation;
    if (is_correction && session_id_equal(&commit->session, &session->id)) return true;
    return !session_is_since(session, "0.2.0");
}

static playlog_result fold_commit(struct log_reader *reader, struct session *session,
                                  uint64_t through, playlog_error *error)
{
    const struct commit *commit = &reader->batch.commits.items[reader->commit];
    struct state *stored = &session->stored;
    playlog_result result = PLAYLOG_OK;
    if (reader->decoded == 0) {
        result = gamers_introduce(&stored->gamers, commit, &reader->introduction, GAMERS_AT_ONCE);
        if (result == PLAYLOG_OK && reader->introduction.done < commit_new_gamers(commit))
            return PLAYLOG_OK;
        reader->introduction.done = 0;
        reader->decoder = decoder_of(commit->events);
        reader->decoded = commit->position - 1;
    }

    if (through > commit_last_position(commit)) through = commit_last_position(commit);

    while (result == PLAYLOG_OK && reader->decoded < through && !reader->must_settle) {
        struct event event;
        struct origin origin = {commit, ++reader->decoded};
        if (!decoder_next(&reader->decoder, &event))
            result = PLAYLOG_DAMAGED;
        else if (reader->decoded > stored->position)
            result = session_fold_stored(session, &event, origin);
        if (result == PLAYLOG_OK && state_needs_history(stored) && event_rewrites_history(&event))
            reader->must_settle = settles_at_once(session, &event, commit);
    }
    if (result != PLAYLOG_OK) {
        reader->decoded = 0;
        return fail_at_event(reader->log, result, stored->position + 1, error);
    }
    if (reader->decoded == commit_last_position(commit)) {
        reader->commit++;
        reader->decoded = 0;
    }
    return PLAYLOG_OK;
}

playlog_result log_reader_settle(struct log_reader *reader, struct session *session,
                                 playlog_error *error)
{
    if (reader->must_settle) TRY(history_settle(reader->log, &session->stored, error));
    reader->must_settle = false;
    return PLAYLOG_OK;
}

playlog_result log_reader_fold_briefly(struct log_reader *reader, struct session *session,
                                       uint64_t through, playlog_error *error)
{
    for (;;) {
        TRY(log_reader_settle(reader, session, error));
        if (session->stored.position >= through) return PLAYLOG_OK;
        if (!log_reader_has_more(reader)) {
            reader->commit = 0;
            TRY(reader->source(reader->context, &reader->batch, error));
            if (!log_reader_has_more(reader)) return PLAYLOG_OK;
        }
        TRY(fold_commit(reader, session, through, error));
        if (is_adding_gamers(reader)) return PLAYLOG_OK;
    }
}

playlog_result log_reader_fold(struct log_reader *reader, struct session *session, uint64_t through,
                               playlog_error *error)
{
    do {
        TRY(log_reader_fold_briefly(reader, session, through, error));
    } while (is_adding_gamers(reader) && session->stored.position < through);
    return PLAYLOG_OK;
}
