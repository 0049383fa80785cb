/* Checks the state of a server in a box against its log. */
#ifndef FUZZ_SERVER_BOX_AUDIT_H
#define FUZZ_SERVER_BOX_AUDIT_H

#include "service/box/box.h"

/*
 * Returns NULL if a fold, an image and a replay of the log all give the live state, or the fault.
 */
const char *box_audit(struct server_box *box);

#endif
