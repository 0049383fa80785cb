#include "service/restore/divergence.h"

#include "engine/history/history.h"
#include "io/log/read.h"

#include <stdlib.h>

void divergence_free(struct divergence *divergence)
{
    state_free(&divergence->before);
    state_free(&divergence->after);
    names_free(&divergence->note_hashes);
    for (uint32_t i = 0; i < divergence->revocations.count; i++)
        buffer_free(&divergence->revocations.items[i].event);
    free(divergence->revocations.items);
}

static bool is_same_commit(const struct commit *a, const struct commit *b)
{
    return session_id_equal(&a->session, &b->session) && a->sequence == b->sequence &&
           a->position == b->position && a->count == b->count;
}

/* This goes by the commits' identities, as a salvage changes all hashes after a loss. */
static playlog_result find_fork(struct scan *own, struct scan *backup, uint64_t *fork,
                                playlog_error *error)
{
    const struct commit *ours = NULL;
    const struct commit *theirs = NULL;
    TRY(scan_next(own, &ours, error));
    TRY(scan_next(backup, &theirs, error));
    while (ours && theirs) {
        uint64_t our_end = commit_last_position(ours);
        uint64_t their_end = commit_last_position(theirs);
        if (!commit_is_filler(ours) && !commit_is_filler(theirs)) {
            if (!is_same_commit(ours, theirs)) break;
            *fork = our_end;
        }
        if (our_end <= their_end) TRY(scan_next(own, &ours, error));
        if (their_end <= our_end) TRY(scan_next(backup, &theirs, error));
    }
    return PLAYLOG_OK;
}

static bool keep_event(struct divergence *divergence, uint32_t title, const struct event *event)
{
    if (event->type == EVENT_note && !event->note.gone)
        return names_intern(&divergence->note_hashes, event->note.hash) != 0;
    if (event->type != EVENT_award_revocation && event->type != EVENT_rating_revocation)
        return true;
    if (!array_reserve(&divergence->revocations, 1)) return false;
    struct encoder encoder = {0};
    bool had_memory = encoder_put(&encoder, event);
    array_push(&divergence->revocations, (struct later_revocation){title, encoder.bytes});
    return had_memory;
}

static playlog_result read_later_events(struct divergence *divergence, struct scan *scan,
                                        playlog_error *error)
{
    for (uint32_t title = 0;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, error));
        if (!commit) return PLAYLOG_OK;
        struct decoder decoder = decoder_of(commit->events);
        for (struct event event; decoder_next(&decoder, &event);) {
            if (event.type == EVENT_request) title = event.request.title;
            if (!keep_event(divergence, title, &event)) return fail_no_memory(error);
        }
    }
}

/* A salvage ends by signing everyone out, which is needless if the backup has all that it lost. */
static playlog_result load_states(struct divergence *divergence,
                                  const struct salvage_report *salvage, playlog_error *error)
{
    uint32_t losses = salvage->lost.count;
    divergence->has_gaps = losses > 0 && salvage->lost.items[losses - 1].last > divergence->fork;
    uint64_t end = losses > 0 && !divergence->has_gaps
                       ? salvage->recovered_events + salvage->lost_events
                       : LOG_END;
    struct history history = {.log = divergence->log};
    struct log_head head;
    TRY(log_read_head(divergence->log, &head, error));
    divergence->head = head.hash;
    TRY(history_fold(&history, divergence->fork, &divergence->before, error));
    return history_fold(&history, end, &divergence->after, error);
}

playlog_result divergence_read(struct log *log, const struct salvage_report *salvage,
                               struct log *backup, struct divergence *divergence,
                               playlog_error *error)
{
    divergence->log = log;
    struct scan own = scan_after(log, 0);
    struct scan other = scan_after(backup, 0);
    playlog_result result = find_fork(&own, &other, &divergence->fork, error);
    scan_free(&own);
    scan_free(&other);
    TRY(result);
    if (divergence->fork == 0)
        return fail(error, PLAYLOG_INVALID_OPERATION,
                    "it has no history in common with the backup");

    own = scan_after(log, divergence->fork);
    result = read_later_events(divergence, &own, error);
    scan_free(&own);
    return result == PLAYLOG_OK ? load_states(divergence, salvage, error) : result;
}
