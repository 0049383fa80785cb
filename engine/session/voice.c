#include "engine/session/voice.h"

#include "engine/session/remote.h"
#include "events/remote_names.h"

#include <playlog/online.h>
#include <stdlib.h>

void voice_state_free(struct voice_state *voice)
{
    if (voice) free(voice->mutes.items);
    free(voice);
}

/* Returns the open match unless it has ended, or else NULL. */
static const struct match *running_match(const struct session *session)
{
    const struct match *match = session_match(session);
    return match && match->loss == PLAYLOG_OK ? match : NULL;
}

static uint32_t flags_of(const struct voice_rules *rules, uint32_t bit)
{
    return (rules->muted & bit ? PLAYLOG_VOICE_MUTED : 0U) |
           (rules->blocked & bit ? PLAYLOG_VOICE_BLOCKED : 0U) |
           (rules->not_sent & bit ? PLAYLOG_VOICE_NOT_SENT : 0U);
}

uint32_t member_voice(const struct session *session, uint32_t seat, playlog_member member)
{
    const struct voice_state *voice = session->voice;
    const struct member *it = session_member(session, member);
    if (!voice || !it || voice->policy.members[it->ordinal] != member) return 0;
    uint32_t bit = bit_of(it->ordinal);
    uint32_t flags = (voice->present & bit ? PLAYLOG_VOICE_PRESENT : 0U) |
                     (voice->talking & bit ? PLAYLOG_VOICE_TALKING : 0U);
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (seat == 0 || session->players[player] == seat)
            flags |= flags_of(&voice->policy.players[player], bit);
    }
    return flags;
}

playlog_voice_mode chosen_voice_mode(const struct session *session, const struct seat *seat)
{
    /* A choice of this session may not be durable yet. */
    for (uint32_t i = session->seats.count; i-- > 0;) {
        if (session->seats.items[i].name_id == seat->name_id)
            return (playlog_voice_mode)session->seats.items[i].voice_mode;
    }
    return (playlog_voice_mode)preferred_voice_mode(&session->stored.preferences, seat->gamer);
}

static struct validation validate_pair(const struct session *session, uint32_t seat,
                                       playlog_member member)
{
    const struct seat *taken = session_seat(session, seat);
    if (!taken) return (struct validation){PLAYLOG_INVALID_ARGUMENT, "there is no such gamer"};
    if (!taken->is_signed_in)
        return (struct validation){PLAYLOG_SIGNED_OUT, "the gamer has signed out"};
    if (!running_match(session) || !match_member_of(session, seat))
        return (struct validation){PLAYLOG_INVALID_OPERATION, "the gamer is in no match"};
    if (!match_has(session, member) || session_member(session, member)->seat != 0)
        return (struct validation){PLAYLOG_NOT_FOUND,
                                   "no other machine of the match has that member"};
    return (struct validation){PLAYLOG_OK, ""};
}

struct validation voice_validate(const struct session *session, const struct event *event)
{
    if (event->type == EVENT_voice_mute)
        return validate_pair(session, event->voice_mute.seat, event->voice_mute.member);
    if (event->type == EVENT_voice_sending)
        return validate_pair(session, event->voice_sending.seat, event->voice_sending.member);
    return (struct validation){PLAYLOG_OK, ""};
}

bool voice_is_repeat(const struct session *session, const struct event *event)
{
    if (event->type == EVENT_voice_request)
        return event->voice_request.enabled == session_has_voice(session);
    if (event->type == EVENT_voice_mute) {
        const struct voice_mute_event *it = &event->voice_mute;
        bool is_muted = member_voice(session, it->seat, it->member) & PLAYLOG_VOICE_MUTED;
        return it->muted == is_muted;
    }
    if (event->type == EVENT_voice_sending) {
        const struct voice_sending_event *it = &event->voice_sending;
        bool is_sent = !(member_voice(session, it->seat, it->member) & PLAYLOG_VOICE_NOT_SENT);
        return it->enabled == is_sent;
    }
    return false;
}

bool voice_prepare(struct session *session, const struct event *event)
{
    if (event_family(event) != FAMILY_VOICE) return true;
    if (!session->voice) session->voice = calloc(1, sizeof *session->voice);
    return session->voice &&
           (event->type != EVENT_voice_mute || array_reserve(&session->voice->mutes, 1));
}

/* Returns the remote members whom an account's list names with all these flags, and their guests.
 */
static uint32_t listed_members(const struct session *session, uint32_t account,
                               enum service_call list, uint32_t flags)
{
    const struct voice_policy *policy = &session->voice->policy;
    struct span gamertags[PLAYLOG_MEMBERS_MAX] = {{0}};
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (!(policy->remote & bit_of(ordinal))) continue;
        struct span name = names_get(&session->gamertags,
                                     session_member(session, policy->members[ordinal])->name_id);
        /* A block takes in a gamer's guests, and a friendship does not. */
        gamertags[ordinal] =
            list == CALL_GET_BLOCKED ? owners_gamertag(name) : shown_gamertag(name);
    }
    uint32_t listed = 0;
    struct decoder rows = remote_rows(session, account, list);
    for (struct event row; decoder_next(&rows, &row);) {
        if (row.type != EVENT_friend_row || (row.friend_row.flags & flags) != flags) continue;
        struct span gamertag = row_gamertag(session, &row);
        for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
            if (span_equal_ignoring_case(gamertags[ordinal], gamertag)) listed |= bit_of(ordinal);
        }
    }
    return listed & policy->remote;
}

static uint32_t blocked_members(const struct session *session, uint32_t seat)
{
    const struct seat *taken = session_seat(session, seat);
    uint32_t remote = session->voice->policy.remote;
    if (taken->kind == SEAT_PROFILE || remote == 0) return 0;
    uint32_t account =
        taken->kind == SEAT_GUEST ? remote_sponsor(session, seat_name(session, taken)) : seat;
    playlog_privilege_setting privilege = seat_privileges(session, seat).communication;
    /* Until the list has come, anyone may be on it. A server without blocks never sends one. */
    const struct latest_answer *list = remote_latest(session, account, CALL_GET_BLOCKED);
    bool is_known = list->has_succeeded || list->outcome == PLAYLOG_NOT_AVAILABLE;
    if (privilege == PLAYLOG_BLOCKED || !is_known) return remote;

    uint32_t blocked = listed_members(session, account, CALL_GET_BLOCKED, 0);
    if (privilege == PLAYLOG_EVERYONE) return blocked;
    return blocked |
           (remote & ~listed_members(session, account, CALL_GET_FRIENDS, PLAYLOG_FRIEND_ACCEPTED));
}

static uint32_t muted_members(const struct session *session, const struct seat *seat)
{
    const struct voice_state *voice = session->voice;
    uint32_t muted = 0;
    for (uint32_t i = 0; i < voice->mutes.count; i++) {
        if (voice->mutes.items[i].listener != seat->name_id) continue;
        for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
            const struct member *member = session_member(session, voice->policy.members[ordinal]);
            if (member && member->name_id == voice->mutes.items[i].other) muted |= bit_of(ordinal);
        }
    }
    return muted & voice->policy.remote;
}

/* Takes the match's members, and returns whether they have changed. An ordinal may be used again.
 */
static bool follow_members(const struct session *session, struct voice_state *voice)
{
    const struct match *match = running_match(session);
    struct voice_policy *policy = &voice->policy;
    uint32_t changed = 0;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        playlog_member member = match ? match->ordinals[ordinal] : 0;
        if (member == policy->members[ordinal]) continue;
        changed |= bit_of(ordinal);
        policy->members[ordinal] = member;
        policy->remote &= ~bit_of(ordinal);
        if (member && session_member(session, member)->seat == 0) policy->remote |= bit_of(ordinal);
    }
    voice->present &= ~changed;
    voice->talking &= ~changed;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        policy->players[player].not_sent &= ~changed;
    return changed != 0;
}

static void work_out_rules(const struct session *session, uint32_t player,
                           struct voice_rules *rules)
{
    uint32_t seat = session->players[player];
    playlog_member member = running_match(session) ? match_member_of(session, seat) : 0;
    if (member != rules->member) *rules = (struct voice_rules){.member = member};
    if (!member) return;
    rules->ordinal = session_member(session, member)->ordinal;
    rules->mode = (playlog_voice_mode)session_seat(session, seat)->voice_mode;
    rules->muted = muted_members(session, session_seat(session, seat));
    rules->blocked = blocked_members(session, seat);
}

static void fold_mute(const struct session *session, struct voice_state *voice,
                      const struct voice_mute_event *it)
{
    struct mute mute = {session_seat(session, it->seat)->name_id,
                        session_member(session, it->member)->name_id};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < voice->mutes.count; i++) {
        struct mute other = voice->mutes.items[i];
        if (other.listener != mute.listener || other.other != mute.other)
            voice->mutes.items[kept++] = other;
    }
    voice->mutes.count = kept;
    if (it->muted) array_push(&voice->mutes, mute);
}

static void fold_sending(const struct session *session, struct voice_state *voice,
                         const struct voice_sending_event *it)
{
    struct voice_rules *rules = &voice->policy.players[session_seat(session, it->seat)->player];
    uint32_t bit = bit_of(session_member(session, it->member)->ordinal);
    rules->not_sent = it->enabled ? rules->not_sent & ~bit : rules->not_sent | bit;
}

static void fold_activity(struct voice_state *voice, const struct voice_activity_event *it)
{
    voice->newly_present = it->present & ~voice->present;
    voice->present = it->present;
    voice->talking = it->talking;
}

static bool may_change_rules(const struct event *event)
{
    if (event->type == EVENT_answer)
        return event->answer.request == CALL_GET_BLOCKED ||
               event->answer.request == CALL_GET_FRIENDS ||
               event->answer.request == CALL_GET_PRIVILEGES;
    return event->type == EVENT_sign_out || event->type == EVENT_voice_preference ||
           (event_family(event) == FAMILY_VOICE && event->type != EVENT_voice_activity);
}

void voice_fold(struct session *session, const struct event *event)
{
    struct voice_state *voice = session->voice;
    bool has_other_members = follow_members(session, voice);
    if (event->type == EVENT_voice_request) voice->policy.is_enabled = event->voice_request.enabled;
    if (event->type == EVENT_voice_mute) fold_mute(session, voice, &event->voice_mute);
    if (event->type == EVENT_voice_activity) fold_activity(voice, &event->voice_activity);
    if (!voice->policy.is_enabled) voice->present = voice->talking = 0;
    if (!has_other_members && !may_change_rules(event)) return;

    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++)
        work_out_rules(session, player, &voice->policy.players[player]);
    if (event->type == EVENT_voice_sending) fold_sending(session, voice, &event->voice_sending);
    voice->revision++;
}
