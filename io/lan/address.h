/* What names a game, a machine and a computer on a LAN. */
#ifndef IO_LAN_ADDRESS_H
#define IO_LAN_ADDRESS_H

#include "events/protocol.h"
#include "io/error.h"

enum {
    LAN_ADDRESSES_MAX = 128
};

/* It is a hash of the game's name, or 0 if the game has none. */
typedef uint64_t lan_title;

lan_title lan_title_of(struct span name);

/* It stands for one stay of a game in a match. It is random, and never all zero. */
struct machine_id {
    uint8_t bytes[PROTOCOL_ID_SIZE];
};

static inline bool machine_id_equal(const struct machine_id *a, const struct machine_id *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static inline bool machine_id_is_set(const struct machine_id *id)
{
    return !machine_id_equal(id, &(struct machine_id){{0}});
}

/* An IPv4 address has its first byte highest, as in 0x7f000001. */
struct lan_address {
    uint32_t ip;
    uint16_t port;
};

#define LOOPBACK_IP UINT32_C(0x7f000001)

static inline bool is_loopback_ip(uint32_t ip)
{
    return ip >> 24 == LOOPBACK_IP >> 24;
}

struct ip_list {
    uint32_t count;
    uint32_t items[LAN_ADDRESSES_MAX];
};

/* Adds an address, unless the list has it or is full. */
void ip_list_add(struct ip_list *list, uint32_t ip);

/*
 * Adds up to `count_max` addresses from a text, which may be NULL, and in which commas or spaces
 * part them. `what` names the text in the message. Errors: PLAYLOG_INVALID_ARGUMENT.
 */
playlog_result ip_list_parse(struct ip_list *list, const char *text, uint32_t count_max,
                             const char *what, playlog_error *error);

#endif
