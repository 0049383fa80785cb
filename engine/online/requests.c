/* The session's calls as operations of the protocol, and their results as answers. */
#include "engine/online/online.h"

enum {
    PAGE_ROWS = 32
};

#define NO_LIST CALL_COUNT

static const struct request_kind {
    enum operation_id operation;
    enum service_call changes; /* the list that is read before it completes */
} kinds[CALL_COUNT] = {
    [CALL_GET_FRIENDS] = {OP_friends_list, NO_LIST},
    [CALL_FIND_GAMER] = {OP_gamer_lookup, NO_LIST},
    [CALL_GET_PROFILE] = {OP_profile_get, NO_LIST},
    [CALL_GET_ACHIEVEMENTS] = {OP_achievements_list, NO_LIST},
    [CALL_LIST_BOARDS] = {OP_leaderboards_list, NO_LIST},
    [CALL_READ_BOARD] = {OP_leaderboards_read, NO_LIST},
    [CALL_GET_BLOCKED] = {OP_privacy_list, NO_LIST},
    [CALL_GET_MESSAGES] = {OP_messages_list, NO_LIST},
    [CALL_GET_INVITATIONS] = {OP_invites_list, NO_LIST},
    [CALL_GET_PARTY] = {OP_parties_get, NO_LIST},
    [CALL_ADD_FRIEND] = {OP_friends_add, CALL_GET_FRIENDS},
    [CALL_REMOVE_FRIEND] = {OP_friends_remove, CALL_GET_FRIENDS},
    [CALL_BLOCK] = {OP_privacy_block, CALL_GET_BLOCKED},
    [CALL_UNBLOCK] = {OP_privacy_unblock, CALL_GET_BLOCKED},
    [CALL_REVIEW] = {OP_reviews_submit, NO_LIST},
    [CALL_SEND_MESSAGE] = {OP_messages_send, NO_LIST},
    [CALL_READ_MESSAGE] = {OP_messages_read, CALL_GET_MESSAGES},
    [CALL_DELETE_MESSAGE] = {OP_messages_delete, CALL_GET_MESSAGES},
    [CALL_INVITE_TO_PARTY] = {OP_parties_invite, CALL_GET_PARTY},
    [CALL_JOIN_PARTY] = {OP_parties_accept, CALL_GET_PARTY},
    [CALL_DECLINE_PARTY] = {OP_parties_decline, CALL_GET_PARTY},
    [CALL_LEAVE_PARTY] = {OP_parties_leave, CALL_GET_PARTY},
    [CALL_SET_STATUS] = {OP_presence_status, NO_LIST},
    [CALL_SET_ZONE] = {OP_profile_set_gamer_zone, CALL_GET_PROFILE},
    [CALL_SEND_INVITATION] = {OP_invites_send, NO_LIST},
    [CALL_ACCEPT_INVITATION] = {OP_invites_accept, NO_LIST},
    [CALL_DISMISS_INVITATION] = {OP_invites_dismiss, CALL_GET_INVITATIONS},
    [CALL_BROWSE_BOARD] = {OP_leaderboards_read, NO_LIST},
    [CALL_READ_CARD] = {OP_profile_get, NO_LIST},
};

static void take_late_answer(playlog_client *client, struct exchange *exchange,
                             const struct response *response)
{
    online_answer(client,
                  (struct answer_event){exchange->seat, exchange->request, exchange->call,
                                        .outcome = outcome_of(response)},
                  NULL);
}

/* A call whose answer could not be recorded must still complete. */
static void answer_later(playlog_client *client, const struct answer_event *answer)
{
    struct exchange *late = online_add(client, (struct exchange){0, take_late_answer, answer->seat,
                                                                 (enum service_call)answer->request,
                                                                 .call = answer->call});
    if (late) online_sent(client, late, false);
}

void online_answer(playlog_client *client, struct answer_event answer, const struct decoded *rows)
{
    struct link *link = link_of(client, answer.seat);
    struct known_rows *known = link && rows ? &link->known[answer.request] : NULL;
    answer.has_rows = known && !known_rows_equal(known, &rows->rows);
    if (answer.has_rows && known_rows_submit(client, known, &rows->rows) != PLAYLOG_OK)
        answer = (struct answer_event){answer.seat, answer.request, answer.call,
                                       .outcome = PLAYLOG_NO_MEMORY};

    /* A poll that finds nothing new is no event. */
    const struct latest *latest =
        remote_latest(&client->session, answer.seat, (enum service_call)answer.request);
    if (answer.call == 0 && !answer.has_rows &&
        (!link || latest->has_come || latest->outcome == answer.outcome))
        return;
    playlog_result result =
        online_submit(client, &(struct input){.event = {.type = EVENT_answer, .answer = answer}});
    if (result == PLAYLOG_OK && answer.has_rows) known_rows_set(known, &rows->rows);
    if (result != PLAYLOG_OK && answer.call != 0) answer_later(client, &answer);
    client_deliver(client);
}

void online_volunteer(playlog_client *client, uint32_t seat, enum service_call request,
                      const struct json *result)
{
    struct decoded rows = {0};
    if (decode_result(request, result, &rows) && !rows.rows.failed)
        online_answer(client, (struct answer_event){.seat = seat, .request = request}, &rows);
    decoded_free(&rows);
}

static playlog_result decode(playlog_client *client, struct exchange *exchange,
                             const struct response *response)
{
    struct decoded *decoded = &exchange->decoded;
    TRY(outcome_of(response));
    if (!link_of(client, exchange->seat)) return PLAYLOG_SIGNED_OUT;
    decoded->omits_texts = client->session.catalog.present;
    if (!decode_result(exchange->request, response->result, decoded))
        return fail(&client->online->failure, PLAYLOG_NETWORK,
                    "the server's answer to %s is malformed",
                    protocol_operations[kinds[exchange->request].operation].name);
    return decoded->rows.failed || decoded->texts.pairs.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

static bool send_exchange(playlog_client *client, struct exchange exchange)
{
    const struct request_kind *kind = &kinds[exchange.request];
    return online_send(client, exchange, (struct connection_request){.operation = kind->operation});
}

static bool send_list_request(playlog_client *client, struct exchange exchange)
{
    struct json_writer *json = online_arguments(client);
    if (exchange.request == CALL_GET_PROFILE)
        json_put_text(json_key(json, "gamertag"),
                      session_seat(&client->session, exchange.seat)->gamertag);
    if (exchange.request == CALL_GET_MESSAGES || exchange.request == CALL_GET_INVITATIONS) {
        json_put_uint(json_key(json, "start"), exchange.decoded.next_start);
        json_put_uint(json_key(json, "limit"), PAGE_ROWS);
    }
    return send_exchange(client, exchange);
}

static void keep_texts(struct link *link, struct decoded *decoded)
{
    struct message_texts earlier = link->texts;
    link->texts = decoded->texts;
    decoded->texts = earlier;
}

static void take_list(playlog_client *client, struct exchange *exchange,
                      const struct response *response)
{
    struct link *link = link_of(client, exchange->seat);
    playlog_result outcome = decode(client, exchange, response);
    /* The exchange has just left the table, so there is room for it. */
    if (outcome == PLAYLOG_OK && exchange->decoded.next_start > 0 &&
        send_list_request(client, *exchange)) {
        exchange->decoded = (struct decoded){0};
        return;
    }
    bool is_own = exchange->follows == exchange->request;
    struct answer_event answer = {exchange->seat, exchange->request, is_own ? exchange->call : 0,
                                  outcome, .code = response->code};
    /* A read that has been overtaken by a later one must not undo it. */
    bool is_newest = outcome == PLAYLOG_OK &&
                     (uint64_t)exchange->number > link->answered_tags[exchange->request];
    if (is_newest) link->answered_tags[exchange->request] = (uint64_t)exchange->number;
    if (is_newest && exchange->request == CALL_GET_MESSAGES) keep_texts(link, &exchange->decoded);
    /* Without the server, what the store has of an account's achievements is still an answer. */
    if (exchange->request == CALL_GET_ACHIEVEMENTS && outcome == PLAYLOG_NETWORK)
        answer.outcome = PLAYLOG_OK;
    if (link) watch_rest(client->online, link, exchange->request, outcome);

    online_answer(client, answer, is_newest ? &exchange->decoded : NULL);
    if (is_newest && exchange->request == CALL_GET_ACHIEVEMENTS) mirror_awards(client, exchange);
    if (!is_own)
        online_answer(
            client,
            (struct answer_event){exchange->seat, exchange->follows, .call = exchange->call}, NULL);
}

static void read_list_after(playlog_client *client, uint32_t seat, enum service_call list,
                            enum service_call follows, uint64_t call)
{
    struct exchange exchange = {
        0, take_list, seat, list, call, follows, .number = (int64_t)client->online->last_tag + 1};
    exchange.outbox_changes = client->session.stored.outbox.changes;
    struct link *link = link_of(client, seat);
    if (send_list_request(client, exchange) && link) link->polls_ns[list] = UNDER_WAY;
}

void online_read_list(playlog_client *client, uint32_t seat, enum service_call list, uint64_t call)
{
    read_list_after(client, seat, list, list, call);
}

static void take_result(playlog_client *client, struct exchange *exchange,
                        const struct response *response)
{
    playlog_result outcome = decode(client, exchange, response);
    enum service_call changed = kinds[exchange->request].changes;
    if (outcome == PLAYLOG_OK && exchange->request == CALL_ACCEPT_INVITATION)
        watch_hurry(client->online, link_of(client, exchange->seat), CALL_GET_INVITATIONS);
    if (outcome == PLAYLOG_OK &&
        (exchange->request == CALL_BLOCK || exchange->request == CALL_SEND_INVITATION))
        watch_hurry(client->online, link_of(client, exchange->seat), CALL_GET_FRIENDS);
    if (outcome == PLAYLOG_OK && exchange->request == CALL_SET_STATUS)
        accounts_keep_status(client, exchange->seat, response->result);
    if (outcome == PLAYLOG_OK && changed != NO_LIST) {
        read_list_after(client, exchange->seat, changed, exchange->request, exchange->call);
        return;
    }
    struct answer_event answer = {exchange->seat, exchange->request, exchange->call, outcome,
                                  .code = response->code};
    online_answer(client, answer, outcome == PLAYLOG_OK ? &exchange->decoded : NULL);
}

void online_ask(playlog_client *client, uint32_t seat, enum service_call request, uint64_t call)
{
    send_exchange(client, (struct exchange){0, take_result, seat, request, .call = call});
}

static void put_listed_gamers(playlog_client *client, const playlog_query *query,
                              struct json_writer *json)
{
    const struct session *session = &client->session;
    json_begin_array(json_key(json, "gamers"));
    for (uint32_t i = 0; i < query->gamertag_count; i++)
        json_put_text(json, query->gamertags[i]);
    for (uint32_t player = 0;
         query->scope == PLAYLOG_SCOPE_SIGNED_IN && player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat_is_account(seat)) json_put_text(json, seat->gamertag);
    }
    json_end_array(json);
}

void online_read_board(playlog_client *client, uint32_t seat, enum service_call request,
                       const playlog_query *query, uint64_t call)
{
    struct json_writer *json = online_arguments(client);
    json_put_text(json_key(json, "key"), query->board);
    json_put_int(json_key(json, "mode"), query->mode);
    json_put_uint(json_key(json, "start"), query->start);
    json_put_uint(json_key(json, "size"), query->page_size);
    if (query->around) json_put_text(json_key(json, "pivot"), query->around);
    if (query->scope != PLAYLOG_SCOPE_EVERYONE) put_listed_gamers(client, query, json);
    online_ask(client, seat, request, call);
}

static void take_picture(playlog_client *client, struct exchange *exchange,
                         const struct response *response)
{
    client->online->picture = buffer_span(&response->bytes);
    online_answer(client,
                  (struct answer_event){exchange->seat, CALL_GET_PICTURE, exchange->call,
                                        outcome_of(response), .code = response->code},
                  NULL);
    client->online->picture = (struct span){0};
}

void online_fetch(playlog_client *client, uint32_t seat, struct span hash, uint64_t call)
{
    struct exchange *exchange =
        online_add(client, (struct exchange){0, take_picture, seat, .call = call});
    if (exchange)
        online_sent(client, exchange,
                    connection_fetch(client->online->connection, exchange->tag,
                                     link_of(client, seat)->account, hash));
}
