/*
 * Joins voice to whatever carries a match: the relay, or a LAN. Frames pass between the audio
 * threads and the network's thread, so they never wait for an update, and nothing records them.
 */
#ifndef IO_NET_VOICE_LINK_H
#define IO_NET_VOICE_LINK_H

#include "io/net/relay_frame.h"
#include "io/thread.h"

enum {
    VOICE_FRAME_MAX = 128
};

/* Sends a frame to each of these machines, or loses it. It must not wait for the network. */
typedef void voice_sender(void *carrier, const struct machine_list *to, struct span frame);

/* Takes a frame from the machine whose members have a bit in `ordinals`. */
typedef void voice_receiver(void *voice, uint32_t ordinals, struct span frame);

struct voice_link {
    struct shared_lock lock;
    voice_sender *send; /* It is NULL outside a match. */
    void *carrier;
    uint32_t remote; /* These ordinals have a machine. */
    uint8_t machines[PROTOCOL_MATCH_GAMERS_MAX][PROTOCOL_ID_SIZE];
    voice_receiver *receive; /* It is NULL until the game asks for voice. */
    void *voice;
};

void voice_link_init(struct voice_link *link);
void voice_link_destroy(struct voice_link *link);

/*
 * The game's thread calls these three. Each waits for the sends and deliveries that are under way,
 * so its caller must hold no lock that those take.
 */

/* Says how frames are sent from now on, or with NULL that they are not. It forgets the machines. */
void voice_link_attach(struct voice_link *link, voice_sender *send, void *carrier);

/* Says which other machine has the member with this ordinal, or with NULL that none has. */
void voice_link_place(struct voice_link *link, uint32_t ordinal, const uint8_t *machine);

void voice_link_listen(struct voice_link *link, voice_receiver *receive, void *voice);

/* Any thread may call these two. */

/* Sends a frame once to each machine that has one of these ordinals. */
void voice_link_send(struct voice_link *link, uint32_t ordinals, struct span frame);

/* Passes on a frame that has come from this machine, unless that is not in the match. */
void voice_link_deliver(struct voice_link *link, const uint8_t machine[PROTOCOL_ID_SIZE],
                        struct span frame);

#endif
