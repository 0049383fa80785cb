/*
 * Gets a new access token for an account. A refresh kills the token of every other game in the
 * token family, and a refresh with a spent credential revokes the family. So it is made under the
 * store's lock, from the latest credential, and only if no other game has a live token to lend.
 * If the server no longer knows the family, a machine key may begin another.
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

/* Sends another request for the job. Returns false if that cannot be done. */
static bool follow_up(struct connection *connection, struct store_job *job,
                      enum operation_id operation, request_handler *handler,
                      const struct text_argument *arguments)
{
    struct pending_request *request = request_new(ROLE_RENEWAL, operation, 0, handler);
    if (!request) return false;
    request->context = job;
    put_text_arguments(&request->arguments, arguments);
    request_start(connection, request);
    return true;
}

static bool send_token(struct connection *connection, struct store_job *job,
                       enum operation_id operation, request_handler *handler, const char *token)
{
    struct text_argument arguments[] = {{"refreshToken", span_of(token)}, {0}};
    return follow_up(connection, job, operation, handler, arguments);
}

static struct machine_key *key_of(struct store_job *job)
{
    return machine_keys_find(&job->renewal.stored.keys, job->grant.credential.user_id);
}

static request_handler handle_key_answer;

/* Sends the machine key, to begin a family or to make the account again. */
static void send_key(struct connection *connection, struct store_job *job,
                     enum operation_id operation)
{
    const char *gamertag = operation == OP_playlog_sign_up ? "gamertag" : NULL;
    struct text_argument arguments[] = {{"machineKey", span_of(key_of(job)->secret)},
                                        {gamertag, span_of(job->grant.credential.gamertag)},
                                        {0}};
    job->renewal.has_tried_key = true;
    if (follow_up(connection, job, operation, handle_key_answer, arguments)) return;
    (void)fail_no_memory(&job->renewal.outcome.failure);
    end_wait(connection, &job->renewal);
}

/* Whoever ends a sign-in for any other reason means the machine to stay out. A ban may be over. */
static bool may_use_key(playlog_sign_out_reason reason)
{
    return reason == PLAYLOG_REASON_EXPIRED || reason == PLAYLOG_REASON_UNKNOWN ||
           reason == PLAYLOG_REASON_BANNED;
}

static void handle_reason(struct connection *connection, struct pending_request *request)
{
    struct store_job *job = request->context;
    struct renewal *renewal = &job->renewal;
    bool is_answered = response_is_ok(request->response);
    response_move_result(&renewal->outcome, request->response);
    if (key_of(job) && !is_answered) {
        response_copy_status(&renewal->outcome, request->response);
    } else if (key_of(job) && !renewal->has_tried_key &&
               may_use_key(
                   credential_end_reason(&job->grant.credential, renewal->outcome.result))) {
        send_key(connection, job, OP_playlog_resume);
        return;
    }
    end_wait(connection, renewal);
}

static void handle_key_answer(struct connection *connection, struct pending_request *request)
{
    struct store_job *job = request->context;
    struct renewal *renewal = &job->renewal;
    struct response *outcome = &renewal->outcome;
    response_copy_status(outcome, request->response);
    response_move_result(outcome, request->response);
    bool is_unknown = response_has_code(outcome, CODE_NOT_FOUND);
    if (is_unknown && key_of(job)->is_for_sign_up &&
        request->operation == &protocol_operations[OP_playlog_resume]) {
        send_key(connection, job, OP_playlog_sign_up);
        return;
    }
    renewal->is_account_lost = is_unknown || response_has_code(outcome, CODE_CONFLICT) ||
                               response_has_code(outcome, CODE_NOT_AUTHORIZED);
    bool is_refused = response_has_code(outcome, CODE_UNAUTHENTICATED) ||
                      response_has_code(outcome, CODE_AUTHENTICATION_FAILED);
    if (is_refused || renewal->is_account_lost) outcome->code = CODE_UNAUTHENTICATED;
    if (!is_refused || !send_token(connection, job, OP_playlog_sign_out_reason, handle_reason,
                                   key_of(job)->secret))
        end_wait(connection, renewal);
}

static void handle_refresh(struct connection *connection, struct pending_request *request)
{
    struct store_job *job = request->context;
    struct renewal *renewal = &job->renewal;
    const char *token = job->grant.credential.refresh_token;
    bool is_unknown = request->response->failure.result == PLAYLOG_NOT_AVAILABLE ||
                      response_has_code(request->response, CODE_UNKNOWN_OPERATION);
    if (is_unknown && request->operation == &protocol_operations[OP_playlog_refresh] &&
        send_token(connection, job, OP_auth_refresh, handle_refresh, token))
        return;
    response_copy_status(&renewal->outcome, request->response);
    response_move_result(&renewal->outcome, request->response);
    if (!response_has_code(&renewal->outcome, CODE_UNAUTHENTICATED) ||
        !send_token(connection, job, OP_playlog_sign_out_reason, handle_reason, token))
        end_wait(connection, renewal);
}

/* The secret is stored before it is sent, as the game may end before the answer comes. */
static void begin_attempt(struct connection *connection, struct store_job *job)
{
    struct credential *own = &job->grant.credential;
    struct credential *stored = credentials_find(&job->renewal.stored, own->family);
    catch_up(own, stored);
    if (own->attempt[0]) return;
    random_secret(own->attempt);
    if (!stored) return;
    catch_up(stored, own);
    playlog_error ignored; /* The write of the answer reports it. */
    credential_store_write(&connection->store, &job->renewal.stored, &ignored);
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
    const struct credential *own = &job->grant.credential;
    struct text_argument arguments[] = {
        {"refreshToken", span_of(own->refresh_token)}, {"attempt", span_of(own->attempt)}, {0}};
    put_text_arguments(&request->arguments, arguments);
    renewal->stage = RENEWAL_AWAITING_SERVER;
    request_post(connection, request);
}

static void store_refusal(struct connection *connection, struct store_job *job)
{
    struct renewal *renewal = &job->renewal;
    const struct credential *own = &job->grant.credential;
    struct credential *stored = credentials_find(&renewal->stored, own->family);
    struct machine_key *key = key_of(job);
    playlog_sign_out_reason reason = credential_end_reason(own, renewal->outcome.result);
    /* Each run tries again, so the player is back as soon as the ban is over. */
    if (key && reason == PLAYLOG_REASON_BANNED) return;
    if (key && renewal->is_account_lost && key->is_for_sign_up) {
        /* The player's next sign-up, under any name, gets the same id and so the same progress. */
        key->user_id[0] = '\0';
        key->player = own->player;
    } else if (key && (renewal->has_tried_key || reason != PLAYLOG_REASON_PLAYER)) {
        job_remove_key(connection, &renewal->stored, key);
    }
    if (stored) credentials_remove(&renewal->stored, (uint32_t)(stored - renewal->stored.items));
    if (stored || key) job_write_store(connection, &renewal->stored);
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
    if (renewal->is_refused) store_refusal(connection, job);
    if (!response_is_ok(outcome) ||
        grant_read(&job->grant, outcome->result, &outcome->failure) != PLAYLOG_OK)
        return;
    own->rotations++;
    /* The credential does not replace a later sign-in that has taken its place. */
    bool is_kept = stored || (renewal->may_store && !credentials_clash(&renewal->stored, own));
    if (is_kept) credentials_put(&renewal->stored, own);
    struct machine_key *key = key_of(job);
    if (key) memcpy(key->gamertag, own->gamertag, sizeof key->gamertag);
    if (is_kept || key) job_write_store(connection, &renewal->stored);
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
