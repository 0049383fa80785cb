/* Converts between UTF-8 and Windows' UTF-16. */
#include "io/system/handle.h"
#include "io/system/windows/win32.h"

#include <limits.h>
#include <stdlib.h>

wchar_t *utf16_of(struct span text)
{
    /* No character has more units in UTF-16 than bytes in UTF-8. */
    wchar_t *wide = text.size < INT_MAX ? calloc(text.size + 1, sizeof *wide) : NULL;
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text.data, (int)text.size, wide, (int)text.size);
    return wide;
}

char *utf8_of(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size > 0 ? malloc((size_t)size) : NULL;
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

int write_utf8(HANDLE stream, struct span text)
{
    DWORD mode = 0;
    if (!GetConsoleMode(stream, &mode)) return handle_write(stream, text);
    wchar_t *wide = utf16_of(text);
    if (!wide) return ENOMEM;
    int failure = 0;
    for (DWORD done = 0, length = (DWORD)wcslen(wide); done < length && !failure;) {
        DWORD part = 0;
        if (!WriteConsoleW(stream, wide + done, length - done, &part, NULL))
            failure = last_failure();
        done += part;
    }
    free(wide);
    return failure;
}
