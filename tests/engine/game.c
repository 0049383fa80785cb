#include "tests/engine/game.h"

#include "engine/client/client.h"
#include "engine/history/walk.h"
#include "tests/history/store.h"
#include "tests/io/net/fast_clock.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static playlog_error error;

PRINTF_LIKE(2, 0)
static void append_list(char text[GAME_TEXT_SIZE], const char *format, va_list values)
{
    size_t used = strlen(text);
    int added = vsnprintf(text + used, GAME_TEXT_SIZE - used, format, values);
    cr_assert(added >= 0 && (size_t)added < GAME_TEXT_SIZE - used, "too long: %.200s", text);
}

PRINTF_LIKE(2, 3)
static void append(char text[GAME_TEXT_SIZE], const char *format, ...)
{
    va_list values;
    va_start(values, format);
    append_list(text, format, values);
    va_end(values);
}

void game_note(struct game *game, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    append_list(game->heard, format, values);
    va_end(values);
}

void game_write(const char *path, const char *json)
{
    char *text = strdup(json);
    cr_assert(text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text(path, text);
    free(text);
}

static playlog_ticks read_clock(void *user)
{
    const struct game *game = user;
    return game->now;
}

playlog_options game_options(struct game *game)
{
    assert_ok(directory_create("title", &error));
    if (game->now == 0) game->now = GAME_NOON;
    return (playlog_options){
        .size = sizeof(playlog_options),
        .store_directory = GAME_STORE,
        .title_directory = "title",
        .clock = read_clock,
        .clock_user = game,
    };
}

void game_open_with(struct game *game, playlog_options options)
{
    cr_assert_eq(client_open(&options, fast_clock_transport(), &game->client, &error), PLAYLOG_OK,
                 "%s", error.message);
    game->heard[0] = '\0';
    assert_ok(playlog_subscribe(game->client, game_listen, game));
}

void game_open(struct game *game)
{
    game_open_with(game, game_options(game));
}

void game_start(struct game *game)
{
    game_open(game);
    game->gamer = game_sign_in(game, "Pell");
    assert_ok(playlog_flush(game->client));
    game_heard(game);
}

static struct log *open_log(void)
{
    struct log *log = NULL;
    cr_assert_eq(log_open(GAME_STORE, LOG_EXISTING, &log, &error), PLAYLOG_OK, "%s", error.message);
    return log;
}

uint32_t game_assert_all_replay(void)
{
    struct log *log = open_log();
    struct session_list list = {0};
    assert_ok(sessions_list(log, &list, &error));
    uint32_t count = list.all.count;
    for (uint32_t i = 0; i < count; i++)
        assert_replays(log, session_id_hex(&list.all.items[i].id).text);
    session_list_free(&list);
    log_close(log);
    return count;
}

void game_close(struct game *game)
{
    struct hex session = game->client->session_text;
    assert_ok(playlog_close(game->client));
    game->client = NULL;
    struct log *log = open_log();
    assert_replays(log, session.text);
    log_close(log);
}

playlog_gamer game_sign_in(struct game *game, const char *gamertag)
{
    return sign_in(game->client, gamertag);
}

static void note_match(struct game *game, const playlog_notice *notice)
{
    static const char *const words[] = {"joined", "left",   "host",  "started",  "ended",  "closed",
                                        "write",  "report", "skill", "reported", "invited"};
    game_note(game, "%s", words[notice->kind - PLAYLOG_NOTICE_MEMBER_JOINED]);
    if (notice->gamertag[0]) game_note(game, " %s", notice->gamertag);
    if (notice->key[0]) game_note(game, " by %s", notice->key);
    if (notice->result != PLAYLOG_OK) game_note(game, " %s", playlog_result_name(notice->result));
    game_note(game, "%s;", notice->is_leaving ? " leaving" : "");
}

static const char *reason_of(const playlog_notice *notice)
{
    static char text[32];
    cr_assert_neq(notice->message[0], '\0');
    if (notice->reason == PLAYLOG_REASON_PLAYER) return "";
    (void)snprintf(text, sizeof text, " %s", sign_out_reason_words.words[notice->reason]);
    return text;
}

void game_listen(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct game *game = user;
    switch (notice->kind) {
    case PLAYLOG_NOTICE_SIGNED_IN:
        game_note(game, "in %s;", notice->gamertag);
        break;
    case PLAYLOG_NOTICE_SIGNED_OUT:
        game_note(game, "out %s%s;", notice->gamertag, reason_of(notice));
        break;
    case PLAYLOG_NOTICE_SIGN_IN_REFUSED:
        game_note(game, "refused %s as %d%s;", notice->gamertag, notice->player, reason_of(notice));
        break;
    case PLAYLOG_NOTICE_AWARDED:
        game_note(game, "%s %s %s;", notice->source == PLAYLOG_SOURCE_RULE ? "rule" : "award",
                  notice->gamertag, notice->key);
        break;
    case PLAYLOG_NOTICE_PROBLEM:
        error_format(&game->problem, notice->result, "%s", notice->message);
        game_note(game, "problem %s;", playlog_result_name(notice->result));
        break;
    case PLAYLOG_NOTICE_SOCIAL:
        game_note(game, "%s of %s;", notice->key, notice->gamertag);
        break;
    case PLAYLOG_NOTICE_CONNECTION:
        game_note(game, "connection %s;", playlog_result_name(notice->result));
        break;
    case PLAYLOG_NOTICE_CRASHED:
        (void)snprintf(game->crashed, sizeof game->crashed, "%s", notice->key);
        break;
    case PLAYLOG_NOTICE_BUG_REPORT:
        (void)snprintf(game->report, sizeof game->report, "%s", notice->key);
        game_note(game, "report %s %s;", report_state_words.words[notice->report],
                  playlog_result_name(notice->result));
        break;
    default:
        note_match(game, notice);
        break;
    }
}

void game_done(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    struct game *game = user;
    game->completion = *completion;
    game_note(game, "done %s%s;", playlog_result_name(completion->result),
              completion->changed ? " changed" : "");
}

const char *game_heard(struct game *game)
{
    memcpy(game->text, game->heard, sizeof game->text);
    game->heard[0] = '\0';
    return game->text;
}

void game_await(struct game *game, const char *part)
{
    enum {
        TRIES_MAX = 60000,
        PAUSE_US = 1000
    };
    for (int tries = 0; tries < TRIES_MAX && !strstr(game->heard, part); tries++) {
        if (tries > 0) usleep(PAUSE_US);
        playlog_update(game->client);
    }
    assert_contains(game->heard, part);
}

uint64_t game_recorded(const struct game *game)
{
    return game->client->session.sequence;
}

uint32_t game_count_events(enum event_type type)
{
    struct log *log = open_log();
    struct walk walk = {0};
    uint32_t count = 0;
    const struct logged_event *logged = NULL;
    playlog_result result = walk_start(&walk, log, 0, &error);
    while (result == PLAYLOG_OK && (result = walk_next(&walk, &logged, &error)) == PLAYLOG_OK &&
           logged)
        count += logged->event.type == type;
    cr_assert_eq(result, PLAYLOG_OK, "%s", error.message);
    walk_free(&walk);
    log_close(log);
    return count;
}

static struct log_head read_head(void)
{
    struct log *log = open_log();
    struct log_head head;
    assert_ok(log_read_head(log, &head, &error));
    log_close(log);
    return head;
}

uint64_t game_log_position(void)
{
    return read_head().position;
}

uint64_t game_log_bytes(void)
{
    struct log_head head = read_head();
    cr_assert_eq(head.packed_through, 0, "the log has grown enough to be packed");
    return head.loose_bytes;
}

const char *game_earned(struct game *game, playlog_gamer gamer)
{
    playlog_achievements *list = NULL;
    assert_ok(playlog_get_achievements(game->client, gamer, &list));
    game->text[0] = '\0';
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i]->earned) append(game->text, "%s;", list->items[i]->key);
    }
    playlog_free(list);
    return game->text;
}

double game_real_stat(struct game *game, const char *name)
{
    double value = 0;
    assert_ok(playlog_get_real_stat(game->client, game->gamer, name, &value));
    return value;
}

int64_t game_stat(struct game *game, const char *name)
{
    int64_t value = 0;
    assert_ok(playlog_get_stat(game->client, game->gamer, name, &value));
    return value;
}

playlog_result game_rate(struct game *game, const char *gamertag, const char *board, int64_t rating)
{
    bool was_signed_in = session_find_seat(&game->client->session, span_of(gamertag)) != 0;
    playlog_gamer gamer = game_sign_in(game, gamertag);
    playlog_result result =
        playlog_rate(game->client, gamer, &(playlog_rating){.board = board, .rating = rating});
    if (!was_signed_in) assert_ok(playlog_sign_out(game->client, gamer));
    return result;
}

const char *game_rows(struct game *game, playlog_query query)
{
    query.size = sizeof query;
    playlog_page *page = NULL;
    assert_ok(playlog_read_board(game->client, &query, &page));
    game->text[0] = '\0';
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *entry = page->entries[i];
        append(game->text, "%" PRIu32 " %s %s;", entry->rank, entry->gamertag, entry->rating_text);
    }
    playlog_free(page);
    return game->text;
}

const char *game_board(struct game *game, const char *board)
{
    return game_rows(game, (playlog_query){.board = board});
}
