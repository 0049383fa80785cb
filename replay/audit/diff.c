/* The command diff. */
#include "engine/audit/changes.h"
#include "events/util/calendar.h"
#include "replay/commands.h"
#include "replay/output/table.h"
#include "replay/store/reading.h"

#include <inttypes.h>

static playlog_ticks season_start(const struct board *board)
{
    return season_first_day(board->rule.season, board->season) * TICKS_PER_DAY;
}

static void put_side(struct json_writer *json, struct side side)
{
    if (side.is_present)
        json_put_int(json, side.value);
    else
        json_put_null(json);
}

static void put_change(void *json, const struct change *change)
{
    json_begin_object(json);
    json_put_text(json_key(json, "kind"), change_words.words[change->kind]);
    if (change->key.data) {
        json_put_string(json_key(json, "gamertag"), change->gamertag);
        json_put_string(json_key(json, "key"), change->key);
    }
    if (change->board) {
        json_put_int(json_key(json, "mode"), change->board->mode);
        json_put_int(json_key(json, "seasonStartTicks"), season_start(change->board));
    }
    put_side(json_key(json, "before"), change->before);
    put_side(json_key(json, "after"), change->after);
    json_end_object(json);
}

static void add_side(struct table *table, enum style style, enum change_kind kind, struct side side)
{
    if (!side.is_present)
        table_add(table, FAINT, "-");
    else if (kind == CHANGE_AWARD)
        table_add(table, style, "earned");
    else if (kind == CHANGE_CATALOG || kind == CHANGE_BOARD_RULES)
        table_add(table, style, "%" PRId64 " defined", side.value);
    else
        table_add(table, style, "%" PRId64, side.value);
}

static void add_change(void *table, const struct change *change)
{
    const struct board *board = change->board;
    table_add(table, PLAIN, "%s", change_words.words[change->kind]);
    table_add(table, ACCENT, "%.*s", SPAN_PRINT(change->gamertag));
    table_add(table, PLAIN, "%.*s", SPAN_PRINT(change->key));
    if (board)
        table_add(table, PLAIN, "%" PRId32, board->mode);
    else
        table_skip(table);
    table_add(table, PLAIN, "%s",
              board && board->season ? date_text(season_start(board)).text : "");
    add_side(table, BAD, change->kind, change->before);
    add_side(table, GOOD, change->kind, change->after);
}

static void show_changes(bool as_json, struct state *before, struct state *after)
{
    static const struct table_column columns[] = {
        {"WHAT", ALIGN_LEFT},   {"GAMERTAG", ALIGN_LEFT}, {"KEY", ALIGN_LEFT},
        {"MODE", ALIGN_RIGHT},  {"SEASON", ALIGN_LEFT},   {"BEFORE", ALIGN_RIGHT},
        {"AFTER", ALIGN_RIGHT},
    };
    if (!as_json) {
        struct table table = TABLE_OF(columns);
        visit_changes(before, after, add_change, &table);
        uint32_t count = table.cells.count / COUNT_OF(columns);
        table_print(&table);
        print_line(BOLD, "%" PRIu32 " change%s from position %" PRIu64 " to %" PRIu64, count,
                   plural(count), before->position, after->position);
        return;
    }
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_uint(json_key(json, "from"), before->position);
    json_put_uint(json_key(json, "to"), after->position);
    json_begin_array(json_key(json, "changes"));
    visit_changes(before, after, put_change, json);
    json_end_array(json);
    json_end_object(json);
    end_document();
}

static playlog_result show_diff(const struct invocation *call, struct store *store,
                                playlog_error *error)
{
    struct options from = call->options;
    struct options to = call->options;
    TRY(parse_moment("FROM", call->arguments[0], &from.at, error));
    if (call->arguments[1]) TRY(parse_moment("TO", call->arguments[1], &to.at, error));

    TRY(store_load(&from, store, error));
    struct state before = store->state;
    store->state = (struct state){0};
    playlog_result result = store_load(&to, store, error);
    if (result == PLAYLOG_OK) show_changes(call->options.json, &before, &store->state);
    state_free(&before);
    return result;
}

playlog_result command_diff(const struct invocation *call, playlog_error *error)
{
    return read_store(call, show_diff, error);
}
