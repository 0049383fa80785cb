#include "io/files/settings.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>

SANDBOXED_SUITE(environment);

static struct locations locations;
static playlog_error error;

static void expect_in_sandbox(const struct path *path, const char *relative)
{
    struct path expected;
    assert_ok(path_format(&expected, &error, "%s/%s", sandbox_path(), relative));
    cr_expect_str_eq(path->text, expected.text);
}

static void expect_locations(const char *directory, const char *store, const char *roster)
{
    assert_ok(locations_find("Závody", directory, true, &locations, &error));
    expect_in_sandbox(&locations.store, store);
    expect_in_sandbox(&locations.roster, roster);
    cr_expect_eq(file_status(locations.store.text).kind, FILE_MISSING);
}

Test(environment, the_store_and_the_roster_each_follow_their_own_order)
{
    setenv("XDG_DATA_HOME", "", 1);
#ifndef _WIN32 /* There the roster does not follow HOME. */
    expect_locations(NULL, ".local/share/Závody/playlog",
                     ".local/share/cna/gamer-services/profiles.json");
    setenv("LOCALAPPDATA", "local", 1);
    expect_locations(NULL, "local/Závody/playlog", ".local/share/cna/gamer-services/profiles.json");
#endif
    setenv("LOCALAPPDATA", "local", 1);
    unsetenv("HOME");
    expect_locations(NULL, "local/Závody/playlog", "local/CNA/gamer-services/profiles.json");
    setenv("XDG_DATA_HOME", "xdg", 1); /* XDG's specification says to ignore a relative path. */
    expect_locations(NULL, "local/Závody/playlog", "local/CNA/gamer-services/profiles.json");
    struct path absolute;
    assert_ok(path_make_absolute("xdg", &absolute, &error));
    setenv("XDG_DATA_HOME", absolute.text, 1);
    expect_locations(NULL, "xdg/Závody/playlog", "xdg/cna/gamer-services/profiles.json");
    setenv("CNA_GAMER_SERVICES_PROFILES_DIR", "people", 1);
    expect_locations(NULL, "xdg/Závody/playlog", "people/profiles.json");
}

Test(environment, with_no_variable_there_is_a_store_but_no_roster)
{
    unsetenv("HOME");
    unsetenv("LOCALAPPDATA");
    assert_ok(locations_find("kart", NULL, true, &locations, &error));
    expect_in_sandbox(&locations.store, "kart/playlog");
    cr_expect_str_empty(locations.roster.text);
}

Test(environment, a_named_store_holds_its_own_roster)
{
    setenv("PLAYLOG_STORE", "variable", 1);
    expect_locations(NULL, "variable", "variable/profiles.json");
    expect_locations("argument", "argument", "argument/profiles.json");
    setenv("CNA_GAMER_SERVICES_PROFILES_DIR", "people", 1);
    expect_locations("argument", "argument", "people/profiles.json");

    assert_ok(locations_find("kart", NULL, false, &locations, &error));
    expect_in_sandbox(&locations.store, ".local/share/kart/playlog");
}

Test(environment, an_app_name_is_one_folder)
{
    static const char *const names[] = {NULL, "", ".", "..", "a/b", "a\\b", "a\nb", "\xff"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_result(locations_find(names[i], NULL, true, &locations, &error),
                      PLAYLOG_INVALID_ARGUMENT);
}

Test(environment, an_empty_directory_does_not_select_the_default_store)
{
    assert_result(locations_find("kart", "", true, &locations, &error), PLAYLOG_INVALID_ARGUMENT);
}

Test(environment, automatic_sign_in_lists_up_to_four_trimmed_names)
{
    struct roster names;
    assert_ok(auto_sign_in_read(&names, &error));
    cr_expect_eq(names.count, 0);

    setenv("CNA_GAMER_SERVICES_AUTO_SIGN_IN", " Wren Ash ,\tIvo,C,D", 1);
    assert_ok(auto_sign_in_read(&names, &error));
    cr_assert_eq(names.count, 4);
    cr_expect_str_eq(names.profiles[0].gamertag, "Wren Ash");
    cr_expect_str_eq(names.profiles[1].gamertag, "Ivo");
    cr_expect(names.profiles[3].auto_sign_in);
}

Test(environment, a_bad_sign_in_list_is_refused_whole)
{
    static const char *const cases[][2] = {
        {"Ivo,", "\"\" is not a profile name"},
        {" ", "\"\" is not a profile name"},
        {"Ivo;Wren", "\"Ivo;Wren\" is not a profile name"},
        {"Ivo,IVO", "\"IVO\" is listed twice"},
        {"A,B,C,D,E", "\"E\" is a fifth name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv("CNA_GAMER_SERVICES_AUTO_SIGN_IN", cases[i][0], 1);
        struct roster names;
        assert_result(auto_sign_in_read(&names, &error), PLAYLOG_INVALID_CONFIGURATION);
        assert_contains(error.message, cases[i][1]);
        cr_expect_eq(names.count, 0);
    }
}

static void expect_locale(const char *variable, const char *name, const char *language,
                          const char *region)
{
    setenv(variable, name, 1);
    struct host_locale locale = host_locale_read();
    cr_expect_str_eq(locale.language, language);
    cr_expect_str_eq(locale.region, region);
}

Test(environment, a_locale_name_becomes_a_language_tag)
{
#ifdef _WIN32 /* The user's language, which is this in a new prefix of Wine's. */
    expect_locale("LANG", "", "en-US", "US");
#else
    expect_locale("LANG", "", "", "");
    expect_locale("LANG", "C.UTF-8", "", "");
    expect_locale("LANG", "POSIX", "", "");
#endif
    expect_locale("LANG", "eo", "eo", "");
    expect_locale("LANG", "es_419", "es-419", "419");
    expect_locale("LANG", "sr_RS.UTF-8@latin", "sr-Latn-RS", "RS");
    expect_locale("LANG", "zh-Hant-HK", "zh-Hant-HK", "HK");
    expect_locale("LC_ALL", "C", "zh-Hant-HK", "HK");
    expect_locale("LC_ALL", "C.UTF-8", "zh-Hant-HK", "HK");
    expect_locale("LC_MESSAGES", "de_AT@euro", "de-AT", "AT");
    expect_locale("LC_ALL", "pt_BR.UTF-8", "pt-BR", "BR");
    expect_locale("LANG", "cs_CZ", "pt-BR", "BR");
}
