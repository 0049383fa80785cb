/* Several clients on several threads share one store, with all of the library's threads at work. */
#include "engine/client/client.h"
#include "tests/faults/support/game.h"

#include <inttypes.h>
#include <stdio.h>

#define USAGE "races SESSIONS_PER_THREAD"
#define STORE "store"

enum {
    PLAYERS = 4,
    FRAMES = 40,
    FRAME_POINTS = 8,
    /* This replaces a quarter of a million, so that packing and snapshots run beside the frames. */
    MAINTENANCE_ROUND_EVENTS = 16,
};

struct player {
    struct thread thread;
    struct name gamertag;
    uint32_t background_snapshots;
};

static uint32_t sessions;
static atomic_bool is_play_over;

static void play_frames(playlog_client *client, playlog_gamer gamer)
{
    playlog_query query = {.size = sizeof query, .board = "sum"};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t point = 0; point < FRAME_POINTS; point++)
            require_call(client, playlog_begin_rate(client, gamer, &one_point, NULL, NULL, NULL));
        require_call(client, playlog_report_stat(client, gamer, "frames", PLAYLOG_STAT_SUM, 1));
        require_call(client, playlog_begin_read_board(client, &query, NULL, NULL, NULL));
        playlog_update(client);
        if (frame % 10 == 0) require_call(client, game_rate_bulky(client, gamer, BATCH_BYTES));
        pause_ms(1);
    }
}

/* Another handle revokes a rating that was never given, which makes every game refold. */
static void play_through_refold(playlog_client *client, playlog_gamer gamer)
{
    playlog_client *other = game_open(STORE);
    struct input input = {.event.type = EVENT_rating_revocation};
    input.gamertag = seat_name(&client->session, session_seat(&client->session, gamer));
    input.event.rating_revocation.gamer = session_gamer(&other->session, input.gamertag);
    input.event.rating_revocation.board = span_of("sum");
    require_call(other, client_submit(other, &input).result);
    game_close(other);

    do
        require_call(client, playlog_rate(client, gamer, &(playlog_rating){.board = "other"}));
    while (state_needs_history(&client->session.stored));
}

static void play_session(struct player *player, uint32_t session)
{
    playlog_client *client = game_open(STORE);
    struct maintenance *maintenance = &client->live.maintenance;
    uint64_t snapshot_before = maintenance->history.snapshot_position;
    maintenance->round_events = MAINTENANCE_ROUND_EVENTS;
    maintenance->due_at = 0;

    playlog_gamer gamer = game_sign_in(client, player->gamertag.text);
    play_frames(client, gamer);
    if (session == 0) play_through_refold(client, gamer);

    /* However the rounds so far have fallen, this award starts one more. */
    maintenance_finish(maintenance, NULL);
    maintenance->due_at = 0;
    require_call(client, playlog_award(client, gamer, numbered("session", session).text));
    struct name bundle = numbered(player->gamertag.text, session);
    require_call(client, playlog_save_bundle(client, bundle.text, 0));

    maintenance_finish(maintenance, NULL);
    player->background_snapshots += maintenance->history.snapshot_position != snapshot_before;
    game_close(client);
}

static void *play(void *player)
{
    for (uint32_t session = 0; session < sessions; session++)
        play_session(player, session);
    return NULL;
}

static void *inspect(void *unused)
{
    while (!atomic_load(&is_play_over)) {
        pause_ms(50);
        if (log_file_size(STORE) == 0) continue;
        struct inspection inspection;
        inspection_start(&inspection, STORE, NULL);
        inspection_end(&inspection);
    }
    return unused;
}

static void check_outcome(const struct player *players)
{
    struct inspection inspection;
    uint32_t snapshots = 0;
    inspection_start(&inspection, STORE, NULL);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const char *gamertag = players[i].gamertag.text;
        require(stored_sum(&inspection, gamertag) == (int64_t)sessions * FRAMES * FRAME_POINTS,
                "the sum of %s is wrong", gamertag);
        require_award(&inspection, gamertag, numbered("session", sessions - 1).text);
        snapshots += players[i].background_snapshots;
    }
    require(snapshots > 0, "no snapshot was taken in the background");
    require(inspection.head.packed_through > 0, "nothing was packed");
    require(log_file_size(STORE) > FIRST_MAP_BYTES, "the map did not grow; give more sessions");
    printf("%" PRIu32 " sessions on %d threads wrote %" PRIu64 " events in %" PRIu64
           " MiB; %" PRIu32 " took snapshots in the background\n",
           PLAYERS * sessions, PLAYERS, inspection.head.position, log_file_size(STORE) >> 20,
           snapshots);
    inspection_end(&inspection);
}

int main(int count, char **arguments)
{
    if (count != 2) program_usage(USAGE);
    sessions = count_argument(arguments[1], USAGE);
    program_start();
    declare_sum_board();

    playlog_error error;
    struct thread inspector;
    struct player players[PLAYERS];
    require_ok(thread_start(&inspector, inspect, NULL, &error));
    for (uint32_t i = 0; i < PLAYERS; i++) {
        players[i] = (struct player){.gamertag = numbered("Racer", i)};
        require_ok(thread_start(&players[i].thread, play, &players[i], &error));
    }
    for (uint32_t i = 0; i < PLAYERS; i++)
        thread_join(&players[i].thread);
    atomic_store(&is_play_over, true);
    thread_join(&inspector);
    check_outcome(players);
    return program_finish();
}
