/* How an account comes onto a line: by its password, or by a credential that was kept. */
#include "io/json/writer.h"
#include "io/net/connection/state.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    ESCAPED_BYTE_SIZE_MAX = 6
};

struct admission {
    struct task task;
    struct grant grant;
    struct response *answer;
};

struct restoration {
    struct task task;
    struct credentials kept;
    struct response *answer;
    uint32_t unsettled;
};

static void keep(struct connection *connection, struct task *task)
{
    const struct grant *grant = &((struct admission *)task)->grant;
    if (!grant->credential.refresh_token[0] || grant->credential.player == PLAYER_NOT_KEPT) return;
    connection_lock_vault(connection); /* Without the lock, the write fails and says why. */
    struct credentials kept;
    vault_read(&connection->vault, &kept);
    credentials_put(&kept, &grant->credential);
    connection_write_vault(connection, &kept);
    vault_share_grant(&connection->vault, grant);
    vault_unlock(&connection->vault);
    memory_wipe(&kept, sizeof kept);
}

static void admit(struct connection *connection, struct task *task)
{
    struct admission *admission = (struct admission *)task;
    struct response *answer = admission->answer;
    struct account *account = account_find(connection, answer->account);
    account->is_busy = false;
    account_take_grant(connection, account, &admission->grant);
    answer->kind = RESPONSE_SIGNED_IN;
    account_describe(account, answer);
    response_post(connection, answer);
    memory_wipe(admission, sizeof *admission);
    free(admission);
}

static playlog_result begin_admission(struct connection *connection, struct admission *admission,
                                      playlog_error *error)
{
    struct credential *credential = &admission->grant.credential;
    TRY(grant_read(&admission->grant, admission->answer->result, error));
    if (!greeting_offers(&connection->greeting, CAPABILITY_session_refresh))
        memory_wipe(credential->refresh_token, sizeof credential->refresh_token);
    uint8_t family[FAMILY_DIGITS / 2];
    random_bytes(family, sizeof family);
    hex_encode(family, sizeof family, credential->family);
    credential->player = admission->answer->player;

    struct account *account = account_add(connection, credential);
    if (!account)
        return fail(error, PLAYLOG_NO_MEMORY, "%d accounts are signed in already", ACCOUNTS_MAX);
    account->is_busy = true;
    admission->answer->account = account->id;
    admission->task = (struct task){.work = keep, .finish = admit};
    return PLAYLOG_OK;
}

static void take_login(struct connection *connection, struct call *call)
{
    struct response *answer = call->answer;
    call->answer = NULL;
    if (!response_is_ok(answer)) {
        response_post(connection, answer);
        return;
    }
    struct admission *admission = calloc(1, sizeof *admission);
    if (admission) admission->answer = answer;
    playlog_result result = admission ? begin_admission(connection, admission, &answer->failure)
                                      : fail_no_memory(&answer->failure);
    if (result == PLAYLOG_OK) {
        /* Without a worker it is not kept, but is good for this run. */
        if (!worker_give(&connection->vault_worker, &admission->task))
            admit(connection, &admission->task);
        return;
    }
    memory_wipe(admission, sizeof *admission);
    free(admission);
    response_clear_result(answer);
    response_post(connection, answer);
}

bool connection_sign_in(struct connection *connection, uint64_t tag, uint32_t player,
                        struct span username, struct span password)
{
    struct call *call = call_new(OP_auth_login, 0, take_login);
    if (!call) return false;
    call->answer->player = player;
    /* Room for all of it, as growing would leave copies of the password behind. */
    buffer_reserve(&call->arguments, ESCAPED_BYTE_SIZE_MAX * (username.size + password.size) + 64);
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_string(json_key(&json, "username"), username);
    json_put_string(json_key(&json, "password"), password);
    json_end_object(&json);
    if (!call_promise(connection, call, tag)) return false;
    call_post(connection, call);
    return true;
}

void restoration_settle(struct connection *connection, struct restoration *restoration,
                        const struct response *outcome)
{
    if (outcome && response_is_ok(restoration->answer))
        response_copy_verdict(restoration->answer, outcome);
    if (--restoration->unsettled > 0) return;
    response_post(connection, restoration->answer);
    free(restoration);
}

static bool is_on_line(const struct connection *connection, const struct credential *credential)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        const struct account *account = &connection->accounts.items[i];
        bool is_let_go = account->is_leaving && !account->forgets;
        if (account->id != 0 && !is_let_go &&
            strcmp(account->grant.credential.user_id, credential->user_id) == 0)
            return true;
    }
    return false;
}

static int by_player(const void *a, const void *b)
{
    uint32_t first = ((const struct credential *)a)->player;
    uint32_t second = ((const struct credential *)b)->player;
    return (first > second) - (first < second);
}

static void read_kept(struct connection *connection, struct task *task)
{
    struct credentials *kept = &((struct restoration *)task)->kept;
    vault_read(&connection->vault, kept);
    qsort(kept->items, kept->count, sizeof *kept->items, by_player);
}

/* Each is announced once its first renewal has succeeded or failed. */
static void add_kept(struct connection *connection, struct task *task)
{
    struct restoration *restoration = (struct restoration *)task;
    restoration->unsettled = 1;
    for (uint32_t i = 0; i < restoration->kept.count; i++) {
        const struct credential *credential = &restoration->kept.items[i];
        struct account *account =
            is_on_line(connection, credential) ? NULL : account_add(connection, credential);
        if (!account) continue;
        account->restoration = restoration;
        account->lacks_identity = true;
        restoration->unsettled++;
    }
    memory_wipe(&restoration->kept, sizeof restoration->kept);
    restoration_settle(connection, restoration, NULL);
}

static void begin_restoration(struct connection *connection, struct task *task)
{
    task->work = read_kept;
    task->finish = add_kept;
    if (worker_give(&connection->vault_worker, task)) return;
    (void)fail_no_memory(&((struct restoration *)task)->answer->failure);
    add_kept(connection, task);
}

bool connection_restore(struct connection *connection, uint64_t tag)
{
    struct restoration *restoration = calloc(1, sizeof *restoration);
    struct response *answer = response_new(RESPONSE_REPLY, tag, 0);
    if (!restoration || !answer || !response_reserve(connection)) {
        response_free(answer);
        free(restoration);
        return false;
    }
    restoration->answer = answer;
    restoration->task.finish = begin_restoration;
    task_post(connection, &restoration->task);
    return true;
}
