/* This looks for a name as someone would who had only the files. */
#ifndef TESTS_RECOVERY_SEARCH_H
#define TESTS_RECOVERY_SEARCH_H

#include "events/util/bytes.h"

/* Returns a file under `directory` that holds the text, raw or in a zstd frame, or NULL. */
const char *file_holding(const char *directory, const char *text);
const char *file_holding_bytes(const char *directory, struct span bytes);

#endif
