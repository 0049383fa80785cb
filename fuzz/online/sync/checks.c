/* Compares the server, and then each game, with the model. */
#include "fuzz/online/sync/sync.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define ORDER_SHIFT_MAX (300 * PLAYLOG_TICKS_PER_SECOND)

PRINTF_LIKE(2, 3)
static void require(bool holds, const char *format, ...)
{
    if (holds) return;
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    expect_that(false, text);
}

static uint32_t number_of(const struct model_fact *fact)
{
    return (uint32_t)(fact - model.facts.items);
}

static void visit_event(const struct event *event, uint64_t position, fact_visitor *visit)
{
    bool is_rating = event->type == EVENT_synced_rating;
    if (!is_rating && event->type != EVENT_synced_stat) return;
    int64_t value = is_rating ? event->synced_rating.rating : event->synced_stat.value.number.whole;
    uint32_t number = (uint32_t)(value % VALUE_UNIT);
    require(number < model.facts.count && model.facts.items[number].value == value,
            "the server has %" PRId64 ", which nobody earned", value);
    model.facts.items[number].position = position;
    visit(&model.facts.items[number], event);
}

void visit_server_log(fact_visitor *visit)
{
    playlog_error error;
    struct scan scan = scan_after(world.box.log, 0);
    for (const struct commit *commit; scan_next(&scan, &commit, &error) == PLAYLOG_OK && commit;) {
        struct decoder decoder = decoder_of(commit->events);
        uint64_t position = commit->position;
        for (struct event event; decoder_next(&decoder, &event);)
            visit_event(&event, position++, visit);
    }
    scan_free(&scan);
}

static void note_arrival(struct model_fact *fact, const struct event *event)
{
    require(fact->received == 0, "the server has fact %u twice", number_of(fact));
    fact->received = event->time;
    fact->earned = fact->kind == A_RATING ? event->synced_rating.earned : event->synced_stat.earned;
    fact->is_excused = fact->kind == A_RATING && event->synced_rating.late_hours == UINT32_MAX;
    require(!fact->is_excused || (model.restored != 0 &&
                                  fact->earned <= model.restored + model.server_clock_errors.last),
            "fact %u may be late, although no restore can have lost it", number_of(fact));
    counts.excused_ratings += fact->is_excused;
    counts.overtaken_facts += model.arrivals.count > 0 &&
                              model.arrivals.items[model.arrivals.count - 1] > number_of(fact);
    must_append(&model.arrivals, number_of(fact));
}

/* Or else a board or a stat that keeps the latest would keep an earlier value of that game. */
static void check_order(const struct model_fact *fact)
{
    for (const struct model_fact *it = model.facts.items; it < fact; it++) {
        bool is_same_series = it->session == fact->session && it->person == fact->person &&
                              it->is_local == fact->is_local && it->kind == fact->kind &&
                              it->subject == fact->subject;
        require(!is_same_series || it->earned <= fact->earned || model.has_set_server_back ||
                    it->is_in_doubt || fact->is_in_doubt,
                "fact %u is dated %" PRId64 " ticks before fact %u of its session", number_of(fact),
                it->earned - fact->earned, number_of(it));
    }
}

/* To keep a session's order, the server may put a fact a little later, beside one in doubt. */
static bool follows_closely(const struct model_fact *fact, playlog_ticks last_allowed)
{
    if (!model.has_changed_clocks || fact->earned > last_allowed + ORDER_SHIFT_MAX) return false;
    for (const struct model_fact *it = model.facts.items; it < fact; it++) {
        if (it->session == fact->session && it->earned == fact->earned) return true;
    }
    return false;
}

static void check_fact(const struct model_fact *fact)
{
    require(fact->received != 0 || !is_kept(fact), "the server lacks fact %u", number_of(fact));
    counts.lost_facts += fact->received == 0;
    if (fact->received == 0) return;
    struct period allowed = allowed_times(fact);
    if (follows_closely(fact, allowed.last)) allowed.last = fact->earned;
    playlog_ticks error = fact->earned - fact->time - fact->server_clock_error;
    require(fact->earned >= allowed.first && fact->earned <= allowed.last &&
                fact->earned <= fact->received,
            "fact %u%s is misdated by %" PRId64 " ms", number_of(fact),
            fact->is_in_doubt ? ", although in doubt," : "", error / 10000);
    check_order(fact);
    counts.brought_facts += fact->is_local;
    counts.outlived_stores += !is_kept(fact);
    counts.doubtful_times += fact->is_in_doubt;
    counts.exact_times += !fact->is_in_doubt;
    counts.corrected_times += !fact->is_in_doubt && fact->clock_error != fact->server_clock_error;
    counts.times_across_sets += !fact->is_in_doubt && fact->has_waited_through_set;
    counts.times_across_machines += !fact->is_in_doubt && fact->has_waited_elsewhere;
    counts.late_ratings += fact->kind == A_RATING && is_late(fact);
}

static const struct award *award_on_server(uint32_t person, uint32_t award)
{
    return awards_find(&server_title()->awards, server_gamer(person), span_of(key_of_award(award)));
}

static void check_server_award(uint32_t person, uint32_t award)
{
    const struct award *held = award_on_server(person, award);
    playlog_ticks earned = held ? held->earned : 0;
    require(allows_award(person, award, earned), "the server has %s of %s at %" PRId64,
            key_of_award(award), gamertags[person], earned);
    expect((held && held->is_revoked) == model.settings.is_award_revoked[person][award]);
    counts.checked_awards += held && award < AWARDS;
    counts.checked_rule_awards += held && award >= AWARDS;
}

static void compare(const char *place, const char *key, uint32_t person,
                    struct expected_value actual, struct expected_value expected)
{
    require(actual.exists == expected.exists && actual.value == expected.value,
            "%s has %" PRId64 " as %s of %s, and the model %" PRId64, place, actual.value, key,
            gamertags[person], expected.value);
}

static void check_server_row(uint32_t person, uint32_t board, playlog_ticks time)
{
    const struct board *found =
        boards_find_at(&server_title()->boards, span_of(board_keys[board]), 0, time);
    uint32_t row = found ? board_find(found, server_gamer(person)) : NO_ITEM;
    struct expected_value actual = {row != NO_ITEM, row == NO_ITEM ? 0 : board_rating(found, row)};
    compare("the server", board_keys[board], person, actual, expected_row(person, board, time));
}

static const struct server_clock *server_clock(void)
{
    return tables_clock(world.box.dispatcher.executor.state.service->tables);
}

void note_corrections(void)
{
    const struct server_clock *clock = server_clock();
    for (uint32_t i = 0; i < clock->jumps.count; i++) {
        playlog_ticks shift = clock->jumps.items[i].shift;
        require(shift == 0 || model.server_clock_errors.first < model.server_clock_errors.last,
                "the server has corrected a clock that was never set");
        if (shift < model.corrections.first) model.corrections.first = shift;
        if (shift > model.corrections.last) model.corrections.last = shift;
    }
}

/* The log keeps the times that a wrong clock gave, while boards and awards go by corrected ones. */
static void take_corrections(void)
{
    const struct server_clock *clock = server_clock();
    note_corrections();
    FOR_EACH_FACT (fact) {
        if (fact->kind != A_RATING || fact->received == 0) continue;
        struct clock_jump jump = server_clock_jump_at(clock, fact->position);
        fact->received += jump.shift;
        fact->earned = shift_earned(fact->earned, jump, fact->received);
    }
}

void check_server(void)
{
    const char *fault = box_audit(&world.box);
    expect_that(fault == NULL, fault);
    visit_server_log(note_arrival);
    FOR_EACH_FACT (fact) {
        if (fact->kind == A_RATING || fact->kind == A_STAT) check_fact(fact);
    }
    take_corrections();
    FOR_EACH_FACT (fact) {
        if (fact->kind == A_RATING && fact->received != 0)
            check_server_row(fact->person, fact->subject, fact->earned);
    }
    for (uint32_t person = 0; person < PLAYERS; person++) {
        for (uint32_t stat = 0; stat < STATS; stat++) {
            struct tally total =
                stats_get(&server_title()->stats, server_gamer(person), span_of(stat_names[stat]));
            compare("the server", stat_names[stat], person,
                    (struct expected_value){total.is_set, tally_number(total).whole},
                    expected_stat(person, stat));
        }
        for (uint32_t award = 0; award < AWARDS + RULES; award++)
            check_server_award(person, award);
    }
}

void check_progress(playlog_client *client, uint32_t person)
{
    playlog_gamer gamer = playlog_player_gamer(client, (int32_t)person);
    for (uint32_t stat = 0; stat < STATS; stat++) {
        struct expected_value expected = expected_stat(person, stat);
        struct expected_value shown = {expected.exists, 0};
        expect(playlog_get_stat(client, gamer, stat_names[stat], &shown.value) == PLAYLOG_OK);
        compare("a game", stat_names[stat], person, shown, expected);
        counts.checked_stats += expected.exists;
    }
    playlog_achievements *all = NULL;
    expect(playlog_get_achievements(client, gamer, &all) == PLAYLOG_OK);
    for (uint32_t award = 0; award < AWARDS + RULES; award++) {
        const struct award *held = award_on_server(person, award);
        const playlog_achievement *shown = playlog_find_achievement(all, key_of_award(award));
        playlog_ticks earned = held && !held->is_revoked ? held->earned : 0;
        require(shown && shown->earned == (earned != 0) && shown->earned_ticks == earned,
                "a game has %s of %s at %" PRId64 ", and the server at %" PRId64,
                key_of_award(award), gamertags[person], shown ? shown->earned_ticks : -1, earned);
    }
    playlog_free(all);
}

static void check_page(playlog_client *client, uint32_t board, playlog_ticks time)
{
    playlog_query query = {sizeof query, board_keys[board], .season_of = time};
    playlog_page *page = NULL;
    expect(playlog_read_board(client, &query, &page) == PLAYLOG_OK);
    for (uint32_t person = 0; person < PLAYERS; person++) {
        struct expected_value shown = {0};
        for (uint32_t i = 0; i < page->count; i++) {
            if (strcmp(page->entries[i]->gamertag, gamertags[person]) == 0)
                shown = (struct expected_value){true, page->entries[i]->rating};
        }
        compare("a page", board_keys[board], person, shown, expected_row(person, board, time));
        counts.checked_rows += shown.exists;
    }
    for (uint32_t i = 1; i < page->count; i++)
        expect((page->entries[i - 1]->rating < page->entries[i]->rating) ==
               model.settings.boards[board].is_ascending);
    playlog_free(page);
}

/* Reads each season that has a rating. */
void check_boards(playlog_client *client)
{
    int64_t days[BOARDS] = {0};
    FOR_EACH_FACT (fact) {
        if (fact->kind != A_RATING || fact->received == 0) continue;
        bool has_seasons = model.settings.boards[fact->subject].season_days > 0;
        int64_t day = has_seasons ? fact->earned / TICKS_PER_DAY : 1;
        if (day != days[fact->subject]) check_page(client, fact->subject, fact->earned);
        days[fact->subject] = day;
    }
}
