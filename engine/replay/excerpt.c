#include "engine/replay/excerpt.h"

#include "engine/replay/recording.h"
#include "io/log/append.h"
#include "io/log/files/bundle.h"

struct cutting {
    struct history *history;
    const struct session_summary *session;
    gamer_id history_of;
    playlog_error *error;
    uint64_t base;
    uint64_t end;
    struct recording recording;
    struct event_buffer unlogged; /* the session's events that only its tape has */
    struct state state;
    struct scan scan;
    struct encoder events;
    struct log *excerpt;
};

playlog_result fill_log(struct log *log, uint64_t through, bool lost, playlog_error *error)
{
    enum {
        FILLER_EVENTS_MAX = 1 << 16
    };
    struct log_head head;
    struct encoder events = {0};
    const struct event omitted = {.type = EVENT_omitted, .omitted = {lost}};
    playlog_result result = log_read_head(log, &head, error);
    for (; result == PLAYLOG_OK && head.position < through; head.position += events.count) {
        encoder_reset(&events);
        bool has_room = true;
        while (has_room && events.count < FILLER_EVENTS_MAX &&
               head.position + events.count < through)
            has_room = encoder_put(&events, &omitted);
        struct commit filler = {
            .count = events.count, .stamp = head.stamp, .events = buffer_span(&events.bytes)};
        result = has_room ? log_copy(log, &filler, 1, error) : fail_no_memory(error);
    }
    buffer_free(&events.bytes);
    return result;
}

static playlog_result add_keyframe(struct log *log, struct state *state, playlog_error *error)
{
    if (state->position == 0) return PLAYLOG_OK;
    return history_save_snapshot(&(struct history){.log = log}, state, error);
}

static playlog_result start_at(uint64_t start, struct state *state,
                               const struct session_id *session, struct log **log,
                               playlog_error *error)
{
    TRY(log_open_memory("the bundle", start, log, error));
    log_excerpt(*log)->session = *session;
    log_excerpt(*log)->base = state->position;
    TRY(log_add_gamers(*log, &state->gamers, error));
    return add_keyframe(*log, state, error);
}

playlog_result excerpt_start(struct state *state, const struct session_id *session,
                             struct log **log, playlog_error *error)
{
    return start_at(state->position, state, session, log, error);
}

/* Finds how far into the log the session saw, and what of it never got there. */
static playlog_result survey(struct cutting *cutting)
{
    TRY(recording_open(&cutting->recording, cutting->history->log, cutting->session,
                       cutting->error));
    cutting->base = cutting->recording.base;
    cutting->end = cutting->session->last_position;
    for (;;) {
        struct recorded recorded;
        TRY(recording_next(&cutting->recording, &recorded, cutting->error));
        if (recorded.sequence == 0) return PLAYLOG_OK;
        const struct event *event = &recorded.input.event;
        if (event->type == EVENT_delivery && event->delivery.through > cutting->end)
            cutting->end = event->delivery.through;
        struct event_buffer_entry entry = {recorded.sequence, recorded.input.gamertag, *event};
        if (recorded.position == 0 && !event_buffer_add(&cutting->unlogged, &entry))
            return fail_no_memory(cutting->error);
    }
}

static bool belongs_to_history(const struct event *event, gamer_id gamer)
{
    switch (event->type) {
    case EVENT_session_start:
    case EVENT_session_end:
    case EVENT_commit_failure:
    case EVENT_problem:
    case EVENT_bad_call:
    case EVENT_catalog:
    case EVENT_board_rules:
    case EVENT_merge:
        return true;
    default:
        return event_gamer(event) == gamer;
    }
}

static playlog_result copy_gamers_part(struct cutting *cutting, const struct commit *commit)
{
    encoder_reset(&cutting->events);
    uint32_t kept = 0;
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        if (belongs_to_history(&event, cutting->history_of))
            kept++;
        else
            event = (struct event){.type = EVENT_omitted,
                                   .time = cutting->events.time,
                                   .update = cutting->events.update};
        if (!encoder_put(&cutting->events, &event)) return fail_no_memory(cutting->error);
    }
    if (kept == 0) return PLAYLOG_OK;

    struct commit part = *commit;
    part.events = buffer_span(&cutting->events.bytes);
    part.first_gamer = 0;
    part.name_hashes = (struct span){0};
    TRY(fill_log(cutting->excerpt, commit->position - 1, false, cutting->error));
    return log_copy(cutting->excerpt, &part, 1, cutting->error);
}

/* A bundle cannot fold history again, so it gets the outcome of each event that calls for that. */
static playlog_result copy_whole(struct cutting *cutting, const struct commit *commit)
{
    TRY(fill_log(cutting->excerpt, commit->position - 1, false, cutting->error));
    TRY(log_copy(cutting->excerpt, commit, 1, cutting->error));
    struct decoder decoder = decoder_of(commit->events);
    uint64_t position = commit->position;
    for (struct event event; !commit->is_merged && decoder_next(&decoder, &event); position++) {
        if (!event_rewrites_history(&event)) continue;
        TRY(history_advance(cutting->history->log, position, &cutting->state, cutting->error));
        TRY(add_keyframe(cutting->excerpt, &cutting->state, cutting->error));
    }
    return PLAYLOG_OK;
}

static playlog_result cut(struct cutting *cutting, const char *path)
{
    struct log *log = cutting->history->log;
    playlog_error *error = cutting->error;
    TRY(survey(cutting));
    TRY(history_load(cutting->history, cutting->base, &cutting->state, error));
    uint64_t position = cutting->history_of ? 0 : cutting->base;
    TRY(start_at(position, &cutting->state, &cutting->session->id, &cutting->excerpt, error));

    for (cutting->scan = scan_after(log, position); position < cutting->end;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&cutting->scan, &commit, error));
        if (!commit) break;
        position = commit_last_position(commit);
        TRY(position <= cutting->base ? copy_gamers_part(cutting, commit)
                                      : copy_whole(cutting, commit));
    }
    TRY(fill_log(cutting->excerpt, cutting->base, false, error));

    struct excerpt *excerpt = log_excerpt(cutting->excerpt);
    excerpt->history_of = cutting->history_of;
    excerpt->tapes[TAPE_EVENTS] = cutting->unlogged;
    cutting->unlogged = (struct event_buffer){0};
    TRY(tape_load(log, &cutting->session->id, TAPE_DATA, &excerpt->tapes[TAPE_DATA], error));
    return bundle_write(cutting->excerpt, path, error);
}

playlog_result bundle_session(struct history *history, const struct session_summary *session,
                              gamer_id history_of, const char *path, playlog_error *error)
{
    struct cutting cutting = {history, session, history_of, .error = error};
    playlog_result result = cut(&cutting, path);
    recording_free(&cutting.recording);
    event_buffer_free(&cutting.unlogged);
    state_free(&cutting.state);
    scan_free(&cutting.scan);
    buffer_free(&cutting.events.bytes);
    log_close(cutting.excerpt);
    return result;
}
