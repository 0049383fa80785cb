/* A game for the browser, with a main loop. docs/browser.md says how to build it. */
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <inttypes.h>
#include <playlog/playlog.h>
#include <stdio.h>

static playlog_client *client;
static playlog_gamer gamer;
static bool has_award;

/* clang-format off */
EM_JS(void, show, (const char *text), {
    document.querySelector("output").textContent = UTF8ToString(text);
})
/* clang-format on */

static void listen(playlog_client *from, const playlog_notice *notice, void *user)
{
    if (notice->kind == PLAYLOG_NOTICE_AWARDED) has_award = true;
    if (notice->kind == PLAYLOG_NOTICE_PROBLEM) puts(notice->message);
}

static EM_BOOL light_lamp(int type, const EmscriptenMouseEvent *event, void *user)
{
    playlog_report_stat(client, gamer, "lamps", PLAYLOG_STAT_SUM, 1);
    return EM_TRUE;
}

/* Stats add up for a few seconds before they are written, and a hidden page may never return. */
static EM_BOOL save_stats(int type, const EmscriptenVisibilityChangeEvent *event, void *user)
{
    playlog_begin_flush(client, NULL, NULL, NULL);
    return EM_FALSE;
}

static void run_frame(void)
{
    playlog_update(client);
    int64_t lamps = 0;
    playlog_get_stat(client, gamer, "lamps", &lamps);
    if (lamps >= 3) playlog_begin_award(client, gamer, "three-lamps", NULL, NULL, NULL);

    char text[64];
    snprintf(text, sizeof text, "Lamps lit: %" PRId64 "%s", lamps,
             has_award ? ". Achievement unlocked!" : "");
    show(text);
}

int main(void)
{
    playlog_options options = PLAYLOG_OPTIONS("lamplighter");
    playlog_error error;
    if (playlog_open(&options, &client, &error) != PLAYLOG_OK) {
        show(error.message);
        return 1;
    }
    playlog_subscribe(client, listen, NULL);
    playlog_sign_in(client, PLAYLOG_ANY_PLAYER, "Pell", &gamer);
    playlog_achievements *earned = NULL;
    if (playlog_get_achievements(client, gamer, &earned) == PLAYLOG_OK)
        has_award = playlog_find_achievement(earned, "three-lamps") != NULL;
    playlog_free(earned);

    emscripten_set_click_callback("button", NULL, EM_FALSE, light_lamp);
    emscripten_set_visibilitychange_callback(NULL, EM_FALSE, save_stats);
    emscripten_set_main_loop(run_frame, 0, EM_FALSE);
    return 0;
}
