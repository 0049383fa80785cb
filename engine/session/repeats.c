#include "engine/session/repeats.h"

#include "engine/session/match/match.h"
#include "engine/session/overlay.h"
#include "engine/session/voice.h"

/* A game that is refused in ever new ways must not fill its memory. */
enum {
    REFUSAL_BYTES_MAX = 256 << 10
};

/*
 * Encodes the call without its time. The gamer goes by name, as the name may get its id between
 * two repeats.
 */
static struct span refusal_key(struct session *session, const struct input *call)
{
    struct event timeless = call->event;
    timeless.time = 0;
    timeless.update = 0;
    event_set_gamer(&timeless, 0);
    encoder_reset(&session->scratch);
    put_span(&session->scratch.bytes, call->gamertag);
    bool complete = !session->scratch.bytes.failed && encoder_put(&session->scratch, &timeless);
    return complete ? buffer_span(&session->scratch.bytes) : (struct span){0};
}

void remember_refusal(struct session *session, const struct input *call)
{
    if (session->refusals.size > REFUSAL_BYTES_MAX) names_free(&session->refusals);
    struct span key = refusal_key(session, call);
    if (key.size > 0) names_add(&session->refusals, key);
}

/* Returns the award if this session has asked for it, and that still counts. */
static struct asked_award *find_asked(const struct session *session, uint32_t seat, struct span key)
{
    const struct seat *taken = session_seat(session, seat);
    if (!taken || !taken->is_signed_in) return NULL;
    uint32_t entry = keyed_index_find(&session->asked_award_keys, taken->name_id, key);
    if (entry == NO_ITEM || session->asked_awards.items[entry].sequence == 0) return NULL;
    return &session->asked_awards.items[entry];
}

bool has_asked_for_award(const struct session *session, uint32_t seat, struct span key)
{
    return find_asked(session, seat, key) != NULL;
}

bool repeats_award(struct session *session, uint32_t seat, struct span key, uint64_t *awaits)
{
    struct asked_award *asked = find_asked(session, seat, key);
    if (!asked) return false;
    *awaits = asked->is_settled ? 0 : asked->sequence;
    asked->repeated = session->now;
    return true;
}

bool has_unsettled_award(const struct session *session)
{
    for (uint32_t i = 0; i < session->asked_awards.count; i++) {
        const struct asked_award *asked = &session->asked_awards.items[i];
        if (asked->sequence != 0 && !asked->is_settled) return true;
    }
    return false;
}

playlog_ticks award_repeated_at(const struct session *session, uint32_t seat, struct span key)
{
    const struct asked_award *asked = find_asked(session, seat, key);
    return asked ? asked->repeated : 0;
}

bool is_repeat(struct session *session, const struct input *call, uint64_t *awaits)
{
    const struct event *event = &call->event;
    *awaits = 0;
    if (event->refusal != PLAYLOG_OK)
        return names_find(&session->refusals, refusal_key(session, call)) != 0;

    switch (event->type) {
    case EVENT_award:
    case EVENT_repeated_award:
        return repeats_award(session, event->award.seat, event->award.key, awaits);
    case EVENT_presence: {
        const struct seat *seat = session_seat(session, event->presence.seat);
        return seat->presence_mode == event->presence.mode &&
               seat->presence_value == event->presence.value;
    }
    case EVENT_sign_in:
        return event->sign_in.seat <= session->seats.count;
    case EVENT_voice_preference:
        return event->voice_preference.mode ==
               session_seat(session, event->voice_preference.seat)->voice_mode;
    case EVENT_trial_mode:
        return event->trial_mode.simulated == session->simulates_trial;
    case EVENT_flush:
        /* With nothing recorded since, what is in flight ends with the last flush. */
        if (session_in_flight(session) > 0) *awaits = session->flushed_through;
        return !session->has_unflushed;
    default:
        if (event_family(event) == FAMILY_MATCH) return match_is_repeat(session, event);
        if (event_family(event) == FAMILY_VOICE) return voice_is_repeat(session, event);
        return event_family(event) == FAMILY_GUIDE && overlay_is_repeat(session, event);
    }
}
