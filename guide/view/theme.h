/* The Guide's colours and text styles: amber on dark blue. */
#ifndef GUIDE_VIEW_THEME_H
#define GUIDE_VIEW_THEME_H

#include "guide/paint/text/text.h"

#define COLOR_SCRIM UINT32_C(0x04060cb4)
#define COLOR_SHADOW UINT32_C(0x000000b0)
#define COLOR_PANEL UINT32_C(0x0f1320ff)
#define COLOR_PAGE UINT32_C(0x171d2fff)
#define COLOR_CARD UINT32_C(0x212941ff)
#define COLOR_RAISED UINT32_C(0x2f3a5cff)
#define COLOR_EDGE UINT32_C(0x323c5aff)
#define COLOR_HOVER UINT32_C(0xffffff14)
#define COLOR_TRACK UINT32_C(0xffffff1c)

#define COLOR_TEXT UINT32_C(0xf5f3eeff)
#define COLOR_MUTED UINT32_C(0xbcc4d9ff)
#define COLOR_FAINT UINT32_C(0x9aa5c3ff)
#define COLOR_ACCENT UINT32_C(0xffc24bff)
#define COLOR_ON_ACCENT UINT32_C(0x201703ff)
#define COLOR_GOOD UINT32_C(0x5fe0b7ff)
#define COLOR_BAD UINT32_C(0xff7d75ff)
#define COLOR_INFO UINT32_C(0x6cb8ffff)

#define PANEL_RADIUS 24.0F
#define CARD_RADIUS 12.0F

/* Text that does not fit shrinks a little, but not past what 480 lines can show. */
static inline float smallest_for(float size)
{
    const float legible = 12;
    return size - 4 > legible ? size - 4 : legible;
}

static inline struct text_style plain(float size, color tint)
{
    return (struct text_style){.size = size, .tint = tint, .smallest = smallest_for(size)};
}

static inline struct text_style bold(float size, color tint)
{
    return (struct text_style){
        .size = size, .tint = tint, .smallest = smallest_for(size), .is_bold = true};
}

/* Long text with this style is cut short rather than made small. */
static inline struct text_style unshrunk(struct text_style style)
{
    style.smallest = 0;
    return style;
}

static inline struct text_style down_to(struct text_style style, float smallest)
{
    style.smallest = smallest;
    return style;
}

static inline struct text_style centred(struct text_style style)
{
    style.align = ALIGN_CENTER;
    return style;
}

static inline struct text_style to_right(struct text_style style)
{
    style.align = ALIGN_RIGHT;
    return style;
}

static inline struct text_style at_top(struct text_style style)
{
    style.is_at_top = true;
    return style;
}

static inline struct text_style as_figures(struct text_style style)
{
    style.is_tabular = true;
    return to_right(style);
}

#endif
