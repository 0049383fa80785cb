/*
 * A game's line to its server. It holds every secret, and does all that the protocol asks of a
 * client by itself, on a thread: hello, renewal, heartbeats, retries and the event channel. None of
 * these calls waits for the network, the disk or the keyring, but for connection_wait and
 * connection_close.
 */
#ifndef IO_NET_CONNECTION_H
#define IO_NET_CONNECTION_H

#include "events/protocol.h"
#include "io/files/settings.h"
#include "io/json/reader.h"

enum {
    USER_ID_DIGITS = 32,
    ACCOUNT_TAG_MAX = 32,
    MACHINE_ID_SIZE = 16,
    DATAGRAM_SIZE_LIMIT = 4096,
};

struct connection;

/* How a connection reaches the network. NULL selects the one that this build has. */
struct transport;

/* One sign-in on a line. Never 0, and never reused. */
typedef uint32_t account_handle;

/*
 * Errors: PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE (this build has no online play, or no libcurl),
 * PLAYLOG_INVALID_CONFIGURATION (the CA bundle cannot be read), PLAYLOG_NO_MEMORY.
 */
playlog_result connection_open(const struct configuration *configuration,
                               const struct transport *transport, struct connection **connection,
                               playlog_error *error);

/* Gives what is in flight a second at most, but sees a renewal through. Accepts NULL. */
void connection_close(struct connection *connection);

/*
 * Each call that takes a `tag` and succeeds is answered by exactly one piece of news with that tag,
 * in bounded time. A tag is never 0. The calls copy what they are given, and are false if memory
 * ran out, or 4,096 answers are owed or not yet taken.
 */

/*
 * Signs in those whose credential was kept: a RESPONSE_SIGNED_IN for each, with no tag, then
 * RESPONSE_REPLY. If any of them has no result, the reply's failure or code says why, such as
 * CODE_UPDATE_REQUIRED.
 */
bool connection_restore(struct connection *connection, uint64_t tag);

/* As a `player`: the sign-in lasts for this line, and leaves those that are kept alone. */
#define PLAYER_NOT_KEPT UINT32_MAX

/* RESPONSE_SIGNED_IN, or RESPONSE_REPLY with the failure. `player` is kept with the credential. */
bool connection_sign_in(struct connection *connection, uint64_t tag, uint32_t player,
                        struct span username, struct span password);

/*
 * What was sent for the account before still goes out. With `forgets`, its credential is then
 * deleted and revoked; without, only this line lets go of it.
 */
void connection_sign_out(struct connection *connection, account_handle account, bool forgets);

struct connection_request {
    uint64_t tag;
    account_handle account;
    enum operation_id operation;
    enum capability capability; /* what these arguments need, beside the operation's own */
    struct span arguments;      /* a JSON object */
    struct span id;             /* Empty for a fresh one. A given one is never changed. */
    /* If there are any, their access tokens are added to the arguments as `participants`. */
    account_handle participants[PLAYLOG_PLAYERS_MAX];
};

/* RESPONSE_REPLY. An account's requests that change something reach the server in the order given.
 */
bool connection_send(struct connection *connection, const struct connection_request *request);

/* RESPONSE_REPLY with `bytes` that have this SHA-256, from the cache on disk if they are there. */
bool connection_fetch(struct connection *connection, uint64_t tag, account_handle account,
                      struct span hash);

/*
 * Keeps one relay connection for the machine of these accounts, the first of which owns it, taking
 * a new ticket whenever it must. It replaces any earlier one. Its news have the tag, and may be
 * many.
 */
bool connection_relay_open(struct connection *connection, uint64_t tag, struct span match,
                           const account_handle participants[PLAYLOG_PLAYERS_MAX]);
void connection_relay_close(struct connection *connection);

/* It keeps within the relay's rates. False if it is dropped: the relay is down, or far behind. */
bool connection_relay_send(struct connection *connection, const uint8_t machine[MACHINE_ID_SIZE],
                           struct span datagram);

/* How many datagrams wait for their turn. */
uint32_t connection_relay_backlog(struct connection *connection);

enum response_kind {
    RESPONSE_REPLY,
    RESPONSE_SIGNED_IN, /* `result` has `identity` and `privileges`, unless the server is away. */
    RESPONSE_ACCOUNT_STATUS, /* After a renewal or heartbeat: `privileges`, and `identity` or
                                `blocked`. */
    RESPONSE_SIGNED_OUT,     /* The server has refused the account's credential. */
    RESPONSE_NOT_KEPT,       /* The kept credentials cannot be changed. `failure` says why. */
    RESPONSE_HINT,           /* Also with all topics, once an event channel has connected. */
    RESPONSE_REACHABILITY,   /* connection_is_reachable has changed. */
    RESPONSE_RELAY_UP,
    RESPONSE_RELAY_DOWN, /* It is trying again. */
    RESPONSE_RELAY_LOST, /* It has given up, after 15 seconds or a refusal. */
    RESPONSE_DATAGRAM,
};

struct response {
    struct response *next;
    enum response_kind kind;
    uint64_t tag; /* 0 if nobody asked for it */
    account_handle account;

    /*
     * Why there is no answer: PLAYLOG_NETWORK (none came, or none that can be read),
     * PLAYLOG_NOT_AVAILABLE (the server lacks the capability), PLAYLOG_SIGNED_OUT,
     * PLAYLOG_NO_MEMORY.
     */
    playlog_error failure;
    enum wire_code code;       /* the server's, if there is no failure */
    const struct json *result; /* an object if the code is CODE_OK; no token is in it */
    struct json_document document;
    struct buffer bytes; /* a file or a datagram */

    char user_id[USER_ID_DIGITS + 1];
    char gamertag[ACCOUNT_TAG_MAX + 1];
    uint32_t player;
    uint32_t topics;
    uint8_t machine[MACHINE_ID_SIZE]; /* that sent a datagram */
};

static inline bool response_is_ok(const struct response *response)
{
    return response->failure.result == PLAYLOG_OK && response->code == CODE_OK;
}

/* Whether the server itself gave this code. */
static inline bool response_has_code(const struct response *response, enum wire_code code)
{
    return response->failure.result == PLAYLOG_OK && response->code == code;
}

/* One atomic load. */
bool connection_has_response(const struct connection *connection);

/* The oldest, or NULL. */
struct response *connection_take(struct connection *connection);
void response_free(struct response *response);

/* Returns when there is news, or after that long. */
void connection_wait(struct connection *connection, int64_t timeout_ns);

/* False from a request that got no answer until one that does. It then probes, ever less often. */
bool connection_is_reachable(const struct connection *connection);

/* Whether hints are coming for the account, so that it need seldom poll. */
bool connection_has_event_channel(const struct connection *connection, account_handle account);

#endif
