#include "tests/guide/adapters/scene.h"

#include "tests/guide/sdl2/picture.h"

#include <GL/gl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 60
};

struct scene scene;
int platform_density = 1;
static time_t deadline;

void scene_enter(void)
{
    sandbox_enter();
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("CNA_GAMER_SERVICES_REDUCED_MOTION", "1", 1);
    /* The developer's own input method and gamepads have no business here. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
    unsetenv("XMODIFIERS");
    display_start_with_opengl();
}

/* The window stays open, as Mesa loses memory when it is unloaded, which would count as a leak. */
void scene_leave(void)
{
    platform_close_adapter();
    playlog_opengl_close(scene.drawing);
    playlog_close(scene.game.client);
    display_stop();
    sandbox_leave();
}

void scene_start_game(void)
{
    game_write(GAME_BOARDS, "[{'key': 'lap'}]");
    game_start(&scene.game);
}

static void present_modal(void *unused)
{
    scene_present(unused);
    scene.in_modal_frame();
}

void scene_open(struct context_version version, struct extent size)
{
    scene_start_game();
    playlog_opengl_loader *loader = platform_open_window(version, size);
    assert_ok(playlog_opengl_open(scene.game.client, loader, &scene.drawing));
    platform_open_adapter(scene.game.client, present_modal);
    xdotool("search", "--sync", "--onlyvisible", "--name", WINDOW_TITLE, "windowfocus", "--sync");
    scene_step();
}

void scene_clear(void)
{
    glClearColor(GAME_RED / 255.0F, GAME_GREEN / 255.0F, GAME_BLUE / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void scene_present(void *unused)
{
    (void)unused;
    struct extent pixels = platform_pixels();
    scene_clear();
    assert_ok(playlog_opengl_draw(scene.drawing, pixels.width, pixels.height));
    platform_swap();
}

void scene_step(void)
{
    platform_poll();
    playlog_update(scene.game.client);
    platform_poll();
}

void scene_wait_for(const char *what)
{
    if (!deadline) deadline = time(NULL) + PATIENCE_SECONDS;
    if (time(NULL) > deadline) cr_assert_fail("no sign of %s; heard %s", what, scene.game.heard);
    usleep(10 * 1000);
}

const char *scene_hear_until(const char *last)
{
    STEP_UNTIL(strstr(scene.game.heard, last));
    return game_heard(&scene.game);
}

static size_t count_wrong_pixels(void)
{
    static const int game[] = {GAME_RED, GAME_GREEN, GAME_BLUE};
    static struct snapshot shown;
    static struct snapshot expected;
    const playlog_image *image = NULL;
    assert_ok(playlog_guide_draw_image(scene.game.client, DISPLAY_WIDTH, DISPLAY_HEIGHT, &image));
    cr_assert(image->pixels);
    for (size_t at = 0; at < sizeof expected; at += 4) {
        int alpha = image->pixels[at + 3];
        for (size_t i = 0; i < 3; i++) {
            int sum = image->pixels[at + i] * alpha + game[i] * (UINT8_MAX - alpha);
            expected.rgba[at + i] = (uint8_t)((sum + UINT8_MAX / 2) / UINT8_MAX);
        }
        expected.rgba[at + 3] = UINT8_MAX;
    }
    display_grab(&shown);
    return compare_opaque(expected.rgba, shown.rgba, DISPLAY_PIXELS).different;
}

void scene_assert_shown(playlog_present *present)
{
    present(NULL);
    for (size_t wrong; (wrong = count_wrong_pixels()) > 0; present(NULL)) {
        char what[64];
        (void)snprintf(what, sizeof what, "the Guide: %zu pixels differ", wrong);
        scene_wait_for(what);
    }
}

void scene_show_guide(void)
{
    assert_ok(playlog_show_page(scene.game.client, 0, PLAYLOG_PAGE_HOME));
}

bool scene_is_guide_up(void)
{
    return playlog_guide_is_visible(scene.game.client);
}
