/* Keeps the system's default microphone open for just as long as voice wants it. */
#include "guide/sdl2/adapter.h"

enum {
    RETRY_MS = 5000
};

/* Runs on SDL's thread for the device. */
static void SDLCALL capture(void *client, Uint8 *stream, int size)
{
    playlog_voice_capture(client, PLAYLOG_SHARED_DEVICE, (void *)stream,
                          (size_t)size / sizeof(int16_t));
}

static void open_microphone(playlog_sdl2 *adapter)
{
    SDL_AudioSpec wanted = {
        .freq = PLAYLOG_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 1,
        .samples = AUDIO_BUFFER_SAMPLES,
        .callback = capture,
        .userdata = adapter->client,
    };
    adapter->microphone = SDL_OpenAudioDevice(NULL, SDL_TRUE, &wanted, NULL, 0);
    if (adapter->microphone)
        SDL_PauseAudioDevice(adapter->microphone, 0);
    else
        adapter->microphone_retry_ms = SDL_GetTicks64() + RETRY_MS;
}

void playlog_sdl2_follow_microphone(playlog_sdl2 *adapter)
{
    bool is_wanted = playlog_voice_wants_microphone(adapter->client, PLAYLOG_SHARED_DEVICE);
    if (!adapter->microphone) {
        if (is_wanted && (adapter->subsystems & SDL_INIT_AUDIO) &&
            SDL_GetTicks64() >= adapter->microphone_retry_ms)
            open_microphone(adapter);
        return;
    }
    bool is_unplugged = SDL_GetAudioDeviceStatus(adapter->microphone) == SDL_AUDIO_STOPPED;
    if (is_wanted && !is_unplugged) return;
    SDL_CloseAudioDevice(adapter->microphone);
    adapter->microphone = 0;
    if (is_unplugged) adapter->microphone_retry_ms = SDL_GetTicks64() + RETRY_MS;
}
