#include "io/log/files/tape_folder.h"

#include "io/compress.h"
#include "io/log/files/tape_holds.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CONTENT_BYTES_MAX = INT32_MAX,
    /* A file counts as at least this much, so that the budget bounds their number too. */
    CHARGE_MIN = 32 << 10,
    HELD_BYTES_MAX = 1 << 30, /* A server that never answers again must not fill the disk. */
};

static const char *const extensions[TAPE_FILE_OTHER] = {"tape", "data",      "checkpoint",
                                                        "save", "busy-save", "lost"};

playlog_result tape_file_path(const char *store, const struct tape_file *file, struct path *path,
                              playlog_error *error)
{
    struct hex id = session_id_hex(&file->session);
    if (file->serial == 0)
        return path_format(path, error, "%s/tapes/%s.%s", store, id.text, extensions[file->kind]);
    return path_format(path, error, "%s/tapes/%s.%010" PRIu32 "-%" PRIu64 "-%" PRIu64 ".%s", store,
                       id.text, file->serial, file->records, file->sequence,
                       extensions[file->kind]);
}

static bool parse_name(const char *name, struct tape_file *file)
{
    *file = (struct tape_file){.kind = TAPE_FILE_OTHER};
    struct span stem = {name, strcspn(name, ".")};
    if (name[stem.size] != '.' || !session_id_parse(stem, &file->session)) return false;

    const char *extension = name + stem.size + 1;
    if (*extension >= '0' && *extension <= '9') {
        char *end = NULL;
        file->serial = (uint32_t)strtoul(extension, &end, 10);
        if (*end == '-') file->records = strtoull(end + 1, &end, 10);
        if (*end == '-') file->sequence = strtoull(end + 1, &end, 10);
        extension = *end == '.' ? end + 1 : "";
    }
    for (enum tape_file_kind kind = 0; kind < TAPE_FILE_OTHER; kind++) {
        if (strcmp(extension, extensions[kind]) == 0) file->kind = kind;
    }
    return true;
}

playlog_result tape_file_read(const char *path, struct buffer *content, playlog_error *error)
{
    struct buffer file = {0};
    playlog_result result = file_read(path, CONTENT_BYTES_MAX, &file, error);
    if (result == PLAYLOG_OK && is_compressed(buffer_span(&file))) {
        result = put_decompressed(content, buffer_span(&file), CONTENT_BYTES_MAX);
        if (result != PLAYLOG_OK) error_format(error, result, "cannot unpack %s", path);
    } else if (result == PLAYLOG_OK) {
        put_bytes(content, file.data, file.size);
        if (content->failed) result = fail_no_memory(error);
    }
    buffer_free(&file);
    return result;
}

playlog_result tape_file_pack(const char *path, struct span content, playlog_error *error)
{
    struct buffer packed = {0};
    put_compressed_with_checksum(&packed, content);
    playlog_result result = packed.failed
                                ? fail_no_memory(error)
                                : file_replace(path, buffer_span(&packed), UNSYNCED, error);
    buffer_free(&packed);
    return result;
}

playlog_result tape_folder_list(const char *store, const struct session_id *only,
                                struct tape_folder *folder, playlog_error *error)
{
    *folder = (struct tape_folder){0};
    TRY(path_format(&folder->directory, error, "%s/tapes", store));
    playlog_result result = directory_list(folder->directory.text, &folder->listing, error);
    if (result != PLAYLOG_NOT_FOUND) TRY(result);
    if (!array_reserve(&folder->files, folder->listing.names.count)) return fail_no_memory(error);
    for (uint32_t i = 0; i < folder->listing.names.count; i++) {
        struct listed_tape_file file = {.name = folder->listing.names.items[i]};
        if (parse_name(file.name, &file.it) && (!only || session_id_equal(only, &file.it.session)))
            array_push(&folder->files, file);
    }
    return PLAYLOG_OK;
}

void tape_folder_free(struct tape_folder *folder)
{
    listing_free(&folder->listing);
    free(folder->files.items);
}

static struct path path_of(const struct tape_folder *folder, uint32_t file)
{
    struct path path;
    playlog_error error;
    if (path_format(&path, &error, "%s/%s", folder->directory.text,
                    folder->files.items[file].name) != PLAYLOG_OK)
        path.text[0] = '\0';
    return path;
}

static uint64_t charge_for(struct file_status status)
{
    return status.size > CHARGE_MIN ? status.size : CHARGE_MIN;
}

/* Only a session that has crashed, or lost a write, leaves its tape of events behind. */
enum session_fate {
    FATE_CLEAN,
    FATE_CRASHED,
    FATE_RUNNING,
    FATE_SPARED, /* It has ended, and a hold keeps it. */
};

/* It covers the folder's files from `first` to before `end`. */
struct session_files {
    uint32_t first;
    uint32_t end;
    enum session_fate fate;
    bool is_held;
    uint64_t bytes;
    playlog_ticks modified;
};

static struct session_files examine_session(const struct tape_folder *folder, uint32_t first)
{
    const struct listed_tape_file *files = folder->files.items;
    struct session_files it = {first, first, .fate = FATE_CLEAN};
    for (; it.end < folder->files.count &&
           session_id_equal(&files[it.end].it.session, &files[first].it.session);
         it.end++) {
        struct path path = path_of(folder, it.end);
        struct file_status status = file_status(path.text);
        struct tape_hold hold;
        it.is_held |= tape_hold_parse(&files[it.end], &hold);
        it.bytes += charge_for(status);
        if (status.modified > it.modified) it.modified = status.modified;
        if (files[it.end].it.kind == TAPE_FILE_EVENTS)
            it.fate = file_is_locked(path.text) ? FATE_RUNNING : FATE_CRASHED;
    }
    return it;
}

static int compare_newest_first(const void *left, const void *right)
{
    const struct session_files *a = left;
    const struct session_files *b = right;
    return (a->modified < b->modified) - (a->modified > b->modified);
}

static void spare_held(struct session_files *newest_first, uint32_t count)
{
    uint64_t held = 0;
    for (struct session_files *it = newest_first; it < newest_first + count; it++) {
        if (!it->is_held || it->fate == FATE_RUNNING || held + it->bytes > HELD_BYTES_MAX) continue;
        held += it->bytes;
        it->fate = FATE_SPARED;
    }
}

/* Keeps the newest sessions of one fate while they fit beside `used`, and returns the new total. */
static uint64_t keep_newest(const struct tape_folder *folder, const struct session_files *sessions,
                            uint32_t count, enum session_fate fate, uint64_t used, uint64_t budget)
{
    bool must_keep = fate == FATE_CRASHED;
    bool is_full = false;
    for (const struct session_files *it = sessions; it < sessions + count; it++) {
        if (it->fate != fate) continue;
        is_full |= !must_keep && used + it->bytes > budget;
        must_keep = false;
        if (!is_full) used += it->bytes;
        for (uint32_t file = it->first; is_full && file < it->end; file++)
            file_remove(path_of(folder, file).text);
    }
    return used;
}

static bool evict_sessions(const struct tape_folder *folder, uint64_t budget)
{
    ARRAY(struct session_files) all = {0};
    if (folder->files.count == 0) return true;
    if (!array_reserve(&all, folder->files.count)) return false;
    uint64_t used = TAPE_SIZE;
    uint64_t running_data = 0;
    for (uint32_t first = 0; first < folder->files.count;) {
        struct session_files it = examine_session(folder, first);
        array_push(&all, it);
        first = it.end;
        if (it.fate != FATE_RUNNING) continue;
        used += TAPE_SIZE;
        if (it.bytes > TAPE_SIZE) running_data += it.bytes - TAPE_SIZE;
    }
    qsort(all.items, all.count, sizeof *all.items, compare_newest_first);
    spare_held(all.items, all.count);
    /* A running session may yet end cleanly, so its data takes no room from a crash's. */
    used = keep_newest(folder, all.items, all.count, FATE_CRASHED, used, budget);
    keep_newest(folder, all.items, all.count, FATE_CLEAN, used + running_data, budget);
    free(all.items);
    return true;
}

playlog_result tape_folder_make_room(const char *store, uint64_t budget, playlog_error *error)
{
    struct tape_folder folder;
    playlog_result result = tape_folder_list(store, NULL, &folder, error);
    if (result == PLAYLOG_OK && !evict_sessions(&folder, budget)) result = fail_no_memory(error);
    tape_folder_free(&folder);
    return result;
}

/* These are one session's data and checkpoints. A file that has been deleted has no charge. */
struct trimming {
    struct tape_folder folder;
    uint64_t *charges;
    uint32_t last_start;  /* It is the newest file at which a replay can start, or 0. */
    uint32_t needed_data; /* A replay that starts there needs the segments from this file on. */
    uint64_t data_bytes;
    uint64_t state_bytes; /* of all checkpoints but the largest */
};

static void survey(struct trimming *it)
{
    const struct listed_tape_file *files = it->folder.files.items;
    uint64_t largest = 0;
    it->data_bytes = 0;
    it->state_bytes = 0;
    for (uint32_t i = 0; i < it->folder.files.count; i++) {
        bool is_data = files[i].it.kind == TAPE_FILE_DATA;
        *(is_data ? &it->data_bytes : &it->state_bytes) += it->charges[i];
        if (!is_data && it->charges[i] > largest) largest = it->charges[i];
        if (tape_file_is_start(&files[i].it) && it->charges[i] > 0) it->last_start = i;
    }
    it->state_bytes -= largest;
    for (uint32_t i = 0; it->last_start > 0 && i < it->folder.files.count; i++) {
        if (files[i].it.kind == TAPE_FILE_DATA && it->charges[i] > 0 &&
            files[i].it.records <= files[it->last_start].it.records)
            it->needed_data = i;
    }
}

/* Large checkpoints are thinned out first, as a replay of the whole session does without them. */
static uint32_t choose_needless(const struct trimming *it)
{
    uint32_t oldest = UINT32_MAX;
    for (uint32_t i = 0; i < it->last_start; i++) {
        enum tape_file_kind kind = it->folder.files.items[i].it.kind;
        bool is_needed = kind == TAPE_FILE_LOST || (kind == TAPE_FILE_DATA && i >= it->needed_data);
        if (it->charges[i] == 0 || is_needed) continue;
        if (kind == TAPE_FILE_CHECKPOINT && it->state_bytes > it->data_bytes) return i;
        if (oldest == UINT32_MAX) oldest = i;
    }
    return oldest;
}

static bool trim(struct trimming *it, uint32_t last_serial, uint64_t budget)
{
    for (uint32_t i = 0; i < it->folder.files.count; i++) {
        const struct tape_file *file = &it->folder.files.items[i].it;
        if (file->kind != TAPE_FILE_OTHER && file->serial > 0 && file->serial <= last_serial)
            it->charges[i] = charge_for(file_status(path_of(&it->folder, i).text));
    }
    for (;;) {
        survey(it);
        if (it->data_bytes + it->state_bytes + TAPE_SIZE <= budget) return true;
        uint32_t needless = choose_needless(it);
        if (needless == UINT32_MAX) return false;
        file_remove(path_of(&it->folder, needless).text);
        it->charges[needless] = 0;
    }
}

bool tape_folder_trim(const char *store, const struct session_id *session, uint32_t last_serial,
                      uint64_t budget)
{
    struct trimming it = {0};
    playlog_error error;
    if (tape_folder_list(store, session, &it.folder, &error) == PLAYLOG_OK)
        it.charges = calloc(it.folder.files.count + 1, sizeof *it.charges);
    bool fits = !it.charges || trim(&it, last_serial, budget);
    free(it.charges);
    tape_folder_free(&it.folder);
    return fits;
}

uint64_t tape_folder_measure(const char *store, const struct session_id *session)
{
    struct tape_folder folder;
    playlog_error error;
    tape_folder_list(store, session, &folder, &error);
    uint64_t bytes = folder.files.count > 0 ? examine_session(&folder, 0).bytes : 0;
    tape_folder_free(&folder);
    return bytes;
}

void tape_folder_remove_data(const char *store, const struct session_id *session)
{
    struct tape_folder folder;
    playlog_error error;
    tape_folder_list(store, session, &folder, &error);
    for (uint32_t i = 0; i < folder.files.count; i++) {
        if (folder.files.items[i].it.kind != TAPE_FILE_EVENTS)
            file_remove(path_of(&folder, i).text);
    }
    tape_folder_free(&folder);
}
