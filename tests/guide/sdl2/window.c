#include "tests/guide/sdl2/window.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 90
};

static pid_t game;
static time_t deadline;

void window_close(void)
{
    if (game && kill(game, SIGKILL) == 0) wait_for_process(game);
    display_stop();
}

void keep_waiting_for(const char *what)
{
    if (time(NULL) > deadline) cr_assert_fail("no sign of %s\n%s", what, read_text("game.err"));
    usleep(40 * 1000);
}

void start_game(const char *program)
{
    setenv("PLAYLOG_STORE", "store", 1);
    setenv("CNA_GAMER_SERVICES_REDUCED_MOTION", "1", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    /* The developer's own input method has no business here. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    unsetenv("XMODIFIERS");
    deadline = time(NULL) + PATIENCE_SECONDS;
    int out = open_empty("game.out");
    int err = open_empty("game.err");
    game = spawn_program(program, (const char *const[]){NULL}, out, out, err);
    close(out);
    close(err);

    static struct snapshot window;
    const size_t blue_of_middle = 4 * (DISPLAY_PIXELS / 2 + DISPLAY_WIDTH / 2) + 2;
    for (display_grab(&window); window.rgba[blue_of_middle] == 0; display_grab(&window))
        keep_waiting_for("the title screen");
}

int await_end_of_game(void)
{
    while (!process_has_ended(game))
        keep_waiting_for("the game's end");
    int status = wait_for_process(game);
    game = 0;
    return status;
}

char *quit_game(void)
{
    cr_assert_eq(kill(game, SIGTERM), 0); /* SDL makes it an SDL_QUIT. */
    int status = await_end_of_game();
    char *errors = read_text("game.err");
    cr_assert(status == 0 && !has_sanitizer_report(errors), "status %d: %s", status, errors);
    free(errors);
    return read_text("game.out");
}

struct position await_event(const char *type, const char *part)
{
    const char *log = NULL;
    while (!strstr(log = tool_output("log", "--type", type, "--json"), part))
        keep_waiting_for(part);
    const char *line = strstr(log, part);
    while (line > log && line[-1] != '\n')
        line--;
    struct position position;
    cr_assert_eq(sscanf(line, "{\"position\":%23[0-9]", position.text), 1, "%s", line);
    return position;
}
