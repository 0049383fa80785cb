/* Signing in, with a password or a studio's token, or by restoring the stored credentials. */
#include "io/net/connection/state.h"

#include <stdlib.h>

struct restoration {
    struct connection_task task;
    struct credentials stored;
    struct response *response;
    uint32_t unsettled;
};

static bool store_sign_in(struct connection *connection, void *account)
{
    const struct access_grant *grant = &((struct account *)account)->job.grant;
    if (!grant->credential.refresh_token[0] || grant->credential.player == PLAYER_NOT_KEPT)
        return true;
    if (!job_lock_store(connection)) return false;
    struct credentials stored;
    credential_store_read(&connection->store, &stored);
    credentials_put(&stored, &grant->credential);
    job_write_store(connection, &stored);
    credential_store_share_grant(&connection->store, grant);
    credential_store_unlock(&connection->store);
    memory_wipe(&stored, sizeof stored);
    return true;
}

static void finish_sign_in(struct connection *connection, void *context)
{
    struct account *account = context;
    struct response *response = account->job.sign_in_response;
    account_end_job(connection, account, true);
    response->kind = RESPONSE_SIGNED_IN;
    account_post(connection, account, response);
}

/* An account that signs in a second time stays the player that it is. */
static uint32_t player_to_keep(const struct connection *connection, const char *user_id,
                               uint32_t wanted)
{
    for (size_t i = 0; wanted != PLAYER_NOT_KEPT && i < ACCOUNTS_MAX; i++) {
        const struct account *account = &connection->accounts[i];
        const struct credential *credential = &account->grant.credential;
        if (strcmp(credential->user_id, user_id) == 0 && !account->is_signing_out &&
            !account->is_refused && credential->player != PLAYER_NOT_KEPT)
            return credential->player;
    }
    return wanted;
}

/* Adds the account that a login's response describes. Its job then owns the response. */
static playlog_result add_account(struct connection *connection, struct response *response,
                                  struct access_grant *grant, struct account **added)
{
    struct credential *credential = &grant->credential;
    TRY(grant_read(grant, response->result, &response->failure));
    if (!connection->hello.offers[CAPABILITY_session_refresh])
        memory_wipe(credential->refresh_token, sizeof credential->refresh_token);
    random_id(credential->family);
    credential_set_account_key(credential, &connection->configuration);
    credential->player = player_to_keep(connection, credential->user_id, response->player);

    struct account *account = *added = account_add(connection, credential);
    if (!account)
        return fail(&response->failure, PLAYLOG_NO_MEMORY, "%d accounts are signed in already",
                    ACCOUNTS_MAX);
    account->grant = *grant;
    account->job.sign_in_response = response;
    account_submit_job(connection, account, store_sign_in, finish_sign_in);
    return PLAYLOG_OK;
}

struct account *account_finish_login(struct connection *connection, struct response *response)
{
    struct account *account = NULL;
    struct access_grant grant = {0};
    if (json_member(response->result, "ban")) response->code = CODE_AUTHENTICATION_FAILED;
    if (!response_is_ok(response)) {
        response_post(connection, response);
    } else if (add_account(connection, response, &grant, &account) != PLAYLOG_OK) {
        response_clear_result(response);
        response_post(connection, response);
    }
    memory_wipe(&grant, sizeof grant);
    return account;
}

static void handle_login(struct connection *connection, struct pending_request *request)
{
    account_finish_login(connection, request->response);
    request->response = NULL;
}

static bool post_login(struct connection *connection, uint64_t tag, uint32_t player,
                       enum operation_id operation, const struct text_argument *arguments)
{
    struct pending_request *request = request_new(ROLE_ORDINARY, operation, 0, handle_login);
    if (!request) return false;
    request->response->player = player;
    struct json_writer json = begin_text_arguments(&request->arguments, arguments);
    if (operation == OP_auth_login) json_put_bool(json_key(&json, "tellBan"), true);
    json_end_object(&json);
    return request_post_for_game(connection, request, tag);
}

bool connection_sign_in(struct connection *connection, uint64_t tag, uint32_t player,
                        struct span username, struct span password)
{
    struct text_argument arguments[] = {{"username", username}, {"password", password}, {0}};
    return post_login(connection, tag, player, OP_auth_login, arguments);
}

bool connection_sign_in_with_token(struct connection *connection, uint64_t tag, uint32_t player,
                                   struct span token, const char *gamertag)
{
    char attempt[PROTOCOL_SECRET_DIGITS + 1];
    random_secret(attempt);
    struct text_argument arguments[] = {{"idToken", token},
                                        {"attempt", span_of(attempt)},
                                        {gamertag ? "gamertag" : NULL, span_of(gamertag)},
                                        {0}};
    return post_login(connection, tag, player, OP_playlog_redeem_token, arguments);
}

static void reply_if_settled(struct connection *connection, struct restoration *restoration)
{
    if (restoration->unsettled > 0) return;
    response_post(connection, restoration->response);
    free(restoration);
}

void restoration_settle(struct connection *connection, struct account *account,
                        const struct response *outcome)
{
    struct restoration *restoration = account->restoration;
    if (!restoration) return;
    account->restoration = NULL;
    if (outcome && response_is_ok(restoration->response))
        response_copy_status(restoration->response, outcome);
    restoration->unsettled--;
    reply_if_settled(connection, restoration);
}

/* A user may be restored again after a sign-out, unless that is about to erase the credential. */
static bool may_restore(const struct connection *connection, const struct credential *credential)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        const struct account *account = &connection->accounts[i];
        if (strcmp(account->grant.credential.user_id, credential->user_id) == 0 &&
            (!account->is_signing_out || account->forgets))
            return false;
    }
    return true;
}

static int by_player(const void *a, const void *b)
{
    uint32_t first = ((const struct credential *)a)->player;
    uint32_t second = ((const struct credential *)b)->player;
    return (first > second) - (first < second);
}

static bool read_stored(struct connection *connection, void *restoration)
{
    struct credentials *stored = &((struct restoration *)restoration)->stored;
    credential_store_read(&connection->store, stored);
    credential_store_tidy(&connection->store);
    job_note_keys(connection, stored);
    qsort(stored->items, stored->count, sizeof *stored->items, by_player);
    return true;
}

/* The game hears of each account once its first renewal has succeeded or failed. */
static void add_stored(struct connection *connection, void *context)
{
    struct restoration *restoration = context;
    for (uint32_t i = 0; i < restoration->stored.count; i++) {
        const struct credential *credential = &restoration->stored.items[i];
        struct account *account =
            may_restore(connection, credential) ? account_add(connection, credential) : NULL;
        if (!account) continue;
        account->restoration = restoration;
        account->lacks_identity = true;
        restoration->unsettled++;
    }
    memory_wipe(&restoration->stored, sizeof restoration->stored);
    reply_if_settled(connection, restoration);
}

bool connection_restore(struct connection *connection, uint64_t tag)
{
    struct restoration *restoration = calloc(1, sizeof *restoration);
    struct response *response = response_new(RESPONSE_REPLY, tag, 0);
    if (!restoration || !response || !response_reserve(connection)) {
        response_free(response);
        free(restoration);
        return false;
    }
    restoration->response = response;
    restoration->task = (struct connection_task){read_stored, add_stored, .context = restoration};
    worker_submit(&connection->store_worker, &restoration->task);
    return true;
}
