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

static playlog_result read_board(struct title_entry *entry)
{
    static const char *const members[] = {"key",       "title",      "format",    "decimals",
                                          "direction", "keep",       "season",    "minimum",
                                          "maximum",   "arbitrated", "formerKeys"};
    /* A mistyped rule that was passed over would rank the board wrongly, and nobody would know. */
    TRY(entry_check_members(entry, (struct vocabulary){members, COUNT_OF(members)},
                            UNKNOWN_REFUSED));
    TRY(entry_read_key(entry));

    struct event part = {.type = EVENT_board_definition, .board_definition.key = entry->key};
    struct board_definition_event *board = &part.board_definition;
    TRY(read_display(entry, board));
    TRY(entry_read_word(entry, "direction", &direction_words, &board->direction));
    TRY(entry_read_word(entry, "keep", &keep_words, &board->keep));
    TRY(entry_read_word(entry, "season", &season_words, &board->season));
    TRY(read_bounds(entry, board));
    bool is_arbitrated = false; /* Only playlog-admin uses the value. */
    TRY(entry_read_flag(entry, "arbitrated", &is_arbitrated));
    TRY(entry_put_part(entry, &part));
    return entry_read_former_keys(entry, true);
}

const struct title_format leaderboards_format = {
    .file_name = "Leaderboards.json",
    .entries_max = BOARDS_MAX,
    .read_entry = read_board,
};
