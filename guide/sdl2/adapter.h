/*
 * What the adapter's files share. All that they export starts with playlog_, as a game may link
 * them from an archive.
 */
#ifndef GUIDE_SDL2_ADAPTER_H
#define GUIDE_SDL2_ADAPTER_H

#include <playlog/sdl2.h>
#include <playlog/voice.h>

/* From this version on, SDL can report a composition of more than 31 bytes in one event. */
#define HAS_LONG_COMPOSITIONS SDL_VERSION_ATLEAST(2, 0, 22)

enum {
    HELD_MAX = 128,
    QUEUE_MAX = 65536, /* the same as SDL's own limit */
    SOUNDS_MAX = 8,
    AUDIO_BUFFER_SAMPLES = 512, /* A longer buffer would delay voice. */
    NO_PLAYER = -1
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
    Uint8 buttons[SDL_CONTROLLER_BUTTON_MAX];
    Sint16 axes[SDL_CONTROLLER_AXIS_MAX];
};

/* This maps the pointers' coordinates to the pixels of the frame that was last drawn. */
struct pointer_space {
    SDL_FPoint mouse_origin;
    SDL_FPoint mouse_scale;
    SDL_Rect touch_area;
};

/* These are the game's own settings, saved while the Guide is up. */
struct saved_settings {
    bool is_open;
    bool had_text_input;
    bool had_long_compositions;
    SDL_bool had_relative_mouse;
    int cursor_visibility;
};

struct playlog_sdl2 {
    playlog_client *client;
    SDL_Renderer *renderer;
    Uint32 subsystems;

    struct event_queue queue;
    struct translation held[HELD_MAX]; /* whether the game knows of them or not */
    uint32_t held_count;
    bool withholds_text;
    struct saved_settings saved;
    struct controller controllers[PLAYLOG_PLAYERS_MAX];
    Uint8 keys[SDL_NUM_SCANCODES];
    Uint32 mouse_buttons;

    SDL_Texture *texture;
    uint32_t texture_size;
    struct pointer_space pointers;
    SDL_Rect caret; /* as the input method was last told */
    playlog_sdl2_backdrop *backdrop;
    void *backdrop_user;

    SDL_AudioDeviceID audio;
    playlog_sound sounds[SOUNDS_MAX]; /* what is left of each, under the device's lock */
    SDL_AudioDeviceID microphone;
    Uint64 microphone_retry_ms; /* None is opened before this time. */
};

/* Translates an event. Returns false if the Guide has no use for it. */
bool playlog_sdl2_translate(const playlog_sdl2 *adapter, const SDL_Event *event,
                            struct translation *translation);
/* Returns the press of this control if it is held, or NULL. */
const struct translation *playlog_sdl2_find_held(const playlog_sdl2 *adapter,
                                                 const playlog_input *input);
bool playlog_sdl2_is_from_joystick(const playlog_input *input, SDL_JoystickID id);

/* Queues all of SDL's events, and returns false if SDL_QUIT was among them. */
bool playlog_sdl2_take_events(playlog_sdl2 *adapter);
void playlog_sdl2_restore_settings(playlog_sdl2 *adapter);

/* These open new controllers for free players, close a player's, and find a controller's player. */
void playlog_sdl2_assign_controllers(playlog_sdl2 *adapter);
void playlog_sdl2_close_controller(playlog_sdl2 *adapter, int32_t player);
int32_t playlog_sdl2_player_of(const playlog_sdl2 *adapter, SDL_JoystickID id);

/* Notes an event that the game gets, for the calls that report the state of the controls. */
void playlog_sdl2_note_seen(playlog_sdl2 *adapter, const SDL_Event *event);

/* These free the Guide's texture, and draw and present one frame while the game waits. */
void playlog_sdl2_drop_texture(playlog_sdl2 *adapter);
void playlog_sdl2_present_modal(playlog_sdl2 *adapter);

/* Opens the audio device. If that fails, the Guide is silent. */
void playlog_sdl2_open_audio(playlog_sdl2 *adapter);

/* Opens or closes the microphone, as voice wants it. */
void playlog_sdl2_follow_microphone(playlog_sdl2 *adapter);

#endif
