/*
 * The second scenario: each person has a machine, and they play matches. A round has a faulty
 * phase, in which they do anything, and a calm one, in which all must come right.
 */
#include "fuzz/online/world.h"

#include <stdio.h>

enum {
    ROUNDS = 3,
    PACKET_SIZE_MAX = 9000, /* This takes three datagrams. */
    HEALING_SECONDS = 180,  /* By then the server has dropped any member who is gone. */
    PROMPT_SECONDS = 10,
};

/* The reliable packets that one member of a match has sent to another. */
struct flow {
    playlog_member recipient;
    uint32_t sent;
    uint32_t received;
};

struct packet_header {
    uint32_t flow;
    uint32_t number;
};

struct machine {
    struct game game;
    uint32_t person;
    uint32_t flows[PEOPLE]; /* These are the current flows to the others. Flow 0 is none. */
    uint32_t message_notices;
    int64_t calm_reports; /* the sum of what was reported for this person in calm games */
};

static struct machine machines[PEOPLE];
static ARRAY(struct flow) flows;

/* A game in a faulty phase reports 1 for everybody, and a calm game a larger value of its own. */
#define CALM_REPORT_MIN (INT64_C(1) << 20)
static int64_t report_value;
static int64_t faulty_ranked_starts;

static playlog_gamer gamer_of(const struct machine *machine)
{
    return playlog_player_gamer(machine->game.client, 0);
}

/* Returns the machine's match unless it has none or that has ended. The caller frees it. */
static playlog_match *live_match(const struct machine *machine)
{
    playlog_match *match = NULL;
    if (playlog_get_match(machine->game.client, &match) != PLAYLOG_OK) return NULL;
    if (match->state != PLAYLOG_MATCH_ENDED) return match;
    playlog_free(match);
    return NULL;
}

static const playlog_member_info *find_member(const playlog_match *match, uint32_t person)
{
    for (uint32_t i = 0; match && i < match->count; i++) {
        if (strcmp(match->members[i]->gamertag, gamertags[person]) == 0) return match->members[i];
    }
    return NULL;
}

static void count_game(const struct machine *machine)
{
    playlog_match *match = live_match(machine);
    if (match && match->is_host && match->options->kind == PLAYLOG_MATCH_RANKED)
        counts.ranked_games++;
    else if (match && match->is_host)
        counts.player_games++;
    playlog_free(match);
}

static void listen_to_match(playlog_client *client, const playlog_notice *notice, void *user)
{
    struct machine *machine = user;
    playlog_rating points = {.board = "points", .rating = 1 + pick(1000)};
    playlog_rating duel = {.board = "duel", .rating = report_value};
    if (notice->kind == PLAYLOG_NOTICE_WRITE_UNARBITRATED) {
        expect(playlog_match_rate(client, notice->member, &points) == PLAYLOG_OK);
        world.points[machine->person] += points.rating;
    }
    if (notice->kind == PLAYLOG_NOTICE_WRITE_ARBITRATED)
        expect(playlog_match_report(client, notice->member, &duel) == PLAYLOG_OK);
    if (notice->kind == PLAYLOG_NOTICE_GAME_ENDED) count_game(machine);
    counts.host_changes += notice->kind == PLAYLOG_NOTICE_HOST_CHANGED;
    counts.ended_matches += notice->kind == PLAYLOG_NOTICE_MATCH_ENDED;
    if (notice->kind == PLAYLOG_NOTICE_SOCIAL && strcmp(notice->key, "messages") == 0)
        machine->message_notices++;
}

static void open_machine(struct machine *machine)
{
    game_open(&machine->game);
    memset(machine->flows, 0, sizeof machine->flows);
    expect(playlog_subscribe(machine->game.client, listen_to_match, machine) == PLAYLOG_OK);
}

static void leave(struct machine *machine)
{
    playlog_leave_match(machine->game.client);
    memset(machine->flows, 0, sizeof machine->flows);
}

static uint8_t filler_at(const struct packet_header *header, size_t offset)
{
    return (uint8_t)(header->flow + header->number + offset);
}

static void send_packet(struct machine *machine, const playlog_match *match, uint32_t to)
{
    const playlog_member_info *member = find_member(match, to);
    if (!member || to == machine->person) return;
    if (flows.items[machine->flows[to]].recipient != member->member) {
        machine->flows[to] = flows.count;
        must_append(&flows, (struct flow){.recipient = member->member});
    }
    struct flow *flow = &flows.items[machine->flows[to]];
    struct packet_header header = {machine->flows[to], flow->sent};
    uint8_t bytes[PACKET_SIZE_MAX];
    size_t size = sizeof header + pick(pick(4) == 0 ? PACKET_SIZE_MAX - sizeof header : 32);
    memcpy(bytes, &header, sizeof header);
    for (size_t i = sizeof header; i < size; i++)
        bytes[i] = filler_at(&header, i);
    expect(playlog_send(machine->game.client, gamer_of(machine), member->member, PLAYLOG_RELIABLE,
                        bytes, size) == PLAYLOG_OK);
    flow->sent++;
}

static void receive_packets(const struct machine *machine)
{
    playlog_packet packet;
    while (playlog_receive(machine->game.client, gamer_of(machine), &packet) == PLAYLOG_OK &&
           packet.sender) {
        struct packet_header header;
        expect(packet.size >= sizeof header);
        memcpy(&header, packet.data, sizeof header);
        expect(header.flow < flows.count && header.number == flows.items[header.flow].received);
        for (size_t i = sizeof header; i < packet.size; i++)
            expect(((const uint8_t *)packet.data)[i] == filler_at(&header, i));
        flows.items[header.flow].received++;
        counts.packets++;
    }
}

static void play_frame(int64_t ns)
{
    world_pass_time(ns);
    for (struct machine *machine = machines; machine < machines + PEOPLE; machine++) {
        playlog_update(machine->game.client);
        if (gamer_of(machine)) receive_packets(machine);
    }
}

static void count_join(playlog_client *client, const playlog_completion *completion, void *user)
{
    call_completed(client, completion, user);
    counts.joins += completion->result == PLAYLOG_OK;
}

/* Joins one of the matches that were found, or else creates one. */
static void enter_match(playlog_client *client, const playlog_completion *completion, void *kind)
{
    call_completed(client, completion, NULL);
    const playlog_listings *found = completion->object;
    if (completion->result != PLAYLOG_OK) return;
    if (found->count > 0) {
        const char *id = found->items[pick(found->count)]->id;
        call_has_begun(playlog_begin_join_match(client, id, NULL, count_join, NULL, NULL));
        return;
    }
    playlog_match_options options = {.size = sizeof options, .kind = *(playlog_match_kind *)kind};
    options.allow_host_migration = pick(3) > 0;
    options.allow_join_in_progress = options.kind == PLAYLOG_MATCH_PLAYER && pick(2) == 0;
    call_has_begun(playlog_begin_create_match(client, &options, call_completed, NULL, NULL));
}

static void find_match(struct machine *machine, playlog_match_kind *kind)
{
    leave(machine);
    playlog_match_options options = {.size = sizeof options, .kind = *kind};
    call_has_begun(
        playlog_begin_find_matches(machine->game.client, &options, enter_match, kind, NULL));
}

static void act_in_match(struct machine *machine, const playlog_match *match)
{
    playlog_client *client = machine->game.client;
    uint32_t choice = pick(100);
    if (choice < (match->count == 1 ? 10 : 2)) {
        leave(machine);
    } else if (choice < 10) {
        playlog_set_ready(client, gamer_of(machine), pick(2) == 0);
    } else if (choice < 35 && match->is_host && match->state == PLAYLOG_MATCH_PLAYING) {
        playlog_end_game(client);
    } else if (choice < 25 && match->is_host && match->count > 1) {
        if (playlog_start_game(client) == PLAYLOG_OK)
            faulty_ranked_starts += match->options->kind == PLAYLOG_MATCH_RANKED;
    } else {
        send_packet(machine, match, pick(PEOPLE));
    }
}

static void take_step(playlog_match_kind *kind)
{
    struct machine *machine = &machines[pick(PEOPLE)];
    playlog_match *match = live_match(machine);
    uint32_t choice = pick(200);
    if (choice < 1) {
        game_close(&machine->game);
        open_machine(machine);
    } else if (choice < 3) {
        /* A match outlasts the short outages. After a long one, the others go on without it. */
        int64_t seconds = pick(3) == 0 ? 40 : 1 + pick(8);
        network_cut_off(&machine->game.interface, seconds * SECOND_NS);
    } else if (choice < 4) {
        world_expire_tokens(machine->person);
    } else if (!gamer_of(machine)) {
        if (pick(2) == 0) game_begin_sign_in(&machine->game, machine->person, 0);
    } else if (!match) {
        find_match(machine, kind);
    } else {
        act_in_match(machine, match);
    }
    playlog_free(match);
    for (uint32_t frames = 1 + pick(3); frames > 0; frames--)
        play_frame((int64_t)pick(200) * MILLISECOND_NS);
}

/* Returns whether a machine sees `other` as `other` sees itself, and has got its packets there. */
static bool agree(const struct machine *machine, const playlog_match *match,
                  const struct machine *other, const playlog_match *others_match)
{
    const playlog_member_info *seen = find_member(match, other->person);
    if (!others_match || strcmp(match->id, others_match->id) != 0) return !seen;
    const playlog_member_info *actual = find_member(others_match, other->person);
    const struct flow *flow = &flows.items[machine->flows[other->person]];
    return seen && actual && seen->ordinal == actual->ordinal && seen->is_host == actual->is_host &&
           match->state == others_match->state &&
           (match->state != PLAYLOG_MATCH_LOBBY || seen->is_ready == actual->is_ready) &&
           (flow->recipient != seen->member || flow->received == flow->sent);
}

static bool all_agree(void)
{
    playlog_match *matches[PEOPLE];
    bool is_agreed = world.calls_begun == world.calls_completed;
    for (uint32_t i = 0; i < PEOPLE; i++)
        matches[i] = live_match(&machines[i]);
    for (uint32_t i = 0; i < PEOPLE; i++) {
        for (uint32_t j = 0; matches[i] && j < PEOPLE; j++)
            is_agreed &= agree(&machines[i], matches[i], &machines[j], matches[j]);
    }
    for (uint32_t i = 0; i < PEOPLE; i++)
        playlog_free(matches[i]);
    return is_agreed;
}

static uint32_t count_machines_in(playlog_match_state state)
{
    uint32_t count = 0;
    for (struct machine *machine = machines; machine < machines + PEOPLE; machine++) {
        playlog_match *match = live_match(machine);
        count += match && match->state == state;
        playlog_free(match);
    }
    return count;
}

static void print_matches(void)
{
    for (struct machine *machine = machines; machine < machines + PEOPLE; machine++) {
        playlog_match *match = live_match(machine);
        if (match)
            printf("%s is in %s, state %d:\n", gamertags[machine->person], match->id, match->state);
        for (uint32_t person = 0; person < PEOPLE; person++) {
            const playlog_member_info *member = find_member(match, person);
            const struct flow *flow = &flows.items[machine->flows[person]];
            if (member && flow->recipient != member->member) flow = &flows.items[0];
            if (member)
                printf("  %u %s%s%s, with %u of %u packets\n", member->ordinal, member->gamertag,
                       member->is_host ? " host" : "", member->is_ready ? " ready" : "",
                       flow->received, flow->sent);
        }
        playlog_free(match);
    }
}

/* Plays until the condition holds, and fails if that takes longer than these seconds. */
#define await(condition, seconds)                                                     \
    for (int64_t until_ns = clock_steady_ns() + (seconds)*SECOND_NS; !(condition);) { \
        if (clock_steady_ns() >= until_ns) print_matches();                           \
        expect_that(clock_steady_ns() < until_ns, "in time, " #condition);            \
        play_frame(100 * MILLISECOND_NS);                                             \
    }

static void play_seconds(int64_t seconds)
{
    for (int64_t frames = 4 * seconds; frames > 0; frames--)
        play_frame(SECOND_NS / 4);
}

static void tell_hosts(playlog_match_state state, playlog_result (*call)(playlog_client *))
{
    for (struct machine *machine = machines; machine < machines + PEOPLE; machine++) {
        playlog_match *match = live_match(machine);
        if (match && match->is_host && match->state == state)
            expect(call(machine->game.client) == PLAYLOG_OK);
        playlog_free(match);
    }
}

static void heal(void)
{
    world.is_faulty = false;
    for (uint32_t i = 0; i < PEOPLE; i++)
        machines[i].game.interface.down_until_ns = 0;
    /* Whatever the faults have doomed, a request or a match, fails within this time. */
    play_seconds(40);
    await(all_agree(), HEALING_SECONDS);
    tell_hosts(PLAYLOG_MATCH_PLAYING, playlog_end_game);
    await(count_machines_in(PLAYLOG_MATCH_PLAYING) == 0 && all_agree(), PROMPT_SECONDS);
}

/* Every match plays a game in which all streams are cut. Nobody drops out, and nothing is lost. */
static void play_calm_game(uint32_t round)
{
    uint32_t players = count_machines_in(PLAYLOG_MATCH_LOBBY);
    report_value = CALM_REPORT_MIN << 4 * round;
    tell_hosts(PLAYLOG_MATCH_LOBBY, playlog_start_game);
    await(count_machines_in(PLAYLOG_MATCH_PLAYING) == players, PROMPT_SECONDS);
    for (struct machine *machine = machines; machine < machines + PEOPLE; machine++) {
        playlog_match *match = live_match(machine);
        for (uint32_t to = 0; to < PEOPLE; to++)
            send_packet(machine, match, to);
        if (match && match->options->kind == PLAYLOG_MATCH_RANKED)
            machine->calm_reports += report_value;
        playlog_free(match);
    }
    play_frame(MILLISECOND_NS);
    streams_cut_all();
    await(all_agree(), PROMPT_SECONDS);
    tell_hosts(PLAYLOG_MATCH_PLAYING, playlog_end_game);
    await(count_machines_in(PLAYLOG_MATCH_LOBBY) == players && all_agree(), PROMPT_SECONDS);
    report_value = 1;
}

/* With an event channel, a game polls for messages so seldom that only a hint can be this quick. */
static void check_hint(void)
{
    struct machine *sender = &machines[pick(PEOPLE)];
    struct machine *recipient = &machines[(sender->person + 1) % PEOPLE];
    if (!gamer_of(sender) || !gamer_of(recipient)) return;
    await(streams_have_event_channel(&recipient->game.interface), HEALING_SECONDS);
    play_seconds(1);
    uint32_t notices = recipient->message_notices;
    send_message(sender->game.client, gamer_of(sender), recipient->person);
    await(recipient->message_notices > notices, PROMPT_SECONDS);
}

void simulate_matches(uint64_t seed, uint64_t steps)
{
    static playlog_match_kind kinds[] = {PLAYLOG_MATCH_PLAYER, PLAYLOG_MATCH_RANKED};
    world_begin(seed);
    world_start_plain_server();
    flows.count = 0;
    must_append(&flows, (struct flow){0});
    report_value = 1;
    faulty_ranked_starts = 0;
    for (uint32_t i = 0; i < PEOPLE; i++) {
        machines[i] = (struct machine){.game.interface.machine = i, .person = i};
        open_machine(&machines[i]);
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        world.is_faulty = true;
        for (uint64_t step = 0; step < steps / 2; step++)
            take_step(&kinds[(seed + round) % 2]);
        heal();
        play_calm_game(round);
        check_hint();
        /* Some matches go on into the next round, and the others make way for the other kind. */
        bool leaves = pick(2) == 0;
        for (uint32_t i = 0; leaves && i < PEOPLE; i++)
            leave(&machines[i]);
    }
    for (uint32_t i = 0; i < PEOPLE; i++)
        game_close(&machines[i].game);

    world_check(PEOPLE);
    for (uint32_t i = 0; i < PEOPLE; i++) {
        int64_t faulty_reports = world_rating("duel", i) - machines[i].calm_reports;
        expect(faulty_reports >= 0 && faulty_reports <= faulty_ranked_starts);
    }
    world_end();
}
