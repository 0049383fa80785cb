/* The first page: how far the gamer is in this game. */
#include "guide/screens/pages/home.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/view/pages/pages.h"

#include <math.h>

#define TILE_HEIGHT 112.0F
#define TILE_GAP 10.0F

/* Draws a card that can have the focus, and returns its box. */
static struct box draw_item(struct ui *ui, const struct page_frame *page, struct box box,
                            uint32_t number)
{
    draw_card(ui, box, page->rows.has_focus && page->rows.list.focus == number);
    ui_hotspot(ui, box, CARD_RADIUS, ACTION_ACCEPT, TARGET_ROW + number);
    return box;
}

struct tile {
    enum icon icon;
    double share; /* of the ring around it */
    struct span label;
    struct span value;
    struct span detail;
};

static void draw_tile(struct ui *ui, struct box box, struct tile tile)
{
    box = inset(box, 18, 16);
    struct box ring = cut_left(&box, box.height);
    canvas_ring(&ui->canvas, ring, 1, COLOR_TRACK);
    canvas_ring(&ui->canvas, ring, tile.share, COLOR_GOOD);
    canvas_icon(&ui->canvas, inset(ring, 24, 24), tile.icon,
                tile.share > 0 ? COLOR_ACCENT : COLOR_FAINT);
    cut_left(&box, 16);
    box = middle(box, box.width, tile.detail.size > 0 ? 80 : 58);
    draw_text(ui, tile.label, cut_top(&box, 22), plain(16, COLOR_MUTED));
    draw_text(ui, tile.value, cut_top(&box, 36), down_to(bold(26, COLOR_TEXT), 14));
    draw_text(ui, tile.detail, box, plain(16, COLOR_MUTED));
}

static struct tile achievements_tile(struct ui *ui, struct owner owner)
{
    const struct ui_cache *cache = read_totals(ui, owner);
    struct award_totals totals = cache->totals;
    struct tile tile = {ICON_TROPHY, .share = totals.count > 0};
    tile.label = say(ui, PHRASE_achievements);
    tile.value = say_number(ui, totals.count);
    uint32_t count = achievements_are_listed(owner) ? achievements_count(owner) : 0;
    if (count == 0) return tile;
    tile.share = (double)totals.count / count;
    tile.value = say_with(ui, PHRASE_count_of, tile.value, say_number(ui, count));
    struct span points =
        wording_counted(&ui->wording, PHRASE_points_of, (uint64_t)cache->possible_score);
    tile.detail = say_pattern(ui, points, say_number(ui, totals.score),
                              say_number(ui, cache->possible_score));
    return tile;
}

static struct tile leaderboards_tile(struct ui *ui, struct owner owner)
{
    const playlog_page *board = read_board(ui, owner);
    const playlog_entry *own = leaderboards_own_entry(owner, board);
    struct tile tile = {ICON_PODIUM, .value = say(ui, PHRASE_not_ranked)};
    tile.label = board ? say_board(ui, board) : say(ui, PHRASE_leaderboards);
    if (!board && owner_is_online(owner)) tile.value = span_of("–");
    if (!board || !own || own->rank > board->total) return tile;
    tile.share = (double)(board->total - own->rank + 1) / board->total;
    tile.value = say_with(ui, PHRASE_rank, say_number(ui, own->rank));
    tile.detail = say_digits(ui, span_of(own->rating_text));
    return tile;
}

/* It is a button in the heading, or fills a page that has nothing else. */
static void draw_avatar_row(struct ui *ui, struct page_frame *page, const struct home_rows *rows)
{
    struct span label = say(ui, PHRASE_edit_avatar);
    struct avatar avatar = seat_avatar(page->owner.seat);
    if (rows->tile_count == 0) {
        struct box card = draw_item(ui, page, middle(page->body, 300, 340), rows->avatar_row);
        draw_text(ui, label, inset(cut_bottom(&card, 64), 16, 16), centred(bold(20, COLOR_TEXT)));
        draw_avatar(ui, middle(cut_bottom(&card, 246), 240, 240), &avatar);
        return;
    }
    struct text_style style = bold(16, COLOR_TEXT);
    float width = fminf(measure_text(ui, label, layout_box(), style).width + 66, 280);
    page->heading.width += 4;
    struct box button = middle(cut_right(&page->heading, width), width, 42);
    button = inset(draw_item(ui, page, button, rows->avatar_row), 6, 6);
    draw_avatar(ui, cut_left(&button, button.height), &avatar);
    draw_text(ui, label, inset(button, 4, 4), centred(style));
}

void draw_home(struct ui *ui, struct page_frame *page)
{
    page->title = say(ui, PHRASE_this_game);
    struct box box = inset(page->body, 0, 3);
    struct box tiles = cut_top(&box, TILE_HEIGHT);
    struct home_rows rows = home_rows_of(page->owner);
    if (rows.avatar_row != NO_ITEM) draw_avatar_row(ui, page, &rows);
    for (uint32_t i = 0; i < rows.tile_count; i++) {
        float width = i + 1 < rows.tile_count ? (tiles.width - TILE_GAP) / 2 : tiles.width;
        struct tile tile = rows.tiles[i] == PAGE_ACHIEVEMENTS ? achievements_tile(ui, page->owner)
                                                              : leaderboards_tile(ui, page->owner);
        draw_tile(ui, draw_item(ui, page, cut_left(&tiles, width), i), tile);
        cut_left(&tiles, TILE_GAP);
    }

    uint32_t count = rows.featured_count;
    if (count == 0 && system_offers(page->owner, PAGE_ACHIEVEMENTS))
        draw_empty(ui, box, ICON_TROPHY, PHRASE_no_achievements, PHRASE_no_achievements_hint);
    if (count == 0) return;
    struct box label = cut_top(&box, 36);
    cut_top(&label, 10);
    draw_text(ui, say(ui, PHRASE_latest), inset(label, 4, 0), bold(15, COLOR_MUTED));
    float spacing = box.height / HOME_FEATURED;
    for (uint32_t i = 0; i < count; i++) {
        struct box row = cut_top(&box, spacing);
        cut_top(&row, 6);
        struct shown_achievement achievement = achievements_at(page->owner, rows.featured[i]);
        draw_achievement_row(ui, draw_item(ui, page, row, rows.tile_count + i), &achievement);
    }
}
