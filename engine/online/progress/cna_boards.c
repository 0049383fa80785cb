/* Asks a server that has only CNA's operations about the boards that ratings wait for. */
#include "engine/online/state.h"

void cna_forget_boards(struct cna_sender *sender)
{
    keyed_index_free(&sender->board_keys);
    sender->boards.count = 0;
}

/* Returns the board's place in cna_sender.boards, or NO_ITEM if memory ran out. */
static uint32_t open_served_board(struct cna_sender *sender, const struct outbox_entry *entry)
{
    uint32_t mode = (uint32_t)entry->rating.mode;
    uint32_t place = keyed_index_find(&sender->board_keys, mode, entry->key);
    if (place != NO_ITEM || !array_reserve(&sender->boards, 1)) return place;
    place = keyed_index_add(&sender->board_keys, mode, entry->key);
    if (place != NO_ITEM) array_push(&sender->boards, (struct served_board){0});
    return place;
}

static void handle_definition(struct online *online, struct online_request *request,
                              const struct response *response)
{
    struct account_state *account = sender_responded(online, request);
    if (!account) return;
    if (!cna_is_final(response)) {
        sender_back_off(online, account, response);
        return;
    }
    struct served_board *board = &account->sender.cna.boards.items[request->served_board];
    board->standing =
        response_has_code(response, CODE_NOT_FOUND) ? BOARD_MISSING : BOARD_UNDESCRIBED;
    struct span rule;
    if (!response_is_ok(response) ||
        !json_get_string(json_member(response->result, "aggregation"), &rule))
        return;
    *board = (struct served_board){BOARD_DESCRIBED, span_equal(rule, span_of("best")),
                                   decode_flag(response->result, "ascending"),
                                   decode_flag(response->result, "arbitrated")};
}

const struct served_board *cna_open_board(struct cna_sender *sender,
                                          const struct outbox_entry *rating)
{
    uint32_t place = open_served_board(sender, rating);
    return place == NO_ITEM ? NULL : &sender->boards.items[place];
}

static struct json_writer *name_board(struct online *online, const struct outbox_entry *rating)
{
    struct json_writer *json = request_arguments(online);
    json_put_string(json_key(json, "key"), rating->key);
    json_put_int(json_key(json, "mode"), rating->rating.mode);
    return json;
}

void cna_ask_rule(struct online *online, struct account_state *account,
                  const struct outbox_entry *rating)
{
    struct online_request request = {handle_definition, .seat = account->seat};
    request.served_board = open_served_board(&account->sender.cna, rating);
    name_board(online, rating);
    account->sender.is_sending = request_send(online, request, OP_leaderboards_definition);
}

/* The rating is sent whatever the answer is. */
static void handle_row(struct online *online, struct online_request *request,
                       const struct response *response)
{
    struct account_state *account = sender_responded(online, request);
    if (!account || !response_is_ok(response)) return;
    struct served_row *row = &account->sender.cna.row;
    const struct json *entries = json_member(response->result, "entries");
    if (!json_is(entries, JSON_ARRAY)) return;
    row->exists = json_get_plain_int(json_member(json_first(entries), "rating"), &row->rating);
    row->is_known = row->exists || json_count(entries) == 0;
}

void cna_ask_row(struct online *online, struct account_state *account,
                 const struct outbox_entry *rating)
{
    account->sender.cna.row = (struct served_row){.before = identity_of_entry(rating)};
    struct json_writer *json = name_board(online, rating);
    json_put_uint(json_key(json, "start"), 0);
    json_put_uint(json_key(json, "size"), 1);
    json_begin_array(json_key(json, "gamers"));
    json_put_text(json, session_seat(online->session, account->seat)->gamertag);
    json_end_array(json);
    struct online_request request = {handle_row, .seat = account->seat};
    account->sender.is_sending = request_send(online, request, OP_leaderboards_read);
}
