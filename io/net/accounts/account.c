#include "io/net/connection/state.h"

#define HEARTBEAT_NS (30 * SECOND_NS)

struct account *account_find(struct connection *connection, account_handle handle)
{
    for (size_t i = 0; i < ACCOUNTS_MAX && handle != 0; i++) {
        if (connection->accounts[i].handle == handle) return &connection->accounts[i];
    }
    return NULL;
}

struct account *account_add(struct connection *connection, const struct credential *credential)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &connection->accounts[i];
        if (account->handle != 0) continue;
        mutex_lock(&connection->mutex);
        account->handle = ++connection->last_handle;
        mutex_unlock(&connection->mutex);
        account->grant.credential = *credential;
        connection->needs_service = true;
        return account;
    }
    return NULL;
}

void account_submit_job(struct connection *connection, struct account *account,
                        bool (*work)(struct connection *, void *account),
                        void (*finish)(struct connection *, void *account))
{
    account->has_job = true;
    account->job.grant = account->grant;
    account->job.task = (struct connection_task){work, finish, .context = account};
    worker_submit(&connection->store_worker, &account->job.task);
}

void account_end_job(struct connection *connection, struct account *account, bool has_new_token)
{
    if (has_new_token) {
        account->grant = account->job.grant;
        account->has_token = true;
        account->retry = (struct backoff){0};
        /* The first token comes without the block list, which a heartbeat brings. */
        if (++account->token_serial == 1) account->heartbeat_at_ns = connection->now_ns;
    }
    account->has_job = false;
    memory_wipe(&account->job, sizeof account->job);
}

bool job_lock_store(struct connection *connection)
{
    return credential_store_lock(&connection->store, connection->stage != CONNECTION_ENDING);
}

static void report_not_kept(struct connection *connection, const playlog_error *cause)
{
    struct response *response = response_new(RESPONSE_NOT_KEPT, 0, 0);
    if (response)
        error_format(&response->failure, PLAYLOG_STORAGE,
                     "who is signed in cannot be saved for the next run: %s", cause->message);
    response_post(connection, response);
}

void job_note_keys(struct connection *connection, const struct credentials *credentials)
{
    mutex_lock(&connection->mutex);
    connection->kept_count = 0;
    for (uint32_t i = 0; i < credentials->keys.count; i++) {
        const struct machine_key *key = &credentials->keys.items[i];
        if (key->user_id[0])
            memcpy(connection->kept_gamertags[connection->kept_count++], key->gamertag,
                   sizeof key->gamertag);
    }
    mutex_unlock(&connection->mutex);
}

bool connection_kept_gamertag(struct connection *connection, uint32_t number,
                              char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1])
{
    mutex_lock(&connection->mutex);
    bool exists = number < connection->kept_count;
    if (exists)
        memcpy(gamertag, connection->kept_gamertags[number], sizeof *connection->kept_gamertags);
    mutex_unlock(&connection->mutex);
    return exists;
}

void job_write_store(struct connection *connection, const struct credentials *credentials)
{
    playlog_error cause;
    if (!connection->options.keeps_credentials) return;
    if (credential_store_write(&connection->store, credentials, &cause) == PLAYLOG_OK)
        job_note_keys(connection, credentials);
    else
        report_not_kept(connection, &cause);
}

void job_end_sign_in(struct connection *connection, struct span name)
{
    playlog_error cause;
    if (connection->options.keeps_credentials &&
        credential_store_end(&connection->store, name, &cause) != PLAYLOG_OK)
        report_not_kept(connection, &cause);
}

void job_remove_key(struct connection *connection, struct credentials *credentials,
                    struct machine_key *key)
{
    if (!key) return;
    /* The keyring may be locked now, or by the time that it is written. */
    if (connection->store.uses_keyring) job_end_sign_in(connection, span_of(key->secret));
    machine_keys_remove(&credentials->keys, key);
}

void account_post(struct connection *connection, const struct account *account,
                  struct response *response)
{
    if (!response) return;
    const struct credential *credential = &account->grant.credential;
    response->account = account->handle;
    response->player = credential->player;
    memcpy(response->user_id, credential->user_id, sizeof response->user_id);
    memcpy(response->gamertag, credential->gamertag, sizeof response->gamertag);
    memcpy(response->account_key, credential->account_key, sizeof response->account_key);
    response_post(connection, response);
}

void account_report(struct connection *connection, struct account *account,
                    struct response *outcome)
{
    bool is_ok = response_is_ok(outcome);
    if (is_ok && json_member(outcome->result, "identity")) account->lacks_identity = false;
    if (account->is_signing_out || (!is_ok && !account->restoration)) return;

    struct response *response =
        response_new(account->restoration ? RESPONSE_SIGNED_IN : RESPONSE_ACCOUNT_STATUS, 0, 0);
    if (response && is_ok) response_move_result(response, outcome);
    account_post(connection, account, response);
    restoration_settle(connection, account, outcome);
}

/* A renewal is what stores a credential, so one follows each change to what that has. */
static void follow_names(struct account *account, const struct json *result)
{
    struct credential *credential = &account->grant.credential;
    struct credential earlier = {.has_password = credential->has_password};
    memcpy(earlier.gamertag, credential->gamertag, sizeof earlier.gamertag);
    json_get_bool(json_member(result, "hasPassword"), &credential->has_password);
    copy_gamertag(result, credential->gamertag);
    if (credential->has_password != earlier.has_password ||
        strcmp(credential->gamertag, earlier.gamertag) != 0)
        account->grant.renew_at = account->grant.renew_at_ns = 0;
}

void account_follow_response(struct connection *connection, const struct pending_request *request)
{
    struct account *account = account_find(connection, request->account);
    if (!account || !response_is_ok(request->response)) return;
    switch (request->operation - protocol_operations) {
    case OP_playlog_delete_account:
        account_refuse(connection, account, PLAYLOG_REASON_ERASED);
        break;
    case OP_auth_ping:
    case OP_playlog_set_gamertag:
    case OP_playlog_set_login:
        follow_names(account, request->response->result);
        break;
    default:
        break;
    }
}

/* Reports a profile in the form of a renewal's result. */
static void handle_identity(struct connection *connection, struct pending_request *request)
{
    struct account *account = account_find(connection, request->account);
    if (!account) return;
    account->awaits_identity = false;
    if (!account->lacks_identity || account->is_refused) return;
    if (response_is_ok(request->response)) {
        struct buffer text = {0};
        struct json_writer json = json_writer_of(&text, JSON_COMPACT);
        json_begin_object(&json);
        json_put_value(json_key(&json, "identity"), request->response->result);
        if (account->grant.privileges[0])
            json_put_raw(json_key(&json, "privileges"), span_of(account->grant.privileges));
        json_end_object(&json);
        response_set_result(request->response, buffer_span(&text));
        buffer_free(&text);
    }
    if (!response_is_ok(request->response))
        account->retry.due_ns = connection->now_ns + HEARTBEAT_NS;
    account_report(connection, account, request->response);
}

/* A token that was borrowed from another game comes without the identity. */
static void request_identity(struct connection *connection, struct account *account)
{
    struct pending_request *request =
        request_new(ROLE_ORDINARY, OP_profile_get, account->handle, handle_identity);
    if (!request) {
        account_report(connection, account,
                       &(struct response){.failure.result = PLAYLOG_NO_MEMORY});
        return;
    }
    request_set_argument(request, "gamertag", account->grant.credential.gamertag);
    account->awaits_identity = true;
    request_start(connection, request);
}

static void handle_heartbeat(struct connection *connection, struct pending_request *request)
{
    struct account *account = account_find(connection, request->account);
    if (!account) return;
    account->awaits_heartbeat = false;
    account->is_token_suspect = false;
    if (!response_is_ok(request->response) || account->is_refused) return;
    /* The renewal is timed again, because the steady clock stops while the machine sleeps. */
    grant_set_clock(&account->grant, request->response->result);
    if (!account->restoration && json_member(request->response->result, "privileges"))
        account_report(connection, account, request->response);
}

void connection_set_voice(struct connection *connection, uint32_t player, account_handle account)
{
    connection->with_voice[player] = account;
}

static void report_voice(struct connection *connection, struct pending_request *heartbeat)
{
    bool has_voice = false;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        has_voice |= connection->with_voice[player] == heartbeat->account;
    connection->has_reported_voice |= has_voice;
    if (!connection->has_reported_voice || !connection->hello.offers[CAPABILITY_friend_voice])
        return;
    const char *arguments = has_voice ? "{\"voice\":true}" : "{\"voice\":false}";
    put_bytes(&heartbeat->arguments, arguments, strlen(arguments));
}

static void send_heartbeat(struct connection *connection, struct account *account)
{
    account->heartbeat_at_ns = connection->now_ns + HEARTBEAT_NS;
    struct pending_request *request =
        request_new(ROLE_HEARTBEAT, OP_auth_ping, account->handle, handle_heartbeat);
    account->awaits_heartbeat = request != NULL;
    if (!request) return;
    report_voice(connection, request);
    request_start(connection, request);
}

void account_check_token(struct connection *connection, struct account *account)
{
    /* A heartbeat is the cheaper test, as refreshes are throttled and limited in number. */
    if (!connection->hello.offers[CAPABILITY_heartbeat]) {
        if (account->grant.credential.refresh_token[0]) account->has_token = false;
        return;
    }
    if (!account->awaits_heartbeat) send_heartbeat(connection, account);
    account->is_token_suspect = account->awaits_heartbeat;
}

/* Processes share grants, so a grant's time is on the system's clock and not the transport's. */
static bool is_renewal_due(struct connection *connection, const struct access_grant *grant)
{
    int64_t left_ns = grant->renew_at_ns - clock_steady_ns();
    return left_ns < LONG_WAIT_NS && connection_is_due(connection, connection->now_ns + left_ns);
}

static void keep_alive(struct connection *connection, struct account *account)
{
    /* During an outage hello probes for all accounts, but the game waits for a restoration. */
    if (!connection->hello.is_current && !account->restoration) return;

    if (!account->has_job && connection_is_due(connection, account->retry.due_ns)) {
        if (!account->has_token || is_renewal_due(connection, &account->grant))
            renewal_start(connection, account);
        else if (account->lacks_identity && !account->awaits_identity)
            request_identity(connection, account);
    }
    if (account->has_token && !account->restoration && !account->awaits_heartbeat &&
        connection->hello.offers[CAPABILITY_heartbeat] &&
        connection_is_due(connection, account->heartbeat_at_ns))
        send_heartbeat(connection, account);
}

void accounts_service(struct connection *connection)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &connection->accounts[i];
        if (account->handle == 0) continue;
        /* Its credential stays, for the game that replaces this one, unless the player signs out.
         */
        if (account->is_outdated && !account->is_signing_out)
            account_refuse(connection, account, PLAYLOG_REASON_OUTDATED);
        if (account->is_signing_out || account->is_refused) {
            sign_out_service(connection, account);
        } else if (connection->stage == CONNECTION_OPEN) {
            keep_alive(connection, account);
            event_channel_service(connection, account);
        }
    }
}

void accounts_expedite(struct connection *connection)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        connection->accounts[i].retry.due_ns = 0;
        connection->accounts[i].events.retry.due_ns = 0;
    }
    connection->needs_service = true;
}

void accounts_destroy(struct connection *connection)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        event_channel_close(&connection->accounts[i]);
        restoration_settle(connection, &connection->accounts[i], NULL);
    }
}
