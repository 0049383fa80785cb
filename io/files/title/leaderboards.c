/* Reads an entry of Leaderboards.json. */
#include "events/protocol.h"
#include "io/files/title/entry.h"

#include <inttypes.h>

enum {
    BOARDS_MAX = 4096,
    TIME_DECIMALS = 3
};

static playlog_result read_display(const struct title_entry *entry,
                                   struct board_definition_event *board)
{
    TRY(entry_read_text(entry, "title", PROTOCOL_DESCRIPTION_SIZE_MAX, &board->title));
    TRY(entry_read_word(entry, "format", &format_words, &board->format));
    board->decimals = board->format == FORMAT_TIME ? TIME_DECIMALS : 0;
    return entry_read_count(entry, "decimals", BOARD_DECIMALS_MAX, &board->decimals);
}

static playlog_result read_bounds(const struct title_entry *entry,
                                  struct board_definition_event *board)
{
    board->minimum = INT64_MIN;
    board->maximum = INT64_MAX;
    TRY(entry_read_int(entry, "minimum", &board->minimum));
    TRY(entry_read_int(entry, "maximum", &board->maximum));
    if (board->minimum <= board->maximum) return PLAYLOG_OK;
    return entry_fail(entry, json_member(entry->object, "minimum"),
                      "\"minimum\" (%" PRId64 ") is above \"maximum\" (%" PRId64 ")",
                      board->minimum, board->maximum);
}

/* Returns why a board cannot ask for proof, or NULL. A recording shows one run by one account. */
static const char *obstacle_to_proof(const struct board_definition_event *board, bool is_arbitrated)
{
    if (board->keep != KEEP_BEST) return "it needs \"keep\": \"best\"";
    if (is_arbitrated) return "the machines of a match decide an arbitrated board";
    return is_recent_board(board->key) ? "the rows of a Recent board expire" : NULL;
}

static playlog_result read_proof(const struct title_entry *entry,
                                 const struct board_definition_event *board, bool is_arbitrated)
{
    static const char *const members[] = {"top"};
    struct title_entry proof = *entry;
    proof.object = json_member(entry->object, "proof");
    if (!proof.object) return PLAYLOG_OK;
    if (!json_is(proof.object, JSON_OBJECT))
        return entry_refuse(entry, proof.object, "an object such as {\"top\": 10}");
    const char *obstacle = obstacle_to_proof(board, is_arbitrated);
    if (obstacle)
        return entry_fail(entry, proof.object, "this board cannot ask for \"proof\": %s", obstacle);
    TRY(entry_check_members(&proof, (struct vocabulary){members, COUNT_OF(members)},
                            UNKNOWN_REFUSED));
    struct event part = {.type = EVENT_board_proof, .board_proof.key = entry->key};
    TRY(entry_read_count(&proof, "top", PROOF_TOP_MAX, &part.board_proof.top));
    if (part.board_proof.top == 0)
        return entry_fail(entry, proof.object, "\"proof\" needs a \"top\" from 1 to %d",
                          PROOF_TOP_MAX);
    return entry_put_part(entry, &part);
}

static playlog_result read_board(struct title_entry *entry)
{
    static const char *const members[] = {"key",       "title",      "format",     "decimals",
                                          "direction", "keep",       "season",     "minimum",
                                          "maximum",   "arbitrated", "formerKeys", "proof"};
    /* A mistyped rule that was passed over would rank the board wrongly, and nobody would know. */
    TRY(entry_check_members(entry, (struct vocabulary){members, COUNT_OF(members)},
                            UNKNOWN_REFUSED));
    TRY(entry_read_key(entry));

    struct event part = {.type = EVENT_board_definition, .board_definition.key = entry->key};
    struct board_definition_event *board = &part.board_definition;
    porting_set_defaults(entry, board);
    TRY(read_display(entry, board));
    TRY(entry_read_word(entry, "direction", &direction_words, &board->direction));
    TRY(entry_read_word(entry, "keep", &keep_words, &board->keep));
    TRY(entry_read_word(entry, "season", &season_words, &board->season));
    TRY(read_bounds(entry, board));
    bool is_arbitrated = false;
    TRY(entry_read_flag(entry, "arbitrated", &is_arbitrated));
    TRY(entry_put_part(entry, &part));
    TRY(read_proof(entry, board, is_arbitrated));
    return entry_read_former_keys(entry, true);
}

const struct title_format leaderboards_format = {
    .file_name = "Leaderboards.json",
    .entries_max = BOARDS_MAX,
    .read_entry = read_board,
};
