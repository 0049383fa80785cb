#include "service/rules/progress/arbitration.h"

#include "service/rules/progress/progress.h"

#include <stdlib.h>

enum {
    GRACE_SECONDS = 60,
    RESOLVED_AT_ONCE = 8,
};

void open_round(struct call *call, struct span match, uint32_t revision)
{
    struct encoder roster = {0};
    const struct member_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, member, of_match, .match = match)) {
        struct event part = {.type = EVENT_argument,
                             .argument = {.number = it->gamer, .text = it->machine}};
        call->has_failed |= !encoder_put(&roster, &part);
    }
    PUT(call, round, .match = match, .revision = revision, .title = call->title,
        .roster = buffer_span(&roster.bytes), .opened = call->now);
    buffer_free(&roster.bytes);
}

static bool is_forgotten(const struct call *call, const struct round_event *round)
{
    return round->is_resolved && call->now - round->stirred >= A_DAY;
}

static const struct round_event *latest_round(const struct call *call, struct span match,
                                              int64_t revision)
{
    const struct round_event *it = NULL;
    const struct round_event *latest = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, round, of_match, .match = match)) {
        bool counts =
            it->title == call->title && it->revision <= revision && !is_forgotten(call, it);
        if (counts && (!latest || it->revision > latest->revision)) latest = it;
    }
    return latest;
}

void end_round(struct call *call, struct span match)
{
    const struct round_event *latest = latest_round(call, match, INT32_MAX);
    if (!latest || latest->is_resolved) return;
    struct round_event ended = *latest;
    ended.has_ended = true;
    ended.stirred = call->now;
    PUT_BODY(call, round, ended);
}

struct span machine_in_round(const struct round_event *round, gamer_id gamer)
{
    struct decoder roster = decoder_of(round->roster);
    for (struct event part; decoder_next(&roster, &part);) {
        if (part.type == EVENT_argument && part.argument.number == gamer) return part.argument.text;
    }
    return (struct span){0};
}

enum wire_code find_round(const struct call *call, const struct round_event **round)
{
    REQUIRE(FAULT_OF(call, arbitration));
    *round = latest_round(call, TEXT_OF(call, arbitration), NUMBER_OF(call, arbitration));
    if (!*round) return CODE_NOT_FOUND;
    return machine_in_round(*round, call->caller).size > 0 ? CODE_OK : CODE_NOT_AUTHORIZED;
}

static int compare_rows(const struct entry_event *a, const struct entry_event *b)
{
    if (a->gamer != b->gamer) return a->gamer < b->gamer ? -1 : 1;
    if (a->mode != b->mode) return a->mode < b->mode ? -1 : 1;
    return span_compare(a->board, b->board);
}

/* By row, and then by value. */
static int compare_entries(const void *left, const void *right)
{
    const struct entry_event *a = left;
    const struct entry_event *b = right;
    int order = compare_rows(a, b);
    if (order == 0) order = (a->rating > b->rating) - (a->rating < b->rating);
    return order ? order : span_compare(a->columns, b->columns);
}

/* Sorted, so that two reports of the same rows are the same bytes. */
static bool encode_report(const struct call *call, struct encoder *report)
{
    struct entry_event entries[ENTRIES_MAX] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < COUNT_IN(call, entries) && i < ENTRIES_MAX; i++) {
        const struct entry_event *entry = &ITEMS_OF(call, entries)[i].entry;
        if (board_or_pattern(call, entry->board, entry->mode)->arbitrated)
            entries[count++] = *entry;
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (uint32_t i = 0; i < count; i++) {
        if (!encoder_put(report, &(struct event){.type = EVENT_entry, .entry = entries[i]}))
            return false;
    }
    return true;
}

static enum wire_code keep_report(struct call *call, const struct round_event *round,
                                  struct span entries)
{
    struct round_report_event report = {false, round->match, round->revision,
                                        machine_in_round(round, call->caller), entries};
    const struct round_report_event *earlier =
        table_find(call->tables, TABLE_round_report, &report);
    if (earlier) return span_equal(earlier->entries, entries) ? CODE_OK : CODE_INVALID_STATE;
    PUT_BODY(call, round_report, report);
    struct round_event stirred = *round;
    stirred.stirred = call->now;
    if (!round->is_resolved) PUT_BODY(call, round, stirred);
    return CODE_OK;
}

enum wire_code file_report(struct call *call, const struct round_event *round)
{
    struct encoder report = {0};
    enum wire_code code = encode_report(call, &report)
                              ? keep_report(call, round, buffer_span(&report.bytes))
                              : CODE_INTERNAL_ERROR;
    buffer_free(&report.bytes);
    return code;
}

static bool have_all_reported(const struct call *call, const struct round_event *round)
{
    struct decoder roster = decoder_of(round->roster);
    for (struct event part; decoder_next(&roster, &part);) {
        if (!FIND_ROW(call->tables, round_report, .match = round->match,
                      .revision = round->revision, .machine = part.argument.text))
            return false;
    }
    return true;
}

/* Sorted, a value that more than half have sent is the one in the middle. */
static void submit_majorities(struct call *call, const struct entry_event *entries, uint32_t count)
{
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_rows(&entries[start], &entries[end]) == 0)
            end++;
        const struct entry_event *middle = &entries[(start + end) / 2];
        uint32_t agreeing = 0;
        for (uint32_t i = start; i < end; i++)
            agreeing += compare_entries(&entries[i], middle) == 0;
        if (2 * agreeing > end - start) submit_entry(call, middle);
    }
}

static enum wire_code resolve(struct call *call, const struct round_event *round)
{
    struct walker reports = SOME_ROWS(call->tables, round_report, of_round, .match = round->match,
                                      .revision = round->revision);
    ARRAY(struct entry_event) entries = {0};
    if (!array_reserve(&entries, reports.count * ENTRIES_MAX + 1)) return CODE_INTERNAL_ERROR;
    const struct round_report_event *report = NULL;
    FOR_EACH_ROW (report, reports) {
        struct decoder decoder = decoder_of(report->entries);
        for (struct event part; entries.count < entries.capacity && decoder_next(&decoder, &part);)
            array_push(&entries, part.entry);
    }
    if (entries.count > 1)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    submit_majorities(call, entries.items, entries.count);
    free(entries.items);

    struct round_event resolved = *round;
    resolved.is_resolved = true;
    resolved.stirred = call->now;
    PUT_BODY(call, round, resolved);
    return CODE_OK;
}

static void forget_old_rounds(struct call *call)
{
    uint32_t forgotten = 0;
    const struct round_event *it = NULL;
    FOR_EACH_ROW (
        it, SOME_ROWS(call->tables, round, of_title, .title = call->title, .is_resolved = true)) {
        if (!is_forgotten(call, it) || forgotten++ == RESOLVED_AT_ONCE) return;
        REMOVE_ALL(call, round_report, of_round, .match = it->match, .revision = it->revision);
        REMOVE(call, round, it);
    }
}

enum wire_code resolve_due_rounds(struct call *call, const struct round_event *named)
{
    uint32_t resolved = 0;
    if (named && !named->is_resolved && have_all_reported(call, named)) {
        REQUIRE(resolve(call, named));
        resolved++;
    }
    const struct round_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, round, of_title, .title = call->title)) {
        bool is_due = (it->has_ended && call->now - it->stirred > GRACE_SECONDS) ||
                      call->now - it->opened > A_DAY;
        if (is_due && resolved++ < RESOLVED_AT_ONCE) REQUIRE(resolve(call, it));
    }
    forget_old_rounds(call);
    return CODE_OK;
}
