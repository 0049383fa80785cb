#include "guide/screenshot.h"

#include "engine/session/overlay.h"
#include "guide/view/view.h"

static bool keep_image(struct screenshot *shot, const playlog_image *image)
{
    if (!shot->wants_pixels) return view_encode(image, &shot->png);
    const size_t pixel_size = 4;
    if (image->pixels)
        put_bytes(&shot->pixels, image->pixels, pixel_size * image->width * image->height);
    return !shot->pixels.failed;
}

playlog_result screenshot_take(struct session *session, struct screenshot *shot,
                               playlog_error *error)
{
    if (!session->guide) session->guide = overlay_create();
    if (!session->guide) return fail_no_memory(error);
    const struct guide *guide = session->guide;
    struct view *view = NULL;
    playlog_error problem = {0};
    TRY(view_open(shot->title_directory, text_span(&guide->language), &view, &problem, error));

    struct scene scene = {
        .session = session,
        .width = shot->width,
        .height = shot->height,
        .toast = toast_at(&guide->toasts, session->now),
        .uses_pad = guide->uses_pad,
        .has_keyboard = !guide->uses_pad,
    };
    playlog_frame frame;
    playlog_image image = {.width = shot->width, .height = shot->height};
    bool is_taken = view_draw(view, &scene, &frame) && view_rasterize(view, &frame, &image) &&
                    keep_image(shot, &image);
    shot->is_blank = !image.pixels;
    view_close(view);
    if (!is_taken) return fail_no_memory(error);
    if (problem.result != PLAYLOG_OK) *error = problem;
    return problem.result;
}
