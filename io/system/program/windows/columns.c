/* Estimates the width of a character on a terminal, since Windows has no wcwidth. */
#include "io/system/program/terminal.h"
#include "io/system/windows/win32.h"

struct range {
    uint32_t first;
    uint32_t last;
};

/* These are controls, line and paragraph separators, and noncharacters. */
static const struct range unprintable[] = {
    {0x0000, 0x001f}, {0x007f, 0x009f}, {0x2028, 0x2029}, {0xfdd0, 0xfdef}, {0xfffe, 0xffff},
};

/* These are joiners, marks of direction, variation selectors and tags. */
static const struct range invisible[] = {
    {0x200b, 0x200f}, {0x2060, 0x2064}, {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0xe0000, 0xe01ef},
};

/* These are the blocks of Chinese, Japanese and Korean, their full-width forms, and emoji. */
static const struct range doubled[] = {
    {0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},   {0xac00, 0xd7a3},
    {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff01, 0xff60},   {0xffe0, 0xffe6},
    {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd},
};

static bool is_among(uint32_t point, const struct range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (point >= ranges[i].first && point <= ranges[i].last) return true;
    }
    return false;
}

/* Windows also calls an accented letter non-spacing, but then says that it is a letter. */
static bool is_combining(uint32_t point)
{
    wchar_t unit = (wchar_t)point;
    WORD type = 0;
    return point == unit && GetStringTypeW(CT_CTYPE3, &unit, 1, &type) && (type & C3_NONSPACING) &&
           !(type & C3_ALPHA);
}

int terminal_columns(uint32_t point)
{
    if (is_among(point, unprintable, COUNT_OF(unprintable))) return -1;
    if (is_among(point, invisible, COUNT_OF(invisible)) || is_combining(point)) return 0;
    return is_among(point, doubled, COUNT_OF(doubled)) ? 2 : 1;
}
