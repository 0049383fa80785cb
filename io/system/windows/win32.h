/* What the Windows files share. Only they include this. */
#ifndef IO_SYSTEM_WINDOWS_WIN32_H
#define IO_SYSTEM_WINDOWS_WIN32_H

#include "events/util/bytes.h"
#include "io/path.h"
#include "io/system/failure.h"
#include "io/system/native.h"

#include <playlog/values.h>
#include <windows.h>

/* Windows counts the same ticks as playlog does, but from the year 1601. */
#define TICKS_AT_1601 INT64_C(504911232000000000)

static inline playlog_ticks ticks_of_file_time(FILETIME time)
{
    uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    bool is_too_late = ticks > (uint64_t)(PLAYLOG_TICKS_MAX - TICKS_AT_1601);
    return is_too_late ? PLAYLOG_TICKS_MAX : TICKS_AT_1601 + (playlog_ticks)ticks;
}

/* Neither is ever 0. */
int failure_of(DWORD code);
int last_failure(void);

/* Both allocate, and end the text with a NUL. What is not Unicode becomes U+FFFD. */
wchar_t *utf16_of(struct span text);
char *utf8_of(const wchar_t *text);

/* Quotes words, which end in NULL, for CreateProcessW. It allocates. For programs only. */
wchar_t *command_line_of(const char *const *words);

/* As bytes, except that a console is given characters, whatever its code page. */
int write_utf8(HANDLE stream, struct span text);

/* Absolute, and in the form that is free of the limit of 260 characters. */
struct wide_path {
    wchar_t text[PATH_SIZE + sizeof "\\\\?\\UNC"];
};

int path_widen(const char *path, struct wide_path *wide);

/* Back to UTF-8, in the usual form, with forward slashes. */
int path_narrow(const wchar_t *wide, struct path *path);

/* CreateFileW, sharing everything. */
int path_open(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *handle);

/*
 * Virus scanners and indexers hold each new file for a moment, and keep others out. This pauses
 * before another try, or is false once a second has gone by. `*tries` starts at 0.
 */
bool wait_for_holder(uint32_t *tries);

#endif
