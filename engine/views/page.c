/* A page of a leaderboard. */
#include "projections/boards/page.h"
#include "engine/session/remote.h"
#include "engine/views/block.h"
#include "engine/views/views.h"
#include "events/columns.h"
#include "events/util/calendar.h"

#include <stdlib.h>

enum {
    DEFAULT_PAGE_SIZE = 10
};

_Static_assert(PLAYLOG_RATING_TEXT_SIZE == RATING_TEXT_SIZE, "an entry holds any rating's text");

struct chosen {
    const struct viewer *viewer;
    playlog_query query;
    const struct board_definition_event *definition;
    uint32_t season;
    struct board *board;
    struct page page;
    enum service_call request;
    uint32_t seat; /* of the account whose server has sent the page, or 0 */
};

static const playlog_query *put_query(struct block *block, playlog_query query)
{
    playlog_query *copy = block_take(block, 1, sizeof query);
    query.board = block_text(block, span_of(query.board));
    if (query.around) query.around = block_text(block, span_of(query.around));
    const char **gamertags = block_take(block, query.gamertag_count, sizeof(void *));
    for (uint32_t i = 0; i < query.gamertag_count; i++) {
        const char *gamertag = block_text(block, span_of(query.gamertags[i]));
        if (gamertags) gamertags[i] = gamertag;
    }
    query.gamertags = gamertags;
    if (query.page_size == 0) query.page_size = DEFAULT_PAGE_SIZE;
    if (copy) *copy = query;
    return copy;
}

static void build_query(struct block *block, const void *query)
{
    put_query(block, *(const playlog_query *)query);
}

playlog_query *view_query(const playlog_query *query)
{
    return block_build(build_query, query);
}

static void put_columns(struct block *block, struct span encoded, playlog_entry *entry)
{
    if (encoded.size == 0) return;
    playlog_column column;
    for (struct reader reader = reader_of(encoded); columns_next(&reader, &column);)
        entry->column_count++;
    playlog_column *columns = block_take(block, entry->column_count, sizeof column);
    encoded.data = block_copy(block, encoded.data, encoded.size);
    entry->columns = columns;
    for (struct reader reader = reader_of(encoded); columns && columns_next(&reader, &column);)
        *columns++ = column;
}

/* `previous` is the row before this one in a server's answer, or NULL. */
static const playlog_entry *put_entry(struct block *block, const struct chosen *chosen,
                                      struct span gamertag, const struct rank_row_event *row,
                                      const struct event *previous)
{
    const struct session *session = chosen->viewer->session;
    playlog_entry entry = {.rank = row->rank, .rating = row->rating};
    entry.gamertag = block_text(block, gamertag);
    const char *name =
        display_names_find(&chosen->viewer->stored->display_names, chosen->seat ? 0 : row->gamer)
            ->text;
    entry.display_name = name[0] ? block_text(block, span_of(name)) : entry.gamertag;
    entry.ghost = "";
    if (previous && previous->type == EVENT_proof_row) {
        entry.proof = previous->proof_row.is_proven ? PLAYLOG_PROOF_PROVEN : PLAYLOG_PROOF_PENDING;
        entry.ghost = block_text(block, previous->proof_row.ghost);
    }
    put_columns(block, row->columns, &entry);
    if (block->base) {
        rating_format(chosen->definition, entry.rating, entry.rating_text);
        if (session)
            entry.gamer = chosen->seat ? remote_find_account(session, gamertag)
                                       : session_find_seat(session, gamertag);
    }
    return block_copy(block, &entry, sizeof entry);
}

/* Fills in all that follows from the page's total and start. */
static void finish_page(struct block *block, const struct chosen *chosen, playlog_page page,
                        playlog_page *result)
{
    struct span title = chosen->definition->title;
    page.can_page_up = page.start > 0;
    page.can_page_down = (uint64_t)page.start + chosen->query.page_size < page.total;
    page.query = put_query(block, chosen->query);
    page.title = block_text(block, title.size > 0 ? title : span_of(chosen->query.board));
    if (result) *result = page;
}

static void build_page(struct block *block, const void *context)
{
    const struct chosen *chosen = context;
    const struct board *board = chosen->board;
    const struct page *rows = &chosen->page;
    playlog_page *result = block_take(block, 1, sizeof *result);
    const playlog_entry **entries = block_take(block, rows->rows.count, sizeof(void *));
    for (uint32_t i = 0; i < rows->rows.count; i++) {
        struct ranked_row ranked = rows->rows.items[i];
        struct rank_row_event row = {board_gamer(board, ranked.row), ranked.rank,
                                     board_rating(board, ranked.row),
                                     board_columns(board, ranked.row)};
        const playlog_entry *entry = put_entry(
            block, chosen, names_get(&chosen->viewer->stored->gamers, row.gamer), &row, NULL);
        if (entries) entries[i] = entry;
    }

    enum board_season length = (enum board_season)chosen->definition->season;
    playlog_page page = {
        .total = rows->total,
        .start = rows->start,
        .count = rows->rows.count,
        .entries = entries,
        .season_start = season_first_day(length, chosen->season) * TICKS_PER_DAY,
        .season_end = season_first_day(length, chosen->season + 1) * TICKS_PER_DAY,
    };
    finish_page(block, chosen, page, result);
}

static void build_remote_page(struct block *block, const void *context)
{
    const struct chosen *chosen = context;
    const struct session *session = chosen->viewer->session;
    playlog_page *result = block_take(block, 1, sizeof *result);
    const playlog_entry **entries = block_take(
        block, remote_latest(session, chosen->seat, chosen->request)->rows.count, sizeof(void *));
    playlog_page page = {.entries = entries};
    struct event row;
    struct event previous = {0};
    for (struct decoder rows = remote_rows(session, chosen->seat, chosen->request);
         decoder_next(&rows, &row); previous = row) {
        if (row.type == EVENT_board_row) {
            page.total = row.board_row.total;
            page.start = row.board_row.start;
        } else if (row.type == EVENT_board_details_row) {
            page.season_start = row.board_details_row.season_start;
            page.season_end = row.board_details_row.season_end;
        } else if (row.type == EVENT_withheld_row) {
            page.has_withheld_rating = true;
            page.withheld_rating = row.withheld_row.rating;
            rating_format(chosen->definition, page.withheld_rating, page.withheld_rating_text);
        } else if (row.type == EVENT_rank_row) {
            const playlog_entry *entry =
                put_entry(block, chosen, row_gamertag(session, &row), &row.rank_row, &previous);
            if (entries) entries[page.count++] = entry;
        }
    }
    finish_page(block, chosen, page, result);
}

/* A board that the game does not declare has the title and the format that the server gives. */
static struct board_definition_event remote_definition(const struct session *session,
                                                       struct decoder rows, struct span key)
{
    struct board_definition_event definition = *rules_definition(&session->rules, key);
    if (definition.key.size > 0) return definition;
    for (struct event row; decoder_next(&rows, &row) && row.type != EVENT_rank_row;) {
        const struct board_details_row_event *it = &row.board_details_row;
        if (row.type != EVENT_board_details_row || it->decimals > BOARD_DECIMALS_MAX) continue;
        definition.title = it->title;
        definition.format = it->format;
        definition.decimals = it->decimals;
    }
    return definition;
}

playlog_page *view_remote_page(const struct viewer *viewer, uint32_t seat,
                               enum service_call request, const playlog_query *query)
{
    struct board_definition_event definition = remote_definition(
        viewer->session, remote_rows(viewer->session, seat, request), span_of(query->board));
    return block_build(build_remote_page, &(struct chosen){viewer, *query, &definition,
                                                           .seat = seat, .request = request});
}

static gamer_id gamer_named(const struct viewer *viewer, const char *gamertag)
{
    return namesakes_owner(&viewer->stored->namesakes,
                           names_find_any_case(&viewer->stored->gamers, span_of(gamertag)));
}

static bool select_rows(struct chosen *chosen)
{
    const playlog_query *query = &chosen->query;
    const struct session *session = chosen->viewer->session;
    ARRAY(gamer_id) list = {0};
    if (query->scope == PLAYLOG_SCOPE_LIST) {
        if (!array_reserve(&list, query->gamertag_count)) return false;
        for (uint32_t i = 0; i < query->gamertag_count; i++)
            array_push(&list, gamer_named(chosen->viewer, query->gamertags[i]));
    } else if (query->scope == PLAYLOG_SCOPE_FRIENDS && session) {
        /* A local profile has no friends. */
        if (!array_reserve(&list, 1)) return false;
        const struct seat *seat = session_seat(session, query->gamer);
        for (uint32_t player = 0; !seat && player < PLAYLOG_PLAYERS_MAX; player++)
            seat = session_seat(session, session->players[player]);
        if (seat) array_push(&list, seat->gamer);
    } else if (query->scope == PLAYLOG_SCOPE_SIGNED_IN && session) {
        if (!array_reserve(&list, PLAYLOG_PLAYERS_MAX)) return false;
        for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
            const struct seat *seat = session_seat(session, session->players[player]);
            if (seat) array_push(&list, seat->gamer);
        }
    }
    struct page_request request = {
        .start = query->start,
        .size = query->page_size,
        .has_pivot = query->around != NULL,
        .pivot = query->around ? gamer_named(chosen->viewer, query->around) : 0,
        .has_list = query->scope != PLAYLOG_SCOPE_EVERYONE,
        .list = list.items,
        .list_count = list.count,
        .ranks_within_list = query->scope == PLAYLOG_SCOPE_SIGNED_IN,
    };
    bool selected = page_select(chosen->board, &request, &chosen->page);
    free(list.items);
    return selected;
}

playlog_result view_page(const struct viewer *viewer, const playlog_query *query,
                         playlog_page **page)
{
    struct boards *boards = &viewer->stored->boards;
    struct span key = boards_key(boards, span_of(query->board));
    struct chosen chosen = {viewer, *query, .definition = rules_definition(&boards->rules, key)};
    if (chosen.query.page_size == 0) chosen.query.page_size = DEFAULT_PAGE_SIZE;

    uint32_t day = query->season_of ? day_of(query->season_of) : viewer->today;
    chosen.season = season_of_day((enum board_season)chosen.definition->season, day);
    if (query->seasons_ago > chosen.season) return PLAYLOG_OUT_OF_RANGE;
    chosen.season -= query->seasons_ago;
    chosen.board = boards_find(boards, key, query->mode, chosen.season);

    *page = select_rows(&chosen) ? block_build(build_page, &chosen) : NULL;
    free(chosen.page.rows.items);
    return *page ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}
