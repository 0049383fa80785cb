/*
 * Gets a new access token for an account. A refresh kills the token of every other game in the
 * token family, and a refresh with a spent credential revokes the family. So it is made under the
 * store's lock, from the latest credential, and only if no other game has a live token to lend.
 */
#include "io/net/connection/state.h"

#define RETRY_NS_MIN (4 * SECOND_NS)
#define RETRY_NS_MAX (60 * SECOND_NS)

/* Takes the refresh token of `other`, if that is a later one. */
static void catch_up(struct credential *own, const struct credential *other)
{
    if (!other || !credential_is_later(other, own)) return;
    own->rotations = other->rotations;
    memcpy(own->refresh_token, other->refresh_token, sizeof own->refresh_token);
    memcpy(own->attempt, other->attempt, sizeof own->attempt);
}

/* Takes over another game's live access token, and returns whether there was one. */
static bool borrow(struct credential_store *store, struct access_grant *own)
{
    const struct access_grant *shared = credential_store_find_grant(store, own->credential.family);
    if (!shared || shared->credential.rotations < own->credential.rotations) return false;
    catch_up(&own->credential, &shared->credential);
    if (strcmp(shared->token, own->token) == 0 || shared->renew_at_ns <= clock_steady_ns())
        return false;
    *own = *shared;
    return true;
}

static void end_wait(struct connection *connection, struct renewal *renewal)
{
    renewal->stage = RENEWAL_ANSWERED;
    worker_wake(&connection->store_worker);
}

static void handle_reason(struct connection *connection, struct pending_request *request)
{
    struct renewal *renewal = &((struct store_job *)request->context)->renewal;
    response_move_result(&renewal->outcome, request->response);
    end_wait(connection, renewal);
}

/* Sends the job's refresh token with another operation. Returns false if that cannot be done. */
static bool follow_up(struct connection *connection, struct store_job *job,
                      enum operation_id operation, request_handler *handler)
{
    struct pending_request *request = request_new(ROLE_RENEWAL, operation, 0, handler);
    if (!request) return false;
    request->context = job;
    request_set_argument(request, "refreshToken", job->grant.credential.refresh_token);
    request_start(connection, request);
    return true;
}

static void handle_refresh(struct connection *connection, struct pending_request *request)
{
    struct store_job *job = request->context;
    struct renewal *renewal = &job->renewal;
    bool is_unknown = request->response->failure.result == PLAYLOG_NOT_AVAILABLE ||
                      response_has_code(request->response, CODE_UNKNOWN_OPERATION);
    if (is_unknown && request->operation == &protocol_operations[OP_playlog_refresh] &&
        follow_up(connection, job, OP_auth_refresh, handle_refresh))
        return;
    response_copy_status(&renewal->outcome, request->response);
    response_move_result(&renewal->outcome, request->response);
    if (!response_has_code(&renewal->outcome, CODE_UNAUTHENTICATED) ||
        !follow_up(connection, job, OP_playlog_sign_out_reason, handle_reason))
        end_wait(connection, renewal);
}

/* The secret is stored before it is sent, as the game may end before the answer comes. */
static void begin_attempt(struct connection *connection, struct store_job *job)
{
    struct credential *own = &job->grant.credential;
    struct credential *stored = credentials_find(&job->renewal.stored, own->family);
    catch_up(own, stored);
    if (own->attempt[0]) return;
    random_id(own->attempt);
    random_id(own->attempt + PROTOCOL_ID_DIGITS);
    if (!stored) return;
    catch_up(stored, own);
    playlog_error ignored; /* The write of the answer reports it. */
    credential_store_write(&connection->store, &job->renewal.stored, &ignored);
}

static void put_attempt(struct buffer *arguments, const struct credential *credential)
{
    /* A growing buffer would leave copies of the secrets behind. */
    buffer_reserve(arguments, 4 * (size_t)PROTOCOL_SECRET_DIGITS);
    struct json_writer json = json_writer_of(arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "refreshToken"), credential->refresh_token);
    json_put_text(json_key(&json, "attempt"), credential->attempt);
    json_end_object(&json);
}

/* Has the connection's thread send the refresh, while this worker keeps the lock. */
static void post_refresh(struct connection *connection, struct store_job *job)
{
    struct renewal *renewal = &job->renewal;
    credential_store_read(&connection->store, &renewal->stored);
    begin_attempt(connection, job);
    struct pending_request *request =
        request_new(ROLE_RENEWAL, OP_playlog_refresh, 0, handle_refresh);
    if (!request) {
        (void)fail_no_memory(&renewal->outcome.failure);
        return;
    }
    request->context = job;
    put_attempt(&request->arguments, &job->grant.credential);
    renewal->stage = RENEWAL_AWAITING_SERVER;
    request_post(connection, request);
}

static void store_refresh(struct connection *connection, struct store_job *job)
{
    struct renewal *renewal = &job->renewal;
    struct response *outcome = &renewal->outcome;
    struct credential *own = &job->grant.credential;
    struct credential *stored = credentials_find(&renewal->stored, own->family);
    /* LIMIT_EXCEEDED can also mean that the title has used up its request ids, which is passing. */
    renewal->is_refused = response_has_code(outcome, CODE_UNAUTHENTICATED) ||
                          (response_has_code(outcome, CODE_LIMIT_EXCEEDED) &&
                           own->rotations >= PROTOCOL_ROTATIONS_MAX);
    if (renewal->is_refused && stored) {
        credentials_remove(&renewal->stored, (uint32_t)(stored - renewal->stored.items));
        job_write_store(connection, &renewal->stored);
    }
    if (!response_is_ok(outcome) ||
        grant_read(&job->grant, outcome->result, &outcome->failure) != PLAYLOG_OK)
        return;
    own->rotations++;
    /* The credential does not replace a later sign-in that has taken its place. */
    if (stored || (renewal->may_store && !credentials_clash(&renewal->stored, own))) {
        credentials_put(&renewal->stored, own);
        job_write_store(connection, &renewal->stored);
    }
    credential_store_share_grant(&connection->store, &job->grant);
}

static bool renew(struct connection *connection, void *account)
{
    struct store_job *job = &((struct account *)account)->job;
    struct renewal *renewal = &job->renewal;
    if (renewal->stage == RENEWAL_LOCKING) {
        if (!job_lock_store(connection)) return false;
        if (connection->stage == CONNECTION_ENDING || connection->store.is_contended)
            error_format(&renewal->outcome.failure, PLAYLOG_NETWORK,
                         "another game is renewing the same sign-in, and has not finished");
        else if (borrow(&connection->store, &job->grant))
            renewal->is_borrowed = true;
        else
            post_refresh(connection, job);
    }
    if (renewal->stage == RENEWAL_AWAITING_SERVER) return false;
    if (renewal->stage == RENEWAL_ANSWERED) store_refresh(connection, job);
    credential_store_unlock(&connection->store);
    return true;
}

/* Requests that wait for the token get this status, and must not mistake it for their own. */
static void reword_status(struct response *outcome)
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

static void finish_renewal(struct connection *connection, void *context)
{
    struct account *account = context;
    struct renewal *renewal = &account->job.renewal;
    struct response *outcome = &renewal->outcome;
    bool is_ok = response_is_ok(outcome);
    if (renewal->is_refused) {
        account_refuse(connection, account,
                       credential_end_reason(&account->job.grant.credential, outcome->result));
    } else if (is_ok) {
        account->is_token_borrowed = renewal->is_borrowed;
        account->grant.credential = account->job.grant.credential; /* The gamertag may be new. */
        if (!renewal->is_borrowed) account_report(connection, account, outcome);
    } else {
        /* The next try needs the same secret, also where no store keeps it. */
        catch_up(&account->grant.credential, &account->job.grant.credential);
        backoff_fail(&account->retry, connection->now_ns, RETRY_NS_MIN, RETRY_NS_MAX);
        account->is_outdated |= response_has_code(outcome, CODE_UPDATE_REQUIRED);
        if (!account->is_outdated) account_report(connection, account, outcome);
        reword_status(outcome);
        if (!account->has_token) requests_fail_waiting(connection, account->handle, outcome);
    }
    response_clear_result(outcome);
    account_end_job(connection, account, is_ok);
}

void renewal_start(struct connection *connection, struct account *account)
{
    const struct credential *credential = &account->grant.credential;
    if (account->has_job || account->is_refused) return;
    if (!credential->refresh_token[0]) {
        account_refuse(connection, account, credential_end_reason(credential, NULL));
        return;
    }
    account->job.renewal.may_store =
        !account->is_forgotten && credential->player != PLAYER_NOT_KEPT;
    account_submit_job(connection, account, renew, finish_renewal);
}
