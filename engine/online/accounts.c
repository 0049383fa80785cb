/* Accounts signing in and out, and what the connection reports of them by itself. */
#include "engine/online/state.h"
#include "events/remote_names.h"
#include "events/util/calendar.h"
#include "io/files/profile.h"

#include <stdio.h>
#include <stdlib.h>

void account_free(struct account_state *account)
{
    outbox_sender_free(&account->sender);
    decoded_free(&(struct decoded){.texts = account->texts});
    for (enum service_call kind = 0; kind < CALL_COUNT; kind++)
        buffer_free(&account->calls[kind].rows);
    *account = (struct account_state){0};
}

static void handle_defaults(struct online *online, struct online_request *request,
                            const struct response *response)
{
    const struct json *defaults = json_member(response->result, "gameDefaults");
    struct account_state *account = online_account(online, request->seat);
    if (!account) return;
    account->is_reading_defaults = false;
    account->has_defaults =
        response_is_ok(response) || outcome_of(response) == PLAYLOG_NOT_AVAILABLE;
    if (!response_is_ok(response)) return;
    for (enum profile_setting setting = SETTING_DIFFICULTY; setting < SETTING_COUNT; setting++) {
        struct event change = {.type = EVENT_profile_change,
                               .profile_change = {request->seat, .setting = setting}};
        uint32_t *value = &change.profile_change.value;
        if (!setting_from_json(setting, json_member(defaults, setting_words.words[setting]), value))
            *value = 0;
        if (*value != profile_get(&session_seat(online->session, request->seat)->profile, setting))
            online_submit(online, change);
    }
}

static void read_defaults(struct online *online, struct account_state *account)
{
    if (account->has_defaults || account->is_reading_defaults) return;
    request_arguments(online);
    struct online_request request = {handle_defaults, .seat = account->seat};
    account->is_reading_defaults = request_send(online, request, OP_profile_game_defaults);
}

static void handle_defaults_saved(struct online *online, struct online_request *request,
                                  const struct response *response)
{
    (void)request;
    playlog_error problem;
    if (outcome_of(response) == PLAYLOG_OK) return;
    error_format(&problem, outcome_of(response),
                 "the server has not taken the game defaults, so they will not last");
    online_report(online, &problem);
}

void online_send_defaults(struct online *online, uint32_t seat)
{
    const struct account_state *account = online_account(online, seat);
    if (!account) return;
    struct online_request request = {handle_defaults_saved, .seat = seat};
    /* The server replaces them as a whole, so sending them unread would wipe the others. */
    if (!account->has_defaults) {
        request_withhold(online, request_add(online, request), PLAYLOG_NETWORK);
        return;
    }
    profile_put_defaults(json_key(request_arguments(online), "gameDefaults"),
                         &session_seat(online->session, seat)->profile);
    request_send(online, request, OP_profile_set_game_defaults);
}

/* A clock that is right to within a minute is not recorded. */
static void record_clock_error(struct online *online, const struct json *result)
{
    playlog_ticks time = 0;
    if (!decode_time(result, "serverTime", &time) ||
        llabs(time - remote_now(online->session)) < 60 * PLAYLOG_TICKS_PER_SECOND)
        return;
    struct event event = {.type = EVENT_clock_error, .clock_error = {time - online->session->now}};
    online_submit(online, event);
}

void account_keep_status(struct online *online, uint32_t seat, const struct json *result)
{
    int status = decode_word(result, "status", &status_words);
    if (status < 0 || (uint32_t)status == session_seat(online->session, seat)->status) return;
    struct event change = seat_preferences(online->session, seat);
    change.account_preferences.status = (uint32_t)status;
    online_submit(online, change);
}

/* Records part of a result as the answer to a call that nobody has made. */
static void answer_unasked(struct online *online, uint32_t seat, enum service_call kind,
                           const struct json *result)
{
    struct decoded rows = {0};
    if (decode_result(kind, result, &rows) && !rows.rows.failed)
        answer_submit(online, (struct answer_event){.seat = seat, .request = kind}, &rows);
    decoded_free(&rows);
}

void account_follow_gamertag(struct online *online, const struct account_state *account,
                             struct span gamertag, bool is_new)
{
    const struct seat *seat = session_seat(online->session, account->seat);
    if (!seat || span_equal(span_of(seat->gamertag), gamertag)) return;
    /* The store gets the account's new name too, so that the tool and an erasure know it. */
    struct span first = seat_name(online->session, seat);
    struct span key = {first.data + first.size - ACCOUNT_KEY_DIGITS, ACCOUNT_KEY_DIGITS};
    struct remote_name name = remote_name_of(gamertag, key);
    if (session_gamer(online->session, span_of(name.text)) == GAMER_PROVISIONAL)
        online_submit_input(online,
                            &(struct input){{.type = EVENT_named_gamer}, span_of(name.text)});
    name = remote_name_of(gamertag, (struct span){0});
    struct event change = {.type = EVENT_gamertag_change,
                           .gamertag_change = {account->seat, .is_new = is_new}};
    online_submit_input(online, &(struct input){change, span_of(name.text)});
}

/* Takes in what a sign-in, a renewal or a heartbeat says of an account. */
static void update_account(struct online *online, struct account_state *account,
                           const struct json *result)
{
    const struct json *identity = json_member(result, "identity");
    record_clock_error(online, result);
    struct span gamertag;
    if (decode_gamertag(identity ? identity : result, "gamertag", &gamertag))
        account_follow_gamertag(online, account, gamertag, true);
    /* Only an identity says whether the account may play online, and a heartbeat has none. */
    if (identity)
        account->is_barred_from_matches = json_member(identity, "allowOnlineSessions") &&
                                          !decode_flag(identity, "allowOnlineSessions");
    if (identity || (json_member(result, "privileges") && !account->is_barred_from_matches))
        answer_unasked(online, account->seat, CALL_GET_PRIVILEGES, result);
    if (identity) answer_unasked(online, account->seat, CALL_GET_PROFILE, identity);
    if (json_member(result, "blocked"))
        answer_unasked(online, account->seat, CALL_GET_BLOCKED, result);
    read_defaults(online, account);
}

/* An account goes by the first name that the store has for it, whatever its gamertag is now. */
static struct remote_name account_name(const struct online *online, const struct response *response)
{
    struct remote_name name =
        remote_name_of(span_of(response->gamertag), span_of(response->account_key));
    const struct names *tables[] = {&online->session->stored.gamers, &online->session->gamertags};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        uint32_t first = find_first_of_account(tables[i], span_of(name.text));
        if (first)
            return remote_name_of(shown_gamertag(names_get(tables[i], first)),
                                  span_of(response->account_key));
    }
    return name;
}

/* Returns the player that is kept with the credential, if that place is still free. */
static int32_t usual_player(const struct session *session, const struct response *response)
{
    bool is_free = response->player < PLAYLOG_PLAYERS_MAX && !session->players[response->player];
    return is_free && !remote_find_account(session, span_of(response->gamertag))
               ? (int32_t)response->player
               : PLAYLOG_ANY_PLAYER;
}

static playlog_result seat_account(struct online *online, const struct response *response,
                                   int32_t player, bool automatic, uint32_t *seat)
{
    if (player == PLAYLOG_ANY_PLAYER) player = usual_player(online->session, response);
    struct remote_name name = account_name(online, response);
    struct input input = {{.type = EVENT_sign_in, .sign_in = {0, player, .automatic = automatic}},
                          span_of(name.text)};
    playlog_result result = online_submit_input(online, &input);
    if (result != PLAYLOG_OK) {
        /* If the account has a seat already, that sign-in needs the credential too. */
        connection_sign_out(online->connection, response->account,
                            !automatic && result != PLAYLOG_ALREADY_SIGNED_IN);
        return result;
    }
    *seat = input.event.sign_in.seat;
    struct account_state *account = &online->accounts[input.event.sign_in.player];
    if (account->seat != 0 && account->handle != response->account) {
        connection_sign_out(online->connection, account->handle, false);
        online->match.relay_players = 0; /* The relay's next ticket needs the new sign-in. */
    }
    account->seat = *seat;
    account->handle = response->account;
    memcpy(account->user_id.text, response->user_id, sizeof account->user_id.text);
    account_follow_gamertag(online, account, span_of(response->gamertag), false);
    avatar_sync_start(online, account);
    if (response->result) update_account(online, account, response->result);
    return PLAYLOG_OK;
}

/* Keeps the terms that a refusal brings, and forgets earlier ones. */
static void keep_ban(struct online *online, const struct response *response)
{
    const struct json *terms = json_member(response->result, "ban");
    struct ban *ban = &online->ban;
    struct span reason = {0};
    *ban = (struct ban){.is_known = terms != NULL};
    if (!terms) return;
    decode_time(terms, "until", &ban->until);
    json_get_text(json_member(terms, "reason"), PROTOCOL_REASON_SIZE_MAX, &reason);
    (void)snprintf(ban->reason, sizeof ban->reason, "%.*s", SPAN_PRINT(reason));

    char end[sizeof " until 2031-05-17 14:30 UTC" + 32] = "";
    struct date date = date_of_day(day_of(ban->until));
    int minute = (int)(ban->until % TICKS_PER_DAY / TICKS_PER_MINUTE);
    if (ban->until != 0)
        (void)snprintf(end, sizeof end, " until %d-%02d-%02d %02d:%02d UTC", (int)date.year,
                       (int)date.month, (int)date.day, minute / 60, minute % 60);
    (void)snprintf(ban->message, sizeof ban->message, "the account has been banned%s%s%s", end,
                   reason.size > 0 ? ": " : "", ban->reason);
}

const struct ban *online_ban(const struct online *online)
{
    return online && online->ban.is_known ? &online->ban : NULL;
}

static void handle_sign_in(struct online *online, struct online_request *request,
                           const struct response *response)
{
    struct answer_event answer = {0, request->kind, request->call,
                                  outcome_for(request->kind, response), .code = response->code};
    keep_ban(online, response);
    if (response->kind == RESPONSE_SIGNED_IN)
        answer.outcome =
            seat_account(online, response, request->wanted_player, false, &answer.seat);
    else if (answer.outcome == PLAYLOG_OK && request->kind != CALL_CHECK_SIGN_UP)
        answer.outcome = PLAYLOG_NETWORK;
    answer_submit(online, answer, NULL);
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

static bool check_sign_up(struct online *online, uint64_t tag, const char *gamertag)
{
    struct buffer arguments = {0};
    put_text_arguments(&arguments, (struct text_argument[]){
                                       {gamertag ? "gamertag" : NULL, span_of(gamertag)}, {0}});
    struct connection_request request = {tag, .operation = OP_playlog_check_sign_up,
                                         .arguments = buffer_span(&arguments)};
    bool is_sent = !arguments.failed && connection_send(online->connection, &request);
    buffer_free(&arguments);
    return is_sent;
}

static bool send_sign_in(struct online *online, uint64_t tag, uint32_t player,
                         const struct sign_in_call *call)
{
    struct connection *connection = online->connection;
    struct span secret = span_of(call->secret);
    switch (call->kind) {
    case CALL_SIGN_UP:
        return connection_sign_up(connection, tag, player, span_of(call->name));
    case CALL_CHECK_SIGN_UP:
        return check_sign_up(online, tag, call->name);
    case CALL_SIGN_IN_WITH_CODE:
        return connection_sign_in_with_code(connection, tag, player, secret);
    case CALL_SIGN_IN_WITH_TOKEN:
        return connection_sign_in_with_token(connection, tag, player, secret, call->name);
    default:
        return connection_sign_in(connection, tag, player, span_of(call->name), secret);
    }
}

void online_sign_in(struct online *online, const struct sign_in_call *call)
{
    if (!online) return;
    outbox_finish_sign_outs(online, true); /* Later, one would delete the new credential. */
    struct online_request *request =
        request_add(online, (struct online_request){handle_sign_in, .kind = call->kind,
                                                    .call = online->session->sequence,
                                                    .wanted_player = call->player});
    uint32_t player = call->player < 0 ? next_free_player(online->session) : (uint32_t)call->player;
    if (online->is_scripted) player = PLAYER_NOT_KEPT;
    bool names_gamertag = call->kind != CALL_SIGN_IN && call->name;
    if (names_gamertag && !is_new_gamertag(span_of(call->name)))
        request_withhold(online, request, PLAYLOG_INVALID_GAMERTAG);
    else if (request && !send_sign_in(online, request->tag, player, call))
        request_withhold(online, request, PLAYLOG_NO_MEMORY);
}

void online_leave_auto_sign_in_open(struct online *online)
{
    if (online) online->leaves_auto_sign_in_open = true;
}

/* The key of an account that has been deleted stays until the game closes. */
static bool can_come_back(const struct session *session, const char *gamertag)
{
    for (uint32_t i = session->seats.count; i-- > 0;) {
        const struct seat *seat = &session->seats.items[i];
        if (seat_is_account(seat) && strcmp(seat->gamertag, gamertag) == 0)
            return !seat->is_signed_in && seat->sign_out_reason != PLAYLOG_REASON_ERASED;
    }
    return true;
}

uint32_t online_kept_gamertags(struct online *online, char gamertags[][PLAYLOG_GAMERTAG_SIZE],
                               uint32_t count_max)
{
    uint32_t count = 0;
    for (uint32_t number = 0;
         online && count < count_max &&
         connection_kept_gamertag(online->connection, number, gamertags[count]);
         number++)
        count += can_come_back(online->session, gamertags[count]);
    return count;
}

bool online_is_restoring(const struct online *online)
{
    return online && online->setup.restores_sign_ins;
}

void accounts_restore(struct online *online)
{
    if (online->is_restored) {
        struct event end = {.type = EVENT_auto_sign_in, .auto_sign_in.is_under_way = false};
        online->setup.restores_sign_ins =
            !online->leaves_auto_sign_in_open && online_submit(online, end) != PLAYLOG_OK;
    } else if (online->restoration == 0) {
        /* Several responses may have this tag, so no pending request stands for it. */
        if (online->session->update > 0 &&
            connection_restore(online->connection, ++online->requests.last_tag))
            online->restoration = online->requests.last_tag;
        else
            online_poll_at(online, 0);
    }
}

static void release(struct online *online, struct account_state *account, bool deletes_credential)
{
    if (online->match.seat == account->seat) online_leave_match(online);
    if (deletes_credential)
        outbox_sign_out(online, account);
    else
        connection_sign_out(online->connection, account->handle, false);
    account_free(account);
}

void online_sign_out(struct online *online, uint32_t seat)
{
    struct account_state *account = online_account(online, seat);
    if (account) release(online, account, true);
}

static void record_refusal(struct online *online, const struct response *response, uint32_t player)
{
    /* The player knows the account by its latest gamertag, but a refusal adds no name to the store.
     */
    struct remote_name name =
        remote_name_of(span_of(response->gamertag), span_of(response->account_key));
    if (!names_find(&online->session->stored.gamers, span_of(name.text)))
        name = account_name(online, response);
    struct input input = {.event.type = EVENT_sign_in_refusal, .gamertag = span_of(name.text)};
    keep_ban(online, response);
    input.event.sign_in_refusal = (struct sign_in_refusal_event){
        0, player, response->kind == RESPONSE_NOT_RESTORED, response->reason};
    online_submit_input(online, &input);
}

/* The tombstone takes their progress at once, and closing the store takes their text. */
static void follow_erasure(struct online *online, const struct response *response)
{
    if (response->reason != PLAYLOG_REASON_ERASED) return;
    struct remote_name name = account_name(online, response);
    online_submit_input(online, &(struct input){{.type = EVENT_erasure}, span_of(name.text)});
    online->has_erased = true;
}

bool online_has_erased(const struct online *online)
{
    return online && online->has_erased;
}

static void handle_forced_sign_out(struct online *online, struct account_state *account,
                                   const struct response *response)
{
    record_refusal(online, response, session_seat(online->session, account->seat)->player);
    for (uint32_t leaving; (leaving = next_to_sign_out(online->session, account->seat));) {
        struct event event = {.type = EVENT_sign_out, .sign_out.seat = leaving};
        if (online_submit(online, event) != PLAYLOG_OK) break;
    }
    release(online, account, false);
}

static void handle_reachability(struct online *online)
{
    bool is_reachable = connection_is_reachable(online->connection);
    if (is_reachable == online->session->remote->is_reachable) return;
    online_submit(online, (struct event){.type = EVENT_reach, .reach = {is_reachable}});
    for (uint32_t player = 0; is_reachable && player < PLAYLOG_PLAYERS_MAX; player++) {
        lists_resume(online, &online->accounts[player]);
        online->accounts[player].uploads.backoff = (struct backoff){0};
    }
}

/* A game that the server will not serve at all has a problem, which its developer must hear of. */
static void handle_end_of_restoring(struct online *online, const struct response *response)
{
    online->is_restored = true;
    playlog_error problem;
    playlog_result outcome = outcome_of(response);
    if (outcome != PLAYLOG_UPDATE_REQUIRED && outcome != PLAYLOG_NOT_AVAILABLE) return;
    online_explain(online, CALL_SIGN_IN, outcome, response->code, &problem);
    online_report(online, &problem);
}

void accounts_handle_response(struct online *online, const struct response *response)
{
    uint32_t seat = 0;
    if (response->kind == RESPONSE_REACHABILITY) handle_reachability(online);
    if (response->kind == RESPONSE_SIGNED_IN)
        seat_account(online, response, PLAYLOG_ANY_PLAYER, true, &seat);
    if (response->kind == RESPONSE_NOT_RESTORED) record_refusal(online, response, response->player);
    if (response->kind == RESPONSE_REPLY && response->tag == online->restoration)
        handle_end_of_restoring(online, response);
    if (response->kind == RESPONSE_NOT_KEPT || response->kind == RESPONSE_NOT_UPGRADED)
        online_report(online, &response->failure);
    for (uint32_t player = 0; response->account != 0 && player < PLAYLOG_PLAYERS_MAX; player++) {
        struct account_state *account = &online->accounts[player];
        if (account->handle != response->account) continue;
        if (response->kind == RESPONSE_ACCOUNT_STATUS)
            update_account(online, account, response->result);
        if (response->kind == RESPONSE_HINT)
            lists_expedite_topics(online, account->seat, response->topics);
        if (response->kind == RESPONSE_SIGNED_OUT)
            handle_forced_sign_out(online, account, response);
    }
    follow_erasure(online, response);
}
