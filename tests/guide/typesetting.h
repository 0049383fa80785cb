/* Sets text with no game around it. */
#ifndef TESTS_GUIDE_TYPESETTING_H
#define TESTS_GUIDE_TYPESETTING_H

#include "guide/paint/text/text.h"

#define FONT_FOLDER "/usr/share/fonts/truetype"
#define DEJAVU FONT_FOLDER "/dejavu/DejaVuSans.ttf" /* It has Arabic and Hebrew. */

extern struct typesetter typesetter;
extern struct canvas canvas;

/* The paths of the title's fonts end in NULL. */
void typesetting_open(const char *language, const char *const *fonts);
void typesetting_close(void);

/* Draws a text 20 pixels high, so that the typesetter and the canvas hold it alone. */
struct box set_text(const char *text, float width);

/* Returns the characters of that text in the order of their glyphs, with | between its lines. */
const char *as_drawn(const char *text, float width);

#endif
