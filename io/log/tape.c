#include "io/log/tape.h"

#include "io/log/frame.h"

#include <stdatomic.h>
#include <stdlib.h>

#define TAPE_MAGIC "PLTP"

/* A ring of blocks. Each has a header, then records: a gamertag, mostly empty, and an event. */
enum {
    BLOCK_SIZE = 32 << 10,
    BLOCK_COUNT = 16,
    TAPE_SIZE = BLOCK_SIZE * BLOCK_COUNT,
    MAGIC_SIZE = 4,
    VERSION_OFFSET = 4,
    USED_OFFSET = 6,
    SEQUENCE_OFFSET = 8,
    HEADER_SIZE = 16,
    BLOCK_ROOM = BLOCK_SIZE - HEADER_SIZE,
};

static playlog_result tape_path(const char *store, const struct session_id *session,
                                struct path *path, playlog_error *error)
{
    return path_format(path, error, "%s/tapes/%s.tape", store, session_id_hex(session).text);
}

/* Deletes the oldest idle tape if those listed are over budget. False once there is no need. */
static bool delete_oldest(const char *directory, const struct listing *tapes, uint64_t budget)
{
    struct path oldest = {""};
    playlog_ticks oldest_time = INT64_MAX;
    uint64_t total = TAPE_SIZE;
    for (uint32_t i = 0; i < tapes->names.count; i++) {
        struct path path;
        playlog_error error;
        if (path_format(&path, &error, "%s/%s", directory, tapes->names.items[i]) != PLAYLOG_OK)
            continue;
        struct file_status status = file_status(path.text);
        if (status.kind != FILE_REGULAR) continue;
        total += status.size;
        if (status.modified < oldest_time && !file_is_locked(path.text)) {
            oldest = path;
            oldest_time = status.modified;
        }
    }
    if (total <= budget || oldest.text[0] == '\0') return false;
    file_remove(oldest.text);
    return file_status(oldest.text).kind == FILE_MISSING;
}

playlog_result tape_create(struct tape *tape, const char *store, const struct session_id *session,
                           uint64_t budget, playlog_error *error)
{
    struct path directory;
    struct listing tapes;
    TRY(path_format(&directory, error, "%s/tapes", store));
    TRY(directory_create(directory.text, error));
    TRY(directory_list(directory.text, &tapes, error));
    while (delete_oldest(directory.text, &tapes, budget))
        continue;
    listing_free(&tapes);

    TRY(tape_path(store, session, &tape->path, error));
    return file_map_new(tape->path.text, TAPE_SIZE, &tape->file, error);
}

/* In one store, after all that it covers, so that a crash between two steps leaves no half record.
 */
static void publish_used(char *block, size_t used)
{
    uint16_t encoded = 0;
    store_fixed(&encoded, used, sizeof encoded);
    atomic_thread_fence(memory_order_release);
    memcpy(block + USED_OFFSET, &encoded, sizeof encoded);
    atomic_thread_fence(memory_order_release);
}

static bool record_in_block(struct tape *tape, uint64_t sequence, const struct event *event,
                            struct span gamertag)
{
    struct buffer *copy = &tape->events.bytes;
    size_t used = copy->size;
    put_span(copy, gamertag);
    if (copy->failed || !encoder_put(&tape->events, event) || copy->size > BLOCK_ROOM) {
        if (used > 0) tape->block = (tape->block + 1) % BLOCK_COUNT;
        encoder_reset(&tape->events);
        return false;
    }

    char *block = tape->file.data + (size_t)tape->block * BLOCK_SIZE;
    if (used == 0) {
        publish_used(block, 0);
        memcpy(block, TAPE_MAGIC, MAGIC_SIZE);
        store_fixed(block + VERSION_OFFSET, FORMAT_VERSION, 2);
        store_fixed(block + SEQUENCE_OFFSET, sequence, 8);
    }
    memcpy(block + HEADER_SIZE + used, copy->data + used, copy->size - used);
    publish_used(block, copy->size);
    return true;
}

void tape_record(struct tape *tape, uint64_t sequence, const struct event *event,
                 const struct span *gamertag)
{
    if (!tape->file.data) return;
    struct span name = gamertag ? *gamertag : (struct span){0};
    /* The second try has a fresh block. An event larger than that is left to the log. */
    if (!record_in_block(tape, sequence, event, name)) record_in_block(tape, sequence, event, name);
}

void tape_close(struct tape *tape, bool keep)
{
    if (tape->file.data) {
        if (!keep) file_remove(tape->path.text);
        file_unmap(&tape->file);
    }
    buffer_free(&tape->events.bytes);
}

bool tape_is_running(const char *store, const struct session_id *session)
{
    struct path path;
    playlog_error error;
    return tape_path(store, session, &path, &error) == PLAYLOG_OK && file_is_locked(path.text);
}

playlog_result tape_reader_open(struct tape_reader *reader, const char *store,
                                const struct session_id *session, playlog_error *error)
{
    *reader = (struct tape_reader){0};
    struct path path;
    TRY(tape_path(store, session, &path, error));
    TRY(file_read(path.text, TAPE_SIZE, &reader->file, error));
    if (reader->file.size == TAPE_SIZE) return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "the tape %s is cut short", path.text);
}

void tape_reader_close(struct tape_reader *reader)
{
    buffer_free(&reader->file);
}

/* Goes to the start of the last block that begins at or before the sequence number. */
static void seek_block(struct tape_reader *reader, uint64_t sequence)
{
    reader->sequence = 0;
    reader->decoder = decoder_of((struct span){0});
    for (size_t at = 0; at + BLOCK_SIZE <= reader->file.size; at += BLOCK_SIZE) {
        const char *block = reader->file.data + at;
        size_t used = (size_t)load_fixed(block + USED_OFFSET, 2);
        uint64_t first = load_fixed(block + SEQUENCE_OFFSET, 8);
        bool is_valid = memcmp(block, TAPE_MAGIC, MAGIC_SIZE) == 0 && used <= BLOCK_ROOM &&
                        load_fixed(block + VERSION_OFFSET, 2) == FORMAT_VERSION;
        if (!is_valid || first > sequence || first < reader->sequence) continue;
        reader->sequence = first;
        reader->decoder = decoder_of((struct span){block + HEADER_SIZE, used});
    }
}

bool tape_read(struct tape_reader *reader, uint64_t sequence, struct event *event,
               struct span *gamertag)
{
    if (reader->sequence != sequence || reader->decoder.reader.left == 0)
        seek_block(reader, sequence);
    for (; reader->sequence <= sequence; reader->sequence++) {
        *gamertag = get_span(&reader->decoder.reader);
        if (!decoder_next(&reader->decoder, event) || !is_storable_key(*gamertag)) return false;
    }
    return true;
}
