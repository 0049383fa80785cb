#include "engine/online/matches/venue.h"

#include <stdlib.h>

void venue_free(struct venue *venue)
{
    if (!venue) return;
    peers_clear(venue);
    free(venue->peers.items);
    free(venue);
}

playlog_result venue_prepare(playlog_client *client)
{
    struct online *online = client->online;
    if (!online->venue) online->venue = calloc(1, sizeof *online->venue);
    /* Two leaves may go ahead of the request. */
    bool has_room = online->venue && array_reserve(&online->exchanges, 3);
    return has_room ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result venue_signal(playlog_client *client, enum match_step step, uint32_t value,
                            playlog_result outcome)
{
    struct input signal = {.event.type = EVENT_match_signal};
    signal.event.match_signal = (struct match_signal_event){step, value, outcome};
    return online_submit(client, &signal);
}

void venue_list_accounts(const playlog_client *client, uint32_t owner, uint32_t players,
                         account_handle accounts[PLAYLOG_PLAYERS_MAX])
{
    uint32_t count = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct link *link = link_of(client, client->session.players[player]);
        if (!link || !(players & bit_of(player))) continue;
        accounts[count++] = link->account;
        if (link->seat != owner) continue;
        accounts[count - 1] = accounts[0];
        accounts[0] = link->account;
    }
}

/* A new ticket needs every member of the machine. */
static void keep_relay(playlog_client *client)
{
    const struct session *session = &client->session;
    struct online *online = client->online;
    struct venue *venue = online->venue;
    uint32_t players = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (match_member_of(session, session->players[player])) players |= bit_of(player);
    }
    if (players == venue->relay_players) return;
    account_handle accounts[PLAYLOG_PLAYERS_MAX] = {0};
    venue_list_accounts(client, venue->seat, players, accounts);
    venue->relay_tag = ++online->last_tag;
    if (connection_relay_open(online->connection, venue->relay_tag,
                              span_of(venue->snapshot.id.text), accounts))
        venue->relay_players = players;
}

void venue_look(playlog_client *client)
{
    if (session_online_match(&client->session).size == 0) venue_depart(client);
    if (!client->online->venue->is_open) return;
    keep_relay(client);
    peers_look(client);
    peers_flush(client->online);
    directory_look(client, session_match(&client->session));
}

void venue_handle_response(playlog_client *client, const struct response *response)
{
    struct venue *venue = client->online->venue;
    if (!venue->is_open || response->tag == 0 || response->tag != venue->relay_tag ||
        session_online_match(&client->session).size == 0)
        return;
    if (response->kind == RESPONSE_DATAGRAM) peers_take_datagram(client, response);
    for (uint32_t i = 0; response->kind == RESPONSE_RELAY_UP && i < venue->peers.count; i++)
        channel_resume(&venue->peers.items[i].channel);
    /* The directory knows why, if it can be reached. */
    if (response->kind == RESPONSE_RELAY_LOST) venue->has_lost_relay = true;
    if (response->kind == RESPONSE_RELAY_LOST || response->kind == RESPONSE_RELAY_DOWN)
        directory_hurry(client->online);
}

bool venue_is_working(const playlog_client *client)
{
    return client->online->venue->leaves > 0 && connection_is_reachable(client->online->connection);
}
