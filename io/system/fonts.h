/* Finds the fonts that are installed: with fontconfig, or on Windows with DirectWrite. */
#ifndef IO_SYSTEM_FONTS_H
#define IO_SYSTEM_FONTS_H

#include "io/file.h"

struct font_query {
    uint32_t point;
    const char *language; /* such as "ja" or "zh-tw"; it must outlast the system's fonts */
    bool is_bold;
    bool is_colored;
};

struct font_file {
    struct path path;
    uint32_t index; /* of the font within its file, as FreeType counts */
};

struct system_fonts;

/* Returns NULL if the system cannot list its fonts. The second accepts that. */
struct system_fonts *system_fonts_open(void);
void system_fonts_close(struct system_fonts *fonts);

/* Finds the font in which the system would draw a code point. Returns false if it has none. */
bool system_fonts_find(struct system_fonts *fonts, struct font_query query, struct font_file *file);

#endif
