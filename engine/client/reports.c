/* The calls of playlog/reports.h, but for the Guide's. */
#include "engine/client/reports.h"

#include "engine/replay/excerpt.h"
#include "engine/replay/report.h"
#include "io/background.h"
#include "io/log/files/reports.h"
#include "io/system.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct report_job {
    struct report_request request;
    uint64_t call;
    struct thread thread;
    bool has_thread;
    atomic_bool is_done; /* The thread owns the next two until then. */
    playlog_report_state state;
    playlog_error error;
};

/* A store whose crashes cannot be examined is still good for playing. */
playlog_result client_record_crashes(playlog_client *client)
{
    struct crashes crashes;
    playlog_error ignored;
    playlog_result result = PLAYLOG_OK;
    crashes_claim(client->reader.log, &crashes, &ignored);
    for (uint32_t i = 0; i < crashes.all.count && result == PLAYLOG_OK; i++) {
        struct event event = {.type = EVENT_earlier_crash};
        event.earlier_crash.session = session_id_span(&crashes.all.items[i].session);
        result = client_submit_event(client, event);
    }
    free(crashes.all.items);
    return result;
}

/* A trace goes to the studio, and a path in it would give away the player's login name. */
static void put_without_home(struct buffer *out, struct span trace)
{
    struct span home = span_of(environment_get(SYSTEM_IS_WINDOWS ? "USERPROFILE" : "HOME"));
    while (home.size > 0 && home.data[home.size - 1] == '/')
        home.size--;
    for (size_t at; home.size > 0 && (at = span_find(trace, home)) != SIZE_MAX;) {
        put_bytes(out, trace.data, at);
        put_byte(out, '~');
        trace = (struct span){trace.data + at + home.size, trace.size - at - home.size};
    }
    put_bytes(out, trace.data, trace.size);
}

playlog_result playlog_record_crash(playlog_client *client, const char *trace)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (client->playback || client->session.has_crashed) return PLAYLOG_OK;
    struct buffer cleaned = {0};
    put_without_home(&cleaned, span_of(trace ? trace : ""));
    struct span text = span_truncate(buffer_span(&cleaned), PLAYLOG_TRACE_MAX);
    while (!span_is_utf8(text))
        text.size--;
    playlog_result result =
        client_submit_event(client, (struct event){.type = EVENT_crash, .crash = {text}});
    buffer_free(&cleaned);
    return result == PLAYLOG_OK ? client_settle(client) : result;
}

playlog_result client_take_session(playlog_client *client, const char *function, const char *text,
                                   struct session_id *session)
{
    *session = client->session.id;
    if (!text || session_id_parse(span_of(text), session)) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                  "a session's id is 32 hex digits; pass NULL for the running session");
}

playlog_result playlog_save_session(playlog_client *client, const char *session, const char *path)
{
    struct session_id id;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_take_session(client, __func__, session, &id));
    if (!path || session_id_equal(&id, &client->session.id))
        return playlog_save_bundle(client, path, 0);
    if (client->playback) return PLAYLOG_OK;

    struct history history = {.log = client->reader.log, .uses_snapshots = true};
    struct session_summary summary;
    TRY(sessions_find(history.log, session, &summary, &client->error));
    return bundle_save(&history, &summary, (struct bundle_request){0}, path, NULL, &client->error);
}

static void *run_job(void *argument)
{
    struct report_job *job = argument;
    job->state = report_make(&job->request, &job->error);
    job->is_done = true;
    return NULL;
}

static void start_job(playlog_client *client, struct report_job *job, const struct seat *seat)
{
    const struct session *session = &client->session;
    struct report_request *request = &job->request;
    request->log = client->reader.log;
    request->position = session->stored.position;
    request->name = report_name_of(session->now, &request->session);
    if (session_id_equal(&request->session, &session->id)) {
        request->base = client->live.base;
        request->through = session->sequence;
        request->data_tape = &client->live.data_tape;
    }
    if (seat_is_account(seat))
        (void)snprintf(request->account.text, sizeof request->account.text, "%.*s",
                       SPAN_PRINT(seat_name(session, seat)));
    job->call = session->sequence;
    job->state = PLAYLOG_REPORT_FAILED;
    client->live.report = job;
    if (!client->info.is_saving)
        error_format(&job->error, PLAYLOG_NOT_AVAILABLE, "this session has no store");
    else if (background_has_threads())
        job->has_thread = thread_start(&job->thread, run_job, job, &job->error) == PLAYLOG_OK;
    else
        run_job(job);
    if (!job->has_thread) job->is_done = true;
}

static playlog_result check_description(playlog_client *client, const char *function,
                                        struct span description)
{
    if (description.size > PLAYLOG_DESCRIPTION_MAX)
        return refuse(client, function, PLAYLOG_LIMIT_EXCEEDED,
                      "the description has %zu bytes; the limit is %d", description.size,
                      PLAYLOG_DESCRIPTION_MAX);
    if (span_is_utf8(description)) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT, "the description is not UTF-8");
}

playlog_result playlog_send_report(playlog_client *client, playlog_gamer gamer, const char *session,
                                   const char *description)
{
    struct session_id id;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_take_session(client, __func__, session, &id));
    TRY(check_description(client, __func__, span_of(description)));
    struct report_job *job = calloc(1, sizeof *job);
    if (!job) return fail_no_memory(&client->error);
    job->request.session = id;
    (void)snprintf(job->request.description, sizeof job->request.description, "%s",
                   description ? description : "");

    struct event call = {.type = EVENT_bug_report};
    call.bug_report = (struct bug_report_event){gamer, .session = session_id_span(&id)};
    playlog_result result = client_submit_event(client, call);
    if (result == PLAYLOG_INVALID_OPERATION)
        error_format(&client->error, result,
                     "another report is being made; wait for its PLAYLOG_NOTICE_BUG_REPORT");
    if (result == PLAYLOG_OK && !client->playback)
        start_job(client, job, session_seat(&client->session, gamer));
    else
        free(job);
    return result;
}

void client_finish_report(playlog_client *client)
{
    struct report_job *job = client->live.report;
    if (job && job->has_thread) thread_join(&job->thread);
    free(job);
    client->live.report = NULL;
}

void client_poll_report(playlog_client *client)
{
    const struct report_job *job = client->live.report;
    if (!job->is_done) return;
    if (job->error.result != PLAYLOG_OK) client_report_problem(client, &job->error);
    struct input input = {.event.type = EVENT_report_outcome};
    input.event.report_outcome = (struct report_outcome_event){
        job->call, span_of(job->request.name.text), job->state, job->error.result};
    client->driver->read_clock(client);
    if (session_submit(&client->session, &input).result != PLAYLOG_OK) return;
    session_deliver(&client->session);
    if (job->state == PLAYLOG_REPORT_SAVED) {
        struct span name = span_of(job->request.name.text);
        report_hand_over(client->locations.store.text, name, REPORT_BUNDLE);
        report_hand_over(client->locations.store.text, name, REPORT_SUMMARY);
    }
    if (job->state == PLAYLOG_REPORT_QUEUED) online_send_uploads(client->online);
    client_finish_report(client);
}

static void explain_report(const playlog_client *client, const playlog_notice *it,
                           playlog_error *explanation)
{
    static const char *const fates[] = {
        [PLAYLOG_REPORT_NONE] = "",
        [PLAYLOG_REPORT_FAILED] = "could not be made",
        [PLAYLOG_REPORT_QUEUED] = "is on its way to the server",
        [PLAYLOG_REPORT_SENT] = "has reached the server",
    };
    if (it->report != PLAYLOG_REPORT_SAVED)
        error_format(explanation, it->result, "the report %s", fates[it->report]);
    else
        error_format(explanation, it->result,
                     "the report %s saved as %s" REPORT_BUNDLE " and %s" REPORT_SUMMARY
                     " in %s/" REPORTS_FOLDER,
                     it->result == PLAYLOG_OK ? "is" : "could not be sent, and is", it->key,
                     it->key, client->locations.store.text);
}

void client_announce_report(playlog_client *client, const struct notice *notice)
{
    if (notice->kind == NOTICE_CRASHED) {
        struct hex id = session_id_hex(&notice->crashed);
        client_tell_listeners(client, (playlog_notice){PLAYLOG_NOTICE_CRASHED, .key = id.text,
                                                       .message = "an earlier session crashed"});
        return;
    }
    struct report_name name;
    playlog_error explanation;
    (void)snprintf(name.text, sizeof name.text, "%.*s",
                   SPAN_PRINT(names_get(&client->session.report_names, notice->report.name)));
    playlog_notice it = {PLAYLOG_NOTICE_BUG_REPORT, .key = name.text,
                         .result = notice->report.cause, .report = notice->report.state};
    explain_report(client, &it, &explanation);
    it.message = explanation.message;
    client_tell_listeners(client, it);
}
