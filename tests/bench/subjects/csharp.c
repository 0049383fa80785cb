/* Calls through XNA's classes, beside the same calls in C. engine/bindings/csharp/Bench has those.
 */
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/scratch.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"

#include <stdlib.h>

#define COST_FILE "cost"

/* The C# side has the same three. */
enum {
    ROUNDS = 9,
    PACKET_SIZE = 64,
    PACKETS_A_FRAME = 10,
};

static const char *const works[] = {
    [CSHARP_IDLE] = "idle",   [CSHARP_IDLE_BYTES] = "idle-bytes", [CSHARP_REPEAT] = "repeat",
    [CSHARP_AWARD] = "award", [CSHARP_BEGIN] = "begin",           [CSHARP_PACKET] = "packet",
};

static double cost_in_csharp(const char *runtime, const char *program, const struct work *work)
{
    char count[16];
    (void)snprintf(count, sizeof count, "%u", (unsigned)work->count);
    const char *const command[] = {runtime, program, works[work->variant], count, NULL};
    if (!process_wait(process_start(command, COST_FILE)).succeeded)
        die("%s failed; ./dev bench builds it", program);

    char line[64];
    FILE *output = fopen(COST_FILE, "r");
    if (!output || !fgets(line, sizeof line, output)) die("%s printed no cost", program);
    (void)fclose(output);
    return strtod(line, NULL);
}

/* Packets arrive in the next update, so the last of a frame's does that, and receives them all. */
static void echo_packet(struct game *game, uint32_t number)
{
    static const char data[PACKET_SIZE];
    MUST(playlog_send(game->client, game->player, PLAYLOG_ALL_MEMBERS, PLAYLOG_RELIABLE, data,
                      sizeof data));
    if ((number + 1) % PACKETS_A_FRAME != 0) return;
    playlog_update(game->client);
    for (uint32_t i = 0; i < PACKETS_A_FRAME; i++) {
        playlog_packet packet;
        MUST(playlog_receive(game->client, game->player, &packet));
        must_agree("a packet's size", packet.size, sizeof data);
    }
}

static double time_round(struct game *game, const struct work *work, uint32_t first,
                         const struct action *awards)
{
    int64_t start_ns = clock_steady_ns();
    for (uint32_t i = 0; i < work->count; i++) {
        if (work->variant == CSHARP_PACKET)
            echo_packet(game, first + i);
        else if (work->variant == CSHARP_BEGIN)
            game_begin(game, &awards[i]);
        else
            MUST(playlog_award(game->client, game->player, awards[i].name.text));
    }
    return ns_since(start_ns) / work->count;
}

static double cost_in_c(const struct work *work)
{
    title_write_board("latest");
    struct game game = game_open();
    game_sign_in(&game, PLAYER);
    playlog_match_options local = {sizeof local, .kind = PLAYLOG_MATCH_LOCAL};
    if (work->variant == CSHARP_PACKET) MUST(playlog_create_match(game.client, &local));

    double costs[ROUNDS];
    struct action *awards = must_allocate(work->count, sizeof *awards);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        MUST(playlog_flush(game.client));
        playlog_update(game.client);
        for (uint32_t i = 0; i < work->count; i++)
            awards[i] = work_action(work, ACTION_AWARD, round * work->count + i);
        costs[round] = time_round(&game, work, round * work->count, awards);
    }
    free(awards);
    MUST(playlog_close(game.client));
    return median(costs, ROUNDS);
}

static void sample(struct trial *trial, const char *runtime, const char *program)
{
    bool has_peer = trial->work.variant >= CSHARP_AWARD;
    while (trial_wants_sample(trial)) {
        scratch_enter_empty();
        double ours = cost_in_csharp(runtime, program, &trial->work);
        trial_record(trial, ours, has_peer ? cost_in_c(&trial->work) : 0);
    }
}

void measure_on_mono(struct trial *trial)
{
    sample(trial, "mono", BUILD_ROOT "/mono/Playlog.Bench.exe");
}

void measure_on_dotnet(struct trial *trial)
{
    sample(trial, "dotnet", BUILD_ROOT "/dotnet/Playlog.Bench.dll");
}
