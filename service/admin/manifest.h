/* Reads the catalog.json of an avatar catalog, as far as a server uses it. */
#ifndef SERVICE_ADMIN_MANIFEST_H
#define SERVICE_ADMIN_MANIFEST_H

#include "events/event.h"
#include "io/digest.h"
#include "io/json/reader.h"

enum {
    MANIFEST_SIZE_MAX = 1 << 20,
    CATALOG_SIZE_MAX = 256 << 20, /* An import is one commit, which is made in memory. */
};

struct manifest_file {
    struct span name; /* A NUL follows it. */
    struct span hash;
    uint32_t size;
    bool is_model;
};

/* It must not move once it has been read. */
struct manifest {
    struct avatar_catalog_event catalog;
    ARRAY(struct manifest_file) files;
    struct buffer served; /* This is its text as a server gives it. */

    /* The members above point into these. */
    struct json_document document;
    struct hex hash;
    struct buffer hashes;
    struct buffer entries;
};

/*
 * Reads and checks a manifest. Free it whatever the result. Errors: PLAYLOG_MALFORMED_MESSAGE,
 * PLAYLOG_LIMIT_EXCEEDED, PLAYLOG_INVALID_ARGUMENT, PLAYLOG_NO_MEMORY.
 */
playlog_result manifest_read(struct span text, struct manifest *manifest, playlog_error *error);
void manifest_free(struct manifest *manifest);

/* Returns the SHA-256 that a server knows a file by. */
struct hex file_hash(struct span bytes);

#endif
