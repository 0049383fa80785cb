/* The avatar editor: sections, the choices of the open one, and a preview with buttons. */
#ifndef GUIDE_SCREENS_PAGES_AVATAR_H
#define GUIDE_SCREENS_PAGES_AVATAR_H

#include "guide/screens/system.h"

enum {
    SECTION_TRAITS_MAX = 3,
    SHAPES_PER_ROW = 5,
    COLORS_PER_ROW = 10,

    /* The target of a section is that of a row. */
    TARGET_AVATAR_BUTTON = TARGET_ROW + 64,
    TARGET_AVATAR_CHOICE =
        TARGET_ROW + 128, /* plus COLORS_PER_ROW times the row, plus the column */
};

enum avatar_button {
    AVATAR_SHUFFLE,
    AVATAR_UNDO,
    AVATAR_DONE,
    AVATAR_BUTTON_COUNT,
};

/* A section is named after its first trait. */
struct avatar_section {
    uint32_t trait_count;
    enum avatar_trait traits[SECTION_TRAITS_MAX];
};

/* The page's rows are these, so the open one is the focus of its list. */
extern const struct avatar_section avatar_sections[];

/* One row of a section's choices. Past the last row, `count` is 0. */
struct choice_row {
    enum avatar_trait trait;
    uint32_t first; /* the number of its first choice */
    uint32_t count;
};

struct choice_row avatar_choice_row(uint32_t section, uint32_t row);

/* Returns the avatar that a choice changes. For a portrait, it is one with the same colours. */
struct avatar avatar_being_edited(struct owner owner);

/* Returns how the owner would look after accepting what has the focus. */
struct avatar avatar_preview(struct owner owner);

#endif
