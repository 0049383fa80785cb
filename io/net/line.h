/*
 * A game's line to its server. It holds every secret, and does all that the protocol asks of a
 * client by itself, on a thread: hello, renewal, heartbeats, retries and the event channel. None of
 * these calls waits for the network, the disk or the keyring, but for line_wait and line_close.
 */
#ifndef IO_NET_LINE_H
#define IO_NET_LINE_H

#include "io/files/settings.h"
#include "io/json/reader.h"

enum {
    USER_ID_DIGITS = 32,
    ACCOUNT_TAG_MAX = 32,
    MACHINE_ID_SIZE = 16,
    DATAGRAM_SIZE_LIMIT = 4096,
};

struct line;

/* One sign-in on a line. Never 0, and never reused. */
typedef uint32_t line_account;

/*
 * Errors: PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE (this build has no online play, or no libcurl),
 * PLAYLOG_INVALID_CONFIGURATION (the CA bundle cannot be read), PLAYLOG_NO_MEMORY.
 */
playlog_result line_open(const struct configuration *configuration, struct line **line,
                         playlog_error *error);

/* Gives what is in flight a second at most, but sees a renewal through. Accepts NULL. */
void line_close(struct line *line);

/*
 * Each call that takes a `tag` and succeeds is answered by exactly one piece of news with that tag,
 * in bounded time. A tag is never 0. The calls copy what they are given, and are false if memory
 * ran out, or 4,096 answers are owed or not yet taken.
 */

/*
 * Signs in those whose credential was kept: a NEWS_SIGNED_IN for each, with no tag, then
 * NEWS_REPLY. If any of them has no result, the reply's failure or code says why, such as
 * CODE_UPDATE_REQUIRED.
 */
bool line_restore(struct line *line, uint64_t tag);

/* As a `player`: the sign-in lasts for this line, and leaves those that are kept alone. */
#define PLAYER_NOT_KEPT UINT32_MAX

/* NEWS_SIGNED_IN, or NEWS_REPLY with the failure. `player` is kept with the credential. */
bool line_sign_in(struct line *line, uint64_t tag, uint32_t player, struct span username,
                  struct span password);

/*
 * What was sent for the account before still goes out. With `forgets`, its credential is then
 * deleted and revoked; without, only this line lets go of it.
 */
void line_sign_out(struct line *line, line_account account, bool forgets);

struct line_request {
    uint64_t tag;
    line_account account;
    const char *operation;  /* static */
    const char *capability; /* static; what the server must advertise for it, or NULL */
    struct span arguments;  /* a JSON object */
    struct span id;         /* Empty for a fresh one. A given one is never changed. */
    /* If there are any, their access tokens are added to the arguments as `participants`. */
    line_account participants[PLAYLOG_PLAYERS_MAX];
};

/* NEWS_REPLY. An account's requests that change something reach the server in the order given. */
bool line_send(struct line *line, const struct line_request *request);

/* NEWS_REPLY with `bytes` that have this SHA-256, from the cache on disk if they are there. */
bool line_fetch(struct line *line, uint64_t tag, line_account account, struct span hash);

/*
 * Keeps one relay connection for the machine of these accounts, the first of which owns it, taking
 * a new ticket whenever it must. It replaces any earlier one. Its news have the tag, and may be
 * many.
 */
bool line_relay_open(struct line *line, uint64_t tag, struct span match,
                     const line_account participants[PLAYLOG_PLAYERS_MAX]);
void line_relay_close(struct line *line);

/* It keeps within the relay's rates. False if it is dropped: the relay is down, or far behind. */
bool line_relay_send(struct line *line, const uint8_t machine[MACHINE_ID_SIZE],
                     struct span datagram);

/* How many datagrams wait for their turn. */
uint32_t line_relay_backlog(struct line *line);

enum news_kind {
    NEWS_REPLY,
    NEWS_SIGNED_IN,  /* `result` has `identity` and `privileges`, unless the server is away. */
    NEWS_STANDING,   /* After a renewal or heartbeat: `privileges`, and `identity` or `blocked`. */
    NEWS_SIGNED_OUT, /* The server has refused the account's credential. */
    NEWS_NOT_KEPT,   /* The kept credentials cannot be changed. `failure` says why. */
    NEWS_HINT,       /* Also with all topics, once an event channel has connected. */
    NEWS_REACH,      /* line_is_reachable has changed. */
    NEWS_RELAY_UP,
    NEWS_RELAY_DOWN, /* It is trying again. */
    NEWS_RELAY_LOST, /* It has given up, after 15 seconds or a refusal. */
    NEWS_DATAGRAM,
};

/* As bits. */
enum news_topic {
    NEWS_OF_FRIENDS = 1 << 0,
    NEWS_OF_INVITATIONS = 1 << 1,
    NEWS_OF_MESSAGES = 1 << 2,
    NEWS_OF_PARTY = 1 << 3,
};

struct news {
    struct news *next;
    enum news_kind kind;
    uint64_t tag; /* 0 if nobody asked for it */
    line_account account;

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

static inline bool news_is_good(const struct news *news)
{
    return news->failure.result == PLAYLOG_OK && news->code == CODE_OK;
}

/* Whether the server itself gave this code. */
static inline bool news_has_code(const struct news *news, enum wire_code code)
{
    return news->failure.result == PLAYLOG_OK && news->code == code;
}

/* One atomic load. */
bool line_has_news(const struct line *line);

/* The oldest, or NULL. */
struct news *line_take(struct line *line);
void news_free(struct news *news);

/* Returns when there is news, or after that long. */
void line_wait(struct line *line, int64_t timeout_ns);

/* False from a request that got no answer until one that does. It then probes, ever less often. */
bool line_is_reachable(const struct line *line);

/* Whether hints are coming for the account, so that it need seldom poll. */
bool line_has_event_channel(const struct line *line, line_account account);

#endif
