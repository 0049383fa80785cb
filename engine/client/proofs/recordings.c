#include "engine/client/proofs/recordings.h"

#include "engine/replay/excerpt.h"
#include "engine/replay/recording.h"
#include "events/remote_names.h"
#include "io/background.h"
#include "io/log/files/tape_holds.h"
#include "io/log/files/uploads.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* A closing client has no time to bundle a run from tapes that are larger than this. */
    CLOSING_TAPE_BYTES_MAX = 16 << 20
};

struct wanted_run {
    struct remote_name account;
    struct session_id session;
    uint64_t sequence;
    uint32_t rewinds; /* A server that has been restored since may need the run again. */
    bool is_settled;  /* It has been queued, or never can be. */
    bool was_held;    /* Its session's tapes were being kept for it. */
};

struct held_session {
    struct tape_hold hold;
    gamer_id answered; /* It is the holder, if their server has answered since their last rating. */
};

/* The thread owns `run` and `error` until it is done. Of the client it uses only what is shared. */
struct bundling {
    playlog_client *client;
    struct wanted_run run;
    bool is_own_session;
    bool is_closing;
    bool is_put_off; /* It is left to the next session. */
    char subject[PROTOCOL_SUBJECT_SIZE_MAX + 1];
    struct thread thread;
    atomic_bool is_done;
    playlog_error error;
};

struct recordings {
    ARRAY(struct wanted_run) wanted; /* A session tries each run once. */
    ARRAY(struct held_session) held;
    uint32_t started;
    bool has_queued;
    bool has_thread;
    struct bundling bundling;
};

/* Returns NULL if the client saves nothing, or memory ran out. */
static struct recordings *open_recordings(playlog_client *client)
{
    if (client->info.is_saving && !client->live.recordings)
        client->live.recordings = calloc(1, sizeof(struct recordings));
    return client->live.recordings;
}

static void add_hold(playlog_client *client, struct tape_hold hold)
{
    struct recordings *it = open_recordings(client);
    if (it && array_reserve(&it->held, 1))
        array_push(&it->held, (struct held_session){.hold = hold});
}

void recordings_start(playlog_client *client)
{
    if (!client->info.is_saving) return;
    struct tape_folder folder;
    playlog_error ignored;
    tape_folder_list(client->locations.store.text, NULL, &folder, &ignored);
    for (uint32_t i = 0; i < folder.files.count; i++) {
        struct tape_hold hold;
        if (tape_hold_parse(&folder.files.items[i], &hold)) add_hold(client, hold);
    }
    tape_folder_free(&folder);
}

/* An account's number may change, and its name is no part of a file's. */
static uint64_t holder_at(const playlog_client *client, uint32_t seat)
{
    const struct session *session = &client->session;
    struct digest digest = digest_of(seat_name(session, session_seat(session, seat)));
    return load_eight(digest.bytes);
}

static struct held_session *find_held(struct recordings *it, struct tape_hold hold)
{
    for (uint32_t i = 0; i < it->held.count; i++) {
        struct held_session *held = &it->held.items[i];
        if (held->hold.holder == hold.holder &&
            session_id_equal(&held->hold.session, &hold.session))
            return held;
    }
    return NULL;
}

/* Tapes that cannot be held are still kept for as long as the budget allows. */
static void hold_tapes(playlog_client *client, uint32_t seat, const struct session_id *session)
{
    struct recordings *it = open_recordings(client);
    if (!it) return;
    struct tape_hold hold = {*session, holder_at(client, seat)};
    struct held_session *held = find_held(it, hold);
    if (held) {
        held->answered = 0;
        return;
    }
    const char *store = client->locations.store.text;
    playlog_error ignored;
    bool has_tapes =
        session_id_equal(session, &client->session.id) || tape_folder_measure(store, session) > 0;
    if (has_tapes && tape_hold_place(store, &hold, &ignored) == PLAYLOG_OK) add_hold(client, hold);
}

static bool asks_for_proof(const struct rules *rules, struct span board)
{
    struct span key = rules_definition(rules, board)->key;
    struct decoder parts = decoder_of(buffer_span(&rules->encoded));
    for (struct event part; decoder_next(&parts, &part);) {
        if (part.type == EVENT_board_proof && span_equal(part.board_proof.key, key)) return true;
    }
    return false;
}

void recordings_note_rating(playlog_client *client, const struct account_rating_event *rating)
{
    if (asks_for_proof(&client->session.rules, rating->board))
        hold_tapes(client, rating->seat, &client->session.id);
}

static bool has_unsettled_run(const struct recordings *it, const struct session_id *session)
{
    for (uint32_t i = 0; i < it->wanted.count; i++) {
        const struct wanted_run *run = &it->wanted.items[i];
        if (!run->is_settled && session_id_equal(&run->session, session)) return true;
    }
    return false;
}

static bool has_unsent_rating(const struct outbox *outbox, const struct held_session *held)
{
    const struct outbox_entry *entry = NULL;
    while ((entry = outbox_next_of_kind(outbox, held->answered, OUTBOX_RATING, entry))) {
        if (session_id_equal(&entry->session, &held->hold.session)) return true;
    }
    return false;
}

static void release_needless_holds(playlog_client *client)
{
    struct recordings *it = client->live.recordings;
    if (session_in_flight(&client->session) > 0) return; /* The outbox lacks what is in flight. */
    for (uint32_t i = it->held.count; i-- > 0;) {
        struct held_session *held = &it->held.items[i];
        if (held->answered == 0 || has_unsettled_run(it, &held->hold.session)) continue;
        if (has_unsent_rating(&client->session.stored.outbox, held)) {
            held->answered = 0;
        } else {
            tape_hold_release(client->locations.store.text, &held->hold);
            *held = it->held.items[--it->held.count];
        }
    }
}

static bool is_same_run(const struct wanted_run *a, const struct wanted_run *b)
{
    return session_id_equal(&a->session, &b->session) && a->sequence == b->sequence &&
           a->rewinds == b->rewinds;
}

void recordings_want(void *context, uint32_t seat, const struct session_id *session,
                     uint64_t sequence)
{
    playlog_client *client = context;
    struct recordings *it = open_recordings(client);
    if (!it || !array_reserve(&it->wanted, 1)) return;

    const struct seat *account = session_seat(&client->session, seat);
    struct wanted_run run = {.session = *session, .sequence = sequence};
    run.rewinds = outbox_sync(&client->session.stored.outbox, account->gamer)->rewinds;
    (void)snprintf(run.account.text, sizeof run.account.text, "%.*s",
                   SPAN_PRINT(seat_name(&client->session, account)));
    for (uint32_t i = 0; i < it->wanted.count; i++) {
        if (is_same_run(&it->wanted.items[i], &run)) return;
    }
    run.was_held = find_held(it, (struct tape_hold){*session, holder_at(client, seat)}) != NULL;
    array_push(&it->wanted, run);
    hold_tapes(client, seat, session);
}

void recordings_end_wanted(void *context, uint32_t seat)
{
    playlog_client *client = context;
    struct recordings *it = client->live.recordings;
    if (!it) return;
    uint64_t holder = holder_at(client, seat);
    for (uint32_t i = 0; i < it->held.count; i++) {
        if (it->held.items[i].hold.holder == holder)
            it->held.items[i].answered = session_seat(&client->session, seat)->gamer;
    }
}

/* The version tells the operator which build to run. One that does not fit is left out. */
static void add_version_to_subject(struct bundling *job, struct span version)
{
    if (RUN_SUBJECT_SIZE + version.size <= PROTOCOL_SUBJECT_SIZE_MAX)
        (void)snprintf(job->subject + RUN_SUBJECT_SIZE, sizeof job->subject - RUN_SUBJECT_SIZE,
                       "%.*s", SPAN_PRINT(version));
}

/* A server gets no part of a session but one that leads to a rating by its own account. */
static playlog_result read_to_rating(struct bundling *job, struct recording *recording)
{
    const struct wanted_run *run = &job->run;
    playlog_error *error = &job->error;
    struct recorded recorded;
    do {
        TRY(recording_next(recording, &recorded, error));
        if (recorded.sequence != 0 && recorded.input.event.type == EVENT_session_start)
            add_version_to_subject(job, recorded.input.event.session_start.game_version);
    } while (recorded.sequence != 0 && recorded.sequence < run->sequence);
    if (recorded.sequence == run->sequence && recorded.input.event.type == EVENT_account_rating &&
        span_equal(recorded.input.gamertag, span_of(run->account.text)))
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_NOT_AVAILABLE, "only a rating made with playlog_rate can be proven");
}

static playlog_result bundle_run(struct bundling *job, struct buffer *bundle)
{
    playlog_client *client = job->client;
    playlog_error *error = &job->error;
    struct history history = {.log = client->reader.log, .uses_snapshots = true};
    struct session_summary session;
    TRY(sessions_find_after(history.log, job->is_own_session ? client->live.base : 0,
                            session_id_hex(&job->run.session).text, &session, error));

    struct recording recording;
    playlog_result result = recording_open(&recording, history.log, &session, error);
    if (result == PLAYLOG_OK) result = read_to_rating(job, &recording);
    recording_free(&recording);
    TRY(result);

    struct bundle_request request = {.from_checkpoint = true, .through = job->run.sequence};
    struct bundle_report report;
    TRY(bundle_make(&history, &session, request, bundle, &report, error));
    /* An honest run with a part missing would be refuted. */
    return report.is_incomplete ? fail(error, PLAYLOG_NOT_AVAILABLE, "%s", report.lack.message)
                                : PLAYLOG_OK;
}

static playlog_result enqueue_run(struct bundling *job)
{
    const char *store = job->client->locations.store.text;
    (void)snprintf(job->subject, sizeof job->subject, "%.32s%016" PRIx64,
                   session_id_hex(&job->run.session).text, job->run.sequence);
    struct digest digest = digest_of(span_of(job->subject));
    struct hex id = digest_hex(&digest);
    struct upload upload = {
        {id.text, PROTOCOL_ID_DIGITS}, UPLOAD_PROOF, .account = span_of(job->run.account.text)};
    if (upload_is_waiting(store, &upload)) return PLAYLOG_OK;

    struct log *log = job->client->reader.log;
    struct log_head before;
    TRY(log_read_head(log, &before, &job->error));
    struct buffer bundle = {0};
    playlog_result result = bundle_run(job, &bundle);
    upload.subject = span_of(job->subject);
    if (result == PLAYLOG_OK)
        result = upload_enqueue(store, &upload, buffer_span(&bundle), &job->error);
    buffer_free(&bundle);
    if (result == PLAYLOG_OK) result = check_no_erasure_after(log, before.position, &job->error);
    if (result != PLAYLOG_OK) upload_remove(store, &upload);
    return result;
}

static void *run_bundling(void *argument)
{
    struct bundling *job = argument;
    playlog_client *client = job->client;
    if (job->is_own_session) data_tape_await(&client->live.data_tape);
    job->is_put_off =
        job->is_closing && tape_folder_measure(client->locations.store.text, &job->run.session) >
                               CLOSING_TAPE_BYTES_MAX;
    if (!job->is_put_off) job->error.result = enqueue_run(job);
    job->is_done = true;
    return NULL;
}

/* An earlier run that had no hold may be another machine's, or its loss has been told already. */
static void take_outcome(playlog_client *client, const struct bundling *job)
{
    if (job->is_put_off) return;
    struct recordings *it = client->live.recordings;
    bool may_pass = job->error.result == PLAYLOG_STORAGE || job->error.result == PLAYLOG_NO_MEMORY;
    it->wanted.items[it->started - 1].is_settled = !may_pass;
    playlog_error problem;
    if (job->error.result == PLAYLOG_OK) {
        it->has_queued = true;
        online_send_uploads(client->online);
    } else if (job->is_own_session || job->run.was_held) {
        error_format(&problem, job->error.result,
                     "a rating needs proof to rank, and its recording cannot be sent: %s",
                     job->error.message);
        client_report_problem(client, &problem);
    }
}

bool recordings_are_under_way(const playlog_client *client)
{
    const struct recordings *it = client->live.recordings;
    return it && (it->has_thread || it->started < it->wanted.count ||
                  (it->has_queued && online_is_uploading(client->online)));
}

void recordings_poll(playlog_client *client)
{
    struct recordings *it = client->live.recordings;
    struct bundling *job = &it->bundling;
    if (it->has_thread) {
        if (!job->is_done) return;
        thread_join(&job->thread);
        it->has_thread = false;
        take_outcome(client, job);
    }
    release_needless_holds(client);
    if (it->started == it->wanted.count) return;
    *job = (struct bundling){client, .run = it->wanted.items[it->started++],
                             .is_closing = client->wants_close};
    job->is_own_session = session_id_equal(&job->run.session, &client->session.id);
    if (!background_has_threads())
        run_bundling(job);
    else
        it->has_thread = thread_start(&job->thread, run_bundling, job, &job->error) == PLAYLOG_OK;
    if (!it->has_thread) take_outcome(client, job);
}

void recordings_finish(playlog_client *client)
{
    struct recordings *it = client->live.recordings;
    if (!it) return;
    if (it->has_thread) thread_join(&it->bundling.thread);
    free(it->wanted.items);
    free(it->held.items);
    free(it);
    client->live.recordings = NULL;
}
