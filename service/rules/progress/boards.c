/* Gives leaderboards their modes and ratings. */
#include "events/columns.h"
#include "events/util/calendar.h"
#include "service/rules/progress/progress.h"

int declared_type(const struct board_event *board, struct span name)
{
    struct reader declared = reader_of(board->columns);
    for (playlog_column column; columns_next(&declared, &column);) {
        if (span_equal(span_of(column.name), name)) return (int)column.type;
    }
    return -1;
}

const struct board_event *board_or_template(const struct request_context *context, struct span key,
                                            int32_t mode)
{
    const struct board_event *board = board_of(context, key, mode);
    if (board) return board;
    const struct board_event *template = board_of(context, key, 0);
    return template && is_provisioned(template) ? template : NULL;
}

uint32_t count_further_modes(const struct request_context *context)
{
    uint32_t count = 0;
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, board, of_title, .title = context->title))
        count += is_further_mode(it);
    return count;
}

void define_mode(struct request_context *context, struct span key, int32_t mode)
{
    const struct board_event *known = board_or_template(context, key, mode);
    if (!known || known->mode == mode) return;
    struct board_event board = *known;
    board.mode = mode;
    PUT_BODY(context, board, board);
}

uint32_t current_season(const struct request_context *context, const struct board_event *board)
{
    return season_of_day((enum board_season)board->season, day_of(context->time));
}

void submit_played_entry(struct request_context *context, const struct entry_event *entry,
                         playlog_ticks played)
{
    if (!account_of(context, entry->gamer)) return;
    define_mode(context, entry->board, entry->mode);
    /* By the protocol, the week of a Recent row begins when its round is resolved. */
    if (day_of(played) < day_of(context->time) &&
        !is_recent_board(current_board_key(context, entry->board)))
        PUT(context, ranked_rating, entry->gamer, entry->board, entry->mode, entry->rating,
            entry->columns, played);
    else
        PUT(context, rating, .gamer = entry->gamer, .board = entry->board, .mode = entry->mode,
            .rating = entry->rating, .columns = entry->columns);
}

void submit_entry(struct request_context *context, const struct entry_event *entry)
{
    submit_played_entry(context, entry, context->time);
}
