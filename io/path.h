/* A path, in UTF-8 and of bounded length. */
#ifndef IO_PATH_H
#define IO_PATH_H

#include "io/error.h"

enum {
    PATH_SIZE = 4096
};

struct path {
    char text[PATH_SIZE];
};

/* Errors: PLAYLOG_LIMIT_EXCEEDED. */
PRINTF_LIKE(3, 4)
playlog_result path_format(struct path *path, playlog_error *error, const char *format, ...);

/* That same error, for a path that came another way. */
playlog_result fail_too_long(const char *path, playlog_error *error);

#endif
