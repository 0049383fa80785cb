/* The parts of a cluster's node, and what they share. Only service/cluster/ uses this header. */
#ifndef SERVICE_CLUSTER_STATE_H
#define SERVICE_CLUSTER_STATE_H

#include "io/log/replica.h"
#include "service/cluster/cluster.h"
#include "service/cluster/postgres.h"

struct cluster {
    struct cluster_options options;
    char address[NODE_ADDRESS_SIZE];
    uint64_t holder; /* This random number stands for the running node in the lease. */
    struct conninfo conninfo;
    struct node node;
    struct log *log;
    struct upstream upstream;
    atomic_bool is_stopping;
    atomic_bool is_closed;

    /* The lease's thread uses these. */
    struct thread keeper;
    bool has_keeper;
    struct postgres keeping;
    uint64_t held_epoch; /* The lease has this epoch if it is still this node's. Else it is 0. */
    int64_t next_renewal_ns;
    int64_t started_ns;
    bool has_reported_address;

    /* The log's write lock guards these. */
    struct postgres appending;
    uint64_t appended_epoch;
    uint64_t appended_version;

    /* The scrubbing thread uses these. */
    struct thread scrubber;
    bool has_scrubber;
    struct postgres rewriting;
    uint64_t rewritten; /* The database is known to have lost the text of so many erasures. */
    int64_t next_rewrite_ns;
};

static inline void cluster_report(const struct cluster *cluster, const playlog_error *problem)
{
    cluster->options.reporter.report(cluster->options.reporter.context, problem);
}

/* join.c */

/* Makes the tables or the copy, whichever is missing, and opens the copy. Errors: as cluster_open.
 */
playlog_result cluster_join(struct cluster *cluster, playlog_error *error);

/* records.c */

/* A list of records goes to the database as three arrays. Free them after the statement. */
struct record_arrays {
    struct buffer kinds;
    struct buffer numbers;
    struct buffer frames;
    struct buffer head;
};

/* These add parameters: the three arrays, or a head's version, hash and frame. */
bool parameters_add_records(struct parameters *parameters, struct span records,
                            struct record_arrays *arrays);
bool parameters_add_head(struct parameters *parameters, struct log_head head,
                         struct record_arrays *arrays);
void record_arrays_free(struct record_arrays *arrays);

/* Decodes the lease's `head`. Errors: PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT. */
playlog_result head_of_column(struct span bytes, struct log_head *head, playlog_error *error);

/* Fills a new copy. It is a log_filler, whose context is the cluster. */
playlog_result records_download(struct log *log, void *context, playlog_error *error);

/* Brings the copy up to date. Errors: as log_apply and postgres_run. */
playlog_result records_fetch(struct cluster *cluster, playlog_error *error);

/* append.c */

/* This is the copy's upstream. Its context is the cluster. */
playlog_result cluster_append(void *context, const struct log_change *change, playlog_error *error);

/* lease.c */

/* Renews the lease, or follows its holder and takes it if it is free. Errors: as records_fetch. */
playlog_result lease_keep(struct cluster *cluster, playlog_error *error);

/* Has the node stop writing, if it is still the writer of this epoch. Any thread may call it. */
void lease_resign(struct cluster *cluster, uint64_t epoch);

/* rewrite.c */

/* Statistics would keep samples of the frames, and so erased text. Compression gains little. */
#define FRAME_SETTINGS "ALTER frame SET STATISTICS 0, ALTER frame SET STORAGE EXTERNAL"

/* Leaves the database's files with nothing that was deleted before the copy had this head. */
playlog_result records_rewrite(struct cluster *cluster, const struct log_head *head,
                               playlog_error *error);

/* scrub.c */

/* Takes erased text out of the copy's files and the database's, until the cluster is closed. */
void *run_scrubber(void *context);

#endif
