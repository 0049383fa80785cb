/* A board is worked out afresh from the facts at every look. Seasons come from the C library. */
#include "fuzz/simulator/model/model.h"

#include <stdlib.h>
#include <time.h>

static playlog_ticks ticks_of_date(struct tm date)
{
    return PLAYLOG_TICKS_UNIX_EPOCH + (int64_t)timegm(&date) * PLAYLOG_TICKS_PER_SECOND;
}

struct season season_around(enum board_season length, playlog_ticks time)
{
    if (length == SEASON_NONE) return (struct season){0};
    time_t seconds = (time - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
    struct tm date;
    if (!gmtime_r(&seconds, &date)) give_up("the clock has left the calendar");

    struct tm start = {.tm_year = date.tm_year, .tm_mon = date.tm_mon, .tm_mday = date.tm_mday};
    int days_since_monday = (date.tm_wday + 6) % 7;
    if (length == SEASON_WEEKLY) start.tm_mday -= days_since_monday;
    if (length == SEASON_MONTHLY) start.tm_mday = 1;

    struct tm end = start;
    if (length == SEASON_DAILY) end.tm_mday += 1;
    if (length == SEASON_WEEKLY) end.tm_mday += 7;
    if (length == SEASON_MONTHLY) end.tm_mon += 1;
    return (struct season){ticks_of_date(start), ticks_of_date(end)};
}

const struct ladder *model_ladder(const struct model *model, uint32_t facts, uint32_t board)
{
    for (uint32_t number = facts; number-- > 0;) {
        const struct fact *fact = &model->facts.items[number];
        if (fact->kind == FACT_RULES) return &fact->rules->ladders[board];
    }
    return &default_ladder;
}

bool model_rewrites(const struct model *model, uint32_t number)
{
    const struct fact *fact = &model->facts.items[number];
    if (fact->kind != FACT_RULES) return fact->kind == FACT_RATING_REVOCATION;
    for (const struct fact *earlier = model->facts.items; earlier < fact; earlier++) {
        if (earlier->kind == FACT_RATING &&
            !ladder_equal(model_ladder(model, number, earlier->subject),
                          &fact->rules->ladders[earlier->subject]))
            return true;
    }
    return false;
}

static bool is_better(const struct ladder *ladder, int64_t rating, int64_t other)
{
    return ladder->direction == BOARD_ASCENDING ? rating < other : rating > other;
}

/* A board before it is sorted. */
struct sheet {
    const struct ladder *ladder;
    bool has_place[PEOPLE];
    struct place places[PEOPLE];
};

static struct verdict enter(struct sheet *sheet, const struct fact *fact, uint32_t number)
{
    const struct ladder *ladder = sheet->ladder;
    struct place *place = &sheet->places[fact->person];
    bool had_place = sheet->has_place[fact->person];
    int64_t held = had_place ? place->rating : 0;
    int64_t rating = fact->value;

    if (rating < ladder->minimum || rating > ladder->maximum)
        return (struct verdict){PLAYLOG_OUT_OF_RANGE, false, held};
    if (ladder->keep == KEEP_SUM && __builtin_add_overflow(held, fact->value, &rating))
        return (struct verdict){PLAYLOG_OVERFLOW, false, held};
    if (ladder->keep == KEEP_BEST && had_place && !is_better(ladder, rating, held))
        return (struct verdict){PLAYLOG_OK, false, held};

    uint32_t reached = had_place && rating == held ? place->reached : number;
    *place = (struct place){fact->person, rating, fact->columns, reached};
    sheet->has_place[fact->person] = true;
    return (struct verdict){PLAYLOG_OK, true, rating};
}

static struct sheet fill_sheet(const struct model *model, struct horizon horizon, uint32_t board,
                               int32_t mode, playlog_ticks time)
{
    bool *is_revoked = must_allocate(horizon.facts, sizeof *is_revoked);
    for (uint32_t number = 0; number < horizon.settled; number++) {
        const struct fact *fact = &model->facts.items[number];
        if (fact->kind == FACT_RATING_REVOCATION) is_revoked[fact->subject] = !fact->undoes;
    }

    struct sheet sheet = {.ladder = model_ladder(model, horizon.settled, board)};
    struct season season = season_around(sheet.ladder->season, time);
    for (uint32_t number = 0; number < horizon.facts; number++) {
        const struct fact *fact = &model->facts.items[number];
        if (fact->kind == FACT_RESET) sheet.has_place[fact->person] = false;
        if (fact->kind != FACT_RATING || fact->subject != board || fact->mode != mode) continue;
        bool is_in_season =
            season.end == 0 || (fact->time >= season.start && fact->time < season.end);
        if (is_in_season && !is_revoked[number]) enter(&sheet, fact, number);
    }
    free(is_revoked);
    return sheet;
}

static bool ranks_above(const struct ladder *ladder, const struct place *a, const struct place *b)
{
    if (a->rating == b->rating) return a->reached < b->reached;
    return is_better(ladder, a->rating, b->rating);
}

struct table model_table(const struct model *model, struct horizon horizon, uint32_t board,
                         int32_t mode, playlog_ticks time)
{
    struct sheet sheet = fill_sheet(model, horizon, board, mode, time);
    struct table table = {0};
    for (uint32_t person = 0; person < PEOPLE; person++) {
        if (!sheet.has_place[person]) continue;
        uint32_t above = 0;
        for (uint32_t other = 0; other < PEOPLE; other++) {
            above += sheet.has_place[other] &&
                     ranks_above(sheet.ladder, &sheet.places[other], &sheet.places[person]);
        }
        table.places[above] = sheet.places[person];
        table.count++;
    }
    return table;
}

struct verdict model_rating_verdict(const struct model *model, struct horizon horizon)
{
    const struct fact *rating = &model->facts.items[horizon.facts];
    struct sheet sheet = fill_sheet(model, horizon, rating->subject, rating->mode, rating->time);
    return enter(&sheet, rating, horizon.facts);
}
