/* The fixture is a store of the word size that this build does not have. */
#include "io/log/changes.h"
#include "io/log/disk/environment.h"
#include "tests/compatibility/fixtures.h"

#include <playlog/playlog.h>
#include <stdlib.h>
#include <unistd.h>

#define FIXTURE (IS_32_BIT ? "game" : "game-32")
#define DATA "store/" DATA_FILE
#define ON_STORE "--store", "store"
#define RATE_HAL \
    "rate", "Hal", "points", "7", "--mode", "9", "--title", (RELEASE_ONE_TITLE), ON_STORE

FIXTURE_SUITE(word_size);

static playlog_error error;

static void unpack(const char *name)
{
    directory_remove_tree(name);
    fixture_unpack(FIXTURE);
    cr_assert_eq(rename(FIXTURE, name), 0);
}

static playlog_result open_game(playlog_client **client)
{
    playlog_options options = {
        .size = sizeof options, .store_directory = "store", .title_directory = RELEASE_ONE_TITLE};
    return playlog_open(&options, client, &error);
}

static void rate_hal(playlog_client *client)
{
    playlog_gamer hal = playlog_player_gamer(client, 0);
    if (!hal) assert_ok(playlog_sign_in(client, 0, "Hal", &hal));
    assert_ok(playlog_rate(client, hal, &(playlog_rating){"points", .mode = 9, .rating = 7}));
}

static void expect_points(const char *ratings)
{
    expect_each(tool_json("board", "points", "--mode", "9", ON_STORE), "entries", "rating",
                ratings);
}

static const char *hash_of_data(void)
{
    struct buffer content = {0};
    assert_ok(file_read(DATA, SIZE_MAX, &content, &error));
    struct digest digest = digest_of(buffer_span(&content));
    buffer_free(&content);
    return text("%s", digest_hex(&digest).text);
}

static void expect_no_temporary_file(void)
{
    struct listing files;
    assert_ok(directory_list("store", &files, &error));
    for (uint32_t i = 0; i < files.names.count; i++)
        cr_expect_null(strstr(files.names.items[i], ".tmp"), "%s is left", files.names.items[i]);
    listing_free(&files);
}

/* Takes the lock that any process holds while it has the store open. */
static file_handle hold_store(void)
{
    file_handle lock;
    cr_assert_eq(lmdb_lock_store("store", true, &lock), 0);
    handle_close(lock);
    cr_assert_eq(lmdb_lock_store("store", false, &lock), 0);
    return lock;
}

static pid_t start_tool(const char *const *words)
{
    int output = open_empty(NULL_DEVICE);
    pid_t process = spawn_tool(words, output, output, output);
    close(output);
    return process;
}

Test(word_size, a_game_converts_the_store_and_keeps_its_history_and_tapes)
{
    playlog_client *client = NULL;
    unpack("store");
    const char *log = text("%s", tool_output("log", "--json", ON_STORE));
    const char *crashed = string_at(tool_json("replay", ON_STORE), "session");
    const char *replayed = text("%s", tool_output("replay", crashed, "--json", ON_STORE));
    cr_assert(has_other_word_size(DATA));

    assert_ok(open_game(&client));
    rate_hal(client);
    assert_ok(playlog_close(client));
    cr_expect_not(has_other_word_size(DATA));
    cr_expect(strncmp(tool_output("log", "--json", ON_STORE), log, strlen(log)) == 0);
    expect_text(tool_output("replay", crashed, "--json", ON_STORE), replayed);
    expect_descends_from("store", FIXTURE);
    expect_points("7");
    expect_no_temporary_file();
}

Test(word_size, a_game_is_refused_while_the_other_kind_has_the_store_and_the_tool_reads_it)
{
    playlog_client *client = NULL;
    unpack("store");
    const char *before = hash_of_data();
    file_handle lock = hold_store();
    assert_result(open_game(&client), PLAYLOG_STORAGE);
    assert_contains(error.message,
                    IS_32_BIT ? "a 64-bit program has it" : "a 32-bit program has it");
    expect_descends_from("store", FIXTURE);
    assert_contains(tool_error(1, "log", "--follow", ON_STORE), "only a tool of that kind");
    handle_close(lock);
    expect_text(hash_of_data(), before);
    expect_no_temporary_file();
}

Test(word_size, an_erasure_is_refused_while_the_other_kind_has_the_store)
{
    unpack("store");
    const char *before = hash_of_data();
    file_handle lock = hold_store();
    assert_contains(tool_error(1, "forget", "Bo", "--yes", ON_STORE), "close that program first");
    handle_close(lock);
    expect_text(hash_of_data(), before);
}

Test(word_size, nobody_may_convert_a_store_that_is_open)
{
    struct conversation running = start_conversation(WORDS("run", "-", ON_STORE));
    file_handle lock;
    say(&running, "{'op':'signIn','gamertag':'Hal'}");
    assert_contains(hear(&running), "\"ok\":true");
    cr_expect_eq(lmdb_lock_store("store", true, &lock), EAGAIN);
    cr_assert_eq(end_conversation(&running), 0);
    cr_assert_eq(lmdb_lock_store("store", true, &lock), 0);
    handle_close(lock);
}

Test(word_size, several_that_start_at_once_lose_nothing)
{
    pid_t processes[4];
    unpack("store");
    for (size_t i = 0; i < COUNT_OF(processes); i++)
        processes[i] = start_tool(WORDS(RATE_HAL));
    for (size_t i = 0; i < COUNT_OF(processes); i++)
        cr_expect_eq(wait_for_process(processes[i]), 0);
    expect_points("28");
    expect_descends_from("store", FIXTURE);
}

Test(word_size, a_process_that_is_killed_while_it_converts_leaves_the_store_whole)
{
    for (long round = 0; round < 8; round++) {
        unpack("store");
        pid_t process = start_tool(WORDS("compact", ON_STORE));
        while (file_status(DATA ".converted.tmp").kind == FILE_MISSING &&
               has_other_word_size(DATA) && !process_has_ended(process))
            thread_pause(50 * 1000);
        thread_pause(round * round * 100 * 1000);
        if (!process_has_ended(process)) signal_process(process, SIGKILL);
        wait_for_process(process);
        expect_descends_from("store", FIXTURE);
        tool_output("compact", ON_STORE);
        expect_descends_from("store", FIXTURE);
        expect_no_temporary_file();
    }
}

Test(word_size, a_conversion_that_cannot_be_written_changes_nothing)
{
    playlog_client *client = NULL;
    unpack("store");
    const char *before = hash_of_data();
    write_text(DATA ".converted.tmp/in-the-way", "");
    assert_result(open_game(&client), PLAYLOG_STORAGE);
    assert_contains(error.message, "cannot convert");
    expect_text(hash_of_data(), before);
}

/* Changes a byte of each commit and segment that has this much in it. */
static void damage_commits(size_t size)
{
    struct buffer content = {0};
    assert_ok(file_read(DATA, SIZE_MAX, &content, &error));
    for (size_t at = 0; at < content.size; at++) {
        struct span bytes = frame_at_start((struct span){content.data + at, content.size - at});
        struct frame frame;
        if (bytes.size > size && frame_open(bytes, &frame) == PLAYLOG_OK &&
            (frame.kind == FRAME_COMMIT || frame.kind == FRAME_SEGMENT))
            content.data[at + size] ^= 1;
    }
    write_file(DATA, buffer_span(&content));
    buffer_free(&content);
}

Test(word_size, a_damaged_store_is_left_as_it_is_for_salvage)
{
    playlog_client *client = NULL;
    unpack("store");
    damage_commits(1000);
    const char *before = hash_of_data();
    assert_result(open_game(&client), PLAYLOG_DAMAGED);
    expect_text(hash_of_data(), before);
    expect_no_temporary_file();
    const struct json *report = tool_json("salvage", "-o", "saved", ON_STORE);
    expect_has(report, "", "{'endIsCertain':true}");
    cr_expect_gt(int_at(report, "recovered"), 0);
}

#ifndef _WIN32
Test(word_size, one_that_replaces_or_overwrites_a_running_games_file_is_merged)
{
    for (int overwrites = 0; overwrites < 2; overwrites++) {
        playlog_client *client = NULL;
        directory_remove_tree("store");
        unpack("other");
        const char *laps = sorted_at(tool_json("board", "lap", "--store", "other"), "entries");
        assert_ok(open_game(&client));
        rate_hal(client);
        cr_assert_eq(
            run_program(overwrites ? "/bin/cp" : "/bin/mv", "", WORDS("other/" DATA_FILE, DATA))
                ->status,
            0);
        rate_hal(client);
        assert_ok(playlog_close(client));
        expect_points("14");
        expect_text(sorted_at(tool_json("board", "lap", ON_STORE), "entries"), laps);
    }
}
#endif

#if !defined(_WIN32) && SIZE_MAX == UINT32_MAX
Test(word_size, a_real_64_bit_tool_reads_beside_a_running_game_and_writes_after_it)
{
    const char *other = REFERENCE_BUILD "/replay/playlog";
    playlog_client *client = NULL;
    assert_ok(open_game(&client));
    rate_hal(client);
    assert_contains(run_program(other, "", WORDS("board", "points", "--mode", "9", ON_STORE))->out,
                    "Hal");
    assert_contains(run_program(other, "", WORDS(RATE_HAL))->err, "a 32-bit program has it open");
    rate_hal(client);
    assert_ok(playlog_close(client));
    cr_expect_eq(run_program(other, "", WORDS(RATE_HAL))->status, 0);
    cr_expect(has_other_word_size(DATA));
    tool_output(RATE_HAL);
    expect_points("28");
}
#endif
