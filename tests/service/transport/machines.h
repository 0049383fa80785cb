/* The machines of a match, and their connections to the relay. */
#ifndef TESTS_SERVICE_TRANSPORT_MACHINES_H
#define TESTS_SERVICE_TRANSPORT_MACHINES_H

#include "tests/service/transport/probes.h"

#define PREAMBLE "CNR\1\1\0\0"

enum {
    HEADER_SIZE = 24,
    PAYLOAD_MAX = 4096,
};

struct machine {
    struct player owner;
    const char *match;
    const char *id;
    struct raw_connection connection;
};

/* These create a player, who hosts a new match or joins that of the host. */
struct machine new_host(const char *gamertag);
struct machine new_guest(const char *gamertag, const struct machine *host);

const char *new_ticket(const struct machine *machine);
const char *hello_with(const char *ticket);

/* Connects the machine to the relay with a new ticket. */
void plug_in(struct machine *machine);

/* Expects that the relay answers this hello by closing with that code. */
void expect_hello_closed(const char *hello, uint16_t code);

/* Builds a frame in frame_bytes, where it lasts until the next call. */
extern uint8_t frame_bytes[HEADER_SIZE + PAYLOAD_MAX + 1];
struct span frame_with(const char *machine, const char *payload);

void send_datagram(struct machine *from, const char *to, const char *payload);
void expect_relayed(struct machine *to, const struct machine *from, const char *payload);

#endif
