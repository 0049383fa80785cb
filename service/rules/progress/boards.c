/* Reading leaderboards, and giving them ratings. */
#include "events/columns.h"
#include "events/util/calendar.h"
#include "io/json/column_json.h"
#include "projections/boards/page.h"
#include "service/rules/progress/progress.h"

#include <stdlib.h>

enum {
    PAGE_SIZE_MAX = 100
};

int declared_type(const struct board_event *board, struct span name)
{
    struct reader declared = reader_of(board->columns);
    for (playlog_column column; columns_next(&declared, &column);) {
        if (span_equal(span_of(column.name), name)) return (int)column.type;
    }
    return -1;
}

const struct board_event *board_or_pattern(const struct call *call, struct span key, int32_t mode)
{
    const struct board_event *board = board_of(call, key, mode);
    if (board) return board;
    const struct board_event *pattern = board_of(call, key, 0);
    return pattern && is_provisioned(pattern) ? pattern : NULL;
}

uint32_t count_further_modes(const struct call *call)
{
    uint32_t count = 0;
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, board, of_title, .title = call->title))
        count += is_further_mode(it);
    return count;
}

void define_mode(struct call *call, struct span key, int32_t mode)
{
    struct board_event board = *board_or_pattern(call, key, mode);
    if (board.mode == mode) return;
    board.mode = mode;
    PUT_BODY(call, board, board);
}

uint32_t current_season(const struct call *call, const struct board_event *board)
{
    return season_of_day((enum board_season)board->season, day_of(call->time));
}

void submit_entry(struct call *call, const struct entry_event *entry)
{
    struct boards *boards = &title_of(call)->boards;
    const struct account_event *account = account_of(call, entry->gamer);
    struct submission submission = {.gamer = entry->gamer, .rating = entry->rating};
    struct rating_revocation_event withdrawal =
        revocation_of(entry->board, entry->mode, &submission);
    if (!account || account->is_off_boards || boards_is_revoked(boards, &withdrawal)) return;

    define_mode(call, entry->board, entry->mode);
    struct outcome outcome =
        boards_consider(boards, entry->board, entry->mode, call->time, &submission);
    bool restarts_week = is_recent_board(entry->board) && outcome.result == PLAYLOG_OK &&
                         outcome.value == entry->rating;
    /* There an equal rating replaces the row too. */
    if (restarts_week && !outcome.changed)
        PUT(call, placing, .gone = true, .title = call->title, .gamer = entry->gamer,
            .board = entry->board, .mode = entry->mode);
    PUT(call, rating, .gamer = entry->gamer, .board = entry->board, .mode = entry->mode,
        .rating = entry->rating, .columns = entry->columns);
    if (restarts_week)
        PUT(call, recent_rating, call->title, entry->board, entry->mode, entry->gamer);
}

static struct board *rows_of(const struct call *call, const struct board_event *board, int32_t mode)
{
    return boards_find(&title_of(call)->boards, board->key, mode, current_season(call, board));
}

static int compare_boards(const void *left, const void *right)
{
    const struct board_event *a = *(const struct board_event *const *)left;
    const struct board_event *b = *(const struct board_event *const *)right;
    int order = span_compare(a->key, b->key);
    return order ? order : (a->mode > b->mode) - (a->mode < b->mode);
}

static enum wire_code list_boards(struct call *call)
{
    const struct board_event *sorted[TITLE_BOARDS_MAX];
    const struct board_event *it = NULL;
    uint32_t count = 0;
    /* The protocol's list is no longer than this, so the operator's boards come first. */
    struct walker boards = SOME_ROWS(call->tables, board, of_title, .title = call->title);
    FOR_EACH_ROW (it, boards) {
        if (!is_further_mode(it) && count < TITLE_BOARDS_MAX) sorted[count++] = it;
    }
    FOR_EACH_ROW (it, boards) {
        if (is_further_mode(it) && count < TITLE_BOARDS_MAX) sorted[count++] = it;
    }
    qsort(sorted, count, sizeof *sorted, compare_boards);
    json_begin_array(result_key(call, "boards"));
    for (uint32_t i = 0; i < count; i++) {
        const struct board *rows = rows_of(call, sorted[i], sorted[i]->mode);
        json_begin_object(&call->json);
        json_put_string(result_key(call, "key"), sorted[i]->key);
        json_put_int(result_key(call, "mode"), sorted[i]->mode);
        json_put_bool(result_key(call, "ascending"), sorted[i]->direction == BOARD_ASCENDING);
        json_put_bool(result_key(call, "arbitrated"), sorted[i]->arbitrated);
        json_put_uint(result_key(call, "entries"), rows ? rows->rows.count : 0);
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    return CODE_OK;
}

static const struct board_event *named_board(const struct call *call)
{
    return board_or_pattern(call, TEXT_OF(call, key), (int32_t)NUMBER_OF(call, mode));
}

static enum wire_code define_board(struct call *call)
{
    const struct board_event *board = named_board(call);
    if (!board) return CODE_NOT_FOUND;
    json_put_bool(result_key(call, "ascending"), board->direction == BOARD_ASCENDING);
    /* The wire has no word for a sum, which like the latest takes every rating. */
    json_put_text(result_key(call, "aggregation"), board->keep == KEEP_BEST ? "best" : "latest");
    json_put_bool(result_key(call, "arbitrated"), board->arbitrated);
    json_begin_object(result_key(call, "columns"));
    struct reader declared = reader_of(board->columns);
    for (playlog_column column; columns_next(&declared, &column);)
        json_put_text(result_key(call, column.name), wire_column_words.words[column.type]);
    json_end_object(&call->json);
    return CODE_OK;
}

/* A declared `single` is stored as a double, since the wire does not round it. */
static void result_columns(struct call *call, const struct board_event *board, struct span columns)
{
    json_begin_object(result_key(call, "columns"));
    struct reader stored = reader_of(columns);
    for (playlog_column column; columns_next(&stored, &column);) {
        int declared = declared_type(board, span_of(column.name));
        json_begin_object(result_key(call, column.name));
        json_put_text(result_key(call, "type"),
                      wire_column_words.words[declared < 0 ? (int)column.type : declared]);
        json_put_column_value(result_key(call, "value"), &column);
        json_end_object(&call->json);
    }
    json_end_object(&call->json);
}

static enum wire_code read_board(struct call *call)
{
    gamer_id listed[PAGE_SIZE_MAX];
    struct page_request request = {
        .start = COUNT_IN(call, start),
        .size = COUNT_IN(call, size),
        .has_pivot = IS_GIVEN(call, pivot) && NUMBER_OF(call, pivot) >= 0,
        .pivot = (gamer_id)NUMBER_OF(call, pivot),
        .has_list = IS_GIVEN(call, gamers),
        .list = listed,
        .list_count = COUNT_IN(call, gamers),
    };
    for (uint32_t i = 0; i < request.list_count; i++) {
        if (ITEMS_OF(call, gamers)[i].argument.number < 0) return CODE_INVALID_ARGUMENT;
        listed[i] = (gamer_id)ITEMS_OF(call, gamers)[i].argument.number;
    }
    const struct board_event *board = named_board(call);
    if (!board) return CODE_NOT_FOUND;

    struct board *rows = rows_of(call, board, (int32_t)NUMBER_OF(call, mode));
    struct page page;
    bool is_selected = page_select(rows, &request, &page);
    json_put_uint(result_key(call, "start"), page.start);
    json_put_uint(result_key(call, "total"), page.total);
    json_begin_array(result_key(call, "entries"));
    for (uint32_t i = 0; i < page.rows.count; i++) {
        uint32_t row = page.rows.items[i].row;
        json_begin_object(&call->json);
        result_who(call, board_gamer(rows, row));
        json_put_int(result_key(call, "rating"), board_rating(rows, row));
        json_put_uint(result_key(call, "rank"), page.rows.items[i].rank);
        result_columns(call, board, board_columns(rows, row));
        json_end_object(&call->json);
    }
    json_end_array(&call->json);
    free(page.rows.items);
    return is_selected ? CODE_OK : CODE_INTERNAL_ERROR;
}

/* The desk has seen that a row's week is over. The reply's time is all that it takes. */
static enum wire_code expire_rows(struct call *call)
{
    call_next_number(call);
    return CODE_OK;
}

/* clang-format off */
const struct operation board_operations[] = {
    {"leaderboards.read", FOR_ACCOUNTS, 0, NULL, read_board,
     {PLAIN(key, IDENT), MODE, NUMBER(start, 0, INT32_MAX), NUMBER(size, 1, PAGE_SIZE_MAX),
      MAYBE(pivot, TAG), ACCEPTS(gamers, TAGS, OPTIONAL | OVER_IS_LIMIT, .max = PAGE_SIZE_MAX)}},
    {"leaderboards.list", FOR_ACCOUNTS, 0, NULL, list_boards, NO_PARAMETERS},
    {"leaderboards.definition", FOR_ACCOUNTS, 0, NULL, define_board, {STRING(key, 64), MODE}},
    {"server.expire", FOR_OPERATORS, WRITES, NULL, expire_rows, NO_PARAMETERS},
    END_OF_FAMILY,
};
/* clang-format on */
