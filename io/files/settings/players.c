/* Reads what the environment says about the players: who signs in, and their language. */
#include "io/files/characters.h"
#include "io/files/settings.h"
#include "io/json/writer.h"
#include "io/system.h"

#include <stdio.h>

#define AUTO_SIGN_IN "CNA_GAMER_SERVICES_AUTO_SIGN_IN"

static const char *name_fault(const struct roster *earlier, struct span name)
{
    if (!is_profile_name(name)) return "is not " PROFILE_NAME_RULE;
    if (roster_find(earlier, name)) return "is listed twice; list it once";
    return earlier->count == PLAYLOG_PLAYERS_MAX ? "is a fifth name; list at most four" : NULL;
}

playlog_result auto_sign_in_read(struct roster *names, playlog_error *error)
{
    *names = (struct roster){0};
    const char *list = environment_get(AUTO_SIGN_IN);
    if (!list) return PLAYLOG_OK;

    struct splitter pieces = splitter_of(span_of(list), ",");
    for (struct span piece; split_next(&pieces, &piece);) {
        struct span name = span_trim(piece);
        const char *fault = name_fault(names, name);
        if (fault) {
            names->count = 0;
            return fail(error, PLAYLOG_INVALID_CONFIGURATION, AUTO_SIGN_IN ": %s %s",
                        json_quote(name).text, fault);
        }
        struct profile *profile = &names->profiles[names->count++];
        *profile = profile_named(name);
        profile->auto_sign_in = true;
    }
    return PLAYLOG_OK;
}

struct host_locale host_locale_read(void)
{
    /* A locale's name is like "pt_BR.UTF-8@euro". */
    struct language_name of_system = system_language();
    const char *name = environment_get("LC_ALL");
    if (!name) name = environment_get("LC_MESSAGES");
    if (!name) name = environment_get("LANG");
    if (!name) name = of_system.text;
    struct splitter parts = splitter_of((struct span){name, strcspn(name, ".@")}, "_-");
    struct span language = {0};
    struct span region = {0};
    split_next(&parts, &language);
    split_next(&parts, &region);

    /* These are the sizes of ISO's codes, which also rule out "C" and "POSIX". */
    struct host_locale locale = {0};
    if (!is_made_of(language, ASCII_LETTERS, 2, 3)) return locale;
    if (is_made_of(region, ASCII_LETTERS, 2, 2) || is_made_of(region, ASCII_DIGITS, 3, 3))
        memcpy(locale.region, region.data, region.size);
    (void)snprintf(locale.language, sizeof locale.language, "%.*s%s%s", SPAN_PRINT(language),
                   locale.region[0] ? "-" : "", locale.region);
    return locale;
}
