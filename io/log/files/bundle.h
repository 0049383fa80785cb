/* A bundle file is a log in memory, with its keyframes and tapes, as one zstd frame. */
#ifndef IO_LOG_FILES_BUNDLE_H
#define IO_LOG_FILES_BUNDLE_H

#include "io/log/memory.h"

/* Appends a log in memory as the bytes of a bundle's file. Errors: PLAYLOG_LIMIT_EXCEEDED. */
playlog_result bundle_pack(struct log *log, struct buffer *file, playlog_error *error);

/*
 * These open a bundle as a log in memory, from its file or from that file's bytes.
 * Errors: PLAYLOG_NOT_FOUND, PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, PLAYLOG_LIMIT_EXCEEDED.
 */
playlog_result bundle_open(const char *path, struct log **log, playlog_error *error);
playlog_result bundle_unpack(const char *name, struct span file, struct log **log,
                             playlog_error *error);

#endif
