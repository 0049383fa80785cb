#include "io/json/writer.h"
#include "io/net/connection/state.h"

enum {
    HEARTBEAT_MS = 30000
};

struct account *account_find(struct connection *connection, account_handle id)
{
    for (size_t i = 0; i < ACCOUNTS_MAX && id != 0; i++) {
        if (connection->accounts.items[i].id == id) return &connection->accounts.items[i];
    }
    return NULL;
}

struct account *account_add(struct connection *connection, const struct credential *credential)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &connection->accounts.items[i];
        if (account->id != 0) continue;
        mutex_lock(&connection->mutex);
        account->id = ++connection->accounts.last_id;
        mutex_unlock(&connection->mutex);
        account->grant.credential = *credential;
        connection->is_stirred = true;
        return account;
    }
    return NULL;
}

void account_take_grant(struct connection *connection, struct account *account,
                        const struct grant *grant)
{
    account->grant = *grant;
    account->has_token = true;
    account->token_serial++;
    account->retry_at_ns = 0;
    account->retry_pause_ms = 0;
    /* A heartbeat brings the block list, which the first token comes without. */
    if (account->token_serial == 1) account->heartbeat_at_ns = connection->now_ns;
    connection->is_stirred = true;
}

void account_describe(const struct account *account, struct response *response)
{
    const struct credential *credential = &account->grant.credential;
    response->account = account->id;
    response->player = credential->player;
    memcpy(response->user_id, credential->user_id, sizeof response->user_id);
    memcpy(response->gamertag, credential->gamertag, sizeof response->gamertag);
}

void account_report(struct connection *connection, struct account *account,
                    struct response *outcome)
{
    struct restoration *restoration = account->restoration;
    bool is_good = response_is_ok(outcome);
    if (is_good && json_member(outcome->result, "identity")) account->lacks_identity = false;
    if (account->is_leaving || (!is_good && !restoration)) return;

    struct response *response =
        response_new(restoration ? RESPONSE_SIGNED_IN : RESPONSE_ACCOUNT_STATUS, 0, account->id);
    if (response) account_describe(account, response);
    if (response && is_good) response_move_result(response, outcome);
    response_post(connection, response);
    account->restoration = NULL;
    if (restoration) restoration_settle(connection, restoration, outcome);
}

static void take_identity(struct connection *connection, struct call *call)
{
    struct account *account = account_find(connection, call->account);
    if (!account) return;
    account->is_asking_identity = false;
    if (!account->lacks_identity || account->is_refused) return;
    if (response_is_ok(call->answer)) {
        struct buffer text = {0};
        struct json_writer json = json_writer_of(&text, JSON_COMPACT);
        json_begin_object(&json);
        json_put_value(json_key(&json, "identity"), call->answer->result);
        if (account->grant.privileges[0])
            json_put_raw(json_key(&json, "privileges"), span_of(account->grant.privileges));
        json_end_object(&json);
        response_set_result(call->answer, buffer_span(&text));
        buffer_free(&text);
    }
    if (!response_is_ok(call->answer))
        account->retry_at_ns = connection_after(connection, HEARTBEAT_MS);
    account_report(connection, account, call->answer);
}

/* A token that was borrowed from another game comes without one. */
static void ask_identity(struct connection *connection, struct account *account)
{
    struct call *call = call_new(OP_profile_get, account->id, take_identity);
    if (!call) {
        struct response outcome = {.failure.result = PLAYLOG_NO_MEMORY};
        account_report(connection, account, &outcome);
        return;
    }
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "gamertag"), account->grant.credential.gamertag);
    json_end_object(&json);
    account->is_asking_identity = true;
    call_start(connection, call);
}

static void take_heartbeat(struct connection *connection, struct call *call)
{
    struct account *account = account_find(connection, call->account);
    if (!account) return;
    account->is_pinging = false;
    account->is_in_doubt = false;
    if (!response_is_ok(call->answer) || account->is_refused) return;
    /* The steady clock stands still while the machine sleeps. */
    grant_set_clock(&account->grant, call->answer->result);
    if (!account->restoration && json_member(call->answer->result, "privileges"))
        account_report(connection, account, call->answer);
}

static void ping(struct connection *connection, struct account *account)
{
    account->heartbeat_at_ns = connection_after(connection, HEARTBEAT_MS);
    struct call *call = call_new(OP_auth_ping, account->id, take_heartbeat);
    if (!call) return;
    call->role = CALL_HEARTBEAT;
    account->is_pinging = true;
    call_start(connection, call);
}

void account_doubt(struct connection *connection, struct account *account)
{
    /* A ping is the cheaper test: refreshes are throttled, and a family has only so many. */
    if (!greeting_offers(&connection->greeting, CAPABILITY_heartbeat)) {
        if (account->grant.credential.refresh_token[0]) account->has_token = false;
        return;
    }
    if (!account->is_pinging) ping(connection, account);
    account->is_in_doubt = account->is_pinging;
}

static void keep_alive(struct connection *connection, struct account *account)
{
    /* While the server is away the greeting probes for all, but a restoration wants its answer. */
    bool may_ask = connection->greeting.is_current || account->restoration;
    if (!may_ask) return;

    if (!account->is_busy && connection_is_due(connection, account->retry_at_ns)) {
        if (!account->has_token || connection_is_due(connection, account->grant.renew_at_ns))
            renewal_start(connection, account);
        else if (account->lacks_identity && !account->is_asking_identity)
            ask_identity(connection, account);
    }
    if (account->has_token && !account->restoration && !account->is_pinging &&
        greeting_offers(&connection->greeting, CAPABILITY_heartbeat) &&
        connection_is_due(connection, account->heartbeat_at_ns))
        ping(connection, account);
}

void accounts_tend(struct connection *connection)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &connection->accounts.items[i];
        if (account->id == 0) continue;
        if (account->is_leaving || account->is_refused) {
            departure_tend(connection, account);
        } else if (connection->stage == CONNECTION_OPEN) {
            keep_alive(connection, account);
            hints_tend(connection, account);
        }
    }
}

void accounts_note_return(struct connection *connection)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &connection->accounts.items[i];
        account->retry_at_ns = 0;
        account->hints.retry_at_ns = 0;
    }
    connection->is_stirred = true;
}

void accounts_destroy(struct connection *connection)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &connection->accounts.items[i];
        hints_close(connection, &account->hints);
        if (account->restoration) restoration_settle(connection, account->restoration, NULL);
    }
}
