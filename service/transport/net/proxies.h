/* The reverse proxies that are trusted to name their clients, in X-Forwarded-For. */
#ifndef SERVICE_TRANSPORT_NET_PROXIES_H
#define SERVICE_TRANSPORT_NET_PROXIES_H

#include "events/util/bytes.h"
#include "service/transport/net/address.h"

enum {
    PROXY_RANGES_MAX = 64
};

/* Zero trusts none. */
struct trusted_proxies {
    struct address_range {
        struct in6_addr host;
        uint32_t prefix_bits;
    } ranges[PROXY_RANGES_MAX];
    uint32_t count;
};

/* Reads a list such as "127.0.0.1,10.0.0.0/8". Returns false if it is malformed or too long. */
bool proxies_parse(struct span list, struct trusted_proxies *proxies);

bool proxies_include(const struct trusted_proxies *proxies, struct in6_addr host);

/*
 * Returns who made a request that came from `peer` with this X-Forwarded-For. Each proxy appends
 * its own peer to that list, so what stands before the last untrusted address may be forged.
 */
struct in6_addr proxies_find_client(const struct trusted_proxies *proxies, struct in6_addr peer,
                                    struct span forwarded_for);

#endif
