#include "projections/namesakes.h"

#include "events/remote_names.h"

gamer_id find_first_of_account(const struct names *gamers, struct span name)
{
    if (!is_account_name(name)) return 0;
    for (gamer_id gamer = 1; gamer <= names_count(gamers); gamer++) {
        if (is_same_account(names_get(gamers, gamer), name)) return gamer;
    }
    return 0;
}

gamer_id namesakes_find_unjoined(const struct namesakes *namesakes, const struct names *gamers,
                                 gamer_id gamer)
{
    struct span name = names_get(gamers, gamer);
    if (namesakes_owner(namesakes, gamer) != gamer) return 0;
    gamer_id first = is_profile_name(name) ? names_next_any_case(gamers, name, 0)
                                           : find_first_of_account(gamers, name);
    return first < gamer ? first : 0;
}

bool namesakes_join(struct namesakes *namesakes, struct namesake joined)
{
    if (!array_reserve(&namesakes->all, 1)) return false;
    array_push(&namesakes->all, joined);
    return true;
}

bool namesakes_copy(struct namesakes *to, const struct namesakes *from)
{
    for (uint32_t i = 0; i < from->all.count; i++) {
        if (!namesakes_join(to, from->all.items[i])) return false;
    }
    return true;
}

void namesakes_remove_gamer(struct namesakes *namesakes, gamer_id gamer)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < namesakes->all.count; i++) {
        struct namesake it = namesakes->all.items[i];
        if (it.gamer != gamer && it.owner != gamer) namesakes->all.items[kept++] = it;
    }
    namesakes->all.count = kept;
}
