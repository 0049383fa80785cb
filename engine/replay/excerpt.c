#include "engine/replay/excerpt.h"

#include "engine/replay/anonymizer.h"
#include "engine/replay/game_data.h"
#include "engine/replay/recording.h"
#include "io/log/append.h"
#include "io/log/files/bundle.h"

#include <inttypes.h>

struct excerpt_builder {
    struct history *history;
    const struct session_summary *session;
    struct bundle_request request;
    playlog_error *error;
    struct bundle_report report;

    uint64_t base;
    uint64_t end;
    uint64_t last_sequence;
    struct data_request wanted_data;
    struct recording recording;
    struct event_buffer unlogged; /* the session's events that only its tape has */
    struct anonymizer anonymizer;

    struct state state;
    struct scan scan;
    struct encoder events;
    struct buffer names;
    struct buffer name_hashes;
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

static playlog_result start_at(uint64_t start, uint64_t base, const struct session_id *session,
                               const struct names *gamers, struct log **log, playlog_error *error)
{
    TRY(log_open_memory("the bundle", start, log, error));
    log_excerpt(*log)->session = *session;
    log_excerpt(*log)->base = base;
    return log_add_gamers(*log, gamers, error);
}

playlog_result excerpt_start(struct state *state, const struct session_id *session,
                             struct log **log, playlog_error *error)
{
    TRY(start_at(state->position, state->position, session, &state->gamers, log, error));
    if (state->position == 0) return PLAYLOG_OK;
    return history_save_snapshot(&(struct history){.log = *log}, state, error);
}

/* The first lack is the one at which a replay stops, and the one that is reported. */
#define note_lack(builder, ...)                                                        \
    do {                                                                               \
        if (!(builder)->report.is_incomplete)                                          \
            error_format(&(builder)->report.lack, PLAYLOG_NOT_AVAILABLE, __VA_ARGS__); \
        (builder)->report.is_incomplete = true;                                        \
    } while (0)

static void note_event(struct excerpt_builder *builder, const struct recorded *recorded)
{
    const struct event *event = &recorded->input.event;
    if (recorded->sequence != builder->last_sequence + 1)
        note_lack(builder, "events were lost before update %" PRIu64 ", and a replay ends there",
                  event->update);
    if (is_lost_to_erasure(&recorded->input))
        note_lack(builder, "a gamer who took part in the session has been erased");
    builder->last_sequence = recorded->sequence;
    if (!builder->report.is_incomplete) {
        /* Data that follows the last event is wanted too, unless the bundle is to end there. */
        bool is_end = recorded->sequence == builder->request.through;
        builder->wanted_data.before = is_end ? recorded->sequence : recorded->sequence + 1;
        if (event->type == EVENT_data_tape) builder->wanted_data.records = event->data_tape.records;
    }

    uint64_t read_through = recorded->position;
    if (!read_through && event->type == EVENT_delivery) read_through = event->delivery.through;
    if (!read_through && event->type == EVENT_change_over)
        read_through = event->change_over.through;
    if (read_through > builder->end) builder->end = read_through;
    anonymizer_learn(&builder->anonymizer, &recorded->input);
}

/* Finds how far the session read the log, who took part, and which events the log never got. */
static playlog_result survey_session(struct excerpt_builder *builder)
{
    TRY(recording_open(&builder->recording, builder->history->log, builder->session,
                       builder->error));
    builder->base = builder->recording.base;
    TRY(history_load(builder->history, builder->base, &builder->state, builder->error));
    builder->anonymizer.keeps_all = builder->request.keeps_names;
    anonymizer_know(&builder->anonymizer, &builder->recording.walk.gamers,
                    &builder->state.display_names);
    anonymizer_keep(&builder->anonymizer,
                    names_get(&builder->recording.walk.gamers, builder->request.history_of));
    uint64_t through = builder->request.through;
    for (;;) {
        struct recorded recorded;
        TRY(recording_next(&builder->recording, &recorded, builder->error));
        if (recorded.sequence == 0 || (through && recorded.sequence > through)) break;
        note_event(builder, &recorded);
        if (builder->request.observe && recorded.sequence != through)
            builder->request.observe(builder->request.context, &recorded.input.event);
        struct event_buffer_entry entry = {recorded.sequence, recorded.input.gamertag,
                                           recorded.input.event};
        if (recorded.position == 0 && !event_buffer_add(&builder->unlogged, &entry))
            return fail_no_memory(builder->error);
    }
    if (builder->last_sequence < through)
        note_lack(builder, "the session's events from number %" PRIu64 " on were lost",
                  builder->last_sequence + 1);
    return PLAYLOG_OK;
}

static playlog_result add_keyframe(struct excerpt_builder *builder)
{
    if (builder->state.position == 0) return PLAYLOG_OK;
    struct buffer image = {0};
    anonymize_image(&builder->anonymizer, &builder->state, &image);
    playlog_result result =
        builder->anonymizer.failed
            ? fail_no_memory(builder->error)
            : excerpt_add_keyframe(log_excerpt(builder->excerpt), builder->state.position,
                                   buffer_span(&image), builder->error);
    buffer_free(&image);
    return result;
}

static playlog_result start_excerpt(struct excerpt_builder *builder, uint64_t start)
{
    struct names gamers = {0};
    anonymize_gamers(&builder->anonymizer, &builder->state.gamers, &gamers);
    playlog_result result = start_at(start, builder->base, &builder->session->id, &gamers,
                                     &builder->excerpt, builder->error);
    names_free(&gamers);
    TRY(result);
    return add_keyframe(builder);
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
        if (belongs_to_history(&event, builder->request.history_of))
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

/* A salt and a hash would confirm a guess of the real name, so a made-up one gets its own. */
static bool anonymize_new_gamers(struct excerpt_builder *builder, struct commit *commit)
{
    static const char no_salt[NAME_SALT_SIZE];
    buffer_rewind(&builder->names, 0);
    buffer_rewind(&builder->name_hashes, 0);
    struct reader row = reader_of(commit->names);
    struct reader hashes = reader_of(commit->name_hashes);
    for (struct name_entry entry; hashes.left > 0 && name_entry_next(&row, &entry);) {
        uint8_t hash[NAME_HASH_SIZE] = {0};
        get_copy(&hashes, hash, sizeof hash);
        struct remote_name room;
        struct span name = anonymize_name(&builder->anonymizer, entry.name, &room);
        if (name.data != entry.name.data) {
            entry = (struct name_entry){{no_salt, sizeof no_salt}, name};
            name_hash(entry, hash);
        }
        name_entry_put(&builder->names, entry);
        put_bytes(&builder->name_hashes, hash, sizeof hash);
    }
    commit->names = buffer_span(&builder->names);
    commit->name_hashes = buffer_span(&builder->name_hashes);
    return !builder->names.failed && !builder->name_hashes.failed;
}

static playlog_result anonymize_events(struct excerpt_builder *builder, struct commit *commit,
                                       bool is_own)
{
    encoder_reset(&builder->events);
    struct decoder decoder = decoder_of(commit->events);
    for (uint32_t i = 0; i < commit->count; i++) {
        struct event event;
        if (!decoder_next(&decoder, &event))
            return fail_at_event(builder->history->log, PLAYLOG_DAMAGED, commit->position + i,
                                 builder->error);
        struct span name = names_get(&builder->recording.walk.gamers, event_gamer(&event));
        anonymize_event(&builder->anonymizer, &event, name, is_own);
        if (!encoder_put(&builder->events, &event)) return fail_no_memory(builder->error);
    }
    commit->events = buffer_span(&builder->events.bytes);
    return PLAYLOG_OK;
}

/* A bundle cannot refold, so it gets a keyframe after each event that needs a refold. */
static playlog_result add_keyframes_for(struct excerpt_builder *builder,
                                        const struct commit *commit)
{
    struct decoder decoder = decoder_of(commit->events);
    uint64_t position = commit->position;
    for (struct event event; !commit->is_merged && decoder_next(&decoder, &event); position++) {
        if (!event_rewrites_history(&event)) continue;
        TRY(history_advance(builder->history->log, position, &builder->state, builder->error));
        TRY(add_keyframe(builder));
    }
    return PLAYLOG_OK;
}

static playlog_result copy_whole(struct excerpt_builder *builder, struct commit commit)
{
    bool is_own = session_id_equal(&commit.session, &builder->session->id);
    if (is_own && commit.sequence + commit.count - 1 > builder->last_sequence) {
        if (commit.sequence > builder->last_sequence) return PLAYLOG_OK;
        commit.count = (uint32_t)(builder->last_sequence - commit.sequence + 1);
        commit.is_last = false;
    }
    if (!anonymize_new_gamers(builder, &commit)) return fail_no_memory(builder->error);
    TRY(anonymize_events(builder, &commit, is_own));
    TRY(fill_log(builder->excerpt, commit.position - 1, false, builder->error));
    TRY(log_copy(builder->excerpt, &commit, 1, builder->error));
    return add_keyframes_for(builder, &commit);
}

static playlog_result copy_commits(struct excerpt_builder *builder, uint64_t position)
{
    struct log *log = builder->history->log;
    /* The commits may name gamers who have come since the recording was opened. */
    TRY(log_read_gamers(log, 0, &builder->recording.walk.gamers, builder->error));
    uint64_t end = builder->end > builder->base ? builder->end : builder->base;
    for (builder->scan = scan_after(log, position); position < end;) {
        const struct commit *commit = NULL;
        TRY(history_next_commit(builder->history, &builder->scan, &commit, builder->error));
        if (!commit) break;
        position = commit_last_position(commit);
        TRY(position <= builder->base ? copy_gamers_part(builder, commit)
                                      : copy_whole(builder, *commit));
    }
    return fill_log(builder->excerpt, builder->base, false, builder->error);
}

static playlog_result copy_unlogged(struct excerpt_builder *builder)
{
    struct event_buffer *tape = &log_excerpt(builder->excerpt)->tapes[TAPE_EVENTS];
    struct event_buffer_reader reader = event_buffer_reader_of(&builder->unlogged);
    for (const struct event_buffer_entry *next;
         (next = event_buffer_seek(&reader, tape->last_number + 1));) {
        struct event_buffer_entry entry = *next;
        struct remote_name room;
        anonymize_event(&builder->anonymizer, &entry.event, entry.gamertag, true);
        entry.gamertag = anonymize_name(&builder->anonymizer, entry.gamertag, &room);
        if (!event_buffer_add(tape, &entry)) return fail_no_memory(builder->error);
    }
    return PLAYLOG_OK;
}

static playlog_result copy_data(struct excerpt_builder *builder)
{
    struct excerpt *excerpt = log_excerpt(builder->excerpt);
    struct data_run run = {0};
    playlog_result result =
        data_run_load(builder->history->log, builder->wanted_data, &run, builder->error);
    excerpt->tapes[TAPE_DATA] = run.entries;
    excerpt->lacks_data = run.is_cut_short;

    struct event_buffer_reader reader = event_buffer_reader_of(&run.entries);
    const struct event_buffer_entry *first = event_buffer_seek(&reader, 0);
    struct bundle_report *report = &builder->report;
    if (first && is_starting_checkpoint(first)) {
        report->starts_at_checkpoint = true;
        report->first_update = first->event.update;
    }
    if (run.is_cut_short && !first)
        note_lack(builder, "the game's own data is no longer in the store, so only the tool can "
                           "replay the session");
    else if (run.is_cut_short)
        note_lack(builder,
                  "the game's own data ends early, in update %" PRIu64 ", and so does its replay",
                  run.last_update);
    else if (run.has_lost_start)
        note_lack(builder,
                  "the game's oldest data is no longer in the store, so its replay starts at the "
                  "checkpoint of update %" PRIu64,
                  report->first_update);
    return result;
}

static bool is_running(const struct excerpt_builder *builder)
{
    const struct log *log = builder->history->log;
    const struct session_summary *session = builder->session;
    if (builder->request.through) return true;
    if (log_excerpt(log)) return log_excerpt(log)->is_running;
    return !session->has_ended && tape_is_running(log_directory(log), &session->id);
}

static playlog_result build_excerpt(struct excerpt_builder *builder, struct buffer *file)
{
    TRY(survey_session(builder));
    uint64_t start = builder->request.history_of ? 0 : builder->base;
    TRY(start_excerpt(builder, start));
    log_excerpt(builder->excerpt)->history_of = builder->request.history_of;
    log_excerpt(builder->excerpt)->is_running = is_running(builder);
    TRY(copy_commits(builder, start));
    TRY(copy_unlogged(builder));
    TRY(copy_data(builder));
    if (builder->anonymizer.failed) return fail_no_memory(builder->error);
    return bundle_pack(builder->excerpt, file, builder->error);
}

playlog_result bundle_make(struct history *history, const struct session_summary *session,
                           struct bundle_request request, struct buffer *file,
                           struct bundle_report *report, playlog_error *error)
{
    struct excerpt_builder builder = {history, session, request, .error = error};
    builder.wanted_data.session = session->id;
    builder.wanted_data.from_checkpoint = request.from_checkpoint;
    playlog_result result = build_excerpt(&builder, file);
    if (report) *report = builder.report;
    recording_free(&builder.recording);
    event_buffer_free(&builder.unlogged);
    anonymizer_free(&builder.anonymizer);
    state_free(&builder.state);
    scan_free(&builder.scan);
    buffer_free(&builder.events.bytes);
    buffer_free(&builder.names);
    buffer_free(&builder.name_hashes);
    log_close(builder.excerpt);
    return result;
}

playlog_result bundle_save(struct history *history, const struct session_summary *session,
                           struct bundle_request request, const char *path,
                           struct bundle_report *report, playlog_error *error)
{
    struct buffer file = {0};
    playlog_result result = bundle_make(history, session, request, &file, report, error);
    if (result == PLAYLOG_OK) result = file_replace(path, buffer_span(&file), SYNCED, error);
    buffer_free(&file);
    return result;
}

playlog_result check_no_erasure_after(struct log *log, uint64_t position, playlog_error *error)
{
    struct walk walk;
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, log, position, error);
    while (result == PLAYLOG_OK) {
        result = walk_next(&walk, &logged, error);
        if (result != PLAYLOG_OK || !logged) break;
        if (logged->event.type == EVENT_erasure)
            result =
                fail(error, PLAYLOG_NOT_AVAILABLE, "someone was erased while it was being made");
    }
    walk_free(&walk);
    return result;
}
