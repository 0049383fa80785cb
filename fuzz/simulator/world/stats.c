/* What a game's stat reports must come to, and which awards they must unlock. */
#include "fuzz/simulator/world/world.h"

#include <stdlib.h>

static bool is_stat_in_flight(const struct parcel *parcel, uint32_t person, uint32_t stat)
{
    const struct fact *fact = &parcel->fact;
    return !parcel->is_settled && fact->kind == FACT_STAT && fact->person == person &&
           fact->subject == stat;
}

struct amount expected_stat(const struct game *game, uint32_t person, uint32_t stat)
{
    struct amount amount = game->view.amounts[person][stat];
    for (uint32_t i = game->first_unsettled; i < game->parcels.count; i++) {
        const struct parcel *parcel = &game->parcels.items[i];
        if (is_stat_in_flight(parcel, person, stat)) amount_add(&amount, parcel->fact.report);
    }
    const struct reports *unwritten = &game->unwritten[person][stat];
    for (uint32_t i = 0; i < unwritten->count; i++)
        amount_add(&amount, unwritten->items[i]);
    return amount;
}

static bool amount_equal(struct amount a, struct amount b)
{
    return a.is_set == b.is_set && a.kind == b.kind && a.value == b.value && a.weight == b.weight;
}

/* False if no one report has the effect of the two. */
static bool merge_reports(struct amount *earlier, struct amount later)
{
    if (earlier->is_set && later.is_set && earlier->kind != later.kind) return false;
    return amount_add(earlier, later);
}

static bool merge_into_last(struct reports *reports, struct amount report)
{
    return reports->count > 0 && merge_reports(&reports->items[reports->count - 1], report);
}

/* False if there is no room. */
static bool append_report(struct reports *reports, struct amount report)
{
    if (merge_into_last(reports, report)) return true;
    if (reports->count == STAT_REPORTS_MAX) return false;
    reports->items[reports->count++] = report;
    return true;
}

playlog_result expect_report(struct game *game, uint32_t person, uint32_t stat,
                             struct amount report)
{
    struct amount before = expected_stat(game, person, stat);
    struct amount after = before;
    if (!amount_add(&after, report)) return PLAYLOG_OVERFLOW;

    struct reports *unwritten = &game->unwritten[person][stat];
    struct reports merged = *unwritten;
    if (!merge_into_last(&merged, report)) {
        game->spilled = *unwritten;
        unwritten->count = 0;
        merged = (struct reports){1, {report}};
    }
    if (!amount_equal(before, after)) *unwritten = merged;
    return PLAYLOG_OK;
}

void observe_stat(struct game *game, const struct fact *written)
{
    const char *name = stat_name(written->subject);
    const char *gamertag = gamertags[written->person];
    struct reports *waiting = game->spilled.count > 0
                                  ? &game->spilled
                                  : &game->unwritten[written->person][written->subject];
    const struct amount *due = waiting->items;
    require(waiting->count > 0, "%s of %s is written, though no report is waiting", name, gamertag);
    require(amount_equal(*due, written->report),
            "%s of %s is written as %s %s, but its reports make %s %s", name, gamertag,
            stat_kind_words.words[written->report.kind], BILLIONTHS_TEXT(written->report.value),
            stat_kind_words.words[due->kind], BILLIONTHS_TEXT(due->value));
    waiting->count--;
    memmove(waiting->items, waiting->items + 1, waiting->count * sizeof *due);
}

/* The reports that take a stat from one amount to another, by an addition if none of them set it.
 */
static struct reports net_change(struct amount from, struct amount to, bool was_set)
{
    struct amount difference = {true, PLAYLOG_STAT_SUM, .value = amount_number(to)};
    if (was_set || amount_number(from) == billionths_of(decimal_of(INT64_MIN)) ||
        !amount_add(&difference,
                    (struct amount){true, PLAYLOG_STAT_SUM, .value = -amount_number(from)}))
        difference = (struct amount){true, PLAYLOG_STAT_LATEST, .value = amount_number(to)};
    if (to.kind == PLAYLOG_STAT_AVERAGE) return (struct reports){2, {difference, to}};
    struct amount stays_minimum = {true, PLAYLOG_STAT_MIN,
                                   .value = billionths_of(decimal_of(INT64_MAX))};
    return (struct reports){to.kind == PLAYLOG_STAT_MIN ? 2 : 1, {difference, stays_minimum}};
}

/*
 * Lost reports are written again as they were. If others have overtaken them, and the order
 * matters, their net change is written. A later report that sets the stat makes them needless.
 */
static void take_back_stat(struct game *game, const struct fact *newest_lost, uint64_t first_lost)
{
    uint32_t person = newest_lost->person;
    uint32_t stat = newest_lost->subject;
    struct amount without = game->view.amounts[person][stat];
    struct reports again = {0};
    uint32_t lost_kinds = 0;
    uint32_t later_kinds = 0;
    bool fits = true;
    for (uint32_t i = game->first_unsettled; i < game->parcels.count; i++) {
        const struct fact *fact = &game->parcels.items[i].fact;
        if (!is_stat_in_flight(&game->parcels.items[i], person, stat)) continue;
        if (fact->sequence >= first_lost && fact->sequence <= newest_lost->sequence) {
            fits &= append_report(&again, fact->report);
            lost_kinds |= 1U << fact->report.kind;
            continue;
        }
        amount_add(&without, fact->report);
        if (lost_kinds) later_kinds |= 1U << fact->report.kind;
    }
    if (later_kinds & 1U << PLAYLOG_STAT_LATEST) return;
    bool is_one_kind = later_kinds == lost_kinds && (lost_kinds & (lost_kinds - 1)) == 0;
    struct reports *unwritten = &game->unwritten[person][stat];
    for (uint32_t i = 0; i < unwritten->count; i++) {
        fits &= append_report(&again, unwritten->items[i]);
        lost_kinds |= 1U << unwritten->items[i].kind;
    }
    if (!fits || (later_kinds && !is_one_kind))
        again = net_change(without, expected_stat(game, person, stat),
                           lost_kinds & 1U << PLAYLOG_STAT_LATEST);
    *unwritten = again;
}

void take_back_stats(struct game *game, uint64_t first_lost, uint64_t last_lost)
{
    uint32_t stats = world.model.cast->stats.all.count;
    bool *is_done = must_allocate((size_t)PEOPLE * stats, sizeof *is_done);
    for (uint32_t i = game->parcels.count; i-- > game->first_unsettled;) {
        const struct fact *fact = &game->parcels.items[i].fact;
        if (fact->kind != FACT_STAT || fact->sequence < first_lost || fact->sequence > last_lost)
            continue;
        bool *done = &is_done[fact->person * stats + fact->subject];
        if (!*done) take_back_stat(game, fact, first_lost);
        *done = true;
    }
    free(is_done);
}

void require_stats_written(const struct game *game, const char *when)
{
    for (uint32_t person = 0; person < PEOPLE; person++) {
        for (uint32_t stat = 0; stat < world.model.cast->stats.all.count; stat++)
            require(game->unwritten[person][stat].count == 0, "%s of %s stays unwritten %s",
                    stat_name(stat), gamertags[person], when);
    }
}

static uint32_t find_unlock(const struct game *game, uint32_t person, uint32_t key)
{
    for (uint32_t i = 0; i < game->unlocks_due.count; i++) {
        const struct unlock *due = &game->unlocks_due.items[i];
        if (due->person == person && due->key == key) return i;
    }
    return NONE;
}

void expect_unlocks(struct game *game, uint32_t person, uint32_t stat)
{
    for (uint32_t key = 0; key < world.model.cast->keys.all.count; key++) {
        const struct trophy *trophy = &game->title->trophies[key];
        if (trophy->stat == NONE || (stat != NONE && trophy->stat != stat)) continue;
        struct amount amount = game->view.amounts[person][trophy->stat];
        if (amount_meets(amount, trophy->threshold) && find_unlock(game, person, key) == NONE)
            must_append(&game->unlocks_due, (struct unlock){person, key});
    }
}

void expect_all_unlocks(struct game *game)
{
    for (uint32_t person = 0; person < PEOPLE; person++)
        expect_unlocks(game, person, NONE);
}

static bool has_or_awaits(const struct game *game, uint32_t person, uint32_t key)
{
    return game->view.holdings[person][key].is_awarded ||
           parcel_in_flight(game, FACT_AWARD, person, key) != NONE;
}

void observe_unlock(struct game *game, uint32_t person, uint32_t key)
{
    require(find_unlock(game, person, key) != NONE, "%s unlocks for %s, whose stat falls short",
            key_name(key), gamertags[person]);
    require(!has_or_awaits(game, person, key), "%s unlocks for %s a second time", key_name(key),
            gamertags[person]);
    count(COUNT_UNLOCKS);
}

void require_unlocks_made(struct game *game)
{
    for (uint32_t i = 0; i < game->unlocks_due.count; i++) {
        const struct unlock *due = &game->unlocks_due.items[i];
        bool was_reset =
            !game->view.amounts[due->person][game->title->trophies[due->key].stat].is_set;
        require(was_reset || has_or_awaits(game, due->person, due->key),
                "the stat of %s met the threshold of %s, which did not unlock",
                gamertags[due->person], key_name(due->key));
    }
    game->unlocks_due.count = 0;
}
