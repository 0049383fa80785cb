/* Handles the operations that read leaderboards: CNA's, and playlogd's own. */
#include "events/columns.h"
#include "events/util/calendar.h"
#include "io/json/column_json.h"
#include "projections/boards/page.h"
#include "service/rules/progress/proofs.h"
#include "service/rules/progress/result_pages.h"

#include <stdlib.h>

enum {
    CNA_STRING_SIZE_MAX = 256,
};

/* One mode of a board. Its definition may be that of the board's mode 0. */
struct board_mode {
    const struct board_event *definition;
    int32_t mode;
};

typedef ARRAY(struct board_mode) board_modes;

static struct board_mode named_mode(const struct request_context *context)
{
    int32_t mode = (int32_t)NUMBER_OF(context, mode);
    return (struct board_mode){board_or_template(context, TEXT_OF(context, key), mode), mode};
}

/* After a change of rule, the rows go by the old one until they have been folded again. */
static struct board_rule rule_of(const struct request_context *context, struct board_mode board)
{
    return boards_rule(&title_of(context)->boards, board.definition->key, board.mode);
}

static struct board *current_rows(const struct request_context *context, struct board_mode board)
{
    uint32_t season = season_of_day(rule_of(context, board).season, day_of(context->time));
    return boards_find(&title_of(context)->boards, board.definition->key, board.mode, season);
}

static int compare_keys(const void *left, const void *right)
{
    const struct board_mode *a = left;
    const struct board_mode *b = right;
    int order = span_compare(a->definition->key, b->definition->key);
    return order ? order : (a->mode > b->mode) - (a->mode < b->mode);
}

/* The operator's boards come before the modes that games have added. */
static int compare_origins(const void *left, const void *right)
{
    const struct board_mode *a = left;
    const struct board_mode *b = right;
    int order = (is_provisioned(a->definition) && a->mode != 0) -
                (is_provisioned(b->definition) && b->mode != 0);
    return order ? order : compare_keys(left, right);
}

static void sort_modes(board_modes *modes, int (*compare)(const void *, const void *))
{
    if (modes->count > 1) qsort(modes->items, modes->count, sizeof *modes->items, compare);
}

/* Adds the modes that have rows and no definition of their own. Each season repeats its mode. */
static bool add_rated_modes(const struct request_context *context, board_modes *modes)
{
    const struct boards *boards = &title_of(context)->boards;
    struct keyed_index added = {0};
    bool had_memory = true;
    for (uint32_t i = 0; had_memory && i < boards->all.count; i++) {
        int32_t mode = boards->all.items[i].mode;
        struct span key = names_get(&boards->keys, boards->all.items[i].key);
        if (mode == 0 || keyed_index_find(&added, (uint32_t)mode, key) != NO_ITEM) continue;
        const struct board_event *definition = board_or_template(context, key, mode);
        had_memory =
            keyed_index_add(&added, (uint32_t)mode, key) != NO_ITEM && array_reserve(modes, 1);
        if (had_memory && definition && definition->mode != mode)
            array_push(modes, (struct board_mode){definition, mode});
    }
    keyed_index_free(&added);
    return had_memory;
}

/* Lists every mode that is defined or rated, in no order. Returns false if memory ran out. */
static bool list_modes(const struct request_context *context, board_modes *modes)
{
    struct walker defined = SOME_ROWS(context->tables, board, of_title, .title = context->title);
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, defined) {
        /* The rows of a key that was given up stay, as provisioning may bring it back. */
        if (!span_equal(it->key, current_board_key(context, it->key))) continue;
        if (!array_reserve(modes, 1)) return false;
        array_push(modes, (struct board_mode){it, it->mode});
    }
    return add_rated_modes(context, modes);
}

/* Adds the members that a board has in both lists. */
static void result_summary(struct request_context *context, struct board_mode board)
{
    const struct board *rows = current_rows(context, board);
    json_put_string(result_key(context, "key"), board.definition->key);
    json_put_int(result_key(context, "mode"), board.mode);
    json_put_bool(result_key(context, "ascending"),
                  rule_of(context, board).direction == BOARD_ASCENDING);
    json_put_bool(result_key(context, "arbitrated"), board.definition->arbitrated);
    json_put_uint(result_key(context, "entries"), rows ? rows->rows.count : 0);
}

static void result_display(struct request_context *context, const struct board_event *board)
{
    json_put_string(result_key(context, "title"), board->label);
    json_put_text(result_key(context, "format"), format_words.words[board->format]);
    json_put_uint(result_key(context, "decimals"), board->decimals);
}

/* Leaves as many modes as CNA's list holds, of those whose keys it can name. */
static void keep_cna_modes(board_modes *modes)
{
    uint32_t kept = 0;
    sort_modes(modes, compare_origins);
    for (uint32_t i = 0; i < modes->count && kept < TITLE_BOARDS_MAX; i++) {
        if (is_identifier(modes->items[i].definition->key)) modes->items[kept++] = modes->items[i];
    }
    modes->count = kept;
}

enum wire_code handle_leaderboards_list(struct request_context *context)
{
    board_modes modes = {0};
    bool is_listed = list_modes(context, &modes);
    keep_cna_modes(&modes);
    sort_modes(&modes, compare_keys);
    json_begin_array(result_key(context, "boards"));
    for (uint32_t i = 0; i < modes.count; i++) {
        json_begin_object(&context->json);
        result_summary(context, modes.items[i]);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    free(modes.items);
    return is_listed ? CODE_OK : CODE_INTERNAL_ERROR;
}

static void result_board(struct request_context *context, struct board_mode board)
{
    struct board_rule rule = rule_of(context, board);
    json_begin_object(&context->json);
    result_summary(context, board);
    result_display(context, board.definition);
    json_put_text(result_key(context, "keep"), keep_words.words[rule.keep]);
    json_put_text(result_key(context, "season"), season_words.words[rule.season]);
    json_end_object(&context->json);
}

enum wire_code handle_playlog_boards(struct request_context *context)
{
    board_modes modes = {0};
    bool is_listed = list_modes(context, &modes);
    uint32_t start = COUNT_IN(context, start);
    sort_modes(&modes, compare_keys);
    json_put_uint(result_key(context, "total"), modes.count);
    json_begin_array(result_key(context, "boards"));
    for (uint32_t i = start; modes.items && i < modes.count && i - start < PAGE_ITEMS_MAX; i++) {
        struct result_place place = result_place(context);
        result_board(context, modes.items[i]);
        if (!result_keep_within(context, place, PAGE_SIZE_MAX)) break;
    }
    json_end_array(&context->json);
    free(modes.items);
    return is_listed ? CODE_OK : CODE_INTERNAL_ERROR;
}

enum wire_code handle_leaderboards_definition(struct request_context *context)
{
    struct board_mode board = named_mode(context);
    if (!board.definition) return CODE_NOT_FOUND;
    struct board_rule rule = rule_of(context, board);
    json_put_bool(result_key(context, "ascending"), rule.direction == BOARD_ASCENDING);
    /* The wire has no word for a sum, which like the latest takes every rating. */
    json_put_text(result_key(context, "aggregation"), rule.keep == KEEP_BEST ? "best" : "latest");
    json_put_bool(result_key(context, "arbitrated"), board.definition->arbitrated);
    json_begin_object(result_key(context, "columns"));
    struct reader declared = reader_of(board.definition->columns);
    for (playlog_column column; columns_next(&declared, &column);)
        json_put_text(result_key(context, column.name), wire_column_words.words[column.type]);
    json_end_object(&context->json);
    return CODE_OK;
}

/* A declared `single` is stored as a double, since the wire does not round it. */
static void result_column(struct request_context *context, const struct board_event *board,
                          const playlog_column *column)
{
    int declared = declared_type(board, span_of(column->name));
    json_begin_object(result_key(context, column->name));
    json_put_text(result_key(context, "type"),
                  wire_column_words.words[declared < 0 ? (int)column->type : declared]);
    json_put_column_value(result_key(context, "value"), column);
    json_end_object(&context->json);
}

/* Adds a row's columns, as the members of an open object. */
typedef void columns_writer(struct request_context *context, const struct board_event *board,
                            struct span columns);

/* A provisioned board takes any columns, and CNA's clients get those that they could have sent. */
static void result_cna_columns(struct request_context *context, const struct board_event *board,
                               struct span columns)
{
    size_t size_max = context->result.size + PROTOCOL_COLUMNS_SIZE_MAX - strlen("{}");
    uint32_t count = 0;
    struct reader stored = reader_of(columns);
    for (playlog_column column; count < PROTOCOL_COLUMNS_MAX && columns_next(&stored, &column);) {
        if (!is_identifier(span_of(column.name)) || column.size > CNA_STRING_SIZE_MAX) continue;
        struct result_place place = result_place(context);
        result_column(context, board, &column);
        count += !is_provisioned(board) || result_keep_within(context, place, size_max);
    }
}

/* A row must fit in a response by itself, or no page could get past it. */
static void result_columns(struct request_context *context, const struct board_event *board,
                           struct span columns)
{
    const size_t room_for_head = 1536;
    size_t size_max = context->result.size + PROTOCOL_RESULT_SIZE_MAX - room_for_head;
    struct reader stored = reader_of(columns);
    for (playlog_column column; columns_next(&stored, &column);) {
        struct result_place place = result_place(context);
        result_column(context, board, &column);
        result_keep_within(context, place, size_max);
    }
}

/* Adds the members that an entry has in both reads. */
static void result_entry(struct request_context *context, const struct board_event *board,
                         const struct board *rows, struct ranked_row ranked,
                         columns_writer *write_columns)
{
    result_gamer(context, "userId", "gamertag", board_gamer(rows, ranked.row));
    json_put_int(result_key(context, "rating"), board_rating(rows, ranked.row));
    json_put_uint(result_key(context, "rank"), ranked.rank);
    json_begin_object(result_key(context, "columns"));
    write_columns(context, board, board_columns(rows, ranked.row));
    json_end_object(&context->json);
}

/* The gamers whose rows a read is about: those that it lists, and the caller's friends. */
struct listed_gamers {
    gamer_id ids[PROTOCOL_BOARD_PAGE_ROWS_MAX + 1 + PROTOCOL_FRIENDS_MAX];
    uint32_t count;
};

static enum wire_code list_gamers(const struct request_context *context,
                                  struct listed_gamers *listed)
{
    listed->count = COUNT_IN(context, gamers);
    for (uint32_t i = 0; i < listed->count; i++) {
        if (ITEMS_OF(context, gamers)[i].argument.number < 0) return CODE_INVALID_ARGUMENT;
        listed->ids[i] = (gamer_id)ITEMS_OF(context, gamers)[i].argument.number;
    }
    if (!NUMBER_OF(context, friends)) return CODE_OK;
    listed->ids[listed->count++] = context->caller;
    const struct friend_edge_event *edge = NULL;
    FOR_EACH_ROW (edge, SOME_ROWS(context->tables, friend_edge, from, .gamer = context->caller)) {
        if (listed->count < COUNT_OF(listed->ids) && has_edge(context, edge->other, edge->gamer))
            listed->ids[listed->count++] = edge->other;
    }
    return CODE_OK;
}

/* Selects the page that the arguments ask for, and adds its start and total to the result. */
static bool select_page(struct request_context *context, struct board *rows,
                        const struct listed_gamers *listed, struct page *page)
{
    struct page_request request = {
        .start = COUNT_IN(context, start),
        .size = COUNT_IN(context, size),
        .has_pivot = IS_GIVEN(context, pivot) && NUMBER_OF(context, pivot) >= 0,
        .pivot = (gamer_id)NUMBER_OF(context, pivot),
        .has_list = IS_GIVEN(context, gamers) || NUMBER_OF(context, friends),
        .list = listed->ids,
        .list_count = listed->count,
    };
    bool is_selected = page_select(rows, &request, page);
    json_put_uint(result_key(context, "start"), page->start);
    json_put_uint(result_key(context, "total"), page->total);
    return is_selected;
}

enum wire_code handle_leaderboards_read(struct request_context *context)
{
    struct listed_gamers listed;
    REQUIRE(list_gamers(context, &listed));
    struct board_mode board = named_mode(context);
    if (!board.definition) return CODE_NOT_FOUND;

    struct board *rows = current_rows(context, board);
    struct page page;
    bool is_selected = select_page(context, rows, &listed, &page);
    json_begin_array(result_key(context, "entries"));
    for (uint32_t i = 0; i < page.rows.count; i++) {
        json_begin_object(&context->json);
        result_entry(context, board.definition, rows, page.rows.items[i], result_cna_columns);
        json_end_object(&context->json);
    }
    json_end_array(&context->json);
    free(page.rows.items);
    return is_selected ? CODE_OK : CODE_INTERNAL_ERROR;
}

/* Finds the season that the arguments ask for, and adds its times. Refusals: INVALID_STATE. */
static enum wire_code select_season(struct request_context *context, enum board_season length,
                                    uint32_t *season)
{
    playlog_ticks time = NUMBER_OF(context, seasonOfTicks);
    *season = season_of_day(length, day_of(time ? time : context->time));
    if (COUNT_IN(context, seasonsAgo) > *season) return CODE_INVALID_STATE;
    *season -= COUNT_IN(context, seasonsAgo);
    json_put_int(result_key(context, "seasonStartTicks"),
                 season_first_day(length, *season) * TICKS_PER_DAY);
    json_put_int(result_key(context, "seasonEndTicks"),
                 season_first_day(length, *season + 1) * TICKS_PER_DAY);
    return CODE_OK;
}

enum wire_code handle_playlog_board(struct request_context *context)
{
    struct listed_gamers listed;
    REQUIRE(list_gamers(context, &listed));
    struct board_mode board = named_mode(context);
    if (!board.definition) return CODE_NOT_FOUND;
    uint32_t season = 0;
    REQUIRE(select_season(context, rule_of(context, board).season, &season));
    result_display(context, board.definition);

    struct board *rows =
        boards_find(&title_of(context)->boards, board.definition->key, board.mode, season);
    result_withheld_rating(context, rows);
    struct page page;
    bool is_selected = select_page(context, rows, &listed, &page);
    json_begin_array(result_key(context, "entries"));
    for (uint32_t i = 0; i < page.rows.count; i++) {
        struct result_place place = result_place(context);
        json_begin_object(&context->json);
        result_entry(context, board.definition, rows, page.rows.items[i], result_columns);
        result_proof(context, rows, page.rows.items[i].row);
        json_end_object(&context->json);
        if (i > 0 && !result_keep_within(context, place, PAGE_SIZE_MAX)) break;
    }
    json_end_array(&context->json);
    free(page.rows.items);
    return is_selected ? CODE_OK : CODE_INTERNAL_ERROR;
}
