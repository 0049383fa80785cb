#include "io/log/files/uploads.h"

#include "events/remote_names.h"
#include "io/log/files/bundle.h"
#include "io/log/frame.h"
#include "io/log/read.h"
#include "io/system/handle.h"

#define UPLOAD_MAGIC "PLUP"

/* A file has the magic, the format's version, the header's size, the header and the bundle. */
enum {
    MAGIC_SIZE = 4,
    VERSION_SIZE = 2,
    LENGTH_SIZE = 4,
    PREFIX_SIZE = MAGIC_SIZE + VERSION_SIZE + LENGTH_SIZE,
    HEADER_SIZE_MAX = 16 << 20,
    WAITING_BYTES_MAX = 1 << 30,
};

static void encode(const struct upload *upload, struct buffer *header)
{
    put_span(header, upload->id);
    put_varint(header, upload->kind);
    put_span(header, upload->account);
    put_span(header, upload->subject);
    put_span(header, upload->label);
    put_varint(header, upload->size);
    put_span(header, upload->names);
}

bool upload_decode(struct span header, struct upload *upload)
{
    struct reader reader = reader_of(header);
    upload->id = get_span(&reader);
    upload->kind = (enum upload_kind)get_bounded(&reader, upload_kind_words.count - 1);
    upload->account = get_span(&reader);
    upload->subject = get_span(&reader);
    upload->label = get_span(&reader);
    upload->size = (uint32_t)get_bounded(&reader, PROTOCOL_UPLOAD_SIZE_MAX);
    upload->names = get_span(&reader);
    return !reader.failed && upload->id.size == PROTOCOL_ID_DIGITS && is_lower_hex(upload->id);
}

static playlog_result path_of(const char *store, struct span name, struct path *path,
                              playlog_error *error)
{
    return path_format(path, error, "%s/" UPLOADS_FOLDER "/%.*s", store, SPAN_PRINT(name));
}

/* A store that has never had an upload has no folder for them. */
static playlog_result list_files(const char *store, struct listing *files, playlog_error *error)
{
    struct path folder;
    *files = (struct listing){0};
    TRY(path_format(&folder, error, "%s/" UPLOADS_FOLDER, store));
    playlog_result result = directory_list(folder.text, files, error);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

static playlog_result check_room(const char *store, uint64_t needed, playlog_error *error)
{
    struct listing files;
    TRY(list_files(store, &files, error));
    for (uint32_t i = 0; i < files.names.count; i++) {
        struct path path;
        if (path_of(store, span_of(files.names.items[i]), &path, error) == PLAYLOG_OK)
            needed += file_status(path.text).size;
    }
    listing_free(&files);
    if (needed <= WAITING_BYTES_MAX) return PLAYLOG_OK;
    return fail(error, PLAYLOG_LIMIT_EXCEEDED, "at most %d MiB may wait in %s/" UPLOADS_FOLDER,
                WAITING_BYTES_MAX >> 20, store);
}

/*
 * Someone who joined in a session's last second is named only on its tape. That is read first, as
 * a closing session deletes it once the log has all.
 */
static playlog_result read_names(struct log *log, const struct session_id *session,
                                 struct names *names, playlog_error *error)
{
    struct event_buffer tape = {0};
    playlog_result result = tape_load(log, session, &tape, error);
    if (result == PLAYLOG_OK) result = log_read_gamers(log, 0, names, error);
    struct event_buffer_reader reader = event_buffer_reader_of(&tape);
    for (const struct event_buffer_entry *entry = event_buffer_seek(&reader, 0);
         entry && result == PLAYLOG_OK; entry = event_buffer_seek(&reader, entry->number + 1)) {
        if (entry->gamertag.size > 0 && !names_intern(names, entry->gamertag))
            result = fail_no_memory(error);
    }
    event_buffer_free(&tape);
    return result;
}

/* A name that the store lacks is a made-up one, which stands in for someone who took no part. */
static playlog_result list_names(const char *store, struct span bytes, struct buffer *list,
                                 playlog_error *error)
{
    struct log *log = NULL;
    struct log *bundle = NULL;
    struct names real = {0};
    struct names bundled = {0};
    playlog_result result = log_open(store, LOG_EXISTING, &log, error);
    if (result == PLAYLOG_OK) result = bundle_unpack("the upload", bytes, &bundle, error);
    if (result == PLAYLOG_OK) result = read_names(log, &log_excerpt(bundle)->session, &real, error);
    if (result == PLAYLOG_OK)
        result = read_names(bundle, &log_excerpt(bundle)->session, &bundled, error);
    for (gamer_id gamer = 1; gamer <= names_count(&bundled); gamer++) {
        struct span name = names_get(&bundled, gamer);
        if (name.size > 0 && names_find(&real, name)) put_span(list, name);
    }
    names_free(&real);
    names_free(&bundled);
    log_close(bundle);
    log_close(log);
    return result == PLAYLOG_OK && list->failed ? fail_no_memory(error) : result;
}

static playlog_result write_file(const char *store, const struct upload *upload, struct span bundle,
                                 playlog_error *error)
{
    struct path path;
    TRY(path_format(&path, error, "%s/" UPLOADS_FOLDER, store));
    TRY(directory_create(path.text, error));
    TRY(path_of(store, upload->id, &path, error));

    struct buffer header = {0};
    struct buffer file = {0};
    encode(upload, &header);
    put_text(&file, UPLOAD_MAGIC);
    put_fixed(&file, FORMAT_VERSION, VERSION_SIZE);
    put_fixed(&file, header.size, LENGTH_SIZE);
    put_bytes(&file, header.data, header.size);
    put_bytes(&file, bundle.data, bundle.size);
    playlog_result result = header.failed || file.failed
                                ? fail_no_memory(error)
                                : file_replace(path.text, buffer_span(&file), SYNCED, error);
    buffer_free(&header);
    buffer_free(&file);
    return result;
}

playlog_result upload_enqueue(const char *store, const struct upload *upload, struct span bundle,
                              playlog_error *error)
{
    if (bundle.size > PROTOCOL_UPLOAD_SIZE_MAX)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "a server takes no bundle of over %d MiB",
                    PROTOCOL_UPLOAD_SIZE_MAX >> 20);
    TRY(check_room(store, bundle.size, error));
    struct buffer names = {0};
    playlog_result result = list_names(store, bundle, &names, error);
    struct upload whole = *upload;
    whole.size = (uint32_t)bundle.size;
    whole.names = buffer_span(&names);
    if (result == PLAYLOG_OK) result = write_file(store, &whole, bundle, error);
    buffer_free(&names);
    return result;
}

bool upload_is_waiting(const char *store, const struct upload *upload)
{
    struct path path;
    playlog_error ignored;
    return path_of(store, upload->id, &path, &ignored) == PLAYLOG_OK &&
           file_status(path.text).kind == FILE_REGULAR;
}

static playlog_result read_part(const char *path, uint64_t offset, size_t size, struct buffer *out,
                                playlog_error *error)
{
    if (!buffer_reserve(out, size)) return fail_no_memory(error);
    file_handle handle;
    size_t got = 0;
    int failure = handle_open(path, OPEN_TO_READ, &handle);
    if (failure) return fail_system(error, failure, "read", path);
    failure = handle_read_at(handle, offset, out->data + out->size, size, &got);
    handle_close(handle);
    if (failure) return fail_system(error, failure, "read", path);
    out->size += got;
    return got == size ? PLAYLOG_OK : fail(error, PLAYLOG_DAMAGED, "%s is cut short", path);
}

static playlog_result read_header(const char *store, const char *name,
                                  struct waiting_upload *waiting, playlog_error *error)
{
    struct path path;
    struct buffer *header = &waiting->header;
    TRY(path_of(store, span_of(name), &path, error));
    buffer_rewind(header, 0);
    TRY(read_part(path.text, 0, PREFIX_SIZE, header, error));
    struct reader prefix = reader_of(buffer_span(header));
    bool is_known = span_equal(get_bytes(&prefix, MAGIC_SIZE), span_of(UPLOAD_MAGIC)) &&
                    get_fixed(&prefix, VERSION_SIZE) <= FORMAT_VERSION;
    size_t size = (size_t)get_fixed(&prefix, LENGTH_SIZE);

    buffer_rewind(header, 0);
    if (is_known && size <= HEADER_SIZE_MAX)
        TRY(read_part(path.text, PREFIX_SIZE, size, header, error));
    if (upload_decode(buffer_span(header), &waiting->upload) &&
        span_equal(waiting->upload.id, span_of(name)) &&
        file_status(path.text).size == PREFIX_SIZE + size + waiting->upload.size)
        return PLAYLOG_OK;
    return fail(error, PLAYLOG_DAMAGED, "%s is no upload", path.text);
}

playlog_result uploads_next(const char *store, struct span account, const char *after,
                            struct waiting_upload *found, playlog_error *error)
{
    struct listing files;
    bool is_found = false;
    TRY(list_files(store, &files, error));
    for (uint32_t i = 0; i < files.names.count && !is_found; i++) {
        const char *name = files.names.items[i];
        is_found = strcmp(name, after) > 0 &&
                   read_header(store, name, found, error) == PLAYLOG_OK &&
                   span_equal(found->upload.account, account);
    }
    listing_free(&files);
    if (is_found) return PLAYLOG_OK;
    buffer_free(&found->header);
    return fail(error, PLAYLOG_NOT_FOUND, "no more uploads wait");
}

playlog_result upload_read_piece(const char *store, const struct waiting_upload *waiting,
                                 uint32_t piece, struct buffer *out, playlog_error *error)
{
    struct path path;
    TRY(path_of(store, waiting->upload.id, &path, error));
    uint64_t offset = PREFIX_SIZE + waiting->header.size + (uint64_t)piece * PROTOCOL_PIECE_SIZE;
    return read_part(path.text, offset, upload_piece_size(waiting->upload.size, piece), out, error);
}

void upload_remove(const char *store, const struct upload *upload)
{
    struct path path;
    playlog_error ignored;
    if (path_of(store, upload->id, &path, &ignored) == PLAYLOG_OK) file_remove(path.text);
}

static bool mentions(const struct upload *upload, struct span gamertag)
{
    bool is_named = span_equal_ignoring_case(owners_gamertag(upload->account), gamertag);
    for (struct reader names = reader_of(upload->names); names.left > 0 && !is_named;)
        is_named = span_equal_ignoring_case(owners_gamertag(get_span(&names)), gamertag);
    return is_named;
}

static playlog_result purge_file(const char *store, const char *name, struct span gamertag,
                                 bool *was_named, playlog_error *error)
{
    struct waiting_upload waiting = {0};
    playlog_result result = read_header(store, name, &waiting, error);
    bool stays = result == PLAYLOG_OK && !mentions(&waiting.upload, gamertag);
    *was_named |= result == PLAYLOG_OK && !stays;
    buffer_free(&waiting.header);
    if (stays || result == PLAYLOG_NO_MEMORY) return result;

    struct path path;
    TRY(path_of(store, span_of(name), &path, error));
    file_remove(path.text);
    if (file_status(path.text).kind == FILE_REGULAR)
        return fail(error, PLAYLOG_STORAGE, "cannot delete %s", path.text);
    path_go_up(&path);
    return file_sync(path.text, error);
}

playlog_result uploads_purge(const char *store, struct span gamertag, bool *was_named,
                             playlog_error *error)
{
    struct listing files;
    playlog_result result = list_files(store, &files, error);
    for (uint32_t i = 0; result == PLAYLOG_OK && i < files.names.count; i++)
        result = purge_file(store, files.names.items[i], gamertag, was_named, error);
    listing_free(&files);
    return result;
}
