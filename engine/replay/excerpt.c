#include "engine/replay/excerpt.h"

#include "engine/replay/recording.h"
#include "io/log/append.h"
#include "io/log/files/bundle.h"

struct excerpt_builder {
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

/* Finds how far the session read the log, and which of its events never reached it. */
static playlog_result find_extent(struct excerpt_builder *builder)
{
    TRY(recording_open(&builder->recording, builder->history->log, builder->session,
                       builder->error));
    builder->base = builder->recording.base;
    builder->end = builder->session->last_position;
    for (;;) {
        struct recorded recorded;
        TRY(recording_next(&builder->recording, &recorded, builder->error));
        if (recorded.sequence == 0) return PLAYLOG_OK;
        const struct event *event = &recorded.input.event;
        if (event->type == EVENT_delivery && event->delivery.through > builder->end)
            builder->end = event->delivery.through;
        if (event->type == EVENT_change_over && event->change_over.through > builder->end)
            builder->end = event->change_over.through;
        struct event_buffer_entry entry = {recorded.sequence, recorded.input.gamertag, *event};
        if (recorded.position == 0 && !event_buffer_add(&builder->unlogged, &entry))
            return fail_no_memory(builder->error);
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

static playlog_result copy_gamers_part(struct excerpt_builder *builder, const struct commit *commit)
{
    encoder_reset(&builder->events);
    uint32_t kept = 0;
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        if (belongs_to_history(&event, builder->history_of))
            kept++;
        else
            event = (struct event){.type = EVENT_omitted,
                                   .time = builder->events.time,
                                   .update = builder->events.update};
        if (!encoder_put(&builder->events, &event)) return fail_no_memory(builder->error);
    }
    if (kept == 0) return PLAYLOG_OK;

    struct commit part = *commit;
    part.events = buffer_span(&builder->events.bytes);
    part.first_gamer = 0;
    part.name_hashes = (struct span){0};
    TRY(fill_log(builder->excerpt, commit->position - 1, false, builder->error));
    return log_copy(builder->excerpt, &part, 1, builder->error);
}

/* A bundle cannot refold, so it gets a keyframe after each event that needs a refold. */
static playlog_result copy_whole(struct excerpt_builder *builder, const struct commit *commit)
{
    TRY(fill_log(builder->excerpt, commit->position - 1, false, builder->error));
    TRY(log_copy(builder->excerpt, commit, 1, builder->error));
    struct decoder decoder = decoder_of(commit->events);
    uint64_t position = commit->position;
    for (struct event event; !commit->is_merged && decoder_next(&decoder, &event); position++) {
        if (!event_rewrites_history(&event)) continue;
        TRY(history_advance(builder->history->log, position, &builder->state, builder->error));
        TRY(add_keyframe(builder->excerpt, &builder->state, builder->error));
    }
    return PLAYLOG_OK;
}

static playlog_result build_excerpt(struct excerpt_builder *builder, const char *path)
{
    struct log *log = builder->history->log;
    playlog_error *error = builder->error;
    TRY(find_extent(builder));
    TRY(history_load(builder->history, builder->base, &builder->state, error));
    uint64_t position = builder->history_of ? 0 : builder->base;
    TRY(start_at(position, &builder->state, &builder->session->id, &builder->excerpt, error));

    for (builder->scan = scan_after(log, position); position < builder->end;) {
        const struct commit *commit = NULL;
        TRY(scan_next(&builder->scan, &commit, error));
        if (!commit) break;
        position = commit_last_position(commit);
        TRY(position <= builder->base ? copy_gamers_part(builder, commit)
                                      : copy_whole(builder, commit));
    }
    TRY(fill_log(builder->excerpt, builder->base, false, error));

    struct excerpt *excerpt = log_excerpt(builder->excerpt);
    excerpt->history_of = builder->history_of;
    excerpt->tapes[TAPE_EVENTS] = builder->unlogged;
    builder->unlogged = (struct event_buffer){0};
    TRY(tape_load(log, &builder->session->id, TAPE_DATA, &excerpt->tapes[TAPE_DATA], error));
    return bundle_write(builder->excerpt, path, error);
}

playlog_result bundle_session(struct history *history, const struct session_summary *session,
                              gamer_id history_of, const char *path, playlog_error *error)
{
    struct excerpt_builder builder = {history, session, history_of, .error = error};
    playlog_result result = build_excerpt(&builder, path);
    recording_free(&builder.recording);
    event_buffer_free(&builder.unlogged);
    state_free(&builder.state);
    scan_free(&builder.scan);
    buffer_free(&builder.events.bytes);
    log_close(builder.excerpt);
    return result;
}
