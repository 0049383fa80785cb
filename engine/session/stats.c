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

static struct tally after_reports(struct tally tally, const struct stat_reports *reports)
{
    for (uint32_t i = 0; i < reports->count; i++)
        tally_apply(&tally, reports->items[i]);
    return tally;
}

/* `entry` is NO_ITEM for a stat that has no buffer. */
static struct tally current_value(const struct session *session, const struct seat *seat,
                                  struct span name, uint32_t entry)
{
    const struct stat_buffer *buffer = entry == NO_ITEM ? NULL : &session->stats.items[entry];
    struct tally tally = buffer && buffer->in_flight > 0
                             ? buffer->expected
                             : stats_get(&session->stored.stats, seat->gamer, name);
    return buffer ? after_reports(tally, &buffer->unwritten) : tally;
}

struct tally session_stat(const struct session *session, const struct seat *seat, struct span name)
{
    uint32_t entry = keyed_index_find(&session->stat_names, seat->name_id, name);
    return current_value(session, seat, name, entry);
}

/* Finds the thresholds on either side of `value`, so that a report need not search the catalog. */
static void find_thresholds(struct session *session, uint32_t entry, struct tally value)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    struct span name = keyed_index_key(&session->stat_names, entry);
    struct decimal number = tally_number(value);
    buffer->can_rise = false;
    buffer->can_fall = false;
    for (uint32_t i = 0; i < session->catalog.entries.count; i++) {
        const struct achievement_definition_event *rule =
            &session->catalog.entries.items[i].definition;
        if (!span_equal(rule->stat, name)) continue;
        bool is_above = !value.is_set || decimal_is_below(number, rule->threshold);
        bool is_below = !value.is_set || decimal_is_below(rule->threshold, number);
        if (is_above &&
            (!buffer->can_rise || decimal_is_below(rule->threshold, buffer->next_rise))) {
            buffer->can_rise = true;
            buffer->next_rise = rule->threshold;
        }
        if (is_below &&
            (!buffer->can_fall || decimal_is_below(buffer->next_fall, rule->threshold))) {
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
    uint32_t name_id = session_intern_name(session, gamertag);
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

static uint32_t kind_bit(playlog_stat_kind kind)
{
    return 1U << kind;
}

/* Returns whether reports of these kinds come to the same in any order. */
static bool commute(uint32_t kinds)
{
    return (kinds & (kinds - 1)) == 0 && kinds != kind_bit(PLAYLOG_STAT_LATEST);
}

static void expect(struct session *session, uint32_t entry, struct tally report)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    if (buffer->in_flight++ == 0) {
        buffer->expected = stored_value(session, entry);
        buffer->kinds_in_flight = 0;
    }
    buffer->kinds_in_flight |= kind_bit(report.kind);
    tally_apply(&buffer->expected, report);
}

void stat_buffer_send(struct session *session, uint32_t entry, struct tally report)
{
    session->stats.items[entry].unwritten.count = 0;
    expect(session, entry, report);
    find_thresholds(session, entry, session->stats.items[entry].expected);
}

static void list_as_unwritten(struct session *session, uint32_t entry)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    if (!buffer->is_listed) array_push(&session->unwritten_stats, entry);
    buffer->is_listed = true;
}

/* Two reports make one if they are of one kind, and their sum fits. */
static bool combine(struct tally *earlier, struct tally later)
{
    bool same_kind = !earlier->is_set || !later.is_set || earlier->kind == later.kind;
    return same_kind && tally_apply(earlier, later);
}

static struct tally last_report(const struct stat_reports *reports)
{
    return reports->count > 0 ? reports->items[reports->count - 1] : (struct tally){0};
}

/* Returns false if there is no room for the report. */
static bool add_report(struct stat_reports *reports, struct tally report)
{
    if (reports->count > 0 && combine(&reports->items[reports->count - 1], report)) return true;
    if (reports->count == STAT_REPORTS_MAX) return false;
    reports->items[reports->count++] = report;
    return true;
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

static const struct pending *pending_report(const struct session *session, uint32_t place,
                                            uint32_t entry)
{
    const struct pending *pending = &session->pending.items[place];
    return pending->type == EVENT_stat && pending->stat.entry == entry ? pending : NULL;
}

/* What a failed write leaves to be written for one stat. */
struct shortfall {
    struct stat_reports reports;
    bool is_cut;          /* Some reports did not fit. */
    uint32_t kinds;       /* of those reports */
    uint32_t later_kinds; /* of the events in flight that have overtaken them */
    struct tally stored;  /* the value once all that is still in flight is folded */
    struct tally wanted;  /* the value with the missing reports, each in its place */
};

static void add_missing(struct shortfall *it, struct tally report)
{
    it->is_cut |= !add_report(&it->reports, report);
    it->kinds |= kind_bit(report.kind);
    tally_apply(&it->wanted, report);
}

static void add_surviving(struct shortfall *it, struct tally report)
{
    if (report.kind == PLAYLOG_STAT_LATEST)
        *it = (struct shortfall){0}; /* It replaces whatever came before. */
    if (it->kinds) it->later_kinds |= kind_bit(report.kind);
    tally_apply(&it->stored, report);
    tally_apply(&it->wanted, report);
}

/* Returns the reports' net effect. As an addition, it keeps what another process adds meanwhile. */
static struct stat_reports net_reports(const struct shortfall *it)
{
    struct weighted wanted = {.number = tally_number(it->wanted)};
    struct weighted difference = {.number = tally_number(it->stored)};
    bool is_addition = !(it->kinds & kind_bit(PLAYLOG_STAT_LATEST)) &&
                       decimal_negate(&difference.number) &&
                       decimal_add(wanted.number, difference.number, &difference.number);
    struct stat_reports net = {1, {tally_make(PLAYLOG_STAT_LATEST, wanted)}};
    if (is_addition) net.items[0] = tally_make(PLAYLOG_STAT_SUM, difference);
    /* A minimum stays one, or its thresholds would be met from the wrong side. */
    if (it->wanted.kind == PLAYLOG_STAT_MIN)
        add_report(
            &net, tally_make(PLAYLOG_STAT_MIN, (struct weighted){.number = decimal_of(INT64_MAX)}));
    /* An average begins anew after that report, so it gets its weight back. */
    if (it->wanted.kind == PLAYLOG_STAT_AVERAGE) add_report(&net, it->wanted);
    return net;
}

/* Lost reports are written again as they were, unless they cannot keep their order. */
static void take_back(struct session *session, uint32_t entry,
                      const struct commit_failure_event *failure)
{
    struct stat_reports *unwritten = &session->stats.items[entry].unwritten;
    struct tally stored = stored_value(session, entry);
    struct shortfall it = {.stored = stored, .wanted = stored};
    for (uint32_t i = session->pending_first; i < session->pending.count; i++) {
        const struct pending *pending = pending_report(session, i, entry);
        if (!pending) continue;
        if (pending_is_lost(pending, failure))
            add_missing(&it, pending->stat.report);
        else
            add_surviving(&it, pending->stat.report);
    }
    if (it.kinds == 0) return;
    bool keeps_order = it.later_kinds == 0 || commute(it.kinds | it.later_kinds);
    for (uint32_t i = 0; i < unwritten->count; i++)
        add_missing(&it, unwritten->items[i]);
    *unwritten = keeps_order && !it.is_cut ? it.reports : net_reports(&it);
    list_as_unwritten(session, entry);
}

/* Release one wrote the value that the game read in place of reports of different kinds. */
static void take_back_as_release_one(struct session *session, uint32_t entry,
                                     const struct commit_failure_event *failure)
{
    struct stat_buffer *buffer = &session->stats.items[entry];
    struct tally total = after_reports(buffer->expected, &buffer->unwritten);
    if (total.kind != PLAYLOG_STAT_MIN) total.kind = PLAYLOG_STAT_LATEST;
    for (uint32_t i = session->pending.count; i-- > session->pending_first;) {
        const struct pending *pending = pending_report(session, i, entry);
        if (!pending || !pending_is_lost(pending, failure)) continue;
        struct tally report = pending->stat.report;
        if (!commute(buffer->kinds_in_flight) || !combine(&report, last_report(&buffer->unwritten)))
            report = total;
        buffer->unwritten = (struct stat_reports){1, {report}};
        list_as_unwritten(session, entry);
    }
}

void stat_buffers_take_back(struct session *session, const struct commit_failure_event *failure)
{
    bool is_release_one = !session_is_since(session, "0.2.0");
    /* Until the recount, a stat with nothing in flight is one that has been taken back. */
    for (uint32_t i = session->pending.count; i-- > session->pending_first;) {
        const struct pending *pending = &session->pending.items[i];
        if (pending->type != EVENT_stat || !pending_is_lost(pending, failure)) continue;
        uint32_t entry = pending->stat.entry;
        if (session->stats.items[entry].in_flight == 0) continue;
        session->stats.items[entry].in_flight = 0;
        if (is_release_one)
            take_back_as_release_one(session, entry, failure);
        else
            take_back(session, entry, failure);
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

static playlog_result write_report(struct session *session, uint32_t entry, struct tally report)
{
    struct input input = {.event.type = EVENT_stat, .gamertag = owner_of(session, entry)};
    input.event.stat = (struct stat_event){
        .gamer = session_gamer(session, input.gamertag),
        .name = keyed_index_key(&session->stat_names, entry),
        .kind = report.kind,
        .value = report.value,
    };
    return session_submit(session, &input).result;
}

static playlog_result write_stat(struct session *session, uint32_t entry)
{
    struct stat_reports left = session->stats.items[entry].unwritten;
    while (left.count > 0) {
        playlog_result result = write_report(session, entry, left.items[0]);
        if (result != PLAYLOG_OK) return result;
        left.count--;
        memmove(left.items, left.items + 1, left.count * sizeof *left.items);
        session->stats.items[entry].unwritten = left;
    }
    return PLAYLOG_OK;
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
    struct tally reported = tally_make(it->kind, it->value);
    struct tally last = last_report(&session->stats.items[entry].unwritten);
    if (!combine(&last, reported)) {
        result = write_stat(session, entry);
        if (result != PLAYLOG_OK) return result;
    }

    /* A report that leaves the stat as it is, such as a score below the best, costs no event. */
    const struct seat *seat = session_seat(session, it->seat);
    struct tally before = current_value(session, seat, it->name, entry);
    struct tally after = before;
    tally_apply(&after, reported);
    /* Another machine may have set an account's stat since this one last heard of it. */
    bool may_differ = reported.kind == PLAYLOG_STAT_LATEST &&
                      !session->stats.items[entry].was_reported && seat->kind == SEAT_ACCOUNT &&
                      session_is_since(session, "0.2.0");
    session->stats.items[entry].was_reported = true;
    if (tally_equal(before, after) && !may_differ) return PLAYLOG_OK;

    add_report(&session->stats.items[entry].unwritten, reported);
    list_as_unwritten(session, entry);
    /* If this write fails, the report stays in the buffer for the next. */
    if (meets_threshold(&session->stats.items[entry], after)) write_stat(session, entry);
    return PLAYLOG_OK;
}
