#include "guide/paint/avatar/painter.h"

#include "guide/paint/figure.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#define TURN 6.2831853F

struct point {
    float x, y;
};

/* The state of walking along a path. Its points are in units. */
struct pen {
    struct painter *painter;
    const struct layer *layer;
    const char *text;
    struct point start;
    struct point at;
};

bool painter_open(struct painter *painter, uint32_t width, uint32_t height)
{
    size_t cells = ((size_t)width + 1) * height;
    *painter = (struct painter){.areas = calloc(cells, sizeof(float)),
                                .coverage = calloc(cells, 1),
                                .clip = calloc(cells, 1)};
    return painter->areas && painter->coverage && painter->clip;
}

void painter_close(struct painter *painter)
{
    free(painter->areas);
    free(painter->coverage);
    free(painter->clip);
}

static size_t first_cell(const struct painter *painter, int32_t y)
{
    return (size_t)y * (painter->bitmap.width + 1);
}

/* These are far quicker than fminf and fmaxf, which mind NaNs. */
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

static int32_t pixel_within(float position, uint32_t size)
{
    return (int32_t)lesser(greater(position, 0), (float)size);
}

/* Returns the pixels within `margin` of a segment's box, and adds them to those that are touched.
 */
static struct pixel_bounds touch(struct painter *painter, struct point a, struct point b,
                                 float margin)
{
    struct pixel_bounds it = {
        pixel_within(lesser(a.x, b.x) - margin, painter->bitmap.width),
        pixel_within(lesser(a.y, b.y) - margin, painter->bitmap.height),
        pixel_within(greater(a.x, b.x) + margin + 2, painter->bitmap.width),
        pixel_within(greater(a.y, b.y) + margin + 1, painter->bitmap.height),
    };
    struct pixel_bounds *all = &painter->touched;
    if (it.top == it.bottom) return it;
    if (it.left < all->left) all->left = it.left;
    if (it.top < all->top) all->top = it.top;
    if (it.right > all->right) all->right = it.right;
    if (it.bottom > all->bottom) all->bottom = it.bottom;
    return it;
}

/* Adds an edge that goes through this signed height of a row, between two places in it. */
static void add_crossing(float *areas, int32_t width, float from, float to, float height)
{
    float left = lesser(from, to);
    float right = greater(greater(from, to), left + 0.01F);
    float slope = height / (right - left);
    if (left < 0) areas[0] += slope * (lesser(right, 0) - left);
    for (int32_t x = (int32_t)greater(left, 0); x < width && (float)x < right; x++) {
        float entry = greater(left - (float)x, 0);
        float exit = lesser(right - (float)x, 1);
        float part = slope * (exit - entry);
        areas[x] += part * (1 - (entry + exit) / 2);
        areas[x + 1] += part * (entry + exit) / 2;
    }
}

static void fill_edge(struct painter *painter, struct point a, struct point b)
{
    struct pixel_bounds bounds = touch(painter, a, b, 0);
    for (int32_t y = bounds.top; y < bounds.bottom; y++) {
        float top = greater(lesser(a.y, b.y), (float)y);
        float bottom = lesser(greater(a.y, b.y), (float)y + 1);
        if (bottom <= top) continue;
        float from = a.x + (b.x - a.x) * ((top - a.y) / (b.y - a.y));
        float to = a.x + (b.x - a.x) * ((bottom - a.y) / (b.y - a.y));
        add_crossing(painter->areas + first_cell(painter, y), (int32_t)painter->bitmap.width, from,
                     to, a.y < b.y ? bottom - top : top - bottom);
    }
}

static void stroke_edge(struct painter *painter, struct point a, struct point b, float radius)
{
    struct pixel_bounds bounds = touch(painter, a, b, radius + 0.5F);
    struct point way = {b.x - a.x, b.y - a.y};
    float inverse = 1 / greater(way.x * way.x + way.y * way.y, 1e-6F);
    float reach = (radius + 0.5F) * (radius + 0.5F);
    for (int32_t y = bounds.top; y < bounds.bottom; y++) {
        uint8_t *row = painter->coverage + first_cell(painter, y);
        for (int32_t x = bounds.left; x < bounds.right; x++) {
            if (row[x] == UINT8_MAX) continue;
            struct point off = {(float)x + 0.5F - a.x, (float)y + 0.5F - a.y};
            float along = lesser(greater((off.x * way.x + off.y * way.y) * inverse, 0), 1);
            off = (struct point){off.x - along * way.x, off.y - along * way.y};
            float squared = off.x * off.x + off.y * off.y;
            uint8_t coverage = squared < reach ? coverage_at(sqrtf(squared) - radius) : 0;
            if (coverage > row[x]) row[x] = coverage;
        }
    }
}

static struct point to_pixels(const struct pen *pen, struct point point, float side)
{
    const struct painter *painter = pen->painter;
    return (struct point){painter->origin_x + side * point.x * painter->scale,
                          painter->origin_y + (point.y + pen->layer->drop) * painter->scale};
}

static void add_edge(const struct pen *pen, struct point a, struct point b)
{
    struct painter *painter = pen->painter;
    if (pen->layer->flags & LAYER_FILLS) fill_edge(painter, a, b);
    if (pen->layer->width > 0) stroke_edge(painter, a, b, pen->layer->width / 2 * painter->scale);
}

static void line_to(struct pen *pen, struct point to)
{
    add_edge(pen, to_pixels(pen, pen->at, 1), to_pixels(pen, to, 1));
    /* The mirror image is walked backwards, so that it runs the same way around. */
    if (pen->layer->flags & LAYER_MIRRORS)
        add_edge(pen, to_pixels(pen, to, -1), to_pixels(pen, pen->at, -1));
    pen->at = to;
}

static void move_to(struct pen *pen, struct point to)
{
    bool is_open = pen->at.x != pen->start.x || pen->at.y != pen->start.y;
    if (is_open && (pen->layer->flags & LAYER_FILLS)) line_to(pen, pen->start);
    pen->start = pen->at = to;
}

/* Returns how many straight steps make a curve of this length look smooth. */
static int steps_for(const struct pen *pen, float length)
{
    return 2 + (int)(1.5F * sqrtf(length * pen->painter->scale));
}

static struct point between(struct point a, struct point b, float share)
{
    return (struct point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* Reads a number such as -12.5, in any locale. */
static float read_number(struct pen *pen)
{
    while (*pen->text == ' ')
        pen->text++;
    float unit = *pen->text == '-' ? -1 : 1;
    float digits = 0;
    bool is_fraction = false;
    for (pen->text += unit < 0; *pen->text == '.' || (*pen->text >= '0' && *pen->text <= '9');
         pen->text++) {
        if (is_fraction) unit /= 10;
        if (*pen->text == '.')
            is_fraction = true;
        else
            digits = 10 * digits + (float)(*pen->text - '0');
    }
    return digits * unit;
}

static struct point read_point(struct pen *pen)
{
    float x = read_number(pen);
    return (struct point){x, read_number(pen)};
}

/* Reads the points of a Bézier curve of this degree, and draws it by de Casteljau's method. */
static void add_curve(struct pen *pen, int degree)
{
    struct point points[4] = {pen->at};
    float length = 0;
    for (int i = 1; i <= degree; i++) {
        points[i] = read_point(pen);
        length += fabsf(points[i].x - points[i - 1].x) + fabsf(points[i].y - points[i - 1].y);
    }
    int steps = steps_for(pen, length / 2);
    for (int step = 1; step <= steps; step++) {
        struct point level[4];
        memcpy(level, points, sizeof level);
        for (int count = degree; count > 0; count--) {
            for (int i = 0; i < count; i++)
                level[i] = between(level[i], level[i + 1], (float)step / (float)steps);
        }
        line_to(pen, level[0]);
    }
}

static void add_ellipse(struct pen *pen)
{
    struct point centre = read_point(pen);
    struct point half = read_point(pen);
    int steps = 2 * steps_for(pen, 2 * (half.x + half.y));
    move_to(pen, (struct point){centre.x + half.x, centre.y});
    for (int step = 1; step < steps; step++) {
        float angle = TURN * (float)step / (float)steps;
        line_to(pen,
                (struct point){centre.x + half.x * cosf(angle), centre.y + half.y * sinf(angle)});
    }
    line_to(pen, pen->start);
}

static void trace(struct painter *painter, const struct layer *layer)
{
    struct pen pen = {painter, layer, .text = layer->path};
    painter->touched = (struct pixel_bounds){INT32_MAX, INT32_MAX, 0, 0};
    while (*pen.text) {
        char command = *pen.text++;
        assert(strchr(" MLQCO", command));
        if (command == 'M') move_to(&pen, read_point(&pen));
        if (command == 'L') line_to(&pen, read_point(&pen));
        if (command == 'Q') add_curve(&pen, 2);
        if (command == 'C') add_curve(&pen, 3);
        if (command == 'O') add_ellipse(&pen);
    }
    move_to(&pen, pen.at);
}

static uint8_t clip_at(const struct painter *painter, int32_t x, int32_t y)
{
    const struct pixel_bounds *it = &painter->clip_bounds;
    bool is_inside = x >= it->left && x < it->right && y >= it->top && y < it->bottom;
    return is_inside ? painter->clip[first_cell(painter, y) + (size_t)x] : 0;
}

/* Paints or clips with a row of what has been traced, and clears that row for the next layer. */
static void finish_row(struct painter *painter, const struct layer *layer, int32_t y)
{
    float *areas = painter->areas + first_cell(painter, y);
    uint8_t *stroked = painter->coverage + first_cell(painter, y);
    uint8_t *clip = layer->flags & LAYER_CLIPS ? painter->clip + first_cell(painter, y) : NULL;
    struct pixel *row = bitmap_row(painter->bitmap, (uint32_t)y);
    struct pixel ink = pixel_of(painter->palette[layer->ink]);
    float area = 0;
    uint8_t filled = 0;
    for (int32_t x = painter->touched.left; x < painter->touched.right; x++) {
        if (areas[x] != 0) {
            area += areas[x];
            areas[x] = 0;
            filled = (uint8_t)(255 * lesser(fabsf(area), 1) + 0.5F);
        }
        uint8_t coverage = filled > stroked[x] ? filled : stroked[x];
        stroked[x] = 0;
        if (clip) clip[x] = coverage;
        if (clip || coverage == 0) continue;
        if (painter->is_clipped) coverage = share_of(coverage, clip_at(painter, x, y));
        struct pixel top = ink;
        if (coverage < UINT8_MAX) top.a = share_of(top.a, coverage);
        row[x] = pixel_over(top, row[x]);
    }
    areas[painter->touched.right] = 0;
}

static void draw_layer(struct painter *painter, const struct layer *layer)
{
    trace(painter, layer);
    for (int32_t y = painter->touched.top; y < painter->touched.bottom; y++)
        finish_row(painter, layer, y);
    if (!(layer->flags & LAYER_CLIPS)) return;
    painter->clip_bounds = painter->touched;
    painter->is_clipped = layer->path[0] != '\0';
}

void painter_draw(struct painter *painter, const struct layer *clip, const struct layer *layers)
{
    if (!layers) return;
    painter->is_clipped = false;
    if (clip) {
        struct layer shape = *clip;
        shape.flags |= LAYER_CLIPS;
        draw_layer(painter, &shape);
    }
    for (const struct layer *layer = layers; layer->path; layer++)
        draw_layer(painter, layer);
}
