#include "service/transport/net/proxies.h"

#include "service/transport/text.h"

enum {
    V4_BITS = 32,
    V6_BITS = 128,
};

/* Removes and returns what follows the last separator, or all. The separator is dropped. */
static struct span take_last(struct span *text, char separator)
{
    size_t start = text->size;
    while (start > 0 && text->data[start - 1] != separator)
        start--;
    struct span taken = {text->data + start, text->size - start};
    text->size = start > 0 ? start - 1 : 0;
    return span_trim(taken);
}

static bool has(struct span text, const char *part)
{
    return span_find(text, span_of(part)) != SIZE_MAX;
}

static bool parse_host(struct span text, struct in6_addr *host)
{
    char copy[INET6_ADDRSTRLEN];
    union socket_address address;
    copy_if_it_fits(copy, sizeof copy, text);
    if (!address_parse(copy, 0, &address)) return false;
    *host = address_host(&address);
    return true;
}

static bool parse_range(struct span text, struct address_range *range)
{
    uint32_t width = has(text, ":") ? V6_BITS : V4_BITS;
    uint32_t bits = width;
    if (has(text, "/") && !parse_digits(take_last(&text, '/'), 10, width, &bits)) return false;
    range->prefix_bits = V6_BITS - width + bits;
    return parse_host(text, &range->host);
}

bool proxies_parse(struct span list, struct trusted_proxies *proxies)
{
    for (proxies->count = 0; list.size > 0; proxies->count++) {
        if (proxies->count == PROXY_RANGES_MAX ||
            !parse_range(take_last(&list, ','), &proxies->ranges[proxies->count]))
            return false;
    }
    return true;
}

static bool is_in_range(const struct address_range *range, struct in6_addr host)
{
    uint32_t whole_bytes = range->prefix_bits / 8;
    uint32_t other_bits = range->prefix_bits % 8;
    if (memcmp(&range->host, &host, whole_bytes) != 0) return false;
    if (other_bits == 0) return true;
    uint32_t difference = range->host.s6_addr[whole_bytes] ^ host.s6_addr[whole_bytes];
    return difference >> (8 - other_bits) == 0;
}

bool proxies_include(const struct trusted_proxies *proxies, struct in6_addr host)
{
    for (uint32_t i = 0; i < proxies->count; i++) {
        if (is_in_range(&proxies->ranges[i], host)) return true;
    }
    return false;
}

/* Some proxies write the port too, as in 192.0.2.1:5000 or [2001:db8::1]:5000. */
static bool parse_hop(struct span text, struct in6_addr *host)
{
    if (parse_host(text, host)) return true;
    bool has_brackets = has(text, "]");
    take_last(&text, has_brackets ? ']' : ':');
    return parse_host(has_brackets ? take_last(&text, '[') : text, host);
}

struct in6_addr proxies_find_client(const struct trusted_proxies *proxies, struct in6_addr peer,
                                    struct span forwarded_for)
{
    struct in6_addr client = peer;
    while (forwarded_for.size > 0 && proxies_include(proxies, client)) {
        if (!parse_hop(take_last(&forwarded_for, ','), &client)) break;
    }
    return client;
}
