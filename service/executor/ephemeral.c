#include "service/executor/ephemeral.h"

#include <stdlib.h>

enum {
    ONLINE_SECONDS = 90,
    LEASE_SECONDS = 90,
    DISCONNECTED_SECONDS = 20,
    HEARTBEAT_REPORT_SECONDS = 5,
    UNREPORTED_GRANT_SECONDS = 4 * GRANT_REPORT_MS_MAX / 1000,
};

void ephemeral_state_free(struct ephemeral_state *ephemeral)
{
    ttl_cache_free(&ephemeral->heartbeats);
    ttl_cache_free(&ephemeral->leases);
    free(ephemeral->grants.items);
}

struct ttl_entry *record_heartbeat(struct ephemeral_state *ephemeral,
                                   const struct family_event *family, int64_t now)
{
    struct number_pair token = {family->number, family->rotations};
    struct ttl_entry *heartbeat =
        ttl_cache_open(&ephemeral->heartbeats, pair_key(&token), now, family->expires);
    if (heartbeat) heartbeat->last_seen = now;
    return heartbeat;
}

bool heartbeat_is_due(const struct ephemeral_state *ephemeral, const struct family_event *family,
                      int64_t now)
{
    struct number_pair token = {family->number, family->rotations};
    const struct ttl_entry *heartbeat = ttl_cache_find(&ephemeral->heartbeats, pair_key(&token));
    return !heartbeat || now - heartbeat->last_seen >= HEARTBEAT_REPORT_SECONDS;
}

uint32_t activity_of(const struct ephemeral_state *ephemeral, const struct tables *tables,
                     gamer_id gamer, int64_t now)
{
    uint32_t activity = 0;
    const struct family_event *family = NULL;
    FOR_EACH_ROW (family, SOME_ROWS(tables, family, of_gamer, .gamer = gamer)) {
        if (now >= family->expires) continue;
        struct number_pair token = {family->number, family->rotations};
        const struct ttl_entry *heartbeat =
            ttl_cache_find(&ephemeral->heartbeats, pair_key(&token));
        int64_t silence =
            heartbeat ? now - heartbeat->last_seen : row_age(tables, family, family->issued, now);
        if (silence > ONLINE_SECONDS) continue;
        activity |= ACTIVE_ONLINE;
        if (heartbeat && heartbeat->has_voice) activity |= ACTIVE_WITH_VOICE;
    }
    return activity;
}

static void expect_lapse(struct ephemeral_state *ephemeral, int64_t ends)
{
    if (ends < ephemeral->next_lapse) ephemeral->next_lapse = ends;
}

void lease_renew(struct ephemeral_state *ephemeral, struct span id, int64_t now)
{
    struct ttl_entry *lease = ttl_cache_open(&ephemeral->leases, id, now, now);
    if (lease) lease->ends = now + LEASE_SECONDS;
    expect_lapse(ephemeral, now + LEASE_SECONDS);
}

bool lease_has_lapsed(struct ephemeral_state *ephemeral, struct span id, int64_t now)
{
    const struct ttl_entry *lease = ttl_cache_find(&ephemeral->leases, id);
    if (lease && lease->ends <= now) return true;
    if (lease)
        expect_lapse(ephemeral, lease->ends);
    else
        lease_renew(ephemeral, id, now);
    return false;
}

uint64_t grant_add(struct ephemeral_state *ephemeral, const struct relay_ticket_event *ticket)
{
    struct relay_grant grant = {ticket->title, ticket->issued, id_of(ticket->match),
                                id_of(ticket->machine), .families_size = ticket->families.size};
    if (grant.families_size > sizeof grant.families || !array_reserve(&ephemeral->grants, 1))
        return 0;
    memcpy(grant.families, ticket->families.data, grant.families_size);

    uint32_t slot = 0;
    while (slot < ephemeral->grants.count && ephemeral->grants.items[slot].title != 0)
        slot++;
    if (slot == ephemeral->grants.count) ephemeral->grants.count++;
    ephemeral->grants.items[slot] = grant;
    return slot + 1;
}

void put_grant(struct buffer *out, const struct relay_grant *grant)
{
    put_varint(out, grant->title);
    put_signed(out, grant->issued);
    put_span(out, id_span(&grant->match));
    put_span(out, id_span(&grant->machine));
    put_span(out, (struct span){grant->families, grant->families_size});
}

static bool has_grant(const struct ephemeral_state *ephemeral, uint64_t number, struct span copy)
{
    if (number == 0 || number > ephemeral->grants.count) return false;
    struct grant_copy room;
    struct buffer held = buffer_over(room.bytes, sizeof room.bytes);
    put_grant(&held, &ephemeral->grants.items[number - 1]);
    return span_equal(buffer_span(&held), copy);
}

static uint64_t add_copy(struct ephemeral_state *ephemeral, struct span copy, int64_t now)
{
    struct reader in = reader_of(copy);
    struct relay_ticket_event ticket = {.title = (uint32_t)get_bounded(&in, UINT32_MAX)};
    ticket.issued = get_signed(&in);
    ticket.match = get_span(&in);
    ticket.machine = get_span(&in);
    ticket.families = get_span(&in);
    if (in.failed || ticket.title == 0 || ticket.machine.size != PROTOCOL_ID_DIGITS) return 0;
    /* If the grant has lapsed while its node was cut off, that has shortened the lease. */
    if (ttl_cache_find(&ephemeral->leases, ticket.machine))
        lease_renew(ephemeral, ticket.machine, now);
    return grant_add(ephemeral, &ticket);
}

void grant_expect_report(struct relay_grant *grant, int64_t now)
{
    grant->lapses = now + UNREPORTED_GRANT_SECONDS;
}

uint64_t grant_report(struct ephemeral_state *ephemeral, uint64_t number, struct span copy,
                      int64_t now)
{
    if (!has_grant(ephemeral, number, copy)) number = add_copy(ephemeral, copy, now);
    if (number != 0) grant_expect_report(&ephemeral->grants.items[number - 1], now);
    return number;
}

void grants_sweep(struct ephemeral_state *ephemeral, const struct tables *tables, int64_t now)
{
    if (ephemeral->grants_swept == now) return;
    ephemeral->grants_swept = now;
    for (uint32_t i = 0; i < ephemeral->grants.count; i++) {
        int64_t lapses = ephemeral->grants.items[i].lapses;
        if (lapses != 0 && lapses <= now) grant_end(ephemeral, tables, i + 1, now);
    }
}

bool grant_is_valid(const struct ephemeral_state *ephemeral, const struct tables *tables,
                    uint64_t number, int64_t now)
{
    const struct relay_grant *grant = &ephemeral->grants.items[number - 1];
    struct relay_ticket_event ticket = {
        .title = grant->title,
        .machine = id_span(&grant->machine),
        .issued = grant->issued,
        .families = {grant->families, grant->families_size},
    };
    return grant->title != 0 && grant_holds(tables, &ticket, now);
}

void grant_withdraw(struct ephemeral_state *ephemeral, uint64_t number)
{
    ephemeral->grants.items[number - 1] = (struct relay_grant){0};
}

void grant_end(struct ephemeral_state *ephemeral, const struct tables *tables, uint64_t number,
               int64_t now)
{
    struct id machine = ephemeral->grants.items[number - 1].machine;
    grant_withdraw(ephemeral, number);
    for (uint32_t i = 0; i < ephemeral->grants.count; i++) {
        bool is_own = span_equal(id_span(&ephemeral->grants.items[i].machine), id_span(&machine));
        if (is_own && grant_is_valid(ephemeral, tables, i + 1, now)) return;
    }
    struct ttl_entry *lease = ttl_cache_find(&ephemeral->leases, id_span(&machine));
    if (!lease || lease->ends <= now + DISCONNECTED_SECONDS) return;
    lease->ends = now + DISCONNECTED_SECONDS;
    expect_lapse(ephemeral, lease->ends);
}

uint32_t grants_count(const struct ephemeral_state *ephemeral, uint32_t title, struct span machine)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < ephemeral->grants.count; i++) {
        const struct relay_grant *grant = &ephemeral->grants.items[i];
        count += title != 0 ? grant->title == title : span_equal(id_span(&grant->machine), machine);
    }
    return count;
}
