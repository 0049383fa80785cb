#include "tests/faults/support/program.h"

#include "io/system.h"

#include <libgen.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    HANG_SECONDS = 100 /* One attempt may take this long. */
};

static struct path scratch;
static char attempt[512];

static void say_attempt(int signal_number)
{
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): the program is ending in any case. */
    (void)dprintf(STDERR_FILENO, "%s while trying %s; the files are in %s\n",
                  signal_number == SIGALRM ? "hung" : "failed", attempt, scratch.text);
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

void program_start(void)
{
    playlog_error error;
    struct path created;
    require_ok(system_start(&error));
    require_ok(directory_create_scratch(&created, &error));
    require_ok(path_resolve(created.text, &scratch, &error));
    require(clearenv() == 0 && setenv("HOME", scratch.text, 1) == 0 && chdir(scratch.text) == 0,
            "cannot enter %s", scratch.text);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    (void)signal(SIGABRT, say_attempt);
    (void)signal(SIGALRM, say_attempt);
#ifndef __SANITIZE_ADDRESS__
    (void)signal(SIGSEGV, say_attempt);
    (void)signal(SIGBUS, say_attempt);
#endif
    trying("to start");
}

int program_finish(void)
{
    directory_remove_tree(scratch.text);
    return EXIT_SUCCESS;
}

void trying(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(attempt, sizeof attempt, format, arguments);
    va_end(arguments);
    alarm(HANG_SECONDS);
}

void program_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vdprintf(STDERR_FILENO, format, arguments);
    va_end(arguments);
    (void)dprintf(STDERR_FILENO, "\n");
    abort();
}

void program_usage(const char *usage)
{
    (void)fprintf(stderr, "usage: %s\n", usage);
    exit(2);
}

uint32_t count_argument(const char *text, const char *usage)
{
    char *end = NULL;
    unsigned long count = strtoul(text, &end, 10);
    if (*end != '\0' || count == 0 || count > UINT32_MAX) program_usage(usage);
    return (uint32_t)count;
}

uint32_t word_argument(const char *text, const char *const *words_then_null, const char *usage)
{
    for (uint32_t i = 0; words_then_null[i]; i++) {
        if (strcmp(text, words_then_null[i]) == 0) return i;
    }
    program_usage(usage);
}

void pause_ms(uint32_t milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

void put_file(const char *path, struct span content)
{
    playlog_error error;
    struct path parent;
    require_ok(path_format(&parent, &error, "%s", path));
    require_ok(directory_create(dirname(parent.text), &error));
    require_ok(file_replace(path, content, UNSYNCED, &error));
}
