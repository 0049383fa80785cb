#include "engine/session/stats.h"

#include "engine/session/pending.h"

static struct span owner_of(const struct session *session, uint32_t entry)
{
    return names_get(&session->gamertags, keyed_index_owner(&session->stat_names, entry));
}

static struct tally stored_value(const struct session *session, uint32_t entry)
{
    return stats_get(&session->stored.stats, session_gamer(session, owner_of(session, entry)),
                     keyed_index_key(&session->stat_names, entry));
}

struct tally session_stat(const struct session *session, const struct seat *seat, struct span name)
{
    uint32_t entry = keyed_index_find(&session->stat_names, seat->name_id, name);
    const struct stat_buffer *buffer = entry == NO_ITEM ? NULL : &session->stats.items[entry];
    struct tally tally = buffer && buffer->in_flight > 0
                             ? buffer->expected
                             : stats_get(&session->stored.stats, seat->gamer, name);
    if (buffer) tally_apply(&tally, buffer->unwritten);
    return tally;
}

/* Finds the thresholds on either side of `value`, so that a report need not search the catalog. */
static void find_thresholds(struct session *session, uint32_t entry, struct tally value)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    struct span name = keyed_index_key(&session->stat_names, entry);
    buffer->can_rise = false;
    buffer->can_fall = false;
    for (uint32_t i = 0; i < session->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &session->catalog.entries.items[i].definition;
        if (!span_equal(rule->stat, name)) continue;
        bool is_above = !value.is_set || rule->threshold > value.value;
        bool is_below = !value.is_set || rule->threshold < value.value;
        if (is_above && (!buffer->can_rise || rule->threshold < buffer->next_rise)) {
            buffer->can_rise = true;
            buffer->next_rise = rule->threshold;
        }
        if (is_below && (!buffer->can_fall || rule->threshold > buffer->next_fall)) {
            buffer->can_fall = true;
            buffer->next_fall = rule->threshold;
        }
    }
}

static bool meets_threshold(const struct stat_buffer *buffer, struct tally value)
{
    if (value.kind == PLAYLOG_STAT_MIN)
        return buffer->can_fall && tally_meets(value, buffer->next_fall);
    return buffer->can_rise && tally_meets(value, buffer->next_rise);
}

uint32_t stat_buffer_open(struct session *session, struct span gamertag, struct span name)
{
    uint32_t name_id = names_intern(&session->gamertags, gamertag);
    uint32_t entry = keyed_index_find(&session->stat_names, name_id, name);
    if (entry != NO_ITEM || name_id == 0) return entry;

    /* The list has room for every stat, so that listing one cannot fail. */
    uint32_t unlisted = session->stats.count + 1 - session->unwritten_stats.count;
    if (!array_reserve(&session->stats, 1) || !array_reserve(&session->unwritten_stats, unlisted))
        return NO_ITEM;
    entry = keyed_index_add(&session->stat_names, name_id, name);
    if (entry == NO_ITEM) return NO_ITEM;
    struct tally stored = stored_value(session, entry);
    array_push(&session->stats, (struct stat_buffer){.settled = stored});
    find_thresholds(session, entry, stored);
    return entry;
}

static void expect(struct session *session, uint32_t entry, struct tally report)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    if (buffer->in_flight++ == 0) {
        buffer->expected = stored_value(session, entry);
        buffer->first_kind = report.kind;
        buffer->depends_on_order = report.kind == PLAYLOG_STAT_LATEST;
    } else if (report.kind != buffer->first_kind) {
        buffer->depends_on_order = true;
    }
    tally_apply(&buffer->expected, report);
}

void stat_buffer_send(struct session *session, uint32_t entry, struct tally report)
{
    session->stats.items[entry].unwritten = (struct tally){0};
    expect(session, entry, report);
    find_thresholds(session, entry, session->stats.items[entry].expected);
}

static void set_unwritten(struct session *session, uint32_t entry, struct tally unwritten)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    buffer->unwritten = unwritten;
    if (!buffer->is_listed) array_push(&session->unwritten_stats, entry);
    buffer->is_listed = true;
}

/* Two reports make one if they are of one kind, and their sum fits. */
static bool combine(struct tally *earlier, struct tally later)
{
    bool same_kind = !earlier->is_set || !later.is_set || earlier->kind == later.kind;
    return same_kind && tally_apply(earlier, later);
}

void stat_buffer_settle(struct session *session, uint32_t entry)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    assert(buffer->in_flight > 0);
    struct settled_stat settled = {entry, stored_value(session, entry), buffer->settled};
    array_push(&session->settled_stats, settled);
    buffer->settled = settled.value;
    buffer->in_flight--;
}

static void take_back(struct session *session, uint32_t entry, struct tally report)
{
    const struct stat_buffer *buffer = &session->stats.items[entry];
    if (buffer->depends_on_order || !combine(&report, buffer->unwritten)) {
        /* The lost report cannot come after later ones, so their total is written instead. */
        report = buffer->expected;
        /* A minimum stays one, or its thresholds would be met from the wrong side. */
        if (report.kind != PLAYLOG_STAT_MIN) report.kind = PLAYLOG_STAT_LATEST;
    }
    set_unwritten(session, entry, report);
}

void stat_buffers_take_back(struct session *session, const struct commit_failure_event *failure)
{
    /* Until the recount, `expected` is the value that the game reads. */
    for (uint32_t entry = 0; entry < session->stats.count; entry++) {
        struct stat_buffer *buffer = &session->stats.items[entry];
        tally_apply(&buffer->expected, buffer->unwritten);
    }
    /* The newest is taken back first, as each goes in front of what was reported after it. */
    for (uint32_t i = session->pending.count; i-- > session->pending_first;) {
        const struct pending *pending = &session->pending.items[i];
        if (pending->type == EVENT_stat && pending_is_lost(pending, failure))
            take_back(session, pending->stat.entry, pending->stat.report);
    }
}

void stat_buffers_recount(struct session *session)
{
    session->has_stale_stats = false;
    for (uint32_t entry = 0; entry < session->stats.count; entry++)
        session->stats.items[entry].in_flight = 0;
    for (uint32_t i = session->pending_first; i < session->pending.count; i++) {
        const struct pending *pending = &session->pending.items[i];
        if (pending->type == EVENT_stat) expect(session, pending->stat.entry, pending->stat.report);
    }
}

void stat_buffers_find_thresholds(struct session *session)
{
    for (uint32_t entry = 0; entry < session->stats.count; entry++)
        find_thresholds(session, entry, stored_value(session, entry));
}

static playlog_result write_stat(struct session *session, uint32_t entry)
{
    struct tally unwritten = session->stats.items[entry].unwritten;
    if (!unwritten.is_set) return PLAYLOG_OK;
    struct input input = {.event.type = EVENT_stat, .gamertag = owner_of(session, entry)};
    input.event.stat = (struct stat_event){
        .gamer = session_gamer(session, input.gamertag),
        .name = keyed_index_key(&session->stat_names, entry),
        .kind = unwritten.kind,
        .value = unwritten.value,
    };
    return session_submit(session, &input).result;
}

playlog_result session_write_stats(struct session *session)
{
    while (session->unwritten_stats.count > 0) {
        uint32_t entry = session->unwritten_stats.items[session->unwritten_stats.count - 1];
        playlog_result result = write_stat(session, entry);
        if (result != PLAYLOG_OK) return result;
        session->stats.items[entry].is_listed = false;
        session->unwritten_stats.count--;
    }
    return PLAYLOG_OK;
}

playlog_result session_report_stat(struct session *session, struct input *report)
{
    const struct stat_report_event *it = &report->event.stat_report;
    playlog_result result = session->decide(session, report);
    if (result != PLAYLOG_OK) {
        /* Replay sees only written reports, and must find the same overflow. */
        if (result == PLAYLOG_OVERFLOW) session_write_stats(session);
        return session_submit(session, report).result;
    }

    uint32_t entry = stat_buffer_open(session, report->gamertag, it->name);
    if (entry == NO_ITEM) return PLAYLOG_NO_MEMORY;
    struct tally reported = {true, (playlog_stat_kind)it->kind, it->value};
    struct tally unwritten = session->stats.items[entry].unwritten;
    if (!combine(&unwritten, reported)) {
        result = write_stat(session, entry);
        if (result != PLAYLOG_OK) return result;
        unwritten = reported;
    }

    /* A report that leaves the stat as it is, such as a score below the best, costs no event. */
    const struct seat *seat = session_seat(session, it->seat);
    struct tally before = session_stat(session, seat, it->name);
    struct tally after = before;
    tally_apply(&after, reported);
    bool is_same = before.is_set && before.kind == after.kind && before.value == after.value;
    /* Another machine may have set an account's stat since this one last heard of it. */
    bool may_differ = reported.kind == PLAYLOG_STAT_LATEST &&
                      !session->stats.items[entry].was_reported && seat->kind == SEAT_ACCOUNT &&
                      session_is_since(session, "0.2.0");
    session->stats.items[entry].was_reported = true;
    if (is_same && !may_differ) return PLAYLOG_OK;

    set_unwritten(session, entry, unwritten);
    /* If this write fails, the report stays in the buffer for the next. */
    if (meets_threshold(&session->stats.items[entry], after)) write_stat(session, entry);
    return PLAYLOG_OK;
}
