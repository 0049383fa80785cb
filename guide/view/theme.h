/* The Guide's colours and text styles: amber on dark blue, unless the title sets others. */
#ifndef GUIDE_VIEW_THEME_H
#define GUIDE_VIEW_THEME_H

#include "guide/paint/text/text.h"
#include "guide/style.h"

struct theme {
    color panel, page, card, raised, edge, hover, track;
    color text, muted, faint;
    color accent, on_accent;
    color good, bad, info;
};

/* Derives every colour from those that a title has set. */
struct theme theme_of(const struct style *style);

/* These are the same in every theme. */
#define COLOR_SCRIM UINT32_C(0x04060cb4)
#define COLOR_SHADOW UINT32_C(0x000000b0)
#define COLOR_INK UINT32_C(0x201703ff)
#define COLOR_AMBER UINT32_C(0xffc24bff)
#define COLOR_GREEN UINT32_C(0x5fe0b7ff)
#define COLOR_RED UINT32_C(0xff7d75ff)
#define COLOR_BLUE UINT32_C(0x6cb8ffff)

/* These are the theme's. They need the `ui` that every drawing function has. */
#define COLOR_PANEL (ui->theme.panel)
#define COLOR_PAGE (ui->theme.page)
#define COLOR_CARD (ui->theme.card)
#define COLOR_RAISED (ui->theme.raised)
#define COLOR_EDGE (ui->theme.edge)
#define COLOR_HOVER (ui->theme.hover)
#define COLOR_TRACK (ui->theme.track)
#define COLOR_TEXT (ui->theme.text)
#define COLOR_MUTED (ui->theme.muted)
#define COLOR_FAINT (ui->theme.faint)
#define COLOR_ACCENT (ui->theme.accent)
#define COLOR_ON_ACCENT (ui->theme.on_accent)
#define COLOR_GOOD (ui->theme.good)
#define COLOR_BAD (ui->theme.bad)
#define COLOR_INFO (ui->theme.info)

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
