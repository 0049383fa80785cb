#include "io/log/disk/salvage_scan.h"

#include "io/log/disk/environment.h"
#include "io/system.h"

#include <stdlib.h>

/* Reads the file in small parts, so that a bad sector costs only its part, which becomes zeros. */
static bool read_content(const struct data_file *file, struct buffer *content)
{
    enum {
        PART_SIZE = 4096
    };
    if (file->size > SIZE_MAX / 2 || !buffer_reserve(content, (size_t)file->size)) return false;
    content->size = (size_t)file->size;
    for (size_t at = 0; at < content->size; at += PART_SIZE) {
        size_t size = content->size - at < PART_SIZE ? content->size - at : PART_SIZE;
        playlog_error unreadable;
        if (data_file_read(file, at, content->data + at, size, &unreadable) != PLAYLOG_OK)
            memset(content->data + at, 0, size);
    }
    return true;
}

static void track_newest_head(struct salvage_scan *scan, const struct frame *frame)
{
    struct log_head head;
    if (!scan->is_head_certain && head_decode(frame, &head) &&
        head.transaction > scan->head.transaction)
        scan->head = head;
}

static playlog_result find_frames(struct salvage_scan *scan, const char *directory,
                                  playlog_error *error)
{
    struct reader rest = reader_of(buffer_span(&scan->content));
    for (;;) {
        get_bytes(&rest, span_find(reader_rest(&rest), span_of(FRAME_MAGIC)));
        if (rest.failed) return PLAYLOG_OK;

        struct frame frame;
        struct span candidate = frame_at_start(reader_rest(&rest));
        playlog_result result = frame_open(candidate, &frame);
        if (result == PLAYLOG_NEWER_FORMAT) return fail_newer_format(directory, error);
        /* An intact frame is skipped whole, since a player's bytes in it may look like another. */
        get_bytes(&rest, result == PLAYLOG_OK ? candidate.size : 1);
        if (result != PLAYLOG_OK) continue;

        if (!array_reserve(&scan->frames, 1)) return fail_no_memory(error);
        array_push(&scan->frames, frame);
        track_newest_head(scan, &frame);
    }
}

playlog_result salvage_scan_read(const char *directory, struct salvage_scan *scan,
                                 playlog_error *error)
{
    *scan = (struct salvage_scan){0};
    struct path path;
    struct data_file file;
    TRY(system_start(error));
    TRY(path_format(&path, error, "%s/" DATA_FILE, directory));
    if (file_status(path.text).kind == FILE_MISSING)
        return fail(error, PLAYLOG_NOT_FOUND, "there is no " DATA_FILE " in %s", directory);
    TRY(data_file_open(&file, path.text, OPEN_TO_READ, error));

    struct log_head head;
    scan->is_head_certain = find_newest_head(&file, &head, error) == PLAYLOG_OK;
    if (scan->is_head_certain) scan->head = head;
    bool has_content = read_content(&file, &scan->content);
    data_file_close(&file);
    return has_content ? find_frames(scan, directory, error) : fail_no_memory(error);
}

void salvage_scan_free(struct salvage_scan *scan)
{
    buffer_free(&scan->content);
    free(scan->frames.items);
}
