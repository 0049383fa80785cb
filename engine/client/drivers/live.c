#include "engine/client/client.h"
#include "engine/client/proofs/recordings.h"
#include "engine/client/reports.h"
#include "engine/corrections/forget.h"
#include "engine/session/erasure.h"
#include "engine/session/overlay.h"
#include "engine/session/stats.h"
#include "events/util/calendar.h"
#include "io/system.h"
#include "io/system/browser.h"

enum {
    EVENTS_BETWEEN_CLOCK_READS = 32,
    QUEUE_BYTES_MAX = 4 << 20,
    /* What the game cannot repeat later, such as a sign-out, may go past the queue's limit. */
    QUEUE_RESERVE_BYTES = 4 << 20,
};

/* A budget limits one fold. Replay needs none, as each delivery records how far it got. */
struct fold_budget {
    uint32_t events;
    int64_t ns;
};

static const struct fold_budget update_budget = {512, 250000};
static const struct fold_budget wait_budget = {16384, INT64_MAX};

#define STAT_INTERVAL (3 * PLAYLOG_TICKS_PER_SECOND)

static void read_clock(playlog_client *client)
{
    const struct live *live = &client->live;
    playlog_ticks now = live->clock ? live->clock(live->clock_user) : clock_now();
    if (client->online) now = online_keep_time(client->online, now);
    if (now < 0) now = 0;
    client->session.now = now < PLAYLOG_TICKS_MAX ? now : PLAYLOG_TICKS_MAX;
}

/* The copy is made as late as is safe, since by then the disk may have room again. */
static void keep_lost_events(struct live *live, uint64_t sequence, const struct event *event)
{
    if (event->type == EVENT_commit_failure && !live->has_uncopied_loss) {
        live->has_uncopied_loss = true;
        live->loss_blocks = live->tape.blocks_begun;
    }
    if (!live->has_uncopied_loss || !tape_is_half_round(&live->tape, live->loss_blocks)) return;
    data_tape_copy_events(&live->data_tape, &live->tape, sequence);
    live->has_uncopied_loss = false;
}

static playlog_result record(playlog_client *client, uint64_t sequence, const struct input *made)
{
    struct live *live = &client->live;
    const struct event *event = &made->event;
    bool is_urgent = is_urgent_event(event);
    size_t size_max = QUEUE_BYTES_MAX + (client_limits(client, event) ? 0 : QUEUE_RESERVE_BYTES);
    const struct span *gamertag = event_gamer(event) == GAMER_PROVISIONAL ? &made->gamertag : NULL;
    /* What an erased gamer left unwritten, such as a stat, must not bring their name back. */
    gamer_id erased = gamertag && event->type != EVENT_sign_in
                          ? session_erased_gamer(&client->session, *gamertag)
                          : 0;
    struct event renumbered;
    if (erased) {
        renumbered = *event;
        event_set_gamer(&renumbered, erased);
        event = &renumbered;
        gamertag = NULL;
    }
    TRY(log_writer_push(live->writer, sequence, event, gamertag, is_urgent, size_max));
    tape_record(&live->tape, sequence, event, gamertag);
    keep_lost_events(live, sequence, event);
    if (event->type == EVENT_account_rating) recordings_note_rating(client, &event->account_rating);
    /* A block or a newcomer counts at once, also while the game is inside a blocking call. */
    if (event->type == EVENT_delivery) client_apply_voice_policy(client);
    if (is_urgent) live->must_wake_writer = true;
    return PLAYLOG_OK;
}

static playlog_result take_batch(void *writer, struct batch *batch, playlog_error *error)
{
    (void)error;
    log_writer_take_batch(writer, batch);
    return PLAYLOG_OK;
}

static bool keep_ranks(struct state *state)
{
    return boards_keep_ranks(&state->boards);
}

playlog_result live_start(playlog_client *client, struct history history)
{
    struct state *stored = &client->session.stored;
    if (!keep_ranks(stored)) return fail_no_memory(&client->error);
    maintenance_init(&client->live.maintenance, history, stored->position);
    /* A page is seldom closed by its game, so it does at the start what others do at the end. */
    if (SYSTEM_IS_BROWSER) maintenance_finish(&client->live.maintenance, stored);
    refolder_init(&client->live.refolder, history, keep_ranks);

    struct appender appender = {client->reader.log, client->session.id,
                                .known_gamers = names_count(&stored->gamers),
                                .late_text.known_erasures = stored->erased.count};
    const char *roster = client->info.is_saving ? client->locations.roster.text : "";
    TRY(log_writer_open(appender, stored->position, roster, &client->live.writer, &client->error));
    client->live.base = stored->position;
    client->reader.source = take_batch;
    client->reader.context = client->live.writer;
    recordings_start(client);
    return PLAYLOG_OK;
}

static void submit_failures(playlog_client *client)
{
    struct live *live = &client->live;
    struct log_failures *failures = &live->failures;
    if (failures->write.result == PLAYLOG_OK && !log_writer_take_failures(live->writer, failures))
        return;
    if (failures->write.result != PLAYLOG_OK) {
        client->write_error = failures->write;
        struct input input = {.event.type = EVENT_commit_failure};
        input.event.commit_failure = (struct commit_failure_event){
            failures->first_sequence, failures->last_sequence, failures->write.result};
        /* The failure stays here until it is recorded, or its operations would never complete. */
        if (session_submit(&client->session, &input).result == PLAYLOG_OK)
            failures->write.result = PLAYLOG_OK;
    }
    if (failures->roster.result != PLAYLOG_OK) client_report_problem(client, &failures->roster);
    if (failures->read.result != PLAYLOG_OK) live->read_error = failures->read;
    if (failures->change.result != PLAYLOG_OK) {
        client_report_problem(client, &failures->change);
        live->joiner.is_due = true;
        tape_renew(&live->tape);
    }
    failures->change.result = PLAYLOG_OK;
    failures->roster.result = PLAYLOG_OK;
    failures->read.result = PLAYLOG_OK;
}

static bool is_log_unread(void *context)
{
    const playlog_client *client = context;
    return log_writer_has_results(client->live.writer) || log_reader_has_more(&client->reader);
}

/* A bundle's next step is to start once its flush has ended, or to be reported as done. */
static bool is_bundle_due(const playlog_client *client)
{
    const struct session *session = &client->session;
    const struct bundler *bundler = &client->live.bundler;
    if (session->bundle_call == 0) return false;
    if (bundler_is_done(bundler)) return true;
    return !bundler->has_thread &&
           (session_in_flight(session) == 0 ||
            session->pending.items[session->pending_first].sequence > session->bundle_call + 1);
}

static void advance_bundle(playlog_client *client)
{
    struct bundler *bundler = &client->live.bundler;
    if (!bundler_is_done(bundler)) {
        bundler_start(bundler);
        return;
    }
    bundler_wait(bundler);
    client->live.bundle_error = bundler->outcome;
    struct input end = {
        .event = {.type = EVENT_bundle_end, .bundle_end = {bundler->outcome.result}}};
    session_submit(&client->session, &end);
}

static bool has_work(playlog_client *client)
{
    return is_log_unread(client) || is_bundle_due(client) ||
           session_has_delivery(&client->session) ||
           client->live.failures.write.result != PLAYLOG_OK ||
           joiner_has_work(&client->live.joiner) ||
           refolder_is_due(&client->live.refolder, &client->session.stored);
}

/* Takes a refold's next step, the last of which is to change over to the new state. */
static void advance_refold(playlog_client *client)
{
    struct refolder *refolder = &client->live.refolder;
    struct session *session = &client->session;
    playlog_error problem;
    bool is_ready = false;
    if (refolder_poll_exactly(refolder, &session->stored, &is_ready, &problem) != PLAYLOG_OK)
        client_report_problem(client, &problem);
    if (!is_ready) return;

    struct input change_over = {.event.type = EVENT_change_over};
    refolder_swap(refolder, &session->stored);
    if (session_submit(session, &change_over).result == PLAYLOG_OK)
        log_reader_change_over(&client->reader);
    else /* Replay would not see the change, so it waits for another refold. */
        refolder_swap(refolder, &session->stored);
    refolder_discard(refolder);
}

static void fold_log(playlog_client *client, struct fold_budget budget)
{
    const struct state *stored = &client->session.stored;
    uint64_t end = stored->position + budget.events;
    int64_t start_ns = clock_steady_ns();
    while (stored->position < end) {
        uint64_t through = stored->position + EVENTS_BETWEEN_CLOCK_READS;
        if (log_reader_fold_briefly(&client->reader, &client->session,
                                    through < end ? through : end,
                                    &client->live.read_error) != PLAYLOG_OK)
            return;
        if (stored->position < through && !log_reader_has_more(&client->reader)) return;
        if (clock_steady_ns() - start_ns > budget.ns) return;
    }
}

/* The session can no longer be replayed, so its tapes are of no use. */
static void sign_out_erased(playlog_client *client)
{
    struct session *session = &client->session;
    struct live *live = &client->live;
    tape_wipe(&live->tape);
    data_tape_wipe(&live->data_tape);

    session->has_erased_seat = false;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat && seat->is_erased &&
            playlog_sign_out(client, session->players[player]) != PLAYLOG_OK)
            session->has_erased_seat = true;
    }
    session_deliver(session);
}

static playlog_result fold_and_deliver(playlog_client *client, struct fold_budget budget)
{
    struct live *live = &client->live;
    read_clock(client);
    live->read_error.result = PLAYLOG_OK;
    submit_failures(client);
    if (live->failures.write.result != PLAYLOG_OK) return fail_no_memory(&live->read_error);

    playlog_error unjoined;
    if (joiner_poll(&live->joiner, &client->session.roster, &unjoined) != PLAYLOG_OK)
        client_report_problem(client, &unjoined);
    advance_refold(client);
    if (is_bundle_due(client)) advance_bundle(client);
    if (!refolder_is_finishing(&live->refolder)) fold_log(client, budget);
    session_deliver(&client->session);
    if (client->session.has_erased_seat) sign_out_erased(client);
    maintenance_consider(&live->maintenance, client->session.stored.position);
    if (session_has_delivery(&client->session)) return fail_no_memory(&live->read_error);
    if (live->read_error.result != PLAYLOG_OK) client_report_problem(client, &live->read_error);
    return live->read_error.result;
}

static void check_timers(playlog_client *client)
{
    struct session *session = &client->session;
    read_clock(client);
    playlog_ticks waited = session->now - client->stats_since;
    bool writes_stats =
        session->unwritten_stats.count > 0 && (waited >= STAT_INTERVAL || waited < 0);
    bool is_new_day = session->has_seasons && day_of(session->now) != session->today;
    if (!writes_stats && !is_new_day) return;
    struct input timer = {.event = {.type = EVENT_timer, .timer = {session->turn, writes_stats}}};
    if (session_submit(session, &timer).result != PLAYLOG_OK || !writes_stats) return;
    session_write_stats(session);
    client->stats_since = session->now;
}

/* Profiles wait for the remembered accounts, and stay out if one of those has come back. */
static void sign_in_automatically(playlog_client *client)
{
    if (online_is_restoring(client->online)) return;
    struct roster *chosen = &client->live.auto_sign_in;
    for (uint32_t i = 0; i < chosen->count && !remote_first_account(&client->session); i++)
        client_sign_in(client, PLAYLOG_ANY_PLAYER, chosen->profiles[i].gamertag, true, NULL);
    chosen->count = 0;
    client_note_auto_sign_in(client, false);
}

static void wake_writer(struct live *live)
{
    if (live->must_wake_writer) log_writer_wake(live->writer);
    live->must_wake_writer = false;
}

static void update(playlog_client *client)
{
    log_writer_update(client->live.writer);
    if (client->session.is_auto_signing_in && client->live.auto_sign_in.count > 0)
        sign_in_automatically(client);
    if (session_has_timers(&client->session)) check_timers(client);
    if (client->host_has_input) overlay_update(client);
    if (has_work(client)) fold_and_deliver(client, update_budget);
    if (client->live.report) client_poll_report(client);
    if (client->live.recordings) recordings_poll(client);
    if (client->online) online_update(client->online);
    if (client->live.lan) lan_update(client->live.lan);
    if (client->voice.live) client_update_voice(client);
    if (client_has_due(client)) client_run_callbacks(client);
    wake_writer(&client->live);
}

static playlog_result wait_for_inputs(playlog_client *client)
{
    struct live *live = &client->live;
    log_writer_retry_read(live->writer);
    if (refolder_is_finishing(&live->refolder)) refolder_wait(&live->refolder);
    if (has_work(client)) {
        /* The next commit goes to the disk while this one is folded. */
        if (log_writer_has_results(live->writer)) wake_writer(live);
    } else if (live->bundler.has_thread && session_in_flight(&client->session) == 0) {
        bundler_wait(&live->bundler);
    } else if (lan_is_asking(live->lan) && session_in_flight(&client->session) == 0) {
        lan_wait(live->lan);
    } else if (client->online && session_in_flight(&client->session) == 0) {
        online_wait(client->online);
    } else {
        log_writer_wait(live->writer);
        live->must_wake_writer = false;
    }
    playlog_result result = fold_and_deliver(client, wait_budget);
    online_update(client->online);
    lan_update(live->lan);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    client->error = live->read_error;
    return client->error.result;
}

static playlog_result deliver(playlog_client *client)
{
    return session_deliver(&client->session);
}

/* The log outlasts the tapes, and so shows what a bundle should have. */
static void note_records(playlog_client *client)
{
    struct live *live = &client->live;
    struct input note = {
        .event = {.type = EVENT_data_tape, .data_tape = {live->data_tape.records}}};
    if (live->noted_records < live->data_tape.records &&
        session_submit(&client->session, &note).result == PLAYLOG_OK)
        live->noted_records = live->data_tape.records;
}

/* A game that cannot record plays on. */
static void follow_recording(playlog_client *client, playlog_result result,
                             const playlog_error *error)
{
    if (result != PLAYLOG_OK || client->live.noted_records == 0) note_records(client);
    if (result != PLAYLOG_OK) client_announce_problem(client, error);
}

static playlog_result record_data(playlog_client *client, const struct event *event, void *data)
{
    (void)data;
    playlog_error error;
    follow_recording(client, data_tape_record(&client->live.data_tape, event, &error), &error);
    return PLAYLOG_OK;
}

void live_record_checkpoint(playlog_client *client, const struct event *event, bool can_start)
{
    playlog_error error;
    follow_recording(
        client, data_tape_checkpoint(&client->live.data_tape, event, can_start, &error), &error);
}

static void finish(playlog_client *client)
{
    while ((online_awaits_answers(client->online, recordings_are_under_way(client)) ||
            client->session.bundle_call) &&
           wait_for_inputs(client) == PLAYLOG_OK) {
        if (client->live.recordings) recordings_poll(client);
    }
    online_give_up(client->online);
    lan_give_up(client->live.lan);
    read_clock(client);
    deliver(client);
    note_records(client);
}

static playlog_result close_store(playlog_client *client, bool has_ended)
{
    struct live *live = &client->live;
    client_finish_report(client);
    recordings_finish(client);
    refolder_stop(&live->refolder);
    bundler_wait(&live->bundler);
    names_free(&live->noted_gamers);
    data_tape_close(&live->data_tape);
    playlog_error error;
    playlog_result written = live->writer ? log_writer_close(live->writer, &error) : PLAYLOG_OK;
    joiner_finish(&live->joiner, &client->session.roster);
    bool lost_events =
        client->session.failed_through > 0 || live->failures.write.result != PLAYLOG_OK;
    /* The next session finds a crash by its tape. */
    tape_close(&live->tape, client->session.has_crashed ||
                                (has_ended && (written != PLAYLOG_OK || lost_events)));
    bool is_sound = has_ended && written == PLAYLOG_OK && live->read_error.result == PLAYLOG_OK;
    maintenance_finish(&live->maintenance, is_sound ? &client->session.stored : NULL);
    /* If this fails, the next opening tries again. */
    if (is_sound && client->info.is_saving && online_has_erased(client->online))
        (void)finish_account_erasures(client->reader.log, &client->session.stored, &error);
    return written;
}

const struct driver live_driver = {read_clock, record,      update, check_timers, wait_for_inputs,
                                   deliver,    record_data, finish, close_store};

static void read_clock_for_engine(void *client)
{
    read_clock(client);
}

static void report_online_problem(void *client, const playlog_error *problem)
{
    client_report_problem(client, problem);
}

struct match_client_setup live_match_setup(playlog_client *client)
{
    return (struct match_client_setup){&client->session, &client->packets.queues,
                                       &client->voice_link, read_clock_for_engine, client};
}

struct online_setup live_online_setup(playlog_client *client)
{
    return (struct online_setup){
        .session = &client->session,
        .match = &client->live.match,
        .voice_link = &client->voice_link,
        .info = &client->info,
        .language = client->locale.language,
        .context = client,
        .read_clock = read_clock_for_engine,
        .report_problem = report_online_problem,
        .is_log_unread = is_log_unread,
        .want_recording = recordings_want,
        .end_wanted_recordings = recordings_end_wanted,
    };
}
