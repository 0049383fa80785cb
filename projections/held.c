#include "projections/held.h"

static bool add(struct held_ratings *held, struct held_rating_event rating)
{
    rating.replaces = false;
    struct event event = {.type = EVENT_held_rating, .held_rating = rating};
    return rating.gone || encoder_put(&held->events, &event);
}

bool held_adopt(struct held_ratings *held, struct held_ratings *copy, bool is_wanted)
{
    buffer_free(is_wanted ? &held->events.bytes : &copy->events.bytes);
    if (is_wanted) *held = *copy;
    return is_wanted;
}

static bool copy_with(const struct held_ratings *held, struct held_rating_event change,
                      struct held_ratings *copy)
{
    *copy = (struct held_ratings){0};
    bool had_memory = true;
    /* What has been released must not be held again, or it would count twice. */
    bool is_new = !change.replaces;
    struct event event;
    for (struct decoder all = held_all(held); had_memory && decoder_next(&all, &event);) {
        const struct held_rating_event *it = &event.held_rating;
        bool is_replaced = it->number == change.number && span_equal(it->holder, change.holder);
        if (is_replaced) is_new = false;
        had_memory = add(copy, is_replaced ? change : *it);
    }
    if (had_memory && is_new) had_memory = add(copy, change);
    if (!had_memory) buffer_free(&copy->events.bytes);
    return had_memory;
}

bool held_put(struct held_ratings *held, struct held_rating_event rating)
{
    struct held_ratings copy;
    return copy_with(held, rating, &copy) && held_adopt(held, &copy, true);
}

bool held_without(const struct held_ratings *held, const struct held_rating_event *rating,
                  struct held_ratings *copy)
{
    struct held_rating_event removal = *rating;
    removal.gone = true;
    return copy_with(held, removal, copy);
}

bool held_remove_gamer(struct held_ratings *held, gamer_id gamer)
{
    struct held_ratings copy = {0};
    bool had_memory = true;
    struct event event;
    for (struct decoder all = held_all(held); had_memory && decoder_next(&all, &event);) {
        if (event.held_rating.gamer != gamer) had_memory = add(&copy, event.held_rating);
    }
    return held_adopt(held, &copy, had_memory);
}

bool held_next_released(const struct held_ratings *held,
                        const struct released_rating_event *release,
                        struct held_rating_event *found)
{
    struct event event;
    for (struct decoder all = held_all(held); decoder_next(&all, &event);) {
        *found = event.held_rating;
        if (found->gamer != release->gamer || !span_equal(found->holder, release->holder)) continue;
        if (found->number == release->number) return true;
        if (found->number < release->number && release->is_for_server) return true;
    }
    return false;
}

struct event held_release(const struct held_rating_event *it, bool is_for_server)
{
    return (struct event){.type = EVENT_released_rating,
                          .released_rating = {it->gamer, it->holder, it->number, it->board,
                                              it->mode, it->rating, it->columns, it->given,
                                              is_for_server}};
}

struct session_id held_outbox_session(struct span holder)
{
    struct session_id session = session_id_of(holder);
    session.bytes[SESSION_ID_SIZE - 1] ^= UINT8_MAX;
    return session;
}
