/* Sessions of one call: the commands award, rate and stat. */
#include "io/files/characters.h"
#include "replay/commands.h"
#include "replay/output/output.h"
#include "replay/play/columns.h"
#include "replay/store/writing.h"

#include <inttypes.h>

struct player {
    playlog_client *client;
    playlog_gamer gamer;
    playlog_gamer_info info;
};

/* Makes the call and prints its outcome. The client has the message of a failure. */
typedef playlog_result action(const struct invocation *call, const struct player *player,
                              void *subject);

/* The first argument is the gamertag. The others have been checked. */
static playlog_result play_alone(const struct invocation *call, action *act, void *subject,
                                 playlog_error *error)
{
    const char *gamertag = call->arguments[0];
    if (!is_profile_name(span_of(gamertag)))
        return fail(error, PLAYLOG_INVALID_GAMERTAG, "the gamertag %s is not " PROFILE_NAME_RULE,
                    json_quote(span_of(gamertag)).text);

    struct player player = {.info.size = sizeof player.info};
    TRY(writing_open(&call->options, &player.client, error));
    playlog_client *client = player.client;
    if (playlog_has_service(client)) {
        error_format(error, PLAYLOG_NOT_SUPPORTED,
                     "an endpoint is configured, and this command is for local profiles; add "
                     "--offline, or sign an account in with `playlog run`");
        return writing_close(client, PLAYLOG_NOT_SUPPORTED, error);
    }
    playlog_result result = playlog_sign_in(client, PLAYLOG_ANY_PLAYER, gamertag, &player.gamer);
    if (result == PLAYLOG_OK) result = playlog_get_gamer(client, player.gamer, &player.info);
    if (result == PLAYLOG_OK) result = act(call, &player, subject);
    return writing_close(client, writing_explain(client, result, error), error);
}

static playlog_result check_key(const char *what, const char *key, playlog_error *error)
{
    if (key[0] != '\0' && is_storable_key(span_of(key))) return PLAYLOG_OK;
    return fail_usage(error, "%s must be 1 to %d bytes of UTF-8", what, PLAYLOG_KEY_MAX);
}

/* Leaves its object open. */
static struct json_writer *begin_outcome(const struct player *player)
{
    struct json_writer *json = begin_document();
    json_begin_object(json);
    json_put_text(json_key(json, "gamertag"), player->info.gamertag);
    return json;
}

static void end_outcome(struct json_writer *json)
{
    json_end_object(json);
    end_document();
}

static playlog_result award(const struct invocation *call, const struct player *player,
                            void *unused)
{
    (void)unused;
    const char *key = call->arguments[1];
    playlog_operation operation = 0;
    playlog_completion completion;
    TRY(playlog_begin_award(player->client, player->gamer, key, NULL, NULL, &operation));
    TRY(playlog_wait(player->client, operation, &completion));

    if (call->options.json) {
        struct json_writer *json = begin_outcome(player);
        json_put_text(json_key(json, "key"), key);
        json_put_bool(json_key(json, "awarded"), completion.changed);
        end_outcome(json);
    } else if (completion.changed) {
        print_line(GOOD, "%s has earned %s", player->info.gamertag, key);
    } else {
        print_line(PLAIN, "%s was awarded %s before; nothing has changed", player->info.gamertag,
                   key);
    }
    return PLAYLOG_OK;
}

playlog_result command_award(const struct invocation *call, playlog_error *error)
{
    TRY(check_key("KEY", call->arguments[1], error));
    return play_alone(call, award, NULL, error);
}

static void print_standing(const struct invocation *call, const struct player *player,
                           const playlog_page *page, bool changed)
{
    const char *gamertag = player->info.gamertag;
    const playlog_entry *entry = page->count > 0 ? page->entries[0] : NULL;
    if (call->options.json) {
        struct json_writer *json = begin_outcome(player);
        json_put_text(json_key(json, "board"), page->query->board);
        json_put_int(json_key(json, "mode"), page->query->mode);
        json_put_bool(json_key(json, "changed"), changed);
        if (entry) json_put_int(json_key(json, "rating"), entry->rating);
        if (entry) json_put_uint(json_key(json, "rank"), entry->rank);
        end_outcome(json);
    } else if (entry) {
        print_line(changed ? GOOD : PLAIN, "%s %s %s on %s, at rank %" PRIu32, gamertag,
                   changed ? "now has" : "keeps", entry->rating_text, page->title, entry->rank);
    } else {
        print_line(PLAIN, "The rating is saved, but %s has no row in this season", gamertag);
    }
}

static playlog_result rate(const struct invocation *call, const struct player *player,
                           void *subject)
{
    const playlog_rating *rating = subject;
    playlog_operation operation = 0;
    playlog_completion completion;
    TRY(playlog_begin_rate(player->client, player->gamer, rating, NULL, NULL, &operation));
    TRY(playlog_wait(player->client, operation, &completion));

    const char *gamertag = player->info.gamertag;
    playlog_query query = {
        .size = sizeof query,
        .board = rating->board,
        .mode = rating->mode,
        .scope = PLAYLOG_SCOPE_LIST,
        .gamertags = &gamertag,
        .gamertag_count = 1,
    };
    playlog_page *page = NULL;
    TRY(playlog_read_board(player->client, &query, &page));
    print_standing(call, player, page, completion.changed);
    playlog_free(page);
    return PLAYLOG_OK;
}

playlog_result command_rate(const struct invocation *call, playlog_error *error)
{
    playlog_rating rating = {.board = call->arguments[1], .mode = call->options.mode};
    TRY(check_key("BOARD", rating.board, error));
    TRY(parse_integer("RATING", span_of(call->arguments[2]), INT64_MIN, INT64_MAX, &rating.rating,
                      error));

    struct json_document document;
    struct column_list columns;
    playlog_result result = columns_from_texts(&call->options.columns, &document, &columns, error);
    if (result == PLAYLOG_OK) {
        rating.columns = columns.items;
        rating.column_count = columns.count;
        result = play_alone(call, rate, &rating, error);
    }
    json_document_free(&document);
    return result;
}

struct stat_change {
    int64_t reported;
    struct buffer unlocked; /* keys, each as put_span writes it */
};

static void note_unlock(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct stat_change *change = user;
    if (notice->kind == PLAYLOG_NOTICE_AWARDED && notice->gamer != 0 &&
        notice->source == PLAYLOG_SOURCE_RULE)
        put_span(&change->unlocked, span_of(notice->key));
}

static void print_stat(const struct invocation *call, const struct player *player, int64_t value,
                       struct span unlocked)
{
    const char *name = call->arguments[1];
    struct reader keys = reader_of(unlocked);
    if (call->options.json) {
        struct json_writer *json = begin_outcome(player);
        json_put_text(json_key(json, "name"), name);
        json_put_int(json_key(json, "value"), value);
        json_begin_array(json_key(json, "unlocked"));
        while (keys.left > 0)
            json_put_string(json, get_span(&keys));
        json_end_array(json);
        end_outcome(json);
        return;
    }
    print_line(PLAIN, "%s has %s at %" PRId64, player->info.gamertag, name, value);
    while (keys.left > 0) {
        struct span key = get_span(&keys);
        print_line(GOOD, "%s has earned %.*s", player->info.gamertag, SPAN_PRINT(key));
    }
}

static playlog_result report_stat(const struct invocation *call, const struct player *player,
                                  void *subject)
{
    struct stat_change *change = subject;
    playlog_client *client = player->client;
    const char *name = call->arguments[1];
    int64_t value = 0;
    TRY(playlog_subscribe(client, note_unlock, change));
    TRY(playlog_report_stat(client, player->gamer, name, call->options.kind, change->reported));
    TRY(playlog_flush(client));
    TRY(playlog_get_stat(client, player->gamer, name, &value));
    if (change->unlocked.failed) output_fail_no_memory();
    print_stat(call, player, value, buffer_span(&change->unlocked));
    return PLAYLOG_OK;
}

playlog_result command_stat(const struct invocation *call, playlog_error *error)
{
    struct span name = span_of(call->arguments[1]);
    if (!is_identifier(name))
        return fail_usage(error, "NAME must be " IDENTIFIER_RULE ", not %s", json_quote(name).text);
    struct stat_change change = {0};
    TRY(parse_integer("VALUE", span_of(call->arguments[2]), INT64_MIN, INT64_MAX, &change.reported,
                      error));
    playlog_result result = play_alone(call, report_stat, &change, error);
    buffer_free(&change.unlocked);
    return result;
}
