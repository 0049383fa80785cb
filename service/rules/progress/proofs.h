/* What the handlers of other subjects do for the boards that ask for proof. */
#ifndef SERVICE_RULES_PROGRESS_PROOFS_H
#define SERVICE_RULES_PROGRESS_PROOFS_H

#include "projections/service/claims.h"
#include "service/rules/progress/progress.h"

/* Makes the rules of the boards that a provisioning declares agree with its parts. */
void provision_proof_rules(struct request_context *context);

/* Returns whether the server lacks a claim's recording, and has a use for it now. */
bool is_recording_wanted(const struct request_context *context, const struct claim_event *claim);

/* Checks that an upload of this subject is wanted. Refusals: INVALID_ARGUMENT, NOT_FOUND. */
enum wire_code check_recording(struct request_context *context, struct span subject);

/* These follow the last piece of such an upload, and its deletion. */
void take_recording(struct request_context *context, const struct upload_event *upload);
void lose_recording(struct request_context *context, const struct upload_event *upload);

/* Adds to a sync's result the caller's ratings whose recordings are wanted, if there are any. */
void result_wanted_recordings(struct request_context *context);

/* Adds to an entry whether its row is pending or proven, and its ghost. */
void result_proof(struct request_context *context, const struct board *rows, uint32_t row);

/* Adds to a page the caller's best rating that is not shown for lack of proof, if there is one. */
void result_withheld_rating(struct request_context *context, const struct board *rows);

#endif
