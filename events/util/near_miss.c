#include "events/util/near_miss.h"

enum {
    SLIPS_MAX = 2
};

static char without_style(char c)
{
    if (c == '_' || c == '.' || c == ' ') return '-';
    return ascii_lower(c);
}

/* Returns whether so many typos, apart from case and separators, can turn `a` into `b`. */
static bool is_within(struct span a, struct span b, unsigned slips)
{
    size_t same = 0;
    while (same < a.size && same < b.size &&
           without_style(a.data[same]) == without_style(b.data[same]))
        same++;
    if (same == a.size || same == b.size) return a.size + b.size - 2 * same <= slips;
    if (slips == 0) return false;

    struct span rest_a = {a.data + same, a.size - same};
    struct span rest_b = {b.data + same, b.size - same};
    struct span after_a = {rest_a.data + 1, rest_a.size - 1};
    struct span after_b = {rest_b.data + 1, rest_b.size - 1};
    return is_within(after_a, after_b, slips - 1) || is_within(after_a, rest_b, slips - 1) ||
           is_within(rest_a, after_b, slips - 1);
}

bool is_near_miss(struct span a, struct span b)
{
    unsigned slips = a.size > 5 ? SLIPS_MAX : a.size > 2;
    return !span_equal(a, b) && is_within(a, b, slips);
}
