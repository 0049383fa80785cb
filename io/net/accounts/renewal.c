/*
 * A new access token for an account. A refresh kills the token of every other game in the family,
 * and one with a spent credential revokes the family. So it is done under the vault's lock, from
 * the latest credential, and only if no other game has a live token to lend.
 */
#include "io/json/writer.h"
#include "io/net/connection/state.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    ROTATIONS_MAX = 1024,
    RETRY_PAUSE_MS_MIN = 4000,
    RETRY_PAUSE_MS_MAX = 60000,
    LOCK_WAIT_SECONDS = 10,
    LOCK_POLL_MS = 5,
};

struct renewal {
    struct task task;
    account_handle account;
    bool may_keep;
    struct grant grant;
    struct response outcome;
    bool is_answered; /* under the line's mutex */
    bool is_borrowed;
    bool is_refused;
};

bool connection_lock_vault(struct connection *connection)
{
    int64_t deadline_ns = clock_steady_ns() + LOCK_WAIT_SECONDS * SECOND_NS;
    while (!vault_try_lock(&connection->vault)) {
        if (connection->stage == CONNECTION_ENDING || clock_steady_ns() > deadline_ns) return false;
        thread_pause(LOCK_POLL_MS * MILLISECOND_NS);
    }
    return true;
}

void connection_write_vault(struct connection *connection, const struct credentials *credentials)
{
    playlog_error cause;
    if (!connection->options.keeps_credentials ||
        vault_write(&connection->vault, credentials, &cause) == PLAYLOG_OK)
        return;
    struct response *response = response_new(RESPONSE_NOT_KEPT, 0, 0);
    if (response)
        error_format(&response->failure, PLAYLOG_STORAGE,
                     "who is signed in cannot be saved for the next run: %s", cause.message);
    response_post(connection, response);
}

static void hand_back(struct connection *connection, struct call *call)
{
    struct renewal *renewal = call->context;
    response_copy_verdict(&renewal->outcome, call->answer);
    response_move_result(&renewal->outcome, call->answer);
    mutex_lock(&connection->mutex);
    renewal->is_answered = true;
    condition_signal(&connection->vault_worker.roused);
    mutex_unlock(&connection->mutex);
}

/* The line's thread makes the call, while this one holds the lock. */
static void ask_server(struct connection *connection, struct renewal *renewal)
{
    struct call *call = call_new(OP_auth_refresh, 0, hand_back);
    if (!call) {
        (void)fail_no_memory(&renewal->outcome.failure);
        return;
    }
    call->role = CALL_RENEWAL;
    call->context = renewal;
    buffer_reserve(&call->arguments, 2 * SECRET_DIGITS);
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "refreshToken"), renewal->grant.credential.refresh_token);
    json_end_object(&json);
    call_post(connection, call);

    mutex_lock(&connection->mutex);
    while (!renewal->is_answered)
        condition_wait(&connection->vault_worker.roused, &connection->mutex, LONG_WAIT_NS);
    mutex_unlock(&connection->mutex);
}

static void catch_up(struct credential *own, const struct credential *other)
{
    if (!other || other->rotations <= own->rotations) return;
    own->rotations = other->rotations;
    memcpy(own->refresh_token, other->refresh_token, sizeof own->refresh_token);
}

static bool borrow(struct vault *vault, struct grant *own)
{
    const struct grant *shared = vault_shared_grant(vault, own->credential.family);
    if (!shared || shared->credential.rotations < own->credential.rotations) return false;
    catch_up(&own->credential, &shared->credential);
    if (strcmp(shared->token, own->token) == 0 || shared->renew_at_ns <= clock_steady_ns())
        return false;
    *own = *shared;
    return true;
}

/* LIMIT_EXCEEDED also stands for a title that has used up its request ids, which passes. */
static bool is_final(const struct renewal *renewal)
{
    return response_has_code(&renewal->outcome, CODE_UNAUTHENTICATED) ||
           (response_has_code(&renewal->outcome, CODE_LIMIT_EXCEEDED) &&
            renewal->grant.credential.rotations >= ROTATIONS_MAX);
}

static void refresh(struct connection *connection, struct renewal *renewal,
                    struct credentials *kept)
{
    struct credential *own = &renewal->grant.credential;
    struct credential *stored = credentials_find(kept, own->family);
    catch_up(own, stored);
    ask_server(connection, renewal);

    renewal->is_refused = is_final(renewal);
    if (renewal->is_refused && stored) {
        credentials_remove(kept, (uint32_t)(stored - kept->items));
        connection_write_vault(connection, kept);
    }
    struct response *outcome = &renewal->outcome;
    if (!response_is_ok(outcome) ||
        grant_read(&renewal->grant, outcome->result, &outcome->failure) != PLAYLOG_OK)
        return;
    own->rotations++;
    /* It does not push out a later sign-in that has taken its place. */
    if (stored || (renewal->may_keep && !credentials_clash(kept, own))) {
        credentials_put(kept, own);
        connection_write_vault(connection, kept);
    }
    vault_share_grant(&connection->vault, &renewal->grant);
}

static void renew(struct connection *connection, struct task *task)
{
    struct renewal *renewal = (struct renewal *)task;
    if (connection->stage == CONNECTION_ENDING || !connection_lock_vault(connection)) {
        error_format(&renewal->outcome.failure, PLAYLOG_NETWORK,
                     "another game is renewing the same sign-in, and has not finished");
        return;
    }
    renewal->is_borrowed = borrow(&connection->vault, &renewal->grant);
    if (!renewal->is_borrowed) {
        struct credentials kept;
        vault_read(&connection->vault, &kept);
        refresh(connection, renewal, &kept);
        memory_wipe(&kept, sizeof kept);
    }
    vault_unlock(&connection->vault);
}

static void refuse(struct connection *connection, struct account *account)
{
    account->is_refused = true;
    account->has_token = false;
    connection->is_stirred = true;
    if (account->restoration) {
        restoration_settle(connection, account->restoration, NULL);
        account->restoration = NULL;
    } else if (!account->is_leaving) {
        struct response *response = response_new(RESPONSE_SIGNED_OUT, 0, account->id);
        if (response) account_describe(account, response);
        response_post(connection, response);
    }
}

/* Those who wait for the token get this verdict, and must not take it for one on their request. */
static void reword_verdict(struct response *outcome)
{
    if (outcome->failure.result == PLAYLOG_NOT_AVAILABLE) outcome->failure.result = PLAYLOG_NETWORK;
    if (outcome->failure.result != PLAYLOG_OK) return;
    switch (outcome->code) {
    case CODE_UNKNOWN_TITLE:
    case CODE_UPDATE_REQUIRED:
    case CODE_RATE_LIMITED:
    case CODE_LIMIT_EXCEEDED:
    case CODE_INTERNAL_ERROR:
        break;
    default:
        error_format(&outcome->failure, PLAYLOG_NETWORK,
                     "the server answered the renewal of the sign-in with %s",
                     wire_code_words.words[outcome->code]);
        outcome->code = CODE_OK;
    }
}

static void put_off(struct connection *connection, struct account *account,
                    struct response *outcome)
{
    account->retry_at_ns = connection_back_off(connection, &account->retry_pause_ms,
                                               RETRY_PAUSE_MS_MIN, RETRY_PAUSE_MS_MAX);
    account_report(connection, account, outcome);
    reword_verdict(outcome);
    if (!account->has_token) calls_refuse_tokenless(connection, account->id, outcome);
}

static void finish(struct connection *connection, struct task *task)
{
    struct renewal *renewal = (struct renewal *)task;
    struct account *account = account_find(connection, renewal->account);
    account->is_busy = false;
    if (renewal->is_refused) {
        refuse(connection, account);
    } else if (!response_is_ok(&renewal->outcome)) {
        put_off(connection, account, &renewal->outcome);
    } else {
        account_take_grant(connection, account, &renewal->grant);
        account->is_token_borrowed = renewal->is_borrowed;
        if (!renewal->is_borrowed) account_report(connection, account, &renewal->outcome);
    }
    response_clear_result(&renewal->outcome);
    memory_wipe(renewal, sizeof *renewal);
    free(renewal);
}

void renewal_start(struct connection *connection, struct account *account)
{
    if (account->is_busy || account->is_refused) return;
    if (!account->grant.credential.refresh_token[0]) {
        refuse(connection, account);
        return;
    }
    struct renewal *renewal = calloc(1, sizeof *renewal);
    if (renewal) {
        renewal->task = (struct task){.work = renew, .finish = finish};
        renewal->account = account->id;
        renewal->may_keep =
            !account->is_forgotten && account->grant.credential.player != PLAYER_NOT_KEPT;
        renewal->grant = account->grant;
        account->is_busy = worker_give(&connection->vault_worker, &renewal->task);
        if (account->is_busy) return;
        memory_wipe(renewal, sizeof *renewal);
        free(renewal);
    }
    struct response outcome = {0};
    (void)fail_no_memory(&outcome.failure);
    put_off(connection, account, &outcome);
}
