/* Reads the variables that name directories. */
#ifndef IO_FILES_VARIABLES_H
#define IO_FILES_VARIABLES_H

#include "io/system.h"
#include "io/system/entry.h"

/* Does as environment_get, but ignores a relative path in an XDG variable, as XDG specifies. */
static inline const char *directory_variable_get(const char *name)
{
    const char *value = environment_get(name);
    bool must_be_absolute = strncmp(name, "XDG_", strlen("XDG_")) == 0;
    return value && must_be_absolute && entry_root_size(value) == 0 ? NULL : value;
}

#endif
