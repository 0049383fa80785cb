/*
 * The Guide as a part of the session: a pure fold of the calls that show a screen and of the
 * player's actions. It knows nothing of pixels, so a recording means the same at any size.
 */
#ifndef GUIDE_SCREENS_GUIDE_H
#define GUIDE_SCREENS_GUIDE_H

#include "engine/views/views.h"
#include "guide/pages.h"
#include "guide/screens/editor.h"
#include "guide/screens/list.h"
#include "guide/screens/pending_call.h"
#include "guide/screens/selection.h"
#include "guide/screens/toasts.h"

/* A click's target is one of these plus a number. Events record it. Other actions have 0. */
enum {
    TARGET_ROW = 1,
    TARGET_SIDEBAR = 1 << 16,
    TARGET_PANE = 1 << 17, /* times the pane's number from 1, plus the target of a row */
};

enum {
    BUTTONS_MAX = 3,
    GAMERTAG_BYTES_MAX = 32,
    BACK_STACK_MAX = 3, /* enough for Messages, a message, and its sender's card */
    LOCAL_PAGES =
        PLAYLOG_PAGE_SETTINGS + 1, /* the playlog_guide_page values that need no account */
};

struct message_box {
    struct dialog_text title;
    struct dialog_text text;
    struct dialog_text buttons[BUTTONS_MAX];
    uint32_t button_count;
    uint32_t focus;
    playlog_icon icon;
    bool tells_of_no_account; /* The box is the Guide's own, and the game awaits no answer. */
};

struct keyboard {
    struct dialog_text title;
    struct dialog_text description;
    struct editor editor; /* It stays empty for a password. */
    bool is_password;
};

struct sign_in {
    uint32_t first_player;
    uint32_t pane_count;
    uint32_t active; /* the pane that the keyboard, and a pad with no pane of its own, moves */
    struct list_position lists[PLAYLOG_PLAYERS_MAX];
    bool offers_guests;
    uint32_t kept_count; /* So many accounts with no password stay on this machine. */
};

/* Events record these numbers. */
enum gamer_purpose {
    PURPOSE_CARD,
    PURPOSE_FRIEND_REQUEST,
    PURPOSE_REVIEW,
    PURPOSE_COUNT,
};

/* A screen asks these in the host's private field, so the answers are never recorded. */
enum question_id {
    QUESTION_NONE,
    QUESTION_PROFILE_NAME,
    QUESTION_USERNAME,
    QUESTION_PASSWORD,
    QUESTION_FRIEND,
    QUESTION_INVITEE,
    QUESTION_RECIPIENT,
    QUESTION_MESSAGE,
    QUESTION_PLAYER_REPORT,
    QUESTION_NEW_NAME,
    QUESTION_DESCRIPTION,
    QUESTION_NEW_GAMERTAG,
    QUESTION_CODE,
    QUESTION_NEW_USERNAME,
    QUESTION_NEW_PASSWORD,
    QUESTION_REPEAT_PASSWORD,
    QUESTION_CURRENT_PASSWORD,
    QUESTION_OWN_GAMERTAG,
    QUESTION_COUNT,
};

/* A form is a series of questions, whose answers go to the server in one call. */
enum form_id {
    FORM_NONE,
    FORM_SIGN_UP,
    FORM_CODE,
    FORM_GAMERTAG,
    FORM_LOGIN,
    FORM_USERNAME,
    FORM_PASSWORD,
    FORM_RECOVERY_CODES,
    FORM_DELETE_ACCOUNT,
    FORM_COUNT,
};

struct form {
    enum form_id id;
    uint32_t player;
    enum page_id page;   /* in the system Guide */
    bool needs_password; /* The server wants the account's current one. */
    bool is_retry;       /* The server has refused one answer, and the others still stand. */
};

#define LAYOUTS_PER_OPENING (PAGE_COUNT + QUESTION_COUNT)

struct page_place {
    enum page_id page;
    struct list_position list;
    uint64_t focus_key; /* of the row that has the focus, on a page whose rows come and go */
};

struct board_choice {
    bool is_set;
    int32_t mode;
    char key[PLAYLOG_KEY_MAX + 1];
};

/* The parts of the Leaderboards page that take the focus, from the top. */
enum board_part {
    BOARD_SELECTOR,
    BOARD_FILTERS,
    BOARD_ROWS,
};

enum board_filter {
    FILTER_EVERYONE,
    FILTER_FRIENDS,
    FILTER_EARLIER,
    FILTER_LATER,
    FILTER_COUNT,
};

/* What the player has chosen to see of a board. Each visit to the page starts from zero. */
struct board_view {
    bool has_left_player; /* The board is shown from `start`, not around the player. */
    bool shows_friends;
    uint32_t start;
    uint32_t seasons_ago;
    enum board_part part;
    enum board_filter filter;
    uint32_t place; /* of the row that has the focus, counted as `start` is */
};

enum {
    AVATAR_UNDO_MAX = 32
};

/* Each visit to the avatar editor starts from zero. */
struct avatar_editor {
    enum avatar_editor_part {
        AVATAR_PART_SECTIONS,
        AVATAR_PART_CHOICES,
        AVATAR_PART_BUTTONS,
    } part;       /* This one has the focus. */
    uint32_t row; /* of the choice that has the focus there */
    uint32_t column;
    uint32_t button;
    uint32_t undo_count;
    struct avatar undo[AVATAR_UNDO_MAX];
};

enum report_state {
    REPORT_NONE,
    REPORT_SAVED,
    REPORT_FAILED,
};

struct system_guide {
    struct page_place place;
    struct page_place back_stack[BACK_STACK_MAX]; /* The first is a page of the sidebar. */
    uint32_t depth;                               /* of the back stack */
    bool is_on_sidebar;                           /* The sidebar has the focus. */
    bool is_direct; /* The Guide was opened for this page or question, and closes with it. */
    struct selection selection;
    uint32_t recipients; /* of a message or of invitations, if the game named them */
    enum report_state report;
    struct dialog_text report_name;
    struct avatar_editor avatar;
    bool has_brought; /* The player has chosen a profile whose progress to bring. */

    struct board_choice board; /* the first, unless it is set */
    struct board_view board_view;
    bool has_asked_for_boards; /* The rows that Home shows have been asked for. */
    bool has_board_rows;       /* The server's latest rows are those of `board`. */
    uint64_t board_call;       /* the sequence number of this screen's last read */
};

/* How far a bug report has got. A zeroed one stands for none. */
struct report_outcome {
    playlog_report_state state;
    playlog_result cause;
    uint32_t name; /* its number in session.report_names */
};

enum report_stage {
    STAGE_OFFERING,
    STAGE_PREPARING,
    STAGE_TELLING,
};

/* The screen that offers to report a session, and then tells what became of the report. */
struct report_screen {
    enum report_stage stage;
    struct session_id session;
    bool is_of_crash;
    bool is_prompt; /* It has opened by itself. */
    uint32_t focus;
    uint32_t sender; /* The player has chosen to send it as this seat's account, or with 0 not. */
    struct report_outcome outcome;
};

enum screen_kind {
    SCREEN_NONE,
    SCREEN_MESSAGE_BOX,
    SCREEN_KEYBOARD,
    SCREEN_SIGN_IN,
    SCREEN_SYSTEM,
    SCREEN_REPORT,
};

struct screen {
    enum screen_kind kind;
    uint32_t player;
    enum question_id question;
    struct pending_call pending_call;
    struct form form;
    union {
        struct message_box box;
        struct keyboard keyboard;
        struct sign_in sign_in;
        struct system_guide system;
        struct report_screen report;
    };
};

enum sound_id {
    SOUND_NONE,
    SOUND_MOVE,
    SOUND_ACCEPT,
    SOUND_BACK,
    SOUND_REFUSE,
    SOUND_TYPE,
    SOUND_OPEN,
    SOUND_CLOSE,
    SOUND_NOTICE,
    SOUND_UNLOCK,
    SOUND_COUNT,
};

/* An action asks the host for an effect. The host makes ordinary calls, which are recorded. */
enum effect_kind {
    EFFECT_NONE,
    EFFECT_SIGN_IN,
    EFFECT_NEW_PROFILE, /* under the name that only the host knows */
    EFFECT_RENAME,      /* to such a name */
    EFFECT_DELETE_PROFILE,
    EFFECT_SIGN_OUT,
    EFFECT_SETTING,
    EFFECT_VOICE_MODE,
    EFFECT_TOGGLE_MUTE,
    EFFECT_AVATAR,
    EFFECT_PURCHASE,
    EFFECT_REPORT,
    EFFECT_SEND_REPORT, /* with the description that only the host knows */
    EFFECT_KEEP_USERNAME,
    EFFECT_SIGN_IN_ACCOUNT,
    EFFECT_SIGN_IN_GUEST,
    EFFECT_LIST_WAYS_IN,
    EFFECT_SIGN_IN_KEPT,
    EFFECT_ANSWER, /* The host keeps an answer to a form, and after the last makes the call. */
    EFFECT_READ_ACCOUNT,
    EFFECT_MAKE_LINK_CODE,
    EFFECT_SAVE_CODES,
    EFFECT_END_SIGN_IN,
    EFFECT_EXPORT,
    EFFECT_BRING,
    EFFECT_DECLINE_BRINGING,
    EFFECT_SOCIAL,
    EFFECT_SET_RECIPIENT,
    EFFECT_SEND_MESSAGE,
    EFFECT_REPORT_PLAYER, /* for the conduct that has the focus */
    EFFECT_READ_CARD,
    EFFECT_INVITE,
    EFFECT_INVITE_RECIPIENTS,
    EFFECT_JOIN_MATCH,
    EFFECT_ACCEPT_INVITATION,
    EFFECT_DISMISS_INVITATION,
    EFFECT_LIST_BOARDS, /* and then read one */
    EFFECT_READ_BOARD,
    EFFECT_READ_ACHIEVEMENTS,
};

struct effect {
    enum effect_kind kind;
    bool is_typed; /* It is about the gamertag that was typed, not about the selection. */
    union {
        uint32_t profile; /* EFFECT_SIGN_IN: a number in the roster */
        uint32_t kept;    /* EFFECT_SIGN_IN_KEPT: a number in the host's list */
        gamer_id source;  /* EFFECT_BRING */
        struct {
            enum question_id question;
            bool is_last;
        } answer;              /* EFFECT_ANSWER */
        uint32_t voice_mode;   /* EFFECT_VOICE_MODE */
        playlog_member member; /* EFFECT_TOGGLE_MUTE */
        struct avatar avatar;  /* EFFECT_AVATAR */
        struct {
            enum profile_setting id;
            uint32_t value;
        } setting; /* EFFECT_SETTING */
        struct {
            playlog_social_action action;
            uint32_t choice; /* the number of a status or a zone */
        } social;            /* EFFECT_SOCIAL */
    };
};

struct reaction {
    enum sound_id sound;
    enum guide_action meaning; /* If it is set, it is recorded in place of the action. */
    struct effect effect;
    uint32_t player; /* for whom the effect is carried out */
    bool closes;
    bool cancels;
};

/* This holds the latest invitation to a match, until the host finds a time to show it. */
struct prompt_due {
    uint32_t seat; /* 0 if there is none */
    struct selection invitation;
};

/* These wait likewise: the latest crash, and the latest report that has not been sent. */
struct reports_due {
    bool has_crash;
    struct session_id crash;
    struct report_outcome outcome;
};

struct guide {
    struct screen screen; /* After a dialog has closed, it still has the answer. */
    bool uses_pad;
    uint64_t hidden;          /* The title hides these pages and settings. */
    struct reaction reaction; /* to the latest of the Guide's events */
    uint32_t openings;        /* how many screens have been opened */
    struct toasts toasts;
    struct prompt_due prompt;
    struct reports_due reports;
    uint32_t offers_due; /* A bit for each player whose account may be offered to bring progress. */
    bool has_checked_sign_up;
    playlog_result sign_up_outcome; /* of the latest check */
    struct dialog_text game_version;
    struct dialog_text language;
};

/* A screen handles an action with this, and fills in the reaction. */
struct action_context {
    struct screen *screen;
    struct viewer viewer;
    const struct guide_action_event *action;
    struct reaction reaction;
};

/* Returns what the views need to read the session in the Guide's language. */
struct viewer guide_viewer(struct session *session);

/* Applies an action to the session's screen, or to a copy of it. */
struct reaction screen_act(struct screen *screen, struct session *session,
                           const struct guide_action_event *action);

/* Returns whether the player is typing into the host's private field, which is never recorded. */
bool screen_hides_typing(const struct screen *screen);

static inline bool screen_has_field(const struct screen *screen)
{
    return screen->kind == SCREEN_KEYBOARD || screen_hides_typing(screen);
}

/* Returns whether the Guide has opened by itself, and still shows what for. */
static inline bool screen_is_prompt(const struct screen *screen)
{
    if (screen->kind == SCREEN_REPORT) return screen->report.is_prompt;
    return screen->kind == SCREEN_SYSTEM && screen->system.is_direct &&
           (screen->system.place.page == PAGE_INVITATION ||
            screen->system.place.page == PAGE_BRING);
}

/* Returns a number that changes whenever the targets of clicks change their meaning. */
uint32_t guide_layout_id(const struct guide *guide);

/* Returns the seat of whoever is this player, or NULL. */
static inline const struct seat *player_seat(const struct session *session, uint32_t player)
{
    return session_seat(session, session->players[player]);
}

/* Returns whether the gamertags on this seat's pages are those of local profiles. */
static inline bool seat_sees_profiles(const struct session *session, uint32_t seat)
{
    const struct seat *taken = session_seat(session, seat);
    return !session->remote || (taken && taken->kind == SEAT_PROFILE);
}

/* Returns the lowest player who is signed in, or 0 if nobody is. */
uint32_t first_gamers_player(const struct session *session);

/* Returns whether the seat is in an online match, to which it could invite. */
bool is_in_online_match(const struct session *session, uint32_t seat);

static inline bool asks_for_name(enum question_id question)
{
    return question == QUESTION_PROFILE_NAME || question == QUESTION_NEW_NAME;
}

/* Returns whether an account could have this gamertag. */
bool fits_gamertag(struct span text);

/* Returns the sound that an edit makes. */
enum sound_id sound_of_edit(enum edit_outcome outcome);

/* Counts the buttons as far as the last that has a text. There is at least one. */
uint32_t message_box_buttons(const struct guide_message_box_event *call);

/* Moves the focus among a column of buttons, if the action is a step or a click. */
void buttons_move_focus(struct action_context *context, uint32_t *focus, uint32_t count);

/* These make the screens of the two dialogs, and apply an action to them. */
struct screen message_box_screen(const struct guide_message_box_event *call);

/* Returns the box that a port from XNA gets in place of a screen that needs an account. */
struct screen no_account_screen(uint32_t player);
struct screen keyboard_screen(const struct guide_keyboard_event *call);
void message_box_act(struct action_context *context);
void keyboard_act(struct action_context *context);

/* Sums up a dialog's answer, so that a replay can tell if the game was given another. */
uint32_t dialog_checksum(const struct screen *screen);

#endif
