/* A transport that turns transfers into the NET_ messages of a link, and opens no socket. */
#ifndef IO_SIMULATION_TRANSPORT_H
#define IO_SIMULATION_TRANSPORT_H

#include "io/net/transport.h"
#include "io/simulation/link.h"

/* What such a transport needs of the simulated network. */
struct network_port {
    void (*send)(void *context, const struct link_message *message);
    /* Lets time pass, until this time at the latest, and hands over what arrives. */
    void (*wait)(void *context, int64_t until_ns);
    void *context;
};

/* It serves one connection, and must not move while that is open. */
struct link_transport {
    struct transport transport;
    struct network_port port;
    struct linked_transfer *transfers;
    int64_t last_number;
    bool has_activity; /* Something has arrived since the last wait. */
};

struct link_transport link_transport_of(struct network_port port);

/* Hands over a NET_OUTCOME or a NET_MESSAGE. One for a transfer that has ended is dropped. */
void link_transport_receive(struct link_transport *transport, const struct link_message *message);

/*
 * Any simulated transport has these as its `open`, its `close` and `wake`, and its `now_ns`. Its
 * state is the struct that begins with the transport.
 */
playlog_result simulated_open(const struct transport *transport,
                              const struct configuration *configuration, void **state,
                              playlog_error *error);
void simulated_ignore(void *state);
int64_t simulated_now_ns(void *state);

#endif
