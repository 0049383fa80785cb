/* One attempt to send a request, and the rules for when another follows. */
#include "io/net/connection/state.h"

#define RESEND_PAUSE_NS (200 * MILLISECOND_NS)

enum {
    ENVELOPE_SIZE_MAX = 1024, /* all of a request but its arguments */
    RESENDS_MAX = 2,
    TOKEN_REFUSALS_MAX = 3,
    HTTP_OK = 200,
};

/* Appends the arguments, with the tokens of any participants as their first member. */
static void put_arguments(struct connection *connection, struct pending_request *request)
{
    struct buffer *out = &request->body;
    struct span given = request->arguments.size ? buffer_span(&request->arguments) : span_of("{}");
    bool has_participants = false;
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++)
        has_participants |= request->participants[i] != 0;
    size_t brace = span_find(given, span_of("{"));
    if (!has_participants || brace == SIZE_MAX) {
        put_bytes(out, given.data, given.size);
        return;
    }
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_object(&json);
    json_begin_array(json_key(&json, "participants"));
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        const struct account *account = account_find(connection, request->participants[i]);
        if (account) json_put_text(&json, account->grant.token);
    }
    json_end_array(&json);
    if (span_find(given, span_of("\"")) != SIZE_MAX) put_byte(out, ',');
    put_bytes(out, given.data + brace + 1, given.size - brace - 1);
}

static void write_body(struct connection *connection, struct pending_request *request,
                       const struct account *account)
{
    const struct configuration *configuration = &connection->configuration;
    /* A growing buffer would leave copies of secrets behind. */
    if (!buffer_reserve(&request->body, request->arguments.size + ENVELOPE_SIZE_MAX)) return;
    struct json_writer json =
        request_envelope_begin(&request->body, request->id, configuration->game_id);
    json_put_text(json_key(&json, "op"), request->operation->name);
    if (account) json_put_text(json_key(&json, "token"), account->grant.token);
    if (configuration->title_version[0] && request->role != ROLE_HELLO &&
        connection->hello.offers[CAPABILITY_title_version])
        json_put_text(json_key(&json, "titleVersion"), configuration->title_version);
    json_key(&json, "args");
    put_arguments(connection, request);
    put_byte(&request->body, '}');
}

void attempt_begin(struct connection *connection, struct pending_request *request)
{
    const struct account *account = account_find(connection, request->account);
    const bool *offers = connection->hello.offers;
    request->is_download = account && request->file_hash && offers[CAPABILITY_files];
    enum capability needed = request->operation->capability;
    if (offers[needed]) needed = request->capability;
    if (!request->is_download && needed != CAPABILITY_none && !offers[needed]) {
        request_fail(request, PLAYLOG_NOT_AVAILABLE,
                     "the server does not offer \"%s\", which %s needs",
                     capability_words.words[needed], request->operation->name);
        return;
    }
    if (!request->id[0]) requests_next_id(&connection->requests, request->id);
    if (account) request->token_serial = account->token_serial;
    request->sent_at_ns = connection->now_ns;
    if (!request->was_sent) request->stale_at_ns = connection->now_ns + REQUEST_PATIENCE_NS;

    struct transfer_options options = {.kind = TRANSFER_DOWNLOAD};
    if (request->is_download) {
        options.download.hash = request->file_hash;
        options.download.token = account->grant.token;
    } else {
        write_body(connection, request, account);
        options = (struct transfer_options){
            TRANSFER_POST, .post = {buffer_span(&request->body),
                                    connection->options.request_timeout_ms, request->losses > 0}};
    }
    if (request->body.size > PROTOCOL_MESSAGE_SIZE_MAX) {
        /* The server would hang up, which would look like an outage. */
        request->response->code = CODE_LIMIT_EXCEEDED;
        request->is_complete = true;
    } else if (request->body.failed ||
               !connection->transport->start(connection->transport_state, &request->transfer,
                                             &options)) {
        request_fail(request, PLAYLOG_NO_MEMORY, "out of memory");
    } else {
        request->was_sent = true;
        connection->requests.in_flight++;
    }
}

void attempt_end(struct connection *connection, struct pending_request *request)
{
    if (!request->transfer.handle) return;
    connection->requests.in_flight--;
    transfer_clear(connection, &request->transfer);
    secret_buffer_free(&request->body);
}

/* The file route explains a refusal in an envelope. Any other HTTP error is a failure. */
static void read_http_error(const struct connection *connection, struct pending_request *request)
{
    const struct transfer *transfer = &request->transfer;
    struct response_envelope envelope = {0};
    playlog_error ignored;
    if (request->is_download && transfer->body.size <= PROTOCOL_MESSAGE_SIZE_MAX)
        response_envelope_parse(buffer_span(&transfer->body), &envelope, &ignored);
    request->response->code = envelope.code;
    json_document_wipe(&envelope.document);
    if (request->response->code != CODE_OK) return;
    error_format(&request->response->failure, PLAYLOG_NETWORK, "%s answered with HTTP status %ld%s",
                 connection->configuration.endpoint, transfer->http_status,
                 transfer->http_status / 100 == 3 ? ", and redirects are never followed" : "");
}

/* Returns false if the envelope belongs to another request, so that this one's is lost. */
static bool read_envelope(struct pending_request *request)
{
    struct response *response = request->response;
    struct response_envelope envelope;
    struct span body = buffer_span(&request->transfer.body);
    if (response_envelope_parse(body, &envelope, &response->failure) != PLAYLOG_OK) return true;
    if (span_equal(envelope.id, span_of(request->id))) {
        response->code = envelope.code;
        response->document = envelope.document;
        response->result = envelope.result;
        return true;
    }
    bool is_stray = envelope.id.size > 0;
    error_format(&response->failure, PLAYLOG_NETWORK,
                 "the server's answer (%s) does not have the request's id",
                 wire_code_words.words[envelope.code]);
    json_document_wipe(&envelope.document);
    return !is_stray;
}

/* Each `plan_` function returns whether the request is to be sent again. */

static bool plan_resend(struct connection *connection, struct pending_request *request)
{
    if (request->losses == RESENDS_MAX || connection->now_ns >= request->stale_at_ns) return false;
    request->resend_at_ns = connection->now_ns + RESEND_PAUSE_NS * request->losses;
    request->losses++;
    return true;
}

/* The request keeps its id, because an earlier attempt may have been applied under it. */
static bool plan_renewal(struct connection *connection, struct pending_request *request)
{
    struct account *account = account_find(connection, request->account);
    if (!account || request->token_refusals == TOKEN_REFUSALS_MAX) return false;
    if (account->token_serial == request->token_serial) {
        /* A request causes one refresh at most. Borrowing another game's token does not count. */
        if (request->token_refusals > 0 && !account->is_token_borrowed) return false;
        account->has_token = false;
    }
    request->token_refusals++;
    return true;
}

/* The server does not say which participant it refuses, or why, so all are checked. */
static bool plan_participant_check(struct connection *connection, struct pending_request *request)
{
    if (request->has_checked_participants) return false;
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        struct account *account = account_find(connection, request->participants[i]);
        if (!account) continue;
        account_check_token(connection, account);
        request->has_checked_participants = true;
    }
    if (request->has_checked_participants && !request->is_id_given) request->id[0] = '\0';
    return request->has_checked_participants;
}

/* The server does not keep a result with secrets, so a lost one is asked for under a new id. */
static bool plan_new_id(struct pending_request *request)
{
    bool gives_secret = request->operation->flags & GIVES_SECRET;
    if (!gives_secret || request->is_id_given || request->losses == RESENDS_MAX) return false;
    request->id[0] = '\0';
    request->losses++;
    return true;
}

static bool plan_retry(struct connection *connection, struct pending_request *request)
{
    switch (request->response->code) {
    case CODE_UNAUTHENTICATED:
        return plan_renewal(connection, request);
    case CODE_NOT_AUTHORIZED:
        return plan_participant_check(connection, request);
    case CODE_DUPLICATE_REQUEST:
        return plan_new_id(request);
    default:
        return false;
    }
}

void attempt_conclude(struct connection *connection, struct pending_request *request)
{
    struct response *response = request->response;
    struct transfer *transfer = &request->transfer;
    bool is_lost = transfer->state == TRANSFER_LOST;
    if (transfer->state != TRANSFER_DONE) {
        response->failure = transfer->failure;
    } else if (transfer->http_status != HTTP_OK) {
        read_http_error(connection, request);
    } else if (request->is_download) {
        response->bytes = transfer->body;
        transfer->body = (struct buffer){0};
    } else {
        is_lost = !read_envelope(request);
    }
    attempt_end(connection, request);
    struct account *account = account_find(connection, request->account);
    if (account) account->is_outdated |= response_has_code(response, CODE_UPDATE_REQUIRED);

    bool will_retry = is_lost && plan_resend(connection, request);
    if (request->role != ROLE_HELLO && !will_retry) {
        if (response->failure.result == PLAYLOG_NETWORK) hello_note_outage(connection);
        if (response->failure.result == PLAYLOG_OK) {
            hello_note_response(connection);
            will_retry = plan_retry(connection, request);
        }
    }
    request->is_complete = !will_retry;
    if (!will_retry) return;
    response_clear_result(response);
    response_copy_status(response, &(struct response){.code = CODE_OK});
}
