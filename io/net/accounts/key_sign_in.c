/*
 * Signing up, and signing in with a code. The machine key is stored before it is sent, so whatever
 * becomes of the answer, the next try finds the same account. The store stays locked until the
 * answer has come, so that no other game takes a pending key that is on its way.
 */
#include "io/net/connection/state.h"

#include <stdlib.h>

struct key_sign_in {
    struct connection_task task;
    enum {
        KEY_LOCKING,
        KEY_AWAITING_SERVER,
        KEY_ANSWERED,
    } _Atomic stage;
    enum operation_id operation;
    struct buffer text; /* It is the gamertag or the code. */
    struct credentials stored;
    struct machine_key *key; /* It is one of those stored. */
    bool has_replaced_key;
    struct response *response;
};

static void free_sign_in(struct key_sign_in *job)
{
    secret_buffer_free(&job->text);
    memory_wipe(job, sizeof *job);
    free(job);
}

static void handle_answer(struct connection *connection, struct pending_request *request)
{
    struct key_sign_in *job = request->context;
    response_copy_status(job->response, request->response);
    response_move_result(job->response, request->response);
    job->stage = KEY_ANSWERED;
    worker_wake(&connection->store_worker);
}

static playlog_result store_key(struct connection *connection, struct key_sign_in *job)
{
    playlog_error *error = &job->response->failure;
    bool is_sign_up = job->operation == OP_playlog_sign_up;
    job->key =
        machine_keys_choose(&job->stored.keys, is_sign_up ? buffer_span(&job->text) : span_of(""),
                            job->response->player);
    if (!job->key)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED,
                    "this machine keeps %d accounts already; sign out of one that has a password",
                    MACHINE_KEYS_MAX);
    playlog_error cause;
    if (job->key->user_id[0] || !connection->options.keeps_credentials ||
        credential_store_write(&connection->store, &job->stored, &cause) == PLAYLOG_OK)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_STORAGE,
                "the sign-in cannot be saved, and would be lost when the game ends: %s",
                cause.message);
}

/* Returns whether the request is on its way. If not, the response says why. */
static bool send_key(struct connection *connection, struct key_sign_in *job)
{
    if (store_key(connection, job) != PLAYLOG_OK) return false;
    struct pending_request *request = request_new(ROLE_ORDINARY, job->operation, 0, handle_answer);
    if (!request) {
        (void)fail_no_memory(&job->response->failure);
        return false;
    }
    const char *name = job->operation == OP_playlog_sign_up ? "gamertag" : "code";
    struct text_argument arguments[] = {
        {"machineKey", span_of(job->key->secret)}, {name, buffer_span(&job->text)}, {0}};
    put_text_arguments(&request->arguments, arguments);
    request->context = job;
    job->stage = KEY_AWAITING_SERVER;
    request_post(connection, request);
    return true;
}

/* The key becomes the account's, in place of any that this machine had for it. */
static void keep_key(struct connection *connection, struct key_sign_in *job)
{
    const struct json *identity = json_member(job->response->result, "identity");
    struct credential owner = {0};
    if (!copy_hex(identity, "userId", PROTOCOL_ID_DIGITS, owner.user_id)) return;
    credential_set_account_key(&owner, &connection->configuration);
    struct machine_key *earlier = machine_keys_find(&job->stored.keys, owner.user_id);
    memcpy(job->key->user_id, owner.user_id, sizeof owner.user_id);
    memcpy(job->key->account_key, owner.account_key, sizeof owner.account_key);
    copy_gamertag(identity, job->key->gamertag);
    if (earlier != job->key) job_remove_key(connection, &job->stored, earlier);
    job_write_store(connection, &job->stored);
}

/* Returns whether another request is on its way. */
static bool take_answer(struct connection *connection, struct key_sign_in *job)
{
    if (response_is_ok(job->response)) keep_key(connection, job);
    if (!response_has_code(job->response, CODE_UNAUTHENTICATED) || job->has_replaced_key)
        return false;
    /* The server will never take this key again. */
    job->has_replaced_key = true;
    job_remove_key(connection, &job->stored, job->key);
    return send_key(connection, job);
}

static bool begin(struct connection *connection, struct key_sign_in *job)
{
    if (connection->stage == CONNECTION_ENDING || connection->store.is_contended) {
        error_format(&job->response->failure, PLAYLOG_NETWORK,
                     "another game is signing in on this machine, and has not finished");
        return false;
    }
    credential_store_read(&connection->store, &job->stored);
    return send_key(connection, job);
}

static bool work(struct connection *connection, void *context)
{
    struct key_sign_in *job = context;
    switch (atomic_load(&job->stage)) {
    case KEY_LOCKING:
        if (!job_lock_store(connection) || begin(connection, job)) return false;
        break;
    case KEY_AWAITING_SERVER:
        return false;
    case KEY_ANSWERED:
        if (take_answer(connection, job)) return false;
        break;
    }
    credential_store_unlock(&connection->store);
    return true;
}

static void finish(struct connection *connection, void *context)
{
    struct key_sign_in *job = context;
    struct account *account = account_finish_login(connection, job->response);
    if (account) account->has_used_key = true;
    free_sign_in(job);
}

static bool submit(struct connection *connection, uint64_t tag, uint32_t player,
                   enum operation_id operation, struct span text)
{
    struct key_sign_in *job = calloc(1, sizeof *job);
    if (!job) return false;
    job->operation = operation;
    job->response = response_new(RESPONSE_REPLY, tag, 0);
    put_bytes(&job->text, text.data, text.size);
    if (!job->response || job->text.failed || !response_reserve(connection)) {
        response_free(job->response);
        free_sign_in(job);
        return false;
    }
    job->response->player = player;
    job->task = (struct connection_task){work, finish, .context = job};
    worker_submit(&connection->store_worker, &job->task);
    return true;
}

bool connection_sign_up(struct connection *connection, uint64_t tag, uint32_t player,
                        struct span gamertag)
{
    return submit(connection, tag, player, OP_playlog_sign_up, gamertag);
}

bool connection_sign_in_with_code(struct connection *connection, uint64_t tag, uint32_t player,
                                  struct span code)
{
    return submit(connection, tag, player, OP_playlog_redeem_code, code);
}
