/* Finishing an operator's erasure on a store that may be a node's copy of a cluster's log. */
#ifndef SERVICE_CORRECTIONS_CLUSTER_H
#define SERVICE_CORRECTIONS_CLUSTER_H

#include "engine/corrections/forget.h"

/*
 * Does what finish_erasures_and_copies does. On a node's copy it waits instead, until the writer
 * has taken the text out and the node has scrubbed its files. Errors: also PLAYLOG_NOT_AVAILABLE
 * (the node has stopped, or has not done so in ten minutes).
 */
playlog_result finish_erasures_anywhere(struct log *log, struct erasures *erasures,
                                        playlog_error *copy_problem, playlog_error *error);

#endif
