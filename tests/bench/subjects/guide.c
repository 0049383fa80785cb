/* What the Guide costs a frame. */
#include "guide/host/host.h"
#include "tests/bench/harness/trace.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"

#include <stdlib.h>

enum {
    ACHIEVEMENTS = 1024,
    FRAMES = 200,
    WATCHED_FRAMES = 5,
    KEYBOARD_SCREEN = LOCAL_PAGES,
    SCREENS,
};

struct display {
    struct game game;
    uint32_t width;
    uint32_t height;
};

/* All that a game asks of the Guide in a frame with no input, but for the update. */
static void run_frame(void *context)
{
    struct display *display = context;
    playlog_client *client = display->game.client;
    const playlog_frame *frame = NULL;
    playlog_input release;
    playlog_sound sound;
    playlog_guide_next_release(client, &release);
    playlog_guide_draw(client, display->width, display->height, &frame);
    playlog_guide_next_sound(client, &sound);
}

/* A work with subjects has a shipped game's title, in a language that the built-in font draws. */
static struct game open_title(const struct work *work)
{
    playlog_options options = game_options();
    if (work->subjects > 0) {
        shipped_import(work);
        options.language = "ru";
    } else {
        title_write_catalog(ACHIEVEMENTS);
    }
    if (work->gamers > 0) game_create_store(work, work->gamers);
    return game_open_with(&options);
}

static struct display open_display(const struct work *work, uint32_t width, uint32_t height)
{
    struct display display = {open_title(work), width, height};
    playlog_client *client = display.game.client;
    const struct names *keys = &client->session.catalog.keys;
    game_sign_in(&display.game, PLAYER);
    for (uint32_t i = 0; i < names_count(keys); i += 2)
        MUST(playlog_begin_award(client, display.game.player, names_item(keys, i).data, NULL, NULL,
                                 NULL));
    MUST(playlog_flush(client));
    MUST(playlog_guide_set_switches(client, PLAYLOG_REDUCED_MOTION | PLAYLOG_NO_SOUNDS));
    client->host->next_toast = client->session.guide->toasts.count;
    return display;
}

/* A page of the system Guide, or the keyboard with all of its texts at their longest. */
static void show(struct display *display, uint32_t screen)
{
    playlog_client *client = display->game.client;
    MUST(playlog_guide_close(client));
    if (screen != KEYBOARD_SCREEN) {
        MUST(playlog_show_page(client, 0, (playlog_guide_page)screen));
        return;
    }
    char text[PLAYLOG_DIALOG_TEXT_MAX + 1] = {0};
    for (size_t i = 0; i < PLAYLOG_DIALOG_TEXT_MAX; i++)
        text[i] = ACHIEVEMENT_DESCRIPTION[i % strlen(ACHIEVEMENT_DESCRIPTION)];
    playlog_keyboard keyboard = {sizeof keyboard, 0, text, text, text, false, false};
    MUST(playlog_begin_keyboard(client, &keyboard, NULL, NULL, NULL));
}

static void warm_up(struct display *display, uint32_t screen)
{
    show(display, screen);
    run_frame(display);
    if (display->game.client->host->frame.index_count == 0) die("screen %u draws nothing", screen);
}

void measure_hidden_guide(struct trial *trial)
{
    struct display display = open_display(&trial->work, 3840, 2160);
    warm_up(&display, PAGE_HOME);
    MUST(playlog_guide_close(display.game.client));
    run_frame(&display);
    enum counter counter = (enum counter)trial->work.variant;
    uint32_t frames = counter == COUNT_INSTRUCTIONS ? 1 : WATCHED_FRAMES;
    while (trial_wants_sample(trial))
        trial_record(trial, (double)trace_count(counter, run_frame, &display, frames), 0);
    MUST(playlog_close(display.game.client));
}

/* Samples the highest cost among the screens. */
static void sample_worst(struct trial *trial, uint32_t height,
                         double (*cost)(struct display *, uint32_t screen))
{
    struct display display = open_display(&trial->work, height * 16 / 9, height);
    while (trial_wants_sample(trial)) {
        double worst = 0;
        for (uint32_t screen = 0; screen < SCREENS; screen++) {
            double spent = cost(&display, screen);
            if (spent > worst) worst = spent;
        }
        trial_record(trial, worst, 0);
    }
    MUST(playlog_close(display.game.client));
}

static double time_warm_frames(struct display *display, uint32_t screen)
{
    warm_up(display, screen);
    int64_t start_ns = clock_steady_ns();
    for (uint32_t i = 0; i < FRAMES; i++)
        run_frame(display);
    return ns_since(start_ns) / FRAMES;
}

void measure_guide_page(struct trial *trial)
{
    sample_worst(trial, 2160, time_warm_frames);
}

static double count_allocations(struct display *display, uint32_t screen)
{
    warm_up(display, screen);
    return (double)trace_count(COUNT_ALLOCATIONS, run_frame, display, WATCHED_FRAMES);
}

void measure_guide_allocations(struct trial *trial)
{
    sample_worst(trial, 2160, count_allocations);
}

static double time_first_frame(struct display *display, uint32_t screen)
{
    struct guide_host *host = display->game.client->host;
    view_close(host->view);
    host->view = NULL;
    show(display, screen);
    int64_t start_ns = clock_steady_ns();
    run_frame(display);
    return ns_since(start_ns);
}

void measure_guide_cold(struct trial *trial)
{
    sample_worst(trial, 1080, time_first_frame);
}

static double time_image(struct display *display, uint32_t screen)
{
    const playlog_image *image = NULL;
    warm_up(display, screen);
    int64_t start_ns = clock_steady_ns();
    MUST(playlog_guide_draw_image(display->game.client, display->width, display->height, &image));
    if (!image->changed) die("screen %u looks like the one before it", screen);
    return ns_since(start_ns);
}

void measure_guide_image(struct trial *trial)
{
    sample_worst(trial, 1080, time_image);
}

static void press(playlog_client *client, playlog_key key)
{
    host_press_key(client, key);
    playlog_update(client);
}

/* Randomising changes each picture of the section. */
void measure_avatar_editor(struct trial *trial)
{
    static const playlog_key way_in[] = {PLAYLOG_KEY_ENTER, PLAYLOG_KEY_UP, PLAYLOG_KEY_ENTER};
    struct display display = open_display(&trial->work, 1920, 1080);
    playlog_client *client = display.game.client;
    warm_up(&display, PLAYLOG_PAGE_HOME);
    for (size_t i = 0; i < COUNT_OF(way_in); i++)
        press(client, way_in[i]);
    if (host_screen(client)->system.place.page != PAGE_AVATAR) die("the editor has not opened");
    while (trial_wants_sample(trial)) {
        double worst = 0;
        do {
            press(client, PLAYLOG_PAD_Y);
            int64_t start_ns = clock_steady_ns();
            run_frame(&display);
            double spent = ns_since(start_ns);
            if (spent > worst) worst = spent;
            press(client, PLAYLOG_KEY_TAB);
        } while (host_screen(client)->system.place.list.focus > 0);
        trial_record(trial, worst, 0);
    }
    MUST(playlog_close(client));
}

void measure_avatar_picture(struct trial *trial)
{
    const uint32_t avatars = 50;
    uint32_t side = (uint32_t)trial->work.count;
    uint8_t *pixels = must_allocate((size_t)side * side, 4);
    while (trial_wants_sample(trial)) {
        int64_t start_ns = clock_steady_ns();
        for (uint32_t seed = 0; seed < avatars; seed++) {
            playlog_avatar avatar;
            MUST(playlog_random_avatar(seed, &avatar));
            MUST(playlog_draw_avatar(&avatar, PLAYLOG_AVATAR_ROUNDED, side, pixels));
        }
        trial_record(trial, ns_since(start_ns) / avatars, 0);
    }
    free(pixels);
}
