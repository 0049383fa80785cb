/* The example game, played in a real window and then replayed from its bug report. */
#include "tests/guide/sdl2/picture.h"
#include "tests/guide/sdl2/window.h"

#include <glob.h>
#include <png.h>
#include <stdlib.h>

enum {
    /* A window times its toasts by its frames and a screenshot by the log, so those rows are out.
     */
    COMPARED_PIXELS = DISPLAY_WIDTH * (DISPLAY_HEIGHT * 3 / 4)
};

static struct snapshot window;
static struct snapshot screenshot;

static void leave(void)
{
    window_close();
    sandbox_leave();
}

TestSuite(glowfly, .init = sandbox_enter, .fini = leave, .timeout = TIMEOUT_SECONDS);

static void create_profile(void)
{
    xdotool("key", "Return");
    await_event("guideSignIn", "panes");
    xdotool("key", "Return"); /* The only row creates a profile. */
    await_event("guideAction", "\"newProfile\"");
    xdotool("key", "W", "r", "e", "n", "Return");
    await_event("signIn", "Wren");
}

static void gather_a_spark(void)
{
    xdotool("key", "Return", "keydown", "Right");
    await_event("award", "first-spark");
    xdotool("keyup", "Right");
}

static struct position open_achievements(void)
{
    xdotool("key", "Home");
    await_event("guideAction", "\"guide\"");
    xdotool("key", "Tab");
    return await_event("guideAction", "\"next\"");
}

/* The caller frees the result. */
static char *save_bug_report(void)
{
    xdotool("key", "Tab", "Tab", "Return", "Next", "Next", "Up", "Up", "Up", "Return");
    glob_t found;
    while (glob("store/reports/*.playlog", 0, NULL, &found) != 0)
        keep_waiting_for("the bug report");
    char *path = strdup(found.gl_pathv[0]);
    globfree(&found);
    return path;
}

/* With no bundle, this takes the screenshot of the session that is running. */
static void take_screenshot(const char *bundle, struct position position)
{
    tool_output("replay", "--screenshot", position.text, "-o", "guide.png", "--title",
                GLOWFLY_TITLE, "--resolution", DISPLAY_SIZE, bundle);
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, "guide.png"), "%s", image.message);
    cr_assert(image.width == DISPLAY_WIDTH && image.height == DISPLAY_HEIGHT);
    image.format = PNG_FORMAT_RGBA;
    cr_assert(png_image_finish_read(&image, NULL, screenshot.rgba, 0, NULL), "%s", image.message);
}

static bool window_matches_screenshot(void)
{
    struct likeness likeness = compare_opaque(screenshot.rgba, window.rgba, COMPARED_PIXELS);
    cr_assert_gt(likeness.opaque, COMPARED_PIXELS / 3);
    return likeness.different == 0;
}

Test(glowfly, a_bug_report_replays_to_the_same_state_and_picture)
{
    display_start();
    start_game(GLOWFLY);
    create_profile();
    gather_a_spark();
    struct position achievements = open_achievements();
    take_screenshot(NULL, achievements);
    for (display_grab(&window); !window_matches_screenshot(); display_grab(&window))
        keep_waiting_for("the screenshot's picture in the window");
    char *bundle = save_bug_report();
    /* The game has been paused since the Guide opened, so this is its state in the report too. */
    char *state = quit_game();
    cr_assert(strstr(state, "scored ") && !strstr(state, "scored 0"), "%s", state);

    unsetenv("PLAYLOG_STORE");
    expect_json(tool_json("replay", bundle), "identical", "true");
    take_screenshot(bundle, achievements);
    cr_expect(window_matches_screenshot());

    setenv("PLAYLOG_REPLAY", bundle, 1);
    const struct tool_run *replay = run_program(GLOWFLY, "", WORDS("--fast"));
    cr_expect_eq(replay->status, 0, "%s", replay->err);
    assert_contains(replay->err, "the recording has ended, with no difference");
    cr_expect_str_eq(replay->out, state);
    free(state);
    free(bundle);
}
