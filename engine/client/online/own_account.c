/* The calls by which a player looks after an account that is signed in. */
#include "engine/client/client.h"

_Static_assert(PLAYLOG_RECOVERY_CODES == PROTOCOL_RECOVERY_CODES &&
                   PLAYLOG_LINK_CODE_SECONDS == PROTOCOL_LINK_CODE_SECONDS &&
                   PLAYLOG_PASSWORD_MIN == PROTOCOL_PASSWORD_SIZE_MIN,
               "the header states the protocol's limits");

/* Only the server checks the texts, or a replay would need them to decide the same way. */
static playlog_result begin(playlog_client *client, playlog_gamer gamer, enum service_call kind,
                            const char *const *pairs, struct continuation then)
{
    if (then.id) *then.id = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(client_begin_service(client, gamer, kind, NULL, then));
    if (kind == CALL_GET_ACCOUNT)
        online_read_list(client->online, gamer, kind);
    else
        online_manage_account(client->online, gamer, kind, pairs);
    return PLAYLOG_OK;
}

playlog_result playlog_begin_get_account(playlog_client *client, playlog_gamer gamer,
                                         playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    const char *pairs[] = {NULL};
    return begin(client, gamer, CALL_GET_ACCOUNT, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_get_account(playlog_client *client, playlog_gamer gamer,
                                   playlog_account **account)
{
    TRY(client_clear_place(client, account));
    playlog_operation operation = 0;
    TRY(playlog_begin_get_account(client, gamer, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, account);
}

playlog_result playlog_begin_end_sign_in(playlog_client *client, playlog_gamer gamer,
                                         const char *id, playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    const char *pairs[] = {"signIn", id, NULL};
    return begin(client, gamer, CALL_END_SIGN_IN, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_end_sign_in(playlog_client *client, playlog_gamer gamer, const char *id)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_end_sign_in(client, gamer, id, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_begin_set_gamertag(playlog_client *client, playlog_gamer gamer,
                                          const char *gamertag, playlog_callback *done, void *user,
                                          playlog_operation *operation)
{
    const char *pairs[] = {"gamertag", gamertag, NULL};
    return begin(client, gamer, CALL_SET_GAMERTAG, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_set_gamertag(playlog_client *client, playlog_gamer gamer,
                                    const char *gamertag)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_set_gamertag(client, gamer, gamertag, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_begin_set_login(playlog_client *client, playlog_gamer gamer,
                                       const char *username, const char *new_password,
                                       const char *password, playlog_callback *done, void *user,
                                       playlog_operation *operation)
{
    const char *pairs[] = {"username", username, "newPassword", new_password,
                           "password", password, NULL};
    return begin(client, gamer, CALL_SET_LOGIN, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_set_login(playlog_client *client, playlog_gamer gamer, const char *username,
                                 const char *new_password, const char *password)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_set_login(client, gamer, username, new_password, password, NULL, NULL,
                                &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_begin_link_token(playlog_client *client, playlog_gamer gamer,
                                        const char *token, const char *password,
                                        playlog_callback *done, void *user,
                                        playlog_operation *operation)
{
    const char *pairs[] = {"idToken", token, "password", password, NULL};
    return begin(client, gamer, CALL_LINK_TOKEN, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_link_token(playlog_client *client, playlog_gamer gamer, const char *token,
                                  const char *password)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_link_token(client, gamer, token, password, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_begin_make_link_code(playlog_client *client, playlog_gamer gamer,
                                            playlog_callback *done, void *user,
                                            playlog_operation *operation)
{
    const char *pairs[] = {NULL};
    return begin(client, gamer, CALL_MAKE_LINK_CODE, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_make_link_code(playlog_client *client, playlog_gamer gamer,
                                      playlog_codes **codes)
{
    TRY(client_clear_place(client, codes));
    playlog_operation operation = 0;
    TRY(playlog_begin_make_link_code(client, gamer, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, codes);
}

playlog_result playlog_begin_make_recovery_codes(playlog_client *client, playlog_gamer gamer,
                                                 const char *password, playlog_callback *done,
                                                 void *user, playlog_operation *operation)
{
    const char *pairs[] = {"password", password, NULL};
    return begin(client, gamer, CALL_MAKE_RECOVERY_CODES, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_make_recovery_codes(playlog_client *client, playlog_gamer gamer,
                                           const char *password, playlog_codes **codes)
{
    TRY(client_clear_place(client, codes));
    playlog_operation operation = 0;
    TRY(playlog_begin_make_recovery_codes(client, gamer, password, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, codes);
}

playlog_result playlog_begin_export_account(playlog_client *client, playlog_gamer gamer,
                                            playlog_callback *done, void *user,
                                            playlog_operation *operation)
{
    const char *pairs[] = {NULL};
    return begin(client, gamer, CALL_EXPORT_ACCOUNT, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_export_account(playlog_client *client, playlog_gamer gamer, char **json)
{
    TRY(client_clear_place(client, json));
    playlog_operation operation = 0;
    TRY(playlog_begin_export_account(client, gamer, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, json);
}

playlog_result playlog_begin_delete_account(playlog_client *client, playlog_gamer gamer,
                                            const char *password, playlog_callback *done,
                                            void *user, playlog_operation *operation)
{
    const char *pairs[] = {"password", password, NULL};
    return begin(client, gamer, CALL_DELETE_ACCOUNT, pairs,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_delete_account(playlog_client *client, playlog_gamer gamer,
                                      const char *password)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_delete_account(client, gamer, password, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}
