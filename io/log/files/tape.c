#include "io/log/files/tape.h"

#include "io/log/frame.h"
#include "io/log/memory.h"

#include <stdatomic.h>

#define TAPE_MAGIC "PLTP"

/* A tape's blocks each have a header, then records: a gamertag, mostly empty, and an event. */
enum {
    BLOCK_SIZE = 32 << 10,
    BLOCK_COUNT = TAPE_SIZE / BLOCK_SIZE,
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
    return tape_file_path(store, &(struct tape_file){TAPE_FILE_EVENTS, .session = *session}, path,
                          error);
}

static playlog_result map_file(struct path path, struct file_mapping *file, playlog_error *error)
{
    struct path directory = path;
    path_go_up(&directory);
    TRY(directory_create(directory.text, error));
    return file_map_new(path.text, TAPE_SIZE, file, error);
}

playlog_result tape_create_file(struct tape *tape, const char *store, const struct tape_file *file,
                                playlog_error *error)
{
    tape->is_ring = file->kind == TAPE_FILE_EVENTS;
    TRY(tape_file_path(store, file, &tape->path, error));
    return map_file(tape->path, &tape->file, error);
}

playlog_result tape_create(struct tape *tape, const char *store, const struct session_id *session,
                           uint64_t budget, playlog_error *error)
{
    TRY(tape_folder_make_room(store, budget, error));
    return tape_create_file(tape, store, &(struct tape_file){TAPE_FILE_EVENTS, .session = *session},
                            error);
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

static bool record_in_block(struct tape *tape, uint64_t sequence, const struct event *event,
                            struct span gamertag)
{
    if (tape->block == BLOCK_COUNT && !tape->is_ring) return false;
    tape->block %= BLOCK_COUNT;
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
        tape->blocks_begun++;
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

bool tape_is_half_round(const struct tape *tape, uint64_t blocks_then)
{
    return tape->blocks_begun >= blocks_then + BLOCK_COUNT / 2;
}

void tape_renew(struct tape *tape)
{
    if (!tape->file.data || file_is_locked(tape->path.text)) return;
    struct file_mapping renewed;
    playlog_error ignored;
    file_remove(tape->path.text);
    if (map_file(tape->path, &renewed, &ignored) != PLAYLOG_OK) return;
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
    return tape_path(store, session, &path, &error) == PLAYLOG_OK && file_is_locked(path.text);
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
            if (entry.number > buffer->last_number && !event_buffer_add(buffer, &entry))
                return false;
        }
    }
    return true;
}

playlog_result tape_read_file(const char *path, struct event_buffer *buffer, playlog_error *error)
{
    struct buffer file = {0};
    playlog_result result = tape_file_read(path, &file, error);
    if (result == PLAYLOG_OK && !read_blocks(buffer_span(&file), buffer))
        result = fail_no_memory(error);
    buffer_free(&file);
    return result;
}

/* A copy that is damaged only leaves a gap. */
static playlog_result load_copies(const char *store, const struct session_id *session,
                                  struct event_buffer *buffer, playlog_error *error)
{
    struct tape_folder folder;
    playlog_result result = tape_folder_list(store, session, &folder, error);
    for (uint32_t i = 0; result != PLAYLOG_NO_MEMORY && i < folder.files.count; i++) {
        const struct tape_file *file = &folder.files.items[i].it;
        struct path path;
        if (file->kind == TAPE_FILE_LOST && tape_file_path(store, file, &path, error) == PLAYLOG_OK)
            result = tape_read_file(path.text, buffer, error);
    }
    tape_folder_free(&folder);
    return result == PLAYLOG_NO_MEMORY ? result : PLAYLOG_OK;
}

playlog_result tape_load(struct log *log, const struct session_id *session,
                         struct event_buffer *buffer, playlog_error *error)
{
    const struct excerpt *excerpt = log_excerpt(log);
    if (excerpt) {
        struct span entries = event_buffer_bytes(&excerpt->tapes[TAPE_EVENTS]);
        if (session_id_equal(session, &excerpt->session))
            put_bytes(&buffer->entries.bytes, entries.data, entries.size);
        return buffer->entries.bytes.failed ? fail_no_memory(error) : PLAYLOG_OK;
    }

    struct path path;
    TRY(tape_path(log_directory(log), session, &path, error));
    if (file_status(path.text).kind == FILE_MISSING) return PLAYLOG_OK;
    TRY(load_copies(log_directory(log), session, buffer, error));
    playlog_result result = tape_read_file(path.text, buffer, error);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

playlog_result tapes_list(struct log *log, struct buffer *ids, playlog_error *error)
{
    const struct excerpt *excerpt = log_excerpt(log);
    struct tape_folder folder = {0};
    playlog_result result = PLAYLOG_OK;
    if (excerpt)
        put_bytes(ids, &excerpt->session, sizeof excerpt->session);
    else
        result = tape_folder_list(log_directory(log), NULL, &folder, error);
    for (uint32_t i = 0; i < folder.files.count; i++) {
        const struct tape_file *file = &folder.files.items[i].it;
        if (file->kind == TAPE_FILE_EVENTS) put_bytes(ids, &file->session, sizeof file->session);
    }
    tape_folder_free(&folder);
    return ids->failed ? fail_no_memory(error) : result;
}
