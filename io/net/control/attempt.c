#include "io/net/control/attempt.h"

#include "io/json/writer.h"
#include "io/net/connection/state.h"
#include "io/system.h"

enum {
    ENVELOPE_SIZE_MAX = 1024, /* all but the arguments */
    RESENDS_MAX = 2,
    RESEND_PAUSE_MS = 200,
    TOKEN_REFUSALS_MAX = 3,
    HTTP_OK = 200,
};

static void put_participants(struct connection *connection, const struct call *call,
                             struct buffer *out)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_array(&json);
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        const struct account *account = account_find(connection, call->participants[i]);
        if (account) json_put_text(&json, account->grant.token);
    }
    json_end_array(&json);
}

static void put_arguments(struct connection *connection, const struct call *call,
                          struct buffer *out)
{
    struct span given = call->arguments.size ? buffer_span(&call->arguments) : span_of("{}");
    bool has_participants = false;
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++)
        has_participants |= call->participants[i] != 0;
    size_t brace = span_find(given, span_of("{"));
    if (!has_participants || brace == SIZE_MAX) {
        put_bytes(out, given.data, given.size);
        return;
    }
    struct span opening = span_of("{\"participants\":");
    put_bytes(out, opening.data, opening.size);
    put_participants(connection, call, out);
    if (span_find(given, span_of("\"")) != SIZE_MAX) put_byte(out, ',');
    put_bytes(out, given.data + brace + 1, given.size - brace - 1);
}

static void write_request(struct connection *connection, struct call *call,
                          const struct account *account)
{
    const struct configuration *configuration = &connection->configuration;
    /* Room for all of it, as growing would leave copies of secrets behind. */
    if (!buffer_reserve(&call->request, call->arguments.size + ENVELOPE_SIZE_MAX)) return;
    struct json_writer json = json_writer_of(&call->request, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), 1);
    json_put_text(json_key(&json, "id"), call->id);
    json_put_text(json_key(&json, "game"), configuration->game_id);
    json_put_text(json_key(&json, "op"), call->operation->name);
    if (account) json_put_text(json_key(&json, "token"), account->grant.token);
    if (configuration->title_version[0] && call->role != CALL_HELLO &&
        greeting_offers(&connection->greeting, CAPABILITY_title_version))
        json_put_text(json_key(&json, "titleVersion"), configuration->title_version);
    json_key(&json, "args");
    put_arguments(connection, call, &call->request);
    put_byte(&call->request, '}');
}

static bool is_download(const struct call *call)
{
    return call->role == CALL_FILE && !call->transfer.is_post;
}

static bool send_request(struct connection *connection, struct call *call,
                         const struct account *account)
{
    write_request(connection, call, account);
    if (call->request.failed) return false;
    if (call->request.size > WIRE_MESSAGE_MAX) {
        /* The server would hang up, which would pass for an outage. */
        call->answer->code = CODE_LIMIT_EXCEEDED;
        call->is_answered = true;
        return true;
    }
    return transfer_post(&connection->http, &call->transfer, buffer_span(&call->request),
                         call->losses > 0);
}

void attempt_begin(struct connection *connection, struct call *call)
{
    const struct account *account = account_find(connection, call->account);
    bool downloads = account && call->role == CALL_FILE &&
                     greeting_offers(&connection->greeting, CAPABILITY_files);
    if (!downloads && call->capability &&
        !greeting_offers(&connection->greeting, call->capability)) {
        error_format(&call->answer->failure, PLAYLOG_NOT_AVAILABLE,
                     "the server does not offer \"%s\", which %s needs",
                     capability_words.words[call->capability], call->operation->name);
        call->is_answered = true;
        return;
    }
    if (!call->id[0]) calls_next_id(&connection->calls, call->id);
    if (account) call->token_serial = account->token_serial;
    if (!call->was_sent) call->stale_at_ns = connection->now_ns + CALL_PATIENCE_NS;

    bool has_memory = downloads ? transfer_get_file(&connection->http, &call->transfer, call->hash,
                                                    account->grant.token)
                                : send_request(connection, call, account);
    if (!has_memory) {
        (void)fail_no_memory(&call->answer->failure);
        call->is_answered = true;
    }
    if (call->is_answered) return;
    call->was_sent = true;
    connection->calls.in_flight++;
    if (call->role == CALL_FILE) connection->calls.files_in_flight++;
}

void attempt_abandon(struct connection *connection, struct call *call)
{
    if (!call->transfer.handle) return;
    connection->calls.in_flight--;
    if (call->role == CALL_FILE) connection->calls.files_in_flight--;
    transfer_clear(&connection->http, &call->transfer);
    secret_buffer_free(&call->request);
}

static void fail_status(const struct connection *connection, struct call *call)
{
    long status = call->transfer.status;
    error_format(&call->answer->failure, PLAYLOG_NETWORK, "%s answered with HTTP status %ld%s",
                 connection->configuration.endpoint, status,
                 status / 100 == 3 ? ", and redirects are never followed" : "");
}

static void read_download(const struct connection *connection, struct call *call)
{
    struct transfer *transfer = &call->transfer;
    if (transfer->status == HTTP_OK) {
        call->answer->bytes = transfer->body;
        transfer->body = (struct buffer){0};
        return;
    }
    struct response_envelope envelope = {0};
    playlog_error ignored;
    if (transfer->body.size <= WIRE_MESSAGE_MAX)
        response_envelope_parse(buffer_span(&transfer->body), &envelope, &ignored);
    call->answer->code = envelope.code;
    if (envelope.code == CODE_OK) fail_status(connection, call);
    json_document_wipe(&envelope.document);
}

/* False if this was the answer to another request, so that the call's own is lost. */
static bool read_response(const struct connection *connection, struct call *call)
{
    struct response *answer = call->answer;
    struct response_envelope envelope;
    if (call->transfer.status != HTTP_OK) {
        fail_status(connection, call);
        return true;
    }
    if (response_envelope_parse(buffer_span(&call->transfer.body), &envelope, &answer->failure) !=
        PLAYLOG_OK)
        return true;
    if (span_equal(envelope.id, span_of(call->id))) {
        answer->code = envelope.code;
        answer->document = envelope.document;
        answer->result = envelope.result;
        return true;
    }
    bool is_stray = envelope.id.size > 0;
    error_format(&answer->failure, PLAYLOG_NETWORK,
                 "the server's answer (%s) does not have the request's id",
                 wire_code_words.words[envelope.code]);
    json_document_wipe(&envelope.document);
    return !is_stray;
}

static bool plan_resend(struct connection *connection, struct call *call)
{
    if (call->losses == RESENDS_MAX || connection->now_ns >= call->stale_at_ns) return false;
    call->resend_at_ns = connection_after(connection, RESEND_PAUSE_MS * (int64_t)call->losses);
    call->losses++;
    return true;
}

/* The id stays: this refusal has not used it up, and an earlier sending may have. */
static bool plan_renewal(struct connection *connection, struct call *call)
{
    struct account *account = account_find(connection, call->account);
    if (!account) return false;
    bool was_replaced = account->token_serial != call->token_serial;
    /* It causes one refresh at most. Taking up another's token does not count. */
    bool may_renew = call->token_refusals == 0 || account->is_token_borrowed;
    if (call->token_refusals == TOKEN_REFUSALS_MAX || (!was_replaced && !may_renew)) return false;
    call->token_refusals++;
    if (!was_replaced) account->has_token = false;
    return true;
}

/* The server does not say which participant it minds, or why. */
static bool plan_participant_check(struct connection *connection, struct call *call)
{
    if (call->has_checked_participants) return false;
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        struct account *account = account_find(connection, call->participants[i]);
        if (!account) continue;
        account_doubt(connection, account);
        call->has_checked_participants = true;
    }
    if (call->has_checked_participants && !call->is_id_given) call->id[0] = '\0';
    return call->has_checked_participants;
}

/* An answer with secrets is not kept, so one that was lost can only be asked for anew. */
static bool plan_new_id(struct call *call)
{
    bool gives_secret = call->operation->flags & GIVES_SECRET;
    if (!gives_secret || call->is_id_given || call->losses == RESENDS_MAX) return false;
    call->id[0] = '\0';
    call->losses++;
    return true;
}

static bool plan_retry(struct connection *connection, struct call *call)
{
    switch (call->answer->code) {
    case CODE_UNAUTHENTICATED:
        return plan_renewal(connection, call);
    case CODE_NOT_AUTHORIZED:
        return plan_participant_check(connection, call);
    case CODE_DUPLICATE_REQUEST:
        return plan_new_id(call);
    default:
        return false;
    }
}

void attempt_conclude(struct connection *connection, struct call *call)
{
    struct response *answer = call->answer;
    bool is_lost = call->transfer.end == TRANSFER_LOST;
    if (call->transfer.end != TRANSFER_DONE)
        transfer_explain(&connection->http, &call->transfer, &answer->failure);
    else if (is_download(call))
        read_download(connection, call);
    else
        is_lost = !read_response(connection, call);
    attempt_abandon(connection, call);

    bool goes_again = is_lost && plan_resend(connection, call);
    if (call->role != CALL_HELLO && !goes_again) {
        if (answer->failure.result == PLAYLOG_NETWORK) greeting_note_outage(connection);
        if (answer->failure.result == PLAYLOG_OK) {
            greeting_note_answer(connection);
            goes_again = plan_retry(connection, call);
        }
    }
    call->is_answered = !goes_again;
    if (!goes_again) return;
    response_clear_result(answer);
    answer->failure = (playlog_error){0};
    answer->code = CODE_OK;
}
