/* Files from servers, kept on disk under their SHA-256. All of a user's games share them. */
#ifndef IO_NET_CONTROL_PICTURE_CACHE_H
#define IO_NET_CONTROL_PICTURE_CACHE_H

#include "events/util/bytes.h"

enum {
    PICTURE_CACHE_SIZE_MAX = 64 << 20
};

struct picture_cache {
    const char *folder; /* Empty if there is no cache. */
    uint64_t room;      /* what may be added before the folder is measured again */
};

/* `hash` is 64 lower-case hex digits. */
bool has_sha256(struct span bytes, const char *hash);

/* Fills an empty buffer. A file that no longer has its hash is deleted. */
bool picture_cache_read(const struct picture_cache *cache, const char *hash, struct buffer *bytes);

/* The oldest make way. A failure only costs a later download. */
void picture_cache_write(struct picture_cache *cache, const char *hash, struct span bytes);

#endif
