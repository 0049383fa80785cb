/* The first scenario: people sign in and out of several games, earn, read and write to each other.
 */
#include "fuzz/online/world.h"

enum {
    GAMES = 3, /* The first two are on one machine. */
    MACHINES = 2,
};

static struct game games[GAMES];

static void earn(playlog_client *client, playlog_gamer gamer, uint32_t person)
{
    uint32_t award = pick(AWARDS);
    playlog_rating rating = {.board = "points", .rating = 1 + pick(1000)};
    if (pick(4) == 0) {
        expect(call_has_begun(
            playlog_begin_award(client, gamer, award_keys[award], call_completed, client, NULL)));
        world.has_earned[person][award] = true;
    } else if (pick(8) == 0) {
        rating.board = "nowhere";
        expect(
            call_has_begun(playlog_begin_rate(client, gamer, &rating, call_completed, NULL, NULL)));
    } else {
        bool waits = pick(4) == 0;
        expect(waits ? playlog_rate(client, gamer, &rating) == PLAYLOG_OK
                     : call_has_begun(playlog_begin_rate(client, gamer, &rating, call_completed,
                                                         client, NULL)));
        world.points[person] += rating.rating;
    }
}

static void ask(playlog_client *client, playlog_gamer gamer)
{
    uint32_t person = pick(PEOPLE);
    const char *other = gamertags[person];
    playlog_query query = {sizeof query, "points", .around = other};
    playlog_messages *messages = NULL;
    switch (pick(7)) {
    case 0:
        call_has_begun(playlog_begin_read_board(client, &query, call_completed, NULL, NULL));
        break;
    case 1:
        call_has_begun(playlog_begin_get_achievements(client, gamer, call_completed, NULL, NULL));
        break;
    case 2:
        call_has_begun(playlog_begin_find_gamer(client, other, call_completed, NULL, NULL));
        break;
    case 3:
        send_message(client, gamer, person);
        break;
    case 4:
        playlog_get_messages(client, gamer, &messages);
        playlog_free(messages);
        break;
    default:
        call_has_begun(playlog_begin_act(client, gamer,
                                         (playlog_social_action)pick(PLAYLOG_SET_ZONE + 1), other,
                                         call_completed, NULL, NULL));
    }
}

/* Plays a few frames of every game, which gives requests the time for some round trips. */
static void play_frames(void)
{
    for (uint32_t frames = 1 + pick(4); frames > 0; frames--) {
        world_pass_time((int64_t)pick(400) * MILLISECOND_NS);
        for (uint32_t i = 0; i < GAMES; i++) {
            if (pick(4) == 0) expect(playlog_flush(games[i].client) == PLAYLOG_OK);
            playlog_update(games[i].client);
        }
    }
}

/* Each person is always the player of that number. */
static void take_step(void)
{
    struct game *game = &games[pick(GAMES)];
    uint32_t person = pick(PEOPLE);
    uint32_t choice = pick(200);
    playlog_gamer gamer = playlog_player_gamer(game->client, (int32_t)person);
    if (choice < 4) {
        game_close(game);
        game_open(game);
    } else if (choice < 10) {
        if (pick(3) == 0) network_cut_off(&game->interface, (int64_t)pick(30) * SECOND_NS);
    } else if (choice < 12) {
        world_expire_tokens(person);
    } else if (choice < 13) {
        /* After this long, a token is due for renewal or has expired. */
        if (pick(2) == 0) world_pass_time((int64_t)(3000 + pick(900)) * SECOND_NS);
    } else if (choice < 21) {
        world_change_files(game);
    } else if (choice < 90) {
        play_frames();
    } else if (!gamer) {
        game_begin_sign_in(game, person, (int32_t)person);
    } else if (choice < 94) {
        network_note_sign_out(&game->interface, person);
        expect(playlog_sign_out(game->client, gamer) == PLAYLOG_OK);
    } else if (choice < 150) {
        earn(game->client, gamer, person);
    } else {
        ask(game->client, gamer);
    }
}

void simulate_progress(uint64_t seed, uint64_t steps)
{
    world_begin(seed);
    world.withholds_sync = seed % 2 == 0;
    world_start_plain_server();
    /* CNA's operations cannot say that a board sums, so a game must declare that. */
    for (uint32_t machine = 0; machine < MACHINES; machine++)
        write_title_file(machine, "Leaderboards.json",
                         span_of("[{\"key\":\"points\",\"keep\":\"sum\"}]"));
    for (uint32_t i = 0; i < GAMES; i++) {
        games[i] = (struct game){.interface.machine = i / 2};
        game_open(&games[i]);
    }
    for (uint64_t step = 0; step < steps; step++)
        take_step();
    for (uint32_t i = 0; i < GAMES; i++)
        game_close(&games[i]);
    world_check(MACHINES);
    world_end();
}
