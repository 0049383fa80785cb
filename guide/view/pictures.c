/* Pictures from files, the title's or the server's, and the faces of gamers. */
#include "guide/paint/figure.h"
#include "guide/view/widgets.h"
#include "io/digest.h"
#include "io/files/title.h"

#include <math.h>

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

struct viewed_avatar {
    struct avatar avatar;
    struct avatar_view view;
};

static bool make_avatar(struct bitmap bitmap, uint64_t id, const void *context)
{
    (void)id;
    const struct viewed_avatar *it = context;
    return avatar_draw(bitmap, &it->avatar, it->view, PLAYLOG_AVATAR_ROUNDED);
}

void draw_avatar_part(struct ui *ui, struct box box, const struct avatar *avatar,
                      struct avatar_view view)
{
    const size_t id_size = 6;
    struct viewed_avatar viewed = {*avatar, view};
    struct digest digest = digest_of((struct span){(const char *)&viewed, sizeof viewed});
    canvas_square(&ui->canvas, box, SPRITE_AVATAR, load_fixed(digest.bytes, id_size), make_avatar,
                  &viewed, WHITE);
}

void draw_avatar(struct ui *ui, struct box box, const struct avatar *avatar)
{
    draw_avatar_part(ui, box, avatar, WHOLE_AVATAR);
}

/* Finds the avatar that a gamer is known to have. Returns false while it is on its way. */
static bool find_avatar(const struct ui *ui, uint32_t seat, struct span gamertag,
                        struct avatar *avatar)
{
    const struct picture_source *source = &ui->scene->pictures;
    const struct session *session = ui->viewer.session;
    const struct seat *own = session_seat(session, remote_find_account(session, gamertag));
    if (seat_sees_profiles(session, seat)) {
        const struct profile *local = roster_find(&session->roster, gamertag);
        if (local) *avatar = profile_avatar(local);
    } else if (own) {
        *avatar = seat_avatar(own);
    } else if (source->client && !source->avatar_of_gamer(source->client, seat, gamertag, avatar)) {
        return false;
    }
    if (avatar->origin == AVATAR_NONE) *avatar = avatar_of_name(gamertag);
    return true;
}

static bool draw_gamer_picture(struct ui *ui, struct box box, uint32_t seat, struct span gamertag)
{
    const struct picture_source *source = &ui->scene->pictures;
    return source->client &&
           draw_if_fetched(ui, box, source->of_gamer(source->client, seat, gamertag), true);
}

void draw_face(struct ui *ui, struct box box, uint32_t seat, struct span gamertag)
{
    struct avatar avatar = {0};
    if (!seat_sees_profiles(ui->viewer.session, seat) &&
        draw_gamer_picture(ui, box, seat, gamertag))
        return;
    if (find_avatar(ui, seat, gamertag, &avatar)) {
        draw_avatar(ui, box, &avatar);
        return;
    }
    float side = fminf(box.width, box.height);
    canvas_fill(&ui->canvas, middle(box, side, side), 0.28F * side, COLOR_TRACK);
    canvas_icon(&ui->canvas, middle(box, side / 2, side / 2), ICON_PERSON, COLOR_FAINT);
}

void draw_seat_face(struct ui *ui, struct box box, const struct seat *seat)
{
    struct avatar avatar = seat_avatar(seat);
    if (seat->kind != SEAT_ACCOUNT || !draw_gamer_picture(ui, box, 0, span_of(seat->gamertag)))
        draw_avatar(ui, box, &avatar);
}
