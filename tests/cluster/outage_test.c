/* A writer whose database is slow, silent or replaced. */
#include "tests/cluster/support/nodes.h"
#include "tests/service/operations/given.h"

enum {
    QUIET_MS = 100
};

static void enter(void)
{
    cluster_enter();
    pell = new_account("Pell");
    wren = new_account("Wren");
    moss = new_account("Moss");
    define_board("laps", "{}");
    define_achievement("first", "{}");
}

TestSuite(cluster_outage, .init = enter, .fini = cluster_leave, .timeout = TIMEOUT_SECONDS);

static void start_writer(void)
{
    node_start(&nodes[0], NULL);
    await_writer(NULL);
    pell = signed_in(&pell, GAME);
    wren = signed_in(&wren, GAME);
    moss = signed_in(&moss, GAME);
}

struct call {
    const struct player *player;
    const char *operation;
    const char *arguments;
};

static struct raw_connection begin(struct call call)
{
    struct raw_connection connection = server_connect(NULL);
    cr_assert(
        raw_send_post(&connection, span_of(envelope(call.player, call.operation, call.arguments))));
    return connection;
}

static struct reply finish(struct raw_connection *connection)
{
    struct reply reply = read_reply(connection);
    raw_close(connection);
    return reply;
}

static const char *text_of(struct reply reply)
{
    return text("%s %s", reply.code, sorted_at(reply.result, ""));
}

static const char *answer_to(struct call call)
{
    return text_of(send_call(call.player, call.operation, call.arguments));
}

/* The read's answer changes with the write. It must wait, or else be as it was before. */
static void expect_hidden(struct call write, struct call read, bool waits)
{
    struct call unrelated = {&moss, "achievements.list", "{}"};
    const char *before = answer_to(read);
    const char *unrelated_before = answer_to(unrelated);
    database_block_appends(&database);
    struct raw_connection writing = begin(write);
    database_await_blocked(&database);
    struct raw_connection reading = begin(read);
    expect_text(answer_to(unrelated), unrelated_before);
    if (waits)
        cr_expect(raw_is_quiet(&reading, QUIET_MS), "%s did not wait", read.operation);
    else
        expect_text(text_of(finish(&reading)), before);
    cr_expect(raw_is_quiet(&writing, 0));

    database_unblock(&database);
    expect_text(finish(&writing).code, "OK");
    const char *after = answer_to(read);
    cr_expect_str_neq(after, before);
    if (waits) expect_text(text_of(finish(&reading)), after);
}

static struct call rating(const struct player *player, int64_t score)
{
    return (struct call){player, "leaderboards.game.commit",
                         committing(begin_game(player), row(player, "laps", score))};
}

Test(cluster_outage, reads_go_on_during_a_commit_and_show_nothing_of_it)
{
    database_open_alone(&database);
    start_writer();
    submit_rating(&pell, "laps", 10);
    struct call page = {&moss, "leaderboards.read", board_page("laps")};
    expect_hidden(rating(&wren, 20), page, false);
    expect_hidden(rating(&pell, 30), page, false);

    expect_hidden((struct call){&pell, "achievements.award", "{'key':'first'}"},
                  (struct call){&pell, "achievements.list", "{}"}, true);
    expect_hidden((struct call){&wren, "achievements.award", "{'key':'first'}"},
                  (struct call){&pell, "profile.get", naming(&wren)}, true);
    struct call inbox = {&wren, "messages.list", "{'start':0,'limit':9}"};
    expect_hidden((struct call){&pell, "messages.send", "{'gamertags':['Wren'],'text':'Hi'}"},
                  inbox, true);
    const char *message =
        text("{'message':'%s'}", string_at(inbox_of(&wren), "messages.0.message"));
    expect_hidden((struct call){&wren, "messages.delete", message}, inbox, true);
    expect_hidden((struct call){&wren, "auth.logout", "{}"}, inbox, true);
}

static const char *ask(const char *sql)
{
    return text("%s", database_ask(&database, database.primary, sql));
}

/* Leaves the call committed on the primary, and waiting for a standby that is frozen. */
static struct raw_connection begin_unreplicated(struct call call)
{
    const char *version = ask("SELECT version FROM playlog_lease");
    database_block_appends(&database);
    struct raw_connection connection = begin(call);
    database_await_blocked(&database);
    database_signal(database.standby, SIGSTOP);
    database_unblock(&database);
    /* A cancelled wait shows the commit, and reports success with only a warning. */
    while (strcmp(ask("SELECT version FROM playlog_lease"), version) == 0)
        ask("SELECT count(pg_cancel_backend(pid)) FROM pg_stat_activity WHERE wait_event = "
            "'SyncRep'");
    cr_expect(raw_is_quiet(&connection, QUIET_MS), "a commit that no standby has was answered");
    return connection;
}

Test(cluster_outage, a_commit_whose_outcome_is_unknown_is_answered_once_that_is_known)
{
    database_open(&database);
    start_writer();
    struct raw_connection refreshing =
        begin_unreplicated((struct call){&stranger, "auth.refresh", refresh_token_of(&pell)});

    /* The lease runs out. Monitors hear of that, and the node still greets. */
    await_that(!node_is_writer(&nodes[0]));
    cr_expect_eq(node_readiness(&nodes[0]), 503);
    ok(&stranger, "hello", "{}");
    struct raw_connection reading = begin((struct call){&wren, "friends.list", "{}"});
    cr_expect(raw_is_quiet(&reading, QUIET_MS) || strcmp(read_reply(&reading).code, "OK") != 0);
    raw_close(&reading);

    /* The old primary comes back, first in the list of hosts, and can never commit. */
    database_kill(database.primary);
    database_signal(database.standby, SIGCONT);
    database_promote(&database);
    ask("ALTER SYSTEM SET synchronous_standby_names = ''");
    database_start(&database, database.standby);
    ask("SELECT pg_reload_conf()");
    struct reply refreshed = finish(&refreshing);
    expect_text(refreshed.code, "OK");
    take_credentials(&pell, refreshed.result);
    await_writer(NULL);
    write_to(&pell, &wren, "Still here");
    cr_expect_eq(node_metric(&nodes[0], "cna_cluster_epoch"), 1);
}

Test(cluster_outage, a_frozen_writer_is_fenced_off)
{
    database_open_alone(&database);
    start_writer();
    node_start(&nodes[1], NULL);
    database_block_appends(&database);
    struct call late = {&pell, "messages.send", "{'gamertags':['Wren'],'text':'Late'}"};
    pell.request_id = "late";
    struct raw_connection writing = begin(late);
    database_await_blocked(&database);
    signal_process(nodes[0].process, SIGSTOP);
    ask("SELECT count(pg_terminate_backend(pid, 60000)) FROM pg_locks WHERE NOT granted");
    database_unblock(&database);
    await_writer(&nodes[0]);

    /* The log still ends where the old writer thinks, so only the epoch keeps its commit out. */
    signal_process(nodes[0].process, SIGCONT);
    finish(&writing);
    ok(late.player, late.operation, "%s", late.arguments);
    expect_each(inbox_of(&wren), "messages", "text", "Late");
    await_caught_up(&nodes[0], &nodes[1]);
    expect_text(ask("SELECT count(*) FROM playlog_epochs"), "2");
    expect_text(hashes_of(&nodes[0]), hashes_of(&nodes[1]));
}
