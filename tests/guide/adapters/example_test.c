/* The manual's example for this adapter, as a program of its own. */
#include "tests/guide/sdl2/window.h"

#include <stdlib.h>

static void leave(void)
{
    window_close();
    sandbox_leave();
}

TestSuite(adapter_example, .init = sandbox_enter, .fini = leave, .timeout = TIMEOUT_SECONDS);

static bool shows_only_the_game(void)
{
    static struct snapshot shown;
    display_grab(&shown);
    const uint8_t *middle = shown.rgba + (size_t)4 * (DISPLAY_PIXELS / 2 + DISPLAY_WIDTH / 2);
    return middle[0] == 51 && middle[1] == 102 && middle[2] == 153;
}

Test(adapter_example, home_opens_the_guide_and_escape_closes_it_before_the_game)
{
    /* Mesa loses memory when it is unloaded. The other suites look for the adapters' leaks. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    display_start_with_opengl();
    start_game(EXAMPLE);
    cr_assert(shows_only_the_game());
    xdotool("search", "--name", "playlog", "windowfocus", "--sync", "key", "--window", "0", "Home");
    while (shows_only_the_game())
        keep_waiting_for("the Guide");
    xdotool("key", "Escape");
    while (!shows_only_the_game())
        keep_waiting_for("the game");
    xdotool("key", "Escape");
    cr_assert_eq(await_end_of_game(), 0, "%s", read_text("game.err"));
}
