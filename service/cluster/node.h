/*
 * What a node knows of its place in a cluster. The cluster's thread learns it from the database,
 * and any thread may ask.
 */
#ifndef SERVICE_CLUSTER_NODE_H
#define SERVICE_CLUSTER_NODE_H

#include "io/thread.h"

#include <stdbool.h>

enum {
    NODE_ADDRESS_SIZE = 128,
    CLUSTER_SECRET_SIZE = 32,
    NODE_WATCHERS_MAX = 4,
};

struct node_status {
    /* It holds a lease that has not run out, so no other node can have written. */
    bool is_writer;
    bool has_database; /* The database has answered the last statement. */
    bool has_failed;   /* The copy has diverged from the database, and the node must stop. */
    bool is_loaded;    /* Its state is loaded, so it may take the lease. */
    bool is_appending; /* A thread has the log's write lock, and waits for the database. */
    bool is_leaving;   /* It gives up the lease, and takes no other. */
    bool is_scrubbing; /* Erased text is still in its files or, if it writes, in the database's. */
    uint64_t epoch;    /* Each new writer raises it. */
    char writer[NODE_ADDRESS_SIZE]; /* The lease's holder has this address, or it is empty. */
    uint64_t confirmed; /* The writer has shown the log this far, and no answer may show more. */
    uint64_t copied;    /* The node's copy ends at this position. */
    uint64_t stored;    /* The log in the database was last seen to end here. */
};

struct node_watcher {
    void (*notify)(void *context);
    void *context;
};

struct node {
    uint8_t secret[CLUSTER_SECRET_SIZE]; /* All nodes of a cluster have it. It never changes. */

    struct mutex mutex; /* It guards all the members below. */
    struct condition has_request;
    struct node_status status;
    int64_t lease_end_ns; /* This is on the steady clock. */
    bool is_refresh_due;
    struct node_watcher watchers[NODE_WATCHERS_MAX];
};

void node_init(struct node *node);
void node_destroy(struct node *node);

/* Returns the status at this moment. */
struct node_status node_status(struct node *node);

/*
 * These add and remove a function that is called when the status has changed, though not when a
 * lease merely runs out. It is called with the node locked, so it may only wake its own thread.
 */
void node_watch(struct node *node, struct node_watcher watcher);
void node_unwatch(struct node *node, const void *context);

/* Notes that the writer has shown the log through this position. */
void node_confirm(struct node *node, uint64_t position);

/* Has the cluster's thread read the lease and the log now. */
void node_refresh(struct node *node);

/* The first lets the node take the lease, and the second has it give the lease up for good. */
void node_set_loaded(struct node *node);
void node_leave(struct node *node);

/* Only the cluster's own files use the rest. */

/* The first locks the status for a change, and the second tells the watchers and unlocks it. */
struct node_status *node_begin_change(struct node *node);
void node_end_change(struct node *node);

/* Waits for node_refresh, or until the time has passed. */
void node_wait(struct node *node, int64_t timeout_ns);

#endif
