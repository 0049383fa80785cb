/* A trace records all that a program does to the files under its working directory. */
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
    CHANGE_NAMES, /* A directory gains a name, loses one, or does both at once. */
    CHANGE_FLUSH, /* Nothing changes, but the power may go at this point. */
};

#define NEVER_FLUSHED UINT32_MAX

struct change {
    enum change_kind kind;
    uint32_t node;
    uint32_t flushed_at; /* It is safe once this many changes have happened. */
    uint64_t offset;     /* A write starts here, and a resized file ends here. */
    struct buffer bytes;
    char *new_name; /* It may be NULL. */
    char *old_name; /* It may be NULL. */
    uint32_t named_node;
};

struct trace {
    ARRAY(struct node) nodes;
    ARRAY(struct change) changes;
};

/* These flushes can be left out of the record, to show that their absence is noticed. */
enum flush_kind {
    FLUSH_NONE,
    FLUSH_PAGES,    /* The log's pages are flushed before a meta page. */
    FLUSH_META,     /* That meta page is written synchronously. */
    FLUSH_NEW_FILE, /* A new file is flushed before it gets its name. */
    FLUSH_DIRECTORY,
};

/* Starts recording. The working directory must be empty. */
void trace_start(enum flush_kind kind_left_out);
uint32_t trace_length(void);

/* Makes one flush of a directory fail, after this many have worked. */
void trace_fail_directory_flush(uint32_t after);

struct trace trace_stop(void);
void trace_free(struct trace *stopped);

#endif
