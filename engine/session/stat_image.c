/* A report is no event until it is written, so a checkpoint carries those that wait. */
#include "engine/session/stats.h"

static void put_tally(struct buffer *out, struct tally tally)
{
    put_varint(out, tally.is_set);
    put_varint(out, tally.kind);
    put_weighted(out, tally.value);
}

static bool get_flag(struct reader *in)
{
    return get_bounded(in, 1) != 0;
}

static struct tally get_tally(struct reader *in)
{
    struct tally tally = {.is_set = get_flag(in)};
    tally.kind = (playlog_stat_kind)get_bounded(in, stat_kind_words.count - 1);
    tally.value = get_weighted(in);
    return tally;
}

static void put_buffer(struct buffer *out, const struct session *session, uint32_t entry)
{
    const struct stat_buffer *it = &session->stats.items[entry];
    put_span(out, names_get(&session->gamertags, keyed_index_owner(&session->stat_names, entry)));
    put_span(out, keyed_index_key(&session->stat_names, entry));
    put_varint(out, it->is_listed);
    put_varint(out, it->was_reported);
    put_varint(out, it->can_rise);
    put_varint(out, it->can_fall);
    put_decimal(out, it->next_rise);
    put_decimal(out, it->next_fall);
    put_tally(out, it->settled);
    put_varint(out, it->unwritten.count);
    for (uint32_t i = 0; i < it->unwritten.count; i++)
        put_tally(out, it->unwritten.items[i]);
}

void put_stat_buffers(struct buffer *out, const struct session *session)
{
    /* The list's order is that in which the stats will be written. */
    for (uint32_t i = 0; i < session->unwritten_stats.count; i++)
        put_buffer(out, session, session->unwritten_stats.items[i]);
    for (uint32_t entry = 0; entry < session->stats.count; entry++) {
        const struct stat_buffer *it = &session->stats.items[entry];
        if (!it->is_listed && it->was_reported) put_buffer(out, session, entry);
    }
}

static void get_buffer(struct reader *in, struct session *session, uint32_t entry)
{
    struct stat_buffer *it = &session->stats.items[entry];
    if (get_flag(in) && !it->is_listed) {
        it->is_listed = true;
        array_push(&session->unwritten_stats, entry);
    }
    it->was_reported = get_flag(in);
    it->can_rise = get_flag(in);
    it->can_fall = get_flag(in);
    it->next_rise = get_decimal(in);
    it->next_fall = get_decimal(in);
    it->settled = get_tally(in);
    it->unwritten.count = (uint32_t)get_bounded(in, STAT_REPORTS_MAX);
    for (uint32_t i = 0; i < it->unwritten.count; i++)
        it->unwritten.items[i] = get_tally(in);
}

bool get_stat_buffers(struct reader *in, struct session *session)
{
    session->unwritten_stats.count = 0;
    for (uint32_t entry = 0; entry < session->stats.count; entry++)
        session->stats.items[entry].is_listed = false;
    while (in->left > 0) {
        struct span gamertag = get_span(in);
        struct span name = get_span(in);
        if (!is_storable_key(gamertag) || !is_storable_key(name)) reader_fail(in);
        if (in->failed) break;
        uint32_t entry = stat_buffer_open(session, gamertag, name);
        if (entry == NO_ITEM) return false;
        get_buffer(in, session, entry);
    }
    return true;
}
