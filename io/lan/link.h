/*
 * A game's link to a local network. It searches, answers searches, and keeps this machine connected
 * to the others of its match, which it knows only by their ids.
 *
 * One thread at a time makes these calls, and only `wait` and `free` block.
 */
#ifndef IO_LAN_LINK_H
#define IO_LAN_LINK_H

#include "io/lan/address.h"
#include "io/net/voice_link.h"

/* A host that a search has found. */
struct lan_host {
    struct lan_address address;
    uint32_t cookie;
    uint32_t round_trip_us;
};

enum lan_event_kind {
    LAN_FOUND, /* `host` has answered, with its listing. It may do so several times. */
    LAN_SEARCH_ENDED,
    LAN_MESSAGE, /* To a host, it may come from a machine that is no member yet. */
    LAN_DATAGRAM,
    /* These three are about the host, and on the host about any machine. */
    LAN_LEFT,
    LAN_SILENT,
    LAN_ALL_SILENT, /* No other machine is heard either. */
};

struct lan_event {
    enum lan_event_kind kind;
    struct machine_id machine;
    struct lan_host host;
    struct span bytes;
};

/* It may make any call of the link but `poll` and `free`. */
typedef void lan_handler(void *context, const struct lan_event *event);

enum lan_sending {
    SEND_MESSAGE, /* It is between a host and another machine, and arrives once. */
    SEND_DATAGRAM,
    SEND_DATAGRAM_INSISTENTLY, /* The link soon sends it again if it is lost. */
};

struct lan_link {
    /* Asks the LAN and these computers for hosts, for this long. Errors: PLAYLOG_NETWORK. */
    playlog_result (*search)(struct lan_link *link, const struct ip_list *addresses,
                             int64_t duration_ns, playlog_error *error);

    /* Ends any search, and becomes this machine of a match. Errors: PLAYLOG_NETWORK. */
    playlog_result (*enter)(struct lan_link *link, const struct machine_id *own,
                            playlog_error *error);

    /* Connects to the host of a LAN_FOUND, which gets `message` as a LAN_MESSAGE. */
    void (*connect)(struct lan_link *link, const struct lan_event *found, struct span message);

    /*
     * Hosts these other machines, and drops those that it had besides. Searches get the listing.
     * Errors, after which it hosts but cannot be found: PLAYLOG_NETWORK.
     */
    playlog_result (*host)(struct lan_link *link, const struct machine_id *machines, uint32_t count,
                           struct span listing, playlog_error *error);

    /* Takes another member for the host. */
    void (*follow)(struct lan_link *link, const struct machine_id *host);

    /* Queues bytes for the next `flush` or `poll`. All that arrives does so in order. */
    void (*send)(struct lan_link *link, const struct machine_id *to, enum lan_sending sending,
                 struct span bytes);
    void (*flush)(struct lan_link *link);

    /* Sends, receives, and passes each event to the handler. */
    void (*poll)(struct lan_link *link, lan_handler *handle, void *context);

    /* Blocks until there may be an event, and for a fraction of a second at most. */
    void (*wait)(struct lan_link *link);

    /* Ends a search or leaves the match, and drops the events that are left. */
    void (*leave)(struct lan_link *link);

    void (*free)(struct lan_link *link);

    /* Any thread may call this, with the link as the carrier. It may be NULL. */
    voice_sender *send_voice;
};

/*
 * Makes a link over ENet, which passes voice to `voice`.
 * Errors: PLAYLOG_NOT_AVAILABLE (this build has none), PLAYLOG_NO_MEMORY, PLAYLOG_NETWORK.
 */
playlog_result lan_link_open(lan_title title, struct voice_link *voice, struct lan_link **opened,
                             playlog_error *error);

/* Makes a link to a network that has nobody else, and needs no socket. Errors: PLAYLOG_NO_MEMORY.
 */
playlog_result lan_link_open_isolated(struct lan_link **link, playlog_error *error);

#endif
