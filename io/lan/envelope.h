/* What one of ENet's packets holds, as in docs/matches.md. Nothing in it is trusted. */
#ifndef IO_LAN_ENVELOPE_H
#define IO_LAN_ENVELOPE_H

#include "io/lan/address.h"

enum {
    ENVELOPE_BODY_MAX = 4096,
    ENVELOPE_SIZE_MAX = ENVELOPE_BODY_MAX + 2 + PROTOCOL_ID_SIZE + VARINT_SIZE_MAX,
};

enum envelope_kind {
    ENVELOPE_HELLO,  /* It names a joiner's machine, and has its first message. */
    ENVELOPE_ROUTES, /* The host says where the other machines are. */
    ENVELOPE_MESSAGE,
    ENVELOPE_DATAGRAM,
    ENVELOPE_VOICE,
};

/* The last two kinds go through the host while two machines have no connection of their own. */
enum envelope_path {
    PATH_DIRECT,
    PATH_TO,   /* The host is to pass it on to `machine`. */
    PATH_FROM, /* The host has passed it on from `machine`. */
};

struct envelope {
    enum envelope_kind kind;
    enum envelope_path path;
    struct machine_id machine;
    uint64_t sequence; /* It keeps datagrams in order when their path changes. */
    struct span body;
};

/* `out` needs room for ENVELOPE_SIZE_MAX bytes. */
void envelope_put(struct buffer *out, const struct envelope *envelope);

/* Returns false if the bytes are no envelope. */
bool envelope_read(struct span bytes, struct envelope *envelope);

/* The body of ENVELOPE_ROUTES is a series of these. */
struct route_entry {
    struct machine_id machine;
    struct lan_address address; /* as the host sees it; the port is 0 if it has none */
    uint32_t token;             /* It admits that machine and the recipient to each other. */
};

enum {
    ROUTE_ENTRY_SIZE = PROTOCOL_ID_SIZE + 4 + 2 + 4
};

void route_entry_put(struct buffer *out, const struct route_entry *entry);

/* Returns false at the end, and at an entry that makes no sense. */
bool route_entry_next(struct reader *entries, struct route_entry *entry);

#endif
