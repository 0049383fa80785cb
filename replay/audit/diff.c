/* The command diff. */
#include "engine/audit/changes.h"
#include "events/util/calendar.h"
#include "replay/commands.h"
#include "replay/output/table.h"

#include <inttypes.h>

static playlog_ticks season_start(const struct board *board)
{
    return season_first_day(board->rule.season, board->season) * TICKS_PER_DAY;
}

static void show_side(struct output_table *table, const char *member, enum output_style style,
                      const struct state_change *change, struct change_side side)
{
    enum change_kind kind = change->kind;
    if (side.is_present)
        emit(decimal, member, side.value);
    else
        emit(raw, member, span_of("null"));

    if (!side.is_present)
        table_add(table, FAINT, "-");
    else if (kind == CHANGE_AWARD && change->before.is_present && change->after.is_present)
        table_add(table, style, "%s", time_text(side.value.whole).text);
    else if (kind == CHANGE_AWARD)
        table_add(table, style, "earned");
    else if (kind == CHANGE_CATALOG || kind == CHANGE_BOARD_RULES)
        table_add(table, style, "%" PRId64 " defined", side.value.whole);
    else
        table_add(table, style, "%s", decimal_text(side.value).text);
}

static void show_change(void *table, const struct state_change *change)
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

    begin_object(NULL);
    emit(text, "kind", change_words.words[change->kind]);
    if (change->key.data) {
        emit(string, "gamertag", change->gamertag);
        emit(string, "key", change->key);
    }
    if (board) {
        emit(int, "mode", board->mode);
        emit(int, "seasonStartTicks", season_start(board));
    }
    show_side(table, "before", BAD, change, change->before);
    show_side(table, "after", GOOD, change, change->after);
    end_object();
}

static void show_changes(struct state *before, struct state *after)
{
    static const struct table_column columns[] = {
        {"WHAT", ALIGN_LEFT},   {"GAMERTAG", ALIGN_LEFT}, {"KEY", ALIGN_LEFT},
        {"MODE", ALIGN_RIGHT},  {"SEASON", ALIGN_LEFT},   {"BEFORE", ALIGN_RIGHT},
        {"AFTER", ALIGN_RIGHT},
    };
    struct output_table table = TABLE_OF(columns);
    begin_object(NULL);
    emit(uint, "from", before->position);
    emit(uint, "to", after->position);
    begin_array("changes");
    visit_changes(before, after, show_change, &table);
    end_array();
    end_object();

    uint32_t count = table.cells.count / COUNT_OF(columns);
    table_print(&table);
    print_line(BOLD, "%s from position %" PRIu64 " to %" PRIu64, counted(count, "change").text,
               before->position, after->position);
}

/* A server's title has nothing before it is created. If it never was, the later state says so. */
static playlog_result load_start(const struct options *from, struct store *store,
                                 playlog_error *error)
{
    playlog_result result = store_load(from, store, error);
    if (result != PLAYLOG_NOT_FOUND || !store->state.service) return result;
    uint64_t position = store->state.position;
    state_free(&store->state);
    store->state.position = position;
    return PLAYLOG_OK;
}

playlog_result command_diff(const struct invocation *call, struct store *store,
                            playlog_error *error)
{
    struct options from = call->options;
    struct options to = call->options;
    TRY(parse_moment("FROM", call->arguments[0], &from.at, error));
    if (call->arguments[1]) TRY(parse_moment("TO", call->arguments[1], &to.at, error));

    TRY(load_start(&from, store, error));
    struct state before = store->state;
    store->state = (struct state){0};
    playlog_result result = store_load(&to, store, error);
    if (result == PLAYLOG_OK) show_changes(&before, &store->state);
    state_free(&before);
    return result;
}
