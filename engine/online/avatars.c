#include "engine/online/state.h"

#define NEVER INT64_MAX
#define POLL_NS (300 * SECOND_NS)
#define RETRY_NS (15 * SECOND_NS)

enum {
    ANY_READER = 1000 /* No catalog is drawn here, so a description may name any. */
};

bool avatar_request(struct online *online, struct online_request request, const char *user_id)
{
    struct json_writer *json = request_arguments(online);
    json_begin_array(json_key(json, "userIds"));
    json_put_text(json, user_id);
    json_end_array(json);
    json_put_raw(json_key(json, "formats"), span_of("[1,2,3]"));
    json_put_int(json_key(json, "reader"), ANY_READER);
    json_put_bool(json_key(json, "flat"), true);
    return request_send(online, request, OP_avatars_get);
}

playlog_result avatar_decode(const struct response *response, const char *user_id,
                             struct kept_avatar *kept)
{
    *kept = (struct kept_avatar){.own = avatar_of_name(span_of(user_id))};
    if (outcome_of(response) == PLAYLOG_NOT_AVAILABLE) return PLAYLOG_OK;
    TRY(outcome_of(response));
    const struct json *rows = json_member(response->result, "avatars");
    if (!json_is(rows, JSON_ARRAY) || json_count(rows) != 1) return PLAYLOG_NETWORK;
    const struct json *row = json_first(rows);
    struct span digits;
    if (json_get_string(json_member(row, "description"), &digits))
        description_parse(digits, &kept->description);
    if (json_get_string(json_member(row, "flatAvatar"), &digits)) avatar_parse(digits, &kept->own);
    json_get_int_within(json_member(row, "stamp"), 0, INT64_MAX, &kept->stamp);
    return PLAYLOG_OK;
}

static const struct kept_avatar *kept_here(const struct online *online,
                                           const struct account_state *account)
{
    return &session_seat(online->session, account->seat)->profile.avatar;
}

/* Records what the server has, if that changes anything. */
static void record(struct online *online, const struct account_state *account,
                   const struct kept_avatar *served)
{
    const struct session *session = online->session;
    struct input input = {kept_avatar_event(served, 0),
                          seat_name(session, session_seat(session, account->seat))};
    struct kept_avatar folded = *kept_here(online, account);
    kept_avatar_fold(&folded, &input.event);
    if (!kept_avatar_equal(&folded, kept_here(online, account)))
        online_submit_input(online, &input);
}

void avatar_sync_start(struct online *online, struct account_state *account)
{
    if (kept_here(online, account)->own.origin != AVATAR_NONE) return;
    record(online, account,
           &(struct kept_avatar){.own = avatar_of_name(span_of(account->user_id.text))});
}

static void handle_own_avatar(struct online *online, struct online_request *request,
                              const struct response *response)
{
    struct account_state *account = online_account(online, request->seat);
    if (!account) return;
    struct avatar_sync *sync = &account->avatar;
    struct kept_avatar served;
    bool is_read = avatar_decode(response, account->user_id.text, &served) == PLAYLOG_OK;
    sync->is_busy = false;
    sync->reads_ns = online->now_ns + (is_read ? POLL_NS : RETRY_NS);
    if (!is_read) return;
    sync->has_read = true;
    sync->server_stamp = served.stamp;
    record(online, account, &served);
}

static void handle_sent_avatar(struct online *online, struct online_request *request,
                               const struct response *response)
{
    struct account_state *account = online_account(online, request->seat);
    if (!account) return;
    struct avatar_sync *sync = &account->avatar;
    playlog_result outcome = outcome_of(response);
    sync->is_busy = false;
    if (outcome != PLAYLOG_OK) {
        bool is_final = outcome == PLAYLOG_NOT_AVAILABLE || outcome == PLAYLOG_INVALID_ARGUMENT;
        sync->sends_ns = is_final ? NEVER : online->now_ns + RETRY_NS;
        return;
    }
    sync->server_stamp = request->avatar.stamp;
    if (!decode_flag(response->result, "taken")) sync->reads_ns = 0;
}

static bool send_avatar(struct online *online, const struct account_state *account)
{
    const struct kept_avatar *kept = kept_here(online, account);
    struct json_writer *json = request_arguments(online);
    json_put_hex(json_key(json, "flatAvatar"), avatar_span(&kept->own));
    json_put_int(json_key(json, "stamp"), kept->stamp);
    struct online_request request = {handle_sent_avatar, account->seat,
                                     .avatar.stamp = kept->stamp};
    return request_send(online, request, OP_playlog_set_avatar);
}

bool avatar_sync_is_sending(struct online *online, const struct account_state *account)
{
    const struct avatar_sync *sync = &account->avatar;
    return (sync->has_read || sync->is_busy) &&
           kept_here(online, account)->stamp > sync->server_stamp &&
           connection_is_reachable(online->connection) && online_is_due(online, sync->sends_ns);
}

void avatar_sync_poll(struct online *online, struct account_state *account)
{
    struct avatar_sync *sync = &account->avatar;
    struct online_request read = {handle_own_avatar, .seat = account->seat};
    if (sync->is_busy || !connection_is_reachable(online->connection)) return;
    if (avatar_sync_is_sending(online, account))
        sync->is_busy = send_avatar(online, account);
    else if (online_is_due(online, sync->reads_ns))
        sync->is_busy = avatar_request(online, read, account->user_id.text);
}

static void handle_found_avatar(struct online *online, struct online_request *request,
                                const struct response *response)
{
    struct kept_avatar kept;
    playlog_result outcome = avatar_decode(response, request->avatar.user_id.text, &kept);
    struct event row = {.type = EVENT_avatar_row};
    row.avatar_row =
        (struct avatar_row_event){0, avatar_span(&kept.own), description_span(&kept.description)};
    decoded_add(&request->rows, row, span_of(request->avatar.gamertag));
    if (request->rows.rows.failed) outcome = PLAYLOG_NO_MEMORY;
    if (!online_account(online, request->seat)) outcome = PLAYLOG_SIGNED_OUT;
    answer_request(online, request, response, outcome);
}

/* A server gives avatars by id, so the gamertag is looked up first. */
static void handle_found_gamer(struct online *online, struct online_request *request,
                               const struct response *response)
{
    struct online_request next = {handle_found_avatar, request->seat, request->kind,
                                  .call = request->call};
    struct span gamertag;
    playlog_result outcome = outcome_of(response);
    if (outcome == PLAYLOG_OK) {
        outcome = PLAYLOG_NETWORK;
        if (decode_wire_id(response->result, "userId", &next.avatar.user_id) &&
            decode_gamertag(response->result, "gamertag", &gamertag)) {
            memcpy(next.avatar.gamertag, gamertag.data, gamertag.size);
            if (avatar_request(online, next, next.avatar.user_id.text)) return;
            outcome = PLAYLOG_NO_MEMORY;
        }
    }
    answer_request(online, request, response, outcome);
}

void online_find_avatar(struct online *online, uint32_t seat, const char *gamertag)
{
    if (!online) return;
    json_put_text(json_key(request_arguments(online), "gamertag"), gamertag);
    struct online_request request = {handle_found_gamer, seat, CALL_FIND_AVATAR,
                                     .call = online->session->sequence};
    request_send(online, request, OP_gamer_lookup);
}
