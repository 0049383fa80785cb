/*
 * Carrying an account's outbox to its server: one post at a time, by one process at a time. Every
 * request's ID is made from the post's identity, so whoever tries again, after whatever failure,
 * gets the first outcome and the same epoch.
 */
#include "engine/online/matches/venue.h"
#include "io/json/column_json.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>

#define PAUSE_NS_MIN SECOND_NS
#define PAUSE_NS_MAX (60 * SECOND_NS)

void courier_stop(struct courier *courier)
{
    if (courier->has_lock) file_unlock(&courier->lock);
    courier->has_lock = false;
}

static const struct outbox_entry *first_post(const playlog_client *client, const struct link *link)
{
    const struct seat *seat = session_seat(&client->session, link->seat);
    return seat ? outbox_next(&client->session.stored.outbox, seat->gamer, NULL) : NULL;
}

bool courier_is_working(const playlog_client *client, const struct link *link)
{
    bool is_pausing = !link->courier.is_busy && link->courier.has_failed &&
                      link->courier.resumes_ns > client->online->now_ns;
    return first_post(client, link) && connection_is_reachable(client->online->connection) &&
           !is_pausing;
}

static void pause_after_failure(struct online *online, struct courier *courier)
{
    courier->pause_ns = courier->has_failed && courier->pause_ns < PAUSE_NS_MAX
                            ? 2 * courier->pause_ns
                            : courier->pause_ns;
    if (!courier->has_failed) courier->pause_ns = PAUSE_NS_MIN;
    courier->has_failed = true;
    courier->resumes_ns = online->now_ns + courier->pause_ns;
    courier_stop(courier); /* Another process may fare better, as a newer version would. */
}

/* Whether the server has judged the post itself. Anything else may pass, and is tried again. */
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

/* NULL if the account has left, or another process has seen the post through. */
static const struct outbox_entry *carried_post(playlog_client *client,
                                               const struct exchange *exchange, struct link **link)
{
    *link = link_of(client, exchange->seat);
    if (!*link) return NULL;
    struct courier *courier = &(*link)->courier;
    const struct outbox_entry *entry = first_post(client, *link);
    courier->is_busy = false;
    bool is_same = entry && entry->sequence == courier->sequence &&
                   session_id_equal(&entry->session, &courier->session);
    return is_same ? entry : NULL;
}

/* The steps are 'a' to award, 'b' to begin an epoch and 'c' to commit it. */
static void send_step(playlog_client *client, struct link *link, const struct outbox_entry *entry,
                      char step, exchange_taker *take, struct connection_request request)
{
    char id[64 + 1];
    (void)snprintf(id, sizeof id, "%.32s-%" PRIx64 "-%c%" PRIx32,
                   session_id_hex(&entry->session).text, entry->sequence, step,
                   step == 'c' ? link->courier.commits : link->courier.attempt);
    request.id = span_of(id);
    link->courier.is_busy =
        online_send(client, (struct exchange){0, take, .seat = link->seat}, request);
}

static bool is_awaited(const struct session *session, const struct outbox_entry *entry)
{
    for (uint32_t i = 0;
         session_id_equal(&entry->session, &session->id) && i < session->remote->posted.count;
         i++) {
        if (session->remote->posted.items[i].sequence == entry->sequence) return true;
    }
    return false;
}

static void give_receipt(playlog_client *client, struct link *link,
                         const struct outbox_entry *entry, const struct response *response)
{
    struct event event = {.type = EVENT_receipt};
    struct receipt_event *it = &event.receipt;
    *it = (struct receipt_event){0,          outbox_entry_session(entry), entry->sequence,
                                 entry->key, outcome_of(response),        .code = response->code};
    if (response->failure.result == PLAYLOG_NOT_AVAILABLE) it->code = CODE_NOT_SUPPORTED;
    if (entry->is_award && it->code == CODE_NOT_FOUND) it->outcome = PLAYLOG_UNKNOWN_ACHIEVEMENT;
    it->changed =
        it->outcome == PLAYLOG_OK && (!entry->is_award || decode_flag(response->result, "awarded"));
    if (online_submit_about(client, link->seat, event) != PLAYLOG_OK) {
        pause_after_failure(client->online, &link->courier);
        return;
    }
    link->courier.receipt = client->session.sequence;
    link->courier.has_failed = false;
    if (client->online->is_scripted) client->online->posted_since_ns = 0;
    if (entry->is_award) {
        watch_hurry(client->online, link, CALL_GET_ACHIEVEMENTS);
        watch_hurry(client->online, link, CALL_GET_PROFILE);
    }
    if (entry->is_report) venue_signal(client, MATCH_REPORTED, 0, it->outcome);
    if (it->outcome == PLAYLOG_OK || entry->is_report || is_awaited(&client->session, entry))
        return;
    playlog_error problem;
    error_format(&problem, it->outcome, "the server has refused the queued %s \"%.*s\" with %s",
                 entry->is_award ? "award" : "rating on", SPAN_PRINT(entry->key),
                 wire_code_words.words[it->code]);
    client_report_problem(client, &problem);
}

/* An award or a `begin` under a new ID does no harm, and the old one may have been used up. */
static void try_again_later(playlog_client *client, struct link *link,
                            const struct response *response)
{
    /* Drawn, so that after a restart nobody walks through a day's refusals. */
    if (response_has_code(response, CODE_DUPLICATE_REQUEST) ||
        response_has_code(response, CODE_LIMIT_EXCEEDED))
        link->courier.attempt = random_number();
    pause_after_failure(client->online, &link->courier);
}

static void take_award(playlog_client *client, struct exchange *exchange,
                       const struct response *response)
{
    struct link *link = NULL;
    const struct outbox_entry *entry = carried_post(client, exchange, &link);
    if (entry && is_final(response))
        give_receipt(client, link, entry, response);
    else if (entry)
        try_again_later(client, link, response);
}

static void take_nothing(playlog_client *client, struct exchange *exchange,
                         const struct response *response)
{
    (void)client;
    (void)exchange;
    (void)response;
}

/* A refused commit leaves its epoch open, and an account may have only a few. */
static void abort_epoch(playlog_client *client, const struct link *link)
{
    json_put_text(json_key(online_arguments(client), "gameplay"), link->courier.epoch);
    struct connection_request request = {.operation = OP_leaderboards_game_abort};
    online_send(client, (struct exchange){0, take_nothing, .seat = link->seat}, request);
}

static void take_limit_inquiry(playlog_client *client, struct exchange *exchange,
                               const struct response *response)
{
    struct link *link = NULL;
    const struct outbox_entry *entry = carried_post(client, exchange, &link);
    if (entry && response_has_code(response, CODE_DUPLICATE_REQUEST)) {
        abort_epoch(client, link);
        give_receipt(client, link, entry, &(struct response){.code = CODE_LIMIT_EXCEEDED});
    } else if (entry) {
        pause_after_failure(client->online, &link->courier);
    }
}

/*
 * The limit is either on the post, for good, or on the title's request IDs, for now. Only the first
 * uses the ID up. Another operation under that ID shows which, and without arguments does nothing.
 */
static void inquire_about_limit(playlog_client *client, struct link *link,
                                const struct outbox_entry *entry)
{
    online_arguments(client);
    send_step(client, link, entry, 'c', take_limit_inquiry,
              (struct connection_request){.operation = OP_leaderboards_game_begin});
}

static void move_to_next_epoch(playlog_client *client, struct link *link)
{
    abort_epoch(client, link);
    link->courier.attempt++;
    link->courier.commits++;
}

static void take_commit(playlog_client *client, struct exchange *exchange,
                        const struct response *response)
{
    struct link *link = NULL;
    const struct outbox_entry *entry = carried_post(client, exchange, &link);
    if (!entry) return;
    struct courier *courier = &link->courier;
    if (response_has_code(response, CODE_LIMIT_EXCEEDED)) {
        inquire_about_limit(client, link, entry);
    } else if (response_has_code(response, CODE_NOT_FOUND) && !courier->has_renewed_epoch) {
        /* An epoch that has expired gets the same code as a board that does not exist. */
        courier->has_renewed_epoch = true;
        move_to_next_epoch(client, link);
    } else if (is_final(response)) {
        if (outcome_of(response) != PLAYLOG_OK) abort_epoch(client, link);
        give_receipt(client, link, entry, response);
    } else {
        /* An inquiry has used the ID, or the server keeps no outcomes, and so has no sums. */
        if (response_has_code(response, CODE_DUPLICATE_REQUEST)) move_to_next_epoch(client, link);
        pause_after_failure(client->online, courier);
    }
}

static void put_rating(struct json_writer *json, const struct link *link,
                       const struct outbox_entry *entry)
{
    json_begin_array(json_key(json, "entries"));
    json_begin_object(json);
    json_put_text(json_key(json, "userId"), link->user_id);
    put_entry_members(json, entry->key, entry->mode, entry->rating, entry->columns);
    json_end_object(json);
    json_end_array(json);
}

static void put_report(struct json_writer *json, const struct outbox_entry *entry)
{
    json_put_raw(json_key(json, "entries"), entry->columns);
    json_begin_object(json_key(json, "arbitration"));
    json_put_string(json_key(json, "session"), entry->key);
    json_put_int(json_key(json, "revision"), entry->rating);
    json_end_object(json);
}

static void take_epoch(playlog_client *client, struct exchange *exchange,
                       const struct response *response)
{
    struct link *link = NULL;
    const struct outbox_entry *entry = carried_post(client, exchange, &link);
    if (!entry) return;
    struct span epoch;
    if (outcome_of(response) != PLAYLOG_OK && is_final(response)) {
        give_receipt(client, link, entry, response);
        return;
    }
    if (outcome_of(response) != PLAYLOG_OK || !decode_id(response->result, "gameplay", &epoch)) {
        try_again_later(client, link, response);
        return;
    }
    memcpy(link->courier.epoch, epoch.data, USER_ID_DIGITS);
    struct json_writer *json = online_arguments(client);
    json_put_string(json_key(json, "gameplay"), epoch);
    struct connection_request request = {.operation = OP_leaderboards_game_commit};
    if (entry->is_report) {
        request.capability = CAPABILITY_ranked_arbitration;
        put_report(json, entry);
    } else {
        put_rating(json, link, entry);
    }
    send_step(client, link, entry, 'c', take_commit, request);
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
    bool fits = count <= WIRE_COLUMNS_MAX && text.size <= WIRE_COLUMNS_SIZE_MAX;
    buffer_free(&text);
    return fits;
}

void put_entry_members(struct json_writer *json, struct span board, int32_t mode, int64_t rating,
                       struct span columns)
{
    json_put_string(json_key(json, "key"), board);
    json_put_int(json_key(json, "mode"), mode);
    json_put_int(json_key(json, "rating"), rating);
    json_put_wire_columns(json_key(json, "columns"), columns);
}

static void carry(playlog_client *client, struct link *link, const struct outbox_entry *entry)
{
    struct courier *courier = &link->courier;
    if (entry->sequence != courier->sequence ||
        !session_id_equal(&entry->session, &courier->session)) {
        courier->session = entry->session;
        courier->sequence = entry->sequence;
        courier->attempt = 0;
        courier->commits = 0;
        courier->has_renewed_epoch = false;
    }
    struct json_writer *json = online_arguments(client);
    if (entry->is_award) {
        json_put_string(json_key(json, "key"), entry->key);
        send_step(client, link, entry, 'a', take_award,
                  (struct connection_request){.operation = OP_achievements_award});
        return;
    }
    json_put_text(json_key(json, "kind"), "local");
    struct connection_request request = {.operation = OP_leaderboards_game_begin};
    request.participants[0] = link->account;
    send_step(client, link, entry, 'b', take_epoch, request);
}

/* It is held only while there is something to carry. A store in memory is nobody else's. */
static bool take_lock(const playlog_client *client, struct link *link)
{
    struct courier *courier = &link->courier;
    if (courier->has_lock || !client->info.is_saving) return true;
    const struct session *session = &client->session;
    struct span name = names_get(&session->gamertags, session_seat(session, link->seat)->name_id);
    struct path path;
    playlog_error error;
    if (path_format(&path, &error, "%s/outbox-%s.lock", client->locations.store.text,
                    strrchr(name.data, '@') + 1) != PLAYLOG_OK)
        return true;
    playlog_result result = file_try_lock(path.text, &courier->lock, &error);
    courier->has_lock = result == PLAYLOG_OK;
    /* Where there can be no lock, the IDs still keep two carriers from doing harm. */
    return result != PLAYLOG_INVALID_OPERATION;
}

static bool awaits_receipt(const struct session *session, const struct courier *courier)
{
    return session_in_flight(session) > 0 &&
           session->pending.items[session->pending_first].sequence <= courier->receipt;
}

void courier_look(playlog_client *client, struct link *link)
{
    struct online *online = client->online;
    struct courier *courier = &link->courier;
    if (courier->is_busy || awaits_receipt(&client->session, courier)) return;
    const struct outbox_entry *entry = first_post(client, link);
    if (!entry || !connection_is_reachable(online->connection)) {
        courier_stop(courier);
        return;
    }
    /* Its receipt may be further on in the log, and older than the server's memory of IDs. */
    if (log_reader_has_more(&client->reader) || log_writer_has_results(client->writer)) {
        look_again_at(online, 0);
        return;
    }

    if (courier->receipt != 0 && client->session.failed_through >= courier->receipt)
        pause_after_failure(online, courier);
    courier->receipt = 0;
    if (courier->resumes_ns <= online->now_ns && !take_lock(client, link))
        courier->resumes_ns = online->now_ns + PAUSE_NS_MIN / 4;
    if (courier->resumes_ns <= online->now_ns)
        carry(client, link, entry);
    else
        look_again_at(online, courier->resumes_ns);
}
