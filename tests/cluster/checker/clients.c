#include "tests/cluster/checker/clients.h"

#include "tests/cluster/checker/caller.h"

#include <stdatomic.h>
#include <stdio.h>

#define BOARD_MEMBERS "\"key\":\"" BOARD "\",\"mode\":0"
#define TOKEN_AGE_NS (600 * SECOND_NS)

struct raw_client {
    struct caller caller;
    int home; /* It goes to this node first, even if that is cut off. */
    void (*step)(struct caller *caller, int home);
    uint32_t period_ms;
};

static struct raw_client clients[ACCOUNT_PROBE];
static struct caller probe = {.account = ACCOUNT_PROBE, .patience_ms = PATIENT_MS};
static atomic_bool must_stop;
static atomic_uint running;
static atomic_uint refreshes;
static atomic_uint lost_refreshes;
static atomic_uint thefts;

static struct totals totals_of(const struct json *entries)
{
    struct totals totals = {0};
    for (const struct json *entry = json_first(entries); entry; entry = json_next(entry)) {
        struct span gamertag = json_text(json_member(entry, "gamertag"));
        for (int account = 0; account < ACCOUNT_COUNT; account++) {
            if (span_equal(gamertag, span_of(account_name(account))))
                json_get_int(json_member(entry, "rating"), &totals.of[account]);
        }
    }
    return totals;
}

/* The floor is taken after connecting, so it is as high as can be when a frozen node wakes. */
static bool read_totals(struct caller *caller, int target)
{
    if (!caller_connect(caller, target)) return false;
    struct request request =
        caller_request(caller, "leaderboards.read", BOARD_MEMBERS ",\"start\":0,\"size\":100");
    struct totals floor = ledger_floor();
    if (!caller_try(caller, target, &request)) return false;
    caller_expect(caller, &request, "OK");
    struct totals shown = totals_of(caller_result(caller, "entries"));
    ledger_check(&floor, &shown,
                 target == BALANCER ? "the balancer" : text_of("node %d", target).text);
    return true;
}

static void read_at_home(struct caller *caller, int home)
{
    /* On a busy machine, a new handshake every second could be all that the node has time for. */
    bool is_served = read_totals(caller, home);
    caller->patience_ms = is_served ? HASTY_MS : caller->patience_ms + HASTY_MS / 4;
}

static struct short_text begin_game(struct caller *caller, int target, const struct request *begin)
{
    caller_resolve(caller, target, begin);
    caller_expect(caller, begin, "OK");
    return text_of("%s", json_text(caller_result(caller, "gameplay")).data);
}

/* Adds a point, and reads it back through any node. */
static void score(struct caller *caller, int home)
{
    caller_renew(caller, home, 3 * SECOND_NS);
    struct request begin =
        caller_request(caller, "leaderboards.game.begin",
                       "\"kind\":\"local\",\"participants\":[\"%s\"]", caller->token.text);
    struct short_text gameplay = begin_game(caller, home, &begin);
    if (one_in(&caller->dice, 4) &&
        strcmp(begin_game(caller, any_target(caller), &begin).text, gameplay.text) != 0)
        violation("a write is doubled: a repeat begins another game: %s", begin.body);

    struct request commit =
        caller_request(caller, "leaderboards.game.commit",
                       "\"gameplay\":\"%s\",\"entries\":[{\"userId\":\"%s\"," BOARD_MEMBERS
                       ",\"rating\":1,\"columns\":{}}]",
                       gameplay.text, caller->user_id.text);
    int64_t total = ledger_send(caller->account);
    caller_resolve(caller, home, &commit);
    caller_expect(caller, &commit, "OK");
    ledger_acknowledge(caller->account, total);
    read_totals(caller, any_target(caller));
}

static struct request refresh_request(struct caller *caller)
{
    return caller_request(caller, "auth.refresh", "\"refreshToken\":\"%s\"",
                          caller->refresh_token.text);
}

static void expect_ping(struct caller *caller, const char *code)
{
    struct request ping = caller_request(caller, "auth.ping", "%s", "");
    caller_resolve(caller, any_target(caller), &ping);
    caller_expect(caller, &ping, code);
}

/*
 * CNA's refresh cannot be repeated, so a client whose own node never answers must sign in again,
 * as with one server. A node that answers must hand over the tokens, or leave the old ones valid.
 */
static void refresh(struct caller *caller, int home)
{
    struct request request = refresh_request(caller);
    caller_resolve(caller, home, &request);
    bool is_lost = caller->has_lost_answer && caller_got(caller, "DUPLICATE_REQUEST");
    lost_refreshes += is_lost;
    if (is_lost || caller_got(caller, "LIMIT_EXCEEDED")) {
        caller_sign_in(caller, home);
        return;
    }
    caller_expect(caller, &request, "OK");
    caller_take_tokens(caller);
    expect_ping(caller, "OK");
    refreshes++;
}

static bool spends_token(struct caller *caller, const struct request *request)
{
    caller_resolve(caller, any_target(caller), request);
    if (caller_got(caller, "DUPLICATE_REQUEST")) return true;
    if (caller_got(caller, "UNAUTHENTICATED")) return false;
    caller_expect(caller, request, "OK");
    caller_take_tokens(caller);
    return true;
}

/* Sends one refresh token twice at once. One use must succeed, and the other end the sign-in. */
static void use_token_twice(struct caller *caller, int home)
{
    (void)home;
    caller_sign_in(caller, any_target(caller));
    struct request first = refresh_request(caller);
    struct request second = refresh_request(caller);

    int target = any_target(caller);
    struct raw_connection unread = {0};
    if (caller_connect(caller, target)) {
        unread = caller->connections[target];
        caller->connections[target] = (struct raw_connection){0};
        raw_send_post(&unread, span_of(first.body));
    }
    int uses = spends_token(caller, &second);
    uses += spends_token(caller, &first);
    raw_close(&unread);
    if (uses != 1) violation("a token is spent %d times: %s", uses, first.body);
    expect_ping(caller, "UNAUTHENTICATED");
    thefts++;
}

static void *run_client(void *argument)
{
    struct raw_client *client = argument;
    struct caller *caller = &client->caller;
    caller_sign_in(caller, client->home);
    while (!must_stop) {
        caller_renew(caller, client->home, TOKEN_AGE_NS);
        client->step(caller, client->home);
        pause_ms(roll_below(&caller->dice, 2 * client->period_ms));
    }
    caller_close(caller);
    running--;
    return NULL;
}

static void start_client(int account, uint32_t patience_ms, void (*step)(struct caller *, int),
                         uint32_t period_ms, struct dice *dice)
{
    struct raw_client *client = &clients[account];
    *client = (struct raw_client){
        .caller = {.account = account, .dice = {roll(dice)}, .patience_ms = patience_ms},
        .home = account % NODE_COUNT,
        .step = step,
        .period_ms = period_ms};
    running++;
    start_thread(run_client, client);
}

void clients_start(struct dice *dice)
{
    callers_prepare();
    caller_sign_in(&probe, BALANCER);
    for (int node = 0; node < NODE_COUNT; node++) {
        start_client(ACCOUNT_SCORER + node, HASTY_MS, score, 300, dice);
        start_client(ACCOUNT_READER + node, HASTY_MS, read_at_home, 100, dice);
        start_client(ACCOUNT_REFRESHER + node, PATIENT_MS, refresh, 400, dice);
    }
    start_client(ACCOUNT_THIEF, HASTY_MS, use_token_twice, 1000, dice);
}

void clients_stop(void)
{
    must_stop = true;
    AWAIT(running == 0, "a client does not finish");
}

bool probe_write(int node)
{
    caller_renew(&probe, node, TOKEN_AGE_NS);
    struct request request = caller_request(&probe, "profile.setGamerZone", "\"gamerZone\":\"%s\"",
                                            probe.requests % 2 ? "pro" : "family");
    if (!caller_try(&probe, node, &request)) return false;
    caller_expect(&probe, &request, "OK");
    return true;
}

bool probe_read(int node)
{
    return read_totals(&probe, node);
}

void clients_summarize(void)
{
    printf("%u tokens sent twice, each spent once; %u of CNA's refreshes, and %u more whose node "
           "never answered\n",
           thefts, refreshes, lost_refreshes);
}
