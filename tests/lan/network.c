/* Not every kernel has netem, so a thread is the switch, between one TAP device in each namespace.
 */
#include "tests/lan/network.h"

#include "events/util/dice.h"
#include "io/system.h"
#include "io/thread.h"
#include "tests/support/namespace.h"
#include "tests/support/process.h"
#include "tests/support/sandbox.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/if_ether.h>
#include <linux/if_tun.h>
#include <linux/sched.h>
#include <net/if.h>
#include <net/if_arp.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define DEVICE "lan0"
#define RERUN_VARIABLE "TEST_HAS_USER_NAMESPACE"

enum {
    FRAMES_MAX = 4096,
    NO_NAMESPACES = 77,
};

struct frame_in_flight {
    int64_t arrives_ns;
    int to;
    size_t size;
    uint8_t bytes[ETH_FRAME_LEN];
};

static struct {
    int computers;
    struct network_conditions conditions;
    int namespaces[COMPUTERS_MAX];
    struct pollfd devices[COMPUTERS_MAX];
    atomic_bool is_cut[COMPUTERS_MAX][COMPUTERS_MAX];
    atomic_bool is_stopping;
    struct thread thread;
    struct dice dice;
    uint32_t lost;
    uint32_t frame_count;
    struct frame_in_flight frames[FRAMES_MAX];
} network;

/* A test's process has threads, and so can make no user namespace. A new one can, and runs the
 * test. */
static void rerun_in_user_namespace(void)
{
    char name[256];
    (void)snprintf(name, sizeof name, "%s/%s", criterion_current_suite->name,
                   criterion_current_test->name);
    cr_assert(setenv(RERUN_VARIABLE, "1", 1) == 0 && unsetenv("BXFI_MAP") == 0);
    pid_t process = fork();
    if (process == 0) {
        if (namespace_enter_new())
            execl("/proc/self/exe", "suites", "--quiet", "--filter", name, NULL);
        _exit(NO_NAMESPACES);
    }
    int status = wait_for_process(process);
    if (status == NO_NAMESPACES) cr_skip_test("this user may not make network namespaces");
    cr_assert_eq(status, 0, "it failed; to see why, run the tests under `unshare -Ur`");
    criterion_abort_test();
}

void lan_isolate(void)
{
    if (!namespace_enter_new()) {
        cr_assert_null(getenv(RERUN_VARIABLE), "no network namespace can be made");
        rerun_in_user_namespace();
    }
    cr_assert_eq(unsetenv("PLAYLOG_LAN"), 0);
}

static void set_address(int asker, unsigned long setting, uint32_t ip)
{
    struct ifreq request = {.ifr_name = DEVICE};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(ip)};
    memcpy(&request.ifr_addr, &address, sizeof address);
    cr_assert_eq(ioctl(asker, setting, &request), 0);
}

/* The last byte of its hardware address is the computer's number. */
static int add_device(int computer)
{
    struct ifreq tap = {.ifr_name = DEVICE, .ifr_flags = IFF_TAP | IFF_NO_PI};
    struct ifreq hardware = {.ifr_name = DEVICE,
                             .ifr_hwaddr = {ARPHRD_ETHER, {2, 0, 0, 0, 0, (char)computer}}};
    int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (device < 0) cr_skip_test("this user may not open /dev/net/tun");
    int asker = socket(AF_INET, SOCK_DGRAM, 0);
    cr_assert(ioctl(device, TUNSETIFF, &tap) == 0 && ioctl(asker, SIOCSIFHWADDR, &hardware) == 0);
    set_address(asker, SIOCSIFADDR, 0x0a070001 + (uint32_t)computer);
    set_address(asker, SIOCSIFNETMASK, 0xffffff00);
    close(asker);
    cr_assert(interface_bring_up(DEVICE));
    return device;
}

/* ARP is spared, as the system repeats it only once a second. */
static void carry(int from, struct frame_in_flight *frame)
{
    const struct network_conditions *conditions = &network.conditions;
    bool is_broadcast = frame->bytes[0] & 1;
    bool is_arp = (frame->bytes[12] << 8 | frame->bytes[13]) == ETH_P_ARP;
    if (is_broadcast && !is_arp && conditions->drops_broadcasts) return;
    for (frame->to = 0; frame->to < network.computers; frame->to++) {
        bool is_recipient = is_broadcast ? frame->to != from : frame->to == frame->bytes[5];
        if (!is_recipient || (!is_arp && network.is_cut[from][frame->to])) continue;
        if (!is_arp && roll_below(&network.dice, 100) < conditions->loss_percent) {
            network.lost++;
            continue;
        }
        uint32_t delay_us = conditions->delay_ms * 1000;
        delay_us += roll_below(&network.dice, delay_us / 2);
        frame->arrives_ns = clock_steady_ns() + delay_us * INT64_C(1000);
        if (network.frame_count < FRAMES_MAX) network.frames[network.frame_count++] = *frame;
    }
}

static void deliver_due(void)
{
    int64_t now_ns = clock_steady_ns();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < network.frame_count; i++) {
        const struct frame_in_flight *frame = &network.frames[i];
        if (frame->arrives_ns <= now_ns)
            network.lost += write(network.devices[frame->to].fd, frame->bytes, frame->size) < 0;
        else if (kept++ != i)
            network.frames[kept - 1] = *frame;
    }
    network.frame_count = kept;
}

static void *run_switch(void *unused)
{
    while (!network.is_stopping) {
        poll(network.devices, (nfds_t)network.computers, network.frame_count > 0 ? 1 : 20);
        for (int from = 0; from < network.computers; from++) {
            struct frame_in_flight frame;
            ssize_t size = 0;
            while (network.devices[from].revents &&
                   (size = read(network.devices[from].fd, frame.bytes, ETH_FRAME_LEN)) >=
                       ETH_HLEN) {
                frame.size = (size_t)size;
                carry(from, &frame);
            }
        }
        deliver_due();
    }
    return unused;
}

void network_start(int computers, struct network_conditions conditions)
{
    network.computers = computers;
    network.conditions = conditions;
    for (int computer = 0; computer < computers; computer++) {
        lan_isolate();
        network.namespaces[computer] = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
        network.devices[computer] = (struct pollfd){add_device(computer), .events = POLLIN};
    }
    playlog_error error;
    assert_ok(thread_start(&network.thread, run_switch, NULL, &error));
}

void network_enter(int computer)
{
    cr_assert_eq(syscall(SYS_setns, network.namespaces[computer], CLONE_NEWNET), 0);
}

void network_cut(int one, int other)
{
    network.is_cut[one][other] = true;
    network.is_cut[other][one] = true;
}

void network_mend(int one, int other)
{
    network.is_cut[one][other] = false;
    network.is_cut[other][one] = false;
}

uint32_t network_stop(void)
{
    network.is_stopping = true;
    thread_join(&network.thread);
    return network.lost;
}

uint64_t network_datagrams_sent(void)
{
    FILE *counters = fopen("/proc/thread-self/net/snmp", "r");
    cr_assert(counters);
    char line[1024];
    uint64_t sent = UINT64_MAX;
    while (fgets(line, sizeof line, counters)) {
        if (strncmp(line, "Udp: ", 5) != 0 || line[5] > '9') continue;
        char *rest = line + 5;
        for (int column = 0; column < 4; column++) /* The fourth is OutDatagrams. */
            sent = strtoull(rest, &rest, 10);
    }
    cr_assert(fclose(counters) == 0 && sent != UINT64_MAX);
    return sent;
}
