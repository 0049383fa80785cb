/*
 * What the files of the SDL adapter share. They are compiled once for SDL2 and once for SDL3, and
 * all that differs is in that version's folder. All that they export starts with playlog_, as a
 * game may compile them into itself.
 */
#ifndef GUIDE_ADAPTERS_SDL_ADAPTER_H
#define GUIDE_ADAPTERS_SDL_ADAPTER_H

#include "guide/adapters/controls.h"
#ifdef PLAYLOG_FOR_SDL3
#include "guide/adapters/sdl3/version.h"
#else
#include "guide/adapters/sdl2/version.h"
#endif

#include <playlog/voice.h>

enum {
    HELD_MAX = 128,
    QUEUE_MAX = 65536, /* the same as SDL's own limit */
    SOUNDS_MAX = 8,
    AUDIO_BUFFER_SAMPLES = 512 /* A longer buffer would delay voice. */
};

/* This is an event in the Guide's terms. For a press, `release` is the event that would end it. */
struct translation {
    playlog_input input;
    SDL_Event release;
};

/* The game is yet to get the events from `next` to `count`. */
struct event_queue {
    SDL_Event *events;
    uint32_t next;
    uint32_t count;
    uint32_t capacity;
};

/* `buttons` and `axes` are as the game has seen them. */
struct controller {
    SDL_GameController *handle;
    SDL_JoystickID id;
    button_state buttons[SDL_CONTROLLER_BUTTON_MAX];
    Sint16 axes[SDL_CONTROLLER_AXIS_MAX];
};

/* This maps the pointers' coordinates to the pixels of the frame that was last drawn. */
struct pointer_space {
    SDL_FPoint mouse_origin;
    SDL_FPoint mouse_scale;
    SDL_Rect touch_area;
};

/* The Guide needs its own while it is up, and then gives the game's back. */
struct input_settings {
    bool has_text_input;
    bool has_long_compositions;
    bool has_relative_mouse;
    bool shows_cursor;
};

struct ADAPTER_TAG {
    playlog_client *client;
    SDL_Window *window;     /* NULL for a renderer that draws in memory */
    SDL_Renderer *renderer; /* NULL if the game draws the Guide in another way */
    playlog_present *present;
    void *present_user;

    struct event_queue queue;
    struct event_copy *copies;         /* of what the queue's events point to */
    struct translation held[HELD_MAX]; /* whether the game knows of them or not */
    uint32_t held_count;
    float wheel_rest;
    bool has_polled_all;
    bool withholds_text;
    bool has_saved_settings;
    struct input_settings saved;
    struct controller controllers[PLAYLOG_PLAYERS_MAX];
    button_state keys[SDL_NUM_SCANCODES];
    Uint32 mouse_buttons;

    SDL_Texture *texture;
    uint32_t texture_size;
    struct pointer_space pointers;
    SDL_Rect caret; /* as the input method was last told */
    playlog_sdl_backdrop *backdrop;
    void *backdrop_user;

    Uint32 subsystems;
    audio_device audio;
    playlog_sound sounds[SOUNDS_MAX]; /* what is left of each, under the device's lock */
    audio_device microphone;
    Uint64 microphone_retry_ms; /* None is opened before this time. */
};

/* Translates an event. Returns false if the Guide has no use for it. */
bool playlog_sdl_translate(const playlog_sdl *adapter, const SDL_Event *event,
                           struct translation *translation);
/* Returns the press of this control if it is held, or NULL. */
const struct translation *playlog_sdl_find_held(const playlog_sdl *adapter,
                                                const playlog_input *input);
bool playlog_sdl_is_from_joystick(const playlog_input *input, SDL_JoystickID id);

/* Queues all of SDL's events, and returns false if SDL_QUIT was among them. */
bool playlog_sdl_take_events(playlog_sdl *adapter);
void playlog_sdl_restore_settings(playlog_sdl *adapter);

/* These open a controller for a free player, close a player's, and find a controller's player. */
void playlog_sdl_assign_controller(playlog_sdl *adapter, controller_device device,
                                   SDL_JoystickID id);
void playlog_sdl_close_controller(playlog_sdl *adapter, int32_t player);
int32_t playlog_sdl_player_of(const playlog_sdl *adapter, SDL_JoystickID id);

/* Notes an event that the game gets, for the calls that report the state of the controls. */
void playlog_sdl_note_seen(playlog_sdl *adapter, const SDL_Event *event);

/* These follow the size of the window in pixels: the pointers, and the input method's list. */
struct pointer_space playlog_sdl_window_space(SDL_Window *window, SDL_Point pixels);
void playlog_sdl_place_candidates(playlog_sdl *adapter, SDL_Point pixels);

/* These free the Guide's texture, and draw and present one frame while the game waits. */
void playlog_sdl_drop_texture(playlog_sdl *adapter);
void playlog_sdl_present_modal(void *adapter);

/* Writes the next samples of voice and of the Guide's sounds. The device is locked meanwhile. */
void playlog_sdl_mix(playlog_sdl *adapter, int16_t *samples, uint32_t count);

/* Opens or closes the microphone, as voice wants it. */
void playlog_sdl_follow_microphone(playlog_sdl *adapter);

/*
 * Each version of SDL has its own form of the rest.
 */

/* Calls playlog_sdl_assign_controller() for each controller that is plugged in. */
void playlog_sdl_assign_controllers(playlog_sdl *adapter);

/* Returns whether the event is input that the Guide has no use for, and that needs no release. */
bool playlog_sdl_is_stray_input(Uint32 type);

/* These see to what an event points to: if the game will not get it, and until the game has. */
void playlog_sdl_discard_event(const SDL_Event *event);
void playlog_sdl_keep_event(playlog_sdl *adapter, SDL_Event *event);
void playlog_sdl_free_copies(playlog_sdl *adapter);

/* Applying settings changes only those that differ. */
struct input_settings playlog_sdl_read_settings(SDL_Window *window);
void playlog_sdl_apply_settings(SDL_Window *window, struct input_settings settings);

/* Opens and starts the default speakers, or the microphone. Gives zero if that fails. */
audio_device playlog_sdl_open_audio(playlog_sdl *adapter, bool is_microphone);

/* Runs `step` with the window as the renderer's target, and then puts the game's target back. */
playlog_result playlog_sdl_on_window(playlog_sdl *adapter, playlog_result step(playlog_sdl *));

/* Draws with the adapter's texture in the window's pixels, whatever view the game has set. */
bool playlog_sdl_render(playlog_sdl *adapter, const playlog_frame *frame, SDL_Point pixels);

#endif
