/*
 * A new access token for an account. A refresh kills the token of every other game in the family,
 * and one with a spent credential revokes the family. So it is done under the vault's lock, from
 * the latest credential, and only if no other game has a live token to lend.
 */
#include "io/json/writer.h"
#include "io/net/line/state.h"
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
    line_account account;
    bool may_keep;
    struct grant grant;
    struct news outcome;
    bool is_answered; /* under the line's mutex */
    bool is_borrowed;
    bool is_refused;
};

bool line_lock_vault(struct line *line)
{
    int64_t deadline_ns = clock_steady_ns() + LOCK_WAIT_SECONDS * SECOND_NS;
    while (!vault_try_lock(&line->vault)) {
        if (line->stage == LINE_ENDING || clock_steady_ns() > deadline_ns) return false;
        thread_pause(LOCK_POLL_MS * MILLISECOND_NS);
    }
    return true;
}

void line_write_vault(struct line *line, const struct credentials *credentials)
{
    playlog_error cause;
    if (!line->options.keeps_credentials ||
        vault_write(&line->vault, credentials, &cause) == PLAYLOG_OK)
        return;
    struct news *news = news_new(NEWS_NOT_KEPT, 0, 0);
    if (news)
        error_format(&news->failure, PLAYLOG_STORAGE,
                     "who is signed in cannot be saved for the next run: %s", cause.message);
    news_post(line, news);
}

static void hand_back(struct line *line, struct call *call)
{
    struct renewal *renewal = call->context;
    news_copy_verdict(&renewal->outcome, call->answer);
    news_move_result(&renewal->outcome, call->answer);
    mutex_lock(&line->mutex);
    renewal->is_answered = true;
    condition_signal(&line->vault_worker.roused);
    mutex_unlock(&line->mutex);
}

/* The line's thread makes the call, while this one holds the lock. */
static void ask_server(struct line *line, struct renewal *renewal)
{
    struct call *call = call_new("auth.refresh", "session-refresh", 0, hand_back);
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
    call_post(line, call);

    mutex_lock(&line->mutex);
    while (!renewal->is_answered)
        condition_wait(&line->vault_worker.roused, &line->mutex, LONG_WAIT_NS);
    mutex_unlock(&line->mutex);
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
    return news_has_code(&renewal->outcome, CODE_UNAUTHENTICATED) ||
           (news_has_code(&renewal->outcome, CODE_LIMIT_EXCEEDED) &&
            renewal->grant.credential.rotations >= ROTATIONS_MAX);
}

static void refresh(struct line *line, struct renewal *renewal, struct credentials *kept)
{
    struct credential *own = &renewal->grant.credential;
    struct credential *stored = credentials_find(kept, own->family);
    catch_up(own, stored);
    ask_server(line, renewal);

    renewal->is_refused = is_final(renewal);
    if (renewal->is_refused && stored) {
        credentials_remove(kept, (uint32_t)(stored - kept->items));
        line_write_vault(line, kept);
    }
    struct news *outcome = &renewal->outcome;
    if (!news_is_good(outcome) ||
        grant_read(&renewal->grant, outcome->result, &outcome->failure) != PLAYLOG_OK)
        return;
    own->rotations++;
    /* It does not push out a later sign-in that has taken its place. */
    if (stored || (renewal->may_keep && !credentials_clash(kept, own))) {
        credentials_put(kept, own);
        line_write_vault(line, kept);
    }
    vault_share_grant(&line->vault, &renewal->grant);
}

static void renew(struct line *line, struct task *task)
{
    struct renewal *renewal = (struct renewal *)task;
    if (line->stage == LINE_ENDING || !line_lock_vault(line)) {
        error_format(&renewal->outcome.failure, PLAYLOG_NETWORK,
                     "another game is renewing the same sign-in, and has not finished");
        return;
    }
    renewal->is_borrowed = borrow(&line->vault, &renewal->grant);
    if (!renewal->is_borrowed) {
        struct credentials kept;
        vault_read(&line->vault, &kept);
        refresh(line, renewal, &kept);
        memory_wipe(&kept, sizeof kept);
    }
    vault_unlock(&line->vault);
}

static void refuse(struct line *line, struct account *account)
{
    account->is_refused = true;
    account->has_token = false;
    line->is_stirred = true;
    if (account->restoration) {
        restoration_settle(line, account->restoration, NULL);
        account->restoration = NULL;
    } else if (!account->is_leaving) {
        struct news *news = news_new(NEWS_SIGNED_OUT, 0, account->id);
        if (news) account_describe(account, news);
        news_post(line, news);
    }
}

/* Those who wait for the token get this verdict, and must not take it for one on their request. */
static void reword_verdict(struct news *outcome)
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

static void put_off(struct line *line, struct account *account, struct news *outcome)
{
    account->retry_at_ns =
        line_back_off(line, &account->retry_pause_ms, RETRY_PAUSE_MS_MIN, RETRY_PAUSE_MS_MAX);
    account_report(line, account, outcome);
    reword_verdict(outcome);
    if (!account->has_token) calls_refuse_tokenless(line, account->id, outcome);
}

static void finish(struct line *line, struct task *task)
{
    struct renewal *renewal = (struct renewal *)task;
    struct account *account = account_find(line, renewal->account);
    account->is_busy = false;
    if (renewal->is_refused) {
        refuse(line, account);
    } else if (!news_is_good(&renewal->outcome)) {
        put_off(line, account, &renewal->outcome);
    } else {
        account_take_grant(line, account, &renewal->grant);
        account->is_token_borrowed = renewal->is_borrowed;
        if (!renewal->is_borrowed) account_report(line, account, &renewal->outcome);
    }
    news_clear_result(&renewal->outcome);
    memory_wipe(renewal, sizeof *renewal);
    free(renewal);
}

void renewal_start(struct line *line, struct account *account)
{
    if (account->is_busy || account->is_refused) return;
    if (!account->grant.credential.refresh_token[0]) {
        refuse(line, account);
        return;
    }
    struct renewal *renewal = calloc(1, sizeof *renewal);
    if (renewal) {
        renewal->task = (struct task){.work = renew, .finish = finish};
        renewal->account = account->id;
        renewal->may_keep =
            !account->is_forgotten && account->grant.credential.player != PLAYER_NOT_KEPT;
        renewal->grant = account->grant;
        account->is_busy = worker_give(&line->vault_worker, &renewal->task);
        if (account->is_busy) return;
        memory_wipe(renewal, sizeof *renewal);
        free(renewal);
    }
    struct news outcome = {0};
    (void)fail_no_memory(&outcome.failure);
    put_off(line, account, &outcome);
}
