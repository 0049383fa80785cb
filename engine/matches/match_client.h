/*
 * This machine's side of a match that has other machines, online or on a LAN. It keeps no queue of
 * changes. It compares the session's match with what the others have, and sends the difference.
 *
 * A *directory* says who is in the match, and a *network* carries datagrams. Online those are the
 * server's directory and its relay. On a LAN they are the host's directory and ENet.
 */
#ifndef ENGINE_MATCHES_MATCH_CLIENT_H
#define ENGINE_MATCHES_MATCH_CLIENT_H

#include "engine/matches/message_queue.h"
#include "engine/session/match/channel.h"
#include "engine/session/match/packet_queues.h"
#include "io/net/voice_link.h"

/* What the match client needs of the directory's description of a match, and no event records. */
struct match_snapshot {
    struct wire_id id;
    struct wire_id own_machine;
    struct wire_id host_machine;
    uint32_t revision;
    bool is_ranked;
    bool is_playing;
    struct wire_id machines[PLAYLOG_MEMBERS_MAX]; /* by ordinal; empty if that is free */
};

/* Another machine. Its sets of members have a bit for each ordinal. */
struct peer {
    struct wire_id machine;
    uint8_t address[PROTOCOL_ID_SIZE];
    struct channel channel;
    struct message_queue delayed; /* These are for it, and wait out the simulated latency. */
    struct message_queue ordered; /* These are from it, and wait for their place in its stream. */
    uint32_t ordinals;
    uint32_t heard_ready;
    uint32_t told_ready;
    uint32_t round_trip_us;
    int64_t pings_ns;
};

/* The calls take the `context` that the match was opened with. */
struct match_network {
    /* Sends a datagram, or loses it. Those that arrive must do so in order. */
    void (*send)(void *context, const struct peer *peer, struct span datagram, bool has_piece);

    /* Returns how many pieces of its stream each peer may have in flight, or 0 to send nothing. */
    uint32_t (*window)(void *context, uint32_t peers);

    /* Hears that the directory has changed, or is about to. It may be NULL. */
    void (*expedite)(void *context);

    int64_t acknowledgement_delay_ns; /* See struct channel. */
};

struct byte_rate {
    int64_t since_ns;
    uint64_t bytes;      /* since then */
    uint32_t per_second; /* until then */
};

struct match_client_setup {
    struct session *session;
    struct packet_queues *packets; /* Packets for this machine's members go here. */
    struct voice_link *voice_link;
    void (*read_clock)(void *context); /* It sets the session's time. */
    void *context;
};

/* Set `setup`, and leave the rest zero. */
struct match_client {
    struct match_client_setup setup;
    int64_t now_ns;   /* The network's engine sets this in each update. */
    int64_t polls_ns; /* match_client_poll has something to do by then. */

    const struct match_network *network; /* It is NULL unless a match is open. */
    void *context;
    struct match_snapshot snapshot;
    int64_t trusts_directory_ns; /* Until then, a start or an end waits for the host's message. */
    bool is_start_held;          /* The host has sent a start, and that waits for the directory. */

    ARRAY(struct peer) peers;
    uint32_t resets;         /* The peers know of so many resets of the ready flags. */
    int64_t signals_paid_ns; /* This limits the rate of events that peers can cause. */
    struct byte_rate sent;
    struct byte_rate received;
    struct message_queue delayed; /* Packets between this machine's members, as in struct peer. */
};

static inline void match_client_poll_at(struct match_client *client, int64_t ns)
{
    if (ns < client->polls_ns) client->polls_ns = ns;
}

/* match_client.c */

void match_client_free(struct match_client *client);

/*
 * Starts on a match that has just been created or joined, once its network has been attached to the
 * voice link. Returns false as match_client_adopt does.
 */
bool match_client_open(struct match_client *client, const struct match_network *network,
                       void *context, const struct match_snapshot *snapshot);

/* Sends what is still due, tells the peers that this machine is leaving, and drops them. */
void match_client_close(struct match_client *client);

/*
 * The directory may show a start or an end before the packets that the host sent ahead of it have
 * come. The game needs those first. Returns whether this snapshot must therefore be put off.
 */
bool match_client_awaits_host(struct match_client *client, const struct match_snapshot *snapshot);

/* Follows a newer snapshot. Returns false if memory ran out, and it is to be given again. */
bool match_client_adopt(struct match_client *client, const struct match_snapshot *snapshot,
                        bool is_own_change);

/* Handles the messages that had to wait, tells the peers what is new, and sends what is due. */
void match_client_poll(struct match_client *client);

/* These submit an input, and a `match_signal`, as part of an arrival. */
playlog_result match_client_submit(struct match_client *client, struct input *input);
playlog_result match_client_signal(struct match_client *client, enum match_step step,
                                   uint32_t value, playlog_result outcome);

/*
 * Another player's program must not fill the log. Returns whether it may cause an event now, and if
 * so counts that.
 */
bool match_client_may_record(struct match_client *client);

/* peers.c */

/* These drop all peers, and make them the snapshot's machines, or return false without memory. */
void peers_clear(struct match_client *client);
bool peers_follow(struct match_client *client);

/* These tell every peer that this machine has changed the directory, and that it is leaving. */
void peers_tell_change(struct match_client *client, bool toggles_play);
void peers_tell_leaving(struct match_client *client);

/* These are the two halves of match_client_poll. */
void peers_poll(struct match_client *client);
void peers_flush(struct match_client *client);

/* Passes a datagram to its peer's channel, and handles the messages that are then complete. */
void peers_handle_datagram(struct match_client *client, const uint8_t machine[PROTOCOL_ID_SIZE],
                           struct span datagram);

/* Queues a packet for the members on other machines, as match_client_send does. */
playlog_result peers_send_packet(struct match_client *client, uint32_t from, uint32_t to,
                                 playlog_delivery delivery, struct span data);

/* traffic.c: what a match of any kind, a local one too, has of these. */

/*
 * Queues a packet for the members that have a bit in `to`. Errors, after which it goes to nobody:
 * PLAYLOG_QUEUE_FULL, PLAYLOG_NO_MEMORY.
 */
playlog_result match_client_send(struct match_client *client, playlog_member sender, uint32_t to,
                                 playlog_delivery delivery, struct span data);

/* Passes on the packets between this machine's members that have waited out their latency. */
void match_client_release_packets(struct match_client *client);

/* Drops every packet that waits for a member of this machine. */
void match_client_drop_packets(struct match_client *client);

/* Returns whether the simulated loss takes this packet. */
bool simulates_loss(const struct match_client *client, playlog_delivery delivery);

/* Returns when a message that is sent now has waited out the simulated latency, or 0 if none. */
int64_t simulated_arrival_ns(const struct match_client *client);

void byte_rate_add(struct byte_rate *rate, int64_t now_ns, size_t bytes);

/* Returns the rates and the round trips as they are now. */
playlog_traffic match_client_traffic(struct match_client *client);

#endif
