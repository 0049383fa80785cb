/* The calls that a game makes every frame, when they have nothing to do. */
#include "tests/bench/harness/trace.h"
#include "tests/bench/sides/game.h"
#include "tests/bench/subjects/subjects.h"

enum {
    ACHIEVEMENTS = 50,
    WATCHED_CALLS = 20
};

struct idler {
    struct game game;
    struct name earned;
};

static void update(void *context)
{
    struct idler *idler = context;
    playlog_update(idler->game.client);
}

static void award_again(void *context)
{
    struct idler *idler = context;
    struct game *game = &idler->game;
    playlog_begin_award(game->client, game->player, idler->earned.text, NULL, NULL, NULL);
}

static void sample_counts(struct trial *trial, traced_action *action)
{
    title_write_catalog(ACHIEVEMENTS);
    struct idler idler = {game_open(), subject_name(ACHIEVEMENTS / 2)};
    playlog_client *client = idler.game.client;
    game_sign_in(&idler.game, PLAYER);
    MUST(playlog_award(client, idler.game.player, idler.earned.text));
    MUST(playlog_flush(client));
    playlog_update(client);

    uint64_t sequence = client->session.sequence;
    action(&idler);
    MUST(playlog_last_error(client)->result);
    must_agree("the events recorded", client->session.sequence, sequence);

    /* Instructions are those of one call. The other counts are totals, so that none is lost. */
    enum counter counter = (enum counter)trial->work.variant;
    uint32_t calls = counter == COUNT_INSTRUCTIONS ? 1 : WATCHED_CALLS;
    while (trial_wants_sample(trial))
        trial_record(trial, (double)trace_count(counter, action, &idler, calls), 0);
    MUST(playlog_close(client));
}

void measure_idle_update(struct trial *trial)
{
    sample_counts(trial, update);
}

void measure_repeated_award(struct trial *trial)
{
    sample_counts(trial, award_again);
}
