/* What the shared files of the SDL adapter need of SDL2, where SDL3 differs. */
#ifndef GUIDE_ADAPTERS_SDL2_VERSION_H
#define GUIDE_ADAPTERS_SDL2_VERSION_H

#include <playlog/sdl2_window.h>

/* The public names. */
#define ADAPTER_TAG playlog_sdl2
#define PUBLIC(name) playlog_sdl2_##name
#define PUBLIC_PAD(name) playlog_sdl2_controller_##name
typedef playlog_sdl2 playlog_sdl;
typedef playlog_sdl2_backdrop playlog_sdl_backdrop;

/* Members of events. */
#define PAD_AXIS caxis
#define PAD_BUTTON cbutton
#define PAD_DEVICE cdevice
#define KEY_CODE keysym.sym
#define KEY_SCANCODE keysym.scancode
#define KEY_MODIFIERS keysym.mod
#define IS_DOWN state
#define TOUCH_ID touchId
#define FINGER_ID fingerId

/* From this version on, SDL can report a composition of more than 31 bytes in one event. */
#define HAS_LONG_COMPOSITIONS SDL_VERSION_ATLEAST(2, 0, 22)
#define FULL_VOLUME SDL_MIX_MAXVOLUME

typedef Uint8 button_state;
typedef int coordinate;
typedef int poll_result;
typedef int controller_device;
typedef SDL_AudioDeviceID audio_device;

#define close_audio SDL_CloseAudioDevice
#define lock_audio SDL_LockAudioDevice
#define unlock_audio SDL_UnlockAudioDevice
#define timestamp_now SDL_GetTicks

static inline bool has_succeeded(int status)
{
    return status == 0;
}

static inline bool has_audio_stopped(audio_device device)
{
    return SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_STOPPED;
}

/* A logical unit can be many pixels wide, so the mouse is taken to be at its middle. */
static inline float middle_of(coordinate unit)
{
    return (float)unit + 0.5F;
}

static inline SDL_Point pixels_of(SDL_Window *window)
{
    SDL_Point pixels = {0};
#if SDL_VERSION_ATLEAST(2, 26, 0)
    SDL_GetWindowSizeInPixels(window, &pixels.x, &pixels.y);
#else
    SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
#endif
    return pixels;
}

static inline bool measure_output(SDL_Renderer *renderer, SDL_Point *pixels)
{
    return SDL_GetRendererOutputSize(renderer, &pixels->x, &pixels->y) == 0;
}

static inline void set_text_input_area(SDL_Window *window, SDL_Rect *area)
{
    (void)window;
    SDL_SetTextInputRect(area);
}

#endif
