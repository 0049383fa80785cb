/* What the shared files of the SDL adapter need of SDL3, where SDL2 differs. */
#ifndef GUIDE_ADAPTERS_SDL3_VERSION_H
#define GUIDE_ADAPTERS_SDL3_VERSION_H

/* SDL3 then answers to SDL2's name for whatever was only renamed. */
#define SDL_ENABLE_OLD_NAMES
#include <playlog/sdl3.h>

/* The public names. */
#define ADAPTER_TAG playlog_sdl3
#define PUBLIC(name) playlog_sdl3_##name
#define PUBLIC_PAD(name) playlog_sdl3_gamepad_##name
typedef playlog_sdl3 playlog_sdl;
typedef playlog_sdl3_backdrop playlog_sdl_backdrop;

/* Members of events. */
#define PAD_AXIS gaxis
#define PAD_BUTTON gbutton
#define PAD_DEVICE gdevice
#define KEY_CODE key
#define KEY_SCANCODE scancode
#define KEY_MODIFIERS mod
#define IS_DOWN down
#define TOUCH_ID touchID
#define FINGER_ID fingerID

/* There is no event of their own for these, as any composition fits the ordinary one. */
#define HAS_LONG_COMPOSITIONS 0
#define FULL_VOLUME 1.0F

typedef bool button_state;
typedef float coordinate;
typedef bool poll_result;
typedef SDL_JoystickID controller_device;
typedef SDL_AudioStream *audio_device;

#define close_audio SDL_DestroyAudioStream
#define lock_audio SDL_LockAudioStream
#define unlock_audio SDL_UnlockAudioStream
#define timestamp_now SDL_GetTicksNS

static inline bool has_succeeded(bool status)
{
    return status;
}

/* When the default device is unplugged, SDL moves its streams to the next one. */
static inline bool has_audio_stopped(audio_device device)
{
    return SDL_GetAudioStreamDevice(device) == 0;
}

static inline float middle_of(coordinate point)
{
    return point;
}

static inline SDL_Point pixels_of(SDL_Window *window)
{
    SDL_Point pixels = {0};
    SDL_GetWindowSizeInPixels(window, &pixels.x, &pixels.y);
    return pixels;
}

static inline bool measure_output(SDL_Renderer *renderer, SDL_Point *pixels)
{
    return SDL_GetRenderOutputSize(renderer, &pixels->x, &pixels->y);
}

static inline void set_text_input_area(SDL_Window *window, const SDL_Rect *area)
{
    SDL_SetTextInputArea(window, area, 0);
}

#endif
