/* A connection string says where the database is. No message ever shows its password. */
#ifndef SERVICE_CLUSTER_CONNINFO_H
#define SERVICE_CLUSTER_CONNINFO_H

#include "io/error.h"

#include <libpq-fe.h>
#include <stdint.h>

struct conninfo {
    PQconninfoOption *options;
};

/* Reads either of libpq's forms. Free it even after a failure. Errors: PLAYLOG_INVALID_ARGUMENT. */
playlog_result conninfo_parse(const char *text, struct conninfo *conninfo, playlog_error *error);
void conninfo_free(struct conninfo *conninfo);

/*
 * Connects to a host that takes writes, and waits a few seconds for each. It tries them in order,
 * from the one with this index on, counted round the list. Returns NULL if memory ran out.
 */
PGconn *conninfo_connect(const struct conninfo *conninfo, uint32_t first_host);

/* Writes "PostgreSQL: " and one of its messages, on one line and without the password. */
void conninfo_explain(const struct conninfo *conninfo, const char *message, playlog_error *error);

#endif
