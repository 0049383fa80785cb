/* The calls of playlog/voice.h, and what an update does for voice. */
#include "engine/voice/voice.h"
#include "engine/client/client.h"
#include "engine/voice/codec.h"
#include "io/system.h"

/* After a burst, who is talking is recorded twice a second at most, however many there are. */
#define ACTIVITY_NS (SECOND_NS / 2)
#define ACTIVITY_BURST_NS (16 * ACTIVITY_NS)

void client_apply_voice_policy(playlog_client *client)
{
    const struct voice_state *state = client->session.voice;
    struct voice *voice = client->voice.live;
    if (!voice || !state || client->voice.revision == state->revision) return;
    client->voice.revision = state->revision;
    voice_set_policy(voice, &state->policy);
}

void client_update_voice(playlog_client *client)
{
    const struct session *session = &client->session;
    client_apply_voice_policy(client);
    if (!session_has_voice(session) || !session_match(session)) return;

    int64_t now_ns = clock_steady_ns();
    int64_t *paid_ns = &client->voice.activity_paid_ns;
    if (*paid_ns < now_ns) *paid_ns = now_ns;
    if (*paid_ns - now_ns >= ACTIVITY_BURST_NS) return;
    struct event event = {.type = EVENT_voice_activity,
                          .voice_activity = voice_activity(client->voice.live, now_ns)};
    if (event.voice_activity.present == session->voice->present &&
        event.voice_activity.talking == session->voice->talking)
        return;
    *paid_ns += ACTIVITY_NS;
    event.voice_activity.turn = session->turn;
    client_submit_event(client, event);
}

void client_free_voice(playlog_client *client)
{
    voice_close(client->voice.live);
    voice_link_destroy(&client->voice_link);
}

static playlog_result call_voice(playlog_client *client, struct event event)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    playlog_result result = client_submit_event(client, event);
    client_apply_voice_policy(client);
    return result;
}

/* A replay and a fuzzed game have no sound, and so open no microphone. */
static playlog_result open_voice(playlog_client *client)
{
    const char *variable = environment_get("CNA_VOICE");
    if (client->driver != &live_driver || (variable && strcmp(variable, "0") == 0))
        return PLAYLOG_OK;
    if (!codec_is_built()) {
        playlog_error problem;
        error_format(&problem, PLAYLOG_NOT_SUPPORTED,
                     "nobody will have voice: playlog was built without the feature `voice`");
        client_announce_problem(client, &problem);
        return PLAYLOG_OK;
    }
    struct voice *voice = voice_open(&client->voice_link);
    if (!voice) return fail_no_memory(&client->error);
    voice_set_pushing(voice, client->voice.pushing);
    client->voice.live = voice;
    return PLAYLOG_OK;
}

playlog_result playlog_enable_voice(playlog_client *client, bool enabled)
{
    if (client && enabled && !client->voice.live && !session_has_voice(&client->session))
        TRY(open_voice(client));
    return call_voice(client,
                      (struct event){.type = EVENT_voice_request, .voice_request = {enabled}});
}

uint32_t playlog_get_voice(const playlog_client *client, playlog_gamer gamer, playlog_member member)
{
    return client ? member_voice(&client->session, gamer, member) : 0;
}

playlog_result playlog_mute(playlog_client *client, playlog_gamer gamer, playlog_member member,
                            bool muted)
{
    return call_voice(
        client, (struct event){.type = EVENT_voice_mute, .voice_mute = {gamer, member, muted}});
}

playlog_result playlog_enable_send_voice(playlog_client *client, playlog_gamer gamer,
                                         playlog_member member, bool enabled)
{
    return call_voice(client, (struct event){.type = EVENT_voice_sending,
                                             .voice_sending = {gamer, member, enabled}});
}

playlog_result playlog_get_voice_mode(playlog_client *client, playlog_gamer gamer,
                                      playlog_voice_mode *mode)
{
    TRY(client_check_place(client, mode));
    struct span gamertag;
    TRY(client_find_gamer(client, gamer, &gamertag));
    *mode = (playlog_voice_mode)session_seat(&client->session, gamer)->voice_mode;
    return PLAYLOG_OK;
}

playlog_result playlog_set_voice_mode(playlog_client *client, playlog_gamer gamer,
                                      playlog_voice_mode mode)
{
    if (client && (uint32_t)mode > PLAYLOG_VOICE_OFF)
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_voice_mode",
                      (int)mode);
    return call_voice(client, (struct event){.type = EVENT_voice_preference,
                                             .voice_preference = {gamer, .mode = mode}});
}

void client_set_pushing(playlog_client *client, uint32_t players, bool is_held)
{
    uint32_t *pushing = &client->voice.pushing;
    *pushing = is_held ? *pushing | players : *pushing & ~players;
    if (client->voice.live) voice_set_pushing(client->voice.live, *pushing);
}

playlog_result playlog_push_to_talk(playlog_client *client, int32_t player, bool is_held)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (player < 0 || player >= PLAYLOG_PLAYERS_MAX)
        return fail(&client->error, PLAYLOG_OUT_OF_RANGE,
                    "there is no player %d; they are numbered 0 to 3", (int)player);
    if (!client->voice.has_own_control) client_set_pushing(client, UINT32_MAX, false);
    client->voice.has_own_control = true;
    client_set_pushing(client, bit_of((uint32_t)player), is_held);
    return PLAYLOG_OK;
}

/* Returns the voice that serves this device, or NULL. */
static struct voice *voice_for(playlog_client *client, int32_t device)
{
    return client && is_voice_device(device) ? client->voice.live : NULL;
}

bool playlog_voice_wants_microphone(playlog_client *client, int32_t device)
{
    struct voice *voice = voice_for(client, device);
    return voice && voice_wants_microphone(voice, device);
}

void playlog_voice_capture(playlog_client *client, int32_t device, const int16_t *samples,
                           size_t count)
{
    struct voice *voice = voice_for(client, device);
    if (voice && samples) voice_capture(voice, device, samples, count);
}

void playlog_voice_play(playlog_client *client, int32_t device, int16_t *samples, size_t count)
{
    struct voice *voice = voice_for(client, device);
    if (voice && samples)
        voice_play(voice, device, samples, count);
    else if (samples)
        memset(samples, 0, count * sizeof *samples);
}
