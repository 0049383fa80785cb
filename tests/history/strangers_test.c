/* What a bundle has of people who took no part in its session. */
#include "tests/history/store.h"
#include "tests/recovery/search.h"
#include "tests/replay/tool.h"

#include <stdlib.h>

SANDBOXED_SUITE(strangers);

static void rate_with(playlog_client *client, const char *gamertag, int64_t value,
                      playlog_column_type type, const char *text)
{
    playlog_column column = {.name = "note", .type = type, .data = text, .size = strlen(text)};
    playlog_rating rating = {.board = type == PLAYLOG_COLUMN_STREAM ? "ghosts" : "laps",
                             .rating = value,
                             .columns = &column,
                             .column_count = 1};
    playlog_gamer gamer = sign_in(client, gamertag);
    assert_ok(playlog_rate(client, gamer, &rating));
    assert_ok(playlog_sign_out(client, gamer));
}

static void given_household(void)
{
    playlog_client *client = open_store("store");
    rate_with(client, "Marlowe", 30, PLAYLOG_COLUMN_STRING, "words of the first");
    rate_with(client, "Marlowe", 30, PLAYLOG_COLUMN_STREAM, "turns of the first");
    rate_with(client, "Quillon", 10, PLAYLOG_COLUMN_STRING, "words of the second");
    assert_ok(playlog_rename_profile(client, "Quillon", "Ondřej Q"));
    assert_ok(playlog_close(client));
    assert_ok(directory_create("out", &(playlog_error){0}));
}

static playlog_client *open_replay(void)
{
    playlog_options options = {.size = sizeof options, .replay_file = "out/bug"};
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    return client;
}

static playlog_page *read_page(playlog_client *client, playlog_query query)
{
    playlog_page *page = NULL;
    query.size = sizeof query;
    assert_ok(playlog_read_board(client, &query, &page));
    return page;
}

/* The game's last call depends on the ranks, and on each row's column being there. */
static void play_among_others(playlog_client *client, playlog_client *other)
{
    rate_with(client, "Ada", 20, PLAYLOG_COLUMN_STRING, "words of the player");
    if (other) {
        rate_with(other, "Tamsin", 25, PLAYLOG_COLUMN_STRING, "words of the third");
        assert_ok(playlog_mark(other, "a mark of the third"));
        assert_ok(playlog_flush(other));
    }
    assert_ok(playlog_award(client, sign_in(client, "Ada"), "gold"));
    playlog_page *page = read_page(client, (playlog_query){.board = "laps"});
    cr_assert_eq(page->count, 4);
    cr_assert_str_eq(page->entries[2]->gamertag, "Ada");
    for (uint32_t i = 0; i < page->count; i++)
        cr_assert(playlog_find_column(page->entries[i], "note", PLAYLOG_COLUMN_STRING));
    playlog_free(page);
    assert_ok(playlog_save_bundle(client, "out/bug", 0));
    assert_ok(playlog_close(client));
}

Test(strangers, have_no_name_or_text_in_a_bundle_which_replays_the_same)
{
    given_household();
    playlog_client *client = open_store("store");
    playlog_client *other = open_store("store");
    play_among_others(client, other);
    assert_ok(playlog_close(other));

    static const char *const secrets[] = {"Marlowe",   "Quillon",    "Ondřej",   "Tamsin",
                                          "the first", "the second", "the third"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        cr_assert(file_holding("store", secrets[i]));
        cr_expect_null(file_holding("out", secrets[i]), "%s", secrets[i]);
    }
    cr_expect(file_holding("out", "words of the player"));
    expect_json(tool_json("replay", "out/bug"), "identical", "true");
    play_among_others(open_replay(), NULL);
}

static int die_before_any_commit(int unused)
{
    (void)unused;
    sign_in(open_store("store"), "Ada");
    die_suddenly();
}

Test(strangers, keep_the_length_of_a_long_name)
{
    given_household();
    playlog_client *client = open_store("store");
    rate_with(client, "Bartholomew 123", 99, PLAYLOG_COLUMN_STRING, "");
    assert_ok(playlog_close(client));
    client = open_store("store");
    assert_ok(playlog_save_bundle(client, "out/bug", 0));
    assert_ok(playlog_close(client));

    client = open_replay();
    playlog_page *page = read_page(client, (playlog_query){.board = "laps"});
    cr_expect_str_eq(page->entries[0]->gamertag, "Someone00000003");
    playlog_free(page);
    playlog_close(client);
}

Test(strangers, are_not_named_by_what_only_the_tape_has)
{
    write_quoted("store/profiles.json", "{'version':1,'profiles':[{'gamertag':'Marlowe'}]}");
    cr_assert_eq(wait_for_process(spawn_function(die_before_any_commit, 0)), 128 + SIGKILL);
    assert_ok(directory_create("out", &(playlog_error){0}));
    tool_output("bundle", "--store", "store", "-o", "out/bug");
    cr_assert(file_holding("store/tapes", "Marlowe"));
    cr_expect_null(file_holding("out", "Marlowe"));
    playlog_client *client = open_replay();
    sign_in(client, "Ada");
    assert_ok(playlog_close(client));
}

static void ask_by_name(playlog_client *client)
{
    playlog_query query = {.board = "laps",
                           .scope = PLAYLOG_SCOPE_LIST,
                           .gamertags = (const char *const[]){"Marlowe"},
                           .gamertag_count = 1};
    playlog_page *page = read_page(client, query);
    cr_assert_eq(page->count, 1);
    playlog_free(page);
}

static void race_a_ghost(playlog_client *client)
{
    playlog_page *page = read_page(client, (playlog_query){.board = "ghosts"});
    cr_assert_str_eq(page->entries[0]->columns[0].data, "turns of the first");
    playlog_free(page);
}

static void quote_the_leader(playlog_client *client)
{
    char text[64];
    playlog_page *page = read_page(client, (playlog_query){.board = "laps"});
    (void)snprintf(text, sizeof text, "behind %s's time", page->entries[0]->gamertag);
    assert_ok(playlog_mark(client, text));
    playlog_free(page);
}

Test(strangers, one_on_whom_the_game_depended_takes_part)
{
    void (*const games[])(playlog_client *) = {ask_by_name, race_a_ghost, quote_the_leader};
    given_household();
    for (size_t i = 0; i < 2 * COUNT_OF(games); i++) {
        playlog_client *client = i % 2 ? open_replay() : open_store("store");
        games[i / 2](client);
        assert_ok(playlog_award(client, sign_in(client, "Ada"), "gold"));
        assert_ok(playlog_save_bundle(client, "out/bug", 0));
        assert_ok(playlog_close(client));
        cr_expect_null(file_holding("out", "Quillon"));
    }
}
