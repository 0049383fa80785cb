/*
 * The index's file is a second LMDB environment, which one process uses at a time, within one
 * transaction. LMDB trusts its file, so a seal beside it says how the file was left, and a file
 * that differs is never opened.
 */
#ifndef SERVICE_INDEX_INDEX_FILE_H
#define SERVICE_INDEX_INDEX_FILE_H

#include "events/codec.h"
#include "io/log/log.h"
#include "projections/service/tables.h"

#include <lmdb.h>

struct index_file {
    struct row_store rows; /* Any failure of the file sets its `has_failed`. */
    struct path data_path;
    struct path seal_path;
    struct file_lock lock;
    bool is_locked;
    MDB_env *environment;
    MDB_txn *transaction;
    MDB_cursor *row_cursor;   /* These records are rows, by serial number. */
    MDB_cursor *list_cursor;  /* These are lists of serial numbers, by name. */
    MDB_cursor *value_cursor; /* These are all else. */
    struct encoder scratch;
};

enum index_opening {
    INDEX_EXISTING,
    INDEX_EXISTING_IF_FREE, /* It does not wait for another process. */
    INDEX_NEW,
};

/* Locks and opens a log's index, or returns false. Close a zeroed file in either case. */
bool index_file_open(struct index_file *file, struct log *log, enum index_opening opening);

/* Makes the changes durable, and seals the file, which can then only be closed. */
void index_file_commit(struct index_file *file);

/* Drops what was not committed. A file that has failed is deleted. */
void index_file_close(struct index_file *file);

/* A key has up to so many bytes. */
enum {
    INDEX_KEY_SIZE_MAX = 96
};

/* Returns a value, whose `data` is NULL if there is none. It lasts until the next change. */
struct span index_file_get(struct index_file *file, struct span key);

/* Sets a value, or removes it if its `data` is NULL. */
void index_file_set(struct index_file *file, struct span key, struct span value);

/* Finds the first key that is not below `*key`. Both spans last until the next change. */
bool index_file_seek(struct index_file *file, struct span *key, struct span *value);

#endif
