/* The list of achievements, and the page of one. */
#include "guide/view/pages/pages.h"

static bool draw_own_picture(struct ui *ui, struct box box,
                             const struct shown_achievement *achievement, bool is_lit)
{
    const struct achievement_definition_event *it = &achievement->definition;
    if (achievement->is_secret || it->picture.size == 0) return false;
    if (ui->viewer.catalog->present) return draw_catalog_picture(ui, box, it->key, is_lit);
    /* Any account of the title may fetch it. */
    return draw_served_picture(ui, box, remote_first_account(ui->viewer.session), it->picture,
                               is_lit);
}

void draw_achievement_picture(struct ui *ui, struct box box,
                              const struct shown_achievement *achievement, bool is_lit)
{
    struct canvas *canvas = &ui->canvas;
    canvas_fill(canvas, box, box.width * 0.18F, COLOR_PANEL);
    if (draw_own_picture(ui, box, achievement, is_lit)) return;
    canvas_icon(canvas, inset(box, box.width * 0.24F, box.width * 0.24F),
                achievement->is_secret ? ICON_SECRET : ICON_TROPHY,
                is_lit ? COLOR_ACCENT : COLOR_FAINT);
}

static bool shows_progress(const struct shown_achievement *achievement)
{
    struct tally tally = achievement->attainment.tally;
    struct decimal threshold = achievement->definition.threshold;
    bool is_one_step =
        decimal_equal(threshold, decimal_of(1)) && tally_number(tally).billionths == 0;
    /* A best time is not a share of the way to a better one. */
    bool counts_up = tally.kind != PLAYLOG_STAT_MIN && !is_one_step &&
                     decimal_is_below(decimal_of(0), threshold);
    return achievement->definition.stat.size > 0 && counts_up && !achievement->attainment.award &&
           !achievement->is_secret;
}

void draw_achievement_progress(struct ui *ui, struct box box,
                               const struct shown_achievement *achievement)
{
    /* The stat is rounded down, so that it never looks done before it is. */
    struct decimal threshold = achievement->definition.threshold;
    uint32_t places = decimal_count_places(threshold);
    struct decimal value =
        decimal_cut(tally_number(achievement->attainment.tally), places > 2 ? places : 2);
    struct span count =
        say_with(ui, PHRASE_count_of, say_decimal(ui, value), say_decimal(ui, threshold));
    struct box line = middle(box, box.width, 0);
    cut_left(&line, 48);
    cut_right(&box, draw_text(ui, count, line, as_figures(plain(14, COLOR_MUTED))).width + 10);
    draw_bar(ui, middle(box, box.width, 6), achievement->attainment.progress);
}

static struct span say_name(const struct ui *ui, const struct shown_achievement *achievement)
{
    return achievement->is_secret ? say(ui, PHRASE_secret) : achievement->definition.name;
}

static struct span say_description(const struct ui *ui, const struct shown_achievement *achievement)
{
    const struct achievement_definition_event *it = &achievement->definition;
    if (achievement->is_secret) return say(ui, PHRASE_secret_hint);
    bool tells_how =
        achievement->attainment.award ? it->description.size == 0 : it->how_to_earn.size > 0;
    return tells_how ? it->how_to_earn : it->description;
}

/* One player alone says nothing of how rare an achievement is. */
static bool shows_rarity(const struct shown_achievement *achievement)
{
    return achievement->rarity.players > 1;
}

static double share_of_players(const struct shown_achievement *achievement)
{
    return (double)achievement->rarity.holders / achievement->rarity.players;
}

/* Draws the rarity at the right of the box, and cuts that part off. A rare one stands out. */
static void draw_rarity(struct ui *ui, struct box *box, const struct shown_achievement *achievement,
                        float size)
{
    const double rare = 0.1;
    if (!shows_rarity(achievement)) return;
    double share = share_of_players(achievement);
    struct span text =
        say_with(ui, PHRASE_rarity, say_digits(ui, span_of(percent_text(share).text)));
    struct box room = middle(*box, box->width, 0);
    cut_left(&room, room.width / 2);
    color tint = share > 0 && share <= rare ? COLOR_ACCENT : COLOR_FAINT;
    cut_right(box, draw_text(ui, text, room, as_figures(plain(size, tint))).width + 12);
}

/* A title that has come from Steam has no points. */
static bool shows_score(const struct shown_achievement *achievement)
{
    return achievement->is_listed && achievement->definition.score > 0;
}

static void draw_score_and_age(struct ui *ui, struct box box,
                               const struct shown_achievement *achievement)
{
    bool is_earned = achievement->attainment.award != NULL;
    box = middle(box, box.width, 46);
    struct box above = shows_score(achievement) ? cut_top(&box, 26) : box;
    if (shows_score(achievement))
        draw_score(ui, &above, achievement->definition.score, 18,
                   is_earned ? COLOR_TEXT : COLOR_FAINT);
    draw_text(ui, is_earned ? say_age(ui, achievement->age) : say(ui, PHRASE_locked),
              middle(box, box.width, 0), to_right(plain(14, is_earned ? COLOR_GOOD : COLOR_FAINT)));
}

void draw_achievement_row(struct ui *ui, struct box box,
                          const struct shown_achievement *achievement)
{
    bool is_earned = achievement->attainment.award != NULL;
    box = inset(box, 8, 8);
    draw_achievement_picture(ui, cut_left(&box, box.height), achievement, is_earned);
    box = inset(box, 10, 0);
    cut_left(&box, 4);
    draw_score_and_age(ui, cut_right(&box, 112), achievement);

    struct span text = say_description(ui, achievement);
    bool has_bar = shows_progress(achievement);
    box = middle(box, box.width - 8, 24 + (text.size > 0 ? 21.0F : 0) + (has_bar ? 17.0F : 0));
    struct box name = cut_top(&box, 24);
    draw_rarity(ui, &name, achievement, 14);
    draw_text(ui, say_name(ui, achievement), name,
              unshrunk(bold(18, is_earned ? COLOR_TEXT : COLOR_MUTED)));
    if (text.size > 0)
        draw_text(ui, text, cut_top(&box, 21),
                  unshrunk(plain(15, is_earned ? COLOR_MUTED : COLOR_FAINT)));
    if (has_bar) draw_achievement_progress(ui, box, achievement);
}

static void draw_row(struct ui *ui, struct list_row row, const void *owner)
{
    struct shown_achievement achievement =
        achievements_at(*(const struct owner *)owner, row.number);
    draw_achievement_row(ui, row.box, &achievement);
}

static void draw_count(struct ui *ui, struct page_frame *page, uint32_t part)
{
    struct span count =
        say_with(ui, PHRASE_count_of, say_number(ui, part), say_number(ui, page->rows.extent.rows));
    struct box room = cut_right(&page->heading, 160);
    draw_text(ui, count, middle(room, room.width, 0), as_figures(plain(17, COLOR_MUTED)));
}

void draw_achievements(struct ui *ui, struct page_frame *page)
{
    if (page->rows.extent.rows == 0) {
        draw_empty_page(ui, page);
        return;
    }
    if (achievements_are_listed(page->owner))
        draw_count(ui, page, read_totals(ui, page->owner)->totals.count);
    draw_rows(ui, page->body, page->rows, draw_row, &page->owner);
}

static void draw_summary(struct ui *ui, struct box box, const struct shown_achievement *achievement)
{
    bool is_earned = achievement->attainment.award != NULL;
    draw_achievement_picture(ui, cut_left(&box, box.height), achievement, is_earned);
    cut_left(&box, 24);
    struct box line = cut_bottom(&box, 32);
    draw_text(ui, say_name(ui, achievement), box, down_to(bold(28, COLOR_TEXT), 16));
    if (shows_score(achievement))
        draw_score(ui, &line, achievement->definition.score, 24,
                   is_earned ? COLOR_TEXT : COLOR_FAINT);
    color tint = is_earned ? COLOR_GOOD : COLOR_FAINT;
    canvas_icon(&ui->canvas, cut_left(&line, 18), is_earned ? ICON_CHECK : ICON_LOCK, tint);
    struct span state = say(ui, is_earned ? PHRASE_earned : PHRASE_locked);
    if (is_earned) state = say_both(ui, state, say_age(ui, achievement->age));
    draw_text(ui, state, inset(line, 8, 4), plain(17, tint));
}

static void draw_share_of_players(struct ui *ui, struct box box,
                                  const struct shown_achievement *achievement)
{
    cut_top(&box, 8);
    canvas_icon(&ui->canvas, cut_left(&box, 22), ICON_PEOPLE, COLOR_FAINT);
    cut_left(&box, 12);
    draw_rarity(ui, &box, achievement, 16);
    draw_bar(ui, middle(box, box.width, 6), share_of_players(achievement));
}

void draw_achievement(struct ui *ui, struct page_frame *page)
{
    page->accept = PHRASE_COUNT;
    if (page->rows.extent.rows == 0) {
        draw_empty_page(ui, page);
        return;
    }
    draw_count(ui, page, page->rows.list.focus + 1);
    draw_scroll_bar(ui, page->body, (float)page->rows.list.focus, page->rows.extent, 0);

    struct shown_achievement achievement = achievements_at(page->owner, page->rows.list.focus);
    draw_card(ui, inset(page->body, 0, 3), false);
    struct box box = inset(page->body, 24, 24);
    draw_summary(ui, cut_top(&box, 128), &achievement);
    cut_top(&box, 12);
    if (shows_progress(&achievement))
        draw_achievement_progress(ui, cut_top(&box, 24), &achievement);
    cut_top(&box, 8);
    if (shows_rarity(&achievement)) draw_share_of_players(ui, cut_bottom(&box, 32), &achievement);
    draw_text(ui, say_description(ui, &achievement), box,
              at_top(down_to(plain(20, COLOR_MUTED), 12)));
}
