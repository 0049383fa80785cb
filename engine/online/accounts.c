/* Accounts taking their seats and leaving them, and what the line says of them unasked. */
#include "engine/online/matches/venue.h"
#include "engine/online/online.h"
#include "engine/session/stats.h"
#include "events/remote_names.h"
#include "io/files/profile.h"
#include "io/system.h"

#include <stdlib.h>

static struct link *link_of_account(struct online *online, account_handle account)
{
    for (uint32_t player = 0; account != 0 && player < PLAYLOG_PLAYERS_MAX; player++) {
        if (online->links[player].account == account) return &online->links[player];
    }
    return NULL;
}

static struct remote_name account_name(struct online *online, const struct response *response)
{
    size_t scope_size = online->scope.size;
    put_bytes(&online->scope, response->user_id, USER_ID_DIGITS);
    struct digest key = digest_of(buffer_span(&online->scope));
    buffer_rewind(&online->scope, scope_size);
    return remote_name_of(span_of(response->gamertag), span_of(digest_hex(&key).text));
}

static void take_defaults(playlog_client *client, struct exchange *exchange,
                          const struct response *response)
{
    const struct json *defaults = json_member(response->result, "gameDefaults");
    struct link *link = link_of(client, exchange->seat);
    if (!link) return;
    link->is_reading_defaults = false;
    link->has_defaults = response_is_ok(response) || outcome_of(response) == PLAYLOG_NOT_AVAILABLE;
    if (!response_is_ok(response)) return;
    for (enum profile_setting setting = SETTING_DIFFICULTY; setting < SETTING_COUNT; setting++) {
        struct input change = {.event = {.type = EVENT_profile_change,
                                         .profile_change = {exchange->seat, .setting = setting}}};
        uint32_t *value = &change.event.profile_change.value;
        if (!setting_from_json(setting, json_member(defaults, setting_words.words[setting]), value))
            *value = 0;
        if (*value !=
            profile_get(&session_seat(&client->session, exchange->seat)->profile, setting))
            online_submit(client, &change);
    }
}

static void read_defaults(playlog_client *client, struct link *link)
{
    if (link->has_defaults || link->is_reading_defaults) return;
    online_arguments(client);
    link->is_reading_defaults =
        online_send(client, (struct exchange){0, take_defaults, .seat = link->seat},
                    (struct connection_request){.operation = OP_profile_game_defaults});
}

static void take_defaults_saved(playlog_client *client, struct exchange *exchange,
                                const struct response *response)
{
    (void)exchange;
    playlog_error problem;
    if (outcome_of(response) == PLAYLOG_OK) return;
    error_format(&problem, outcome_of(response),
                 "the server has not taken the game defaults, so they will not last");
    client_report_problem(client, &problem);
}

void accounts_send_defaults(playlog_client *client, uint32_t seat)
{
    /* They are replaced as a whole, so this would wipe those that have not been read. */
    if (!link_of(client, seat)->has_defaults) {
        struct exchange *unsent =
            online_add(client, (struct exchange){0, take_defaults_saved, .seat = seat});
        if (unsent) online_withhold(client, unsent, PLAYLOG_NETWORK);
        return;
    }
    profile_put_defaults(json_key(online_arguments(client), "gameDefaults"),
                         &session_seat(&client->session, seat)->profile);
    online_send(client, (struct exchange){0, take_defaults_saved, .seat = seat},
                (struct connection_request){.operation = OP_profile_set_game_defaults});
}

/* A clock that is about right is never recorded. */
static void take_server_time(playlog_client *client, const struct json *result)
{
    playlog_ticks time = 0;
    if (!decode_time(result, "serverTime", &time) ||
        llabs(time - remote_now(&client->session)) < 60 * PLAYLOG_TICKS_PER_SECOND)
        return;
    online_submit(client, &(struct input){.event = {.type = EVENT_clock_error,
                                                    .clock_error = {time - client->session.now}}});
}

void accounts_keep_status(playlog_client *client, uint32_t seat, const struct json *result)
{
    struct span word;
    if (!json_get_string(json_member(result, "status"), &word)) return;
    int status = vocabulary_find(&status_words, word);
    if (status < 0 || (uint32_t)status == session_seat(&client->session, seat)->status) return;
    struct input change = {.event = seat_preferences(&client->session, seat)};
    change.event.account_preferences.status = (uint32_t)status;
    online_submit(client, &change);
}

static void take_standing(playlog_client *client, uint32_t seat, const struct json *result)
{
    const struct json *identity = json_member(result, "identity");
    take_server_time(client, result);
    /* Only an identity says whether the account may play online, and a heartbeat has none. */
    struct link *link = link_of(client, seat);
    if (identity)
        link->is_barred_from_matches = json_member(identity, "allowOnlineSessions") &&
                                       !decode_flag(identity, "allowOnlineSessions");
    if (identity || (json_member(result, "privileges") && !link->is_barred_from_matches))
        online_volunteer(client, seat, CALL_GET_PRIVILEGES, result);
    if (identity) online_volunteer(client, seat, CALL_GET_PROFILE, identity);
    if (json_member(result, "blocked")) online_volunteer(client, seat, CALL_GET_BLOCKED, result);
    read_defaults(client, link);
}

/* For one who may be any player: the one that is kept with the credential, if it is still free. */
static int32_t usual_player(const struct session *session, const struct response *response)
{
    bool is_free = response->player < PLAYLOG_PLAYERS_MAX && !session->players[response->player];
    return is_free && !remote_find_account(session, span_of(response->gamertag))
               ? (int32_t)response->player
               : PLAYLOG_ANY_PLAYER;
}

static playlog_result take_seat(playlog_client *client, const struct response *response,
                                int32_t player, bool automatic, uint32_t *seat)
{
    struct online *online = client->online;
    if (player == PLAYLOG_ANY_PLAYER) player = usual_player(&client->session, response);
    struct remote_name name = account_name(online, response);
    struct input input = {.event.type = EVENT_sign_in, .gamertag = span_of(name.text)};
    input.event.sign_in = (struct sign_in_event){session_gamer(&client->session, input.gamertag),
                                                 player, .automatic = automatic};
    playlog_result result = online_submit(client, &input);
    if (result != PLAYLOG_OK) {
        /* The credential is another sign-in's too, if the account has a seat already. */
        connection_sign_out(online->connection, response->account,
                            !automatic && result != PLAYLOG_ALREADY_SIGNED_IN);
        return result;
    }
    *seat = input.event.sign_in.seat;
    struct link *link = &online->links[input.event.sign_in.player];
    if (link->seat != 0 && link->account != response->account)
        connection_sign_out(online->connection, link->account, false);
    if (link->seat == 0) watch_begin(link);
    link->seat = *seat;
    link->account = response->account;
    memcpy(link->user_id, response->user_id, sizeof link->user_id);
    if (response->result) take_standing(client, *seat, response->result);
    return PLAYLOG_OK;
}

static void take_sign_in(playlog_client *client, struct exchange *exchange,
                         const struct response *response)
{
    struct answer_event answer = {0, CALL_SIGN_IN, exchange->call, outcome_of(response),
                                  .code = response->code};
    if (response->kind == RESPONSE_SIGNED_IN)
        answer.outcome =
            take_seat(client, response, (int32_t)exchange->number, false, &answer.seat);
    else if (answer.outcome == PLAYLOG_OK)
        answer.outcome = PLAYLOG_NETWORK;
    online_answer(client, answer, NULL);
}

/* Each sign-in that is on its way before this one will take a place too. */
static uint32_t next_free_player(const struct session *session)
{
    uint32_t chosen = 0;
    uint32_t waiting = session->remote->signing_in;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX && waiting > 0; player++) {
        if (session->players[player]) continue;
        chosen = player;
        waiting--;
    }
    return chosen;
}

void accounts_sign_in(playlog_client *client, int32_t player, struct span username,
                      struct span password, uint64_t call)
{
    struct exchange *exchange =
        online_add(client, (struct exchange){0, take_sign_in, .call = call, .number = player});
    uint32_t kept_player = player < 0 ? next_free_player(&client->session) : (uint32_t)player;
    if (client->online->is_scripted) kept_player = PLAYER_NOT_KEPT;
    if (exchange)
        online_sent(client, exchange,
                    connection_sign_in(client->online->connection, exchange->tag, kept_player,
                                       username, password));
}

void accounts_restore(playlog_client *client)
{
    /* Its news have a tag that no exchange has, as there may be several. */
    struct online *online = client->online;
    if (client->session.update > 0)
        online->restores = !connection_restore(online->connection, ++online->last_tag);
    if (online->restores) look_again_at(online, 0);
}

static void take_restored(playlog_client *client, const struct response *response)
{
    uint32_t seat = 0;
    take_seat(client, response, PLAYLOG_ANY_PLAYER, true, &seat);
}

void accounts_let_go(playlog_client *client, struct link *link, bool forgets)
{
    venue_let_go(client, link->seat);
    connection_sign_out(client->online->connection, link->account, forgets);
    link_free(link);
}

static void take_sign_out(playlog_client *client, struct link *link)
{
    struct session *session = &client->session;
    uint32_t seat = link->seat;
    for (uint32_t leaving; (leaving = next_to_sign_out(session, seat));) {
        struct input input = {.event = {.type = EVENT_sign_out, .sign_out.seat = leaving}};
        if (online_submit(client, &input) != PLAYLOG_OK) break;
    }
    accounts_let_go(client, link, false);
}

static void take_hint(struct online *online, struct link *link, uint32_t topics)
{
    if (topics & TOPIC_FRIENDS) watch_hurry(online, link, CALL_GET_FRIENDS);
    if (topics & TOPIC_INVITATIONS) watch_hurry(online, link, CALL_GET_INVITATIONS);
    if (topics & TOPIC_MESSAGES) watch_hurry(online, link, CALL_GET_MESSAGES);
    if (topics & TOPIC_PARTY) watch_hurry(online, link, CALL_GET_PARTY);
}

static void take_reach(playlog_client *client)
{
    struct online *online = client->online;
    bool is_reachable = connection_is_reachable(online->connection);
    if (is_reachable == client->session.remote->is_reachable) return;
    online_submit(client, &(struct input){.event = {.type = EVENT_reach, .reach = {is_reachable}}});
    for (uint32_t player = 0; is_reachable && player < PLAYLOG_PLAYERS_MAX; player++)
        watch_resume(online, &online->links[player]);
}

/* A kept sign-in that is refused for any reason but its age is worth telling. */
static void take_end_of_restoring(playlog_client *client, const struct response *response)
{
    playlog_error problem;
    playlog_result outcome = outcome_of(response);
    if (outcome != PLAYLOG_UPDATE_REQUIRED && outcome != PLAYLOG_NOT_AVAILABLE) return;
    explain_answer(client, CALL_SIGN_IN, outcome, response->code, &problem);
    client_report_problem(client, &problem);
}

void accounts_handle_response(playlog_client *client, const struct response *response)
{
    struct link *link = link_of_account(client->online, response->account);
    if (response->kind == RESPONSE_REACHABILITY) take_reach(client);
    if (response->kind == RESPONSE_SIGNED_IN) take_restored(client, response);
    if (response->kind == RESPONSE_REPLY) take_end_of_restoring(client, response);
    if (response->kind == RESPONSE_NOT_KEPT) client_report_problem(client, &response->failure);
    if (!link) return;
    if (response->kind == RESPONSE_ACCOUNT_STATUS)
        take_standing(client, link->seat, response->result);
    if (response->kind == RESPONSE_HINT) take_hint(client->online, link, response->topics);
    if (response->kind == RESPONSE_SIGNED_OUT) take_sign_out(client, link);
}
