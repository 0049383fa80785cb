#include "duel.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PACKET_SIZE = 4, /* The score in three bytes, the lowest first, and whether it is final. */
    SEED_DIGITS_FROM = 24, /* The last 8 of a match's id. */
};

/* With migration, a host who gives up does not take the rival's night along. */
static playlog_match_options options_of(const struct duel *duel)
{
    return (playlog_match_options){.size = sizeof(playlog_match_options),
                                   .kind = duel->is_ranked ? PLAYLOG_MATCH_RANKED
                                                           : PLAYLOG_MATCH_SYSTEM_LINK,
                                   .gamers = {duel->gamer},
                                   .max_gamers = 2,
                                   .allow_host_migration = true};
}

static bool is_in_match(const struct duel *duel)
{
    return duel->stage == DUEL_WAITING || duel->stage == DUEL_FLYING;
}

static void begin_opening(struct duel *duel)
{
    *duel = (struct duel){duel->client, duel->gamer, duel->is_ranked, .stage = DUEL_OPENING};
}

static void take_match(playlog_client *client, const playlog_completion *opened, void *user)
{
    (void)client;
    struct duel *duel = user;
    duel->stage = opened->result == PLAYLOG_OK ? DUEL_WAITING : DUEL_NONE;
}

static void take_listings(playlog_client *client, const playlog_completion *found, void *user)
{
    struct duel *duel = user;
    const playlog_listings *listings = found->object;
    playlog_match_options options = options_of(duel);
    playlog_result result = found->result;
    if (result == PLAYLOG_OK && listings->count > 0)
        result = playlog_begin_join_match(client, listings->items[0]->id, &options, take_match,
                                          duel, NULL);
    else if (result == PLAYLOG_OK)
        result = playlog_begin_create_match(client, &options, take_match, duel, NULL);
    if (result != PLAYLOG_OK) duel->stage = DUEL_NONE;
}

void duel_seek(struct duel *duel)
{
    playlog_match_options options = options_of(duel);
    if (playlog_begin_find_matches(duel->client, &options, take_listings, duel, NULL) == PLAYLOG_OK)
        begin_opening(duel);
}

void duel_leave(struct duel *duel)
{
    if (is_in_match(duel)) playlog_leave_match(duel->client);
    if (duel->stage != DUEL_OPENING) duel->stage = DUEL_NONE;
}

static void join_invited(struct duel *duel)
{
    duel_leave(duel);
    playlog_match_options options = options_of(duel);
    if (playlog_begin_join_match(duel->client, NULL, &options, take_match, duel, NULL) ==
        PLAYLOG_OK)
        begin_opening(duel);
}

void duel_tell(struct duel *duel, struct standing own)
{
    if (duel->stage != DUEL_FLYING) return;
    if (own.score == duel->own.score && own.is_final == duel->own.is_final) return;
    duel->own = own;
    uint32_t score = (uint32_t)own.score;
    uint8_t packet[PACKET_SIZE] = {(uint8_t)score, (uint8_t)(score >> 8), (uint8_t)(score >> 16),
                                   own.is_final};
    playlog_send(duel->client, duel->gamer, PLAYLOG_ALL_MEMBERS, PLAYLOG_RELIABLE, packet,
                 sizeof packet);
}

static void receive(struct duel *duel)
{
    playlog_packet packet;
    while (playlog_receive(duel->client, duel->gamer, &packet) == PLAYLOG_OK && packet.sender) {
        const uint8_t *bytes = packet.data;
        if (packet.sender == duel->rival_member && packet.size == PACKET_SIZE)
            duel->rival =
                (struct standing){bytes[0] | bytes[1] << 8 | bytes[2] << 16, bytes[3] != 0};
    }
}

/* A night that was not flown to its end does not count. */
static void report(struct duel *duel, const playlog_notice *notice)
{
    receive(duel);
    struct standing standing = notice->gamer ? duel->own : duel->rival;
    playlog_rating rating = {.board = "duel", .rating = standing.score};
    if (standing.is_final) playlog_match_report(duel->client, notice->member, &rating);
}

/* The match goes at once, or someone who seeks a duel would find it. */
static void finish(struct duel *duel)
{
    receive(duel);
    playlog_leave_match(duel->client);
    duel->stage = duel->stage == DUEL_FLYING ? DUEL_OVER : DUEL_NONE;
}

static void hear(playlog_client *client, const playlog_notice *notice, void *user)
{
    (void)client;
    struct duel *duel = user;
    if (notice->kind == PLAYLOG_NOTICE_INVITE_ACCEPTED && !notice->is_current_match)
        join_invited(duel);
    if (!is_in_match(duel)) return;
    if (notice->kind == PLAYLOG_NOTICE_MEMBER_JOINED && !notice->gamer &&
        duel->stage == DUEL_WAITING) {
        duel->rival_member = notice->member;
        (void)snprintf(duel->rival_gamertag, sizeof duel->rival_gamertag, "%s", notice->gamertag);
    }
    if (notice->kind == PLAYLOG_NOTICE_GAME_STARTED) duel->stage = DUEL_FLYING;
    if (notice->kind == PLAYLOG_NOTICE_WRITE_ARBITRATED) report(duel, notice);
    if (notice->kind == PLAYLOG_NOTICE_GAME_ENDED || notice->kind == PLAYLOG_NOTICE_MATCH_ENDED)
        finish(duel);
}

static void take_gamer(struct duel *duel, playlog_client *client, playlog_gamer gamer)
{
    playlog_gamer_info info = {.size = sizeof info};
    duel_leave(duel);
    duel->gamer = gamer;
    if (gamer && playlog_get_gamer(client, gamer, &info) == PLAYLOG_OK)
        duel->is_ranked = info.is_online;
}

void duel_update(struct duel *duel, playlog_client *client, playlog_gamer gamer)
{
    if (gamer != duel->gamer) take_gamer(duel, client, gamer);
    if (!duel->client) {
        duel->client = client;
        playlog_subscribe(client, hear, duel);
    }
    if (is_in_match(duel)) playlog_enable_voice(client, true);
    playlog_match *match = NULL;
    if (!is_in_match(duel) || playlog_get_match(duel->client, &match) != PLAYLOG_OK) return;
    receive(duel);

    /* Both machines know the match's id, so it picks the garden. */
    duel->seed = (uint32_t)strtoul(match->id + SEED_DIGITS_FROM, NULL, 16);
    bool is_decided = duel->own.is_final && (duel->rival.is_final || match->count == 1);
    if (match->is_host && duel->stage == DUEL_WAITING && match->count == 2)
        playlog_start_game(duel->client);
    if (match->is_host && match->state == PLAYLOG_MATCH_PLAYING && is_decided)
        playlog_end_game(duel->client);
    playlog_free(match);
}
