/*
 * usage: suites.exe [SUITE/TEST]
 * Runs that one test, or lists them all. Exits with 0 if it passes, and 77 if it is skipped.
 * Sandboxes are made in the working directory.
 */
#include "io/system.h"
#include "io/system/entry.h"
#include "tests/support/windows/rerun.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <winsock2.h>

enum {
    FAILED = 1,
    MISUSED = 2,
    SKIPPED = 77,
};

static struct test_suite *suites;
static struct test_case *tests;
static void (*teardown)(void);
static _Atomic bool has_failed;

void runner_add_suite(struct test_suite *suite)
{
    suite->next = suites;
    suites = suite;
}

void runner_add_test(struct test_case *test)
{
    test->next = tests;
    tests = test;
}

static void print_line(const char *format, va_list values)
{
    (void)vfprintf(stderr, format, values);
    (void)fputc('\n', stderr);
}

void cr_log_info(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line(format, values);
    va_end(values);
}

void runner_note_failure(const char *file, int line, const char *condition, const char *format, ...)
{
    has_failed = true;
    cr_log_info("%s:%d: not so: %.300s", file, line, condition);
    va_list values;
    va_start(values, format);
    if (format) print_line(format, values);
    va_end(values);
}

bool runner_texts_are(bool equal, const char *actual, const char *expected)
{
    if (actual && expected && (strcmp(actual, expected) == 0) == equal) return true;
    cr_log_info("  \"%s\"\n  \"%s\"", actual ? actual : "(null)", expected ? expected : "(null)");
    return false;
}

/* At once, whatever other threads are doing. */
static _Noreturn void end_process(UINT status)
{
    TerminateProcess(GetCurrentProcess(), status);
    abort();
}

static _Noreturn void end_test(UINT status)
{
    void (*left_to_do)(void) = teardown;
    teardown = NULL;
    if (left_to_do) left_to_do();
    end_process(has_failed ? FAILED : status);
}

void criterion_abort_test(void)
{
    end_test(FAILED);
}

void cr_skip_test(const char *reason)
{
    cr_log_info("%s", reason);
    end_test(SKIPPED);
}

/* Instead of a debugger. Linux would see only the last byte of the code, so a test ends as failed.
 */
static bool is_test;

static LONG WINAPI end_after_crash(EXCEPTION_POINTERS *crash)
{
    const EXCEPTION_RECORD *record = crash->ExceptionRecord;
    cr_log_info("exception %lx at %p", record->ExceptionCode, record->ExceptionAddress);
    end_process(is_test ? FAILED : record->ExceptionCode);
}

static _Noreturn void run_test(const struct test_case *test)
{
    struct path here;
    is_test = true;
    cr_assert(entry_make_absolute(".", &here) == 0 && environment_set("TMP", here.text));
    for (const struct test_suite *suite = suites; suite; suite = suite->next) {
        if (strcmp(suite->name, test->suite) != 0) continue;
        if (suite->init) suite->init();
        teardown = suite->fini;
    }
    test->run();
    end_test(EXIT_SUCCESS);
}

int main(int count, char **words)
{
    WSADATA sockets;
    playlog_error error;
    _fmode = _O_BINARY;
    (void)_setmode(STDOUT_FILENO, _O_BINARY);
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    SetUnhandledExceptionFilter(end_after_crash);
    if (WSAStartup(MAKEWORD(2, 2), &sockets) != 0 || system_start(&error) != PLAYLOG_OK)
        return FAILED;

    if (count == RERUN_WORD_COUNT) end_test((UINT)rerun_function(words));
    for (const struct test_case *test = tests; test; test = test->next) {
        if (count == 1)
            puts(test->full_name);
        else if (strcmp(words[1], test->full_name) == 0)
            run_test(test);
    }
    return count == 1 ? EXIT_SUCCESS : MISUSED;
}
