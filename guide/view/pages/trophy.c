#include "guide/view/pages/trophy.h"

#include "guide/view/pictures.h"

static bool draw_own_picture(struct stage *stage, struct box box, const struct trophy *trophy,
                             bool is_lit)
{
    const struct achievement_definition_event *it = &trophy->definition;
    if (trophy->is_secret || it->picture.size == 0) return false;
    if (stage->viewer.catalog->present) return draw_catalog_picture(stage, box, it->key, is_lit);
    /* Any account of the title may fetch it. */
    return draw_served_picture(stage, box, remote_first_account(stage->viewer.session), it->picture,
                               is_lit);
}

void draw_trophy_picture(struct stage *stage, struct box box, const struct trophy *trophy,
                         bool is_lit)
{
    struct canvas *canvas = &stage->canvas;
    canvas_fill(canvas, box, box.width * 0.18F, COLOR_PANEL);
    if (draw_own_picture(stage, box, trophy, is_lit)) return;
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
