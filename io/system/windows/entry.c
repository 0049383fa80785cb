#include "io/system/entry.h"

#include "io/system.h"
#include "io/system/handle.h"
#include "io/system/windows/win32.h"

#include <inttypes.h>
#include <stdlib.h>
#include <wchar.h>

/*
 * From Windows 10 on, NTFS can rename over a file that is open, and free a deleted one's name at
 * once. mingw-w64's headers lack some of the names for that.
 */
#define DISPOSITION_WITH_FLAGS ((FILE_INFO_BY_HANDLE_CLASS)21)
#define RENAME_WITH_FLAGS ((FILE_INFO_BY_HANDLE_CLASS)22)

enum {
    DO_DELETE = 1,
    DO_REPLACE = 1,
    AS_POSIX_DOES = 2,
};

/* This is FILE_RENAME_INFO, with room for the name. */
struct renaming {
    DWORD flags;
    HANDLE directory;
    DWORD name_size;
    struct wide_path name;
};

_Static_assert(offsetof(struct renaming, name) == offsetof(FILE_RENAME_INFO, FileName),
               "the name is where Windows looks for it");

/* Opens a file or a directory. */
static int open_entry(const char *path, DWORD access, HANDLE *handle)
{
    return path_open(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, handle);
}

int entry_resolve(const char *path, struct path *resolved)
{
    HANDLE handle = NULL;
    int failure = open_entry(path, FILE_READ_ATTRIBUTES, &handle);
    if (failure) return failure;
    struct wide_path final;
    DWORD length = GetFinalPathNameByHandleW(handle, final.text, COUNT_OF(final.text), 0);
    CloseHandle(handle);
    if (length >= COUNT_OF(final.text)) return ENAMETOOLONG;
    /* Some drives, such as RAM disks, cannot name their files. */
    return length > 0 ? path_narrow(final.text, resolved) : entry_make_absolute(path, resolved);
}

/* It opens a handle, because a directory's record of an open file's size is out of date. */
struct file_status file_status(const char *path)
{
    struct file_status status = {.kind = FILE_MISSING};
    HANDLE handle = NULL;
    if (open_entry(path, FILE_READ_ATTRIBUTES, &handle) != 0) return status;
    if (handle_status(handle, &status) != 0) status.kind = FILE_MISSING;
    CloseHandle(handle);
    return status;
}

bool entry_is_writable(const char *directory)
{
    HANDLE handle = NULL;
    return open_entry(directory, GENERIC_WRITE, &handle) == 0 && CloseHandle(handle);
}

int entry_flush(const char *path)
{
    HANDLE handle = NULL;
    int failure = open_entry(path, GENERIC_WRITE, &handle);
    if (!failure) {
        failure = handle_flush(handle);
        CloseHandle(handle);
    }
    /* Shares cannot flush a directory, and users may add one to C:\ but not open that to write. */
    bool is_refused = failure == EACCES || failure == failure_of(ERROR_INVALID_FUNCTION) ||
                      failure == failure_of(ERROR_NOT_SUPPORTED);
    return is_refused && file_status(path).kind == FILE_DIRECTORY ? 0 : failure;
}

static int rename_open_file(HANDLE file, const char *to, DWORD flags)
{
    struct renaming renaming = {.flags = flags};
    int failure = path_widen(to, &renaming.name);
    if (failure) return failure;
    renaming.name_size = (DWORD)(wcslen(renaming.name.text) * sizeof(wchar_t));
    FILE_INFO_BY_HANDLE_CLASS kind = flags & AS_POSIX_DOES ? RENAME_WITH_FLAGS : FileRenameInfo;
    return SetFileInformationByHandle(file, kind, &renaming, sizeof renaming) ? 0 : last_failure();
}

int entry_replace(const char *from, const char *to)
{
    HANDLE file = NULL;
    int failure = open_entry(from, DELETE, &file);
    if (failure) return failure;
    for (uint32_t tries = 0;;) {
        failure = rename_open_file(file, to, DO_REPLACE | AS_POSIX_DOES);
        /* The older way is refused for as long as anyone is reading the file at `to`. */
        if (failure) failure = rename_open_file(file, to, DO_REPLACE);
        bool is_held = failure == EACCES || failure == failure_of(ERROR_SHARING_VIOLATION);
        if (!is_held || !wait_for_holder(&tries)) break;
    }
    CloseHandle(file);
    return failure;
}

int entry_claim_name(const char *from, const char *to)
{
    HANDLE file = NULL;
    int failure = open_entry(from, DELETE, &file);
    if (failure) return failure;
    failure = rename_open_file(file, to, 0);
    CloseHandle(file);
    return failure;
}

void file_remove(const char *path)
{
    /* Unlike DeleteFileW, this works on a file that is mapped. It goes with its last handle. */
    const DWORD flags = FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT;
    HANDLE file = NULL;
    if (path_open(path, DELETE, OPEN_EXISTING, flags, &file) != 0) return;

    /* Where the name would stay taken until then, the file is renamed out of the way. */
    DWORD at_once = DO_DELETE | AS_POSIX_DOES;
    struct path aside;
    playlog_error ignored;
    if (!SetFileInformationByHandle(file, DISPOSITION_WITH_FLAGS, &at_once, sizeof at_once) &&
        path_format(&aside, &ignored, "%s.%08" PRIx32 ".tmp", path, random_number()) == PLAYLOG_OK)
        (void)rename_open_file(file, aside.text, 0);
    CloseHandle(file);
}

/* The directory takes its parent's access rules, which under the user's profile make it private. */
int entry_create_directory(const char *path)
{
    struct wide_path wide;
    int failure = path_widen(path, &wide);
    if (failure) return failure;
    return CreateDirectoryW(wide.text, NULL) ? 0 : last_failure();
}

static int visit_found(HANDLE search, WIN32_FIND_DATAW *found,
                       int (*visit)(const char *name, void *context), void *context)
{
    do {
        char *name = utf8_of(found->cFileName);
        if (!name) return ENOMEM;
        int failure = entry_is_dots(name) ? 0 : visit(name, context);
        free(name);
        if (failure) return failure;
    } while (FindNextFileW(search, found));
    return GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_failure();
}

int entry_list(const char *directory, int (*visit)(const char *name, void *context), void *context)
{
    struct path pattern;
    struct wide_path wide;
    playlog_error ignored;
    if (!directory[0]) return ENOENT;
    if (path_format(&pattern, &ignored, "%s/*", directory) != PLAYLOG_OK) return ENAMETOOLONG;
    int failure = path_widen(pattern.text, &wide);
    if (failure) return failure;

    WIN32_FIND_DATAW found;
    HANDLE search =
        FindFirstFileExW(wide.text, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) {
        failure = last_failure();
        /* Wine calls that an invalid name. */
        return file_status(directory).kind == FILE_REGULAR ? ENOTDIR : failure;
    }
    failure = visit_found(search, &found, visit, context);
    FindClose(search);
    return failure;
}

/* Converts the result of a call that has filled in `wide` and returned its length. */
static int take_path(const struct wide_path *wide, DWORD length, struct path *path)
{
    if (length == 0) return last_failure();
    return length < PATH_SIZE ? path_narrow(wide->text, path) : ENAMETOOLONG;
}

int entry_scratch_place(struct path *directory)
{
    struct wide_path wide;
    DWORD length = GetTempPathW(PATH_SIZE, wide.text);
    if (length > 0 && length < PATH_SIZE) wide.text[length - 1] = L'\0'; /* a backslash */
    return take_path(&wide, length, directory);
}

int entry_of_executable(struct path *file)
{
    struct wide_path wide;
    return take_path(&wide, GetModuleFileNameW(NULL, wide.text, PATH_SIZE), file);
}
