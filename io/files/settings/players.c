/* Reads what the environment says about the players: who signs in, and their language. */
#include "events/language.h"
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

/* A locale's name is like "pt_BR.UTF-8" or "sr_RS@latin", and a tag like "zh-Hans-CN". */
static struct span without_suffixes(const char *name)
{
    return (struct span){name, strcspn(name, ".@")};
}

static struct host_locale locale_named(const char *name)
{
    struct subtags it = subtags_of(without_suffixes(name));
    const char *script = it.script;
    if (strstr(name, "@latin")) script = "Latn";
    if (strstr(name, "@cyrillic")) script = "Cyrl";
    struct host_locale locale = {0};
    if (!it.code[0]) return locale;
    memcpy(locale.region, it.region, sizeof locale.region);
    (void)snprintf(locale.language, sizeof locale.language, "%s%s%s%s%s", it.code,
                   script[0] ? "-" : "", script, it.region[0] ? "-" : "", it.region);
    return locale;
}

struct host_locale host_locale_read(void)
{
    /* Launchers set LC_ALL=C for the sake of numbers. It names no language, so it is passed over.
     */
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = environment_get(variables[i]);
        struct host_locale locale = locale_named(name ? name : "");
        if (locale.language[0]) return locale;
    }
    struct language_name of_system = system_language();
    return locale_named(of_system.text);
}

void host_locale_set_language(struct host_locale *locale, const char *name)
{
    bool is_locale = strpbrk(name, "_.@") != NULL;
    struct host_locale named = locale_named(name);
    (void)snprintf(locale->language, sizeof locale->language, "%s",
                   is_locale ? named.language : name);
}
