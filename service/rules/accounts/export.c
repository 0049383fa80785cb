/* Handles `playlog.export`, which lists all that the server holds of an account, in pages. */
#include "events/util/calendar.h"
#include "io/json/column_json.h"
#include "io/json/stat_json.h"
#include "service/rules/accounts/sign_ins.h"
#include "service/rules/avatars/descriptions.h"
#include "service/rules/progress/result_pages.h"

enum {
    /* This leaves room for one more item, however long its key, its columns or its texts. */
    PAGE_SIZE_ENOUGH = PROTOCOL_RESULT_SIZE_MAX / 4,
};

struct export_page {
    struct request_context *context;
    uint32_t start;
    uint32_t place;    /* The next item has this place in the whole list. */
    uint32_t next;     /* The next page starts here, or it is 0 so far. */
    struct span title; /* The items that follow belong to this title, unless it is empty. */
};

/* Moves to the next item. If that is on this page, opens its object and returns true. */
static bool begin_item(struct export_page *page, const char *kind)
{
    struct request_context *context = page->context;
    uint32_t place = page->place++;
    if (place < page->start || page->next > 0) return false;
    if (place - page->start == PROTOCOL_LIST_ITEMS_MAX || context->result.size > PAGE_SIZE_ENOUGH) {
        page->next = place;
        return false;
    }
    json_begin_object(&context->json);
    json_put_text(result_key(context, "kind"), kind);
    if (page->title.size > 0) json_put_string(result_key(context, "title"), page->title);
    return true;
}

static void end_item(struct export_page *page)
{
    json_end_object(&page->context->json);
}

/* The result is never stored, so it can have the text itself, and its size is then known. */
static void put_note(struct request_context *context, const char *key, uint64_t note)
{
    json_put_string(result_key(context, key),
                    context->environment->read_note(context->owner, note));
}

static void put_gamer(struct export_page *page, const char *kind, gamer_id gamer)
{
    if (!begin_item(page, kind)) return;
    result_gamertag(page->context, "gamertag", gamer);
    end_item(page);
}

static void put_account(struct export_page *page)
{
    struct request_context *context = page->context;
    const struct account_event *account = account_of(context, context->caller);
    if (begin_item(page, "account")) {
        result_identity(context, account);
        result_privileges(context, account);
        json_put_bool(result_key(context, "offBoards"), account->is_off_boards);
        handle_profile_game_defaults(context);
        result_ways_in(context);
        end_item(page);
    }
    const struct former_gamertag_event *former = NULL;
    FOR_EACH_ROW (former,
                  SOME_ROWS(context->tables, former_gamertag, of_gamer, .gamer = account->gamer))
        put_gamer(page, "formerGamertag", former->holder);
    const struct account_login_event *login = NULL;
    FOR_EACH_ROW (login, SOME_ROWS(context->tables, account_login, of_gamer,
                                   .gamer = account->gamer, .is_subject = true)) {
        if (!begin_item(page, "tokenSubject")) continue;
        put_note(context, "issuerAndSubject", login->note);
        end_item(page);
    }
}

static void put_messages(struct export_page *page, const char *kind, struct walker messages)
{
    struct request_context *context = page->context;
    const struct message_event *it = NULL;
    FOR_EACH_ROW (it, messages) {
        if (!begin_item(page, kind)) continue;
        result_gamertag(context, "gamertag", it->gamer == context->caller ? it->sender : it->gamer);
        put_note(context, "text", it->note);
        json_put_int(result_key(context, "created"), it->created);
        end_item(page);
    }
}

/* Reports about the player are other people's words, and are left out. */
static void put_reports(struct export_page *page)
{
    struct request_context *context = page->context;
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, player_report, from, .gamer = context->caller)) {
        if (!begin_item(page, "reportSent")) continue;
        result_gamertag(context, "gamertag", it->other);
        put_note(context, "text", it->note);
        json_put_int(result_key(context, "created"), it->created);
        end_item(page);
    }
}

static void put_people(struct export_page *page)
{
    struct request_context *context = page->context;
    const struct tables *tables = context->tables;
    gamer_id gamer = context->caller;
    const struct friend_edge_event *edge = NULL;
    FOR_EACH_ROW (edge, SOME_ROWS(tables, friend_edge, from, .gamer = gamer))
        put_gamer(page, has_edge(context, edge->other, gamer) ? "friend" : "friendRequestSent",
                  edge->other);
    FOR_EACH_ROW (edge, SOME_ROWS(tables, friend_edge, to, .other = gamer)) {
        if (!has_edge(context, gamer, edge->gamer))
            put_gamer(page, "friendRequestReceived", edge->gamer);
    }
    const struct block_event *block = NULL;
    FOR_EACH_ROW (block, SOME_ROWS(tables, block, from, .gamer = gamer))
        put_gamer(page, "blocked", block->other);
    const struct review_event *review = NULL;
    FOR_EACH_ROW (review, SOME_ROWS(tables, review, from, .gamer = gamer))
        put_gamer(page, review->avoids ? "avoided" : "preferred", review->other);
    put_reports(page);
    put_messages(page, "messageReceived", SOME_ROWS(tables, message, to, .gamer = gamer));
    put_messages(page, "messageSent", SOME_ROWS(tables, message, from, .sender = gamer));
}

static void put_awards(struct export_page *page, const struct awards *awards)
{
    struct request_context *context = page->context;
    uint32_t number = awards_latest(awards, context->caller);
    for (; number != NO_ITEM; number = awards->all.items[number].earlier) {
        const struct award *award = &awards->all.items[number];
        if (!begin_item(page, "award")) continue;
        json_put_string(result_key(context, "key"), keyed_index_key(&awards->keyed_index, number));
        json_put_int(result_key(context, "earned"), unix_seconds(award->earned));
        json_put_bool(result_key(context, "revoked"), award->is_revoked);
        end_item(page);
    }
}

static void put_stats(struct export_page *page, const struct stats *stats)
{
    struct request_context *context = page->context;
    uint32_t number = stats_latest(stats, context->caller);
    for (; number != NO_ITEM; number = stats->earlier.items[number]) {
        const struct tally *total = &stats->all.items[number];
        if (!begin_item(page, "stat")) continue;
        json_put_string(result_key(context, "name"), keyed_index_key(&stats->keyed_index, number));
        json_begin_object(result_key(context, "total"));
        json_put_stat_members(&context->json, total->kind, total->value);
        json_end_object(&context->json);
        end_item(page);
    }
}

static void put_ratings(struct export_page *page, const struct boards *boards)
{
    struct request_context *context = page->context;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        uint32_t row = board_find(board, context->caller);
        if (row == NO_ITEM || !begin_item(page, "rating")) continue;
        json_put_string(result_key(context, "board"), names_get(&boards->keys, board->key));
        json_put_int(result_key(context, "mode"), board->mode);
        playlog_ticks start = season_first_day(board->rule.season, board->season) * TICKS_PER_DAY;
        if (board->rule.season != SEASON_NONE)
            json_put_int(result_key(context, "seasonStart"), unix_seconds(start));
        json_put_int(result_key(context, "rating"), board_rating(board, row));
        struct result_place place = result_place(context);
        json_put_columns(result_key(context, "columns"), board_columns(board, row));
        if (!result_keep_within(context, place, PAGE_SIZE_MAX))
            json_put_bool(result_key(context, "columnsTooLarge"), true);
        end_item(page);
    }
}

static void put_title(struct export_page *page, uint32_t number)
{
    struct request_context *context = page->context;
    const struct state *title = service_title(context->state->service, number);
    page->title = FIND_ROW(context->tables, title, .number = number)->id;
    put_awards(page, &title->awards);
    put_stats(page, &title->stats);
    put_ratings(page, &title->boards);

    const struct rich_presence_event *presence =
        FIND_ROW(context->tables, rich_presence, .gamer = context->caller, .title = number);
    if (presence && begin_item(page, "presence")) {
        put_note(context, "text", presence->note);
        end_item(page);
    }
    const struct upload_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, upload, of_gamer, .title = number,
                                .gamer = context->caller)) {
        if (!begin_item(page, "upload")) continue;
        json_put_string(result_key(context, "upload"), it->id);
        json_put_text(result_key(context, "purpose"), upload_kind_words.words[it->kind]);
        json_put_uint(result_key(context, "size"), it->size);
        json_put_int(result_key(context, "created"), it->created);
        end_item(page);
    }
}

static void put_avatar(struct export_page *page)
{
    struct request_context *context = page->context;
    const struct served_avatar_event *row =
        FIND_ROW(context->tables, served_avatar, .gamer = context->caller);
    if (!row || !begin_item(page, "avatar")) return;
    struct description description = description_of(row->description);
    if (row->avatar.size > 0) json_put_hex(result_key(context, "flatAvatar"), row->avatar);
    if (description_format(&description) != 0) result_description(context, &description);
    end_item(page);
}

enum wire_code handle_playlog_export(struct request_context *context)
{
    struct export_page page = {context, .start = COUNT_IN(context, start)};
    json_begin_array(result_key(context, "items"));
    put_account(&page);
    put_avatar(&page);
    put_people(&page);
    for (uint32_t title = 1; title <= context->state->service->titles.count; title++)
        put_title(&page, title);
    json_end_array(&context->json);
    if (page.next > 0) json_put_uint(result_key(context, "next"), page.next);
    return CODE_OK;
}
