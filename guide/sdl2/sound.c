/* Mixes the Guide's sounds on a device of their own, so the game's audio needs no change. */
#include "guide/sdl2/adapter.h"

enum {
    BUFFER_SAMPLES = 1024
};

/* Runs on SDL's audio thread, with the device locked. */
static void SDLCALL mix(void *user, Uint8 *stream, int size)
{
    playlog_sound *voices = user;
    uint32_t wanted = (uint32_t)size / sizeof(int16_t);
    SDL_memset(stream, 0, (size_t)size);
    for (playlog_sound *voice = voices; voice < voices + VOICES_MAX; voice++) {
        uint32_t count = SDL_min(voice->count, wanted);
        if (count == 0) continue;
        SDL_MixAudioFormat(stream, (const Uint8 *)voice->samples, AUDIO_S16SYS,
                           count * (uint32_t)sizeof(int16_t), SDL_MIX_MAXVOLUME);
        voice->samples += count;
        voice->count -= count;
    }
}

void playlog_sdl2_open_audio(playlog_sdl2 *adapter)
{
    SDL_AudioSpec wanted = {
        .freq = PLAYLOG_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = BUFFER_SAMPLES,
        .callback = mix,
        .userdata = adapter->voices,
    };
    adapter->audio = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (adapter->audio) SDL_PauseAudioDevice(adapter->audio, 0);
}

static playlog_sound *nearest_to_its_end(playlog_sound *voices)
{
    playlog_sound *nearest = voices;
    for (playlog_sound *voice = voices; voice < voices + VOICES_MAX; voice++) {
        if (voice->count < nearest->count) nearest = voice;
    }
    return nearest;
}

void playlog_sdl2_play_sounds(playlog_sdl2 *adapter)
{
    for (playlog_sound sound; adapter && playlog_guide_next_sound(adapter->client, &sound);) {
        if (!adapter->audio) continue;
        SDL_LockAudioDevice(adapter->audio);
        *nearest_to_its_end(adapter->voices) = sound;
        SDL_UnlockAudioDevice(adapter->audio);
    }
}
