#include "io/log/frame.h"

enum {
    MAGIC_SIZE = 4,
    VERSION_OFFSET = 4,
    LENGTH_OFFSET = 16,
    LENGTH_SIZE = 4
};

void frame_begin(struct buffer *out, enum frame_kind kind, uint64_t first,
                 const struct digest *previous)
{
    static const struct digest none;
    buffer_rewind(out, 0);
    put_bytes(out, FRAME_MAGIC, MAGIC_SIZE);
    put_fixed(out, FORMAT_VERSION, 2);
    put_fixed(out, kind, 2);
    put_fixed(out, first, 8);
    put_fixed(out, 0, LENGTH_SIZE);
    put_bytes(out, (previous ? previous : &none)->bytes, DIGEST_SIZE);
}

struct digest frame_end(struct buffer *out)
{
    if (out->size > UINT32_MAX) out->failed = true;
    if (out->failed) return (struct digest){0};
    store_fixed(out->data + LENGTH_OFFSET, out->size - FRAME_HEADER_SIZE, LENGTH_SIZE);
    struct digest digest = digest_of(buffer_span(out));
    put_bytes(out, digest.bytes, DIGEST_SIZE);
    return digest;
}

void frame_of_body(struct buffer *out, enum frame_kind kind, uint64_t first, struct span body)
{
    frame_begin(out, kind, first, NULL);
    put_bytes(out, body.data, body.size);
    frame_end(out);
}

struct digest hash_in_chain(const struct commit *commit, const struct digest *previous,
                            const struct digest *of_frame)
{
    struct digest hash = *of_frame;
    if (commit->is_redacted && previous &&
        memcmp(commit->original.previous, previous->bytes, DIGEST_SIZE) == 0)
        memcpy(hash.bytes, commit->original.hash, DIGEST_SIZE);
    return hash;
}

struct digest frame_of_commit(struct buffer *out, const struct commit *commit,
                              const struct digest *previous)
{
    frame_begin(out, FRAME_COMMIT, commit->position, previous);
    commit_put_body(out, commit);
    if (!out->failed) store_fixed(out->data + VERSION_OFFSET, commit_format(commit), 2);
    struct digest digest = frame_end(out);
    return hash_in_chain(commit, previous, &digest);
}

struct span frame_at_start(struct span bytes)
{
    if (bytes.size < FRAME_OVERHEAD) return (struct span){0};
    struct reader reader = reader_of(bytes);
    return get_bytes(&reader, FRAME_OVERHEAD + load_fixed(bytes.data + LENGTH_OFFSET, LENGTH_SIZE));
}

playlog_result frame_open(struct span value, struct frame *frame)
{
    struct reader reader = reader_of(value);
    struct span magic = get_bytes(&reader, MAGIC_SIZE);
    uint64_t version = get_fixed(&reader, 2);
    frame->kind = (enum frame_kind)get_fixed(&reader, 2);
    frame->first = get_fixed(&reader, 8);
    uint64_t length = get_fixed(&reader, LENGTH_SIZE);
    get_copy(&reader, frame->previous.bytes, DIGEST_SIZE);
    frame->body = get_bytes(&reader, length);
    get_copy(&reader, frame->digest.bytes, DIGEST_SIZE);
    if (reader.failed || reader.left > 0 || !span_equal(magic, span_of(FRAME_MAGIC)))
        return PLAYLOG_DAMAGED;

    /* Every version keeps this envelope, so damage to the number cannot pass for a new format. */
    struct digest actual = digest_of((struct span){value.data, value.size - DIGEST_SIZE});
    if (!digest_equal(&actual, &frame->digest)) return PLAYLOG_DAMAGED;
    return version > FORMAT_VERSION ? PLAYLOG_NEWER_FORMAT : PLAYLOG_OK;
}
