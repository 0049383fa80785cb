#include "tests/package/shell.h"

#include <stdarg.h>

const char *shell(const char *format, ...)
{
    char script[4 * PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(script, sizeof script, format, arguments);
    va_end(arguments);
    cr_assert(size > 0 && (size_t)size < sizeof script);

    const struct tool_run *run = run_program("/bin/bash", "", WORDS("-c", script));
    cr_assert_eq(run->status, 0, "%s\n%s%s", script, run->out, run->err);
    return run->out;
}
