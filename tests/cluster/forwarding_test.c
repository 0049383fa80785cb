/* Any node serves any client. */
#include "tests/cluster/support/nodes.h"
#include "tests/recovery/search.h"
#include "tests/service/operations/accounts/given_accounts.h"
#include "tests/service/transport/probes.h"

#include <unistd.h>

CLUSTER_SUITE(cluster_forwarding);

enum {
    NODES = 3
};

/* Talks to each node in turn, as a balancer would have it. */
static void talk_to_next(void)
{
    static size_t turn;
    talk_to(&nodes[turn++ % NODES]);
}

/* Sends a request on a new connection, and does not wait for its response. */
static struct raw_connection begin_call(const struct test_node *node, const char *source,
                                        const char *request)
{
    talk_to(node);
    struct raw_connection connection = server_connect(source);
    cr_assert(raw_send_post(&connection, span_of(request)));
    return connection;
}

static struct reply end_call(struct raw_connection connection)
{
    struct reply reply = read_reply(&connection);
    raw_close(&connection);
    return reply;
}

static const char *refreshing(const struct player *player)
{
    return envelope(&stranger, "auth.refresh", refresh_token_of(player));
}

static void expect_own_writes_everywhere(const struct player *player)
{
    define_board("laps", "{}");
    for (int64_t rating = 1; rating <= 40; rating++) {
        talk_to_next();
        submit_rating(player, "laps", rating);
        talk_to_next();
        cr_assert_eq(int_at(standings(player, "laps"), "entries.0.rating"), rating);
    }
}

static void expect_token_spent_once(const struct player *account)
{
    struct player player = signed_in(account, GAME);
    struct raw_connection calls[NODES];
    for (size_t i = 0; i < NODES; i++)
        calls[i] = begin_call(&nodes[i], NULL, refreshing(&player));
    int successes = 0;
    for (size_t i = 0; i < NODES; i++)
        successes += strcmp(end_call(calls[i]).code, "OK") == 0;
    cr_expect_eq(successes, 1);

    /* A client's own retry gets no secret, although the log has it for the node that forwarded. */
    player = signed_in(account, GAME);
    const char *request = refreshing(&player);
    take_credentials(&player, end_call(begin_call(&nodes[1], NULL, request)).result);
    expect_text(end_call(begin_call(&nodes[1], NULL, request)).code, "DUPLICATE_REQUEST");
    cr_expect_null(file_holding(DATABASE, player.refresh_token));

    ok(&player, "auth.logout", "{}");
    for (size_t i = 0; i < NODES; i++) {
        talk_to_next();
        refused("UNAUTHENTICATED", &player, "privacy.list", "{}");
    }
}

static void expect_hints_everywhere(const struct player *from, const struct player *to)
{
    struct raw_connection channels[NODES];
    for (size_t i = 0; i < NODES; i++) {
        talk_to_next();
        channels[i] = open_events(to);
    }
    talk_to(&nodes[1]);
    write_to(from, to, "hello");
    for (size_t i = 0; i < NODES; i++) {
        await_that(strstr(sorted_at(read_json_message(&channels[i]), "topics"), "messages"));
        hang_up(&channels[i]);
    }
}

static bool sees_online(const struct player *viewer)
{
    return strcmp(each_at(ok(viewer, "friends.list", "{}"), "friends", "online"), "true") == 0;
}

static void expect_presence_everywhere(const struct player *viewer, const struct player *other)
{
    befriend(viewer, other);
    pass_seconds(100);
    talk_to(&nodes[1]);
    cr_expect_not(sees_online(viewer));
    talk_to(&nodes[2]);
    ok(other, "privacy.list", "{}");
    talk_to(&nodes[1]);
    await_that(sees_online(viewer));
}

static void expect_files_everywhere(const struct player *player)
{
    const char *hash = import_png(GAME, 300000);
    for (size_t i = 0; i < NODES; i++) {
        talk_to_next();
        expect_text(download(player, hash), "200 image/png");
    }
    talk_to_next();
    ok(player, "playlog.upload",
       "{'upload':'" NO_ID "','kind':'report','size':5,'subject':'s','label':'','gamertags':[]}");
    talk_to_next();
    ok(player, "playlog.uploadPiece", "{'upload':'" NO_ID "','piece':0,'data':'Ynl0ZXM='}");
    await_caught_up(&nodes[2], &nodes[0]);
    tool_output("reports", NO_ID, "-o", "report.playlog", "--store", nodes[2].store);
    cr_expect_eq(file_status("report.playlog").size, 5);
}

static const char *sign_up_from(const char *source, const struct test_node *node, int machine)
{
    const char *arguments = signing_up(machine, text("Newcomer%d", machine));
    return end_call(begin_call(node, source, envelope(&stranger, "playlog.signUp", arguments)))
        .code;
}

static void expect_one_throttle_by_address(void)
{
    expect_text(sign_up_from("127.0.0.2", &nodes[1], 1), "OK");
    expect_text(sign_up_from("127.0.0.2", &nodes[2], 2), "RATE_LIMITED");
    expect_text(sign_up_from("127.0.0.3", &nodes[2], 2), "OK");
}

/* A channel hears of every topic when the writer changes, as hints may have been lost. */
static void expect_link_code_to_outlast_the_writer(const struct player *owner)
{
    talk_to(&nodes[1]);
    struct raw_connection channel = open_events(owner);
    const char *code = string_at(ok(owner, "playlog.makeLinkCode", "{}"), "codes.0");
    node_stop(&nodes[0]);
    talk_to(&nodes[2]);
    expect_text(player_of(ok(&stranger, "playlog.redeemCode", "%s", redeeming(9, code))).id,
                owner->id);
    expect_at(read_json_message(&channel), "topics",
              "['friends','invitations','messages','party']");
    hang_up(&channel);
}

Test(cluster_forwarding, three_nodes_behave_as_one_server)
{
    admin("sign-up", GAME, "open");
    database_open_alone(&database);
    start_nodes(NODES, WORDS("--sign-ups-per-hour", "1"));
    talk_to(&nodes[1]);
    struct player ann = new_player("Ann");
    struct player bob = new_player("Bob");
    expect_own_writes_everywhere(&ann);
    expect_token_spent_once(&ann);
    expect_hints_everywhere(&ann, &bob);
    expect_presence_everywhere(&ann, &bob);
    expect_files_everywhere(&ann);
    expect_one_throttle_by_address();
    expect_link_code_to_outlast_the_writer(&ann);
    expect_at(tool_json("replay", "--store", nodes[2].store), "identical", "true");
}

static bool is_commit_under_way(void)
{
    return *database_ask(&database, database.primary,
                         "SELECT pid FROM pg_stat_activity WHERE state = 'active'"
                         " AND pid <> pg_backend_pid() AND query LIKE '%INSERT INTO playlog_rec%'");
}

/* While the standby is frozen, a commit is made and the writer does not hear of that. */
Test(cluster_forwarding, a_refresh_that_commits_as_its_writer_dies_is_answered_by_the_next)
{
    database_open(&database);
    start_nodes(2, WORDS("--response-timeout-ms", "600000"));
    struct player ann = new_player("Ann");
    struct player bob = new_player("Bob");
    database_signal(database.standby, SIGSTOP);
    const char *request = refreshing(&ann);
    struct raw_connection refresh = begin_call(&nodes[1], NULL, request);
    await_that(is_commit_under_way());
    struct raw_connection message = begin_call(
        &nodes[1], NULL, envelope(&bob, "messages.send", "{'gamertags':['Ann'],'text':'once'}"));
    node_kill(&nodes[0]);
    database_signal(database.standby, SIGCONT);

    struct reply reply = end_call(refresh);
    cr_assert_str_eq(reply.code, "OK");
    take_credentials(&ann, reply.result);
    expect_text(end_call(message).code, "OK");
    expect_each(inbox_of(&ann), "messages", "text", "once");
    ok(&stranger, "auth.refresh", "%s", refresh_token_of(&ann));
    expect_at(tool_json("replay", "--store", nodes[1].store), "identical", "true");
}

/* The node is frozen until the request's time is up, so that all its timers are due at once. */
Test(cluster_forwarding, a_write_that_may_have_committed_is_never_refused)
{
    enum {
        RESPONSE_SECONDS = 3
    };
    database_open_alone(&database);
    start_nodes(2, WORDS("--response-timeout-ms", text("%d000", RESPONSE_SECONDS)));
    database_signal(database.primary, SIGSTOP);
    struct raw_connection refresh = begin_call(
        &nodes[1], NULL, envelope(&stranger, "auth.refresh", "{'refreshToken':'" NO_SECRET "'}"));
    node_readiness(&nodes[1]);
    node_kill(&nodes[0]);
    await_that(node_readiness(&nodes[1]) == 503);
    signal_process(nodes[1].process, SIGSTOP);
    sleep(RESPONSE_SECONDS);
    signal_process(nodes[1].process, SIGCONT);
    cr_expect(raw_ends_silently(&refresh));
    raw_close(&refresh);
    database_signal(database.primary, SIGCONT);
}

/* Its copy may be behind, so it must neither show that, nor say that a token is unknown. */
Test(cluster_forwarding, a_node_that_cannot_reach_the_writer_refuses_and_says_why)
{
    database_open_alone(&database);
    const char *hash = import_png(GAME, 100);
    start_nodes(1, WORDS("--node-listen", "127.0.0.1", "--node-address", "127.0.0.9"));
    struct player ann = new_player("Ann");
    node_start(&nodes[1], WORDS("--response-timeout-ms", "3000"));
    await_caught_up(&nodes[1], &nodes[0]);
    talk_to(&nodes[1]);
    ok(&stranger, "hello", "{}");
    expect_text(download(&ann, hash), "200 image/png");
    await_that(strstr(node_errors(&nodes[1]), "the writer does not answer at 127.0.0.9:"));
    cr_expect_eq(node_readiness(&nodes[1]), 503);
    refused("INTERNAL_ERROR", &ann, "privacy.list", "{}");
    refused("INTERNAL_ERROR", &ann, "privacy.block", "{'gamertag':'Ann'}");
    ann.token = NO_SECRET;
    refused("INTERNAL_ERROR", &ann, "privacy.list", "{}");
    expect_text(download(&ann, hash), "500 INTERNAL_ERROR");
}
