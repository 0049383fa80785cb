#include "projections/renames.h"

void renames_free(struct renames *renames)
{
    names_free(&renames->formers);
    names_free(&renames->currents);
}

bool renames_next_former(const struct renames *renames, struct span current, uint32_t *number,
                         struct span *former)
{
    if (renames_count(renames) == 0 || !names_find(&renames->currents, current)) return false;
    while (++*number <= renames_count(renames)) {
        *former = names_get(&renames->formers, *number);
        if (span_equal(names_get(&renames->currents, *number), current)) return true;
    }
    return false;
}

uint32_t renames_find(const struct renames *renames, const struct names *keys, struct span key)
{
    uint32_t found = names_find(keys, key);
    if (found || renames_count(renames) == 0) return found;
    struct span current = renames_resolve(renames, key);
    found = names_find(keys, current);
    struct span former;
    for (uint32_t number = 0; !found && renames_next_former(renames, current, &number, &former);)
        found = names_find(keys, former);
    return found;
}

bool renames_equal(const struct renames *a, const struct renames *b)
{
    for (uint32_t number = 1; number <= renames_count(a); number++) {
        struct span current = renames_resolve(b, names_get(&a->formers, number));
        if (!span_equal(current, names_get(&a->currents, number))) return false;
    }
    return renames_count(a) == renames_count(b);
}

bool renames_add(struct renames *renames, struct span former, struct span current)
{
    return names_add(&renames->currents, current) && names_add(&renames->formers, former);
}

bool renames_copy(struct renames *empty, const struct renames *from)
{
    return names_extend(&empty->currents, &from->currents) &&
           names_extend(&empty->formers, &from->formers);
}

struct rename_update {
    struct renames *next;
    const struct names *keys;
    const struct renames *declared;
};

static bool is_current(const struct rename_update *update, struct span key)
{
    return names_find(update->keys, key) || names_find(&update->declared->currents, key);
}

static bool is_in_file(const struct rename_update *update, struct span key)
{
    return is_current(update, key) || names_find(&update->declared->formers, key);
}

/* The first word on a key counts, and a current key is never a former one. So no chain can form. */
static bool add_if_free(const struct rename_update *update, struct span former, struct span current)
{
    if (span_equal(former, current) || is_current(update, former) ||
        names_find(&update->next->formers, former))
        return true;
    return renames_add(update->next, former, current);
}

/* Returns the file's key for what was known as `current`, or that if the file has none. */
static struct span successor_of(const struct rename_update *update, const struct renames *known,
                                struct span current)
{
    struct span key = current;
    for (uint32_t number = 0; !is_in_file(update, key);) {
        if (!renames_next_former(known, current, &number, &key)) return current;
    }
    return is_current(update, key) ? key : renames_resolve(update->declared, key);
}

bool renames_update(struct renames *empty, const struct renames *known, const struct names *keys,
                    const struct renames *declared)
{
    struct rename_update update = {empty, keys, declared};
    for (uint32_t number = 1; number <= renames_count(declared); number++) {
        if (!add_if_free(&update, names_get(&declared->formers, number),
                         names_get(&declared->currents, number)))
            return false;
    }
    for (uint32_t number = 1; number <= renames_count(known); number++) {
        struct span current = names_get(&known->currents, number);
        struct span successor = successor_of(&update, known, current);
        if (!add_if_free(&update, names_get(&known->formers, number), successor) ||
            !add_if_free(&update, current, successor))
            return false;
    }
    return true;
}

bool renames_encode(const struct renames *renames, bool is_board, struct encoder *parts)
{
    for (uint32_t number = 1; number <= renames_count(renames); number++) {
        struct event part = {.type = EVENT_former_key};
        part.former_key = (struct former_key_event){is_board, names_get(&renames->formers, number),
                                                    names_get(&renames->currents, number)};
        if (!encoder_put(parts, &part)) return false;
    }
    return true;
}
