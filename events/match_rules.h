/*
 * Who may enter a match, and in which place. A server's directory, a host on a LAN and a local
 * match all go by these rules. A set of members has a bit for each ordinal.
 */
#ifndef EVENTS_MATCH_RULES_H
#define EVENTS_MATCH_RULES_H

#include "events/protocol.h"

static inline uint32_t bit_of(uint32_t place)
{
    return UINT32_C(1) << place;
}

static inline uint32_t count_bits(uint32_t bits)
{
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* Returns the place of the lowest bit. There must be one. */
static inline uint32_t lowest_bit(uint32_t bits)
{
    return (uint32_t)__builtin_ctz(bits);
}

struct match_slots {
    uint32_t max_gamers;
    uint32_t private_slots;
    uint32_t members;
    uint32_t in_private_slots;
};

/* Returns whether there are enough slots of each kind for the members. The rest need that. */
bool slots_hold_members(struct match_slots slots);

uint32_t open_public_slots(struct match_slots slots);
uint32_t open_private_slots(struct match_slots slots);

/* Returns whether a match's state lets anyone join, apart from its free slots. */
static inline bool admits_joiners(bool is_playing, bool joins_in_progress)
{
    return !is_playing || joins_in_progress;
}

/* Returns whether so many gamers fit. Only those who are invited may count on private slots. */
bool slots_have_room(struct match_slots slots, uint32_t gamers, bool are_invited);

/* Adds a member, for whom there must be a slot of either kind, and returns the ordinal. */
uint32_t slots_take(struct match_slots *slots, bool is_invited);

/* Returns the ordinal whose machine takes over from a host that is gone. There must be a member. */
static inline uint32_t successor_ordinal(uint32_t members)
{
    return lowest_bit(members);
}

/* Returns whether a match has each property that a search sets, with the same value. */
bool has_properties(uint32_t set, const int32_t *values, uint32_t wanted_set,
                    const int32_t *wanted_values);

#endif
