/*
 * The side of the Guide that is not recorded: raw input, the typing of secrets, time, the picture
 * and the sounds. It turns input into actions, and carries out what those ask for.
 */
#ifndef GUIDE_HOST_HOST_H
#define GUIDE_HOST_HOST_H

#include "engine/client/client.h"
#include "guide/host/controls.h"
#include "guide/host/pictures.h"
#include "guide/view/view.h"

enum {
    WAITING_INPUTS_MAX = 256
};

/* The next update acts on this input. */
struct waiting_input {
    playlog_input input; /* Its text is in `guide_host.typed`. */
    size_t text_size;
    uint32_t layout_id; /* when it came */
};

/* This is the keyboard's latest key. While it is held, text is taken to come from it. */
struct typing_key {
    playlog_input press;
    bool is_held;
    bool was_visible; /* the Guide, when the key went down */
    uint32_t layout_id;
};

struct sounds {
    uint32_t due; /* a bit for each sound, so that one plays at most once a frame */
    int16_t *samples[SOUND_COUNT];
};

struct guide_host {
    struct controls controls;
    playlog_input talk_controls[PLAYLOG_PLAYERS_MAX]; /* Each player last pushed this to talk. */
    ARRAY(struct waiting_input) waiting;
    char typed[4 * PLAYLOG_ANSWER_SIZE];
    size_t typed_size;
    playlog_input repeating; /* the held key that acts again at `repeat_at_ns`, unless that is 0 */
    int64_t repeat_at_ns;
    struct typing_key typing_key;
    bool plays_with_pad; /* by the latest press, the game's too */
    bool has_keyboard;   /* A key has been pressed since any pad or touch screen was. */
    bool has_pointer;
    float pointer_x;
    float pointer_y;

    uint32_t composition_layout_id; /* of the screen that it is for */
    struct composition composition;

    /* These are used while the screen hides typing. */
    uint32_t private_layout_id; /* of the screen that the field is for; 0 if there is none */
    bool private_uses_pad;
    bool shows_password; /* The field is private, but is not masked. */
    struct editor private_field;

    /* These are private too, and belong to the screen that is up. */
    uint32_t saved_opening;
    struct dialog_text saved_text; /* the username, or a message that has not been sent */
    struct selection recipients[PLAYLOG_RECIPIENTS_MAX];
    uint32_t recipient_count;
    struct account_texts account;
    int64_t codes_made_ns;

    int64_t prompts_resume_ns;
    int64_t prompted_ns;
    int64_t prompt_arms_ns;    /* Until then a prompt takes no input. */
    bool has_drawn_for_prompt; /* A game that does not draw the Guide must not have it open. */
    bool takes_input;          /* Nor must one that passes it no input. */
    uint32_t undrawn_updates;  /* An offer's prompt has been up for so many since it was drawn. */

    char report_file[80]; /* The bundle that is being saved from the settings has this name. */

    enum screen_kind dialog_kind;
    playlog_modal_frame *modal_frame;
    void *modal_user;

    uint32_t game_switches;
    uint32_t variable_switches;

    struct view *view; /* NULL until there is something to draw */
    int64_t drawn_at_ns;
    uint64_t next_toast; /* the first that has not been shown to its end */
    bool is_toast_shown;
    float toast_age;
    playlog_frame frame;
    playlog_image image;
    bool is_texture_lost;    /* The view has yet to be told. */
    bool image_took_texture; /* The game's own copy of the texture lacks a change. */
    struct pictures pictures;
    struct sounds sounds;
};

/* Returns the host, which it makes if need be. If memory ran out, it sets the client's last error
 * and returns NULL. */
struct guide_host *host_of(playlog_client *client);

/* Begins a public call: checks that there is a client, and makes its host. */
playlog_result host_require(playlog_client *client);

/* Returns whether the game, an environment variable or the player has set this switch. */
bool host_has_switch(const playlog_client *client, playlog_guide_switch which);

/* Queues a sound, unless sounds are off. */
void host_play(playlog_client *client, enum sound_id sound);

static inline const struct screen *host_screen(const playlog_client *client)
{
    return &client->session.guide->screen;
}

/* Returns the field of a screen that hides typing. Otherwise it wipes the field and returns NULL.
 */
struct editor *host_private_field(playlog_client *client);

/* Returns what an input method is composing for the screen that is up, or NULL. */
const struct composition *host_composition(playlog_client *client);

/* Carries out the reaction to the event that has just been accepted. */
void host_react(playlog_client *client);
void host_run_effect(playlog_client *client, uint32_t player, const struct effect *effect);

/* These submit a game's call or an action, and carry out the reaction. */
playlog_result host_submit(playlog_client *client, struct input *call);
void host_submit_action(playlog_client *client, struct guide_action_event action);

/* Submits an action of the player's, unless it is private or would change nothing. */
void host_act(playlog_client *client, struct guide_action_event action);

/* Returns the action that shows the prompt that waits, or ACTION_NONE if none may be shown now. */
enum guide_action host_due_prompt(const playlog_client *client);

/* Takes down an offer's prompt that the game has stopped drawing. Returns whether one is up. */
bool host_watch_offer(playlog_client *client);

/* Makes the report that the player has just consented to. */
void host_send_report(playlog_client *client);

/* Carries out an effect that is about the player's account, or about getting one. */
void host_run_account_effect(playlog_client *client, uint32_t player, const struct effect *effect);

/* Wipes those of the account's texts that the screen no longer needs. */
void host_drop_account_texts(playlog_client *client);

/* Returns the text that the field starts with, for a question of a form. */
struct span host_form_text(playlog_client *client);

/* Has the next update act as if this key had been pressed. */
void host_press_key(playlog_client *client, playlog_key key);

#endif
