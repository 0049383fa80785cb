#include "io/files/settings/endpoint.h"

#include "io/files/characters.h"
#include "io/files/settings.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    ADDRESS_SIZE_MAX = 45,
    HOST_NAME_SIZE_MAX = 253,
    LABEL_SIZE_MAX = 63,
    PORT_DIGITS_MAX = 5
};

static bool is_address(enum address_kind kind, struct span text)
{
    char terminated[ADDRESS_SIZE_MAX + 1] = "";
    if (text.size >= sizeof terminated) return false;
    memcpy(terminated, text.data, text.size);
    return address_is_valid(kind, terminated);
}

static bool is_host_name(struct span name)
{
    if (name.size > 0 && name.data[name.size - 1] == '.') name.size--;
    if (name.size > HOST_NAME_SIZE_MAX) return false;

    struct span label = {0};
    for (struct splitter labels = splitter_of(name, "."); split_next(&labels, &label);) {
        if (!is_made_of(label, ASCII_LETTERS ASCII_DIGITS "-_", 1, LABEL_SIZE_MAX)) return false;
    }
    /* Resolvers take 127.1 and the like for addresses. */
    return !is_made_of(label, ASCII_DIGITS, 1, LABEL_SIZE_MAX);
}

static bool is_host(struct span host)
{
    if (host.size > 2 && host.data[0] == '[' && host.data[host.size - 1] == ']')
        return is_address(ADDRESS_IPV6, (struct span){host.data + 1, host.size - 2});
    return is_address(ADDRESS_IPV4, host) || is_host_name(host);
}

/* strtoul stops at the end of `digits`, since a slash or a NUL follows them. */
static bool is_port(struct span digits)
{
    if (!is_made_of(digits, ASCII_DIGITS, 1, PORT_DIGITS_MAX)) return false;
    unsigned long port = strtoul(digits.data, NULL, 10);
    return port >= 1 && port <= UINT16_MAX;
}

const char *endpoint_parse(const char *url, struct endpoint *endpoint)
{
    if (strlen(url) > ENDPOINT_MAX) return "is longer than 2048 bytes";
    endpoint->scheme = (struct span){url, strspn(url, ASCII_LETTERS ASCII_DIGITS "+-.")};
    const char *separator = url + endpoint->scheme.size;
    if (!is_one_of(url[0], ASCII_LETTERS) || strncmp(separator, "://", strlen("://")) != 0)
        return "does not start with https://";

    const char *host = separator + strlen("://");
    if (strchr(host, '@')) return "has a user name or a password";
    if (strpbrk(host, "?#")) return "has a query or a fragment";

    const char *path = host + strcspn(host, "/");
    const char *after_brackets = host[0] == '[' ? host + strcspn(host, "]/") : host;
    const char *port = after_brackets + strcspn(after_brackets, ":/");
    endpoint->host = (struct span){host, (size_t)(port - host)};
    if (!is_host(endpoint->host)) return "has no valid host name or address";
    if (port < path && !is_port((struct span){port + 1, (size_t)(path - port - 1)}))
        return "has a port that is not from 1 to 65535";
    return strcmp(path, "/cna/v1") == 0 ? NULL : "has a path other than /cna/v1";
}

bool endpoint_is_secure(const struct endpoint *endpoint, bool insecure_loopback)
{
    if (span_equal_ignoring_case(endpoint->scheme, span_of("https"))) return true;
    bool http = span_equal_ignoring_case(endpoint->scheme, span_of("http"));
    bool loopback = span_equal(endpoint->host, span_of("127.0.0.1")) ||
                    span_equal(endpoint->host, span_of("[::1]"));
    return http && loopback && insecure_loopback;
}
