/* Handles the operations that read leaderboards. */
#include "events/columns.h"
#include "io/json/column_json.h"
#include "projections/boards/page.h"
#include "service/rules/progress/progress.h"

#include <stdlib.h>

static struct board *rows_of(const struct request_context *context, const struct board_event *board,
                             int32_t mode)
{
    return boards_find(&title_of(context)->boards, board->key, mode,
                       current_season(context, board));
}

static int compare_boards(const void *left, const void *right)
{
    const struct board_event *a = *(const struct board_event *const *)left;
    const struct board_event *b = *(const struct board_event *const *)right;
    int order = span_compare(a->key, b->key);
    return order ? order : (a->mode > b->mode) - (a->mode < b->mode);
}

enum wire_code handle_leaderboards_list(struct request_context *context)
{
    const struct board_event *sorted[TITLE_BOARDS_MAX];
    const struct board_event *it = NULL;
    uint32_t count = 0;
    /* The protocol limits the length of the list, so the operator's boards come first. */
    struct walker boards = SOME_ROWS(context->tables, board, of_title, .title = context->title);
    FOR_EACH_ROW (it, boards) {
        if (!is_further_mode(it) && count < TITLE_BOARDS_MAX) sorted[count++] = it;
    }
    FOR_EACH_ROW (it, boards) {
        if (is_further_mode(it) && count < TITLE_BOARDS_MAX) sorted[count++] = it;
    }
    qsort(sorted, count, sizeof *sorted, compare_boards);
    json_begin_array(result_key(context, "boards"));
    for (uint32_t i = 0; i < count; i++) {
        const struct board *rows = rows_of(context, sorted[i], sorted[i]->mode);
        json_begin_object(&context->json);
        json_put_string(result_key(context, "key"), sorted[i]->key);
        json_put_int(result_key(context, "mode"), sorted[i]->mode);
        json_put_bool(result_key(context, "ascending"), sorted[i]->direction == BOARD_ASCENDING);
        json_put_bool(result_key(context, "arbitrated"), sorted[i]->arbitrated);
        json_put_uint(result_key(context, "entries"), rows ? rows->rows.count : 0);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    return CODE_OK;
}

static const struct board_event *named_board(const struct request_context *context)
{
    return board_or_template(context, TEXT_OF(context, key), (int32_t)NUMBER_OF(context, mode));
}

enum wire_code handle_leaderboards_definition(struct request_context *context)
{
    const struct board_event *board = named_board(context);
    if (!board) return CODE_NOT_FOUND;
    json_put_bool(result_key(context, "ascending"), board->direction == BOARD_ASCENDING);
    /* The wire has no word for a sum, which like the latest takes every rating. */
    json_put_text(result_key(context, "aggregation"), board->keep == KEEP_BEST ? "best" : "latest");
    json_put_bool(result_key(context, "arbitrated"), board->arbitrated);
    json_begin_object(result_key(context, "columns"));
    struct reader declared = reader_of(board->columns);
    for (playlog_column column; columns_next(&declared, &column);)
        json_put_text(result_key(context, column.name), wire_column_words.words[column.type]);
    json_end_object(&context->json);
    return CODE_OK;
}

/* A declared `single` is stored as a double, since the wire does not round it. */
static void result_columns(struct request_context *context, const struct board_event *board,
                           struct span columns)
{
    json_begin_object(result_key(context, "columns"));
    struct reader stored = reader_of(columns);
    for (playlog_column column; columns_next(&stored, &column);) {
        int declared = declared_type(board, span_of(column.name));
        json_begin_object(result_key(context, column.name));
        json_put_text(result_key(context, "type"),
                      wire_column_words.words[declared < 0 ? (int)column.type : declared]);
        json_put_column_value(result_key(context, "value"), &column);
        json_end_object(&context->json);
    }
    json_end_object(&context->json);
}

enum wire_code handle_leaderboards_read(struct request_context *context)
{
    gamer_id listed[PROTOCOL_BOARD_PAGE_ROWS_MAX];
    struct page_request request = {
        .start = COUNT_IN(context, start),
        .size = COUNT_IN(context, size),
        .has_pivot = IS_GIVEN(context, pivot) && NUMBER_OF(context, pivot) >= 0,
        .pivot = (gamer_id)NUMBER_OF(context, pivot),
        .has_list = IS_GIVEN(context, gamers),
        .list = listed,
        .list_count = COUNT_IN(context, gamers),
    };
    for (uint32_t i = 0; i < request.list_count; i++) {
        if (ITEMS_OF(context, gamers)[i].argument.number < 0) return CODE_INVALID_ARGUMENT;
        listed[i] = (gamer_id)ITEMS_OF(context, gamers)[i].argument.number;
    }
    const struct board_event *board = named_board(context);
    if (!board) return CODE_NOT_FOUND;

    struct board *rows = rows_of(context, board, (int32_t)NUMBER_OF(context, mode));
    struct page page;
    bool is_selected = page_select(rows, &request, &page);
    json_put_uint(result_key(context, "start"), page.start);
    json_put_uint(result_key(context, "total"), page.total);
    json_begin_array(result_key(context, "entries"));
    for (uint32_t i = 0; i < page.rows.count; i++) {
        uint32_t row = page.rows.items[i].row;
        json_begin_object(&context->json);
        result_gamer(context, "userId", "gamertag", board_gamer(rows, row));
        json_put_int(result_key(context, "rating"), board_rating(rows, row));
        json_put_uint(result_key(context, "rank"), page.rows.items[i].rank);
        result_columns(context, board, board_columns(rows, row));
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    free(page.rows.items);
    return is_selected ? CODE_OK : CODE_INTERNAL_ERROR;
}
