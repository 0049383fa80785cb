/* What the console's pages show, and what their actions do. */
#include "engine/text/text.h"
#include "events/util/calendar.h"
#include "io/system.h"
#include "tests/recovery/search.h"
#include "tests/replay/tool.h"
#include "tests/service/console/given.h"

#include <sys/resource.h>

static struct visitor mira;

static void enter(void)
{
    console_enter();
    mira = web_sign_in((struct visitor){0}, "mira");
}

SERVICE_SUITE_FROM(console_pages, enter);

#define act(form, ...)                                                       \
    do {                                                                     \
        struct web_page answer = web_post(&mira, text(__VA_ARGS__), (form)); \
        cr_assert_eq(answer.status, 303, "%s", answer.body);                 \
    } while (0)

/* The operator's session ends in that time. */
static void wait_days(int days)
{
    pass_days(days);
    mira = web_sign_in((struct visitor){0}, "mira");
}

static struct player on_version(const char *gamertag, const char *version)
{
    struct player account = new_account(gamertag);
    account.title_version = version;
    return signed_in(&account, GAME);
}

Test(console_pages, the_overview_counts_players_by_day)
{
    wren = new_player("Wren");
    pell = new_player("Pell");
    const char *first_day = text("%s", date_text(clock_read_shifted().wall).text);
    wait_days(2);
    sign_in_again(&wren);
    sync_award(&wren, "win");
    moss = new_player("Moss");
    const char *page = page_text(&mira, "/");
    expect_contains(page, "3 Players");
    expect_contains(page, "3 Active in 30 days");
    expect_contains(page, text("%s: 2 active, 2 new", first_day));
    expect_contains(page, text("%s: 2 active, 1 new", date_text(clock_read_shifted().wall).text));
    expect_contains(page, "The store has had no problem");
}

Test(console_pages, the_overview_tells_of_a_failed_write_and_an_action_that_fails_says_so)
{
    wren = new_player("Wren");
    const char *grant = text("/do/grant?id=%d&key=win", player_number(&mira, &wren));
    server_limit(RLIMIT_FSIZE, 1024);
    refused("INTERNAL_ERROR", &wren, "profile.setGamerZone", "{'gamerZone':'pro'}");
    expect_contains(web_post(&mira, grant, "reason=lost").body,
                    "Nothing was changed. INTERNAL_ERROR");
    server_limit(RLIMIT_FSIZE, RLIM_INFINITY);
    await_text(&mira, "/", "The server had a problem");
    act("reason=lost", "%s", grant);
    expect_at(inspect("why", "Wren", "win"), "earned", "true");
}

Test(console_pages, a_player_is_shown_as_they_were_at_a_past_time)
{
    wren = new_player("Wren");
    int id = player_number(&mira, &wren);
    sync_award(&wren, "win");
    sync_rating(&wren, "score", 700);
    sync_stat(&wren, "laps", 20);
    pass_seconds(MINUTE);
    const char *then = text("%s", clock_text(clock_read_shifted().wall).text);
    pass_seconds(MINUTE);
    sync_rating(&wren, "score", 900);
    sync_stat(&wren, "laps", 30);
    act("reason=a+mistake", "/do/revoke-award?id=%d&key=win", id);

    const char *now = page_text(&mira, "/player?id=%d", id);
    expect_contains(now, "First Win Revoked revoked: a mistake");
    expect_contains(now, "Marathon laps was 50; the rule asks for 50");
    expect_contains(now, "Session 00010203");
    expect_contains(now, "Rank 1 of 1 900");
    const char *past = page_text(&mira, "/player?id=%d&at=%.10sT%s", id, then, then + 11);
    expect_contains(past, "First Win Earned");
    expect_contains(past, "is at 20 of 50");
    expect_contains(past, "All time 700");
    expect_contains(page_text(&mira, "/player?id=%d&at=2001-01-01", id), "They have no row");
    expect_contains(page_text(&mira, "/player?id=%d&at=yesterday", id), "Give a time as");

    act("reason=it+was+fair", "/do/revoke-award?id=%d&key=win&undo=1", id);
    expect_at(inspect("why", "Wren", "win"), "earned", "true");
}

Test(console_pages, a_timeline_is_paged_and_any_rating_on_it_can_be_revoked)
{
    wren = new_player("Wren");
    int id = player_number(&mira, &wren);
    send_rating_ok(&wren, "score", 0, 5000);
    for (int i = 1; i <= 55; i++)
        sync_rating(&wren, "score", i);
    expect_contains(page_text(&mira, "/player/timeline?id=%d&show=Ratings", id), "1 to 50 of 56");
    const char *last = page_text(&mira, "/player/timeline?id=%d&page=99", id);
    expect_contains(last, "5,000 on High score");
    expect_contains(last, "The account was made");

    /* One of CNA's operations brought it, so its identity is that of the server's commit. */
    int position = (int)int_at(inspect("audit", "--board", "score"), "ratings.0.position");
    act("reason=too+high", "/do/revoke-rating?id=%d&position=%d", id, position);
    expect_text(ratings_on(&wren, "score", 0), "55");
    expect_contains(page_text(&mira, "/player/timeline?id=%d&page=2", id), "revoked: too high");
    expect_contains(
        web_post(&mira, text("/do/revoke-rating?id=%d&position=%d", id, position), "reason=again")
            .body,
        "already");
    act("reason=it+was+fair", "/do/revoke-rating?id=%d&position=%d&undo=1", id, position);
    expect_text(ratings_on(&wren, "score", 0), "5000");
}

Test(console_pages, a_board_has_a_page_for_each_season)
{
    wren = new_player("Wren");
    sync_rating(&wren, "weekly", 111);
    uint32_t season = season_of_day(SEASON_WEEKLY, day_of(clock_read_shifted().wall));
    wait_days(7);
    pell = new_player("Pell");
    sync_rating(&pell, "weekly", 222);
    const char *page = page_text(&mira, "/board?key=weekly");
    expect_contains(page, "1 Pell 222");
    expect_lacks(page, "Wren");
    expect_contains(web_get(&mira, "/board?key=weekly").body, text("season=%u", season));
    expect_contains(page_text(&mira, "/board?key=weekly&season=%u", season), "1 Wren 111");
}

Test(console_pages, a_board_lists_the_ratings_that_await_proof)
{
    write_text("title/GamerServices/Leaderboards.json",
               double_quoted("[{'key':'proven','keep':'best','proof':{'top':3}}]"));
    admin("provision", GAME, "title");
    wren = new_player("Wren");
    pell = new_player("Pell");
    moss = new_player("Moss");
    sync_rating(&wren, "proven", 10);
    sync_rating(&pell, "proven", 30);
    sync_rating(&moss, "proven", 10);
    expect_contains(page_text(&mira, "/board?key=proven"),
                    "Pell No recording 30 Revoke Wren No recording 10 Revoke Moss No recording 10");
}

Test(console_pages, a_preview_of_bounds_shows_what_setting_them_then_does)
{
    wren = new_player("Wren");
    pell = new_player("Pell");
    sync_rating(&wren, "score", 400);
    sync_rating(&wren, "score", 70000);
    sync_rating(&wren, "score", 80000);
    sync_rating(&pell, "score", 90000);
    int64_t before = log_position();
    const char *preview = page_text(&mira, "/board/bounds?key=score&maximum=50000&preview=1");
    expect_contains(preview, "Would fall outside 3 ratings of 2 players");
    expect_contains(preview, "80,000 \u2192 400");
    expect_contains(preview, "90,000 \u2192 no row");
    expect_contains(page_text(&mira, "/board/bounds?key=score&minimum=9&maximum=1&preview=1"),
                    "at most the maximum");
    expect_contains(page_text(&mira, "/board/bounds?key=score&maximum=5e4&preview=1"),
                    "a whole number");
    cr_expect_eq(log_position(), before);

    act("reason=impossible", "/do/bounds?key=score&maximum=50000");
    expect_text(ratings_on(&wren, "score", 0), "400");
    preview = page_text(&mira, "/board/bounds?key=score&maximum=75000&preview=1");
    expect_contains(preview, "Would come within the bounds 1 rating of 1 player");
    expect_contains(preview, "400 \u2192 70,000");
}

Test(console_pages, achievements_are_counted_by_version_with_where_players_left)
{
    wren = on_version("Wren", "1.0");
    pell = on_version("Pell", "1.0");
    sync_award(&wren, "win");
    sync_award(&pell, "win");
    wait_days(15);
    pell.title_version = "1.1";
    sign_in_again(&pell);
    sync_award(&pell, "finish");
    moss = on_version("Moss", "1.1");

    const char *all = page_text(&mira, "/achievements");
    expect_contains(all, "All versions 1.1 1.0");
    expect_contains(all, "First Win Most leave after this 33.3% fewer than all players \u00b7 1 "
                         "left after it 66.7% 2 players");
    expect_contains(
        all, "Finisher 50.0% fewer than the one above \u00b7 0 left after it 33.3% 1 player");
    expect_contains(page_text(&mira, "/achievements?version=1.0"),
                    "1 left after it 100.0% 1 player");
    expect_contains(page_text(&mira, "/achievements?version=1.1"),
                    "0 left after it 50.0% 1 player");
}

Test(console_pages, a_finding_can_be_dismissed_and_a_report_closed)
{
    fill_board();
    wren = new_player("Wren");
    pell = new_player("Pell");
    sync_rating(&wren, "score", 5000000);
    report_player(&pell, &wren, "far too fast");
    expect_contains(await_text(&mira, "/findings", "Up to date"), "Wren Outlier");
    act("reason=a+fair+run", "/do/dismiss?kind=outlier&position=%d",
        (int)int_at(inspect("audit"), "findings.0.position"));
    act("reason=checked", "/do/close-report?number=%d",
        (int)int_at(json_of(span_of(admin("reports", "--json"))), "reports.0.report"));

    console_start(NULL);
    mira = web_sign_in((struct visitor){0}, "mira");
    expect_contains(await_text(&mira, "/", "Up to date"), "0 Open findings 0 Open reports");
    expect_contains(page_text(&mira, "/reports?closed=1"), "far too fast");
    expect_contains(page_text(&mira, "/log?operator=mira"), "mira dismissed a finding a fair run");
}

Test(console_pages, an_action_needs_a_reason_and_a_refusal_gives_its_cause)
{
    wren = new_player("Wren");
    pell = new_player("Pell");
    int id = player_number(&mira, &wren);
    const char *rename = text("/do/rename?id=%d", id);
    int64_t before = log_position();
    expect_contains(web_post(&mira, rename, "gamertag=Robin&reason=+").body, "Say why");
    expect_contains(web_post(&mira, rename, "gamertag=Robin&reason=%FF").body, "Say why");
    struct web_page taken = web_post(&mira, text("/do/ban?id=%d", id), "until=soon&reason=%3Cb%3E");
    cr_expect_eq(taken.status, 409);
    expect_contains(taken.body, "value='&#60;b&#62;'");
    cr_expect_eq(log_position(), before);

    expect_contains(web_post(&mira, rename, "gamertag=Pell&reason=they+asked").body, "is taken");
    act("gamertag=Robin&reason=they+asked", "%s", rename);
    expect_contains(page_text(&mira, "/players?q=wren"), "Robin");
    expect_contains(page_text(&mira, "/player/timeline?id=%d", id), "Gave up the gamertag Wren");
}

Test(console_pages, a_ban_from_the_boards_a_reset_and_the_end_of_sign_ins_reach_the_game)
{
    wren = new_player("Wren");
    int id = player_number(&mira, &wren);
    sync_rating(&wren, "score", 700);
    sync_award(&wren, "win");
    act("scope=boards&reason=in+doubt", "/do/ban?id=%d", id);
    expect_text(ratings_on(&wren, "score", 0), "");
    expect_contains(page_text(&mira, "/players?banned=1"), "Wren Off the boards");
    act("reason=cleared", "/do/unban?id=%d", id);
    expect_text(ratings_on(&wren, "score", 0), "700");

    cr_expect_eq(web_post(&mira, text("/do/reset?id=%d", id), "reason=they+asked").status, 400);
    act("reason=they+asked&confirm=Wren", "/do/reset?id=%d", id);
    expect_text(ratings_on(&wren, "score", 0), "");
    expect_contains(page_text(&mira, "/player?id=%d", id), "0 of 3");
    act("reason=stolen", "/do/end-sign-ins?id=%d", id);
    refused("UNAUTHENTICATED", &wren, "achievements.list", "{}");
}

static void expect_no_trace(int id, const char *const *words)
{
    const char *const targets[] = {
        "/",         "/players", "/board?key=score",
        "/findings", "/reports", "/reports?closed=1",
        "/crashes",  "/log",     "/board/bounds?key=score&maximum=1&preview=1"};
    cr_expect_eq(web_get(&mira, text("/player/timeline?id=%d", id)).status, 404);
    cr_expect_eq(web_get(&mira, "/crashes/bundle?id=" NO_ID).status, 404);
    for (const char *const *word = words; *word; word++)
        cr_expect(!data_file_has(*word), "the store has %s", *word);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *page = page_text(&mira, "%s", targets[i]);
        for (const char *const *word = words; *word; word++)
            expect_lacks(page, *word);
    }
}

static int play_someone_to_forget(void)
{
    fill_board();
    struct player player = new_player("Quillon");
    pell = new_player("Pell");
    int id = player_number(&mira, &player);
    sync_rating(&player, "score", 5000000);
    sync_award(&player, "win");
    report_player(&pell, &player, "words about them");
    send_crash(&player, NO_ID, "their own mark", "their own words", "bytes");
    act("reason=a+reason+about+them", "/do/revoke-award?id=%d&key=win", id);
    expect_contains(await_text(&mira, "/findings", "Up to date"), "Quillon");
    return id;
}

#define THEIR_WORDS \
    WORDS("Quillon", "words about them", "their own mark", "their own words", "a reason about them")

Test(console_pages, forgetting_leaves_nothing_in_the_pages_or_the_store)
{
    int id = play_someone_to_forget();
    const char *forget = text("/do/forget?id=%d", id);
    cr_expect_eq(web_post(&mira, forget, "reason=they+asked&confirm=Pell").status, 400);

    cr_expect(data_file_has("Quillon"));
    act("reason=Quillon+asked&confirm=Quillon", "%s", forget);
    expect_no_trace(id, THEIR_WORDS);
    expect_contains(page_text(&mira, "/log"), "mira erased");
}

static void restore_backup(void)
{
    server_stop();
    tool_output("restore", "backup", "--store", DATABASE);
    console_start(NULL);
    mira = web_sign_in((struct visitor){0}, "mira");
}

Test(console_pages, forgetting_cleans_a_replaced_store_that_has_only_a_former_gamertag)
{
    struct player erased = new_player("Quillon");
    int id = player_number(&mira, &erased);
    server_tool("backup", "-o", "backup");
    restore_backup();
    act("gamertag=Robin&reason=rude", "/do/rename?id=%d", id);
    cr_assert_not_null(file_holding(DATABASE "-replaced-1", "Quillon"));
    act("reason=they+asked&confirm=Robin", "/do/forget?id=%d", id);
    cr_expect_null(file_holding(DATABASE "-replaced-1", "Quillon"));
}

Test(console_pages, a_rename_that_a_restore_has_carried_over_shows_once)
{
    server_tool("backup", "-o", "backup");
    wren = new_player("Wren");
    admin("rename", "Wren", "Robin");
    restore_backup();
    const char *page = page_text(&mira, "/player/timeline?id=%d", player_number(&mira, &wren));
    const char *first = strstr(page, "Gave up the gamertag Wren");
    cr_assert_not_null(first);
    expect_lacks(first + 1, "Gave up the gamertag");
}

Test(console_pages, the_tools_forget_shows_on_the_very_next_page)
{
    int id = play_someone_to_forget();
    server_tool("forget", "Quillon", "--yes");
    expect_no_trace(id, THEIR_WORDS);
}

Test(console_pages, titles_are_kept_apart)
{
    wren = new_player("Wren");
    admin("provision", OTHER_GAME, "title");
    struct player elsewhere = signed_in(&wren, OTHER_GAME);
    sync_rating(&wren, "score", 111);
    sync_rating(&elsewhere, "score", 222);
    int id = player_number(&mira, &wren);
    const char *page = page_text(&mira, "/player/timeline?id=%d&title=" OTHER_GAME, id);
    expect_contains(page, "222 on High score");
    expect_lacks(page, "111 on");
    expect_contains(page_text(&mira, "/board?key=score&title=" GAME), "1 Wren 111");
}

Test(console_pages, a_bad_address_gets_a_refusal_or_a_page_and_no_text_becomes_markup)
{
    wren = new_player("Wren");
    sync_stat(&wren, "<i>laps", 1);
    sync_award(&wren, "<i>odd");
    sync_rating(&wren, "<i>board", 1);
    const char *const paths[] = {
        "/",          "/players",    "/player",          "/player/timeline",
        "/boards",    "/board",      "/board/bounds",    "/achievements",
        "/findings",  "/reports",    "/crashes",         "/crashes/bundle",
        "/log",       "/picture",    "/do/grant",        "/do/revoke-rating",
        "/do/bounds", "/do/dismiss", "/do/close-report", "/do/"};
    const char *const values[] = {
        "1", "-1", "4294967297", "99999999999999999999", "%3Ci%3Eodd'%22", "%FF%E2%80%AE"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            const char *query =
                text("key=%s&id=%s", j < 4 ? "score" : values[j], j == 4 ? "1" : values[j]);
            for (const char *const *name =
                     WORDS("q", "page", "season", "mode", "at", "version", "group", "operator",
                           "maximum", "preview", "position", "number", "back");
                 *name; name++)
                query = text("%s&%s=%s", query, *name, values[j]);
            struct web_page page = web_get(&mira, text("%s?%s", paths[i], query));
            cr_expect(page.status == 200 || page.status == 404, "%s?%s gave %d", paths[i], query,
                      page.status);
            cr_expect(span_is_utf8(span_of(page.body)) && !strstr(page.body, "<i>odd") &&
                          !strstr(page.body, "<i>laps") && !strstr(page.body, "<i>board") &&
                          !strstr(page.body, "'\""),
                      "%s: %s", paths[i], page.body);
        }
    }
    cr_expect_eq(web_get(&mira, "/players?q=a%00b").status, 400);
    cr_expect_eq(web_get(&mira, "/?title=nothing").status, 404);
}

/* Past 8,192 events the boards are ranked anew on a thread, by the console as by the server. */
Test(console_pages, a_correction_to_a_long_log_shows_once_it_is_refolded)
{
    wren = new_player("Wren");
    for (int run = 10; run < 44; run++)
        ok(&wren, "playlog.sync", "{'clockTicks':%lld,'runs':[{'session':'%032d','facts':[%s]}]}",
           (long long)clock_now(), run,
           repeated(text("{'sequence':1#,'ticks':%lld,'stat':'steps','kind':'sum','value':1}",
                         (long long)clock_now()),
                    ",", 250));
    sync_rating(&wren, "score", 700);
    sync_rating(&wren, "score", 900);
    act("reason=too+high", "/do/revoke-rating?id=%d&key=score&rating=900",
        player_number(&mira, &wren));
    expect_lacks(await_text(&mira, "/board?key=score", "1 Wren 700"), "ranked anew");
    expect_contains(page_text(&mira, "/player?id=%d", player_number(&mira, &wren)), "steps 8500");
}
