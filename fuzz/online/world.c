#include "fuzz/online/world.h"

#include "engine/client/client.h"
#include "engine/online/state.h"
#include "engine/replay/replay.h"
#include "engine/session/decide.h"
#include "fuzz/simulator/files.h"
#include "fuzz/simulator/world/lockstep.h"
#include "fuzz/simulator/world/wrap.h"
#include "io/log/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PASSWORD "a-fine-password"

enum {
    SETTLING_STEPS_MAX = 100000,
    FIRST_UNIX_TIME = 1800000000,
};

struct counts counts;
struct world world;
const char *const gamertags[PEOPLE] = {"Pell", "Ivo", "Wren", "Odile"};
const char *const award_keys[AWARDS] = {"a", "b", "c", "d", "e", "f"};

static playlog_error error;
static int64_t began_ns;
static uint64_t messages_sent;

/* The date and the randomness come from the seed. lockstep.c supplies threads and steady time. */
WRAP(clock_now);
WRAP(random_bytes);
WRAP(random_number);
static struct dice entropy;
static bool is_seeded;

playlog_ticks true_time(void)
{
    return ticks_of_unix_time(FIRST_UNIX_TIME) + (clock_steady_ns() - began_ns) / 100;
}

/* Each game is given a clock of its own, so this one is the server's. */
playlog_ticks simulated_clock_now(void)
{
    return true_time() + world.server_clock_error;
}

static playlog_ticks read_machine_clock(void *game)
{
    return true_time() + world.clock_errors[((const struct game *)game)->interface.machine];
}

static playlog_ticks read_uptime(void *game)
{
    return true_time() - world.booted[((const struct game *)game)->interface.machine];
}

struct clock_source source_of_machine(uint32_t machine)
{
    return (struct clock_source){.machine = machine + 1, .boot = (uint64_t)world.booted[machine]};
}

void simulated_random_bytes(void *out, size_t size)
{
    if (!is_seeded) real_random_bytes(out, size);
    for (size_t i = 0; is_seeded && i < size; i++)
        ((uint8_t *)out)[i] = (uint8_t)roll(&entropy);
}

uint32_t simulated_random_number(void)
{
    return is_seeded ? (uint32_t)roll(&entropy) : real_random_number();
}

void expect_that(bool holds, const char *condition)
{
    if (holds) return;
    printf("seed %" PRIu64 " fails: %s\nits stores are in %s\n", world.seed, condition,
           world.directory.text);
    (void)fflush(stdout);
    _Exit(EXIT_FAILURE);
}

uint32_t pick(uint32_t count)
{
    return roll_below(&world.dice, count);
}

bool fault_happens(uint64_t *count, uint32_t odds)
{
    bool happens = world.is_faulty && one_in(&world.dice, odds);
    *count += happens;
    return happens;
}

void world_pass_time(int64_t ns)
{
    lockstep_pass_time(ns);
    network_advance();
    /* A switch of threads is slow, and the games must cope with threads that run late. */
    if (pick(4) == 0) lockstep_run_all(NULL);
}

struct path folder_of(uint32_t machine, const char *name)
{
    struct path folder;
    expect(path_format(&folder, &error, "%s/%" PRIu32 "/%s", world.directory.text, machine, name) ==
           PLAYLOG_OK);
    return folder;
}

void write_title_file(uint32_t machine, const char *name, struct span content)
{
    struct path folder = folder_of(machine, "title/GamerServices");
    struct path file;
    expect(directory_create(folder.text, &error) == PLAYLOG_OK &&
           path_format(&file, &error, "%s/%s", folder.text, name) == PLAYLOG_OK &&
           file_replace(file.text, content, UNSYNCED, &error) == PLAYLOG_OK);
}

static void count_restoration(playlog_client *client, const playlog_notice *notice, void *game)
{
    (void)client;
    if (notice->kind == PLAYLOG_NOTICE_SIGNED_IN && !((struct game *)game)->has_asked_to_sign_in)
        counts.restored_sign_ins++;
}

static void open_with_flags(struct game *game, uint32_t flags)
{
    static const playlog_configuration service = {
        sizeof service, "https://simulated.invalid/cna/v1", .game_id = SIMULATED_TITLE};
    struct path store = folder_of(game->interface.machine, "store");
    struct path home = folder_of(game->interface.machine, "home");
    struct path title = folder_of(game->interface.machine, "title");
    expect(directory_create(title.text, &error) == PLAYLOG_OK);
    static const char *const variables[] = {"HOME", "XDG_DATA_HOME",
                                            "CNA_GAMER_SERVICES_CREDENTIALS_DIR",
                                            "CNA_GAMER_SERVICES_CACHE_DIR"};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        expect(environment_set(variables[i], home.text));

    playlog_options options = PLAYLOG_OPTIONS(NULL);
    options.store_directory = store.text;
    options.configuration = &service;
    options.title_directory = title.text;
    options.clock = read_machine_clock;
    options.clock_user = game;
    options.flags = flags | PLAYLOG_NO_REPLAY_VARIABLE;
    game->interface.transport = simulated_transport;
    game->has_asked_to_sign_in = false;
    if (client_open(&options, &game->interface.transport, &game->client, &error) != PLAYLOG_OK)
        give_up(error.message);
    game->client->online->clock = (struct machine_clock){source_of_machine(game->interface.machine),
                                                         .read_uptime = read_uptime, .user = game};
    expect(playlog_subscribe(game->client, count_restoration, game) == PLAYLOG_OK);
}

void game_open(struct game *game)
{
    open_with_flags(game, game->has_profiles ? PLAYLOG_LOCAL_PROFILES : 0);
}

void game_close(struct game *game)
{
    expect(playlog_close(game->client) == PLAYLOG_OK);
    game->client = NULL;
}

bool call_has_begun(playlog_result result)
{
    world.calls_begun += result == PLAYLOG_OK;
    return result == PLAYLOG_OK;
}

void call_completed(playlog_client *client, const playlog_completion *completion,
                    void *must_succeed)
{
    (void)client;
    world.calls_completed++;
    counts.queued_calls += completion->queued;
    expect(!must_succeed || completion->result == PLAYLOG_OK);
}

void game_begin_sign_in(struct game *game, uint32_t person, int32_t player)
{
    game->has_asked_to_sign_in = true;
    call_has_begun(playlog_begin_sign_in_account(game->client, player, gamertags[person], PASSWORD,
                                                 call_completed, NULL, NULL));
}

void send_message(playlog_client *client, playlog_gamer from, uint32_t to)
{
    char text[32];
    (void)snprintf(text, sizeof text, "message %" PRIu64, ++messages_sent);
    call_has_begun(playlog_begin_send_message(client, from, &gamertags[to], 1, text, call_completed,
                                              NULL, NULL));
}

void world_change_files(const struct game *game)
{
    bool is_server = !log_excerpt(world.box.log) && pick(2) == 0;
    struct log *log = is_server ? world.box.log : game->client->reader.log;
    if (pick(3) == 0) {
        copy_store_file(log);
        return;
    }
    change_store_files(log, (enum file_change)pick(FILE_CHANGES), &world.dice);
    counts.changed_server_files += is_server;
    counts.changed_game_files += !is_server;
}

void world_expire_tokens(uint32_t person)
{
    char arguments[64];
    (void)snprintf(arguments, sizeof arguments, "{\"username\":\"%s\"}", gamertags[person]);
    struct box_command command = {"admin.expire-access", .arguments = arguments};
    expect(box_command(&world.box, command) == CODE_OK);
}

void world_provision(struct encoder *parts)
{
    struct box_command command = {"admin.provision", SIMULATED_TITLE,
                                  .parts = buffer_span(&parts->bytes)};
    expect(box_command(&world.box, command) == CODE_OK);
    buffer_free(&parts->bytes);
}

void world_start_server(struct log *log)
{
    if (box_open(&world.box, log) != PLAYLOG_OK) give_up(world.box.error.message);
    struct box_command title = {"admin.title", .arguments = "{\"id\":\"" SIMULATED_TITLE
                                                            "\",\"name\":\"Regatta\"}"};
    expect(box_command(&world.box, title) == CODE_OK);
    struct id id;
    for (uint32_t person = 0; person < PEOPLE; person++)
        expect(box_add_account(&world.box, gamertags[person], gamertags[person], PASSWORD, &id) ==
               CODE_OK);
}

void world_start_plain_server(void)
{
    struct log *log = NULL;
    playlog_result result = world.seed % 4 < 2 ? log_open(folder_of(MACHINES_MAX, "store").text,
                                                          LOG_CREATE, &log, &error)
                                               : log_open_memory("the server", 0, &log, &error);
    if (result != PLAYLOG_OK) give_up(error.message);
    world_start_server(log);

    struct encoder parts = {0};
    static const char *const boards[] = {"points", "duel"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct event part = {.type = EVENT_board_definition};
        part.board_definition = (struct board_definition_event){
            span_of(boards[i]), .keep = KEEP_SUM, .maximum = INT64_MAX};
        expect(encoder_put(&parts, &part));
    }
    expect(encoder_put(&parts, &(struct event){.type = EVENT_board_arbitration,
                                               .board_arbitration.key = span_of("duel")}));
    for (uint32_t award = 0; award < AWARDS; award++) {
        struct event part = {.type = EVENT_achievement_definition};
        part.achievement_definition.key = span_of(award_keys[award]);
        expect(encoder_put(&parts, &part));
    }
    world_provision(&parts);
}

void world_begin(uint64_t seed)
{
    world = (struct world){.seed = seed, .dice = {seed}, .is_faulty = true};
    is_seeded = false;
    if (directory_create_scratch(&world.directory, &error) != PLAYLOG_OK) give_up(error.message);
    is_seeded = true;
    entropy.state = ~seed;
    began_ns = clock_steady_ns();
    messages_sent = 0;
}

static void empty_outbox(playlog_client *client, playlog_gamer gamer)
{
    for (uint32_t left = 1, steps = 0; left > 0; steps++) {
        expect(steps < SETTLING_STEPS_MAX);
        world_pass_time(SECOND_NS / 10);
        expect(playlog_flush(client) == PLAYLOG_OK);
        playlog_update(client);
        playlog_outbox *outbox = NULL;
        expect(playlog_get_outbox(client, gamer, &outbox) == PLAYLOG_OK);
        left = outbox->count;
        playlog_free(outbox);
    }
}

/* However often a message was sent again, the server must have taken it once at most. */
static void check_inbox(playlog_client *client, playlog_gamer gamer)
{
    playlog_messages *inbox = NULL;
    expect(playlog_get_messages(client, gamer, &inbox) == PLAYLOG_OK);
    for (uint32_t i = 0; i < inbox->count; i++) {
        for (uint32_t j = 0; j < i; j++)
            expect(strcmp(inbox->items[i]->text, inbox->items[j]->text) != 0);
    }
    playlog_free(inbox);
}

static void empty_outboxes(uint32_t machine)
{
    struct game game = {.interface.machine = machine};
    open_with_flags(&game, PLAYLOG_NO_AUTO_SIGN_IN);
    game.has_asked_to_sign_in = true;
    for (int32_t person = 0; person < PEOPLE; person++) {
        playlog_gamer gamer = 0;
        expect(playlog_sign_in_account(game.client, person, gamertags[person], PASSWORD, &gamer) ==
               PLAYLOG_OK);
        empty_outbox(game.client, gamer);
        check_inbox(game.client, gamer);
    }
    game_close(&game);
}

void check_replays(uint32_t machine)
{
    struct history history = {0};
    struct session_list sessions;
    expect(log_open(folder_of(machine, "store").text, LOG_EXISTING, &history.log, &error) ==
           PLAYLOG_OK);
    expect(sessions_list(history.log, &sessions, &error) == PLAYLOG_OK);
    for (uint32_t i = 0; i < sessions.all.count; i++) {
        if (sessions.all.items[i].is_merged) continue; /* It replays only where it ran. */
        struct replay_report report;
        expect(replay_session(&history, &sessions.all.items[i], LOG_END, decide, &report, &error) ==
               PLAYLOG_OK);
        expect(report.difference.verdict == REPLAY_IDENTICAL);
        replay_report_free(&report);
    }
    session_list_free(&sessions);
    log_close(history.log);
}

struct state *server_title(void)
{
    return service_title(world.box.dispatcher.executor.state.service, 1);
}

gamer_id server_gamer(uint32_t person)
{
    return names_find(&world.box.dispatcher.executor.state.gamers, span_of(gamertags[person]));
}

int64_t world_rating(const char *board, uint32_t person)
{
    const struct board *found = boards_find(&server_title()->boards, span_of(board), 0, 0);
    uint32_t row = found ? board_find(found, server_gamer(person)) : NO_ITEM;
    return row == NO_ITEM ? 0 : board_rating(found, row);
}

void world_check(uint32_t machines)
{
    expect(world.calls_begun == world.calls_completed);
    world.is_faulty = false;
    for (uint32_t machine = 0; machine < machines; machine++) {
        empty_outboxes(machine);
        check_replays(machine);
    }
    network_drain();

    expect(box_audit(&world.box) == NULL);
    for (uint32_t person = 0; person < PEOPLE; person++) {
        expect(world.points[person] == world_rating("points", person));
        for (uint32_t award = 0; award < AWARDS; award++)
            expect(world.has_earned[person][award] ==
                   (awards_find(&server_title()->awards, server_gamer(person),
                                span_of(award_keys[award])) != NULL));
    }
}

void world_end(void)
{
    box_close(&world.box);
    directory_remove_tree(world.directory.text);
}
