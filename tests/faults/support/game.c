#include "tests/faults/support/game.h"

#include "engine/history/verify.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>

playlog_options game_options(const char *store)
{
    return (playlog_options){
        .size = sizeof(playlog_options), .store_directory = store, .title_directory = "."};
}

playlog_client *game_open(const char *store)
{
    playlog_error error;
    playlog_options options = game_options(store);
    playlog_client *client = NULL;
    require_ok(playlog_open(&options, &client, &error));
    return client;
}

void game_close(playlog_client *client)
{
    playlog_result result = playlog_close(client);
    require(result == PLAYLOG_OK, "closing gave %s", playlog_result_name(result));
}

playlog_gamer game_sign_in(playlog_client *client, const char *gamertag)
{
    playlog_gamer gamer = 0;
    require_call(client, playlog_sign_in(client, PLAYLOG_ANY_PLAYER, gamertag, &gamer));
    return gamer;
}

playlog_result game_rate_bulky(playlog_client *client, playlog_gamer gamer, size_t size)
{
    static _Thread_local char noise[PLAYLOG_COLUMN_BYTES_MAX];
    random_bytes(noise, size);
    for (size_t i = 0; i < size; i++)
        noise[i] = (char)(' ' + (noise[i] & 0x3f));
    playlog_column ghost = {
        .name = "ghost", .type = PLAYLOG_COLUMN_STRING, .data = noise, .size = size};
    playlog_rating rating = {.board = "bulky", .columns = &ghost, .column_count = 1};
    return playlog_rate(client, gamer, &rating);
}

void count_notices(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct notice_counts *counts = user;
    if (notice->kind == PLAYLOG_NOTICE_AWARDED) counts->awards++;
    if (notice->kind != PLAYLOG_NOTICE_PROBLEM) return;
    require(notice->result != PLAYLOG_OK && notice->message[0], "a problem has no name");
    counts->problems++;
}

struct name numbered(const char *prefix, uint32_t number)
{
    struct name name;
    (void)snprintf(name.text, sizeof name.text, "%s%" PRIu32, prefix, number);
    return name;
}

void inspection_start(struct inspection *inspection, const char *store,
                      const struct digest *former_head)
{
    playlog_error error;
    struct verification verification;
    *inspection = (struct inspection){0};
    require_ok(log_open(store, LOG_EXISTING, &inspection->log, &error));
    require_ok(verify_log(inspection->log, former_head, &verification, &error));
    require(!former_head || verification.found_wanted, "acknowledged commits are missing");
    require(!verification.has_bad_snapshot, "a snapshot differs from the log");
    require_ok(log_read_head(inspection->log, &inspection->head, &error));
    struct history history = {.log = inspection->log, .uses_snapshots = true};
    require_ok(history_load(&history, LOG_END, &inspection->state, &error));
}

void inspection_end(struct inspection *inspection)
{
    state_free(&inspection->state);
    log_close(inspection->log);
}

void require_award(const struct inspection *inspection, const char *gamertag, const char *key)
{
    gamer_id gamer = names_find(&inspection->state.gamers, span_of(gamertag));
    require(gamer && awards_find(&inspection->state.awards, gamer, span_of(key)),
            "the acknowledged award %s of %s is missing", key, gamertag);
}

void declare_sum_board(void)
{
    put_file("GamerServices/Leaderboards.json", span_of("[{\"key\": \"sum\", \"keep\": \"sum\"}]"));
}

const playlog_rating one_point = {.board = "sum", .rating = 1};

int64_t stored_sum(struct inspection *inspection, const char *gamertag)
{
    struct boards *boards = &inspection->state.boards;
    gamer_id gamer = names_find(&inspection->state.gamers, span_of(gamertag));
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        if (!span_equal(names_get(&boards->keys, board->key), span_of("sum"))) continue;
        for (uint32_t row = 0; row < board->rows.count; row++) {
            if (board_gamer(board, row) == gamer) return board_rating(board, row);
        }
    }
    return 0;
}

uint64_t log_file_size(const char *store)
{
    playlog_error error;
    struct path data;
    require_ok(path_format(&data, &error, "%s/data.mdb", store));
    return file_status(data.text).size;
}
