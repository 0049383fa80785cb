#include "io/system/pipe.h"

#include "io/system/handle.h"
#include "io/system/posix/pipe.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/un.h>
#include <unistd.h>

static int attach_to(int socket, const char *path, socket_attacher *attach)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path) return ENAMETOOLONG;
    memcpy(address.sun_path, path, strlen(path) + 1);
    return attach(socket, (struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
}

/* An address holds only some hundred bytes, so a longer path is reached through its open folder. */
static int attach_through_folder(int socket, const char *path, socket_attacher *attach)
{
    struct path name;
    playlog_error error;
    file_handle folder;
    if (path_format(&name, &error, "%s", path) != PLAYLOG_OK || !path_go_up(&name))
        return ENAMETOOLONG;
    int failure = handle_open(name.text, OPEN_TO_READ, &folder);
    if (failure) return failure;
    path_format(&name, &error, "/proc/self/fd/%d%s", folder, strrchr(path, '/'));
    failure = attach_to(socket, name.text, attach);
    close(folder);
    return failure;
}

int socket_create(int family, int type, int protocol)
{
    standard_handles_reserve();
#ifdef SOCK_CLOEXEC
    return socket(family, type | SOCK_CLOEXEC, protocol);
#else
    int created = socket(family, type, protocol);
    if (created >= 0) (void)fcntl(created, F_SETFD, FD_CLOEXEC);
    return created;
#endif
}

int socket_open_local(const char *path, socket_attacher *attach, int *opened)
{
    *opened = socket_create(AF_UNIX, SOCK_STREAM, 0);
    if (*opened < 0) return errno;
    int failure = attach_to(*opened, path, attach);
    if (failure == ENAMETOOLONG) failure = attach_through_folder(*opened, path, attach);
    if (failure) close(*opened);
    return failure;
}

int socket_await(int socket, int timeout_ms)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, timeout_ms) > 0 ? 0 : EAGAIN;
}

int pipe_connect(const char *name, file_handle *pipe)
{
    return socket_open_local(name, connect, pipe);
}

int pipe_write(file_handle pipe, struct span bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t part = send(pipe, bytes.data + done, bytes.size - done, MSG_NOSIGNAL);
        if (part < 0 && errno != EINTR) return EPIPE;
        if (part > 0) done += (size_t)part;
    }
    return 0;
}

int pipe_read(file_handle pipe, int timeout_ms, void *to, size_t size, size_t *got)
{
    if (timeout_ms != NO_TIMEOUT && socket_await(pipe, timeout_ms) != 0) return EAGAIN;
    ssize_t part = 0;
    do {
        part = read(pipe, to, size);
    } while (part < 0 && errno == EINTR);
    *got = part > 0 ? (size_t)part : 0;
    return part > 0 ? 0 : EPIPE;
}
