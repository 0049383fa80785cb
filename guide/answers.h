/* Judges what a player has typed in answer to one of the Guide's own questions. */
#ifndef GUIDE_ANSWERS_H
#define GUIDE_ANSWERS_H

#include "guide/screens/guide.h"

/* Returns whether another profile keeps the player whom the Guide asks from taking this name. */
bool is_name_taken(const struct session *session, struct span name);

/* Returns whether the private field's text may be confirmed as the answer. */
bool fits_question(const struct session *session, enum question_id question,
                   const struct editor *field);

#endif
