#include "engine/session/session.h"

#include "engine/session/match/match.h"
#include "engine/session/overlay.h"
#include "engine/session/pending.h"
#include "engine/session/remote.h"
#include "engine/session/repeats.h"
#include "engine/session/stats.h"
#include "engine/session/unlock.h"
#include "events/remote_names.h"
#include "events/util/calendar.h"

#include <stdlib.h>

void session_free(struct session *session)
{
    state_free(&session->stored);
    catalog_free(&session->catalog);
    rules_free(&session->rules);
    names_free(&session->gamertags);
    free(session->seats.items);
    free(session->guide);
    remote_free(session->remote);
    matches_free(session->matches);
    free(session->pending.items);
    keyed_index_free(&session->asked_award_keys);
    free(session->asked_awards.items);
    keyed_index_free(&session->stat_names);
    free(session->stats.items);
    free(session->unwritten_stats.items);
    free(session->settled_stats.items);
    names_free(&session->refusals);
    buffer_free(&session->scratch.bytes);
    free(session->notices.items);
    names_free(&session->awarded_keys);
}

uint32_t session_find_seat(const struct session *session, struct span gamertag)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat && span_equal(names_get(&session->gamertags, seat->name_id), gamertag))
            return session->players[player];
    }
    return 0;
}

gamer_id session_gamer(const struct session *session, struct span gamertag)
{
    gamer_id gamer = names_find(&session->stored.gamers, gamertag);
    return gamer ? gamer : GAMER_PROVISIONAL;
}

bool session_is_trial(const struct session *session)
{
    if (session->update == 0) return true;
    bool has_latched = session->update > session->trial_changed_in;
    return has_latched ? session->simulates_trial : session->simulated_trial_before;
}

void session_note_seasons(struct session *session, const struct rules *rules)
{
    for (uint32_t i = 0; i < rules->definitions.count; i++)
        session->has_seasons |= rules->definitions.items[i].season != SEASON_NONE;
}

static playlog_result adopt_rules(struct session *session, struct span definitions)
{
    playlog_result result = rules_set(&session->rules, definitions);
    session_note_seasons(session, &session->rules);
    return result;
}

static playlog_result adopt_stored_title(struct session *session)
{
    const struct state *stored = &session->stored;
    session->roster = stored->roster;
    struct catalog_event catalog = catalog_as_event(&stored->catalog);
    playlog_result result = catalog_set(&session->catalog, &catalog);
    if (result != PLAYLOG_OK) return result;
    return adopt_rules(session, buffer_span(&stored->boards.rules.encoded));
}

/*
 * Does all of a fold that can fail, before the event is recorded. A title is adopted here whole:
 * it is only ever submitted while opening, and a failure then ends the session.
 */
static playlog_result prepare(struct session *session, const struct input *made)
{
    if (!session->guide) session->guide = overlay_create();
    if (!session->guide) return PLAYLOG_NO_MEMORY;
    if (!match_prepare(session, &made->event)) return PLAYLOG_NO_MEMORY;
    if (is_remote_event(&made->event))
        return remote_prepare(session, made) ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
    bool has_room = !is_overlay_event(&made->event) || array_reserve(&session->notices, 1);
    switch (made->event.type) {
    case EVENT_session_start:
        return adopt_stored_title(session);
    case EVENT_catalog:
        return catalog_set(&session->catalog, &made->event.catalog);
    case EVENT_board_rules:
        return adopt_rules(session, made->event.board_rules.definitions);
    case EVENT_sign_in:
        has_room = array_reserve(&session->seats, 1) && array_reserve(&session->notices, 1) &&
                   names_intern(&session->gamertags, made->gamertag);
        break;
    case EVENT_sign_out:
    case EVENT_problem:
        has_room = array_reserve(&session->notices, 1);
        break;
    case EVENT_commit_failure:
        has_room = array_reserve(&session->notices, session_in_flight(session) + 1);
        break;
    default:
        break;
    }
    return has_room ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

/* The session's id is its one source of chance. */
static uint32_t random_portrait(const struct session *session, uint32_t seat)
{
    uint32_t portrait = hash_number(load_eight(session->id.bytes) + seat);
    return portrait ? portrait : 1;
}

static void take_preferences(struct seat *seat, struct account_preferences_event chosen)
{
    seat->profile.is_silent = chosen.silent;
    seat->profile.reduces_motion = chosen.reduced_motion;
    seat->status = chosen.status;
}

static void fold_sign_in(struct session *session, const struct sign_in_event *it,
                         struct span gamertag)
{
    struct roster *roster = &session->roster;
    const struct profile *profile = roster_find(roster, gamertag);
    struct seat seat = {
        .name_id = names_find(&session->gamertags, gamertag),
        .gamer = session_gamer(session, gamertag),
        .player = it->player,
        .is_signed_in = true,
    };
    struct span shown = shown_gamertag(gamertag);
    memcpy(seat.gamertag, shown.data, shown.size);
    if (session->remote) {
        seat.kind = is_account_name(gamertag) ? SEAT_ACCOUNT : SEAT_GUEST;
        seat.profile.portrait = portrait_of_name(shown);
        take_preferences(&seat, preferences_of(&session->stored.preferences, seat.gamer));
    } else if (profile) {
        seat.profile = *profile;
    } else {
        seat.profile = profile_named(gamertag);
        seat.profile.portrait = random_portrait(session, it->seat);
        if (roster->count < PLAYLOG_PROFILES_MAX) roster->profiles[roster->count++] = seat.profile;
    }
    array_push(&session->seats, seat);
    session->players[it->player] = it->seat;
    array_push(&session->notices, (struct notice){.kind = NOTICE_SIGNED_IN, .subject = it->seat});
    names_free(&session->refusals);
}

static void fold_sign_out(struct session *session, const struct sign_out_event *it)
{
    struct seat *seat = &session->seats.items[it->seat - 1];
    seat->is_signed_in = false;
    session->players[seat->player] = 0;
    array_push(&session->notices, (struct notice){.kind = NOTICE_SIGNED_OUT, .subject = it->seat});
    names_free(&session->refusals);
}

static void fold_profile_change(struct session *session, const struct profile_change_event *it)
{
    struct profile *profile = &session->seats.items[it->seat - 1].profile;
    struct profile *listed =
        session->remote ? NULL : roster_edit(&session->roster, span_of(profile->gamertag));
    profile_set(profile, (enum profile_setting)it->setting, it->value);
    if (listed) *listed = *profile;
}

static void learn_gamer_ids(struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (session->players[player] == 0) continue;
        struct seat *seat = &session->seats.items[session->players[player] - 1];
        if (seat->gamer == GAMER_PROVISIONAL)
            seat->gamer = session_gamer(session, names_get(&session->gamertags, seat->name_id));
    }
}

static void fold(struct session *session, const struct input *made)
{
    const struct event *event = &made->event;
    switch (event->type) {
    case EVENT_roster_entry:
    case EVENT_roster_preferences:
        roster_fold(&session->roster, event, made->gamertag);
        break;
    case EVENT_profile_change:
        fold_profile_change(session, &event->profile_change);
        break;
    case EVENT_account_preferences:
        take_preferences(&session->seats.items[event->account_preferences.seat - 1],
                         event->account_preferences);
        break;
    case EVENT_sign_in:
        fold_sign_in(session, &event->sign_in, made->gamertag);
        break;
    case EVENT_sign_out:
        fold_sign_out(session, &event->sign_out);
        break;
    case EVENT_presence:
        session->seats.items[event->presence.seat - 1].presence_mode = event->presence.mode;
        session->seats.items[event->presence.seat - 1].presence_value = event->presence.value;
        break;
    case EVENT_trial_mode:
        if (session->update > session->trial_changed_in)
            session->simulated_trial_before = session->simulates_trial;
        session->simulates_trial = event->trial_mode.simulated;
        session->trial_changed_in = session->update;
        break;
    case EVENT_flush:
        session->flushed_through = session->sequence;
        session->has_unflushed = false;
        break;
    case EVENT_delivery:
        session->has_folded_facts = false;
        learn_gamer_ids(session);
        if (session->has_stale_stats) stat_buffers_recount(session);
        break;
    case EVENT_commit_failure:
        pending_fail(session, &event->commit_failure);
        break;
    case EVENT_problem:
        array_push(
            &session->notices,
            (struct notice){NOTICE_PROBLEM, EVENT_problem, {.result = event->problem.cause}});
        break;
    default: /* The others change stored state, or are there only to be read. */
        break;
    }
}

static playlog_result record(struct session *session, struct input *made)
{
    made->event.time = session->now;
    made->event.update = session->update;
    playlog_result result = session->record(session->record_context, session->sequence + 1, made);
    if (result != PLAYLOG_OK) return result;
    session->sequence++;
    session->today = day_of(session->now);
    if (made->event.type != EVENT_delivery) session->has_unflushed = true;
    return PLAYLOG_OK;
}

struct submit_result session_submit(struct session *session, struct input *input)
{
    struct submit_result receipt = {.result = session->decide(session, input)};
    input->event.refusal = receipt.result;
    if (is_repeat(session, input, &receipt.awaits)) return receipt;
    if (receipt.result != PLAYLOG_OK) {
        if (record(session, input) == PLAYLOG_OK) remember_refusal(session, input);
        return receipt;
    }

    struct pending pending;
    playlog_result result = prepare(session, input);
    if (result == PLAYLOG_OK && !pending_prepare(session, input, &pending))
        result = PLAYLOG_NO_MEMORY;
    if (result == PLAYLOG_OK) result = record(session, input);
    if (result != PLAYLOG_OK) return (struct submit_result){.result = result};

    if (pending.sequence != 0) pending_add(session, pending);
    bool awaits_answer =
        input->event.type == EVENT_service_call || input->event.type == EVENT_account_sign_in;
    receipt.awaits = awaits_answer ? session->sequence : pending.sequence;
    fold(session, input);
    if (session->remote) remote_fold(session, &input->event);
    if (session->matches) match_fold(session, &input->event);
    overlay_fold(session, input);
    unlock_after(session, input->event.type);
    return receipt;
}
