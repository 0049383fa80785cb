/* Rarity, friends, seasons and long lists: from playlogd, and from a server with only CNA's reads.
 */
#include "events/util/calendar.h"
#include "io/system.h"
#include "tests/online/support/guided.h"
#include "tests/online/support/probe.h"
#include "tests/online/support/proxied.h"

#include <stdlib.h>

ONLINE_SUITE(online_reads);

#define WEEK_SECONDS (7 * 86400)

static struct player pell = {.machine = "pell"};
static struct player ivo = {.machine = "ivo"};

/* Signs Pell in behind a proxy whose hello lists none of playlogd's own capabilities. */
static struct proxy *start_with_only_cna(void)
{
    const char *listed = "";
    for (uint32_t i = 1; i < capability_words.count; i++) {
        const char *word = capability_words.words[i];
        if (!strstr(word, "playlog")) listed = text("%s%s\"%s\"", listed, i > 1 ? "," : "", word);
    }
    struct proxy *proxy = proxy_start(server.port, server.trust);
    proxy_inject(
        proxy, (struct proxy_fault){PROXY_ANSWER, "\"hello\"", 99,
                                    .text = text("{\"version\":1,\"capabilities\":[%s]}", listed)});
    sign_in_behind(proxy, &pell);
    return proxy;
}

static void seed(const char *board, const char *gamertag, int rating, const char *columns)
{
    admin_fed(text("{'key':'%s','mode':0,'gamertag':'%s','rating':%d,'columns':{%s}}", board,
                   gamertag, rating, columns),
              "seed-leaderboard", GAME);
}

/* Returns each achievement's rarity in percent, as "50 0 ?", where "?" is unknown. */
static const char *rarities(struct player *player)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(player->game.client, player->game.gamer, &list));
    const char *all = "";
    for (uint32_t i = 0; i < list->count; i++) {
        const playlog_achievement *it = list->items[i];
        all =
            text("%s%s%s", all, i ? " " : "", it->has_rarity ? text("%g", 100 * it->rarity) : "?");
    }
    playlog_free(list);
    return all;
}

static void earn(const char *gamertag, const char *const *keys)
{
    struct player player = {.machine = gamertag};
    player_start(&player, gamertag);
    for (; *keys; keys++)
        assert_ok(playlog_award(player.game.client, player.game.gamer, *keys));
    player_empty_outbox(&player);
    player_close(&player);
}

Test(online_reads, rarity_is_a_share_of_those_who_have_signed_in_to_the_title)
{
    for (const char *const *it = WORDS("Ada", "Bo", "Absent"); *it; it++)
        add_account(*it);
    earn("Ivo", WORDS("first", "second"));
    earn("Ada", WORDS("first"));
    earn("Bo", WORDS(NULL));
    player_start(&pell, "Pell");
    assert_text(rarities(&pell), "50 25 0");
    expect_each(json_of(span_of(server_tool("achievements", "Pell", "--json"))), "", "rarity",
                "0.5 0.25 0.0");

    server_tool("revoke", "Ivo", "second", "--reason", "cheated");
    assert_text(rarities(&pell), "50 0 0");
    server_tool("forget", "Ada", "--yes");
    server_tool("forget", "Bo", "--yes");
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "first"));
    assert_text(rarities(&pell), "100 0 0");

    admin("reset-earned", GAME);
    assert_ok(playlog_award(pell.game.client, pell.game.gamer, "second"));
    assert_text(rarities(&pell), "0 50 0");
    player_close(&pell);
    server_come_back();
    player_start(&ivo, "Ivo");
    assert_text(rarities(&ivo), "0 50 0");
    player_close(&ivo);
}

Test(online_reads, a_poll_does_not_record_a_change_of_rarity_but_a_call_gets_it)
{
    player_start(&pell, "Pell");
    assert_text(rarities(&pell), "0 0 0");
    earn("Ivo", WORDS("first"));
    player_settle(&pell);
    uint64_t before = game_recorded(&pell.game);
    poll_now(pell.game.client, pell.game.gamer);
    player_settle(&pell);
    cr_expect_eq(game_recorded(&pell.game), before);
    assert_text(rarities(&pell), "50 0 0");
    player_close(&pell);
}

Test(online_reads, the_longest_catalog_comes_whole_with_its_rules_to_a_game_that_has_none)
{
    const char *entry = text("{'key':'a#','score':1,'description':'%s'}", filler(300));
    game_write(GAME_CATALOG, text("[%s,{'key':'miles','score':5,'stat':'miles','threshold':100}]",
                                  repeated(entry, ",", 1023)));
    admin("provision", GAME, "title");
    file_remove(GAME_CATALOG);
    player_start(&pell, "Pell");
    playlog_client *client = pell.game.client;
    assert_ok(playlog_award(client, pell.game.gamer, "a1000"));
    assert_ok(playlog_report_stat(client, pell.game.gamer, "miles", PLAYLOG_STAT_SUM, 25));
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(client, pell.game.gamer, &list));
    cr_assert_eq(list->count, 1024);
    const playlog_achievement *late = playlog_find_achievement(list, "a1000");
    cr_expect(late->earned_online && late->rarity == 1 && strlen(late->description) == 300);
    const playlog_achievement *miles = list->items[1023];
    assert_text(miles->stat, "miles");
    cr_expect(miles->threshold == 100 && miles->stat_value == 25 && miles->progress == 0.25);
    playlog_free(list);
    player_close(&pell);
}

static playlog_page *read_page(playlog_query query)
{
    playlog_page *page = NULL;
    query.size = sizeof query;
    playlog_result result = playlog_read_board(pell.game.client, &query, &page);
    cr_assert_eq(result, PLAYLOG_OK, "%s", playlog_last_error(pell.game.client)->message);
    return page;
}

Test(online_reads, a_weekly_board_has_its_end_and_its_past_seasons_by_the_servers_clock)
{
    game_write(GAME_BOARDS,
               "[{'key':'week','title':'This week','season':'weekly','format':'time'}]");
    admin("provision", GAME, "title");
    file_remove(GAME_BOARDS);
    seed("week", "Ivo", 83120, "");
    seed("week", "Pell", 500, "");
    playlog_ticks first_start = day_of(clock_now()) / 7 * 7 * DAY;
    pass_seconds(WEEK_SECONDS);
    seed("week", "Pell", 7, "");
    pell.game.now = GAME_NOON + 900 * DAY;
    player_start(&pell, "Pell");

    playlog_page *page = read_page((playlog_query){.board = "week"});
    cr_expect(page->total == 1 && page->entries[0]->rating == 7);
    cr_expect(page->season_start == first_start + 7 * DAY &&
              page->season_end == first_start + 14 * DAY);
    playlog_free(page);
    page = read_page((playlog_query){.board = "week", .page_size = 1, .seasons_ago = 1});
    cr_expect(page->season_start == first_start && page->season_end == first_start + 7 * DAY);
    assert_text(page->title, "This week");
    assert_text(page->entries[0]->rating_text, "1:23.120");

    pass_seconds(WEEK_SECONDS);
    assert_ok(playlog_page_down(pell.game.client, &page));
    cr_expect(page->entries[0]->rating == 500 && page->season_start == first_start);
    assert_ok(playlog_page_up(pell.game.client, &page));
    cr_expect_eq(page->entries[0]->rating, 83120);
    playlog_free(page);
    struct game *game = &pell.game;
    assert_text(game_board(game, "week"), "");
    assert_text(
        game_rows(game, (playlog_query){.board = "week", .season_of = first_start + 8 * DAY}),
        "1 Pell 0:00.007;");

    playlog_query query = {sizeof query, "lap", .seasons_ago = 1};
    assert_result(playlog_read_board(game->client, &query, &page), PLAYLOG_OUT_OF_RANGE);
    assert_message(game, "no season that long ago");
    player_close(&pell);
}

Test(online_reads, a_board_and_its_columns_may_have_any_names)
{
    game_write(GAME_BOARDS, "[{'key':'Best Lap \xc3\xa9'}]");
    admin("provision", GAME, "title");
    player_start(&pell, "Pell");
    playlog_column car = {"Car used", PLAYLOG_COLUMN_STRING, .data = "Coupe"};
    assert_ok(playlog_rate(pell.game.client, pell.game.gamer,
                           &(playlog_rating){"Best Lap \xc3\xa9", 3, 61, &car, 1}));
    playlog_page *page = read_page((playlog_query){.board = "Best Lap \xc3\xa9", .mode = 3});
    assert_text(playlog_find_column(page->entries[0], "Car used", PLAYLOG_COLUMN_STRING)->data,
                "Coupe");
    playlog_free(page);
    player_close(&pell);
}

Test(online_reads, cnas_operation_leaves_out_the_columns_that_it_cannot_carry)
{
    playlog_column columns[] = {{"Car used", PLAYLOG_COLUMN_STRING, .data = "Coupe"},
                                {"laps", PLAYLOG_COLUMN_INT32, .integer = 3},
                                {"notes", PLAYLOG_COLUMN_STRING, .data = filler(257)}};
    player_start(&ivo, "Ivo");
    assert_ok(playlog_rate(ivo.game.client, ivo.game.gamer,
                           &(playlog_rating){"lap", 0, 61, columns, COUNT_OF(columns)}));
    player_close(&ivo);
    struct proxy *proxy = start_with_only_cna();
    playlog_page *page = read_page((playlog_query){.board = "lap"});
    cr_assert(page->count == 1 && page->entries[0]->column_count == 1);
    assert_text(page->entries[0]->columns[0].name, "laps");
    playlog_free(page);
    player_close(&pell);
    proxy_stop(proxy);
}

static void seed_friends_and_strangers(void)
{
    add_account("Ada");
    add_account("Bo");
    seed("lap", "Ada", 10, "");
    seed("lap", "Ivo", 20, "");
    seed("lap", "Bo", 30, "");
    seed("lap", "Pell", 40, "");
}

/* Ivo becomes a friend, and Ada is only asked. */
static void expect_friends_scope(void)
{
    playlog_query query = {.board = "lap", .scope = PLAYLOG_SCOPE_FRIENDS};
    assert_text(game_rows(&pell.game, query), "4 Pell 40;");
    player_start(&ivo, "Ivo");
    make_friends(&ivo, &pell);
    player_close(&ivo);
    assert_ok(playlog_act(pell.game.client, pell.game.gamer, PLAYLOG_ADD_FRIEND, "Ada"));
    assert_text(game_rows(&pell.game, query), "2 Ivo 20;4 Pell 40;");

    query.page_size = 1;
    query.around = "pell";
    playlog_page *page = read_page(query);
    cr_expect(page->start == 1 && page->total == 2 && page->entries[0]->gamer == pell.game.gamer);
    assert_ok(playlog_page_up(pell.game.client, &page));
    assert_text(page->entries[0]->gamertag, "Ivo");
    playlog_free(page);

    query = (playlog_query){.board = "lap", .scope = PLAYLOG_SCOPE_FRIENDS};
    assert_ok(playlog_sign_in_account(pell.game.client, 1, "Bo", PLAYER_PASSWORD, &query.gamer));
    assert_text(game_rows(&pell.game, query), "3 Bo 30;");
    player_close(&pell);
}

Test(online_reads, the_friends_scope_has_the_gamer_and_those_who_have_accepted)
{
    seed_friends_and_strangers();
    player_start(&pell, "Pell");
    expect_friends_scope();
    expect_each(json_of(span_of(server_tool("board", "lap", "--friends", "pell", "--json"))),
                "entries", "rank", "2 4");
}

Test(online_reads, with_only_cnas_operations_friends_work_and_the_rest_is_unknown)
{
    seed_friends_and_strangers();
    struct proxy *proxy = start_with_only_cna();
    assert_text(rarities(&pell), "? ? ?");
    playlog_page *page = NULL;
    playlog_query query = {sizeof query, "lap", .seasons_ago = 1};
    assert_result(playlog_read_board(pell.game.client, &query, &page), PLAYLOG_NOT_SUPPORTED);
    assert_message(&pell.game, "current season");
    expect_friends_scope();
    cr_expect_eq(proxy_count(proxy, "\"playlog."), 0);
    proxy_stop(proxy);
}

enum {
    CROWD = 110
};

/* Crowd0 ranks first, and each row has nearly as much in its columns as CNA allows. */
static void seed_crowd(void)
{
    server_stop();
    const char *columns =
        repeated(text("'c#':{'type':'string','value':'%s'}", filler(250)), ",", 7);
    for (int i = 0; i < CROWD; i++) {
        add_account(text("Crowd%d", i));
        seed("lap", text("Crowd%d", i), i, columns);
    }
    server_start(NULL);
}

static void expect_crowd(playlog_query query, uint32_t start, uint32_t count)
{
    query.board = "lap";
    query.page_size = 100;
    playlog_page *page = read_page(query);
    cr_assert(page->start == start && page->count == count && page->total == CROWD,
              "%u rows from %u of %u", page->count, page->start, page->total);
    for (uint32_t i = 0; i < count; i++) {
        const playlog_entry *entry = page->entries[i];
        cr_assert(entry->rank == start + i + 1 && entry->rating == start + i);
        cr_assert(entry->column_count == 7 && entry->columns[6].size == 250);
    }
    playlog_free(page);
}

static void expect_large_pages(playlog_scope scope)
{
    expect_crowd((playlog_query){.scope = scope}, 0, 100);
    expect_crowd((playlog_query){.scope = scope, .start = 70}, 70, 40);
    expect_crowd((playlog_query){.scope = scope, .around = "Crowd55"}, 5, 100);
    expect_crowd((playlog_query){.scope = scope, .around = "Crowd20", .start = 9}, 0, 100);
}

Test(online_reads, a_page_of_100_rows_with_large_columns_comes_whole_from_any_server)
{
    seed_crowd();
    player_start(&pell, "Pell");
    expect_large_pages(PLAYLOG_SCOPE_EVERYONE);
    player_close(&pell);

    struct proxy *proxy = start_with_only_cna();
    expect_large_pages(PLAYLOG_SCOPE_EVERYONE);
    /* These are more friends than one read can list. */
    const char *friends = "";
    for (int i = CROWD; i-- > 0;)
        friends = text("%s{\"gamertag\":\"Crowd%d\",\"accepted\":true,\"presenceMode\":0,"
                       "\"presenceText\":\"\"}%s",
                       friends, i, i ? "," : "");
    proxy_inject(proxy, (struct proxy_fault){PROXY_ANSWER, "friends.list", 99,
                                             .text = text("{\"friends\":[%s]}", friends)});
    expect_large_pages(PLAYLOG_SCOPE_FRIENDS);
    player_close(&pell);
    proxy_stop(proxy);
}
