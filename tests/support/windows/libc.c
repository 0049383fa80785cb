#include "tests/support/windows/libc.h"

#include "io/system/windows/win32.h"

#include <stdlib.h>

int setenv(const char *name, const char *value, int replaces)
{
    if (!replaces && getenv(name)) return 0;
    wchar_t *wide_name = utf16_of(span_of(name));
    wchar_t *wide_value = utf16_of(span_of(value));
    bool is_set = wide_name && wide_value && _wputenv_s(wide_name, wide_value) == 0;
    free(wide_name);
    free(wide_value);
    return is_set ? 0 : -1;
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
