/* A bundle file: a log in memory, with its keyframes and reels, as one zstd frame. */
#ifndef IO_LOG_FILES_BUNDLE_H
#define IO_LOG_FILES_BUNDLE_H

#include "io/log/memory.h"

/* `log` is in memory. Errors: PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_STORAGE. */
playlog_result bundle_write(struct log *log, const char *path, playlog_error *error);

/* Errors: PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, PLAYLOG_LIMIT_EXCEEDED. */
playlog_result bundle_open(const char *path, struct log **log, playlog_error *error);

/* The same from its bytes. */
playlog_result bundle_unpack(const char *name, struct span file, struct log **log,
                             playlog_error *error);

#endif
