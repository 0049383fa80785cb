#include "tests/recovery/search.h"

#include "io/compress.h"
#include "io/file.h"

#include <stdlib.h>
#include <zstd.h>

static bool holds(struct span bytes, struct span text)
{
    if (span_find(bytes, text) != SIZE_MAX) return true;
    bool is_found = false;
    for (struct reader rest = reader_of(bytes); !is_found; get_bytes(&rest, 1)) {
        get_bytes(&rest, span_find(reader_rest(&rest), span_of("\x28\xb5\x2f\xfd")));
        if (rest.failed) break;
        size_t size = ZSTD_findFrameCompressedSize(rest.at, rest.left);
        if (ZSTD_isError(size)) continue;
        struct buffer content = {0};
        put_decompressed(&content, (struct span){(const char *)rest.at, size}, INT32_MAX);
        is_found = holds(buffer_span(&content), text);
        buffer_free(&content);
    }
    return is_found;
}

static bool file_holds(const char *path, struct span bytes)
{
    playlog_error error;
    struct buffer content = {0};
    if (file_status(path).kind != FILE_REGULAR) return false;
    /* A running server may have just deleted it. */
    playlog_result result = file_read(path, SIZE_MAX, &content, &error);
    if (result != PLAYLOG_OK && result != PLAYLOG_NOT_FOUND) abort();
    bool is_found = holds(buffer_span(&content), bytes);
    buffer_free(&content);
    return is_found;
}

const char *file_holding_bytes(const char *directory, struct span bytes)
{
    static struct path holder;
    playlog_error error;
    struct listing files;
    if (directory_list(directory, &files, &error) != PLAYLOG_OK) abort();
    const char *found = NULL;
    for (uint32_t i = 0; !found && i < files.names.count; i++) {
        struct path path;
        path_format(&path, &error, "%s/%s", directory, files.names.items[i]);
        if (file_status(path.text).kind == FILE_DIRECTORY) {
            found = file_holding_bytes(path.text, bytes);
        } else if (file_holds(path.text, bytes)) {
            holder = path;
            found = holder.text;
        }
    }
    listing_free(&files);
    return found;
}

const char *file_holding(const char *directory, const char *text)
{
    return file_holding_bytes(directory, span_of(text));
}
