/* With PLAYLOG_GALLERY=DIR each picture is also written there, at 640x480, 720p and 4K. */
#ifndef TESTS_GUIDE_CAMERA_H
#define TESTS_GUIDE_CAMERA_H

#include "tests/guide/player.h"

/* In place of sandbox_enter. */
void camera_enter(void);

/* Opens the game that the other two are about. Its pictures' names start with `name`. */
void camera_open(struct game *game, const char *name, const char *language);

/* Asserts that the screen has changed, and that it fits. */
void shoot(const char *name);

void pass_over_toasts(void);

#endif
