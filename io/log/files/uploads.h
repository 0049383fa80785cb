/*
 * The bundles that wait in a game's store until its server has them. Each is one file, which begins
 * with a header and never changes. All of these functions block, and any thread may call them.
 */
#ifndef IO_LOG_FILES_UPLOADS_H
#define IO_LOG_FILES_UPLOADS_H

#include "events/protocol.h"
#include "io/file.h"

#define UPLOADS_FOLDER "uploads"

struct upload {
    struct span id; /* It has PROTOCOL_ID_DIGITS hex digits, and no other upload has the same. */
    enum upload_kind kind;
    struct span account; /* This account sends it. The name is as the store has it. */
    struct span subject; /* The server's log keeps this for good, so it is no person's text. */
    struct span label;   /* The server keeps this text for as long as the bundle. */

    /* upload_enqueue finds these in the bundle. */
    uint32_t size;
    struct span names; /* Each name that the bundle has is here, as put_span writes it. */
};

/* An upload that was read from its file. It borrows from `header`, which the caller frees. */
struct waiting_upload {
    struct upload upload;
    struct buffer header;
};

/*
 * Durably adds a bundle, as the bytes of its file, to the store's uploads.
 * Errors: PLAYLOG_LIMIT_EXCEEDED (it is too large, or too much waits), and those of bundle_unpack.
 */
playlog_result upload_enqueue(const char *store, const struct upload *upload, struct span bundle,
                              playlog_error *error);

/* Returns whether an upload with this id is in the store. */
bool upload_is_waiting(const char *store, const struct upload *upload);

/* Finds the account's upload with the lowest id above `after`. Errors: PLAYLOG_NOT_FOUND. */
playlog_result uploads_next(const char *store, struct span account, const char *after,
                            struct waiting_upload *found, playlog_error *error);

/* Appends one piece of the bundle. Errors: PLAYLOG_STORAGE, as when the upload has been erased. */
playlog_result upload_read_piece(const char *store, const struct waiting_upload *waiting,
                                 uint32_t piece, struct buffer *out, playlog_error *error);

/* Takes an upload out of the store. */
void upload_remove(const char *store, const struct upload *upload);

/*
 * Durably deletes the uploads that name someone with this gamertag, and any that are not whole. It
 * sets `was_named` if there was one of the first kind.
 */
playlog_result uploads_purge(const char *store, struct span gamertag, bool *was_named,
                             playlog_error *error);

/* Reads a header, and returns false if it is malformed. This alone does not block. */
bool upload_decode(struct span header, struct upload *upload);

#endif
