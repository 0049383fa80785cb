/* The calls that open, run and leave a match. */
#include "engine/client/matches/matches.h"
#include "io/system.h"

#include <stdlib.h>

static playlog_result check_match_call(playlog_client *client, const char *function)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (!client_nesting(client)->is_asking_for_writes) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_OPERATION,
                  "%s is not allowed while ratings are being written; wait for the notice that "
                  "the game has ended",
                  function);
}

playlog_result client_check_match(playlog_client *client, const char *function)
{
    TRY(check_match_call(client, function));
    struct validation validation = match_validate_open(&client->session);
    if (validation.result == PLAYLOG_OK) return PLAYLOG_OK;
    return refuse(client, function, validation.result, "%s", validation.reason);
}

static playlog_result take_options(playlog_client *client, const char *function,
                                   const playlog_match_options *given,
                                   playlog_match_options *options)
{
    TRY(check_match_call(client, function));
    if (!copy_sized(options, sizeof *options, given))
        return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                      "set the options' size to sizeof(playlog_match_options)");
    if (options->max_local_gamers == 0) options->max_local_gamers = PLAYLOG_PLAYERS_MAX;
    if (options->max_listings == 0) options->max_listings = PROTOCOL_PAGE_ROWS_MAX;
    if (options->max_gamers == 0) options->max_gamers = PLAYLOG_MEMBERS_MAX;
    return PLAYLOG_OK;
}

/* Takes every gamer who may come along. `it->seat` is 0, or the gamer who was invited. */
static void take_everyone(const struct session *session, struct match_request_event *it)
{
    if (it->seat != 0) it->players = bit_of(session_seat(session, it->seat)->player);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (!seat || seat->kind == SEAT_GUEST || count_bits(it->players) >= it->max_local_gamers)
            continue;
        if (seat->kind == SEAT_PROFILE && is_online_request(it) && remote_first_account(session))
            continue;
        it->players |= bit_of(player);
        if (it->seat == 0) it->seat = session->players[player];
    }
}

static playlog_result take_gamers(playlog_client *client, const char *function,
                                  const playlog_gamer *gamers, struct match_request_event *it)
{
    const struct session *session = &client->session;
    if (it->request == CALL_JOIN_INVITED && session->matches)
        it->seat = session->matches->invitation.seat;
    if (gamers[0] == 0) take_everyone(session, it);
    for (uint32_t i = 0; i < PLAYLOG_PLAYERS_MAX && gamers[i] != 0; i++) {
        struct span gamertag;
        if (client_find_gamer(client, gamers[i], &gamertag) != PLAYLOG_OK)
            return client_refuse(client, function);
        it->players |= bit_of(session_seat(session, gamers[i])->player);
        if (it->seat == 0) it->seat = gamers[i];
    }
    return PLAYLOG_OK;
}

/* The variable is the player's, and is no part of the recorded session. So its faults refuse
 * nothing. */
static void add_players_addresses(playlog_client *client, struct ip_list *addresses)
{
    static const char variable[] = "PLAYLOG_LAN_ADDRESSES";
    playlog_error problem;
    if (ip_list_parse(addresses, environment_get(variable), PLAYLOG_LAN_ADDRESSES_MAX, variable,
                      &problem) != PLAYLOG_OK)
        client_announce_problem(client, &problem);
}

static playlog_result begin_on_lan(playlog_client *client, const char *function, struct input *call,
                                   const char *given_addresses, struct continuation then)
{
    const struct match_request_event *it = &call->event.match_request;
    struct live *live = &client->live;
    struct ip_list addresses = {0};
    if (ip_list_parse(&addresses, given_addresses, PLAYLOG_LAN_ADDRESSES_MAX,
                      "the options' addresses", &client->error) != PLAYLOG_OK)
        return client_refuse(client, function);
    if (!client->playback && !live->lan) {
        live->lan = lan_new(&live->match, live->title_on_lan);
        if (!live->lan) return fail_no_memory(&client->error);
    }
    TRY(client_begin_remote(client, call, (enum service_call)it->request, NULL, then));
    if (live->lan && it->request != CALL_CREATE_MATCH) add_players_addresses(client, &addresses);
    lan_request(live->lan, it, &addresses);
    return PLAYLOG_OK;
}

static playlog_result begin_empty_search(playlog_client *client, struct continuation then)
{
    playlog_listings *none = calloc(1, sizeof *none);
    return none ? client_begin_read(client, none, then, NULL) : fail_no_memory(&client->error);
}

static playlog_result begin_request(playlog_client *client, const char *function,
                                    enum service_call request, const char *id,
                                    const playlog_match_options *given, struct continuation then)
{
    if (then.id) *then.id = 0;
    playlog_match_options options;
    TRY(take_options(client, function, given, &options));
    if (id && (strlen(id) != PROTOCOL_ID_DIGITS || !is_lower_hex(span_of(id))))
        return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                      "a match's id has 32 hex digits; take it from playlog_find_matches");
    struct encoded_properties properties =
        properties_encode(options.properties_set, options.properties);
    struct input call = {.event.type = EVENT_match_request};
    struct match_request_event *it = &call.event.match_request;
    *it = (struct match_request_event){
        .request = request,
        .kind = options.kind,
        .max_local_gamers = options.max_local_gamers,
        .max_listings = options.max_listings,
        .id = span_of(id),
        .max_gamers = options.max_gamers,
        .private_slots = options.private_slots,
        .joins_in_progress = options.allow_join_in_progress,
        .migrates = options.allow_host_migration,
        .properties = {properties.bytes, properties.size},
    };
    TRY(take_gamers(client, function, options.gamers, it));
    /* A profile that only seems to be online finds nobody, and hosts a match that nobody finds. */
    if (is_online_kind(it->kind) &&
        seat_seems_online(&client->session, session_seat(&client->session, it->seat))) {
        if (request == CALL_FIND_MATCHES) return begin_empty_search(client, then);
        if (request == CALL_CREATE_MATCH) it->kind = PLAYLOG_MATCH_LOCAL_WITH_LEADERBOARDS;
    }
    if (request == CALL_CREATE_MATCH && !is_networked_kind(it->kind))
        return client_begin(client, &call, then);
    if (is_lan_request(it)) return begin_on_lan(client, function, &call, options.addresses, then);

    TRY(client_begin_remote(client, &call, request, NULL, then));
    online_request_match(client->online, it);
    return PLAYLOG_OK;
}

playlog_result playlog_begin_create_match(playlog_client *client,
                                          const playlog_match_options *options,
                                          playlog_callback *done, void *user,
                                          playlog_operation *operation)
{
    return begin_request(client, "playlog_create_match", CALL_CREATE_MATCH, NULL, options,
                         (struct continuation){done, user, operation});
}

playlog_result playlog_create_match(playlog_client *client, const playlog_match_options *options)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_create_match(client, options, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result playlog_begin_find_matches(playlog_client *client,
                                          const playlog_match_options *options,
                                          playlog_callback *done, void *user,
                                          playlog_operation *operation)
{
    return begin_request(client, "playlog_find_matches", CALL_FIND_MATCHES, NULL, options,
                         (struct continuation){done, user, operation});
}

playlog_result playlog_find_matches(playlog_client *client, const playlog_match_options *options,
                                    playlog_listings **listings)
{
    TRY(client_clear_place(client, listings));
    playlog_operation operation = 0;
    TRY(playlog_begin_find_matches(client, options, NULL, NULL, &operation));
    return client_wait_for_object(client, operation, listings);
}

playlog_result playlog_begin_join_match(playlog_client *client, const char *id,
                                        const playlog_match_options *options,
                                        playlog_callback *done, void *user,
                                        playlog_operation *operation)
{
    static const playlog_match_options defaults = {.size = sizeof defaults};
    return begin_request(client, "playlog_join_match", id ? CALL_JOIN_MATCH : CALL_JOIN_INVITED, id,
                         options ? options : &defaults,
                         (struct continuation){done, user, operation});
}

playlog_result playlog_join_match(playlog_client *client, const char *id,
                                  const playlog_match_options *options)
{
    playlog_operation operation = 0;
    TRY(playlog_begin_join_match(client, id, options, NULL, NULL, &operation));
    return playlog_wait(client, operation, NULL);
}

playlog_result client_call_match(playlog_client *client, uint32_t seat, enum match_step step,
                                 uint32_t value)
{
    return client_submit_event(
        client, (struct event){.type = EVENT_match_call, .match_call = {seat, step, value}});
}

playlog_result playlog_leave_match(playlog_client *client)
{
    TRY(check_match_call(client, __func__));
    client_enter(client);
    const struct match *match = session_match(&client->session);
    if (match && match->is_playing && kind_has_ratings(match->kind) &&
        !client_write_ratings(client, !match->awaits_writes || match->is_cut_short))
        return client_leave(client, PLAYLOG_OK);
    playlog_result result = client_call_match(client, 0, MATCH_LEAVE, 0);
    if (result == PLAYLOG_OK) {
        match_client_drop_packets(&client->live.match);
        online_leave_match(client->online);
        lan_leave(client->live.lan);
    }
    return client_leave(client, result);
}

playlog_result playlog_finish_writes(playlog_client *client)
{
    TRY(check_match_call(client, __func__));
    if (!client->defers_writes) return PLAYLOG_OK;
    client->defers_writes = false;
    client_end_game(client);
    return PLAYLOG_OK;
}

playlog_result playlog_get_member(playlog_client *client, playlog_member member,
                                  playlog_member_info **info)
{
    TRY(client_clear_place(client, info));
    if (!session_member(&client->session, member))
        return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "that is no member of any match");
    *info = view_member(&client->session, member);
    return *info ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_get_match(playlog_client *client, playlog_match **match)
{
    TRY(client_clear_place(client, match));
    if (!session_match(&client->session))
        return fail(&client->error, PLAYLOG_INVALID_OPERATION, "%s",
                    match_validate_open(&client->session).reason);
    *match = view_match(&client->session);
    return *match ? PLAYLOG_OK : fail_no_memory(&client->error);
}

playlog_result playlog_add_to_match(playlog_client *client, playlog_gamer gamer)
{
    TRY(check_match_call(client, __func__));
    return client_call_match(client, gamer, MATCH_ADD, 0);
}

playlog_result playlog_set_ready(playlog_client *client, playlog_gamer gamer, bool is_ready)
{
    TRY(check_match_call(client, __func__));
    return client_call_match(client, gamer, MATCH_READY, is_ready);
}

playlog_result playlog_reset_ready(playlog_client *client)
{
    TRY(check_match_call(client, __func__));
    return client_call_match(client, 0, MATCH_RESET_READY, 0);
}

playlog_result playlog_start_game(playlog_client *client)
{
    TRY(check_match_call(client, __func__));
    return client_call_match(client, 0, MATCH_START, 0);
}

playlog_result playlog_end_game(playlog_client *client)
{
    TRY(check_match_call(client, __func__));
    return client_call_match(client, 0, MATCH_END, 0);
}

playlog_result playlog_eject(playlog_client *client, playlog_member member)
{
    TRY(check_match_call(client, __func__));
    return client_call_match(client, 0, MATCH_EJECT, member);
}

playlog_result playlog_change_match(playlog_client *client, const playlog_match_options *options)
{
    playlog_match_options it;
    TRY(take_options(client, __func__, options, &it));
    struct encoded_properties properties = properties_encode(it.properties_set, it.properties);
    struct input call = {.event.type = EVENT_match_change};
    call.event.match_change = (struct match_change_event){
        it.max_gamers, it.private_slots, it.allow_join_in_progress, it.allow_host_migration,
        .properties = {properties.bytes, properties.size}};
    return client_submit(client, &call).result;
}

playlog_result playlog_simulate_network(playlog_client *client, uint32_t latency_ms, float loss)
{
    TRY(check_match_call(client, __func__));
    struct event call = {.type = EVENT_match_simulation,
                         .match_simulation = {latency_ms, UINT32_MAX}};
    if (loss >= 0 && loss <= 1)
        call.match_simulation.loss_per_million =
            (uint32_t)((double)loss * SIMULATED_LOSS_MAX + 0.5);
    return client_submit_event(client, call);
}

static playlog_result hold_rating(playlog_client *client, const char *function,
                                  playlog_member member, bool is_arbitrated,
                                  const playlog_rating *rating)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    struct rating_event it;
    const struct member *rated = session_member(&client->session, member);
    const struct seat *seat = rated ? session_seat(&client->session, rated->seat) : NULL;
    bool is_for_server = client->session.remote && !(seat && seat->kind == SEAT_PROFILE);
    TRY(client_take_rating(client, rating, is_for_server, function, &it));
    struct input call = {0};
    call.event = (struct event){
        .type = EVENT_match_rating,
        .match_rating = {member, is_arbitrated, it.board, it.mode, it.rating, it.columns}};
    if (is_arbitrated && match_validate(&client->session, &call.event).result == PLAYLOG_OK &&
        !report_has_room(&client->session, &call.event.match_rating))
        return refuse(client, function, PLAYLOG_LIMIT_EXCEEDED,
                      "a game's report holds at most 60,000 bytes of JSON; use smaller columns");
    TRY(client_submit(client, &call).result);
    struct session *session = &client->session;
    if (!saves_held_ratings(session)) return PLAYLOG_OK;
    client->driver->read_clock(client);
    playlog_result result =
        match_save_held(session, match_find_held(session->matches, &call.event.match_rating));
    if (result != PLAYLOG_OK) explain_refusal(client, &call, result);
    return result;
}

playlog_result playlog_match_rate(playlog_client *client, playlog_member member,
                                  const playlog_rating *rating)
{
    return hold_rating(client, __func__, member, false, rating);
}

playlog_result playlog_match_report(playlog_client *client, playlog_member member,
                                    const playlog_rating *rating)
{
    return hold_rating(client, __func__, member, true, rating);
}
