/* Applies the policy to the devices, and to the frames that arrive. */
#include "engine/voice/state.h"
#include "io/system.h"

#include <stdlib.h>

#define PRESENT_NS (3 * SECOND_NS)
#define TALKING_NS (SECOND_NS * 3 / 10)

void voice_note_activity(struct voice *voice, uint32_t talkers, bool is_talking)
{
    int64_t now_ns = clock_steady_ns();
    for (uint32_t rest = talkers; rest; rest &= rest - 1)
        voice->activity[first_talker(rest)].present_until_ns = now_ns + PRESENT_NS;
    if (is_talking) voice->activity[first_talker(talkers)].talking_until_ns = now_ns + TALKING_NS;
}

/* Both sides must agree: the talker's machine by the frame's listeners, and this one by its rules.
 */
static bool may_play(const struct device_rules *rules, const struct voice_frame *frame)
{
    return frame->kind != FRAME_PRESENCE && (frame->talkers & ~rules->audible) == 0 &&
           (rules->users & ~frame->listeners) == 0;
}

static void receive(void *context, uint32_t ordinals, struct span bytes)
{
    struct voice *voice = context;
    struct voice_frame frame;
    if (!voice_frame_decode(bytes, &frame) || (frame.talkers & ~ordinals)) return;
    mutex_lock(&voice->mutex);
    bool is_heard = false;
    for (uint32_t place = 0; place < DEVICES; place++) {
        if (!may_play(&voice->rules[place], &frame)) continue;
        is_heard = true;
        struct speaker *speaker = voice->speakers[place];
        if (speaker) jitter_buffer_put(&speaker->buffers[first_talker(frame.talkers)], &frame);
    }
    if ((frame.talkers & ~voice->policy.remote) == 0)
        voice_note_activity(voice, frame.talkers, is_heard);
    mutex_unlock(&voice->mutex);
}

struct voice *voice_open(struct voice_link *link)
{
    struct voice *voice = calloc(1, sizeof *voice);
    if (!voice) return NULL;
    voice->link = link;
    mutex_init(&voice->mutex);
    voice_link_listen(link, receive, voice);
    return voice;
}

void voice_close(struct voice *voice)
{
    if (!voice) return;
    voice_link_listen(voice->link, NULL, NULL);
    for (uint32_t place = 0; place < DEVICES; place++) {
        free(voice->microphones[place].encoder);
        for (uint32_t i = 0; voice->speakers[place] && i < PLAYLOG_MEMBERS_MAX; i++)
            free(voice->speakers[place]->decoders[i]);
        free(voice->speakers[place]);
    }
    mutex_destroy(&voice->mutex);
    free(voice);
}

/* All who share a device are heard through it and hear it, so the rules of each of them hold. */
static struct device_rules rules_for(const struct voice_policy *policy, int32_t device)
{
    struct device_rules rules = {.audience = policy->remote, .audible = policy->remote};
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct voice_rules *own = &policy->players[player];
        if (!own->member || (device != PLAYLOG_SHARED_DEVICE && device != (int32_t)player))
            continue;
        if (own->mode == PLAYLOG_VOICE_OFF) return (struct device_rules){0};
        if (own->mode == PLAYLOG_VOICE_PUSH_TO_TALK) rules.pushers |= bit_of(player);
        rules.users |= bit_of(own->ordinal);
        rules.audible &= ~(own->muted | own->blocked);
        rules.audience &= rules.audible & ~own->not_sent;
    }
    return policy->is_enabled && rules.users ? rules : (struct device_rules){0};
}

static void empty_buffers(struct speaker *speaker, uint32_t ordinals)
{
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (ordinals & bit_of(ordinal)) speaker->buffers[ordinal] = (struct jitter_buffer){0};
    }
    speaker->emptied |= ordinals;
}

void voice_set_policy(struct voice *voice, const struct voice_policy *policy)
{
    mutex_lock(&voice->mutex);
    uint32_t replaced = 0;
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (policy->members[ordinal] != voice->policy.members[ordinal]) replaced |= bit_of(ordinal);
    }
    uint32_t may_talk = 0;
    uint32_t may_be_present = policy->remote;
    for (int32_t device = PLAYLOG_SHARED_DEVICE; device < PLAYLOG_PLAYERS_MAX; device++) {
        uint32_t place = device_place(device);
        struct device_rules rules = rules_for(policy, device);
        uint32_t silenced = voice->rules[place].audible & (replaced | ~rules.audible);
        if (voice->speakers[place]) empty_buffers(voice->speakers[place], silenced);
        voice->rules[place] = rules;
        if (rules.audience) may_be_present |= rules.users;
        may_talk |= rules.audible | rules.users;
    }
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        struct member_activity *activity = &voice->activity[ordinal];
        if (!(may_be_present & ~replaced & bit_of(ordinal)))
            *activity = (struct member_activity){0};
        if (!(may_talk & bit_of(ordinal))) activity->talking_until_ns = 0;
    }
    voice->policy = *policy;
    mutex_unlock(&voice->mutex);
}

void voice_set_pushing(struct voice *voice, uint32_t players)
{
    mutex_lock(&voice->mutex);
    voice->pushing = players;
    mutex_unlock(&voice->mutex);
}

struct voice_activity_event voice_activity(struct voice *voice, int64_t now_ns)
{
    struct voice_activity_event activity = {0};
    mutex_lock(&voice->mutex);
    for (uint32_t ordinal = 0; ordinal < PLAYLOG_MEMBERS_MAX; ordinal++) {
        if (now_ns < voice->activity[ordinal].present_until_ns) activity.present |= bit_of(ordinal);
        if (now_ns < voice->activity[ordinal].talking_until_ns) activity.talking |= bit_of(ordinal);
    }
    mutex_unlock(&voice->mutex);
    return activity;
}

bool voice_wants_microphone(struct voice *voice, int32_t device)
{
    mutex_lock(&voice->mutex);
    bool is_wanted = voice->rules[device_place(device)].audience != 0;
    mutex_unlock(&voice->mutex);
    return is_wanted;
}
