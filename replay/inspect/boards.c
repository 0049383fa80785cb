/* The commands board and boards. */
#include "events/util/calendar.h"
#include "io/json/column_json.h"
#include "projections/service/claims.h"
#include "replay/commands.h"
#include "replay/inspect/board_list.h"
#include "replay/output/table.h"

#include <inttypes.h>
#include <stdlib.h>

/* Returns the verdict that marks a row of a server's board, or "". */
static const char *mark_of(struct store *store, const playlog_page *page,
                           const playlog_entry *entry)
{
    if (!store->server.proofs) return "";
    struct state *state = &store->state;
    struct claim_event row = {state->chosen_title,
                              names_find(&state->gamers, span_of(entry->gamertag)),
                              .board = boards_key(&state->boards, span_of(page->query->board)),
                              .mode = page->query->mode};
    row.season = season_of_day(boards_rule(&state->boards, row.board, row.mode).season,
                               day_of(page->season_start));
    const struct proof_event *proof = proof_of_row(store->server.proofs, &row, entry->rating);
    return proof ? verdict_words.words[proof->verdict] : "";
}

static void show_entry(struct output_table *table, const playlog_entry *entry, const char *mark,
                       enum output_style style)
{
    begin_object(NULL);
    emit(uint, "rank", entry->rank);
    emit(text, "gamertag", entry->gamertag);
    emit(int, "rating", entry->rating);
    emit(text, "ratingText", entry->rating_text);
    if (mark[0]) emit(text, "proof", mark);
    begin_object("columns");
    struct buffer columns = {0};
    for (uint32_t i = 0; i < entry->column_count; i++) {
        begin_object(entry->columns[i].name);
        emit(column_members, NULL, &entry->columns[i]);
        end_object();
        if (i > 0) put_byte(&columns, ' ');
        put_column(&columns, &entry->columns[i]);
    }
    end_object();
    end_object();

    if (columns.failed) output_fail_no_memory();
    table_add(table, style, "%" PRIu32, entry->rank);
    table_add(table, style, "%s", entry->gamertag);
    table_add(table, style, "%s", entry->rating_text);
    table_add(table, FAINT, "%s", mark);
    table_add(table, PLAIN, "%.*s", SPAN_PRINT(columns));
    buffer_free(&columns);
}

static void show_page(struct store *store, const playlog_page *page)
{
    static const struct table_column columns[] = {
        {"RANK", ALIGN_RIGHT}, {"GAMERTAG", ALIGN_LEFT}, {"RATING", ALIGN_RIGHT},
        {"PROOF", ALIGN_LEFT}, {"COLUMNS", ALIGN_LEFT},
    };
    const playlog_query *query = page->query;
    print(BOLD, "%s", page->title);
    if (query->mode != 0) print(PLAIN, ", mode %" PRId32, query->mode);
    begin_object(NULL);
    emit(text, "board", query->board);
    emit(int, "mode", query->mode);
    emit(text, "title", page->title);
    if (page->season_end != 0) {
        print(PLAIN, ", season %s to %s", date_text(page->season_start).text,
              date_text(page->season_end - 1).text);
        emit(int, "seasonStartTicks", page->season_start);
        emit(int, "seasonEndTicks", page->season_end);
    }
    end_line();
    emit(uint, "total", page->total);
    emit(uint, "start", page->start);

    struct output_table table = TABLE_OF(columns);
    begin_array("entries");
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *entry = page->entries[i];
        bool is_pivot = query->around && strcmp(entry->gamertag, query->around) == 0;
        show_entry(&table, entry, mark_of(store, page, entry), is_pivot ? NOTABLE : PLAIN);
    }
    end_array();
    end_object();
    table_print(&table);

    if (page->total == 0)
        print_line(FAINT, "No ratings. \"playlog boards\" lists the boards and their modes.");
    else if (page->count < page->total)
        print_line(FAINT, "%" PRIu32 " of %" PRIu32 " rows; --start and --size show others.",
                   page->count, page->total);
}

/* Limits the query to a gamer and their friends. Free its gamertags. */
static playlog_result list_friends(struct store *store, const char *gamertag, playlog_query *query,
                                   playlog_error *error)
{
    struct gamer gamer;
    TRY(store_find_gamer(store, gamertag, &gamer, error));
    const char **gamertags = calloc(store->friends.count + 1, sizeof(void *));
    if (!gamertags) return fail_no_memory(error);
    gamertags[0] = gamer.name;
    for (uint32_t i = 0; i < store->friends.count; i++)
        gamertags[i + 1] = names_get(&store->state.gamers, store->friends.items[i]).data;
    query->scope = PLAYLOG_SCOPE_LIST;
    query->gamertags = gamertags;
    query->gamertag_count = store->friends.count + 1;
    return PLAYLOG_OK;
}

static playlog_result show_board(const struct invocation *call, struct store *store,
                                 playlog_error *error)
{
    const struct options *options = &call->options;
    struct gamer pivot = {0};
    if (options->around) TRY(store_find_gamer(store, options->around, &pivot, error));
    playlog_query query = {
        .size = sizeof query,
        .board = call->arguments[0],
        .mode = options->mode,
        .start = options->start,
        .page_size = options->size,
        .around = pivot.name,
        .seasons_ago = options->seasons_ago,
    };
    if (options->friends) TRY(list_friends(store, options->friends, &query, error));
    /* A name lasts only until the next search. */
    if (pivot.id) query.around = names_get(&store->state.gamers, pivot.id).data;
    struct viewer viewer = store_viewer(store);
    playlog_page *page = NULL;
    playlog_result result = view_page(&viewer, &query, &page);
    free((void *)query.gamertags);
    if (result == PLAYLOG_OUT_OF_RANGE)
        return fail(error, result,
                    "the board %s has no season that long ago; \"playlog boards\" shows its rules",
                    json_quote(span_of(query.board)).text);
    if (result != PLAYLOG_OK) return fail_no_memory(error);
    show_page(store, page);
    playlog_free(page);
    return PLAYLOG_OK;
}

playlog_result command_board(const struct invocation *call, playlog_error *error)
{
    if (call->arguments[0][0] == '\0') return fail_usage(error, "BOARD is empty");
    return read_state(call, show_board, error);
}

static void show_board_list(const board_list *list)
{
    static const struct table_column columns[] = {
        {"BOARD", ALIGN_LEFT},  {"MODE", ALIGN_RIGHT},     {"TITLE", ALIGN_LEFT},
        {"ROWS", ALIGN_RIGHT},  {"DIRECTION", ALIGN_LEFT}, {"KEEP", ALIGN_LEFT},
        {"SEASON", ALIGN_LEFT},
    };
    struct output_table table = TABLE_OF(columns);
    begin_array(NULL);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct board_mode_summary *board = &list->items[i];
        const struct board_definition_event *rule = board->definition;
        table_add(&table, ACCENT, "%.*s", SPAN_PRINT(board->key));
        table_add(&table, PLAIN, "%" PRId32, board->mode);
        table_add(&table, PLAIN, "%.*s", SPAN_PRINT(rule->title));
        table_add(&table, PLAIN, "%" PRIu32, board->rows);
        table_add(&table, PLAIN, "%s", direction_words.words[rule->direction]);
        table_add(&table, PLAIN, "%s", keep_words.words[rule->keep]);
        table_add(&table, PLAIN, "%s", season_words.words[rule->season]);

        begin_object(NULL);
        emit(string, "board", board->key);
        emit(int, "mode", board->mode);
        emit(string, "title", rule->title.size > 0 ? rule->title : board->key);
        emit(uint, "total", board->rows);
        emit(text, "direction", direction_words.words[rule->direction]);
        emit(text, "keep", keep_words.words[rule->keep]);
        emit(text, "season", season_words.words[rule->season]);
        end_object();
    }
    end_array();
    table_print(&table);
    if (list->count == 0) print_line(PLAIN, "No board has been declared or rated");
}

playlog_result command_boards(const struct invocation *call, struct store *store,
                              playlog_error *error)
{
    (void)call;
    board_list list = {0};
    bool is_listed = list_boards(&store->state.boards, day_of(store->now), &list);
    if (is_listed) show_board_list(&list);
    free(list.items);
    return is_listed ? PLAYLOG_OK : fail_no_memory(error);
}
