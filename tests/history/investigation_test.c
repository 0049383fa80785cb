/* These test the commands with which a developer looks into a store's past, and corrects it. */
#include "events/util/calendar.h"
#include "tests/history/store.h"
#include "tests/replay/tool.h"

#include <signal.h>
#include <stdlib.h>

#ifndef _WIN32
#include <sys/resource.h>
#endif

SANDBOXED_SUITE(investigation);

#define STORE "--store", "store"
#define MINUTE (60 * PLAYLOG_TICKS_PER_SECOND)

static playlog_ticks now = PLAYLOG_TICKS_UNIX_EPOCH + 20000 * TICKS_PER_DAY;

static playlog_ticks read_clock(void *user)
{
    (void)user;
    return now;
}

static playlog_client *open_game(void)
{
    playlog_options options = {.size = sizeof options,
                               .store_directory = "store",
                               .title_directory = ".",
                               .game_version = "2.1",
                               .clock = read_clock};
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    return client;
}

static void write_catalog(void)
{
    write_quoted("GamerServices/Achievements.json",
                 "[{'key':'high-tide','score':5},{'key':'low-tide','score':5},"
                 "{'key':'fisher','score':9,'stat':'fish','threshold':50}]");
}

static void rate_after(playlog_client *client, playlog_gamer gamer, playlog_ticks pause,
                       int64_t rating)
{
    now += pause;
    assert_ok(playlog_begin_rate(
        client, gamer, &(playlog_rating){.board = "score", .rating = rating}, NULL, NULL, NULL));
}

/* Plays twenty gamers who get better over some days, with a long tail of good ones. */
static void play_ordinary_history(void)
{
    uint64_t seed = 9;
    write_catalog();
    playlog_client *client = open_game();
    for (int64_t person = 0; person < 20; person++) {
        char gamertag[] = {'P', (char)('a' + person), '\0'};
        playlog_gamer gamer = sign_in(client, gamertag);
        for (int64_t round = 1; round <= 12; round++)
            rate_after(client, gamer, 9 * MINUTE,
                       round * (100 + person * person) + random_below(&seed, 300));
        assert_ok(playlog_report_stat(client, gamer, "fish", PLAYLOG_STAT_SUM, person * 4));
        assert_ok(playlog_award(client, gamer, "high-tide"));
        assert_ok(playlog_sign_out(client, gamer));
    }
    assert_ok(playlog_close(client));
}

static void expect_one_finding(const char *kind, const char *evidence)
{
    for (int has_board = 0; has_board < 2; has_board++) {
        const struct json *audit =
            has_board ? tool_json("audit", "--board", "score", STORE) : tool_json("audit", STORE);
        cr_assert_eq(json_count(json_at(audit, "findings")), 1, "%s",
                     json_text_at(audit, "findings"));
        expect_json(audit, "findings.0.kind", kind);
        assert_contains(json_text_at(audit, "findings.0.message"), evidence);
    }
}

Test(investigation, an_ordinary_history_has_full_provenance_and_no_findings)
{
    play_ordinary_history();
    const struct json *audit = tool_json("audit", "--board", "score", STORE);
    expect_json(audit, "findings", "[]");
    cr_expect_eq(json_count(json_at(audit, "ratings")), 240);

    audit = tool_json("audit", "Pt", STORE);
    expect_json(audit, "awards.1.key", "'fisher'");
    expect_json(audit, "awards.1.source", "'rule'");
    expect_json(audit, "awards.1.value", "76");
    expect_json(audit, "awards.1.gameVersion", "'2.1'");
    cr_expect_eq(json_text(json_at(audit, "awards.1.catalog")).size, 12);
}

Test(investigation, a_clock_that_went_back_is_found_once)
{
    play_ordinary_history();
    now -= 8 * 60 * MINUTE;
    assert_ok(playlog_close(open_game()));
    assert_ok(playlog_close(open_game()));
    expect_one_finding("'clockWentBack'", "8 h 0 min");
}

Test(investigation, a_burst_of_awards_is_found)
{
    playlog_client *client = open_game();
    playlog_gamer gamer = sign_in(client, "Ada");
    for (char key[] = "a"; key[0] <= 'z'; key[0]++) {
        now += key[0] < 'n' ? MINUTE : MINUTE / 60;
        assert_ok(playlog_award(client, gamer, key));
    }
    assert_ok(playlog_close(client));
    expect_one_finding("'awardBurst'", "14 awards came within 14 s");
}

Test(investigation, an_award_that_the_stat_does_not_support_is_found)
{
    write_catalog();
    play_stat("store", "Ada", "fish", 49);
    play_award("store", "Ada", "fisher");
    expect_one_finding("'unsupportedAward'", "never got past 49");
}

Test(investigation, a_rules_award_is_not_doubted_for_reports_that_only_its_own_store_can_add_up)
{
    write_catalog();
    play_stat("store", "Ada", "fish", 45);
    copy_store("store", "other");
    play_stat("other", "Ada", "fish", -40);
    playlog_client *client = open_store("store");
    playlog_gamer gamer = sign_in(client, "Ada");
    assert_ok(playlog_report_stat(client, gamer, "fish", PLAYLOG_STAT_SUM, 5));
    assert_ok(playlog_report_stat(client, gamer, "fish", PLAYLOG_STAT_SUM, -30));
    assert_ok(playlog_close(client));
    run_tool_expecting(0, WORDS("bundle", "-o", "bug", STORE));
    run_tool_expecting(0, WORDS("merge", "store", "--store", "other"));

    static const char *const stores[] = {"store", "bug", "other"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        const struct json *audit = tool_json("audit", "--store", stores[i]);
        expect_json(audit, "awards.0.source", "'rule'");
        expect_json(audit, "findings", "[]");
    }
}

Test(investigation, an_outlier_is_found_until_it_is_revoked)
{
    play_ordinary_history();
    playlog_client *client = open_game();
    rate_after(client, sign_in(client, "Newcomer"), MINUTE, 999999);
    assert_ok(playlog_close(client));
    expect_one_finding("'outlier'", "999999 stands far apart");

    char *position =
        strdup(json_text_at(tool_json("audit", "--board", "score", STORE), "findings.0.position"));
    expect_json(tool_json("revoke", "--position", position, "--reason", "too good", STORE),
                "revoked", "true");
    const struct json *audit = tool_json("audit", "Newcomer", "--board", "score", STORE);
    expect_json(audit, "findings", "[]");
    expect_json(audit, "ratings.0.revokedFor", "'too good'");
    expect_json(tool_json("board", "score", STORE), "total", "20");
    cr_expect_eq(tool("revoke", "--position", position, "--reason", "again", STORE)->status, 1);
    expect_json(tool_json("revoke", "--position", position, "--undo", "--reason", "fair", STORE),
                "revoked", "false");
    expect_json(tool_json("board", "score", STORE), "entries.0.rating", "999999");
    free(position);
}

Test(investigation, an_impossible_lap_is_found_among_a_few_honest_ones)
{
    static const int64_t laps[] = {126000, 60000, 84000, 71000, 900000};
    write_quoted("GamerServices/Leaderboards.json", "[{'key':'score','direction':'ascending'}]");
    playlog_client *client = open_game();
    for (size_t i = 0; i < COUNT_OF(laps); i++) {
        char gamertag[] = {'P', (char)('a' + i % 3), '\0'};
        rate_after(client, sign_in(client, gamertag), MINUTE, laps[i]);
    }
    assert_ok(playlog_flush(client));
    assert_contains(tool_output("audit", STORE), "5 ratings, 0 findings");
    rate_after(client, sign_in(client, "Cheat"), MINUTE, 1);
    assert_ok(playlog_close(client));
    expect_one_finding("'outlier'", "1 stands far apart");
    expect_json(tool_json("audit", "Cheat", STORE), "findings.0.kind", "'outlier'");
}

Test(investigation, each_of_many_impossible_laps_is_found_and_listed_once)
{
    write_quoted("GamerServices/Leaderboards.json", "[{'key':'score','direction':'ascending'}]");
    playlog_client *client = open_game();
    for (int64_t lap = 0; lap < 100; lap++)
        rate_after(client, sign_in(client, "Cheat"), MINUTE, lap - 10);
    for (int64_t lap = 0; lap < 100; lap++)
        rate_after(client, sign_in(client, "Ada"), MINUTE, 1000 + lap * lap);
    assert_ok(playlog_close(client));
    assert_contains(tool_output("audit", STORE), "200 ratings, 100 findings");
    const struct json *audit = tool_json("audit", "--board", "score", STORE);
    cr_expect_eq(json_count(json_at(audit, "ratings")), 200);
    assert_contains(
        json_text_at(audit, "findings.99.message"),
        "89 stands far apart in mode 0: the other 100 ratings lie between 1000 and 10801");
}

Test(investigation, a_round_without_mistakes_is_no_finding)
{
    static const int64_t mistakes[] = {14, 22, 12, 31, 0};
    write_quoted("GamerServices/Leaderboards.json", "[{'key':'score','direction':'ascending'}]");
    playlog_client *client = open_game();
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        rate_after(client, sign_in(client, "Ada"), MINUTE, mistakes[i]);
    assert_ok(playlog_close(client));
    expect_json(tool_json("audit", STORE), "findings", "[]");
}

static void earn_whole_catalog(const char *gamertag, playlog_ticks pause)
{
    write_quoted("GamerServices/Achievements.json",
                 "[{'key':'a','score':1},{'key':'b','score':1},{'key':'c','score':1},"
                 "{'key':'d','score':1},{'key':'e','score':1,'stat':'fish','threshold':1},"
                 "{'key':'f','score':1,'stat':'fish','threshold':2},"
                 "{'key':'g','score':1,'stat':'fish','threshold':3}]");
    playlog_client *client = open_game();
    playlog_gamer gamer = sign_in(client, gamertag);
    assert_ok(playlog_report_stat(client, gamer, "fish", PLAYLOG_STAT_SUM, 3));
    for (char key[] = "a"; key[0] <= 'd'; key[0]++) {
        assert_ok(playlog_award(client, gamer, key));
        now += pause;
    }
    assert_ok(playlog_close(client));
}

Test(investigation, a_small_catalog_that_is_earned_at_once_is_found)
{
    earn_whole_catalog("Ada", 5 * MINUTE);
    earn_whole_catalog("Cheat", 0);
    expect_one_finding("'awardBurst'", "7 awards came within 1 s");
}

Test(investigation, a_sudden_jump_is_found)
{
    playlog_client *client = open_game();
    playlog_gamer gamer = sign_in(client, "Ada");
    for (int64_t round = 0; round < 6; round++)
        rate_after(client, gamer, MINUTE, 100 + round);
    rate_after(client, gamer, MINUTE, 5000);
    assert_ok(playlog_close(client));
    expect_one_finding("'suddenJump'", "between 100 and 105");
}

Test(investigation, a_flood_of_ratings_is_found)
{
    playlog_client *client = open_game();
    playlog_gamer gamer = sign_in(client, "Ada");
    for (int64_t round = 0; round < 200; round++)
        rate_after(client, gamer, MINUTE / 600, round);
    assert_ok(playlog_close(client));
    expect_one_finding("'submissionRate'", "200 ratings");
}

Test(investigation, floods_are_told_apart_by_gamer_and_by_pause)
{
    playlog_client *client = open_game();
    for (int64_t size = 59; size <= 61; size++) {
        now += 5 * MINUTE;
        for (int64_t round = 0; round < size; round++) {
            rate_after(client, sign_in(client, "Ada"), MINUTE / 600, 1);
            if (round % 2) rate_after(client, sign_in(client, "Bo"), 0, 1);
        }
    }
    assert_ok(playlog_close(client));
    const struct json *audit = tool_json("audit", STORE);
    cr_assert_eq(json_count(json_at(audit, "findings")), 2);
    assert_contains(json_text_at(audit, "findings.0.message"), "60 ratings came within 6 s");
    assert_contains(json_text_at(audit, "findings.1.message"), "61 ratings came within 7 s");
}

Test(investigation, players_text_stays_text_in_every_form)
{
    play_award("store", "Ada", "=HYPERLINK(\"x\"),<script>alert(1)</script>\x1b[2J\n");
    const char *csv = tool_output("audit", "--csv", STORE);
    assert_contains(csv, ",\"'=HYPERLINK(\"\"x\"\"),<script>");
    cr_expect(!strchr(csv, '\x1b') && !strchr(strchr(strchr(csv, '\n') + 1, '\n') + 1, '\n'));
    cr_expect(!strchr(tool_output("audit", "--html", "page.html", STORE), '\x1b'));
    cr_expect(!strchr(tool_output("audit", STORE), '\x1b'));

    char *page = read_text("page.html");
    assert_contains(page, "&#60;script&#62;");
    assert_contains(page, "<svg");
    cr_expect(!strstr(page, "<script") && !strstr(page, "src=") && !strstr(page, "href=") &&
              !strchr(page, '\x1b'));
    free(page);
}

static void expect_cause(const char *store, const char *key, const char *cause,
                         const char *evidence)
{
    const struct json *why = tool_json("why", "Ada", key, "--store", store);
    expect_json(why, "cause", cause);
    expect_json(why, "earned", strcmp(cause, "'earned'") == 0 ? "true" : "false");
    assert_contains(json_text_at(why, "reasons.0.message"), evidence);
}

Test(investigation, why_follows_an_achievement_through_its_life)
{
    write_catalog();
    play_stat("store", "Ada", "fish", 49);
    expect_cause("store", "fisher", "'statShort'", "49 of 50");
    expect_cause("store", "high-tide", "'neverAsked'", "never asked");
    expect_cause("store", "hightide", "'notInCatalog'", "high-tide");
    play_award("store", "Bo", "high-tide");
    expect_cause("store", "high-tide", "'otherProfile'", "Bo");

    cr_assert_eq(tool("award", "Ada", "High_Tide", STORE)->status, 1);
    expect_cause("store", "high-tide", "'refused'", "High_Tide");
    expect_cause("store", "low-tide", "'neverAsked'", "never asked");
    run_tool_expecting(0, WORDS("bundle", "-o", "bug", STORE));
    expect_cause("bug", "high-tide", "'refused'", "High_Tide");

    play_award("store", "Ada", "high-tide");
    expect_cause("store", "high-tide", "'earned'", "The game");
    run_tool_expecting(0, WORDS("revoke", "ada", "high-tide", "--reason", "a glitch", STORE));
    expect_cause("store", "high-tide", "'revoked'", "a glitch");
    cr_expect_eq(tool("reset", "Ada", STORE)->status, 2);
    run_tool_expecting(0, WORDS("reset", "Ada", "--yes", STORE));
    expect_cause("store", "high-tide", "'reset'", "reset");
    expect_json(tool_json("replay", STORE), "identical", "true");

    play_award("store", "Ada", "high-tide");
    write_quoted("GamerServices/Achievements.json", "[]");
    assert_ok(playlog_close(open_store("store")));
    expect_cause("store", "high-tide", "'droppedFromCatalog'", "no longer");
    expect_json(tool_json("audit", "Ada", STORE), "findings.0.kind", "'keyNotInCatalog'");
}

Test(investigation, why_puts_a_gamers_own_refusal_before_a_call_with_no_gamer)
{
    write_catalog();
    playlog_client *client = open_game();
    playlog_gamer gamer = sign_in(client, "Ada");
    assert_ok(playlog_report_stat(client, gamer, "fish", PLAYLOG_STAT_SUM, 1));
    assert_result(playlog_award(client, gamer, "hihg-tide"), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    assert_result(playlog_award(client, gamer, "High-Tide"), PLAYLOG_UNKNOWN_ACHIEVEMENT);
    assert_result(playlog_award(client, gamer + 99, "high-tide"), PLAYLOG_INVALID_ARGUMENT);
    assert_result(playlog_award(client, gamer + 99, "low-tide"), PLAYLOG_INVALID_ARGUMENT);
    assert_ok(playlog_close(client));
    expect_cause("store", "high-tide", "'refused'", "hihg-tide");
    expect_cause("store", "high-tide", "'refused'", "High-Tide");
    expect_cause("store", "low-tide", "'refused'", "with no valid gamer");
}

Test(investigation, why_notices_a_stat_of_nearly_the_rules_name)
{
    write_quoted("GamerServices/Achievements.json",
                 "[{'key':'fisher','score':1,'stat':'fish','threshold':50},"
                 "{'key':'cook','score':1,'stat':'dish','threshold':50}]");
    play_stat("store", "Bo", "Fish", 1);
    play_stat("store", "Ada", "dish", 1);
    expect_cause("store", "fisher", "'statShort'", "never reported it");
    play_stat("store", "Ada", "fis", 60);
    expect_cause("store", "fisher", "'statShort'", "fis\\', which is nearly");
    assert_contains(tool_error(1, "revoke", "ada", "fisher", "--reason", "a test", STORE),
                    "Ada has no award");
}

#ifndef _WIN32 /* It has no limit on the size of files. */
Test(investigation, why_knows_of_an_award_that_could_not_be_saved)
{
    playlog_client *client = open_game();
    playlog_gamer gamer = sign_in(client, "Ada");
    assert_ok(playlog_flush(client));
    struct rlimit limit;
    cr_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, limit.rlim_max}), 0);
    playlog_result result = playlog_award(client, gamer, "high-tide");
    playlog_close(client);
    cr_assert(setrlimit(RLIMIT_FSIZE, &limit) == 0 && result == PLAYLOG_STORAGE);

    expect_cause("store", "high-tide", "'notSaved'", "writing to the store failed");
    run_tool_expecting(0, WORDS("bundle", "-o", "bug", STORE));
    expect_cause("bug", "high-tide", "'notSaved'", "writing to the store failed");
    expect_json(tool_json("replay", "bug"), "identical", "true");
}
#endif

Test(investigation, revoking_a_position_from_before_a_reset_spares_the_award_earned_since)
{
    play_award("store", "Ada", "gold");
    char *position = strdup(json_text_at(tool_json("audit", STORE), "awards.0.position"));
    run_tool_expecting(0, WORDS("reset", "Ada", "--yes", STORE));
    play_award("store", "Ada", "gold");
    const char *message = tool_error(1, "revoke", "--position", position, "--reason", "old", STORE);
    assert_contains(message, "the one that counts");
    cr_expect_str_eq(visible_state("store"), "award Ada gold\n");
    free(position);
}

Test(investigation, a_bundle_warns_that_it_cannot_rank_by_a_changed_rule)
{
    play_rating("store", "Ada", "score", 1);
    play_rating("store", "Bo", "score", 2);
    run_tool_expecting(0, WORDS("bundle", "-o", "bug", STORE));
    cr_expect_str_empty(tool("board", "score", "--title", ".", "--store", "bug")->err);
    write_quoted("GamerServices/Leaderboards.json", "[{'key':'score','direction':'ascending'}]");
    const struct tool_run *run = tool("board", "score", "--title", ".", "--store", "bug");
    assert_contains(run->err, "recorded");
}

Test(investigation, a_bundle_audits_a_revocation_whose_reason_it_lacks)
{
    play_award("store", "Ada", "gold");
    run_tool_expecting(0, WORDS("revoke", "Ada", "gold", "--reason", "a glitch", STORE));
    play_award("store", "Ada", "silver");
    run_tool_expecting(0, WORDS("bundle", "-o", "bug", STORE));
    const char *csv = tool_output("audit", "--csv", "--store", "bug");
    assert_contains(csv, ",\"revoked\"");
}

Test(investigation, a_finding_keeps_the_mark_of_a_local_time)
{
    write_catalog();
    write_quoted("cna/GamerServices/achievements/Ada.json",
                 "{'achievements':[{'key':'retired','earnedTicks':639204999888777728}]}");
    run_tool_expecting(0, WORDS("import", "cna", "cna", "--title", ".", STORE));
    const char *finding = strstr(tool_output("audit", "--csv", STORE), "\nfinding,");
    cr_assert(finding);
    assert_contains(finding, "14:26:28 local");
}

Test(investigation, diff_lists_what_changed_in_either_direction)
{
    play_rating("store", "Ada", "score", 1);
    play_award("store", "Bo", "stays");
    char *before = strdup(json_text_at(tool_json("state", STORE), "position"));
    play_rating("store", "Ada", "score", 2);
    play_stat("store", "Ada", "fish", 3);
    char *after = strdup(json_text_at(tool_json("state", STORE), "position"));

    expect_json(tool_json("diff", before, STORE), "changes",
                "[{'kind':'stat','gamertag':'Ada','key':'fish','before':null,'after':3},"
                "{'kind':'row','gamertag':'Ada','key':'score','mode':0,'seasonStartTicks':0,'"
                "before':1,'after':2}]");
    expect_json(tool_json("diff", after, before, STORE), "changes.0.after", "null");
    expect_json(tool_json("diff", after, after, STORE), "changes", "[]");
    free(before);
    free(after);
}

Test(investigation, replay_stops_at_the_position_asked_for)
{
    play_rating("store", "Ada", "score", 1);
    const struct json *report = tool_json("replay", "--until", "2", STORE);
    expect_json(report, "events", "2");
    char *hash = strdup(json_text_at(report, "stateHash"));
    expect_json(tool_json("state", "--at", "2", STORE), "stateHash", hash);
    free(hash);
}

Test(investigation, minimize_finds_the_calls_that_a_script_objects_to)
{
    playlog_client *client = open_game();
    playlog_gamer gamers[] = {sign_in(client, "Ada"), sign_in(client, "Bo")};
    for (int64_t round = 0; round < 100; round++) {
        rate_after(client, gamers[round % 2], 1, round);
        if (round == 61) assert_ok(playlog_award(client, gamers[1], "cursed"));
    }
    assert_ok(playlog_save_bundle(client, "bug", 0));
    assert_ok(playlog_close(client));

#ifdef _WIN32
    write_text("check.bat", "@%TOOL% log --store %1 >events\r\n"
                            "@find \"cursed\" events\r\n"
                            "@if errorlevel 1 exit 0\r\n"
                            "@exit 1\r\n");
    setenv("TOOL", "\"" TOOL_PATH "\"", 1);
    const char *output =
        tool_output("minimize", "bug", "--json", "--", "cmd", "/c", "check.bat", "{}");
#else
    const char *script = "! \"$0\" log --store {} | grep -q cursed";
    const char *output =
        tool_output("minimize", "bug", "--json", "--", "sh", "-c", script, TOOL_PATH);
#endif
    const struct json *result = parse_json(output);
    expect_json(result, "kept", "2");
    expect_json(tool_json("replay", "bug.min"), "identical", "true");
    expect_json(tool_json("audit", "--store", "bug.min"), "awards.0.gamertag", "'Bo'");
    cr_expect_eq(tool("minimize", "bug", "--", TOOL_PATH, "help")->status, 1);
}

Test(investigation, merge_joins_copies_and_their_sessions_say_where_to_replay)
{
    play_stat("store", "Ada", "fish", 1);
    copy_store("store", "other");
    play_stat("other", "Ada", "fish", 10);
    char *session =
        strdup(json_text(json_at(tool_json("replay", "--store", "other"), "session")).data);
    play_stat("store", "Ada", "fish", 100);
    run_tool_expecting(0, WORDS("merge", "other", STORE));
    expect_json(tool_json("replay", STORE), "identical", "true");
    expect_json(tool_json("merge", "other", STORE), "events", "0");
    cr_expect_str_eq(visible_state("store"), "stat Ada fish 111\n");
    const char *message = tool_error(1, "replay", session, STORE);
    assert_contains(message, "another copy");
    free(session);
}

Test(investigation, merge_tells_a_newcomer_from_the_erased_gamer_of_the_same_name)
{
    play_award("store", "Ada", "old");
    copy_store("store", "other");
    play_stat("other", "Ada", "fish", 3);
    run_tool_expecting(0, WORDS("forget", "Ada", "--yes", STORE));
    play_award("store", "Ada", "new");
    for (int round = 0; round < 2; round++) {
        run_tool_expecting(0, WORDS("merge", "store", "--store", "other"));
        run_tool_expecting(0, WORDS("merge", "other", STORE));
        cr_expect_str_eq(visible_state("other"), "award Ada new\n");
        cr_expect_str_eq(visible_state("store"), "award Ada new\n");
    }
    expect_json(tool_json("verify", "--store", "other"), "ok", "true");
}

Test(investigation, no_output_replaces_a_file_of_the_store)
{
    play_award("store", "Ada", "gold");
    cr_expect_eq(tool("bundle", "-o", "store/data.mdb", STORE)->status, 1);
    cr_expect_eq(tool("audit", "--html", "./store/../store/profiles.json", STORE)->status, 1);
    run_tool_expecting(0, WORDS("bundle", "-o", "store.playlog", STORE));
    run_tool_expecting(0, WORDS("bundle", "-o", "store.playlog", STORE));
    cr_expect_str_eq(visible_state("store"), "award Ada gold\n");
}
