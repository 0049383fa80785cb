#include "io/file.h"

#include "io/files/characters.h"
#include "io/simulation/simulation.h"
#include "io/system.h"
#include "io/system/entry.h"
#include "io/system/handle.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static playlog_result fail_too_long(const char *path, playlog_error *error)
{
    return fail(error, PLAYLOG_LIMIT_EXCEEDED, "a path is longer than %d bytes: %s", PATH_SIZE - 1,
                path);
}

playlog_result path_format(struct path *path, playlog_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return size >= 0 && size < PATH_SIZE ? PLAYLOG_OK : fail_too_long(path->text, error);
}

/* Other threads make such names too, and must not disturb the order of a simulation's numbers. */
playlog_result temporary_path(const char *path, struct path *temporary, playlog_error *error)
{
    return path_format(temporary, error, "%s.%08" PRIx32 ".tmp", path, system_random_number());
}

bool path_go_up(struct path *path)
{
    char *text = path->text;
    size_t root = entry_root_size(text);
    size_t size = strlen(text);
    while (size > root && is_one_of(text[size - 1], PATH_SEPARATORS))
        size--;
    if (size == root || strcmp(text, ".") == 0) return false;
    while (size > root && !is_one_of(text[size - 1], PATH_SEPARATORS))
        size--;
    while (size > root && is_one_of(text[size - 1], PATH_SEPARATORS))
        size--;
    if (size == 0) text[size++] = '.';
    text[size] = '\0';
    return true;
}

/* Turns a failure of io/system/, or none, into a result. */
static playlog_result check(int failure, const char *action, const char *path, playlog_error *error)
{
    return failure ? fail_system(error, failure, action, path) : PLAYLOG_OK;
}

/* Does that for a path that should exist, whose absence is PLAYLOG_NOT_FOUND. */
static playlog_result check_found(int failure, const char *action, const char *path,
                                  playlog_error *error)
{
    if (failure != ENOENT && failure != ENOTDIR) return check(failure, action, path, error);
    return fail(error, PLAYLOG_NOT_FOUND, "%s does not exist", path);
}

playlog_result path_make_absolute(const char *path, struct path *absolute, playlog_error *error)
{
    int failure = entry_make_absolute(path, absolute);
    if (failure == ENAMETOOLONG) return fail_too_long(path, error);
    return check_found(failure, "find", path, error);
}

playlog_result path_resolve(const char *path, struct path *resolved, playlog_error *error)
{
    return check_found(entry_resolve(path, resolved), "read", path, error);
}

static playlog_result read_whole(file_handle handle, const char *path, size_t size_max,
                                 struct buffer *out, playlog_error *error)
{
    struct file_status status;
    TRY(check(handle_status(handle, &status), "read", path, error));
    if (status.kind != FILE_REGULAR)
        return fail(error, PLAYLOG_STORAGE, "cannot read %s: it is not a regular file", path);
    if (status.size > size_max)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "%s has %" PRIu64 " bytes; the limit is %zu",
                    path, status.size, size_max);
    if (status.size == 0) return PLAYLOG_OK;

    size_t got = 0;
    if (!buffer_reserve(out, (size_t)status.size)) return fail_no_memory(error);
    int failure = handle_read_at(handle, 0, out->data + out->size, (size_t)status.size, &got);
    out->size += got;
    return check(failure, "read", path, error);
}

playlog_result file_read(const char *path, size_t size_max, struct buffer *out,
                         playlog_error *error)
{
    file_handle handle;
    TRY(check_found(handle_open(path, OPEN_TO_READ, &handle), "read", path, error));
    playlog_result result = read_whole(handle, path, size_max, out, error);
    handle_close(handle);
    return result;
}

playlog_result file_sync(const char *path, playlog_error *error)
{
    if (simulation_is_on()) return PLAYLOG_OK;
    return check(entry_flush(path), "flush", path, error);
}

static playlog_result sync_parent(const char *path, playlog_error *error)
{
    struct path parent;
    TRY(path_format(&parent, error, "%s", path));
    path_go_up(&parent);
    return file_sync(parent.text, error);
}

static int write_new_file(const char *path, struct span content, enum durability durability)
{
    file_handle handle;
    int failure = handle_open(path, OPEN_NEW, &handle);
    if (failure) return failure;
    failure = handle_write(handle, content);
    if (!failure && durability == SYNCED && !simulation_is_on()) failure = handle_flush(handle);
    int failure_to_close = handle_close(handle);
    return failure ? failure : failure_to_close;
}

playlog_result file_replace(const char *path, struct span content, enum durability durability,
                            playlog_error *error)
{
    /* Through a link, it is the file at its end that gets replaced. */
    struct path target;
    if (path_resolve(path, &target, error) == PLAYLOG_OK) path = target.text;

    struct path next;
    TRY(temporary_path(path, &next, error));
    int failure = write_new_file(next.text, content, durability);
    if (!failure) failure = entry_replace(next.text, path);
    if (failure) {
        file_remove(next.text);
        return fail_system(error, failure, "write", path);
    }
    return durability == SYNCED ? sync_parent(path, error) : PLAYLOG_OK;
}

/* Renames a file, unless the new name is taken. */
static playlog_result claim_name(const char *from, const char *to, playlog_error *error)
{
    int failure = entry_claim_name(from, to);
    if (failure == ENOSYS) {
        /* A plain rename would replace what it finds, so those who race for the name use a lock. */
        struct path lock_path;
        struct file_lock lock;
        TRY(path_format(&lock_path, error, "%s.lock", to));
        TRY(file_lock(lock_path.text, &lock, error));
        failure = file_status(to).kind == FILE_MISSING ? entry_replace(from, to) : EEXIST;
        file_unlock(&lock);
    }
    if (failure == EEXIST) return fail(error, PLAYLOG_INVALID_OPERATION, "%s exists already", to);
    return check(failure, "create", to, error);
}

playlog_result file_publish(const char *from, const char *to, playlog_error *error)
{
    playlog_result result = file_sync(from, error);
    if (result == PLAYLOG_OK) result = claim_name(from, to, error);
    file_remove(from);
    return result == PLAYLOG_OK ? sync_parent(to, error) : result;
}

playlog_result directory_rename(const char *from, const char *to, playlog_error *error)
{
    TRY(check(entry_replace(from, to), "rename", from, error));
    return sync_parent(to, error);
}

static playlog_result take_lock(const char *path, enum lock_mode mode, struct file_lock *lock,
                                playlog_error *error)
{
    int failure = handle_open(path, OPEN_NEW, &lock->handle);
    if (failure == EEXIST) failure = handle_open(path, OPEN_TO_WRITE, &lock->handle);
    if (failure) return fail_system(error, failure, "create", path);
    failure = handle_lock(lock->handle, mode);
    if (!failure) return PLAYLOG_OK;
    file_unlock(lock);
    if (failure != EAGAIN) return fail_system(error, failure, "lock", path);
    return fail(error, PLAYLOG_INVALID_OPERATION, "another process holds %s", path);
}

playlog_result file_lock(const char *path, struct file_lock *lock, playlog_error *error)
{
    return take_lock(path, LOCK_OR_WAIT, lock, error);
}

playlog_result file_try_lock(const char *path, struct file_lock *lock, playlog_error *error)
{
    return take_lock(path, LOCK_OR_FAIL, lock, error);
}

void file_unlock(struct file_lock *lock)
{
    handle_close(lock->handle);
    lock->handle = NO_FILE_HANDLE;
}

bool file_is_locked(const char *path)
{
    file_handle handle;
    if (handle_open(path, OPEN_TO_READ, &handle) != 0) return false;
    bool is_locked = handle_lock(handle, LOCK_PROBE) == EAGAIN;
    handle_close(handle);
    return is_locked;
}

void byte_lock_acquire(struct byte_lock *process_lock, const char *path)
{
    if (!process_lock->is_open)
        process_lock->is_open = handle_open(path, OPEN_TO_WRITE, &process_lock->handle) == 0;
    if (process_lock->is_open) handle_lock_byte(process_lock->handle, process_lock->number, true);
}

void byte_lock_release(struct byte_lock *process_lock)
{
    if (process_lock->is_open) handle_lock_byte(process_lock->handle, process_lock->number, false);
}

void byte_lock_close(struct byte_lock *process_lock)
{
    if (process_lock->is_open) handle_close(process_lock->handle);
    process_lock->is_open = false;
}

playlog_result file_map_new(const char *path, size_t size, struct file_mapping *mapping,
                            playlog_error *error)
{
    struct file_lock lock;
    TRY(take_lock(path, LOCK_READABLE, &lock, error));
    *mapping = (struct file_mapping){.size = size, .handle = lock.handle};
    int failure = handle_map(lock.handle, size, &mapping->data);
    if (!failure) return PLAYLOG_OK;
    file_remove(path);
    file_unlock(&lock);
    return fail_system(error, failure, "map", path);
}

void file_unmap(struct file_mapping *mapping)
{
    handle_unmap(mapping->data, mapping->size);
    handle_close(mapping->handle);
    *mapping = (struct file_mapping){0};
}

void mapping_evict(struct span part)
{
    size_t page = memory_page_size();
    size_t skipped = (page - (uintptr_t)part.data % page) % page;
    if (part.size < skipped + page) return;
    memory_let_go(part.data + skipped, (part.size - skipped) / page * page);
}

static playlog_result create_one_directory(const char *path, playlog_error *error)
{
    if (file_status(path).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    int failure = entry_create_directory(path);
    if (!failure) return sync_parent(path, error);
    if (file_status(path).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    return fail_system(error, failure == EEXIST ? ENOTDIR : failure, "create the directory", path);
}

playlog_result directory_create(const char *path, playlog_error *error)
{
    if (file_status(path).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    struct path prefix;
    TRY(path_format(&prefix, error, "%s/", path));
    char *names = prefix.text + entry_root_size(prefix.text);
    for (char *end = names; (end = strpbrk(end, PATH_SEPARATORS)); end++) {
        *end = '\0';
        TRY(create_one_directory(prefix.text, error));
        *end = '/';
    }
    return PLAYLOG_OK;
}

playlog_result directory_sync_upward(const char *absolute_path, playlog_error *error)
{
    struct path level;
    TRY(path_format(&level, error, "%s", absolute_path));
    /* Nobody can have created our directories inside one that this user may not write to. */
    while (entry_is_writable(level.text)) {
        TRY(file_sync(level.text, error));
        if (!path_go_up(&level)) break;
    }
    return PLAYLOG_OK;
}

playlog_result directory_sync_tree(const char *path, playlog_error *error)
{
    return check(entry_flush_tree(path), "flush", path, error);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static int add_name(const char *name, void *context)
{
    struct listing *listing = context;
    char *copy = array_reserve(&listing->names, 1) ? strdup(name) : NULL;
    if (!copy) return ENOMEM;
    array_push(&listing->names, copy);
    return 0;
}

playlog_result directory_list(const char *path, struct listing *listing, playlog_error *error)
{
    *listing = (struct listing){0};
    int failure = entry_list(path, add_name, listing);
    if (failure) listing_free(listing);
    if (listing->names.count > 1)
        qsort(listing->names.items, listing->names.count, sizeof(char *), compare_names);
    return failure == ENOMEM ? fail_no_memory(error) : check_found(failure, "list", path, error);
}

void listing_free(struct listing *listing)
{
    for (uint32_t i = 0; i < listing->names.count; i++)
        free(listing->names.items[i]);
    free(listing->names.items);
    *listing = (struct listing){0};
}

playlog_result directory_create_scratch(struct path *path, playlog_error *error)
{
    struct path parent;
    TRY(system_start(error));
    TRY(check(entry_scratch_place(&parent), "find", "the place for temporary files", error));
    TRY(path_format(path, error, "%s/playlog-%08" PRIx32 "%08" PRIx32, parent.text,
                    system_random_number(), system_random_number()));
    return check(entry_create_directory(path->text), "create", path->text, error);
}
