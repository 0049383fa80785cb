/* The rounds of ranked matches, and the vote on their ratings. */
#include "service/rules/progress/progress.h"

#include <stdlib.h>

enum {
    FORGOTTEN_AT_ONCE = 8,
    SETTLED_AT_ONCE = 128, /* by one request of the server's own */
};

void open_round(struct request_context *context, struct span match, uint32_t revision)
{
    struct encoder roster = {0};
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, member, of_match, .match = match)) {
        struct event part = {.type = EVENT_argument,
                             .argument = {.number = it->gamer, .text = it->machine}};
        context->has_failed |= !encoder_put(&roster, &part);
    }
    PUT(context, round, .match = match, .revision = revision, .title = context->title,
        .roster = buffer_span(&roster.bytes), .opened = context->now);
    buffer_free(&roster.bytes);
}

/* These two leave the clock's jumps out, so that one neither ends a round nor keeps it open. */
static int64_t stirred_at(struct tables *tables, const struct round_event *round)
{
    return tables_clock(tables)->wall != 0 ? row_time(tables, round) : round->stirred;
}

static int64_t opened_at(struct tables *tables, const struct round_event *round)
{
    if (tables_clock(tables)->wall == 0) return round->opened;
    int64_t open_for = round->stirred - round->opened;
    bool is_known = open_for >= 0 && open_for <= A_WEEK;
    return row_time(tables, round) - (is_known ? open_for : 0);
}

static bool is_forgotten(const struct request_context *context, const struct round_event *round)
{
    return round->is_resolved && context->now - stirred_at(context->tables, round) >= A_DAY;
}

static const struct round_event *latest_round(const struct request_context *context,
                                              struct span match, int64_t revision)
{
    const struct round_event *it = NULL;
    const struct round_event *latest = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, round, of_match, .match = match)) {
        bool counts =
            it->title == context->title && it->revision <= revision && !is_forgotten(context, it);
        if (counts && (!latest || it->revision > latest->revision)) latest = it;
    }
    return latest;
}

void end_round(struct request_context *context, struct span match)
{
    const struct round_event *latest = latest_round(context, match, INT32_MAX);
    if (!latest || latest->is_resolved) return;
    struct round_event ended = *latest;
    ended.has_ended = true;
    ended.stirred = context->now;
    PUT_BODY(context, round, ended);
}

void abandon_round(struct request_context *context, const struct match_event *match)
{
    const struct round_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, round, of_match, .match = match->id)) {
        if (it->has_ended || it->is_resolved) continue;
        struct round_event abandoned = *it;
        abandoned.stirred = context->now;
        PUT_BODY(context, round, abandoned);
    }
}

struct span machine_in_round(const struct round_event *round, gamer_id gamer)
{
    struct decoder roster = decoder_of(round->roster);
    for (struct event part; decoder_next(&roster, &part);) {
        if (part.type == EVENT_argument && part.argument.number == gamer) return part.argument.text;
    }
    return (struct span){0};
}

enum wire_code find_round(const struct request_context *context, struct span match,
                          int64_t revision, const struct round_event **round)
{
    *round = latest_round(context, match, revision);
    if (!*round) return CODE_NOT_FOUND;
    return machine_in_round(*round, context->caller).size > 0 ? CODE_OK : CODE_NOT_AUTHORIZED;
}

static int compare_rows(const struct entry_event *a, const struct entry_event *b)
{
    if (a->gamer != b->gamer) return a->gamer < b->gamer ? -1 : 1;
    if (a->mode != b->mode) return a->mode < b->mode ? -1 : 1;
    return span_compare(a->board, b->board);
}

/* Orders entries by row, and then by value. */
static int compare_entries(const void *left, const void *right)
{
    const struct entry_event *a = left;
    const struct entry_event *b = right;
    int order = compare_rows(a, b);
    if (order == 0) order = (a->rating > b->rating) - (a->rating < b->rating);
    return order ? order : span_compare(a->columns, b->columns);
}

/* The entries are sorted, so that two reports of the same rows have the same bytes. */
static bool encode_report(const struct request_context *context, const struct event *given,
                          uint32_t given_count, struct encoder *report)
{
    struct entry_event entries[PROTOCOL_ENTRIES_MAX] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < given_count && i < PROTOCOL_ENTRIES_MAX; i++) {
        const struct entry_event *entry = &given[i].entry;
        const struct board_event *board = board_or_template(context, entry->board, entry->mode);
        if (board && !board->arbitrated) continue;
        entries[count] = *entry;
        /* The machines may be of versions that have different keys for the board. */
        entries[count++].board = current_board_key(context, entry->board);
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (uint32_t i = 0; i < count; i++) {
        if (!encoder_put(report, &(struct event){.type = EVENT_entry, .entry = entries[i]}))
            return false;
    }
    return true;
}

static enum wire_code store_report(struct request_context *context, const struct round_event *round,
                                   struct span entries)
{
    struct round_report_event report = {false, round->match, round->revision,
                                        machine_in_round(round, context->caller), entries};
    const struct round_report_event *earlier =
        table_find(context->tables, TABLE_round_report, &report);
    if (earlier) return span_equal(earlier->entries, entries) ? CODE_OK : CODE_INVALID_STATE;
    PUT_BODY(context, round_report, report);
    struct round_event stirred = *round;
    stirred.stirred = context->now;
    if (!round->is_resolved) PUT_BODY(context, round, stirred);
    return CODE_OK;
}

enum wire_code file_report(struct request_context *context, const struct round_event *round,
                           const struct event *entries, uint32_t count)
{
    struct encoder report = {0};
    enum wire_code code = encode_report(context, entries, count, &report)
                              ? store_report(context, round, buffer_span(&report.bytes))
                              : CODE_INTERNAL_ERROR;
    buffer_free(&report.bytes);
    return code;
}

static bool have_all_reported(const struct request_context *context,
                              const struct round_event *round)
{
    struct decoder roster = decoder_of(round->roster);
    for (struct event part; decoder_next(&roster, &part);) {
        if (!FIND_ROW(context->tables, round_report, .match = round->match,
                      .revision = round->revision, .machine = part.argument.text))
            return false;
    }
    return true;
}

/* The entries are sorted, so a value that more than half have sent is the one in the middle. */
static void submit_majorities(struct request_context *context, const struct entry_event *entries,
                              uint32_t count, playlog_ticks played)
{
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_rows(&entries[start], &entries[end]) == 0)
            end++;
        const struct entry_event *middle = &entries[(start + end) / 2];
        uint32_t agreeing = 0;
        for (uint32_t i = start; i < end; i++)
            agreeing += compare_entries(&entries[i], middle) == 0;
        if (2 * agreeing > end - start) submit_played_entry(context, middle, played);
    }
}

/* The clock may have been behind when the round opened, and set right since. */
static playlog_ticks played_at(const struct request_context *context,
                               const struct round_event *round)
{
    playlog_ticks opened = PLAYLOG_TICKS_UNIX_EPOCH + round->opened * PLAYLOG_TICKS_PER_SECOND;
    struct clock_jump last = server_clock_jump_at(tables_clock(context->tables), UINT64_MAX);
    bool was_behind = last.is_undone && last.step > 0 && opened + last.step <= last.wall;
    return was_behind ? opened + last.step : opened;
}

static enum wire_code resolve(struct request_context *context, const struct round_event *round)
{
    struct walker reports = SOME_ROWS(context->tables, round_report, of_round,
                                      .match = round->match, .revision = round->revision);
    ARRAY(struct entry_event) entries = {0};
    if (!array_reserve(&entries, reports.count * PROTOCOL_ENTRIES_MAX + 1))
        return CODE_INTERNAL_ERROR;
    const struct round_report_event *report = NULL;
    FOR_EACH_ROW (report, reports) {
        struct decoder decoder = decoder_of(report->entries);
        for (struct event part; entries.count < entries.capacity && decoder_next(&decoder, &part);)
            array_push(&entries, part.entry);
    }
    if (entries.count > 1)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    submit_majorities(context, entries.items, entries.count, played_at(context, round));
    free(entries.items);

    struct round_event resolved = *round;
    resolved.is_resolved = true;
    resolved.stirred = context->now;
    PUT_BODY(context, round, resolved);
    return CODE_OK;
}

static void forget_old_rounds(struct request_context *context)
{
    uint32_t forgotten = 0;
    const struct round_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, round, of_title, .title = context->title,
                                .is_resolved = true)) {
        if (!is_forgotten(context, it) || forgotten++ == FORGOTTEN_AT_ONCE) return;
        REMOVE_ALL(context, round_report, of_round, .match = it->match, .revision = it->revision);
        REMOVE(context, round, it);
    }
}

enum wire_code resolve_if_complete(struct request_context *context, const struct round_event *round)
{
    if (round && !round->is_resolved && have_all_reported(context, round))
        REQUIRE(resolve(context, round));
    forget_old_rounds(context);
    return CODE_OK;
}

/* A round with no report keeps its whole day, as its machines may only be out of reach. */
static int64_t settlement_of(struct tables *tables, const struct round_event *round)
{
    int64_t after_day = opened_at(tables, round) + A_DAY + 1;
    int64_t after_grace = stirred_at(tables, round) + ROUND_GRACE_SECONDS + 1;
    bool is_over = round->has_ended || !FIND_ROW(tables, match, .id = round->match);
    if (!is_over || after_grace > after_day) return after_day;
    struct walker reports = SOME_ROWS(tables, round_report, of_round, .match = round->match,
                                      .revision = round->revision);
    return reports.count > 0 ? after_grace : after_day;
}

int64_t next_settlement(struct tables *tables, uint32_t title)
{
    int64_t next = INT64_MAX;
    const struct round_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(tables, round, of_title, .title = title)) {
        int64_t due = settlement_of(tables, it);
        if (due < next) next = due;
    }
    return next;
}

enum wire_code handle_server_settle(struct request_context *context)
{
    uint32_t settled = 0;
    const struct round_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, round, of_title, .title = context->title)) {
        if (settlement_of(context->tables, it) > context->now) continue;
        REQUIRE(resolve(context, it));
        forget_old_rounds(context);
        if (++settled == SETTLED_AT_ONCE) break;
    }
    return CODE_OK;
}
