/* Who gets into the console, and what a request must have to change anything. */
#include "tests/service/console/given.h"

CONSOLE_SUITE(console_access);
SERVICE_SUITE(console_flags);

#define WRONG_PASSWORD "name=mira&password=not+the+one"
#define RIGHT_PASSWORD "name=mira&password=a+long+passphrase"

static const struct visitor nobody;

static bool is_signed_in(const struct visitor *visitor)
{
    return web_get(visitor, "/log").status == 200;
}

Test(console_access, a_stranger_gets_no_page_and_no_file)
{
    const char *const targets[] = {"/",        "/players", "/player?id=1", "/crashes/bundle",
                                   "/picture", "/log",     "/do/ban?id=1", "/nothing"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        struct web_page page = web_get(&nobody, targets[i]);
        cr_expect(page.status == 303 && !*page.body, "%s gave %d", targets[i], page.status);
        expect_contains(page.head, "Location: /sign-in");
        expect_contains(page.head, "Content-Security-Policy: default-src 'none';");
        expect_contains(page.head, "frame-ancestors 'none'");
    }
    cr_expect(
        !is_signed_in(&(struct visitor){.cookie = text("playlog-%u=" NO_SECRET, console_port)}));
}

Test(console_access, a_form_needs_its_sessions_token_and_the_consoles_own_origin)
{
    wren = new_player("Wren");
    struct visitor mira = web_sign_in(nobody, "mira");
    const char *ban = text("/do/ban?id=%d", player_number(&mira, &wren));
    const struct visitor forgers[] = {
        {.cookie = mira.cookie},
        {mira.cookie, .token = web_sign_in(nobody, "mira").token},
        {mira.cookie, mira.token, .headers = "Origin: http://localhost:1\r\n"},
        {mira.cookie, mira.token, .headers = "Origin: null\r\n"},
        {mira.cookie, mira.token, .headers = "Sec-Fetch-Site: same-site\r\n"},
        web_sign_in(nobody, "watcher"),
    };
    int64_t before = log_position();
    for (size_t i = 0; i < COUNT_OF(forgers); i++)
        cr_expect_eq(web_post(&forgers[i], ban, "reason=why").status, 403, "forger %zu", i);
    cr_expect_eq(web_get(&mira, text("%s&reason=why&token=%s", ban, mira.token)).status, 200);
    cr_expect_eq(web_post(&(struct visitor){.headers = "Sec-Fetch-Site: cross-site\r\n"},
                          "/sign-in", RIGHT_PASSWORD)
                     .status,
                 403);
    cr_expect_eq(log_position(), before);

    mira.headers = "Origin: http://localhost\r\n";
    cr_expect_eq(web_post(&mira, ban, "reason=why").status, 303);
    cr_expect_gt(log_position(), before);
}

Test(console_access, plain_http_answers_only_to_the_names_of_loopback)
{
    const char *const own[] = {"localhost:9000", "127.0.0.1", "[::1]:9000", "console.localhost"};
    const char *const foreign[] = {"rebound.test", "127.0.0.1.rebound.test", "localhost.test",
                                   "notlocalhost", ""};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        cr_expect_eq(web_get(&(struct visitor){.host = own[i]}, "/sign-in").status, 200, "%s",
                     own[i]);
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        cr_expect_eq(web_get(&(struct visitor){.host = foreign[i]}, "/sign-in").status, 421, "%s",
                     foreign[i]);
}

Test(console_access, wrong_passwords_are_throttled_alike_for_any_name)
{
    const char *const guesses[] = {WRONG_PASSWORD, "name=nobody&password=a+long+passphrase"};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        for (int tries = 0; tries < 5; tries++)
            cr_expect_eq(web_post(&nobody, "/sign-in", guesses[i]).status, 403);
        cr_expect_eq(web_post(&nobody, "/sign-in", guesses[i]).status, 429);
    }
    cr_expect_eq(web_post(&nobody, "/sign-in", RIGHT_PASSWORD).status, 429);
    cr_expect_eq(
        web_post(&(struct visitor){.source = "127.0.0.2"}, "/sign-in", RIGHT_PASSWORD).status, 303);
    for (int tries = 0; tries < 10; tries++)
        cr_expect_eq(web_post(&nobody, "/sign-in", text("name=n%d&password=x", tries)).status, 403);
    cr_expect_eq(web_post(&nobody, "/sign-in", "name=another&password=x").status, 429);
    pass_seconds(MINUTE + 1);
    cr_expect_eq(web_post(&nobody, "/sign-in", RIGHT_PASSWORD).status, 303);
}

Test(console_access, a_sign_in_leads_only_to_a_page_of_the_console)
{
    expect_contains(web_post(&nobody, "/sign-in?next=%2Fplayers%3Fq%3Da", RIGHT_PASSWORD).head,
                    "Location: /players?q=a\r\n");
    const char *const foreign[] = {"//other.test", "/%5Cother.test", "http://other.test",
                                   "/%09/other.test", "/%0D%0AX:%20y"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        expect_contains(
            web_post(&nobody, text("/sign-in?next=%s", foreign[i]), RIGHT_PASSWORD).head,
            "Location: /\r\n");
}

Test(console_access, a_session_ends_with_a_sign_out_a_new_password_a_removal_or_time)
{
    struct visitor mira = web_sign_in(nobody, "mira");
    cr_expect_eq(web_post(&mira, "/sign-out", "now=1").status, 303);
    cr_expect(!is_signed_in(&mira));

    mira = web_sign_in(nobody, "mira");
    pass_seconds(2 * HOUR - SLACK);
    cr_expect(is_signed_in(&mira));
    pass_seconds(2 * HOUR);
    cr_expect(!is_signed_in(&mira));

    mira = web_sign_in(nobody, "mira");
    struct visitor watcher = web_sign_in(nobody, "watcher");
    admin_fed("another password", "operator", "watcher");
    cr_expect(is_signed_in(&mira) && !is_signed_in(&watcher));
    admin("operator-remove", "mira");
    cr_expect(!is_signed_in(&mira));
    expect_at(json_of(span_of(admin("operators", "--json"))), "operators",
              "[{'name':'watcher','readOnly':true}]");
}

Test(console_access, a_restore_brings_back_no_operator_who_was_removed)
{
    server_tool("backup", "-o", "backup");
    admin("operator-remove", "mira");
    admin_fed(OPERATOR_PASSWORD, "operator", "noor");
    server_stop();
    server_tool("restore", "backup");
    console_start(NULL);
    cr_expect_eq(web_post(&nobody, "/sign-in", RIGHT_PASSWORD).status, 403);
    struct visitor noor = web_sign_in(nobody, "noor");
    cr_expect(is_signed_in(&noor));
}

Test(console_access, with_an_address_it_speaks_tls)
{
    console_start(WORDS("--console-listen", "127.0.0.1"));
    struct visitor mira = {.host = "console.test", .has_tls = true};
    struct web_page answer = web_post(&mira, "/sign-in", RIGHT_PASSWORD);
    expect_contains(answer.head, "Set-Cookie: __Host-playlog-");
    expect_contains(answer.head, "HttpOnly; SameSite=Lax; Secure");
    signal_process(server.process, SIGHUP);
    cr_assert(server_line());
    mira = web_sign_in(mira, "mira");
    cr_expect(is_signed_in(&mira));
}

Test(console_flags, plain_http_is_refused_beyond_loopback)
{
    const struct tool_run *run =
        run_program(SERVER_PATH, "",
                    WORDS("--database", DATABASE, "--port", "0", "--insecure-loopback",
                          "--console-port", "0", "--console-listen", "0.0.0.0"));
    cr_expect_eq(run->status, 1);
    expect_text(run->err, "CONSOLE_BIND_REFUSED\n");
    run = run_program(
        SERVER_PATH, "",
        WORDS("--database", DATABASE, "--insecure-loopback", "--console-listen", "127.0.0.1"));
    expect_text(run->err, "INVALID_ARGUMENT\n");
}
