/*
 * The Guide as a part of the session: a pure fold of the calls that show a screen and of the
 * player's actions. It knows nothing of pixels, so a recording means the same at any size.
 */
#ifndef GUIDE_SCREENS_GUIDE_H
#define GUIDE_SCREENS_GUIDE_H

#include "engine/views/views.h"
#include "guide/screens/editor.h"
#include "guide/screens/errand.h"
#include "guide/screens/list.h"
#include "guide/screens/subject.h"
#include "guide/screens/toasts.h"

/* A click names what it hit: one of these, plus a number. Without a click the target is 0. */
enum {
    TARGET_ROW = 1,
    TARGET_RAIL = 1 << 16,
    TARGET_PANE = 1 << 17, /* times the pane's number from 1, plus the target of a row */
};

enum {
    BUTTONS_MAX = 3
};

struct message_box {
    struct line title;
    struct line text;
    struct line buttons[BUTTONS_MAX];
    uint32_t button_count;
    uint32_t focus;
    playlog_icon icon;
};

struct keyboard {
    struct line title;
    struct line description;
    struct editor editor; /* It stays empty for a password. */
    bool is_password;
};

struct sign_in {
    uint32_t first_player;
    uint32_t pane_count;
    uint32_t active; /* the pane that the keyboard, and a pad with no pane of its own, moves */
    struct list lists[PLAYLOG_PLAYERS_MAX];
    bool is_naming; /* a new profile, for the active pane */
    bool offers_guests;
};

/* Those on everyone's rail come first, and are numbered as playlog_guide_page. */
enum page_id {
    PAGE_HOME,
    PAGE_ACHIEVEMENTS,
    PAGE_LEADERBOARDS,
    PAGE_GAME_CONTENT,
    PAGE_SETTINGS,
    RAIL_PAGES,
    PAGE_ACHIEVEMENT = RAIL_PAGES,
    PAGE_PORTRAIT,
    PAGE_GAME_DEFAULTS,
    PAGE_FRIENDS, /* This and the next three are on an account's rail. */
    PAGE_PARTY,
    PAGE_MESSAGES,
    PAGE_RECENT_PLAYERS,
    PAGE_GAME_INVITE,
    PAGE_PARTY_MATCHES,
    PAGE_CARD, /* This and the next two are in the order of gamer_purpose. */
    PAGE_FRIEND_REQUEST,
    PAGE_REVIEW,
    PAGE_UNFRIEND, /* This and the next ask whether the player means it. */
    PAGE_BLOCK,
    PAGE_MESSAGE,
    PAGE_INVITATION,
    PAGE_COUNT,
};

enum gamer_purpose {
    PURPOSE_CARD,
    PURPOSE_FRIEND_REQUEST,
    PURPOSE_REVIEW,
    PURPOSE_COUNT,
};

/* What a screen asks for in a field that only the host has. */
enum question_id {
    QUESTION_NONE,
    QUESTION_USERNAME,
    QUESTION_PASSWORD,
    QUESTION_FRIEND,
    QUESTION_INVITEE,
    QUESTION_RECIPIENT,
    QUESTION_MESSAGE,
    QUESTION_COUNT,
};

enum {
    LAYOUTS_PER_OPENING = PAGE_COUNT + QUESTION_COUNT,
    GAMERTAG_BYTES_MAX = 32,
    TRAIL_MAX = 3, /* as in Messages, a message, its sender's card */
};

struct page_place {
    enum page_id page;
    struct list list;
    uint64_t focus_key; /* of the row that has the focus, on a page whose rows come and go */
};

struct board_choice {
    bool is_set;
    int32_t mode;
    char key[PLAYLOG_KEY_MAX + 1];
};

enum report_state {
    REPORT_NONE,
    REPORT_SAVED,
    REPORT_FAILED,
};

struct system_guide {
    struct page_place place;
    struct page_place trail[TRAIL_MAX]; /* the way here, from a page of the rail's */
    uint32_t depth;                     /* 0 on such a page */
    bool is_on_rail;
    struct board_choice board; /* the first, unless it is set */
    bool has_left_player;      /* The board is shown from `board_start`, not around the player. */
    uint32_t board_start;
    enum report_state report;
    struct line report_name;

    bool has_asked_for_boards;
    bool has_board_rows; /* The server's latest rows are those of `board`. */
    uint64_t board_call; /* the sequence number of this screen's last read */
    bool is_visit; /* It was opened for this page or question, and closes when that is left. */
    struct subject subject;
    uint32_t recipients; /* of a message or of invitations, if the game named them */
};

enum screen_kind {
    SCREEN_NONE,
    SCREEN_MESSAGE_BOX,
    SCREEN_KEYBOARD,
    SCREEN_SIGN_IN,
    SCREEN_SYSTEM,
};

struct screen {
    enum screen_kind kind;
    uint32_t player;
    enum question_id question;
    struct errand errand;
    union {
        struct message_box box;
        struct keyboard keyboard;
        struct sign_in sign_in;
        struct system_guide system;
    };
};

enum cue {
    CUE_NONE,
    CUE_MOVE,
    CUE_ACCEPT,
    CUE_BACK,
    CUE_REFUSE,
    CUE_TYPE,
    CUE_OPEN,
    CUE_CLOSE,
    CUE_NOTICE,
    CUE_UNLOCK,
    CUE_COUNT,
};

/* What an action asks the host to do. It does so by ordinary calls, which are recorded as such. */
enum wish {
    WISH_NONE,
    WISH_SIGN_IN,     /* the roster's profile number `value` */
    WISH_NEW_PROFILE, /* under the name that only the host knows */
    WISH_SIGN_OUT,
    WISH_SETTING,
    WISH_PURCHASE,
    WISH_REPORT,

    /* With a service. They are about what has just been typed, or else the screen's subject. */
    WISH_KEEP_USERNAME,
    WISH_SIGN_IN_ACCOUNT,
    WISH_SIGN_IN_GUEST,
    WISH_ACT, /* `act`; a status or a zone is the number `value` */
    WISH_BEFRIEND_TYPED,
    WISH_ADDRESS_TYPED,
    WISH_ADDRESS_SUBJECT,
    WISH_SEND_MESSAGE,
    WISH_MARK_READ,
    WISH_READ_CARD,
    WISH_INVITE_SUBJECT,
    WISH_INVITE_TYPED,
    WISH_INVITE_RECIPIENTS,
    WISH_JOIN_MATCH,
    WISH_ACCEPT_INVITATION,
    WISH_DISMISS_INVITATION,
    WISH_LIST_BOARDS, /* and then read one */
    WISH_READ_BOARD,
};

struct reaction {
    enum cue cue;
    enum guide_action meaning; /* if set, it is recorded in place of the action */
    enum wish wish;
    uint32_t player;
    enum profile_setting setting;
    playlog_social_action act;
    uint32_t value;
    bool closes;
    bool cancels;
};

/* The latest invitation to a match, until the host has found a time to show it. */
struct prompt_due {
    uint32_t seat; /* 0 if there is none */
    struct subject invitation;
};

struct guide {
    struct screen screen; /* After a dialog has closed, it still has the answer. */
    bool uses_pad;
    struct reaction reaction; /* to the latest of the Guide's events */
    uint32_t openings;        /* of screens, ever */
    struct toasts toasts;
    struct prompt_due prompt;
    struct line game_version;
    struct line language;
};

/* One action on its way through a screen. */
struct turn {
    struct screen *screen;
    struct viewer viewer;
    const struct guide_action_event *action;
    struct reaction reaction;
};

struct viewer guide_viewer(struct session *session);

/* Applies an action to the session's screen, or to a copy of it. */
struct reaction screen_act(struct screen *screen, struct session *session,
                           const struct guide_action_event *action);

/* A password, a name or a message is being typed. The host has that field, and records none of it.
 */
bool screen_hides_typing(const struct screen *screen);

static inline bool screen_has_field(const struct screen *screen)
{
    return screen->kind == SCREEN_KEYBOARD || screen_hides_typing(screen);
}

/* An invitation has opened the Guide, and is what it shows. */
static inline bool screen_is_prompt(const struct screen *screen)
{
    return screen->kind == SCREEN_SYSTEM && screen->system.is_visit &&
           screen->system.place.page == PAGE_INVITATION;
}

/* It changes whenever what can be clicked changes its meaning. */
uint32_t guide_layout_id(const struct guide *guide);

/* The seat of whoever is this player; NULL if nobody is. */
static inline const struct seat *player_seat(const struct session *session, uint32_t player)
{
    return session_seat(session, session->players[player]);
}

/* The lowest player who is signed in; 0 if nobody is. */
uint32_t first_gamers_player(const struct session *session);

/* Whether the seat is in an online match, to which it could invite. */
bool is_in_online_match(const struct session *session, uint32_t seat);

/* Whether it could be an account's. */
bool fits_gamertag(struct span text);

/* Whether the host's field may be confirmed. */
bool fits_question(enum question_id question, const struct editor *field);

enum cue cue_of_edit(enum edit_outcome outcome);

#endif
