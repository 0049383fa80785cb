/* Wiping what LMDB leaves behind of deleted values. */
#ifndef IO_LMDB_SCRUB_H
#define IO_LMDB_SCRUB_H

#include "io/lmdb/data_file.h"

/*
 * Durably zeroes every byte that neither meta page needs. No other byte changes, so power may fail
 * at any point. The caller holds the write lock, and no reader is behind the older meta page.
 */
playlog_result lmdb_scrub(const struct data_file *file, playlog_error *error);

#endif
