#include "io/path.h"

#include <stdarg.h>
#include <stdio.h>

playlog_result fail_too_long(const char *path, playlog_error *error)
{
    return fail(error, PLAYLOG_LIMIT_EXCEEDED, "a path is longer than %d bytes: %s", PATH_SIZE - 1,
                path);
}

playlog_result path_format(struct path *path, playlog_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return size >= 0 && size < PATH_SIZE ? PLAYLOG_OK : fail_too_long(path->text, error);
}
