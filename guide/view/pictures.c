/* Pictures from files, the title's or the server's, and the faces of gamers. */
#include "guide/paint/figure.h"
#include "guide/screens/portrait.h"
#include "guide/view/widgets.h"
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

/* The id of a picture's sprite is twice the picture's number, plus 1 if it is lit. */

static bool make_from_file(struct bitmap bitmap, uint64_t id, const void *file)
{
    if (!picture_decode(*(const struct span *)file, bitmap)) return false;
    if (id % 2 == 0) turn_grey(bitmap);
    figure_draw(bitmap, FIGURE(BOX(INK_KEEP, 0, 0, 100, 100, 18)), NULL);
    return true;
}

static bool make_from_catalog(struct bitmap bitmap, uint64_t id, const void *context)
{
    const struct ui *ui = context;
    struct span path = ui->viewer.catalog->entries.items[id / 2].definition.picture;
    struct buffer file = {0};
    playlog_error ignored; /* `playlog check` reports it. The player gets a cup in its place. */
    bool is_read =
        title_read_picture(ui->title_directory.text, path, &file, &ignored) == PLAYLOG_OK;
    struct span bytes = buffer_span(&file);
    is_read = is_read && make_from_file(bitmap, id, &bytes);
    buffer_free(&file);
    return is_read;
}

bool draw_catalog_picture(struct ui *ui, struct box box, struct span key, bool is_lit)
{
    uint64_t number = names_find(&ui->viewer.catalog->keys, key) - 1;
    return ui->title_directory.text[0] &&
           canvas_square(&ui->canvas, box, SPRITE_PICTURE, 2 * number + is_lit, make_from_catalog,
                         ui, is_lit ? WHITE : DIMMED);
}

static bool draw_if_fetched(struct ui *ui, struct box box, struct served_picture picture,
                            bool is_lit)
{
    return picture.png.size > 0 &&
           canvas_square(&ui->canvas, box, SPRITE_SERVED_PICTURE,
                         2 * (uint64_t)picture.number + is_lit, make_from_file, &picture.png,
                         is_lit ? WHITE : DIMMED);
}

bool draw_served_picture(struct ui *ui, struct box box, uint32_t seat, struct span hash,
                         bool is_lit)
{
    const struct picture_source *source = &ui->scene->pictures;
    return source->client &&
           draw_if_fetched(ui, box, source->of_hash(source->client, seat, hash), is_lit);
}

void draw_face(struct ui *ui, struct box box, uint32_t seat, struct span gamertag)
{
    const struct picture_source *source = &ui->scene->pictures;
    const struct session *session = ui->viewer.session;
    bool is_local = seat_sees_profiles(session, seat);
    if (source->client && !is_local &&
        draw_if_fetched(ui, box, source->of_gamer(source->client, seat, gamertag), true))
        return;
    const struct profile *local = is_local ? roster_find(&session->roster, gamertag) : NULL;
    canvas_portrait(&ui->canvas, box, local ? portrait_of(local) : portrait_of_name(gamertag));
}

void draw_seat_face(struct ui *ui, struct box box, const struct seat *seat)
{
    if (seat->kind == SEAT_ACCOUNT)
        draw_face(ui, box, 0, span_of(seat->gamertag));
    else
        canvas_portrait(&ui->canvas, box, portrait_of(&seat->profile));
}
