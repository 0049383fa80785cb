/*
 * Sends an account's outbox to a server that has only CNA's operations.
 *
 * An award is one request. A batch of ratings or a report is two: one begins an epoch, and one
 * commits it. Each request's ID is made from what is sent, so whoever tries again, after whatever
 * failure, gets the first outcome and the same epoch.
 */
#include "engine/online/state.h"
#include "io/json/column_json.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Each step works on these. */
struct sending {
    struct online *online;
    struct account_state *account;
    struct cna_sender *sender;
    const struct outbox_entry *entry; /* In a batch, it is the first. */
};

void cna_sender_free(struct cna_sender *sender)
{
    buffer_free(&sender->batch.entries);
    free(sender->batch.run_ends.items);
    keyed_index_free(&sender->board_keys);
    free(sender->boards.items);
    names_free(&sender->award_keys);
    free(sender->awards.items);
}

struct served_award *cna_open_award(struct cna_sender *sender, struct span key)
{
    if (!array_reserve(&sender->awards, 1)) return NULL;
    uint32_t number = names_intern(&sender->award_keys, key);
    if (number > sender->awards.count) array_push(&sender->awards, (struct served_award){0});
    return number == 0 ? NULL : &sender->awards.items[number - 1];
}

static const struct outbox_entry *next_of_kind(const struct online *online,
                                               const struct account_state *account,
                                               enum outbox_kind kind,
                                               const struct outbox_entry *after)
{
    return outbox_next_of_kind(&online->session->stored.outbox, account_gamer(online, account),
                               kind, after);
}

static bool is_lacked(const struct cna_sender *sender, struct span key)
{
    uint32_t number = names_find(&sender->award_keys, key);
    return number != 0 && sender->awards.items[number - 1].is_lacked;
}

static const struct outbox_entry *older_of(const struct outbox_entry *a,
                                           const struct outbox_entry *b)
{
    return !a || (b && b->order < a->order) ? b : a;
}

static int64_t next_commit_ns(const struct cna_sender *sender)
{
    return sender->paced_ns - CNA_COMMIT_BURST * CNA_COMMIT_PERIOD_NS;
}

void cna_await_allowance(struct online *online, const struct cna_sender *sender)
{
    online_is_due(online, next_commit_ns(sender));
}

const struct outbox_entry *cna_first_entry(const struct online *online,
                                           const struct account_state *account)
{
    const struct cna_sender *sender = &account->sender.cna;
    const struct outbox_entry *award = next_of_kind(online, account, OUTBOX_AWARD, NULL);
    while (award && is_lacked(sender, award->key))
        award = next_of_kind(online, account, OUTBOX_AWARD, award);
    const struct outbox_entry *report = next_of_kind(online, account, OUTBOX_REPORT, NULL);
    bool may_commit = report || online->closes_ns != 0 || next_commit_ns(sender) <= online->now_ns;
    if (!may_commit) return award;
    return older_of(award, older_of(report, next_of_kind(online, account, OUTBOX_RATING, NULL)));
}

bool cna_has_open_batch(const struct online *online, const struct account_state *account)
{
    const struct outbox_entry *rating = next_of_kind(online, account, OUTBOX_RATING, NULL);
    return rating && rating->batch_end != 0;
}

bool cna_is_final(const struct response *response)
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
    const struct outbox_attempt *attempt = &account->sender.cna.attempt;
    const struct outbox_entry *entry = next_of_kind(online, account, attempt->kind, NULL);
    while (entry && !is_same_entry(identity_of_entry(entry), attempt->first))
        entry = attempt->kind == OUTBOX_AWARD ? next_of_kind(online, account, OUTBOX_AWARD, entry)
                                              : NULL;
    *it = (struct sending){online, account, &account->sender.cna, entry};
    return entry != NULL;
}

static void send_as(const struct sending *it, const char *id, response_handler *handle,
                    struct connection_request sent)
{
    sent.id = span_of(id);
    struct online_request request = {handle, .seat = it->account->seat};
    it->account->sender.is_sending = request_send_as(it->online, request, sent);
}

/* playlogd takes an ID with a `c` to stand for one session's ratings, through the one it names. */
static void send_step(const struct sending *it, bool is_commit, response_handler *handle,
                      struct connection_request sent)
{
    const struct outbox_attempt *attempt = &it->sender->attempt;
    bool is_mixed = attempt->kind == OUTBOX_RATING && it->sender->batch.has_several_sessions;
    const char *commit_letter = is_mixed ? "m" : "c";
    char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1];
    (void)snprintf(id, sizeof id, "%.32s-%" PRIx64 "-%s%" PRIx32,
                   session_id_hex(&attempt->last.session).text, attempt->last.sequence,
                   is_commit ? commit_letter : "b",
                   attempt->id_number + (is_commit ? attempt->commits : attempt->begins));
    send_as(it, id, handle, sent);
}

void cna_report_refusal(struct online *online, const struct outbox_entry *entry,
                        playlog_result outcome, enum wire_code code)
{
    if (has_waiting_call(online->session, &entry->session, entry->sequence)) return;
    char fate[64];
    (void)snprintf(fate, sizeof fate, "was refused by the server with %s",
                   wire_code_words.words[code]);
    sender_report(online, outcome, entry->kind, entry->key, fate);
}

static void record_receipt(const struct sending *it, const struct response *response)
{
    struct online *online = it->online;
    const struct outbox_entry *entry = it->entry;
    bool is_award = entry->kind == OUTBOX_AWARD;
    struct receipt_event receipt = {
        0,          outbox_entry_session(entry), entry->sequence,
        entry->key, outcome_of(response),        .code = response->code};
    if (response->failure.result == PLAYLOG_NOT_AVAILABLE) receipt.code = CODE_NOT_SUPPORTED;
    if (is_award && receipt.code == CODE_NOT_FOUND) receipt.outcome = PLAYLOG_UNKNOWN_ACHIEVEMENT;
    receipt.changed = receipt.outcome == PLAYLOG_OK && decode_flag(response->result, "awarded");
    bool is_recorded =
        entry->kind == OUTBOX_RATING
            ? cna_batch_finish(online, it->account, receipt)
            : sender_record(online, it->account,
                            (struct event){.type = EVENT_receipt, .receipt = receipt});
    if (!is_recorded) {
        sender_back_off(online, it->account, NULL);
        return;
    }
    sender_succeed(online, it->account);
    if (entry->kind == OUTBOX_REPORT)
        match_client_signal(online->setup.match, MATCH_REPORTED, 0, receipt.outcome);
    else if (receipt.outcome != PLAYLOG_OK)
        cna_report_refusal(online, entry, receipt.outcome, (enum wire_code)receipt.code);
}

/* An award or a `begin` does no harm under a new ID, and the old ID may have been used up. */
static void retry_later(const struct sending *it, const struct response *response, uint32_t *number)
{
    /* The new number is random, or a restarted game would try each used ID in turn. */
    if (response_has_code(response, CODE_DUPLICATE_REQUEST) ||
        response_has_code(response, CODE_LIMIT_EXCEEDED))
        *number = random_number();
    sender_back_off(it->online, it->account, response);
}

/* The award stays in the outbox, until a list of the server's shows its key. */
static void delay_award(const struct sending *it, struct served_award *served)
{
    const struct outbox_entry *entry = it->entry;
    served->is_lacked = true;
    sender_succeed(it->online, it->account);
    sender_report(it->online, PLAYLOG_UNKNOWN_ACHIEVEMENT, OUTBOX_AWARD, entry->key,
                  "waits until the server has that key");
    /* The refusal may be an old one, which the first request ID has brought again. */
    if (served->number == 0) list_expedite(it->online, it->account->seat, CALL_GET_ACHIEVEMENTS);
    struct award_delay_event delay = {0, outbox_entry_session(entry), entry->sequence};
    if (has_waiting_call(it->online->session, &entry->session, entry->sequence))
        sender_record(it->online, it->account,
                      (struct event){.type = EVENT_award_delay, .award_delay = delay});
}

/* A server that does not take a key of this form may yet be replaced by one that does. */
static bool lacks_key(const struct response *response, struct span key)
{
    return response_has_code(response, is_identifier(key) ? CODE_NOT_FOUND : CODE_INVALID_ARGUMENT);
}

static void take_award_answer(const struct sending *it, const struct response *response)
{
    struct served_award *served = cna_open_award(it->sender, it->entry->key);
    if (!served) {
        sender_back_off(it->online, it->account, NULL);
    } else if (!cna_is_final(response)) {
        retry_later(it, response, &served->number);
    } else if (lacks_key(response, it->entry->key) &&
               names_find(&it->online->session->catalog.keys, it->entry->key)) {
        delay_award(it, served);
    } else if (served->claim == CLAIM_QUEUED &&
               is_awarded_anew(it->online, it->account, it->entry->key, served)) {
        /* The answer may be a repeat from before a reset, so the award goes again under a new ID.
         */
        served->number = random_number();
    } else {
        if (served->claim == CLAIM_QUEUED) served->claim = CLAIM_ANSWERED;
        record_receipt(it, response);
        list_expedite(it->online, it->account->seat, CALL_GET_ACHIEVEMENTS);
        list_expedite(it->online, it->account->seat, CALL_GET_PROFILE);
    }
}

static void handle_award(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct sending it;
    if (resume(online, request, &it)) take_award_answer(&it, response);
}

/* The ID stands for the award and not for its entry, so that a claim has it too (cna_mirror.c). */
static void send_award(const struct sending *it)
{
    const struct outbox_entry *entry = it->entry;
    const struct served_award *served = cna_open_award(it->sender, entry->key);
    if (!served) {
        sender_back_off(it->online, it->account, NULL);
        return;
    }
    const struct award *held =
        awards_find(&it->online->session->stored.awards, entry->gamer, entry->key);
    char text[256];
    (void)snprintf(text, sizeof text, "%s %.*s %" PRId64 " %" PRIu64, it->account->user_id.text,
                   SPAN_PRINT(entry->key), held ? held->earned : entry->time,
                   held ? held->position : 0);
    struct digest digest = digest_of(span_of(text));
    char id[PROTOCOL_REQUEST_ID_SIZE_MAX + 1];
    (void)snprintf(id, sizeof id, "%.32s-a%" PRIx32, digest_hex(&digest).text, served->number);
    json_put_string(json_key(request_arguments(it->online), "key"), entry->key);
    send_as(it, id, handle_award, (struct connection_request){.operation = OP_achievements_award});
}

/* A refused commit leaves its epoch open, and an account may have only a few open ones. */
static void abort_epoch(const struct sending *it)
{
    json_put_text(json_key(request_arguments(it->online), "gameplay"), it->sender->epoch.text);
    request_send(it->online, (struct online_request){.seat = it->account->seat},
                 OP_leaderboards_game_abort);
}

/* One rating may be the cause, and must not take the others with it. So a batch is split in two. */
static void take_commit_refusal(const struct sending *it, const struct response *response)
{
    struct outbox_attempt *attempt = &it->sender->attempt;
    abort_epoch(it);
    if (attempt->count <= 1) {
        record_receipt(it, response);
        return;
    }
    attempt->is_refused = true;
    it->sender->batch_limit = attempt->count / 2;
    sender_succeed(it->online, it->account);
}

static void handle_limit_probe(struct online *online, struct online_request *request,
                               const struct response *response)
{
    struct sending it;
    if (!resume(online, request, &it)) return;
    if (response_has_code(response, CODE_DUPLICATE_REQUEST)) {
        take_commit_refusal(&it, &(struct response){.code = CODE_LIMIT_EXCEEDED});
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
    send_step(it, true, handle_limit_probe,
              (struct connection_request){.operation = OP_leaderboards_game_begin});
}

static void move_to_next_epoch(const struct sending *it)
{
    abort_epoch(it);
    it->sender->attempt.begins++;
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
    } else if (response_is_ok(response)) {
        record_receipt(&it, response);
    } else if (cna_is_final(response)) {
        take_commit_refusal(&it, response);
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
        json_put_raw(json_key(json, "entries"), buffer_span(&it->sender->batch.entries));
    }
    if (it->sender->paced_ns < it->online->now_ns) it->sender->paced_ns = it->online->now_ns;
    it->sender->paced_ns += CNA_COMMIT_PERIOD_NS;
    send_step(it, true, handle_commit, sent);
}

static void handle_epoch(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct sending it;
    if (!resume(online, request, &it)) return;
    if (response_is_ok(response) && decode_wire_id(response->result, "gameplay", &it.sender->epoch))
        send_commit(&it);
    else if (!response_is_ok(response) && cna_is_final(response))
        record_receipt(&it, response);
    else
        retry_later(&it, response, &it.sender->attempt.begins);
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

/* Another try at the same thing goes on with the request IDs that the last one had come to. */
static void begin_attempt(struct cna_sender *sender, const struct outbox_entry *entry)
{
    const struct cna_batch *batch = &sender->batch;
    struct outbox_attempt next = {entry->kind, identity_of_entry(entry),
                                  .last = identity_of_entry(entry)};
    if (entry->kind == OUTBOX_RATING) {
        next.last = batch->run_ends.items[batch->run_ends.count - 1];
        next.id_number = batch->id_number;
        next.count = batch->count;
    }
    struct outbox_attempt *attempt = &sender->attempt;
    if (!is_same_entry(attempt->last, next.last) || !is_same_entry(attempt->first, next.first) ||
        attempt->id_number != next.id_number || attempt->count != next.count)
        *attempt = next;
}

void cna_send(struct online *online, struct account_state *account)
{
    struct sending it = {online, account, &account->sender.cna, cna_first_entry(online, account)};
    assert(it.entry);
    if (it.entry->kind == OUTBOX_RATING && !cna_batch_prepare(online, account)) return;
    begin_attempt(it.sender, it.entry);
    if (it.entry->kind == OUTBOX_AWARD) {
        send_award(&it);
        return;
    }
    json_put_text(json_key(request_arguments(online), "kind"), "local");
    struct connection_request sent = {.operation = OP_leaderboards_game_begin,
                                      .participants = {account->handle}};
    send_step(&it, false, handle_epoch, sent);
}
