/*
 * A row's typed columns as one canonical byte string: sorted by name, each name once. Texts are
 * stored with a NUL after them, so a decoded playlog_column points straight into the bytes.
 */
#ifndef EVENTS_COLUMNS_H
#define EVENTS_COLUMNS_H

#include "events/vocabulary.h"

/* Why a column cannot be stored, as a phrase that follows its name; NULL if it can. */
const char *column_fault(const playlog_column *column);

/*
 * Appends columns that have no fault, given in any order. Of two with one name, the later stays.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (too many, or too large), PLAYLOG_NO_MEMORY.
 */
playlog_result columns_encode(const playlog_column *columns, size_t count, struct buffer *out);

/* False at the end, and on malformed bytes, which also set `reader->failed`. */
bool columns_next(struct reader *reader, playlog_column *column);

bool columns_are_valid(struct span encoded);

#endif
