/*
 * A game for eight on a LAN: machine host|join GAMERTAG, or machine seek. It prints what happens,
 * with a checksum of all that it has read, and fails if a packet is missing or out of order.
 *
 * The game has two rounds, before and after the first host is gone. Each machine counts aloud all
 * the time, and the second host ends the game once everyone has heard everyone in the second.
 */
#include <inttypes.h>
#include <playlog/playlog.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MACHINES = 8,
    FRAME_US = 40000,
    FRAMES_MAX = 5000,
    FRAMES_TO_A_COUNT = 4,
    COUNTS_HEARD = 5, /* from each, in each round */
};

struct call {
    uint32_t count; /* So many reliable ones have been sent, this one included. */
    uint32_t frame;
    uint8_t is_reliable;
    uint8_t round;
    uint8_t has_heard_all;
    uint8_t unused;
};

static struct machine {
    playlog_client *client;
    playlog_gamer gamer;
    struct call own;
    bool has_started;
    bool has_ended;
    uint64_t checksum;
    struct speaker {
        struct call last;
        uint32_t counts_this_round;
    } speakers[PLAYLOG_MEMBERS_MAX + 1]; /* by member */
} machine;

static void require(bool holds, const char *what)
{
    if (holds) return;
    (void)fprintf(stderr, "machine: %s; %s\n", what, playlog_last_error(machine.client)->message);
    exit(EXIT_FAILURE);
}

#define MUST(call) require((call) == PLAYLOG_OK, #call)

static void add_to_checksum(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        machine.checksum = machine.checksum * 31 + ((const uint8_t *)bytes)[i];
}

static void say(const char *what, const char *whom)
{
    printf("%s %s\n", what, whom);
    (void)fflush(stdout);
}

static void hear(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client, (void)user;
    require(notice->kind != PLAYLOG_NOTICE_MATCH_ENDED, "the match was lost");
    if (notice->kind == PLAYLOG_NOTICE_MEMBER_JOINED) say("joined", notice->gamertag);
    if (notice->kind == PLAYLOG_NOTICE_MEMBER_LEFT) say("left", notice->gamertag);
    machine.has_started |= notice->kind == PLAYLOG_NOTICE_GAME_STARTED;
    machine.has_ended |= notice->kind == PLAYLOG_NOTICE_GAME_ENDED;
    if (notice->kind != PLAYLOG_NOTICE_HOST_CHANGED) return;
    say("host", notice->gamertag);
    machine.own.round++;
    machine.own.has_heard_all = false;
    for (int member = 0; member <= PLAYLOG_MEMBERS_MAX; member++)
        machine.speakers[member].counts_this_round = 0;
}

static void receive(void)
{
    for (;;) {
        playlog_packet next;
        playlog_packet packet;
        MUST(playlog_peek(machine.client, machine.gamer, &next));
        if (!next.sender) return;
        MUST(playlog_receive(machine.client, machine.gamer, &packet));
        struct call call;
        require(packet.sender == next.sender && packet.size == sizeof call, "the look was wrong");
        memcpy(&call, packet.data, sizeof call);
        add_to_checksum(&call, sizeof call);

        struct speaker *speaker = &machine.speakers[packet.sender];
        require(call.count == speaker->last.count + call.is_reliable &&
                    call.frame > speaker->last.frame,
                "a packet is missing, or out of order");
        speaker->last = call;
        speaker->counts_this_round += call.is_reliable && call.round == machine.own.round;
    }
}

static void speak(void)
{
    struct call *own = &machine.own;
    own->is_reliable = ++own->frame % FRAMES_TO_A_COUNT == 0;
    own->count += own->is_reliable;
    MUST(playlog_send(machine.client, machine.gamer, PLAYLOG_ALL_MEMBERS,
                      own->is_reliable ? PLAYLOG_RELIABLE : PLAYLOG_IN_ORDER, own, sizeof *own));
}

static void play(const playlog_match *match)
{
    playlog_traffic traffic = {.size = sizeof traffic};
    MUST(playlog_get_traffic(machine.client, &traffic));
    add_to_checksum(&traffic, sizeof traffic);
    receive();

    bool has_heard_all = traffic.bytes_per_second_sent > 0 && traffic.bytes_per_second_received > 0;
    bool is_over = machine.own.round > 0;
    for (uint32_t i = 0; i < match->count; i++) {
        const playlog_member_info *member = match->members[i];
        const struct speaker *speaker = &machine.speakers[member->member];
        has_heard_all &= speaker->counts_this_round >= COUNTS_HEARD &&
                         (member->gamer || traffic.round_trip_us[member->ordinal] > 0);
        is_over &= speaker->last.round == machine.own.round && speaker->last.has_heard_all;
    }
    if (has_heard_all && !machine.own.has_heard_all) {
        printf("heard all %" PRIu32 ": %" PRIx64 "\n", match->count, machine.checksum);
        (void)fflush(stdout);
        machine.own.has_heard_all = true;
    }
    speak();
    if (match->is_host && is_over) MUST(playlog_end_game(machine.client));
}

/* Returns false when there is nothing more to do. The last host stays until the others have gone.
 */
static bool run_frame(void)
{
    playlog_update(machine.client);
    if (playlog_replayable(machine.client, "frame", &(char){0}, 1) != PLAYLOG_OK) return false;
    playlog_match *match = NULL;
    MUST(playlog_get_match(machine.client, &match));
    if (match->state == PLAYLOG_MATCH_PLAYING) play(match);
    if (!machine.has_started && match->is_host && match->count == MACHINES &&
        match->is_everyone_ready)
        MUST(playlog_start_game(machine.client));
    bool goes_on = !machine.has_ended || (match->is_host && match->count > 1);
    playlog_free(match);
    if (!playlog_is_replaying(machine.client)) usleep(FRAME_US);
    return goes_on;
}

static bool join(const playlog_match_options *options)
{
    playlog_listings *found = NULL;
    bool has_joined = playlog_find_matches(machine.client, options, &found) == PLAYLOG_OK &&
                      found->count > 0 &&
                      playlog_join_match(machine.client, found->items[0]->id, NULL) == PLAYLOG_OK;
    if (has_joined) add_to_checksum(&found->items[0]->round_trip_us, sizeof(uint32_t));
    playlog_free(found);
    return has_joined;
}

/* It tries all that would use the network, and minds no failure, as the fuzzer causes some. */
static void seek(const playlog_match_options *options)
{
    if (!join(options)) playlog_create_match(machine.client, options);
    for (int frame = 0; frame < 20; frame++)
        playlog_update(machine.client);
}

static void take_part(bool hosts, const playlog_match_options *options)
{
    MUST(playlog_subscribe(machine.client, hear, NULL));
    if (hosts) MUST(playlog_create_match(machine.client, options));
    for (int tries = 0; !hosts && !join(options); tries++)
        require(tries < 100, "no match can be joined");
    MUST(playlog_set_ready(machine.client, machine.gamer, true));
    for (int frame = 0; run_frame(); frame++)
        require(frame < FRAMES_MAX, "the game does not end");
    if (machine.has_ended) printf("game ended: %" PRIx64 "\n", machine.checksum);
}

int main(int count, char **words)
{
    const char *gamertag = count > 2 ? words[2] : "Seeker";
    playlog_options options = {
        .size = sizeof options, .app_name = "Counting", .store_directory = gamertag};
    playlog_match_options match = {sizeof match, PLAYLOG_MATCH_SYSTEM_LINK,
                                   .allow_host_migration = true};
    MUST(playlog_open(&options, &machine.client, NULL));
    playlog_sign_in(machine.client, PLAYLOG_ANY_PLAYER, gamertag, &machine.gamer);
    if (count > 2)
        take_part(strcmp(words[1], "host") == 0, &match);
    else
        seek(&match);
    playlog_close(machine.client);
    return EXIT_SUCCESS;
}
