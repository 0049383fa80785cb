#include "guide/paint/picture.h"
#include "guide/paint/raster.h"
#include "guide/view/online.h"
#include "io/json/writer.h"

#include <stdlib.h>

enum {
    PARAGRAPHS_KEPT = 2048
};

/* All that the stage's reads depend on. */
struct reads_key {
    uint64_t position;
    uint64_t sequence;
};

struct view {
    struct stage stage;
    struct screen last_screen; /* to fade out */
    uint32_t layout_id;
    struct reads_key reads_key;
    bool is_texture_lost;
    struct raster raster;
};

static void add_fonts(struct stage *stage, playlog_error *problem)
{
    const struct wording *wording = &stage->wording;
    for (uint32_t i = 0; i < wording->font_count; i++) {
        if (!fonts_add(&stage->typesetter.shaper.fonts, buffer_span(&wording->fonts[i])))
            error_format(
                problem, PLAYLOG_INVALID_TITLE,
                "the font %s of Guide.json is not a TrueType or OpenType font with outlines",
                json_quote(wording->font_paths[i]).text);
    }
}

playlog_result view_open(const char *title_directory, struct span language, struct view **opened,
                         playlog_error *problem, playlog_error *error)
{
    struct view *view = calloc(1, sizeof *view);
    if (!view) return fail_no_memory(error);
    struct stage *stage = &view->stage;
    if (!shaper_open(&stage->typesetter.shaper)) {
        view_close(view);
        return fail_no_memory(error);
    }
    path_format(&stage->title_directory, problem, "%s", title_directory);
    wording_read(title_directory, language, &stage->wording, problem);
    add_fonts(stage, problem);
    *opened = view;
    return PLAYLOG_OK;
}

void view_close(struct view *view)
{
    if (!view) return;
    canvas_free(&view->stage.canvas);
    typesetter_free(&view->stage.typesetter);
    wording_free(&view->stage.wording);
    free(view->stage.reads.board);
    raster_free(&view->raster);
    free(view);
}

void view_forget_texture(struct view *view)
{
    if (view) view->is_texture_lost = true;
}

bool view_is_fading(const struct view *view)
{
    return view && view->stage.motion.presence > 0;
}

static const struct hotspot *hotspot_at(const struct stage *stage, float x, float y)
{
    for (uint32_t i = stage->hotspot_count; i-- > 0;) {
        struct edges edges = stage->hotspots[i].edges;
        if (x >= (float)edges.left && x < (float)edges.right && y >= (float)edges.top &&
            y < (float)edges.bottom)
            return &stage->hotspots[i];
    }
    return NULL;
}

struct guide_action_event view_click(const struct view *view, const struct guide *guide, float x,
                                     float y)
{
    bool is_current = view && view->layout_id == guide_layout_id(guide);
    const struct hotspot *hotspot = is_current ? hotspot_at(&view->stage, x, y) : NULL;
    if (!hotspot) return (struct guide_action_event){0};
    return (struct guide_action_event){.action = hotspot->action, .target = hotspot->target};
}

static void draw_hover(struct stage *stage)
{
    const struct scene *scene = stage->scene;
    const struct hotspot *hotspot = hotspot_at(stage, scene->pointer_x, scene->pointer_y);
    if (!scene->has_pointer || !hotspot || hotspot->radius <= 0) return;
    struct edges outer = stage->canvas.clip;
    stage->canvas.clip = hotspot->edges;
    canvas_fill(&stage->canvas, hotspot->box, hotspot->radius, COLOR_HOVER);
    stage->canvas.clip = outer;
}

static void draw_screen(struct stage *stage)
{
    static void (*const drawers[])(struct stage *) = {
        [SCREEN_MESSAGE_BOX] = draw_message_box,
        [SCREEN_KEYBOARD] = draw_keyboard,
        [SCREEN_SIGN_IN] = draw_sign_in,
        [SCREEN_SYSTEM] = draw_system,
    };
    struct canvas *canvas = &stage->canvas;
    float presence = stage->motion.presence;
    float origin_y = canvas->origin_y;
    canvas->opacity = presence;
    canvas_fill(canvas, inset(canvas_screen(canvas), -4, -4), 0, COLOR_SCRIM);
    canvas->origin_y += (1 - presence) * 20 * canvas->scale;
    if (stage->screen->question)
        draw_question(stage);
    else
        drawers[stage->screen->kind](stage);
    draw_hover(stage);
    canvas->origin_y = origin_y;
}

/* Brings what the view remembers into line with the session. */
static void follow(struct view *view, const struct scene *scene)
{
    struct stage *stage = &view->stage;
    struct motion *motion = &stage->motion;
    const struct guide *guide = scene->session->guide;
    bool is_up = guide->screen.kind != SCREEN_NONE;
    if (is_up && view->layout_id != guide_layout_id(guide)) {
        view->layout_id = guide_layout_id(guide);
        motion->page = 0.3F;
        motion->scroll = -1;
        if (motion->presence <= 0 && guide->screen.kind == SCREEN_SYSTEM) motion->rail = -1;
    }
    if (is_up) view->last_screen = guide->screen;
    stage->scene = scene;
    stage->screen = &view->last_screen;
    stage->viewer = guide_viewer(scene->session);
    stage_glide(stage, &motion->presence, is_up);

    struct reads_key key = {scene->session->stored.position, scene->session->sequence};
    if (key.position == view->reads_key.position && key.sequence == view->reads_key.sequence)
        return;
    view->reads_key = key;
    free(stage->reads.board);
    stage->reads = (struct reads){0};
}

static bool draw_once(struct view *view, bool starts_afresh)
{
    struct stage *stage = &view->stage;
    struct canvas *canvas = &stage->canvas;
    uint32_t atlas_size = canvas_begin(canvas, stage->scene->width, stage->scene->height);
    if (starts_afresh || atlas_size != canvas->atlas.size) {
        view->is_texture_lost |= atlas_size != canvas->atlas.size;
        typesetter_forget(&stage->typesetter);
        if (!atlas_clear(&canvas->atlas, atlas_size)) return false;
    }
    if (stage->typesetter.paragraphs.count > PARAGRAPHS_KEPT) typesetter_forget(&stage->typesetter);
    stage->hotspot_count = 0;
    stage->words_size = 0;
    if (stage->motion.presence > 0) draw_screen(stage);
    if (stage->scene->toast) draw_toast(stage);
    return !canvas->has_failed;
}

bool view_draw(struct view *view, const struct scene *scene, playlog_frame *frame)
{
    struct canvas *canvas = &view->stage.canvas;
    struct atlas *atlas = &canvas->atlas;
    follow(view, scene);
    if (!draw_once(view, false) || (atlas->is_full && !draw_once(view, true))) return false;
    *frame = (playlog_frame){
        .vertices = canvas->vertices.items,
        .vertex_count = canvas->vertices.count,
        .indices = canvas->indices.items,
        .index_count = canvas->vertices.count / 4 * 6,
        .texture = (const uint8_t *)atlas->pixels,
        .texture_size = atlas->size,
    };
    /* A game may well pass over a frame that has no triangles, so what is stale waits for one. */
    if (frame->index_count == 0) return true;
    playlog_rect whole = {0, 0, (int32_t)atlas->size, (int32_t)atlas->size};
    frame->stale = view->is_texture_lost ? whole : atlas->stale;
    atlas->stale = (playlog_rect){0};
    view->is_texture_lost = false;
    return true;
}

bool view_rasterize(struct view *view, const playlog_frame *frame, playlog_image *image)
{
    bool is_drawn = raster_update(&view->raster, frame, image->width, image->height);
    *image = view->raster.image;
    return is_drawn;
}

bool view_encode(const playlog_image *image, struct buffer *png)
{
    struct pixel *blank =
        image->pixels ? NULL : calloc((size_t)image->width * image->height, sizeof *blank);
    struct bitmap bitmap = {blank ? blank : (struct pixel *)image->pixels, image->width,
                            image->height, image->width};
    bool is_encoded = bitmap.pixels && picture_encode(bitmap, png);
    free(blank);
    return is_encoded;
}
