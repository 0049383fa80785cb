/* Keeping a game's held ratings in the store, from which they count when they are released. */
#include "engine/session/match/match.h"
#include "events/remote_names.h"

static struct input hold_of(const struct session *session, const struct held_rating *held)
{
    const struct match_rating_event *it = &held->it;
    struct span name =
        seat_name(session, session_seat(session, session_member(session, it->member)->seat));
    struct held_rating_event hold = {
        .gamer = session_gamer(session, name),
        .holder = session_id_span(&session->id),
        .number = held->first_saved ? held->first_saved : session->sequence + 1,
        .board = it->board,
        .mode = it->mode,
        .rating = it->rating,
        .columns = it->columns,
        .given = held->given,
        .replaces = held->first_saved != 0,
        .gone = it->is_arbitrated,
    };
    return (struct input){{.type = EVENT_held_rating, .held_rating = hold}, name};
}

playlog_result match_save_held(struct session *session, uint32_t place)
{
    struct held_rating *held = &session->matches->held.items[place];
    /* A report is not saved, but it removes the rating that it has replaced. */
    if (held->last_saved != 0 || (held->it.is_arbitrated && held->first_saved == 0))
        return PLAYLOG_OK;
    struct input hold = hold_of(session, held);
    playlog_result result = session_submit(session, &hold).result;
    if (result != PLAYLOG_OK) return result;
    held->first_saved = held->it.is_arbitrated ? 0 : hold.event.held_rating.number;
    held->last_saved = session->sequence;
    return PLAYLOG_OK;
}

static playlog_result release(struct session *session, const struct held_rating_event *held,
                              struct span name)
{
    struct input input = {held_release(held, is_account_name(name)), name};
    return session_submit(session, &input).result;
}

playlog_result match_release_held(struct session *session, uint32_t place)
{
    playlog_result result = match_save_held(session, place);
    if (result != PLAYLOG_OK) return result;
    struct input hold = hold_of(session, &session->matches->held.items[place]);
    return release(session, &hold.event.held_rating, hold.gamertag);
}

playlog_result release_stored(struct session *session, const struct held_rating_event *held)
{
    return release(session, held, names_get(&session->stored.gamers, held->gamer));
}

static void clear_if_lost(uint64_t *sequence, const struct commit_failure_event *failure)
{
    if (*sequence >= failure->first_sequence && *sequence <= failure->last_sequence) *sequence = 0;
}

void match_note_failure(struct matches *matches, const struct commit_failure_event *failure)
{
    for (uint32_t i = 0; i < matches->held.count; i++) {
        struct held_rating *held = &matches->held.items[i];
        clear_if_lost(&held->first_saved, failure);
        clear_if_lost(&held->last_saved, failure);
        if (held->first_saved == 0) held->last_saved = 0;
    }
}
