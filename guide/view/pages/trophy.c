#include "guide/view/pages/trophy.h"

#include "guide/paint/figure.h"
#include "guide/paint/picture.h"
#include "io/files/title.h"

static void turn_grey(struct bitmap bitmap)
{
    for (uint32_t y = 0; y < bitmap.height; y++) {
        for (struct pixel *it = bitmap_row(bitmap, y); it < bitmap_row(bitmap, y) + bitmap.width;
             it++)
            it->r = it->g = it->b = (uint8_t)((3 * it->r + 6 * it->g + it->b) / 10);
    }
}

/* The subject is twice the achievement's number in the catalog, plus 1 if it is lit. */
static bool make_picture(struct bitmap bitmap, uint64_t subject, const void *context)
{
    const struct stage *stage = context;
    struct span path = stage->viewer.catalog->entries.items[subject / 2].definition.picture;
    struct buffer png = {0};
    playlog_error ignored; /* `playlog check` reports it. The player gets a cup in its place. */
    bool is_read =
        title_read_picture(stage->title_directory.text, path, &png, &ignored) == PLAYLOG_OK &&
        picture_decode(buffer_span(&png), bitmap);
    buffer_free(&png);
    if (subject % 2 == 0) turn_grey(bitmap);
    figure_draw(bitmap, FIGURE(BOX(INK_KEEP, 0, 0, 100, 100, 18)), NULL);
    return is_read;
}

void draw_trophy_picture(struct stage *stage, struct box box, const struct trophy *trophy,
                         bool is_lit)
{
    const color dimmed = 0x8a93b0d0;
    struct canvas *canvas = &stage->canvas;
    const struct catalog *catalog = stage->viewer.catalog;
    canvas_fill(canvas, box, box.width * 0.18F, COLOR_PANEL);
    if (!trophy->is_secret && trophy->definition.picture.size > 0 &&
        stage->title_directory.text[0]) {
        uint64_t number = names_find(&catalog->keys, trophy->definition.key) - 1;
        if (canvas_square(canvas, box, SPRITE_PICTURE, 2 * number + is_lit, make_picture, stage,
                          is_lit ? WHITE : dimmed))
            return;
    }
    canvas_icon(canvas, inset(box, box.width * 0.24F, box.width * 0.24F),
                trophy->is_secret ? ICON_SECRET : ICON_TROPHY, is_lit ? COLOR_LAMP : COLOR_FAINT);
}

bool trophy_shows_progress(const struct trophy *trophy)
{
    /* A best time is not so much of the way to a better one. */
    bool counts_up =
        trophy->attainment.tally.kind != PLAYLOG_STAT_MIN && trophy->definition.threshold > 1;
    return trophy->definition.stat.size > 0 && counts_up && !trophy->attainment.award &&
           !trophy->is_secret;
}

void draw_trophy_progress(struct stage *stage, struct box box, const struct trophy *trophy)
{
    struct span count =
        say_with(stage, PHRASE_count_of, say_number(stage, trophy->attainment.tally.value),
                 say_number(stage, trophy->definition.threshold));
    struct box line = middle(box, box.width, 0);
    cut_left(&line, 48);
    cut_right(&box, draw_text(stage, count, line, as_figures(plain(14, COLOR_MUTED))).width + 10);
    draw_bar(stage, middle(box, box.width, 6), trophy->attainment.progress);
}

struct span say_trophy_name(const struct stage *stage, const struct trophy *trophy)
{
    return trophy->is_secret ? say(stage, PHRASE_secret) : trophy->definition.name;
}

struct span say_trophy_text(const struct stage *stage, const struct trophy *trophy)
{
    const struct achievement_definition_event *it = &trophy->definition;
    if (trophy->is_secret) return say(stage, PHRASE_secret_hint);
    bool tells_how =
        trophy->attainment.award ? it->description.size == 0 : it->how_to_earn.size > 0;
    return tells_how ? it->how_to_earn : it->description;
}

struct span say_trophy_age(struct stage *stage, const struct trophy *trophy)
{
    playlog_ticks age = stage->viewer.session->now - trophy->attainment.award->earned;
    if (age < 60 * PLAYLOG_TICKS_PER_SECOND) return say(stage, PHRASE_just_now);
    return say_with(stage, PHRASE_ago, say_duration(stage, age));
}

static void draw_standing(struct stage *stage, struct box box, const struct trophy *trophy)
{
    bool is_earned = trophy->attainment.award != NULL;
    box = middle(box, box.width, 46);
    struct box above = trophy->is_listed ? cut_top(&box, 26) : box;
    if (trophy->is_listed)
        draw_score(stage, &above, say_number(stage, trophy->definition.score), 18,
                   is_earned ? COLOR_TEXT : COLOR_FAINT);
    draw_text(stage, is_earned ? say_trophy_age(stage, trophy) : say(stage, PHRASE_locked),
              middle(box, box.width, 0), to_right(plain(14, is_earned ? COLOR_GOOD : COLOR_FAINT)));
}

void draw_trophy_row(struct stage *stage, struct box box, const struct trophy *trophy)
{
    bool is_earned = trophy->attainment.award != NULL;
    box = inset(box, 8, 8);
    draw_trophy_picture(stage, cut_left(&box, box.height), trophy, is_earned);
    box = inset(box, 10, 0);
    cut_left(&box, 4);
    draw_standing(stage, cut_right(&box, 112), trophy);

    struct span text = say_trophy_text(stage, trophy);
    bool has_bar = trophy_shows_progress(trophy);
    box = middle(box, box.width - 8, 24 + (text.size > 0 ? 21.0F : 0) + (has_bar ? 17.0F : 0));
    draw_text(stage, say_trophy_name(stage, trophy), cut_top(&box, 24),
              unshrunk(bold(18, is_earned ? COLOR_TEXT : COLOR_MUTED)));
    if (text.size > 0)
        draw_text(stage, text, cut_top(&box, 21),
                  unshrunk(plain(15, is_earned ? COLOR_MUTED : COLOR_FAINT)));
    if (has_bar) draw_trophy_progress(stage, box, trophy);
}
