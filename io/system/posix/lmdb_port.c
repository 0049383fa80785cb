#include "io/system/lmdb_port.h"

#include "io/system/handle.h"

const struct map_rules map_rules = {.first_size = 4 << 20, .step_max = SIZE_MAX};

int lmdb_failure(int code)
{
    return code;
}

int lmdb_open(MDB_env *handle, const char *path, const char *data_file, unsigned flags)
{
    /* The file that LMDB would create is made here, so that the umask has no say in its mode. */
    struct path lock_file;
    playlog_error ignored;
    if (path_format(&lock_file, &ignored, "%s/lock.mdb", path) != PLAYLOG_OK) return ENAMETOOLONG;
    file_handle created;
    if (handle_open(flags & MDB_NOSUBDIR ? data_file : lock_file.text, OPEN_NEW, &created) == 0)
        handle_close(created);
    return mdb_env_open(handle, path, flags, 0600);
}
