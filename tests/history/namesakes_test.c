/* Release one could store a profile twice, as "Pell" and "pell". Opening a game joins the two. */
#include "engine/corrections/correction.h"
#include "tests/recovery/search.h"
#include "tests/recovery/specimen.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(namesakes);

#define ON_STORE "--store", "store"

static playlog_error error;

/* Like a second game of release one, this session takes the name for a new one. */
static void play_as_second_gamer(void)
{
    const struct event events[] = {
        {.type = EVENT_award, .award = {1, GAMER_PROVISIONAL, span_of("dusk")}},
        {.type = EVENT_rating, .rating = {1, GAMER_PROVISIONAL, span_of("points"), .rating = 7}},
        {.type = EVENT_rating, .rating = {1, GAMER_PROVISIONAL, span_of("points"), .rating = 900}},
        {.type = EVENT_stat,
         .stat = {GAMER_PROVISIONAL, span_of("laps"), PLAYLOG_STAT_SUM, .value.number.whole = 7}},
    };
    struct correction session;
    struct history history = {0};
    struct span name = span_of("quillon");
    assert_done(log_open("store", LOG_EXISTING, &history.log, &error));
    assert_done(correction_begin(&session, history, NULL, &error));
    for (size_t i = 0; i < COUNT_OF(events); i++)
        assert_done(correction_add(&session, events[i], &name));
    assert_done(correction_end(&session, PLAYLOG_OK));
    log_close(history.log);
}

static const char *position_of(const char *type, const char *part)
{
    static char position[24];
    const char *lines = tool_output("log", "--type", type, "--json", ON_STORE);
    const char *line = strstr(lines, part);
    cr_assert_not_null(line, "%s", lines);
    while (line > lines && line[-1] != '\n')
        line--;
    cr_assert_eq(sscanf(line, "{\"position\":%23[0-9]", position), 1);
    return position;
}

static void given_two_gamers(void)
{
    write_quoted("GamerServices/Leaderboards.json", "[{'key':'points','keep':'sum'}]");
    play_award("store", "Quillon", "dawn");
    play_rating("store", "Quillon", "points", 4);
    play_stat("store", "Quillon", "laps", 4);
    play_as_second_gamer();
    assert_contains(visible_state("store"), "award quillon dusk");
}

Test(namesakes, their_progress_becomes_one_gamers_under_either_spelling)
{
    given_two_gamers();
    write_quoted("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'quillon'}]}");
    play_stat("store", "quillon", "laps", 100);
    const char *joined = "award Quillon dawn\naward Quillon dusk\nrow points 1 Quillon 911\n"
                         "stat Quillon laps 111\n";
    cr_assert_str_eq(visible_state("store"), joined);
    expect_json(tool_json("state", ON_STORE), "gamers", "1");
    expect_json(tool_json("achievements", "quillon", ON_STORE), "1.rarity", "1.0");
    expect_json(tool_json("why", "Quillon", "dusk", ON_STORE), "cause", "'earned'");
    expect_json(tool_json("replay", ON_STORE), "identical", "true");

    tool_output("compact", ON_STORE);
    cr_assert_str_eq(visible_state("store"), joined);
    assert_ok(playlog_close(open_store("store")));
    const char *joinings = tool_output("log", "--type", "namesake", ON_STORE);
    cr_expect_str_eq(strchr(joinings, '\n'), "\n", "%s", joinings);
}

Test(namesakes, what_the_second_gamer_earned_can_be_revoked)
{
    given_two_gamers();
    /* The first is decided while they are two, and the second once they are one. */
    tool_output("revoke", "--position", position_of("rating", "\"rating\":900"), "--reason", "r",
                ON_STORE);
    tool_output("revoke", "--position", position_of("award", "dusk"), "--reason", "r", ON_STORE);
    cr_assert_str_eq(visible_state("store"),
                     "award Quillon dawn\nrow points 1 Quillon 11\nstat Quillon laps 11\n");
}

Test(namesakes, both_are_forgotten_together)
{
    given_two_gamers();
    play_award("store", "Ada", "dawn");
    tool_output("forget", "Quillon", "--yes", ON_STORE);
    cr_assert_str_eq(visible_state("store"), "award Ada dawn\n");
    cr_expect_null(file_holding("store", "uillon"));
}
