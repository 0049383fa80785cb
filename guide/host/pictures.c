#include "guide/host/pictures.h"

#include "engine/online/state.h"
#include "guide/host/host.h"
#include "guide/screens/system.h"

#include <stdlib.h>

enum {
    UNDER_WAY_MAX = 2, /* This keeps what the player asks for from queueing behind pictures. */
    HELD_SIZE_MAX = 32 * PROTOCOL_PNG_SIZE_MAX, /* No screen shows this much. */
};

static void drop_all(struct pictures *pictures)
{
    for (uint32_t i = 0; i < pictures->held.count; i++) {
        struct held_picture *held = &pictures->held.items[i];
        if (held->png.size > 0) held->fetch.resumes_at = 0;
        buffer_free(&held->png);
    }
    pictures->held_size = 0;
}

void pictures_free(struct pictures *pictures)
{
    drop_all(pictures);
    names_free(&pictures->hashes);
    free(pictures->held.items);
    keyed_index_free(&pictures->gamertags);
    free(pictures->gamers.items);
}

static bool may_fetch(const playlog_client *client, const struct fetch_state *fetch)
{
    return !fetch->is_under_way && fetch->resumes_at <= client->session.guide->openings &&
           client->host->pictures.under_way < UNDER_WAY_MAX;
}

static void begin_fetch(playlog_client *client, struct fetch_state *fetch)
{
    *fetch = (struct fetch_state){true, client->session.guide->openings + 1};
    client->host->pictures.under_way++;
}

static void end_fetch(struct pictures *pictures, struct fetch_state *fetch)
{
    fetch->is_under_way = false;
    pictures->under_way--;
}

/* Returns a hash's number in `hashes`. It is 0 for a text that is no hash, or if memory ran out. */
static uint32_t number_of(struct pictures *pictures, struct span hash)
{
    struct digest parsed;
    if (!digest_parse(hash, &parsed) || !array_reserve(&pictures->held, 1)) return 0;
    uint32_t number = names_intern(&pictures->hashes, hash);
    if (number > pictures->held.count) array_push(&pictures->held, (struct held_picture){0});
    return number;
}

static void handle_picture(struct online *online, struct online_request *request,
                           const struct response *response)
{
    (void)online;
    struct pictures *pictures = request->guide.owner;
    struct held_picture *held = &pictures->held.items[request->guide.index - 1];
    end_fetch(pictures, &held->fetch);
    if (outcome_of(response) != PLAYLOG_OK || response->bytes.size > PROTOCOL_PNG_SIZE_MAX) return;
    if (pictures->held_size + response->bytes.size > HELD_SIZE_MAX) drop_all(pictures);
    put_bytes(&held->png, response->bytes.data, response->bytes.size);
    pictures->held_size += held->png.size;
}

static struct served_picture picture_of_number(playlog_client *client, uint32_t seat,
                                               uint32_t number)
{
    struct pictures *pictures = &client->host->pictures;
    if (number == 0 || !online_account(client->online, seat)) return (struct served_picture){0};
    struct held_picture *held = &pictures->held.items[number - 1];
    if (held->png.size > 0 || !may_fetch(client, &held->fetch))
        return (struct served_picture){number, buffer_span(&held->png)};

    struct online_request request = {handle_picture, seat, .guide = {pictures, number}};
    if (request_fetch(client->online, request, names_get(&pictures->hashes, number)))
        begin_fetch(client, &held->fetch);
    return (struct served_picture){0};
}

static struct served_picture picture_of_hash(playlog_client *client, uint32_t seat,
                                             struct span hash)
{
    return picture_of_number(client, seat, number_of(&client->host->pictures, hash));
}

static void handle_avatar(struct online *online, struct online_request *request,
                          const struct response *response)
{
    (void)online;
    struct pictures *pictures = request->guide.owner;
    struct gamer_picture *gamer = &pictures->gamers.items[request->guide.index];
    struct kept_avatar kept;
    end_fetch(pictures, &gamer->fetch);
    gamer->is_answered = true;
    if (avatar_decode(response, gamer->user_id.text, &kept) == PLAYLOG_OK)
        gamer->avatar = avatar_shown(&kept, 0, span_of(""));
}

/* A refusal takes the picture away, but an outage leaves it. */
static void handle_identity(struct online *online, struct online_request *request,
                            const struct response *response)
{
    struct pictures *pictures = request->guide.owner;
    struct gamer_picture *gamer = &pictures->gamers.items[request->guide.index];
    playlog_result outcome = outcome_of(response);
    const struct json *identity = outcome == PLAYLOG_OK ? response->result : NULL;
    if (outcome != PLAYLOG_NETWORK) {
        struct span hash = {0};
        struct span name = {0};
        json_get_string(json_member(identity, "picture"), &hash);
        json_get_string(json_member(identity, "displayName"), &name);
        gamer->number = number_of(pictures, hash);
        gamer->name = display_name_of(name, 0);
        if (!identity) gamer->avatar = (struct avatar){0};
    }
    struct online_request next = {handle_avatar, request->seat, .guide = request->guide};
    if (decode_wire_id(identity, "userId", &gamer->user_id) &&
        avatar_request(online, next, gamer->user_id.text))
        return;
    end_fetch(pictures, &gamer->fetch);
    gamer->is_answered = true;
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
    if (!may_fetch(client, &gamer->fetch) || !playlog_is_connected(client)) return gamer->number;

    json_put_text(json_key(request_arguments(client->online), "gamertag"),
                  keyed_index_key(&pictures->gamertags, entry).data);
    struct online_request request = {handle_identity, seat, .guide = {pictures, entry}};
    if (request_send(client->online, request, OP_gamer_lookup)) begin_fetch(client, &gamer->fetch);
    return gamer->number;
}

static struct served_picture picture_of_gamer(playlog_client *client, uint32_t seat,
                                              struct span gamertag)
{
    const struct session *session = &client->session;
    uint32_t own_seat = remote_find_account(session, gamertag);
    if (own_seat)
        return picture_of_hash(client, own_seat, account_profile(session, own_seat).picture);
    if (!online_account(client->online, seat) || !is_identifier(gamertag) ||
        seat_privileges(session, seat).profile_viewing == PLAYLOG_BLOCKED)
        return (struct served_picture){0};
    return picture_of_number(client, seat, look_up(client, seat, gamertag));
}

/* A name is drawn beside its gamer's face, which has them looked up. */
static struct span name_of_gamer(playlog_client *client, uint32_t seat, struct span gamertag)
{
    const struct pictures *pictures = &client->host->pictures;
    uint32_t entry = keyed_index_find(&pictures->gamertags, seat, gamertag);
    if (entry == NO_ITEM) return (struct span){0};
    bool may_see = seat_privileges(&client->session, seat).user_created_content != PLAYLOG_BLOCKED;
    return span_of(may_see ? pictures->gamers.items[entry].name.text : "");
}

static bool avatar_of_gamer(playlog_client *client, uint32_t seat, struct span gamertag,
                            struct avatar *avatar)
{
    const struct pictures *pictures = &client->host->pictures;
    uint32_t entry = keyed_index_find(&pictures->gamertags, seat, gamertag);
    if (entry == NO_ITEM) return true;
    *avatar = pictures->gamers.items[entry].avatar;
    return pictures->gamers.items[entry].is_answered || !playlog_is_connected(client);
}

struct picture_source host_pictures(playlog_client *client)
{
    if (!client->online) return (struct picture_source){0};
    return (struct picture_source){client, picture_of_hash, picture_of_gamer, name_of_gamer,
                                   avatar_of_gamer};
}
