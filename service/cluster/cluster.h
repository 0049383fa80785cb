/*
 * A cluster keeps its log in PostgreSQL. The node that holds the lease stores each change there
 * before its own copy commits, and the others fetch those changes into theirs.
 */
#ifndef SERVICE_CLUSTER_CLUSTER_H
#define SERVICE_CLUSTER_CLUSTER_H

#include "service/cluster/node.h"

struct cluster;

struct cluster_options {
    const char *conninfo;
    const char *store;   /* This directory has the node's copy. */
    const char *address; /* Other nodes reach this one there. It may be NULL. */
    /* Any thread may call these. They hear what goes wrong, and of each change of role. */
    struct problem_reporter reporter;
    void (*announce)(void *context, const char *news);
    void (*stop)(void *context); /* It is called if the node's status says that it has failed. */
    void *context;
};

/*
 * Joins the cluster, or founds it with what the store has, brings the copy up to date, and starts
 * the threads. Errors: PLAYLOG_INVALID_ARGUMENT (the connection string), PLAYLOG_STORAGE,
 * PLAYLOG_INVALID_OPERATION (the store is no copy of this log), and those of log_open.
 */
playlog_result cluster_open(const struct cluster_options *options, struct cluster **opened,
                            playlog_error *error);

struct node *cluster_node(struct cluster *cluster);

/* From now on, a commit is not tried again. Call it before closing what may wait for one. */
void cluster_stop_waiting(struct cluster *cluster);

/* Gives up the lease, and frees the cluster, which may be NULL. Nothing may be using its copy. */
void cluster_close(struct cluster *cluster);

#endif
