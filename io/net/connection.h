/*
 * A game's connection to its server. It holds every secret, and by itself does all that the
 * protocol asks of a client: hello, renewal, heartbeats, retries and the event channel.
 *
 * It works on threads of its own, so that only connection_wait and connection_close wait for the
 * network, the disk or the keyring. Over a threadless transport it works inside those two calls,
 * connection_has_response and connection_take.
 */
#ifndef IO_NET_CONNECTION_H
#define IO_NET_CONNECTION_H

#include "events/protocol.h"
#include "events/remote_names.h"
#include "io/files/settings.h"
#include "io/json/reader.h"

struct connection;
struct transport;
struct voice_link;

/* Names one sign-in on a connection. A handle is never 0, and is never reused. */
typedef uint32_t account_handle;

/*
 * Opens a connection over `transport`, which must outlive it. NULL selects the build's default.
 * Errors: PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE (this build has no online play, or no libcurl),
 * PLAYLOG_INVALID_CONFIGURATION (the CA bundle cannot be read), PLAYLOG_NO_MEMORY.
 */
playlog_result connection_open(const struct configuration *configuration,
                               const struct transport *transport, struct connection **connection,
                               playlog_error *error);

/* Closes after giving requests a second at most, though a renewal may finish. Accepts NULL. */
void connection_close(struct connection *connection);

/*
 * Each call that takes a `tag` and succeeds gets exactly one response with that tag, in bounded
 * time. A tag is never 0. The calls copy their arguments. They return false if memory ran out, or
 * if 4,096 responses are owed or not yet taken.
 */

/*
 * Signs in the accounts whose credentials were stored. Each gets a RESPONSE_SIGNED_IN or a
 * RESPONSE_NOT_RESTORED, with no tag, and a RESPONSE_REPLY follows. If any is signed in with no
 * result, or is refused because the game is outdated, the reply's failure or code says why.
 */
bool connection_restore(struct connection *connection, uint64_t tag);

/* A sign-in as this `player` lasts for one connection, and leaves stored credentials alone. */
#define PLAYER_NOT_KEPT UINT32_MAX

/* Signs in and stores the credential. Gives RESPONSE_SIGNED_IN, or RESPONSE_REPLY on failure. */
bool connection_sign_in(struct connection *connection, uint64_t tag, uint32_t player,
                        struct span username, struct span password);

/* These do the same with a studio's token, for which `gamertag` may be NULL, and with a code. */
bool connection_sign_in_with_token(struct connection *connection, uint64_t tag, uint32_t player,
                                   struct span token, const char *gamertag);
bool connection_sign_in_with_code(struct connection *connection, uint64_t tag, uint32_t player,
                                  struct span code);

/* Does the same for a new account, or for the one with this gamertag that the machine has. */
bool connection_sign_up(struct connection *connection, uint64_t tag, uint32_t player,
                        struct span gamertag);

/*
 * Gives the gamertag of an account whose key this machine had when its credentials were last read
 * or written, counting from 0. Returns false past the last.
 */
bool connection_kept_gamertag(struct connection *connection, uint32_t number,
                              char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1]);

/* Signs out after the account's earlier requests. `forgets` deletes and revokes its credential. */
void connection_sign_out(struct connection *connection, account_handle account, bool forgets);

/* Has the heartbeats say that this account, or with 0 none, has voice as this player. */
void connection_set_voice(struct connection *connection, uint32_t player, account_handle account);

struct text_argument {
    const char *name; /* NULL ends a list. */
    struct span text;
};

/* Appends arguments as a JSON object, and leaves no other copy of them in memory. */
void put_text_arguments(struct buffer *out, const struct text_argument *arguments);

struct connection_request {
    uint64_t tag;
    account_handle account;
    enum operation_id operation;
    enum capability capability; /* what these arguments need, beside the operation's own */
    struct span arguments;      /* a JSON object */
    struct span id;             /* If this is empty an id is made. A given id is never changed. */
    /* If there are any, their access tokens are added to the arguments as `participants`. */
    account_handle participants[PLAYLOG_PLAYERS_MAX];
};

/* Sends a request, and gives RESPONSE_REPLY. An account's writes reach the server in order. */
bool connection_send(struct connection *connection, const struct connection_request *request);

/* Gets the file with this SHA-256 from the cache or the server, as a RESPONSE_REPLY's `bytes`. */
bool connection_fetch(struct connection *connection, uint64_t tag, account_handle account,
                      struct span hash);

/*
 * Sends the upload of this account's that waits in the store, and has the lowest id above `after`.
 * The RESPONSE_REPLY has its header as `bytes`, which are empty if there is none.
 */
bool connection_upload(struct connection *connection, uint64_t tag, account_handle account,
                       const char *store, struct span account_name, const char *after);

/* Gets the upload with this id from the server, as a RESPONSE_REPLY's `bytes`. */
bool connection_download(struct connection *connection, uint64_t tag, account_handle account,
                         struct span id);

/*
 * Keeps this machine connected to a match's relay, and to no earlier one, getting new tickets as
 * needed. The first account owns the machine. All of the relay's responses have the tag.
 */
bool connection_relay_open(struct connection *connection, uint64_t tag, struct span match,
                           const account_handle participants[PLAYLOG_PLAYERS_MAX]);
void connection_relay_close(struct connection *connection);

/* Queues a datagram. Returns false, and drops it, if the relay is down or the queue is full. */
bool connection_relay_send(struct connection *connection, const uint8_t machine[PROTOCOL_ID_SIZE],
                           struct span datagram);

/*
 * Attaches the relay to a link, which must outlive the connection and be detached before it closes.
 * Its frames go ahead of other datagrams, and are never responses.
 */
void connection_relay_carry(struct connection *connection, struct voice_link *link);

/* Returns how many datagrams are queued. They leave no faster than the relay allows. */
uint32_t connection_relay_backlog(struct connection *connection);

enum response_kind {
    RESPONSE_REPLY,
    RESPONSE_SIGNED_IN, /* `result` has `identity` and `privileges`, unless the server is away. */
    RESPONSE_ACCOUNT_STATUS, /* `result` has `privileges`, and `identity` or `blocked`. */
    RESPONSE_SIGNED_OUT,     /* The server has refused the account, for `reason`. */
    RESPONSE_NOT_RESTORED,   /* It has done so before the account was signed in. */
    RESPONSE_NOT_KEPT,       /* The stored credentials cannot be changed. `failure` says why. */
    RESPONSE_HINT,           /* `topics` changed. A new event channel reports all of them. */
    RESPONSE_REACHABILITY,   /* connection_is_reachable has changed. */
    RESPONSE_RELAY_UP,
    RESPONSE_RELAY_DOWN, /* The connection is trying to reach the relay again. */
    RESPONSE_RELAY_LOST, /* It has given up, after 15 seconds or a refusal. */
    RESPONSE_DATAGRAM,
    RESPONSE_NOT_UPGRADED, /* WebSockets do not get through, and `failure` says why. It comes once.
                            */
};

struct response {
    struct response *next;
    enum response_kind kind;
    uint64_t tag; /* 0 if the game did not ask for this response */
    account_handle account;

    /*
     * This says why there is no answer from the server: PLAYLOG_NETWORK (nothing readable came),
     * PLAYLOG_NOT_AVAILABLE (it lacks the capability), PLAYLOG_SIGNED_OUT or PLAYLOG_NO_MEMORY.
     */
    playlog_error failure;
    enum wire_code code;       /* the server's code, if there is no failure */
    const struct json *result; /* This is an object if the code is CODE_OK. It holds no token. */
    struct json_document document;
    struct buffer bytes;   /* a file or a datagram */
    int64_t round_trip_ns; /* The request's last attempt took this long. */

    char user_id[PROTOCOL_ID_DIGITS + 1];
    char gamertag[PROTOCOL_GAMERTAG_SIZE_MAX + 1];
    char account_key[ACCOUNT_KEY_DIGITS + 1];
    uint32_t player;
    playlog_sign_out_reason reason;
    uint32_t topics;
    uint8_t machine[PROTOCOL_ID_SIZE]; /* the sender of a datagram */
};

/* Returns whether the server itself gave this code. */
static inline bool response_has_code(const struct response *response, enum wire_code code)
{
    return response->failure.result == PLAYLOG_OK && response->code == code;
}

static inline bool response_is_ok(const struct response *response)
{
    return response_has_code(response, CODE_OK);
}

/* Returns whether the upload has left the store: the server has it, or will never take it. */
bool response_ends_upload(const struct response *response);

/* Returns whether a response can be taken. With threads, this costs one atomic load. */
bool connection_has_response(const struct connection *connection);

/* Returns the oldest response, which the caller frees, or NULL. */
struct response *connection_take(struct connection *connection);
void response_free(struct response *response);

/* Waits until there is a response, or for that long. */
void connection_wait(struct connection *connection, int64_t timeout_ns);

/* Returns false from a request that got no answer until a later request or probe gets one. */
bool connection_is_reachable(const struct connection *connection);

/* Returns whether the account receives hints, and so seldom needs to poll. */
bool connection_has_event_channel(const struct connection *connection, account_handle account);

#endif
