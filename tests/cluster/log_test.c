/* The log in PostgreSQL: moving in and out, the lease, and a database that fails. */
#include "tests/cluster/support/nodes.h"

CLUSTER_SUITE(cluster_log);

static void send_message(const struct player *from, const struct player *to, const char *words)
{
    pass_seconds(1); /* An inbox is in order of time. */
    ok(from, "messages.send", "{'gamertags':['%s'],'text':'%s'}", to->gamertag, words);
}

static const char *inbox_of(const struct player *player)
{
    return each_at(ok(player, "messages.list", "{'start':0,'limit':20}"), "messages", "text");
}

Test(cluster_log, a_store_moves_in_and_its_writers_hand_over)
{
    struct player ann = new_account("Ann");
    struct player bob = new_account("Bob");
    database_open(&database);
    node_start(&nodes[0], NULL);
    cr_assert_eq(await_writer(NULL), &nodes[0]);
    ann = signed_in(&ann, GAME);
    bob = signed_in(&bob, GAME);
    send_message(&ann, &bob, "one");
    node_start(&nodes[1], NULL);
    node_start(&nodes[2], NULL);
    send_message(&ann, &bob, "two");
    await_caught_up(&nodes[1], &nodes[0]);
    cr_expect_not(node_is_writer(&nodes[1]));
    cr_expect_eq(node_metric(&nodes[1], "cna_cluster_lag_events"), 0);

    /* The lease is given up, so its successor's epoch begins before it would have run out. */
    node_stop(&nodes[0]);
    assert_contains(node_errors(&nodes[0]), "no longer the writer of epoch 1");
    struct test_node *second = await_writer(NULL);
    send_message(&ann, &bob, "three");

    node_kill(second);
    struct test_node *third = await_writer(NULL);
    cr_expect_eq(node_metric(third, "cna_cluster_epoch"), 3);
    expect_text(inbox_of(&bob), "three two one");

    node_start(&nodes[0], NULL);
    node_start(second, NULL);
    await_caught_up(&nodes[0], third);
    await_caught_up(second, third);
    expect_text(hashes_of(&nodes[0]), hashes_of(third));
    expect_text(hashes_of(second), hashes_of(third));
}
