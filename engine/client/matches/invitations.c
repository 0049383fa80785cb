/* Sending, listing and answering invitations to a match. */
#include "engine/client/matches/matches.h"

static playlog_result check_inviter(playlog_client *client, const char *function,
                                    playlog_gamer gamer)
{
    TRY(client_check_match(client, function));
    if (is_online_kind(session_match(&client->session)->kind) &&
        match_member_of(&client->session, gamer))
        return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_OPERATION,
                  "only a gamer who is in an online match can invite");
}

playlog_result playlog_begin_invite(playlog_client *client, playlog_gamer gamer,
                                    const char *gamertag, playlog_callback *done, void *user,
                                    playlog_operation *operation)
{
    if (operation) *operation = 0;
    TRY(check_inviter(client, "playlog_invite", gamer));
    TRY(client_check_gamertag(client, "playlog_invite", gamertag));
    const struct match *match = session_match(&client->session);
    const char *const pairs[] = {"session", match->id, "gamertag", gamertag, NULL};
    return client_begin_about(client, gamer, CALL_SEND_INVITATION, pairs,
                              (struct continuation){done, user, operation});
}

playlog_result playlog_invite(playlog_client *client, playlog_gamer gamer, const char *gamertag)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_invite(client, gamer, gamertag, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

static bool is_member(const struct session *session, struct span gamertag)
{
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct member *member =
            session_member(session, session_match(session)->ordinals[ordinal]);
        if (member && span_equal(member_gamertag(session, member), gamertag)) return true;
    }
    return false;
}

playlog_result playlog_invite_party(playlog_client *client, playlog_gamer gamer)
{
    TRY(check_inviter(client, __func__, gamer));
    const struct session *session = &client->session;
    uint32_t party_size = 0;
    struct event row;
    for (struct decoder party = remote_rows(session, gamer, CALL_GET_PARTY);
         decoder_next(&party, &row);) {
        if (row.type != EVENT_friend_row) continue;
        party_size++;
        struct span name = row_gamertag(session, &row);
        if (is_member(session, name) || name.size > PROTOCOL_GAMERTAG_SIZE_MAX) continue;
        char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1] = {0};
        memcpy(gamertag, name.data, name.size);
        TRY(playlog_begin_invite(client, gamer, gamertag, client_tell_failure, NULL, NULL));
    }
    if (party_size >= 2) return PLAYLOG_OK;
    return refuse(client, __func__, PLAYLOG_INVALID_OPERATION,
                  "the gamer is in no party that has other members");
}

playlog_result playlog_begin_ask_to_join(playlog_client *client, playlog_gamer gamer,
                                         const char *gamertag, playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_check_gamertag(client, "playlog_ask_to_join", gamertag));
    TRY(client_begin_service(client, gamer, CALL_JOIN_FRIEND, NULL,
                             (struct continuation){done, user, operation}));
    online_ask_to_join(client->online, gamer, gamertag);
    return PLAYLOG_OK;
}

playlog_result playlog_ask_to_join(playlog_client *client, playlog_gamer gamer,
                                   const char *gamertag)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_ask_to_join(client, gamer, gamertag, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_get_invitations(playlog_client *client, playlog_gamer gamer,
                                       playlog_invitations **invitations)
{
    TRY(client_clear_place(client, invitations));
    struct span name;
    TRY(client_find_gamer(client, gamer, &name));
    *invitations = view_invitations(&client->session, gamer);
    return *invitations ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_begin_answer_invitation(playlog_client *client, playlog_gamer gamer,
                                               const char *id, bool accepts, playlog_callback *done,
                                               void *user, playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (span_of(id).size != PROTOCOL_ID_DIGITS || !is_lower_hex(span_of(id)))
        return refuse(client, "playlog_answer_invitation", PLAYLOG_INVALID_ARGUMENT,
                      "an invitation's id has 32 hex digits; take it from playlog_get_invitations");
    const char *const pairs[] = {"invite", id, NULL};
    return client_begin_about(client, gamer,
                              accepts ? CALL_ACCEPT_INVITATION : CALL_DISMISS_INVITATION, pairs,
                              (struct continuation){done, user, operation});
}

playlog_result playlog_answer_invitation(playlog_client *client, playlog_gamer gamer,
                                         const char *id, bool accepts)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_answer_invitation(client, gamer, id, accepts, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}
