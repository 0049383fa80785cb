/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _GNU_SOURCE /* for namespaces, execvpe and pipe2 */
#include "io/system/program/sandbox.h"

#include "io/file.h"

#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/mount.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    INNER_ID = 65534, /* A program that is not root in its namespace loses every capability. */
    NAMESPACES = CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC,
};

/* Another thread may hold the allocator's lock, so the child gets all that it needs ready made. */
struct launch {
    const char *const *words;
    const struct sandbox *sandbox;
    const char **environment;
    char user_map[32];
    char group_map[32];
    struct path directory;
};

/* The child sends this if it does not get as far as the program. */
struct launch_failure {
    const char *lacking;
    int cause;
};

static bool write_text(const char *path, const char *text)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && write(file, text, strlen(text)) > 0 && close(file) == 0;
}

static bool map_ids(const struct launch *launch)
{
    return write_text("/proc/self/setgroups", "deny") &&
           write_text("/proc/self/uid_map", launch->user_map) &&
           write_text("/proc/self/gid_map", launch->group_map);
}

/* Older versions of glibc lack these calls, or declare them in conflict with the kernel's header.
 */
static bool mount_on(const char *path, const char *source, const char *type, unsigned long flags)
{
    return syscall(SYS_mount, source, path, type, flags, NULL) == 0;
}

static bool change_mount(const char *path, unsigned flags, struct mount_attr change)
{
    return syscall(SYS_mount_setattr, AT_FDCWD, path, flags, &change, sizeof change) == 0;
}

static bool confine_files(const struct launch *launch)
{
    const struct sandbox *it = launch->sandbox;
    struct mount_attr read_only = {.attr_set = MOUNT_ATTR_RDONLY, .propagation = MS_PRIVATE};
    struct mount_attr writable = {.attr_clr = MOUNT_ATTR_RDONLY};
    if (!change_mount("/", AT_RECURSIVE, read_only) ||
        !mount_on(it->writable, it->writable, NULL, MS_BIND) ||
        !change_mount(it->writable, 0, writable) ||
        !mount_on(it->hidden, "none", "tmpfs", MS_RDONLY))
        return false;
    /* The system's services have their sockets there. */
    if (strncmp(it->writable, "/run/", strlen("/run/")) != 0)
        mount_on("/run", "none", "tmpfs", MS_RDONLY);
    /* A container may forbid this. The old one then stays, and opens no other process's files. */
    mount_on("/proc", "none", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC);
    return chdir(launch->directory.text) == 0; /* The old one may lie under a new mount. */
}

static bool redirect(int stream, const char *path, int flags)
{
    int file = open(path, flags, 0600);
    return file >= 0 && dup2(file, stream) == stream;
}

/* LMDB leaves its data file open across an exec. */
static bool replace_streams(const char *errors)
{
    return redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
           redirect(STDOUT_FILENO, "/dev/null", O_WRONLY) &&
           redirect(STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC) &&
           syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0;
}

static bool lower_limit(unsigned resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return false;
    if (most > limit.rlim_max) most = limit.rlim_max;
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

static bool limit_process(const struct sandbox *sandbox)
{
    rlim_t bytes = (rlim_t)sandbox->memory_mib << 20;
    return setsid() >= 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && lower_limit(RLIMIT_CORE, 0) &&
           lower_limit(RLIMIT_FSIZE, bytes) && lower_limit(RLIMIT_AS, bytes);
}

/* Returns only after a failure, with what could not be had, or NULL if that is the program. */
static const char *launch_confined(const struct launch *launch)
{
    if (!map_ids(launch)) return "a user namespace";
    if (!confine_files(launch)) return "a read-only view of the files";
    if (!replace_streams(launch->sandbox->errors)) return "its own standard streams";
    if (!limit_process(launch->sandbox)) return "limits on its memory";
    execvpe(launch->words[0], (char *const *)launch->words, (char *const *)launch->environment);
    return NULL;
}

static bool is_replaced(const char *variable, const char *const *added)
{
    for (; *added; added++) {
        if (strncmp(variable, *added, strcspn(*added, "=") + 1) == 0) return true;
    }
    return false;
}

/* Returns an array to free, or NULL if memory ran out. */
static const char **extend_environment(const char *const *added)
{
    size_t count = 0;
    for (const char *const *it = added; *it; it++)
        count++;
    for (char **it = environ; *it; it++)
        count++;
    const char **all = (const char **)calloc(count + 1, sizeof *all);
    if (!all) return NULL;
    for (count = 0; added[count]; count++)
        all[count] = added[count];
    for (char **it = environ; *it; it++) {
        if (!is_replaced(*it, added)) all[count++] = *it;
    }
    return all;
}

/* The program is the first process of its namespace, so all the others end with it. */
static struct launch_failure run_launch(const struct launch *launch, struct child_end *end)
{
    struct launch_failure failure = {0};
    int channel[2];
    if (pipe2(channel, O_CLOEXEC) != 0) return (struct launch_failure){.cause = errno};
    struct child child = {syscall(SYS_clone, NAMESPACES | SIGCHLD, NULL, NULL, NULL, NULL)};
    if (child.process == 0) {
        failure.lacking = launch_confined(launch);
        failure.cause = errno;
        _exit(write(channel[1], &failure, sizeof failure) < 0);
    }
    if (child.process < 0) failure = (struct launch_failure){"new namespaces", errno};
    close(channel[1]);
    /* This reads nothing, and so leaves `failure` as it is, once the program has started. */
    while (read(channel[0], &failure, sizeof failure) < 0 && errno == EINTR)
        continue;
    close(channel[0]);
    if (child.process > 0) child_await(&child, launch->sandbox->timeout_seconds, end);
    return failure;
}

int sandbox_run(const char *const *words, const struct sandbox *sandbox, struct sandbox_end *end)
{
    *end = (struct sandbox_end){0};
    struct launch launch = {words, .sandbox = sandbox};
    if (!getcwd(launch.directory.text, sizeof launch.directory.text)) return errno;
    (void)snprintf(launch.user_map, sizeof launch.user_map, "%d %u 1", INNER_ID, geteuid());
    (void)snprintf(launch.group_map, sizeof launch.group_map, "%d %u 1", INNER_ID, getegid());
    launch.environment = extend_environment(sandbox->variables);
    if (!launch.environment) return ENOMEM;
    struct launch_failure failure = run_launch(&launch, &end->child);
    free((void *)launch.environment);
    end->lacking = failure.lacking;
    return failure.cause;
}
