/* This is the event log of one store. Any number of threads and processes may use it at once. */
#ifndef IO_LOG_LOG_H
#define IO_LOG_LOG_H

#include "io/digest.h"
#include "io/file.h"

/* This folder of a store holds the bundles that players have saved from the Guide. */
#define REPORTS_FOLDER "reports"

/* This folder of a server's store holds the cache that operators' commands read. */
#define INDEX_FOLDER "index"

struct log;

enum log_opening {
    LOG_EXISTING,
    LOG_CREATE,
    LOG_READING, /* This is LOG_EXISTING for a caller that will not write. */
};

/*
 * Opens a store, or shares it if this process has it open by any path. Where nothing can be
 * written, LOG_EXISTING opens the store for reading, and each write fails. A store of the other
 * word size is converted, or for LOG_READING copied. Errors: PLAYLOG_NOT_FOUND, PLAYLOG_STORAGE,
 * PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT.
 */
playlog_result log_open(const char *directory, enum log_opening opening, struct log **log,
                        playlog_error *error);

/* Writes into an empty log that nobody else can see yet. */
typedef playlog_result log_filler(struct log *log, void *context, playlog_error *error);

/*
 * Makes a new store that holds what `fill` writes. It appears whole and durable, or not at all.
 * Errors: PLAYLOG_INVALID_OPERATION (the directory has a store), PLAYLOG_STORAGE, those of `fill`.
 */
playlog_result log_create(const char *directory, log_filler *fill, void *context,
                          playlog_error *error);

/* Copies a log into an empty one, and checks every frame. The copy has no free space, and
 * belongs to no cluster. */
playlog_result log_backup(struct log *source, struct log *copy, playlog_error *error);

/* Closes a log, which may be NULL. */
void log_close(struct log *log);

/* Returns the store's absolute path, or the name that a log in memory was given. */
const char *log_directory(const struct log *log);

/* Returns whether it is a private copy of a store of the other word size, and so never grows. */
bool log_is_copy(const struct log *log);

/* Returns the size of the data file in bytes, or 0 for a log in memory. */
uint64_t log_size(const struct log *log);

/* Returns what a log in memory has besides its commits, or NULL for a store on disk. */
struct excerpt *log_excerpt(const struct log *log);

/* Reports PLAYLOG_DAMAGED, with a message that names the store. */
#define fail_damaged(log, error, format, ...)                                                 \
    fail((error), PLAYLOG_DAMAGED, "the store %s is damaged, and was left as it is: " format, \
         log_directory(log), __VA_ARGS__)

/* This is all zeros unless the log is a replica of a cluster's (replica.h). */
struct replica_head {
    uint64_t cluster;    /* It is a random id. */
    uint64_t version;    /* It counts the changes that the database has stored. */
    uint64_t erasures;   /* So many of those took text out, or were scrubs. */
    uint64_t unscrubbed; /* This replica's files may still have the text of so many. */
};

/* Every write transaction ends by storing the head. */
struct log_head {
    uint64_t transaction;
    uint64_t position;  /* The last event has this position. */
    struct digest hash; /* The last commit has this hash. */
    playlog_ticks stamp;
    gamer_id gamers;
    uint64_t packed_through; /* Commits up to this position are in segments. */
    uint64_t loose_bytes;    /* The commits after it are loose, and take this many bytes. */
    uint64_t scrubs;         /* Text has been taken out, or the file scrubbed, this often. */
    struct replica_head replica;
};

/* Reads the head as it stands. */
playlog_result log_read_head(struct log *log, struct log_head *head, playlog_error *error);

/*
 * Packs loose commits into segments, oldest first. Unless `packs_all` is set, it leaves those that
 * would not fill one. It stops where the log ended when it began, so a busy game cannot prolong it.
 */
playlog_result log_pack(struct log *log, bool packs_all, playlog_error *error);

#endif
