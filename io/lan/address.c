#include "io/lan/address.h"

#include "io/digest.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdlib.h>

lan_title lan_title_of(struct span name)
{
    struct digest digest = digest_of(name);
    return name.size > 0 ? load_eight(digest.bytes) | 1 : 0;
}

void ip_list_add(struct ip_list *list, uint32_t ip)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == ip) return;
    }
    if (list->count < LAN_ADDRESSES_MAX) list->items[list->count++] = ip;
}

static bool ipv4_parse(struct span word, uint32_t *ip)
{
    char text[sizeof "255.255.255.255"] = {0};
    if (word.size >= sizeof text) return false;
    memcpy(text, word.data, word.size);
    if (!address_is_valid(ADDRESS_IPV4, text)) return false;
    char *end = text;
    for (int i = 0; i < 4; i++)
        *ip = *ip << 8 | (uint32_t)strtoul(i > 0 ? end + 1 : text, &end, 10);
    return true;
}

playlog_result ip_list_parse(struct ip_list *list, const char *text, uint32_t count_max,
                             const char *what, playlog_error *error)
{
    static const char separators[] = ", ";
    for (uint32_t count = 0; text && *(text += strspn(text, separators)); count++) {
        struct span word = {text, strcspn(text, separators)};
        uint32_t ip = 0;
        if (count == count_max)
            return fail(error, PLAYLOG_INVALID_ARGUMENT,
                        "%s may name at most %" PRIu32 " computers", what, count_max);
        if (!ipv4_parse(word, &ip))
            return fail(error, PLAYLOG_INVALID_ARGUMENT,
                        "%s must be IPv4 addresses such as 192.168.1.20, and %s is not one", what,
                        json_quote(word).text);
        ip_list_add(list, ip);
        text += word.size;
    }
    return PLAYLOG_OK;
}
