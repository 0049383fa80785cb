#include "guide/screens/dialogs.h"

uint32_t message_box_buttons(const struct guide_message_box_event *call)
{
    if (call->button3.size > 0) return 3;
    return call->button2.size > 0 ? 2 : 1;
}

struct screen message_box_screen(const struct guide_message_box_event *call)
{
    struct screen screen = {.kind = SCREEN_MESSAGE_BOX, .player = (uint32_t)call->player};
    screen.box = (struct message_box){
        .title = line_of(call->title),
        .text = line_of(call->text),
        .buttons = {line_of(call->button1), line_of(call->button2), line_of(call->button3)},
        .button_count = message_box_buttons(call),
        .focus = (uint32_t)call->focus,
        .icon = (playlog_icon)call->icon,
    };
    return screen;
}

static void move_focus(struct turn *turn, uint32_t steps)
{
    struct message_box *box = &turn->screen->box;
    box->focus = (box->focus + steps) % box->button_count;
    if (box->button_count > 1) turn->reaction.cue = CUE_MOVE;
}

void message_box_act(struct turn *turn)
{
    struct message_box *box = &turn->screen->box;
    uint32_t clicked = turn->action->target - TARGET_ROW;
    if (clicked < box->button_count) box->focus = clicked;
    switch (turn->action->action) {
    case ACTION_UP:
    case ACTION_LEFT:
    case ACTION_PREVIOUS:
        move_focus(turn, box->button_count - 1);
        break;
    case ACTION_DOWN:
    case ACTION_RIGHT:
    case ACTION_NEXT:
        move_focus(turn, 1);
        break;
    case ACTION_ACCEPT:
        turn->reaction = (struct reaction){.cue = CUE_ACCEPT, .closes = true};
        break;
    case ACTION_BACK:
        turn->reaction = (struct reaction){.cue = CUE_BACK, .closes = true, .cancels = true};
        break;
    default:
        break;
    }
}

struct screen keyboard_screen(const struct guide_keyboard_event *call)
{
    struct screen screen = {.kind = SCREEN_KEYBOARD, .player = (uint32_t)call->player};
    screen.keyboard = (struct keyboard){
        .title = line_of(call->title),
        .description = line_of(call->description),
        .editor = {line_of(call->text), .caret = (uint32_t)call->text.size, .key = KEY_COLUMNS},
        .is_password = call->is_password,
    };
    return screen;
}

void keyboard_act(struct turn *turn)
{
    enum edit_outcome outcome = editor_act(&turn->screen->keyboard.editor, turn->action);
    turn->reaction.cue = cue_of_edit(outcome);
    turn->reaction.cancels = outcome == EDIT_CANCELLED;
    turn->reaction.closes = outcome == EDIT_CANCELLED || outcome == EDIT_CONFIRMED;
}

uint32_t dialog_checksum(const struct screen *screen)
{
    if (screen->kind == SCREEN_MESSAGE_BOX) return screen->box.focus;
    const struct line *text = &screen->keyboard.editor.text;
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < text->size; i++)
        checksum = checksum * 31 + (uint8_t)text->data[i];
    return checksum;
}
