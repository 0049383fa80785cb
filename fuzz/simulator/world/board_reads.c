#include "fuzz/simulator/world/reads.h"

struct columns columns_of_seed(uint64_t seed)
{
    static const char *const texts[] = {"", "kart", "vůz"};
    struct dice dice = {seed};
    playlog_column choices[ROW_COLUMNS_MAX] = {
        {.name = "speed", .type = PLAYLOG_COLUMN_DOUBLE},
        {.name = "ghost", .type = PLAYLOG_COLUMN_STREAM, .data = "\0\xff\0z"},
        {.name = "car", .type = PLAYLOG_COLUMN_STRING},
        {.name = "Seed", .type = PLAYLOG_COLUMN_INT64},
    };
    choices[0].real = roll_between(&dice, -1000, 1000) / 7.0;
    choices[1].size = 1 + roll_below(&dice, 4);
    choices[2].data = texts[roll_below(&dice, COUNT_OF(texts))];
    choices[2].size = strlen(choices[2].data);
    choices[3].integer = (int64_t)roll(&dice);

    struct columns columns = {0};
    for (uint32_t i = 0; i < ROW_COLUMNS_MAX; i++) {
        if (one_in(&dice, 3)) columns.all[columns.count++] = choices[i];
    }
    return columns;
}

static bool column_equal(const playlog_column *a, const playlog_column *b)
{
    return strcmp(a->name, b->name) == 0 && a->type == b->type && a->integer == b->integer &&
           a->real == b->real &&
           span_equal((struct span){a->data, a->size}, (struct span){b->data, b->size});
}

static bool has_columns(const playlog_entry *entry, uint64_t seed)
{
    struct columns expected = columns_of_seed(seed);
    if (entry->column_count != expected.count) return false;
    for (uint32_t i = 0; i < expected.count; i++) {
        if (!column_equal(&entry->columns[i], &expected.all[expected.count - 1 - i])) return false;
    }
    return true;
}

playlog_query question_ask(struct question *question, const struct game *game)
{
    playlog_query query = {
        .size = sizeof query,
        .board = board_name(question->board),
        .mode = question->mode,
        .start = question->start,
        .page_size = question->page_size,
        .around = question->pivot == NONE ? NULL : gamertags[question->pivot],
        .scope = question->scope,
        .gamertags = question->list,
        .seasons_ago = question->seasons_ago,
        .season_of = question->season_of,
    };
    question->horizon = horizon_of(game);
    question->now = world.now;
    for (uint32_t person = 0; person < PEOPLE; person++) {
        question->gamers[person] = game_find_gamer(game, person);
        if (question->scope == PLAYLOG_SCOPE_LIST && question->is_listed[person])
            question->list[query.gamertag_count++] = gamertags[person];
    }
    return query;
}

static enum board_season season_length(const struct question *question)
{
    return model_ladder(&world.model, question->horizon.settled, question->board)->season;
}

playlog_result question_result(const struct question *question)
{
    bool has_season = question->seasons_ago == 0 || season_length(question) != SEASON_NONE;
    return has_season ? PLAYLOG_OK : PLAYLOG_OUT_OF_RANGE;
}

static struct season season_asked(const struct question *question)
{
    enum board_season length = season_length(question);
    struct season season =
        season_around(length, question->season_of ? question->season_of : question->now);
    for (uint32_t i = 0; i < question->seasons_ago; i++)
        season = season_around(length, season.start - 1);
    return season;
}

static bool is_in_scope(const struct question *question, uint32_t person)
{
    if (question->scope == PLAYLOG_SCOPE_SIGNED_IN) return question->gamers[person] != 0;
    return question->scope == PLAYLOG_SCOPE_EVERYONE || question->is_listed[person];
}

/* The rows of the question's scope, and where its page starts among them. */
struct selection {
    struct table table;
    uint32_t ranks[PEOPLE];
    uint32_t start;
};

static struct selection select_places(const struct question *question, struct season season)
{
    struct table whole =
        model_table(&world.model, question->horizon, question->board, question->mode, season.start);
    struct selection selection = {.start = question->pivot == NONE ? question->start : 0};
    for (uint32_t i = 0; i < whole.count; i++) {
        if (!is_in_scope(question, whole.places[i].person)) continue;
        uint32_t row = selection.table.count++;
        selection.table.places[row] = whole.places[i];
        selection.ranks[row] = 1 + (question->scope == PLAYLOG_SCOPE_SIGNED_IN ? row : i);
        if (whole.places[i].person == question->pivot && row > question->page_size / 2)
            selection.start = row - question->page_size / 2;
    }
    return selection;
}

static void check_entry(const struct question *question, const playlog_entry *entry,
                        const struct place *place, uint32_t rank)
{
    const char *board = board_name(question->board);
    const char *gamertag = gamertags[place->person];
    require(entry->rank == rank && strcmp(entry->gamertag, gamertag) == 0 &&
                entry->rating == place->rating,
            "%s shows %" PRIu32 ". %s %" PRId64 ", and the model %" PRIu32 ". %s %" PRId64, board,
            entry->rank, entry->gamertag, entry->rating, rank, gamertag, place->rating);
    require(has_columns(entry, place->columns), "%s has the wrong columns for %s", board, gamertag);
    require(entry->gamer == question->gamers[place->person], "%s has the wrong gamer for %s", board,
            gamertag);
}

void check_page(const struct question *question, const playlog_page *page)
{
    count(COUNT_READS);
    if (question->horizon.settled < question->horizon.facts) count(COUNT_OUTDATED_READS);
    const char *board = board_name(question->board);
    struct season season = season_asked(question);
    require(page->season_start == season.start && page->season_end == season.end,
            "the season of %s runs from %" PRId64 " to %" PRId64 ", and in the model from %" PRId64
            " to %" PRId64,
            board, page->season_start, page->season_end, season.start, season.end);

    struct selection selection = select_places(question, season);
    uint32_t total = selection.table.count;
    uint32_t end = selection.start + question->page_size;
    require(page->total == total, "%s has %" PRIu32 " rows, and in the model %" PRIu32, board,
            page->total, total);
    require(page->start == selection.start, "a page of %s starts at %" PRIu32 ", not at %" PRIu32,
            board, page->start, selection.start);
    require(page->can_page_up == (selection.start > 0) && page->can_page_down == (end < total),
            "a page of %s is wrong about the pages beside it", board);

    uint32_t shown = 0;
    for (uint32_t row = selection.start; row < end && row < total; row++, shown++) {
        require(shown < page->count, "a page of %s is too short", board);
        const struct place *place = &selection.table.places[row];
        check_entry(question, page->entries[shown], place, selection.ranks[row]);
        if (shown > 0 && place[-1].rating == place->rating) count(COUNT_TIES);
    }
    require(page->count == shown, "a page of %s is too long", board);
}

static void turn_page(struct game *game, struct question *question, playlog_page **page)
{
    bool is_up = one_in(&world.dice, 2);
    bool can_turn = is_up ? (*page)->can_page_up : (*page)->can_page_down;
    uint32_t start = (*page)->start;
    require_result("turning a page",
                   is_up ? playlog_page_up(game->client, page)
                         : playlog_page_down(game->client, page),
                   can_turn ? PLAYLOG_OK : PLAYLOG_INVALID_OPERATION);
    if (!can_turn) return;
    question->pivot = NONE;
    if (is_up)
        question->start = start > question->page_size ? start - question->page_size : 0;
    else
        question->start = start + question->page_size;
    check_page(question, *page);
}

void check_board(struct game *game, struct question question, uint32_t turns)
{
    playlog_page *page = NULL;
    playlog_query query = question_ask(&question, game);
    require_result("playlog_read_board", playlog_read_board(game->client, &query, &page),
                   question_result(&question));
    if (!page) return;
    check_page(&question, page);
    for (uint32_t turn = 0; turn < turns; turn++)
        turn_page(game, &question, &page);
    playlog_free(page);
}

void check_whole_board(struct game *game, uint32_t board, int32_t mode, playlog_ticks time)
{
    struct question question = {
        .board = board, .mode = mode, .page_size = PEOPLE, .pivot = NONE, .season_of = time};
    check_board(game, question, 0);
}
