/*
 * The side of the Guide that is not recorded: raw input, the typing of secrets, time, the picture
 * and the sounds. It turns input into actions, and carries out what those ask for.
 */
#ifndef GUIDE_HOST_HOST_H
#define GUIDE_HOST_HOST_H

#include "engine/client/client.h"
#include "guide/host/controls.h"
#include "guide/host/pictures.h"
#include "guide/host/sounds.h"
#include "guide/view/view.h"

enum {
    WAITING_INPUTS_MAX = 256
};

/* Input that the next update is to act on. */
struct waiting_input {
    playlog_input input; /* Its text is in `guide_host.typed`. */
    size_t text_size;
    uint32_t layout_id; /* when it came */
};

/* The keyboard's latest key. While it is held, text is taken to come from it. */
struct typing_key {
    playlog_input press;
    bool is_held;
    bool was_visible; /* the Guide, when the key went down */
    uint32_t layout_id;
};

struct guide_host {
    struct controls controls;
    ARRAY(struct waiting_input) waiting;
    char typed[4 * PLAYLOG_ANSWER_SIZE];
    size_t typed_size;
    playlog_input repeating; /* the held key that acts again at `repeat_at_ns`, unless that is 0 */
    int64_t repeat_at_ns;
    struct typing_key typing_key;
    bool plays_with_pad; /* by the latest press, the game's too */
    bool has_pointer;
    float pointer_x;
    float pointer_y;

    /* While the screen hides typing. */
    uint32_t private_layout_id; /* of the screen that the field is for; 0 if there is none */
    bool private_uses_pad;
    bool shows_password; /* The keyboard is only private. */
    struct editor private_field;

    /* For the screen that is up, and as private. */
    uint32_t kept_opening;
    struct line kept; /* the username, or a message that has not been sent */
    struct subject recipients[PLAYLOG_RECIPIENTS_MAX];
    uint32_t recipient_count;

    int64_t prompts_resume_ns;
    int64_t prompted_ns;
    int64_t prompt_arms_ns;    /* Until then a prompt takes no input. */
    bool has_drawn_for_prompt; /* A game that does not draw the Guide must not have it open. */

    enum screen_kind dialog_kind;
    playlog_modal_frame *modal_frame;
    void *modal_user;
    bool is_in_modal_frame;

    uint32_t game_switches;
    uint32_t variable_switches;

    struct view *view; /* NULL until there is something to draw */
    int64_t drawn_at_ns;
    uint64_t next_toast; /* the first that has not been shown to its end */
    bool is_toast_shown;
    float toast_age;
    playlog_frame frame;
    playlog_image image;
    bool image_took_texture; /* A change that the game's own copy of the texture lacks. */
    struct pictures pictures;
    struct sounds sounds;
};

/* host.c */

/* Makes the host if it is new. NULL, with the client's last error set, if memory ran out. */
struct guide_host *host_of(playlog_client *client);

/* Whether the game, a variable or the player has set this playlog_guide_switch. */
bool host_has_switch(const playlog_client *client, playlog_guide_switch which);

void host_play(playlog_client *client, enum cue cue);

static inline const struct screen *host_screen(const playlog_client *client)
{
    return &client->session.guide->screen;
}

/* actions.c */

/* The field of a screen that hides typing; else NULL, and what was typed before is wiped. */
struct editor *host_private_field(playlog_client *client);

/* Carries out the reaction to the event that has just been accepted. */
void host_react(playlog_client *client);

/* Records an action of the player's, unless it would change nothing, and carries it out. */
void host_act(playlog_client *client, struct guide_action_event action);

/* In a replay: carries out the recorded actions of this turn. */
void host_replay_actions(playlog_client *client);

/* calls.c */

/* Submits a game's call, and carries out the reaction. */
playlog_result host_submit(playlog_client *client, struct input *call);

/* online.c */

void host_grant_online(playlog_client *client, const struct reaction *reaction);

/* online_calls.c */

/* An invitation waits, and nothing keeps it from being shown. */
bool host_is_prompt_due(const playlog_client *client);

/* input.c */

/* Has the next update act as if this key had been struck. */
void host_strike(playlog_client *client, playlog_key key);

#endif
