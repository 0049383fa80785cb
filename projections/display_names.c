#include "projections/display_names.h"

/* Returns the place of the gamer's entry, or where it belongs. */
static uint32_t place_of(const struct display_names *names, gamer_id gamer)
{
    uint32_t low = 0;
    for (uint32_t high = names->all.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (names->all.items[middle].gamer < gamer)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_at(const struct display_names *names, uint32_t place, gamer_id gamer)
{
    return place < names->all.count && names->all.items[place].gamer == gamer;
}

const struct display_name *display_names_find(const struct display_names *names, gamer_id gamer)
{
    static const struct display_name none;
    uint32_t place = place_of(names, gamer);
    return is_at(names, place, gamer) ? &names->all.items[place].name : &none;
}

gamer_id display_names_owner(const struct display_names *names, struct span text)
{
    gamer_id owner = 0;
    for (uint32_t i = 0; text.size > 0 && i < names->all.count; i++) {
        if (!span_equal(span_of(names->all.items[i].name.text), text)) continue;
        if (owner) return 0;
        owner = names->all.items[i].gamer;
    }
    return owner;
}

bool display_names_put(struct display_names *names, const struct display_name_event *it)
{
    if (it->renamed < display_names_find(names, it->gamer)->renamed) return true;
    uint32_t place = place_of(names, it->gamer);
    if (!is_at(names, place, it->gamer)) {
        if (!array_reserve(&names->all, 1)) return false;
        struct named_profile *at = &names->all.items[place];
        memmove(at + 1, at, (names->all.count++ - place) * sizeof *at);
    }
    names->all.items[place] =
        (struct named_profile){it->gamer, display_name_of(it->text, it->renamed)};
    return true;
}

void display_names_remove(struct display_names *names, gamer_id gamer)
{
    uint32_t place = place_of(names, gamer);
    if (!is_at(names, place, gamer)) return;
    struct named_profile *at = &names->all.items[place];
    memmove(at, at + 1, (--names->all.count - place) * sizeof *at);
}
