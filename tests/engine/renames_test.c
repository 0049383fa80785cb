/* An update renames an achievement and a board, and players keep what they had. */
#include "tests/engine/game.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(renames);

#define SUMS "'keep':'sum','direction':'ascending','minimum':0"

static struct game game;
static struct game other;

static void ship(const char *key, const char *former_keys)
{
    char text[256];
    (void)snprintf(text, sizeof text, "[{'key':'%s','score':7,'formerKeys':[%s]}]", key,
                   former_keys);
    game_write(GAME_CATALOG, text);
    (void)snprintf(text, sizeof text, "[{'key':'%s'," SUMS ",'formerKeys':[%s]}]", key,
                   former_keys);
    game_write(GAME_BOARDS, text);
}

static void play(struct game *it, const char *key, int64_t rating)
{
    assert_ok(playlog_award(it->client, it->gamer, key));
    assert_ok(game_rate(it, "Pell", key, rating));
}

static void play_version(const char *key, const char *former_keys, int64_t rating)
{
    ship(key, former_keys);
    game_start(&game);
    play(&game, key, rating);
    game_close(&game);
    game.now += HOUR;
}

static playlog_ticks earned_at(struct game *it)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(it->client, it->gamer, &list));
    playlog_ticks earned = list->items[0]->earned_ticks;
    playlog_free(list);
    return earned;
}

static uint32_t score_of(struct game *it)
{
    playlog_profile *profile = NULL;
    assert_ok(playlog_get_profile(it->client, it->gamer, &profile));
    uint32_t score = profile->gamer_score;
    playlog_free(profile);
    return score;
}

#define inspect(...) tool_output(__VA_ARGS__, "--store", GAME_STORE)

Test(renames, the_first_read_of_the_update_has_the_award_and_the_ratings)
{
    play_version("old", "", 5);
    ship("new", "'old'");
    game_open(&game);
    assert_text(game_board(&game, "new"), "1 Pell 5;");
    game.gamer = game_sign_in(&game, "Pell");
    cr_expect(earned_at(&game) == GAME_NOON && score_of(&game) == 7);
    play(&game, "new", 2);
    play(&game, "old", 1);
    assert_result(game_rate(&game, "Pell", "old", -1), PLAYLOG_OUT_OF_RANGE);
    assert_text(game_board(&game, "new"), "1 Pell 8;");
    assert_text(game_board(&game, "old"), "1 Pell 8;");
    game_close(&game);
    assert_text(game_heard(&game), "in Pell;");
}

Test(renames, an_older_version_keeps_what_a_newer_one_earned)
{
    play_version("new", "'old'", 5);
    play_version("old", "", 2);
    play_version("newest", "'new'", 1);
    ship("old", "");
    game_start(&game);
    assert_text(game_earned(&game, game.gamer), "old;");
    cr_expect_eq(earned_at(&game), GAME_NOON);
    assert_text(game_board(&game, "old"), "1 Pell 8;");
    game_close(&game);
    cr_expect_eq(game_assert_all_replay(), 4);
}

Test(renames, two_versions_that_run_at_once_each_hear_of_their_own_key)
{
    ship("old", "");
    game_start(&other);
    assert_ok(game_rate(&other, "Pell", "old", 5));
    ship("new", "'old'");
    game_start(&game);
    play(&game, "new", 2);
    game_await(&other, "award Pell old;");
    cr_expect_eq(score_of(&other), 7);
    assert_ok(game_rate(&other, "Pell", "old", 1));
    assert_text(game_board(&other, "old"), "1 Pell 8;");
    assert_ok(playlog_award(other.client, game_sign_in(&other, "Ivo"), "old"));
    game_await(&game, "Ivo new;");
    assert_text(game_board(&game, "new"), "1 Pell 8;");
    game_close(&other);
    game_close(&game);
}

Test(renames, copies_of_both_versions_merge_alike_in_either_direction)
{
    play_version("old", "", 5);
    inspect("backup", "--output", "stayed");
    play_version("new", "'old'", 2);
    inspect("backup", "--output", "updated");
    tool_output("rate", "Pell", "old", "1", "--store", "stayed");
    tool_output("award", "Ivo", "old", "--store", "stayed");
    inspect("merge", "stayed");
    tool_output("merge", "updated", "--store", "stayed");
    static const char *const stores[] = {GAME_STORE, "stayed"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        const struct json *boards = tool_json("boards", "--store", stores[i]);
        cr_expect_eq(json_count(boards), 1);
        expect_json(tool_json("board", "new", "--store", stores[i]), "entries.0.rating", "8");
        expect_json(tool_json("achievements", "Ivo", "--store", stores[i]), "0.earned", "true");
        tool_output("verify", "--store", stores[i]);
    }
}

Test(renames, two_awards_become_the_earlier_and_a_file_with_both_keys_parts_them)
{
    game_start(&game);
    play(&game, "old", 5);
    game.now += HOUR;
    play(&game, "new", 2);
    game_close(&game);
    ship("new", "'old'");
    game_start(&game);
    cr_expect(earned_at(&game) == GAME_NOON && score_of(&game) == 7);
    assert_text(game_board(&game, "new"), "1 Pell 7;");
    game_close(&game);

    game_write(GAME_CATALOG, "[{'key':'new','score':1},{'key':'old','score':1}]");
    game_write(GAME_BOARDS, "[{'key':'new'},{'key':'old'}]");
    game_start(&game);
    assert_text(game_earned(&game, game.gamer), "new;");
    assert_text(game_board(&game, "old"), "1 Pell 5;");
    assert_text(game_board(&game, "new"), "1 Pell 2;");
    game_close(&game);
}

Test(renames, the_tool_follows_a_fact_to_its_new_key)
{
    play_version("old", "", 5);
    char before[24];
    (void)snprintf(before, sizeof before, "%llu", (unsigned long long)game_log_position());
    ship("new", "'old'");
    game_start(&game);
    game_close(&game);
    expect_json(tool_json("check", "title"), "boards", "1");
    assert_contains(inspect("why", "Pell", "new"),
                    "The game awarded it. Its key was then \"old\".");
    const struct json *diff = tool_json("diff", before, "--store", GAME_STORE);
    cr_expect_eq(json_count(json_at(diff, "changes")), 2, "only the two files have changed");

    const struct json *audit = tool_json("audit", "--board", "new", "--store", GAME_STORE);
    expect_json(audit, "findings", "[]");
    expect_json(audit, "awards.0.key", "'new'");
    char position[24];
    (void)snprintf(position, sizeof position, "%s", json_text_at(audit, "ratings.0.position"));
    inspect("revoke", "--position", position, "--reason", "a test");
    inspect("revoke", "Pell", "old", "--reason", "a shortcut");
    expect_json(tool_json("board", "new", "--store", GAME_STORE), "total", "0");
    assert_contains(inspect("why", "Pell", "new"), "It was revoked: a shortcut");
}
