/* The network between the world's machines and its server. */
#ifndef REPLAY_FUZZ_WORLD_NETWORK_H
#define REPLAY_FUZZ_WORLD_NETWORK_H

#include "events/util/dice.h"
#include "io/simulation/link.h"
#include "replay/fuzz/world/server.h"
#include "service/box/sockets.h"

enum {
    GAME_MACHINE = 0, /* The others are the rivals'. */
    MACHINES = 4,
};

typedef void message_sink(void *context, const struct link_message *message);

struct machine {
    message_sink *receive;
    void *context;
    int64_t last_arrival_ns[2]; /* to it and from it, since neither overtakes on a stream */

    /* Each of these conditions lasts until its time. */
    int64_t waits_until_ns; /* Nothing that it sends or is sent arrives earlier. */
    int64_t lags_until_ns;
    int64_t is_refused_until_ns;
    int64_t loses_until_ns;
    int64_t is_down_until_ns;
};

/* A zeroed one is closed, and carries nothing. It must not move while it is open. */
struct network {
    struct world_server server;
    struct box_sockets sockets;
    struct dice dice;
    struct machine machines[MACHINES];
    ARRAY(struct parcel) parcels; /* by their time of arrival */
    ARRAY(struct far_end *) far_ends;
};

/* Starts the server. Close the network in any case. */
playlog_result network_open(struct network *network, struct provision *provision,
                            const char *title_directory, playlog_error *error);
void network_close(struct network *network);

/* The first says who gets a machine's messages. The second drops all that a client left behind. */
void network_attach(struct network *network, uint32_t machine, message_sink *receive,
                    void *context);
void network_detach(struct network *network, uint32_t machine);

/* Takes a NET_ message from a machine. */
void network_send(struct network *network, uint32_t machine, const struct link_message *message);

/* Delivers all that is due. */
void network_advance(struct network *network);

/* These begin an outage of one machine, and crash the server. */
void network_cut_off(struct network *network, uint32_t machine, int64_t until_ns);
void network_restart_server(struct network *network);

/* Ends every machine's conditions. */
void network_calm_down(struct network *network);

#endif
