/* Makes files like those of a game that has shipped on Steam. The benchmark uses them too. */
#ifndef TESTS_SUPPORT_SHIPPED_H
#define TESTS_SUPPORT_SHIPPED_H

#include "events/util/bytes.h"

enum {
    SHIPPED_LANGUAGES = 12
};

/* Appends a JPEG whose left half is this 0xRRGGBB, and whose right half is white. */
void put_jpeg(struct buffer *out, uint32_t width, uint32_t height, uint32_t left);

/* These append the entries of binary KeyValues. */
void keyvalues_begin(struct buffer *out, const char *name);
void keyvalues_end(struct buffer *out, int maps);
void keyvalues_text(struct buffer *out, const char *name, const char *text);
void keyvalues_int(struct buffer *out, const char *name, int32_t value);
void keyvalues_float(struct buffer *out, const char *name, float value);

/*
 * Appends a schema whose achievements have texts in each language. Number N has the key "Feat N?"
 * and the icon "N.jpg". Each tenth is secret, and the one after it counts N of "Laps driven".
 */
void put_shipped_schema(struct buffer *out, uint32_t achievements);

#endif
