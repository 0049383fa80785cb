#include "io/log/files/snapshot.h"

#include "events/codec.h"
#include "io/compress.h"
#include "io/log/frame.h"
#include "io/log/memory.h"
#include "io/log/read.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SNAPSHOTS_KEPT = 2,
    NAME_DIGITS = 16,
    IMAGE_BYTES_MAX = INT32_MAX
};

playlog_result identify_commit(struct log *log, uint64_t position, struct digest *identity,
                               playlog_error *error)
{
    struct scan scan = scan_after(log, position - 1);
    const struct commit *commit = NULL;
    playlog_result result = scan_next(&scan, &commit, error);
    if (commit) {
        memcpy(identity->bytes, commit->session.bytes, SESSION_ID_SIZE);
        store_fixed(identity->bytes + SESSION_ID_SIZE, commit->sequence, 8);
        store_fixed(identity->bytes + SESSION_ID_SIZE + 8, (uint64_t)commit->stamp, 8);
    } else if (result == PLAYLOG_OK) {
        result = fail(error, PLAYLOG_NOT_FOUND, "the log ends before position %" PRIu64, position);
    }
    scan_free(&scan);
    return result;
}

static playlog_result list_snapshots(struct log *log, struct path *directory, struct listing *files,
                                     playlog_error *error)
{
    TRY(path_format(directory, error, "%s/snapshots", log_directory(log)));
    return directory_list(directory->text, files, error);
}

/* Returns the position in a snapshot's name, or 0 for another file, such as a temporary one. */
static uint64_t position_in_name(const char *name)
{
    char *end = NULL;
    uint64_t position = strtoull(name, &end, 16);
    return end == name + NAME_DIGITS && *end == '\0' ? position : 0;
}

static void delete_older(struct log *log)
{
    struct path directory;
    struct listing files;
    struct log_head head;
    playlog_error error;
    if (list_snapshots(log, &directory, &files, &error) != PLAYLOG_OK) return;
    bool has_head = log_read_head(log, &head, &error) == PLAYLOG_OK;

    for (uint32_t i = files.names.count, kept = 0; has_head && i-- > 0;) {
        /* A snapshot past the head is left from before a restore. */
        uint64_t position = position_in_name(files.names.items[i]);
        if (position > 0 && position <= head.position && kept++ < SNAPSHOTS_KEPT) continue;
        if (position == 0 && kept == 0) continue; /* Someone may be writing it. */
        struct path path;
        if (path_format(&path, &error, "%s/%s", directory.text, files.names.items[i]) == PLAYLOG_OK)
            file_remove(path.text);
    }
    listing_free(&files);
}

/* Scans the rest of the log for an erasure after `position`. A read error counts as one. */
static bool finds_erasure(struct scan *later, uint64_t position)
{
    playlog_error error;
    for (const struct commit *commit = NULL; scan_next(later, &commit, &error) == PLAYLOG_OK;) {
        if (!commit) return false;
        struct decoder decoder = decoder_of(commit->events);
        uint64_t at = commit->position;
        for (struct event event; decoder_next(&decoder, &event); at++) {
            bool erases = event.type == EVENT_erasure || event.type == EVENT_redaction;
            if (erases && at > position) return true;
        }
    }
    return true;
}

/* This checks before and after. An erasure that both miss has yet to delete the snapshots. */
static playlog_result write_unless_erased(struct log *log, uint64_t position, const char *path,
                                          struct span frame, playlog_error *error)
{
    struct scan later = scan_after(log, position);
    playlog_result result = PLAYLOG_OK;
    if (!finds_erasure(&later, position)) {
        result = file_replace(path, frame, UNSYNCED, error);
        if (finds_erasure(&later, position)) file_remove(path);
    }
    scan_free(&later);
    return result;
}

playlog_result snapshot_write(struct log *log, uint64_t position, struct span image,
                              playlog_error *error)
{
    if (log_excerpt(log)) return excerpt_add_keyframe(log_excerpt(log), position, image, error);
    struct path path;
    struct digest identity;
    TRY(identify_commit(log, position, &identity, error));
    TRY(path_format(&path, error, "%s/snapshots", log_directory(log)));
    TRY(directory_create(path.text, error));
    TRY(path_format(&path, error, "%s/snapshots/%016" PRIx64, log_directory(log), position));

    struct buffer frame = {0};
    frame_begin(&frame, FRAME_SNAPSHOT, position + 1, &identity);
    put_compressed(&frame, image);
    frame_end(&frame);
    playlog_result result =
        frame.failed ? fail_no_memory(error)
                     : write_unless_erased(log, position, path.text, buffer_span(&frame), error);
    buffer_free(&frame);
    if (result == PLAYLOG_OK) delete_older(log);
    return result;
}

static bool unpack(struct log *log, struct span file, uint64_t position, struct buffer *image)
{
    struct frame frame;
    struct digest identity;
    playlog_error error;
    buffer_rewind(image, 0);
    return frame_open(file, &frame) == PLAYLOG_OK && frame.kind == FRAME_SNAPSHOT &&
           frame.first == position + 1 &&
           identify_commit(log, position, &identity, &error) == PLAYLOG_OK &&
           digest_equal(&identity, &frame.previous) &&
           put_decompressed(image, frame.body, IMAGE_BYTES_MAX) == PLAYLOG_OK;
}

static uint64_t read_keyframe(const struct excerpt *excerpt, uint64_t through, struct buffer *image)
{
    for (uint32_t i = excerpt->keyframes.count; i-- > 0;) {
        const struct keyframe *keyframe = &excerpt->keyframes.items[i];
        if (keyframe->position > through) continue;
        buffer_rewind(image, 0);
        put_bytes(image, keyframe->image.data, keyframe->image.size);
        return image->failed ? 0 : keyframe->position;
    }
    return 0;
}

uint64_t snapshot_read(struct log *log, uint64_t through, struct buffer *image)
{
    if (log_excerpt(log)) return read_keyframe(log_excerpt(log), through, image);
    struct path directory;
    struct listing files;
    playlog_error error;
    if (list_snapshots(log, &directory, &files, &error) != PLAYLOG_OK) return 0;

    uint64_t found = 0;
    for (uint32_t i = files.names.count; !found && i-- > 0;) {
        uint64_t position = position_in_name(files.names.items[i]);
        if (position == 0 || position > through) continue;
        struct path path;
        struct buffer file = {0};
        if (path_format(&path, &error, "%s/%s", directory.text, files.names.items[i]) ==
                PLAYLOG_OK &&
            file_read(path.text, IMAGE_BYTES_MAX, &file, &error) == PLAYLOG_OK &&
            unpack(log, buffer_span(&file), position, image))
            found = position;
        buffer_free(&file);
    }
    listing_free(&files);
    return found;
}
