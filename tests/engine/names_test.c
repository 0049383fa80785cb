/* Display names, and renaming and deleting local profiles. */
#include "engine/client/client.h"
#include "engine/names/search.h"
#include "io/files/roster.h"
#include "tests/engine/game.h"
#include "tests/recovery/search.h"
#include "tests/replay/tool.h"

#include <stdio.h>

SANDBOXED_SUITE(profile_names);

#define TARO "山田太郎"
#define HANAKO "鈴木花子"

static struct game game;
static playlog_error error;

/* Lists the roster, as in "Pell=Pél;". */
static const char *profiles(void)
{
    game_heard(&game);
    for (uint32_t i = 0; playlog_profile_name(game.client, i); i++)
        game_note(&game, "%s=%s;", playlog_profile_name(game.client, i),
                  playlog_profile_display_name(game.client, i));
    return game_heard(&game);
}

static playlog_gamer_info join_as(const char *name)
{
    playlog_gamer_info info = {.size = sizeof info};
    assert_ok(playlog_sign_in_by_name(game.client, PLAYLOG_ANY_PLAYER, name, &game.gamer));
    assert_ok(playlog_get_gamer(game.client, game.gamer, &info));
    return info;
}

static void open_store(const char *store)
{
    playlog_options options = game_options(&game);
    options.store_directory = store;
    game_open_with(&game, options);
}

/* These gamertags must never change, or two versions would take one person for two. */
Test(profile_names, a_gamertag_is_derived_alike_everywhere)
{
    static const char *const cases[][2] = {
        {"Zoe", "Zoe"},
        {"Ｚｏｅ", "Zoe"},
        {"Zoë", "Zoe 41389747"},
        {"ZOE\xcc\x88", "Zoe 41389747"},
        {"Zoé", "Zoe 22868363"},
        {"Łukasz O'Neil-Øst", "Lukasz 69095929"},
        {"Ann-Marie", "Ann ma 31151963"},
        {"Ann Marie", "Ann Marie"},
        {"Alexander the Great", "Alexan 42717941"},
        {"Alexander the Grey", "Alexan 47404898"},
        {"9 lives", "Player 04209691"},
        {TARO, "Player 62763075"},
    };
    static const struct state empty;
    static const struct roster nobody;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct derived_gamertag derived = gamertag_for_name(&empty, &nobody, span_of(cases[i][0]));
        cr_expect_str_eq(derived.text, cases[i][1], "%s is %s", cases[i][0], derived.text);
    }
}

static void award_in(const char *store, const char *name, const char *key)
{
    /* A merge orders the awards of one moment by their sessions' random ids. */
    game.now = (game.now ? game.now : GAME_NOON) + HOUR;
    open_store(store);
    /* Awards of one moment in two stores would be ordered by their sessions' random ids. */
    game.now += PLAYLOG_TICKS_PER_SECOND;
    join_as(name);
    assert_ok(playlog_award(game.client, game.gamer, key));
    assert_ok(playlog_close(game.client));
}

static void expect_earned(const char *name, const char *keys)
{
    join_as(name);
    assert_text(game_earned(&game, game.gamer), keys);
    assert_ok(playlog_sign_out(game.client, game.gamer));
}

Test(profile_names, a_merge_joins_the_profiles_of_one_name_and_no_others)
{
    award_in(GAME_STORE, "Zoe", "first");
    award_in(GAME_STORE, "Zoë", "first");
    award_in("laptop", "Zoé", "second");
    award_in("laptop", "ZOË", "second");
    tool_output("merge", "laptop", "--store", GAME_STORE);
    game_open(&game);
    expect_earned("Zoe", "first;");
    expect_earned("Zoé", "second;");
    expect_earned("Zoë", "first;second;");
    game_close(&game);
}

Test(profile_names, every_spelling_of_a_name_finds_one_profile)
{
    static const char *const spellings[][2] = {
        {"Иван", "иВАН"}, {"Zoë", "ZOE\xcc\x88"}, {"Strauß", "STRAUSS"}, {"ｻｸﾗ", "サクラ"}};
    game_start(&game);
    for (uint32_t i = 0; i < COUNT_OF(spellings); i++) {
        playlog_gamer_info first = join_as(spellings[i][0]);
        assert_ok(playlog_sign_out(game.client, game.gamer));
        playlog_gamer_info second = join_as(spellings[i][1]);
        assert_ok(playlog_sign_out(game.client, game.gamer));
        cr_expect_str_eq(second.gamertag, first.gamertag);
        cr_expect_str_eq(second.display_name, spellings[i][0]);
        assert_result(playlog_rename_profile(game.client, "Pell", spellings[i][1]),
                      PLAYLOG_INVALID_OPERATION);
    }
    game_close(&game);
}

Test(profile_names, a_renamed_profile_is_found_in_a_store_without_its_roster)
{
    award_in(GAME_STORE, TARO, "first");
    tool_output("rename", TARO, HANAKO, "--store", GAME_STORE);
    cr_assert_eq(remove(GAME_ROSTER), 0);
    game_open(&game);
    expect_earned(TARO, "");
    expect_earned(HANAKO, "first;");
    game_close(&game);
}

Test(profile_names, the_tool_finds_a_name_in_the_roster_and_lists_those_who_share_one)
{
    award_in(GAME_STORE, "Pell", "first");
    game_write(GAME_ROSTER,
               "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'displayName': 'Pél'},"
               "{'gamertag': 'Cy', 'displayName': 'Neu'},"
               "{'gamertag': 'Ann', 'displayName': 'Мама'},"
               "{'gamertag': 'Bo', 'displayName': 'мама'}]}");
    expect_json(tool_json("profile", "PÉL", "--store", GAME_STORE), "gamertag", "'Pell'");
    expect_json(tool_json("profile", "Neu", "--store", GAME_STORE), "gamertag", "'Cy'");
    expect_json(tool_json("stat", "pél", "km", "0.4", "--store", GAME_STORE), "gamertag", "'Pell'");
    expect_json(tool_json("award", "Neu", "first", "--store", GAME_STORE), "gamertag", "'Cy'");
    const char *both = "\"Ann\", \"Bo\"";
    assert_contains(tool_error(2, "profile", "Мама", "--store", GAME_STORE), both);
    assert_contains(tool_error(2, "award", "Мама", "first", "--store", GAME_STORE), both);
    assert_contains(tool_error(2, "forget", "Мама", "--yes", "--store", GAME_STORE), both);
}

Test(profile_names, a_name_in_any_script_lasts_and_finds_its_profile_again)
{
    game_open(&game);
    game_sign_in(&game, "Zoe");
    playlog_gamer_info first = join_as("Zoë");
    cr_expect_str_eq(first.display_name, "Zoë");
    cr_expect_str_neq(first.gamertag, "Zoe");
    assert_ok(playlog_rate(game.client, game.gamer, &(playlog_rating){.board = "depth"}));
    game_close(&game);

    game_open(&game);
    cr_expect_str_eq(join_as("zoë").gamertag, first.gamertag);
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(game.client,
                                 &(playlog_query){sizeof(playlog_query), .board = "depth"}, &page));
    cr_expect_str_eq(page->entries[0]->display_name, "Zoë");
    playlog_free(page);
    game_close(&game);
    cr_expect_eq(game_count_events(EVENT_display_name), 1);
    expect_json(tool_json("profile", "Zoë", "--store", GAME_STORE), "displayName", "'Zoë'");
    tool_output("compact", "--store", GAME_STORE);
    tool_output("verify", "--store", GAME_STORE);
}

Test(profile_names, a_bad_name_is_refused_and_changes_nothing)
{
    game_start(&game);
    join_as(TARO);
    const char *const bad[] = {" Ann",           "A\nB",   "\xff",
                               "a\u202ez\u202c", "\u3000", "123456789012345678901234567890123"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_result(playlog_rename_profile(game.client, "Pell", bad[i]),
                      PLAYLOG_INVALID_ARGUMENT);
        assert_result(playlog_sign_in_by_name(game.client, 2, bad[i], NULL),
                      PLAYLOG_INVALID_ARGUMENT);
    }
    assert_result(playlog_rename_profile(game.client, "Pell", TARO), PLAYLOG_INVALID_OPERATION);
    assert_result(playlog_rename_profile(game.client, "Nobody", "Ann"), PLAYLOG_NOT_FOUND);
    assert_result(playlog_delete_profile(game.client, NULL), PLAYLOG_NOT_FOUND);
    cr_expect_str_eq(playlog_profile_display_name(game.client, 0), "Pell");
    game_close(&game);
}

Test(profile_names, a_name_in_the_file_that_is_not_read_is_reported)
{
    game_write(GAME_ROSTER, "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'displayName': 7}]}");
    game_open(&game);
    playlog_update(game.client);
    assert_contains(game.problem.message, "it must be a display name");
    game_close(&game);
}

static void rename_twice(void)
{
    assert_ok(playlog_rename_profile(game.client, "pell", "Пелл"));
    assert_text(profiles(), "Pell=Пелл;");
    assert_ok(playlog_rename_profile(game.client, "Pell", NULL));
    assert_text(profiles(), "Pell=Pell;");
}

Test(profile_names, the_file_names_a_profile_and_renaming_replays_in_the_game)
{
    game_write(GAME_ROSTER,
               "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'displayName': 'Pél'}]}");
    game_open(&game);
    assert_text(profiles(), "Pell=Pél;");
    rename_twice();
    assert_ok(playlog_save_bundle(game.client, "bug", 0));
    game_close(&game);

    playlog_options options = game_options(&game);
    options.replay_file = "bug";
    game_open_with(&game, options);
    assert_text(profiles(), "Pell=Pél;");
    rename_twice();
    playlog_close(game.client);

    game_write(GAME_ROSTER,
               "{'version': 1, 'profiles': [{'gamertag': 'Pell', 'displayName': 'Pelle'}]}");
    game_open(&game);
    assert_text(profiles(), "Pell=Pelle;");
    game_close(&game);
}

Test(profile_names, the_latest_name_wins_in_both_copies_of_a_merge)
{
    game_start(&game);
    game_close(&game);
    tool_output("backup", "--store", GAME_STORE, "-o", "laptop");
    game_open(&game);
    assert_ok(playlog_rename_profile(game.client, "Pell", "Earlier"));
    playlog_gamer_info taro = join_as(TARO);
    game_close(&game);
    game.now += HOUR;
    open_store("laptop");
    assert_ok(playlog_rename_profile(game.client, "Pell", "Später"));
    cr_expect_str_neq(join_as(HANAKO).gamertag, taro.gamertag);
    assert_ok(playlog_close(game.client));

    tool_output("merge", "laptop", "--store", GAME_STORE);
    tool_output("merge", GAME_STORE, "--store", "laptop");
    const char *const stores[] = {GAME_STORE, "laptop"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        open_store(stores[i]);
        cr_expect_str_eq(playlog_profile_display_name(game.client, 0), "Später");
        cr_expect_str_eq(join_as(TARO).gamertag, taro.gamertag);
        assert_ok(playlog_close(game.client));
    }
    struct roster roster;
    assert_ok(roster_read(GAME_ROSTER, &roster, &error));
    cr_expect_str_eq(roster.profiles[0].name.text, "Später");
}

Test(profile_names, forget_erases_every_name_that_a_profile_has_had)
{
    game_open(&game);
    playlog_gamer_info taro = join_as(TARO);
    game_close(&game);
    assert_contains(tool_output("rename", taro.gamertag, HANAKO, "--store", GAME_STORE), HANAKO);
    game_start(&game);
    playlog_message_box box = {sizeof box, .title = "Well done", .text = "You beat " TARO,
                               .buttons = {"OK"}};
    assert_ok(playlog_begin_message_box(game.client, &box, NULL, NULL, NULL));
    game_close(&game);
    game_start(&game);
    struct hex unrelated = game.client->session_text;
    game_close(&game);
    assert_contains(tool_output("log", "--json", "--store", GAME_STORE), TARO);

    assert_contains(tool_error(2, "forget", HANAKO, "--yes", "--store", GAME_STORE), taro.gamertag);
    tool_output("forget", taro.gamertag, "--yes", "--store", GAME_STORE);
    const char *log = tool_output("log", "--json", "--store", GAME_STORE);
    cr_expect(!strstr(log, TARO) && !strstr(log, HANAKO));
    cr_expect_null(file_holding(GAME_STORE, TARO));
    cr_expect_null(file_holding(GAME_STORE, HANAKO));
    expect_json(tool_json("replay", unrelated.text, "--store", GAME_STORE), "identical", "true");
}

Test(profile_names, a_deleted_profile_is_gone_at_once_and_from_a_copy_that_is_merged)
{
    game_start(&game);
    playlog_gamer pell = game.gamer;
    playlog_gamer_info taro = join_as(TARO);
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(playlog_award(game.client, pell, "second"));
    assert_ok(playlog_flush(game.client));
    tool_output("backup", "--store", GAME_STORE, "-o", "laptop");

    assert_ok(playlog_delete_profile(game.client, taro.gamertag));
    assert_text(profiles(), "Pell=Pell;");
    cr_expect_eq(playlog_player_gamer(game.client, 1), 0);
    cr_expect_null(file_holding(GAME_STORE, TARO));
    assert_text(game_earned(&game, pell), "second;");
    assert_ok(playlog_close(game.client));

    tool_output("merge", "laptop", "--store", GAME_STORE);
    tool_output("merge", GAME_STORE, "--store", "laptop");
    const char *const stores[] = {GAME_STORE, "laptop"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        cr_expect_null(file_holding(stores[i], TARO));
        open_store(stores[i]);
        assert_text(profiles(), "Pell=Pell;");
        assert_ok(playlog_close(game.client));
    }
}

Test(profile_names, whoever_takes_a_deleted_profiles_name_starts_afresh)
{
    game_open(&game);
    playlog_gamer_info zoe = join_as("Zoë");
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(playlog_delete_profile(game.client, zoe.gamertag));
    join_as("Zoë");
    assert_text(game_earned(&game, game.gamer), "");
    assert_ok(playlog_award(game.client, game.gamer, "first"));
    assert_ok(playlog_close(game.client));

    game_open(&game);
    assert_text(profiles(), "Zoe 41389747=Zoë;");
    join_as("Zoë");
    assert_text(game_earned(&game, game.gamer), "first;");
    game_close(&game);
}
