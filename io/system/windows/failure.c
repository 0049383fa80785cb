#include "io/system/windows/win32.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WINDOWS_CODES = 1 << 16 /* added to a code that has no errno value */
};

static const struct {
    DWORD code;
    int failure;
} equivalents[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_LOCK_VIOLATION, EAGAIN},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_BROKEN_PIPE, EPIPE},
    {ERROR_NO_DATA, EPIPE},
    {ERROR_PIPE_NOT_CONNECTED, EPIPE},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
};

int failure_of(DWORD code)
{
    for (size_t i = 0; i < COUNT_OF(equivalents); i++) {
        if (equivalents[i].code == code) return equivalents[i].failure;
    }
    return WINDOWS_CODES + LOWORD(code);
}

int last_failure(void)
{
    return failure_of(GetLastError());
}

struct failure_text failure_text(int failure)
{
    struct failure_text reason;
    if (failure < WINDOWS_CODES) {
        (void)snprintf(reason.text, sizeof reason.text, "%s", strerror(failure));
        return reason;
    }
    DWORD code = (DWORD)(failure - WINDOWS_CODES);
    wchar_t message[sizeof reason.text];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(flags, NULL, code, 0, message, COUNT_OF(message), NULL);
    while (length > 0 && wcschr(L" .", message[length - 1]))
        length--;
    message[length] = L'\0';
    if (length == 0 ||
        !WideCharToMultiByte(CP_UTF8, 0, message, -1, reason.text, sizeof reason.text, NULL, NULL))
        (void)snprintf(reason.text, sizeof reason.text, "Windows error %lu", code);
    return reason;
}
