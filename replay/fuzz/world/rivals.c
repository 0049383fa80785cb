#include "replay/fuzz/world/rivals.h"

#include "engine/client/client.h"
#include "engine/session/match/match.h"
#include "replay/fuzz/world/world.h"

#include <playlog/online.h>

enum {
    PAUSE_FRAMES_MAX = 90, /* between two acts */
    GAME_ACTS = 12,        /* A game that a rival hosts lasts about so many. */
    LONELY_ACTS = 6,
    FACTS = 6,
};

static const char *const gamertags[RIVALS] = {"Rook", "Sable", "TheLongestRival"};

void rivals_init(struct rivals *rivals, struct world *world, uint64_t seed)
{
    *rivals = (struct rivals){.dice = {seed}};
    rivals->playing = 1 + roll_below(&rivals->dice, RIVALS);
    for (uint32_t i = 0; i < RIVALS; i++)
        rivals->all[i] = (struct rival){world, .machine = GAME_MACHINE + 1 + i};
}

void rivals_close(struct rivals *rivals)
{
    for (uint32_t i = 0; i < RIVALS; i++) {
        if (rivals->all[i].client) client_discard(rivals->all[i].client);
    }
}

static void send_message(void *context, const struct link_message *message)
{
    const struct rival *rival = context;
    network_send(&rival->world->network, rival->machine, message);
}

static void receive_message(void *rival, const struct link_message *message)
{
    link_transport_receive(&((struct rival *)rival)->transport, message);
}

/* The game stands still meanwhile. */
static void pass_frame(void *rival, int64_t until_ns)
{
    (void)until_ns;
    world_pass_time(((struct rival *)rival)->world, FRAME_NS);
}

static void open_client(struct rival *rival)
{
    static const playlog_configuration service = {sizeof service, SIMULATED_ENDPOINT,
                                                  .game_id = SIMULATED_GAME_ID};
    struct path store;
    playlog_error error;
    if (path_format(&store, &error, "%s/rival-%u", rival->world->setup.directory,
                    (unsigned)rival->machine) != PLAYLOG_OK)
        return;
    playlog_options options = PLAYLOG_OPTIONS(NULL);
    options.store_directory = store.text;
    options.configuration = &service;
    options.flags = PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_NO_REPLAY_VARIABLE | PLAYLOG_RECORDED_TITLE;
    rival->transport = link_transport_of((struct network_port){send_message, pass_frame, rival});
    network_attach(&rival->world->network, rival->machine, receive_message, rival);
    client_open(&options, &rival->transport.transport, &rival->client, NULL);
}

/* Returns whether the rival is signed in, after seeing to that. */
static bool bring_online(struct rival *rival)
{
    if (!rival->client) open_client(rival);
    rival->gamer = playlog_player_gamer(rival->client, 0);
    if (rival->client && !rival->gamer)
        playlog_sign_in_account(rival->client, 0, gamertags[rival->machine - 1], SIMULATED_PASSWORD,
                                &rival->gamer);
    return rival->gamer != 0;
}

static bool is_rival(const char *gamertag)
{
    for (uint32_t i = 0; i < RIVALS; i++) {
        if (strcmp(gamertag, gamertags[i]) == 0) return true;
    }
    return false;
}

/* Returns one of the game's members in a rival's match, or 0. With `only`, it must be that one. */
static playlog_member find_player(const struct rival *rival, playlog_member only)
{
    playlog_match *match = NULL;
    playlog_member found = 0;
    playlog_get_match(rival->client, &match);
    for (uint32_t i = 0; match && i < match->count; i++) {
        const playlog_member_info *it = match->members[i];
        if (!is_rival(it->gamertag) && (!only || it->member == only)) found = it->member;
    }
    playlog_free(match);
    return found;
}

static bool is_in_match(const struct rival *rival)
{
    return rival->client && session_match(&rival->client->session);
}

static bool host_match(struct rivals *rivals)
{
    struct rival *host = &rivals->all[0];
    if (!rivals->options.size || is_in_match(host) || !bring_online(host)) return false;
    host->acts_at_ns = clock_steady_ns() + PAUSE_FRAMES_MAX * FRAME_NS;
    return playlog_create_match(host->client, &rivals->options) == PLAYLOG_OK;
}

void rivals_observe(struct rivals *rivals, const struct match_request_event *request)
{
    bool seeks = request->request == CALL_FIND_MATCHES;
    if ((!seeks && request->request != CALL_CREATE_MATCH) || !is_online_kind(request->kind)) return;
    struct match_settings settings = SETTINGS_OF(request);
    playlog_match_options *options = &rivals->options;
    *options = (playlog_match_options){sizeof *options,
                                       (playlog_match_kind)request->kind,
                                       .max_gamers = settings.max_gamers,
                                       .allow_join_in_progress = settings.joins_in_progress,
                                       .allow_host_migration = settings.migrates,
                                       .properties_set = settings.properties_set};
    memcpy(options->properties, settings.properties, sizeof options->properties);
    if (seeks && (one_in(&rivals->dice, 2) || rivals->all[0].world->is_calm)) host_match(rivals);
}

/* A rival who is alone in a match waits for the game, whose place nobody else should take. */
static void join_game(playlog_client *client, const playlog_completion *completion, void *unused)
{
    (void)unused;
    const playlog_listings *found = completion->object;
    for (uint32_t i = 0; completion->result == PLAYLOG_OK && i < found->count; i++) {
        if (is_rival(found->items[i]->host_gamertag) && found->items[i]->gamers == 1) continue;
        playlog_begin_join_match(client, found->items[i]->id, NULL, NULL, NULL, NULL);
        return;
    }
}

static void act_in_match(struct rival *rival, struct dice *dice)
{
    playlog_client *client = rival->client;
    playlog_match *match = NULL;
    if (playlog_get_match(client, &match) != PLAYLOG_OK) return;
    bool is_lonely = !find_player(rival, 0);
    if (match->state == PLAYLOG_MATCH_ENDED || (is_lonely && one_in(dice, LONELY_ACTS)))
        playlog_leave_match(client);
    else if (match->state == PLAYLOG_MATCH_LOBBY && (!match->is_host || is_lonely))
        playlog_set_ready(client, rival->gamer, true);
    else if (match->state == PLAYLOG_MATCH_LOBBY)
        playlog_start_game(client);
    else if (match->is_host && one_in(dice, GAME_ACTS))
        playlog_end_game(client);
    playlog_free(match);
}

static void act(struct rivals *rivals, struct rival *rival)
{
    if (is_in_match(rival))
        act_in_match(rival, &rivals->dice);
    else if (bring_online(rival))
        playlog_begin_find_matches(rival->client, &rivals->options, join_game, NULL, NULL);
    rival->acts_at_ns = clock_steady_ns() + roll_below(&rivals->dice, PAUSE_FRAMES_MAX) * FRAME_NS;
}

static void return_packets(const struct rival *rival)
{
    playlog_packet packet;
    while (playlog_receive(rival->client, rival->gamer, &packet) == PLAYLOG_OK && packet.sender) {
        if (find_player(rival, packet.sender))
            playlog_send(rival->client, rival->gamer, packet.sender, PLAYLOG_RELIABLE, packet.data,
                         packet.size);
    }
}

void rivals_update(struct rivals *rivals)
{
    for (uint32_t i = 0; i < RIVALS; i++) {
        struct rival *rival = &rivals->all[i];
        if (rival->client) log_writer_work(rival->client->live.writer);
        playlog_update(rival->client);
        if (is_in_match(rival)) return_packets(rival);
        if (rivals->options.size && i < rivals->playing && clock_steady_ns() >= rival->acts_at_ns)
            act(rivals, rival);
    }
}

void rivals_fill_boards(struct rivals *rivals, struct dice *dice)
{
    for (struct rival *rival = rivals->all; rival < rivals->all + RIVALS; rival++) {
        if (!bring_online(rival)) continue;
        for (uint32_t i = 0; i < FACTS; i++)
            imitate_fact(rival->world, rival->client, rival->gamer, dice);
    }
}

void rivals_approach(struct rivals *rivals, struct dice *dice)
{
    struct rival *rival = &rivals->all[0];
    if (!bring_online(rival)) return;
    bool invites = one_in(dice, 2) && (is_in_match(rival) || host_match(rivals));
    const char *player = server_player(&rival->world->network.server);
    playlog_client *client = rival->client;
    if (invites)
        playlog_begin_invite(client, rival->gamer, player, NULL, NULL, NULL);
    else if (one_in(dice, 2))
        playlog_begin_act(client, rival->gamer, PLAYLOG_ADD_FRIEND, player, NULL, NULL, NULL);
    else
        playlog_begin_send_message(client, rival->gamer, &player, 1, "Hello", NULL, NULL, NULL);
}

void rivals_upset_match(struct rivals *rivals, enum incident_kind kind, int64_t until_ns,
                        struct dice *dice)
{
    uint32_t first = kind == INCIDENT_EJECTION ? 0 : roll_below(dice, RIVALS);
    for (uint32_t i = 0; i < RIVALS; i++) {
        struct rival *rival = &rivals->all[(first + i) % RIVALS];
        if (!is_in_match(rival)) continue;
        if (kind == INCIDENT_EJECTION) {
            playlog_eject(rival->client, find_player(rival, 0));
            continue;
        }
        if (kind == INCIDENT_MEMBER_LEAVES)
            playlog_leave_match(rival->client);
        else
            network_cut_off(&rival->world->network, rival->machine, INT64_MAX);
        rival->acts_at_ns = kind == INCIDENT_MEMBER_LEAVES ? until_ns : INT64_MAX;
        return;
    }
}

void rivals_calm_down(struct rivals *rivals)
{
    rivals->playing = RIVALS;
    for (uint32_t i = 0; i < RIVALS; i++)
        rivals->all[i].acts_at_ns = 0;
}
