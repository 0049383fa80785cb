/* The ways for an account to sign in. None of their texts is recorded. */
#include "engine/client/client.h"

/* Only the online engine checks the texts further, or a replay would need them to do the same. */
static playlog_result begin(playlog_client *client, const char *function, const char *missing,
                            struct sign_in_call call, struct continuation then)
{
    if (then.id) *then.id = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (missing) return refuse(client, function, PLAYLOG_INVALID_ARGUMENT, "%s is NULL", missing);
    struct input input = {
        .event = {.type = EVENT_account_sign_in, .account_sign_in = {call.player}}};
    TRY(client_begin_remote(client, &input, call.kind, NULL, then));
    online_sign_in(client->online, &call);
    return PLAYLOG_OK;
}

/* Waits for a call that has begun with this result. */
static playlog_result finish(playlog_client *client, playlog_result begun,
                             playlog_operation operation, playlog_gamer *gamer)
{
    playlog_completion completion = {0};
    playlog_result result =
        begun == PLAYLOG_OK ? playlog_wait(client, operation, &completion) : begun;
    if (gamer) *gamer = completion.gamer;
    return result;
}

playlog_result playlog_begin_sign_in_account(playlog_client *client, int32_t player,
                                             const char *username, const char *password,
                                             playlog_callback *done, void *user,
                                             playlog_operation *operation)
{
    struct sign_in_call call = {CALL_SIGN_IN, player, username, password};
    return begin(client, __func__, username && password ? NULL : "the username or the password",
                 call, (struct continuation){done, user, operation});
}

playlog_result playlog_sign_in_account(playlog_client *client, int32_t player, const char *username,
                                       const char *password, playlog_gamer *gamer)
{
    playlog_operation operation = 0;
    playlog_result begun =
        playlog_begin_sign_in_account(client, player, username, password, NULL, NULL, &operation);
    return finish(client, begun, operation, gamer);
}

playlog_result playlog_begin_sign_up(playlog_client *client, int32_t player, const char *gamertag,
                                     playlog_callback *done, void *user,
                                     playlog_operation *operation)
{
    struct sign_in_call call = {CALL_SIGN_UP, player, .name = gamertag};
    return begin(client, __func__, gamertag ? NULL : "the gamertag", call,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_sign_up(playlog_client *client, int32_t player, const char *gamertag,
                               playlog_gamer *gamer)
{
    playlog_operation operation = 0;
    playlog_result begun = playlog_begin_sign_up(client, player, gamertag, NULL, NULL, &operation);
    return finish(client, begun, operation, gamer);
}

playlog_result playlog_begin_check_sign_up(playlog_client *client, const char *gamertag,
                                           playlog_callback *done, void *user,
                                           playlog_operation *operation)
{
    struct sign_in_call call = {CALL_CHECK_SIGN_UP, PLAYLOG_ANY_PLAYER, .name = gamertag};
    return begin(client, __func__, NULL, call, (struct continuation){done, user, operation});
}

playlog_result playlog_check_sign_up(playlog_client *client, const char *gamertag)
{
    playlog_operation operation = 0;
    playlog_result begun = playlog_begin_check_sign_up(client, gamertag, NULL, NULL, &operation);
    return finish(client, begun, operation, NULL);
}

playlog_result playlog_begin_sign_in_with_code(playlog_client *client, int32_t player,
                                               const char *code, playlog_callback *done, void *user,
                                               playlog_operation *operation)
{
    struct sign_in_call call = {CALL_SIGN_IN_WITH_CODE, player, .secret = code};
    return begin(client, __func__, code ? NULL : "the code", call,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_sign_in_with_code(playlog_client *client, int32_t player, const char *code,
                                         playlog_gamer *gamer)
{
    playlog_operation operation = 0;
    playlog_result begun =
        playlog_begin_sign_in_with_code(client, player, code, NULL, NULL, &operation);
    return finish(client, begun, operation, gamer);
}

playlog_result playlog_begin_sign_in_with_token(playlog_client *client, int32_t player,
                                                const char *token, const char *gamertag,
                                                playlog_callback *done, void *user,
                                                playlog_operation *operation)
{
    struct sign_in_call call = {CALL_SIGN_IN_WITH_TOKEN, player, gamertag, token};
    return begin(client, __func__, token ? NULL : "the token", call,
                 (struct continuation){done, user, operation});
}

playlog_result playlog_sign_in_with_token(playlog_client *client, int32_t player, const char *token,
                                          const char *gamertag, playlog_gamer *gamer)
{
    playlog_operation operation = 0;
    playlog_result begun =
        playlog_begin_sign_in_with_token(client, player, token, gamertag, NULL, NULL, &operation);
    return finish(client, begun, operation, gamer);
}
