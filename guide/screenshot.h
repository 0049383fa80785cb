/* Screenshots of a session's Guide, which need no display. */
#ifndef GUIDE_SCREENSHOT_H
#define GUIDE_SCREENSHOT_H

#include "engine/session/session.h"
#include "io/error.h"

struct screenshot {
    const char *title_directory; /* for pictures, fonts and words; may be empty */
    uint32_t width;
    uint32_t height;
    bool wants_pixels;    /* in place of a PNG file */
    struct buffer png;    /* transparent where the game would show */
    struct buffer pixels; /* as in a playlog_image; empty if it is blank */
    bool is_blank;
};

/* Draws the Guide as of the session's last event, with every animation at its end. */
playlog_result screenshot_take(struct session *session, struct screenshot *shot,
                               playlog_error *error);

#endif
