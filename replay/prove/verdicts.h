/* Records verdicts in a server's store, through its rules. */
#ifndef REPLAY_PROVE_VERDICTS_H
#define REPLAY_PROVE_VERDICTS_H

#include "replay/prove/judge.h"
#include "service/executor/executor.h"

/*
 * Records a verdict and what follows from it: a revocation, or a ghost. Neither row may be borrowed
 * from the executor's state. Errors: PLAYLOG_NOT_FOUND (the recording has gone meanwhile, or is no
 * longer needed), and those of executor_transact.
 */
playlog_result record_verdict(struct executor *executor, const struct claim_event *claim,
                              const struct proof_event *proof, const struct judgement *judgement,
                              playlog_error *error);

#endif
