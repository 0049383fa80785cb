/*
 * Sends an account's outbox, one entry at a time, to a server that has only CNA's operations.
 *
 * An award is one request. A rating or a report is two: one begins an epoch, and one commits it.
 * Each request's ID is made from the entry's identity, so whoever tries again, after whatever
 * failure, gets the first outcome and the same epoch.
 */
#include "engine/online/state.h"
#include "io/json/column_json.h"

#include <inttypes.h>
#include <stdio.h>

/* Each is the letter that the step has in a request ID. */
enum outbox_step {
    STEP_AWARD = 'a',
    STEP_BEGIN = 'b',
    STEP_COMMIT = 'c',
};

/* Each step works on these. */
struct sending {
    struct online *online;
    struct account_state *account;
    struct cna_sender *sender;
    const struct outbox_entry *entry;
};

const struct outbox_entry *cna_first_entry(const struct online *online,
                                           const struct account_state *account)
{
    const struct outbox *outbox = &online->session->stored.outbox;
    const struct outbox_entry *entry = outbox_next(outbox, account_gamer(online, account), NULL);
    while (entry && entry->kind == OUTBOX_STAT)
        entry = outbox_next(outbox, entry->gamer, entry);
    return entry;
}

static bool is_attempt_at(const struct outbox_attempt *attempt, const struct outbox_entry *entry)
{
    return entry && entry->sequence == attempt->sequence &&
           session_id_equal(&entry->session, &attempt->session);
}

/* Returns whether the server has accepted or refused the entry itself. Anything else is retried. */
static bool is_final(const struct response *response)
{
    if (response->failure.result != PLAYLOG_OK)
        return response->failure.result == PLAYLOG_NOT_AVAILABLE;
    switch (response->code) {
    case CODE_OK:
    case CODE_INVALID_ARGUMENT:
    case CODE_NOT_AUTHORIZED:
    case CODE_NOT_FOUND:
    case CODE_INVALID_STATE:
    case CODE_NOT_SUPPORTED:
    case CODE_UNKNOWN_OPERATION:
        return true;
    default:
        return false;
    }
}

/* Returns false if the account has signed out, or another process has finished the entry. */
static bool resume(struct online *online, const struct online_request *request, struct sending *it)
{
    struct account_state *account = sender_responded(online, request);
    if (!account) return false;
    *it = (struct sending){online, account, &account->sender.cna, cna_first_entry(online, account)};
    return is_attempt_at(&it->sender->attempt, it->entry);
}

static void send_step(const struct sending *it, enum outbox_step step, response_handler *handle,
                      struct connection_request sent)
{
    const struct outbox_attempt *attempt = &it->sender->attempt;
    char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1];
    (void)snprintf(id, sizeof id, "%.32s-%" PRIx64 "-%c%" PRIx32,
                   session_id_hex(&attempt->session).text, attempt->sequence, step,
                   step == STEP_COMMIT ? attempt->commits : attempt->number);
    sent.id = span_of(id);
    struct online_request request = {handle, .seat = it->account->seat};
    it->account->sender.is_sending = request_send_as(it->online, request, sent);
}

static void record_receipt(const struct sending *it, const struct response *response)
{
    struct online *online = it->online;
    const struct outbox_entry *entry = it->entry;
    uint32_t seat = it->account->seat;
    bool is_award = entry->kind == OUTBOX_AWARD;
    struct receipt_event receipt = {
        0,          outbox_entry_session(entry), entry->sequence,
        entry->key, outcome_of(response),        .code = response->code};
    if (response->failure.result == PLAYLOG_NOT_AVAILABLE) receipt.code = CODE_NOT_SUPPORTED;
    if (is_award && receipt.code == CODE_NOT_FOUND) receipt.outcome = PLAYLOG_UNKNOWN_ACHIEVEMENT;
    receipt.changed =
        receipt.outcome == PLAYLOG_OK && (!is_award || decode_flag(response->result, "awarded"));
    if (!sender_record(online, it->account,
                       (struct event){.type = EVENT_receipt, .receipt = receipt})) {
        sender_back_off(online, it->account, NULL);
        return;
    }
    sender_succeed(online, it->account);
    if (is_award) {
        list_expedite(online, seat, CALL_GET_ACHIEVEMENTS);
        list_expedite(online, seat, CALL_GET_PROFILE);
    }
    if (entry->kind == OUTBOX_REPORT) {
        match_client_signal(online, MATCH_REPORTED, 0, receipt.outcome);
    } else if (receipt.outcome != PLAYLOG_OK &&
               !has_waiting_call(online->session, &entry->session, entry->sequence)) {
        char fate[64];
        (void)snprintf(fate, sizeof fate, "was refused by the server with %s",
                       wire_code_words.words[receipt.code]);
        sender_report(online, receipt.outcome, entry->kind, entry->key, fate);
    }
}

/* An award or a `begin` does no harm under a new ID, and the old ID may have been used up. */
static void retry_later(const struct sending *it, const struct response *response)
{
    /* The new number is random, or a restarted game would try each used ID in turn. */
    if (response_has_code(response, CODE_DUPLICATE_REQUEST) ||
        response_has_code(response, CODE_LIMIT_EXCEEDED))
        it->sender->attempt.number = random_number();
    sender_back_off(it->online, it->account, response);
}

static void handle_award(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct sending it;
    if (!resume(online, request, &it)) return;
    if (is_final(response))
        record_receipt(&it, response);
    else
        retry_later(&it, response);
}

/* A refused commit leaves its epoch open, and an account may have only a few open ones. */
static void abort_epoch(const struct sending *it)
{
    json_put_text(json_key(request_arguments(it->online), "gameplay"), it->sender->epoch.text);
    request_send(it->online, (struct online_request){.seat = it->account->seat},
                 OP_leaderboards_game_abort);
}

static void handle_limit_probe(struct online *online, struct online_request *request,
                               const struct response *response)
{
    struct sending it;
    if (!resume(online, request, &it)) return;
    if (response_has_code(response, CODE_DUPLICATE_REQUEST)) {
        abort_epoch(&it);
        record_receipt(&it, &(struct response){.code = CODE_LIMIT_EXCEEDED});
    } else {
        sender_back_off(online, it.account, response);
    }
}

/*
 * LIMIT_EXCEEDED means that the entry is too large, for good, or that the title has no request IDs
 * left, for now. Only the first uses the ID up. So this sends another operation under the same ID,
 * without the arguments that it would need to do anything, to see whether that is a duplicate.
 */
static void probe_limit(const struct sending *it)
{
    request_arguments(it->online);
    send_step(it, STEP_COMMIT, handle_limit_probe,
              (struct connection_request){.operation = OP_leaderboards_game_begin});
}

static void move_to_next_epoch(const struct sending *it)
{
    abort_epoch(it);
    it->sender->attempt.number++;
    it->sender->attempt.commits++;
}

static void handle_commit(struct online *online, struct online_request *request,
                          const struct response *response)
{
    struct sending it;
    if (!resume(online, request, &it)) return;
    if (response_has_code(response, CODE_LIMIT_EXCEEDED)) {
        probe_limit(&it);
    } else if (response_has_code(response, CODE_NOT_FOUND) &&
               !it.sender->attempt.has_renewed_epoch) {
        /* An epoch that has expired gets the same code as a board that does not exist. */
        it.sender->attempt.has_renewed_epoch = true;
        move_to_next_epoch(&it);
    } else if (is_final(response)) {
        if (outcome_of(response) != PLAYLOG_OK) abort_epoch(&it);
        record_receipt(&it, response);
    } else {
        /* Either a probe has used the ID, or the server keeps no outcomes, and so has no sums. */
        if (response_has_code(response, CODE_DUPLICATE_REQUEST)) move_to_next_epoch(&it);
        sender_back_off(online, it.account, response);
    }
}

static void send_commit(const struct sending *it)
{
    const struct outbox_entry *entry = it->entry;
    struct connection_request sent = {.operation = OP_leaderboards_game_commit};
    struct json_writer *json = request_arguments(it->online);
    json_put_text(json_key(json, "gameplay"), it->sender->epoch.text);
    if (entry->kind == OUTBOX_REPORT) {
        sent.capability = CAPABILITY_ranked_arbitration;
        json_put_raw(json_key(json, "entries"), entry->report.json);
        json_begin_object(json_key(json, "arbitration"));
        json_put_string(json_key(json, "session"), entry->key);
        json_put_int(json_key(json, "revision"), entry->report.revision);
        json_end_object(json);
    } else {
        json_begin_array(json_key(json, "entries"));
        put_commit_entry(json, it->account->user_id.text, entry->key, entry->rating.mode,
                         entry->rating.value, entry->rating.columns);
        json_end_array(json);
    }
    send_step(it, STEP_COMMIT, handle_commit, sent);
}

static void handle_epoch(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct sending it;
    if (!resume(online, request, &it)) return;
    if (response_is_ok(response) && decode_wire_id(response->result, "gameplay", &it.sender->epoch))
        send_commit(&it);
    else if (!response_is_ok(response) && is_final(response))
        record_receipt(&it, response);
    else
        retry_later(&it, response);
}

bool columns_fit_wire(struct span columns)
{
    if (columns.size == 0) return true;
    uint32_t count = 0;
    playlog_column column;
    for (struct reader reader = reader_of(columns); columns_next(&reader, &column);)
        count++;
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_put_wire_columns(&json, columns);
    bool fits = count <= PROTOCOL_COLUMNS_MAX && text.size <= PROTOCOL_COLUMNS_SIZE_MAX;
    buffer_free(&text);
    return fits;
}

void put_commit_entry(struct json_writer *json, const char *user_id, struct span board,
                      int32_t mode, int64_t rating, struct span columns)
{
    json_begin_object(json);
    json_put_text(json_key(json, "userId"), user_id);
    json_put_string(json_key(json, "key"), board);
    json_put_int(json_key(json, "mode"), mode);
    json_put_int(json_key(json, "rating"), rating);
    json_put_wire_columns(json_key(json, "columns"), columns);
    json_end_object(json);
}

static void send_first_step(const struct sending *it)
{
    const struct outbox_entry *entry = it->entry;
    if (!is_attempt_at(&it->sender->attempt, entry))
        it->sender->attempt = (struct outbox_attempt){entry->session, .sequence = entry->sequence};
    struct json_writer *json = request_arguments(it->online);
    if (entry->kind == OUTBOX_AWARD) {
        json_put_string(json_key(json, "key"), entry->key);
        send_step(it, STEP_AWARD, handle_award,
                  (struct connection_request){.operation = OP_achievements_award});
        return;
    }
    json_put_text(json_key(json, "kind"), "local");
    struct connection_request sent = {.operation = OP_leaderboards_game_begin,
                                      .participants = {it->account->handle}};
    send_step(it, STEP_BEGIN, handle_epoch, sent);
}

void cna_send(struct online *online, struct account_state *account)
{
    send_first_step(
        &(struct sending){online, account, &account->sender.cna, cna_first_entry(online, account)});
}
