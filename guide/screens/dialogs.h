/* The message box and the keyboard: the screens that answer the game. */
#ifndef GUIDE_SCREENS_DIALOGS_H
#define GUIDE_SCREENS_DIALOGS_H

#include "guide/screens/guide.h"

/* As far as the last that has a text, and at least one. */
uint32_t message_box_buttons(const struct guide_message_box_event *call);

struct screen message_box_screen(const struct guide_message_box_event *call);
void message_box_act(struct turn *turn);

struct screen keyboard_screen(const struct guide_keyboard_event *call);
void keyboard_act(struct turn *turn);

/* Of the answer as it stands, so that replay can tell if the game was given another. */
uint32_t dialog_checksum(const struct screen *screen);

#endif
