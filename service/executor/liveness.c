#include "service/executor/liveness.h"

#include <stdlib.h>

enum {
    ONLINE_SECONDS = 90,
    LEASE_SECONDS = 90,
    DISCONNECTED_SECONDS = 20,
};

void liveness_free(struct liveness *liveness)
{
    memos_free(&liveness->heartbeats);
    memos_free(&liveness->leases);
    free(liveness->grants.items);
}

struct memo *heartbeat_note(struct liveness *liveness, const struct family_event *family,
                            int64_t now)
{
    struct number_pair token = {family->number, family->rotations};
    struct memo *heartbeat =
        memos_open(&liveness->heartbeats, pair_key(&token), now, family->expires);
    if (heartbeat) heartbeat->number = now;
    return heartbeat;
}

uint32_t activity_of(const struct liveness *liveness, const struct tables *tables, gamer_id gamer,
                     int64_t now)
{
    uint32_t activity = 0;
    const struct family_event *family = NULL;
    FOR_EACH_ROW (family, SOME_ROWS(tables, family, of_gamer, .gamer = gamer)) {
        if (now >= family->expires) continue;
        struct number_pair token = {family->number, family->rotations};
        const struct memo *heartbeat = memos_find(&liveness->heartbeats, pair_key(&token));
        if (now - (heartbeat ? heartbeat->number : family->issued) > ONLINE_SECONDS) continue;
        activity |= ACTIVE_ONLINE;
        if (heartbeat && heartbeat->flag) activity |= ACTIVE_WITH_VOICE;
    }
    return activity;
}

static void expect_lapse(struct liveness *liveness, int64_t ends)
{
    if (ends < liveness->next_lapse) liveness->next_lapse = ends;
}

void lease_renew(struct liveness *liveness, struct span id, int64_t now)
{
    struct memo *lease = memos_open(&liveness->leases, id, now, now);
    if (lease) lease->ends = now + LEASE_SECONDS;
    expect_lapse(liveness, now + LEASE_SECONDS);
}

bool lease_has_lapsed(struct liveness *liveness, struct span id, int64_t now)
{
    const struct memo *lease = memos_find(&liveness->leases, id);
    if (lease && lease->ends <= now) return true;
    if (lease)
        expect_lapse(liveness, lease->ends);
    else
        lease_renew(liveness, id, now);
    return false;
}

uint64_t grant_add(struct liveness *liveness, const struct relay_ticket_event *ticket)
{
    struct grant grant = {ticket->title, ticket->issued, id_of(ticket->match),
                          id_of(ticket->machine), .families_size = ticket->families.size};
    if (grant.families_size > sizeof grant.families || !array_reserve(&liveness->grants, 1))
        return 0;
    memcpy(grant.families, ticket->families.data, grant.families_size);

    uint32_t slot = 0;
    while (slot < liveness->grants.count && liveness->grants.items[slot].title != 0)
        slot++;
    if (slot == liveness->grants.count) liveness->grants.count++;
    liveness->grants.items[slot] = grant;
    return slot + 1;
}

bool grant_is_valid(const struct liveness *liveness, const struct tables *tables, uint64_t number,
                    int64_t now)
{
    const struct grant *grant = &liveness->grants.items[number - 1];
    struct relay_ticket_event ticket = {
        .title = grant->title,
        .machine = id_span(&grant->machine),
        .issued = grant->issued,
        .families = {grant->families, grant->families_size},
    };
    return grant->title != 0 && grant_holds(tables, &ticket, now);
}

void grant_withdraw(struct liveness *liveness, uint64_t number)
{
    liveness->grants.items[number - 1] = (struct grant){0};
}

void grant_end(struct liveness *liveness, const struct tables *tables, uint64_t number, int64_t now)
{
    struct id machine = liveness->grants.items[number - 1].machine;
    grant_withdraw(liveness, number);
    for (uint32_t i = 0; i < liveness->grants.count; i++) {
        bool is_own = span_equal(id_span(&liveness->grants.items[i].machine), id_span(&machine));
        if (is_own && grant_is_valid(liveness, tables, i + 1, now)) return;
    }
    struct memo *lease = memos_find(&liveness->leases, id_span(&machine));
    if (!lease || lease->ends <= now + DISCONNECTED_SECONDS) return;
    lease->ends = now + DISCONNECTED_SECONDS;
    expect_lapse(liveness, lease->ends);
}

uint32_t grants_count(const struct liveness *liveness, uint32_t title, struct span machine)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < liveness->grants.count; i++) {
        const struct grant *grant = &liveness->grants.items[i];
        count += title != 0 ? grant->title == title : span_equal(id_span(&grant->machine), machine);
    }
    return count;
}
