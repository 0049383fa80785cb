#include "tests/faults/support/trace.h"

#include "io/thread.h"
#include "tests/faults/support/program.h"
#include "tests/faults/support/system_calls.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>

/* This is held from before each call until after it, so that the record has the true order. */
static struct mutex mutex = MUTEX_INITIALIZER;
static struct trace trace;
static enum flush_kind left_out;
static uint32_t directory_flushes_until_failure; /* With 0, none fails. */

#define NO_NODE UINT32_MAX

static uint32_t add_node(const char *path)
{
    struct stat status;
    require(stat(path, &status) == 0 && array_reserve(&trace.nodes, 1), "cannot trace %s", path);
    array_push(&trace.nodes, (struct node){status.st_ino, S_ISDIR(status.st_mode)});
    return trace.nodes.count - 1;
}

/* Finds the newest node of a file, as inode numbers are used again. */
static uint32_t find_node(const struct stat *status)
{
    for (uint32_t node = trace.nodes.count; node-- > 0;) {
        if (trace.nodes.items[node].inode == status->st_ino) return node;
    }
    return NO_NODE;
}

static uint32_t node_at(const char *path)
{
    struct stat status;
    require(stat(path, &status) == 0 && find_node(&status) != NO_NODE, "%s is not traced", path);
    return find_node(&status);
}

static uint32_t directory_of(const char *path)
{
    playlog_error error;
    struct path copy;
    require_ok(path_format(&copy, &error, "%s", path));
    return node_at(dirname(copy.text));
}

static char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return strdup(slash ? slash + 1 : path);
}

static struct change *add_change(enum change_kind kind, uint32_t node)
{
    require(array_reserve(&trace.changes, 1), "out of memory");
    array_push(&trace.changes,
               (struct change){.kind = kind, .node = node, .flushed_at = NEVER_FLUSHED});
    return &trace.changes.items[trace.changes.count - 1];
}

static struct change *add_name(const char *path, uint32_t node)
{
    struct change *change = add_change(CHANGE_NAMES, directory_of(path));
    change->new_name = name_of(path);
    change->named_node = node;
    return change;
}

static void add_rename(const char *from, const char *to)
{
    struct change *change = add_name(to, node_at(to));
    if (directory_of(from) != change->node) change = add_change(CHANGE_NAMES, directory_of(from));
    change->old_name = name_of(from);
}

/* Makes the node's changes from `first` on safe. */
static void add_flush(enum flush_kind kind, uint32_t node, uint32_t first)
{
    if (kind == left_out) return;
    add_change(CHANGE_FLUSH, node);
    for (uint32_t i = first; i < trace.changes.count; i++) {
        struct change *change = &trace.changes.items[i];
        if (change->node == node && change->flushed_at == NEVER_FLUSHED)
            change->flushed_at = trace.changes.count;
    }
}

static enum flush_kind flush_kind_of(uint32_t node)
{
    if (trace.nodes.items[node].is_directory) return FLUSH_DIRECTORY;
    for (uint32_t i = 0; i < trace.changes.count; i++) {
        const struct change *change = &trace.changes.items[i];
        if (change->new_name && change->named_node == node &&
            strcmp(change->new_name, "data.mdb") == 0)
            return FLUSH_PAGES;
    }
    return FLUSH_NEW_FILE;
}

static void add_write(const struct system_call *call, uint32_t node)
{
    struct change *change = add_change(CHANGE_WRITE, node);
    change->offset = call->offset;
    for (int i = 0; i < call->part_count; i++)
        put_bytes(&change->bytes, call->parts[i].iov_base, call->parts[i].iov_len);
    if (call->is_synchronous) add_flush(FLUSH_META, node, trace.changes.count - 1);
}

static void record_on_descriptor(const struct system_call *call)
{
    struct stat status;
    require(fstat(call->descriptor, &status) == 0, "cannot trace a descriptor");
    uint32_t node = find_node(&status);
    /* The directories above the working directory are taken to be safe. */
    if (node == NO_NODE && S_ISDIR(status.st_mode)) return;
    require(node != NO_NODE, "a file is changed that is not traced");

    if (call->kind == SYSTEM_WRITE)
        add_write(call, node);
    else if (call->kind == SYSTEM_FLUSH)
        add_flush(flush_kind_of(node), node, 0);
    else
        add_change(CHANGE_SIZE, node)->offset = call->offset;
}

static void record(const struct system_call *call)
{
    switch (call->kind) {
    case SYSTEM_WRITE:
    case SYSTEM_FLUSH:
    case SYSTEM_RESERVE:
    case SYSTEM_RESIZE:
        record_on_descriptor(call);
        break;
    case SYSTEM_CREATE:
    case SYSTEM_MAKE_DIRECTORY:
        add_name(call->path, add_node(call->path));
        break;
    case SYSTEM_LINK:
        add_name(call->new_path, node_at(call->path));
        break;
    case SYSTEM_RENAME:
        add_rename(call->path, call->new_path);
        break;
    case SYSTEM_REMOVE:
        add_change(CHANGE_NAMES, directory_of(call->path))->old_name = name_of(call->path);
        break;
    case SYSTEM_MAP:
    case SYSTEM_LOCK:
        break;
    }
}

static int before_call(const struct system_call *call)
{
    if (call->kind == SYSTEM_LOCK) return 0; /* It may wait for another thread. */
    mutex_lock(&mutex);
    if (call->kind != SYSTEM_FLUSH) return 0;
    struct stat status;
    bool counts = directory_flushes_until_failure > 0 && fstat(call->descriptor, &status) == 0 &&
                  S_ISDIR(status.st_mode);
    return counts && --directory_flushes_until_failure == 0 ? EIO : 0;
}

static void after_call(const struct system_call *call, bool succeeded)
{
    if (call->kind == SYSTEM_LOCK) return;
    if (succeeded) record(call);
    mutex_unlock(&mutex);
}

void trace_start(enum flush_kind kind_left_out)
{
    static const struct watcher watcher = {before_call, after_call};
    left_out = kind_left_out;
    trace = (struct trace){0};
    add_node(".");
    watch_system_calls(&watcher);
}

uint32_t trace_length(void)
{
    mutex_lock(&mutex);
    uint32_t length = trace.changes.count;
    mutex_unlock(&mutex);
    return length;
}

void trace_fail_directory_flush(uint32_t after)
{
    directory_flushes_until_failure = after + 1;
}

struct trace trace_stop(void)
{
    watch_system_calls(NULL);
    return trace;
}

void trace_free(struct trace *stopped)
{
    for (uint32_t i = 0; i < stopped->changes.count; i++) {
        buffer_free(&stopped->changes.items[i].bytes);
        free(stopped->changes.items[i].new_name);
        free(stopped->changes.items[i].old_name);
    }
    free(stopped->changes.items);
    free(stopped->nodes.items);
}
