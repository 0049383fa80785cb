#include "projections/service/synced.h"

#include <stdlib.h>

void synced_free(struct synced *synced)
{
    keyed_index_free(&synced->sessions);
    free(synced->cursors.items);
    keyed_index_free(&synced->subjects);
    free(synced->times.items);
    free(synced->revisions.items);
    *synced = (struct synced){0};
}

struct session_cursor synced_cursor(const struct synced *synced, gamer_id gamer,
                                    struct span session)
{
    uint32_t entry = keyed_index_find(&synced->sessions, gamer, session);
    return entry < synced->cursors.count ? synced->cursors.items[entry]
                                         : (struct session_cursor){0};
}

struct earned_times synced_times(const struct synced *synced, gamer_id gamer, struct span subject)
{
    uint32_t entry = keyed_index_find(&synced->subjects, gamer, subject);
    return entry < synced->times.count ? synced->times.items[entry] : (struct earned_times){0};
}

playlog_ticks synced_revision(const struct synced *synced, gamer_id gamer)
{
    return (gamer < synced->revisions.count ? synced->revisions.items[gamer] : 0) + synced->reset;
}

struct session_cursor *synced_open_cursor(struct synced *synced, gamer_id gamer,
                                          struct span session)
{
    uint32_t entry = keyed_index_find(&synced->sessions, gamer, session);
    if (entry < synced->cursors.count) return &synced->cursors.items[entry];
    if (!array_reserve(&synced->cursors, 1) ||
        keyed_index_add(&synced->sessions, gamer, session) == NO_ITEM)
        return NULL;
    array_push(&synced->cursors, (struct session_cursor){0});
    return &synced->cursors.items[synced->cursors.count - 1];
}

struct earned_times *synced_open_times(struct synced *synced, gamer_id gamer, struct span subject)
{
    uint32_t entry = keyed_index_find(&synced->subjects, gamer, subject);
    if (entry < synced->times.count) return &synced->times.items[entry];
    if (!array_reserve(&synced->times, 1) ||
        keyed_index_add(&synced->subjects, gamer, subject) == NO_ITEM)
        return NULL;
    array_push(&synced->times, (struct earned_times){0});
    return &synced->times.items[synced->times.count - 1];
}

/* A revision is a time and no count, so that a restored server does not give one out again. */
bool synced_revise(struct synced *synced, gamer_id gamer, playlog_ticks now)
{
    while (synced->revisions.count <= gamer) {
        if (!array_reserve(&synced->revisions, 1)) return false;
        array_push(&synced->revisions, 0);
    }
    playlog_ticks *revision = &synced->revisions.items[gamer];
    *revision = now > *revision ? now : *revision + 1;
    return true;
}

bool identity_of_commit_id(struct span id, struct session_id *session, uint64_t *sequence)
{
    if (id.size <= PROTOCOL_ID_DIGITS || id.data[PROTOCOL_ID_DIGITS] != '-') return false;
    struct span rest = {id.data + PROTOCOL_ID_DIGITS + 1, id.size - PROTOCOL_ID_DIGITS - 1};
    struct span digits = {rest.data, span_find(rest, span_of("-c"))};
    if (digits.size > 2 * sizeof *sequence || !is_lower_hex(digits) ||
        !is_lower_hex((struct span){id.data, PROTOCOL_ID_DIGITS}))
        return false;
    *session = session_id_of_hex((struct span){id.data, PROTOCOL_ID_DIGITS});
    *sequence = number_of_hex(digits);
    return *sequence > 0;
}

static void put_subject(struct buffer *out, const struct keyed_index *index, uint32_t entry)
{
    put_varint(out, keyed_index_owner(index, entry));
    put_span(out, keyed_index_key(index, entry));
}

void synced_put(struct buffer *out, const struct synced *synced)
{
    put_varint(out, (uint64_t)synced->reset);
    put_varint(out, synced->reset_position);
    put_varint(out, synced->cursors.count);
    for (uint32_t i = 0; i < synced->cursors.count; i++) {
        put_subject(out, &synced->sessions, i);
        put_varint(out, synced->cursors.items[i].taken);
        put_varint(out, synced->cursors.items[i].committed);
        put_varint(out, synced->cursors.items[i].changed);
        put_varint(out, (uint64_t)synced->cursors.items[i].earned);
    }
    put_varint(out, synced->times.count);
    for (uint32_t i = 0; i < synced->times.count; i++) {
        put_subject(out, &synced->subjects, i);
        put_varint(out, (uint64_t)synced->times.items[i].replaced);
        put_varint(out, (uint64_t)synced->times.items[i].latest);
    }
    put_varint(out, synced->revisions.count);
    for (uint32_t i = 0; i < synced->revisions.count; i++)
        put_varint(out, (uint64_t)synced->revisions.items[i]);
}

static playlog_ticks get_ticks(struct reader *in)
{
    return (playlog_ticks)get_bounded(in, PLAYLOG_TICKS_MAX);
}

bool synced_get(struct reader *in, gamer_id last_gamer, struct synced *synced)
{
    synced->reset = get_ticks(in);
    synced->reset_position = get_varint(in);
    for (uint64_t count = get_varint(in); count > 0 && !in->failed; count--) {
        gamer_id gamer = (gamer_id)get_bounded(in, last_gamer);
        struct session_cursor *cursor = synced_open_cursor(synced, gamer, get_span(in));
        if (!cursor) return false;
        cursor->taken = get_varint(in);
        cursor->committed = get_varint(in);
        cursor->changed = get_varint(in);
        cursor->earned = get_ticks(in);
    }
    for (uint64_t count = get_varint(in); count > 0 && !in->failed; count--) {
        gamer_id gamer = (gamer_id)get_bounded(in, last_gamer);
        struct earned_times *times = synced_open_times(synced, gamer, get_span(in));
        if (!times) return false;
        times->replaced = get_ticks(in);
        times->latest = get_ticks(in);
    }
    uint32_t count = (uint32_t)get_bounded(in, (uint64_t)last_gamer + 1);
    if (!array_reserve(&synced->revisions, count)) return false;
    for (; count > 0; count--)
        array_push(&synced->revisions, get_ticks(in));
    return true;
}
