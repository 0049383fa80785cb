#include "tests/guide/sdl2/display.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Xvfb keeps its screen in a file of the XWD format, which ends in the pixels, as BGRX. */
#define SCREEN_FILE "Xvfb_screen0"

static pid_t server;

/* `glx` is the server's option that turns that extension on or off. No key repeats, however slow a
 * test is. */
static void start_server(const char *glx)
{
    static const char screen[] = DISPLAY_SIZE "x24";
    int ready[2];
    open_pipe(ready);
    int errors = open_empty("xvfb.err");
    server =
        spawn_program(XVFB,
                      WORDS("-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
                            "-ardelay", "60000", glx, "GLX", "-fbdir", ".", "-screen", "0", screen),
                      errors, ready[1], errors);
    close(errors);
    close(ready[1]);

    /* It tells its number once it takes connections. */
    FILE *told = fdopen(ready[0], "r");
    char name[16] = ":";
    cr_assert(told && fgets(name + 1, sizeof name - 1, told), "%s", read_text("xvfb.err"));
    (void)fclose(told);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
}

void display_start(void)
{
    start_server("-extension");
}

void display_start_with_opengl(void)
{
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    start_server("+extension");
}

void display_stop(void)
{
    if (server && kill(server, SIGTERM) == 0) wait_for_process(server);
    server = 0;
}

void display_grab(struct snapshot *snapshot)
{
    uint8_t *pixels = snapshot->rgba;
    FILE *screen = fopen(SCREEN_FILE, "rb");
    cr_assert(screen && fseek(screen, -(long)sizeof *snapshot, SEEK_END) == 0);
    cr_assert_eq(fread(pixels, sizeof *snapshot, 1, screen), 1);
    (void)fclose(screen);
    for (size_t at = 0; at < sizeof *snapshot; at += 4) {
        uint8_t blue = pixels[at];
        pixels[at] = pixels[at + 2];
        pixels[at + 2] = blue;
    }
}

void run_xdotool(const char *const *words)
{
    const struct tool_run *run = run_program(XDOTOOL, "", words);
    cr_assert_eq(run->status, 0, "xdotool %s: %s", words[0], run->err);
}
