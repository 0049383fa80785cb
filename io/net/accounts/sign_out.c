/* Signing out. An account's requests finish first, and its credential may then be erased. */
#include "io/net/connection/state.h"

static void begin_sign_out(struct connection *connection, void *account)
{
    (void)connection;
    ((struct account *)account)->is_signing_out = true;
}

void connection_sign_out(struct connection *connection, account_handle account, bool forgets)
{
    mutex_lock(&connection->mutex);
    struct account *found = account_find(connection, account);
    if (found && !found->is_sign_out_posted) {
        found->is_sign_out_posted = true;
        found->forgets = forgets;
        found->sign_out_task = (struct connection_task){.finish = begin_sign_out, .context = found};
        QUEUE_PUSH(&connection->inbox, &found->sign_out_task);
    }
    mutex_unlock(&connection->mutex);
    connection_wake(connection);
}

void account_refuse(struct connection *connection, struct account *account,
                    playlog_sign_out_reason reason)
{
    if (account->is_refused) return;
    account->is_refused = true;
    account->has_token = false;
    connection->needs_service = true;
    if (!account->is_signing_out) {
        struct response *response =
            response_new(account->restoration ? RESPONSE_NOT_RESTORED : RESPONSE_SIGNED_OUT, 0, 0);
        if (response) response->reason = reason;
        if (response && reason == PLAYLOG_REASON_BANNED)
            response_move_result(response, &account->job.renewal.outcome);
        account_post(connection, account, response);
    }
    enum wire_code code = reason == PLAYLOG_REASON_OUTDATED ? CODE_UPDATE_REQUIRED : CODE_OK;
    restoration_settle(connection, account, &(struct response){.code = code});
}

static bool erase_credential(struct connection *connection, void *account)
{
    const struct store_job *job = &((struct account *)account)->job;
    const struct credential *own = &job->grant.credential;
    if (!job_lock_store(connection)) return false;
    struct credentials stored;
    credential_store_read(&connection->store, &stored);
    uint32_t count = stored.count;
    for (uint32_t i = count; i-- > 0;) {
        if (strcmp(stored.items[i].family, own->family) == 0 ||
            (job->erases_user && strcmp(stored.items[i].user_id, own->user_id) == 0))
            credentials_remove(&stored, i);
    }
    /* The keyring may be locked now, or by the time that it is written. */
    if (connection->store.uses_keyring && own->player != PLAYER_NOT_KEPT)
        job_end_sign_in(connection, span_of(job->erases_user ? own->user_id : own->family));
    struct machine_key *key = machine_keys_find(&stored.keys, own->user_id);
    if (key) memcpy(key->gamertag, own->gamertag, sizeof key->gamertag);
    if (job->erases_key) job_remove_key(connection, &stored, key);
    if (stored.count < count || key) job_write_store(connection, &stored);
    credential_store_unlock(&connection->store);
    memory_wipe(&stored, sizeof stored);
    return true;
}

static void send_logout(struct connection *connection, void *context)
{
    struct account *account = context;
    account_end_job(connection, account, false);
    struct pending_request *request =
        request_new(ROLE_LOGOUT, OP_auth_logout, account->handle, NULL);
    if (request) request_start(connection, request);
}

static bool is_signed_in(const struct connection *connection, const char *user_id)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        const struct account *account = &connection->accounts[i];
        if (!account->is_signing_out && strcmp(account->grant.credential.user_id, user_id) == 0)
            return true;
    }
    return false;
}

void sign_out_service(struct connection *connection, struct account *account)
{
    const struct credential *credential = &account->grant.credential;
    event_channel_close(account);
    if (account->has_job || requests_involve(&connection->requests, account->handle)) return;
    if (!account->is_refused && account->forgets && !account->is_forgotten) {
        account->is_forgotten = true;
        account->job.erases_user =
            credential->player != PLAYER_NOT_KEPT && !is_signed_in(connection, credential->user_id);
        /* Without a password, the machine key may be the account's only way in. */
        account->job.erases_key =
            credential->has_password && (account->job.erases_user || account->has_used_key);
        account_submit_job(connection, account, erase_credential, send_logout);
        return;
    }
    restoration_settle(connection, account, NULL);
    mutex_lock(&connection->mutex);
    bool is_in_inbox = account->is_sign_out_posted && !account->is_signing_out;
    if (!is_in_inbox) memory_wipe(account, sizeof *account);
    mutex_unlock(&connection->mutex);
}
