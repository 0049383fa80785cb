/*
 * Heartbeats, leases and relay grants change too often for the log, so they are only in memory. The
 * log has what follows from them: a recorded input, or the request that ends a lapsed lease.
 */
#ifndef SERVICE_EXECUTOR_EPHEMERAL_H
#define SERVICE_EXECUTOR_EPHEMERAL_H

#include "service/executor/cache.h"
#include "service/rules/matches/matches.h"

/* A grant is a redeemed relay ticket. An unused slot has no title. */
struct relay_grant {
    uint32_t title;
    int64_t issued;
    struct id match;
    struct id machine;
    char families[TICKET_FAMILIES_SIZE];
    size_t families_size;
};

/* Zero is an empty state. */
struct ephemeral_state {
    struct ttl_cache heartbeats; /* Each says when an access token was last used. */
    struct ttl_cache leases;     /* The key is the id of a match or of a machine. */
    int64_t next_lapse;          /* No lease ends before it. */
    ARRAY(struct relay_grant) grants;
};

void ephemeral_state_free(struct ephemeral_state *ephemeral);

/* Notes that the family's access token is in use. Returns its entry, or NULL without memory. */
struct ttl_entry *record_heartbeat(struct ephemeral_state *ephemeral,
                                   const struct family_event *family, int64_t now);

/* Returns the gamer's ACTIVE_ bits. */
uint32_t activity_of(const struct ephemeral_state *ephemeral, const struct tables *tables,
                     gamer_id gamer, int64_t now);

/* Starts or extends the lease of a match or of a machine. */
void lease_renew(struct ephemeral_state *ephemeral, struct span id, int64_t now);

/*
 * Returns whether a lease has run out. If not, it counts towards `next_lapse`. A lease that is
 * unknown, as after a restart, begins now.
 */
bool lease_has_lapsed(struct ephemeral_state *ephemeral, struct span id, int64_t now);

/* Adds a grant for a ticket. Returns its number, counted from 1, or 0 if memory ran out. */
uint64_t grant_add(struct ephemeral_state *ephemeral, const struct relay_ticket_event *ticket);
/* Returns whether the machine may still use the relay. */
bool grant_is_valid(const struct ephemeral_state *ephemeral, const struct tables *tables,
                    uint64_t number, int64_t now);

/* Removes a grant as if it had never existed. */
void grant_withdraw(struct ephemeral_state *ephemeral, uint64_t number);

/* Removes a grant, and shortens its machine's lease unless the machine has another grant. */
void grant_end(struct ephemeral_state *ephemeral, const struct tables *tables, uint64_t number,
               int64_t now);

/* Counts the grants of a title or, if `title` is 0, of a machine. */
uint32_t grants_count(const struct ephemeral_state *ephemeral, uint32_t title, struct span machine);

#endif
