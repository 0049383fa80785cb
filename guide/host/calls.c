/* The calls that show and close screens, and waiting on a dialog. */
#include "engine/client/drivers/playback.h"
#include "engine/session/overlay.h"
#include "guide/host/host.h"
#include "guide/screens/characters.h"
#include "io/system.h"

#include <stdlib.h>

#define NO_MODAL_FRAME                                                                          \
    "nothing would show the dialog while this call waits; use the begin call with a callback, " \
    "or set a modal frame with playlog_guide_set_modal_frame, and do not wait inside that"

static const char *message_for(const struct event *call, playlog_result result)
{
    bool is_box = call->type == EVENT_guide_message_box;
    switch (result) {
    case PLAYLOG_GUIDE_VISIBLE:
        return "another screen of the Guide is up; check playlog_guide_is_visible first";
    case PLAYLOG_SIGNED_OUT:
        return "nobody is signed in as that player; show the sign-in screen first";
    case PLAYLOG_NOT_AVAILABLE:
        return "that screen needs a service, and a player who is signed in to an account there";
    case PLAYLOG_NO_PRIVILEGE:
        if (call->type == EVENT_guide_gamer) return "this account may not view profiles";
        if (call->type != EVENT_guide_page) return "this account may not write to others";
        return "the marketplace needs an account that may purchase; show the Game content page "
               "instead";
    case PLAYLOG_INVALID_OPERATION:
        return call->type == EVENT_guide_invite ? "only a player in an online match can invite"
                                                : NULL;
    case PLAYLOG_INVALID_ARGUMENT:
        return is_box ? "a message box needs a title, a text and one to three buttons, none of "
                        "them empty"
                      : "the sign-in screen has 1, 2 or 4 panes";
    case PLAYLOG_OUT_OF_RANGE:
        if (call->type == EVENT_guide_toasts) return "that is not a playlog_toast_position";
        return is_box ? "the player must be 0 to 3, the focus one of the buttons, and the icon a "
                        "playlog_icon"
                      : "the player must be 0 to 3";
    default:
        return NULL;
    }
}

/* Explains a refused call, or carries out the reaction to one that was recorded. */
static playlog_result finish(playlog_client *client, const struct event *call,
                             playlog_result result, uint64_t sequence_before)
{
    const char *message = message_for(call, result);
    if (message) error_format(&client->error, result, "%s", message);
    if (result == PLAYLOG_OK && client->session.sequence > sequence_before) host_react(client);
    return result;
}

playlog_result host_submit(playlog_client *client, struct input *call)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    TRY(host_require(client));
    uint64_t sequence = client->session.sequence;
    return finish(client, &call->event, client_submit(client, call).result, sequence);
}

static playlog_result submit(playlog_client *client, struct event event)
{
    return host_submit(client, &(struct input){.event = event});
}

bool playlog_guide_is_visible(const playlog_client *client)
{
    return client && host_screen(client)->kind != SCREEN_NONE;
}

/*
 * Returns whether the roster's only profile would be the first to sign in. A replay goes by what
 * was recorded, as its roster may have lost a profile to an erasure.
 */
static bool has_lone_player(playlog_client *client)
{
    const struct session *session = &client->session;
    if (session->remote || session->seats.count > 0 || session->is_auto_signing_in ||
        playlog_guide_is_visible(client))
        return false;
    if (client->playback) return playback_expects(client, EVENT_sign_in) != NULL;
    return session->roster.count == 1;
}

playlog_result playlog_show_sign_in(playlog_client *client, uint32_t panes, bool online_only)
{
    if (client && panes == 1 && !online_only && has_lone_player(client)) {
        struct profile lone = client->session.roster.profiles[0];
        return client_sign_in(client, 0, lone.gamertag, false, NULL);
    }
    return submit(
        client, (struct event){.type = EVENT_guide_sign_in, .guide_sign_in = {panes, online_only}});
}

playlog_result playlog_show_page(playlog_client *client, int32_t player, playlog_guide_page page)
{
    if (client && (uint32_t)page >= page_words.count)
        return refuse(client, __func__, PLAYLOG_OUT_OF_RANGE, "%d is not a playlog_guide_page",
                      (int)page);
    return submit(client, (struct event){.type = EVENT_guide_page, .guide_page = {player, page}});
}

playlog_result playlog_guide_close(playlog_client *client)
{
    return submit(client, (struct event){.type = EVENT_guide_close});
}

void overlay_close(playlog_client *client)
{
    playlog_guide_close(client);
}

playlog_result playlog_guide_set_toast_position(playlog_client *client,
                                                playlog_toast_position position)
{
    return submit(client, (struct event){.type = EVENT_guide_toasts, .guide_toasts = {position}});
}

playlog_toast_position playlog_guide_toast_position(const playlog_client *client)
{
    return client ? client->session.guide->toasts.position : PLAYLOG_BOTTOM_CENTER;
}

/* A text that is past the limit is not even recorded. */
static playlog_result take_text(playlog_client *client, const char *function, const char *what,
                                const char *text, struct span *taken)
{
    *taken = span_of(text);
    if (is_dialog_text(*taken)) return PLAYLOG_OK;
    return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                  "the %s must be UTF-8 of at most %d characters, counted as UTF-16 code units",
                  what, PLAYLOG_DIALOG_TEXT_MAX);
}

static playlog_result begin_dialog(playlog_client *client, struct input *call,
                                   struct continuation then)
{
    playlog_answer *answer = host_of(client) ? calloc(1, sizeof *answer) : NULL;
    if (!answer) return fail_no_memory(&client->error);
    /* The last answer may be undelivered, if that could not be recorded. */
    if (client->dialog && !playlog_guide_is_visible(client)) {
        free(answer);
        return fail(&client->error, PLAYLOG_QUEUE_FULL,
                    "the last dialog is not over; call playlog_update");
    }
    uint64_t sequence = client->session.sequence;
    playlog_result result = client_begin_dialog(client, call, answer, then);
    if (result == PLAYLOG_OK) client->host->dialog_kind = host_screen(client)->kind;
    return finish(client, &call->event, result, sequence);
}

playlog_result playlog_begin_message_box(playlog_client *client, const playlog_message_box *box,
                                         playlog_callback *done, void *user,
                                         playlog_operation *operation)
{
    static const char function[] = "playlog_show_message_box";
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    playlog_message_box given;
    if (!copy_sized(&given, sizeof given, box))
        return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                      "set the box's size to sizeof(playlog_message_box)");

    struct input call = {.event.type = EVENT_guide_message_box};
    struct guide_message_box_event *it = &call.event.guide_message_box;
    *it = (struct guide_message_box_event){
        .player = given.player, .focus = given.focus, .icon = given.icon};
    TRY(take_text(client, function, "title", given.title, &it->title));
    TRY(take_text(client, function, "text", given.text, &it->text));
    struct span *buttons[BUTTONS_MAX] = {&it->button1, &it->button2, &it->button3};
    for (size_t i = 0; i < BUTTONS_MAX; i++) {
        TRY(take_text(client, function, "text of a button", given.buttons[i], buttons[i]));
        if (given.buttons[i] && buttons[i]->size == 0)
            return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                          "button %zu is empty; to leave it out, make it NULL", i);
    }
    return begin_dialog(client, &call, (struct continuation){done, user, operation});
}

playlog_result playlog_begin_keyboard(playlog_client *client, const playlog_keyboard *keyboard,
                                      playlog_callback *done, void *user,
                                      playlog_operation *operation)
{
    static const char function[] = "playlog_show_keyboard";
    if (operation) *operation = 0;
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    playlog_keyboard given;
    if (!copy_sized(&given, sizeof given, keyboard))
        return refuse(client, function, PLAYLOG_INVALID_ARGUMENT,
                      "set the keyboard's size to sizeof(playlog_keyboard)");

    struct input call = {.event.type = EVENT_guide_keyboard};
    struct guide_keyboard_event *it = &call.event.guide_keyboard;
    *it = (struct guide_keyboard_event){.player = given.player,
                                        .is_password = given.is_password || given.is_private};
    struct span text;
    TRY(take_text(client, function, "title", given.title, &it->title));
    TRY(take_text(client, function, "description", given.description, &it->description));
    TRY(take_text(client, function, "text", given.text, &text));
    if (!it->is_password) it->text = text;
    TRY(begin_dialog(client, &call, (struct continuation){done, user, operation}));

    client->host->shows_password = !given.is_password;
    struct editor *field = host_private_field(client);
    if (field) editor_fill(field, text);
    return PLAYLOG_OK;
}

playlog_result playlog_guide_set_modal_frame(playlog_client *client, playlog_modal_frame *frame,
                                             void *user)
{
    TRY(host_require(client));
    client->host->modal_frame = frame;
    client->host->modal_user = user;
    return PLAYLOG_OK;
}

static playlog_result check_can_wait(playlog_client *client)
{
    const struct guide_host *host = client->host;
    if (host && host->modal_frame && !client_nesting(client)->is_in_modal_frame) return PLAYLOG_OK;
    return fail(&client->error, PLAYLOG_INVALID_OPERATION, NO_MODAL_FRAME);
}

static void run_modal_frame(playlog_client *client, void *goes_on)
{
    client->nesting.is_in_modal_frame = true;
    *(bool *)goes_on = client->host->modal_frame(client, client->host->modal_user);
    client->nesting.is_in_modal_frame = false;
}

playlog_result overlay_run_modal_frame(playlog_client *client)
{
    TRY(check_can_wait(client));
    struct session *session = &client->session;
    uint64_t sequence = session->sequence;
    uint64_t turn = session->turn;
    bool goes_on = false;
    client_run_game_code(client, run_modal_frame, &goes_on);
    if (!goes_on || client->wants_close) host_press_key(client, PLAYLOG_KEY_ESCAPE);
    playlog_update(client);
    if (session->sequence != sequence) return PLAYLOG_OK;

    /* How many frames pass idle is up to the player, so those take no turn. */
    session->turn = turn;
    return client->playback ? playback_give_up(client) : PLAYLOG_OK;
}

/* Checks that a dialog can be waited for, before it is shown. */
static playlog_result prepare_to_wait(playlog_client *client, playlog_answer *answer)
{
    TRY(client_check_place(client, answer));
    *answer = (playlog_answer){.cancelled = true, .button = -1};
    return check_can_wait(client);
}

static playlog_result await_answer(playlog_client *client, playlog_operation operation,
                                   playlog_answer *answer)
{
    playlog_completion completion;
    TRY(playlog_wait(client, operation, &completion));
    *answer = *(const playlog_answer *)completion.object;
    memory_wipe(completion.object, sizeof *answer);
    free(completion.object);
    return PLAYLOG_OK;
}

playlog_result playlog_show_message_box(playlog_client *client, const playlog_message_box *box,
                                        playlog_answer *answer)
{
    playlog_operation operation = 0;
    TRY(prepare_to_wait(client, answer));
    TRY(playlog_begin_message_box(client, box, NULL, NULL, &operation));
    return await_answer(client, operation, answer);
}

playlog_result playlog_show_keyboard(playlog_client *client, const playlog_keyboard *keyboard,
                                     playlog_answer *answer)
{
    playlog_operation operation = 0;
    TRY(prepare_to_wait(client, answer));
    TRY(playlog_begin_keyboard(client, keyboard, NULL, NULL, &operation));
    return await_answer(client, operation, answer);
}
