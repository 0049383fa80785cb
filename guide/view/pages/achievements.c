/* The list of achievements, and the page of one. */
#include "guide/view/pages/pages.h"
#include "guide/view/pages/trophy.h"

static void draw_row(struct stage *stage, struct list_row row, const void *owner)
{
    struct trophy trophy = trophy_at(*(const struct owner *)owner, row.number);
    draw_trophy_row(stage, row.box, &trophy);
}

static void draw_count(struct stage *stage, struct page_frame *page, uint32_t part)
{
    struct span count = say_with(stage, PHRASE_count_of, say_number(stage, part),
                                 say_number(stage, page->rows.extent.rows));
    struct box room = cut_right(&page->heading, 160);
    draw_text(stage, count, middle(room, room.width, 0), as_figures(plain(17, COLOR_MUTED)));
}

static bool draw_if_none(struct stage *stage, struct page_frame *page)
{
    if (page->rows.extent.rows > 0) return false;
    draw_heading(stage, page, page->title);
    if (draw_if_list_is_missing(stage, page->body, page->owner, CALL_GET_ACHIEVEMENTS)) return true;
    draw_empty(stage, page->body, ICON_TROPHY, PHRASE_no_achievements, PHRASE_no_achievements_hint);
    return true;
}

void draw_achievements(struct stage *stage, struct page_frame *page)
{
    if (draw_if_none(stage, page)) return;
    if (has_trophy_list(page->owner))
        draw_count(stage, page, read_totals(stage, page->owner).count);
    draw_heading(stage, page, page->title);
    page->rows.draw = draw_row;
    page->rows.context = &page->owner;
    draw_rows(stage, page->body, page->rows);
}

static void draw_summary(struct stage *stage, struct box box, const struct trophy *trophy)
{
    bool is_earned = trophy->attainment.award != NULL;
    draw_trophy_picture(stage, cut_left(&box, box.height), trophy, is_earned);
    cut_left(&box, 24);
    struct box line = cut_bottom(&box, 32);
    draw_text(stage, say_trophy_name(stage, trophy), box, down_to(bold(28, COLOR_TEXT), 16));
    if (trophy->is_listed)
        draw_score(stage, &line, say_number(stage, trophy->definition.score), 24,
                   is_earned ? COLOR_TEXT : COLOR_FAINT);
    color tint = is_earned ? COLOR_GOOD : COLOR_FAINT;
    canvas_icon(&stage->canvas, cut_left(&line, 18), is_earned ? ICON_CHECK : ICON_LOCK, tint);
    struct span standing = say(stage, PHRASE_locked);
    if (is_earned)
        standing = say_pattern(stage, span_of("{0}  ·  {1}"), say(stage, PHRASE_earned),
                               say_trophy_age(stage, trophy));
    draw_text(stage, standing, inset(line, 8, 4), plain(17, tint));
}

void draw_achievement(struct stage *stage, struct page_frame *page)
{
    page->accept = PHRASE_COUNT;
    if (draw_if_none(stage, page)) return;
    draw_count(stage, page, page->rows.list.focus + 1);
    draw_heading(stage, page, page->title);
    draw_scroll_bar(stage, page->body, (float)page->rows.list.focus, page->rows.extent, 0);

    struct trophy trophy = trophy_at(page->owner, page->rows.list.focus);
    draw_card(stage, inset(page->body, 0, 3), false);
    struct box box = inset(page->body, 24, 24);
    draw_summary(stage, cut_top(&box, 128), &trophy);
    cut_top(&box, 12);
    if (trophy_shows_progress(&trophy)) draw_trophy_progress(stage, cut_top(&box, 24), &trophy);
    cut_top(&box, 8);
    draw_text(stage, say_trophy_text(stage, &trophy), box,
              at_top(down_to(plain(20, COLOR_MUTED), 12)));
}
