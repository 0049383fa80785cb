/* The first page: how far the gamer is in this game. */
#include "guide/screens/pages/home.h"
#include "guide/screens/pages/leaderboards.h"
#include "guide/view/pages/pages.h"
#include "guide/view/pages/trophy.h"

#define TILE_HEIGHT 112.0F
#define TILE_GAP 10.0F

/* A card that can have the focus. Returns its box. */
static struct box draw_item(struct stage *stage, const struct page_frame *page, struct box box,
                            uint32_t number)
{
    draw_card(stage, box, page->rows.has_focus && page->rows.list.focus == number);
    stage_hotspot(stage, box, CARD_RADIUS, ACTION_ACCEPT, TARGET_ROW + number);
    return box;
}

struct tile {
    enum icon icon;
    double share; /* of the ring around it */
    struct span label;
    struct span value;
    struct span detail;
};

static void draw_tile(struct stage *stage, struct box box, struct tile tile)
{
    box = inset(box, 18, 16);
    struct box ring = cut_left(&box, box.height);
    canvas_ring(&stage->canvas, ring, 1, COLOR_TRACK);
    canvas_ring(&stage->canvas, ring, tile.share, COLOR_GOOD);
    canvas_icon(&stage->canvas, inset(ring, 24, 24), tile.icon,
                tile.share > 0 ? COLOR_LAMP : COLOR_FAINT);
    cut_left(&box, 16);
    box = middle(box, box.width, tile.detail.size > 0 ? 80 : 58);
    draw_text(stage, tile.label, cut_top(&box, 22), plain(16, COLOR_MUTED));
    draw_text(stage, tile.value, cut_top(&box, 36), down_to(bold(26, COLOR_TEXT), 14));
    draw_text(stage, tile.detail, box, plain(16, COLOR_MUTED));
}

static struct tile achievements_tile(struct stage *stage, struct owner owner)
{
    const struct catalog *catalog = stage->viewer.catalog;
    struct award_totals totals = read_totals(stage, owner);
    struct tile tile = {ICON_TROPHY,
                        totals.count > 0,
                        say(stage, PHRASE_achievements),
                        say_number(stage, totals.count),
                        {0}};
    uint32_t count = has_trophy_list(owner) ? trophy_count(owner) : 0;
    if (count == 0) return tile;

    int64_t score = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++)
        score += catalog->entries.items[i].definition.score;
    struct event row;
    for (struct decoder rows = owner_rows(owner, CALL_GET_ACHIEVEMENTS);
         !catalog->present && decoder_next(&rows, &row);)
        score += row.type == EVENT_achievement_row ? row.achievement_row.score : 0;
    tile.share = (double)totals.count / count;
    tile.value = say_with(stage, PHRASE_count_of, tile.value, say_number(stage, count));
    tile.detail = say_with(stage, PHRASE_points_of, say_number(stage, totals.score),
                           say_number(stage, score));
    return tile;
}

static struct tile leaderboards_tile(struct stage *stage, struct owner owner)
{
    const playlog_page *board = read_board(stage, owner);
    const playlog_entry *own = leaderboards_own_entry(owner, board);
    struct tile tile = {ICON_PODIUM,
                        0,
                        board ? say_board(stage, board) : say(stage, PHRASE_leaderboards),
                        say(stage, PHRASE_not_ranked),
                        {0}};
    if (!board && stage->viewer.session->remote) tile.value = span_of("–");
    if (!board || !own || own->rank > board->total) return tile;
    tile.share = (double)(board->total - own->rank + 1) / board->total;
    tile.value = say_with(stage, PHRASE_rank, say_number(stage, own->rank));
    tile.detail = span_of(own->rating_text);
    return tile;
}

void draw_home(struct stage *stage, struct page_frame *page)
{
    draw_heading(stage, page, say(stage, PHRASE_this_game));
    struct box box = inset(page->body, 0, 3);
    struct box tiles = cut_top(&box, TILE_HEIGHT);
    struct box left = cut_left(&tiles, (tiles.width - TILE_GAP) / 2);
    cut_left(&tiles, TILE_GAP);
    draw_tile(stage, draw_item(stage, page, left, HOME_ACHIEVEMENTS_TILE),
              achievements_tile(stage, page->owner));
    draw_tile(stage, draw_item(stage, page, tiles, HOME_LEADERBOARDS_TILE),
              leaderboards_tile(stage, page->owner));

    uint32_t numbers[HOME_TROPHIES];
    uint32_t count = trophies_of_note(page->owner, numbers, HOME_TROPHIES);
    if (count == 0) {
        draw_empty(stage, box, ICON_TROPHY, PHRASE_no_achievements, PHRASE_no_achievements_hint);
        return;
    }
    struct box label = cut_top(&box, 36);
    cut_top(&label, 10);
    draw_text(stage, say(stage, PHRASE_latest), inset(label, 4, 0), bold(15, COLOR_MUTED));
    float pitch = box.height / HOME_TROPHIES;
    for (uint32_t i = 0; i < count; i++) {
        struct box row = cut_top(&box, pitch);
        cut_top(&row, 6);
        struct trophy trophy = trophy_at(page->owner, numbers[i]);
        draw_trophy_row(stage, draw_item(stage, page, row, HOME_TILES + i), &trophy);
    }
}
