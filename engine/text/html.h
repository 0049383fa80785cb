/* HTML in which only a literal can be markup, so that no player's text ever is. */
#ifndef ENGINE_TEXT_HTML_H
#define ENGINE_TEXT_HTML_H

#include "events/util/bytes.h"
#include "io/error.h"

/*
 * Appends the format as markup, and each argument as text that is safe between tags and in a quoted
 * attribute. It takes %s, %.*s, %%, %d and %u with up to two l, and %.1f from zero up.
 */
PRINTF_LIKE(2, 3)
void put_markup(struct buffer *out, const char *format, ...);

/* Appends such a text. Control characters, and any that would reorder the line, are spelled out. */
void put_html_text(struct buffer *out, struct span text);

#endif
