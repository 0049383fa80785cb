/* This stands for the cluster in a build without libpq. */
#include "service/cluster/cluster.h"

#include <stddef.h>

playlog_result cluster_open(const struct cluster_options *options, struct cluster **opened,
                            playlog_error *error)
{
    (void)options;
    *opened = NULL;
    return fail(error, PLAYLOG_INVALID_ARGUMENT,
                "this playlogd was built without PostgreSQL; build it with -Dpostgres=enabled");
}

struct node *cluster_node(struct cluster *cluster)
{
    (void)cluster;
    return NULL;
}

void cluster_stop_waiting(struct cluster *cluster)
{
    (void)cluster;
}

void cluster_close(struct cluster *cluster)
{
    (void)cluster;
}
