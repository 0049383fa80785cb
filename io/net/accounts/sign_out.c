/* How an account leaves a line. */
#include "io/net/connection/state.h"
#include "io/system.h"

#include <stdlib.h>

struct erasure {
    struct task task;
    account_handle account;
    char family[FAMILY_DIGITS + 1];
    char user_id[USER_ID_DIGITS + 1]; /* Empty if the user's other sign-ins are to stay. */
};

static void begin_leaving(struct connection *connection, struct task *task)
{
    (void)connection;
    ((struct account *)task)->is_leaving = true;
}

void connection_sign_out(struct connection *connection, account_handle account, bool forgets)
{
    mutex_lock(&connection->mutex);
    struct account *found = account_find(connection, account);
    if (found && !found->is_dismissed) {
        found->is_dismissed = true;
        found->forgets = forgets;
        found->dismissal.finish = begin_leaving;
        task_queue_push(&connection->inbox, &found->dismissal);
    }
    mutex_unlock(&connection->mutex);
    connection_rouse(connection);
}

static void erase(struct connection *connection, struct task *task)
{
    const struct erasure *erasure = (struct erasure *)task;
    connection_lock_vault(connection); /* Without the lock, the write fails and says why. */
    struct credentials kept;
    vault_read(&connection->vault, &kept);
    uint32_t count = kept.count;
    for (uint32_t i = count; i-- > 0;) {
        if (strcmp(kept.items[i].family, erasure->family) == 0 ||
            strcmp(kept.items[i].user_id, erasure->user_id) == 0)
            credentials_remove(&kept, i);
    }
    if (kept.count < count) connection_write_vault(connection, &kept);
    vault_unlock(&connection->vault);
    memory_wipe(&kept, sizeof kept);
}

static void ignore_answer(struct connection *connection, struct call *call)
{
    (void)connection;
    (void)call;
}

static void revoke_family(struct connection *connection, struct task *task)
{
    struct account *account = account_find(connection, ((struct erasure *)task)->account);
    free(task);
    account->is_busy = false;
    struct call *call = call_new(OP_auth_logout, account->id, ignore_answer);
    if (!call) return;
    call->role = CALL_FAREWELL;
    call_start(connection, call);
}

static bool has_signed_in_again(const struct connection *connection, const struct account *account)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        const struct account *other = &connection->accounts.items[i];
        if (other->id != 0 && !other->is_leaving &&
            strcmp(other->grant.credential.user_id, account->grant.credential.user_id) == 0)
            return true;
    }
    return false;
}

static void forget(struct connection *connection, struct account *account)
{
    const struct credential *credential = &account->grant.credential;
    account->is_forgotten = true;
    connection->is_stirred = true;
    struct erasure *erasure = calloc(1, sizeof *erasure);
    if (!erasure) return;
    erasure->task = (struct task){.work = erase, .finish = revoke_family};
    erasure->account = account->id;
    memcpy(erasure->family, credential->family, sizeof erasure->family);
    if (credential->player != PLAYER_NOT_KEPT && !has_signed_in_again(connection, account))
        memcpy(erasure->user_id, credential->user_id, sizeof erasure->user_id);
    account->is_busy = true;
    if (!worker_give(&connection->vault_worker, &erasure->task))
        revoke_family(connection, &erasure->task);
}

static void release(struct connection *connection, struct account *account)
{
    if (account->restoration) restoration_settle(connection, account->restoration, NULL);
    account->restoration = NULL;
    mutex_lock(&connection->mutex);
    bool is_in_inbox = account->is_dismissed && !account->is_leaving;
    if (!is_in_inbox) memory_wipe(account, sizeof *account);
    mutex_unlock(&connection->mutex);
}

void departure_tend(struct connection *connection, struct account *account)
{
    hints_close(connection, &account->hints);
    if (account->is_busy || calls_involve(&connection->calls, account->id)) return;
    if (account->is_leaving && account->forgets && !account->is_forgotten && !account->is_refused)
        forget(connection, account);
    else
        release(connection, account);
}
