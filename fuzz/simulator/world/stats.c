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
    amount_add(&amount, game->unwritten[person][stat]);
    return amount;
}

static bool amount_equal(struct amount a, struct amount b)
{
    return a.is_set == b.is_set && a.kind == b.kind && a.value == b.value;
}

/* False if no one report has the effect of the two. */
static bool merge_reports(struct amount *earlier, struct amount later)
{
    if (earlier->is_set && later.is_set && earlier->kind != later.kind) return false;
    return amount_add(earlier, later);
}

playlog_result expect_report(struct game *game, uint32_t person, uint32_t stat,
                             struct amount report)
{
    struct amount before = expected_stat(game, person, stat);
    struct amount after = before;
    if (!amount_add(&after, report)) return PLAYLOG_OVERFLOW;

    struct amount *unwritten = &game->unwritten[person][stat];
    struct amount merged = *unwritten;
    if (!merge_reports(&merged, report)) {
        game->spilled = *unwritten;
        *unwritten = (struct amount){0};
        merged = report;
    }
    if (!amount_equal(before, after)) *unwritten = merged;
    return PLAYLOG_OK;
}

void observe_stat(struct game *game, const struct fact *written)
{
    const char *name = stat_name(written->subject);
    const char *gamertag = gamertags[written->person];
    struct amount *due =
        game->spilled.is_set ? &game->spilled : &game->unwritten[written->person][written->subject];
    require(due->is_set, "%s of %s is written, though no report is waiting", name, gamertag);
    require(amount_equal(*due, written->report),
            "%s of %s is written as %s %" PRId64 ", but its reports make %s %" PRId64, name,
            gamertag, stat_kind_words.words[written->report.kind], written->report.value,
            stat_kind_words.words[due->kind], due->value);
    *due = (struct amount){0};
}

/*
 * Lost reports are written again behind those that followed them. Where that order would change
 * the stat, the value that the game reads is written in their place.
 */
static void take_back_stat(struct game *game, const struct fact *newest_lost, uint64_t first_lost)
{
    uint32_t person = newest_lost->person;
    uint32_t stat = newest_lost->subject;
    struct amount again = game->unwritten[person][stat];
    bool can_merge = newest_lost->report.kind != PLAYLOG_STAT_LATEST;
    for (uint32_t i = game->parcels.count; i-- > game->first_unsettled;) {
        const struct fact *fact = &game->parcels.items[i].fact;
        if (!is_stat_in_flight(&game->parcels.items[i], person, stat)) continue;
        can_merge &= fact->report.kind == newest_lost->report.kind;
        if (fact->sequence < first_lost || fact->sequence > newest_lost->sequence) continue;
        struct amount earlier = fact->report;
        can_merge &= merge_reports(&earlier, again);
        again = earlier;
    }
    if (!can_merge) {
        again = expected_stat(game, person, stat);
        if (again.kind != PLAYLOG_STAT_MIN) again.kind = PLAYLOG_STAT_LATEST;
    }
    game->unwritten[person][stat] = again;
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
            require(!game->unwritten[person][stat].is_set, "%s of %s stays unwritten %s",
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
