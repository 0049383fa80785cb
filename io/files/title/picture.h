/* The paths by which a catalog names its pictures. */
#ifndef IO_FILES_TITLE_PICTURE_H
#define IO_FILES_TITLE_PICTURE_H

#include "events/util/bytes.h"

#define PICTURE_PATH_RULE \
    "a relative path of up to 256 bytes that ends in .png and has no colon or \"..\""

/* Judges the text alone. Both slashes separate folders. */
bool is_picture_path(struct span path);

#endif
