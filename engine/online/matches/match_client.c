#include "engine/online/state.h"

playlog_result match_client_signal(struct online *online, enum match_step step, uint32_t value,
                                   playlog_result outcome)
{
    return online_submit(
        online, (struct event){.type = EVENT_match_signal, .match_signal = {step, value, outcome}});
}

void match_client_list_accounts(struct online *online, uint32_t owner, uint32_t players,
                                account_handle accounts[PLAYLOG_PLAYERS_MAX])
{
    uint32_t count = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct account_state *account =
            online_account(online, online->session->players[player]);
        if (!account || !(players & bit_of(player))) continue;
        accounts[count++] = account->handle;
        if (account->seat != owner) continue;
        accounts[count - 1] = accounts[0];
        accounts[0] = account->handle;
    }
}

/* The relay's ticket names every member of this machine, so it is renewed when they change. */
static void keep_relay(struct online *online)
{
    const struct session *session = online->session;
    struct match_client *client = &online->match;
    uint32_t players = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (match_member_of(session, session->players[player])) players |= bit_of(player);
    }
    if (players == client->relay_players) return;
    account_handle accounts[PLAYLOG_PLAYERS_MAX] = {0};
    match_client_list_accounts(online, client->seat, players, accounts);
    client->relay_tag = ++online->requests.last_tag;
    if (connection_relay_open(online->connection, client->relay_tag,
                              span_of(client->snapshot.id.text), accounts))
        client->relay_players = players;
}

void match_client_poll(struct online *online)
{
    if (session_online_match(online->session).size == 0) online_leave_match(online);
    if (!online->match.is_open) return;
    keep_relay(online);
    peers_poll(online);
    peers_flush(online);
    directory_poll(online, session_match(online->session));
}

void match_client_handle_response(struct online *online, const struct response *response)
{
    struct match_client *client = &online->match;
    if (!client->is_open || response->tag == 0 || response->tag != client->relay_tag ||
        session_online_match(online->session).size == 0)
        return;
    if (response->kind == RESPONSE_DATAGRAM) peers_handle_datagram(online, response);
    for (uint32_t i = 0; response->kind == RESPONSE_RELAY_UP && i < client->peers.count; i++)
        channel_resume(&client->peers.items[i].channel);
    /* The directory may know why the relay has dropped this machine. */
    if (response->kind == RESPONSE_RELAY_LOST) client->has_lost_relay = true;
    if (response->kind == RESPONSE_RELAY_LOST || response->kind == RESPONSE_RELAY_DOWN)
        directory_expedite(online);
}
