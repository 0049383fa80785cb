/*
 * What a game's library and `playlog fuzz` say to each other. They take turns: after each of its
 * questions the game waits, and carries out the world's orders up to a WORLD_RESUME.
 */
#ifndef IO_SIMULATION_LINK_H
#define IO_SIMULATION_LINK_H

#include "io/system/pipe.h"

/* This variable names the pipe on which the tool listens. */
#define FUZZ_VARIABLE "PLAYLOG_FUZZ"

/* Every simulated server knows the game by this id. */
#define SIMULATED_GAME_ID "game"
#define SIMULATED_ENDPOINT "https://simulated.invalid/cna/v1"

/* Raise this with any change to the messages. The first keeps its kind and its first number. */
enum {
    LINK_VERSION = 1
};

/* Each comment lists the message's numbers, and after a semicolon its data. */
enum link_kind {
    /* The game's questions. */
    GAME_OPENING, /* LINK_VERSION, whether it has an endpoint; the title directory */
    GAME_UPDATE,  /* the update's number, guide_status bits, a bit for each player who is there */
    GAME_WAIT,    /* the time until which it waits for the network, or 0 for the disk */
    GAME_DATA,    /* the size, guide_status bits; the name */

    /* What it tells in between. */
    GAME_SESSION, /* ; the session's id */
    GAME_EVENT,   /* ; as put_input writes it */
    GAME_FAILURE, /* the result; the message of playlog_last_error */
    GAME_CLOSING, /* how many operations it has not ended */

    /* The world's orders. */
    WORLD_RESUME,  /* the steady time, the time in UTC, a disk_state */
    WORLD_SETUP,   /* the seed, whether to play online, whether data is supplied; the store */
    WORLD_DATA,    /* ; the bytes that replace the game's */
    WORLD_PRESS,   /* a playlog_key, the player whose controller it is */
    WORLD_TYPE,    /* ; the text, with its NUL */
    WORLD_CHOOSE,  /* ; the gamertag, as for overlay_choose */
    WORLD_DELIVER, /* It has a delivery recorded, so that a replay lasts until this update. */

    /* The network. The first number of each is that of the transfer. */
    NET_POST,     /* the timeout in milliseconds; the request */
    NET_DOWNLOAD, /* ; the file's hash and then the token, each as a span */
    NET_CONNECT,
    NET_MESSAGE, /* a channel_message_kind; the message. It goes either way. */
    NET_END,
    NET_OUTCOME, /* a transfer_state, the HTTP status; the response */
};

enum guide_status {
    GUIDE_IS_VISIBLE = 1 << 0,
    GUIDE_WANTS_TEXT = 1 << 1,
};

enum disk_state {
    DISK_WORKS,
    DISK_STALLS, /* It writes only for a call that blocks. */
    DISK_FAILS,
};

struct link_message {
    enum link_kind kind;
    int64_t numbers[3];
    struct span data;
};

/* Set the pipe, and leave the rest zero. */
struct world_link {
    file_handle pipe;
    struct buffer output;
    struct buffer input;
    size_t taken; /* of the input */
};

/* The first queues a message. The second sends all that is queued, and returns a failure. */
void link_put(struct world_link *link, const struct link_message *message);
int link_flush(struct world_link *link);

/*
 * Takes the next message, whose data lasts until the next call. It fails as pipe_read does, or with
 * EPROTO for what is no message.
 */
int link_take(struct world_link *link, int timeout_ms, struct link_message *message);

void link_close(struct world_link *link);

#endif
