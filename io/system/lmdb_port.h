/* Hides the ways in which LMDB behaves differently from one system to another. */
#ifndef IO_SYSTEM_LMDB_PORT_H
#define IO_SYSTEM_LMDB_PORT_H

#include "io/system/native.h"

#include <lmdb.h>
#include <stdbool.h>
#include <stdint.h>

#define LOCK_FILE "lock.mdb"

enum {
    READERS_MAX = 510,
    IS_32_BIT = sizeof(size_t) == sizeof(uint32_t),
};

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

/*
 * Locks a store's lock file until the handle is closed, which must not be while LMDB has it open.
 * Either kind gives EAGAIN if a sole lock is held. A sole one also does if a shared one is, or if
 * LMDB has the store open anywhere. Only a sole one creates the file.
 */
int lmdb_lock_store(const char *directory, bool is_sole, file_handle *handle);

/*
 * An identity tells a file from another that has taken its name. It is zero for a missing file, and
 * for every file on Windows, where one that LMDB has open cannot be deleted, replaced or cut short.
 */
struct file_identity {
    uint64_t device;
    uint64_t number;
    uint64_t size;
};

struct file_identity file_identify(const char *path);
struct file_identity handle_identify(file_handle handle);

/* Returns how many bytes are free on the file's disk. It is 0 on Windows, which needs no spare. */
uint64_t handle_free_space(file_handle handle);

/* A claim is a shared lock on numbers below this one, which ends with its handle. */
#define CLAIM_END (UINT64_C(1) << 48)

/*
 * Makes the numbers from `first` up to `end` the handle's only claim. It ignores failures, and does
 * nothing on Windows, where an open store's files cannot change.
 */
void handle_claim(file_handle handle, uint64_t first, uint64_t end);

/* Returns whether another handle of this file or directory claims the number. */
bool handle_finds_claim(file_handle handle, uint64_t number);

static inline bool is_same_file(struct file_identity a, struct file_identity b)
{
    return a.device == b.device && a.number == b.number;
}

#endif
