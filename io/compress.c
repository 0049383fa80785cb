#include "io/compress.h"

#include <zstd.h>
#include <zstd_errors.h>

/* Higher levels find little more in varints, and would compete with the game for a core. */
enum {
    LEVEL = 1
};

void put_compressed(struct buffer *out, struct span bytes)
{
    size_t bound = ZSTD_compressBound(bytes.size);
    if (!buffer_reserve(out, bound)) return;
    size_t size = ZSTD_compress(out->data + out->size, bound, bytes.data, bytes.size, LEVEL);
    if (ZSTD_isError(size))
        out->failed = true;
    else
        out->size += size;
}

playlog_result put_decompressed(struct buffer *out, struct span frame, size_t size_max)
{
    /* "Unknown" and "error" are the two largest values, so they fail this test too. */
    unsigned long long claimed = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (claimed == 0 || claimed > size_max) return PLAYLOG_DAMAGED;
    if (!buffer_reserve(out, (size_t)claimed)) return PLAYLOG_NO_MEMORY;

    size_t size = ZSTD_decompress(out->data + out->size, (size_t)claimed, frame.data, frame.size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) return PLAYLOG_NO_MEMORY;
    if (size != claimed) return PLAYLOG_DAMAGED;
    out->size += size;
    return PLAYLOG_OK;
}
