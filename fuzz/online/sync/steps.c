/*
 * The third scenario: two people earn on three machines, while stores are copied, restored and
 * merged, the server goes back to its backups, and clocks are wrong. In some seeds they also earn
 * as local profiles, and bring that to their accounts.
 */
#include "engine/client/client.h"
#include "engine/corrections/merge.h"
#include "engine/online/state.h"
#include "fuzz/online/sync/sync.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    GAMES = MACHINES + 1, /* The first machine runs two. */
    FRAMES_MAX = 2000,    /* Whatever is waited for takes fewer. */
    POLL_SECONDS = 31,
};

static struct game games[GAMES];
static uint32_t sessions[GAMES];
static uint32_t sessions_opened;
static bool has_store[STORES];
static uint64_t positions[MACHINES]; /* Each store's newest fact is no later than this. */
static bool sets_clocks;
static bool sets_server_clock;
static bool merges_stores;
static bool has_profiles;
static const char *const profile_names[PLAYERS] = {"Wren", "Tern"};
static playlog_error error;

void trace(const char *format, ...)
{
    if (!environment_get("SIMULATE_TRACE")) return;
    va_list arguments;
    va_start(arguments, format);
    printf("%.3f s, at %" PRId64 ": ", (double)clock_steady_ns() / SECOND_NS, true_time());
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n");
}

static playlog_gamer gamer_of(const struct game *game, uint32_t person)
{
    return playlog_player_gamer(game->client, (int32_t)person);
}

/* The profiles take the places after the accounts. */
static uint32_t player_of(const struct model_fact *fact)
{
    return fact->is_local ? PLAYERS + fact->person : fact->person;
}

static const struct state *stored_by(const struct game *game)
{
    return &game->client->session.stored;
}

static gamer_id id_in_store(const struct game *game, uint32_t person)
{
    return session_seat(&game->client->session, gamer_of(game, person))->gamer;
}

/* Returns whether the server has answered for all that the game's store holds of a person. */
static bool has_synced(const struct game *game, uint32_t person)
{
    const struct state *stored = stored_by(game);
    if (!gamer_of(game, person) || stored->position < positions[game->interface.machine] ||
        state_needs_history(stored))
        return false;
    gamer_id id = id_in_store(game, person);
    const struct sync_record *record = outbox_sync(&stored->outbox, id);
    return record->rewinds > 0 && !record->must_rewind && !outbox_next(&stored->outbox, id, NULL);
}

static void observe(const struct game *game, uint32_t person)
{
    int64_t shown = 0;
    if (has_synced(game, person)) model_note_sync(game->interface.machine, person);
    playlog_get_stat(game->client, gamer_of(game, person), stat_names[0], &shown);
    if (shown > sum_of_all_reports(person))
        trace("game %td shows %" PRId64 " for %s", game - games, shown, gamertags[person]);
    expect_that(shown <= sum_of_all_reports(person), "no game ever counts a report twice");
}

static void play_frame(int64_t ms)
{
    world_pass_time(ms * MILLISECOND_NS);
    for (struct game *game = games; game < games + GAMES; game++) {
        if (pick(4) == 0) expect(playlog_flush(game->client) == PLAYLOG_OK);
        playlog_update(game->client);
        for (uint32_t person = 0; person < PLAYERS; person++) {
            if (gamer_of(game, person)) observe(game, person);
        }
    }
}

static bool is_syncing(void)
{
    for (uint32_t i = 0; i < GAMES * PLAYLOG_PLAYERS_MAX; i++) {
        const struct online *online = games[i / PLAYLOG_PLAYERS_MAX].client->online;
        if (online->accounts[i % PLAYLOG_PLAYERS_MAX].sender.is_sending) return true;
    }
    return network_carries_sync();
}

/* A jump of time during a sync would count as its delay, and so excuse any error in a date. */
static void finish_syncs(void)
{
    for (uint32_t frames = 0; is_syncing(); frames++) {
        expect(frames < FRAMES_MAX);
        play_frame(200);
    }
}

static void open_game(uint32_t number)
{
    trace("game %u opens", number);
    sessions[number] = ++sessions_opened;
    game_open(&games[number]);
    for (uint32_t person = 0; has_profiles && person < PLAYERS; person++)
        expect(playlog_sign_in(games[number].client, (int32_t)(PLAYERS + person),
                               profile_names[person], NULL) == PLAYLOG_OK);
}

static void close_machine(uint32_t machine)
{
    for (uint32_t i = machine; i < GAMES; i += MACHINES)
        game_close(&games[i]);
}

static void open_machine(uint32_t machine)
{
    positions[machine] = 0;
    for (uint32_t i = machine; i < GAMES; i += MACHINES)
        open_game(i);
}

static void award(struct game *game, struct model_fact fact)
{
    const char *key = award_keys[fact.subject];
    const struct awards *awards = &stored_by(game)->awards;
    uint32_t player = player_of(&fact);
    const struct award *held = awards_find(awards, id_in_store(game, player), span_of(key));
    bool was_held = held && !held->is_revoked;
    expect(call_has_begun(playlog_begin_award(game->client, gamer_of(game, player_of(&fact)), key,
                                              call_completed, NULL, NULL)));
    model_earn(game->interface.machine, fact);

    /* The server's copy of the award may have been on its way into the store. */
    expect(playlog_flush(game->client) == PLAYLOG_OK);
    if (gamer_of(game, player))
        held = awards_find(awards, id_in_store(game, player), span_of(key));
    else
        held = NULL;
    if (was_held || (held && !held->is_revoked && held->source == PLAYLOG_SOURCE_IMPORT)) {
        struct model_fact *repeat = &model.facts.items[model.facts.count - 1];
        repeat->kind = A_REPEATED_AWARD;
        repeat->waits_in = 0;
        counts.repeated_awards++;
    }
}

static void rate(struct game *game, struct model_fact fact)
{
    playlog_rating rating = {board_keys[fact.subject], .rating = fact.value};
    model_earn(game->interface.machine, fact);
    expect(call_has_begun(playlog_begin_rate(game->client, gamer_of(game, player_of(&fact)),
                                             &rating, call_completed, NULL, NULL)));
}

static void report(struct game *game, struct model_fact fact)
{
    playlog_gamer gamer = gamer_of(game, player_of(&fact));
    const char *name = stat_names[fact.subject];
    int64_t shown = 0;
    expect(playlog_get_stat(game->client, gamer, name, &shown) == PLAYLOG_OK);
    /* A report below the maximum that the game shows is not recorded. */
    if (stat_kinds[fact.subject] != PLAYLOG_STAT_MAX || fact.value > shown)
        model_earn(game->interface.machine, fact);
    expect(playlog_report_stat(game->client, gamer, name, stat_kinds[fact.subject], fact.value) ==
           PLAYLOG_OK);
}

static void note_checks(const struct game *game, struct model_fact *fact)
{
    struct clock_source own = source_of_machine(game->interface.machine);
    const struct sync_record *record =
        outbox_sync(&stored_by(game)->outbox, id_in_store(game, fact->person));
    for (uint32_t i = 0; i < CLOCK_CHECKS_MAX; i++) {
        struct clock_source checked = record->checks.items[i].source;
        fact->has_machine_check |= checked.machine == own.machine;
        fact->has_boot_check |= checked.machine == own.machine && checked.boot == own.boot;
    }
}

static void flush(struct game *game)
{
    expect(playlog_flush(game->client) == PLAYLOG_OK);
    uint64_t *position = &positions[game->interface.machine];
    if (stored_by(game)->position > *position) *position = stored_by(game)->position;
}

static void bring(struct game *game, uint32_t person)
{
    trace("in game %td, %s brings their progress", game - games, gamertags[person]);
    model_bring(game->interface.machine, person);
    expect(playlog_bring_progress(game->client, gamer_of(game, person), profile_names[person]) ==
           PLAYLOG_OK);
    flush(game);
    counts.bringings++;
}

/* Each fact is flushed, so that reports are not combined, and a copy of the store has it. */
static void earn(struct game *game, uint32_t person)
{
    uint32_t choice = pick(10);
    struct model_fact fact = {choice < 1   ? AN_AWARD
                              : choice < 6 ? A_RATING
                                           : A_STAT,
                              person, .session = sessions[game - games]};
    fact.value = (1 + pick(1000)) * VALUE_UNIT + model.facts.count;
    fact.is_local = has_profiles && pick(2) == 0;
    note_checks(game, &fact);
    if (fact.kind == A_STAT)
        fact.subject = pick(2) == 0 ? 0 : pick(STATS);
    else
        fact.subject = pick(fact.kind == A_RATING ? BOARDS : AWARDS);
    trace("fact %u: in game %td, %s earns kind %d, subject %u, value %" PRId64, model.facts.count,
          game - games, gamertags[person], fact.kind, fact.subject, fact.value);
    (fact.kind == AN_AWARD ? award : fact.kind == A_RATING ? rate : report)(game, fact);
    flush(game);
    counts.facts++;
}

static struct path store_of(uint32_t store)
{
    return folder_of(store, "store");
}

/* A game may be running on the original, so the copy is also what a crash would leave. */
static void copy(uint32_t from, uint32_t to)
{
    trace("store %u replaces store %u", from, to);
    if (to < MACHINES) close_machine(to);
    copy_store(store_of(from).text, store_of(to).text);
    model_copy_store(from, to);
    has_store[to] = true;
    if (to < MACHINES) open_machine(to);

    bool has_backlog = false;
    FOR_EACH_FACT (fact)
        has_backlog |= fact->waits_in >> to & 1;
    counts.copies_with_backlog += has_backlog;
    counts.store_copies += from < MACHINES;
    counts.store_restores += from >= MACHINES;
}

static void merge(uint32_t from, uint32_t machine)
{
    trace("store %u is merged into store %u", from, machine);
    close_machine(machine);
    struct history ours = {.uses_snapshots = true};
    struct log *theirs = NULL;
    struct merge_counts merged;
    /* The tool reads the system's clock, which is otherwise the server's. */
    playlog_ticks server_clock_error = world.server_clock_error;
    world.server_clock_error = world.clock_errors[machine];
    if (log_open(store_of(machine).text, LOG_EXISTING, &ours.log, &error) != PLAYLOG_OK ||
        log_open(store_of(from).text, LOG_EXISTING, &theirs, &error) != PLAYLOG_OK ||
        merge_store(ours, theirs, "", &merged, &error) != PLAYLOG_OK)
        expect_that(false, error.message);
    world.server_clock_error = server_clock_error;
    log_close(theirs);
    log_close(ours.log);
    model_merge_store(from, machine);
    open_machine(machine);
    counts.store_merges++;
}

static void move_store(void)
{
    uint32_t from = pick(STORES);
    uint32_t to = pick(STORES);
    if (from == to || !has_store[from] || (from >= MACHINES && to >= MACHINES)) return;
    if (merges_stores && to < MACHINES && pick(3) == 0)
        merge(from, to);
    else
        copy(from, to);
}

/* Clocks that are nearly equal are taken for equal, so any two differ by minutes or not at all. */
static playlog_ticks pick_clock_error(void)
{
    static const int64_t minutes[] = {
        0, 0, 0, 0, 3, 60, 11 * 60, 3 * 24 * 60, 400 * 24 * 60, INT64_C(30) * 365 * 24 * 60};
    playlog_ticks size = minutes[pick(COUNT_OF(minutes))] * 60 * PLAYLOG_TICKS_PER_SECOND;
    return pick(2) == 0 ? size : -size;
}

static void set_clock(void)
{
    finish_syncs();
    uint32_t machine = pick(MACHINES + sets_server_clock);
    playlog_ticks *clock =
        machine < MACHINES ? &world.clock_errors[machine] : &world.server_clock_error;
    playlog_ticks earlier = *clock;
    *clock = pick_clock_error();
    if (*clock == earlier) return;
    trace("clock %u is now ahead by %" PRId64, machine, *clock);
    if (machine < MACHINES)
        model_note_machine_clock(machine);
    else
        model_note_server_clock(earlier);
    counts.machine_clock_sets += machine < MACHINES;
    counts.server_clock_sets += machine == MACHINES;
}

static void reboot(uint32_t machine)
{
    trace("machine %u boots", machine);
    close_machine(machine);
    world_pass_time(SECOND_NS);
    world.booted[machine] = true_time();
    model_note_reboot(machine);
    open_machine(machine);
    counts.reboots++;
}

static void disturb(uint32_t number)
{
    uint32_t choice = pick(22);
    if (choice < 2) {
        game_close(&games[number]);
        open_game(number);
    } else if (choice < 5) {
        int64_t seconds = pick(2) == 0 ? pick(30) : pick(4 * 24 * 3600);
        trace("game %u is cut off for %" PRId64 " s", number, seconds);
        network_cut_off(&games[number].interface, seconds * SECOND_NS);
    } else if (choice < 6) {
        games[number].interface.down_until_ns = 0;
    } else if (choice < 9) {
        finish_syncs();
        world_pass_time((int64_t)pick(pick(2) == 0 ? 600 : 36 * 3600) * SECOND_NS);
    } else if (choice < 10) {
        if (sets_clocks) set_clock();
    } else if (choice < 13) {
        move_store();
    } else if (choice < 20) {
        operator_step();
    } else if (choice < 21) {
        reboot(number % MACHINES);
    } else if (sets_clocks) {
        set_clock();
    }
}

static void take_step(void)
{
    uint32_t number = pick(GAMES);
    uint32_t person = pick(PLAYERS);
    uint32_t choice = pick(100);
    struct game *game = &games[number];
    playlog_gamer gamer = gamer_of(game, person);
    if (choice < 14) {
        disturb(number);
    } else if (choice < 50) {
        for (uint32_t frames = 1 + pick(5); frames > 0; frames--)
            play_frame(pick(300));
    } else if (!gamer) {
        game_begin_sign_in(game, person, (int32_t)person);
    } else if (choice < 52) {
        network_note_sign_out(&game->interface, person);
        expect(playlog_sign_out(game->client, gamer) == PLAYLOG_OK);
    } else if (choice < 55) {
        call_has_begun(
            playlog_begin_get_achievements(game->client, gamer, call_completed, NULL, NULL));
    } else if (choice < 58 && has_profiles) {
        bring(game, person);
    } else {
        earn(game, person);
    }
}

/* Signs in whoever is not, and returns whether nothing is left to do. */
static bool is_at_rest(void)
{
    if (world.calls_begun != world.calls_completed) return false;
    bool has_all_synced = true;
    for (struct game *game = games; game < games + GAMES; game++) {
        for (uint32_t person = 0; person < PLAYERS; person++) {
            if (!gamer_of(game, person)) game_begin_sign_in(game, person, (int32_t)person);
            has_all_synced &= has_synced(game, person);
        }
    }
    return has_all_synced && !is_syncing();
}

/* The games go on running, so each must find out by itself what has happened elsewhere. */
static void heal(void)
{
    trace("the faults stop");
    world.is_faulty = false;
    operator_finish();
    for (uint32_t i = 0; i < GAMES; i++)
        games[i].interface.down_until_ns = 0;
    /* Two polls outlast any pause, one brings back a lost award, and one spreads that. */
    for (uint32_t polls = 0; polls < 5; polls++) {
        finish_syncs();
        world_pass_time(POLL_SECONDS * SECOND_NS);
        for (uint32_t frames = 0, calm = 0; calm < 8; frames++) {
            expect_that(frames < FRAMES_MAX, "every outbox empties");
            play_frame(100);
            calm = is_at_rest() ? calm + 1 : 0;
        }
    }
}

static void check_consent(struct model_fact *fact, const struct event *event)
{
    (void)event;
    expect_that(may_be_sent(fact), "a profile's fact is sent only once it is brought");
}

/* After this, the server must have all that a machine's store holds. */
static void bring_the_rest(void)
{
    visit_server_log(check_consent);
    for (uint32_t i = 0; i < MACHINES * PLAYERS; i++)
        bring(&games[i / PLAYERS], i % PLAYERS);
    heal();
}

/* The last machine's version of the game has no catalog, so only the server judges its stats. */
static void write_titles(void)
{
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_array(&json);
    for (uint32_t i = 0; i < AWARDS + RULES; i++) {
        json_begin_object(&json);
        json_put_text(json_key(&json, "key"), key_of_award(i));
        json_put_int(json_key(&json, "score"), 1);
        if (i >= AWARDS) {
            json_put_text(json_key(&json, "stat"), stat_names[0]);
            json_put_int(json_key(&json, "threshold"), rule_thresholds[i - AWARDS]);
        }
        json_end_object(&json);
    }
    json_end_array(&json);
    for (uint32_t machine = 0; machine < MACHINES - 1; machine++)
        write_title_file(machine, "Achievements.json", buffer_span(&text));
    buffer_free(&text);
}

/* A third of the seeds have right clocks, a third wrong ones, and a third also set them. */
static void begin(uint64_t seed)
{
    world_begin(seed);
    sets_clocks = seed % 3 == 2;
    sets_server_clock = seed % 6 == 2;
    merges_stores = seed % 3 == 0 || seed % 4 == 1;
    has_profiles =
        seed % 6 == 3; /* A profile's times are its machine's, so the clocks are right. */
    if (seed % 3 > 0) world.server_clock_error = pick_clock_error();
    for (uint32_t machine = 0; seed % 3 > 0 && machine < MACHINES; machine++)
        world.clock_errors[machine] = pick_clock_error();
    model_begin();
    operator_begin();
    write_titles();
    for (uint32_t i = 0; i < GAMES; i++)
        games[i] = (struct game){.interface.machine = i % MACHINES, .has_profiles = has_profiles};
    for (uint32_t store = 0; store < STORES; store++) {
        has_store[store] = store < MACHINES;
        if (has_store[store]) open_machine(store);
    }
}

void simulate_sync(uint64_t seed, uint64_t steps)
{
    begin(seed);
    for (uint64_t step = 0; step < steps && model.facts.count < VALUE_UNIT; step++)
        take_step();
    heal();
    if (has_profiles) bring_the_rest();

    check_server();
    for (uint32_t i = 0; i < GAMES; i++) {
        trace("game %u is checked", i);
        for (uint32_t person = 0; person < PLAYERS; person++)
            check_progress(games[i].client, person);
        check_boards(games[i].client);
    }
    for (uint32_t machine = 0; machine < MACHINES; machine++) {
        close_machine(machine);
        check_replays(machine);
    }
    network_drain();
    model_end();
    world_end();
}
