/* A slow name server. This file stands in for the system's resolver, for one name. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for RTLD_NEXT */

#include "io/net/http/libcurl.h"
#include "io/system.h"
#include "tests/io/net/given_connection.h"

#include <dlfcn.h>
#include <netdb.h>
#include <time.h>

#define SLOW_NAME "slow.invalid"

CONNECTION_SUITE(connection_lookup);

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
__attribute__((visibility("default"))) int getaddrinfo(const char *name, const char *service,
                                                       const struct addrinfo *hints,
                                                       struct addrinfo **found)
{
    __typeof__(getaddrinfo) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "getaddrinfo");
    if (!name || strcmp(name, SLOW_NAME) != 0) return real(name, service, hints, found);
    nanosleep(&(struct timespec){.tv_sec = 5}, NULL);
    return real("127.0.0.1", service, hints, found);
}

static CURL *(*real_easy_init)(void);

/* The certificate is for 127.0.0.1, so the name is only where libcurl connects to. */
static CURL *new_diverted_handle(void)
{
    static char route[] = "::" SLOW_NAME ":";
    static struct curl_slist routes = {route, NULL};
    CURL *handle = real_easy_init();
    libcurl.easy_setopt(handle, CURLOPT_CONNECT_TO, &routes);
    return handle;
}

Test(connection_lookup, one_of_five_seconds_fails_no_sign_in)
{
    playlog_error error;
    assert_ok(libcurl_load(&error));
    real_easy_init = libcurl.easy_init;
    libcurl.easy_init = new_diverted_handle;

    struct player pell = new_account("Pell");
    int64_t start_ns = clock_steady_ns();
    struct connection *connection = direct_connection();
    expect_working(connection, sign_in_as(connection, &pell, 0));
    cr_expect_geq(clock_steady_ns() - start_ns, 5 * SECOND_NS);
    cr_expect_eq(count_responses(connection, RESPONSE_REACHABILITY), 0);
}
