/* Converts between playlog's paths and those that the wide API takes. */
#include "io/files/characters.h"
#include "io/system/entry.h"
#include "io/system/windows/win32.h"

#include <wchar.h>

/* After these prefixes, Windows takes a path as it is, at any length. */
#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE L"\\\\?\\UNC\\"

#define DEVICE L"\\\\.\\"
#define SHARE L"\\\\"
#define BELOW L"\\x"

enum {
    HOLDER_TRIES_MAX = 64,
    HOLDER_PAUSE_MS = 15
};

static bool starts_with(const wchar_t *text, const wchar_t *prefix)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

static void join(struct wide_path *path, const wchar_t *prefix, const wchar_t *rest)
{
    size_t length = wcslen(prefix);
    wmemcpy(path->text, prefix, length);
    wmemcpy(path->text + length, rest, wcslen(rest) + 1);
}

/* This does what the prefix turns off: it deals with "..", with "/" and with names like NUL. */
static int normalize(const wchar_t *path, wchar_t full[PATH_SIZE])
{
    DWORD length = GetFullPathNameW(path, PATH_SIZE, full, NULL);
    if (length == 0) return last_failure();
    return length < PATH_SIZE ? 0 : ENAMETOOLONG;
}

/* Before Windows 11, "awards/Con.json" is the console. A name below it prevents that. */
static int normalize_as_file(struct wide_path *path, wchar_t full[PATH_SIZE])
{
    wmemcpy(path->text + wcslen(path->text), BELOW, COUNT_OF(BELOW));
    int failure = normalize(path->text, full);
    if (!failure) full[wcslen(full) - wcslen(BELOW)] = L'\0';
    return failure;
}

int path_widen(const char *path, struct wide_path *wide)
{
    if (!path[0]) return ENOENT;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, PATH_SIZE))
        return last_failure();

    wchar_t full[PATH_SIZE];
    int failure = normalize(wide->text, full);
    bool is_in_folder = strpbrk(path + entry_root_size(path), PATH_SEPARATORS) != NULL;
    if (!failure && is_in_folder && starts_with(full, DEVICE))
        failure = normalize_as_file(wide, full);
    if (failure) return failure;

    if (starts_with(full, VERBATIM) || starts_with(full, DEVICE))
        join(wide, L"", full);
    else if (starts_with(full, SHARE))
        join(wide, VERBATIM_SHARE, full + wcslen(SHARE));
    else
        join(wide, VERBATIM, full);
    return 0;
}

int path_narrow(const wchar_t *wide, struct path *path)
{
    char *rest = path->text;
    if (starts_with(wide, VERBATIM_SHARE)) {
        *rest++ = '/';
        wide += wcslen(VERBATIM_SHARE) - 1;
    } else if (starts_with(wide, VERBATIM) && wcschr(wide, L':') == wide + wcslen(VERBATIM L"C")) {
        wide += wcslen(VERBATIM);
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, rest, PATH_SIZE - 1, NULL, NULL))
        return last_failure();
    for (char *at = strchr(rest, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return 0;
}

size_t entry_root_size(const char *path)
{
    size_t size = 0;
    if (is_one_of(path[0], PATH_SEPARATORS) && is_one_of(path[1], PATH_SEPARATORS)) {
        size = 2 + strcspn(path + 2, PATH_SEPARATORS); /* a server, and then its share */
        if (path[size]) size += 1 + strcspn(path + size + 1, PATH_SEPARATORS);
    } else if (path[0] && path[1] == ':') {
        size = 2;
    }
    return size + is_one_of(path[size], PATH_SEPARATORS);
}

int entry_make_absolute(const char *path, struct path *absolute)
{
    struct wide_path wide;
    int failure = path_widen(path, &wide);
    return failure ? failure : path_narrow(wide.text, absolute);
}

bool wait_for_holder(uint32_t *tries)
{
    if (++*tries > HOLDER_TRIES_MAX) return false;
    Sleep(HOLDER_PAUSE_MS);
    return true;
}

int path_open(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *handle)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    struct wide_path wide;
    int failure = path_widen(path, &wide);
    if (failure) return failure;
    for (uint32_t tries = 0;;) {
        *handle = CreateFileW(wide.text, access, sharing, NULL, disposition, flags, NULL);
        if (*handle != INVALID_HANDLE_VALUE) return 0;
        DWORD code = GetLastError();
        if (code != ERROR_SHARING_VIOLATION || !wait_for_holder(&tries)) return failure_of(code);
    }
}
