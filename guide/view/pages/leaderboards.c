/* A page of one leaderboard. */
#include "guide/screens/pages/leaderboards.h"
#include "guide/view/pages/pages.h"
#include "io/json/number.h"
#include "io/json/utf8.h"

#include <math.h>

#define FILTERS_HEIGHT 42.0F
#define CAPTION_HEIGHT 22.0F
#define NAME_LEFT 112.0F /* A row's rank and face come before this. */
#define NAME_WIDTH_MIN 130.0F
#define COLUMN_GAP 18.0F
#define PROOF_ICON_WIDTH 26.0F
#define COLUMN_WIDTH_MAX 130.0F

enum {
    TABLE_COLUMNS_MAX = 4,
    COLUMN_TEXT_SIZE_MAX = 96,
};

const playlog_page *read_board(struct ui *ui, struct owner owner)
{
    struct ui_cache *cache = &ui->cache;
    if (!cache->has_board) cache->board = leaderboards_read(owner);
    cache->has_board = true;
    return cache->board;
}

/* A board with no title has its key for one, and XNA's standard keys are not meant for players. */
static struct span say_title(const struct ui *ui, const playlog_page *board)
{
    static const struct {
        const char *key;
        enum phrase phrase;
    } standard_boards[] = {
        {"BestScoreLifeTime", PHRASE_best_score},
        {"BestScoreRecent", PHRASE_best_recent_score},
        {"BestTimeLifeTime", PHRASE_best_time},
        {"BestTimeRecent", PHRASE_best_recent_time},
    };
    struct span title = span_of(board->title);
    for (size_t i = 0; i < COUNT_OF(standard_boards); i++) {
        if (span_equal(title, span_of(standard_boards[i].key)))
            return say(ui, standard_boards[i].phrase);
    }
    return title;
}

struct span say_board(struct ui *ui, const playlog_page *board)
{
    struct span title = say_title(ui, board);
    if (board->query->mode == 0) return title;
    return say_with(ui, PHRASE_board_mode, title, say_number(ui, board->query->mode));
}

static void draw_arrow(struct ui *ui, struct box box, enum guide_action action, bool has_focus)
{
    box = middle(box, 36, 36);
    canvas_fill(&ui->canvas, box, 18, has_focus ? COLOR_ACCENT : COLOR_CARD);
    canvas_icon(&ui->canvas, inset(box, 10, 10), action == ACTION_LEFT ? ICON_LEFT : ICON_RIGHT,
                has_focus ? COLOR_ON_ACCENT : COLOR_MUTED);
    ui_hotspot(ui, box, 18, action, TARGET_ROW);
}

/* Online, seasons go by the server's clock. */
static playlog_ticks board_now(const struct ui *ui)
{
    const struct session *session = ui->viewer.session;
    return seat_reads_server(session, session->players[ui->screen->player]) ? remote_now(session)
                                                                            : session->now;
}

static void draw_selector(struct ui *ui, struct page_frame *page, const playlog_page *board,
                          bool has_focus)
{
    draw_arrow(ui, cut_right(&page->heading, 36), ACTION_RIGHT, has_focus);
    draw_arrow(ui, cut_right(&page->heading, 52), ACTION_LEFT, has_focus);
    playlog_ticks left = board->season_end - board_now(ui);
    if (board->season_end > 0) {
        struct box room = inset(cut_right(&page->heading, 180), 8, 0);
        struct span end = left > 0 ? say_with(ui, PHRASE_season_ends, say_duration(ui, left))
                                   : say_with(ui, PHRASE_season_ended, say_duration(ui, -left));
        draw_text(ui, end, middle(room, room.width, 0), to_right(plain(16, COLOR_MUTED)));
    }
    page->title = say_board(ui, board);
}

/* Draws the background of a filter, and returns the colour for what is on it. */
static color draw_filter(struct ui *ui, struct box box, struct board_view view,
                         enum board_filter filter, bool is_on)
{
    bool has_focus = view.part == BOARD_FILTERS && view.filter == filter;
    if (is_on) canvas_fill(&ui->canvas, box, box.height / 2, COLOR_RAISED);
    if (has_focus) canvas_outline(&ui->canvas, box, box.height / 2, 2.5F, COLOR_ACCENT);
    ui_hotspot(ui, box, box.height / 2, ACTION_ACCEPT, TARGET_FILTER + filter);
    return is_on ? COLOR_TEXT : COLOR_FAINT;
}

static void draw_scopes(struct ui *ui, struct box box, struct board_view view)
{
    canvas_fill(&ui->canvas, box, box.height / 2, COLOR_CARD);
    float width = box.width / 2;
    for (enum board_filter filter = FILTER_EVERYONE; filter <= FILTER_FRIENDS; filter++) {
        struct box half = cut_left(&box, width);
        bool is_on = view.shows_friends == (filter == FILTER_FRIENDS);
        color tint = draw_filter(ui, half, view, filter, is_on);
        draw_text(ui, say(ui, filter == FILTER_FRIENDS ? PHRASE_friends : PHRASE_everyone),
                  middle(half, width - 20, 0), centred(is_on ? bold(16, tint) : plain(16, tint)));
    }
}

static void draw_seasons(struct ui *ui, struct box box, struct board_view view)
{
    canvas_fill(&ui->canvas, box, box.height / 2, COLOR_CARD);
    struct box earlier = cut_left(&box, box.height);
    struct box later = cut_right(&box, box.height);
    canvas_icon(&ui->canvas, inset(earlier, 10, 10), ICON_LEFT,
                draw_filter(ui, earlier, view, FILTER_EARLIER, true));
    canvas_icon(&ui->canvas, inset(later, 10, 10), ICON_RIGHT,
                draw_filter(ui, later, view, FILTER_LATER, view.seasons_ago > 0));
    struct span name = say(ui, view.seasons_ago == 0 ? PHRASE_this_season : PHRASE_last_season);
    if (view.seasons_ago > 1) name = say_count(ui, PHRASE_seasons_ago, view.seasons_ago);
    draw_text(ui, name, middle(box, box.width - 12, 0), centred(bold(16, COLOR_TEXT)));
}

static void draw_filters(struct ui *ui, struct page_frame *page, const playlog_page *board,
                         struct board_view view)
{
    bool has_scopes = leaderboards_has_filter(page->owner, board, FILTER_EVERYONE);
    bool has_seasons = leaderboards_has_filter(page->owner, board, FILTER_EARLIER);
    if (!has_scopes && !has_seasons) return;
    struct box box = cut_top(&page->body, FILTERS_HEIGHT);
    cut_bottom(&box, 8);
    if (has_scopes) {
        draw_scopes(ui, cut_left(&box, 240), view);
        cut_left(&box, 12);
    }
    if (has_seasons) draw_seasons(ui, cut_left(&box, 240), view);
}

/* A long text is cut before it is laid out, at the end of a code point. */
static struct span clipped(struct span text)
{
    if (text.size <= COLUMN_TEXT_SIZE_MAX) return text;
    text.size = COLUMN_TEXT_SIZE_MAX;
    while (text.size > 0 && utf8_is_continuation(text.data[text.size]))
        text.size--;
    return text;
}

static struct span say_formatted(struct ui *ui, int64_t units, enum board_format format,
                                 uint32_t decimals)
{
    char text[RATING_TEXT_SIZE];
    rating_format(&(struct board_definition_event){.format = format, .decimals = decimals}, units,
                  text);
    return say_pattern(ui, span_of("{0}"), say_digits(ui, span_of(text)));
}

static struct span say_real(struct ui *ui, double real)
{
    if (real == 0 || (fabs(real) >= 0.01 && fabs(real) < 1e12))
        return say_formatted(ui, llround(100 * real), FORMAT_NUMBER, 2);
    char digits[40];
    struct buffer text = buffer_over(digits, sizeof digits);
    put_double_token(&text, real);
    return say_pattern(ui, span_of("{0}"), say_digits(ui, buffer_span(&text)));
}

static struct span say_column(struct ui *ui, const playlog_column *column)
{
    const playlog_ticks millisecond = PLAYLOG_TICKS_PER_SECOND / 1000;
    switch (column->type) {
    case PLAYLOG_COLUMN_INT32:
    case PLAYLOG_COLUMN_INT64:
        return say_number(ui, column->integer);
    case PLAYLOG_COLUMN_SINGLE:
    case PLAYLOG_COLUMN_DOUBLE:
        return say_real(ui, column->real);
    case PLAYLOG_COLUMN_STRING:
        return clipped((struct span){column->data, column->size});
    case PLAYLOG_COLUMN_DATE_TIME:
        return say_age(ui, board_now(ui) - column->integer);
    case PLAYLOG_COLUMN_TIME_SPAN:
        return say_formatted(ui, column->integer / millisecond, FORMAT_TIME, 3);
    case PLAYLOG_COLUMN_OUTCOME:
        if (column->integer == PLAYLOG_OUTCOME_NONE) break;
        return say(ui, PHRASE_win + (enum phrase)(column->integer - PLAYLOG_OUTCOME_WIN));
    case PLAYLOG_COLUMN_STREAM:
        break;
    }
    return span_of("–");
}

/* The columns that all rows show side by side. The row with the focus shows its others below. */
struct board_table {
    const char *names[TABLE_COLUMNS_MAX];
    float widths[TABLE_COLUMNS_MAX];
    uint32_t count;
    float rating_width;
    bool has_more;
};

static uint32_t find_in_table(const struct board_table *table, const char *name)
{
    uint32_t number = 0;
    while (number < table->count && strcmp(table->names[number], name) != 0)
        number++;
    return number;
}

static float width_of(struct ui *ui, struct span text, struct text_style style)
{
    return measure_text(ui, text, middle(layout_box(), LAYOUT_WIDTH, 0), style).width + 1;
}

static struct text_style caption_style(const struct ui *ui)
{
    return unshrunk(to_right(plain(14, COLOR_FAINT)));
}

static struct text_style column_style(const struct ui *ui)
{
    return unshrunk(as_figures(plain(16, COLOR_MUTED)));
}

static void add_to_table(struct ui *ui, struct board_table *table, const playlog_column *column)
{
    if (column->type == PLAYLOG_COLUMN_STREAM) return;
    uint32_t number = find_in_table(table, column->name);
    table->has_more |= number == TABLE_COLUMNS_MAX;
    if (number == TABLE_COLUMNS_MAX) return;
    if (number == table->count) {
        table->names[table->count++] = column->name;
        table->widths[number] = width_of(ui, clipped(span_of(column->name)), caption_style(ui));
    }
    float width = width_of(ui, say_column(ui, column), column_style(ui));
    table->widths[number] = fminf(fmaxf(table->widths[number], width), COLUMN_WIDTH_MAX);
}

static struct board_table table_of_page(struct ui *ui, const playlog_page *board, float width)
{
    struct board_table table = {0};
    for (uint32_t i = 0; i < board->count; i++) {
        const playlog_entry *entry = board->entries[i];
        struct span rating = say_digits(ui, span_of(entry->rating_text));
        table.rating_width =
            fmaxf(table.rating_width, width_of(ui, rating, as_figures(bold(18, COLOR_TEXT))));
        for (uint32_t column = 0; column < entry->column_count; column++)
            add_to_table(ui, &table, &entry->columns[column]);
    }
    float room = width - NAME_LEFT - NAME_WIDTH_MIN - table.rating_width - 2 * COLUMN_GAP;
    for (uint32_t number = 0; number < table.count; number++) {
        room -= table.widths[number] + COLUMN_GAP;
        table.has_more |= room < 0;
        if (room < 0) table.count = number;
    }
    return table;
}

/* Draws a text for each of the table's columns at the right of the box, and cuts that part off. */
static void draw_cells(struct ui *ui, struct box *box, const struct board_table *table,
                       const struct span *texts, struct text_style style)
{
    cut_right(box, table->rating_width + COLUMN_GAP + 6);
    for (uint32_t number = table->count; number-- > 0;) {
        struct box cell = cut_right(box, table->widths[number]);
        draw_text(ui, texts[number], middle(cell, cell.width, 0), style);
        cut_right(box, COLUMN_GAP);
    }
}

static void draw_captions(struct ui *ui, struct box box, const struct board_table *table)
{
    struct span names[TABLE_COLUMNS_MAX] = {{0}};
    for (uint32_t number = 0; number < table->count; number++)
        names[number] = clipped(span_of(table->names[number]));
    box = inset(box, 18, 0);
    draw_cells(ui, &box, table, names, caption_style(ui));
}

static void draw_other_columns(struct ui *ui, struct box box, const struct board_table *table,
                               const playlog_entry *entry)
{
    const size_t size_enough = 200;
    struct span line = span_of(entry->display_name);
    for (uint32_t i = 0; i < entry->column_count && line.size < size_enough; i++) {
        const playlog_column *column = &entry->columns[i];
        if (column->type == PLAYLOG_COLUMN_STREAM ||
            find_in_table(table, column->name) < table->count)
            continue;
        struct span name = clipped(span_of(column->name));
        line =
            say_both(ui, line, say_pattern(ui, span_of("{0}: {1}"), name, say_column(ui, column)));
    }
    cut_top(&box, 6);
    draw_text(ui, line, middle(box, box.width - 36, 0), plain(15, COLOR_MUTED));
}

static void draw_rank(struct ui *ui, struct box box, uint32_t rank, color tint)
{
    static const color medals[] = {COLOR_AMBER, 0xcfd6e6ff, 0xe09a66ff};
    struct text_style style = centred(down_to(bold(17, tint), 11));
    if (rank > 0 && rank <= COUNT_OF(medals)) {
        float side = fminf(box.height, 28);
        canvas_fill(&ui->canvas, middle(box, side, side), side / 2, medals[rank - 1]);
        style.tint = COLOR_INK;
    }
    draw_text(ui, say_number(ui, rank), middle(box, box.width, 0), style);
}

/* The mark stands before the row's columns, and takes its room from the name. */
static void draw_proof(struct ui *ui, struct box *box, playlog_proof proof)
{
    if (proof == PLAYLOG_PROOF_NONE) return;
    bool is_proven = proof == PLAYLOG_PROOF_PROVEN;
    struct text_style style = unshrunk(plain(14, is_proven ? COLOR_GOOD : COLOR_MUTED));
    struct span word = say(ui, is_proven ? PHRASE_proven : PHRASE_proof_pending);
    float width = width_of(ui, word, style);
    if (box->width >= NAME_WIDTH_MIN + width + PROOF_ICON_WIDTH)
        draw_text(ui, word, cut_right(box, width), style);
    canvas_icon(&ui->canvas, middle(cut_right(box, PROOF_ICON_WIDTH), 14, 14),
                is_proven ? ICON_CHECK : ICON_CLOCK, style.tint);
}

static void draw_entry(struct ui *ui, struct box box, struct owner owner,
                       const playlog_entry *entry, const struct board_table *table)
{
    struct span gamertag = span_of(entry->gamertag);
    bool is_own = entry->gamer == owner_gamer(owner);
    box = inset(box, 6, box.height / 8);
    draw_rank(ui, cut_left(&box, 64), entry->rank, is_own ? COLOR_GOOD : COLOR_MUTED);
    cut_left(&box, 6);
    draw_face(ui, cut_left(&box, box.height), owner_account(owner), gamertag);
    box = middle(box, box.width - 24, 0);
    draw_text(ui, say_digits(ui, span_of(entry->rating_text)), box,
              as_figures(bold(18, COLOR_TEXT)));

    struct span cells[TABLE_COLUMNS_MAX] = {{0}};
    for (uint32_t i = 0; i < entry->column_count; i++) {
        uint32_t number = find_in_table(table, entry->columns[i].name);
        if (number < table->count) cells[number] = say_column(ui, &entry->columns[i]);
    }
    draw_cells(ui, &box, table, cells, column_style(ui));
    draw_proof(ui, &box, entry->proof);
    draw_text(ui, say_gamer(ui, owner_account(owner), gamertag), box,
              unshrunk(is_own ? bold(18, COLOR_TEXT) : plain(18, COLOR_TEXT)));
}

static void draw_entries(struct ui *ui, const struct page_frame *page, const playlog_page *board,
                         struct board_view view)
{
    const playlog_entry *own = leaderboards_own_entry(page->owner, board);
    const playlog_entry *focused =
        view.part == BOARD_ROWS ? board->entries[view.place - board->start] : NULL;
    struct box rows = page->body;
    struct board_table table = table_of_page(ui, board, rows.width);
    if (table.count > 0) draw_captions(ui, cut_top(&rows, CAPTION_HEIGHT), &table);
    if (table.has_more && board->count > 0) {
        const playlog_entry *described = own ? own : board->entries[0];
        draw_other_columns(ui, cut_bottom(&rows, CAPTION_HEIGHT), &table,
                           focused ? focused : described);
    }
    draw_scroll_bar(ui, rows, (float)board->start, (struct extent){board->total, BOARD_PAGE_ROWS},
                    0);

    float spacing = rows.height / BOARD_PAGE_ROWS;
    for (uint32_t i = 0; i < board->count; i++) {
        const playlog_entry *entry = board->entries[i];
        struct box row = inset(cut_top(&rows, spacing), 0, 2);
        bool is_lit = entry == own || entry == focused;
        canvas_fill(&ui->canvas, row, 10, is_lit ? COLOR_RAISED : COLOR_CARD);
        if (is_lit)
            canvas_outline(&ui->canvas, row, 10, 2, entry == focused ? COLOR_ACCENT : COLOR_GOOD);
        if (leaderboards_has_row_focus(page->owner))
            ui_hotspot(ui, row, 10, ACTION_ACCEPT, TARGET_ENTRY + i);
        draw_entry(ui, row, page->owner, entry, &table);
    }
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

static enum phrase accept_hint(struct owner owner, const playlog_page *board,
                               struct board_view view)
{
    if (view.part == BOARD_FILTERS) return PHRASE_select;
    if (view.part == BOARD_ROWS)
        return seat_is_account(owner.seat) ? PHRASE_gamer_card : PHRASE_COUNT;
    if (board->total == 0) return PHRASE_COUNT;
    return view.has_left_player ? PHRASE_find_me : PHRASE_to_top;
}

static void draw_withheld_rating(struct ui *ui, struct box box, const playlog_page *board)
{
    struct span rating = say_digits(ui, span_of(board->withheld_rating_text));
    cut_top(&box, 6);
    draw_text(ui, say_with(ui, PHRASE_withheld_rating, rating), middle(box, box.width - 36, 0),
              plain(15, COLOR_MUTED));
}

void draw_leaderboards(struct ui *ui, struct page_frame *page)
{
    const playlog_page *board = read_board(ui, page->owner);
    if (!board && owner_is_online(page->owner) && draw_if_unanswered(ui, page)) return;
    if (!board) {
        page->accept = PHRASE_COUNT;
        draw_empty(ui, page->body, ICON_PODIUM, PHRASE_no_boards, PHRASE_no_scores_hint);
        return;
    }
    struct board_view view = leaderboards_view(page->owner, board);
    if (!page->rows.has_focus) view.part = BOARD_SELECTOR;
    page->accept = accept_hint(page->owner, board, view);
    draw_selector(ui, page, board, page->rows.has_focus && view.part == BOARD_SELECTOR);
    draw_filters(ui, page, board, view);
    if (board->has_withheld_rating)
        draw_withheld_rating(ui, cut_bottom(&page->body, CAPTION_HEIGHT), board);
    if (board->total > 0)
        draw_entries(ui, page, board, view);
    else if (view.seasons_ago > 0)
        draw_empty(ui, page->body, ICON_PODIUM, PHRASE_no_past_scores, PHRASE_no_past_scores_hint);
    else
        draw_empty(ui, page->body, ICON_PODIUM, PHRASE_no_scores, PHRASE_no_scores_hint);
}
