#include "replay/fuzz/world/world.h"

#include "events/util/calendar.h"
#include "io/simulation/simulation.h"

#define FIRST_STEADY_NS (1000 * SECOND_NS)

enum {
    FIRST_UNIX_TIME = 1900000000,
    SECONDS_PER_YEAR = 365 * 24 * 60 * 60,
    JUMP_SECONDS_MAX = 20 * SECONDS_PER_YEAR,
    SIGN_OUT_FRAMES = 8, /* The player needs fewer. */
    HISTORY_GAMERS_MAX = 24,
};

static void set_time(const struct world *world, int64_t steady_ns)
{
    int64_t ns_per_tick = SECOND_NS / PLAYLOG_TICKS_PER_SECOND;
    simulation_set_time(steady_ns, world->began + steady_ns / ns_per_tick);
}

void world_pass_time(struct world *world, int64_t ns)
{
    set_time(world, clock_steady_ns() + ns);
    network_advance(&world->network);
}

void world_order(struct world *world, const struct link_message *order)
{
    if (world->link) link_put(world->link, order);
}

static void order_from_network(void *world, const struct link_message *message)
{
    world_order(world, message);
}

playlog_result world_open(struct world *world, struct world_setup setup, playlog_error *error)
{
    *world = (struct world){.setup = setup, .dice = {setup.scenario->seed}};
    for (uint32_t i = 0; i < setup.scenario->count; i++)
        setup.scenario->incidents[i].has_happened = false;
    struct dice *dice = &world->dice;
    simulation_start(roll(dice));
    world->began = ticks_of_unix_time(FIRST_UNIX_TIME + roll_below(dice, SECONDS_PER_YEAR));
    set_time(world, FIRST_STEADY_NS);
    player_init(&world->player, setup.input, roll(dice));
    rivals_init(&world->rivals, world, roll(dice));
    if (!feed_open(&world->feed, setup.input, roll(dice))) return fail_no_memory(error);
    return path_format(&world->store, error, "%s/store", setup.directory);
}

void world_close(struct world *world)
{
    rivals_close(&world->rivals);
    network_close(&world->network);
    feed_close(&world->feed);
    simulation_stop();
}

static void jump_clock(struct world *world, struct dice *dice)
{
    playlog_ticks jump = roll_magnitude(dice, JUMP_SECONDS_MAX) * PLAYLOG_TICKS_PER_SECOND;
    world->clock_error = one_in(dice, 2) ? jump : -jump;
}

/* The disk and the server hold back, so that what the game has begun outlasts the sign-in. */
static void sign_out_in_mid_call(struct world *world, int64_t returns_ns, struct dice *dice)
{
    int64_t gone_ns = clock_steady_ns() + SIGN_OUT_FRAMES * FRAME_NS;
    if (world->disk_stalls_until_ns < gone_ns) world->disk_stalls_until_ns = gone_ns;
    world->network.machines[GAME_MACHINE].waits_until_ns = gone_ns;
    player_sign_out(&world->player, returns_ns, dice);
}

static void bring_about(struct world *world, const struct incident *incident)
{
    struct dice dice = {incident->seed};
    int64_t until_ns = clock_steady_ns() + incident->frames * FRAME_NS;
    struct machine *machine = &world->network.machines[GAME_MACHINE];
    switch (incident->kind) {
    case INCIDENT_HISTORY:
        other_process_write(world, roll_magnitude(&dice, HISTORY_GAMERS_MAX), &dice);
        if (world->setup.is_online) rivals_fill_boards(&world->rivals, &dice);
        break;
    case INCIDENT_SLOW_DISK:
        world->disk_stalls_until_ns = until_ns;
        break;
    case INCIDENT_FAILING_DISK:
        world->disk_fails_until_ns = until_ns;
        break;
    case INCIDENT_OTHER_PROCESS:
        other_process_write(world, roll_magnitude(&dice, PLAYLOG_PLAYERS_MAX), &dice);
        break;
    case INCIDENT_CLOCK_JUMP:
        jump_clock(world, &dice);
        break;
    case INCIDENT_SUSPENSION:
        world_pass_time(world, incident->frames * SECOND_NS / 4);
        break;
    case INCIDENT_SIGN_OUT:
        sign_out_in_mid_call(world, until_ns, &dice);
        break;
    case INCIDENT_SIGN_IN:
        player_add(&world->player);
        break;
    case INCIDENT_GUIDE:
        world->player.browses_for = incident->frames;
        break;
    case INCIDENT_CANCEL:
        world->player.cancels = true;
        break;
    case INCIDENT_LAG:
        machine->lags_until_ns = until_ns;
        break;
    case INCIDENT_REFUSALS:
        machine->is_refused_until_ns = until_ns;
        break;
    case INCIDENT_LOSSES:
        machine->loses_until_ns = until_ns;
        break;
    case INCIDENT_OUTAGE:
        network_cut_off(&world->network, GAME_MACHINE, until_ns);
        break;
    case INCIDENT_RESTART:
        network_restart_server(&world->network);
        break;
    case INCIDENT_REVOCATION:
        server_revoke_player(&world->network.server);
        player_expect_sign_out(&world->player, until_ns);
        break;
    case INCIDENT_APPROACH:
        rivals_approach(&world->rivals, &dice);
        break;
    case INCIDENT_MEMBER_LEAVES:
    case INCIDENT_MEMBER_VANISHES:
    case INCIDENT_EJECTION:
        rivals_upset_match(&world->rivals, incident->kind, until_ns, &dice);
        break;
    case INCIDENT_HOLD:
    case INCIDENT_JUMP:
    case INCIDENT_SHUFFLE:
    case INCIDENT_NEW_VALUES:
        feed_vary(&world->feed, incident);
        break;
    case INCIDENT_KINDS:
        break;
    }
}

static void bring_about_due(struct world *world)
{
    struct scenario *scenario = world->setup.scenario;
    for (uint32_t i = 0; i < scenario->count; i++) {
        struct incident *incident = &scenario->incidents[i];
        uint64_t count = incident->after ? world->event_counts[incident->after] : world->step;
        if (incident->has_happened || count < incident->count) continue;
        incident->has_happened = true;
        incident->update = world->update;
        bring_about(world, incident);
    }
}

/* Ends every incident, so that whatever a sound game waits for can come. */
static void calm_down(struct world *world)
{
    world->is_calm = true;
    world->disk_stalls_until_ns = 0;
    world->disk_fails_until_ns = 0;
    network_calm_down(&world->network);
    player_calm_down(&world->player);
    rivals_calm_down(&world->rivals);
}

static void resume(struct world *world)
{
    int64_t now_ns = clock_steady_ns();
    enum disk_state disk = now_ns < world->disk_fails_until_ns ? DISK_FAILS : DISK_WORKS;
    if (now_ns < world->disk_stalls_until_ns && disk == DISK_WORKS) disk = DISK_STALLS;
    world_order(
        world, &(struct link_message){WORLD_RESUME,
                                      .numbers = {now_ns, clock_now() + world->clock_error, disk}});
}

playlog_result world_admit(struct world *world, struct world_link *link,
                           const struct link_message *opening, playlog_error *error)
{
    struct world_setup *setup = &world->setup;
    world->link = link;
    if (world->sessions++ == 0) {
        TRY(path_format(&world->title, error, "%.*s", SPAN_PRINT(opening->data)));
        setup->is_online |= opening->numbers[1] != 0;
        world->player.is_online = setup->is_online;
        if (setup->is_online)
            TRY(network_open(&world->network, setup->provision, world->title.text, error));
        network_attach(&world->network, GAME_MACHINE, order_from_network, world);
        bring_about_due(world);
    }
    int64_t seed = (int64_t)(roll(&world->dice) >> 1);
    bool supplies_data = setup->input->tracks.count > 0;
    world_order(world, &(struct link_message){WORLD_SETUP,
                                              {seed, setup->is_online, supplies_data},
                                              span_of(world->store.text)});
    resume(world);
    return PLAYLOG_OK;
}

void world_dismiss(struct world *world)
{
    world->link = NULL;
    network_detach(&world->network, GAME_MACHINE);
}

void world_answer(struct world *world, const struct link_message *question)
{
    if (question->kind == GAME_UPDATE) world->update = (uint64_t)question->numbers[0];
    if (++world->step == world->setup.scenario->steps) calm_down(world);
    if (!world->is_calm) bring_about_due(world);

    struct link_message order = {0};
    if (question->kind == GAME_DATA) {
        if (feed_take(&world->feed, question, &order)) world_order(world, &order);
    } else {
        world_pass_time(world, FRAME_NS);
        rivals_update(&world->rivals);
    }
    if (question->kind == GAME_UPDATE && player_act(&world->player, question, &order))
        world_order(world, &order);
    resume(world);
}

void world_observe(struct world *world, const struct input *made)
{
    world->event_counts[made->event.type]++;
    if (made->event.refusal != PLAYLOG_OK) return;
    player_observe(&world->player, made);
    if (made->event.type == EVENT_match_request && world->setup.is_online)
        rivals_observe(&world->rivals, &made->event.match_request);
}
