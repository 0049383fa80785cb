/* The calls of playlog/online.h. */
#include "engine/online/online.h"
#include "engine/views/matches.h"
#include "events/remote_names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool playlog_has_service(const playlog_client *client)
{
    return client && client->session.remote;
}

bool playlog_is_connected(const playlog_client *client)
{
    return playlog_has_service(client) && client->session.remote->is_reachable;
}

playlog_result playlog_begin_sign_in_account(playlog_client *client, int32_t player,
                                             const char *username, const char *password,
                                             playlog_callback *done, void *user,
                                             playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    /* What else is wrong with them is for the server to say, or a replay would need them. */
    if (!username || !password)
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "the username or the password is NULL");
    struct input call = {.event = {.type = EVENT_account_sign_in, .account_sign_in = {player}}};
    TRY(client_begin_remote(client, &call, NULL, (struct continuation){done, user, operation}));
    if (client->online)
        accounts_sign_in(client, player, span_of(username), span_of(password),
                         client->session.sequence);
    return PLAYLOG_OK;
}

playlog_result playlog_sign_in_account(playlog_client *client, int32_t player, const char *username,
                                       const char *password, playlog_gamer *gamer)
{
    if (gamer) *gamer = 0;
    playlog_operation operation = 0;
    playlog_completion completion;
    TRY(playlog_begin_sign_in_account(client, player, username, password, NULL, NULL, &operation));
    TRY(playlog_wait(client, operation, &completion));
    if (gamer) *gamer = completion.gamer;
    return PLAYLOG_OK;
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

playlog_result client_begin_service(playlog_client *client, playlog_gamer gamer,
                                    enum service_call request, void *object,
                                    struct continuation then)
{
    struct input call = {
        .event = {.type = EVENT_service_call, .service_call = {gamer, 0, request}}};
    return client_begin_remote(client, &call, object, then);
}

playlog_result client_begin_list(playlog_client *client, playlog_gamer gamer,
                                 enum service_call list, struct continuation then)
{
    TRY(client_begin_service(client, gamer, list, NULL, then));
    if (client->online) online_read_list(client, gamer, list, client->session.sequence);
    return PLAYLOG_OK;
}

playlog_result client_begin_about(playlog_client *client, playlog_gamer gamer,
                                  enum service_call request, const char *const *pairs,
                                  struct continuation then)
{
    TRY(client_begin_service(client, gamer, request, NULL, then));
    if (!client->online) return PLAYLOG_OK;
    struct json_writer *json = online_arguments(client);
    for (; pairs[0]; pairs += 2)
        json_put_text(json_key(json, pairs[0]), pairs[1]);
    online_ask(client, gamer, request, client->session.sequence);
    return PLAYLOG_OK;
}

playlog_result client_wait_for_object(playlog_client *client, playlog_operation operation,
                                      void *place)
{
    playlog_completion completion;
    playlog_result result = playlog_wait(client, operation, &completion);
    memcpy(place, &completion.object, sizeof completion.object);
    return result;
}

static playlog_result check_gamertag(playlog_client *client, const char *function,
                                     const char *gamertag)
{
    size_t size = span_of(gamertag).size;
    if (size > 0 && size <= ACCOUNT_TAG_MAX) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                  "an account's gamertag has 1 to %d bytes", ACCOUNT_TAG_MAX);
}

playlog_result playlog_begin_find_gamer(playlog_client *client, const char *gamertag,
                                        playlog_callback *done, void *user,
                                        playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (client->session.remote) TRY(check_gamertag(client, __func__, gamertag));
    const char *const pairs[] = {"gamertag", gamertag, NULL};
    return client_begin_about(client, remote_first_account(&client->session), CALL_FIND_GAMER,
                              pairs, (struct continuation){done, user, operation});
}

playlog_result playlog_find_gamer(playlog_client *client, const char *gamertag,
                                  playlog_profile **profile)
{
    TRY(client_check_place(client, profile));
    *profile = NULL;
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
    if (client->online)
        online_fetch(client, gamer, span_of(digest_hex(&parsed).text), client->session.sequence);
    return PLAYLOG_OK;
}

playlog_result playlog_fetch_picture(playlog_client *client, playlog_gamer gamer, const char *hash,
                                     playlog_picture **picture)
{
    TRY(client_check_place(client, picture));
    *picture = NULL;
    playlog_operation operation = 0;
    TRY(playlog_begin_fetch_picture(client, gamer, hash, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, picture);
}

const struct message_texts *client_message_texts(const playlog_client *client, playlog_gamer gamer)
{
    const struct link *link = link_of(client, gamer);
    return link ? &link->texts : NULL;
}

bool has_result(enum service_call request)
{
    return request == CALL_GET_FRIENDS || request == CALL_FIND_GAMER ||
           request == CALL_GET_PROFILE || request == CALL_GET_PICTURE ||
           request == CALL_GET_ACHIEVEMENTS || request == CALL_READ_BOARD ||
           request == CALL_GET_BLOCKED || request == CALL_GET_MESSAGES ||
           request == CALL_GET_PARTY || request == CALL_FIND_MATCHES;
}

void *client_result(playlog_client *client, playlog_gamer gamer, enum service_call request,
                    const playlog_query *query)
{
    static const char grey_pixel[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55"
        "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6"
        "\0\0\0\0IEND\xae\x42\x60\x82";
    const struct session *session = &client->session;
    struct viewer viewer = client_viewer(client);
    struct span png = {grey_pixel, sizeof grey_pixel - 1};
    switch (request) {
    case CALL_FIND_GAMER:
    case CALL_GET_PROFILE:
        return view_remote_profile(session, gamer, request);
    case CALL_GET_PICTURE:
        return view_picture(client->online ? client->online->picture : png);
    case CALL_GET_ACHIEVEMENTS:
        return view_achievements(&viewer,
                                 names_get(&session->people, session_seat(session, gamer)->person));
    case CALL_READ_BOARD:
        return view_remote_page(&viewer, gamer, request, query);
    case CALL_FIND_MATCHES:
        return view_listings(session, gamer);
    case CALL_GET_MESSAGES:
        return view_messages(session, gamer, client_message_texts(client, gamer));
    default:
        return view_people(session, gamer, request);
    }
}

static playlog_result get_list(playlog_client *client, playlog_gamer gamer, enum service_call list,
                               void *place)
{
    TRY(client_check_place(client, place));
    void *result = NULL;
    memcpy(place, &result, sizeof result);
    if (!remote_latest(&client->session, gamer, list)->has_come) {
        playlog_operation operation = 0;
        TRY(client_begin_list(client, gamer, list, (struct continuation){.id = &operation}));
        return client_wait_for_object(client, operation, place);
    }
    result = client_result(client, gamer, list, NULL);
    memcpy(place, &result, sizeof result);
    return result ? PLAYLOG_OK : fail_no_memory(&client->error);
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
    /* XNA looks at the other gamer only once this one has an account. */
    const struct seat *seat = session_seat(&client->session, gamer);
    if (!seat_is_account(seat))
        return client_begin_service(client, gamer, CALL_IS_FRIEND, NULL, (struct continuation){0});
    TRY(check_gamertag(client, __func__, gamertag));

    playlog_friends *friends = NULL;
    TRY(playlog_get_friends(client, gamer, &friends));
    for (uint32_t i = 0; i < friends->count; i++) {
        const playlog_friend *it = friends->items[i];
        *is_friend |= (it->flags & PLAYLOG_FRIEND_ACCEPTED) &&
                      span_equal_ignoring_case(span_of(it->gamertag), span_of(gamertag));
    }
    free(friends);
    return PLAYLOG_OK;
}

/* The id of the party that this gamer has invited to. Empty if there is none. */
static struct hex party_of_inviter(const struct session *session, playlog_gamer gamer,
                                   const char *inviter)
{
    struct hex party = {{0}};
    struct event row;
    for (struct decoder rows = remote_rows(session, gamer, CALL_GET_PARTY);
         decoder_next(&rows, &row);) {
        bool is_theirs = row.type == EVENT_invitation_row &&
                         span_equal_ignoring_case(row_gamertag(session, &row), span_of(inviter));
        if (is_theirs && row.invitation_row.id.size == USER_ID_DIGITS)
            memcpy(party.text, row.invitation_row.id.data, USER_ID_DIGITS);
    }
    return party;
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
    };
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if ((uint32_t)action >= COUNT_OF(actions))
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_social_action",
                      (int)action);
    const char *name = actions[action].subject_name;
    if (name && (span_of(subject).size == 0 || strlen(subject) > ACCOUNT_TAG_MAX))
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "the subject must have 1 to %d bytes", ACCOUNT_TAG_MAX);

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
        TRY(check_gamertag(client, __func__, gamertags[i]));
    if (!text || strlen(text) > PLAYLOG_MESSAGE_TEXT_MAX || !span_is_utf8(span_of(text)))
        return refuse(client, __func__, PLAYLOG_INVALID_ARGUMENT,
                      "a message must be UTF-8 of at most %d bytes", PLAYLOG_MESSAGE_TEXT_MAX);

    TRY(client_begin_service(client, gamer, CALL_SEND_MESSAGE, NULL,
                             (struct continuation){done, user, operation}));
    if (!client->online) return PLAYLOG_OK;
    struct json_writer *json = online_arguments(client);
    json_begin_array(json_key(json, "gamertags"));
    for (uint32_t i = 0; i < count; i++)
        json_put_text(json, gamertags[i]);
    json_end_array(json);
    json_put_text(json_key(json, "text"), text);
    online_ask(client, gamer, CALL_SEND_MESSAGE, client->session.sequence);
    return PLAYLOG_OK;
}

playlog_result playlog_send_message(playlog_client *client, playlog_gamer gamer,
                                    const char *const *gamertags, uint32_t count, const char *text)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_send_message(client, gamer, gamertags, count, text, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_get_outbox(playlog_client *client, playlog_gamer gamer,
                                  playlog_outbox **outbox)
{
    TRY(client_check_place(client, outbox));
    *outbox = NULL;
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
