/* How an account comes onto a line: by its password, or by a credential that was kept. */
#include "io/json/writer.h"
#include "io/net/line/state.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    ESCAPED_BYTE_SIZE_MAX = 6
};

struct admission {
    struct task task;
    struct grant grant;
    struct news *answer;
};

struct restoration {
    struct task task;
    struct credentials kept;
    struct news *answer;
    uint32_t unsettled;
};

static void keep(struct line *line, struct task *task)
{
    const struct grant *grant = &((struct admission *)task)->grant;
    if (!grant->credential.refresh_token[0] || grant->credential.player == PLAYER_NOT_KEPT) return;
    line_lock_vault(line); /* Without the lock, the write fails and says why. */
    struct credentials kept;
    vault_read(&line->vault, &kept);
    credentials_put(&kept, &grant->credential);
    line_write_vault(line, &kept);
    vault_share_grant(&line->vault, grant);
    vault_unlock(&line->vault);
    memory_wipe(&kept, sizeof kept);
}

static void admit(struct line *line, struct task *task)
{
    struct admission *admission = (struct admission *)task;
    struct news *answer = admission->answer;
    struct account *account = account_find(line, answer->account);
    account->is_busy = false;
    account_take_grant(line, account, &admission->grant);
    answer->kind = NEWS_SIGNED_IN;
    account_describe(account, answer);
    news_post(line, answer);
    memory_wipe(admission, sizeof *admission);
    free(admission);
}

static playlog_result begin_admission(struct line *line, struct admission *admission,
                                      playlog_error *error)
{
    struct credential *credential = &admission->grant.credential;
    TRY(grant_read(&admission->grant, admission->answer->result, error));
    if (!greeting_offers(&line->greeting, "session-refresh"))
        memory_wipe(credential->refresh_token, sizeof credential->refresh_token);
    uint8_t family[FAMILY_DIGITS / 2];
    random_bytes(family, sizeof family);
    hex_encode(family, sizeof family, credential->family);
    credential->player = admission->answer->player;

    struct account *account = account_add(line, credential);
    if (!account)
        return fail(error, PLAYLOG_NO_MEMORY, "%d accounts are signed in already", ACCOUNTS_MAX);
    account->is_busy = true;
    admission->answer->account = account->id;
    admission->task = (struct task){.work = keep, .finish = admit};
    return PLAYLOG_OK;
}

static void take_login(struct line *line, struct call *call)
{
    struct news *answer = call->answer;
    call->answer = NULL;
    if (!news_is_good(answer)) {
        news_post(line, answer);
        return;
    }
    struct admission *admission = calloc(1, sizeof *admission);
    if (admission) admission->answer = answer;
    playlog_result result = admission ? begin_admission(line, admission, &answer->failure)
                                      : fail_no_memory(&answer->failure);
    if (result == PLAYLOG_OK) {
        /* Without a worker it is not kept, but is good for this run. */
        if (!worker_give(&line->vault_worker, &admission->task)) admit(line, &admission->task);
        return;
    }
    memory_wipe(admission, sizeof *admission);
    free(admission);
    news_clear_result(answer);
    news_post(line, answer);
}

bool line_sign_in(struct line *line, uint64_t tag, uint32_t player, struct span username,
                  struct span password)
{
    struct call *call = call_new("auth.login", "authentication", 0, take_login);
    if (!call) return false;
    call->answer->player = player;
    /* Room for all of it, as growing would leave copies of the password behind. */
    buffer_reserve(&call->arguments, ESCAPED_BYTE_SIZE_MAX * (username.size + password.size) + 64);
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_string(json_key(&json, "username"), username);
    json_put_string(json_key(&json, "password"), password);
    json_end_object(&json);
    if (!call_promise(line, call, tag)) return false;
    call_post(line, call);
    return true;
}

void restoration_settle(struct line *line, struct restoration *restoration,
                        const struct news *outcome)
{
    if (outcome && news_is_good(restoration->answer))
        news_copy_verdict(restoration->answer, outcome);
    if (--restoration->unsettled > 0) return;
    news_post(line, restoration->answer);
    free(restoration);
}

static bool is_on_line(const struct line *line, const struct credential *credential)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        const struct account *account = &line->accounts.items[i];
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

static void read_kept(struct line *line, struct task *task)
{
    struct credentials *kept = &((struct restoration *)task)->kept;
    vault_read(&line->vault, kept);
    qsort(kept->items, kept->count, sizeof *kept->items, by_player);
}

/* Each is announced once its first renewal has succeeded or failed. */
static void add_kept(struct line *line, struct task *task)
{
    struct restoration *restoration = (struct restoration *)task;
    restoration->unsettled = 1;
    for (uint32_t i = 0; i < restoration->kept.count; i++) {
        const struct credential *credential = &restoration->kept.items[i];
        struct account *account =
            is_on_line(line, credential) ? NULL : account_add(line, credential);
        if (!account) continue;
        account->restoration = restoration;
        account->lacks_identity = true;
        restoration->unsettled++;
    }
    memory_wipe(&restoration->kept, sizeof restoration->kept);
    restoration_settle(line, restoration, NULL);
}

static void begin_restoration(struct line *line, struct task *task)
{
    task->work = read_kept;
    task->finish = add_kept;
    if (worker_give(&line->vault_worker, task)) return;
    (void)fail_no_memory(&((struct restoration *)task)->answer->failure);
    add_kept(line, task);
}

bool line_restore(struct line *line, uint64_t tag)
{
    struct restoration *restoration = calloc(1, sizeof *restoration);
    struct news *answer = news_new(NEWS_REPLY, tag, 0);
    if (!restoration || !answer || !news_reserve(line)) {
        news_free(answer);
        free(restoration);
        return false;
    }
    restoration->answer = answer;
    restoration->task.finish = begin_restoration;
    task_post(line, &restoration->task);
    return true;
}
