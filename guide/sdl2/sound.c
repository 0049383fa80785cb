/* Mixes voice and the Guide's sounds on a device of their own, so the game's audio needs no change.
 */
#include "guide/sdl2/adapter.h"

/* Runs on SDL's audio thread, with the device locked. */
static void SDLCALL mix(void *user, Uint8 *stream, int size)
{
    playlog_sdl2 *adapter = user;
    playlog_sound *sounds = adapter->sounds;
    uint32_t wanted = (uint32_t)size / sizeof(int16_t);
    playlog_voice_play(adapter->client, PLAYLOG_SHARED_DEVICE, (void *)stream, wanted);
    for (playlog_sound *sound = sounds; sound < sounds + SOUNDS_MAX; sound++) {
        uint32_t count = SDL_min(sound->count, wanted);
        if (count == 0) continue;
        SDL_MixAudioFormat(stream, (const Uint8 *)sound->samples, AUDIO_S16SYS,
                           count * (uint32_t)sizeof(int16_t), SDL_MIX_MAXVOLUME);
        sound->samples += count;
        sound->count -= count;
    }
}

void playlog_sdl2_open_audio(playlog_sdl2 *adapter)
{
    SDL_AudioSpec wanted = {
        .freq = PLAYLOG_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = AUDIO_BUFFER_SAMPLES,
        .callback = mix,
        .userdata = adapter,
    };
    adapter->audio = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (adapter->audio) SDL_PauseAudioDevice(adapter->audio, 0);
}

static playlog_sound *nearest_to_its_end(playlog_sound *sounds)
{
    playlog_sound *nearest = sounds;
    for (playlog_sound *sound = sounds; sound < sounds + SOUNDS_MAX; sound++) {
        if (sound->count < nearest->count) nearest = sound;
    }
    return nearest;
}

void playlog_sdl2_play_sounds(playlog_sdl2 *adapter)
{
    if (!adapter) return;
    playlog_sdl2_follow_microphone(adapter);
    for (playlog_sound sound; playlog_guide_next_sound(adapter->client, &sound);) {
        if (!adapter->audio) continue;
        SDL_LockAudioDevice(adapter->audio);
        *nearest_to_its_end(adapter->sounds) = sound;
        SDL_UnlockAudioDevice(adapter->audio);
    }
}
