/* Measures a node on PostgreSQL, with a primary and a synchronous standby on the same machine. */
#include "engine/recovery/backup.h"
#include "service/transport/text.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/server/players.h"
#include "tests/bench/server/population.h"
#include "tests/bench/server/servers.h"
#include "tests/bench/server/subjects.h"
#include "tests/cluster/support/database.h"

#include <stdlib.h>
#include <time.h>

#define FIRST_NODE "first-node"
#define NEW_NODE "new-node"

/* Other rows use DATABASE too, so a backup of it moves in. */
static struct running found_cluster(struct test_database *database)
{
    struct log *log = NULL;
    struct verification copied;
    directory_remove_tree(FIRST_NODE);
    MUST(log_open(DATABASE, LOG_EXISTING, &log, &failure));
    MUST(backup_store(log, FIRST_NODE, &copied, &failure));
    log_close(log);
    database_open(database);
    struct running node = playlogd_start_node(FIRST_NODE, database->conninfo);
    while (!*database_ask(database, database->primary, "SELECT 1 FROM playlog_epochs"))
        sleep_us(1000);
    /* The writing out of what has just moved in is not to be timed. */
    database_ask(database, database->primary, "VACUUM ANALYZE");
    database_ask(database, database->primary, "CHECKPOINT");
    return node;
}

static double time_mix(struct players *players, struct running server)
{
    struct load load = players_mix(players, server.port);
    return load_run(&load);
}

void measure_cluster_mix(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    struct test_database database;
    struct running node = found_cluster(&database);
    struct running embedded = playlogd_start();
    time_mix(&players, node);
    time_mix(&players, embedded);
    while (trial_wants_sample(trial)) {
        double ours = time_mix(&players, node);
        trial_record(trial, ours, time_mix(&players, embedded));
    }
    playlogd_stop(embedded);
    playlogd_stop(node);
    database_close(&database);
    directory_remove_tree(FIRST_NODE);
    free(players.signed_in);
}

static double processor_ns(struct running node)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(node.process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        die("cannot read a node's processor time");
    return (double)(used.tv_sec * SECOND_NS + used.tv_nsec);
}

/* Both nodes count, as the writer confirms a position for each batch of a follower's reads. */
static double cost_of_read(struct players *players, const struct running nodes[2], size_t asked)
{
    struct load load = players_paging(players, nodes[asked].port);
    double before = processor_ns(nodes[0]) + processor_ns(nodes[1]);
    load_run(&load);
    return (processor_ns(nodes[0]) + processor_ns(nodes[1]) - before) / load.count;
}

void measure_follower_read(struct trial *trial)
{
    struct players players = players_enter(&trial->work);
    struct test_database database;
    struct running nodes[2] = {found_cluster(&database)};
    nodes[1] = playlogd_start_node(NEW_NODE, database.conninfo);
    /* The first read ranks the board. */
    cost_of_read(&players, nodes, 0);
    cost_of_read(&players, nodes, 1);
    while (trial_wants_sample(trial)) {
        double ours = cost_of_read(&players, nodes, 1);
        trial_record(trial, ours, cost_of_read(&players, nodes, 0));
    }
    playlogd_stop(nodes[1]);
    playlogd_stop(nodes[0]);
    database_close(&database);
    directory_remove_tree(NEW_NODE);
    directory_remove_tree(FIRST_NODE);
    free(players.signed_in);
}

/* A node listens once its copy is whole and its state is loaded. */
void measure_new_node(struct trial *trial)
{
    free(players_enter(&trial->work).signed_in);
    struct test_database database;
    playlogd_stop(found_cluster(&database));
    directory_remove_tree(FIRST_NODE);
    while (trial_wants_sample(trial)) {
        int64_t start = clock_steady_ns();
        struct running node = playlogd_start_node(NEW_NODE, database.conninfo);
        trial_record(trial, ns_since(start), 0);
        process_kill(node.process);
        directory_remove_tree(NEW_NODE);
    }
    database_close(&database);
}
