/* The lines of `playlog run` that sign someone in, and those that look after an account. */
#ifndef REPLAY_PLAY_ACCOUNT_OPS_H
#define REPLAY_PLAY_ACCOUNT_OPS_H

#include "replay/play/request.h"

#include <playlog/playlog.h>

/* Runs a request for which op_signs_in holds. Blocks. */
playlog_result run_sign_in(playlog_client *client, const struct run_request *request,
                           playlog_gamer *gamer);

/* Runs a request about the gamer's account, and appends its result, if any, as JSON. Blocks. */
playlog_result run_account_op(playlog_client *client, playlog_gamer gamer,
                              const struct run_request *request, struct buffer *result);

#endif
