#include "engine/client/proofs/recordings.h"

#include "engine/replay/excerpt.h"
#include "engine/replay/recording.h"
#include "events/remote_names.h"
#include "io/log/files/uploads.h"
#include "io/simulation/simulation.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct wanted_run {
    struct remote_name account;
    struct session_id session;
    uint64_t sequence;
    uint32_t rewinds; /* A server that has been restored since may need the run again. */
};

/* The thread owns `run` and `error` until it is done. Of the client it uses only what is shared. */
struct bundling {
    playlog_client *client;
    struct wanted_run run;
    bool is_own_session;
    struct thread thread;
    atomic_bool is_done;
    playlog_error error;
};

struct recordings {
    ARRAY(struct wanted_run) wanted; /* A session tries each run once. */
    uint32_t started;
    bool has_thread;
    struct bundling bundling;
};

static bool is_same_run(const struct wanted_run *a, const struct wanted_run *b)
{
    return session_id_equal(&a->session, &b->session) && a->sequence == b->sequence &&
           a->rewinds == b->rewinds;
}

void recordings_want(void *context, uint32_t seat, const struct session_id *session,
                     uint64_t sequence)
{
    playlog_client *client = context;
    if (!client->info.is_saving) return;
    if (!client->live.recordings) client->live.recordings = calloc(1, sizeof(struct recordings));
    struct recordings *it = client->live.recordings;
    if (!it || !array_reserve(&it->wanted, 1)) return;

    const struct seat *account = session_seat(&client->session, seat);
    struct wanted_run run = {.session = *session, .sequence = sequence};
    run.rewinds = outbox_sync(&client->session.stored.outbox, account->gamer)->rewinds;
    (void)snprintf(run.account.text, sizeof run.account.text, "%.*s",
                   SPAN_PRINT(seat_name(&client->session, account)));
    for (uint32_t i = 0; i < it->wanted.count; i++) {
        if (is_same_run(&it->wanted.items[i], &run)) return;
    }
    array_push(&it->wanted, run);
}

/* A server gets no part of a session but one that leads to a rating by its own account. */
static playlog_result check_rating(struct recording *recording, const struct wanted_run *run,
                                   playlog_error *error)
{
    struct recorded recorded;
    do {
        TRY(recording_next(recording, &recorded, error));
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
    if (job->is_own_session) data_tape_await(&client->live.data_tape);
    TRY(sessions_find_after(history.log, job->is_own_session ? client->live.base : 0,
                            session_id_hex(&job->run.session).text, &session, error));

    struct recording recording;
    playlog_result result = recording_open(&recording, history.log, &session, error);
    if (result == PLAYLOG_OK) result = check_rating(&recording, &job->run, error);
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
    char subject[RUN_SUBJECT_SIZE + 1];
    (void)snprintf(subject, sizeof subject, "%.32s%016" PRIx64,
                   session_id_hex(&job->run.session).text, job->run.sequence);
    struct digest digest = digest_of(span_of(subject));
    struct hex id = digest_hex(&digest);
    struct upload upload = {{id.text, PROTOCOL_ID_DIGITS},
                            UPLOAD_PROOF,
                            span_of(job->run.account.text),
                            .subject = span_of(subject)};
    if (upload_is_waiting(store, &upload)) return PLAYLOG_OK;

    struct log *log = job->client->reader.log;
    struct log_head before;
    TRY(log_read_head(log, &before, &job->error));
    struct buffer bundle = {0};
    playlog_result result = bundle_run(job, &bundle);
    if (result == PLAYLOG_OK)
        result = upload_enqueue_bytes(store, &upload, buffer_span(&bundle), &job->error);
    buffer_free(&bundle);
    if (result == PLAYLOG_OK) result = check_no_erasure_after(log, before.position, &job->error);
    if (result != PLAYLOG_OK) upload_remove(store, &upload);
    return result;
}

static void *run_bundling(void *argument)
{
    struct bundling *job = argument;
    job->error.result = enqueue_run(job);
    job->is_done = true;
    return NULL;
}

/* An earlier run may be another machine's, so only the loss of this session's is a problem. */
static void take_outcome(playlog_client *client, const struct bundling *job)
{
    playlog_error problem;
    if (job->error.result == PLAYLOG_OK) {
        online_send_uploads(client->online);
    } else if (job->is_own_session) {
        error_format(&problem, job->error.result,
                     "a rating needs proof to rank, and its recording cannot be sent: %s",
                     job->error.message);
        client_report_problem(client, &problem);
    }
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
    if (it->started == it->wanted.count) return;
    *job = (struct bundling){client, .run = it->wanted.items[it->started++]};
    job->is_own_session = session_id_equal(&job->run.session, &client->session.id);
    if (simulation_is_on())
        run_bundling(job); /* A thread would end in a different update each time. */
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
    free(it);
    client->live.recordings = NULL;
}
