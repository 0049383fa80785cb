/* The list of an account's sign-ins, and the question before one of them is ended. */
#ifndef GUIDE_SCREENS_PAGES_SIGN_INS_H
#define GUIDE_SCREENS_PAGES_SIGN_INS_H

#include "guide/screens/system.h"

/* Counts the sign-ins. If there are several, the page has one more row, which ends all others. */
uint32_t sign_ins_count(struct owner owner);

/* These find the sign-in in a row, and the one that is selected. */
bool sign_ins_at(struct owner owner, uint32_t row, struct sign_in_row_event *found);
bool sign_ins_find_selected(struct owner owner, struct sign_in_row_event *found);

#endif
