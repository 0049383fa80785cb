/* The message box and the keyboard: the screens that answer the game. */
#include "guide/screens/guide.h"

uint32_t message_box_buttons(const struct guide_message_box_event *call)
{
    if (call->button3.size > 0) return 3;
    return call->button2.size > 0 ? 2 : 1;
}

struct screen message_box_screen(const struct guide_message_box_event *call)
{
    struct screen screen = {.kind = SCREEN_MESSAGE_BOX, .player = (uint32_t)call->player};
    screen.box = (struct message_box){
        .title = dialog_text_of(call->title),
        .text = dialog_text_of(call->text),
        .buttons = {dialog_text_of(call->button1), dialog_text_of(call->button2),
                    dialog_text_of(call->button3)},
        .button_count = message_box_buttons(call),
        .focus = (uint32_t)call->focus,
        .icon = (playlog_icon)call->icon,
    };
    return screen;
}

struct screen no_account_screen(uint32_t player)
{
    struct screen screen = {.kind = SCREEN_MESSAGE_BOX, .player = player};
    screen.box = (struct message_box){
        .button_count = 1, .icon = PLAYLOG_ICON_ALERT, .tells_of_no_account = true};
    return screen;
}

void buttons_move_focus(struct action_context *context, uint32_t *focus, uint32_t count)
{
    enum guide_action action = context->action->action;
    uint32_t clicked = context->action->target - TARGET_ROW;
    if (clicked < count) *focus = clicked;
    bool goes_back = action == ACTION_UP || action == ACTION_LEFT || action == ACTION_PREVIOUS;
    if (goes_back || action == ACTION_DOWN || action == ACTION_RIGHT || action == ACTION_NEXT) {
        *focus = cycle(*focus, count, goes_back);
        if (count > 1) context->reaction.sound = SOUND_MOVE;
    }
}

void message_box_act(struct action_context *context)
{
    struct message_box *box = &context->screen->box;
    enum guide_action action = context->action->action;
    buttons_move_focus(context, &box->focus, box->button_count);
    if (action == ACTION_ACCEPT) {
        context->reaction = (struct reaction){.sound = SOUND_ACCEPT, .closes = true};
    } else if (action == ACTION_BACK) {
        context->reaction = (struct reaction){.sound = SOUND_BACK, .closes = true, .cancels = true};
    }
}

struct screen keyboard_screen(const struct guide_keyboard_event *call)
{
    struct screen screen = {.kind = SCREEN_KEYBOARD, .player = (uint32_t)call->player};
    screen.keyboard = (struct keyboard){
        .title = dialog_text_of(call->title),
        .description = dialog_text_of(call->description),
        .editor = {dialog_text_of(call->text), .caret = (uint32_t)call->text.size,
                   .key = KEY_COLUMNS},
        .is_password = call->is_password,
    };
    return screen;
}

void keyboard_act(struct action_context *context)
{
    enum edit_outcome outcome = editor_act(&context->screen->keyboard.editor, context->action);
    context->reaction.sound = sound_of_edit(outcome);
    context->reaction.cancels = outcome == EDIT_CANCELLED;
    context->reaction.closes = outcome == EDIT_CANCELLED || outcome == EDIT_CONFIRMED;
}

uint32_t dialog_checksum(const struct screen *screen)
{
    if (screen->kind == SCREEN_MESSAGE_BOX) return screen->box.focus;
    const struct dialog_text *text = &screen->keyboard.editor.text;
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < text->size; i++)
        checksum = checksum * 31 + (uint8_t)text->data[i];
    return checksum;
}
