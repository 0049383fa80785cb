#include "engine/session/decide.h"

#include "engine/session/match/match.h"
#include "engine/session/overlay.h"
#include "engine/session/remote.h"
#include "engine/session/stats.h"
#include "engine/session/voice.h"
#include "events/remote_names.h"

/* Fills in the gamer of a call from its seat, and refuses a seat that is not signed in. */
static playlog_result identify(const struct session *session, uint32_t number, gamer_id *gamer,
                               struct input *call)
{
    const struct seat *seat = session_seat(session, number);
    *gamer = seat ? seat->gamer : 0;
    call->gamertag = seat_name(session, seat);
    if (!seat) return PLAYLOG_INVALID_ARGUMENT;
    bool is_owed = is_game_result(&call->event) && match_owes_writes(session, number);
    return seat->is_signed_in || is_owed ? PLAYLOG_OK : PLAYLOG_SIGNED_OUT;
}

/* Does the same for a call that earns something, which a guest may not make. */
static playlog_result identify_earner(const struct session *session, uint32_t number,
                                      gamer_id *gamer, struct input *call)
{
    playlog_result result = identify(session, number, gamer, call);
    return result == PLAYLOG_OK && session_seat(session, number)->kind == SEAT_GUEST
               ? PLAYLOG_NO_PRIVILEGE
               : result;
}

static playlog_result check_name(const struct session *session, struct span name)
{
    if (is_profile_name(name))
        return session_has_profiles(session) ? PLAYLOG_OK : PLAYLOG_NOT_SUPPORTED;
    bool is_remote = session->remote && (is_account_name(name) || remote_sponsor(session, name));
    return is_remote ? PLAYLOG_OK : PLAYLOG_INVALID_GAMERTAG;
}

static playlog_result decide_sign_in(const struct session *session, struct input *call)
{
    struct sign_in_event *it = &call->event.sign_in;
    it->player = 0;
    it->seat = 0;
    bool wants_any = it->wanted_player == -1;
    if (!wants_any && (it->wanted_player < 0 || it->wanted_player >= PLAYLOG_PLAYERS_MAX))
        return PLAYLOG_OUT_OF_RANGE;
    playlog_result result =
        it->gamer == 0 ? PLAYLOG_INVALID_GAMERTAG : check_name(session, call->gamertag);
    if (result != PLAYLOG_OK) return result;

    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = session_seat(session, session->players[player]);
        if (!seat) continue;
        if (!span_equal_ignoring_case(seat_name(session, seat), call->gamertag)) continue;
        it->player = player;
        it->seat = session->players[player];
        return wants_any || it->wanted_player == (int32_t)player ? PLAYLOG_OK
                                                                 : PLAYLOG_ALREADY_SIGNED_IN;
    }
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (session->players[player] || (!wants_any && it->wanted_player != (int32_t)player))
            continue;
        it->player = player;
        it->seat = session->seats.count + 1;
        return PLAYLOG_OK;
    }
    return PLAYLOG_PLAYER_TAKEN;
}

static playlog_result decide_award(const struct session *session, struct input *call)
{
    struct award_event *it = &call->event.award;
    call->event.type = EVENT_award;
    playlog_result result = identify_earner(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    if (session->catalog.present && !catalog_find(&session->catalog, it->key))
        return PLAYLOG_UNKNOWN_ACHIEVEMENT;
    if (!is_account_name(call->gamertag) || !session_is_since(session, "0.2.0")) return PLAYLOG_OK;
    /* Once two copies of a store are merged, nothing else shows what each of them had. */
    const struct award *held = awards_find(&session->stored.awards, it->gamer, it->key);
    if (held && !held->is_revoked) call->event.type = EVENT_repeated_award;
    return PLAYLOG_OK;
}

static playlog_result check_bounds(const struct session *session, struct span board, int64_t rating)
{
    struct board_rule rule = rules_rule(&session->rules, board);
    return board_rule_allows(&rule, rating) ? PLAYLOG_OK : PLAYLOG_OUT_OF_RANGE;
}

static playlog_result decide_rating(const struct session *session, struct input *call)
{
    struct rating_event *it = &call->event.rating;
    playlog_result result = identify_earner(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    return it->board.size > 0 ? check_bounds(session, it->board, it->rating)
                              : PLAYLOG_INVALID_ARGUMENT;
}

static playlog_result decide_account_rating(const struct session *session, struct input *call)
{
    struct account_rating_event *it = &call->event.account_rating;
    playlog_result result = identify_earner(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    if (!session_allows_key(session, it->board)) return PLAYLOG_INVALID_ARGUMENT;
    return check_bounds(session, it->board, it->rating);
}

static playlog_result decide_stat_report(const struct session *session, struct input *call)
{
    struct stat_report_event *it = &call->event.stat_report;
    playlog_result result = identify_earner(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    if (!session_allows_key(session, it->name)) return PLAYLOG_INVALID_ARGUMENT;
    struct tally tally = session_stat(session, session_seat(session, it->seat), it->name);
    return tally_apply(&tally, tally_make(it->kind, it->value)) ? PLAYLOG_OK : PLAYLOG_OVERFLOW;
}

static playlog_result decide_service_call(const struct session *session, struct input *call)
{
    struct service_call_event *it = &call->event.service_call;
    bool needs_no_gamer = it->request == CALL_FIND_GAMER || it->request == CALL_READ_BOARD ||
                          it->request == CALL_FIND_AVATAR;
    if (it->request == CALL_GET_PARTNER_TOKEN || (needs_no_gamer && !session->remote))
        return PLAYLOG_NOT_SUPPORTED;
    if (needs_no_gamer && it->seat == 0) return PLAYLOG_NOT_AVAILABLE;
    playlog_result result = identify(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    if (!seat_is_account(session_seat(session, it->seat))) return PLAYLOG_NO_PRIVILEGE;
    return remote_is_full(session) ? PLAYLOG_QUEUE_FULL : PLAYLOG_OK;
}

static playlog_result decide_profile_change(const struct session *session, struct input *call)
{
    struct profile_change_event *it = &call->event.profile_change;
    playlog_result result = identify(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    return setting_allows((enum profile_setting)it->setting, it->value) ? PLAYLOG_OK
                                                                        : PLAYLOG_OUT_OF_RANGE;
}

static playlog_result decide_preferences(const struct session *session, struct input *call)
{
    struct account_preferences_event *it = &call->event.account_preferences;
    playlog_result result = identify(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    return it->status < status_words.count ? PLAYLOG_OK : PLAYLOG_OUT_OF_RANGE;
}

static playlog_result decide_voice_preference(const struct session *session, struct input *call)
{
    struct voice_preference_event *it = &call->event.voice_preference;
    playlog_result result = identify(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    return it->mode < VOICE_MODES ? PLAYLOG_OK : PLAYLOG_OUT_OF_RANGE;
}

/* The stamp rises even if the clock does not, so that a change beats all that it has seen. */
static playlog_result decide_avatar_change(const struct session *session, struct input *call)
{
    struct avatar_change_event *it = &call->event.avatar_change;
    playlog_result result = identify_earner(session, it->seat, &it->gamer, call);
    const struct seat *seat = session_seat(session, it->seat);
    if (result != PLAYLOG_OK || !seat_is_account(seat) || it->stamp == BROUGHT_AVATAR_STAMP)
        return result;
    int64_t last = seat->profile.avatar.stamp;
    it->stamp = remote_now(session) > last ? remote_now(session) : last + (last < INT64_MAX);
    return PLAYLOG_OK;
}

static playlog_result decide_reset(const struct session *session, struct input *call)
{
    struct progress_reset_event *it = &call->event.progress_reset;
    if (session->remote && (it->seat == 0 || seat_reads_server(session, it->seat)))
        return PLAYLOG_NOT_SUPPORTED;
    bool is_by_name = it->seat == 0 && call->gamertag.size > 0; /* The tool has no seats. */
    return is_by_name ? PLAYLOG_OK : identify(session, it->seat, &it->gamer, call);
}

static playlog_result decide_bringing(const struct session *session, struct input *call)
{
    struct bringing_event *it = &call->event.bringing;
    playlog_result result = identify(session, it->seat, &it->gamer, call);
    if (result != PLAYLOG_OK) return result;
    return seat_is_account(session_seat(session, it->seat)) ? PLAYLOG_OK : PLAYLOG_NO_PRIVILEGE;
}

/* The call names the profile, and its seat is the account's. */
static playlog_result decide_bringing_source(const struct session *session, struct input *call)
{
    struct bringing_source_event *it = &call->event.bringing_source;
    struct input by_account = {.event = {.type = EVENT_bringing, .bringing.seat = it->seat}};
    playlog_result result = decide_bringing(session, &by_account);
    if (result != PLAYLOG_OK) return result;
    if (it->gamer == 0) return PLAYLOG_NOT_FOUND;
    const struct bringings *bringings = &session->stored.bringings;
    gamer_id account = by_account.event.bringing.gamer;
    gamer_id owner = bringings_find(bringings, it->gamer).account;
    it->mark = bringings_choose_mark(bringings, it->gamer, call->gamertag, account);
    return owner == 0 || owner == account ? PLAYLOG_OK : PLAYLOG_INVALID_OPERATION;
}

static playlog_result decide_bug_report(const struct session *session, struct input *call)
{
    struct bug_report_event *it = &call->event.bug_report;
    if (session->is_making_report) return PLAYLOG_INVALID_OPERATION;
    return it->seat ? identify(session, it->seat, &it->gamer, call) : PLAYLOG_OK;
}

/* Sums up the callbacks that a delivery causes, so that replay can tell if they are the same. */
static void decide_delivery(const struct session *session, struct delivery_event *it)
{
    it->turn = session->turn;
    it->through = session->stored.position;
    it->callbacks = session->notices.count;
    it->checksum = 0;
    for (uint32_t i = 0; i < session->notices.count; i++)
        it->checksum = notice_checksum(it->checksum, &session->notices.items[i]);
}

static playlog_result decide_by_family(const struct session *session, struct input *call)
{
    if (call->event.type == EVENT_delivery) decide_delivery(session, &call->event.delivery);
    if (call->event.type == EVENT_change_over)
        call->event.change_over =
            (struct change_over_event){session->turn, session->stored.position};
    if (call->event.type == EVENT_report_outcome && !is_identifier(call->event.report_outcome.name))
        return PLAYLOG_INVALID_ARGUMENT;
    if (event_family(&call->event) == FAMILY_MATCH) return match_decide(session, call);
    if (event_family(&call->event) == FAMILY_VOICE)
        return voice_validate(session, &call->event).result;
    if (event_family(&call->event) == FAMILY_GUIDE) return overlay_decide(session, call);
    return is_remote_event(&call->event) ? remote_decide(session, &call->event) : PLAYLOG_OK;
}

playlog_result decide(const struct session *session, struct input *call)
{
    /* Each CORE event that is a CALL needs a case. */
#define DECIDED_CORE_CALL ,
#define NOT_DECIDED(tag, name, family, origin, scope, fields) \
    CASE_UNLESS(name, DECIDED_##family##_##origin)
    struct event *event = &call->event;
    switch (event->type) {
    case EVENT_sign_in:
        return decide_sign_in(session, call);
    case EVENT_sign_out:
        return identify(session, event->sign_out.seat, &event->sign_out.gamer, call);
    case EVENT_presence:
        return identify(session, event->presence.seat, &event->presence.gamer, call);
    case EVENT_award:
    case EVENT_repeated_award:
        return decide_award(session, call);
    case EVENT_rating:
        return decide_rating(session, call);
    case EVENT_account_rating:
        return decide_account_rating(session, call);
    case EVENT_account_report:
        return identify(session, event->account_report.seat, &event->account_report.gamer, call);
    case EVENT_stat_report:
        return decide_stat_report(session, call);
    case EVENT_service_call:
        return decide_service_call(session, call);
    case EVENT_profile_change:
        return decide_profile_change(session, call);
    case EVENT_account_preferences:
        return decide_preferences(session, call);
    case EVENT_voice_preference:
        return decide_voice_preference(session, call);
    case EVENT_avatar_change:
        return decide_avatar_change(session, call);
    case EVENT_progress_reset:
        return decide_reset(session, call);
    case EVENT_bringing_source:
        return decide_bringing_source(session, call);
    case EVENT_bringing:
        return decide_bringing(session, call);
    case EVENT_bug_report:
        return decide_bug_report(session, call);
    case EVENT_bad_call:
        return event->bad_call.cause;
    case EVENT_flush:
        event->flush.after = session->sequence;
        return PLAYLOG_OK;
    case EVENT_bundle_call:
        return session->bundle_call ? PLAYLOG_INVALID_OPERATION : PLAYLOG_OK;
    case EVENT_mark:
    case EVENT_trial_mode:
        return PLAYLOG_OK;
        EVENTS(NOT_DECIDED, NOT_LISTED)
        break;
    }
    return decide_by_family(session, call);
}
