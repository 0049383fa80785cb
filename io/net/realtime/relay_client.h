/* This machine's channel to a match's relay, which it opens again with a new ticket if it fails. */
#ifndef IO_NET_REALTIME_RELAY_CLIENT_H
#define IO_NET_REALTIME_RELAY_CLIENT_H

#include "io/net/backoff.h"
#include "io/net/connection.h"
#include "io/net/connection/task.h"
#include "io/net/realtime/channel.h"
#include "io/net/realtime/relay_voice.h"

/* The relay that the game wants. */
struct relay_target {
    uint32_t serial; /* counts the game's changes */
    uint64_t tag;    /* 0 if it wants no relay */
    char match[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    account_handle participants[PLAYLOG_PLAYERS_MAX];
};

struct relay_client {
    /* These are under the connection's mutex. */
    struct relay_target posted;
    bool accepts_datagrams;
    QUEUE(struct outgoing_frame) frames;
    uint32_t frame_count;
    struct relay_voice_queue voice;

    struct voice_link *_Atomic voice_link;

    struct relay_target latest; /* `posted`, as the connection's thread last read it */
    struct relay_target active;
    struct realtime_channel channel;
    bool is_up;
    bool awaits_ticket;
    /* This RESPONSE_RELAY_LOST is made in advance, and is NULL while no relay is active. */
    struct response *loss;
    int64_t give_up_at_ns;
    struct backoff retry;
    int64_t paced_until_ns;       /* when all that was sent would have gone, at the steady rate */
    int64_t voice_paced_until_ns; /* the same for voice alone, at its share of that rate */
};

/* Follows the game's target, keeps the channel open, and sends the datagrams that are due. */
void relay_client_service(struct connection *connection);

/* Closes the channel after a last burst of datagrams, which may hold a goodbye. */
void relay_client_stop(struct connection *connection);

#endif
