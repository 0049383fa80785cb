#include "tests/compatibility/recorded_game.h"

#include <inttypes.h>
#include <string.h>

enum {
    SOLO_FRAMES = 80,
    PACKETS = 12,
};

#define TELL(game, format, ...) \
    (void)fprintf((game)->transcript, "%" PRIu32 " " format "\n", (game)->frame, __VA_ARGS__)

/* Makes the call, and writes down its result. */
#define CALL(game, function, ...) \
    tell_result((game), #function, playlog_##function((game)->client, __VA_ARGS__))

static void tell_result(struct recorded_game *game, const char *function, playlog_result result)
{
    TELL(game, "%s: %s", function, playlog_result_name(result));
}

static uint8_t roll(struct recorded_game *game)
{
    game->dice = game->dice * 1664525 + 1013904223;
    uint8_t value = (uint8_t)(game->dice >> 24);
    (void)playlog_replayable(game->client, "roll", &value, sizeof value);
    return value;
}

static void show_board(struct recorded_game *game, const char *board)
{
    playlog_page *page = NULL;
    CALL(game, read_board, &(playlog_query){.size = sizeof(playlog_query), .board = board}, &page);
    for (uint32_t i = 0; page && i < page->count; i++) {
        const playlog_entry *entry = page->entries[i];
        TELL(game, "  %" PRIu32 " %s %s", entry->rank, entry->gamertag, entry->rating_text);
    }
    playlog_free(page);
}

static void show_achievements(struct recorded_game *game)
{
    playlog_achievements *list = NULL;
    CALL(game, get_achievements, game->gamer, &list);
    for (uint32_t i = 0; list && i < list->count; i++)
        TELL(game, "  %s earned=%d", list->items[i]->key, list->items[i]->earned);
    playlog_free(list);
}

static void on_done(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    struct recorded_game *game = user;
    TELL(game, "done: %s changed=%d queued=%d rating=%" PRId64,
         playlog_result_name(completion->result), completion->changed, completion->queued,
         completion->rating);
}

static void on_answer(playlog_client *client, const playlog_completion *completion, void *user)
{
    (void)client;
    struct recorded_game *game = user;
    const playlog_answer *answer = completion->object;
    TELL(game, "answer: %d '%s'", (int)answer->button, answer->text);
}

static void on_notice(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct recorded_game *game = user;
    if (notice->result == PLAYLOG_REPLAY_ENDED) return;
    TELL(game, "notice %d: %s '%s' '%s'", (int)notice->kind, playlog_result_name(notice->result),
         notice->gamertag, notice->key);
    playlog_rating lap = {.board = "lap", .rating = INT64_C(1000) * notice->gamertag[0]};
    playlog_rating duel = {.board = "duel", .rating = notice->gamertag[0]};
    if (notice->kind == PLAYLOG_NOTICE_WRITE_UNARBITRATED)
        CALL(game, match_rate, notice->member, &lap);
    if (notice->kind == PLAYLOG_NOTICE_WRITE_ARBITRATED)
        CALL(game, match_report, notice->member, &duel);
    if (notice->kind == PLAYLOG_NOTICE_GAME_STARTED) game->is_playing = true;
    if (notice->kind == PLAYLOG_NOTICE_GAME_ENDED) game->is_playing = false;
    if (notice->kind == PLAYLOG_NOTICE_REPORTED || notice->kind == PLAYLOG_NOTICE_PROBLEM)
        game->is_over = true;
}

static void play_solo(struct recorded_game *game)
{
    playlog_message_box box = {sizeof box, 0, "Harbour", "Set sail?", {"Yes", "No"}, 0, 0};
    playlog_keyboard keyboard = {sizeof keyboard, .title = "Name the boat", .text = "Tern"};
    playlog_column wind = {.name = "wind", .type = PLAYLOG_COLUMN_DOUBLE, .real = 4.5};
    playlog_rating lap = {"lap", .rating = 80000 + roll(game), .columns = &wind, .column_count = 1};
    if (game->frame == 1) CALL(game, sign_in, 0, "Ada", &game->gamer);
    if (game->frame == 3) CALL(game, begin_message_box, &box, on_answer, game, NULL);
    if (game->frame == 10) CALL(game, begin_keyboard, &keyboard, on_answer, game, NULL);
    if (game->frame == 20) CALL(game, begin_award, game->gamer, "third", on_done, game, NULL);
    if (game->frame == 21) CALL(game, award, game->gamer, "misspelt");
    if (game->frame == 22) CALL(game, mark, "open water");
    if (game->frame == 23) CALL(game, set_presence, game->gamer, PLAYLOG_PRESENCE_LEVEL, 2);
    if (game->frame == 30) CALL(game, show_page, 0, PLAYLOG_PAGE_LEADERBOARDS);
    if (game->frame % 8 == 0) CALL(game, begin_rate, game->gamer, &lap, on_done, game, NULL);
    if (game->frame % 4 == 0)
        CALL(game, report_stat, game->gamer, "miles", PLAYLOG_STAT_SUM, roll(game) % 32);
    game->is_over = game->frame == SOLO_FRAMES;
}

static void enter_match(struct recorded_game *game)
{
    playlog_match_options ranked = {.size = sizeof ranked, .kind = PLAYLOG_MATCH_RANKED};
    bool is_host = game->role == RECORDED_HOST;
    CALL(game, sign_in_account, 0, is_host ? "Pell" : "Ivo", "tide-and-timber", &game->gamer);
    CALL(game, begin_award, game->gamer, "first", on_done, game, NULL);
    if (is_host) {
        CALL(game, create_match, &ranked);
        return;
    }
    playlog_listings *found = NULL;
    CALL(game, find_matches, &ranked, &found);
    if (found && found->count > 0) CALL(game, join_match, found->items[0]->id, &ranked);
    playlog_free(found);
}

static void trade_packets(struct recorded_game *game)
{
    playlog_packet packet;
    while (playlog_receive(game->client, game->gamer, &packet) == PLAYLOG_OK && packet.sender) {
        TELL(game, "packet from %d: %d", (int)packet.sender, *(const uint8_t *)packet.data);
        game->packets_received++;
    }
    if (game->is_playing && game->packets_sent < PACKETS) {
        uint8_t move = roll(game);
        CALL(game, send, game->gamer, 0, PLAYLOG_RELIABLE, &move, sizeof move);
        game->packets_sent++;
    }
}

static void steer_match(struct recorded_game *game)
{
    playlog_match *match = NULL;
    if (playlog_get_match(game->client, &match) != PLAYLOG_OK) return;
    if (match->state == PLAYLOG_MATCH_LOBBY && match->count == 2 && game->packets_sent == 0)
        tell_result(game, "start_game", playlog_start_game(game->client));
    if (match->state == PLAYLOG_MATCH_PLAYING && game->packets_received == 2 * PACKETS)
        tell_result(game, "end_game", playlog_end_game(game->client));
    playlog_free(match);
}

static void play_match(struct recorded_game *game)
{
    if (game->frame == 1) enter_match(game);
    trade_packets(game);
    if (game->role == RECORDED_HOST) steer_match(game);
}

void recorded_game_frame(struct recorded_game *game)
{
    if (++game->frame == 1) CALL(game, subscribe, on_notice, game);
    playlog_update(game->client);
    if (game->role == RECORDED_SOLO)
        play_solo(game);
    else
        play_match(game);
    if (!game->is_over) return;
    tell_result(game, "flush", playlog_flush(game->client));
    show_achievements(game);
    show_board(game, "lap");
}
