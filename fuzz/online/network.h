/*
 * The simulator's transport. It carries the requests and streams of real connections to the server
 * in the world's box, with every fault but a lie.
 */
#ifndef FUZZ_ONLINE_NETWORK_H
#define FUZZ_ONLINE_NETWORK_H

#include "io/net/transport.h"

/* One game's way into the network. It is also the transport's state. */
struct network_interface {
    struct transport transport; /* a copy of simulated_transport */
    uint32_t machine; /* Games on one machine share a store and their stored credentials. */
    int64_t down_until_ns;
    bool has_activity; /* Something has happened that ends a wait. */
};

extern const struct transport simulated_transport;

/* Starts an outage, in which nothing reaches or leaves this interface. */
void network_cut_off(struct network_interface *interface, int64_t ns);
bool network_is_down(const struct network_interface *interface);

/* Stops following the refresh tokens of a person's stored sign-in, which is to be erased. */
void network_note_sign_out(const struct network_interface *interface, uint32_t person);

/* Returns when something that is sent now arrives. */
int64_t network_arrival_ns(void);

/* Returns whether a `playlog.sync`, or its response, is on its way. */
bool network_carries_sync(void);

/* Delivers whatever is due. */
void network_advance(void);

/* Once every game is closed, this delivers all that is still on its way. */
void network_drain(void);

/* Returns a hash of every request so far, by which two runs can be compared. */
uint64_t network_fingerprint(void);

/* streams.c has the byte streams, and a model of the server's two WebSockets at their far end. */

void stream_open(struct network_interface *interface, struct transfer *transfer);
/* Closes the transfer's stream, and returns false if it has none. */
bool stream_close(const struct transfer *transfer);
ptrdiff_t stream_read(struct transfer *transfer, void *bytes, size_t size);
ptrdiff_t stream_write(struct transfer *transfer, const void *bytes, size_t size);

/* Moves the bytes that are due, and returns how many streams are left. */
uint32_t streams_advance(void);

/* Sends a hint on each of an account's event channels. */
void streams_hint(uint32_t account, uint32_t topics);
bool streams_have_event_channel(const struct network_interface *interface);

/* Both end every stream. A server that has crashed has also forgotten its relay grants. */
void streams_cut_all(void);
void streams_note_crash(void);

#endif
