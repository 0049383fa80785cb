#include "guide/decimal_separator.h"
#include "guide/screens/characters.h"
#include "guide/view/widgets.h"
#include "io/json/writer.h"

#include <stdlib.h>

enum {
    PARAGRAPHS_KEPT = 2048
};

struct view {
    struct ui ui;
    struct screen last_screen; /* kept so that it can fade out */
    uint32_t layout_id;
    uint32_t late_pictures; /* that were ready when the atlas was last cleared for them */
    bool is_texture_lost;
    struct raster raster;
};

static void add_fonts(struct ui *ui, playlog_error *problem)
{
    const struct wording *wording = &ui->wording;
    for (uint32_t i = 0; i < wording->font_count; i++) {
        if (!fonts_add(&ui->typesetter.shaper.fonts, buffer_span(&wording->fonts[i])))
            error_format(problem, PLAYLOG_INVALID_TITLE,
                         "the font %s of Guide.json is not a TrueType or OpenType font",
                         json_quote(wording->font_paths[i]).text);
    }
}

/* The words decide, as a language that has no translation is shown in English. */
static bool has_words_from_the_right(const struct ui *ui)
{
    for (enum phrase phrase = 0; phrase < PHRASE_COUNT; phrase++) {
        if (phrase != PHRASE_this_game && direction_of(say(ui, phrase)) == TEXT_RIGHT_TO_LEFT)
            return true;
    }
    return false;
}

/* English is of more use than a built-in translation whose script no font has. */
static bool lacks_font_for_translation(struct ui *ui)
{
    struct shaper *shaper = &ui->typesetter.shaper;
    struct span word = say(ui, PHRASE_settings);
    struct span character = {word.data, character_end(word, 0)};
    return ui->wording.built_in.root &&
           !fonts_have_any(&shaper->fonts, character, &shaper->guide_language);
}

playlog_result view_open(const char *title_directory, struct span language, struct view **opened,
                         playlog_error *problem, playlog_error *error)
{
    struct view *view = calloc(1, sizeof *view);
    if (!view) return fail_no_memory(error);
    struct ui *ui = &view->ui;
    if (!shaper_open(&ui->typesetter.shaper, language)) {
        view_close(view);
        return fail_no_memory(error);
    }
    path_format(&ui->title_directory, problem, "%s", title_directory);
    wording_read(title_directory, language, &ui->wording, problem);
    ui->theme = theme_of(&ui->wording.style);
    add_fonts(ui, problem);
    if (lacks_font_for_translation(ui)) {
        view_close(view);
        return view_open(title_directory, span_of("en"), opened, problem, error);
    }
    ui->is_mirrored = ui->canvas.is_mirrored = has_words_from_the_right(ui);
    ui->decimal_separator = decimal_separator_of(language);
    *opened = view;
    return PLAYLOG_OK;
}

void view_close(struct view *view)
{
    if (!view) return;
    canvas_free(&view->ui.canvas);
    typesetter_free(&view->ui.typesetter);
    wording_free(&view->ui.wording);
    free(view->ui.cache.board);
    raster_free(&view->raster);
    free(view);
}

bool view_is_fading(const struct view *view)
{
    return view && view->ui.motion.opacity > 0;
}

static const struct hotspot *hotspot_at(const struct ui *ui, float x, float y)
{
    for (uint32_t i = ui->hotspot_count; i-- > 0;) {
        struct edges edges = ui->hotspots[i].edges;
        if (x >= (float)edges.left && x < (float)edges.right && y >= (float)edges.top &&
            y < (float)edges.bottom)
            return &ui->hotspots[i];
    }
    return NULL;
}

struct guide_action_event view_click(const struct view *view, const struct guide *guide, float x,
                                     float y)
{
    bool is_current = view && view->layout_id == guide_layout_id(guide);
    const struct hotspot *hotspot = is_current ? hotspot_at(&view->ui, x, y) : NULL;
    if (!hotspot) return (struct guide_action_event){0};
    return (struct guide_action_event){.action = hotspot->action, .target = hotspot->target};
}

enum guide_action view_orient(const struct view *view, const struct guide *guide,
                              enum guide_action action)
{
    if (!view) return action;
    if (screen_has_field(&guide->screen)) {
        if (!view->ui.is_field_right_to_left) return action;
        if (action == ACTION_CARET_LEFT) return ACTION_CARET_RIGHT;
        if (action == ACTION_CARET_RIGHT) return ACTION_CARET_LEFT;
    } else if (view->ui.is_mirrored) {
        if (action == ACTION_LEFT) return ACTION_RIGHT;
        if (action == ACTION_RIGHT) return ACTION_LEFT;
    }
    return action;
}

bool view_caret(const struct view *view, const struct guide *guide, playlog_rect *caret)
{
    if (!view || !screen_has_field(&guide->screen) || view->layout_id != guide_layout_id(guide))
        return false;
    struct edges it = view->ui.caret;
    *caret = (playlog_rect){it.left, it.top, it.right - it.left, it.bottom - it.top};
    return true;
}

bool view_has_character(const struct view *view, struct span character)
{
    return fonts_have_own(&view->ui.typesetter.shaper.fonts, character);
}

static void draw_hover(struct ui *ui)
{
    const struct scene *scene = ui->scene;
    const struct hotspot *hotspot = hotspot_at(ui, scene->pointer_x, scene->pointer_y);
    if (!scene->has_pointer || !hotspot || hotspot->radius <= 0) return;
    struct edges outer = ui->canvas.clip;
    ui->canvas.clip = hotspot->edges;
    canvas_fill(&ui->canvas, hotspot->box, hotspot->radius, COLOR_HOVER);
    ui->canvas.clip = outer;
}

static void draw_screen(struct ui *ui)
{
    static void (*const drawers[])(struct ui *) = {
        [SCREEN_MESSAGE_BOX] = draw_message_box, [SCREEN_KEYBOARD] = draw_keyboard,
        [SCREEN_SIGN_IN] = draw_sign_in,         [SCREEN_SYSTEM] = draw_system,
        [SCREEN_REPORT] = draw_report_screen,
    };
    struct canvas *canvas = &ui->canvas;
    float opacity = ui->motion.opacity;
    float origin_y = canvas->origin_y;
    canvas->opacity = opacity;
    canvas_fill(canvas, inset(canvas_screen(canvas), -4, -4), 0, COLOR_SCRIM);
    canvas->origin_y += (1 - opacity) * 20 * canvas->scale;
    if (ui->screen->question)
        draw_question(ui);
    else
        drawers[ui->screen->kind](ui);
    draw_hover(ui);
    canvas->origin_y = origin_y;
}

/* Brings what the view remembers into line with the session. */
static void sync_with_session(struct view *view, const struct scene *scene)
{
    struct ui *ui = &view->ui;
    struct motion *motion = &ui->motion;
    const struct guide *guide = scene->session->guide;
    bool is_up = guide->screen.kind != SCREEN_NONE;
    if (is_up && view->layout_id != guide_layout_id(guide)) {
        view->layout_id = guide_layout_id(guide);
        motion->page = 0.3F;
        motion->scroll = -1;
        if (motion->opacity <= 0 && guide->screen.kind == SCREEN_SYSTEM) motion->sidebar = -1;
    }
    if (is_up) view->last_screen = guide->screen;
    view->is_texture_lost |= scene->is_texture_lost;
    ui->scene = scene;
    ui->screen = &view->last_screen;
    ui->viewer = guide_viewer(scene->session);
    ui_ease(ui, &motion->opacity, is_up);

    struct ui_cache empty = {scene->session->stored.position, .sequence = scene->session->sequence};
    if (empty.position == ui->cache.position && empty.sequence == ui->cache.sequence) return;
    free(ui->cache.board);
    ui->cache = empty;
}

static bool draw_once(struct view *view, bool starts_afresh)
{
    struct ui *ui = &view->ui;
    struct canvas *canvas = &ui->canvas;
    uint32_t atlas_size = canvas_begin(canvas, ui->scene->width, ui->scene->height);
    if (starts_afresh || atlas_size != canvas->atlas.size) {
        view->is_texture_lost |= atlas_size != canvas->atlas.size;
        typesetter_forget(&ui->typesetter);
        if (!atlas_clear(&canvas->atlas, atlas_size)) return false;
    }
    if (ui->typesetter.paragraphs.count > PARAGRAPHS_KEPT) typesetter_forget(&ui->typesetter);
    ui->hotspot_count = 0;
    ui->arena_size = 0;
    if (ui->motion.opacity > 0) draw_screen(ui);
    if (ui->scene->toast) draw_toast(ui);
    draw_ban(ui);
    return !canvas->has_failed;
}

bool view_draw(struct view *view, const struct scene *scene, playlog_frame *frame)
{
    struct canvas *canvas = &view->ui.canvas;
    struct atlas *atlas = &canvas->atlas;
    sync_with_session(view, scene);
    bool lacks_pictures = view->late_pictures != pictures_decoded_late();
    view->late_pictures = pictures_decoded_late();
    if (!draw_once(view, lacks_pictures) || (atlas->is_full && !draw_once(view, true)))
        return false;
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
