/* Decides who gets raw input, and what it means to the screen that is up. */
#include "engine/session/overlay.h"
#include "engine/session/voice.h"
#include "guide/host/host.h"
#include "guide/screens/characters.h"
#include "guide/screens/pages/bring.h"
#include "io/json/utf8.h"
#include "io/system.h"

enum {
    REPEAT_AFTER_NS = 400 * 1000 * 1000,
    REPEAT_EVERY_NS = 80 * 1000 * 1000,
    PROMPT_CALM_NS = 700 * 1000 * 1000,
    PROMPT_NOTICED_NS = 2000 * 1000 * 1000,
    SCROLL_ROWS_MAX = 9,
};

static const struct key_meaning {
    enum guide_action plain;
    enum guide_action in_field;
    bool repeats;
} meanings[] = {
    [PLAYLOG_KEY_UP] = {ACTION_UP, ACTION_NONE, true},
    [PLAYLOG_KEY_DOWN] = {ACTION_DOWN, ACTION_NONE, true},
    [PLAYLOG_KEY_LEFT] = {ACTION_LEFT, ACTION_CARET_LEFT, true},
    [PLAYLOG_KEY_RIGHT] = {ACTION_RIGHT, ACTION_CARET_RIGHT, true},
    [PLAYLOG_KEY_ENTER] = {ACTION_ACCEPT, ACTION_CONFIRM, false},
    [PLAYLOG_KEY_ESCAPE] = {ACTION_BACK, ACTION_BACK, false},
    [PLAYLOG_KEY_SPACE] = {ACTION_ACCEPT, ACTION_NONE, false},
    [PLAYLOG_KEY_TAB] = {ACTION_NEXT, ACTION_NONE, false},
    [PLAYLOG_KEY_BACKSPACE] = {ACTION_UNDO, ACTION_ERASE, true},
    [PLAYLOG_KEY_DELETE] = {ACTION_NONE, ACTION_DELETE, true},
    [PLAYLOG_KEY_HOME] = {ACTION_GUIDE, ACTION_CARET_START, false},
    [PLAYLOG_KEY_END] = {ACTION_NONE, ACTION_CARET_END, false},
    [PLAYLOG_KEY_PAGE_UP] = {ACTION_PAGE_UP, ACTION_NONE, true},
    [PLAYLOG_KEY_PAGE_DOWN] = {ACTION_PAGE_DOWN, ACTION_NONE, true},
    [PLAYLOG_PAD_UP] = {ACTION_UP, ACTION_UP, true},
    [PLAYLOG_PAD_DOWN] = {ACTION_DOWN, ACTION_DOWN, true},
    [PLAYLOG_PAD_LEFT] = {ACTION_LEFT, ACTION_LEFT, true},
    [PLAYLOG_PAD_RIGHT] = {ACTION_RIGHT, ACTION_RIGHT, true},
    [PLAYLOG_PAD_A] = {ACTION_ACCEPT, ACTION_ACCEPT, false},
    [PLAYLOG_PAD_B] = {ACTION_BACK, ACTION_BACK, false},
    [PLAYLOG_PAD_X] = {ACTION_UNDO, ACTION_ERASE, true},
    [PLAYLOG_PAD_Y] = {ACTION_SHUFFLE, ACTION_SPACE, false},
    [PLAYLOG_PAD_LEFT_SHOULDER] = {ACTION_PREVIOUS, ACTION_CARET_LEFT, true},
    [PLAYLOG_PAD_RIGHT_SHOULDER] = {ACTION_NEXT, ACTION_CARET_RIGHT, true},
    [PLAYLOG_PAD_LEFT_TRIGGER] = {ACTION_PAGE_UP, ACTION_SHIFT, false},
    [PLAYLOG_PAD_RIGHT_TRIGGER] = {ACTION_PAGE_DOWN, ACTION_NONE, true},
    [PLAYLOG_PAD_START] = {ACTION_CONFIRM, ACTION_CONFIRM, false},
    [PLAYLOG_PAD_BACK] = {ACTION_BACK, ACTION_BACK, false},
    [PLAYLOG_PAD_GUIDE] = {ACTION_GUIDE, ACTION_NONE, false},
    [PLAYLOG_POINTER_SECONDARY] = {ACTION_BACK, ACTION_BACK, false},
};

static struct key_meaning meaning_of(playlog_key key)
{
    return (size_t)key < COUNT_OF(meanings) ? meanings[key] : (struct key_meaning){0};
}

/* Returns as much of the text as could go into a field, in whole code points. */
static struct span clipped(struct span text, size_t room)
{
    if (room > PLAYLOG_ANSWER_SIZE - 1) room = PLAYLOG_ANSWER_SIZE - 1;
    if (text.size <= room) return text;
    while (room > 0 && utf8_is_continuation(text.data[room]))
        room--;
    return (struct span){text.data, room};
}

static bool has_text(const playlog_input *input)
{
    return input->kind == PLAYLOG_INPUT_TEXT || input->kind == PLAYLOG_INPUT_COMPOSITION;
}

static void keep_for_update(playlog_client *client, const playlog_input *input)
{
    struct guide_host *host = client->host;
    if (client->playback || host->waiting.count == WAITING_INPUTS_MAX) return;
    struct span text = span_of(has_text(input) ? input->text : NULL);
    text = clipped(text, sizeof host->typed - host->typed_size);
    if (!span_is_utf8(text) || !array_reserve(&host->waiting, 1)) return;
    if (text.size > 0) memcpy(host->typed + host->typed_size, text.data, text.size);
    host->typed_size += text.size;
    struct waiting_input waiting = {*input, text.size, guide_layout_id(client->session.guide)};
    waiting.input.text = NULL;
    array_push(&host->waiting, waiting);
    client->host_has_input = true;
}

void host_press_key(playlog_client *client, playlog_key key)
{
    keep_for_update(client, &(playlog_input){.kind = PLAYLOG_INPUT_PRESS, .key = key});
}

static bool take_press(playlog_client *client, const playlog_input *input, bool is_visible)
{
    struct guide_host *host = client->host;
    struct key_meaning meaning = meaning_of(input->key);
    bool is_button =
        meaning.plain == ACTION_GUIDE && !host_has_switch(client, PLAYLOG_NO_GUIDE_BUTTON);
    struct press press = controls_press(&host->controls, input, is_visible || is_button);
    if (press.is_new) host->plays_with_pad = input->device == PLAYLOG_DEVICE_PAD;
    if (press.is_new && input->device != PLAYLOG_DEVICE_MOUSE)
        host->has_keyboard = input->device == PLAYLOG_DEVICE_KEYBOARD;
    if (press.is_new && input->device == PLAYLOG_DEVICE_KEYBOARD)
        host->typing_key =
            (struct typing_key){*input, true, is_visible, guide_layout_id(client->session.guide)};
    if (!press.is_new || press.is_games || (!is_visible && !is_button)) return press.is_games;

    /* A tilted stick, or a button's duplicate from a lower API, must not stop another's repeat. */
    if (input->key == PLAYLOG_KEY_OTHER && !is_same_control(input, &host->repeating)) return false;
    if (input->device != PLAYLOG_DEVICE_MOUSE) host->has_pointer = false;
    keep_for_update(client, input);
    host->repeating = *input;
    host->repeat_at_ns = meaning.repeats ? clock_steady_ns() + REPEAT_AFTER_NS : 0;
    return false;
}

/* The key that opens a field must not type into it, nor one that closes the Guide into the game. */
static bool is_text_left_over(const playlog_client *client, bool is_visible)
{
    const struct typing_key *key = &client->host->typing_key;
    return key->is_held && (key->was_visible != is_visible ||
                            key->layout_id != guide_layout_id(client->session.guide));
}

/* The keyboard is that of the first player who pushes to talk. */
static uint32_t talker_of(const struct session *session, const playlog_input *input)
{
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        const struct seat *seat = player_seat(session, player);
        bool is_theirs = input->device != PLAYLOG_DEVICE_PAD || input->player == (int32_t)player;
        if (is_theirs && seat && seat->voice_mode == PLAYLOG_VOICE_PUSH_TO_TALK)
            return bit_of(player);
    }
    return 0;
}

/* A release must stop whomever its press started, though their mode has changed meanwhile. */
static void follow_talk_control(playlog_client *client, const playlog_input *input)
{
    if (client->voice.has_own_control) return;
    struct guide_host *host = client->host;
    for (uint32_t player = 0; player < PLAYLOG_PLAYERS_MAX; player++) {
        if (input->kind == PLAYLOG_INPUT_RELEASE &&
            is_same_control(input, &host->talk_controls[player]))
            client_set_pushing(client, bit_of(player), false);
    }
    bool is_talk_key = input->key == PLAYLOG_PAD_LEFT_STICK ||
                       (input->key == PLAYLOG_KEY_V && !playlog_guide_wants_text(client));
    uint32_t talker =
        input->kind == PLAYLOG_INPUT_PRESS && is_talk_key ? talker_of(&client->session, input) : 0;
    if (talker == 0) return;
    host->talk_controls[count_bits(talker - 1)] = *input;
    client_set_pushing(client, talker, true);
}

bool playlog_guide_input(playlog_client *client, const playlog_input *input)
{
    struct guide_host *host = client && input ? host_of(client) : NULL;
    if (!host) return true;
    host->takes_input = true;
    bool is_visible = playlog_guide_is_visible(client);
    controls_follow(&host->controls, client->session.guide->openings);
    follow_talk_control(client, input);
    if (has_text(input) && is_text_left_over(client, is_visible)) return false;
    switch (input->kind) {
    case PLAYLOG_INPUT_PRESS:
        return take_press(client, input, is_visible);
    case PLAYLOG_INPUT_RELEASE:
        if (is_same_control(input, &host->repeating)) host->repeat_at_ns = 0;
        if (is_same_control(input, &host->typing_key.press)) host->typing_key.is_held = false;
        return controls_release(&host->controls, input, is_visible);
    case PLAYLOG_INPUT_MOVE:
        host->has_pointer = is_visible && input->device == PLAYLOG_DEVICE_MOUSE;
        host->pointer_x = input->x;
        host->pointer_y = input->y;
        return !is_visible;
    default:
        if (is_visible) keep_for_update(client, input);
        return !is_visible;
    }
}

bool playlog_guide_next_release(playlog_client *client, playlog_input *release)
{
    if (!client || !release || !client->host) return false;
    client->host->takes_input = true;
    controls_follow(&client->host->controls, client->session.guide->openings);
    return controls_next_release(&client->host->controls, release);
}

bool playlog_guide_wants_text(const playlog_client *client)
{
    return client && screen_has_field(host_screen(client));
}

static void act_on_key(playlog_client *client, const playlog_input *input)
{
    /* While an input method composes, Enter, Escape and the arrows are its own. */
    if (input->device == PLAYLOG_DEVICE_KEYBOARD && host_composition(client)) {
        client->host->repeat_at_ns = 0;
        return;
    }
    struct key_meaning meaning = meaning_of(input->key);
    struct guide_action_event action = {.pad = -1};
    action.action =
        view_orient(client->host->view, client->session.guide,
                    screen_has_field(host_screen(client)) ? meaning.in_field : meaning.plain);
    if (input->device == PLAYLOG_DEVICE_PAD)
        action.pad = input->player > 0 && input->player < PLAYLOG_PLAYERS_MAX ? input->player : 0;
    host_act(client, action);
}

static void act_on_text(playlog_client *client, const playlog_input *input, struct span text)
{
    struct guide_host *host = client->host;
    memory_wipe(&host->composition, sizeof host->composition);
    if (input->kind == PLAYLOG_INPUT_TEXT) {
        host_act(client,
                 (struct guide_action_event){.pad = -1, .action = ACTION_TYPE, .text = text});
        return;
    }
    size_t caret = 0;
    for (uint64_t points = 0; points < input->control && caret < text.size; points++)
        code_point_next(text, &caret);
    host->composition = (struct composition){dialog_text_of(text), (uint32_t)caret};
    host->composition_layout_id = guide_layout_id(client->session.guide);
}

static void act_on_wheel(playlog_client *client, float notches)
{
    struct guide_action_event action = {
        .pad = -1, .action = notches > 0 ? ACTION_SCROLL_UP : ACTION_SCROLL_DOWN};
    for (int row = 0; row < SCROLL_ROWS_MAX && (notches > (float)row || notches < (float)-row);
         row++)
        host_act(client, action);
}

/* Input is still meant for the game until the player pauses or has had time to see the prompt. */
static bool is_meant_for_game(playlog_client *client, const playlog_input *input)
{
    struct guide_host *host = client->host;
    int64_t now_ns = clock_steady_ns();
    if (!screen_is_prompt(host_screen(client)) || now_ns >= host->prompt_arms_ns) return false;
    bool backs_out = meaning_of(input->key).plain == ACTION_BACK;
    if (!backs_out && now_ns - host->prompted_ns < PROMPT_NOTICED_NS)
        host->prompt_arms_ns = now_ns + PROMPT_CALM_NS;
    host->repeat_at_ns = 0;
    return true;
}

static void act_on(playlog_client *client, const struct waiting_input *waiting, struct span text)
{
    const struct guide *guide = client->session.guide;
    const playlog_input *input = &waiting->input;
    /* What was meant for one screen must not reach the next: it could be part of a password. */
    uint32_t layout_id = guide_layout_id(guide);
    if (waiting->layout_id / LAYOUTS_PER_OPENING != layout_id / LAYOUTS_PER_OPENING) return;
    if (is_meant_for_game(client, input)) return;

    if (has_text(input)) {
        if (waiting->layout_id == layout_id && screen_has_field(&guide->screen))
            act_on_text(client, input, text);
    } else if (input->kind == PLAYLOG_INPUT_SCROLL) {
        act_on_wheel(client, input->y);
    } else if (input->key == PLAYLOG_POINTER_PRIMARY) {
        struct guide_action_event click = view_click(client->host->view, guide, input->x, input->y);
        click.pad = -1;
        if (guide->screen.kind != SCREEN_NONE) host_act(client, click);
    } else {
        act_on_key(client, input);
    }
}

static void repeat_held_key(playlog_client *client)
{
    struct guide_host *host = client->host;
    if (!playlog_guide_is_visible(client)) host->repeat_at_ns = 0;
    if (host->repeat_at_ns == 0) return;
    int64_t now_ns = clock_steady_ns();
    if (now_ns < host->repeat_at_ns) return;
    host->repeat_at_ns = now_ns + REPEAT_EVERY_NS;
    act_on_key(client, &host->repeating);
}

static void show_prompt(playlog_client *client)
{
    struct guide_host *host = client->host;
    enum guide_action action = host_due_prompt(client);
    if (action == ACTION_NONE) return;
    int32_t pad = host->plays_with_pad ? 0 : -1; /* for the hints */
    uint32_t player = action == ACTION_PROMPT_BRING ? bring_due_player(&client->session) : 0;
    host_submit_action(client,
                       (struct guide_action_event){.pad = pad, .action = action, .target = player});
    host->prompted_ns = clock_steady_ns();
    host->prompt_arms_ns = host->prompted_ns + PROMPT_CALM_NS;
}

void overlay_update(playlog_client *client)
{
    struct guide_host *host = client->host;
    const char *text = host->typed;
    for (uint32_t i = 0; i < host->waiting.count; i++) {
        const struct waiting_input *waiting = &host->waiting.items[i];
        act_on(client, waiting, (struct span){text, waiting->text_size});
        text += waiting->text_size;
    }
    memory_wipe(host->typed, host->typed_size);
    host->typed_size = 0;
    host->waiting.count = 0;
    repeat_held_key(client);
    if (host->has_drawn_for_prompt) show_prompt(client);
    host->has_drawn_for_prompt = false;
    client->host_has_input = host_watch_offer(client) || host->repeat_at_ns != 0;
}
