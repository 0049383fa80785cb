#include "io/compress.h"

#include <zstd.h>
#include <zstd_errors.h>

/* Higher levels find little more in varints, and would compete with the game for a core. */
enum {
    LEVEL = 1
};

static void take_frame(struct buffer *out, size_t size)
{
    if (ZSTD_isError(size))
        out->failed = true;
    else
        out->size += size;
}

void put_compressed(struct buffer *out, struct span bytes)
{
    size_t bound = ZSTD_compressBound(bytes.size);
    if (!buffer_reserve(out, bound)) return;
    take_frame(out, ZSTD_compress(out->data + out->size, bound, bytes.data, bytes.size, LEVEL));
}

void put_compressed_with_checksum(struct buffer *out, struct span bytes)
{
    size_t bound = ZSTD_compressBound(bytes.size);
    ZSTD_CCtx *context = buffer_reserve(out, bound) ? ZSTD_createCCtx() : NULL;
    if (!context) {
        out->failed = true;
        return;
    }
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    take_frame(out, ZSTD_compress2(context, out->data + out->size, bound, bytes.data, bytes.size));
    ZSTD_freeCCtx(context);
}

void put_padding(struct buffer *out, uint32_t size)
{
    put_fixed(out, ZSTD_MAGIC_SKIPPABLE_START, sizeof(uint32_t));
    put_fixed(out, size, sizeof(uint32_t));
    if (!buffer_reserve(out, size)) return;
    memset(out->data + out->size, 0, size);
    out->size += size;
}

bool is_compressed(struct span bytes)
{
    return bytes.size >= sizeof(uint32_t) &&
           load_fixed(bytes.data, sizeof(uint32_t)) == ZSTD_MAGICNUMBER;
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
