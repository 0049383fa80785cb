/* A node has two threads for its cluster: one keeps the lease or follows, and one scrubs. */
#include "io/system.h"
#include "service/cluster/state.h"

#include <stdio.h>
#include <stdlib.h>

/* An idle follower looks this often, which bounds the gap after a writer's clean stop. */
#define POLL_NS (100 * MILLISECOND_NS)

static void note_database(struct cluster *cluster, playlog_result result,
                          const playlog_error *error)
{
    bool has_database = result == PLAYLOG_OK;
    bool is_fatal = result == PLAYLOG_INVALID_OPERATION || result == PLAYLOG_NEWER_FORMAT ||
                    result == PLAYLOG_DAMAGED || result == PLAYLOG_LIMIT_EXCEEDED;
    if (has_database == node_status(&cluster->node).has_database && !is_fatal) return;
    if (has_database)
        cluster->options.announce(cluster->options.context, "the database is back");
    else
        cluster_report(cluster, error);
    struct node_status *status = node_begin_change(&cluster->node);
    status->has_database = has_database;
    status->has_failed = is_fatal;
    node_end_change(&cluster->node);
}

static void *run_keeper(void *context)
{
    struct cluster *cluster = context;
    /* The last round gives up the lease. */
    for (bool is_last = false; !is_last; node_wait(&cluster->node, is_last ? 0 : POLL_NS)) {
        is_last = atomic_load(&cluster->is_closed);
        playlog_error error;
        playlog_result result = lease_keep(cluster, &error);
        note_database(cluster, result, &error);
        if (node_status(&cluster->node).has_failed) {
            cluster->options.stop(cluster->options.context);
            break;
        }
        if (result != PLAYLOG_OK && !is_last) thread_pause(POLL_NS);
    }
    return NULL;
}

static playlog_result start(struct cluster *cluster, playlog_error *error)
{
    const char *address = cluster->options.address ? cluster->options.address : "";
    (void)snprintf(cluster->address, sizeof cluster->address, "%s", address);
    random_bytes(&cluster->holder, sizeof cluster->holder);
    cluster->holder |= 1;
    cluster->started_ns = clock_steady_ns();
    cluster->keeping = cluster->appending = cluster->rewriting =
        (struct postgres){.conninfo = &cluster->conninfo, .is_stopping = &cluster->is_stopping};
    cluster->node.status.has_database = true;

    TRY(conninfo_parse(cluster->options.conninfo, &cluster->conninfo, error));
    TRY(cluster_join(cluster, error));
    cluster->upstream = (struct upstream){cluster_append, cluster};
    log_set_upstream(cluster->log, &cluster->upstream);
    TRY(thread_start(&cluster->keeper, run_keeper, cluster, error));
    cluster->has_keeper = true;
    TRY(thread_start(&cluster->scrubber, run_scrubber, cluster, error));
    cluster->has_scrubber = true;
    return PLAYLOG_OK;
}

playlog_result cluster_open(const struct cluster_options *options, struct cluster **opened,
                            playlog_error *error)
{
    struct cluster *cluster = calloc(1, sizeof *cluster);
    if (!cluster) return fail_no_memory(error);
    cluster->options = *options;
    node_init(&cluster->node);
    playlog_result result = start(cluster, error);
    if (result == PLAYLOG_OK)
        *opened = cluster;
    else
        cluster_close(cluster);
    return result;
}

struct node *cluster_node(struct cluster *cluster)
{
    return &cluster->node;
}

void cluster_stop_waiting(struct cluster *cluster)
{
    atomic_store(&cluster->is_stopping, true);
}

void cluster_close(struct cluster *cluster)
{
    if (!cluster) return;
    cluster_stop_waiting(cluster);
    node_leave(&cluster->node);
    atomic_store(&cluster->is_closed, true);
    node_refresh(&cluster->node);
    if (cluster->has_keeper) thread_join(&cluster->keeper);
    if (cluster->has_scrubber) thread_join(&cluster->scrubber);
    if (cluster->log) log_set_upstream(cluster->log, NULL);
    log_close(cluster->log);
    postgres_disconnect(&cluster->keeping);
    postgres_disconnect(&cluster->appending);
    conninfo_free(&cluster->conninfo);
    node_destroy(&cluster->node);
    free(cluster);
}
