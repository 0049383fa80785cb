/* Judges what a player has typed in answer to one of the Guide's own questions. */
#ifndef GUIDE_ANSWERS_H
#define GUIDE_ANSWERS_H

#include "guide/screens/guide.h"

/* These are the answers so far to a form. */
struct form_answers {
    struct dialog_text name; /* a gamertag, a username or a code */
    struct dialog_text password;
    struct dialog_text new_password;
};

/* Returns where the answer to a question is kept, or NULL if it is not. */
struct dialog_text *form_answer_to(struct form_answers *answers, enum question_id question);

static inline bool asks_for_password(enum question_id question)
{
    return question == QUESTION_PASSWORD || question == QUESTION_NEW_PASSWORD ||
           question == QUESTION_REPEAT_PASSWORD || question == QUESTION_CURRENT_PASSWORD;
}

/* Returns whether another profile keeps the player whom the Guide asks from taking this name. */
bool is_name_taken(const struct session *session, struct span name);

/* Returns whether the private field's text may be confirmed as the answer. */
bool fits_question(const struct session *session, enum question_id question,
                   const struct editor *field, const struct form_answers *answers);

#endif
