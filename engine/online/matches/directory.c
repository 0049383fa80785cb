/* Keeping up with the server's directory, and asking it for what the game has wished. */
#include "engine/online/matches/venue.h"

#define TOUCH_NS (30 * SECOND_NS)
#define POLL_NS (3 * SECOND_NS)
#define EAGER_POLL_NS (SECOND_NS / 5)
#define EAGERNESS_NS SECOND_NS
#define RETRY_NS SECOND_NS
/* As long as a reconnection may take, and well within the minute that a Ranked report has. */
#define HOST_PATIENCE_NS (15 * SECOND_NS)

playlog_result directory_decode(playlog_client *client, struct exchange *exchange,
                                const struct response *response, struct snapshot *snapshot)
{
    TRY(outcome_of(response));
    if (!link_of(client, exchange->seat)) return PLAYLOG_SIGNED_OUT;
    bool is_valid = snapshot ? decode_snapshot(response->result, &exchange->decoded, snapshot)
                             : decode_listings(response->result, &exchange->decoded);
    if (!is_valid)
        return fail(&client->online->failure, PLAYLOG_NETWORK,
                    "the server's directory is malformed");
    return exchange->decoded.rows.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

void directory_enter(struct online *online, uint32_t seat, const struct snapshot *snapshot)
{
    struct venue *venue = online->venue;
    *venue = (struct venue){
        .is_open = true,
        .serial = venue->serial + 1,
        .seat = seat,
        .snapshot = *snapshot,
        .tie = {seat, snapshot->id},
        .leaves = venue->leaves,
        .touches_ns = online->now_ns + TOUCH_NS,
        .polls_ns = online->now_ns + POLL_NS,
        .peers = venue->peers,
    };
    venue->is_unsure = !peers_follow(venue);
}

static struct json_writer *arguments_about_match(playlog_client *client)
{
    struct json_writer *json = online_arguments(client);
    json_put_text(json_key(json, "session"), client->online->venue->snapshot.id.text);
    return json;
}

/*
 * A read may show a start or an end before the packets that the host sent ahead of it have come.
 * The game needs those first, so the read is put off for a while.
 */
static bool awaits_host(playlog_client *client, const struct snapshot *snapshot)
{
    const struct match *match = session_match(&client->session);
    struct online *online = client->online;
    struct venue *venue = online->venue;
    bool is_untold = match && snapshot->is_playing != match->host_plays &&
                     snapshot->revision > match->revision && !venue->is_start_held;
    bool has_same_host = wire_id_equal(&snapshot->host_machine, &venue->snapshot.host_machine);
    if (!is_untold || !has_same_host ||
        wire_id_equal(&snapshot->host_machine, &snapshot->own_machine))
        return false;
    if (venue->trusts_directory_ns == 0)
        venue->trusts_directory_ns = online->now_ns + HOST_PATIENCE_NS;
    return online->now_ns < venue->trusts_directory_ns;
}

static void adopt(playlog_client *client, const struct exchange *exchange,
                  const struct snapshot *snapshot, bool is_own_change)
{
    struct venue *venue = client->online->venue;
    bool toggles_play = snapshot->is_playing != venue->snapshot.is_playing &&
                        wire_id_equal(&venue->snapshot.host_machine, &snapshot->own_machine);
    venue->snapshot = *snapshot;
    venue->trusts_directory_ns = 0;
    venue->is_start_held = false;
    venue->is_unsure = !peers_follow(venue);
    if (is_own_change || toggles_play) peers_tell_change(venue, toggles_play);
    online_answer(client, (struct answer_event){.seat = venue->seat, .request = CALL_GET_MATCH},
                  &exchange->decoded);
}

/* Returns false for an answer about an earlier match. */
static bool take_snapshot(playlog_client *client, struct exchange *exchange,
                          const struct response *response, bool is_own_change,
                          playlog_result *outcome)
{
    struct online *online = client->online;
    struct venue *venue = online->venue;
    if (!venue->is_open || exchange->number != venue->serial) return false;
    struct snapshot snapshot = {.revision = 0};
    *outcome = directory_decode(client, exchange, response, &snapshot);
    if (*outcome == PLAYLOG_OK && !wire_id_equal(&snapshot.id, &venue->snapshot.id))
        *outcome = PLAYLOG_NETWORK;
    venue->is_asking = false;
    venue->is_unsure = true;
    if (*outcome == PLAYLOG_OK && (is_own_change || !awaits_host(client, &snapshot)))
        adopt(client, exchange, &snapshot, is_own_change);
    bool is_eager = venue->is_unsure || venue->asked_ns < venue->eager_until_ns;
    venue->polls_ns = online->now_ns + (is_eager ? EAGER_POLL_NS : POLL_NS);
    if (may_pass(*outcome)) venue->polls_ns = online->now_ns + RETRY_NS;
    return true;
}

static void take_poll(playlog_client *client, struct exchange *exchange,
                      const struct response *response)
{
    struct venue *venue = client->online->venue;
    playlog_result outcome = PLAYLOG_OK;
    if (!take_snapshot(client, exchange, response, false, &outcome)) return;
    if (outcome == PLAYLOG_OK && venue->asked_ns >= venue->touches_ns)
        venue->touches_ns = venue->asked_ns + TOUCH_NS;
    bool has_cause = outcome == PLAYLOG_NOT_FOUND || outcome == PLAYLOG_REMOVED_BY_HOST ||
                     outcome == PLAYLOG_SIGNED_OUT;
    bool is_lost = venue->has_lost_relay || (outcome != PLAYLOG_OK && !may_pass(outcome));
    if (is_lost && session_online_match(&client->session).size > 0)
        venue_signal(client, MATCH_LEAVE, 0, has_cause ? outcome : PLAYLOG_NETWORK);
}

/* A wish that met a conflict or a failure is still there after the next read, and goes again. */
static void take_wish(playlog_client *client, struct exchange *exchange,
                      const struct response *response, enum match_step step)
{
    struct online *online = client->online;
    playlog_result outcome = PLAYLOG_OK;
    if (!take_snapshot(client, exchange, response, true, &outcome) || outcome == PLAYLOG_OK) return;
    if (response->code == CODE_CONFLICT) online->venue->polls_ns = 0;
    /* The next read tells if the match is over, or if the machine to eject has left. */
    bool is_moot = outcome == PLAYLOG_NOT_FOUND || outcome == PLAYLOG_REMOVED_BY_HOST;
    if (response->code == CODE_CONFLICT || may_pass(outcome) || is_moot) return;
    if (session_online_match(&client->session).size > 0)
        venue_signal(client, MATCH_REFUSED, step, outcome);
}

static void take_addition(playlog_client *client, struct exchange *exchange,
                          const struct response *response)
{
    take_wish(client, exchange, response, MATCH_ADD);
}

static void take_ejection(playlog_client *client, struct exchange *exchange,
                          const struct response *response)
{
    take_wish(client, exchange, response, MATCH_EJECT);
}

static void take_update(playlog_client *client, struct exchange *exchange,
                        const struct response *response)
{
    take_wish(client, exchange, response, MATCH_START);
}

static void ask(playlog_client *client, exchange_taker *take, struct connection_request request)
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
    ask(client, take_update, (struct connection_request){.operation = OP_sessions_update});
}

/* False if there is none. */
static bool ask_for_wish(playlog_client *client, const struct match *match)
{
    const struct wishes *wishes = &match->wishes;
    if (wishes->added_players) {
        struct connection_request request = {.operation = OP_sessions_add_members};
        venue_list_accounts(client, 0, wishes->added_players, request.participants);
        arguments_about_match(client);
        ask(client, take_addition, request);
    } else if (wishes->ejected_ordinals) {
        uint32_t ordinal = 0;
        while (!(wishes->ejected_ordinals & bit_of(ordinal)))
            ordinal++;
        json_put_text(json_key(arguments_about_match(client), "machine"),
                      client->online->venue->snapshot.machines[ordinal].text);
        ask(client, take_ejection, (struct connection_request){.operation = OP_sessions_remove});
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
        (struct connection_request){.operation = must_touch ? OP_sessions_touch : OP_sessions_get});
}

void directory_hurry(struct online *online)
{
    struct venue *venue = online->venue;
    /* However many datagrams ask for it, reads stay apart. */
    bool is_eager = online->now_ns < venue->eager_until_ns;
    int64_t soonest = venue->asked_ns + (is_eager ? EAGER_POLL_NS : EAGER_POLL_NS / 4);
    venue->eager_until_ns = online->now_ns + EAGERNESS_NS;
    if (soonest < venue->polls_ns) venue->polls_ns = soonest;
    look_again_at(online, venue->polls_ns);
}
