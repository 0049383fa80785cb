/* With PLAYLOG_GALLERY=DIR each picture is also written there, at 640x480, 720p and 4K.
 * PLAYLOG_GALLERY_LANGUAGE=TAG replaces the language of each game. */
#ifndef TESTS_GUIDE_CAMERA_H
#define TESTS_GUIDE_CAMERA_H

#include "guide/paint/pixels.h"
#include "tests/guide/player.h"

/* Call this before a sandbox is entered. */
void camera_load(void);

/* Does the same, and then enters the sandbox. */
void camera_enter(void);

/* Returns the language that the gallery is wanted in. */
const char *camera_language(void);

/* Opens the game that the other two are about. Its pictures' names start with `name`. */
void camera_open(struct game *opened, const char *name, const char *language);

/* Does the same for a game that is open. */
void camera_aim(struct game *opened, const char *name);

/* Asserts that the screen has changed, and that it fits. */
void shoot(const char *name);

void pass_over_toasts(void);

/* Makes a PNG file with squares of this colour and of blue. */
void write_chequered(const char *path, uint32_t side, color tint);

#endif
