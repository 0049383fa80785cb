/* Control requests and WebSocket hellos, as a game makes them. JSON is given with ' for ". */
#ifndef TESTS_SERVICE_SUPPORT_CALLS_H
#define TESTS_SERVICE_SUPPORT_CALLS_H

#include "tests/service/support/server.h"

#define EVENTS_ROUTE "/cna/v1/events"
#define RELAY_ROUTE "/cna/relay/v1"

/* These are well formed, and name nothing. */
#define NO_ID "0123456789abcdef0123456789abcdef"
#define NO_SECRET NO_ID NO_ID

/* A player is an account as one title knows it. What is NULL is left out of its requests. */
struct player {
    const char *gamertag;
    const char *username;
    const char *password;
    const char *id;
    const char *game;
    const char *token;
    const char *refresh_token;
    const char *title_version;
    const char *request_id; /* With NULL, each request gets a new one. */
};

/* This is someone in GAME who has no token. */
extern const struct player stranger;

/* Creates the account, whose username is "user-" and the gamertag. It is not signed in. */
struct player new_account(const char *gamertag);

/* Returns the same account with a new token family, in that title. */
struct player signed_in(const struct player *account, const char *game);

/* Creates an account, and signs it in to GAME. */
struct player new_player(const char *gamertag);

/* Takes the tokens from the result of a sign-in or a refresh. */
void take_credentials(struct player *player, const struct json *credentials);

struct reply {
    const char *id;
    const char *code;
    const struct json *result;
};

/* Checks that it is an envelope, with an empty result unless it is OK. */
struct reply reply_of(struct span body);

/* Returns the whole request, with real quotation marks. */
const char *envelope(const struct player *player, const char *operation, const char *arguments);

/* Posts these very bytes, on a connection that all calls share. */
struct reply post(struct span body);
struct reply post_on(struct raw_connection *connection, struct span body);

/* Reads the response to a request that was sent with raw_send_post. */
struct reply read_reply(struct raw_connection *connection);

struct reply send_call(const struct player *player, const char *operation, const char *arguments);
#define call(player, operation, ...) send_call((player), (operation), text(__VA_ARGS__))

struct place {
    const char *file;
    int line;
};

#define HERE ((struct place){__FILE__, __LINE__})

const struct json *call_expecting(struct place place, const char *code, const struct player *player,
                                  const char *operation, const char *arguments);

/* Sends a request and returns its result. The test ends unless it succeeds. */
#define ok(player, operation, ...) \
    call_expecting(HERE, "OK", (player), (operation), text(__VA_ARGS__))

/* Sends a request that must get this code. The test goes on even if it does not. */
#define refused(code, player, operation, ...) \
    ((void)call_expecting(HERE, (code), (player), (operation), text(__VA_ARGS__)))

/* Upgrades a new connection and sends this hello. Close it. */
struct raw_connection say_hello(const char *route, const char *hello);

/* Reads the next message, which must be text. */
const struct json *read_json_message(struct raw_connection *connection);

/* These open a WebSocket and wait for its welcome. Close it. */
struct raw_connection open_events(const struct player *player);
struct raw_connection open_relay(const char *game, const char *ticket);

/* Closes a WebSocket properly, and waits until the server has too. */
void hang_up(struct raw_connection *connection);

#endif
