/**
 * @file The Guide: its screens, and the three ways in which it meets a game: input, a draw list and
 * sounds. With SDL2, playlog/sdl2.h does those three for you.
 */
#ifndef PLAYLOG_GUIDE_H
#define PLAYLOG_GUIDE_H

#include <playlog/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Screens. One is up at a time: each call that shows one fails with PLAYLOG_GUIDE_VISIBLE while
 * another is, and with PLAYLOG_OUT_OF_RANGE for a player outside 0 to 3.
 */

/** Whether a screen is up. A game pauses then. Toasts do not count. */
PLAYLOG_API bool playlog_guide_is_visible(const playlog_client *client);

/**
 * Lets 1, 2 or 4 players each pick or create a profile, or with a service sign an account in. With
 * `online_only` they may also be guests of the first account. Listeners hear of each sign-in.
 *
 * A lone player is not asked: with one pane, one local profile and no sign-in yet in this session,
 * it signs that profile in, and shows nothing.
 *
 * Errors: PLAYLOG_NOT_AVAILABLE (`online_only` with no service).
 */
PLAYLOG_API playlog_result playlog_show_sign_in(playlog_client *client, uint32_t panes,
                                                bool online_only);

/**
 * Opens the system Guide at a page.
 *
 * Errors: PLAYLOG_SIGNED_OUT (nobody is that player); PLAYLOG_NOT_AVAILABLE (the page needs an
 *   account); PLAYLOG_NO_PRIVILEGE (the marketplace, for a gamer who may not purchase).
 */
PLAYLOG_API playlog_result playlog_show_page(playlog_client *client, int32_t player,
                                             playlog_guide_page page);

/**
 * Open the system Guide at another gamer: their card, a friend request to them, or a review.
 *
 * Errors: PLAYLOG_NOT_AVAILABLE (the player is not an account); PLAYLOG_NO_PRIVILEGE (another's
 *   card, for a player who may not view profiles).
 */
PLAYLOG_API playlog_result playlog_show_gamer_card(playlog_client *client, int32_t player,
                                                   const char *gamertag);
PLAYLOG_API playlog_result playlog_show_friend_request(playlog_client *client, int32_t player,
                                                       const char *gamertag);
PLAYLOG_API playlog_result playlog_show_player_review(playlog_client *client, int32_t player,
                                                      const char *gamertag);

/**
 * Lets the player write a message that starts as `text`, which may be NULL, to at most 100
 * gamertags. With none, the Guide asks for one. Neither they nor the text are recorded.
 *
 * Errors: PLAYLOG_NOT_AVAILABLE (the player is not an account); PLAYLOG_NO_PRIVILEGE.
 */
PLAYLOG_API playlog_result playlog_show_compose(playlog_client *client, int32_t player,
                                                const char *text, const char *const *gamertags,
                                                uint32_t count);

/**
 * Lets the player invite friends to their online match, and offers these gamertags first, if there
 * are any.
 *
 * Errors: as playlog_show_compose(); PLAYLOG_INVALID_OPERATION (the player is in no online match).
 */
PLAYLOG_API playlog_result playlog_show_game_invite(playlog_client *client, int32_t player,
                                                    const char *const *gamertags, uint32_t count);

/**
 * Keeps an invitation to a match from opening the Guide for so long, and at most two minutes. A
 * delay that is running stays as it is.
 */
PLAYLOG_API playlog_result playlog_delay_notifications(playlog_client *client,
                                                       uint32_t milliseconds);

/** Takes down whatever is up, if anything. A message box or keyboard completes as cancelled. */
PLAYLOG_API playlog_result playlog_guide_close(playlog_client *client);

/** The longest text of a dialog, and of an answer, in UTF-16 code units as XNA counts. */
#define PLAYLOG_DIALOG_TEXT_MAX 255
#define PLAYLOG_ANSWER_SIZE (3 * PLAYLOG_DIALOG_TEXT_MAX + 1)

/** What a replay answers in place of a password or a private text, which is never recorded. */
#define PLAYLOG_PASSWORD_PLACEHOLDER "********"

/** The `object` of a dialog's completion. */
typedef struct playlog_answer {
    bool cancelled;
    int32_t button;                 /**< -1 for a keyboard, or if cancelled. */
    char text[PLAYLOG_ANSWER_SIZE]; /**< Empty for a message box, or if cancelled. */
} playlog_answer;

typedef enum playlog_icon {
    PLAYLOG_ICON_NONE = 0,
    PLAYLOG_ICON_ERROR = 1,
    PLAYLOG_ICON_WARNING = 2,
    PLAYLOG_ICON_ALERT = 3
} playlog_icon;

/** No text may be empty. */
typedef struct playlog_message_box {
    size_t size; /**< Set to sizeof(playlog_message_box). */
    int32_t player;
    const char *title;
    const char *text;
    const char *buttons[3]; /**< One to three; the rest are NULL. */
    int32_t focus;          /**< The button that starts with the focus. */
    playlog_icon icon;
} playlog_message_box;

/** A text that is NULL is empty. */
typedef struct playlog_keyboard {
    size_t size; /**< Set to sizeof(playlog_keyboard). */
    int32_t player;
    const char *title;
    const char *description;
    const char *text; /**< What the field starts with. */
    bool is_password; /**< The text is masked, and nothing of it is recorded. */
    bool is_private;  /**< The text is shown, but nothing of it is recorded. */
} playlog_keyboard;

/**
 * Ask the player. The blocking forms, and playlog_wait() on the others, run modal frames until the
 * answer comes.
 *
 * Errors: PLAYLOG_OUT_OF_RANGE (focus, icon); PLAYLOG_INVALID_OPERATION if it must wait and there
 *   is no modal frame. An operation is then still open.
 */
PLAYLOG_API playlog_result playlog_show_message_box(playlog_client *client,
                                                    const playlog_message_box *box,
                                                    playlog_answer *answer);
PLAYLOG_API playlog_result playlog_begin_message_box(playlog_client *client,
                                                     const playlog_message_box *box,
                                                     playlog_callback *done, void *user,
                                                     playlog_operation *operation);
PLAYLOG_API playlog_result playlog_show_keyboard(playlog_client *client,
                                                 const playlog_keyboard *keyboard,
                                                 playlog_answer *answer);
PLAYLOG_API playlog_result playlog_begin_keyboard(playlog_client *client,
                                                  const playlog_keyboard *keyboard,
                                                  playlog_callback *done, void *user,
                                                  playlog_operation *operation);

/**
 * One frame while the game waits for an answer: pass input to the Guide, draw it over the frozen
 * game, present, and pace. Returning false cancels the dialog, as when the window is closed.
 * A replay runs fewer of these frames, so use no other part of playlog in one.
 */
typedef bool playlog_modal_frame(playlog_client *client, void *user);

/** `frame` may be NULL. */
PLAYLOG_API playlog_result playlog_guide_set_modal_frame(playlog_client *client,
                                                         playlog_modal_frame *frame, void *user);

typedef enum playlog_toast_position {
    PLAYLOG_TOP_LEFT = 0,
    PLAYLOG_TOP_CENTER = 1,
    PLAYLOG_TOP_RIGHT = 2,
    PLAYLOG_CENTER_LEFT = 3,
    PLAYLOG_CENTER = 4,
    PLAYLOG_CENTER_RIGHT = 5,
    PLAYLOG_BOTTOM_LEFT = 6,
    PLAYLOG_BOTTOM_CENTER = 7, /**< The default. */
    PLAYLOG_BOTTOM_RIGHT = 8
} playlog_toast_position;

/** Errors: PLAYLOG_OUT_OF_RANGE. */
PLAYLOG_API playlog_result playlog_guide_set_toast_position(playlog_client *client,
                                                            playlog_toast_position position);

/** Where toasts appear now. */
PLAYLOG_API playlog_toast_position playlog_guide_toast_position(const playlog_client *client);

/** Variables also set the first three (docs/guide.md), and the player sets sounds and motion. */
typedef enum playlog_guide_switch {
    PLAYLOG_NO_GUIDE_BUTTON = 1 << 0, /**< Home and the Guide button belong to the game. */
    PLAYLOG_NO_SOUNDS = 1 << 1,
    PLAYLOG_REDUCED_MOTION = 1 << 2,
    /** The Guide does not open by itself to offer a crash report, or to show a report's files. */
    PLAYLOG_NO_REPORT_PROMPT = 1 << 3
} playlog_guide_switch;

/** Replaces the game's own playlog_guide_switch bits. Others are ignored. */
PLAYLOG_API playlog_result playlog_guide_set_switches(playlog_client *client, uint32_t switches);

/*
 * Input. Pass all of it to the Guide first, whether it is up or not.
 */

typedef enum playlog_device {
    PLAYLOG_DEVICE_KEYBOARD = 0,
    PLAYLOG_DEVICE_MOUSE = 1,
    PLAYLOG_DEVICE_PAD = 2,
    PLAYLOG_DEVICE_TOUCH = 3
} playlog_device;

/** What a control means to the Guide. */
typedef enum playlog_key {
    PLAYLOG_KEY_OTHER = 0,
    PLAYLOG_KEY_UP = 1,
    PLAYLOG_KEY_DOWN = 2,
    PLAYLOG_KEY_LEFT = 3,
    PLAYLOG_KEY_RIGHT = 4,
    PLAYLOG_KEY_ENTER = 5,
    PLAYLOG_KEY_ESCAPE = 6,
    PLAYLOG_KEY_SPACE = 7,
    PLAYLOG_KEY_TAB = 8,
    PLAYLOG_KEY_BACKSPACE = 9,
    PLAYLOG_KEY_DELETE = 10,
    PLAYLOG_KEY_HOME = 11,
    PLAYLOG_KEY_END = 12,
    PLAYLOG_KEY_PAGE_UP = 13,
    PLAYLOG_KEY_PAGE_DOWN = 14,
    PLAYLOG_KEY_V = 15, /**< Push to talk. The game sees it too. */

    PLAYLOG_PAD_UP = 20, /**< The directional pad, or the left stick. */
    PLAYLOG_PAD_DOWN = 21,
    PLAYLOG_PAD_LEFT = 22,
    PLAYLOG_PAD_RIGHT = 23,
    PLAYLOG_PAD_A = 24,
    PLAYLOG_PAD_B = 25,
    PLAYLOG_PAD_X = 26,
    PLAYLOG_PAD_Y = 27,
    PLAYLOG_PAD_LEFT_SHOULDER = 28,
    PLAYLOG_PAD_RIGHT_SHOULDER = 29,
    PLAYLOG_PAD_LEFT_TRIGGER = 30,
    PLAYLOG_PAD_RIGHT_TRIGGER = 31,
    PLAYLOG_PAD_START = 32,
    PLAYLOG_PAD_BACK = 33,
    PLAYLOG_PAD_GUIDE = 34,
    PLAYLOG_PAD_LEFT_STICK = 35, /**< Pressed in: push to talk. The game sees it too. */

    PLAYLOG_POINTER_PRIMARY = 40,  /**< The left mouse button, or a finger. */
    PLAYLOG_POINTER_SECONDARY = 41 /**< The right mouse button: back. */
} playlog_key;

typedef enum playlog_input_kind {
    /** A control is down. Saying so again is no new press, unless its `key` has changed. */
    PLAYLOG_INPUT_PRESS = 0,
    PLAYLOG_INPUT_RELEASE = 1,
    PLAYLOG_INPUT_TEXT = 2, /**< `text` was typed or pasted. */
    PLAYLOG_INPUT_MOVE = 3, /**< The mouse is at `x`, `y`. */
    /** The wheel turned by `y` notches; positive is away from the user. */
    PLAYLOG_INPUT_SCROLL = 4,
    /**
     * An input method is composing `text`, with its caret after `control` code points. The field
     * shows that until the next composition, which may be empty, or the next text.
     */
    PLAYLOG_INPUT_COMPOSITION = 5
} playlog_input_kind;

typedef struct playlog_input {
    playlog_input_kind kind;
    playlog_device device;
    playlog_key key;
    int32_t player;   /**< Whose controller it is, 0 to 3. */
    uint64_t control; /**< Any number that tells the device's keys, sticks or fingers apart. */
    float x; /**< Also where a pointer is pressed, in the pixels of playlog_guide_draw(). */
    float y;
    const char *text;
} playlog_input;

/**
 * Returns whether the game may see this input too. It may not while the Guide is up, nor a control
 * that has been held since then, nor the text of such a key. The Guide acts on it in the next
 * playlog_update(), and repeats held keys itself.
 */
PLAYLOG_API bool playlog_guide_input(playlog_client *client, const playlog_input *input);

/**
 * Once the Guide is up, gives each control that the game last saw pressed, as a release for the
 * game to act on. Call it each frame until it returns false.
 */
PLAYLOG_API bool playlog_guide_next_release(playlog_client *client, playlog_input *release);

/** Whether a text field has the focus, so that the system's text input should be on. */
PLAYLOG_API bool playlog_guide_wants_text(const playlog_client *client);

/*
 * Drawing. Both calls read a title's fonts and pictures from the disk when they are first shown.
 * What they hand over is borrowed until the next call of either.
 * Errors: PLAYLOG_OUT_OF_RANGE (a side is not 1 to 16,384); PLAYLOG_NOT_SUPPORTED (built without
 *   the Guide's renderer).
 */

typedef struct playlog_vertex {
    float x; /**< In pixels from the top left. */
    float y;
    uint8_t color[4]; /**< RGBA, which multiplies the texture's. */
    float u;          /**< 0 to 1, from the texture's top left. */
    float v;
} playlog_vertex;

typedef struct playlog_rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} playlog_rect;

/**
 * One draw call: triangles that are already clipped, over one square texture. All colours are sRGB
 * with straight alpha, for the blend (source alpha, one minus source alpha).
 */
typedef struct playlog_frame {
    const playlog_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; /**< Three a triangle. */
    uint32_t index_count;    /**< 0 while there is nothing to show. */
    const uint8_t *texture;  /**< RGBA, in rows of `texture_size` pixels. */
    uint32_t texture_size;   /**< It can change with the screen's size. */
    playlog_rect stale;      /**< Upload this part of the texture first; often it is empty. */
} playlog_frame;

/**
 * Call once a frame, with the screen's size in pixels. While nothing shows, it does nothing. The
 * first frame that shows reads the title's fonts from the disk.
 */
PLAYLOG_API playlog_result playlog_guide_draw(playlog_client *client, uint32_t width,
                                              uint32_t height, const playlog_frame **frame);

/**
 * Gives where a field's caret was last drawn, in pixels, so that an input method can list its
 * candidates beside it. Returns false if no field is shown.
 */
PLAYLOG_API bool playlog_guide_caret(const playlog_client *client, playlog_rect *caret);

/** Makes all of the texture stale in the next frame, as after a lost device. */
PLAYLOG_API void playlog_guide_forget_texture(playlog_client *client);

typedef struct playlog_image {
    const uint8_t *pixels; /**< RGBA with straight alpha, from the top; NULL if nothing shows. */
    uint32_t width;
    uint32_t height;
    bool changed; /**< Since the last call. */
} playlog_image;

/** In place of playlog_guide_draw(): the same frame as one picture to lay over the game. */
PLAYLOG_API playlog_result playlog_guide_draw_image(playlog_client *client, uint32_t width,
                                                    uint32_t height, const playlog_image **image);

/*
 * Sound.
 */

#define PLAYLOG_SAMPLE_RATE 48000

/** Mono. The samples last as long as the client, and any thread may read them. */
typedef struct playlog_sound {
    const int16_t *samples;
    uint32_t count;
} playlog_sound;

/** Gives the next sound that should start now. Call it each frame until it returns false. */
PLAYLOG_API bool playlog_guide_next_sound(playlog_client *client, playlog_sound *sound);

#ifdef __cplusplus
}
#endif

#endif
