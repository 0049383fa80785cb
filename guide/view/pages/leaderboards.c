/* A page of one leaderboard. */
#include "guide/screens/pages/leaderboards.h"
#include "guide/view/pages/pages.h"

const playlog_page *read_board(struct ui *ui, struct owner owner)
{
    struct ui_cache *cache = &ui->cache;
    if (!cache->has_board) cache->board = leaderboards_read(owner);
    cache->has_board = true;
    return cache->board;
}

struct span say_board(struct ui *ui, const playlog_page *board)
{
    if (board->query->mode == 0) return span_of(board->title);
    return say_with(ui, PHRASE_board_mode, span_of(board->title),
                    say_number(ui, board->query->mode));
}

static void draw_arrow(struct ui *ui, struct box box, enum guide_action action, bool has_focus)
{
    box = middle(box, 36, 36);
    canvas_fill(&ui->canvas, box, 18, has_focus ? COLOR_ACCENT : COLOR_CARD);
    canvas_icon(&ui->canvas, inset(box, 10, 10), action == ACTION_LEFT ? ICON_LEFT : ICON_RIGHT,
                has_focus ? COLOR_ON_ACCENT : COLOR_MUTED);
    ui_hotspot(ui, box, 18, action, TARGET_ROW);
}

static void draw_selector(struct ui *ui, struct page_frame *page, const playlog_page *board)
{
    draw_arrow(ui, cut_right(&page->heading, 36), ACTION_RIGHT, page->rows.has_focus);
    draw_arrow(ui, cut_right(&page->heading, 52), ACTION_LEFT, page->rows.has_focus);
    playlog_ticks left = board->season_end - ui->viewer.session->now;
    if (board->season_end > 0 && left > 0) {
        struct box room = inset(cut_right(&page->heading, 180), 8, 0);
        draw_text(ui, say_with(ui, PHRASE_season_ends, say_duration(ui, left)),
                  middle(room, room.width, 0), to_right(plain(16, COLOR_MUTED)));
    }
    page->title = say_board(ui, board);
}

static void draw_rank(struct ui *ui, struct box box, uint32_t rank, color tint)
{
    static const color medals[] = {COLOR_ACCENT, 0xcfd6e6ff, 0xe09a66ff};
    struct text_style style = centred(down_to(bold(17, tint), 11));
    if (rank > 0 && rank <= COUNT_OF(medals)) {
        canvas_fill(&ui->canvas, middle(box, 28, 28), 14, medals[rank - 1]);
        style.tint = COLOR_ON_ACCENT;
    }
    draw_text(ui, say_number(ui, rank), middle(box, box.width, 0), style);
}

static void draw_entry(struct ui *ui, struct box box, struct owner owner,
                       const playlog_entry *entry, bool is_own)
{
    struct span gamertag = span_of(entry->gamertag);
    canvas_fill(&ui->canvas, box, 10, is_own ? COLOR_RAISED : COLOR_CARD);
    if (is_own) canvas_outline(&ui->canvas, box, 10, 2, COLOR_GOOD);
    box = inset(box, 6, 5);
    draw_rank(ui, cut_left(&box, 64), entry->rank, is_own ? COLOR_GOOD : COLOR_MUTED);
    cut_left(&box, 6);
    draw_face(ui, cut_left(&box, box.height), owner_account(owner), gamertag);
    box = inset(box, 12, 0);
    struct box rating =
        draw_text(ui, span_of(entry->rating_text), box, as_figures(bold(18, COLOR_TEXT)));
    cut_right(&box, rating.width + 16);
    draw_text(ui, gamertag, box, unshrunk(is_own ? bold(18, COLOR_TEXT) : plain(18, COLOR_TEXT)));
}

/* Says why the server's page has not come. Returns false if the server has no boards. */
static bool draw_if_unanswered(struct ui *ui, struct page_frame *page)
{
    const struct session *session = ui->viewer.session;
    uint32_t seat = owner_account(page->owner);
    playlog_result outcome = remote_latest(session, seat, CALL_LIST_BOARDS)->outcome;
    bool has_board = leaderboards_current(page->owner).is_set;
    bool is_awaited = leaderboards_are_awaited(page->owner);
    if (!has_board && !is_awaited && outcome == PLAYLOG_OK) return false;
    if (outcome == PLAYLOG_OK) outcome = remote_latest(session, seat, CALL_BROWSE_BOARD)->outcome;
    page->accept = is_awaited ? PHRASE_COUNT : PHRASE_try_again;
    draw_unanswered(ui, page->body, is_awaited ? PLAYLOG_OK : outcome);
    return true;
}

void draw_leaderboards(struct ui *ui, struct page_frame *page)
{
    const playlog_page *board = read_board(ui, page->owner);
    if (board) draw_selector(ui, page, board);
    if (!board && ui->viewer.session->remote && draw_if_unanswered(ui, page)) return;
    if (!board || board->total == 0) {
        page->accept = PHRASE_COUNT;
        draw_empty(ui, page->body, ICON_PODIUM, board ? PHRASE_no_scores : PHRASE_no_boards,
                   PHRASE_no_scores_hint);
        return;
    }

    page->accept = ui->screen->system.has_left_player ? PHRASE_find_me : PHRASE_to_top;
    const playlog_entry *own = leaderboards_own_entry(page->owner, board);
    struct box rows = page->body;
    for (uint32_t i = 0; i < board->count; i++) {
        struct box row = cut_top(&rows, page->body.height / BOARD_PAGE_ROWS);
        draw_entry(ui, inset(row, 0, 2), page->owner, board->entries[i], board->entries[i] == own);
    }
    draw_scroll_bar(ui, page->body, (float)board->start,
                    (struct extent){board->total, BOARD_PAGE_ROWS}, 0);
}
