/* Which addresses the server listens on, and which one it takes for a client's. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for unshare */

#include "tests/service/transport/probes.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

SERVICE_SUITE(addresses);

/* The setting belongs to the network namespace, so it is changed only in a new one. */
static void given_a_network_with_bindv6only(void)
{
    if (unshare(CLONE_NEWNET) != 0) cr_skip_test("it may not make a network namespace");
    int setting = open("/proc/sys/net/ipv6/bindv6only", O_WRONLY | O_CLOEXEC);
    if (setting < 0) cr_skip_test("it may not set bindv6only");
    cr_assert_eq(write(setting, "1", 1), 1);
    close(setting);

    int control = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    cr_assert_eq(ioctl(control, SIOCSIFFLAGS, &loopback), 0);
    close(control);
}

Test(addresses, listening_on_every_address_takes_ipv4_despite_bindv6only)
{
    given_a_network_with_bindv6only();
    start_with("--listen", "::");
    expect_others_served();
}

/* The server allows one sign-in for each address, so this tells whether it has seen the client. */
static bool is_new_client(const char *source, const char *forwarded_for)
{
    struct raw_connection connection = server_connect(source);
    const char *request = envelope(&stranger, "auth.login", "{}");
    send_text(&connection,
              text("POST /cna/v1 HTTP/1.1\r\nX-Forwarded-For: %s\r\nContent-Length: %zu\r\n\r\n%s",
                   forwarded_for, strlen(request), request));
    bool is_new = strcmp(read_reply(&connection).code, "RATE_LIMITED") != 0;
    raw_close(&connection);
    return is_new;
}

Test(addresses, the_client_is_the_last_forwarded_address_that_is_not_a_trusted_proxy)
{
    static const struct {
        const char *source;
        const char *forwarded_for;
        bool is_new;
    } cases[] = {
        {"127.0.0.2", "192.0.2.1", true},
        {"127.0.0.3", "192.0.2.1", false},
        {"127.0.0.2", "192.0.2.2", true},
        {"127.0.0.2", "192.0.2.9, 192.0.2.1", false},
        {"127.0.0.2", "192.0.2.9\r\nx-forwarded-for: 192.0.2.1", false},
        {"127.0.0.2", "192.0.2.1, fd00::7,127.0.0.3", false},
        {"127.0.0.2", "192.0.2.1:5000", false},
        {"127.0.0.2", "2001:db8::1", true},
        {"127.0.0.2", "[2001:db8::2]:5000", false},
        {"127.0.0.2", "2001:db8:0:1::1", true},
        {"127.0.0.2", "", true},
        {"127.0.0.2", "192.0.2.9, unknown", false},
        {"127.0.0.4", "192.0.2.1", true},
        {"127.0.0.4", "192.0.2.9", false},
    };
    start_with("--trusted-proxies", "127.0.0.2/31, fd00::/8", "--sign-ins-per-minute", "1");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(is_new_client(cases[i].source, cases[i].forwarded_for), cases[i].is_new,
                     "case %zu", i);
}

Test(addresses, a_trusted_proxy_is_not_held_to_the_connections_of_one_address)
{
    start_with("--trusted-proxies", "127.0.0.2", "--new-connections-per-minute", "1");
    for (int i = 0; i < 3; i++) {
        cr_expect_not(is_refused("127.0.0.2"));
        cr_expect_eq(is_refused("127.0.0.3"), i > 0);
    }
}
