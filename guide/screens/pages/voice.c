#include "guide/screens/pages/voice.h"

playlog_member voice_member_at(struct owner owner, uint32_t row)
{
    const struct session *session = owner.viewer->session;
    if (!session_has_voice(session) || row == 0) return 0;
    const struct voice_policy *policy = &session->voice->policy;
    const uint32_t sets[] = {~policy->remote, policy->remote};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
            if (policy->members[ordinal] && (sets[i] & bit_of(ordinal)) && --row == 0)
                return policy->members[ordinal];
        }
    }
    return 0;
}

bool voice_may_mute(struct owner owner, playlog_member member)
{
    struct event mute = {.type = EVENT_voice_mute,
                         .voice_mute = {owner_gamer(owner), member, true}};
    return voice_validate(owner.viewer->session, &mute).result == PLAYLOG_OK;
}

bool voice_awaits_server(struct owner owner)
{
    const struct session *session = owner.viewer->session;
    if (owner.seat->kind == SEAT_PROFILE || session->remote->is_reachable) return false;
    uint32_t account = owner.seat->kind == SEAT_GUEST ? owner.seat->sponsor : owner_gamer(owner);
    return !remote_latest(session, account, CALL_GET_BLOCKED)->has_succeeded;
}

void voice_announce_microphones(struct session *session)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct voice_rules *rules = &session->voice->policy.players[player];
        if (rules->member && rules->mode == PLAYLOG_VOICE_OPEN &&
            (session->voice->newly_present & bit_of(rules->ordinal)))
            toasts_add(&session->guide->toasts, session,
                       (struct toast){TOAST_MICROPHONE, .seat = session->players[player]});
    }
}

static uint32_t count_rows(struct owner owner, enum page_id page)
{
    (void)page;
    uint32_t count = 1;
    while (voice_member_at(owner, count))
        count++;
    return count;
}

static bool has_content(struct owner owner, enum page_id page)
{
    (void)page;
    return session_has_voice(owner.viewer->session);
}

static bool act(struct action_context *context, struct owner owner)
{
    enum guide_action action = context->action->action;
    uint32_t row = owner.system->place.list.focus;
    if (row == 0 && (action == ACTION_ACCEPT || action == ACTION_LEFT || action == ACTION_RIGHT)) {
        uint32_t mode = cycle(owner.seat->voice_mode, VOICE_MODES, action == ACTION_LEFT);
        context->reaction.effect = (struct effect){EFFECT_VOICE_MODE, .voice_mode = mode};
        context->reaction.sound = SOUND_TYPE;
        return true;
    }
    if (action != ACTION_ACCEPT) return false;
    playlog_member member = voice_member_at(owner, row);
    context->reaction.sound = SOUND_REFUSE;
    if (!voice_may_mute(owner, member)) return true;
    context->reaction.effect = (struct effect){EFFECT_TOGGLE_MUTE, .member = member};
    context->reaction.sound = SOUND_ACCEPT;
    return true;
}

static uint64_t key_of_row(struct owner owner, enum page_id page, uint32_t row)
{
    (void)page;
    return voice_member_at(owner, row);
}

/* If the focused member has left, the focus moves to the owner's own row, where a press is idle. */
static uint32_t row_of_key(struct owner owner, const struct page_place *place)
{
    if (place->focus_key == 0) return 0;
    uint32_t row = count_rows(owner, place->page) - 1;
    while (row > 1 && voice_member_at(owner, row) != place->focus_key)
        row--;
    return row;
}

const struct page_rules voice_page_rules = {count_rows, has_content, .act = act,
                                            .key_of_row = key_of_row, .row_of_key = row_of_key};
