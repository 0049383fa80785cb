/* The calls about this machine's accounts: the connection, guests, and the outbox. */
#include "engine/client/client.h"
#include "events/remote_names.h"

#include <stdio.h>

bool playlog_has_service(const playlog_client *client)
{
    return client && client->session.remote;
}

bool playlog_is_connected(const playlog_client *client)
{
    return playlog_has_service(client) && client->session.remote->is_reachable;
}

playlog_result playlog_sign_in_guest(playlog_client *client, int32_t player, playlog_gamer *gamer)
{
    if (gamer) *gamer = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    const struct session *session = &client->session;
    const struct seat *sponsor = session_seat(session, remote_first_account(session));
    if (!sponsor)
        return refuse(client, __func__, PLAYLOG_NOT_AVAILABLE,
                      "a guest needs an account that is signed in");

    struct remote_name name;
    int number = 0;
    do {
        char gamertag[PLAYLOG_GAMERTAG_SIZE + sizeof " (-2147483648)"];
        (void)snprintf(gamertag, sizeof gamertag, "%s (%d)", sponsor->gamertag, ++number);
        name = remote_name_of(span_of(gamertag), (struct span){0});
    } while (session_find_seat(session, span_of(name.text)));

    struct input call = {.event.type = EVENT_sign_in, .gamertag = span_of(name.text)};
    call.event.sign_in =
        (struct sign_in_event){session_gamer(session, call.gamertag), .wanted_player = player};
    TRY(client_submit(client, &call).result);
    if (gamer) *gamer = call.event.sign_in.seat;
    return PLAYLOG_OK;
}

playlog_result playlog_get_outbox(playlog_client *client, playlog_gamer gamer,
                                  playlog_outbox **outbox)
{
    TRY(client_clear_place(client, outbox));
    struct span name;
    TRY(client_find_gamer(client, gamer, &name));
    *outbox = view_outbox(&client->session.stored, session_gamer(&client->session, name));
    return *outbox ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_get_partner_token(playlog_client *client, const char *audience_uri,
                                         char **token)
{
    (void)audience_uri;
    if (token) *token = NULL;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    return client_begin_service(client, 0, CALL_GET_PARTNER_TOKEN, NULL, (struct continuation){0});
}
