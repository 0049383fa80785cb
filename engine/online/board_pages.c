/* Reading a page of a board, in as many requests as its size and the server call for. */
#include "engine/online/state.h"
#include "events/remote_names.h"

#include <stdlib.h>

enum {
    CNA_PART_ROWS = 25 /* So many rows fit in a response, even with the largest columns. */
};

static response_handler handle_part;
static response_handler handle_friends_part;

/* Sends a request that takes the rows over. If it cannot, the call fails. */
static void send_on(struct online *online, struct online_request *request, response_handler *handle,
                    enum operation_id operation)
{
    request->handle = handle;
    if (request_send(online, *request, operation))
        request->rows = (struct decoded){0};
    else
        answer_request(online, request, &(struct response){0}, PLAYLOG_NO_MEMORY);
}

static struct json_writer *begin_arguments(struct online *online, const playlog_query *query,
                                           uint32_t start, uint32_t size)
{
    struct json_writer *json = request_arguments(online);
    json_put_text(json_key(json, "key"), query->board);
    json_put_int(json_key(json, "mode"), query->mode);
    json_put_uint(json_key(json, "start"), start);
    json_put_uint(json_key(json, "size"), size);
    return json;
}

static void put_scope(struct json_writer *json, const struct session *session,
                      const playlog_query *query)
{
    if (query->scope == PLAYLOG_SCOPE_FRIENDS) json_put_bool(json_key(json, "friends"), true);
    if (query->scope == PLAYLOG_SCOPE_FRIENDS || query->scope == PLAYLOG_SCOPE_EVERYONE) return;
    json_begin_array(json_key(json, "gamers"));
    for (uint32_t i = 0; i < query->gamertag_count; i++)
        json_put_text(json, query->gamertags[i]);
    for (uint32_t player = 0;
         query->scope == PLAYLOG_SCOPE_SIGNED_IN && player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat_is_account(seat)) json_put_text(json, seat->gamertag);
    }
    json_end_array(json);
}

/* A page that is split begins with a read of only its pivot's row, which says where that is. */
static bool is_finding_pivot(const struct online_request *request)
{
    return request->board.is_split && !request->board.has_start;
}

/* Asks for the rows that the page still lacks. */
static void request_part(struct online *online, struct online_request *request)
{
    const playlog_query *query = request->rows.query;
    uint32_t size = query->page_size - request->rows.items;
    if (request->board.is_split && size > CNA_PART_ROWS) size = CNA_PART_ROWS;
    struct json_writer *json =
        begin_arguments(online, query, request->board.start + request->rows.items,
                        is_finding_pivot(request) ? 1 : size);
    if (!request->board.has_start) json_put_text(json_key(json, "pivot"), query->around);
    put_scope(json, online->session, query);
    if (request->board.season) json_put_int(json_key(json, "seasonOfTicks"), request->board.season);
    if (query->seasons_ago && request->rows.count == 0)
        json_put_uint(json_key(json, "seasonsAgo"), query->seasons_ago);
    send_on(online, request, handle_part, request_operation(request));
}

static uint32_t centred_start(const playlog_query *query, uint32_t pivot_place)
{
    return pivot_place > query->page_size / 2 ? pivot_place - query->page_size / 2 : 0;
}

/* CNA's operation knows no friends, so their rows are read by gamertag, and the page is cut here.
 */

static void request_friends_part(struct online *online, struct online_request *request)
{
    const playlog_query *query = request->rows.query;
    struct json_writer *json = begin_arguments(online, query, 0, CNA_PART_ROWS);
    json_begin_array(json_key(json, "gamers"));
    for (uint32_t i = 0; i < CNA_PART_ROWS && request->board.start < query->gamertag_count; i++)
        json_put_text(json, query->gamertags[request->board.start++]);
    json_end_array(json);
    send_on(online, request, handle_friends_part, OP_leaderboards_read);
}

static int compare_ranks(const void *left, const void *right)
{
    uint32_t a = ((const struct input *)left)->event.rank_row.rank;
    uint32_t b = ((const struct input *)right)->event.rank_row.rank;
    return (a > b) - (a < b);
}

static uint32_t start_among(const playlog_query *query, const struct input *ranks, uint32_t count)
{
    if (!query->around) return query->start;
    for (uint32_t place = 0; place < count; place++) {
        if (span_equal_ignoring_case(shown_gamertag(ranks[place].gamertag), span_of(query->around)))
            return centred_start(query, place);
    }
    return 0;
}

/* Replaces all the friends' rows with the query's page of them. */
static playlog_result cut_page(struct decoded *all)
{
    struct input *ranks = calloc(all->count, sizeof *ranks);
    if (!ranks) return PLAYLOG_NO_MEMORY;
    uint32_t total = 0;
    for (size_t offset = 0; offset < all->rows.size;) {
        ranks[total] = input_next(&all->rows, &offset);
        total += ranks[total].event.type == EVENT_rank_row;
    }
    qsort(ranks, total, sizeof *ranks, compare_ranks);

    struct decoded page = {0};
    uint32_t start = start_among(all->query, ranks, total);
    struct event head = {.type = EVENT_board_row, .board_row = {.total = total, .start = start}};
    decoded_add(&page, head, (struct span){0});
    for (uint32_t i = start; i < total && i - start < all->query->page_size; i++)
        decoded_add(&page, ranks[i].event, shown_gamertag(ranks[i].gamertag));
    free(ranks);
    decoded_free(all);
    *all = page;
    return page.rows.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

static void handle_friends_part(struct online *online, struct online_request *request,
                                const struct response *response)
{
    playlog_result outcome = answer_decode(online, request, response);
    if (outcome == PLAYLOG_OK && request->board.start < request->rows.query->gamertag_count) {
        request_friends_part(online, request);
        return;
    }
    if (outcome == PLAYLOG_OK) outcome = cut_page(&request->rows);
    answer_request(online, request, response, outcome);
}

/* Puts the account and its friends into the request's query. */
static playlog_result list_friends(struct online *online, struct online_request *request,
                                   const struct json *friends)
{
    if (!json_is(friends, JSON_ARRAY))
        return fail(&online->requests.last_failure, PLAYLOG_NETWORK,
                    "the server's answer to friends.list is malformed");
    const char **gamertags = calloc(json_count(friends) + 1, sizeof(void *));
    if (!gamertags) return PLAYLOG_NO_MEMORY;
    playlog_query query = *request->rows.query;
    query.gamertags = gamertags;
    gamertags[query.gamertag_count++] = session_seat(online->session, request->seat)->gamertag;
    for (const struct json *item = json_first(friends); item; item = json_next(item)) {
        struct span gamertag;
        if (decode_flag(item, "accepted") && decode_gamertag(item, "gamertag", &gamertag))
            gamertags[query.gamertag_count++] = gamertag.data;
    }
    playlog_query *listed = view_query(&query);
    free((void *)gamertags);
    free(request->rows.query);
    request->rows.query = listed;
    request->board.start = 0;
    return listed ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

static void handle_friends(struct online *online, struct online_request *request,
                           const struct response *response)
{
    playlog_result outcome = outcome_of(response);
    if (outcome == PLAYLOG_OK)
        outcome = list_friends(online, request, json_member(response->result, "friends"));
    if (outcome == PLAYLOG_OK)
        request_friends_part(online, request);
    else
        answer_request(online, request, response, outcome);
}

static void begin_with_cna(struct online *online, struct online_request *request,
                           const struct response *response)
{
    if (names_season(request->rows.query)) {
        answer_request(online, request, response,
                       fail(&online->requests.last_failure, PLAYLOG_NOT_SUPPORTED,
                            "this server shows only a board's current season"));
    } else if (request->rows.query->scope == PLAYLOG_SCOPE_FRIENDS) {
        request_arguments(online);
        send_on(online, request, handle_friends, OP_friends_list);
    } else {
        request_part(online, request);
    }
}

/* Returns whether the response only prepares a read in parts, and notes what it says. */
static bool prepares_split(struct online_request *request, const struct response *response)
{
    const playlog_query *query = request->rows.query;
    uint32_t pivot_place = 0;
    if (request->uses_cna && !request->board.is_split && query->page_size > CNA_PART_ROWS &&
        response_has_code(response, CODE_LIMIT_EXCEEDED)) {
        request->board.is_split = true;
        return true;
    }
    if (!is_finding_pivot(request) || !response_is_ok(response) ||
        !decode_count(response->result, "start", &pivot_place))
        return false;
    request->board.start = centred_start(query, pivot_place);
    request->board.has_start = true;
    return true;
}

/* Returns whether the page lacks rows after this part, and notes where and when they are. */
static bool goes_on(struct online_request *request, const struct json *result, uint32_t earlier)
{
    uint32_t count = request->rows.items;
    uint32_t total = 0;
    if (!request->board.has_start) decode_count(result, "start", &request->board.start);
    request->board.has_start = true;
    json_get_plain_int(json_member(result, "seasonStartTicks"), &request->board.season);
    return count > earlier && count < request->rows.query->page_size &&
           decode_count(result, "total", &total) && (uint64_t)request->board.start + count < total;
}

static void handle_part(struct online *online, struct online_request *request,
                        const struct response *response)
{
    if (request_falls_back(request, response)) {
        begin_with_cna(online, request, response);
        return;
    }
    if (prepares_split(request, response)) {
        request_part(online, request);
        return;
    }
    uint32_t earlier = request->rows.items;
    playlog_result outcome = answer_decode(online, request, response);
    if (response_has_code(response, CODE_INVALID_STATE)) outcome = PLAYLOG_OUT_OF_RANGE;
    if (outcome == PLAYLOG_OK && goes_on(request, response->result, earlier))
        request_part(online, request);
    else
        answer_request(online, request, response, outcome);
}

static void fail_read(struct online *online, struct online_request *request,
                      const struct response *response)
{
    answer_request(online, request, response, outcome_of(response));
}

void online_read_board(struct online *online, uint32_t seat, enum service_call kind,
                       const playlog_query *query)
{
    if (!online) return;
    struct online_request request = {fail_read, seat, kind, .call = online->session->sequence};
    request.board.has_start = !query->around;
    request.board.start = query->start;
    request.board.season = query->season_of;
    request.rows.query = view_query(query);
    /* The call has made room for one request, so this cannot be answered before it returns. */
    if (request.rows.query)
        request_part(online, &request);
    else
        request_withhold(online, request_add(online, request), PLAYLOG_NO_MEMORY);
}
