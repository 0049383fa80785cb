#include "events/match_rules.h"

static uint32_t in_public_slots(struct match_slots slots)
{
    return count_bits(slots.members & ~slots.in_private_slots);
}

bool slots_hold_members(struct match_slots slots)
{
    return slots.private_slots <= slots.max_gamers &&
           count_bits(slots.in_private_slots) <= slots.private_slots &&
           in_public_slots(slots) <= slots.max_gamers - slots.private_slots;
}

uint32_t open_public_slots(struct match_slots slots)
{
    uint32_t used = slots.private_slots + in_public_slots(slots);
    return used < slots.max_gamers ? slots.max_gamers - used : 0;
}

uint32_t open_private_slots(struct match_slots slots)
{
    uint32_t used = count_bits(slots.in_private_slots);
    return used < slots.private_slots ? slots.private_slots - used : 0;
}

bool slots_have_room(struct match_slots slots, uint32_t gamers, bool are_invited)
{
    return gamers <= open_public_slots(slots) + (are_invited ? open_private_slots(slots) : 0);
}

uint32_t slots_take(struct match_slots *slots, bool is_invited)
{
    bool is_private = is_invited ? open_private_slots(*slots) > 0 : open_public_slots(*slots) == 0;
    uint32_t ordinal = lowest_bit(~slots->members | bit_of(PROTOCOL_MATCH_GAMERS_MAX - 1));
    slots->members |= bit_of(ordinal);
    if (is_private) slots->in_private_slots |= bit_of(ordinal);
    return ordinal;
}

bool has_properties(uint32_t set, const int32_t *values, uint32_t wanted_set,
                    const int32_t *wanted_values)
{
    for (uint32_t i = 0; i < PROTOCOL_MATCH_PROPERTIES; i++) {
        if ((wanted_set & set & bit_of(i)) && values[i] != wanted_values[i]) return false;
    }
    return (wanted_set & ~set) == 0;
}
