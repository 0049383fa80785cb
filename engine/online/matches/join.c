/* Creating, finding, joining and leaving an online match. */
#include "engine/online/state.h"

static void put_kind(struct json_writer *json, bool is_ranked)
{
    json_put_text(json_key(json, "kind"), is_ranked ? "ranked" : "player");
}

static bool request_page(struct online *online, struct online_request request)
{
    const struct match_search *search = &online->match.search;
    uint32_t missing = search->max_listings - request.page_start;
    struct json_writer *json = request_arguments(online);
    put_kind(json, search->is_ranked);
    put_properties(json, &search->settings);
    json_put_uint(json_key(json, "localCount"), search->local_count);
    json_put_uint(json_key(json, "start"), request.page_start);
    json_put_uint(json_key(json, "limit"),
                  missing < PROTOCOL_PAGE_ROWS_MAX ? missing : PROTOCOL_PAGE_ROWS_MAX);
    return request_send(online, request, OP_sessions_find);
}

/* All goes through the relay, and a host is taken to be as far from it as this machine is. */
static void estimate_round_trip(struct online_request *request, const struct response *response)
{
    const struct json *found = json_member(response->result, "sessions");
    if (!json_is(found, JSON_ARRAY) || !json_first(found)) return;
    struct event row = {.type = EVENT_round_trip_row};
    row.round_trip_row.microseconds = (uint32_t)(2 * response->round_trip_ns / 1000);
    put_input(&request->rows.rows, &(struct input){.event = row});
}

static void handle_page(struct online *online, struct online_request *request,
                        const struct response *response)
{
    if (request->page_start == 0) estimate_round_trip(request, response);
    playlog_result outcome = answer_decode(online, request, response);
    request->page_start += PROTOCOL_PAGE_ROWS_MAX;
    bool goes_on = outcome == PLAYLOG_OK && decode_flag(response->result, "more") &&
                   request->page_start < online->match.search.max_listings;
    if (goes_on && request_page(online, *request))
        request->rows = (struct decoded){0}; /* The next request owns them. */
    else
        answer_request(online, request, response, outcome);
}

static void handle_entry(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct match_snapshot snapshot = {.revision = 0};
    playlog_result outcome = directory_decode(online, request, response, &snapshot);
    bool is_join = request->kind != CALL_CREATE_MATCH;
    if (outcome == PLAYLOG_OK) {
        connection_relay_carry(online->connection, online->setup.voice_link);
        directory_enter(online, request->seat, &snapshot);
    }
    /* The join may have gone through, and only its response been lost. */
    if (is_join && is_transient(outcome)) online->match.membership.seat = request->seat;
    if (is_join && outcome == PLAYLOG_INVALID_OPERATION) outcome = PLAYLOG_MATCH_NOT_JOINABLE;
    if (request->kind == CALL_JOIN_INVITED)
        list_expedite(online, request->seat, CALL_GET_INVITATIONS);
    answer_request(online, request, response, outcome);
}

/* The relay stays up until now, so that the last datagrams go out. */
static void handle_leave(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct online_match *client = &online->match;
    client->leaves--;
    if (request->match.serial != client->serial) return;
    connection_relay_close(online->connection);
    if (!is_transient(outcome_of(response))) client->membership.seat = 0;
}

static void request_leave(struct online *online)
{
    struct online_match *client = &online->match;
    struct online_request request = {handle_leave, client->membership.seat,
                                     .match.serial = client->serial};
    json_put_text(json_key(request_arguments(online), "session"), client->membership.match.text);
    if (request_send(online, request, OP_sessions_leave))
        client->leaves++;
    else
        connection_relay_close(online->connection);
}

void online_leave_match(struct online *online)
{
    if (!online || !online->match.is_open) return;
    match_client_close(online->setup.match);
    online->match.is_open = false;
    request_leave(online);
}

static void prepare_creation(struct online *online, const struct match_request_event *it,
                             struct connection_request *sent)
{
    struct match_settings settings = SETTINGS_OF(it);
    struct json_writer *json = request_arguments(online);
    put_kind(json, it->kind == PLAYLOG_MATCH_RANKED);
    put_settings(json, &settings);
    if (!settings.migrates) return;
    json_put_bool(json_key(json, "allowHostMigration"), true);
    sent->capability = CAPABILITY_host_migration;
}

/*
 * After a crash the directory may still list this machine in the match. It would give it back its
 * old place, where the other machines' streams are half way through. So the machine leaves first.
 */
static void prepare_join(struct online *online, const struct match_request_event *it)
{
    const struct accepted_invitation *invitation = &online->session->matches->invitation;
    bool is_invited = it->request == CALL_JOIN_INVITED;
    struct span id = is_invited ? span_of(invitation->match) : it->id;
    online->match.membership = (struct membership){.seat = it->seat};
    memcpy(online->match.membership.match.text, id.data, id.size);
    request_leave(online);

    struct json_writer *json = request_arguments(online);
    json_put_string(json_key(json, "session"), id);
    if (is_invited) json_put_text(json_key(json, "invite"), invitation->id);
}

void online_request_match(struct online *online, const struct match_request_event *it)
{
    if (!online) return;
    struct online_match *client = &online->match;
    struct online_request request = {handle_entry, it->seat, (enum service_call)it->request,
                                     .call = online->session->sequence};
    /* An account can be in only one match, and an earlier leave may not have reached the server. */
    online_leave_match(online);
    if (client->leaves == 0 && online_account(online, client->membership.seat))
        request_leave(online);

    if (it->request == CALL_FIND_MATCHES) {
        client->search =
            (struct match_search){it->kind == PLAYLOG_MATCH_RANKED, count_bits(it->players),
                                  it->max_listings, SETTINGS_OF(it)};
        request.handle = handle_page;
        request_page(online, request);
        return;
    }
    struct connection_request sent = {.operation = service_calls[it->request].operation};
    if (it->request == CALL_CREATE_MATCH)
        prepare_creation(online, it, &sent);
    else
        prepare_join(online, it);
    online_match_list_accounts(online, it->seat, it->players, sent.participants);
    request_send_as(online, request, sent);
}

static void handle_acceptance(struct online *online, struct online_request *request,
                              const struct response *response)
{
    bool is_signed_in = online_account(online, request->seat) != NULL;
    answer_request(online, request, response,
                   is_signed_in ? answer_decode(online, request, response) : PLAYLOG_SIGNED_OUT);
}

/* Asking to join a friend gets an invitation, which is then accepted. */
static void handle_offer(struct online *online, struct online_request *request,
                         const struct response *response)
{
    struct span invitation;
    if (outcome_of(response) != PLAYLOG_OK || !decode_id(response->result, "invite", &invitation)) {
        handle_acceptance(online, request, response); /* It fails in the same ways. */
        return;
    }
    json_put_string(json_key(request_arguments(online), "invite"), invitation);
    request->handle = handle_acceptance;
    request_send(online, *request, OP_invites_accept);
}

void online_ask_to_join(struct online *online, uint32_t seat, const char *gamertag)
{
    if (!online) return;
    struct online_request request = {handle_offer, seat, CALL_JOIN_FRIEND,
                                     .call = online->session->sequence};
    json_put_text(json_key(request_arguments(online), "gamertag"), gamertag);
    request_send(online, request, OP_invites_join_friend);
}
