/* A game's life: opening, signing in and out, and closing or crashing. */
#include "engine/client/client.h"
#include "fuzz/simulator/world/calls.h"

#include <stdlib.h>

static playlog_ticks read_clock(void *user)
{
    (void)user;
    return world.now;
}

/* The title's rules must be the store's already, or be on their way there. */
static void check_rules_adopted(const struct game *game, uint32_t facts_at_start)
{
    if (game->parcels.count > 0 && game->parcels.items[0].fact.kind == FACT_RULES) {
        require(game->parcels.items[0].is_settled, "opening did not wait for the new board rules");
        return;
    }
    for (uint32_t board = 0; board < world.model.cast->boards.all.count; board++)
        require(ladder_equal(model_ladder(&world.model, facts_at_start, board),
                             &game->title->ladders[board]),
                "the new rule of %s was not recorded", board_name(board));
}

void game_open(struct game *game, uint64_t flags)
{
    const struct cast *cast = world.model.cast;
    *game = (struct game){.title = world.title, .may_hear_of_files = world.has_unnoticed_change};
    progress_init(&game->view, cast);
    for (uint32_t person = 0; person < PEOPLE; person++)
        game->unwritten[person] = must_allocate(cast->stats.all.count, sizeof(struct reports));

    playlog_configuration offline = {.size = sizeof offline};
    playlog_options options = {
        .size = sizeof options,
        .store_directory = STORE_DIRECTORY,
        .title_directory = world.setup->title_directory,
        .configuration = &offline,
        .clock = read_clock,
        .tape_budget = UINT64_MAX / 2, /* Every tape is needed for the replays at the end. */
        .flags = flags | PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_NO_CRASH_NOTICE,
    };
    playlog_error error;
    uint32_t facts_at_start = world.model.facts.count;
    require(playlog_open(&options, &game->client, &error) == PLAYLOG_OK, "playlog_open: %s",
            error.message);
    if (!game->has_started) give_up("the library's events cannot be observed; build without LTO");
    check_rules_adopted(game, facts_at_start);
    require_result("playlog_subscribe", playlog_subscribe(game->client, hear_notice, game),
                   PLAYLOG_OK);
}

void game_close(struct game *game)
{
    blame_session(game->session);
    game->is_closing = true;

    playlog_result result = playlog_close(game->client);
    if (game->depth > 0) {
        require(!game->has_ended, "a close in a callback did not wait");
        /* It saves at once, so it tells of a loss as a flush would. */
        bool tells_of_loss = result == PLAYLOG_STORAGE && game->failed_commits > 0;
        if (!tells_of_loss) require_result("playlog_close", result, PLAYLOG_OK);
        return;
    }
    bool has_lost = game->close_has_met_loss || game->failed_commits > game->losses_heard;
    require_result("playlog_close", result, has_lost ? PLAYLOG_STORAGE : PLAYLOG_OK);
}

void game_crash(struct game *game)
{
    count(COUNT_CRASHES);
    settle_files(game);
    game->has_crashed = true; /* From now on the disk takes nothing from it. */
    game->has_ended = true;
    tape_close(&game->client->live.tape, true);
    client_discard(game->client);
}

static void clear_game(struct game *game)
{
    struct session_note *note = &world.sessions.items[game->session];
    note->events = game->recorded_through;
    note->has_unwritten_events = game->has_crashed || game->failed_commits > 0;

    for (uint32_t i = 0; i < game->calls.count; i++)
        free(game->calls.items[i]);
    for (uint32_t person = 0; person < PEOPLE; person++)
        free(game->unwritten[person]);
    progress_free(&game->view);
    free(game->calls.items);
    free(game->sittings.items);
    free(game->parcels.items);
    free(game->notices.items);
    free(game->unlocks_due.items);
    *game = (struct game){0};
}

void game_check(struct game *game)
{
    if (!game->client) return;
    require(game->has_crashed || game->has_ended == game->is_closing,
            "a close was asked for, and the session did not end");
    if (!game->has_ended) {
        require_unlocks_made(game);
        for (playlog_gamer gamer = 1; gamer <= game->sittings.count; gamer++) {
            if (game_sitting(game, gamer)->is_signed_in) check_gamer(game, gamer);
        }
        return;
    }
    if (!game->has_crashed) {
        require_all_heard(game);
        require(game->open_dialogs == 0, "a close left a dialog unanswered");
        require_stats_written(game, "at a close");
        require(game->written_through == game->recorded_through, "a close left events unwritten");
    }
    clear_game(game);
}

struct sitting *game_sitting(const struct game *game, playlog_gamer gamer)
{
    return gamer > 0 && gamer <= game->sittings.count ? &game->sittings.items[gamer - 1] : NULL;
}

playlog_result gamer_refusal(const struct game *game, playlog_gamer gamer)
{
    const struct sitting *sitting = game_sitting(game, gamer);
    if (!sitting) return PLAYLOG_INVALID_ARGUMENT;
    return sitting->is_signed_in ? PLAYLOG_OK : PLAYLOG_SIGNED_OUT;
}

playlog_gamer game_find_gamer(const struct game *game, uint32_t person)
{
    for (uint32_t i = 0; i < game->sittings.count; i++) {
        const struct sitting *sitting = &game->sittings.items[i];
        if (sitting->is_signed_in && sitting->person == person) return i + 1;
    }
    return 0;
}

/* The lowest that suits `wanted`, or -1. */
static int32_t free_player(const struct game *game, int32_t wanted)
{
    bool is_taken[PLAYLOG_PLAYERS_MAX] = {false};
    for (uint32_t i = 0; i < game->sittings.count; i++)
        is_taken[game->sittings.items[i].player] |= game->sittings.items[i].is_signed_in;
    for (int32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (!is_taken[player] && (wanted == PLAYLOG_ANY_PLAYER || wanted == player)) return player;
    }
    return -1;
}

playlog_gamer game_note_sign_in(struct game *game, uint32_t person, int32_t player)
{
    require(!game_find_gamer(game, person) && free_player(game, player) == player,
            "%s signed in twice, or as a player who is taken", gamertags[person]);
    must_append(&game->sittings, (struct sitting){person, player, .is_signed_in = true});
    playlog_gamer gamer = game->sittings.count;
    must_append(&game->notices,
                (struct expected_notice){.kind = PLAYLOG_NOTICE_SIGNED_IN, .gamer = gamer});
    return gamer;
}

playlog_gamer game_sign_in(struct game *game, uint32_t person, int32_t player)
{
    playlog_gamer expected = game_find_gamer(game, person);
    playlog_result refusal = PLAYLOG_OK;
    int32_t given_player = free_player(game, player);
    if (player >= PLAYLOG_PLAYERS_MAX) {
        refusal = PLAYLOG_OUT_OF_RANGE;
    } else if (expected) {
        if (player != PLAYLOG_ANY_PLAYER && player != game_sitting(game, expected)->player)
            refusal = PLAYLOG_ALREADY_SIGNED_IN;
    } else if (given_player < 0) {
        refusal = PLAYLOG_PLAYER_TAKEN;
    } else {
        expected = game_note_sign_in(game, person, given_player);
    }

    playlog_gamer gamer = 0;
    require_result("playlog_sign_in",
                   playlog_sign_in(game->client, player, gamertags[person], &gamer), refusal);
    require(gamer == (refusal == PLAYLOG_OK ? expected : 0), "%s signed in as the wrong gamer",
            gamertags[person]);
    return gamer;
}

void game_sign_out(struct game *game, playlog_gamer gamer)
{
    playlog_result refusal = gamer_refusal(game, gamer);
    uint32_t notices = game->notices.count;
    require_result("playlog_sign_out", playlog_sign_out(game->client, gamer), refusal);
    require(game->notices.count == notices + (refusal == PLAYLOG_OK),
            "a sign-out was not recorded");
}

void game_note_sign_out(struct game *game, playlog_gamer gamer)
{
    require_result("a recorded sign-out", PLAYLOG_OK, gamer_refusal(game, gamer));
    require_stats_written(game, "at a sign-out");
    game_sitting(game, gamer)->is_signed_in = false;
    must_append(&game->notices,
                (struct expected_notice){.kind = PLAYLOG_NOTICE_SIGNED_OUT, .gamer = gamer});
}
