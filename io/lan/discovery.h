/*
 * A search's query and a host's answer, as in docs/matches.md. It has no socket and no clock.
 *
 * An answer is never larger than its query, so a query with a forged sender gains nothing.
 */
#ifndef IO_LAN_DISCOVERY_H
#define IO_LAN_DISCOVERY_H

#include "io/lan/address.h"

enum {
    /* Each host takes the first of these that is free on its computer, and a search asks at all. */
    DISCOVERY_PORT_FIRST = 27440,
    DISCOVERY_PORTS = 16,
    QUERY_SIZE = 256,
    LISTING_SIZE_MAX = 192,

    ANSWERS_A_SECOND = 20, /* to one address, after a burst */
    ANSWER_BURST = 40,
    ANSWER_BUCKETS = 32, /* Addresses share so many limits, which bounds all answers together. */
    SECRET_SIZE = 16,
};

struct discovery_packet {
    size_t size;
    char bytes[QUERY_SIZE];
};

/* Makes a query. Its answers repeat `echo`. */
struct discovery_packet query_encode(lan_title title, uint64_t echo);

struct host_answer {
    uint64_t echo;
    uint16_t port;   /* The match is at this port. */
    uint32_t cookie; /* Only the address that was answered may connect with it. */
    struct machine_id machine;
    struct span listing;
};

/* Returns false if the bytes are no answer. */
bool answer_read(struct span bytes, struct host_answer *answer);

/* What a host needs to answer. */
struct responder {
    lan_title title;
    uint8_t secret[SECRET_SIZE];
    uint16_t port;
    struct machine_id machine;
    size_t listing_size;
    char listing[LISTING_SIZE_MAX];
    int64_t paid_ns[ANSWER_BUCKETS];
};

/* Returns the answer to a datagram from this address. Its size is 0 if there is to be none. */
struct discovery_packet responder_answer(struct responder *responder, struct span query,
                                         uint32_t ip, int64_t now_ns);

/* These give what admits this address to the host, and two of its machines to each other. */
uint32_t responder_cookie(const struct responder *responder, uint32_t ip);
uint32_t responder_token(const struct responder *responder, const struct machine_id *one,
                         const struct machine_id *other);

#endif
