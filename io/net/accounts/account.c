#include "io/json/writer.h"
#include "io/net/line/state.h"

enum {
    HEARTBEAT_MS = 30000
};

struct account *account_find(struct line *line, line_account id)
{
    for (size_t i = 0; i < ACCOUNTS_MAX && id != 0; i++) {
        if (line->accounts.items[i].id == id) return &line->accounts.items[i];
    }
    return NULL;
}

struct account *account_add(struct line *line, const struct credential *credential)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &line->accounts.items[i];
        if (account->id != 0) continue;
        mutex_lock(&line->mutex);
        account->id = ++line->accounts.last_id;
        mutex_unlock(&line->mutex);
        account->grant.credential = *credential;
        line->is_stirred = true;
        return account;
    }
    return NULL;
}

void account_take_grant(struct line *line, struct account *account, const struct grant *grant)
{
    account->grant = *grant;
    account->has_token = true;
    account->token_serial++;
    account->retry_at_ns = 0;
    account->retry_pause_ms = 0;
    /* A heartbeat brings the block list, which the first token comes without. */
    if (account->token_serial == 1) account->heartbeat_at_ns = line->now_ns;
    line->is_stirred = true;
}

void account_describe(const struct account *account, struct news *news)
{
    const struct credential *credential = &account->grant.credential;
    news->account = account->id;
    news->player = credential->player;
    memcpy(news->user_id, credential->user_id, sizeof news->user_id);
    memcpy(news->gamertag, credential->gamertag, sizeof news->gamertag);
}

void account_report(struct line *line, struct account *account, struct news *outcome)
{
    struct restoration *restoration = account->restoration;
    bool is_good = news_is_good(outcome);
    if (is_good && json_member(outcome->result, "identity")) account->lacks_identity = false;
    if (account->is_leaving || (!is_good && !restoration)) return;

    struct news *news = news_new(restoration ? NEWS_SIGNED_IN : NEWS_STANDING, 0, account->id);
    if (news) account_describe(account, news);
    if (news && is_good) news_move_result(news, outcome);
    news_post(line, news);
    account->restoration = NULL;
    if (restoration) restoration_settle(line, restoration, outcome);
}

static void take_identity(struct line *line, struct call *call)
{
    struct account *account = account_find(line, call->account);
    if (!account) return;
    account->is_asking_identity = false;
    if (!account->lacks_identity || account->is_refused) return;
    if (news_is_good(call->answer)) {
        struct buffer text = {0};
        struct json_writer json = json_writer_of(&text, JSON_COMPACT);
        json_begin_object(&json);
        json_put_value(json_key(&json, "identity"), call->answer->result);
        if (account->grant.privileges[0])
            json_put_raw(json_key(&json, "privileges"), span_of(account->grant.privileges));
        json_end_object(&json);
        news_set_result(call->answer, buffer_span(&text));
        buffer_free(&text);
    }
    if (!news_is_good(call->answer)) account->retry_at_ns = line_after(line, HEARTBEAT_MS);
    account_report(line, account, call->answer);
}

/* A token that was borrowed from another game comes without one. */
static void ask_identity(struct line *line, struct account *account)
{
    struct call *call = call_new("profile.get", "identity", account->id, take_identity);
    if (!call) {
        struct news outcome = {.failure.result = PLAYLOG_NO_MEMORY};
        account_report(line, account, &outcome);
        return;
    }
    struct json_writer json = json_writer_of(&call->arguments, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, "gamertag"), account->grant.credential.gamertag);
    json_end_object(&json);
    account->is_asking_identity = true;
    call_start(line, call);
}

static void take_heartbeat(struct line *line, struct call *call)
{
    struct account *account = account_find(line, call->account);
    if (!account) return;
    account->is_pinging = false;
    account->is_in_doubt = false;
    if (!news_is_good(call->answer) || account->is_refused) return;
    /* The steady clock stands still while the machine sleeps. */
    grant_set_clock(&account->grant, call->answer->result);
    if (!account->restoration && json_member(call->answer->result, "privileges"))
        account_report(line, account, call->answer);
}

static void ping(struct line *line, struct account *account)
{
    account->heartbeat_at_ns = line_after(line, HEARTBEAT_MS);
    struct call *call = call_new("auth.ping", "heartbeat", account->id, take_heartbeat);
    if (!call) return;
    call->role = CALL_HEARTBEAT;
    account->is_pinging = true;
    call_start(line, call);
}

void account_doubt(struct line *line, struct account *account)
{
    /* A ping is the cheaper test: refreshes are throttled, and a family has only so many. */
    if (!greeting_offers(&line->greeting, "heartbeat")) {
        if (account->grant.credential.refresh_token[0]) account->has_token = false;
        return;
    }
    if (!account->is_pinging) ping(line, account);
    account->is_in_doubt = account->is_pinging;
}

static void keep_alive(struct line *line, struct account *account)
{
    /* While the server is away the greeting probes for all, but a restoration wants its answer. */
    bool may_ask = line->greeting.is_current || account->restoration;
    if (!may_ask) return;

    if (!account->is_busy && line_is_due(line, account->retry_at_ns)) {
        if (!account->has_token || line_is_due(line, account->grant.renew_at_ns))
            renewal_start(line, account);
        else if (account->lacks_identity && !account->is_asking_identity)
            ask_identity(line, account);
    }
    if (account->has_token && !account->restoration && !account->is_pinging &&
        greeting_offers(&line->greeting, "heartbeat") &&
        line_is_due(line, account->heartbeat_at_ns))
        ping(line, account);
}

void accounts_tend(struct line *line)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &line->accounts.items[i];
        if (account->id == 0) continue;
        if (account->is_leaving || account->is_refused) {
            departure_tend(line, account);
        } else if (line->stage == LINE_OPEN) {
            keep_alive(line, account);
            hints_tend(line, account);
        }
    }
}

void accounts_note_return(struct line *line)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &line->accounts.items[i];
        account->retry_at_ns = 0;
        account->hints.retry_at_ns = 0;
    }
    line->is_stirred = true;
}

void accounts_destroy(struct line *line)
{
    for (size_t i = 0; i < ACCOUNTS_MAX; i++) {
        struct account *account = &line->accounts.items[i];
        hints_close(line, &account->hints);
        if (account->restoration) restoration_settle(line, account->restoration, NULL);
    }
}
