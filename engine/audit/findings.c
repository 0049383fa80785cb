#include "engine/audit/findings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Time services step a clock by seconds, so only a larger step is reported. */
#define CLOCK_STEP_MIN (60 * PLAYLOG_TICKS_PER_SECOND)
#define BURST_WINDOW (60 * PLAYLOG_TICKS_PER_SECOND)

enum {
    BURST_AWARDS = 10,
    BURST_AWARDS_MIN = 5, /* It holds for a small catalog, of which they are most. */
};

static const char *const finding_list[] = {"clockWentBack",   "awardBurst",   "unsupportedAward",
                                           "keyNotInCatalog", "outlier",      "suddenJump",
                                           "submissionRate",  "refutedRating"};
const struct vocabulary finding_words = {finding_list, COUNT_OF(finding_list)};

uint32_t audit_intern(struct audit *audit, struct span text)
{
    if (text.size == 0) return 0;
    uint32_t number = names_intern(&audit->texts, text);
    if (number == 0) audit->failed = true;
    return number;
}

void add_finding(struct audit *audit, enum finding_kind kind, const struct provenance *from,
                 const char *format, ...)
{
    char evidence[3 * PLAYLOG_KEY_MAX];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(evidence, sizeof evidence, format, arguments);
    va_end(arguments);

    struct finding finding = {kind, *from, audit_intern(audit, span_of(evidence))};
    if (array_reserve(&audit->findings, 1))
        array_push(&audit->findings, finding);
    else
        audit->failed = true;
}

void find_clock_step(struct audit *audit, const struct logged_event *logged, playlog_ticks before)
{
    playlog_ticks step = before - logged->event.time;
    if (step < CLOCK_STEP_MIN) return;
    int64_t minutes = (step + CLOCK_STEP_MIN / 2) / CLOCK_STEP_MIN;
    add_finding(audit, FINDING_CLOCK_WENT_BACK,
                &(struct provenance){.position = logged->position, .time = logged->event.time},
                "The clock went back by %" PRId64 " h %" PRId64 " min just before position %" PRIu64
                ".",
                minutes / 60, minutes % 60, logged->position);
}

static void find_unsupported(struct audit *audit, const struct audited_award *award)
{
    struct span stat = audit_text(audit, award->stat);
    struct span key = audit_text(audit, award->from.key);
    uint32_t entry = keyed_index_find(&audit->stat_names, award->from.gamer, stat);
    if (entry == NO_ITEM) {
        add_finding(audit, FINDING_UNSUPPORTED_AWARD, &award->from,
                    "\"%s\" needs the stat \"%s\" at %s, but that was never reported.", key.data,
                    stat.data, decimal_text(award->threshold).text);
        return;
    }
    const struct stat_range *range = &audit->stats.items[entry];
    struct tally best = range->now.kind == PLAYLOG_STAT_MIN ? range->lowest : range->highest;
    if (tally_meets(best, award->threshold)) return;
    add_finding(audit, FINDING_UNSUPPORTED_AWARD, &award->from,
                "\"%s\" needs the stat \"%s\" at %s, but that never got past %s.", key.data,
                stat.data, decimal_text(award->threshold).text,
                decimal_text(tally_number(best)).text);
}

static int compare_by_gamer_and_time(const void *left, const void *right)
{
    const struct provenance *a = left;
    const struct provenance *b = right;
    if (a->gamer != b->gamer) return a->gamer < b->gamer ? -1 : 1;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

static void report_burst(struct audit *audit, struct burst_watch *watch)
{
    struct watched_event first = watch->first;
    struct provenance from = {first.gamer, first.key, .position = first.position,
                              .time = first.time};
    int64_t seconds = llabs(watch->last.time - first.time) / PLAYLOG_TICKS_PER_SECOND + 1;
    add_finding(audit, watch->kind, &from,
                "%" PRIu32 " %s came within %" PRId64 " s, at positions %" PRIu64 " to %" PRIu64
                ".",
                watch->size, watch->kind == FINDING_AWARD_BURST ? "awards" : "ratings", seconds,
                first.position, watch->last.position);
    watch->size = 0;
    watch->oldest = watch->recent.count;
}

static bool is_within_window(const struct watched_event *event, playlog_ticks time)
{
    /* A time may also fall, as when a server gets the backlog of another machine. */
    return event->position != 0 && llabs(time - event->time) <= BURST_WINDOW;
}

/* Leaves in `recent` the events within a minute of this time. Most gamers never have any. */
static bool keep_recent(struct burst_watch *watch, playlog_ticks time)
{
    while (watch->oldest < watch->recent.count &&
           !is_within_window(&watch->recent.items[watch->oldest], time))
        watch->oldest++;
    queue_compact(&watch->recent, &watch->oldest);
    if (!is_within_window(&watch->last, time)) return true;
    if (!array_reserve(&watch->recent, 1)) return false;
    array_push(&watch->recent, watch->last);
    return true;
}

void burst_watch_add(struct audit *audit, struct burst_watch *watch, const struct provenance *from)
{
    audit->failed |= !keep_recent(watch, from->time);
    /* A burst goes on for as long as each window of it is that crowded. */
    bool is_crowded = watch->recent.count - watch->oldest + 1 >= watch->size_min;
    if (!is_crowded && watch->size > 0) report_burst(audit, watch);

    watch->last = (struct watched_event){from->time, from->position, from->gamer, from->key};
    if (!is_crowded) return;
    if (watch->size == 0) watch->first = watch->recent.items[watch->oldest];
    watch->size = watch->size == 0 ? watch->size_min : watch->size + 1;
    watch->oldest++;
}

void burst_watch_end(struct audit *audit, struct burst_watch *watch)
{
    if (watch->size > 0) report_burst(audit, watch);
    free(watch->recent.items);
    *watch = (struct burst_watch){.kind = watch->kind, .size_min = watch->size_min};
}

static void find_award_bursts(struct audit *audit, struct provenance *awards, uint32_t count,
                              uint32_t size_min)
{
    struct burst_watch watch = {.kind = FINDING_AWARD_BURST, .size_min = size_min};
    if (count > 1) qsort(awards, count, sizeof *awards, compare_by_gamer_and_time);
    for (uint32_t i = 0; i < count; i++) {
        burst_watch_add(audit, &watch, &awards[i]);
        if (i + 1 == count || awards[i + 1].gamer != awards[i].gamer)
            burst_watch_end(audit, &watch);
    }
}

/* Returns how many awards within a minute are a burst: ten, or three quarters of the catalog. */
static uint32_t award_burst_size(const struct catalog *catalog)
{
    uint32_t most = catalog->entries.count - catalog->entries.count / 4;
    if (most == 0 || most > BURST_AWARDS) return BURST_AWARDS;
    return most > BURST_AWARDS_MIN ? most : BURST_AWARDS_MIN;
}

/*
 * An import or a new rule rightly brings many awards at once, so those are left out. A rule's award
 * does count if the catalog is so small that the game's own could never make a burst.
 */
static bool counts_for_burst(const struct audited_award *award, uint32_t without_rule,
                             uint32_t burst_size)
{
    if (award->from.source != PLAYLOG_SOURCE_RULE) return award->from.source == PLAYLOG_SOURCE_GAME;
    return without_rule < burst_size && !award->is_by_new_rule;
}

void find_in_awards(struct audit *audit)
{
    const struct catalog *catalog = &audit->state->catalog;
    uint32_t burst_size = award_burst_size(catalog);
    uint32_t without_rule = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        without_rule += catalog->entries.items[i].definition.stat.size == 0;
    ARRAY(struct provenance) played = {0};
    audit->failed |= !array_reserve(&played, audit->awards.count);
    for (uint32_t i = 0; i < audit->awards.count && !audit->failed; i++) {
        const struct audited_award *award = &audit->awards.items[i];
        struct span key = audit_text(audit, award->from.key);
        if (award->from.is_revoked) continue;
        if ((catalog->present || audit->state->chosen_title) && !catalog_find(catalog, key))
            add_finding(
                audit, FINDING_MISSING_KEY, &award->from,
                "\"%s\" was awarded, but the catalog does not have it, so it counts for nothing.",
                key.data);
        if (award->stat && !award->has_other_stats) find_unsupported(audit, award);
        if (counts_for_burst(award, without_rule, burst_size)) array_push(&played, award->from);
    }
    find_award_bursts(audit, played.items, played.count, burst_size);
    free(played.items);
}
