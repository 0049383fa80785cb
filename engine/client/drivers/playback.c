#include "engine/client/drivers/playback.h"

#include "engine/client/client.h"
#include "engine/client/proofs/proving.h"
#include "engine/replay/game_data.h"
#include "engine/replay/script.h"
#include "engine/session/overlay.h"
#include "engine/session/remote.h"
#include "engine/session/stats.h"
#include "io/log/files/bundle.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdlib.h>

struct playback {
    struct script script;
    struct event_buffer_reader data;
    uint64_t data_taken;
    struct event_buffer_entry start; /* The game has yet to restore this, if it is a checkpoint. */
    bool lacks_data;                 /* The recorded game passed more data than the bundle has. */
    bool has_all_data;               /* It is known to have passed no more. */
    uint64_t break_position;
    uint64_t break_sequence;
    bool is_skipping; /* The script is running alone, up to the checkpoint. */
    bool is_loud;
    playlog_error stop; /* It says why the replay has stopped, and is PLAYLOG_OK until then. */
};

static void word_difference(const struct difference *difference, playlog_error *stop)
{
    playlog_error place;
    if (difference->position)
        error_format(&place, PLAYLOG_OK, "position %" PRIu64, difference->position);
    else
        error_format(&place, PLAYLOG_OK, "event @%" PRIu64, difference->sequence);
    if (difference->verdict == REPLAY_GAP) {
        error_format(stop, PLAYLOG_REPLAY_ENDED,
                     "the replay ends before %s: events were lost there", place.message);
        return;
    }
    error_format(
        stop, PLAYLOG_REPLAY_DIFFERS,
        "the replay differs at %s, update %" PRIu64 "\n  expected: %.330s\n  actual:   %.330s",
        place.message, difference->update, difference->expected.data,
        difference->actual.size > 0 ? difference->actual.data : "the game went on without it");
}

static bool awaits_restore(const struct playback *playback)
{
    return playback->start.event.type == EVENT_checkpoint;
}

/* A game that takes no data before its checkpoint can do without it. */
static bool must_restore(const struct playback *playback)
{
    return awaits_restore(playback) && playback->start.number > 0;
}

static const struct event_buffer_entry *next_data(struct playback *playback)
{
    if (must_restore(playback)) return NULL;
    const struct event_buffer_entry *entry =
        event_buffer_seek(&playback->data, playback->data_taken + 1);
    bool is_data =
        entry && (entry->event.type == EVENT_game_data || entry->event.type == EVENT_checkpoint);
    return is_data ? entry : NULL;
}

static void word_missing_data(const playlog_client *client, playlog_error *stop)
{
    const struct playback *playback = client->playback;
    if (must_restore(playback))
        error_format(stop, PLAYLOG_REPLAY_ENDED,
                     "the replay cannot go on: the bundle starts at the checkpoint of update "
                     "%" PRIu64 ", so the game must first call playlog_restore",
                     playback->start.event.update);
    else if (playback->data_taken == 0)
        error_format(stop, PLAYLOG_REPLAY_ENDED,
                     "the recording has ended at once: the bundle has none of the game's own data");
    else
        error_format(stop, PLAYLOG_REPLAY_ENDED,
                     "the recording has ended early, in update %" PRIu64
                     ", with no difference so far: the bundle "
                     "has no more of the game's own data",
                     client->session.update);
}

/* What a game does without the data that it had then is no difference. */
static bool is_out_of_data(struct playback *playback)
{
    if (playback->is_skipping) return false;
    return must_restore(playback) || (playback->lacks_data && !next_data(playback));
}

/* Ends the replay for the script's reason, and tells the game once. */
static playlog_result stop_replay(playlog_client *client)
{
    struct playback *playback = client->playback;
    struct script *script = &playback->script;
    if (playback->stop.result == PLAYLOG_OK) {
        script->is_over = true;
        if (script->error.result != PLAYLOG_OK)
            playback->stop = script->error;
        else if (script->difference.verdict != REPLAY_GAP && is_out_of_data(playback))
            word_missing_data(client, &playback->stop);
        else if (script->difference.verdict != REPLAY_IDENTICAL)
            word_difference(&script->difference, &playback->stop);
        else
            error_format(&playback->stop, PLAYLOG_REPLAY_ENDED,
                         "the recording has ended, with no difference in its %" PRIu64 " events",
                         script->matched);
        if (must_restore(playback)) proving_note_no_restore(client);
        proving_note_stop(client, &playback->stop);
        if (playback->is_loud) diagnostic_print(playback->stop.message);
        client_announce_problem(client, &playback->stop);
    }
    client->error = playback->stop;
    return playback->stop.result;
}

static void break_if_asked(const struct playback *playback, const struct recorded *expected)
{
    if (expected->sequence == playback->break_sequence ||
        (expected->position != 0 && expected->position == playback->break_position))
        debugger_trap();
}

/* A game that gets past the place of the recorded crash has been mended, and does not differ. */
static bool is_crash(const struct recorded *expected)
{
    return expected && expected->input.event.type == EVENT_crash;
}

static playlog_result differ(playlog_client *client, const struct recorded *expected,
                             const struct input *actual)
{
    if (is_crash(expected)) return stop_replay(client);
    break_if_asked(client->playback, expected);
    script_differ(&client->playback->script, expected, actual);
    return stop_replay(client);
}

static playlog_result compare(playlog_client *client, uint64_t sequence, const struct input *made)
{
    struct script *script = &client->playback->script;
    const struct recorded *expected = script_peek(script);
    if (is_crash(expected)) return stop_replay(client);
    if (expected) break_if_asked(client->playback, expected);
    if (script_compare(script, sequence, made) == PLAYLOG_OK) return PLAYLOG_OK;
    return stop_replay(client);
}

/*
 * Returns the next expected event. It first supplies the notes that are due, which no call of the
 * game's makes again. They change nothing, so one may come early or late.
 */
static const struct recorded *peek(playlog_client *client)
{
    struct script *script = &client->playback->script;
    struct session *session = &client->session;
    for (;;) {
        const struct recorded *next = script_peek(script);
        uint64_t update = session->update;
        if (!next || !is_bundle_note(&next->input.event) || next->input.event.update > update)
            return next;
        script_supply(script);
        session->update = update;
    }
}

static void read_clock(playlog_client *client)
{
    const struct recorded *expected = peek(client);
    if (expected) client->session.now = expected->input.event.time;
}

/* Supplies the input that is expected next. */
static void supply(playlog_client *client, const struct recorded *recorded)
{
    struct session *session = &client->session;
    const struct event *event = &recorded->input.event;
    uint64_t sequence = session->sequence;
    if (event->type == EVENT_problem)
        error_format(&client->problem, event->problem.cause,
                     "a problem of the recorded session: %s",
                     playlog_result_name(event->problem.cause));
    if (event->type == EVENT_commit_failure)
        error_format(&client->write_error, event->commit_failure.cause,
                     "the recorded session could not write to its store here");
    script_supply(&client->playback->script);
    if (session->sequence > sequence || client->playback->stop.result != PLAYLOG_OK) return;
    break_if_asked(client->playback, recorded);
    stop_replay(client);
}

typedef bool event_test(const struct session *session, const struct event *event);

static void supply_while(playlog_client *client, event_test *is_due)
{
    const struct session *session = &client->session;
    for (const struct recorded *next; (next = peek(client));) {
        const struct event *event = &next->input.event;
        if (event->update != session->update || !is_due(session, event)) return;
        supply(client, next);
    }
}

/* A failure that comes a turn early is harmless: the game hears of it only at its delivery. */
static bool is_of_this_turn(const struct session *session, const struct event *event)
{
    if (session->is_arriving) return true;
    if (event->type == EVENT_arrival) return event->arrival.turn == session->turn;
    if (event->type == EVENT_delivery) return event->delivery.turn == session->turn;
    if (event->type == EVENT_change_over) return event->change_over.turn == session->turn;
    if (event->type == EVENT_voice_activity) return event->voice_activity.turn == session->turn;
    return event->type == EVENT_problem || event->type == EVENT_commit_failure ||
           event->type == EVENT_report_outcome || event->type == EVENT_bundle_end;
}

static bool is_opening(const struct session *session, const struct event *event)
{
    if (event->type == EVENT_auto_sign_in) return event->auto_sign_in.is_under_way;
    if (event->type == EVENT_display_name) return event->display_name.is_from_roster;
    return event->type == EVENT_session_start || event->type == EVENT_going_online ||
           event->type == EVENT_local_profiles || event->type == EVENT_xna_port ||
           event->type == EVENT_catalog || event->type == EVENT_board_rules ||
           event->type == EVENT_earlier_crash || event->type == EVENT_guide_hiding ||
           is_roster_event(event) || event->type == EVENT_released_rating ||
           event->type == EVENT_delivery || event->type == EVENT_change_over ||
           is_of_this_turn(session, event);
}

static bool is_automatic(const struct session *session, const struct event *event)
{
    (void)session;
    return event->type == EVENT_auto_sign_in ||
           (event->type == EVENT_sign_in && event->sign_in.automatic);
}

static bool is_importing(const struct session *session, const struct event *event)
{
    return event->type == EVENT_imported_award || event->type == EVENT_imported_rating ||
           event->type == EVENT_stat || event->type == EVENT_flush || is_opening(session, event);
}

static void supply_this_turn(playlog_client *client)
{
    supply_while(client, is_of_this_turn);
}

const struct input *playback_expects(playlog_client *client, enum event_type type)
{
    const struct recorded *next = peek(client);
    const struct event *event = next ? &next->input.event : NULL;
    bool is_it = event && event->type == type && event->update == client->session.update;
    return is_it ? &next->input : NULL;
}

/* The log is first folded as far as the recorded session had folded it by then. */
static playlog_result deliver(playlog_client *client)
{
    if (!playback_expects(client, EVENT_delivery)) return session_deliver(&client->session);
    supply(client, peek(client));
    return PLAYLOG_OK;
}

playlog_result playback_give_up(playlog_client *client)
{
    const struct recorded *expected = peek(client);
    return expected ? differ(client, expected, NULL) : stop_replay(client);
}

static playlog_result wait_for_inputs(playlog_client *client)
{
    peek(client); /* A note does not end a wait. */
    uint64_t sequence = client->session.sequence;
    supply_this_turn(client);
    return client->session.sequence > sequence ? PLAYLOG_OK : playback_give_up(client);
}

static void check_timers(playlog_client *client)
{
    struct session *session = &client->session;
    const struct input *timer = playback_expects(client, EVENT_timer);
    if (!timer || timer->event.timer.turn != session->turn) return;
    bool writes_stats = timer->event.timer.writes_stats;
    supply(client, peek(client));
    if (writes_stats) session_write_stats(session);
}

playlog_result playback_import(playlog_client *client, struct buffer *counts)
{
    supply_while(client, is_importing);
    const struct recorded *next = peek(client);
    if (!next) return stop_replay(client);
    if (next->input.event.type != EVENT_import_end)
        return differ(client, next, &(struct input){.event.type = EVENT_import_end});

    struct import_end_event end = next->input.event.import_end;
    put_bytes(counts, end.counts.data, end.counts.size);
    supply(client, next);
    if (end.outcome == PLAYLOG_OK) return PLAYLOG_OK;
    return fail(&client->error, end.outcome, "the import failed in the recorded session");
}

/* Gives the next event or the next data, whichever is first. Returns false if there is neither. */
static bool next_of_all(playlog_client *client, struct recorded *next)
{
    struct playback *playback = client->playback;
    const struct recorded *event = peek(client);
    const struct event_buffer_entry *data =
        playback->stop.result == PLAYLOG_OK ? next_data(playback) : NULL;
    if (data && (!event || data_place(&data->event) < event->sequence))
        *next =
            (struct recorded){.input.event = data->event, .sequence = playback->script.matched + 1};
    else if (event)
        *next = *event;
    else
        return false;
    /* A difference would quote it. */
    if (next->input.event.type == EVENT_checkpoint) next->input.event.checkpoint.state.size = 0;
    return event || playback->script.difference.verdict == REPLAY_IDENTICAL;
}

/* What the game left undone in the last update is a difference. */
static void begin_update(playlog_client *client)
{
    struct recorded next;
    if (!next_of_all(client, &next))
        stop_replay(client);
    else if (next.input.event.update < client->session.update)
        differ(client, &next, NULL);
    else if (client->session.update == 1 || client->session.is_auto_signing_in)
        supply_while(client, is_automatic);
}

/* Returns the next data if it is of this type and this update, and no event precedes it. */
static const struct event *due_data(playlog_client *client, enum event_type type)
{
    struct playback *playback = client->playback;
    peek(client);
    const struct event_buffer_entry *entry =
        playback->stop.result == PLAYLOG_OK ? next_data(playback) : NULL;
    bool is_due = entry && entry->event.type == type &&
                  entry->event.update == client->session.update &&
                  data_place(&entry->event) <= client->session.sequence;
    return is_due ? &entry->event : NULL;
}

const struct game_data_event *playback_next_data(playlog_client *client)
{
    const struct event *event = due_data(client, EVENT_game_data);
    return event ? &event->game_data : NULL;
}

bool playback_next_checkpoint(playlog_client *client, struct event *checkpoint)
{
    struct playback *playback = client->playback;
    const struct event *next = &playback->start.event;
    bool has_passed = client->session.update > next->update || playback->data_taken > 0;
    if (awaits_restore(playback) && has_passed && !must_restore(playback))
        playback->start = (struct event_buffer_entry){0};
    if (!awaits_restore(playback)) next = due_data(client, EVENT_checkpoint);
    if (next) *checkpoint = *next;
    return next != NULL;
}

void playback_take_checkpoint(playlog_client *client)
{
    struct playback *playback = client->playback;
    playback->data_taken =
        awaits_restore(playback) ? playback->start.number : next_data(playback)->number;
    playback->start = (struct event_buffer_entry){0};
}

/* The log has another process's spelling of a new name if that process wrote it first. */
static void respell(const struct session *session, struct input *input, struct reader *spellings)
{
    const struct event *event = &input->event;
    if (event->type != EVENT_sign_in || event->sign_in.seat != session->seats.count + 1) return;
    struct span spelling = get_span(spellings);
    if (span_equal_ignoring_case(spelling, input->gamertag)) input->gamertag = spelling;
}

playlog_result playback_skip_event(playlog_client *client, struct reader *spellings)
{
    struct playback *playback = client->playback;
    playback->is_skipping = true;
    const struct recorded *next = script_peek(&playback->script);
    if (next) respell(&client->session, &playback->script.next.input, spellings);
    if (next) supply(client, next);
    bool has_stopped = !next || playback->stop.result != PLAYLOG_OK;
    playlog_result result = has_stopped ? stop_replay(client) : PLAYLOG_OK;
    playback->is_skipping = false;
    return result;
}

static playlog_result supply_data(playlog_client *client, const struct event *asked, void *data)
{
    struct playback *playback = client->playback;
    struct recorded next;
    if (!next_of_all(client, &next)) return stop_replay(client);
    if (!next_data(playback)) {
        /* After a crash, nothing shows how much data there was. */
        if (!playback->has_all_data) playback->lacks_data = true;
        if (is_out_of_data(playback)) return stop_replay(client);
        return differ(client, &next, &(struct input){.event = *asked});
    }

    const struct event *recorded = &next.input.event;
    const struct game_data_event *it = &recorded->game_data;
    if (recorded->type != EVENT_game_data || recorded->update != asked->update ||
        !span_equal(it->name, asked->game_data.name) || it->data.size != asked->game_data.data.size)
        return differ(client, &next, &(struct input){.event = *asked});
    if (it->data.size > 0) memcpy(data, it->data.data, it->data.size);
    playback->data_taken = next_data(playback)->number;
    return PLAYLOG_OK;
}

/* The variable holds a position, or @ and a sequence number for an event that never got one. */
static playlog_result read_break(struct playback *playback, playlog_error *error)
{
    const char *text = environment_get("PLAYLOG_BREAK_AT");
    if (!text) return PLAYLOG_OK;
    bool is_sequence = text[0] == '@';
    char *end = NULL;
    uint64_t number = strtoull(text + is_sequence, &end, 10);
    if (number == 0 || *end != '\0')
        return fail(error, PLAYLOG_INVALID_CONFIGURATION,
                    "PLAYLOG_BREAK_AT must be a position such as 57, or an event such as @12");
    *(is_sequence ? &playback->break_sequence : &playback->break_position) = number;
    return PLAYLOG_OK;
}

static void copy_text(char *to, size_t size_max, struct span text)
{
    memset(to, 0, size_max + 1);
    if (text.size > 0 && text.size <= size_max) memcpy(to, text.data, text.size);
}

static void update(playlog_client *client)
{
    if (client->nesting.depth == 1) begin_update(client);
    if (session_has_timers(&client->session)) check_timers(client);
    overlay_replay(client);
    supply_this_turn(client);
    if (client_has_due(client)) client_run_callbacks(client);
}

static void finish(playlog_client *client)
{
    read_clock(client);
    supply_this_turn(client);
}

static playlog_result close_bundle(playlog_client *client, bool has_ended)
{
    (void)has_ended;
    bool has_started = client->session.sequence > 0;
    bool differs = has_started && stop_replay(client) != PLAYLOG_REPLAY_ENDED;
    script_free(&client->playback->script);
    free(client->playback);
    return differs ? PLAYLOG_REPLAY_DIFFERS : PLAYLOG_OK;
}

static const struct driver playback_driver = {read_clock,   compare,         update,
                                              check_timers, wait_for_inputs, deliver,
                                              supply_data,  finish,          close_bundle};

playlog_result playback_open(playlog_client *client, const char *bundle, bool is_loud)
{
    playlog_error *error = &client->error;
    struct playback *playback = calloc(1, sizeof *playback);
    if (!playback) return fail_no_memory(error);
    client->playback = playback;
    client->driver = &playback_driver;
    playback->is_loud = is_loud;
    TRY(read_break(playback, error));
    TRY(bundle_open(bundle, &client->reader.log, error));

    struct history history = {.log = client->reader.log};
    struct session_summary summary;
    TRY(sessions_find(history.log, NULL, &summary, error));
    TRY(script_open(&playback->script, &history, &summary, &client->session, &client->reader,
                    error));
    const struct excerpt *excerpt = log_excerpt(history.log);
    playback->data = event_buffer_reader_of(&excerpt->tapes[TAPE_DATA]);
    playback->lacks_data = excerpt->lacks_data;
    const struct event_buffer_entry *first = event_buffer_seek(&playback->data, 0);
    if (is_starting_checkpoint(first)) playback->start = *first;

    const struct recorded *start = script_peek(&playback->script);
    if (!start || start->input.event.type != EVENT_session_start) return stop_replay(client);
    TRY(proving_check_versions(client, &start->input.event.session_start));
    copy_text(client->locale.language, LANGUAGE_MAX, start->input.event.session_start.language);
    copy_text(client->locale.region, REGION_MAX, start->input.event.session_start.region);
    supply_while(client, is_opening);
    playback->has_all_data = summary.has_ended && session_is_since(&client->session, "0.2.0");
    return PLAYLOG_OK;
}
