/* The packets that wait for this machine's members. Recipients are a bit for each ordinal. */
#ifndef ENGINE_SESSION_MATCH_PACKET_QUEUES_H
#define ENGINE_SESSION_MATCH_PACKET_QUEUES_H

#include "engine/session/match/match.h"

enum {
    PACKET_BYTES_WAITING_MAX = 8 << 20 /* for one gamer here, or for one other machine */
};

struct packet_queues {
    struct packet_queue {
        struct buffer
            packets; /* Each is the first update that may take it, its sender, its data. */
        size_t taken;
    } players[PLAYLOG_PLAYERS_MAX];
};

/* Drops every packet and frees the memory. */
void packet_queues_clear(struct packet_queues *queues);

/* Makes room for one packet_queues_add. Errors: PLAYLOG_QUEUE_FULL, PLAYLOG_NO_MEMORY. */
playlog_result packet_queues_reserve(struct packet_queues *queues, const struct session *session,
                                     uint32_t recipients, size_t size);

/* Queues a packet for each recipient that is on this machine. */
void packet_queues_add(struct packet_queues *queues, const struct session *session,
                       playlog_member sender, uint32_t recipients, struct span data);

/* Copies the next packet to `data`, and sets `sender`, which stays 0 if there is none. */
playlog_result packet_queue_read(struct packet_queue *queue, uint64_t update, bool removes,
                                 playlog_member *sender, struct buffer *data);

#endif
