#include "io/files/settings.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>

SANDBOXED_SUITE(configuration);

#define USER_FILE ".config/cna/gamer-services.json"
#define MANIFEST "cna-title.json"
#define URL "https://play.example/cna/v1"

static struct configuration configuration;
static playlog_error error;

static void expect_read(void)
{
    cr_assert_eq(configuration_read("", &configuration, &error), PLAYLOG_OK, "%s", error.message);
}

static void expect_refused(playlog_result expected, const char *message)
{
    assert_result(configuration_read("", &configuration, &error), expected);
    assert_contains(error.message, message);
}

static void expect_endpoint(const char *url, bool insecure_loopback, playlog_result expected)
{
    playlog_result result =
        configuration_override(url, "kart", NULL, NULL, insecure_loopback, &configuration, &error);
    cr_expect_eq(result, expected, "%s gave %s", url, playlog_result_name(result));
}

Test(configuration, with_no_source_it_is_offline)
{
    expect_read();
    cr_expect_str_empty(configuration.endpoint);
    cr_expect_not(configuration.insecure_loopback);
    cr_expect(configuration.avatar_catalog_updates);
    cr_expect_eq(configuration.avatar_catalog_bytes_max, 64 << 20);
}

Test(configuration, each_source_overrides_only_what_it_names)
{
    write_text(USER_FILE,
               "{\"endpoint\": \"" URL "\", \"gameId\": \"user\", \"caBundle\": \"a.pem\","
               " \"titleVersion\": \"1\", \"maxAvatarCatalogBytes\": 9007199254740993}");
    write_text(MANIFEST, "\xef\xbb\xbf{\"gameId\": \"title\", \"titleVersion\": \"2\",\r\n"
                         " \"avatarCatalogUpdates\": false, \"insecureLoopback\": true}");
    setenv("CNA_GAME_VERSION", "3.0", 1);
    expect_read();
    cr_expect_str_eq(configuration.endpoint, URL);
    cr_expect_str_eq(configuration.ca_bundle, "a.pem");
    cr_expect_str_eq(configuration.game_id, "title");
    cr_expect_str_eq(configuration.title_version, "3.0");
    cr_expect(configuration.insecure_loopback && !configuration.avatar_catalog_updates);
    cr_expect_eq(configuration.avatar_catalog_bytes_max, UINT64_C(9007199254740993));

    setenv("CNA_GAMER_SERVICES_ENDPOINT", "https://other.example/cna/v1", 1);
    setenv("CNA_GAME_ID", "variable", 1);
    setenv("CNA_GAMER_SERVICES_CA_BUNDLE", "b.pem", 1);
    setenv("CNA_GAMER_SERVICES_INSECURE_LOOPBACK", "0", 1);
    setenv("CNA_AVATAR_CATALOG_UPDATES", "1", 1);
    expect_read();
    cr_expect_str_eq(configuration.endpoint, "https://other.example/cna/v1");
    cr_expect_str_eq(configuration.game_id, "variable");
    cr_expect_str_eq(configuration.ca_bundle, "b.pem");
    cr_expect(!configuration.insecure_loopback && configuration.avatar_catalog_updates);
}

Test(configuration, a_file_can_clear_the_endpoint_and_a_variable_cannot)
{
    write_text(USER_FILE, "{\"endpoint\": \"" URL "\", \"gameId\": \"kart\"}");
    setenv("CNA_GAMER_SERVICES_ENDPOINT", "", 1);
    expect_read();
    cr_expect_str_eq(configuration.endpoint, URL);
    write_text(MANIFEST, "{\"endpoint\": \"\"}");
    expect_read();
    cr_expect_str_empty(configuration.endpoint);
}

Test(configuration, variables_move_the_two_files)
{
    write_text(USER_FILE, "broken");
    write_text(MANIFEST, "broken");
    write_text("xdg/cna/gamer-services.json", "{\"gameId\": \"moved\"}");
    struct path absolute;
    assert_ok(path_make_absolute("xdg", &absolute, &error));
    setenv("XDG_CONFIG_HOME", absolute.text, 1);
    setenv("CNA_GAMER_SERVICES_MANIFEST", "named.json", 1);
    expect_refused(PLAYLOG_CONFIGURATION_NOT_FOUND, "CNA_GAMER_SERVICES_MANIFEST names named.json");

    write_text("named.json", "{\"titleVersion\": \"4\"}");
    expect_read();
    cr_expect_str_eq(configuration.game_id, "moved");
    cr_expect_str_eq(configuration.title_version, "4");
}

Test(configuration, a_broken_file_is_an_error_even_when_overridden)
{
    write_text(USER_FILE, "{\"gameId\": 7}");
    setenv("CNA_GAME_ID", "kart", 1);
    expect_refused(PLAYLOG_INVALID_ARGUMENT, USER_FILE ", line 1: \"gameId\" must be a string");
}

Test(configuration, each_fault_of_a_file_has_its_own_code)
{
    static const struct {
        const char *text;
        playlog_result result;
        const char *cause;
    } cases[] = {
        {"[]", PLAYLOG_INVALID_CONFIGURATION, "must be an object"},
        {"{\"password\": \"x\"}", PLAYLOG_INVALID_CONFIGURATION, "not a known key"},
        {"{\"GameId\": \"x\"}", PLAYLOG_INVALID_CONFIGURATION, "not a known key"},
        {"{\"insecureLoopback\": 1}", PLAYLOG_INVALID_CONFIGURATION, "true or false"},
        {"{\"maxAvatarCatalogBytes\": -1}", PLAYLOG_INVALID_CONFIGURATION, "non-negative"},
        {"{\"maxAvatarCatalogBytes\": 1.0}", PLAYLOG_INVALID_CONFIGURATION, "plain digits"},
        {"{\"gameId\": \"a\",}", PLAYLOG_MALFORMED_MESSAGE, "trailing comma"},
        {"{\"gameId\": \"a\", \"gameId\": \"a\"}", PLAYLOG_MALFORMED_MESSAGE, "twice"},
        {"", PLAYLOG_LIMIT_EXCEEDED, "empty"},
        {"[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]", PLAYLOG_INVALID_CONFIGURATION, "must be an object"},
        {"[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]", PLAYLOG_LIMIT_EXCEEDED, "16 levels"},
        {"{\"endpoint\": null}", PLAYLOG_INVALID_ARGUMENT, "a string"},
        {"{\"caBundle\": \"a\\u0000\"}", PLAYLOG_INVALID_ARGUMENT, "no NUL"},
        {"{\"titleVersion\": \"123456789.123456789.123456789.123\"}", PLAYLOG_INVALID_ARGUMENT,
         "32 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(MANIFEST, cases[i].text);
        expect_refused(cases[i].result, cases[i].cause);
        assert_contains(error.message, MANIFEST);
    }
}

Test(configuration, a_file_is_limited_in_size_and_members)
{
    static char text[16386];
    (void)snprintf(text, sizeof text, "%16384s", "{}");
    write_text(MANIFEST, text);
    expect_read();
    (void)snprintf(text, sizeof text, "%16385s", "{}");
    write_text(MANIFEST, text);
    expect_refused(PLAYLOG_INVALID_CONFIGURATION, "the limit is 16384");

    size_t size = 0;
    for (int i = 0; i < 257; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%c0", i ? ',' : '[');
    write_text(MANIFEST, text);
    expect_refused(PLAYLOG_LIMIT_EXCEEDED, "256 members");
}

Test(configuration, a_switch_variable_is_0_or_1)
{
    setenv("CNA_AVATAR_CATALOG_UPDATES", "true", 1);
    expect_refused(PLAYLOG_INVALID_CONFIGURATION, "CNA_AVATAR_CATALOG_UPDATES must be 0 or 1");
}

Test(configuration, the_version_is_checked_even_offline)
{
    setenv("CNA_GAME_VERSION", "123456789.123456789.123456789.00", 1);
    expect_read();
    static const char *const versions[] = {
        "v1", "1.", ".1", "1..2", "1.2.3.4.5", "1234567890", "123456789.123456789.123456789.000"};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        setenv("CNA_GAME_VERSION", versions[i], 1);
        expect_refused(PLAYLOG_INVALID_CONFIGURATION, "CNA_GAME_VERSION: titleVersion must be");
    }
}

Test(configuration, the_game_id_is_checked_only_with_an_endpoint_and_before_it)
{
    char too_long[GAME_ID_MAX + 2];
    (void)snprintf(too_long, sizeof too_long, "%0*d", GAME_ID_MAX + 1, 0);
    setenv("CNA_GAME_ID", too_long, 1);
    expect_read();
    setenv("CNA_GAMER_SERVICES_ENDPOINT", "http://play.example/cna/v1", 1);
    expect_refused(PLAYLOG_INVALID_CONFIGURATION, "CNA_GAME_ID: gameId must be");
    unsetenv("CNA_GAME_ID");
    expect_refused(PLAYLOG_INVALID_CONFIGURATION, "needs a game id");
    setenv("CNA_GAME_ID", "kart", 1);
    expect_refused(PLAYLOG_SECURE_TRANSPORT_REQUIRED, "CNA_GAMER_SERVICES_ENDPOINT: the endpoint");
}

Test(configuration, an_endpoint_is_a_host_a_port_and_one_path)
{
    static const char *const valid[] = {
        URL, "HTTPS://Play.Example.:65535/cna/v1", "https://192.0.2.1:1/cna/v1",
        "https://[2001:db8::1]:8443/cna/v1", "https://localhost/cna/v1"};
    for (size_t i = 0; i < COUNT_OF(valid); i++)
        expect_endpoint(valid[i], false, PLAYLOG_OK);

    static const char *const invalid[] = {"play.example/cna/v1",
                                          "https:///cna/v1",
                                          "https://a.example",
                                          "https://a.example/cna/v1/",
                                          "https://a.example/CNA/v1",
                                          "https://a.example/cna/v1?",
                                          "https://a.example/cna/v1#",
                                          "https://me@a.example/cna/v1",
                                          "https://a.example:/cna/v1",
                                          "https://a.example:0/cna/v1",
                                          "https://a.example:65536/cna/v1",
                                          "https://a..example/cna/v1",
                                          "https://a example/cna/v1",
                                          "https://a.example\\b/cna/v1",
                                          "https://[::1/cna/v1",
                                          "https://[::g]/cna/v1",
                                          "https://[::1]x/cna/v1",
                                          "https://::1/cna/v1",
                                          "https://127.1/cna/v1",
                                          " https://a.example/cna/v1"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        expect_endpoint(invalid[i], true, PLAYLOG_INVALID_CONFIGURATION);
}

Test(configuration, a_password_in_the_endpoint_stays_out_of_the_message)
{
    expect_endpoint("https://me:hunter2@a.example/cna/v1", false, PLAYLOG_INVALID_CONFIGURATION);
    assert_contains(error.message, "a password");
    cr_expect_null(strstr(error.message, "hunter2"));
}

Test(configuration, plain_http_needs_a_numeric_loopback_and_consent)
{
    expect_endpoint("http://127.0.0.1:8080/cna/v1", true, PLAYLOG_OK);
    expect_endpoint("http://[::1]/cna/v1", true, PLAYLOG_OK);
    expect_endpoint("http://127.0.0.1/cna/v1", false, PLAYLOG_SECURE_TRANSPORT_REQUIRED);
    expect_endpoint("http://localhost/cna/v1", true, PLAYLOG_SECURE_TRANSPORT_REQUIRED);
    expect_endpoint("http://127.0.0.1.example/cna/v1", true, PLAYLOG_SECURE_TRANSPORT_REQUIRED);
    expect_endpoint("ftp://127.0.0.1/cna/v1", true, PLAYLOG_SECURE_TRANSPORT_REQUIRED);
}

Test(configuration, an_override_reads_no_file_and_no_variable)
{
    write_text(MANIFEST, "broken");
    setenv("CNA_GAME_VERSION", "broken", 1);
    assert_ok(configuration_override(URL, "kart", "ca.pem", NULL, false, &configuration, &error));
    cr_expect_str_eq(configuration.ca_bundle, "ca.pem");
    cr_expect_str_empty(configuration.title_version);
    cr_expect(configuration.avatar_catalog_updates);
    assert_result(configuration_override(NULL, NULL, NULL, "x", false, &configuration, &error),
                  PLAYLOG_INVALID_CONFIGURATION);
    assert_contains(error.message, "override");
}

Test(configuration, a_shipped_games_files_are_found_from_any_working_directory)
{
    write_text("shipped/cna-title.json", "{\"gameId\": \"shipped\", \"caBundle\": \"ca.pem\"}");
    write_text("shipped/ca.pem", "");
    assert_ok(configuration_read("shipped", &configuration, &error));
    cr_expect_str_eq(configuration.game_id, "shipped");
    cr_expect_str_eq(configuration.ca_bundle, "shipped/ca.pem");

    write_text("cna-title.json", "{\"gameId\": \"here\"}");
    assert_ok(configuration_read("shipped", &configuration, &error));
    cr_expect_str_eq(configuration.game_id, "here");
}
