/* Compresses and decompresses with zstd. */
#ifndef IO_COMPRESS_H
#define IO_COMPRESS_H

#include "events/util/bytes.h"

#include <playlog/result.h>

/* Appends one zstd frame. A failure shows in `out->failed`. */
void put_compressed(struct buffer *out, struct span bytes);

/* Does the same, for bytes that nothing else would show to be damaged. */
void put_compressed_with_checksum(struct buffer *out, struct span bytes);

/* Appends a frame of at least `size` bytes that has no content. */
void put_padding(struct buffer *out, uint32_t size);

/* Returns whether the bytes begin as a zstd frame does. */
bool is_compressed(struct span bytes);

/* Appends a frame's content. Errors: PLAYLOG_DAMAGED (also past `size_max`), PLAYLOG_NO_MEMORY. */
playlog_result put_decompressed(struct buffer *out, struct span frame, size_t size_max);

#endif
