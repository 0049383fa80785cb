/* The calls of playlog/gamers.h. */
#include "engine/client/client.h"
#include "engine/session/naming.h"

/* A profile goes by its stored spelling, so that "pell" is never a second Pell. */
static struct span known_spelling(const struct session *session, struct span name)
{
    const struct profile *profile = roster_find(&session->roster, name);
    if (profile) return span_of(profile->gamertag);
    gamer_id stored = state_find_gamer(&session->stored, name);
    if (stored) return names_get(&session->stored.gamers, stored);
    uint32_t name_id = names_find_any_case(&session->gamertags, name);
    return name_id ? names_get(&session->gamertags, name_id) : name;
}

playlog_result client_sign_in(playlog_client *client, int32_t player, const char *gamertag,
                              bool automatic, playlog_gamer *gamer)
{
    const struct session *session = &client->session;
    struct input call = {.event.type = EVENT_sign_in};
    call.event.sign_in = (struct sign_in_event){.wanted_player = player, .automatic = automatic};
    struct profile named;
    if (is_profile_name(span_of(gamertag))) {
        named = profile_named(known_spelling(session, span_of(gamertag)));
        call.gamertag = span_of(named.gamertag);
        call.event.sign_in.gamer = session_gamer(session, call.gamertag);
    }

    bool is_new =
        !roster_find(&session->roster, call.gamertag) && !session_find_seat(session, call.gamertag);
    TRY(client_submit(client, &call).result);
    if (is_new)
        client_save_profile(client, session_seat(session, call.event.sign_in.seat)->profile, 0);
    if (gamer) *gamer = call.event.sign_in.seat;
    return PLAYLOG_OK;
}

playlog_result client_note_auto_sign_in(playlog_client *client, bool is_under_way)
{
    return client_submit_event(
        client, (struct event){.type = EVENT_auto_sign_in, .auto_sign_in = {is_under_way}});
}

/* An account is not in the roster, and its server does not keep these settings. */
static playlog_result change_preference(playlog_client *client, playlog_gamer gamer,
                                        enum profile_setting setting, bool value)
{
    struct input call = {.event = seat_preferences(&client->session, gamer)};
    if (setting == SETTING_SILENT)
        call.event.account_preferences.silent = value;
    else
        call.event.account_preferences.reduced_motion = value;
    return client_submit(client, &call).result;
}

playlog_result client_change_profile(playlog_client *client, playlog_gamer gamer,
                                     enum profile_setting setting, uint32_t value)
{
    if (seat_is_account(session_seat(&client->session, gamer)) &&
        (setting == SETTING_SILENT || setting == SETTING_REDUCED_MOTION))
        return change_preference(client, gamer, setting, value);
    TRY(client_submit_event(client, (struct event){.type = EVENT_profile_change,
                                                   .profile_change = {gamer, 0, setting, value}}));
    if (setting >= SETTING_DIFFICULTY) online_send_defaults(client->online, gamer);
    client_save_profile(client, session_seat(&client->session, gamer)->profile,
                        SETTING_BIT(setting));
    return PLAYLOG_OK;
}

playlog_result playlog_sign_in(playlog_client *client, int32_t player, const char *gamertag,
                               playlog_gamer *gamer)
{
    if (gamer) *gamer = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!gamertag)
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT, "the gamertag is NULL");
    return client_sign_in(client, player, gamertag, false, gamer);
}

playlog_result playlog_sign_out(playlog_client *client, playlog_gamer gamer)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    client_write_stats(client); /* If they cannot be queued now, the timer tries again. */
    const struct seat *seat = session_seat(&client->session, gamer);
    uint32_t leaving = 0;
    do {
        leaving = seat && seat->is_signed_in ? next_to_sign_out(&client->session, gamer) : gamer;
        TRY(client_submit_event(client,
                                (struct event){.type = EVENT_sign_out, .sign_out.seat = leaving}));
    } while (leaving != gamer);
    online_sign_out(client->online, gamer);
    return PLAYLOG_OK;
}

bool playlog_is_auto_signing_in(const playlog_client *client)
{
    return client && client->session.is_auto_signing_in;
}

playlog_gamer playlog_player_gamer(const playlog_client *client, int32_t player)
{
    if (!client || player < 0 || player >= PLAYLOG_PLAYERS_MAX) return 0;
    return client->session.players[player];
}

const char *playlog_profile_name(const playlog_client *client, uint32_t index)
{
    if (!client || index >= client->session.roster.count) return NULL;
    return client->session.roster.profiles[index].gamertag;
}

playlog_result playlog_get_gamer(playlog_client *client, playlog_gamer gamer,
                                 playlog_gamer_info *info)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!info || info->size <= sizeof info->size)
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT,
                    "set the info's size to sizeof(playlog_gamer_info)");
    const struct seat *seat = session_seat(&client->session, gamer);
    if (!seat) {
        explain_seat(client, gamer);
        return PLAYLOG_INVALID_ARGUMENT;
    }

    playlog_gamer_info whole = {
        .size = info->size,
        .player = (int32_t)seat->player,
        .is_signed_in = seat->is_signed_in,
        .presence_mode = (playlog_presence_mode)seat->presence_mode,
        .presence_value = seat->presence_value,
        .is_online = seat->kind != SEAT_PROFILE,
        .is_guest = seat->kind == SEAT_GUEST,
        .privileges = seat_privileges(&client->session, gamer),
        .defaults = seat->profile.defaults,
        .is_account = seat_is_account(seat),
    };
    if (seat_seems_online(&client->session, seat)) {
        whole.is_online = true;
        whole.privileges.online_sessions = !session_is_trial(&client->session);
        whole.privileges.purchase_content = true;
    }
    memcpy(whole.gamertag, seat->gamertag, sizeof whole.gamertag);
    struct span shown = seat_shown_name(&client->session, seat);
    memcpy(whole.display_name, shown.data, shown.size);
    struct event row;
    for (struct decoder party = remote_rows(&client->session, gamer, CALL_GET_PARTY);
         decoder_next(&party, &row);)
        whole.party_size += row.type == EVENT_friend_row;
    presence_format(seat, whole.presence_text);
    memcpy(info, &whole, whole.size < sizeof whole ? whole.size : sizeof whole);
    return PLAYLOG_OK;
}

playlog_result playlog_set_presence(playlog_client *client, playlog_gamer gamer,
                                    playlog_presence_mode mode, int32_t value)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct input call = {.event.type = EVENT_presence};
    call.event.presence =
        (struct presence_event){.seat = gamer, .mode = (int32_t)mode, .value = value};
    return client_submit(client, &call).result;
}

playlog_result playlog_get_profile(playlog_client *client, playlog_gamer gamer,
                                   playlog_profile **profile)
{
    TRY(client_clear_place(client, profile));
    struct span gamertag;
    TRY(client_find_gamer(client, gamer, &gamertag));
    if (seat_is_account(session_seat(&client->session, gamer)))
        return client_read_list(client, gamer, CALL_GET_PROFILE, profile);
    struct viewer viewer = client_viewer(client);
    *profile = view_profile(&viewer, gamertag);
    return *profile ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_begin_get_profile(playlog_client *client, playlog_gamer gamer,
                                         playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (client && seat_is_account(session_seat(&client->session, gamer)))
        return client_begin_list(client, gamer, CALL_GET_PROFILE,
                                 (struct continuation){done, user, operation});
    playlog_profile *profile = NULL;
    TRY(playlog_get_profile(client, gamer, &profile));
    return client_begin_read(client, profile, (struct continuation){done, user, operation}, NULL);
}

playlog_result playlog_reset_progress(playlog_client *client, playlog_gamer gamer)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    /* Stats, and the awards that they unlock, must not come after the reset. */
    TRY(client_settle(client));
    struct input call = {.event = {.type = EVENT_progress_reset, .progress_reset.seat = gamer}};
    return client_call_and_wait(client, &call);
}

bool playlog_is_trial_mode(const playlog_client *client)
{
    return !client || session_is_trial(&client->session);
}

playlog_result playlog_simulate_trial_mode(playlog_client *client, bool simulated)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    return client_submit_event(client,
                               (struct event){.type = EVENT_trial_mode, .trial_mode = {simulated}});
}
