/* Mixes voice and the Guide's sounds on a device of their own, so the game's audio needs no change.
 */
#include "guide/adapters/sdl/adapter.h"

void playlog_sdl_mix(playlog_sdl *adapter, int16_t *samples, uint32_t count)
{
    playlog_sound *sounds = adapter->sounds;
    playlog_voice_play(adapter->client, PLAYLOG_SHARED_DEVICE, samples, count);
    for (playlog_sound *sound = sounds; sound < sounds + SOUNDS_MAX; sound++) {
        uint32_t taken = SDL_min(sound->count, count);
        if (taken == 0) continue;
        SDL_MixAudioFormat((Uint8 *)samples, (const Uint8 *)sound->samples, AUDIO_S16SYS,
                           taken * (uint32_t)sizeof(int16_t), FULL_VOLUME);
        sound->samples += taken;
        sound->count -= taken;
    }
}

static playlog_sound *nearest_to_its_end(playlog_sound *sounds)
{
    playlog_sound *nearest = sounds;
    for (playlog_sound *sound = sounds; sound < sounds + SOUNDS_MAX; sound++) {
        if (sound->count < nearest->count) nearest = sound;
    }
    return nearest;
}

void PUBLIC(play_sounds)(playlog_sdl *adapter)
{
    if (!adapter) return;
    playlog_sdl_follow_microphone(adapter);
    for (playlog_sound sound; playlog_guide_next_sound(adapter->client, &sound);) {
        if (!adapter->audio) continue;
        lock_audio(adapter->audio);
        *nearest_to_its_end(adapter->sounds) = sound;
        unlock_audio(adapter->audio);
    }
}
