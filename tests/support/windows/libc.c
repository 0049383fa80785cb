#include "tests/support/windows/libc.h"

#include "io/system.h"
#include "io/system/windows/win32.h"

#include <stdlib.h>
#include <wchar.h>

int setenv(const char *name, const char *value, int replaces)
{
    if (!replaces && environment_get(name)) return 0;
    return environment_set(name, value) ? 0 : -1;
}

int unsetenv(const char *name)
{
    return setenv(name, "", true);
}

int change_directory(const char *path)
{
    wchar_t *wide = utf16_of(span_of(path));
    int outcome = wide ? _wchdir(wide) : -1;
    free(wide);
    return outcome;
}
