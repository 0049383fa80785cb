#include "tests/engine/crash.h"

#include "tests/support/process.h"

static int play_and_die(int unused)
{
    (void)unused;
    playlog_options options = PLAYLOG_OPTIONS(NULL);
    options.store_directory = GAME_STORE;
    options.game_version = "1.4";
    options.flags = PLAYLOG_NO_CRASH_NOTICE;
    playlog_client *client = NULL;
    playlog_gamer gamer = 0;
    if (playlog_open(&options, &client, NULL) != PLAYLOG_OK ||
        playlog_sign_in(client, 0, "Pell", &gamer) != PLAYLOG_OK ||
        playlog_mark(client, "the caves") != PLAYLOG_OK ||
        playlog_begin_award(client, gamer, "first", NULL, NULL, NULL) != PLAYLOG_OK)
        return 1;
    die_suddenly();
}

void crash_a_game(void)
{
    cr_assert_eq(wait_for_process(spawn_function(play_and_die, 0)), 128 + SIGKILL);
}
