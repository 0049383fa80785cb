/* SDL2's audio devices. Each calls back on a thread of its own. */
#include "guide/adapters/sdl/adapter.h"

static void SDLCALL play(void *adapter, Uint8 *stream, int size)
{
    playlog_sdl_mix(adapter, (void *)stream, (uint32_t)size / sizeof(int16_t));
}

static void SDLCALL capture(void *user, Uint8 *stream, int size)
{
    const playlog_sdl *adapter = user;
    playlog_voice_capture(adapter->client, PLAYLOG_SHARED_DEVICE, (void *)stream,
                          (size_t)size / sizeof(int16_t));
}

audio_device playlog_sdl_open_audio(playlog_sdl *adapter, bool is_microphone)
{
    SDL_AudioSpec wanted = {
        .freq = PLAYLOG_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = AUDIO_BUFFER_SAMPLES,
        .callback = is_microphone ? capture : play,
        .userdata = adapter,
    };
    audio_device device = SDL_OpenAudioDevice(NULL, is_microphone, &wanted, NULL, 0);
    if (device) SDL_PauseAudioDevice(device, 0);
    return device;
}
