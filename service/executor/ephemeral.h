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
    int64_t lapses; /* It ends at this Unix second unless it is reported again. 0 is never. */
};

/* In a cluster, the node that has a machine reports its grant to whichever node is the writer. */
enum {
    GRANT_REPORT_MS_MAX = 5000
};

struct grant_copy {
    char bytes[2 * sizeof(struct relay_grant)];
    size_t size;
};

/* Zero is an empty state. */
struct ephemeral_state {
    struct ttl_cache heartbeats; /* Each says when an access token was last used. */
    struct ttl_cache leases;     /* The key is the id of a match or of a machine. */
    int64_t next_lapse;          /* No lease ends before it. */
    ARRAY(struct relay_grant) grants;
    int64_t grants_swept;
    bool was_used; /* A handler has read or changed it since this was last cleared. */
};

void ephemeral_state_free(struct ephemeral_state *ephemeral);

/* Notes that the family's access token is in use. Returns its entry, or NULL without memory. */
struct ttl_entry *record_heartbeat(struct ephemeral_state *ephemeral,
                                   const struct family_event *family, int64_t now);

/* Returns whether a follower should record a heartbeat, and report it to the writer. */
bool heartbeat_is_due(const struct ephemeral_state *ephemeral, const struct family_event *family,
                      int64_t now);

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

/* Appends the copy of a grant from which it can be reported. */
void put_grant(struct buffer *out, const struct relay_grant *grant);

/*
 * Takes the report of a grant that had this number, and adds the grant if it is missing. Returns
 * its number now, or 0 if the copy is malformed or memory ran out.
 */
uint64_t grant_report(struct ephemeral_state *ephemeral, uint64_t number, struct span copy,
                      int64_t now);

/* Makes a grant end unless it is reported soon. */
void grant_expect_report(struct relay_grant *grant, int64_t now);

/* Ends the grants whose nodes have stopped reporting them. */
void grants_sweep(struct ephemeral_state *ephemeral, const struct tables *tables, int64_t now);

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
