/* The ways into an online match, and out of it. */
#include "engine/online/matches/venue.h"

static void answer(playlog_client *client, const struct exchange *exchange,
                   const struct response *response, playlog_result outcome)
{
    struct answer_event it = {exchange->seat, exchange->request, exchange->call, outcome,
                              .code = response->code};
    online_answer(client, it, outcome == PLAYLOG_OK ? &exchange->decoded : NULL);
}

static void put_kind(struct json_writer *json, bool is_ranked)
{
    json_put_text(json_key(json, "kind"), is_ranked ? "ranked" : "player");
}

/* The exchange's number is where the page starts. */
static bool ask_for_page(playlog_client *client, struct exchange exchange)
{
    const struct search *search = &client->online->venue->search;
    int64_t missing = search->max_listings - exchange.number;
    struct json_writer *json = online_arguments(client);
    put_kind(json, search->is_ranked);
    put_properties(json, &search->settings);
    json_put_uint(json_key(json, "localCount"), search->local_count);
    json_put_int(json_key(json, "start"), exchange.number);
    json_put_int(json_key(json, "limit"), missing < LISTINGS_A_PAGE ? missing : LISTINGS_A_PAGE);
    return online_send(client, exchange,
                       (struct connection_request){.operation = OP_sessions_find});
}

static void take_page(playlog_client *client, struct exchange *exchange,
                      const struct response *response)
{
    playlog_result outcome = directory_decode(client, exchange, response, NULL);
    exchange->number += LISTINGS_A_PAGE;
    bool goes_on = outcome == PLAYLOG_OK && decode_flag(response->result, "more") &&
                   exchange->number < client->online->venue->search.max_listings;
    if (goes_on && ask_for_page(client, *exchange))
        exchange->decoded = (struct decoded){0}; /* The next exchange has the rows. */
    else
        answer(client, exchange, response, outcome);
}

static void take_opening(playlog_client *client, struct exchange *exchange,
                         const struct response *response)
{
    struct snapshot snapshot = {.revision = 0};
    playlog_result outcome = directory_decode(client, exchange, response, &snapshot);
    if (outcome == PLAYLOG_OK) directory_enter(client->online, exchange->seat, &snapshot);
    /* It may have gone through, and only its answer been lost. */
    if (may_pass(outcome) && exchange->request != CALL_CREATE_MATCH)
        client->online->venue->tie.seat = exchange->seat;
    if (outcome == PLAYLOG_INVALID_OPERATION && exchange->request != CALL_CREATE_MATCH)
        outcome = PLAYLOG_MATCH_NOT_JOINABLE;
    struct link *link = link_of(client, exchange->seat);
    if (link && exchange->request == CALL_JOIN_INVITED)
        watch_hurry(client->online, link, CALL_GET_INVITATIONS);
    answer(client, exchange, response, outcome);
}

/* The relay stays up until now, so that the last datagrams go out. */
static void take_leave(playlog_client *client, struct exchange *exchange,
                       const struct response *response)
{
    struct venue *venue = client->online->venue;
    venue->leaves--;
    if (exchange->number != venue->serial) return;
    connection_relay_close(client->online->connection);
    if (!may_pass(outcome_of(response))) venue->tie.seat = 0;
}

static void cut_tie(playlog_client *client)
{
    struct venue *venue = client->online->venue;
    json_put_text(json_key(online_arguments(client), "session"), venue->tie.match.text);
    if (online_send(client,
                    (struct exchange){0, take_leave, venue->tie.seat, .number = venue->serial},
                    (struct connection_request){.operation = OP_sessions_leave}))
        venue->leaves++;
    else
        connection_relay_close(client->online->connection);
}

void venue_depart(playlog_client *client)
{
    struct venue *venue = client->online->venue;
    if (!venue || !venue->is_open) return;
    peers_say_goodbye(client);
    peers_clear(venue);
    venue->is_open = false;
    cut_tie(client);
}

void venue_let_go(playlog_client *client, uint32_t seat)
{
    if (client->online->venue && client->online->venue->seat == seat) venue_depart(client);
}

static struct connection_request write_creation(playlog_client *client,
                                                const struct match_request_event *it)
{
    struct match_settings settings = SETTINGS_OF(it);
    struct json_writer *json = online_arguments(client);
    put_kind(json, it->kind == PLAYLOG_MATCH_RANKED);
    put_settings(json, &settings);
    if (settings.migrates) json_put_bool(json_key(json, "allowHostMigration"), true);
    return (struct connection_request){.operation = OP_sessions_create,
                                       .capability = settings.migrates ? CAPABILITY_host_migration
                                                                       : CAPABILITY_none};
}

/*
 * After a crash the directory may still have this machine in the match, and would hand it its old
 * place, to which the others have streams half way through. So it leaves first.
 */
static struct connection_request write_join(playlog_client *client,
                                            const struct match_request_event *it)
{
    struct venue *venue = client->online->venue;
    const struct accepted_invitation *invitation = &client->session.matches->invitation;
    bool is_invited = it->request == CALL_JOIN_INVITED;
    struct span id = is_invited ? span_of(invitation->match) : it->id;
    venue->tie = (struct tie){.seat = it->seat};
    memcpy(venue->tie.match.text, id.data, id.size);
    cut_tie(client);

    struct json_writer *json = online_arguments(client);
    json_put_string(json_key(json, "session"), id);
    if (!is_invited) return (struct connection_request){.operation = OP_sessions_join};
    json_put_text(json_key(json, "invite"), invitation->id);
    return (struct connection_request){.operation = OP_sessions_join_invited};
}

void venue_request(playlog_client *client, const struct match_request_event *it)
{
    struct venue *venue = client->online->venue;
    struct exchange exchange = {0, take_opening, it->seat, (enum service_call)it->request,
                                .call = client->session.sequence};
    /* An account can be in one match, and an earlier leave may not have reached the server. */
    venue_depart(client);
    if (venue->leaves == 0 && link_of(client, venue->tie.seat)) cut_tie(client);

    if (it->request == CALL_FIND_MATCHES) {
        venue->search = (struct search){it->kind == PLAYLOG_MATCH_RANKED, count_bits(it->players),
                                        it->max_listings, SETTINGS_OF(it)};
        exchange.take = take_page;
        ask_for_page(client, exchange);
        return;
    }
    struct connection_request request =
        it->request == CALL_CREATE_MATCH ? write_creation(client, it) : write_join(client, it);
    venue_list_accounts(client, it->seat, it->players, request.participants);
    online_send(client, exchange, request);
}

static void take_acceptance(playlog_client *client, struct exchange *exchange,
                            const struct response *response)
{
    playlog_result outcome = outcome_of(response);
    if (outcome == PLAYLOG_OK &&
        !decode_result(CALL_ACCEPT_INVITATION, response->result, &exchange->decoded))
        outcome =
            fail(&client->online->failure, PLAYLOG_NETWORK, "the server's invitation is malformed");
    if (!link_of(client, exchange->seat)) outcome = PLAYLOG_SIGNED_OUT;
    answer(client, exchange, response, exchange->decoded.rows.failed ? PLAYLOG_NO_MEMORY : outcome);
}

static void take_offer(playlog_client *client, struct exchange *exchange,
                       const struct response *response)
{
    struct span invitation;
    if (outcome_of(response) != PLAYLOG_OK || !decode_id(response->result, "invite", &invitation)) {
        take_acceptance(client, exchange, response); /* It fails in the same ways. */
        return;
    }
    json_put_string(json_key(online_arguments(client), "invite"), invitation);
    exchange->take = take_acceptance;
    online_send(client, *exchange, (struct connection_request){.operation = OP_invites_accept});
}

void venue_ask_to_join(playlog_client *client, uint32_t seat, const char *gamertag)
{
    json_put_text(json_key(online_arguments(client), "gamertag"), gamertag);
    online_send(
        client,
        (struct exchange){0, take_offer, seat, CALL_JOIN_FRIEND, .call = client->session.sequence},
        (struct connection_request){.operation = OP_invites_join_friend});
}
