#include "guide/view/theme.h"

#define BLACK UINT32_C(0x000000ff)

static const struct theme own_theme = {
    .panel = DEFAULT_BACKGROUND,
    .page = 0x171d2fff,
    .card = 0x212941ff,
    .raised = 0x2f3a5cff,
    .edge = 0x323c5aff,
    .hover = 0xffffff14,
    .track = 0xffffff1c,
    .text = 0xf5f3eeff,
    .muted = 0xbcc4d9ff,
    .faint = 0x9aa5c3ff,
    .accent = COLOR_AMBER,
    .on_accent = COLOR_INK,
    .good = COLOR_GREEN,
    .bad = COLOR_RED,
    .info = COLOR_BLUE,
};

/* Returns `from`, moved so many hundredths of the way to `to`. */
static color mixed(color from, color to, uint32_t percent)
{
    struct pixel it =
        pixel_over(pixel_of(with_alpha(to, (uint8_t)(percent * 255 / 100))), pixel_of(from));
    return (color)it.r << 24 | (color)it.g << 16 | (color)it.b << 8 | UINT8_MAX;
}

static bool is_light(color tint)
{
    return contrast_between(tint, BLACK) > contrast_between(tint, WHITE);
}

static void set_background(struct theme *theme, color background)
{
    color opposite = is_light(background) ? BLACK : WHITE;
    theme->panel = background;
    theme->page = mixed(background, opposite, 4);
    theme->card = mixed(background, opposite, 9);
    theme->raised = mixed(background, opposite, 16);
    theme->edge = mixed(background, opposite, 19);
    theme->hover = with_alpha(opposite, 0x14);
    theme->track = with_alpha(opposite, 0x1c);
    if (opposite == WHITE) return;
    theme->text = COLOR_INK;
    color *const bright[] = {&theme->accent, &theme->good, &theme->bad, &theme->info};
    for (size_t i = 0; i < COUNT_OF(bright); i++)
        *bright[i] = mixed(*bright[i], BLACK, 50);
}

struct theme theme_of(const struct style *style)
{
    struct theme theme = own_theme;
    if (style->background) set_background(&theme, style->background);
    if (style->text) theme.text = style->text;
    if (style->accent) theme.accent = style->accent;
    if (style->background || style->text) {
        theme.muted = mixed(theme.text, theme.panel, 18);
        theme.faint = mixed(theme.text, theme.panel, 32);
    }
    theme.on_accent = is_light(theme.accent) ? COLOR_INK : WHITE;
    return theme;
}
