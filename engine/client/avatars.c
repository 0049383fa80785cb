/* The calls of playlog/avatars.h but for drawing, and the change of an avatar. */
#include "engine/client/client.h"
#include "engine/views/views.h"

_Static_assert(sizeof(playlog_avatar) == sizeof(struct avatar), "they are the same bytes");
_Static_assert(PLAYLOG_AVATAR_DESCRIPTION_SIZE == DESCRIPTION_SIZE, "they are the same bytes");

playlog_result client_change_avatar(playlog_client *client, playlog_gamer gamer,
                                    const struct avatar *avatar)
{
    struct event change = {.type = EVENT_avatar_change};
    change.avatar_change = (struct avatar_change_event){gamer, .avatar = avatar_span(avatar)};
    TRY(client_submit_event(client, change));
    const struct seat *seat = session_seat(&client->session, gamer);
    if (seat->kind == SEAT_PROFILE) client_save_profile(client, seat->profile, AVATAR_BIT);
    return PLAYLOG_OK;
}

playlog_result client_bring_avatar(playlog_client *client, playlog_gamer gamer,
                                   struct span gamertag)
{
    const struct profile *profile = roster_find(&client->session.roster, gamertag);
    struct avatar avatar = profile ? profile_avatar(profile) : (struct avatar){0};
    if (!profile || session_seat(&client->session, gamer)->profile.avatar.stamp > 0)
        return PLAYLOG_OK;
    struct event change = {.type = EVENT_avatar_change};
    change.avatar_change =
        (struct avatar_change_event){gamer, 0, avatar_span(&avatar), BROUGHT_AVATAR_STAMP};
    return client_submit_event(client, change);
}

static playlog_result give_avatar(struct avatar avatar, playlog_avatar *place)
{
    if (!place) return PLAYLOG_INVALID_ARGUMENT;
    memcpy(place, &avatar, sizeof avatar);
    return PLAYLOG_OK;
}

playlog_result playlog_get_avatar(playlog_client *client, playlog_gamer gamer,
                                  playlog_avatar *avatar, playlog_avatar_description *description)
{
    TRY(client_check_place(client, avatar));
    const struct seat *seat = session_seat(&client->session, gamer);
    if (!seat) {
        explain_seat(client, gamer);
        return PLAYLOG_INVALID_ARGUMENT;
    }
    if (description) description_encode(&seat->profile.avatar.description, description->bytes);
    return give_avatar(seat_avatar(seat), avatar);
}

static playlog_result begin_local_read(playlog_client *client, const struct profile *profile,
                                       struct span gamertag, struct continuation then)
{
    playlog_found_avatar *found = view_avatar(&profile->avatar, profile->portrait, gamertag);
    return found ? client_begin_read(client, found, then, then.id) : fail_no_memory(&client->error);
}

playlog_result playlog_begin_find_avatar(playlog_client *client, const char *gamertag,
                                         playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    const struct session *session = &client->session;
    struct continuation then = {done, user, operation};
    struct span name = span_of(gamertag);
    bool asks_server = seat_reads_server(session, 0);
    /* What is known here of a gamer who is signed in may be newer than what the server has. */
    const struct seat *own = session_seat(session, asks_server ? remote_find_account(session, name)
                                                               : session_find_seat(session, name));
    if (own) return begin_local_read(client, &own->profile, name, then);
    if (asks_server) {
        TRY(client_check_gamertag(client, __func__, gamertag));
        uint32_t seat = remote_first_account(session);
        TRY(client_begin_service(client, seat, CALL_FIND_AVATAR, NULL, then));
        online_find_avatar(client->online, seat, gamertag);
        return PLAYLOG_OK;
    }
    const struct profile *profile = roster_find(&session->roster, name);
    if (!profile)
        return fail(&client->error, PLAYLOG_NOT_FOUND, "no local profile has the gamertag %s",
                    json_quote(name).text);
    client_note_gamer(client, span_of(profile->gamertag));
    return begin_local_read(client, profile, name, then);
}

playlog_result playlog_find_avatar(playlog_client *client, const char *gamertag,
                                   playlog_found_avatar **found)
{
    TRY(client_clear_place(client, found));
    playlog_operation operation = 0;
    TRY(playlog_begin_find_avatar(client, gamertag, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, found);
}

playlog_result playlog_random_avatar(uint64_t seed, playlog_avatar *avatar)
{
    return give_avatar(avatar_random(seed), avatar);
}

static bool take_description(const playlog_avatar_description *given, struct description *fields)
{
    return given && description_decode((struct span){(const char *)given, sizeof *given}, fields);
}

playlog_result playlog_avatar_from_description(const playlog_avatar_description *description,
                                               playlog_avatar *avatar)
{
    struct description fields;
    if (!take_description(description, &fields)) return PLAYLOG_INVALID_ARGUMENT;
    return give_avatar(avatar_of_description(&fields), avatar);
}

playlog_result playlog_random_description(uint64_t seed, bool is_male,
                                          playlog_avatar_description *description)
{
    if (!description) return PLAYLOG_INVALID_ARGUMENT;
    struct description fields = description_random_body(is_male, &(struct dice){seed});
    /* A game has no catalog of items, so any ids will do for the slots that must be filled. */
    for (enum item_slot slot = 0; slot < SLOT_GLASSES; slot++)
        description_set_item(&fields, slot, slot + 1);
    store_fixed(fields.fields + DESCRIPTION_CATALOG, PROTOCOL_CATALOG_MIN, 2);
    description_encode(&fields, description->bytes);
    return PLAYLOG_OK;
}

playlog_result playlog_measure_description(const playlog_avatar_description *description,
                                           bool *is_male, float *height)
{
    struct description fields;
    if (!is_male || !height || !take_description(description, &fields))
        return PLAYLOG_INVALID_ARGUMENT;
    *is_male = fields.fields[DESCRIPTION_IS_MALE];
    *height = (float)load_fixed(fields.fields + DESCRIPTION_HEIGHT, 2) / 1000;
    return PLAYLOG_OK;
}
