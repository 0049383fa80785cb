/* Sends an account's outbox to playlogd, a batch of facts in each `playlog.sync`. */
#include "engine/online/state.h"
#include "io/json/column_json.h"
#include "io/json/stat_json.h"

enum {
    ARGUMENTS_SIZE_MAX = PROTOCOL_MESSAGE_SIZE_MAX - 1024, /* The rest is for the envelope. */
    OTHERS_CALLS_MAX = 64, /* So many calls of other processes get their outcomes from one batch. */
};

static const struct sync_record *record_of(const struct online *online,
                                           const struct account_state *account)
{
    return outbox_sync(&online->session->stored.outbox, account_gamer(online, account));
}

/* This goes by the log, as the dating of the outbox does. */
static struct clock_source own_source(const struct online *online)
{
    return session_clocks_get(&online->session->stored.outbox.clocks, &online->session->id);
}

/* The first sync needs that too, as no stat entered the outbox before it. */
bool sync_must_rewind(const struct online *online, const struct account_state *account)
{
    return record_of(online, account)->rewinds == 0 || record_of(online, account)->must_rewind;
}

/* What a status means to a call, and to a game that has to be told of it. */
static const struct fate {
    playlog_result result;
    enum wire_code code;
    const char *text;
} fates[] = {
    [SYNC_WAITING] = {PLAYLOG_NOT_FOUND, CODE_OK,
                      "is on the server, and counts once the title is provisioned with that key"},
    [SYNC_LATE] = {PLAYLOG_OUT_OF_RANGE, CODE_OK,
                   "is on the server, but came too late to rank in its season"},
    [SYNC_OUT_OF_RANGE] = {PLAYLOG_INVALID_ARGUMENT, CODE_INVALID_ARGUMENT,
                           "is outside the server's bounds, and does not rank"},
    [SYNC_OVERFLOW] = {PLAYLOG_OVERFLOW, CODE_LIMIT_EXCEEDED,
                       "would overflow its sum on the server"},
    [SYNC_FORBIDDEN] = {PLAYLOG_NO_PRIVILEGE, CODE_NOT_AUTHORIZED,
                        "was refused by the server with NOT_AUTHORIZED"},
    [SYNC_NOT_FOUND] = {PLAYLOG_NOT_FOUND, CODE_NOT_FOUND,
                        "was refused by the server with NOT_FOUND"},
    [SYNC_LIMIT_EXCEEDED] = {PLAYLOG_LIMIT_EXCEEDED, CODE_LIMIT_EXCEEDED,
                             "was refused by the server with LIMIT_EXCEEDED"},
    [SYNC_MALFORMED] = {PLAYLOG_INVALID_ARGUMENT, CODE_INVALID_ARGUMENT,
                        "was refused by the server with INVALID_ARGUMENT"},
};

/* One answer that is being turned into receipts. */
struct answered_batch {
    struct online *online;
    struct account_state *account;
    struct clock_check clock;
    uint64_t seal;
    bool is_recorded; /* No receipt has failed to be recorded. */
};

static void record_receipt(struct answered_batch *it, struct sync_receipt_event receipt)
{
    receipt.server_time = it->clock.server_time;
    receipt.offset = it->clock.offset;
    it->is_recorded = it->is_recorded && sender_record(it->online, it->account,
                                                       (struct event){.type = EVENT_sync_receipt,
                                                                      .sync_receipt = receipt});
}

/* A fact that the server keeps is mentioned once for its key, and so is one that was brought. Any
 * other refusal is mentioned each time. */
static void tell_of(const struct answered_batch *it, const struct sent_fact *fact,
                    enum sync_status status)
{
    struct sync_sender *sync = &it->account->sender.sync;
    struct span key = names_get(&sync->keys, fact->key);
    const struct fate *fate = &fates[status];
    if (fact->kind == OUTBOX_STAT && key.size == 0) return;
    bool is_brought = is_brought_session(&fact->session);
    if (is_brought && status == SYNC_LATE) return; /* Most of a profile's seasons are long over. */
    if (fate->code == CODE_OK || is_brought) {
        if (keyed_index_find(&sync->told, status, key) != NO_ITEM) return;
        keyed_index_add(&sync->told, status, key);
    }
    bool is_unknown_award = status == SYNC_WAITING && fact->kind == OUTBOX_AWARD;
    const char *text = fate->text;
    if (status == SYNC_WAITING && fact->kind == OUTBOX_RATING && it->online->session->is_xna_port)
        text = "is on the server, and counts once the title is provisioned with that key; XNA's "
               "standard boards need only a Porting.json for that";
    sender_report(it->online, is_unknown_award ? PLAYLOG_UNKNOWN_ACHIEVEMENT : fate->result,
                  fact->kind, key, text);
}

static struct sync_receipt_event receipt_of(const struct sent_fact *fact, enum sync_status status,
                                            const struct json *result)
{
    struct sync_receipt_event receipt = {
        .session = session_id_span(&fact->session),
        .sequence = fact->sequence,
        .code = fates[status].code,
        .changed = decode_flag(result, "changed"),
        .is_queued = status == SYNC_WAITING && fact->kind == OUTBOX_RATING,
    };
    if (receipt.code != CODE_OK) receipt.outcome = fates[status].result;
    json_get_plain_int(json_member(result, "rating"), &receipt.rating);
    return receipt;
}

/* A receipt covers all earlier facts of its session, so a backlog needs one for each run. */
static void take_result(struct answered_batch *it, const struct sent_fact *fact,
                        const struct json *result, bool ends_run)
{
    struct online *online = it->online;
    const struct sync_sender *sync = &it->account->sender.sync;
    int word = decode_word(result, "status", &sync_status_words);
    enum sync_status status = word >= 0                       ? (enum sync_status)word
                              : json_member(result, "status") ? SYNC_FORBIDDEN
                                                              : SYNC_OK;
    bool is_awaited = has_waiting_call(online->session, &fact->session, fact->sequence);
    bool may_be_awaited = fact->is_new && fact->kind != OUTBOX_STAT && sync->is_draining &&
                          sync->batch.items + sync->batch.count - fact <= OTHERS_CALLS_MAX &&
                          !session_id_equal(&fact->session, &online->session->id);
    struct sync_receipt_event receipt = receipt_of(fact, status, result);
    if (fact == &sync->batch.items[sync->batch.count - 1]) receipt.seal = it->seal;
    bool is_refused = receipt.code != CODE_OK;
    if (ends_run || is_awaited || may_be_awaited || is_refused) record_receipt(it, receipt);
    if (is_awaited) online->unanswered_since_ns = 0;
    if (fact->kind == OUTBOX_AWARD) {
        list_expedite(online, it->account->seat, CALL_GET_ACHIEVEMENTS);
        list_expedite(online, it->account->seat, CALL_GET_PROFILE);
    }

    if (fact->kind == OUTBOX_REPORT && (fact->is_new || !sync->is_resending))
        match_client_signal(online->setup.match, MATCH_REPORTED, 0, receipt.outcome);
    else if (status != SYNC_OK && !(is_awaited && is_refused))
        tell_of(it, fact, status);
}

/* Returns whether the runs have a result for each fact of the batch, and none that spans sessions.
 */
static bool matches_batch(const struct json *runs, const struct sync_sender *sync)
{
    uint32_t count = 0;
    if (!json_is(runs, JSON_ARRAY)) return false;
    for (const struct json *run = json_first(runs); run; run = json_next(run)) {
        const struct json *results = json_member(run, "results");
        if (!json_is(results, JSON_ARRAY) || json_count(results) == 0 ||
            json_count(results) > sync->batch.count - count)
            return false;
        const struct sent_fact *first = &sync->batch.items[count];
        count += json_count(results);
        if (!session_id_equal(&first->session, &sync->batch.items[count - 1].session)) return false;
    }
    return count == sync->batch.count;
}

static void take_runs(struct answered_batch *it, const struct json *runs)
{
    struct sync_sender *sync = &it->account->sender.sync;
    const struct sent_fact *fact = sync->batch.items;
    for (const struct json *run = json_first(runs); run; run = json_next(run)) {
        for (const struct json *result = json_first(json_member(run, "results")); result;
             result = json_next(result)) {
            sync->last = *fact;
            take_result(it, fact++, result, json_next(result) == NULL);
        }
        if (json_next(run) || sync->is_draining) continue;
        /* The server may have more of the session, from before a rewind or from another copy. */
        struct sync_receipt_event more = {.session = session_id_span(&sync->last.session),
                                          .is_queued = true};
        if (!json_get_plain_uint(json_member(run, "through"), &more.sequence) ||
            more.sequence <= sync->last.sequence)
            continue;
        record_receipt(it, more);
        it->account->sender.barrier = it->account->sender.recorded;
    }
}

/* Of the polls that find nothing to do, only the first is recorded, if the clocks have moved. */
static void record_clock_check(struct answered_batch *it)
{
    struct outbox_sender *sender = &it->account->sender;
    const struct source_check *known = &record_of(it->online, it->account)->checks.items[0];
    bool has_moved = known->check.server_time == 0 || known->check.offset != it->clock.offset;
    if (sender->sync.awaits_dates || !is_same_source(known->source, sender->sync.source) ||
        (has_moved && !sender->sync.has_checked_clock))
        record_receipt(it, (struct sync_receipt_event){0});
}

static void take_wanted_recordings(struct online *online, uint32_t seat, const struct json *list)
{
    if (!online->setup.want_recording) return;
    const struct json *first = json_is(list, JSON_ARRAY) ? json_first(list) : NULL;
    for (const struct json *item = first; item; item = json_next(item)) {
        struct span digits;
        uint64_t sequence = 0;
        if (!decode_id(item, "session", &digits) ||
            !json_get_plain_uint(json_member(item, "sequence"), &sequence))
            continue;
        struct session_id session = session_id_of_hex(digits);
        if (is_brought_session(&session)) continue; /* A profile's runs are not kept for proof. */
        online->setup.want_recording(online->setup.context, seat, &session, sequence);
    }
    online->setup.end_wanted_recordings(online->setup.context, seat);
}

/* The store's awards and stats do not include such a fact, so they must be read anew. */
static bool has_brought_fact(const struct sync_sender *sync)
{
    for (uint32_t i = 0; i < sync->batch.count; i++) {
        if (is_brought_session(&sync->batch.items[i].session)) return true;
    }
    return false;
}

static bool take_answer(struct online *online, struct account_state *account,
                        const struct json *result)
{
    struct outbox_sender *sender = &account->sender;
    struct answered_batch it = {online, account, .is_recorded = true};
    const struct json *runs = json_member(result, "runs");
    if (!json_get_int_within(json_member(result, "serverTicks"), 1, PLAYLOG_TICKS_MAX,
                             &it.clock.server_time) ||
        !json_get_int_within(json_member(result, "offset"), -PLAYLOG_TICKS_MAX, PLAYLOG_TICKS_MAX,
                             &it.clock.offset) ||
        !matches_batch(runs, &sender->sync))
        return false;
    json_get_plain_uint(json_member(result, "seal"), &it.seal);
    take_runs(&it, runs);
    take_wanted_recordings(online, account->seat, json_member(result, "recordings"));
    if (sender->sync.batch.count == 0) record_clock_check(&it);
    if (sender->sync.awaits_dates) sender->barrier = sender->recorded;
    sender->sync.has_checked_clock = true;
    sender->sync.clock = it.clock;

    struct progress_mirror *mirror = &sender->mirror;
    mirror->is_current = json_get_plain_int(json_member(result, "revision"), &mirror->revision) &&
                         !has_brought_fact(&sender->sync);
    mirror->is_due = !mirror->is_current && sender->sync.is_draining;
    if (mirror->is_current && sender->refresh == REFRESH_UNDER_WAY) sender->refresh = REFRESH_DONE;
    if (sender->sync.is_draining) sender->sync.is_resending = false;
    sender->sync.polls_ns =
        sender->sync.is_draining ? online->now_ns + SYNC_POLL_SECONDS * SECOND_NS : 0;
    return it.is_recorded;
}

static bool rewind_outbox(struct online *online, struct account_state *account)
{
    struct outbox_sender *sender = &account->sender;
    sender->mirror.is_current = false;
    sender->mirror.has_claimed = false;
    sender->sync.last = (struct sent_fact){0};
    sender->sync.is_resending = record_of(online, account)->head_sequence > 0;
    sender->sync.polls_ns = 0;
    if (!sender_record(online, account, (struct event){.type = EVENT_outbox_rewind})) return false;
    sender->barrier = sender->recorded;
    return true;
}

static void handle_sync(struct online *online, struct online_request *request,
                        const struct response *response)
{
    struct account_state *account = sender_responded(online, request);
    if (!account) return;
    if (response->failure.result == PLAYLOG_NOT_AVAILABLE ||
        response_has_code(response, CODE_UNKNOWN_OPERATION)) {
        account->sender.is_cna_only = true;
        take_wanted_recordings(online, account->seat, NULL);
        list_expedite(online, account->seat, CALL_GET_ACHIEVEMENTS);
        return;
    }
    bool is_done = response_is_ok(response);
    if (is_done && (request->sync.is_probe ||
                    (request->sync.has_head && decode_flag(response->result, "rewind"))))
        is_done = rewind_outbox(online, account);
    else if (is_done)
        is_done = take_answer(online, account, response->result);
    if (is_done)
        sender_succeed(online, account);
    else
        sender_back_off(online, account, response);
}

/* An award that is sent again has been accepted once, unless it has since been taken away. */
static bool rests_on_rule(const struct sync_sender *sync, const struct state *stored,
                          const struct outbox_entry *entry)
{
    if (entry->kind != OUTBOX_AWARD || is_brought_session(&entry->session)) return false;
    const struct award *held = awards_find(&stored->awards, entry->gamer, entry->key);
    return held && held->source == PLAYLOG_SOURCE_RULE && (held->is_void || !sync->is_resending);
}

static void put_fact(struct json_writer *json, const struct outbox_entry *entry, bool is_by_rule)
{
    json_begin_object(json);
    json_put_uint(json_key(json, "sequence"), entry->sequence);
    json_put_int(json_key(json, "ticks"), entry->time);
    if (entry->is_dated) json_put_bool(json_key(json, "dated"), true);
    json_put_string(json_key(json, fact_key_words.words[entry->kind]), entry->key);
    if (entry->kind == OUTBOX_RATING) {
        if (entry->rating.mode != 0) json_put_int(json_key(json, "mode"), entry->rating.mode);
        json_put_int(json_key(json, "rating"), entry->rating.value);
        /* A profile's row may be larger than a server's, and then goes without its columns. */
        bool is_too_large =
            is_brought_session(&entry->session) && !columns_fit_wire(entry->rating.columns);
        if (entry->rating.columns.size > 0 && !is_too_large)
            json_put_wire_columns(json_key(json, "columns"), entry->rating.columns);
    } else if (entry->kind == OUTBOX_STAT) {
        json_put_stat_members(json, entry->stat.kind, entry->stat.value);
    } else if (entry->kind == OUTBOX_REPORT) {
        json_put_int(json_key(json, "revision"), entry->report.revision);
        json_put_raw(json_key(json, "entries"), entry->report.json);
    } else if (is_by_rule) {
        json_put_bool(json_key(json, "byRule"), true);
    }
    json_end_object(json);
}

/* Adds an entry to the batch, unless that is full, or the server would date it by another clock. */
static bool add_fact(struct json_writer *json, struct sync_sender *sync, const struct state *stored,
                     const struct outbox_entry *entry)
{
    sync->awaits_dates = !entry->is_dated && !is_same_source(entry->source, sync->source);
    if (sync->awaits_dates || sync->batch.count == PROTOCOL_FACTS_MAX) return false;
    struct json_writer before = *json;
    size_t size = json->out->size;
    put_fact(json, entry, rests_on_rule(sync, stored, entry));
    uint32_t key = names_intern(&sync->keys, entry->key);
    json->out->failed |= key == 0 || !array_reserve(&sync->batch, 1);
    if (json->out->failed) return false;
    if (json->out->size > ARGUMENTS_SIZE_MAX && sync->batch.count > 0) {
        *json = before;
        buffer_rewind(json->out, size);
        return false;
    }
    array_push(&sync->batch, (struct sent_fact){entry->session, entry->sequence, entry->kind, key,
                                                !entry->is_dated});
    return true;
}

/* Writes a run that begins with `*entry`, and moves that past it. Returns false if the batch is
 * full. */
static bool put_run(struct json_writer *json, struct sync_sender *sync, const struct state *stored,
                    const struct outbox_entry **entry)
{
    struct json_writer before = *json;
    size_t size = json->out->size;
    const struct outbox_entry *first = *entry;
    json_begin_object(json);
    json_put_hex(json_key(json, "session"), outbox_entry_session(first));
    json_begin_array(json_key(json, "facts"));
    bool has_room = true;
    for (uint32_t count = 0; count < PROTOCOL_LIST_ITEMS_MAX; count++) {
        const struct outbox_entry *added = *entry;
        has_room = add_fact(json, sync, stored, added);
        if (!has_room) break;
        *entry = outbox_next(&stored->outbox, first->gamer, added);
        /* A server refuses a whole request for one run whose sequence numbers do not rise. */
        if (!*entry || !session_id_equal(&(*entry)->session, &first->session) ||
            (*entry)->sequence <= added->sequence)
            break;
    }
    json_end_array(json);
    json_end_object(json);
    if (*entry == first && !json->out->failed) {
        *json = before;
        buffer_rewind(json->out, size);
    }
    return has_room;
}

static void put_identity(struct json_writer *json, const char *name,
                         const struct session_id *session, uint64_t sequence)
{
    json_begin_object(json_key(json, name));
    json_put_hex(json_key(json, "session"), session_id_span(session));
    json_put_uint(json_key(json, "sequence"), sequence);
    json_end_object(json);
}

static void put_lost(struct json_writer *json, const struct sealed_fact *lost)
{
    if (lost->seal == 0 || lost->seal > INT64_MAX) return;
    put_identity(json, "lost", &lost->session, lost->sequence);
    json_put_int(json_key(json, "lostTicks"), lost->server_time);
    json_put_uint(json_key(json, "lostSeal"), lost->seal);
}

/* Only a clock of unknown source can have been set unnoticed, which `lastTicks` helps to find. */
static void put_clocks(struct json_writer *json, struct online *online,
                       const struct clock_checks *checks, struct clock_source source)
{
    online->setup.read_clock(online->setup.context);
    json_put_int(json_key(json, "clockTicks"), online->session->now);
    struct clock_check last = clock_checks_last(checks, source);
    if (last.server_time != 0 && source.machine == 0)
        json_put_int(json_key(json, "lastTicks"), last.server_time);
    if (last.offset != 0)
        json_put_int(json_key(json, "lastOffset"), last.offset % PLAYLOG_TICKS_MAX);
}

/*
 * Writes the arguments of a batch that begins after `taken`, or at the front of the outbox. Returns
 * whether they name a head.
 */
static bool put_batch(struct online *online, struct account_state *account,
                      const struct outbox_entry *taken)
{
    struct outbox_sender *sender = &account->sender;
    const struct outbox *outbox = &online->session->stored.outbox;
    const struct sync_record *record = record_of(online, account);
    struct json_writer *json = request_arguments(online);
    if (taken)
        put_identity(json, "after", &taken->session, taken->sequence);
    else if (record->head_sequence > 0)
        put_identity(json, "after", &record->head_session, record->head_sequence);
    put_lost(json, &record->lost);
    sender->sync.source = own_source(online);
    put_clocks(json, online, &record->checks, sender->sync.source);
    if (sender->mirror.is_current)
        json_put_int(json_key(json, "revision"), sender->mirror.revision);

    /* A rewind is costly, so an empty sync first shows that the server has this operation. */
    bool is_probe = sync_must_rewind(online, account);
    const struct outbox_entry *entry =
        is_probe ? NULL : outbox_next(outbox, account_gamer(online, account), taken);
    sender->sync.batch.count = 0;
    sender->sync.awaits_dates = false;
    json_begin_array(json_key(json, "runs"));
    for (uint32_t runs = 0; entry && runs < PROTOCOL_LIST_ITEMS_MAX; runs++) {
        if (!put_run(json, &sender->sync, &online->session->stored, &entry)) break;
    }
    json_end_array(json);
    sender->sync.is_draining = !entry && !is_probe;
    return taken || record->head_sequence > 0;
}

void sync_send(struct online *online, struct account_state *account)
{
    struct outbox_sender *sender = &account->sender;
    const struct sync_sender *sync = &sender->sync;
    const struct outbox *outbox = &online->session->stored.outbox;
    /* Until the receipts for the last batch are folded, its facts are still in the outbox. */
    const struct outbox_entry *taken = NULL;
    if (is_unfolded(online->session, sender->recorded))
        taken = outbox_find(outbox, account_gamer(online, account),
                            session_id_span(&sync->last.session), sync->last.sequence);
    if (taken && !outbox_next(outbox, taken->gamer, taken)) return;

    struct online_request request = {handle_sync, .seat = account->seat};
    request.sync.is_probe = sync_must_rewind(online, account);
    request.sync.has_head = put_batch(online, account, taken);
    if (sender->refresh != REFRESH_DONE)
        sender->refresh = sync->is_draining ? REFRESH_UNDER_WAY : REFRESH_WANTED;
    sender->is_sending = request_send(online, request, OP_playlog_sync);
}

void sync_send_last(struct online *online, struct leaving_account leaving)
{
    struct account_state account = {.seat = leaving.seat};
    const struct state *stored = &online->session->stored;
    if (!connection_is_reachable(online->connection) || stored->outbox.needs_history ||
        !outbox_next(&stored->outbox, account_gamer(online, &account), NULL) ||
        sync_must_rewind(online, &account) || cna_has_open_batch(online, &account))
        return;
    put_batch(online, &account, NULL);
    request_send_as(
        online, (struct online_request){0},
        (struct connection_request){.account = leaving.handle, .operation = OP_playlog_sync});
    outbox_sender_free(&account.sender);
}
