#include "io/system/lmdb_port.h"

#include "io/system/handle.h"
#include "io/system/windows/win32.h"

#include <stdlib.h>

/* All of a map takes room on the disk, so it starts small and stays close to what is used. */
const struct map_rules map_rules = {
    .first_size = 1 << 20,
    .step_max = 64 << 20,
    .sets_file_size = true,
};

/* LMDB returns these few errno values among Windows' codes. */
int lmdb_failure(int code)
{
    bool is_errno =
        code == ENOMEM || code == EACCES || code == EBUSY || code == EINVAL || code == ENOSPC;
    return code <= 0 || is_errno ? code : failure_of((DWORD)code);
}

/*
 * To a directory LMDB would add "/data.mdb", and a long path cannot have a forward slash. So it is
 * given the file, and its lock file is data.mdb-lock.
 */
int lmdb_open(MDB_env *handle, const char *path, const char *data_file, unsigned flags)
{
    (void)path;
    struct wide_path wide;
    int failure = path_widen(data_file, &wide);
    if (failure) return failure;
    char *verbatim = utf8_of(wide.text);
    if (!verbatim) return ENOMEM;
    int code = mdb_env_open(handle, verbatim, flags | MDB_NOSUBDIR, 0);
    free(verbatim);
    return lmdb_failure(code);
}

int lmdb_lock_store(const char *directory, bool is_sole, file_handle *handle)
{
    struct path path;
    playlog_error ignored;
    if (path_format(&path, &ignored, "%s/data.mdb-lock", directory) != PLAYLOG_OK)
        return ENAMETOOLONG;
    int failure = path_open(path.text, GENERIC_READ | GENERIC_WRITE,
                            is_sole ? OPEN_ALWAYS : OPEN_EXISTING, 0, handle);
    if (failure) return failure;
    failure = handle_lock(*handle, is_sole ? LOCK_OR_FAIL : LOCK_PROBE);
    if (failure) handle_close(*handle);
    return failure;
}

struct file_identity file_identify(const char *path)
{
    (void)path;
    return (struct file_identity){0};
}

struct file_identity handle_identify(file_handle handle)
{
    (void)handle;
    return (struct file_identity){0};
}

uint64_t handle_free_space(file_handle handle)
{
    (void)handle;
    return 0;
}

void handle_claim(file_handle handle, uint64_t first, uint64_t end)
{
    (void)handle;
    (void)first;
    (void)end;
}

bool handle_finds_claim(file_handle handle, uint64_t number)
{
    (void)handle;
    (void)number;
    return false;
}
