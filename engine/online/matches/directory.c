/* Entering the server's directory, keeping up with it, and leaving it. */
#include "engine/online/matches/venue.h"

#define TOUCH_NS (30 * SECOND_NS)
#define POLL_NS (3 * SECOND_NS)
#define EAGER_POLL_NS (SECOND_NS / 5)
#define EAGERNESS_NS SECOND_NS
#define RETRY_NS SECOND_NS

enum {
    LISTINGS_ASKED = 32
};

static bool remember_users(struct venue *venue)
{
    if (!array_reserve(&venue->users, PLAYLOG_MEMBERS_MAX)) return false;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        const struct place *place = &venue->snapshot.places[ordinal];
        bool is_new = place->machine.text[0];
        for (uint32_t i = 0; is_new && i < venue->users.count; i++)
            is_new = strcmp(venue->users.items[i].gamertag, place->gamertag) != 0;
        if (is_new) array_push(&venue->users, *place);
    }
    return true;
}

static playlog_result decode(playlog_client *client, struct exchange *exchange,
                             const struct news *news, struct snapshot *snapshot)
{
    TRY(outcome_of(news));
    if (!link_of(client, exchange->seat)) return PLAYLOG_SIGNED_OUT;
    bool is_valid = exchange->request == CALL_FIND_MATCHES
                        ? decode_listings(news->result, &exchange->decoded)
                        : decode_snapshot(news->result, &exchange->decoded, snapshot);
    if (!is_valid)
        return fail(&client->online->failure, PLAYLOG_NETWORK,
                    "the server's directory is malformed");
    return exchange->decoded.rows.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

static void enter(struct online *online, uint32_t seat, const struct snapshot *snapshot)
{
    struct venue *venue = online->venue;
    *venue = (struct venue){
        .is_open = true,
        .serial = venue->serial + 1,
        .seat = seat,
        .snapshot = *snapshot,
        .users = {venue->users.items, 0, venue->users.capacity},
        .leaves = venue->leaves,
        .touches_ns = online->now_ns + TOUCH_NS,
        .polls_ns = online->now_ns + POLL_NS,
        .peers = venue->peers,
        .reports = venue->reports,
        .reports_made = venue->reports_made,
    };
    venue->is_unsure = !remember_users(venue) || !peers_follow(venue);
}

static void take_opening(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    struct snapshot snapshot = {.revision = 0};
    playlog_result outcome = decode(client, exchange, news, &snapshot);
    if (outcome == PLAYLOG_OK && exchange->request != CALL_FIND_MATCHES)
        enter(client->online, exchange->seat, &snapshot);
    if (outcome == PLAYLOG_INVALID_OPERATION && exchange->request != CALL_CREATE_MATCH)
        outcome = PLAYLOG_MATCH_NOT_JOINABLE;
    struct link *link = link_of(client, exchange->seat);
    if (link && exchange->request == CALL_JOIN_INVITED)
        watch_hurry(client->online, link, CALL_GET_INVITATIONS);
    struct answer_event answer = {exchange->seat, exchange->request, exchange->call, outcome,
                                  .code = news->code};
    online_answer(client, answer, outcome == PLAYLOG_OK ? &exchange->decoded : NULL);
}

void venue_request(playlog_client *client, const struct match_request_event *it)
{
    venue_depart(client); /* from one whose opening could not be recorded */
    const struct accepted_invitation *invitation = &client->session.matches->invitation;
    struct match_settings settings = SETTINGS_OF(it);
    struct json_writer *json = online_arguments(client);
    struct line_request request = {.capability = "session-directory"};
    if (it->request == CALL_CREATE_MATCH || it->request == CALL_FIND_MATCHES)
        json_put_text(json_key(json, "kind"),
                      it->kind == PLAYLOG_MATCH_RANKED ? "ranked" : "player");
    if (it->request == CALL_CREATE_MATCH) {
        request.operation = "sessions.create";
        put_settings(json, &settings);
        if (settings.migrates) request.capability = "host-migration";
        if (settings.migrates) json_put_bool(json_key(json, "allowHostMigration"), true);
    } else if (it->request == CALL_FIND_MATCHES) {
        request.operation = "sessions.find";
        put_properties(json, &settings);
        json_put_uint(json_key(json, "localCount"), count_bits(it->players));
        json_put_uint(json_key(json, "start"), 0);
        json_put_uint(json_key(json, "limit"), LISTINGS_ASKED);
    } else if (it->request == CALL_JOIN_MATCH) {
        request.operation = "sessions.join";
        json_put_string(json_key(json, "session"), it->id);
    } else {
        request.operation = "sessions.joinInvited";
        request.capability = "session-invitations";
        json_put_text(json_key(json, "session"), invitation->match);
        json_put_text(json_key(json, "invite"), invitation->id);
    }
    if (it->request != CALL_FIND_MATCHES)
        venue_list_accounts(client, it->seat, it->players, request.participants);
    online_send(client,
                (struct exchange){0, take_opening, it->seat, (enum service_call)it->request,
                                  .call = client->session.sequence},
                request);
}

static struct json_writer *arguments_about_match(playlog_client *client)
{
    struct json_writer *json = online_arguments(client);
    json_put_text(json_key(json, "session"), client->online->venue->snapshot.id.text);
    return json;
}

/* The relay stays up until now, so that the last datagrams go out. */
static void take_leave(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    (void)news;
    struct venue *venue = client->online->venue;
    venue->leaves--;
    if (exchange->number == venue->serial) line_relay_close(client->online->line);
}

void venue_depart(playlog_client *client)
{
    struct venue *venue = client->online->venue;
    if (!venue || !venue->is_open) return;
    peers_say_goodbye(client);
    peers_clear(venue);
    venue->is_open = false;
    arguments_about_match(client);
    if (online_send(client, (struct exchange){0, take_leave, venue->seat, .number = venue->serial},
                    (struct line_request){.operation = "sessions.leave"}))
        venue->leaves++;
    else
        line_relay_close(client->online->line);
}

void venue_let_go(playlog_client *client, uint32_t seat)
{
    if (client->online->venue && client->online->venue->seat == seat) venue_depart(client);
}

static bool is_passing(playlog_result outcome)
{
    return outcome == PLAYLOG_NETWORK || outcome == PLAYLOG_NO_MEMORY ||
           outcome == PLAYLOG_RATE_LIMITED;
}

static void adopt(playlog_client *client, const struct exchange *exchange,
                  const struct snapshot *snapshot, bool is_own_change)
{
    struct venue *venue = client->online->venue;
    bool toggles_play = snapshot->is_playing != venue->snapshot.is_playing &&
                        wire_id_equal(&venue->snapshot.host_machine, &snapshot->own_machine);
    venue->snapshot = *snapshot;
    venue->is_unsure = !remember_users(venue) || !peers_follow(venue);
    if (is_own_change || toggles_play) peers_tell_change(venue, toggles_play);
    online_answer(client, (struct answer_event){.seat = venue->seat, .request = CALL_GET_MATCH},
                  &exchange->decoded);
}

/* Returns false for an answer about an earlier match. */
static bool take_snapshot(playlog_client *client, struct exchange *exchange,
                          const struct news *news, bool is_own_change, playlog_result *outcome)
{
    struct online *online = client->online;
    struct venue *venue = online->venue;
    if (!venue->is_open || exchange->number != venue->serial) return false;
    struct snapshot snapshot = {.revision = 0};
    *outcome = decode(client, exchange, news, &snapshot);
    if (*outcome == PLAYLOG_OK && !wire_id_equal(&snapshot.id, &venue->snapshot.id))
        *outcome = PLAYLOG_NETWORK;
    venue->is_asking = false;
    venue->is_unsure = true;
    if (*outcome == PLAYLOG_OK) adopt(client, exchange, &snapshot, is_own_change);
    bool is_eager = venue->is_unsure || venue->asked_ns < venue->eager_until_ns;
    venue->polls_ns = online->now_ns + (is_eager ? EAGER_POLL_NS : POLL_NS);
    if (is_passing(*outcome)) venue->polls_ns = online->now_ns + RETRY_NS;
    return true;
}

static void take_poll(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    struct venue *venue = client->online->venue;
    playlog_result outcome = PLAYLOG_OK;
    if (!take_snapshot(client, exchange, news, false, &outcome)) return;
    if (outcome == PLAYLOG_OK && venue->asked_ns >= venue->touches_ns)
        venue->touches_ns = venue->asked_ns + TOUCH_NS;
    bool has_cause = outcome == PLAYLOG_NOT_FOUND || outcome == PLAYLOG_REMOVED_BY_HOST ||
                     outcome == PLAYLOG_SIGNED_OUT;
    bool is_lost = venue->has_lost_relay || (outcome != PLAYLOG_OK && !is_passing(outcome));
    if (is_lost && session_online_match(&client->session).size > 0)
        venue_signal(client, MATCH_LEAVE, 0, has_cause ? outcome : PLAYLOG_NETWORK);
}

/* A wish that met a conflict or a failure is still there after the next read, and goes again. */
static void take_wish(playlog_client *client, struct exchange *exchange, const struct news *news,
                      enum match_step step)
{
    struct online *online = client->online;
    playlog_result outcome = PLAYLOG_OK;
    if (!take_snapshot(client, exchange, news, true, &outcome) || outcome == PLAYLOG_OK) return;
    if (news->code == CODE_CONFLICT) online->venue->polls_ns = 0;
    /* The next read tells if the match is over, or if the machine to eject has left. */
    bool is_moot = outcome == PLAYLOG_NOT_FOUND || outcome == PLAYLOG_REMOVED_BY_HOST;
    if (news->code == CODE_CONFLICT || is_passing(outcome) || is_moot) return;
    if (session_online_match(&client->session).size > 0)
        venue_signal(client, MATCH_REFUSED, step, outcome);
}

static void take_addition(playlog_client *client, struct exchange *exchange,
                          const struct news *news)
{
    take_wish(client, exchange, news, MATCH_ADD);
}

static void take_ejection(playlog_client *client, struct exchange *exchange,
                          const struct news *news)
{
    take_wish(client, exchange, news, MATCH_EJECT);
}

static void take_update(playlog_client *client, struct exchange *exchange, const struct news *news)
{
    take_wish(client, exchange, news, MATCH_START);
}

static void ask(playlog_client *client, exchange_taker *take, struct line_request request)
{
    struct online *online = client->online;
    struct venue *venue = online->venue;
    venue->asked_ns = online->now_ns;
    venue->is_asking = online_send(
        client, (struct exchange){0, take, venue->seat, CALL_GET_MATCH, .number = venue->serial},
        request);
    if (!venue->is_asking) look_again_at(online, online->now_ns + RETRY_NS);
}

static void ask_update(playlog_client *client, const struct match *match)
{
    const struct wishes *wishes = &match->wishes;
    const struct match_settings *settings =
        wishes->changes_settings ? &wishes->settings : &match->settings;
    struct json_writer *json = arguments_about_match(client);
    json_put_uint(json_key(json, "revision"), client->online->venue->snapshot.revision);
    json_put_text(json_key(json, "state"),
                  match->host_plays != wishes->toggles_play ? "playing" : "lobby");
    put_settings(json, settings);
    if (settings->migrates != match->settings.migrates)
        json_put_bool(json_key(json, "allowHostMigration"), settings->migrates);
    ask(client, take_update, (struct line_request){.operation = "sessions.update"});
}

/* False if there is none. */
static bool ask_for_wish(playlog_client *client, const struct match *match)
{
    const struct wishes *wishes = &match->wishes;
    if (wishes->added_players) {
        struct line_request request = {.operation = "sessions.addMembers",
                                       .capability = "session-add-members"};
        venue_list_accounts(client, 0, wishes->added_players, request.participants);
        arguments_about_match(client);
        ask(client, take_addition, request);
    } else if (wishes->ejected_ordinals) {
        uint32_t ordinal = 0;
        while (!(wishes->ejected_ordinals & bit_of(ordinal)))
            ordinal++;
        json_put_text(json_key(arguments_about_match(client), "machine"),
                      client->online->venue->snapshot.places[ordinal].machine.text);
        ask(client, take_ejection,
            (struct line_request){.operation = "sessions.remove", .capability = "session-removal"});
    } else if (wishes->toggles_play || wishes->changes_settings) {
        ask_update(client, match);
    } else {
        return false;
    }
    return true;
}

void directory_look(playlog_client *client, const struct match *match)
{
    struct online *online = client->online;
    struct venue *venue = online->venue;
    if (venue->is_asking) return;
    bool must_touch = online->now_ns >= venue->touches_ns;
    if (!venue->is_unsure && !must_touch && ask_for_wish(client, match)) return;
    if (online->now_ns < venue->polls_ns && (venue->is_unsure || !must_touch)) {
        look_again_at(online, venue->polls_ns);
        return;
    }
    arguments_about_match(client);
    ask(client, take_poll,
        (struct line_request){.operation = must_touch ? "sessions.touch" : "sessions.get"});
}

void directory_hurry(struct online *online)
{
    struct venue *venue = online->venue;
    venue->eager_until_ns = online->now_ns + EAGERNESS_NS;
    /* However many datagrams ask for it, reads stay apart. */
    int64_t soonest = venue->asked_ns + EAGER_POLL_NS / 4;
    if (soonest < venue->polls_ns) venue->polls_ns = soonest;
}
