#include "io/system/host.h"

#include <stdio.h>
#include <ws2tcpip.h>

enum {
    ISO_NAME_SIZE = 9
};

struct language_name host_language(void)
{
    struct language_name name = {""};
    char language[ISO_NAME_SIZE];
    char region[ISO_NAME_SIZE];
    LCID locale = MAKELCID(GetUserDefaultUILanguage(), SORT_DEFAULT);
    if (GetLocaleInfoA(locale, LOCALE_SISO639LANGNAME, language, sizeof language) &&
        GetLocaleInfoA(locale, LOCALE_SISO3166CTRYNAME, region, sizeof region))
        (void)snprintf(name.text, sizeof name.text, "%s_%s", language, region);
    return name;
}

bool host_is_address(enum address_kind kind, const char *text)
{
    struct in6_addr address;
    return inet_pton(kind == ADDRESS_IPV6 ? AF_INET6 : AF_INET, text, &address) == 1;
}
