/* The forms by which a player makes an account and changes it. Only the host knows the answers. */
#ifndef GUIDE_SCREENS_FORMS_H
#define GUIDE_SCREENS_FORMS_H

#include "guide/screens/guide.h"

/* Asks a form's first question. One that has none is sent at once. */
void form_begin(struct action_context *context, enum form_id id, uint32_t player);

/* Applies an action to the question that a form is asking. */
void form_act(struct action_context *context);

/* Ends a form whose call is over, or asks again for the answer that the server has refused. */
void form_follow(struct screen *screen);

#endif
