#include "io/log/files/bundle.h"

#include "io/compress.h"
#include "io/log/transaction.h"

/* A small file cannot claim much memory: its content is bounded by its own size. */
enum {
    FILE_BYTES_MAX = 1 << 30,
    CONTENT_BYTES_FREE = 96 << 20,
    RATIO_MAX = 32
};

enum {
    FLAG_IS_RUNNING = 1,
    FLAG_LACKS_DATA = 2
};

static size_t content_size_max(size_t file_size)
{
    uint64_t size_max = CONTENT_BYTES_FREE + (uint64_t)RATIO_MAX * file_size;
    return size_max < INT32_MAX ? (size_t)size_max : INT32_MAX;
}

struct bundle_writer {
    struct buffer content;
    struct buffer frame;
};

static void put_frame(struct bundle_writer *writer, enum frame_kind kind, uint64_t first,
                      struct span body)
{
    frame_of_body(&writer->frame, kind, first, body);
    writer->content.failed |= writer->frame.failed;
    put_span(&writer->content, buffer_span(&writer->frame));
}

static playlog_result put_content(struct transaction *transaction, void *context)
{
    struct bundle_writer *writer = context;
    const struct excerpt *excerpt = transaction->log->excerpt;
    struct buffer header = {0};
    put_bytes(&header, &excerpt->session, sizeof excerpt->session);
    put_varint(&header, excerpt->base);
    put_varint(&header, excerpt->history_of);
    put_varint(&header, (excerpt->is_running ? FLAG_IS_RUNNING : 0) |
                            (excerpt->lacks_data ? FLAG_LACKS_DATA : 0));
    writer->content.failed |= header.failed;
    put_frame(writer, FRAME_BUNDLE, transaction->log->start + 1, buffer_span(&header));
    buffer_free(&header);

    for (uint32_t i = 0; i < excerpt->keyframes.count; i++) {
        const struct keyframe *keyframe = &excerpt->keyframes.items[i];
        put_frame(writer, FRAME_KEYFRAME, keyframe->position + 1, buffer_span(&keyframe->image));
    }
    for (unsigned kind = 0; kind < TAPE_KINDS; kind++)
        put_frame(writer, FRAME_TAPE, kind, event_buffer_bytes(&excerpt->tapes[kind]));

    struct record record;
    TRY(record_seek(transaction, RECORD_NAMES, 0, &record));
    for (;;) {
        put_span(&writer->content, record.value);
        if (record.kind == RECORD_HEAD) return PLAYLOG_OK;
        TRY(record_next(transaction, &record));
    }
}

static playlog_result compress_content(struct span content, struct buffer *file,
                                       playlog_error *error)
{
    size_t start = file->size;
    if (content.size <= INT32_MAX) put_compressed(file, content);
    /* Days of a game's data may pack better than a reader is willing to believe. */
    if (content.size <= INT32_MAX && content.size > content_size_max(file->size - start))
        put_padding(file,
                    (uint32_t)((content.size - content_size_max(file->size - start)) / RATIO_MAX));
    if (file->failed) return fail_no_memory(error);
    if (content.size <= INT32_MAX && file->size - start <= FILE_BYTES_MAX) return PLAYLOG_OK;
    return fail(error, PLAYLOG_LIMIT_EXCEEDED,
                "the session is too large for a bundle: %zu bytes; bundle it from a checkpoint",
                content.size);
}

playlog_result bundle_pack(struct log *log, struct buffer *file, playlog_error *error)
{
    struct bundle_writer writer = {0};
    playlog_result result = log_inspect(log, put_content, &writer, error);
    if (result == PLAYLOG_OK)
        result = writer.content.failed
                     ? fail_no_memory(error)
                     : compress_content(buffer_span(&writer.content), file, error);
    buffer_free(&writer.content);
    buffer_free(&writer.frame);
    return result;
}

/* The functions below return a bare result code, and bundle_unpack adds the message. */

static playlog_result load_keyframe(struct transaction *transaction, const struct frame *frame)
{
    struct excerpt *excerpt = transaction->log->excerpt;
    uint32_t count = excerpt->keyframes.count;
    uint64_t earliest =
        count > 0 ? excerpt->keyframes.items[count - 1].position + 1 : excerpt->base;
    if (frame->first <= earliest) return PLAYLOG_DAMAGED;
    return excerpt_add_keyframe(excerpt, frame->first - 1, frame->body, transaction->error);
}

static playlog_result load_frame(struct transaction *transaction, struct span value, bool is_last)
{
    struct log *log = transaction->log;
    struct frame frame;
    TRY(frame_open(value, &frame));
    /* The head comes last, so a bundle that is cut short cannot pass for a shorter session. */
    if (is_last != (frame.kind == FRAME_HEAD)) return PLAYLOG_DAMAGED;

    struct commit commit = {.position = frame.first};
    switch (frame.kind) {
    case FRAME_KEYFRAME:
        return load_keyframe(transaction, &frame);
    case FRAME_TAPE: {
        if (frame.first >= TAPE_KINDS) return PLAYLOG_DAMAGED;
        struct buffer *buffer = &log->excerpt->tapes[frame.first].entries.bytes;
        put_bytes(buffer, frame.body.data, frame.body.size);
        return buffer->failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
    }
    case FRAME_NAMES:
        if (frame.first <= transaction->head.gamers || frame.first >= GAMER_PROVISIONAL ||
            transaction->head.position > log->start)
            return PLAYLOG_DAMAGED;
        transaction->head.gamers = (gamer_id)frame.first;
        return log->backend->put(transaction, (struct record){RECORD_NAMES, frame.first, value},
                                 true);
    case FRAME_COMMIT:
        if (!commit_get_body(frame.body, &commit) || frame.first != transaction->head.position + 1)
            return PLAYLOG_DAMAGED;
        transaction->head.position = commit_last_position(&commit);
        return log->backend->put(
            transaction, (struct record){RECORD_COMMITS, transaction->head.position, value}, true);
    case FRAME_HEAD:
        if (frame.first != transaction->head.position + 1 || frame.first <= log->excerpt->base)
            return PLAYLOG_DAMAGED;
        return head_decode(&frame, &transaction->head) ? PLAYLOG_OK : PLAYLOG_DAMAGED;
    default:
        return PLAYLOG_DAMAGED;
    }
}

static playlog_result load_frames(struct transaction *transaction, void *context)
{
    struct reader *content = context;
    do {
        struct span value = get_span(content);
        TRY(load_frame(transaction, value, content->left == 0));
    } while (content->left > 0);
    return PLAYLOG_OK;
}

static playlog_result load_content(const char *name, struct span bytes, struct log **log,
                                   playlog_error *error)
{
    struct reader content = reader_of(bytes);
    struct frame frame;
    TRY(frame_open(get_span(&content), &frame));
    if (frame.kind != FRAME_BUNDLE || frame.first == 0 || frame.first > INT64_MAX)
        return PLAYLOG_DAMAGED;
    TRY(log_open_memory(name, frame.first - 1, log, error));

    struct excerpt *excerpt = log_excerpt(*log);
    struct reader header = reader_of(frame.body);
    get_copy(&header, &excerpt->session, sizeof excerpt->session);
    excerpt->base = get_bounded(&header, INT64_MAX);
    excerpt->history_of = (gamer_id)get_bounded(&header, GAMER_PROVISIONAL - 1);
    uint64_t flags = header.left > 0 ? get_varint(&header) : 0; /* Format 1 has none. */
    excerpt->is_running = flags & FLAG_IS_RUNNING;
    excerpt->lacks_data = flags & FLAG_LACKS_DATA;
    if (header.failed || excerpt->base < (*log)->start) return PLAYLOG_DAMAGED;
    return log_writing(*log, load_frames, &content, error);
}

playlog_result bundle_unpack(const char *name, struct span file, struct log **log,
                             playlog_error *error)
{
    *log = NULL;
    struct buffer content = {0};
    playlog_result result = put_decompressed(&content, file, content_size_max(file.size));
    if (result == PLAYLOG_OK) result = load_content(name, buffer_span(&content), log, error);
    buffer_free(&content);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;

    log_close(*log);
    *log = NULL;
    if (result == PLAYLOG_NO_MEMORY) return fail_no_memory(error);
    if (result == PLAYLOG_NEWER_FORMAT)
        return fail(error, result, "%s was made by a later version of playlog; update to open it",
                    name);
    return fail(error, PLAYLOG_DAMAGED, "%s is not a playlog bundle, or is damaged or cut short",
                name);
}

playlog_result bundle_open(const char *path, struct log **log, playlog_error *error)
{
    *log = NULL;
    struct buffer file = {0};
    playlog_result result = file_read(path, FILE_BYTES_MAX, &file, error);
    if (result == PLAYLOG_OK) result = bundle_unpack(path, buffer_span(&file), log, error);
    buffer_free(&file);
    return result;
}
