/* Following the server's directory, and asking it for the changes that the game has requested. */
#include "engine/online/state.h"

#define TOUCH_NS (30 * SECOND_NS)
#define POLL_NS (3 * SECOND_NS)
#define EAGER_POLL_NS (SECOND_NS / 5)
#define EAGER_PERIOD_NS SECOND_NS
#define RETRY_NS SECOND_NS

playlog_result directory_decode(struct online *online, struct online_request *request,
                                const struct response *response, struct match_snapshot *snapshot)
{
    TRY(outcome_of(response));
    if (!online_account(online, request->seat)) return PLAYLOG_SIGNED_OUT;
    if (!decode_snapshot(response->result, &request->rows, snapshot))
        return fail(&online->requests.last_failure, PLAYLOG_NETWORK,
                    "the server's directory is malformed");
    return request->rows.rows.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;
}

void directory_enter(struct online *online, uint32_t seat, const struct match_snapshot *snapshot)
{
    struct online_match *client = &online->match;
    *client = (struct online_match){
        .is_open = true,
        .serial = client->serial + 1,
        .seat = seat,
        .membership = {seat, snapshot->id},
        .leaves = client->leaves,
        .touches_ns = online->now_ns + TOUCH_NS,
        .polls_ns = online->now_ns + POLL_NS,
    };
    client->is_unsure = !match_client_open(online->setup.match, &relay_network, online, snapshot);
}

static struct json_writer *arguments_about_match(struct online *online)
{
    struct json_writer *json = request_arguments(online);
    json_put_text(json_key(json, "session"), online->setup.match->snapshot.id.text);
    return json;
}

static void adopt(struct online *online, const struct online_request *request,
                  const struct match_snapshot *snapshot, bool is_own_change)
{
    struct online_match *client = &online->match;
    client->is_unsure = !match_client_adopt(online->setup.match, snapshot, is_own_change);
    answer_submit(online, (struct answer_event){.seat = client->seat, .request = CALL_GET_MATCH},
                  &request->rows);
}

/* Returns false for an answer about an earlier match. */
static bool handle_snapshot(struct online *online, struct online_request *request,
                            const struct response *response, bool is_own_change,
                            playlog_result *outcome)
{
    struct online_match *client = &online->match;
    if (!client->is_open || request->match.serial != client->serial) return false;
    struct match_snapshot snapshot = {.revision = 0};
    *outcome = directory_decode(online, request, response, &snapshot);
    if (*outcome == PLAYLOG_OK && !wire_id_equal(&snapshot.id, &online->setup.match->snapshot.id))
        *outcome = PLAYLOG_NETWORK;
    client->is_asking = false;
    client->is_unsure = true;
    if (*outcome == PLAYLOG_OK &&
        (is_own_change || !match_client_awaits_host(online->setup.match, &snapshot)))
        adopt(online, request, &snapshot, is_own_change);
    bool is_eager = client->is_unsure || client->asked_ns < client->eager_until_ns;
    client->polls_ns = online->now_ns + (is_eager ? EAGER_POLL_NS : POLL_NS);
    if (is_transient(*outcome)) client->polls_ns = online->now_ns + RETRY_NS;
    return true;
}

static void handle_poll(struct online *online, struct online_request *request,
                        const struct response *response)
{
    struct online_match *client = &online->match;
    playlog_result outcome = PLAYLOG_OK;
    if (!handle_snapshot(online, request, response, false, &outcome)) return;
    if (outcome == PLAYLOG_OK && client->asked_ns >= client->touches_ns)
        client->touches_ns = client->asked_ns + TOUCH_NS;
    bool has_cause = outcome == PLAYLOG_NOT_FOUND || outcome == PLAYLOG_REMOVED_BY_HOST ||
                     outcome == PLAYLOG_SIGNED_OUT;
    bool is_lost = client->has_lost_relay || (outcome != PLAYLOG_OK && !is_transient(outcome));
    if (is_lost && session_online_match(online->session).size > 0)
        match_client_signal(online->setup.match, MATCH_LEAVE, 0,
                            has_cause ? outcome : PLAYLOG_NETWORK);
}

/* A change that met a conflict or a failure stays requested, and is sent after the next read. */
static void handle_change(struct online *online, struct online_request *request,
                          const struct response *response)
{
    playlog_result outcome = PLAYLOG_OK;
    if (!handle_snapshot(online, request, response, true, &outcome) || outcome == PLAYLOG_OK)
        return;
    if (response->code == CODE_CONFLICT) online->match.polls_ns = 0;
    /* The next read tells if the match is over, or if the machine to eject has left. */
    bool is_moot = outcome == PLAYLOG_NOT_FOUND || outcome == PLAYLOG_REMOVED_BY_HOST;
    if (response->code == CODE_CONFLICT || is_transient(outcome) || is_moot) return;
    if (session_online_match(online->session).size > 0)
        match_client_signal(online->setup.match, MATCH_REFUSED, request->match.step, outcome);
}

static void ask(struct online *online, response_handler *handle, enum match_step step,
                struct connection_request sent)
{
    struct online_match *client = &online->match;
    struct online_request request = {handle, client->seat, .match = {client->serial, step}};
    client->asked_ns = online->now_ns;
    client->is_asking = request_send_as(online, request, sent);
    if (!client->is_asking) online_poll_at(online, online->now_ns + RETRY_NS);
}

static void request_update(struct online *online, const struct match *match)
{
    const struct requested_changes *requested = &match->requested;
    const struct match_settings *settings =
        requested->changes_settings ? &requested->settings : &match->settings;
    struct json_writer *json = arguments_about_match(online);
    json_put_uint(json_key(json, "revision"), online->setup.match->snapshot.revision);
    json_put_text(json_key(json, "state"),
                  match->host_plays != requested->toggles_play ? "playing" : "lobby");
    put_settings(json, settings);
    if (settings->migrates != match->settings.migrates)
        json_put_bool(json_key(json, "allowHostMigration"), settings->migrates);
    ask(online, handle_change, MATCH_START,
        (struct connection_request){.operation = OP_sessions_update});
}

/* Returns false if the game has requested no change. */
static bool request_next_change(struct online *online, const struct match *match)
{
    const struct requested_changes *requested = &match->requested;
    if (requested->added_players) {
        struct connection_request request = {.operation = OP_sessions_add_members};
        online_match_list_accounts(online, 0, requested->added_players, request.participants);
        arguments_about_match(online);
        ask(online, handle_change, MATCH_ADD, request);
    } else if (requested->ejected_ordinals) {
        uint32_t ordinal = lowest_bit(requested->ejected_ordinals);
        json_put_text(json_key(arguments_about_match(online), "machine"),
                      online->setup.match->snapshot.machines[ordinal].text);
        ask(online, handle_change, MATCH_EJECT,
            (struct connection_request){.operation = OP_sessions_remove});
    } else if (requested->toggles_play || requested->changes_settings) {
        request_update(online, match);
    } else {
        return false;
    }
    return true;
}

void directory_poll(struct online *online, const struct match *match)
{
    struct online_match *client = &online->match;
    if (client->is_asking) return;
    bool must_touch = online->now_ns >= client->touches_ns;
    if (!client->is_unsure && !must_touch && request_next_change(online, match)) return;
    if (online->now_ns < client->polls_ns && (client->is_unsure || !must_touch)) {
        online_poll_at(online, client->polls_ns);
        return;
    }
    arguments_about_match(online);
    ask(online, handle_poll, 0,
        (struct connection_request){.operation = must_touch ? OP_sessions_touch : OP_sessions_get});
}

void directory_expedite(struct online *online)
{
    struct online_match *client = &online->match;
    /* However many datagrams ask for it, reads stay apart. */
    bool is_eager = online->now_ns < client->eager_until_ns;
    int64_t soonest = client->asked_ns + (is_eager ? EAGER_POLL_NS : EAGER_POLL_NS / 4);
    client->eager_until_ns = online->now_ns + EAGER_PERIOD_NS;
    if (soonest < client->polls_ns) client->polls_ns = soonest;
    online_poll_at(online, client->polls_ns);
}
