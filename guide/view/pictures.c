#include "guide/view/pictures.h"

#include "guide/paint/figure.h"
#include "guide/paint/picture.h"
#include "guide/screens/portrait.h"
#include "io/files/title.h"

#define DIMMED 0x8a93b0d0

static void turn_grey(struct bitmap bitmap)
{
    for (uint32_t y = 0; y < bitmap.height; y++) {
        for (struct pixel *it = bitmap_row(bitmap, y); it < bitmap_row(bitmap, y) + bitmap.width;
             it++)
            it->r = it->g = it->b = (uint8_t)((3 * it->r + 6 * it->g + it->b) / 10);
    }
}

/* The subject of each is twice the picture's number, plus 1 if it is lit. */

static bool make_from_png(struct bitmap bitmap, uint64_t subject, const void *png)
{
    if (!picture_decode(*(const struct span *)png, bitmap)) return false;
    if (subject % 2 == 0) turn_grey(bitmap);
    figure_draw(bitmap, FIGURE(BOX(INK_KEEP, 0, 0, 100, 100, 18)), NULL);
    return true;
}

static bool make_from_catalog(struct bitmap bitmap, uint64_t subject, const void *context)
{
    const struct stage *stage = context;
    struct span path = stage->viewer.catalog->entries.items[subject / 2].definition.picture;
    struct buffer file = {0};
    playlog_error ignored; /* `playlog check` reports it. The player gets a cup in its place. */
    bool is_read =
        title_read_picture(stage->title_directory.text, path, &file, &ignored) == PLAYLOG_OK;
    struct span png = buffer_span(&file);
    is_read = is_read && make_from_png(bitmap, subject, &png);
    buffer_free(&file);
    return is_read;
}

bool draw_catalog_picture(struct stage *stage, struct box box, struct span key, bool is_lit)
{
    uint64_t number = names_find(&stage->viewer.catalog->keys, key) - 1;
    return stage->title_directory.text[0] &&
           canvas_square(&stage->canvas, box, SPRITE_PICTURE, 2 * number + is_lit,
                         make_from_catalog, stage, is_lit ? WHITE : DIMMED);
}

static bool draw_if_come(struct stage *stage, struct box box, struct served_picture picture,
                         bool is_lit)
{
    return picture.png.size > 0 &&
           canvas_square(&stage->canvas, box, SPRITE_SERVED_PICTURE,
                         2 * (uint64_t)picture.number + is_lit, make_from_png, &picture.png,
                         is_lit ? WHITE : DIMMED);
}

bool draw_served_picture(struct stage *stage, struct box box, uint32_t seat, struct span hash,
                         bool is_lit)
{
    const struct picture_source *source = &stage->scene->pictures;
    return source->client &&
           draw_if_come(stage, box, source->of_hash(source->client, seat, hash), is_lit);
}

void draw_face(struct stage *stage, struct box box, uint32_t seat, struct span gamertag)
{
    const struct picture_source *source = &stage->scene->pictures;
    const struct session *session = stage->viewer.session;
    if (source->client &&
        draw_if_come(stage, box, source->of_gamer(source->client, seat, gamertag), true))
        return;
    const struct profile *local = session->remote ? NULL : roster_find(&session->roster, gamertag);
    canvas_portrait(&stage->canvas, box, local ? portrait_of(local) : portrait_of_name(gamertag));
}

void draw_seat_face(struct stage *stage, struct box box, const struct seat *seat)
{
    if (seat->kind == SEAT_ACCOUNT)
        draw_face(stage, box, 0, span_of(seat->gamertag));
    else
        canvas_portrait(&stage->canvas, box, portrait_of(&seat->profile));
}
