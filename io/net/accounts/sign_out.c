/* How an account leaves a line. */
#include "io/net/line/state.h"
#include "io/system.h"

#include <stdlib.h>

struct erasure {
    struct task task;
    line_account account;
    char family[FAMILY_DIGITS + 1];
    char user_id[USER_ID_DIGITS + 1]; /* Empty if the user's other sign-ins are to stay. */
};

static void begin_leaving(struct line *line, struct task *task)
{
    (void)line;
    ((struct account *)task)->is_leaving = true;
}

void line_sign_out(struct line *line, line_account account, bool forgets)
{
    mutex_lock(&line->mutex);
    struct account *found = account_find(line, account);
    if (found && !found->is_dismissed) {
        found->is_dismissed = true;
        found->forgets = forgets;
        found->dismissal.finish = begin_leaving;
        task_queue_push(&line->inbox, &found->dismissal);
    }
    mutex_unlock(&line->mutex);
    line_rouse(line);
}

static void erase(struct line *line, struct task *task)
{
    const struct erasure *erasure = (struct erasure *)task;
    line_lock_vault(line); /* Without the lock, the write fails and says why. */
    struct credentials kept;
    vault_read(&line->vault, &kept);
    uint32_t count = kept.count;
    for (uint32_t i = count; i-- > 0;) {
        if (strcmp(kept.items[i].family, erasure->family) == 0 ||
            strcmp(kept.items[i].user_id, erasure->user_id) == 0)
            credentials_remove(&kept, i);
    }
    if (kept.count < count) line_write_vault(line, &kept);
    vault_unlock(&line->vault);
    memory_wipe(&kept, sizeof kept);
}

static void ignore_answer(struct line *line, struct call *call)
{
    (void)line;
    (void)call;
}

static void revoke_family(struct line *line, struct task *task)
{
    struct account *account = account_find(line, ((struct erasure *)task)->account);
    free(task);
    account->is_busy = false;
    struct call *call = call_new("auth.logout", "authentication", account->id, ignore_answer);
    if (!call) return;
    call->role = CALL_FAREWELL;
    call_start(line, call);
}

static bool has_signed_in_again(const struct line *line, const struct account *account)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        const struct account *other = &line->accounts.items[i];
        if (other->id != 0 && !other->is_leaving &&
            strcmp(other->grant.credential.user_id, account->grant.credential.user_id) == 0)
            return true;
    }
    return false;
}

static void forget(struct line *line, struct account *account)
{
    const struct credential *credential = &account->grant.credential;
    account->is_forgotten = true;
    line->is_stirred = true;
    struct erasure *erasure = calloc(1, sizeof *erasure);
    if (!erasure) return;
    erasure->task = (struct task){.work = erase, .finish = revoke_family};
    erasure->account = account->id;
    memcpy(erasure->family, credential->family, sizeof erasure->family);
    if (credential->player != PLAYER_NOT_KEPT && !has_signed_in_again(line, account))
        memcpy(erasure->user_id, credential->user_id, sizeof erasure->user_id);
    account->is_busy = true;
    if (!worker_give(&line->vault_worker, &erasure->task)) revoke_family(line, &erasure->task);
}

static void release(struct line *line, struct account *account)
{
    if (account->restoration) restoration_settle(line, account->restoration, NULL);
    account->restoration = NULL;
    mutex_lock(&line->mutex);
    bool is_in_inbox = account->is_dismissed && !account->is_leaving;
    if (!is_in_inbox) memory_wipe(account, sizeof *account);
    mutex_unlock(&line->mutex);
}

void departure_tend(struct line *line, struct account *account)
{
    hints_close(line, &account->hints);
    if (account->is_busy || calls_involve(&line->calls, account->id)) return;
    if (account->is_leaving && account->forgets && !account->is_forgotten && !account->is_refused)
        forget(line, account);
    else
        release(line, account);
}
