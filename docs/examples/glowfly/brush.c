#include "brush.h"

enum {
    RING_MAX = 40
};

/* Strokes through points of a grid, each a digit for x (0 to 4) and one for y (0 to 6, down). */
static const char *const glyphs[128] = {
    ['A'] = "060110304146 0343",
    ['B'] = "06003041423303 3344453606",
    ['C'] = "4130100105163645",
    ['D'] = "00304145360600",
    ['E'] = "40000646 0333",
    ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",
    ['K'] = "0006 401303 1346",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['Q'] = "103041453616050110 2446",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0006234640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    ['0'] = "103041453616050110",
    ['1'] = "112026 1636",
    ['2'] = "01103041420646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "36300444",
    ['5'] = "400003334445361605",
    ['6'] = "30100105163645443303",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "16364541301001021343",
    ['.'] = "2626",
    [':'] = "2222 2525",
    ['+'] = "0343 2125",
    ['-'] = "1333",
    ['/'] = "1630",
    ['!'] = "2024 2626",
    ['?'] = "01103041422324 2626",
    ['*'] = "0246 4206",
};

static SDL_Vertex vertex_at(float x, float y, uint32_t rgb, float opacity)
{
    Uint8 alpha = (Uint8)(255 * SDL_clamp(opacity, 0, 1));
    return (SDL_Vertex){{x, y}, {(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, alpha}, {0, 0}};
}

/* Two rings round the line: the inner one is filled, and fades to nothing at the outer one. */
static void paint_capsule(struct brush brush, SDL_FPoint from, SDL_FPoint to, SDL_BlendMode blend)
{
    float reach = brush.radius + SDL_max(brush.blur, 0.8F);
    int half = (int)SDL_min(4 + reach / 3, RING_MAX / 2.0F);
    int ring = 2 * half;
    float heading = SDL_atan2f(to.y - from.y, to.x - from.x);
    SDL_Vertex vertices[2 * RING_MAX];
    int indices[RING_MAX][9];
    for (int i = 0; i < ring; i++) {
        SDL_FPoint end = i < half ? to : from;
        float half_turns = (float)(i < half ? i : i - 1) / (float)(half - 1) - 0.5F;
        float x = SDL_cosf(heading + half_turns * (float)M_PI);
        float y = SDL_sinf(heading + half_turns * (float)M_PI);
        vertices[i] =
            vertex_at(end.x + x * brush.radius, end.y + y * brush.radius, brush.rgb, brush.opacity);
        vertices[ring + i] = vertex_at(end.x + x * reach, end.y + y * reach, brush.rgb, 0);
        int next = (i + 1) % ring;
        int triangles[9] = {0, i, next, i, next, ring + i, next, ring + i, ring + next};
        SDL_memcpy(indices[i], triangles, sizeof triangles);
    }
    SDL_SetRenderDrawBlendMode(brush.renderer, blend);
    SDL_RenderGeometry(brush.renderer, NULL, vertices, 2 * ring, (const int *)indices, 9 * ring);
}

void brush_line(struct brush brush, float x, float y, float to_x, float to_y)
{
    paint_capsule(brush, (SDL_FPoint){x, y}, (SDL_FPoint){to_x, to_y}, SDL_BLENDMODE_BLEND);
}

void brush_dot(struct brush brush, float x, float y)
{
    brush_line(brush, x, y, x, y);
}

void brush_glow(struct brush brush, float x, float y)
{
    SDL_FPoint centre = {x, y};
    brush.blur = brush.radius;
    brush.radius = 0;
    brush.opacity /= 4;
    for (int layer = 0; layer < 3; layer++) {
        paint_capsule(brush, centre, centre, SDL_BLENDMODE_ADD);
        brush.blur *= 0.58F;
        brush.opacity *= 1.5F;
    }
}

void brush_fan(struct brush brush, const SDL_FPoint *points, int count)
{
    for (int i = 1; i + 1 < count; i++) {
        SDL_Vertex corners[3] = {
            vertex_at(points[0].x, points[0].y, brush.rgb, 1),
            vertex_at(points[i].x, points[i].y, brush.rgb, 1),
            vertex_at(points[i + 1].x, points[i + 1].y, brush.rgb, 1),
        };
        SDL_RenderGeometry(brush.renderer, NULL, corners, 3, NULL, 0);
    }
    /* The outline smooths the edges. */
    for (int i = 0; i < count; i++) {
        SDL_FPoint next = points[(i + 1) % count];
        brush_line(brush, points[i].x, points[i].y, next.x, next.y);
    }
}

void brush_gradient(struct brush brush, SDL_FRect area, uint32_t bottom_rgb)
{
    static const int indices[] = {0, 1, 2, 1, 2, 3};
    SDL_Vertex corners[] = {
        vertex_at(area.x, area.y, brush.rgb, brush.opacity),
        vertex_at(area.x + area.w, area.y, brush.rgb, brush.opacity),
        vertex_at(area.x, area.y + area.h, bottom_rgb, brush.opacity),
        vertex_at(area.x + area.w, area.y + area.h, bottom_rgb, brush.opacity),
    };
    SDL_SetRenderDrawBlendMode(brush.renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(brush.renderer, NULL, corners, 4, indices, 6);
}

static void paint_glyph(struct brush brush, float x, float y, const char *strokes)
{
    float grid = 2 * brush.radius;
    brush.radius *= 0.8F;
    for (const char *at = strokes; at[2] != '\0';) {
        if (at[2] == ' ') at += 3;
        brush_line(brush, x + grid * (float)(at[0] - '0'), y + grid * (float)(at[1] - '3'),
                   x + grid * (float)(at[2] - '0'), y + grid * (float)(at[3] - '3'));
        at += 2;
    }
}

void brush_text(struct brush brush, float x, float y, float anchor, const char *format, ...)
{
    char text[128];
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(text, sizeof text, format, values);
    va_end(values);

    float advance = 12 * brush.radius;
    x -= anchor * ((float)SDL_utf8strlen(text) * advance - 4 * brush.radius);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if ((*at & 0xC0) == 0x80) continue; /* The rest of a UTF-8 character. */
        const char *strokes = *at < 128 ? glyphs[SDL_toupper(*at)] : NULL;
        if (*at != ' ') paint_glyph(brush, x, y, strokes ? strokes : glyphs['?']);
        x += advance;
    }
}
