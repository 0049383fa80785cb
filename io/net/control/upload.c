/*
 * Sends an upload that waits in the store. It is announced, with the people whom it names, and the
 * server says which piece it needs next. A worker does all that touches the disk.
 */
#include "io/log/files/reports.h"
#include "io/log/files/uploads.h"
#include "io/net/connection/state.h"

#include <stdio.h>
#include <stdlib.h>

struct upload_job {
    struct connection_task task;
    struct response *response;
    struct path store;
    struct remote_name account;
    char after[PROTOCOL_ID_DIGITS + 1];

    struct waiting_upload waiting;
    struct reader unannounced; /* the names that the server has yet to be told */
    uint32_t piece;            /* The server needs this one next. */
    struct buffer data;        /* of that piece */
};

bool response_ends_upload(const struct response *response)
{
    if (response->failure.result != PLAYLOG_OK)
        return response->failure.result == PLAYLOG_NOT_AVAILABLE;
    return response->code == CODE_OK || response->code == CODE_INVALID_ARGUMENT ||
           response->code == CODE_LIMIT_EXCEEDED || response->code == CODE_NOT_AUTHORIZED ||
           response->code == CODE_NOT_FOUND || response->code == CODE_CONFLICT ||
           response->code == CODE_NOT_SUPPORTED || response->code == CODE_UNKNOWN_OPERATION;
}

static void deliver(struct connection *connection, void *context)
{
    struct upload_job *job = context;
    job->response->bytes = job->waiting.header;
    response_post(connection, job->response);
    buffer_free(&job->data);
    free(job);
}

static void have_worker(struct connection *connection, struct upload_job *job,
                        struct connection_task task)
{
    job->task = task;
    job->task.context = job;
    worker_submit(&connection->cache_worker, &job->task);
}

static bool remove_file(struct connection *connection, void *context)
{
    (void)connection;
    const struct upload_job *job = context;
    const struct upload *upload = &job->waiting.upload;
    /* A report's own files were kept in case the server would not take it. */
    if (upload->kind == UPLOAD_REPORT && response_is_ok(job->response))
        report_remove(job->store.text, upload->subject);
    upload_remove(job->store.text, upload);
    return true;
}

static void conclude(struct connection *connection, struct upload_job *job)
{
    if (response_ends_upload(job->response))
        have_worker(connection, job, (struct connection_task){remove_file, .finish = deliver});
    else
        deliver(connection, job);
}

typedef void argument_writer(struct upload_job *job, struct json_writer *json);

static void send_request(struct connection *connection, struct upload_job *job,
                         enum operation_id operation, argument_writer *put_arguments,
                         request_handler *handler)
{
    struct pending_request *request =
        request_new(ROLE_FILE, operation, job->response->account, handler);
    if (!request) {
        (void)fail_no_memory(&job->response->failure);
        deliver(connection, job);
        return;
    }
    request->context = job;
    struct json_writer json = json_writer_of(&request->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_string(json_key(&json, "upload"), job->waiting.upload.id);
    put_arguments(job, &json);
    json_end_object(&json);
    request_start(connection, request);
}

/* Takes a response, which must say that the server has at least so many pieces. */
static bool take_progress(struct upload_job *job, const struct response *response, uint32_t least)
{
    int64_t pieces = 0;
    response_copy_status(job->response, response);
    if (!response_is_ok(response)) return false;
    if (!json_get_int_within(json_member(response->result, "pieces"), least,
                             upload_piece_count(job->waiting.upload.size), &pieces)) {
        error_format(&job->response->failure, PLAYLOG_NETWORK,
                     "the server has not taken a piece of the upload");
        return false;
    }
    job->piece = (uint32_t)pieces;
    return true;
}

static bool read_piece(struct connection *connection, void *context)
{
    (void)connection;
    struct upload_job *job = context;
    buffer_rewind(&job->data, 0);
    upload_read_piece(job->store.text, &job->waiting, job->piece, &job->data,
                      &job->response->failure);
    return true;
}

static void put_piece(struct upload_job *job, struct json_writer *json)
{
    json_put_uint(json_key(json, "piece"), job->piece);
    json_put_base64(json_key(json, "data"), buffer_span(&job->data));
}

static request_handler handle_piece;

static void send_piece(struct connection *connection, void *context)
{
    struct upload_job *job = context;
    if (response_is_ok(job->response))
        send_request(connection, job, OP_playlog_upload_piece, put_piece, handle_piece);
    else
        deliver(connection, job);
}

static void go_on(struct connection *connection, struct upload_job *job)
{
    if (job->piece == upload_piece_count(job->waiting.upload.size))
        conclude(connection, job);
    else
        have_worker(connection, job, (struct connection_task){read_piece, .finish = send_piece});
}

static void handle_piece(struct connection *connection, struct pending_request *request)
{
    struct upload_job *job = request->context;
    if (take_progress(job, request->response, job->piece + 1)) {
        go_on(connection, job);
        return;
    }
    /* The server may have been restored meanwhile, so the upload is to be announced again. */
    if (job->response->code == CODE_NOT_FOUND) job->response->code = CODE_INVALID_STATE;
    conclude(connection, job);
}

static void put_announcement(struct upload_job *job, struct json_writer *json)
{
    const struct upload *upload = &job->waiting.upload;
    json_put_text(json_key(json, "kind"), upload_kind_words.words[upload->kind]);
    json_put_uint(json_key(json, "size"), upload->size);
    json_put_string(json_key(json, "subject"), upload->subject);
    json_put_string(json_key(json, "label"), upload->label);
    json_begin_array(json_key(json, "gamertags"));
    for (uint32_t count = 0; count < PROTOCOL_LIST_ITEMS_MAX && job->unannounced.left > 0;) {
        struct span name = get_span(&job->unannounced);
        if (!is_account_name(name) && !is_stranger_name(name)) continue;
        json_put_string(json, owners_gamertag(name));
        count++;
    }
    json_end_array(json);
}

static void handle_announcement(struct connection *connection, struct pending_request *request)
{
    struct upload_job *job = request->context;
    if (!take_progress(job, request->response, 0))
        conclude(connection, job);
    else if (job->unannounced.left > 0)
        send_request(connection, job, OP_playlog_upload, put_announcement, handle_announcement);
    else
        go_on(connection, job);
}

static bool find_file(struct connection *connection, void *context)
{
    (void)connection;
    struct upload_job *job = context;
    uploads_next(job->store.text, span_of(job->account.text), job->after, &job->waiting,
                 &job->response->failure);
    return true;
}

static void announce(struct connection *connection, void *context)
{
    struct upload_job *job = context;
    if (job->waiting.header.size == 0) {
        deliver(connection, job);
        return;
    }
    job->response->failure = (playlog_error){0}; /* An unreadable file may have been passed over. */
    job->unannounced = reader_of(job->waiting.upload.names);
    send_request(connection, job, OP_playlog_upload, put_announcement, handle_announcement);
}

bool connection_upload(struct connection *connection, uint64_t tag, account_handle account,
                       const char *store, struct span account_name, const char *after)
{
    struct upload_job *job = calloc(1, sizeof *job);
    struct response *response = response_new(RESPONSE_REPLY, tag, account);
    if (!job || !response || !response_reserve(connection)) {
        response_free(response);
        free(job);
        return false;
    }
    job->response = response;
    (void)snprintf(job->store.text, sizeof job->store.text, "%s", store);
    (void)snprintf(job->account.text, sizeof job->account.text, "%.*s", SPAN_PRINT(account_name));
    (void)snprintf(job->after, sizeof job->after, "%s", after);
    have_worker(connection, job, (struct connection_task){find_file, .finish = announce});
    return true;
}
