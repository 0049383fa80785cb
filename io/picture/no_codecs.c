/* This stands in for libpng and libjpeg-turbo in a build without them. */
#include "io/picture/picture.h"

playlog_result picture_read(struct span file, struct bitmap *bitmap, playlog_error *error)
{
    (void)file;
    *bitmap = (struct bitmap){0};
    return fail(error, PLAYLOG_NOT_SUPPORTED,
                "this build of playlog cannot decode it; build playlog with -Dpictures=enabled");
}

bool picture_encode_with(struct bitmap bitmap, enum png_effort effort, struct buffer *png)
{
    (void)bitmap;
    (void)effort;
    (void)png;
    return false;
}
