#include "io/net/control/attempt.h"

#include "io/json/writer.h"
#include "io/net/line/state.h"
#include "io/system.h"

enum {
    ENVELOPE_SIZE_MAX = 1024, /* all but the arguments */
    RESENDS_MAX = 2,
    RESEND_PAUSE_MS = 200,
    TOKEN_REFUSALS_MAX = 3,
    HTTP_OK = 200,
};

static void put_participants(struct line *line, const struct call *call, struct buffer *out)
{
    struct json_writer json = json_writer_of(out, JSON_COMPACT);
    json_begin_array(&json);
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        const struct account *account = account_find(line, call->participants[i]);
        if (account) json_put_text(&json, account->grant.token);
    }
    json_end_array(&json);
}

static void put_arguments(struct line *line, const struct call *call, struct buffer *out)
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
    put_participants(line, call, out);
    if (span_find(given, span_of("\"")) != SIZE_MAX) put_byte(out, ',');
    put_bytes(out, given.data + brace + 1, given.size - brace - 1);
}

static void write_request(struct line *line, struct call *call, const struct account *account)
{
    const struct configuration *configuration = &line->configuration;
    /* Room for all of it, as growing would leave copies of secrets behind. */
    if (!buffer_reserve(&call->request, call->arguments.size + ENVELOPE_SIZE_MAX)) return;
    struct json_writer json = json_writer_of(&call->request, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "v"), 1);
    json_put_text(json_key(&json, "id"), call->id);
    json_put_text(json_key(&json, "game"), configuration->game_id);
    json_put_text(json_key(&json, "op"), call->operation);
    if (account) json_put_text(json_key(&json, "token"), account->grant.token);
    if (configuration->title_version[0] && call->role != CALL_HELLO &&
        greeting_offers(&line->greeting, "title-version"))
        json_put_text(json_key(&json, "titleVersion"), configuration->title_version);
    json_key(&json, "args");
    put_arguments(line, call, &call->request);
    put_byte(&call->request, '}');
}

static bool is_download(const struct call *call)
{
    return call->role == CALL_FILE && !call->transfer.is_post;
}

static bool send_request(struct line *line, struct call *call, const struct account *account)
{
    write_request(line, call, account);
    if (call->request.failed) return false;
    if (call->request.size > WIRE_MESSAGE_MAX) {
        /* The server would hang up, which would pass for an outage. */
        call->answer->code = CODE_LIMIT_EXCEEDED;
        call->is_answered = true;
        return true;
    }
    return transfer_post(&line->http, &call->transfer, buffer_span(&call->request),
                         call->losses > 0);
}

void attempt_begin(struct line *line, struct call *call)
{
    const struct account *account = account_find(line, call->account);
    bool downloads =
        account && call->role == CALL_FILE && greeting_offers(&line->greeting, "files");
    if (!downloads && call->capability && !greeting_offers(&line->greeting, call->capability)) {
        error_format(&call->answer->failure, PLAYLOG_NOT_AVAILABLE,
                     "the server does not offer \"%s\", which %s needs", call->capability,
                     call->operation);
        call->is_answered = true;
        return;
    }
    if (!call->id[0]) calls_next_id(&line->calls, call->id);
    if (account) call->token_serial = account->token_serial;
    if (!call->was_sent) call->stale_at_ns = line->now_ns + CALL_PATIENCE_NS;

    bool has_memory = downloads ? transfer_get_file(&line->http, &call->transfer, call->hash,
                                                    account->grant.token)
                                : send_request(line, call, account);
    if (!has_memory) {
        (void)fail_no_memory(&call->answer->failure);
        call->is_answered = true;
    }
    if (call->is_answered) return;
    call->was_sent = true;
    line->calls.in_flight++;
    if (call->role == CALL_FILE) line->calls.files_in_flight++;
}

void attempt_abandon(struct line *line, struct call *call)
{
    if (!call->transfer.handle) return;
    line->calls.in_flight--;
    if (call->role == CALL_FILE) line->calls.files_in_flight--;
    transfer_clear(&line->http, &call->transfer);
    secret_buffer_free(&call->request);
}

static void fail_status(const struct line *line, struct call *call)
{
    long status = call->transfer.status;
    error_format(&call->answer->failure, PLAYLOG_NETWORK, "%s answered with HTTP status %ld%s",
                 line->configuration.endpoint, status,
                 status / 100 == 3 ? ", and redirects are never followed" : "");
}

static void read_download(const struct line *line, struct call *call)
{
    struct transfer *transfer = &call->transfer;
    if (transfer->status == HTTP_OK) {
        call->answer->bytes = transfer->body;
        transfer->body = (struct buffer){0};
        return;
    }
    struct response response = {0};
    playlog_error ignored;
    if (transfer->body.size <= WIRE_MESSAGE_MAX)
        response_parse(buffer_span(&transfer->body), &response, &ignored);
    call->answer->code = response.code;
    if (response.code == CODE_OK) fail_status(line, call);
    secret_document_free(&response.document);
}

/* False if this was the answer to another request, so that the call's own is lost. */
static bool read_response(const struct line *line, struct call *call)
{
    struct news *answer = call->answer;
    struct response response;
    if (call->transfer.status != HTTP_OK) {
        fail_status(line, call);
        return true;
    }
    if (response_parse(buffer_span(&call->transfer.body), &response, &answer->failure) !=
        PLAYLOG_OK)
        return true;
    if (span_equal(response.id, span_of(call->id))) {
        answer->code = response.code;
        answer->document = response.document;
        answer->result = response.result;
        return true;
    }
    bool is_stray = response.id.size > 0;
    error_format(&answer->failure, PLAYLOG_NETWORK,
                 "the server's answer (%s) does not have the request's id",
                 wire_code_words.words[response.code]);
    secret_document_free(&response.document);
    return !is_stray;
}

static bool plan_resend(struct line *line, struct call *call)
{
    if (call->losses == RESENDS_MAX || line->now_ns >= call->stale_at_ns) return false;
    call->resend_at_ns = line_after(line, RESEND_PAUSE_MS * (int64_t)call->losses);
    call->losses++;
    return true;
}

/* The id stays: this refusal has not used it up, and an earlier sending may have. */
static bool plan_renewal(struct line *line, struct call *call)
{
    struct account *account = account_find(line, call->account);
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
static bool plan_participant_check(struct line *line, struct call *call)
{
    if (call->has_checked_participants) return false;
    for (size_t i = 0; i < PLAYLOG_PLAYERS_MAX; i++) {
        struct account *account = account_find(line, call->participants[i]);
        if (!account) continue;
        account_doubt(line, account);
        call->has_checked_participants = true;
    }
    if (call->has_checked_participants && !call->is_id_given) call->id[0] = '\0';
    return call->has_checked_participants;
}

/* An answer with secrets is not kept, so one that was lost can only be asked for anew. */
static bool plan_new_id(struct call *call)
{
    static const char *const operations[] = {"auth.login", "auth.refresh", "sessions.relayTicket"};
    if (call->is_id_given || call->losses == RESENDS_MAX) return false;
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strcmp(call->operation, operations[i]) != 0) continue;
        call->id[0] = '\0';
        call->losses++;
        return true;
    }
    return false;
}

static bool plan_retry(struct line *line, struct call *call)
{
    switch (call->answer->code) {
    case CODE_UNAUTHENTICATED:
        return plan_renewal(line, call);
    case CODE_NOT_AUTHORIZED:
        return plan_participant_check(line, call);
    case CODE_DUPLICATE_REQUEST:
        return plan_new_id(call);
    default:
        return false;
    }
}

void attempt_conclude(struct line *line, struct call *call)
{
    struct news *answer = call->answer;
    bool is_lost = call->transfer.end == TRANSFER_LOST;
    if (call->transfer.end != TRANSFER_DONE)
        transfer_explain(&line->http, &call->transfer, &answer->failure);
    else if (is_download(call))
        read_download(line, call);
    else
        is_lost = !read_response(line, call);
    attempt_abandon(line, call);

    bool goes_again = is_lost && plan_resend(line, call);
    if (call->role != CALL_HELLO && !goes_again) {
        if (answer->failure.result == PLAYLOG_NETWORK) greeting_note_outage(line);
        if (answer->failure.result == PLAYLOG_OK) {
            greeting_note_answer(line);
            goes_again = plan_retry(line, call);
        }
    }
    call->is_answered = !goes_again;
    if (!goes_again) return;
    news_clear_result(answer);
    answer->failure = (playlog_error){0};
    answer->code = CODE_OK;
}
