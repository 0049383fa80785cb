/*
 * A connection to PostgreSQL, for one thread at a time. It connects when it is needed, and drops
 * the connection after any failure. No statement is ever cancelled, since PostgreSQL would then
 * report a commit that no standby has.
 */
#ifndef SERVICE_CLUSTER_POSTGRES_H
#define SERVICE_CLUSTER_POSTGRES_H

#include "events/util/bytes.h"
#include "service/cluster/conninfo.h"

#include <stdatomic.h>

enum {
    PARAMETERS_MAX = 12,
    PREPARED_MAX = 16,
    NUMBER_SIZE = 8,
};

/* Set the first two members. */
struct postgres {
    const struct conninfo *conninfo;
    const atomic_bool *is_stopping; /* Once it is set, no statement is waited for long. */
    PGconn *connection;
    uint32_t failures;
    int64_t connected_ns; /* This is on the steady clock. */
    bool has_warning;
    const struct statement *prepared[PREPARED_MAX];
};

struct statement {
    const char *name; /* With a name, it is planned once for each connection. */
    const char *text;
    bool is_slow; /* The server may be silent for minutes, rather than for seconds. */
};

/* Parameters and results are binary. A zeroed struct has none. */
struct parameters {
    int count;
    const char *values[PARAMETERS_MAX];
    int sizes[PARAMETERS_MAX];
    char numbers[PARAMETERS_MAX][NUMBER_SIZE];
};

/* These add the next parameter: a bigint, or the bytes of a bytea, a text or an array. */
void parameters_add_number(struct parameters *parameters, uint64_t number);
void parameters_add_bytes(struct parameters *parameters, struct span bytes);

/* These build an array: its header, and then each element, of which an empty one is NULL. */
void array_begin(struct buffer *out, Oid element_type, uint32_t count);
void array_put_bytes(struct buffer *out, struct span bytes);
void array_put_number(struct buffer *out, uint64_t number);

/* These read a row's column. NULL is empty or 0, and a number is a boolean or any integer. */
struct span column_bytes(const PGresult *row, int column);
uint64_t column_number(const PGresult *row, int column);

/* It takes each row as that arrives. An error ends the statement. */
struct row_reader {
    playlog_result (*take)(void *context, const PGresult *row, playlog_error *error);
    void *context;
};

/*
 * Runs a statement. `parameters` may be NULL, and `reader` may be zero. Outside a transaction,
 * success means that what it wrote is on the synchronous standbys too.
 * Errors: those of the reader; PLAYLOG_STORAGE, after which it may or may not have committed.
 */
playlog_result postgres_run(struct postgres *postgres, const struct statement *statement,
                            const struct parameters *parameters, struct row_reader reader,
                            playlog_error *error);

/* Does the same for a statement that gives one number, or none, which counts as 0. */
playlog_result postgres_ask(struct postgres *postgres, const struct statement *statement,
                            const struct parameters *parameters, uint64_t *answer,
                            playlog_error *error);

/* Runs commands that have no parameters and give no rows, as one transaction. They count as slow.
 */
playlog_result postgres_command(struct postgres *postgres, const char *text, playlog_error *error);

void postgres_disconnect(struct postgres *postgres);

#endif
