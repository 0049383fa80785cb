#include "service/restore/divergence.h"

#include "engine/history/history.h"
#include "io/log/read.h"
#include "io/system.h"
#include "projections/service/progress.h"

#include <stdlib.h>

enum {
    RUN_BYTES = 16 << 10 /* A run must fit in one commit. */
};

void divergence_free(struct divergence *divergence)
{
    state_free(&divergence->before);
    state_free(&divergence->after);
    state_free(&divergence->backup);
    names_free(&divergence->note_hashes);
    for (uint32_t i = 0; i < divergence->runs.count; i++)
        buffer_free(&divergence->runs.items[i].events.bytes);
    free(divergence->runs.items);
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

/* Returns the title whose progress the event changes in a way that is carried over, or 0. */
static uint32_t title_of_fact(const struct event *event, const struct request_event *request)
{
    switch (event->type) {
    case EVENT_award:
    case EVENT_synced_award:
    case EVENT_synced_rating:
    case EVENT_synced_stat:
    case EVENT_sync_cursor:
    case EVENT_awards_reset:
    case EVENT_granted_award:
    case EVENT_player_reset:
    case EVENT_award_revocation:
    case EVENT_rating_revocation:
    case EVENT_proof_rule:
    case EVENT_proof:
        return request->title;
    case EVENT_cursor_rollback:
        return event->cursor_rollback.title;
    case EVENT_salvaged_facts:
        return event->salvaged_facts.title;
    default:
        return 0;
    }
}

static bool keep_fact(struct divergence *divergence, uint32_t title, const struct event *event,
                      uint64_t position)
{
    uint32_t count = divergence->runs.count;
    const struct later_facts *runs = divergence->runs.items;
    if (count == 0 || runs[count - 1].title != title ||
        runs[count - 1].events.bytes.size >= RUN_BYTES) {
        if (!array_reserve(&divergence->runs, 1)) return false;
        array_push(&divergence->runs, (struct later_facts){.title = title});
    }
    const struct server_clock *clock = tables_clock(divergence->after.service->tables);
    struct event corrected = shift_fact(*event, server_clock_jump_at(clock, position));
    return encoder_put(&divergence->runs.items[divergence->runs.count - 1].events, &corrected);
}

static void count_if_undone(struct divergence *divergence, struct span operation)
{
    static const struct {
        const char *operation;
        enum undone_change kind;
    } undone[] = {
        {"admin.provision", UNDONE_PROVISIONING},
        {"admin.achievement", UNDONE_PROVISIONING},
        {"admin.leaderboard", UNDONE_PROVISIONING},
        {"admin.asset", UNDONE_PROVISIONING},
        {"admin.avatar-catalog", UNDONE_PROVISIONING},
        {"admin.title-minimum-version", UNDONE_MINIMUM_VERSIONS},
        {"admin.game-defaults", UNDONE_PROFILES},
        {"admin.display-name", UNDONE_PROFILES},
        {"admin.picture", UNDONE_PROFILES},
        {"admin.avatar", UNDONE_PROFILES},
        {"avatars.set", UNDONE_PROFILES},
        {"playlog.setDisplayName", UNDONE_PROFILES},
        {"profile.setGamerZone", UNDONE_PROFILES},
        {"profile.setGameDefaults", UNDONE_PROFILES},
        {"messages.send", UNDONE_MESSAGES},
    };
    for (size_t i = 0; i < COUNT_OF(undone); i++)
        divergence->undone[undone[i].kind] += span_equal(operation, span_of(undone[i].operation));
}

static bool read_later_commit(struct divergence *divergence, const struct commit *commit)
{
    struct decoder decoder = decoder_of(commit->events);
    struct request_event request = {0};
    uint64_t position = commit->position;
    for (struct event event; decoder_next(&decoder, &event); position++) {
        if (event.type == EVENT_request) request = event.request;
        if (event.type == EVENT_reply && event.reply.code == CODE_OK)
            count_if_undone(divergence, event.reply.operation);
        if (event.type == EVENT_note && !event.note.gone &&
            !names_intern(&divergence->note_hashes, event.note.hash))
            return false;
        uint32_t title = title_of_fact(&event, &request);
        if (title != 0 && !keep_fact(divergence, title, &event, position)) return false;
        divergence->undone[UNDONE_RATINGS] += title == 0 && is_rating(&event);
        divergence->undone[UNDONE_UPLOADS] +=
            event.type == EVENT_upload && span_equal(request.operation, span_of("playlog.upload"));
    }
    return true;
}

static playlog_result read_later_events(struct divergence *divergence, struct scan *scan,
                                        playlog_error *error)
{
    for (;;) {
        const struct commit *commit = NULL;
        TRY(scan_next(scan, &commit, error));
        if (!commit || commit->position > divergence->after.position) return PLAYLOG_OK;
        if (!read_later_commit(divergence, commit)) return fail_no_memory(error);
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

/* The clock may have been set right since the server stopped. Returns false if memory ran out. */
static bool advance_clock_to_now(const struct state *state)
{
    struct server_clock *clock = tables_clock(state->service->tables);
    uint64_t position = state->position + 1;
    if (!server_clock_advance(clock, clock_read_shifted().wall, position)) return false;
    struct clock_jump *error = server_clock_find_error(clock, position);
    if (error) server_clock_correct(clock, error);
    return true;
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

    TRY(load_states(divergence, salvage, error));
    if (!divergence->before.service)
        return fail(error, PLAYLOG_DAMAGED, "its history does not begin as a server's does");
    if (!advance_clock_to_now(&divergence->after)) return fail_no_memory(error);
    TRY(history_fold(&(struct history){.log = backup}, LOG_END, &divergence->backup, error));
    own = scan_after(log, divergence->fork);
    result = read_later_events(divergence, &own, error);
    scan_free(&own);
    return result;
}
