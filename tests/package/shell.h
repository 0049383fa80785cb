#ifndef TESTS_PACKAGE_SHELL_H
#define TESTS_PACKAGE_SHELL_H

#include "tests/replay/tool.h"

/* Runs a script in bash, which must succeed. Its output lasts until the next run. */
__attribute__((format(printf, 1, 2))) const char *shell(const char *format, ...);

#endif
