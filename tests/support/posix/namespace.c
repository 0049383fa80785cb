#include "tests/support/namespace.h"

#include <linux/sched.h>
#include <net/if.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

bool interface_bring_up(const char *name)
{
    struct ifreq request = {.ifr_flags = IFF_UP};
    (void)snprintf(request.ifr_name, sizeof request.ifr_name, "%s", name);
    int asker = socket(AF_INET, SOCK_DGRAM, 0);
    bool is_up = ioctl(asker, SIOCSIFFLAGS, &request) == 0;
    close(asker);
    return is_up;
}

static bool write_setting(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file) return false;
    bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written;
}

/* In a user namespace of its own, a user is root. */
static bool become_root(void)
{
    char user[32];
    char group[32];
    (void)snprintf(user, sizeof user, "0 %u 1", getuid());
    (void)snprintf(group, sizeof group, "0 %u 1", getgid());
    return syscall(SYS_unshare, CLONE_NEWUSER) == 0 && write_setting("/proc/self/uid_map", user) &&
           write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/gid_map", group);
}

bool namespace_enter_new(void)
{
    bool has_entered = syscall(SYS_unshare, CLONE_NEWNET) == 0 ||
                       (become_root() && syscall(SYS_unshare, CLONE_NEWNET) == 0);
    return has_entered && interface_bring_up("lo");
}
