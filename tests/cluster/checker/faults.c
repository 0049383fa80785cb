#include "tests/cluster/checker/faults.h"

#include "tests/cluster/checker/machines.h"

#include <signal.h>

#define DATABASE_SET (1U << PARTY_DATABASE)

enum {
    UNREPLICATED_MS = 1000
};

static void cut_both_ways(uint32_t one_side, uint32_t other_side)
{
    network_cut(one_side, other_side);
    network_cut(other_side, one_side);
}

static void lose_disk(int node)
{
    node_kill(node);
    directory_remove_tree(machines[node].store);
}

static void freeze(int node)
{
    node_signal(node, SIGSTOP);
}

static void thaw(int node)
{
    node_signal(node, SIGCONT);
}

static void start_after_exit(int node)
{
    node_await_exit(node);
    node_start(node);
}

static void cut_database(int node)
{
    cut_both_ways(1U << node, DATABASE_SET);
}

/* The node's statements commit, and it does not hear of that. */
static void cut_database_replies(int node)
{
    network_cut(DATABASE_SET, 1U << node);
}

static void cut_links(int node)
{
    cut_both_ways(1U << node, ALL_NODES);
}

/* A writer commits what is forwarded to it, and nobody hears of that. */
static void cut_link_replies(int node)
{
    network_cut(1U << node, ALL_NODES);
}

/* Clients still reach it. */
static void isolate(int node)
{
    cut_both_ways(1U << node, ALL_NODES | DATABASE_SET);
}

static void cut_primary(int unused)
{
    (void)unused;
    cut_both_ways(ALL_NODES, DATABASE_SET);
}

static void kill_primary(int unused)
{
    (void)unused;
    database_kill(database.primary);
}

static void start_primary(int unused)
{
    (void)unused;
    database_start(&database, database.primary);
}

static void freeze_primary(int unused)
{
    (void)unused;
    database_signal(database.primary, SIGSTOP);
}

static void thaw_primary(int unused)
{
    (void)unused;
    database_signal(database.primary, SIGCONT);
}

static void kill_standby(int unused)
{
    (void)unused;
    database_kill(database.standby);
}

static void start_standby(int unused)
{
    (void)unused;
    database_start(&database, database.standby);
}

/* The old primary goes on taking connections and statements, until it is made the standby. */
static void promote(int unused)
{
    (void)unused;
    database_promote(&database);
}

static void replace_standby(int unused)
{
    (void)unused;
    database_replace_standby(&database);
}

static void fail_over(int unused)
{
    kill_primary(unused);
    promote(unused);
}

/* A primary that has restarted shows commits that its standby lacks. The promotion undoes them. */
static void expose_unreplicated(int unused)
{
    kill_standby(unused);
    pause_ms(UNREPLICATED_MS);
    kill_primary(unused);
    start_primary(unused);
}

static void lose_unreplicated(int unused)
{
    kill_primary(unused);
    start_standby(unused);
    promote(unused);
    replace_standby(unused);
}

const struct fault faults[FAULT_COUNT] = {
    {"kill", FAULT_OF_LEASE, node_kill, node_start},
    {"lose-disk", FAULT_OF_LEASE, lose_disk, node_start},
    {"freeze", FAULT_OF_LEASE, freeze, thaw},
    {"stop", FAULT_HANDS_OVER, node_stop, start_after_exit},
    {"isolate", FAULT_OF_LEASE, isolate, NULL},
    {"cut-database", FAULT_OF_LEASE, cut_database, NULL},
    {"cut-database-replies", FAULT_OF_LEASE, cut_database_replies, NULL},
    {"cut-links", FAULT_OF_LINKS, cut_links, NULL},
    {"cut-link-replies", FAULT_OF_LINKS, cut_link_replies, NULL},
    {"cut-primary", FAULT_OF_DATABASE, cut_primary, NULL},
    {"kill-primary", FAULT_OF_DATABASE, kill_primary, start_primary},
    {"freeze-primary", FAULT_OF_DATABASE, freeze_primary, thaw_primary},
    {"kill-standby", FAULT_OF_DATABASE, kill_standby, start_standby},
    {"failover", FAULT_OF_DATABASE, fail_over, replace_standby},
    {"two-primaries", FAULT_OF_DATABASE, promote, replace_standby},
    {"lossy-failover", FAULT_OF_DATABASE, expose_unreplicated, lose_unreplicated},
};

const struct fault *fault_named(struct span name)
{
    for (const struct fault *fault = faults; fault < faults + FAULT_COUNT; fault++) {
        if (span_equal(name, span_of(fault->name))) return fault;
    }
    return NULL;
}
