/* Finds the characters of a title's texts that players will see only if their system has them. */
#ifndef REPLAY_INSPECT_MISSING_CHARACTERS_H
#define REPLAY_INSPECT_MISSING_CHARACTERS_H

#include "guide/view/view.h"
#include "guide/wording.h"
#include "io/files/title.h"

/* Lists them by language, with those of the Guide's own texts in the title's languages. Without a
 * view the list is empty. */
void show_missing_characters(const struct title_files *files, const struct wording *wording,
                             const struct view *view);

#endif
