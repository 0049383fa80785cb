#include "io/file.h"

#include "io/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PRIVATE_FILE = 0600,
    PRIVATE_DIRECTORY = 0700
};

playlog_result path_format(struct path *path, playlog_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (size >= 0 && size < PATH_SIZE) return PLAYLOG_OK;
    return fail(error, PLAYLOG_LIMIT_EXCEEDED, "a path is longer than %d bytes: %s", PATH_SIZE - 1,
                path->text);
}

/* For a call on an existing path that has just set errno. */
static playlog_result fail_to_open(playlog_error *error, const char *path)
{
    if (errno != ENOENT && errno != ENOTDIR) return fail_system(error, errno, "read", path);
    return fail(error, PLAYLOG_NOT_FOUND, "%s does not exist", path);
}

playlog_result path_resolve(const char *path, struct path *resolved, playlog_error *error)
{
    char *real = realpath(path, NULL);
    if (!real) return fail_to_open(error, path);
    playlog_result result = path_format(resolved, error, "%s", real);
    free(real);
    return result;
}

struct file_status file_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return (struct file_status){.kind = FILE_MISSING};
    enum file_kind kind = S_ISDIR(status.st_mode) ? FILE_DIRECTORY : FILE_OTHER;
    return (struct file_status){
        .kind = S_ISREG(status.st_mode) ? FILE_REGULAR : kind,
        .size = (uint64_t)status.st_size,
        .modified = ticks_of_unix_time(status.st_mtime),
    };
}

static playlog_result read_descriptor(int descriptor, const char *path, size_t size_max,
                                      struct buffer *out, playlog_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) return fail_system(error, errno, "read", path);
    if (!S_ISREG(status.st_mode))
        return fail(error, PLAYLOG_STORAGE, "cannot read %s: it is not a regular file", path);
    if ((uint64_t)status.st_size > size_max)
        return fail(error, PLAYLOG_LIMIT_EXCEEDED, "%s has %" PRIu64 " bytes; the limit is %zu",
                    path, (uint64_t)status.st_size, size_max);

    size_t left = (size_t)status.st_size;
    if (!buffer_reserve(out, left)) return fail_no_memory(error);
    while (left > 0) {
        ssize_t got = read(descriptor, out->data + out->size, left);
        if (got == 0) break;
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) return fail_system(error, errno, "read", path);
        out->size += (size_t)got;
        left -= (size_t)got;
    }
    return PLAYLOG_OK;
}

playlog_result file_read(const char *path, size_t size_max, struct buffer *out,
                         playlog_error *error)
{
    /* Non-blocking, so that a named pipe in a file's place cannot hang the game. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return fail_to_open(error, path);
    playlog_result result = read_descriptor(descriptor, path, size_max, out, error);
    close(descriptor);
    return result;
}

playlog_result file_sync(const char *path, playlog_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail_system(error, errno, "flush", path);
    int failure = fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    return failure ? fail_system(error, failure, "flush", path) : PLAYLOG_OK;
}

static playlog_result sync_parent(const char *path, playlog_error *error)
{
    struct path copy;
    TRY(path_format(&copy, error, "%s", path));
    return file_sync(dirname(copy.text), error);
}

/* Returns a descriptor, or -1 with errno set; that is EEXIST if the name is taken. */
static int create_private(const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, PRIVATE_FILE);
    /* The umask may have taken the owner's own rights. Some file systems have no modes to set. */
    if (descriptor >= 0) (void)fchmod(descriptor, PRIVATE_FILE);
    return descriptor;
}

void file_create(const char *path)
{
    int descriptor = create_private(path);
    if (descriptor >= 0) close(descriptor);
}

/* Returns an errno value, or 0. */
static int write_new_file(const char *path, struct span content, enum durability durability)
{
    int descriptor = create_private(path);
    if (descriptor < 0) return errno;
    int failure = 0;
    for (size_t done = 0; done < content.size && !failure;) {
        ssize_t written = write(descriptor, content.data + done, content.size - done);
        if (written < 0 && errno != EINTR) failure = errno;
        if (written > 0) done += (size_t)written;
    }
    if (!failure && durability == SYNCED && fsync(descriptor) != 0) failure = errno;
    if (close(descriptor) != 0 && !failure) failure = errno;
    return failure;
}

playlog_result file_replace(const char *path, struct span content, enum durability durability,
                            playlog_error *error)
{
    /* Through a link, it is the file at its end that gets replaced. */
    struct path target;
    if (path_resolve(path, &target, error) == PLAYLOG_OK) path = target.text;

    struct path next;
    TRY(path_format(&next, error, "%s.%08" PRIx32 ".tmp", path, random_number()));
    int failure = write_new_file(next.text, content, durability);
    if (!failure && rename(next.text, path) != 0) failure = errno;
    if (failure) {
        file_remove(next.text);
        return fail_system(error, failure, "write", path);
    }
    return durability == SYNCED ? sync_parent(path, error) : PLAYLOG_OK;
}

static playlog_result fail_exists(const char *path, playlog_error *error)
{
    return fail(error, PLAYLOG_INVALID_OPERATION, "%s exists already", path);
}

/* A rename would replace what it finds, so those who race to the name take turns. */
static playlog_result rename_to_new(const char *from, const char *to, playlog_error *error)
{
    struct path lock_path;
    struct file_lock lock;
    TRY(path_format(&lock_path, error, "%s.lock", to));
    TRY(file_lock(lock_path.text, &lock, error));
    playlog_result result = PLAYLOG_OK;
    if (file_status(to).kind != FILE_MISSING)
        result = fail_exists(to, error);
    else if (rename(from, to) != 0)
        result = fail_system(error, errno, "create", to);
    file_unlock(&lock);
    return result;
}

static playlog_result link_to_new(const char *from, const char *to, playlog_error *error)
{
    if (link(from, to) == 0) return PLAYLOG_OK;
    if (errno == EEXIST) return fail_exists(to, error);
    bool has_no_links = errno == EPERM || errno == ENOTSUP || errno == ENOSYS; /* such as FAT */
    return has_no_links ? rename_to_new(from, to, error) : fail_system(error, errno, "create", to);
}

playlog_result file_publish(const char *from, const char *to, playlog_error *error)
{
    playlog_result result = file_sync(from, error);
    if (result == PLAYLOG_OK) result = link_to_new(from, to, error);
    file_remove(from);
    return result == PLAYLOG_OK ? sync_parent(to, error) : result;
}

void file_remove(const char *path)
{
    (void)unlink(path);
}

static playlog_result take_lock(const char *path, int how, struct file_lock *lock,
                                playlog_error *error)
{
    lock->descriptor = create_private(path);
    if (lock->descriptor < 0 && errno == EEXIST) lock->descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (lock->descriptor < 0) return fail_system(error, errno, "create", path);
    while (flock(lock->descriptor, how) != 0) {
        int failure = errno;
        if (failure == EINTR) continue;
        file_unlock(lock);
        if (failure == EWOULDBLOCK)
            return fail(error, PLAYLOG_INVALID_OPERATION, "another process holds %s", path);
        return fail_system(error, failure, "lock", path);
    }
    return PLAYLOG_OK;
}

playlog_result file_lock(const char *path, struct file_lock *lock, playlog_error *error)
{
    return take_lock(path, LOCK_EX, lock, error);
}

playlog_result file_try_lock(const char *path, struct file_lock *lock, playlog_error *error)
{
    return take_lock(path, LOCK_EX | LOCK_NB, lock, error);
}

void file_unlock(struct file_lock *lock)
{
    close(lock->descriptor);
    lock->descriptor = -1;
}

bool file_is_locked(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return false;
    bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}

static void set_turn(const struct file_turn *turn, short type)
{
    struct flock past_all_content = {.l_type = type, .l_start = INT64_MAX - 1, .l_len = 1};
    while (fcntl(turn->descriptor, F_SETLKW, &past_all_content) != 0 && errno == EINTR)
        continue;
}

void file_turn_take(struct file_turn *turn, const char *path)
{
    if (!turn->is_open) turn->descriptor = open(path, O_RDWR | O_CLOEXEC);
    turn->is_open = turn->descriptor >= 0;
    if (turn->is_open) set_turn(turn, F_WRLCK);
}

void file_turn_yield(struct file_turn *turn)
{
    if (turn->is_open) set_turn(turn, F_UNLCK);
}

void file_turn_close(struct file_turn *turn)
{
    if (turn->is_open) close(turn->descriptor);
    turn->is_open = false;
}

/* Returns an errno value, or 0. */
static int map_part(struct file_mapping *mapping)
{
    /* Without reserved space, a store into the mapping on a full disk would be a SIGBUS. */
    off_t offset = (off_t)mapping->offset;
    int failure = posix_fallocate(mapping->descriptor, offset, (off_t)mapping->size);
    if (failure) return failure;
    void *data =
        mmap(NULL, mapping->size, PROT_READ | PROT_WRITE, MAP_SHARED, mapping->descriptor, offset);
    if (data == MAP_FAILED) return errno;
    /* Or the first store would read ahead, and stop to fill all of the pages with zeros. */
    (void)posix_madvise(data, mapping->size, POSIX_MADV_RANDOM);
    mapping->data = data;
    return 0;
}

playlog_result file_map_new(const char *path, size_t size, struct file_mapping *mapping,
                            playlog_error *error)
{
    struct file_lock lock;
    TRY(file_lock(path, &lock, error));
    *mapping = (struct file_mapping){.size = size, .descriptor = lock.descriptor};
    int failure = map_part(mapping);
    if (!failure) return PLAYLOG_OK;
    file_remove(path);
    file_unlock(&lock);
    return fail_system(error, failure, "map", path);
}

bool file_map_next(struct file_mapping *mapping)
{
    struct file_mapping next = *mapping;
    next.offset += next.size;
    if (map_part(&next) != 0) return false;
    munmap(mapping->data, mapping->size);
    *mapping = next;
    return true;
}

void file_unmap(struct file_mapping *mapping)
{
    munmap(mapping->data, mapping->size);
    close(mapping->descriptor);
    *mapping = (struct file_mapping){0};
}

void mapping_let_go(struct span part)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t skipped = (page - (uintptr_t)part.data % page) % page;
    if (part.size < skipped + page) return;
    (void)madvise((void *)(part.data + skipped), (part.size - skipped) / page * page,
                  MADV_DONTNEED);
}

static playlog_result create_one_directory(const char *path, playlog_error *error)
{
    if (file_status(path).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    if (mkdir(path, PRIVATE_DIRECTORY) == 0) {
        (void)chmod(path, PRIVATE_DIRECTORY); /* as in create_private */
        return sync_parent(path, error);
    }
    int failure = errno == EEXIST ? ENOTDIR : errno;
    if (file_status(path).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    return fail_system(error, failure, "create the directory", path);
}

playlog_result directory_create(const char *path, playlog_error *error)
{
    if (file_status(path).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    struct path prefix;
    TRY(path_format(&prefix, error, "%s/", path));
    for (char *slash = strchr(prefix.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        TRY(create_one_directory(prefix.text, error));
        *slash = '/';
    }
    return PLAYLOG_OK;
}

playlog_result directory_sync_upward(const char *absolute_path, playlog_error *error)
{
    struct path level;
    TRY(path_format(&level, error, "%s", absolute_path));
    /* No name can have been made for us in a directory that we may not write to. */
    for (char *path = level.text; access(path, R_OK | W_OK) == 0; path = dirname(path)) {
        TRY(file_sync(path, error));
        if (strlen(path) == 1) break;
    }
    return PLAYLOG_OK;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static playlog_result read_names(DIR *directory, const char *path, struct listing *listing,
                                 playlog_error *error)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry) return errno ? fail_system(error, errno, "list", path) : PLAYLOG_OK;
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        char *name = array_reserve(&listing->names, 1) ? strdup(entry->d_name) : NULL;
        if (!name) return fail_no_memory(error);
        array_push(&listing->names, name);
    }
}

playlog_result directory_list(const char *path, struct listing *listing, playlog_error *error)
{
    *listing = (struct listing){0};
    DIR *directory = opendir(path);
    if (!directory) return fail_to_open(error, path);
    playlog_result result = read_names(directory, path, listing, error);
    closedir(directory);
    if (result != PLAYLOG_OK) listing_free(listing);
    if (listing->names.count > 1)
        qsort(listing->names.items, listing->names.count, sizeof(char *), compare_names);
    return result;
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
    const char *parent = environment_get("TMPDIR");
    TRY(path_format(path, error, "%s/playlog-XXXXXX", parent ? parent : "/tmp"));
    return mkdtemp(path->text) ? PLAYLOG_OK : fail_system(error, errno, "create", path->text);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    (void)remove(path);
    return 0;
}

void directory_remove_tree(const char *path)
{
    enum {
        OPEN_DIRECTORIES_MAX = 16
    };
    (void)nftw(path, remove_entry, OPEN_DIRECTORIES_MAX, FTW_DEPTH | FTW_PHYS);
}
