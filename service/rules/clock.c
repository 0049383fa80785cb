/* Handles the requests by which the server records its clock. Their folds do all the work. */
#include "service/rules/context.h"

enum wire_code handle_server_expire(struct request_context *context)
{
    next_position(context);
    return CODE_OK;
}

enum wire_code handle_server_jump(struct request_context *context)
{
    return handle_server_expire(context);
}
