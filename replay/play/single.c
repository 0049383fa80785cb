/* Sessions of one call: the commands award, rate and stat. */
#include "engine/client/client.h"
#include "replay/commands.h"
#include "replay/play/columns.h"
#include "replay/store/writing.h"

#include <inttypes.h>

struct lone_player {
    playlog_client *client;
    playlog_gamer gamer;
    playlog_gamer_info info;
};

/* Makes the call and shows its outcome. After a failure, the client has the message. */
typedef playlog_result action(const struct invocation *call, const struct lone_player *player,
                              void *subject);

/* Signs in the gamer of the first argument and runs `act`. The caller has checked the others. */
static playlog_result play_alone(const struct invocation *call, action *act, void *subject,
                                 playlog_error *error)
{
    struct profile profile = {0};
    struct lone_player player = {.info.size = sizeof player.info};
    TRY(writing_open_for(&call->options, call->arguments[0], &player.client, &profile, error));
    playlog_client *client = player.client;
    if (playlog_has_service(client)) {
        error_format(error, PLAYLOG_NOT_SUPPORTED,
                     "an endpoint is configured, and this command is for local profiles; add "
                     "--offline, or sign an account in with `playlog run`");
        return writing_close(client, PLAYLOG_NOT_SUPPORTED, error);
    }
    playlog_result result =
        playlog_sign_in(client, PLAYLOG_ANY_PLAYER, profile.gamertag, &player.gamer);
    if (result == PLAYLOG_OK) result = playlog_get_gamer(client, player.gamer, &player.info);
    if (result == PLAYLOG_OK) result = act(call, &player, subject);
    return writing_close(client, writing_explain(client, result, error), error);
}

static playlog_result check_key(const char *what, const char *key, playlog_error *error)
{
    if (is_valid_key(span_of(key))) return PLAYLOG_OK;
    return fail_usage(error, "%s must be 1 to %d bytes of UTF-8", what, PLAYLOG_KEY_MAX);
}

static playlog_result award(const struct invocation *call, const struct lone_player *player,
                            void *unused)
{
    (void)unused;
    const char *key = call->arguments[1];
    playlog_operation operation = 0;
    playlog_completion completion;
    TRY(playlog_begin_award(player->client, player->gamer, key, NULL, NULL, &operation));
    TRY(playlog_wait(player->client, operation, &completion));

    const char *gamertag = player->info.gamertag;
    if (completion.changed)
        print_line(GOOD, "%s has earned %s", gamertag, key);
    else
        print_line(PLAIN, "%s was awarded %s before; nothing has changed", gamertag, key);
    begin_object(NULL);
    emit(text, "gamertag", gamertag);
    emit(text, "key", key);
    emit(bool, "awarded", completion.changed);
    end_object();
    return PLAYLOG_OK;
}

playlog_result command_award(const struct invocation *call, playlog_error *error)
{
    TRY(check_key("KEY", call->arguments[1], error));
    return play_alone(call, award, NULL, error);
}

static void show_rank(const char *gamertag, const playlog_page *page, bool changed)
{
    begin_object(NULL);
    emit(text, "gamertag", gamertag);
    emit(text, "board", page->query->board);
    emit(int, "mode", page->query->mode);
    emit(bool, "changed", changed);
    if (page->count > 0) {
        const playlog_entry *entry = page->entries[0];
        emit(int, "rating", entry->rating);
        emit(uint, "rank", entry->rank);
        print_line(changed ? GOOD : PLAIN, "%s %s %s on %s, at rank %" PRIu32, gamertag,
                   changed ? "now has" : "keeps", entry->rating_text, page->title, entry->rank);
    } else {
        print_line(PLAIN, "The rating is saved, but %s has no row in this season", gamertag);
    }
    end_object();
}

static playlog_result rate(const struct invocation *call, const struct lone_player *player,
                           void *subject)
{
    (void)call;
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
    show_rank(gamertag, page, completion.changed);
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
    struct weighted reported;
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

static void show_stat(const char *gamertag, const char *name, struct decimal value,
                      struct span unlocked)
{
    print_line(PLAIN, "%s has %s at %s", gamertag, name, decimal_text(value).text);
    begin_object(NULL);
    emit(text, "gamertag", gamertag);
    emit(text, "name", name);
    emit(decimal, "value", value);
    begin_array("unlocked");
    for (struct reader keys = reader_of(unlocked); keys.left > 0;) {
        struct span key = get_span(&keys);
        print_line(GOOD, "%s has earned %.*s", gamertag, SPAN_PRINT(key));
        emit(string, NULL, key);
    }
    end_array();
    end_object();
}

static playlog_result report_stat(const struct invocation *call, const struct lone_player *player,
                                  void *subject)
{
    struct stat_change *change = subject;
    playlog_client *client = player->client;
    const char *name = call->arguments[1];
    struct decimal value = {0};
    TRY(playlog_subscribe(client, note_unlock, change));
    TRY(client_report_stat(client, player->gamer, name, call->options.kind, change->reported));
    TRY(playlog_flush(client));
    TRY(client_get_stat(client, player->gamer, name, &value));
    if (change->unlocked.failed) output_fail_no_memory();
    show_stat(player->info.gamertag, name, value, buffer_span(&change->unlocked));
    return PLAYLOG_OK;
}

playlog_result command_stat(const struct invocation *call, playlog_error *error)
{
    TRY(check_key("NAME", call->arguments[1], error));
    struct stat_change change = {.reported.weight = decimal_of(1)};
    TRY(parse_decimal("VALUE", span_of(call->arguments[2]), &change.reported.number, error));
    const char *weight = call->options.weight;
    if (weight) {
        TRY(parse_decimal("--weight", span_of(weight), &change.reported.weight, error));
        TRY(check_weight("--weight", call->options.kind, change.reported.weight, error));
    }
    playlog_result result = play_alone(call, report_stat, &change, error);
    buffer_free(&change.unlocked);
    return result;
}
