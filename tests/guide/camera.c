#include "tests/guide/camera.h"

#include "guide/paint/pixels.h"
#include "io/system.h"

#include <stdio.h>
#include <stdlib.h>

static struct game *game;
static struct path gallery;
static const char *series;
static struct language_name chosen_language;
static playlog_error error;

void camera_load(void)
{
    const char *directory = getenv("PLAYLOG_GALLERY");
    if (directory) assert_ok(path_resolve(directory, &gallery, &error));
    const char *language = getenv("PLAYLOG_GALLERY_LANGUAGE");
    if (language) (void)snprintf(chosen_language.text, sizeof chosen_language.text, "%s", language);
}

const char *camera_language(void)
{
    return chosen_language.text[0] ? chosen_language.text : "en";
}

void camera_enter(void)
{
    camera_load();
    sandbox_enter();
}

static bool is_solid(const playlog_image *image, uint32_t x, uint32_t y)
{
    return ((const struct pixel *)image->pixels)[y * image->width + x].a == 255;
}

/* Something shows, and all that is solid keeps off the edges of the screen. */
static void check_frame(const playlog_image *image, const char *name)
{
    cr_assert(image->pixels, "%s shows nothing", name);
    for (uint32_t x = 0; x < image->width; x++)
        cr_assert(!is_solid(image, x, 0) && !is_solid(image, x, image->height - 1),
                  "%s is too tall", name);
    for (uint32_t y = 0; y < image->height; y++)
        cr_assert(!is_solid(image, 0, y) && !is_solid(image, image->width - 1, y), "%s is too wide",
                  name);
}

void shoot(const char *name)
{
    static const uint32_t sizes[][2] = {{640, 480}, {1280, 720}, {3840, 2160}};
    for (size_t i = 0; i < (gallery.text[0] ? COUNT_OF(sizes) : 1); i++) {
        const playlog_image *image = NULL;
        assert_ok(playlog_guide_draw_image(game->client, sizes[i][0], sizes[i][1], &image));
        check_frame(image, name);
        cr_assert(image->changed, "%s looks like the screen before it", name);
        if (!gallery.text[0]) continue;
        struct buffer png = {0};
        struct path path;
        cr_assert(view_encode(image, &png));
        assert_ok(
            path_format(&path, &error, "%s/%s-%s-%u.png", gallery.text, series, name, sizes[i][1]));
        write_file(path.text, buffer_span(&png));
        buffer_free(&png);
    }
}

void pass_over_toasts(void)
{
    playlog_update(game->client);
    game->client->host->next_toast = game->client->session.guide->toasts.count;
    game->client->host->is_toast_shown = false;
}

void camera_aim(struct game *opened, const char *name)
{
    game = opened;
    series = name;
    assert_ok(playlog_guide_set_switches(game->client, PLAYLOG_REDUCED_MOTION));
}

void camera_open(struct game *opened, const char *name, const char *language)
{
    playlog_options options = game_options(opened);
    options.language = chosen_language.text[0] ? chosen_language.text : language;
    options.game_version = "1.4.2";
    game_open_with(opened, options);
    playlog_unsubscribe(opened->client, game_listen, opened);
    camera_aim(opened, name);
}

void write_chequered(const char *path, uint32_t side, color tint)
{
    struct bitmap bitmap = {calloc((size_t)side * side, sizeof(struct pixel)), side, side, side};
    cr_assert(bitmap.pixels);
    for (uint32_t i = 0; i < side * side; i++) {
        bool is_light = (i % side * 4 / side + i / side * 4 / side) % 2;
        bitmap.pixels[i] = pixel_of(is_light ? tint : 0x3f51b5ff);
    }
    struct buffer png = {0};
    cr_assert(picture_encode(bitmap, &png));
    write_file(path, buffer_span(&png));
    buffer_free(&png);
    free(bitmap.pixels);
}
