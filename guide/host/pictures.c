#include "guide/host/pictures.h"

#include "engine/online/online.h"
#include "guide/host/host.h"
#include "guide/screens/system.h"

#include <stdlib.h>

enum {
    UNDER_WAY_MAX = 2,        /* so that what the player asks for does not queue behind pictures */
    PNG_SIZE_MAX = 512 << 10, /* the most that a server takes */
    HELD_SIZE_MAX = 32 * PNG_SIZE_MAX, /* more than any screen shows */
};

static void let_go_of_all(struct pictures *pictures)
{
    for (uint32_t i = 0; i < pictures->held.count; i++) {
        struct held_picture *held = &pictures->held.items[i];
        if (held->png.size > 0) held->asking.resumes_at = 0;
        buffer_free(&held->png);
    }
    pictures->held_size = 0;
}

void pictures_free(struct pictures *pictures)
{
    let_go_of_all(pictures);
    names_free(&pictures->hashes);
    free(pictures->held.items);
    keyed_index_free(&pictures->gamertags);
    free(pictures->gamers.items);
}

static bool may_ask(const playlog_client *client, const struct asking *asking)
{
    return !asking->is_under_way && asking->resumes_at <= client->session.guide->openings &&
           client->host->pictures.under_way < UNDER_WAY_MAX;
}

static void begin_asking(playlog_client *client, struct asking *asking)
{
    *asking = (struct asking){true, client->session.guide->openings + 1};
    client->host->pictures.under_way++;
}

static void end_asking(struct pictures *pictures, struct asking *asking)
{
    asking->is_under_way = false;
    pictures->under_way--;
}

/* 0 for no hash, or if memory ran out. */
static uint32_t number_of(struct pictures *pictures, struct span hash)
{
    struct digest parsed;
    if (!digest_parse(hash, &parsed) || !array_reserve(&pictures->held, 1)) return 0;
    uint32_t number = names_intern(&pictures->hashes, hash);
    if (number > pictures->held.count) array_push(&pictures->held, (struct held_picture){0});
    return number;
}

static void take_picture(playlog_client *client, struct exchange *exchange,
                         const struct response *response)
{
    struct pictures *pictures = &client->host->pictures;
    struct held_picture *held = &pictures->held.items[exchange->number - 1];
    end_asking(pictures, &held->asking);
    if (outcome_of(response) != PLAYLOG_OK || response->bytes.size > PNG_SIZE_MAX) return;
    if (pictures->held_size + response->bytes.size > HELD_SIZE_MAX) let_go_of_all(pictures);
    put_bytes(&held->png, response->bytes.data, response->bytes.size);
    pictures->held_size += held->png.size;
}

static struct served_picture fetch(playlog_client *client, uint32_t seat, uint32_t number)
{
    struct pictures *pictures = &client->host->pictures;
    const struct link *link = link_of(client, seat);
    if (number == 0 || !link) return (struct served_picture){0};
    struct held_picture *held = &pictures->held.items[number - 1];
    if (held->png.size > 0 || !may_ask(client, &held->asking))
        return (struct served_picture){number, buffer_span(&held->png)};

    struct exchange *exchange =
        online_add(client, (struct exchange){0, take_picture, seat, .number = number});
    if (exchange) {
        begin_asking(client, &held->asking);
        online_sent(client, exchange,
                    connection_fetch(client->online->connection, exchange->tag, link->account,
                                     names_get(&pictures->hashes, number)));
    }
    return (struct served_picture){0};
}

static struct served_picture picture_of_hash(playlog_client *client, uint32_t seat,
                                             struct span hash)
{
    return fetch(client, seat, number_of(&client->host->pictures, hash));
}

/* A refusal takes the picture away, but an outage leaves it. */
static void take_identity(playlog_client *client, struct exchange *exchange,
                          const struct response *response)
{
    struct pictures *pictures = &client->host->pictures;
    struct gamer_picture *gamer = &pictures->gamers.items[exchange->number];
    end_asking(pictures, &gamer->asking);
    playlog_result outcome = outcome_of(response);
    struct span hash = {0};
    if (outcome == PLAYLOG_OK) json_get_string(json_member(response->result, "picture"), &hash);
    if (outcome != PLAYLOG_NETWORK) gamer->number = number_of(pictures, hash);
}

/* No list has its gamers' pictures, so each gamer who is drawn is looked up. */
static uint32_t look_up(playlog_client *client, uint32_t seat, struct span gamertag)
{
    struct pictures *pictures = &client->host->pictures;
    uint32_t entry = keyed_index_find(&pictures->gamertags, seat, gamertag);
    if (entry == NO_ITEM && array_reserve(&pictures->gamers, 1)) {
        entry = keyed_index_add(&pictures->gamertags, seat, gamertag);
        if (entry != NO_ITEM) array_push(&pictures->gamers, (struct gamer_picture){0});
    }
    if (entry == NO_ITEM) return 0;
    struct gamer_picture *gamer = &pictures->gamers.items[entry];
    if (!may_ask(client, &gamer->asking) || !playlog_is_connected(client)) return gamer->number;

    json_put_text(json_key(online_arguments(client), "gamertag"),
                  keyed_index_key(&pictures->gamertags, entry).data);
    if (online_send(client, (struct exchange){0, take_identity, seat, .number = entry},
                    (struct connection_request){.operation = OP_gamer_lookup}))
        begin_asking(client, &gamer->asking);
    return gamer->number;
}

static struct served_picture picture_of_gamer(playlog_client *client, uint32_t seat,
                                              struct span gamertag)
{
    const struct session *session = &client->session;
    uint32_t own_seat = remote_find_account(session, gamertag);
    if (own_seat)
        return picture_of_hash(client, own_seat, account_profile(session, own_seat).picture);
    if (!link_of(client, seat) || !is_identifier(gamertag) ||
        seat_privileges(session, seat).profile_viewing == PLAYLOG_BLOCKED)
        return (struct served_picture){0};
    return fetch(client, seat, look_up(client, seat, gamertag));
}

struct picture_source host_pictures(playlog_client *client)
{
    if (!client->online) return (struct picture_source){0};
    return (struct picture_source){client, picture_of_hash, picture_of_gamer};
}
