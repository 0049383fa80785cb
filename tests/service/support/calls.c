#include "tests/service/support/calls.h"

#include <time.h>

const struct player stranger = {.game = GAME};

struct player new_account(const char *gamertag)
{
    struct player account = {.gamertag = gamertag,
                             .username = text("user-%s", gamertag),
                             .password = text("open sesame %s", gamertag),
                             .game = GAME};
    account.id = admin_fed(text("%s\n", account.password), "user", account.username, gamertag);
    return account;
}

void take_credentials(struct player *player, const struct json *credentials)
{
    player->token = string_at(credentials, "token");
    player->refresh_token = string_at(credentials, "refreshToken");
}

struct player signed_in(const struct player *account, const char *game)
{
    struct player player = *account;
    player.game = game;
    player.token = NULL;
    take_credentials(&player, ok(&player, "auth.login", "{'username':'%s','password':'%s'}",
                                 player.username, player.password));
    return player;
}

struct player new_player(const char *gamertag)
{
    struct player account = new_account(gamertag);
    return signed_in(&account, GAME);
}

struct reply reply_of(struct span body)
{
    const struct json *root = json_of(body);
    struct reply reply = {string_at(root, "id"), string_at(root, "error"), json_at(root, "result")};
    if (json_count(root) != 4 || int_at(root, "v") != 1 || json_kind(reply.result) != JSON_OBJECT ||
        (json_count(reply.result) > 0 && strcmp(reply.code, "OK") != 0))
        cr_assert_fail("not an envelope: %.*s", SPAN_PRINT(body));
    return reply;
}

static const char *optional_member(const char *name, const char *value)
{
    return value ? text("'%s':'%s',", name, value) : "";
}

const char *envelope(const struct player *player, const char *operation, const char *arguments)
{
    static uint32_t count;
    const char *id = player->request_id ? player->request_id : text("call-%u", ++count);
    return double_quoted(text("{'v':1,'id':'%s','game':'%s','op':'%s',%s%s'args':%s}", id,
                              player->game, operation, optional_member("token", player->token),
                              optional_member("titleVersion", player->title_version), arguments));
}

struct reply read_reply(struct raw_connection *connection)
{
    struct raw_response response = {0};
    if (!raw_read_response(connection, &response) || response.status != 200)
        cr_assert_fail("the status is %d: %s", response.status, server_errors());
    struct reply reply = reply_of(response.body);
    if (span_equal_ignoring_case(response_header(&response, "Connection"), span_of("close")))
        raw_close(connection);
    return reply;
}

struct reply post_on(struct raw_connection *connection, struct span body)
{
    if (!raw_send_post(connection, body)) cr_assert_fail("cannot send: %s", server_errors());
    return read_reply(connection);
}

struct reply post(struct span body)
{
    static struct raw_connection shared;
    static uint32_t server_starts;
    static time_t last_used;
    /* The server closes an idle connection, and a request must not cross that on its way. */
    if (!shared.is_open || server_starts != server.starts || time(NULL) - last_used > 1 ||
        !raw_is_quiet(&shared, 0)) {
        raw_close(&shared);
        shared = server_connect(NULL);
        server_starts = server.starts;
    }
    last_used = time(NULL);
    return post_on(&shared, body);
}

struct reply send_call(const struct player *player, const char *operation, const char *arguments)
{
    return post(span_of(envelope(player, operation, arguments)));
}

const struct json *call_expecting(struct place place, const char *code, const struct player *player,
                                  const char *operation, const char *arguments)
{
    struct reply reply = send_call(player, operation, arguments);
    if (strcmp(reply.code, code) == 0) return reply.result;
    cr_expect_fail("%s:%d: %s %.400s gave %s, not %s", place.file, place.line, operation, arguments,
                   reply.code, code);
    if (strcmp(code, "OK") == 0) criterion_abort_test();
    return reply.result;
}

struct raw_connection say_hello(const char *route, const char *hello)
{
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_upgrade(&connection, route));
    cr_assert(raw_send_frame(&connection, FRAME_FINAL | FRAME_TEXT, span_of(double_quoted(hello))));
    return connection;
}

const struct json *read_json_message(struct raw_connection *connection)
{
    struct frame frame = {0};
    cr_assert(raw_read_message(connection, &frame), "no message came");
    cr_assert(frame.opcode == FRAME_TEXT && frame.is_final, "opcode %u, close code %u",
              frame.opcode, frame_close_code(&frame));
    return json_of(frame.payload);
}

static struct raw_connection welcomed(const char *route, const char *game, const char *name,
                                      const char *secret)
{
    struct raw_connection connection =
        say_hello(route, text("{'v':1,'id':'hi','game':'%s','%s':'%s'}", game, name, secret));
    expect_has(read_json_message(&connection), "", "{'v':1,'id':'hi','error':'OK'}");
    return connection;
}

struct raw_connection open_events(const struct player *player)
{
    return welcomed(EVENTS_ROUTE, player->game, "token", player->token);
}

struct raw_connection open_relay(const char *game, const char *ticket)
{
    return welcomed(RELAY_ROUTE, game, "ticket", ticket);
}

void hang_up(struct raw_connection *connection)
{
    struct frame frame;
    cr_assert(raw_send_frame(connection, FRAME_FINAL | FRAME_CLOSE, span_of("\x03\xe8")));
    while (raw_read_frame(connection, &frame))
        continue;
    cr_assert(connection->has_ended);
    raw_close(connection);
}
