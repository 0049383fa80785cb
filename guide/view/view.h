/* The view turns the Guide's state into triangles. It records nothing and changes no state. */
#ifndef GUIDE_VIEW_VIEW_H
#define GUIDE_VIEW_VIEW_H

#include "guide/answers.h"
#include "guide/screens/sign_in.h"
#include "io/error.h"
#include "io/file.h"

enum {
    SCREEN_SIDE_MAX = 16384
};

/* This is a picture from the server. It has no bytes unless it has come. */
struct served_picture {
    uint32_t number; /* Each picture has its own. */
    struct span png;
};

/* These fetch what the account in `seat` may see. The bytes last for the frame. */
struct picture_source {
    playlog_client *client;
    struct served_picture (*of_hash)(playlog_client *client, uint32_t seat, struct span hash);
    struct served_picture (*of_gamer)(playlog_client *client, uint32_t seat, struct span gamertag);
    struct span (*name_of_gamer)(playlog_client *client, uint32_t seat, struct span gamertag);
    /* It returns false while the answer is awaited. With no answer, `avatar` stays as it is. */
    bool (*avatar_of_gamer)(playlog_client *client, uint32_t seat, struct span gamertag,
                            struct avatar *avatar);
};

/* An input method is putting this text together. It is not yet part of the field. */
struct composition {
    struct dialog_text text;
    uint32_t caret; /* in bytes */
};

struct ban;

enum {
    CODE_SIZE = 48
};

/* What the pages about accounts show, and no recording may hold. An empty text is not known. */
struct account_texts {
    struct form_answers answers;
    char kept[KEPT_ACCOUNTS_MAX][PLAYLOG_GAMERTAG_SIZE];
    char username[PLAYLOG_USERNAME_MAX + 1];
    char codes[PLAYLOG_RECOVERY_CODES][CODE_SIZE];
    uint32_t code_age_seconds;
    enum report_state saving; /* of the file that the open page has been asked for */
    struct path file;
};

/* A scene says what to draw. All but the first three members may be zero. */
struct scene {
    struct session *session;
    uint32_t width;
    uint32_t height;

    const struct toast *toast;
    const struct editor *private_field; /* while the screen hides typing */
    const struct composition *composition;
    const struct message_texts *texts; /* of the inbox; NULL shows placeholders */
    const struct ban *ban;             /* the terms of the latest, if they are known */
    const char *recipient;             /* the first of the message that is being written */
    const char *store;                 /* where bug reports go */
    const struct account_texts *account;
    struct picture_source pictures;
    bool is_texture_lost; /* The game needs the whole texture again. */
    bool shows_password;
    bool uses_pad;
    bool has_keyboard;         /* The player needs no keys on the screen. */
    bool has_own_talk_control; /* The game has chosen the control for push to talk. */
    bool has_pointer;
    float pointer_x;
    float pointer_y;

    bool is_animated;
    float elapsed; /* seconds since the last frame */
    float toast_age;
};

struct view;

/* Loads the fonts and texts. `title_directory` may be empty. If its Guide.json or a font is faulty,
 * `problem` says so, and the view does without. Errors: PLAYLOG_NO_MEMORY, PLAYLOG_NOT_SUPPORTED.
 */
playlog_result view_open(const char *title_directory, struct span language, struct view **opened,
                         playlog_error *problem, playlog_error *error);

/* Frees the view. This and the next four accept NULL. */
void view_close(struct view *view);

/* Returns whether a screen that has closed is still fading out. */
bool view_is_fading(const struct view *view);

/* Returns the action for a click. There is none if the screen has changed since it was drawn. */
struct guide_action_event view_click(const struct view *view, const struct guide *guide, float x,
                                     float y);

/* Returns what a move to the left or right means in what was last drawn, which may be mirrored.
 * Actions are recorded by that meaning, so they replay alike in every language. */
enum guide_action view_orient(const struct view *view, const struct guide *guide,
                              enum guide_action action);

/* Gives the place of the caret, if the screen that is up has been drawn and has a field. */
bool view_caret(const struct view *view, const struct guide *guide, playlog_rect *caret);

/* Returns whether the view can draw a character without the system's fonts. */
bool view_has_character(const struct view *view, struct span character);

/* These turn a scene into triangles, those into pixels, and those into a PNG file, which is
 * appended. A frame or image lasts until the next call. They return false if memory ran out. */
bool view_draw(struct view *view, const struct scene *scene, playlog_frame *frame);
bool view_rasterize(struct view *view, const playlog_frame *frame, playlog_image *image);
bool view_encode(const playlog_image *image, struct buffer *png);

#endif
