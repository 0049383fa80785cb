/* Keeps the system's default microphone open for just as long as voice wants it. */
#include "guide/adapters/sdl/adapter.h"

enum {
    RETRY_MS = 5000
};

static void open_microphone(playlog_sdl *adapter)
{
    adapter->microphone = playlog_sdl_open_audio(adapter, true);
    if (!adapter->microphone) adapter->microphone_retry_ms = SDL_GetTicks64() + RETRY_MS;
}

void playlog_sdl_follow_microphone(playlog_sdl *adapter)
{
    bool is_wanted = playlog_voice_wants_microphone(adapter->client, PLAYLOG_SHARED_DEVICE);
    if (!adapter->microphone) {
        if (is_wanted && (adapter->subsystems & SDL_INIT_AUDIO) &&
            SDL_GetTicks64() >= adapter->microphone_retry_ms)
            open_microphone(adapter);
        return;
    }
    bool is_unplugged = has_audio_stopped(adapter->microphone);
    if (is_wanted && !is_unplugged) return;
    close_audio(adapter->microphone);
    adapter->microphone = 0;
    if (is_unplugged) adapter->microphone_retry_ms = SDL_GetTicks64() + RETRY_MS;
}
