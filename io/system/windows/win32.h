/* Declares what the Windows files share. Only they include this. */
#ifndef IO_SYSTEM_WINDOWS_WIN32_H
#define IO_SYSTEM_WINDOWS_WIN32_H

#include "io/file.h"
#include "io/system/failure.h"

#include <windows.h>

/* Windows counts the same ticks as playlog does, but from the year 1601. */
#define TICKS_AT_1601 INT64_C(504911232000000000)

static inline playlog_ticks ticks_of_file_time(FILETIME time)
{
    uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    bool is_too_late = ticks > (uint64_t)(PLAYLOG_TICKS_MAX - TICKS_AT_1601);
    return is_too_late ? PLAYLOG_TICKS_MAX : TICKS_AT_1601 + (playlog_ticks)ticks;
}

/* These turn a Windows error code, or the thread's last one, into a failure, which is never 0. */
int failure_of(DWORD code);
int last_failure(void);

/* These convert text into new memory, with a NUL after it. What is not Unicode becomes U+FFFD. */
wchar_t *utf16_of(struct span text);
char *utf8_of(const wchar_t *text);

/* Quotes words, which end in NULL, for CreateProcessW. It allocates. Only programs link it. */
wchar_t *command_line_of(const char *const *words);

/* Completes an overlapped operation on a pipe, given what its call returned. It fails as pipe_read.
 */
int pipe_finish(HANDLE pipe, OVERLAPPED *operation, BOOL is_done, int timeout_ms, DWORD *moved);

/* Writes text as bytes, except that a console is given characters, whatever its code page. */
int write_utf8(HANDLE stream, struct span text);

/* A wide path is absolute, and in the form that is free of the limit of 260 characters. */
struct wide_path {
    wchar_t text[PATH_SIZE + sizeof "\\\\?\\UNC"];
};

/* These convert a path to that form, and back to UTF-8 in the usual form with forward slashes. */
int path_widen(const char *path, struct wide_path *wide);
int path_narrow(const wchar_t *wide, struct path *path);

/* Calls CreateFileW, and lets others read, write and delete the file. */
int path_open(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *handle);

/*
 * Virus scanners and indexers hold each new file for a moment, and keep others out. This pauses
 * before another try, or returns false once a second has gone by. `*tries` starts at 0.
 */
bool wait_for_holder(uint32_t *tries);

#endif
