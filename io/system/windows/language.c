#include "io/system/language.h"

#include <stdio.h>
#include <windows.h>

enum {
    ISO_NAME_SIZE = 9
};

struct language_name system_language(void)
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
