/*
 * By these locks a game or a server has other processes wait for it. It claims the transactions
 * that its spare lacks, and a server also claims its store's name in the directory above.
 */
#ifndef IO_LOG_DISK_CLAIMS_H
#define IO_LOG_DISK_CLAIMS_H

#include "io/system/lmdb_port.h"

#include <stdatomic.h>

struct store_claims {
    uint64_t transactions; /* So many are claimed, up to CLAIM_END. The spare's mutex guards it. */
    _Atomic uint64_t last_commit; /* This process made it, in the present data file. */
    file_handle parent;
    bool has_parent;
};

struct environment;

/* Claims the transactions from `first` on. With CLAIM_END, it claims none. */
void claim_transactions(struct environment *environment, uint64_t first);

/* Waits, for five seconds at most, until every spare has the last commit of this process. */
void await_spares(struct environment *environment);

/* The name is claimed until the claims are closed. */
void claim_name(struct environment *environment);
void claims_close(struct store_claims *claims);

/* Waits as long for a running server to write its deleted file again. Returns false if in vain. */
bool await_data_file(const struct environment *environment);

#endif
