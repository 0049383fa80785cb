/* Handles an operator's commands on titles and their achievements, boards and assets. */
#include "service/rules/matches/matches.h"
#include "service/rules/progress/proofs.h"

enum wire_code handle_admin_title(struct request_context *context)
{
    if (context->title != 0) return CODE_CONFLICT;
    PUT(context, title, .number = context->state->service->titles.count + 1,
        .id = TEXT_OF(context, id), .name = TEXT_OF(context, name));
    return CODE_OK;
}

enum wire_code handle_admin_title_minimum_version(struct request_context *context)
{
    if (context->title == 0) return CODE_NOT_FOUND;
    struct title_event title = *FIND_ROW(context->tables, title, .number = context->title);
    title.minimum_version = TEXT_OF(context, version);
    PUT_BODY(context, title, title);
    return CODE_OK;
}

/* Records the catalog if it has changed, and frees the encoder's memory. */
static enum wire_code put_catalog(struct request_context *context, struct encoder *parts,
                                  bool is_whole)
{
    struct span definitions = buffer_span(&parts->bytes);
    bool is_same = span_equal(definitions, buffer_span(&title_of(context)->catalog.encoded));
    if (is_whole && !is_same) PUT(context, catalog, .present = true, .definitions = definitions);
    buffer_free(&parts->bytes);
    return is_whole ? CODE_OK : CODE_INTERNAL_ERROR;
}

enum wire_code handle_admin_achievement(struct request_context *context)
{
    struct event added = {.type = EVENT_achievement_definition};
    added.achievement_definition = (struct achievement_definition_event){
        .key = TEXT_OF(context, key),
        .score = COUNT_IN(context, score),
        .hidden = IS_GIVEN(context, display) && !NUMBER_OF(context, display),
        .picture = TEXT_OF(context, picture),
        .name = TEXT_OF(context, name),
        .description = TEXT_OF(context, description),
        .how_to_earn = TEXT_OF(context, howToEarn),
    };
    struct span picture = added.achievement_definition.picture;
    if (picture.size > 0 &&
        !FIND_ROW(context->tables, asset, .title = context->title, .hash = picture))
        return CODE_NOT_FOUND;
    if (context->title == 0 || catalog_find(&title_of(context)->catalog, TEXT_OF(context, key)))
        return CODE_CONFLICT;

    struct encoder parts = {0};
    struct decoder earlier = decoder_of(buffer_span(&title_of(context)->catalog.encoded));
    bool is_whole = true;
    for (struct event part; decoder_next(&earlier, &part);)
        is_whole = is_whole && encoder_put(&parts, &part);
    return put_catalog(context, &parts, is_whole && encoder_put(&parts, &added));
}

static uint32_t count_operators_boards(const struct request_context *context)
{
    return SOME_ROWS(context->tables, board, of_title, .title = context->title).count -
           count_further_modes(context);
}

static enum wire_code check_rule(const struct board_event *board)
{
    bool is_valid = is_valid_key(board->key) &&
                    board_may_have_rule(board->key, board->direction, board->keep, board->season);
    return is_valid ? CODE_OK : CODE_INVALID_ARGUMENT;
}

enum wire_code handle_admin_leaderboard(struct request_context *context)
{
    struct board_event board = {
        .title = context->title,
        .key = current_board_key(context, TEXT_OF(context, key)),
        .mode = (int32_t)NUMBER_OF(context, mode),
        .direction = NUMBER_OF(context, ascending) ? BOARD_ASCENDING : BOARD_DESCENDING,
        .keep = NUMBER_OF(context, aggregation) ? KEEP_BEST : KEEP_LATEST,
        .minimum = INT64_MIN,
        .maximum = INT64_MAX,
        .arbitrated = NUMBER_OF(context, arbitrated),
        .columns = ITEMS_OF(context, columns)[0].entry.columns,
    };
    REQUIRE(check_rule(&board));
    if (count_operators_boards(context) >= TITLE_BOARDS_MAX) return CODE_LIMIT_EXCEEDED;
    if (context->title == 0 || board_of(context, board.key, board.mode)) return CODE_CONFLICT;
    PUT_BODY(context, board, board);
    return CODE_OK;
}

static bool is_declared_arbitrated(const struct request_context *context, struct span key)
{
    for (uint32_t i = 0; i < COUNT_IN(context, definitions); i++) {
        const struct event *part = &ITEMS_OF(context, definitions)[i];
        if (part->type == EVENT_board_arbitration && span_equal(part->board_arbitration.key, key))
            return true;
    }
    return false;
}

/* Builds mode 0 of a board that a title's file declares. */
static struct board_event declared_board(const struct request_context *context,
                                         const struct board_definition_event *it)
{
    const struct board_event *old = board_of(context, it->key, 0);
    const struct board_bounds_event *bounds =
        FIND_ROW(context->tables, board_bounds, .title = context->title, .key = it->key);
    return (struct board_event){
        .title = context->title,
        .key = it->key,
        .direction = it->direction,
        .keep = it->keep,
        .season = it->season,
        .minimum = bounds ? bounds->minimum : it->minimum,
        .maximum = bounds ? bounds->maximum : it->maximum,
        .arbitrated = is_declared_arbitrated(context, it->key),
        .any_columns = !old || old->any_columns,
        .columns = old ? old->columns : (struct span){0},
        .label = it->title,
        .format = it->format,
        .decimals = it->decimals,
    };
}

static enum wire_code check_declared_boards(const struct request_context *context)
{
    for (uint32_t i = 0; i < COUNT_IN(context, definitions); i++) {
        const struct event *part = &ITEMS_OF(context, definitions)[i];
        if (part->type != EVENT_board_definition) continue;
        struct board_event board = declared_board(context, &part->board_definition);
        REQUIRE(check_rule(&board));
    }
    return CODE_OK;
}

static void put_in_all_modes(struct request_context *context, struct board_event board)
{
    struct walker boards = SOME_ROWS(context->tables, board, of_title, .title = context->title);
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, boards) {
        board.mode = it->mode;
        if (is_further_mode(it) && span_equal(it->key, board.key)) PUT_BODY(context, board, board);
    }
    board.mode = 0;
    PUT_BODY(context, board, board);
}

static bool is_board_rename(const struct event *part)
{
    return part->type == EVENT_former_key && part->former_key.is_board;
}

/* Records the file of boards, if there are renames to follow. The boards themselves are rows. */
static bool put_board_renames(struct request_context *context)
{
    struct encoder parts = {0};
    bool has_renames = renames_count(&title_of(context)->boards.renames) > 0;
    bool is_whole = true;
    for (uint32_t i = 0; i < COUNT_IN(context, definitions); i++) {
        const struct event *part = &ITEMS_OF(context, definitions)[i];
        has_renames |= is_board_rename(part);
        if (part->type == EVENT_board_definition || is_board_rename(part))
            is_whole = is_whole && encoder_put(&parts, part);
    }
    if (is_whole && has_renames) PUT(context, board_rules, buffer_span(&parts.bytes));
    buffer_free(&parts.bytes);
    return is_whole;
}

/* An operator's bounds go with the board to its new key. */
static void move_bounds(struct request_context *context)
{
    const struct board_bounds_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, board_bounds)) {
        struct board_bounds_event moved = *it;
        moved.key = current_board_key(context, it->key);
        if (it->title != context->title || span_equal(moved.key, it->key)) continue;
        if (!table_find(context->tables, TABLE_board_bounds, &moved))
            PUT_BODY(context, board_bounds, moved);
        REMOVE(context, board_bounds, it);
    }
}

enum wire_code handle_admin_provision(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    REQUIRE(check_declared_boards(context));
    if (!put_board_renames(context)) return CODE_INTERNAL_ERROR;
    move_bounds(context);
    provision_proof_rules(context); /* It must see which boards are new. */
    struct encoder catalog = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < COUNT_IN(context, definitions); i++) {
        const struct event *part = &ITEMS_OF(context, definitions)[i];
        if (part->type == EVENT_board_definition)
            put_in_all_modes(context, declared_board(context, &part->board_definition));
        else if (part->type != EVENT_board_arbitration && part->type != EVENT_board_proof &&
                 !is_board_rename(part))
            is_whole = is_whole && encoder_put(&catalog, part);
    }
    if (!FIND_ROW(context->tables, provisioning, context->title) &&
        !is_of_release_one((struct origin){.commit = context->commit}))
        PUT(context, provisioning, context->title);
    return put_catalog(context, &catalog, is_whole);
}

enum wire_code handle_admin_bounds(struct request_context *context)
{
    if (NUMBER_OF(context, minimum) > NUMBER_OF(context, maximum)) return CODE_INVALID_ARGUMENT;
    struct span key = current_board_key(context, TEXT_OF(context, key));
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, board, of_title, .title = context->title)) {
        struct board_event board = *it;
        board.minimum = NUMBER_OF(context, minimum);
        board.maximum = NUMBER_OF(context, maximum);
        if (span_equal(board.key, key)) PUT_BODY(context, board, board);
    }
    if (context->progress != RECORDED_REQUEST) return CODE_NOT_FOUND;
    bool lifts =
        NUMBER_OF(context, minimum) == INT64_MIN && NUMBER_OF(context, maximum) == INT64_MAX;
    PUT(context, board_bounds, lifts, context->title, key, NUMBER_OF(context, minimum),
        NUMBER_OF(context, maximum));
    return CODE_OK;
}

enum wire_code handle_admin_seed_leaderboard(struct request_context *context)
{
    const struct entry_event *entry = &ITEMS_OF(context, entries)[0].entry;
    REQUIRE((enum wire_code)entry->fault);
    const struct board_event *board = board_or_template(context, entry->board, entry->mode);
    if (!board || !account_of(context, entry->gamer)) return CODE_NOT_FOUND;
    if (entry->rating < board->minimum || entry->rating > board->maximum)
        return CODE_INVALID_ARGUMENT;
    if (board->mode != entry->mode && count_further_modes(context) >= TITLE_MODES_MAX)
        return CODE_LIMIT_EXCEEDED;
    define_mode(context, entry->board, entry->mode);
    PUT(context, imported_rating, entry->gamer, entry->board, entry->mode, entry->rating,
        entry->columns, context->time);
    return CODE_OK;
}

/* A salvaged store may have lost some of an asset's bytes. Importing it again brings them back. */
static bool has_all_notes(const struct request_context *context, const struct asset_event *asset)
{
    for (uint32_t piece = 0; piece * NOTE_SIZE_MAX < asset->size; piece++) {
        if (!has_note(context->tables, asset->first_note + piece)) return false;
    }
    return true;
}

void keep_asset(struct request_context *context, uint32_t title)
{
    struct asset_event asset = {title, TEXT_OF(context, hash), NUMBER_OF(context, mime),
                                COUNT_IN(context, bytes), 0};
    const struct asset_event *own = table_find(context->tables, TABLE_asset, &asset);
    if (own && has_all_notes(context, own)) return;
    const struct asset_event *same =
        first_row(SOME_ROWS(context->tables, asset, by_hash, .hash = asset.hash));
    if (same && !has_all_notes(context, same)) same = NULL;
    asset.first_note = same ? same->first_note : next_position(context);
    for (uint32_t piece = 0; !same && piece * NOTE_SIZE_MAX < asset.size; piece++)
        keep_note(context, ARG_bytes, piece);
    PUT_BODY(context, asset, asset);
}

enum wire_code handle_admin_asset(struct request_context *context)
{
    if (context->title == 0) return CODE_CONFLICT;
    json_put_string(result_key(context, "hash"), TEXT_OF(context, hash));
    keep_asset(context, context->title);
    return CODE_OK;
}

enum wire_code handle_admin_inspect_online(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    uint64_t members = 0;
    struct walker matches = SOME_ROWS(context->tables, match, of_title, .title = context->title);
    const struct match_event *it = NULL;
    FOR_EACH_ROW (it, matches)
        members += SOME_ROWS(context->tables, member, of_match, .match = it->id).count;
    json_put_uint(result_key(context, "invitations"),
                  SOME_ROWS(context->tables, invitation, of_title, .title = context->title).count);
    json_put_uint(result_key(context, "members"), members);
    json_put_uint(
        result_key(context, "relayTickets"),
        SOME_ROWS(context->tables, relay_ticket, of_title, .title = context->title).count);
    json_put_uint(
        result_key(context, "senderLimits"),
        SOME_ROWS(context->tables, invitation_quota, of_title, .title = context->title).count);
    json_put_uint(result_key(context, "sessions"), matches.count);
    return CODE_OK;
}

enum wire_code handle_admin_reset_online(struct request_context *context)
{
    if (context->title == 0) return CODE_UNKNOWN_TITLE;
    const struct match_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, match, of_title, .title = context->title))
        end_match(context, it);
    return CODE_OK;
}

enum wire_code handle_admin_reset_earned(struct request_context *context)
{
    if (context->title != 0) PUT(context, awards_reset, context->title);
    return CODE_OK;
}
