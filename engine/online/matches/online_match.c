#include "engine/online/state.h"

enum {
    /* So many frames of the streams may be in flight. The relay queues 64 for a machine. */
    FRAMES_IN_FLIGHT = 24,
    BACKLOG_MAX = 8,
};

static void send_datagram(void *context, const struct peer *peer, struct span datagram,
                          bool has_piece)
{
    const struct online *online = context;
    (void)has_piece;
    connection_relay_send(online->connection, peer->address, datagram);
}

/* The relay takes only so many frames a second. Packets that wait here can share one. */
static uint32_t share_window(void *context, uint32_t peers)
{
    const struct online *online = context;
    if (connection_relay_backlog(online->connection) >= BACKLOG_MAX) return 0;
    return peers < FRAMES_IN_FLIGHT ? FRAMES_IN_FLIGHT / peers : 1;
}

static void expedite(void *online)
{
    directory_expedite(online);
}

const struct match_network relay_network = {send_datagram, share_window, expedite,
                                            .acknowledgement_delay_ns = 0};

void online_match_list_accounts(struct online *online, uint32_t owner, uint32_t players,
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
    struct online_match *client = &online->match;
    uint32_t players = 0;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (match_member_of(session, session->players[player])) players |= bit_of(player);
    }
    if (players == client->relay_players) return;
    account_handle accounts[PLAYLOG_PLAYERS_MAX] = {0};
    online_match_list_accounts(online, client->seat, players, accounts);
    client->relay_tag = ++online->requests.last_tag;
    if (connection_relay_open(online->connection, client->relay_tag,
                              span_of(online->setup.match->snapshot.id.text), accounts))
        client->relay_players = players;
}

void online_match_poll(struct online *online)
{
    if (session_online_match(online->session).size == 0) online_leave_match(online);
    if (!online->match.is_open) return;
    keep_relay(online);
    match_client_poll(online->setup.match);
    directory_poll(online, session_match(online->session));
}

void online_match_handle_response(struct online *online, const struct response *response)
{
    struct online_match *client = &online->match;
    if (!client->is_open || response->tag == 0 || response->tag != client->relay_tag ||
        session_online_match(online->session).size == 0)
        return;
    struct match_client *match = online->setup.match;
    if (response->kind == RESPONSE_DATAGRAM)
        peers_handle_datagram(match, response->machine, buffer_span(&response->bytes));
    for (uint32_t i = 0; response->kind == RESPONSE_RELAY_UP && i < match->peers.count; i++)
        channel_resume(&match->peers.items[i].channel);
    /* The directory may know why the relay has dropped this machine. */
    if (response->kind == RESPONSE_RELAY_LOST) client->has_lost_relay = true;
    if (response->kind == RESPONSE_RELAY_LOST || response->kind == RESPONSE_RELAY_DOWN)
        directory_expedite(online);
}
