#include "engine/cna/claims.h"

#include "engine/cna/layout.h"

#include <stdlib.h>

void claims_free(struct claims *claims)
{
    names_free(&claims->stems);
    free(claims->by_stem.items);
    names_free(&claims->claimants);
    *claims = (struct claims){0};
}

void claims_expect(struct claims *claims, struct span stem)
{
    if (names_find(&claims->stems, stem)) return;
    if (array_reserve(&claims->by_stem, 1) && names_add(&claims->stems, stem))
        array_push(&claims->by_stem, (struct claim){0});
    else
        claims->failed = true;
}

void claims_offer(struct claims *claims, struct span name)
{
    if (name.size == 0) return; /* An erased gamer has an empty name. */
    if (names_count(&claims->stems) == 0) return;
    struct stem stem;
    cna_stem_of(name, &stem);
    uint32_t number = names_find(&claims->stems, span_of(stem.text));
    if (number == 0) return;

    struct claim *claim = &claims->by_stem.items[number - 1];
    uint32_t claimant = names_intern(&claims->claimants, name);
    if (claimant == 0)
        claims->failed = true;
    else if (claim->owner == 0)
        claim->owner = claimant;
    else if (claim->owner != claimant)
        claim->rival = claimant;
}

void claims_offer_all(struct claims *claims, const struct names *names)
{
    for (uint32_t number = 1; number <= names_count(names); number++)
        claims_offer(claims, names_get(names, number));
}

struct claim claims_find(const struct claims *claims, struct span stem)
{
    uint32_t number = names_find(&claims->stems, stem);
    return number ? claims->by_stem.items[number - 1] : (struct claim){0};
}
