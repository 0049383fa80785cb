/*
 * Who is still there. It changes with every heartbeat, so it is not in the log; what follows from
 * it is, as the answer to a question or as a lapse.
 */
#ifndef SERVICE_EXECUTOR_LIVENESS_H
#define SERVICE_EXECUTOR_LIVENESS_H

#include "service/executor/memos.h"
#include "service/rules/matches/matches.h"

/* A redeemed relay ticket. A free one has no title. */
struct grant {
    uint32_t title;
    int64_t issued;
    struct id match;
    struct id machine;
    char families[TICKET_FAMILIES_SIZE];
    size_t families_size;
};

/* Zero is empty. */
struct liveness {
    struct memos heartbeats; /* by access token: when it was last used, and whether with a voice */
    struct memos leases;     /* by the id of a match or of a machine */
    int64_t next_lapse;      /* No lease ends before it. */
    ARRAY(struct grant) grants;
};

void liveness_free(struct liveness *liveness);

/* NULL if memory ran out. */
struct memo *heartbeat_note(struct liveness *liveness, const struct family_event *family,
                            int64_t now);

/* As ACTIVE_ bits. */
uint32_t activity_of(const struct liveness *liveness, const struct tables *tables, gamer_id gamer,
                     int64_t now);

void lease_renew(struct liveness *liveness, struct span id, int64_t now);

/* One that is not known, as after a restart, begins now. One that lasts is counted in `next_lapse`.
 */
bool lease_has_lapsed(struct liveness *liveness, struct span id, int64_t now);

/* Returns its number, from 1; 0 if memory ran out. */
uint64_t grant_add(struct liveness *liveness, const struct relay_ticket_event *ticket);
bool grant_is_valid(const struct liveness *liveness, const struct tables *tables, uint64_t number,
                    int64_t now);

/* As if it had never been. */
void grant_withdraw(struct liveness *liveness, uint64_t number);

/* Also cuts its machine's lease short, unless that has another. */
void grant_end(struct liveness *liveness, const struct tables *tables, uint64_t number,
               int64_t now);

/* Those of a title, and those of a machine. Give one of the two. */
uint32_t grants_count(const struct liveness *liveness, uint32_t title, struct span machine);

#endif
