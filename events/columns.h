/*
 * A row's typed columns are one canonical byte string, sorted by name, with each name once. Texts
 * are stored with a NUL after them, so a decoded playlog_column points straight into the bytes.
 */
#ifndef EVENTS_COLUMNS_H
#define EVENTS_COLUMNS_H

#include "events/vocabulary.h"

/* Returns why a column cannot be stored, as a phrase to follow its name, or NULL if it can. */
const char *column_fault(const playlog_column *column);

/*
 * Appends columns that have no fault, given in any order. Of two with one name, the later stays.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (too many, or too large), PLAYLOG_NO_MEMORY.
 */
playlog_result columns_encode(const playlog_column *columns, size_t count, struct buffer *out);

/* Reads a column. Returns false at the end, or on malformed bytes, setting `reader->failed`. */
bool columns_next(struct reader *reader, playlog_column *column);

/* Returns whether the bytes are in canonical form, within the limits, and without a fault. */
bool columns_are_valid(struct span encoded);

#endif
