/* The calls about other gamers: lookup, pictures, friends, parties and messages. */
#include "engine/client/client.h"
#include "events/remote_names.h"

#include <stdlib.h>

playlog_result client_check_gamertag(playlog_client *client, const char *function,
                                     const char *gamertag)
{
    size_t size = span_of(gamertag).size;
    if (size > 0 && size <= PROTOCOL_GAMERTAG_SIZE_MAX) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                  "an account's gamertag has 1 to %d bytes", PROTOCOL_GAMERTAG_SIZE_MAX);
}

/* XNA's games read the profile of anyone on a board or in a match, and expect no failure. */
static playlog_result begin_local_lookup(playlog_client *client, const char *gamertag,
                                         struct continuation then)
{
    struct span name;
    TRY(client_take_key(client, "playlog_find_gamer", "gamertag", gamertag, &name));
    client_note_gamer(client, name);
    struct viewer viewer = client_viewer(client);
    playlog_profile *profile = view_profile(&viewer, name);
    return profile ? client_begin_read(client, profile, then, NULL)
                   : fail_no_memory(&client->error);
}

playlog_result playlog_begin_find_gamer(playlog_client *client, const char *gamertag,
                                        playlog_callback *done, void *user,
                                        playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (gamertag && client->session.is_xna_port && !remote_first_account(&client->session))
        return begin_local_lookup(client, gamertag, (struct continuation){done, user, operation});
    if (client->session.remote) TRY(client_check_gamertag(client, __func__, gamertag));
    const char *const pairs[] = {"gamertag", gamertag, NULL};
    return client_begin_about(client, remote_first_account(&client->session), CALL_FIND_GAMER,
                              pairs, (struct continuation){done, user, operation});
}

playlog_result playlog_find_gamer(playlog_client *client, const char *gamertag,
                                  playlog_profile **profile)
{
    TRY(client_clear_place(client, profile));
    playlog_operation operation = 0;
    TRY(playlog_begin_find_gamer(client, gamertag, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, profile);
}

playlog_result playlog_begin_fetch_picture(playlog_client *client, playlog_gamer gamer,
                                           const char *hash, playlog_callback *done, void *user,
                                           playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct digest parsed;
    if (!digest_parse(span_of(hash), &parsed))
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "a picture's hash has 64 hex digits; an empty one means that there is none");
    TRY(client_begin_service(client, gamer, CALL_GET_PICTURE, NULL,
                             (struct continuation){done, user, operation}));
    online_fetch_picture(client->online, gamer, span_of(digest_hex(&parsed).text));
    return PLAYLOG_OK;
}

playlog_result playlog_fetch_picture(playlog_client *client, playlog_gamer gamer, const char *hash,
                                     playlog_picture **picture)
{
    TRY(client_clear_place(client, picture));
    playlog_operation operation = 0;
    TRY(playlog_begin_fetch_picture(client, gamer, hash, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, picture);
}

static bool seems_online(const playlog_client *client, playlog_gamer gamer)
{
    const struct seat *seat = session_seat(&client->session, gamer);
    return seat_seems_online(&client->session, seat) && seat->is_signed_in;
}

/* Gives a polled list's latest rows, and waits for the server only if none have come yet. */
static playlog_result get_list(playlog_client *client, playlog_gamer gamer, enum service_call list,
                               void *place)
{
    TRY(client_clear_place(client, place));
    if (!remote_latest(&client->session, gamer, list)->has_succeeded &&
        !seems_online(client, gamer))
        return client_read_list(client, gamer, list, place);
    void *result = NULL;
    bool had_memory = client_make_result(client, gamer, list, NULL, &result) == PLAYLOG_OK;
    memcpy(place, &result, sizeof result);
    return had_memory ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_get_friends(playlog_client *client, playlog_gamer gamer,
                                   playlog_friends **friends)
{
    return get_list(client, gamer, CALL_GET_FRIENDS, friends);
}

playlog_result playlog_get_party(playlog_client *client, playlog_gamer gamer,
                                 playlog_friends **members)
{
    return get_list(client, gamer, CALL_GET_PARTY, members);
}

playlog_result playlog_get_party_inviters(playlog_client *client, playlog_gamer gamer,
                                          playlog_friends **inviters)
{
    /* They come with the party's list. */
    TRY(playlog_get_party(client, gamer, inviters));
    free(*inviters);
    *inviters = view_party_inviters(&client->session, gamer);
    return *inviters ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_get_blocked(playlog_client *client, playlog_gamer gamer,
                                   playlog_friends **blocked)
{
    return get_list(client, gamer, CALL_GET_BLOCKED, blocked);
}

playlog_result playlog_get_messages(playlog_client *client, playlog_gamer gamer,
                                    playlog_messages **messages)
{
    return get_list(client, gamer, CALL_GET_MESSAGES, messages);
}

playlog_result playlog_is_friend(playlog_client *client, playlog_gamer gamer, const char *gamertag,
                                 bool *is_friend)
{
    TRY(client_check_place(client, is_friend));
    *is_friend = false;
    if (seems_online(client, gamer)) return PLAYLOG_OK;
    /* XNA looks at the other gamer only once this one has an account. */
    const struct seat *seat = session_seat(&client->session, gamer);
    if (!seat_is_account(seat))
        return client_begin_service(client, gamer, CALL_IS_FRIEND, NULL, (struct continuation){0});
    TRY(client_check_gamertag(client, __func__, gamertag));

    playlog_friends *friends = NULL;
    TRY(playlog_get_friends(client, gamer, &friends));
    for (uint32_t i = 0; i < friends->count; i++) {
        const playlog_friend *it = friends->items[i];
        if (!(it->flags & PLAYLOG_FRIEND_ACCEPTED) ||
            !span_equal_ignoring_case(span_of(it->gamertag), span_of(gamertag)))
            continue;
        *is_friend = true;
        client_note_gamer(client, span_of(remote_name_of(span_of(it->gamertag), span_of("")).text));
    }
    free(friends);
    return PLAYLOG_OK;
}

/* Returns the id of the party to which `inviter` has invited the gamer, or an empty text. */
static struct hex party_of_inviter(const struct session *session, playlog_gamer gamer,
                                   const char *inviter)
{
    struct hex party = {{0}};
    struct event row;
    for (struct decoder rows = remote_rows(session, gamer, CALL_GET_PARTY);
         decoder_next(&rows, &row);) {
        bool is_theirs = row.type == EVENT_invitation_row &&
                         span_equal_ignoring_case(row_gamertag(session, &row), span_of(inviter));
        if (is_theirs && row.invitation_row.id.size == PROTOCOL_ID_DIGITS)
            memcpy(party.text, row.invitation_row.id.data, PROTOCOL_ID_DIGITS);
    }
    return party;
}

static playlog_result check_subject(playlog_client *client, const char *function,
                                    playlog_social_action action, const char *subject)
{
    struct span text = span_of(subject);
    if (action == PLAYLOG_SET_DISPLAY_NAME)
        return subject && !subject[0] ? PLAYLOG_OK
                                      : client_check_display_name(client, function, text);
    if (text.size > 0 && text.size <= PROTOCOL_GAMERTAG_SIZE_MAX) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT, "the subject must have 1 to %d bytes",
                  PROTOCOL_GAMERTAG_SIZE_MAX);
}

playlog_result playlog_begin_act(playlog_client *client, playlog_gamer gamer,
                                 playlog_social_action action, const char *subject,
                                 playlog_callback *done, void *user, playlog_operation *operation)
{
    static const struct {
        enum service_call request;
        const char *subject_name;
        const char *verdict;
    } actions[] = {
        [PLAYLOG_ADD_FRIEND] = {CALL_ADD_FRIEND, "gamertag", NULL},
        [PLAYLOG_REMOVE_FRIEND] = {CALL_REMOVE_FRIEND, "gamertag", NULL},
        [PLAYLOG_BLOCK] = {CALL_BLOCK, "gamertag", NULL},
        [PLAYLOG_UNBLOCK] = {CALL_UNBLOCK, "gamertag", NULL},
        [PLAYLOG_PREFER] = {CALL_REVIEW, "gamertag", "prefer"},
        [PLAYLOG_AVOID] = {CALL_REVIEW, "gamertag", "avoid"},
        [PLAYLOG_CLEAR_REVIEW] = {CALL_REVIEW, "gamertag", "clear"},
        [PLAYLOG_MARK_READ] = {CALL_READ_MESSAGE, "message", NULL},
        [PLAYLOG_DELETE_MESSAGE] = {CALL_DELETE_MESSAGE, "message", NULL},
        [PLAYLOG_INVITE_TO_PARTY] = {CALL_INVITE_TO_PARTY, "gamertag", NULL},
        [PLAYLOG_JOIN_PARTY] = {CALL_JOIN_PARTY, "party", NULL},
        [PLAYLOG_DECLINE_PARTY] = {CALL_DECLINE_PARTY, "party", NULL},
        [PLAYLOG_LEAVE_PARTY] = {CALL_LEAVE_PARTY, NULL, NULL},
        [PLAYLOG_SET_STATUS] = {CALL_SET_STATUS, "status", NULL},
        [PLAYLOG_SET_ZONE] = {CALL_SET_ZONE, "gamerZone", NULL},
        [PLAYLOG_SET_DISPLAY_NAME] = {CALL_SET_DISPLAY_NAME, "displayName", NULL},
    };
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if ((uint32_t)action >= COUNT_OF(actions))
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_social_action",
                      (int)action);
    const char *name = actions[action].subject_name;
    if (name) TRY(check_subject(client, __func__, action, subject));

    struct hex party;
    if ((action == PLAYLOG_JOIN_PARTY || action == PLAYLOG_DECLINE_PARTY) &&
        seat_is_account(session_seat(&client->session, gamer))) {
        party = party_of_inviter(&client->session, gamer, subject);
        if (!party.text[0])
            return refuse(client, __func__, PLAYLOG_NOT_FOUND,
                          "%s has not invited this gamer to a party",
                          json_quote(span_of(subject)).text);
        subject = party.text;
    }
    const char *verdict = actions[action].verdict;
    const char *const pairs[] = {name, subject, verdict ? "rating" : NULL, verdict, NULL};
    return client_begin_about(client, gamer, actions[action].request, pairs,
                              (struct continuation){done, user, operation});
}

playlog_result playlog_act(playlog_client *client, playlog_gamer gamer,
                           playlog_social_action action, const char *subject)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_act(client, gamer, action, subject, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

static playlog_result check_message(playlog_client *client, const char *function, const char *text)
{
    if (text && strlen(text) <= PLAYLOG_MESSAGE_TEXT_MAX && span_is_utf8(span_of(text)))
        return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                  "a message must be UTF-8 of at most %d bytes", PLAYLOG_MESSAGE_TEXT_MAX);
}

playlog_result playlog_begin_send_message(playlog_client *client, playlog_gamer gamer,
                                          const char *const *gamertags, uint32_t count,
                                          const char *text, playlog_callback *done, void *user,
                                          playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!gamertags || count == 0 || count > PLAYLOG_RECIPIENTS_MAX)
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "a message goes to 1 to %d gamertags", PLAYLOG_RECIPIENTS_MAX);
    for (uint32_t i = 0; i < count; i++)
        TRY(client_check_gamertag(client, __func__, gamertags[i]));
    TRY(check_message(client, __func__, text));

    TRY(client_begin_service(client, gamer, CALL_SEND_MESSAGE, NULL,
                             (struct continuation){done, user, operation}));
    online_send_message(client->online, gamer, gamertags, count, text);
    return PLAYLOG_OK;
}

playlog_result playlog_send_message(playlog_client *client, playlog_gamer gamer,
                                    const char *const *gamertags, uint32_t count, const char *text)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_send_message(client, gamer, gamertags, count, text, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_begin_report_player(playlog_client *client, playlog_gamer gamer,
                                           const char *gamertag, playlog_conduct conduct,
                                           const char *text, playlog_callback *done, void *user,
                                           playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if ((uint32_t)conduct >= report_kind_words.count)
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_conduct",
                      (int)conduct);
    if (!text) text = "";
    TRY(client_check_gamertag(client, __func__, gamertag));
    TRY(check_message(client, __func__, text));
    const char *kind = report_kind_words.words[conduct];
    const char *const pairs[] = {"gamertag", gamertag, "kind", kind, "text", text, NULL};
    return client_begin_about(client, gamer, CALL_REPORT_PLAYER, pairs,
                              (struct continuation){done, user, operation});
}

playlog_result playlog_report_player(playlog_client *client, playlog_gamer gamer,
                                     const char *gamertag, playlog_conduct conduct,
                                     const char *text)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_report_player(client, gamer, gamertag, conduct, text, NULL, NULL,
                                    &operation));
    return playlog_wait(client, operation, NULL);
}
