#include "projections/bringing.h"

#include "projections/facts.h"
#include "projections/state.h"

#include <stdlib.h>

static const struct outcome no_memory = {.result = PLAYLOG_NO_MEMORY};

void bringings_free(struct bringings *bringings)
{
    bringings_end_hindsight(bringings);
    free(bringings->profiles.items);
    free(bringings->answered.items);
    *bringings = (struct bringings){0};
}

static struct brought_profile *find_profile(const brought_profiles *all, gamer_id profile)
{
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->items[i].profile == profile) return &all->items[i];
    }
    return NULL;
}

struct brought_profile bringings_find(const struct bringings *bringings, gamer_id profile)
{
    const struct brought_profile *found = find_profile(&bringings->profiles, profile);
    return found ? *found : (struct brought_profile){0};
}

bool bringings_has_answered(const struct bringings *bringings, gamer_id account)
{
    for (uint32_t i = 0; i < bringings->answered.count; i++) {
        if (bringings->answered.items[i] == account) return true;
    }
    return false;
}

static bool has_used_mark(const struct bringings *bringings, gamer_id account, uint8_t mark)
{
    for (uint32_t i = 0; i < bringings->profiles.count; i++) {
        const struct brought_profile *it = &bringings->profiles.items[i];
        if (it->account == account && it->mark == mark) return true;
    }
    return false;
}

uint8_t bringings_choose_mark(const struct bringings *bringings, gamer_id profile,
                              struct span gamertag, gamer_id account)
{
    struct brought_profile known = bringings_find(bringings, profile);
    if (known.account != 0) return known.mark;
    uint32_t hash = 0;
    for (size_t i = 0; i < gamertag.size; i++)
        hash = (hash * 31 + (uint8_t)ascii_lower(gamertag.data[i])) % UINT8_MAX;
    for (uint32_t tries = 0; tries < UINT8_MAX; tries++) {
        if (!has_used_mark(bringings, account, (uint8_t)(hash + 1))) break;
        hash = (hash + 1) % UINT8_MAX;
    }
    return (uint8_t)(hash + 1);
}

struct outcome bringings_fold_source(struct bringings *bringings,
                                     const struct bringing_source_event *source)
{
    if (source->mark == 0 || source->mark > UINT8_MAX)
        return (struct outcome){.result = PLAYLOG_DAMAGED};
    if (!array_reserve(&bringings->profiles, 1)) return no_memory;
    if (!find_profile(&bringings->profiles, source->gamer))
        array_push(&bringings->profiles, (struct brought_profile){.profile = source->gamer});
    for (uint32_t i = 0; i < bringings->profiles.count; i++) {
        struct brought_profile *it = &bringings->profiles.items[i];
        if (it->profile == source->gamer && it->account == 0) it->mark = (uint8_t)source->mark;
        /* A session may have ended between its two events, and left another profile named. */
        if (it->mark == source->mark) it->is_named = it->profile == source->gamer;
    }
    return (struct outcome){0};
}

static struct brought_profile *find_named(const struct bringings *bringings, uint32_t mark)
{
    for (uint32_t i = 0; i < bringings->profiles.count; i++) {
        struct brought_profile *it = &bringings->profiles.items[i];
        if (it->is_named && it->mark == mark) return it;
    }
    return NULL;
}

/* An award goes as the profile now has it, since it may have been revoked or dated anew. */
static bool queue_kept_facts(struct state *state, const struct brought_profile *it)
{
    struct outbox *kept = &state->bringings.kept;
    for (const struct outbox_entry *fact = NULL; (fact = outbox_next(kept, it->profile, fact));) {
        struct outbox_entry entry = *fact;
        entry.gamer = it->account;
        entry.session = brought_session(fact->session, it->mark);
        if (entry.kind == OUTBOX_AWARD) {
            const struct award *held = awards_find(&state->awards, it->profile, entry.key);
            if (!held || held->is_revoked) continue;
            entry.time = held->earned;
        }
        if (!outbox_add(&state->outbox, entry)) return false;
    }
    outbox_remove_gamer(kept, it->profile);
    return true;
}

static struct outcome bring(struct state *state, struct brought_profile *it, gamer_id account)
{
    struct bringings *bringings = &state->bringings;
    /* Of two accounts that race for a profile, the first in the log has it. */
    if (it->account != 0 && it->account != account)
        return (struct outcome){.result = PLAYLOG_INVALID_OPERATION};
    if (it->account == account && !it->has_more) return (struct outcome){0};
    it->account = account;
    it->has_more = false;
    state->outbox.needs_history |= !bringings->has_hindsight;
    const struct brought_profile *final = find_profile(&bringings->final, it->profile);
    if (final && final->account == account && !queue_kept_facts(state, it)) return no_memory;
    return (struct outcome){.changed = true};
}

struct outcome bringings_fold(struct state *state, const struct bringing_event *bringing)
{
    struct bringings *bringings = &state->bringings;
    if (!array_reserve(&bringings->answered, 1)) return no_memory;
    struct brought_profile *named = find_named(bringings, bringing->mark);
    struct outcome outcome = named ? bring(state, named, bringing->gamer) : (struct outcome){0};
    if (outcome.result == PLAYLOG_OK && !bringings_has_answered(bringings, bringing->gamer))
        array_push(&bringings->answered, bringing->gamer);
    return outcome;
}

/* Returns the entry for a rating. Its gamer is 0 if the profile's own board did not count it. */
static struct outbox_entry entry_of_rating(const struct state *state, const struct event *fact,
                                           struct origin origin, struct outcome outcome)
{
    struct rated rated = rated_in(fact, origin);
    const struct submission *it = &rated.submission;
    if (is_rating_revoked(&state->boards, &rated) || (it->imported && !outcome.changed))
        return (struct outbox_entry){0};
    struct outbox_entry entry = {it->gamer, OUTBOX_RATING, rated.board, .time = rated.time,
                                 .rating = {rated.mode, it->rating, it->columns}};
    /* Two copies of the store may each release a held rating. */
    if (fact->type == EVENT_released_rating) {
        entry.session = held_outbox_session(it->session);
        entry.sequence = it->sequence;
    }
    return entry;
}

static struct outbox_entry entry_of(const struct state *state, const struct event *fact,
                                    struct origin origin, struct outcome outcome)
{
    if (is_rating(fact)) return entry_of_rating(state, fact, origin, outcome);
    if (!outcome.changed) return (struct outbox_entry){0};
    if (is_award(fact)) {
        struct awarded it = awarded_in(fact, origin);
        return (struct outbox_entry){it.gamer, OUTBOX_AWARD, .key = it.key};
    }
    return (struct outbox_entry){fact->stat.gamer, OUTBOX_STAT, fact->stat.name, .time = fact->time,
                                 .stat = tally_of(&fact->stat)};
}

bool bringings_follow(struct state *state, const struct event *fact, struct origin origin,
                      struct outcome outcome)
{
    struct bringings *bringings = &state->bringings;
    if (outcome.result != PLAYLOG_OK || !origin.commit) return true;
    struct outbox_entry entry = entry_of(state, fact, origin, outcome);
    struct brought_profile *known = find_profile(&bringings->profiles, entry.gamer);
    if (known) known->has_more = true;
    if (!find_profile(&bringings->final, entry.gamer)) return true;
    if (entry.sequence == 0) {
        entry.session = origin.commit->session;
        entry.sequence = origin_sequence(origin);
    }
    /* No clock was compared with the server's then, so the times stay as the player saw them. */
    entry.is_dated = true;
    return outbox_add(&bringings->kept, entry) != NULL;
}

void bringings_reset_gamer(struct bringings *bringings, gamer_id gamer)
{
    struct brought_profile *known = find_profile(&bringings->profiles, gamer);
    if (known) known->has_more = false;
    outbox_remove_gamer(&bringings->kept, gamer);
}

/* An erased profile stays listed under its number, as what was brought is now the account's. */
void bringings_erase_gamer(struct bringings *bringings, gamer_id gamer)
{
    for (uint32_t i = 0; i < bringings->profiles.count; i++) {
        struct brought_profile *it = &bringings->profiles.items[i];
        if (it->account == gamer) it->account = 0;
        if (it->profile == gamer) it->is_named = false;
    }
}

bool bringings_take_hindsight(struct bringings *bringings, const struct bringings *final)
{
    bringings->has_hindsight = true;
    if (!array_reserve(&bringings->final, final->profiles.count)) return false;
    for (uint32_t i = 0; i < final->profiles.count; i++) {
        if (final->profiles.items[i].account != 0)
            array_push(&bringings->final, final->profiles.items[i]);
    }
    return true;
}

void bringings_end_hindsight(struct bringings *bringings)
{
    bringings->has_hindsight = false;
    free(bringings->final.items);
    bringings->final = (brought_profiles){0};
    outbox_free(&bringings->kept);
}

void bringings_put(struct buffer *out, const struct bringings *bringings)
{
    put_varint(out, bringings->profiles.count);
    for (uint32_t i = 0; i < bringings->profiles.count; i++) {
        const struct brought_profile *it = &bringings->profiles.items[i];
        put_varint(out, it->profile);
        put_varint(out, it->account);
        put_varint(out, it->mark);
        put_varint(out, it->is_named);
        put_varint(out, it->has_more);
    }
    put_varint(out, bringings->answered.count);
    for (uint32_t i = 0; i < bringings->answered.count; i++)
        put_varint(out, bringings->answered.items[i]);
}

bool bringings_get(struct reader *in, gamer_id last_gamer, struct bringings *bringings)
{
    for (uint64_t count = get_bounded(in, last_gamer); count > 0 && !in->failed; count--) {
        struct brought_profile it = {.profile = (gamer_id)get_bounded(in, last_gamer)};
        it.account = (gamer_id)get_bounded(in, last_gamer);
        it.mark = (uint8_t)get_bounded(in, UINT8_MAX);
        it.is_named = get_bounded(in, 1) != 0;
        it.has_more = get_bounded(in, 1) != 0;
        if (it.profile == 0 || it.mark == 0) reader_fail(in);
        if (!array_reserve(&bringings->profiles, 1)) return false;
        array_push(&bringings->profiles, it);
    }
    for (uint64_t count = get_bounded(in, last_gamer); count > 0 && !in->failed; count--) {
        if (!array_reserve(&bringings->answered, 1)) return false;
        array_push(&bringings->answered, (gamer_id)get_bounded(in, last_gamer));
    }
    return true;
}
