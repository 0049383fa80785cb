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

/* Returns the code of a sign-in that follows this header, or "closed". */
static const char *sign_in_behind(const char *source, struct span header, const char *forwarded_for)
{
    struct raw_connection connection;
    struct raw_response response;
    const char *request = envelope(&stranger, "auth.login", "{}");
    struct buffer bytes = {0};
    put_bytes(&bytes, header.data, header.size);
    put_text(&bytes, text("POST /cna/v1 HTTP/1.1\r\nX-Forwarded-For: %s\r\n"
                          "Content-Length: %zu\r\n\r\n%s",
                          forwarded_for, strlen(request), request));
    cr_assert(raw_open(&connection, (struct raw_options){server.port, .source = source}) &&
              raw_send(&connection, buffer_span(&bytes)));
    bool is_answered = raw_read_response(&connection, &response) && response.status == 200;
    const char *code = is_answered ? reply_of(response.body).code : "closed";
    raw_close(&connection);
    buffer_free(&bytes);
    return code;
}

#define BYTES(literal) ((struct span){(literal), sizeof(literal) - 1})
#define VERSION_2 "\r\n\r\n\0\r\nQUIT\n"
#define FIRST_V6 "\x20\x01\x0d\xb8\0\0\0\0\0\0\0\0\0\0\0\1"

Test(addresses, a_trusted_balancer_names_its_client_by_the_proxy_protocol)
{
    admin("title", GAME, "Regatta");
    server_launch(WORDS("--database", DATABASE, "--port", "0", "--insecure-loopback",
                        "--trusted-proxies", "127.0.0.2", "--sign-ins-per-minute", "1",
                        "--new-connections-per-minute", "3"));
    const struct span first = BYTES("PROXY TCP4 192.0.2.1 10.0.0.1 5000 443\r\n");
    const struct {
        struct span header;
        const char *code;
    } cases[] = {
        {first, "INVALID_ARGUMENT"},
        {first, "RATE_LIMITED"},
        {BYTES(VERSION_2 "\x21\x11\0\x0f\xc0\0\2\1\x0a\0\0\1\0\1\0\1\4\0\0"), "RATE_LIMITED"},
        {first, "closed"},
        {BYTES(VERSION_2 "\x21\x21\0\x24" FIRST_V6 FIRST_V6 "\0\1\0\1"), "INVALID_ARGUMENT"},
        {BYTES("PROXY TCP6 2001:db8::1 ::1 5000 443\r\n"), "RATE_LIMITED"},
        /* These leave the balancer as the peer, whose X-Forwarded-For counts. */
        {BYTES("PROXY UNKNOWN\r\n"), "INVALID_ARGUMENT"},
        {BYTES(VERSION_2 "\x20\0\0\0"), "INVALID_ARGUMENT"},
        {BYTES(""), "INVALID_ARGUMENT"},
        {BYTES("PROXY TCP4 nowhere 10.0.0.1 5000 443\r\n"), "closed"},
        {BYTES(VERSION_2 "\x21\x11\0\2\xc0\0"), "closed"},
        {BYTES(VERSION_2 "\x21\x11\xff\xff"), "closed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *code = sign_in_behind("127.0.0.2", cases[i].header, text("198.51.100.%zu", i));
        cr_expect_str_eq(code, cases[i].code, "case %zu gave %s", i, code);
    }
    expect_text(sign_in_behind("127.0.0.3", first, ""), "closed");
}
