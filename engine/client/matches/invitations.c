/* Sending, listing and answering invitations to a match. */
#include "engine/client/matches/matches.h"
#include "engine/online/online.h"
#include "engine/views/matches.h"

playlog_result playlog_begin_invite(playlog_client *client, playlog_gamer gamer,
                                    const char *gamertag, playlog_callback *done, void *user,
                                    playlog_operation *operation)
{
    if (operation) *operation = 0;
    TRY(client_check_match(client, "playlog_invite"));
    const struct match *match = session_match(&client->session);
    if (!is_online_kind(match->kind) || !match_member_of(&client->session, gamer))
        return refuse(client, "playlog_invite", PLAYLOG_INVALID_OPERATION,
                      "only a gamer who is in an online match can invite");
    if (span_of(gamertag).size == 0 || strlen(gamertag) > ACCOUNT_TAG_MAX)
        return refuse(client, "playlog_invite", PLAYLOG_INVALID_ARGUMENT,
                      "an account's gamertag has 1 to %d bytes", ACCOUNT_TAG_MAX);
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

playlog_result playlog_get_invitations(playlog_client *client, playlog_gamer gamer,
                                       playlog_invitations **invitations)
{
    TRY(client_check_place(client, invitations));
    *invitations = NULL;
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
    if (span_of(id).size != MATCH_ID_DIGITS || !is_lower_hex(span_of(id)))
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
