#include "engine/session/session.h"

#include "engine/session/match/match.h"
#include "engine/session/overlay.h"
#include "engine/session/pending.h"
#include "engine/session/remote.h"
#include "engine/session/repeats.h"
#include "engine/session/reports.h"
#include "engine/session/stats.h"
#include "engine/session/unlock.h"
#include "engine/session/voice.h"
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
    voice_state_free(session->voice);
    buffer_free(&session->incoming.bytes);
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
    names_free(&session->report_names);
}

uint32_t session_find_seat(const struct session *session, struct span gamertag)
{
    uint32_t name_id = session_find_name(session, gamertag);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (seat && seat->name_id == name_id) return session->players[player];
    }
    return 0;
}

/* To release one, a name in another case was another gamer's. */
static uint32_t find_among(const struct session *session, const struct names *names,
                           struct span gamertag)
{
    uint32_t number = gamers_find(names, gamertag);
    if (number == 0 || span_equal(names_get(names, number), gamertag)) return number;
    return session_is_since(session, "0.2.0") ? number : 0;
}

gamer_id session_gamer(const struct session *session, struct span gamertag)
{
    gamer_id gamer = find_among(session, &session->stored.gamers, gamertag);
    return gamer ? namesakes_owner(&session->stored.namesakes, gamer) : GAMER_PROVISIONAL;
}

uint32_t session_find_name(const struct session *session, struct span gamertag)
{
    uint32_t name_id = find_among(session, &session->gamertags, gamertag);
    struct span found = names_get(&session->gamertags, name_id);
    if (name_id == 0 || span_equal(found, gamertag)) return name_id;
    /* Release one may have stored a gamer under each of the two spellings. */
    return session_gamer(session, found) == session_gamer(session, gamertag) ? name_id : 0;
}

uint32_t session_intern_name(struct session *session, struct span gamertag)
{
    uint32_t name_id = session_find_name(session, gamertag);
    return name_id ? name_id : names_add(&session->gamertags, gamertag);
}

bool session_is_since(const struct session *session, const char *version)
{
    struct title_version since;
    title_version_parse(span_of(version), &since);
    return title_version_compare(&session->library_version, &since) >= 0;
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
 * Does the part of a fold that can fail, before the event is recorded. A title is adopted here
 * whole: it is only ever submitted while opening, and a failure then ends the session.
 */
static playlog_result prepare(struct session *session, const struct input *made)
{
    if (!session->guide) session->guide = overlay_create();
    if (!session->guide) return PLAYLOG_NO_MEMORY;
    if (!match_prepare(session, &made->event)) return PLAYLOG_NO_MEMORY;
    if (!voice_prepare(session, &made->event)) return PLAYLOG_NO_MEMORY;
    if (is_remote_event(&made->event))
        return remote_prepare(session, made) ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
    bool has_room =
        event_family(&made->event) != FAMILY_GUIDE || array_reserve(&session->notices, 1);
    switch (made->event.type) {
    case EVENT_session_start:
        title_version_parse(made->event.session_start.library_version, &session->library_version);
        return adopt_stored_title(session);
    case EVENT_catalog:
        return catalog_set(&session->catalog, &made->event.catalog);
    case EVENT_board_rules:
        return adopt_rules(session, made->event.board_rules.definitions);
    case EVENT_sign_in:
        has_room = array_reserve(&session->seats, 1) && array_reserve(&session->notices, 1) &&
                   session_intern_name(session, made->gamertag);
        break;
    case EVENT_sign_out:
    case EVENT_problem:
    case EVENT_earlier_crash:
    case EVENT_bundle_end:
        has_room = array_reserve(&session->notices, 1);
        break;
    case EVENT_report_outcome:
        has_room = array_reserve(&session->notices, 1) &&
                   names_intern(&session->report_names, made->event.report_outcome.name);
        break;
    case EVENT_commit_failure:
        has_room = array_reserve(&session->notices, session_in_flight(session) + 1);
        break;
    default:
        break;
    }
    return has_room ? PLAYLOG_OK : PLAYLOG_NO_MEMORY;
}

/* A pure fold may not draw random numbers, so the avatar comes from the session's random id. */
static void give_random_avatar(const struct session *session, uint32_t seat,
                               struct profile *profile)
{
    uint64_t seed = load_eight(session->id.bytes) + seat;
    if (session_is_since(session, "0.2.0"))
        profile->avatar.own = avatar_random(seed);
    else
        profile->portrait = hash_number(seed) ? hash_number(seed) : 1;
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
        .name_id = session_find_name(session, gamertag),
        .gamer = session_gamer(session, gamertag),
        .player = it->player,
        .is_signed_in = true,
    };
    struct span shown = shown_gamertag(gamertag);
    memcpy(seat.gamertag, shown.data, shown.size);
    if (session->remote && !is_profile_name(gamertag)) {
        seat.kind = is_account_name(gamertag) ? SEAT_ACCOUNT : SEAT_GUEST;
        seat.sponsor = remote_sponsor(session, gamertag);
        seat.profile.avatar = avatars_find(&session->stored.avatars, seat.gamer);
        take_preferences(&seat, preferences_of(&session->stored.preferences, seat.gamer));
    } else if (profile) {
        seat.profile = *profile;
    } else {
        seat.profile = profile_named(gamertag);
        give_random_avatar(session, it->seat, &seat.profile);
        if (roster->count < PLAYLOG_PROFILES_MAX) roster->profiles[roster->count++] = seat.profile;
    }
    seat.voice_mode = chosen_voice_mode(session, &seat);
    assert(it->seat == session->seats.count + 1 && session->players[it->player] == 0);
    array_push(&session->seats, seat);
    session->players[it->player] = it->seat;
    session_notify(session, (struct notice){NOTICE_SIGNED_IN, .seat = it->seat});
    names_free(&session->refusals);
}

static void fold_sign_out(struct session *session, const struct sign_out_event *it)
{
    struct seat *seat = &session->seats.items[it->seat - 1];
    assert(seat->is_signed_in && session->players[seat->player] == it->seat);
    seat->is_signed_in = false;
    seat->sign_out_reason =
        seat->is_erased ? PLAYLOG_REASON_ERASED : remote_sign_out_reason(session);
    session->players[seat->player] = 0;
    session_notify(session, (struct notice){NOTICE_SIGNED_OUT, .seat = it->seat});
    names_free(&session->refusals);
}

static void fold_profile_change(struct session *session, const struct profile_change_event *it)
{
    struct seat *seat = &session->seats.items[it->seat - 1];
    struct profile *profile = &seat->profile;
    struct profile *listed = seat->kind != SEAT_PROFILE
                                 ? NULL
                                 : roster_edit(&session->roster, span_of(profile->gamertag));
    profile_set(profile, (enum profile_setting)it->setting, it->value);
    if (listed) profile_set(listed, (enum profile_setting)it->setting, it->value);
}

static void learn_gamer_ids(struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (session->players[player] == 0) continue;
        struct seat *seat = &session->seats.items[session->players[player] - 1];
        if (seat->gamer == GAMER_PROVISIONAL)
            seat->gamer = session_gamer(session, seat_name(session, seat));
    }
}

static void fold_display_name(struct session *session, const struct input *made)
{
    const struct display_name_event *it = &made->event.display_name;
    struct profile *listed = roster_edit(&session->roster, made->gamertag);
    if (listed) listed->name = display_name_of(it->text, it->renamed);
}

static void fold_avatar(struct session *session, const struct input *made)
{
    uint32_t seat = session_find_seat(session, made->gamertag);
    if (seat) kept_avatar_fold(&session->seats.items[seat - 1].profile.avatar, &made->event);
    roster_fold(&session->roster, &made->event, made->gamertag);
}

static void fold_arrival(struct session *session)
{
    session->is_arriving = true;
    session->has_folded_facts = true; /* This makes a delivery due, which ends the arrival. */
}

static void fold_bundle_end(struct session *session, const struct bundle_end_event *it)
{
    struct completion_notice done = {session->bundle_call, .result = it->outcome};
    if (done.sequence)
        session_notify(session, (struct notice){NOTICE_COMPLETION, .completion = done});
    session->bundle_call = 0;
}

/* Some facts also change the session at once, before they are durable. */
static void fold_fact(struct session *session, const struct input *made)
{
    const struct event *event = &made->event;
    if (is_roster_event(event)) roster_fold(&session->roster, event, made->gamertag);
    if (event->type == EVENT_display_name) fold_display_name(session, made);
    if (event->type == EVENT_voice_preference)
        session->seats.items[event->voice_preference.seat - 1].voice_mode =
            event->voice_preference.mode;
    if (event->type == EVENT_avatar_change || event->type == EVENT_account_avatar)
        fold_avatar(session, made);
    if (event->type == EVENT_account_preferences)
        take_preferences(&session->seats.items[event->account_preferences.seat - 1],
                         event->account_preferences);
}

static void fold(struct session *session, const struct input *made)
{
    /* Each CORE event with the scope SESSION needs a case. */
#define FOLDED_CORE_SESSION ,
#define NOT_FOLDED(tag, name, family, origin, scope, fields) \
    CASE_UNLESS(name, FOLDED_##family##_##scope)
    const struct event *event = &made->event;
    switch (event->type) {
    case EVENT_profile_change:
        fold_profile_change(session, &event->profile_change);
        break;
    case EVENT_sign_in:
        fold_sign_in(session, &event->sign_in, made->gamertag);
        break;
    case EVENT_sign_out:
        fold_sign_out(session, &event->sign_out);
        break;
    case EVENT_auto_sign_in:
        session->is_auto_signing_in = event->auto_sign_in.is_under_way;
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
        session->is_arriving = false;
        encoder_reset(&session->incoming);
        learn_gamer_ids(session);
        if (session->has_stale_stats) stat_buffers_recount(session);
        break;
    case EVENT_change_over:
        pending_change_over(session);
        break;
    case EVENT_commit_failure:
        pending_fail(session, &event->commit_failure);
        break;
    case EVENT_problem:
        session_notify(session, (struct notice){NOTICE_PROBLEM,
                                                .problem = {event->problem.cause, EVENT_problem}});
        break;
    case EVENT_earlier_crash:
    case EVENT_bug_report:
    case EVENT_report_outcome:
        reports_fold(session, event);
        break;
    case EVENT_crash:
        session->has_crashed = true;
        break;
    case EVENT_xna_port:
        session->is_xna_port = true;
        session->profiles_seem_online = event->xna_port.profiles_seem_online;
        break;
    case EVENT_bundle_call:
        session->bundle_call = session->sequence;
        break;
    case EVENT_bundle_end:
        fold_bundle_end(session, &event->bundle_end);
        break;
    /* These leave the session as it is. They are recorded to be read, or to be replayed. */
    case EVENT_session_start:
    case EVENT_session_end:
    case EVENT_timer:
    case EVENT_bad_call:
    case EVENT_mark:
    case EVENT_game_data:
    case EVENT_checkpoint:
    case EVENT_data_tape:
    case EVENT_named_gamer:
    case EVENT_service_call:
    case EVENT_stat_report:
    case EVENT_import_end:
    case EVENT_merged_gamer:
    case EVENT_commit_date:
    case EVENT_omitted:
        break;
        EVENTS(NOT_FOLDED, NOT_LISTED)
        fold_fact(session, made);
    }
}

static playlog_result record(struct session *session, struct input *made)
{
    made->event.time = session->now;
    made->event.update = session->update;
    playlog_result result = session->record(session->record_context, session->sequence + 1, made);
    if (result != PLAYLOG_OK) return result;
    session->sequence++;
    if (is_bundle_note(&made->event)) return PLAYLOG_OK;
    session->today = day_of(session->now);
    if (made->event.type != EVENT_delivery && made->event.type != EVENT_change_over)
        session->has_unflushed = true;
    return PLAYLOG_OK;
}

static void pass_notices_on(struct session *session)
{
    for (uint32_t i = 0; session->notify && i < session->notices.count; i++)
        session->notify(session->record_context, &session->notices.items[i]);
    session->notices.count = 0;
}

struct submit_result session_submit(struct session *session, struct input *input)
{
    const struct event *event = &input->event;
    struct submit_result submitted = {.result = session->decide(session, input)};
    input->event.refusal = submitted.result;
    if (is_repeat(session, input, &submitted.awaits)) return submitted;
    if (submitted.result != PLAYLOG_OK) {
        if (record(session, input) == PLAYLOG_OK) remember_refusal(session, input);
        return submitted;
    }

    struct pending pending;
    playlog_result result = prepare(session, input);
    if (result == PLAYLOG_OK && !pending_prepare(session, input, &pending))
        result = PLAYLOG_NO_MEMORY;
    if (result == PLAYLOG_OK) result = record(session, input);
    if (result != PLAYLOG_OK) return (struct submit_result){.result = result};

    if (pending.sequence != 0) pending_add(session, pending);
    bool awaits_answer = event->type == EVENT_service_call ||
                         event->type == EVENT_account_sign_in || event->type == EVENT_bundle_call;
    submitted.awaits = awaits_answer ? session->sequence : pending.sequence;
    fold(session, input);
    if (event->type == EVENT_arrival) fold_arrival(session);
    if (session->remote) remote_fold(session, input);
    if (session->matches) match_fold(session, event);
    if (session->voice) voice_fold(session, event);
    overlay_fold(session, input);
    unlock_after(session, event->type);
    if (event->type == EVENT_delivery) pass_notices_on(session);
    return submitted;
}

playlog_result session_deliver(struct session *session)
{
    if (!session_has_delivery(session)) return PLAYLOG_OK;
    return session_submit(session, &(struct input){.event.type = EVENT_delivery}).result;
}

void put_input(struct buffer *inputs, const struct input *input)
{
    put_span(inputs, input->gamertag);
    struct encoder alone = {.bytes = *inputs};
    bool complete = !inputs->failed && encoder_put(&alone, &input->event);
    *inputs = alone.bytes;
    inputs->failed = !complete;
}

struct input input_next(const struct buffer *inputs, size_t *offset)
{
    struct decoder decoder =
        decoder_of((struct span){inputs->data + *offset, inputs->size - *offset});
    struct input input = {.gamertag = get_span(&decoder.reader)};
    decoder_next(&decoder, &input.event);
    *offset = inputs->size - decoder.reader.left;
    return input;
}
