/* What the suites use of POSIX that MinGW lacks, or has only for the code page. Text is UTF-8. */
#ifndef TESTS_SUPPORT_WINDOWS_LIBC_H
#define TESTS_SUPPORT_WINDOWS_LIBC_H

#include <unistd.h>

#define SIGTRAP 5
#define SIGKILL 9

/* An empty value unsets the variable. */
int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);

int change_directory(const char *path);
#define chdir change_directory

#endif
