/* Hides the ways in which LMDB behaves differently from one system to another. */
#ifndef IO_SYSTEM_LMDB_PORT_H
#define IO_SYSTEM_LMDB_PORT_H

#include <lmdb.h>
#include <stdbool.h>

/* A map starts at `first_size`, and doubles, but by no more than `step_max`. */
extern const struct map_rules {
    size_t first_size;
    size_t step_max;
    bool sets_file_size; /* Mapping for writing makes the file as long as the map, up or down. */
} map_rules;

/* Turns a result of LMDB's into a failure of io/system/. LMDB's own negative codes stay. */
int lmdb_failure(int code);

/*
 * Calls mdb_env_open, with a result like lmdb_failure's. `path` is the directory of `data_file`, or
 * with MDB_NOSUBDIR that file itself.
 */
int lmdb_open(MDB_env *handle, const char *path, const char *data_file, unsigned flags);

#endif
