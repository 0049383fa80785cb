/* Fills in a playlog_error. */
#ifndef IO_ERROR_H
#define IO_ERROR_H

#include <playlog/result.h>

/* To gcc on Windows, "printf" means the system's own, which lacks %zu and is not the one used. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

/* A reporter takes the failures of work that no caller waits for. */
struct problem_reporter {
    void (*report)(void *context, const playlog_error *problem);
    void *context;
};

/* Returns from the calling function unless `call` gives PLAYLOG_OK. */
#define TRY(call)                              \
    do {                                       \
        playlog_result tried = (call);         \
        if (tried != PLAYLOG_OK) return tried; \
    } while (0)

/* Writes the message, cut at a whole character if it is too long. */
PRINTF_LIKE(3, 4)
void error_format(playlog_error *error, playlog_result result, const char *format, ...);

/* Fills in `error` and yields `result`. It is a macro so that analysers see the result. */
#define fail(error, result, ...) \
    (error_format((error), (result), __VA_ARGS__), (playlog_result)(result))

#define fail_no_memory(error) fail((error), PLAYLOG_NO_MEMORY, "out of memory")

/* Writes "cannot ACTION PATH: REASON" for an errno value, or any failure of io/system/. */
void error_format_system(playlog_error *error, int number, const char *action, const char *path);

#define fail_system(error, number, action, path) \
    (error_format_system((error), (number), (action), (path)), (playlog_result)PLAYLOG_STORAGE)

#endif
