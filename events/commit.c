#include "events/commit.h"

/* A segment keeps no frames, so the flags also hold the commit's format, less one. */
enum {
    FLAG_MERGED = 1,
    FLAG_LAST = 2,
    FLAG_FORMAT_UNIT = 4,
    FLAG_REDACTED = 64,
    FLAG_SALTED = 128,
};

void commit_put_body(struct buffer *out, const struct commit *commit)
{
    unsigned flags = (commit_format(commit) - 1) * FLAG_FORMAT_UNIT;
    if (commit->is_merged) flags |= FLAG_MERGED;
    if (commit->is_last) flags |= FLAG_LAST;
    if (commit->is_redacted) flags |= FLAG_REDACTED;
    if (commit->is_salted) flags |= FLAG_SALTED;
    put_bytes(out, commit->session.bytes, SESSION_ID_SIZE);
    put_varint(out, commit->sequence);
    put_varint(out, (uint64_t)commit->stamp);
    put_varint(out, flags);
    if (commit->is_redacted) put_bytes(out, &commit->original, sizeof commit->original);
    if (commit->is_salted) put_bytes(out, commit->salt, sizeof commit->salt);
    put_varint(out, commit->count);
    put_varint(out, commit->first_gamer);
    put_span(out, commit->name_hashes);
    put_bytes(out, commit->events.data, commit->events.size);
}

bool commit_get_body(struct span body, struct commit *commit)
{
    struct reader reader = reader_of(body);
    get_copy(&reader, commit->session.bytes, SESSION_ID_SIZE);
    commit->sequence = get_bounded(&reader, INT64_MAX);
    commit->stamp = (playlog_ticks)get_bounded(&reader, INT64_MAX - 1);
    uint64_t flags = get_varint(&reader);
    commit->is_redacted = flags & FLAG_REDACTED;
    commit->is_salted = flags & FLAG_SALTED;
    flags &= ~(uint64_t)(FLAG_REDACTED | FLAG_SALTED);
    if (flags >= (uint64_t)FORMAT_VERSION * FLAG_FORMAT_UNIT) return false;
    if (commit->is_redacted) get_copy(&reader, &commit->original, sizeof commit->original);
    if (commit->is_salted) get_copy(&reader, commit->salt, sizeof commit->salt);
    commit->format = (uint8_t)(flags / FLAG_FORMAT_UNIT + 1);
    commit->is_merged = flags & FLAG_MERGED;
    commit->is_last = flags & FLAG_LAST;
    commit->count = (uint32_t)get_bounded(&reader, UINT32_MAX);
    commit->first_gamer = (gamer_id)get_bounded(&reader, GAMER_PROVISIONAL - 1);
    commit->name_hashes = get_span(&reader);
    commit->events = get_bytes(&reader, reader.left);
    return !reader.failed && commit->count > 0 && commit->name_hashes.size % NAME_HASH_SIZE == 0;
}

void name_entry_put(struct buffer *out, struct name_entry entry)
{
    put_span(out, entry.salt);
    put_span(out, entry.name);
}

bool name_entry_next(struct reader *row, struct name_entry *entry)
{
    if (row->left == 0) return false;
    entry->salt = get_span(row);
    entry->name = get_span(row);
    return !row->failed && is_storable_key(entry->name);
}

struct session_id session_id_of_hex(struct span digits)
{
    struct session_id id = {{0}};
    if (digits.size != 2 * sizeof id.bytes || !is_lower_hex(digits)) return id;
    for (size_t i = 0; i < sizeof id.bytes; i++)
        id.bytes[i] = (uint8_t)number_of_hex((struct span){digits.data + 2 * i, 2});
    return id;
}
