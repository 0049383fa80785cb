#include "engine/corrections/successors.h"

#include "engine/history/walk.h"

#include <stdlib.h>

static struct succession *find(const struct successions *all, gamer_id gamer)
{
    return &all->by_gamer[gamer <= all->gamers ? gamer : 0];
}

static playlog_result read_tombstones(struct successions *all, struct walk *walk,
                                      playlog_error *error)
{
    for (;;) {
        const struct logged_event *logged = NULL;
        TRY(walk_next(walk, &logged, error));
        if (!logged) return PLAYLOG_OK;
        if (logged->event.type != EVENT_erasure) continue;
        struct succession *it = find(all, logged->event.erasure.gamer);
        playlog_ticks stamp = logged->commit->stamp;
        if (it != all->by_gamer && (it->erased_here == 0 || stamp < it->erased_here))
            it->erased_here = stamp;
    }
}

playlog_result successions_read(struct successions *all, struct log *log, const struct state *state,
                                playlog_error *error)
{
    all->gamers = names_count(&state->gamers);
    all->by_gamer = calloc((size_t)all->gamers + 1, sizeof *all->by_gamer);
    if (!all->by_gamer) return fail_no_memory(error);
    if (state->erased.count == 0) return PLAYLOG_OK;
    struct walk walk = {0};
    playlog_result result = walk_start(&walk, log, 0, error);
    if (result == PLAYLOG_OK) result = read_tombstones(all, &walk, error);
    walk_free(&walk);
    return result;
}

void successions_note_erasure(struct successions *all, gamer_id gamer, playlog_ticks stamp)
{
    struct succession *it = find(all, gamer);
    if (it != all->by_gamer && stamp > it->erased_there) it->erased_there = stamp;
}

/* A game that merely starts, or hears from a server, does not bring a name back. */
static bool is_earned(const struct event *event)
{
    bool is_progress = is_award_call(event->type) || event->type == EVENT_stat ||
                       event->type == EVENT_rating || event->type == EVENT_held_rating ||
                       event->type == EVENT_account_rating || event->type == EVENT_account_report;
    return is_progress && event->refusal == PLAYLOG_OK;
}

static bool is_later(const struct succession *it, const struct commit *commit)
{
    return it->erased_there != 0 && commit->stamp > it->erased_there;
}

void successions_note_earnings(struct successions *all, const struct commit *commit)
{
    struct decoder decoder = decoder_of(commit->events);
    for (struct event event; decoder_next(&decoder, &event);) {
        struct succession *it = find(all, event_gamer(&event));
        /* After a clock was ahead, stamps only count commits, so the event's time must agree. */
        if (is_later(it, commit) && event.time > it->erased_there && is_earned(&event))
            it->has_earned = true;
    }
}

bool follows_erasure(const struct successions *all, gamer_id gamer, const struct commit *commit)
{
    return commit->stamp > find(all, gamer)->erased_here;
}

gamer_id successor_for(const struct successions *all, const struct commit *commit,
                       const struct event *event)
{
    const struct succession *it = find(all, event_gamer(event));
    return is_later(it, commit) && event->type != EVENT_erasure ? it->successor : 0;
}
