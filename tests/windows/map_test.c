/* Windows gives all of LMDB's map room on the disk. */
#include "tests/recovery/specimen.h"
#include "tests/replay/tool.h"

SANDBOXED_SUITE(windows_map);

enum {
    MEBIBYTE = 1 << 20,
    COMMIT_SIZE = MEBIBYTE / 16,
    GROWTH = 12 * MEBIBYTE,
};

static playlog_error error;

static uint64_t data_size(void)
{
    return file_status("store/data.mdb").size;
}

static int fill_store(int size)
{
    struct log *log = NULL;
    assert_done(log_open("store", LOG_EXISTING, &log, &error));
    for (int i = 0; i < size / COMMIT_SIZE; i++)
        append_award(log, "Ada", "gold", COMMIT_SIZE);
    log_close(log);
    return 0;
}

Test(windows_map, a_store_starts_small_and_grows_with_its_content)
{
    play_award("store", "Ada", "gold");
    cr_expect_leq(data_size(), MEBIBYTE);
    fill_store(GROWTH);
    uint64_t grown = data_size();
    cr_expect(grown > GROWTH && grown < 3 * GROWTH, "%llu", grown);
}

Test(windows_map, opening_and_reading_do_not_make_it_grow)
{
    play_award("store", "Ada", "gold");
    fill_store(GROWTH);
    uint64_t grown = data_size();
    for (int i = 0; i < 3; i++) {
        expect_json(tool_json("verify", "--store", "store"), "ok", "true");
        play_stat("store", "Ada", "coins", 1);
    }
    cr_expect_leq(data_size(), grown);
}

Test(windows_map, a_game_goes_on_when_other_processes_have_grown_its_store)
{
    playlog_client *client = open_store("store");
    playlog_gamer bo = sign_in(client, "Bo");
    assert_ok(playlog_award(client, bo, "before"));
    pid_t writers[] = {spawn_function(fill_store, GROWTH), spawn_function(fill_store, GROWTH)};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        cr_assert_eq(wait_for_process(writers[i]), 0);
    assert_ok(playlog_award(client, bo, "after"));
    assert_ok(playlog_close(client));
    cr_expect_str_eq(visible_state("store"), "award Ada gold\naward Bo after\naward Bo before\n");
    expect_json(tool_json("verify", "--store", "store"), "ok", "true");
}
