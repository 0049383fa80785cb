#include "service/transport/net/proxy_header.h"

#include "service/transport/text.h"

static const char text_signature[] = "PROXY ";
static const char binary_signature[] = "\r\n\r\n\0\r\nQUIT\n";

enum {
    COMMAND_LOCAL = 0x20, /* The balancer speaks for itself, as in a health check. */
    COMMAND_PROXY = 0x21,
    TCP_OVER_V4 = 0x11,
    TCP_OVER_V6 = 0x21,
};

static bool take_prefix(struct reader *in, const char *prefix, size_t size)
{
    bool has_it = in->left >= size && memcmp(in->at, prefix, size) == 0;
    if (has_it) get_bytes(in, size);
    return has_it;
}

static struct span take_until(struct reader *in, const char *end)
{
    struct span taken = get_bytes(in, span_find(reader_rest(in), span_of(end)));
    get_bytes(in, strlen(end));
    return taken;
}

static bool read_text_form(struct reader *in, struct in6_addr *client)
{
    struct reader line = reader_of(take_until(in, "\r\n"));
    if (take_prefix(&line, "UNKNOWN", strlen("UNKNOWN"))) return true;
    struct span protocol = take_until(&line, " ");
    char host[INET6_ADDRSTRLEN];
    union socket_address address;
    copy_if_it_fits(host, sizeof host, take_until(&line, " "));
    if (!(span_equal(protocol, span_of("TCP4")) || span_equal(protocol, span_of("TCP6"))) ||
        !address_parse(host, 0, &address))
        return false;
    *client = address_host(&address);
    return true;
}

static bool read_binary_form(struct reader *in, struct in6_addr *client)
{
    uint64_t command = get_fixed(in, 1);
    uint64_t protocol = get_fixed(in, 1);
    uint64_t high_byte = get_fixed(in, 1);
    struct reader addresses = reader_of(get_bytes(in, high_byte << 8 | get_fixed(in, 1)));
    if (in->failed || (command != COMMAND_LOCAL && command != COMMAND_PROXY)) return false;
    if (command == COMMAND_LOCAL) return true;
    if (protocol == TCP_OVER_V6) get_copy(&addresses, client, sizeof *client);
    if (protocol == TCP_OVER_V4) {
        union socket_address address = {.v4.sin_family = AF_INET};
        get_copy(&addresses, &address.v4.sin_addr, sizeof address.v4.sin_addr);
        *client = address_host(&address);
    }
    return !addresses.failed;
}

bool proxy_header_read(struct span start, size_t *size, struct in6_addr *client)
{
    struct reader in = reader_of(start);
    bool is_valid = true;
    if (take_prefix(&in, text_signature, sizeof text_signature - 1))
        is_valid = read_text_form(&in, client);
    else if (take_prefix(&in, binary_signature, sizeof binary_signature - 1))
        is_valid = read_binary_form(&in, client);
    *size = start.size - in.left;
    return is_valid;
}
