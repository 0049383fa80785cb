/* The calls of playlog/leaderboards.h. */
#include "engine/client/client.h"
#include "engine/client/proofs/proving.h"
#include "events/columns.h"

#include <inttypes.h>
#include <stdlib.h>

#define RATE "playlog_rate"

static playlog_result encode_columns(playlog_client *client, const playlog_rating *rating)
{
    buffer_rewind(&client->columns, 0);
    if (rating->column_count == 0) return PLAYLOG_OK;
    if (!rating->columns)
        return refuse(client, RATE, PLAYLOG_INVALID_ARGUMENT, "the rating's columns are NULL");

    for (size_t i = 0; i < rating->column_count && i < PLAYLOG_COLUMNS_MAX; i++) {
        const playlog_column *column = &rating->columns[i];
        const char *fault = column_fault(column);
        bool has_name = column->name && is_storable_key(span_of(column->name));
        if (fault)
            return refuse(client, RATE, PLAYLOG_INVALID_ARGUMENT, "column %zu (\"%.64s\") %s", i,
                          has_name ? column->name : "", fault);
    }
    playlog_result result = columns_encode(rating->columns, rating->column_count, &client->columns);
    if (result == PLAYLOG_NO_MEMORY) return fail_no_memory(&client->error);
    if (result == PLAYLOG_OK) return PLAYLOG_OK;
    return refuse(client, RATE, result, "a row holds at most %d columns, of 1 MiB in all",
                  PLAYLOG_COLUMNS_MAX);
}

playlog_result client_take_rating(playlog_client *client, const playlog_rating *rating,
                                  bool is_for_server, const char *function, struct rating_event *it)
{
    if (!rating) return refuse(client, RATE, PLAYLOG_INVALID_ARGUMENT, "the rating is NULL");
    it->mode = rating->mode;
    it->rating = rating->rating;
    TRY(client_take_key(client, RATE, "board's key", rating->board, &it->board));
    TRY(encode_columns(client, rating));
    it->columns = buffer_span(&client->columns);
    if (!is_for_server || columns_fit_wire(it->columns)) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_LIMIT_EXCEEDED,
                  "a row on a server holds at most 32 columns, of 2,048 bytes as JSON");
}

struct input rating_call(const struct session *session, struct rating_event it)
{
    struct account_rating_event for_server = {it.seat, 0, it.board, it.mode, it.rating, it.columns};
    if (seat_is_account(session_seat(session, it.seat)))
        return (struct input){
            .event = {.type = EVENT_account_rating, .account_rating = for_server}};
    return (struct input){.event = {.type = EVENT_rating, .rating = it}};
}

static playlog_result make_rating(playlog_client *client, playlog_gamer gamer,
                                  const playlog_rating *rating, struct input *call)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct rating_event it = {.seat = gamer};
    TRY(client_take_rating(client, rating, seat_is_account(session_seat(&client->session, gamer)),
                           RATE, &it));
    *call = rating_call(&client->session, it);
    proving_note_rating(client, &call->event);
    return PLAYLOG_OK;
}

playlog_result playlog_rate(playlog_client *client, playlog_gamer gamer,
                            const playlog_rating *rating)
{
    struct input call;
    TRY(make_rating(client, gamer, rating, &call));
    return client_call_and_wait(client, &call);
}

playlog_result playlog_begin_rate(playlog_client *client, playlog_gamer gamer,
                                  const playlog_rating *rating, playlog_callback *done, void *user,
                                  playlog_operation *operation)
{
    if (operation) *operation = 0;
    struct input call;
    TRY(make_rating(client, gamer, rating, &call));
    return client_begin(client, &call, (struct continuation){done, user, operation});
}

bool playlog_board_keeps_latest(const playlog_client *client, const char *board)
{
    return client && rules_rule(&client->session.rules, span_of(board)).keep == KEEP_LATEST;
}

static playlog_result check_query(const playlog_query *query, playlog_error *error)
{
    if (span_of(query->board).size == 0)
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "the query names no board");
    if ((uint32_t)query->scope > PLAYLOG_SCOPE_FRIENDS)
        return fail(error, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_scope", (int)query->scope);
    if (query->season_of < 0 || query->season_of > PLAYLOG_TICKS_MAX)
        return fail(error, PLAYLOG_OUT_OF_RANGE, "season_of is outside the years 1 to 9999");
    if (query->gamertag_count > 0 && query->scope != PLAYLOG_SCOPE_LIST)
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "the query lists gamertags, so its scope must be PLAYLOG_SCOPE_LIST");
    for (uint32_t i = 0; i < query->gamertag_count; i++) {
        if (!query->gamertags || !query->gamertags[i])
            return fail(error, PLAYLOG_INVALID_ARGUMENT, "gamertag %" PRIu32 " of the list is NULL",
                        i);
    }
    return PLAYLOG_OK;
}

static playlog_result take_query(const playlog_query *query, playlog_query *whole,
                                 playlog_error *error)
{
    if (!copy_sized(whole, sizeof *whole, query))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "set the query's size to sizeof(playlog_query)");
    /* A game built for 0.1.0 copies a page's query, with its size, into that shorter struct. */
    if (query->size == offsetof(playlog_query, gamer)) whole->size = query->size;
    return check_query(whole, error);
}

static bool asks_server(const playlog_client *client, const playlog_query *query)
{
    playlog_query whole = {0};
    copy_sized(&whole, sizeof whole, query);
    return client && seat_reads_server(&client->session, whole.gamer);
}

static playlog_result begin_remote_read(playlog_client *client, const playlog_query *query,
                                        struct continuation then)
{
    playlog_error *error = &client->error;
    playlog_query whole;
    TRY(take_query(query, &whole, error));
    if (whole.page_size > PROTOCOL_BOARD_PAGE_ROWS_MAX ||
        whole.gamertag_count > PROTOCOL_BOARD_PAGE_ROWS_MAX || whole.start > INT32_MAX)
        return fail(error, PLAYLOG_OUT_OF_RANGE,
                    "a server's page has at most %d rows, from a list of at most as many gamertags",
                    PROTOCOL_BOARD_PAGE_ROWS_MAX);
    if (names_season(&whole) && !session_is_since(&client->session, "0.2.0"))
        return fail(error, PLAYLOG_NOT_SUPPORTED, "a server shows only a board's current season");

    playlog_query *kept = view_query(&whole);
    if (!kept) return fail_no_memory(error);
    uint32_t seat = whole.gamer ? whole.gamer : remote_first_account(&client->session);
    TRY(client_begin_service(client, seat, CALL_READ_BOARD, kept, then));
    online_read_board(client->online, seat, CALL_READ_BOARD, kept);
    return PLAYLOG_OK;
}

static bool has_stream(const playlog_entry *entry)
{
    for (uint32_t i = 0; i < entry->column_count; i++) {
        if (entry->columns[i].type == PLAYLOG_COLUMN_STREAM) return true;
    }
    return false;
}

/* A replay must find those whom the query names, and a stream may be a ghost that the game runs. */
static void note_gamers_of(playlog_client *client, const playlog_page *page)
{
    const playlog_query *query = page->query;
    if (query->around) client_note_gamer(client, span_of(query->around));
    for (uint32_t i = 0; i < query->gamertag_count; i++)
        client_note_gamer(client, span_of(query->gamertags[i]));
    for (uint32_t i = 0; i < page->count; i++) {
        if (has_stream(page->entries[i]))
            client_note_gamer(client, span_of(page->entries[i]->gamertag));
    }
}

playlog_result playlog_read_board(playlog_client *client, const playlog_query *query,
                                  playlog_page **page)
{
    TRY(client_clear_place(client, page));
    if (asks_server(client, query)) {
        playlog_operation operation = 0;
        TRY(begin_remote_read(client, query, (struct continuation){.id = &operation}));
        return client_wait_for_object(client, operation, page);
    }
    playlog_error *error = &client->error;
    playlog_query whole;
    TRY(take_query(query, &whole, error));
    if (whole.gamer) TRY(client_find_gamer(client, whole.gamer, &(struct span){0}));
    TRY(log_reader_settle(&client->reader, &client->session, error));

    if (client->session.has_seasons) {
        client->session.turn++;
        client->driver->check_timers(client);
    }
    struct viewer viewer = client_viewer(client);
    playlog_result result = view_page(&viewer, &whole, page);
    if (result == PLAYLOG_OUT_OF_RANGE)
        return fail(error, result, "the board \"%s\" has no season %" PRIu32 " before that one",
                    whole.board, whole.seasons_ago);
    if (result != PLAYLOG_OK) return fail_no_memory(error);
    note_gamers_of(client, *page);
    return PLAYLOG_OK;
}

playlog_result playlog_begin_read_board(playlog_client *client, const playlog_query *query,
                                        playlog_callback *done, void *user,
                                        playlog_operation *operation)
{
    if (operation) *operation = 0;
    if (asks_server(client, query))
        return begin_remote_read(client, query, (struct continuation){done, user, operation});
    playlog_page *page = NULL;
    TRY(playlog_read_board(client, query, &page));
    return client_begin_read(client, page, (struct continuation){done, user, operation}, NULL);
}

static playlog_result turn_page(playlog_client *client, playlog_page **page, bool up)
{
    TRY(client_check_place(client, page));
    const playlog_page *old = *page;
    if (!old) return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the page is NULL");
    if (!(up ? old->can_page_up : old->can_page_down))
        return fail(&client->error, PLAYLOG_INVALID_OPERATION, "this is the %s page of the board",
                    up ? "first" : "last");

    playlog_query query = *old->query;
    query.around = NULL;
    query.season_of = old->season_start;
    query.seasons_ago = 0;
    if (up)
        query.start = old->start > query.page_size ? old->start - query.page_size : 0;
    else
        query.start = old->start + query.page_size;

    playlog_page *turned = NULL;
    TRY(playlog_read_board(client, &query, &turned));
    free(*page);
    *page = turned;
    return PLAYLOG_OK;
}

playlog_result playlog_page_up(playlog_client *client, playlog_page **page)
{
    return turn_page(client, page, true);
}

playlog_result playlog_page_down(playlog_client *client, playlog_page **page)
{
    return turn_page(client, page, false);
}

const playlog_column *playlog_find_column(const playlog_entry *entry, const char *name,
                                          playlog_column_type type)
{
    for (uint32_t i = 0; entry && name && i < entry->column_count; i++) {
        const playlog_column *column = &entry->columns[i];
        if (column->type == type && strcmp(column->name, name) == 0) return column;
    }
    return NULL;
}
