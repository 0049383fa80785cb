#include "io/net/control/picture_cache.h"

#include "events/protocol.h"
#include "io/digest.h"
#include "io/file.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 4096,
    /* Trimming frees this much more, so that the folder is not measured after every picture. */
    HEADROOM = 4 << 20,
};

struct cached_file {
    const char *name;
    uint64_t size;
    playlog_ticks modified;
};

bool has_sha256(struct span bytes, const char *hash)
{
    uint8_t digest[crypto_hash_sha256_BYTES];
    char digits[2 * sizeof digest];
    if (bytes.size == 0) return false;
    crypto_hash_sha256(digest, (const uint8_t *)bytes.data, bytes.size);
    hex_encode(digest, sizeof digest, digits);
    return memcmp(digits, hash, sizeof digits) == 0;
}

static bool locate(const struct picture_cache *cache, const char *name, struct path *path)
{
    playlog_error ignored;
    return cache->folder[0] &&
           path_format(path, &ignored, "%s/%s", cache->folder, name) == PLAYLOG_OK;
}

bool picture_cache_read(const struct picture_cache *cache, const char *hash, struct buffer *bytes)
{
    struct path path;
    playlog_error ignored;
    if (!locate(cache, hash, &path)) return false;
    if (file_read(path.text, PROTOCOL_FILE_SIZE_MAX, bytes, &ignored) == PLAYLOG_OK) {
        if (has_sha256(buffer_span(bytes), hash)) return true;
        file_remove(path.text);
    }
    buffer_free(bytes);
    return false;
}

static uint64_t size_on_disk(uint64_t size)
{
    return (size / BLOCK_SIZE + 1) * BLOCK_SIZE;
}

static int newest_first(const void *a, const void *b)
{
    playlog_ticks first = ((const struct cached_file *)a)->modified;
    playlog_ticks second = ((const struct cached_file *)b)->modified;
    return (first < second) - (first > second);
}

static void trim(const struct picture_cache *cache, uint64_t size_max)
{
    struct listing listing;
    struct path path;
    playlog_error ignored;
    if (directory_list(cache->folder, &listing, &ignored) != PLAYLOG_OK) return;
    struct cached_file *files = calloc(listing.names.count + 1, sizeof *files);
    size_t count = 0;
    for (uint32_t i = 0; files && i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        if (!locate(cache, name, &path)) continue;
        struct file_status status = file_status(path.text);
        files[count++] = (struct cached_file){name, size_on_disk(status.size), status.modified};
    }
    if (count > 1) qsort(files, count, sizeof *files, newest_first);

    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += files[i].size;
        if (total > size_max && locate(cache, files[i].name, &path)) file_remove(path.text);
    }
    free(files);
    listing_free(&listing);
}

void picture_cache_write(struct picture_cache *cache, const char *hash, struct span bytes)
{
    struct path path;
    playlog_error ignored;
    if (!locate(cache, hash, &path) || directory_create(cache->folder, &ignored) != PLAYLOG_OK)
        return;
    uint64_t size = size_on_disk(bytes.size);
    if (size > cache->room) {
        cache->room = size + HEADROOM;
        trim(cache, PICTURE_CACHE_SIZE_MAX - cache->room);
    }
    cache->room -= size;
    file_replace(path.text, bytes, UNSYNCED, &ignored);
}
