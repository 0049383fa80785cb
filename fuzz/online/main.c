/*
 * Games and a server under a faulty network: simulate [FIRST_SEED [SEEDS [STEPS]]]. Once the faults
 * end, the server must hold all that was earned, once. Every call must have completed, once, and
 * every session must replay. A seed fixes the calls and the faults, but not the timing of the disk.
 */
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "fuzz/online/network.h"
#include "io/json/number.h"
#include "io/log/memory.h"
#include "io/system.h"

#include <inttypes.h>
#include <playlog/playlog.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    GAMES = 3, /* The first two share a store. */
    PEOPLE = 3,
    AWARDS = 6,
    SETTLING_STEPS_MAX = 100000,
};

#define PASSWORD "a-fine-password"
#define SECOND INT64_C(1000000000)

static const char *const gamertags[PEOPLE] = {"Pell", "Ivo", "Wren"};
static const char *const keys[AWARDS] = {"a", "b", "c", "d", "e", "f"};

static struct {
    uint64_t seed;
    struct path directory;
    playlog_client *games[GAMES];
    int64_t points[PEOPLE];
    bool has_earned[PEOPLE][AWARDS];
    uint64_t begun;
    uint64_t completed;
} world;

static playlog_error error;
static uint64_t queued_calls;

#define expect(condition) expect_that((condition), #condition)

static void expect_that(bool holds, const char *condition)
{
    if (holds) return;
    printf("seed %" PRIu64 " fails: %s\nits stores are in %s\n", world.seed, condition,
           world.directory.text);
    exit(EXIT_FAILURE);
}

static uint32_t pick(uint32_t count)
{
    return roll_below(&network.dice, count);
}

static struct path store_of(uint32_t game)
{
    struct path store;
    expect(path_format(&store, &error, "%s/%" PRIu32, world.directory.text, game / 2) ==
           PLAYLOG_OK);
    return store;
}

static void open_game(uint32_t game)
{
    static const playlog_configuration service = {
        sizeof service, "https://simulated.invalid/cna/v1", .game_id = SIMULATED_TITLE};
    struct path store = store_of(game);
    playlog_options options = PLAYLOG_OPTIONS(NULL);
    options.store_directory = store.text;
    options.configuration = &service;
    options.flags = PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_RECORDED_TITLE | PLAYLOG_NO_REPLAY_VARIABLE;
    if (playlog_open(&options, &world.games[game], &error) != PLAYLOG_OK) give_up(error.message);
}

static void count_completion(playlog_client *client, const playlog_completion *completion,
                             void *must_succeed)
{
    (void)client;
    world.completed++;
    queued_calls += completion->queued;
    expect(!must_succeed || completion->result == PLAYLOG_OK);
}

static bool has_begun(playlog_result result)
{
    world.begun += result == PLAYLOG_OK;
    return result == PLAYLOG_OK;
}

static void earn(playlog_client *client, playlog_gamer gamer, uint32_t person)
{
    uint32_t award = pick(AWARDS);
    playlog_rating rating = {.board = "points", .rating = 1 + pick(1000)};
    if (pick(4) == 0) {
        expect(has_begun(
            playlog_begin_award(client, gamer, keys[award], count_completion, client, NULL)));
        world.has_earned[person][award] = true;
    } else if (pick(8) == 0) {
        rating.board = "nowhere";
        expect(has_begun(playlog_begin_rate(client, gamer, &rating, count_completion, NULL, NULL)));
    } else {
        bool waits = pick(4) == 0;
        expect(waits ? playlog_rate(client, gamer, &rating) == PLAYLOG_OK
                     : has_begun(playlog_begin_rate(client, gamer, &rating, count_completion,
                                                    client, NULL)));
        world.points[person] += rating.rating;
    }
}

static void ask(playlog_client *client, playlog_gamer gamer)
{
    const char *other = gamertags[pick(PEOPLE)];
    playlog_query query = {sizeof query, "points", .around = other};
    playlog_messages *messages = NULL;
    switch (pick(7)) {
    case 0:
        has_begun(playlog_begin_read_board(client, &query, count_completion, NULL, NULL));
        break;
    case 1:
        has_begun(playlog_begin_get_achievements(client, gamer, count_completion, NULL, NULL));
        break;
    case 2:
        has_begun(playlog_begin_find_gamer(client, other, count_completion, NULL, NULL));
        break;
    case 3:
        has_begun(playlog_begin_send_message(client, gamer, &other, 1, "hello", count_completion,
                                             NULL, NULL));
        break;
    case 4:
        playlog_get_messages(client, gamer, &messages);
        playlog_free(messages);
        break;
    default:
        has_begun(playlog_begin_act(client, gamer,
                                    (playlog_social_action)pick(PLAYLOG_SET_ZONE + 1), other,
                                    count_completion, NULL, NULL));
    }
}

/* Each person is always the player of that number. */
static void take_step(void)
{
    uint32_t game = pick(GAMES);
    uint32_t person = pick(PEOPLE);
    uint32_t choice = pick(100);
    playlog_client *client = world.games[game];
    playlog_gamer gamer = playlog_player_gamer(client, (int32_t)person);
    if (choice < 2) {
        expect(playlog_close(client) == PLAYLOG_OK);
        open_game(game);
    } else if (choice < 5) {
        network.is_down = pick(3) == 0;
    } else if (choice < 45) {
        network_step();
        network_pass((int64_t)pick(3) * SECOND);
        if (pick(2) == 0) expect(playlog_flush(client) == PLAYLOG_OK);
        playlog_update(client);
    } else if (!gamer) {
        has_begun(playlog_begin_sign_in_account(client, (int32_t)person, gamertags[person],
                                                PASSWORD, count_completion, NULL, NULL));
    } else if (choice < 47) {
        expect(playlog_sign_out(client, gamer) == PLAYLOG_OK);
    } else if (choice < 75) {
        earn(client, gamer, person);
    } else {
        ask(client, gamer);
    }
}

static void empty_outbox(playlog_client *client, playlog_gamer gamer)
{
    for (uint32_t left = 1, steps = 0; left > 0; steps++) {
        expect(steps < SETTLING_STEPS_MAX);
        network_step();
        network_pass(SECOND / 10);
        expect(playlog_flush(client) == PLAYLOG_OK);
        playlog_update(client);
        playlog_outbox *outbox = NULL;
        expect(playlog_get_outbox(client, gamer, &outbox) == PLAYLOG_OK);
        left = outbox->count;
        playlog_free(outbox);
    }
}

static void send_all_of_store(uint32_t game)
{
    open_game(game);
    playlog_client *client = world.games[game];
    for (int32_t person = 0; person < PEOPLE; person++) {
        playlog_gamer gamer = 0;
        expect(playlog_sign_in_account(client, person, gamertags[person], PASSWORD, &gamer) ==
               PLAYLOG_OK);
        empty_outbox(client, gamer);
    }
    expect(playlog_close(client) == PLAYLOG_OK);
}

static void check_server(void)
{
    expect(box_audit(&network.box) == NULL);
    struct state *state = &network.box.dispatcher.executor.state;
    struct state *title = service_title(state->service, 1);
    const struct board *board = boards_find(&title->boards, span_of("points"), 0, 0);
    for (uint32_t person = 0; person < PEOPLE; person++) {
        gamer_id gamer = names_find(&state->gamers, span_of(gamertags[person]));
        uint32_t row = board ? board_find(board, gamer) : NO_ITEM;
        expect(world.points[person] == (row == NO_ITEM ? 0 : board_rating(board, row)));
        for (uint32_t award = 0; award < AWARDS; award++)
            expect(world.has_earned[person][award] ==
                   (awards_find(&title->awards, gamer, span_of(keys[award])) != NULL));
    }
}

static void check_replays(uint32_t game)
{
    struct history history = {0};
    struct session_list sessions;
    expect(log_open(store_of(game).text, LOG_EXISTING, &history.log, &error) == PLAYLOG_OK);
    expect(sessions_list(history.log, &sessions, &error) == PLAYLOG_OK);
    for (uint32_t i = 0; i < sessions.all.count; i++) {
        struct replay_report report;
        expect(replay_session(&history, &sessions.all.items[i], LOG_END, decide, &report, &error) ==
               PLAYLOG_OK);
        expect(report.difference.verdict == REPLAY_IDENTICAL);
        replay_report_free(&report);
    }
    session_list_free(&sessions);
    log_close(history.log);
}

static void start_server(void)
{
    struct log *log = NULL;
    if (log_open_memory("the server", 0, &log, &error) != PLAYLOG_OK ||
        box_open(&network.box, log) != PLAYLOG_OK)
        give_up("the server cannot start");
    struct event part = {.type = EVENT_board_definition};
    part.board_definition =
        (struct board_definition_event){span_of("points"), .keep = KEEP_SUM, .maximum = INT64_MAX};
    struct encoder parts = {0};
    expect(encoder_put(&parts, &part));
    for (uint32_t award = 0; award < AWARDS; award++)
        expect(encoder_put(&parts,
                           &(struct event){.type = EVENT_achievement_definition,
                                           .achievement_definition.key = span_of(keys[award])}));

    struct box_command title = {"admin.title", .arguments = "{\"id\":\"" SIMULATED_TITLE
                                                            "\",\"name\":\"Regatta\"}"};
    struct box_command provision = {"admin.provision", SIMULATED_TITLE,
                                    .parts = buffer_span(&parts.bytes)};
    expect(box_command(&network.box, title) == CODE_OK &&
           box_command(&network.box, provision) == CODE_OK);
    buffer_free(&parts.bytes);
    struct id id;
    for (uint32_t person = 0; person < PEOPLE; person++)
        expect(box_add_account(&network.box, gamertags[person], gamertags[person], PASSWORD, &id) ==
               CODE_OK);
}

static void run_seed(uint64_t seed, uint64_t steps)
{
    memset(&world, 0, sizeof world);
    world.seed = seed;
    if (directory_create_scratch(&world.directory, &error) != PLAYLOG_OK) give_up(error.message);
    network.dice.state = seed;
    network.is_faulty = true;
    start_server();
    for (uint32_t game = 0; game < GAMES; game++)
        open_game(game);
    for (uint64_t step = 0; step < steps; step++)
        take_step();
    for (uint32_t game = 0; game < GAMES; game++)
        expect(playlog_close(world.games[game]) == PLAYLOG_OK);
    expect(world.begun == world.completed);

    network.is_faulty = false;
    network.is_down = false;
    for (uint32_t game = 0; game < GAMES; game += 2) {
        send_all_of_store(game);
        check_replays(game);
    }
    while (network_step() > 0)
        continue;
    check_server();
    box_close(&network.box);
    directory_remove_tree(world.directory.text);
}

int main(int count, char **words)
{
    uint64_t numbers[] = {1, 20, 500};
    for (int i = 1; i < count; i++) {
        if ((size_t)i > COUNT_OF(numbers) || !number_to_uint(span_of(words[i]), &numbers[i - 1]))
            give_up("the arguments are [FIRST_SEED [SEEDS [STEPS]]]");
    }
    if (system_start(&error) != PLAYLOG_OK) give_up(error.message);

    for (uint64_t i = 0; i < numbers[1]; i++)
        run_seed(numbers[0] + i, numbers[2]);

#define PRINT_COUNT(name) \
    printf("%-15s %" PRIu64 "%s\n", #name, network.name, network.name ? "" : " never");
    FAULTS(PRINT_COUNT)
    printf("%" PRIu64 " requests, %" PRIu64 " calls completed as queued, %" PRIu64
           " seeds passed\n",
           network.requests, queued_calls, numbers[1]);
    return 0;
}
