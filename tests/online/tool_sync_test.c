/* What the tool makes of synced facts, in a server's store and in a game's. */
#include "io/system.h"
#include "tests/online/support/player.h"

#include <stdlib.h>

#define MINUTE (60 * PLAYLOG_TICKS_PER_SECOND)
#define server_json(...) parse_json(server_tool(__VA_ARGS__, "--json"))
#define STORE_OF(player) "--store", player_store(player)

ONLINE_SUITE(tool_sync);

static struct player pell = {.machine = "a"};
static struct player second = {.machine = "b"};
static struct game *const game = &pell.game;

static void start(struct player *player)
{
    player->game.now = clock_now();
    player_start(player, "Pell");
}

static void restore(struct player *player)
{
    player_open(player);
    game_await(&player->game, "in Pell;");
    player->game.gamer = playlog_player_gamer(player->game.client, 0);
}

/* A read of the achievements syncs first. */
static void sync_and_close(struct player *player)
{
    player_empty_outbox(player);
    game_earned(&player->game, player->game.gamer);
    player_settle(player);
    player_close(player);
}

static void sync_once(struct player *player)
{
    restore(player);
    sync_and_close(player);
}

static void award(const char *key)
{
    assert_ok(playlog_begin_award(game->client, game->gamer, key, NULL, NULL, NULL));
    assert_ok(playlog_flush(game->client));
}

static void rate(struct player *player, const char *board, int64_t value)
{
    playlog_rating rating = {board, .rating = value};
    assert_ok(
        playlog_begin_rate(player->game.client, player->game.gamer, &rating, NULL, NULL, NULL));
    assert_ok(playlog_flush(player->game.client));
}

static void add_miles(struct player *player, int64_t miles)
{
    struct game *it = &player->game;
    assert_ok(playlog_report_stat(it->client, it->gamer, "miles", PLAYLOG_STAT_SUM, miles));
    assert_ok(playlog_flush(it->client));
}

static void pass_time(playlog_ticks ticks)
{
    pell.game.now += ticks;
    second.game.now += ticks;
    pass_seconds(ticks / PLAYLOG_TICKS_PER_SECOND);
}

/* Ends Pell's session, and sends its outbox from a new one. */
static void end_outage(void)
{
    player_close(&pell);
    server_come_back();
    sync_once(&pell);
}

static int64_t number_at(const struct json *root, const char *path)
{
    int64_t number = 0;
    cr_assert(json_get_int(json_at(root, path), &number), "%s", path);
    return number;
}

static const struct json *why(struct player *player, const char *key)
{
    return tool_json("why", "Pell", key, STORE_OF(player));
}

static const char *why_text(struct player *player, const char *key)
{
    return tool_output("why", "Pell", key, STORE_OF(player));
}

static const char *session_of(const struct player *player)
{
    return text("%s", playlog_get_info(player->game.client)->session);
}

Test(tool_sync, a_servers_audit_has_both_times_and_the_games_session)
{
    start(&pell);
    const char *session = session_of(&pell);
    server_stop();
    pass_time(MINUTE);
    playlog_ticks earned = game->now;
    award("first");
    rate(&pell, "lap", 70);
    pass_time(DAY);
    end_outage();

    const struct json *audit = server_json("audit", "--board", "lap");
    cr_expect_eq(number_at(audit, "awards.0.earnedTicks"), earned);
    cr_expect_eq(number_at(audit, "ratings.0.ticks"), earned);
    cr_expect_geq(number_at(audit, "awards.0.receivedTicks"), earned + DAY);
    cr_expect_geq(number_at(audit, "ratings.0.receivedTicks"), earned + DAY);
    expect_json(audit, "awards.0.session", text("'%s'", session));
    expect_json(audit, "ratings.0.session", text("'%s'", session));

    const char *csv = text("%s", server_tool("audit", "--csv"));
    assert_contains(csv, ",note,received\n");
    const char *received = text("%.19s", strrchr(csv, ',') + 2);
    cr_expect_lt(strncmp(strchr(strstr(csv, "\naward,"), '"') + 1, received, 10), 0);
    assert_contains(server_tool("audit"), received);
    server_tool("audit", "--html", "audit.html");
    char *page = read_text("audit.html");
    assert_contains(page, text("<td class=\"received\">%s", received));
    free(page);
}

Test(tool_sync, a_servers_rule_is_explained_by_the_accounts_total)
{
    start(&pell);
    start(&second);
    add_miles(&pell, 60);
    sync_and_close(&pell);
    assert_contains(server_tool("why", "Pell", "miles"), "is at 60 of 100");
    add_miles(&second, 10);
    sync_and_close(&second);
    assert_contains(why_text(&second, "miles"), "is at 70 of 100. That is the server's total");

    restore(&pell);
    server_stop();
    add_miles(&pell, 35);
    end_outage();
    assert_contains(server_tool("why", "Pell", "miles"), "came to 105 over all");
    const struct json *audit = server_json("audit");
    expect_json(audit, "awards.0.source", "'rule'");
    expect_json(audit, "awards.0.stat", "'miles'");
    expect_json(audit, "awards.0.threshold", "100");
    expect_json(audit, "awards.0.value", "105");
    expect_json(audit, "findings", "[]");
    expect_json(server_json("stats", "Pell"), "0.value", "105");
    assert_contains(server_tool("diff", "0"), "105");
    expect_json(tool_json("audit", STORE_OF(&pell)), "findings", "[]");
}

Test(tool_sync, ratings_that_do_not_rank_are_marked)
{
    game_write(GAME_BOARDS, "[{'key':'daily','season':'daily'}]");
    admin("provision", GAME, "title");
    admin("bounds", GAME, "daily", "0", "100");
    start(&pell);
    server_stop();
    rate(&pell, "daily", 5);
    pass_time(4 * DAY);
    rate(&pell, "daily", 500);
    rate(&pell, "daily", 7);
    rate(&pell, "later", 1);
    end_outage();

    const struct json *audit = server_json("audit", "--board", "daily");
    expect_json(audit, "ratings.0.unranked", "'late'");
    expect_json(audit, "ratings.1.unranked", "'outOfRange'");
    cr_expect_null(json_member(json_at(audit, "ratings.2"), "unranked"));
    assert_contains(server_tool("audit", "--board", "later"), "does not rank: it waits");
    audit = tool_json("audit", "--board", "daily", STORE_OF(&pell));
    expect_json(audit, "ratings.0.delivery", "'accepted'");
    expect_json(audit, "ratings.1.delivery", "'refused'");
    expect_json(audit, "ratings.2.delivery", "'accepted'");

    game_write(GAME_BOARDS, "[{'key':'daily','season':'daily'},{'key':'later'}]");
    admin("provision", GAME, "title");
    cr_expect_null(strstr(server_tool("audit", "--board", "later"), "does not rank"));
}

Test(tool_sync, an_award_waits_for_its_key)
{
    game_write(GAME_CATALOG,
               "[{'key':'new','name':'N','description':'d','howToEarn':'h','score':1}]");
    start(&pell);
    award("new");
    sync_and_close(&pell);
    expect_json(server_json("why", "Pell", "new"), "cause", "'notProvisioned'");
    admin("provision", GAME, "title");
    expect_json(server_json("why", "Pell", "new"), "cause", "'earned'");
}

/* The two machines give their ratings the same sequence numbers. */
Test(tool_sync, revoking_one_of_twenty_equal_wins_marks_only_that_one)
{
    start(&pell);
    start(&second);
    server_stop();
    for (int i = 0; i < 20; i++)
        rate(i % 2 ? &pell : &second, "points", 1);
    player_close(&second);
    end_outage();
    sync_once(&second);

    const struct json *audit = server_json("audit", "--board", "points");
    const char *position = text("%s", json_text_at(audit, "ratings.3.position"));
    const char *other = text("%s", json_text_at(audit, "ratings.13.position"));
    server_tool("revoke", "--position", position, "--reason", "one");
    expect_json(server_json("board", "points"), "entries.0.rating", "19");
    server_tool("revoke", "--position", other, "--reason", "two");
    audit = server_json("audit", "--board", "points");
    expect_json(audit, "ratings.3.revokedFor", "'one'");
    expect_json(audit, "ratings.13.revokedFor", "'two'");
    for (int i = 0; i < 20; i++)
        cr_expect_eq(json_member(json_at(audit, text("ratings.%d", i)), "revokedFor") != NULL,
                     i % 10 == 3);
}

Test(tool_sync, findings_go_by_when_ratings_were_earned)
{
    start(&pell);
    start(&second);
    server_stop();
    rate(&second, "score", 9000);
    player_close(&second);
    for (int i = 0; i < 70; i++) {
        pass_time(MINUTE);
        rate(&pell, "score", 10);
    }
    for (int i = 0; i < 60; i++)
        rate(&pell, "points", 1);
    end_outage();
    sync_once(&second);
    expect_json(server_json("audit", "--board", "score"), "findings", "[]");
    expect_json(server_json("audit", "--board", "points"), "findings.0.kind", "'submissionRate'");
}

Test(tool_sync, why_follows_an_award_to_the_server_and_back)
{
    start(&pell);
    server_stop();
    award("first");
    award("second");
    expect_json(why(&pell, "first"), "reasons.1.cause", "'queued'");
    end_outage();
    assert_contains(why_text(&pell, "first"), "The server has received it.");

    server_tool("revoke", "Pell", "first", "--reason", "edited");
    sync_once(&pell);
    start(&second);
    sync_and_close(&second);
    expect_json(why(&pell, "first"), "cause", "'revoked'");
    assert_contains(why_text(&second, "first"), "revoked on the server");
    assert_contains(why_text(&second, "second"), "The server holds it.");
    expect_json(tool_json("audit", STORE_OF(&second)), "revoked.0.revokedFor",
                "'as on the server'");

    admin("reset-earned", GAME);
    expect_json(server_json("why", "Pell", "second"), "cause", "'reset'");
    sync_once(&pell);
    expect_json(why(&pell, "first"), "cause", "'reset'");
    expect_json(why(&pell, "second"), "cause", "'reset'");
    const struct json *audit = tool_json("audit", STORE_OF(&pell));
    expect_json(audit, "awards", "[]");
    expect_json(audit, "revoked", "[]");
}

static void restore_server_from(const char *backup)
{
    server_stop();
    directory_remove_tree(DATABASE);
    cr_assert_eq(rename(backup, DATABASE), 0);
    server_come_back();
}

static const char *position_of_last(struct player *player, const char *type)
{
    const char *lines = tool_output("log", "--type", type, "--json", STORE_OF(player));
    const char *last = NULL;
    for (const char *at = lines; (at = strstr(at, "{\"position\":")); at++)
        last = at;
    cr_assert_not_null(last, "%s", type);
    return text("%ld", strtol(strchr(last, ':') + 1, NULL, 10));
}

Test(tool_sync, facts_wait_again_after_a_restore)
{
    tool_output("award", "Wren", "first", "--offline", "--title", "title", STORE_OF(&pell));
    start(&pell);
    start(&second);
    server_tool("backup", "-o", "backup");
    award("first");
    rate(&pell, "lap", 70);
    sync_and_close(&pell);
    sync_and_close(&second);
    restore_server_from("backup");
    sync_once(&second);
    sync_once(&pell);

    const char *rewind = position_of_last(&pell, "outboxRewind");
    assert_contains(tool_output("why", "Pell", "first", "--at", rewind, STORE_OF(&pell)),
                    "waits in the outbox again");
    expect_json(tool_json("audit", "--board", "lap", "--at", rewind, STORE_OF(&pell)),
                "ratings.0.delivery", "'queued'");
    expect_json(tool_json("audit", "--board", "lap", STORE_OF(&pell)), "ratings.0.delivery",
                "'accepted'");
    const char *claim = position_of_last(&second, "awardClaim");
    assert_contains(tool_output("why", "Pell", "first", "--at", claim, STORE_OF(&second)),
                    "It came from the server.");

    const char *hash = text("%s", json_text_at(tool_json("replay", STORE_OF(&pell)), "stateHash"));
    tool_output("bundle", "-o", "with-wren", "--history", "Wren", STORE_OF(&pell));
    expect_json(tool_json("replay", "with-wren"), "stateHash", hash);
    /* These two have a made-up name for Wren, which the hash covers. */
    tool_output("bundle", "-o", "plain", STORE_OF(&pell));
    tool_output("bundle", "-o", "history", "--history", "Pell", STORE_OF(&pell));
    hash = text("%s", json_text_at(tool_json("replay", "plain"), "stateHash"));
    expect_json(tool_json("replay", "history"), "stateHash", hash);
    tool_output("minimize", "plain", "-o", "small", "--", TOOL_PATH, "nonsense");
    expect_json(tool_json("replay", "small"), "identical", "true");
}

Test(tool_sync, an_accounts_first_session_can_be_minimized)
{
    start(&pell);
    rate(&pell, "lap", 70);
    award("first");
    sync_and_close(&pell);
    tool_output("bundle", "-o", "bug", STORE_OF(&pell));
    tool_output("minimize", "bug", "-o", "small", "--", TOOL_PATH, "nonsense");
    assert_contains(tool_output("replay", "small"), "is identical");
}

/* The copy numbers its gamers otherwise, and has facts that the server has and facts that it lacks.
 */
Test(tool_sync, a_merged_store_rewinds_and_counts_once)
{
    tool_output("award", "Wren", "first", "--offline", "--title", "title", STORE_OF(&second));
    start(&pell);
    rate(&pell, "points", 100);
    add_miles(&pell, 30);
    sync_and_close(&pell);
    start(&second);
    rate(&second, "points", 20);
    add_miles(&second, 20);
    player_empty_outbox(&second);
    server_stop();
    rate(&second, "points", 3);
    add_miles(&second, 1);
    player_close(&second);

    tool_output("merge", player_store(&second), STORE_OF(&pell));
    const char *merge = position_of_last(&pell, "merge");
    server_come_back();
    sync_once(&pell);
    cr_expect_gt(strtol(position_of_last(&pell, "outboxRewind"), NULL, 10),
                 strtol(merge, NULL, 10));
    expect_json(server_json("board", "points"), "entries.0.rating", "123");
    sync_once(&second);
    expect_json(server_json("board", "points"), "entries.0.rating", "123");
    expect_json(server_json("stats", "Pell"), "0.value", "51");
    expect_json(tool_json("stats", "Pell", STORE_OF(&pell)), "0.value", "51");
    expect_json(tool_json("stats", "Pell", STORE_OF(&second)), "0.value", "51");
    expect_json(tool_json("audit", "--board", "points", STORE_OF(&pell)), "ratings.2.delivery",
                "'accepted'");
}

static void assert_is_kept_and_forgotten(const char *store, const char *copy)
{
    const char *hash = text("%s", json_text_at(tool_json("state", "--store", store), "stateHash"));
    tool_output("salvage", "-o", copy, "--store", store);
    expect_json(tool_json("state", "--store", copy), "stateHash", hash);
    expect_json(tool_json("export", "cna", text("%s-cna", copy), "--store", store), "awards", "1");
    tool_output("forget", "Pell", "--yes", "--store", store);
    assert_keeps_no(store, "Pell");
    tool_output("verify", "--store", store);
    expect_json(tool_json("state", "--no-snapshots", "--store", store), "stats", "0");
    expect_json(tool_json("audit", "--board", "lap", "--store", store), "ratings", "[]");
}

Test(tool_sync, both_kinds_of_store_are_salvaged_exported_and_erased)
{
    start(&pell);
    award("first");
    rate(&pell, "lap", 70);
    add_miles(&pell, 5);
    sync_and_close(&pell);
    server_stop();
    assert_is_kept_and_forgotten(player_store(&pell), "game");
    assert_is_kept_and_forgotten(DATABASE, "server");
}

Test(tool_sync, a_run_sends_its_stats_before_it_ends)
{
    const playlog_configuration *configuration = player_options(&pell).configuration;
    setenv("CNA_GAMER_SERVICES_ENDPOINT", configuration->endpoint, 1);
    setenv("CNA_GAMER_SERVICES_CA_BUNDLE", configuration->ca_bundle, 1);
    setenv("CNA_GAME_ID", GAME, 1);
    game_write("lines", "{'op':'signIn','username':'Pell','password':'" PLAYER_PASSWORD "'}\n"
                        "{'op':'stat','gamertag':'Pell','name':'miles','value':60}\n");
    tool_output("run", "lines", "--store", "one", "--title", "title");
    expect_json(server_json("stats", "Pell"), "0.value", "60");
    tool_output("run", "lines", "--store", "two", "--title", "title");
    expect_json(server_json("stats", "Pell"), "0.value", "120");
    expect_json(server_json("why", "Pell", "miles"), "cause", "'earned'");
}

static void assert_has_no_key_twice(const struct json *object)
{
    for (const struct json *member = json_first(object); member; member = json_next(member))
        cr_assert_eq(json_member(object, json_name(member).data), member, "%s",
                     json_name(member).data);
}

static void assert_lines_have_no_key_twice(const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        assert_has_no_key_twice(parse_json(text("%.*s", (int)(end - lines), lines)));
}

Test(tool_sync, the_log_has_no_key_twice)
{
    start(&pell);
    const char *session = session_of(&pell);
    award("first");
    sync_and_close(&pell);
    assert_lines_have_no_key_twice(tool_output("log", "--json", STORE_OF(&pell)));
    assert_lines_have_no_key_twice(server_tool("log", "--json"));
    const struct json *line = server_json("log", "--type", "syncedAward", "--gamer", "Pell");
    expect_json(line, "factSession", text("'%s'", session));
    cr_expect_str_neq(json_text_at(line, "session"), text("'%s'", session));
}
