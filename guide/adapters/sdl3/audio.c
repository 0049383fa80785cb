/* SDL3's audio streams. Each calls back on its device's thread, with the stream locked. */
#include "guide/adapters/sdl/adapter.h"

static void SDLCALL play(void *adapter, SDL_AudioStream *stream, int needed, int total)
{
    (void)total;
    int16_t samples[AUDIO_BUFFER_SAMPLES];
    for (uint32_t left = (uint32_t)needed / sizeof *samples; left > 0;) {
        uint32_t count = SDL_min(left, (uint32_t)AUDIO_BUFFER_SAMPLES);
        playlog_sdl_mix(adapter, samples, count);
        SDL_PutAudioStreamData(stream, samples, (int)(count * sizeof *samples));
        left -= count;
    }
}

static void SDLCALL capture(void *user, SDL_AudioStream *stream, int added, int total)
{
    (void)added;
    (void)total;
    const playlog_sdl *adapter = user;
    int16_t samples[AUDIO_BUFFER_SAMPLES];
    for (int size; (size = SDL_GetAudioStreamData(stream, samples, sizeof samples)) > 0;) {
        playlog_voice_capture(adapter->client, PLAYLOG_SHARED_DEVICE, samples,
                              (size_t)size / sizeof *samples);
    }
}

audio_device playlog_sdl_open_audio(playlog_sdl *adapter, bool is_microphone)
{
    SDL_AudioSpec wanted = {.format = SDL_AUDIO_S16, .channels = 1, .freq = PLAYLOG_SAMPLE_RATE};
    SDL_AudioDeviceID device =
        is_microphone ? SDL_AUDIO_DEVICE_DEFAULT_RECORDING : SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK;
    SDL_AudioStream *stream =
        SDL_OpenAudioDeviceStream(device, &wanted, is_microphone ? capture : play, adapter);
    if (stream) SDL_ResumeAudioStreamDevice(stream);
    return stream;
}
