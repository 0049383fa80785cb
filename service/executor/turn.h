/*
 * A tool on a node's copy cannot take the log's write lock, so it asks the cluster's writer for a
 * turn, through its node. The writer then writes nothing. The tool decides on the copy as it would
 * on any store, and ends its turn with the events, which the writer commits if the log has not
 * moved.
 */
#ifndef SERVICE_EXECUTOR_TURN_H
#define SERVICE_EXECUTOR_TURN_H

#include "service/executor/executor.h"

/* Returns whether the node whose copy is in this directory takes requests. */
bool is_node_running(const char *store);

struct tool_turn {
    file_handle pipe;
    bool is_open;
    uint64_t number;
    int64_t began_ns;
    uint64_t position;  /* The log ends here. */
    playlog_ticks time; /* The writer's clock read this. */
};

/*
 * Takes a turn that is ample for work of this length, and waits until the copy has the whole log.
 * Close it even after a failure.
 * Errors: PLAYLOG_NOT_AVAILABLE (the node is not running, or the cluster has no writer).
 */
playlog_result turn_take(struct tool_turn *turn, struct log *copy, int64_t work_ns,
                         playlog_error *error);

/*
 * Has the batch committed after this position, and waits until the copy has that too.
 * Errors: PLAYLOG_QUEUE_FULL (the turn had run out, and the batch is void), PLAYLOG_NOT_AVAILABLE,
 * PLAYLOG_LIMIT_EXCEEDED.
 */
playlog_result turn_end(struct tool_turn *turn, struct log *copy, uint64_t after,
                        const struct write_batch *batch, playlog_error *error);

/* Gives up a turn that has not ended, and returns how long it has lasted. */
int64_t turn_close(struct tool_turn *turn);

/*
 * The writer calls this in a transaction, with the body of REQUEST_END_TURN. It folds and records
 * the events, unless the log has them already. Refusals: CONFLICT (the log has moved).
 */
enum wire_code executor_adopt_events(struct executor *executor, struct span body);

#endif
