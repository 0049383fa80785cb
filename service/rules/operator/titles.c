/* What an operator does to titles: their achievements, boards and assets. */
#include "service/rules/matches/matches.h"
#include "service/rules/progress/progress.h"

static const struct vocabulary aggregation_words = VOCABULARY("latest", "best");

static enum wire_code create_title(struct call *call)
{
    if (call->title != 0) return CODE_CONFLICT;
    PUT(call, title, .number = call->state->service->titles.count + 1, .id = TEXT_OF(call, id),
        .name = TEXT_OF(call, name));
    return CODE_OK;
}

static enum wire_code set_minimum_version(struct call *call)
{
    if (call->title == 0) return CODE_NOT_FOUND;
    struct title_event title = *FIND_ROW(call->tables, title, .number = call->title);
    title.minimum_version = TEXT_OF(call, version);
    PUT_BODY(call, title, title);
    return CODE_OK;
}

/* Takes the encoder's memory. */
static enum wire_code put_catalog(struct call *call, struct encoder *parts, bool is_whole)
{
    struct span definitions = buffer_span(&parts->bytes);
    bool is_same = span_equal(definitions, buffer_span(&title_of(call)->catalog.encoded));
    if (is_whole && !is_same) PUT(call, catalog, .present = true, .definitions = definitions);
    buffer_free(&parts->bytes);
    return is_whole ? CODE_OK : CODE_INTERNAL_ERROR;
}

static enum wire_code add_achievement(struct call *call)
{
    struct event added = {.type = EVENT_achievement_definition};
    added.achievement_definition = (struct achievement_definition_event){
        .key = TEXT_OF(call, key),
        .score = COUNT_IN(call, score),
        .hidden = IS_GIVEN(call, display) && !NUMBER_OF(call, display),
        .picture = TEXT_OF(call, picture),
        .name = TEXT_OF(call, name),
        .description = TEXT_OF(call, description),
        .how_to_earn = TEXT_OF(call, howToEarn),
    };
    struct span picture = added.achievement_definition.picture;
    if (picture.size > 0 && !FIND_ROW(call->tables, asset, .title = call->title, .hash = picture))
        return CODE_NOT_FOUND;
    if (call->title == 0 || catalog_find(&title_of(call)->catalog, TEXT_OF(call, key)))
        return CODE_CONFLICT;

    struct encoder parts = {0};
    struct decoder earlier = decoder_of(buffer_span(&title_of(call)->catalog.encoded));
    bool is_whole = true;
    for (struct event part; decoder_next(&earlier, &part);)
        is_whole = is_whole && encoder_put(&parts, &part);
    return put_catalog(call, &parts, is_whole && encoder_put(&parts, &added));
}

static uint32_t count_operators_boards(const struct call *call)
{
    return SOME_ROWS(call->tables, board, of_title, .title = call->title).count -
           count_further_modes(call);
}

static enum wire_code check_new_board(const struct call *call, const struct board_event *board)
{
    bool is_recent_time = span_equal(board->key, span_of("BestTimeRecent"));
    if (is_recent_board(board->key) && (board->keep != KEEP_BEST || board->season != SEASON_NONE ||
                                        (board->direction == BOARD_ASCENDING) != is_recent_time))
        return CODE_INVALID_ARGUMENT;
    if (count_operators_boards(call) >= TITLE_BOARDS_MAX) return CODE_LIMIT_EXCEEDED;
    return call->title == 0 || board_of(call, board->key, board->mode) ? CODE_CONFLICT : CODE_OK;
}

static enum wire_code add_board(struct call *call)
{
    struct board_event board = {
        .title = call->title,
        .key = TEXT_OF(call, key),
        .mode = (int32_t)NUMBER_OF(call, mode),
        .direction = NUMBER_OF(call, ascending) ? BOARD_ASCENDING : BOARD_DESCENDING,
        .keep = (uint32_t)NUMBER_OF(call, aggregation),
        .minimum = INT64_MIN,
        .maximum = INT64_MAX,
        .arbitrated = NUMBER_OF(call, arbitrated),
        .columns = ITEMS_OF(call, columns)[0].entry.columns,
    };
    REQUIRE(check_new_board(call, &board));
    PUT_BODY(call, board, board);
    return CODE_OK;
}

static bool is_declared_arbitrated(const struct call *call, struct span key)
{
    for (uint32_t i = 0; i < COUNT_IN(call, definitions); i++) {
        const struct event *part = &ITEMS_OF(call, definitions)[i];
        if (part->type == EVENT_board_arbitration && span_equal(part->board_arbitration.key, key))
            return true;
    }
    return false;
}

/* What a title's file declares, as mode 0. How a board ranks cannot change once it exists. */
static enum wire_code declared_board(const struct call *call,
                                     const struct board_definition_event *it,
                                     struct board_event *board)
{
    const struct board_event *old = board_of(call, it->key, 0);
    bool is_arbitrated = is_declared_arbitrated(call, it->key);
    *board = (struct board_event){
        .title = call->title,
        .key = it->key,
        .direction = it->direction,
        .keep = it->keep,
        .season = it->season,
        .arbitrated = is_arbitrated,
        .any_columns = true,
    };
    if (old) *board = *old;
    board->minimum = it->minimum;
    board->maximum = it->maximum;
    board->label = it->title;
    board->format = it->format;
    board->decimals = it->decimals;
    if (!is_identifier(it->key)) return CODE_INVALID_ARGUMENT;
    if (!old) return check_new_board(call, board);
    bool ranks_alike =
        old->direction == it->direction && old->keep == it->keep && old->season == it->season;
    return ranks_alike && old->arbitrated == is_arbitrated ? CODE_OK : CODE_CONFLICT;
}

static enum wire_code check_declared_boards(const struct call *call)
{
    uint32_t count = count_operators_boards(call);
    for (uint32_t i = 0; i < COUNT_IN(call, definitions); i++) {
        const struct event *part = &ITEMS_OF(call, definitions)[i];
        struct board_event board;
        if (part->type != EVENT_board_definition) continue;
        REQUIRE(declared_board(call, &part->board_definition, &board));
        count += !board_of(call, board.key, 0);
    }
    return count > TITLE_BOARDS_MAX ? CODE_LIMIT_EXCEEDED : CODE_OK;
}

/* With more, no game could list any of them. */
static enum wire_code check_declared_achievements(const struct call *call)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < COUNT_IN(call, definitions); i++)
        count += ITEMS_OF(call, definitions)[i].type == EVENT_achievement_definition;
    return count > ACHIEVEMENTS_LISTED_MAX ? CODE_LIMIT_EXCEEDED : CODE_OK;
}

static void put_in_all_modes(struct call *call, struct board_event board)
{
    struct walker boards = SOME_ROWS(call->tables, board, of_title, .title = call->title);
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, boards) {
        board.mode = it->mode;
        if (is_further_mode(it) && span_equal(it->key, board.key)) PUT_BODY(call, board, board);
    }
    board.mode = 0;
    PUT_BODY(call, board, board);
}

static enum wire_code provision(struct call *call)
{
    if (call->title == 0) return CODE_UNKNOWN_TITLE;
    REQUIRE(check_declared_boards(call));
    REQUIRE(check_declared_achievements(call));
    struct encoder catalog = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < COUNT_IN(call, definitions); i++) {
        const struct event *part = &ITEMS_OF(call, definitions)[i];
        struct board_event board;
        if (part->type == EVENT_board_arbitration) continue;
        if (part->type != EVENT_board_definition)
            is_whole = is_whole && encoder_put(&catalog, part);
        else if (declared_board(call, &part->board_definition, &board) == CODE_OK)
            put_in_all_modes(call, board);
    }
    return put_catalog(call, &catalog, is_whole);
}

static enum wire_code set_bounds(struct call *call)
{
    if (NUMBER_OF(call, minimum) > NUMBER_OF(call, maximum)) return CODE_INVALID_ARGUMENT;
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, board, of_title, .title = call->title)) {
        struct board_event board = *it;
        board.minimum = NUMBER_OF(call, minimum);
        board.maximum = NUMBER_OF(call, maximum);
        if (span_equal(board.key, TEXT_OF(call, key))) PUT_BODY(call, board, board);
    }
    return call->has_begun ? CODE_OK : CODE_NOT_FOUND;
}

static enum wire_code seed_board(struct call *call)
{
    const struct entry_event *entry = &ITEMS_OF(call, entries)[0].entry;
    REQUIRE((enum wire_code)entry->fault);
    const struct board_event *board = board_or_pattern(call, entry->board, entry->mode);
    if (!board || !account_of(call, entry->gamer)) return CODE_NOT_FOUND;
    if (entry->rating < board->minimum || entry->rating > board->maximum)
        return CODE_INVALID_ARGUMENT;
    if (board->mode != entry->mode && count_further_modes(call) >= TITLE_MODES_MAX)
        return CODE_LIMIT_EXCEEDED;
    define_mode(call, entry->board, entry->mode);
    PUT(call, placing, true, call->title, entry->gamer, entry->board, entry->mode,
        .season = current_season(call, board));
    PUT(call, imported_rating, entry->gamer, entry->board, entry->mode, entry->rating,
        entry->columns, call->time);
    if (is_recent_board(entry->board))
        PUT(call, recent_rating, call->title, entry->board, entry->mode, entry->gamer);
    return CODE_OK;
}

/* A salvaged store may have lost some of its bytes, which importing it again brings back. */
static bool has_all_notes(const struct call *call, const struct asset_event *asset)
{
    for (uint32_t piece = 0; piece * NOTE_SIZE_MAX < asset->size; piece++) {
        if (!FIND_ROW(call->tables, note, .number = asset->first_note + piece)) return false;
    }
    return true;
}

static enum wire_code import_asset(struct call *call)
{
    if (call->title == 0) return CODE_CONFLICT;
    struct asset_event asset = {call->title, TEXT_OF(call, hash), NUMBER_OF(call, mime),
                                COUNT_IN(call, bytes), 0};
    const struct asset_event *own = table_find(call->tables, TABLE_asset, &asset);
    if (own && has_all_notes(call, own)) return CODE_OK;
    const struct asset_event *same =
        first_row(SOME_ROWS(call->tables, asset, by_hash, .hash = asset.hash));
    if (same && !has_all_notes(call, same)) same = NULL;
    asset.first_note = same ? same->first_note : call_next_number(call);
    for (uint32_t piece = 0; !same && piece * NOTE_SIZE_MAX < asset.size; piece++)
        call_keep_note(call, ARG_bytes, piece);
    PUT_BODY(call, asset, asset);
    return CODE_OK;
}

static enum wire_code admit_title(struct call *call)
{
    return call->title != 0 ? CODE_OK : CODE_UNKNOWN_TITLE;
}

static enum wire_code inspect_online(struct call *call)
{
    uint64_t members = 0;
    struct walker matches = SOME_ROWS(call->tables, match, of_title, .title = call->title);
    const struct match_event *it = NULL;
    FOR_EACH_ROW (it, matches)
        members += SOME_ROWS(call->tables, member, of_match, .match = it->id).count;
    json_put_uint(result_key(call, "invitations"),
                  SOME_ROWS(call->tables, invitation, of_title, .title = call->title).count);
    json_put_uint(result_key(call, "members"), members);
    json_put_uint(result_key(call, "relayTickets"),
                  SOME_ROWS(call->tables, relay_ticket, of_title, .title = call->title).count);
    json_put_uint(result_key(call, "senderLimits"),
                  SOME_ROWS(call->tables, invitation_quota, of_title, .title = call->title).count);
    json_put_uint(result_key(call, "sessions"), matches.count);
    return CODE_OK;
}

static enum wire_code reset_online(struct call *call)
{
    const struct match_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, match, of_title, .title = call->title))
        end_match(call, it);
    return CODE_OK;
}

static enum wire_code reset_earned(struct call *call)
{
    if (call->title != 0) PUT(call, awards_reset, call->title);
    return CODE_OK;
}

#define ANY_NUMBER(name) NUMBER(name, INT64_MIN, INT64_MAX)

/* clang-format off */
const struct operation title_operations[] = {
    {"admin.title", FOR_OPERATORS, WRITES, NULL, create_title,
     {PLAIN(id, IDENT), ACCEPTS(name, TEXT, .min = 1, .max = 128)}},
    {"admin.title-minimum-version", FOR_OPERATORS, WRITES, NULL, set_minimum_version,
     {PLAIN(version, VERSION)}},
    {"admin.achievement", FOR_OPERATORS, WRITES, NULL, add_achievement,
     {PLAIN(key, IDENT), STRING(name, 128), STRING(description, 1024), STRING(howToEarn, 1024),
      NUMBER(score, 0, 1000), MAYBE(display, BOOL), ACCEPTS(picture, TEXT, OPTIONAL, .max = HASH_DIGITS)}},
    {"admin.leaderboard", FOR_OPERATORS, WRITES, NULL, add_board,
     {PLAIN(key, IDENT), MODE, PLAIN(ascending, BOOL), ONE_OF(aggregation, aggregation_words),
      PLAIN(arbitrated, BOOL), PLAIN(columns, COLUMN_TYPES)}},
    {"admin.provision", FOR_OPERATORS, WRITES, NULL, provision, {PLAIN(definitions, PARTS)}},
    {"admin.bounds", FOR_OPERATORS, WRITES, NULL, set_bounds,
     {PLAIN(key, IDENT), ANY_NUMBER(minimum), ANY_NUMBER(maximum)}},
    {"admin.seed-leaderboard", FOR_OPERATORS, WRITES, NULL, seed_board, {PLAIN(entries, SEED)}},
    {"admin.asset", FOR_OPERATORS, WRITES, NULL, import_asset,
     {HASH(hash), ONE_OF(mime, mime_words), PLAIN(bytes, BYTES)}},
    {"admin.inspect-online", FOR_OPERATORS, 0, admit_title, inspect_online, NO_PARAMETERS},
    {"admin.reset-online", FOR_OPERATORS, WRITES, admit_title, reset_online, NO_PARAMETERS},
    {"admin.reset-earned", FOR_OPERATORS, WRITES, NULL, reset_earned, NO_PARAMETERS},
    END_OF_FAMILY,
};
/* clang-format on */
