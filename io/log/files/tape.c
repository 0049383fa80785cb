#include "io/log/files/tape.h"

#include "io/log/frame.h"
#include "io/log/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

#define TAPE_MAGIC "PLTP"

/* A tape's blocks each have a header, then records: a gamertag, mostly empty, and an event. */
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
                                enum tape_kind kind, struct path *path, playlog_error *error)
{
    return path_format(path, error, "%s/tapes/%s.%s", store, session_id_hex(session).text,
                       kind == TAPE_DATA ? "data" : "tape");
}

/* Deletes the oldest idle tape if the listed ones are over budget. Returns whether it did. */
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

playlog_result tape_create(struct tape *tape, enum tape_kind kind, const char *store,
                           const struct session_id *session, uint64_t budget, playlog_error *error)
{
    struct path directory;
    struct listing tapes;
    TRY(path_format(&directory, error, "%s/tapes", store));
    TRY(directory_create(directory.text, error));
    TRY(directory_list(directory.text, &tapes, error));
    while (delete_oldest(directory.text, &tapes, budget))
        continue;
    listing_free(&tapes);

    tape->kind = kind;
    tape->budget = budget;
    TRY(tape_path(store, session, kind, &tape->path, error));
    return file_map_new(tape->path.text, TAPE_SIZE, &tape->file, error);
}

/* Sets a block's size in one store after its bytes, so that a crash leaves no half record. */
static void publish_used(char *block, size_t used)
{
    uint16_t encoded = 0;
    store_fixed(&encoded, used, sizeof encoded);
    atomic_thread_fence(memory_order_release);
    memcpy(block + USED_OFFSET, &encoded, sizeof encoded);
    atomic_thread_fence(memory_order_release);
}

static bool has_block(struct tape *tape)
{
    if (tape->block < BLOCK_COUNT) return true;
    bool is_full = tape->file.offset + 2 * TAPE_SIZE > tape->budget;
    if (tape->kind == TAPE_DATA && (is_full || !file_map_next(&tape->file))) return false;
    tape->block = 0;
    return true;
}

static bool record_in_block(struct tape *tape, uint64_t sequence, const struct event *event,
                            struct span gamertag)
{
    if (!has_block(tape)) return false;
    struct buffer *copy = &tape->events.bytes;
    size_t used = copy->size;
    put_span(copy, gamertag);
    if (copy->failed || !encoder_put(&tape->events, event) || copy->size > BLOCK_ROOM) {
        if (used > 0) tape->block++;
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

bool tape_record(struct tape *tape, uint64_t sequence, const struct event *event,
                 const struct span *gamertag)
{
    if (!tape->file.data || tape->is_wiped) return false;
    struct span name = gamertag ? *gamertag : (struct span){0};
    /* The second try has a fresh block. An event larger than that is left to the log. */
    if (record_in_block(tape, sequence, event, name)) return true;
    return record_in_block(tape, sequence, event, name);
}

void tape_renew(struct tape *tape)
{
    if (!tape->file.data || file_is_locked(tape->path.text)) return;
    struct path directory = tape->path;
    struct file_mapping renewed;
    playlog_error ignored;
    path_go_up(&directory);
    file_remove(tape->path.text);
    if (directory_create(directory.text, &ignored) != PLAYLOG_OK ||
        file_map_new(tape->path.text, TAPE_SIZE, &renewed, &ignored) != PLAYLOG_OK)
        return;
    file_unmap(&tape->file);
    tape->file = renewed;
    tape->block = 0;
    encoder_reset(&tape->events);
}

void tape_wipe(struct tape *tape)
{
    if (tape->file.data) memset(tape->file.data, 0, tape->file.size);
    tape->is_wiped = true;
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
    return tape_path(store, session, TAPE_EVENTS, &path, &error) == PLAYLOG_OK &&
           file_is_locked(path.text);
}

struct tape_block {
    uint64_t first;
    struct span records;
};

static struct tape_block block_at(struct span file, size_t number)
{
    const char *block = file.data + number * BLOCK_SIZE;
    size_t used = (size_t)load_fixed(block + USED_OFFSET, 2);
    uint64_t version = load_fixed(block + VERSION_OFFSET, 2);
    bool is_valid = memcmp(block, TAPE_MAGIC, MAGIC_SIZE) == 0 && used <= BLOCK_ROOM &&
                    version >= 1 && version <= FORMAT_VERSION;
    if (!is_valid) return (struct tape_block){.first = UINT64_MAX};
    return (struct tape_block){load_fixed(block + SEQUENCE_OFFSET, 8), {block + HEADER_SIZE, used}};
}

static bool read_blocks(struct span file, struct event_buffer *buffer)
{
    size_t count = file.size / BLOCK_SIZE;
    size_t oldest = 0;
    for (size_t i = 1; i < count; i++) {
        if (block_at(file, i).first < block_at(file, oldest).first) oldest = i;
    }
    for (size_t i = 0; i < count; i++) {
        struct tape_block block = block_at(file, (oldest + i) % count);
        struct decoder decoder = decoder_of(block.records);
        for (struct event_buffer_entry entry = {.number = block.first};; entry.number++) {
            entry.gamertag = get_span(&decoder.reader);
            if (!decoder_next(&decoder, &entry.event)) break;
            if (!event_buffer_add(buffer, &entry)) return false;
        }
    }
    return true;
}

playlog_result tape_load(struct log *log, const struct session_id *session, enum tape_kind kind,
                         struct event_buffer *buffer, playlog_error *error)
{
    const struct excerpt *excerpt = log_excerpt(log);
    if (excerpt) {
        struct span entries = event_buffer_bytes(&excerpt->tapes[kind]);
        if (session_id_equal(session, &excerpt->session))
            put_bytes(&buffer->entries.bytes, entries.data, entries.size);
        return buffer->entries.bytes.failed ? fail_no_memory(error) : PLAYLOG_OK;
    }

    struct path path;
    struct buffer file = {0};
    TRY(tape_path(log_directory(log), session, kind, &path, error));
    playlog_result result = file_read(path.text, INT32_MAX, &file, error);
    if (result == PLAYLOG_OK && !read_blocks(buffer_span(&file), buffer))
        result = fail_no_memory(error);
    buffer_free(&file);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

playlog_result tapes_list(struct log *log, struct buffer *ids, playlog_error *error)
{
    const struct excerpt *excerpt = log_excerpt(log);
    struct listing files = {0};
    if (excerpt) {
        put_bytes(ids, &excerpt->session, sizeof excerpt->session);
    } else {
        struct path directory;
        TRY(path_format(&directory, error, "%s/tapes", log_directory(log)));
        playlog_result result = directory_list(directory.text, &files, error);
        if (result != PLAYLOG_NOT_FOUND) TRY(result);
    }
    for (uint32_t i = 0; i < files.names.count; i++) {
        const char *name = files.names.items[i];
        struct span stem = {name, strcspn(name, ".")};
        struct session_id id;
        if (strcmp(name + stem.size, ".tape") == 0 && session_id_parse(stem, &id))
            put_bytes(ids, &id, sizeof id);
    }
    listing_free(&files);
    return ids->failed ? fail_no_memory(error) : PLAYLOG_OK;
}
