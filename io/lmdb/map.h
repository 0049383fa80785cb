/* These size LMDB's map to follow the data file. They return codes as lmdb_failure does. */
#ifndef IO_LMDB_MAP_H
#define IO_LMDB_MAP_H

#include "io/file.h"
#include "io/system/lmdb_port.h"

/* The data file has an advisory lock for each of these. */
enum {
    WRITERS_LOCK,
    MAPPERS_LOCK,
};

/* Opens a new handle with a map that covers the file. The arguments are those of lmdb_open. */
int map_open(MDB_env *handle, const char *path, const char *data_file, unsigned flags);

/* Makes the map larger, and covers what others have added. After a failure there is no map. */
int map_grow(MDB_env *handle, const char *data_file, unsigned flags);

/* Returns whether opening a file of this size for writing would lengthen it. */
bool map_would_lengthen(uint64_t file_size);

#endif
