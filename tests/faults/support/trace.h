/* A record of all that a program does to the files under its working directory. */
#ifndef TESTS_FAULTS_SUPPORT_TRACE_H
#define TESTS_FAULTS_SUPPORT_TRACE_H

#include "events/util/bytes.h"
#include "io/file.h"

/* Files and directories are nodes, numbered as they are created. The working directory is 0. */
struct node {
    uint64_t inode;
    bool is_directory;
};

enum change_kind {
    CHANGE_WRITE,
    CHANGE_SIZE,
    CHANGE_NAMES, /* of one directory: it gains a name, loses one, or both at once */
    CHANGE_FLUSH, /* no change, but a point at which the power may go */
};

#define NEVER_FLUSHED UINT32_MAX

struct change {
    enum change_kind kind;
    uint32_t node;
    uint32_t flushed_at; /* It is safe once this many changes have happened. */
    uint64_t offset;     /* of a write; or the new size */
    struct buffer bytes;
    char *new_name; /* or NULL */
    char *old_name; /* or NULL */
    uint32_t named_node;
};

struct trace {
    ARRAY(struct node) nodes;
    ARRAY(struct change) changes;
};

/* Flushes that can be left out of the record, to show that their absence is noticed. */
enum flush_kind {
    FLUSH_NONE,
    FLUSH_PAGES,    /* of the log, before a meta page */
    FLUSH_META,     /* the synchronous write of that page */
    FLUSH_NEW_FILE, /* before it gets its name */
    FLUSH_DIRECTORY,
};

/* The working directory must be empty. */
void trace_start(enum flush_kind kind_left_out);
uint32_t trace_length(void);

/* Makes one flush of a directory fail, after this many have worked. */
void trace_fail_directory_flush(uint32_t after);

struct trace trace_stop(void);
void trace_free(struct trace *stopped);

#endif
