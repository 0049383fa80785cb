#include "io/lmdb/map.h"

/* Every process picks from the same series of sizes, so none keeps outgrowing another. */
static size_t step_that_covers(uint64_t needed)
{
    size_t size = map_rules.first_size;
    while (size < needed && size <= SIZE_MAX / 2)
        size += size < map_rules.step_max ? size : map_rules.step_max;
    return size;
}

/* Sizes the map from the file's length. The file stores a size too, but has no checksum for it. */
static int resize(MDB_env *handle, const char *data_file, unsigned flags, uint64_t outgrown)
{
    uint64_t file_size = file_status(data_file).size;
    size_t size = step_that_covers(file_size > outgrown ? file_size : outgrown + 1);
    /* A read-only handle maps only what there is, and LMDB must not believe that it has more. */
    if (map_rules.sets_file_size && (flags & MDB_RDONLY)) size = (size_t)file_size;
    return lmdb_failure(mdb_env_set_mapsize(handle, size));
}

/* Without this lock, a size measured before another process grew the file would truncate it. */
static struct byte_lock lock_for_mapping(const char *data_file)
{
    struct byte_lock lock = {.number = MAPPERS_LOCK};
    if (map_rules.sets_file_size) byte_lock_acquire(&lock, data_file);
    return lock;
}

int map_open(MDB_env *handle, const char *path, const char *data_file, unsigned flags)
{
    struct byte_lock lock = lock_for_mapping(data_file);
    int code = resize(handle, data_file, flags, 0);
    if (code == MDB_SUCCESS) code = lmdb_open(handle, path, data_file, flags);
    byte_lock_close(&lock);
    return code;
}

int map_grow(MDB_env *handle, const char *data_file, unsigned flags)
{
    MDB_envinfo info;
    mdb_env_info(handle, &info);
    struct byte_lock lock = lock_for_mapping(data_file);
    int code = resize(handle, data_file, flags, info.me_mapsize);
    byte_lock_close(&lock);
    return code;
}

bool map_would_lengthen(uint64_t file_size)
{
    return map_rules.sets_file_size && step_that_covers(file_size) > file_size;
}
