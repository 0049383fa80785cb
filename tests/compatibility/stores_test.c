/* Every store that release one made opens whole, and takes more. */
#include "tests/compatibility/fixtures.h"

#include <playlog/playlog.h>

FIXTURE_SUITE(old_stores);

static const char *const stores[] = {"game", "player", "server", "game-32", "server-32"};

static void expect_state(const char *store, const struct json *state)
{
    expect_members(store, tool_json("state", "--store", store), state);
    expect_members(store, tool_json("state", "--no-snapshots", "--store", store), state);
}

/* Copies what the tool prints, as its next run would overwrite that. */
static const struct json *printed(const char *command, const char *store)
{
    return json_of(span_of(tool_output(command, "--json", "--store", store)));
}

static const struct json *state_of(const char *store)
{
    return parsed(members_at(printed("state", store), "", "{'position':0,'stateHash':0}"));
}

static void expect_sessions_replay(const char *store)
{
    const struct json *replays = json_at(fixture_expected(store), "replays");
    cr_assert_gt(json_count(replays), 0);
    for (const struct json *it = json_first(replays); it; it = json_next(it)) {
        const char *session = text("%.*s", SPAN_PRINT(json_name(it)));
        expect_members(session, tool_json("replay", session, "--store", store), it);
    }
}

static void expect_same_files(const char *store, const char *copy)
{
    playlog_error error;
    struct buffer files[2] = {{0}};
    assert_ok(file_read(text("%s/data.mdb", store), SIZE_MAX, &files[0], &error));
    assert_ok(file_read(text("%s/data.mdb", copy), SIZE_MAX, &files[1], &error));
#ifdef _WIN32 /* Opening a store there pads it with zeros. */
    for (size_t i = 0; i < 2; i++) {
        while (files[i].size < files[1 - i].size && !files[i].failed)
            put_byte(&files[i], 0);
    }
#endif
    cr_expect(span_equal(buffer_span(&files[0]), buffer_span(&files[1])), "%s changed", store);
    buffer_free(&files[0]);
    buffer_free(&files[1]);
}

static void unpack_as(const char *store, const char *name)
{
    fixture_unpack(store);
    cr_assert_eq(rename(store, name), 0);
}

Test(old_stores, each_has_the_head_and_state_that_release_one_printed_and_reading_changes_none)
{
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        const char *store = stores[i];
        const char *untouched = text("%s-untouched", store);
        unpack_as(store, untouched);
        fixture_unpack(store);
        const struct json *expected = fixture_expected(store);
        expect_text(sorted_at(printed("verify", store), ""), sorted_at(expected, "verify"));
        expect_state(store, json_at(expected, "state"));
        tool_output("log", "--store", store);
        tool_output("backup", "-o", text("%s-backup", store), "--store", store);
        expect_same_files(store, untouched);
    }
}

Test(old_stores, every_session_replays_as_it_did)
{
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        fixture_unpack(stores[i]);
    expect_sessions_replay("game");
    expect_sessions_replay("player");
    expect_sessions_replay("game-32");
    expect_members("server", tool_json("replay", "--store", "server"),
                   json_at(fixture_expected("server"), "replay"));
}

Test(old_stores, the_crashed_session_is_bundled_with_what_only_its_tapes_hold)
{
    fixture_unpack("game");
    tool_output("bundle", "-o", "crash.playlog", "--store", "game");
    expect_has(tool_json("replay", "crash.playlog"), "", "{'identical':true,'tapeEvents':3}");
}

Test(old_stores, the_bundle_of_a_32_bit_build_replays)
{
    fixture_unpack("game-32");
    const struct json *expected = json_first(json_at(fixture_expected("game-32"), "replays"));
    expect_members("its bundle", tool_json("replay", "game-32/crashed.playlog"), expected);
}

Test(old_stores, the_corrections_still_count)
{
    fixture_unpack("game");
    const struct json *lap = tool_json("board", "lap", "--store", "game");
    expect_each(lap, "entries", "gamertag", "Ed Ada Flo Bo Gus");
    cr_expect_null(strstr(tool_output("log", "--store", "game"), " Di "));
}

/* Backs it up, salvages it and compacts it. None of them may change a hash. */
static void expect_copies_agree(const char *store, const char *fixture)
{
    const char *head = string_at(printed("verify", store), "head");
    const struct json *state = state_of(store);
    const char *copies[] = {text("%s-backup", store), text("%s-salvaged", store), store};
    tool_output("backup", "-o", copies[0], "--store", store);
    expect_has(tool_json("salvage", "-o", copies[1], "--store", store), "",
               "{'lost':0,'endIsCertain':true}");
    tool_output("compact", "--store", store);
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        expect_text(string_at(printed("verify", copies[i]), "head"), head);
        expect_descends_from(copies[i], fixture);
        expect_state(copies[i], state);
    }
}

Test(old_stores, backup_salvage_and_compaction_keep_every_hash)
{
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        fixture_unpack(stores[i]);
        expect_copies_agree(stores[i], stores[i]);
    }
}

static void play(const char *store, const char *gamertag, int64_t points)
{
    playlog_options options = {
        .size = sizeof options, .store_directory = store, .title_directory = RELEASE_ONE_TITLE};
    playlog_client *client = NULL;
    playlog_gamer gamer = 0;
    assert_ok(playlog_open(&options, &client, NULL));
    assert_ok(playlog_sign_in(client, 0, gamertag, &gamer));
    assert_ok(
        playlog_rate(client, gamer, &(playlog_rating){"points", .mode = 9, .rating = points}));
    assert_ok(playlog_close(client));
}

Test(old_stores, a_game_adds_to_one_and_the_old_head_verifies_in_every_copy)
{
    static const char *const games[] = {"game", "player"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        fixture_unpack(games[i]);
        play(games[i], "Ada", 5);
        play(games[i], "Hal", 7);
        expect_has(tool_json("replay", "--store", games[i]), "", "{'identical':true}");
        expect_copies_agree(games[i], games[i]);
        expect_sessions_replay(games[i]);
    }
}

Test(old_stores, the_operator_adds_to_the_servers_and_the_old_head_verifies_in_every_copy)
{
    fixture_unpack("server");
    tool_output("revoke", "Wren", "second", "--reason", "a test", "--game", "regatta", "--store",
                "server");
    tool_output("forget", "Fern", "--yes", "--store", "server");
    expect_copies_agree("server", "server");
    expect_has(tool_json("replay", "--store", "server"), "", "{'identical':true}");
}

Test(old_stores, the_operator_erases_an_account_of_a_32_bit_server)
{
    fixture_unpack("server-32");
    tool_output("forget", "Fern", "--yes", "--store", "server-32");
    const char *log = tool_output("log", "--store", "server-32");
    cr_expect(strstr(log, "Wren") && !strstr(log, "Fern"), "%s", log);
    expect_copies_agree("server-32", "server-32");
}

Test(old_stores, copies_that_have_grown_apart_merge_in_both_directions)
{
    unpack_as("game", "other");
    fixture_unpack("game");
    play("game", "Ada", 5);
    play("other", "Ada", 7);
    play("other", "Hal", 1);
    tool_output("merge", "other", "--store", "game");
    tool_output("merge", "game", "--store", "other");
    static const char *const copies[] = {"game", "other"};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        expect_each(tool_json("board", "points", "--mode", "9", "--store", copies[i]), "entries",
                    "rating", "12 1");
        expect_copies_agree(copies[i], "game");
    }
}

Test(old_stores, one_merges_into_a_new_store_and_is_left_as_it_is)
{
    unpack_as("game", "untouched");
    fixture_unpack("game");
    play("new", "Hal", 1);
    tool_output("merge", "game", "--store", "new");
    expect_each(tool_json("board", "lap", "--store", "new"), "entries", "gamertag",
                "Ed Ada Flo Bo Gus");
    expect_has(tool_json("verify", "--store", "new"), "", "{'ok':true}");
    expect_same_files("game", "untouched");
}
