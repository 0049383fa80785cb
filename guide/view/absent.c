/* This stands in for the view in a build without the renderer. No view can be opened. */
#include "guide/view/view.h"

playlog_result view_open(const char *title_directory, struct span language, struct view **opened,
                         playlog_error *problem, playlog_error *error)
{
    (void)title_directory;
    (void)language;
    (void)problem;
    *opened = NULL;
    return fail(error, PLAYLOG_NOT_SUPPORTED,
                "this build of playlog cannot draw the Guide; build it with -Drenderer=enabled");
}

void view_close(struct view *view)
{
    (void)view;
}

bool view_is_fading(const struct view *view)
{
    (void)view;
    return false;
}

struct guide_action_event view_click(const struct view *view, const struct guide *guide, float x,
                                     float y)
{
    (void)view;
    (void)guide;
    (void)x;
    (void)y;
    return (struct guide_action_event){0};
}

enum guide_action view_orient(const struct view *view, const struct guide *guide,
                              enum guide_action action)
{
    (void)view;
    (void)guide;
    return action;
}

bool view_caret(const struct view *view, const struct guide *guide, playlog_rect *caret)
{
    (void)view;
    (void)guide;
    (void)caret;
    return false;
}

bool view_has_character(const struct view *view, struct span character)
{
    (void)view;
    (void)character;
    return false;
}

bool view_draw(struct view *view, const struct scene *scene, playlog_frame *frame)
{
    (void)view;
    (void)scene;
    (void)frame;
    return false;
}

bool view_rasterize(struct view *view, const playlog_frame *frame, playlog_image *image)
{
    (void)view;
    (void)frame;
    (void)image;
    return false;
}

bool view_encode(const playlog_image *image, struct buffer *png)
{
    (void)image;
    (void)png;
    return false;
}
