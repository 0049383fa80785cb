/* The console as support staff use it, in real Chromium. One browser serves for all, as it is slow
 * to start. */
#include "io/thread.h"
#include "tests/service/console/browser.h"
#include "tests/service/console/given.h"
#include "tests/service/console/other_site.h"

#include <stdlib.h>

#define CRASH_ID "5f0c2a91000000000000000000000001"
#define BUNDLE "the bytes of a bundle"
#define MARKUP "<img src=x onerror=document.title=1><b id=injected>bold</b>"

#define MAIN "//main"
#define NOTICE "//*[@role='status']"
#define SECTION(label) "//nav[@class='sections']/a[contains(.,'" label "')]"
#define ROW_IN(card, words) \
    "//section[@id='" card "']/div[contains(@class,'row') and contains(.,'" words "')]"
#define LINK(label) "//a[.='" label "']"

static void leave(void)
{
    browser_stop();
    other_site_stop();
    service_leave();
}

TestSuite(console_browser, .init = console_enter, .fini = leave, .timeout = TIMEOUT_SECONDS);

static struct player honest, cheater;

static const char *url_of(const char *target)
{
    return text("http://127.0.0.1:%u%s", console_port, target);
}

static void sign_in(const char *name, const char *password)
{
    browser_type("//input[@name='name']", name);
    browser_type("//input[@name='password']", password);
    browser_press_enter();
}

static void confirm_with(const char *reason)
{
    browser_type("//input[@name='reason']", reason);
    browser_follow("//main//button");
}

/* An audit runs on a thread, so a page may have to be loaded again before it shows the findings. */
static void reload_until(const char *target, const char *element)
{
    for (browser_go(url_of(target)); browser_count(element) == 0; browser_go(url_of(target)))
        cr_assert_eq(browser_count("//*[@id='findings']//span[.='Up to date']"), 0, "no %s in: %s",
                     element, browser_text(MAIN));
}

static void play(void)
{
    fill_board();
    honest = new_player("Wren");
    cheater = new_player("Blaze");
    sync_rating(&honest, "score", 1200);
    sync_stat(&honest, "laps", 49);
    sync_rating(&cheater, "score", 1105);
    sync_rating(&cheater, "score", 9999999);
    report_player(&honest, &cheater, MARKUP);
    send_crash(&honest, CRASH_ID, "the caves", MARKUP, BUNDLE);
}

/* A page's own script could do no more than this does. */
static int64_t post_from_page(const char *target, const char *token)
{
    browser_run(text(
        "document.body.innerHTML = `<form method=post action='%s'><input name=reason value=because>"
        "<input name=token value='%s'><button>Send</button></form>`",
        target, token));
    browser_follow("//button");
    return int_at(
        browser_run(
            "return {status: performance.getEntriesByType('navigation')[0].responseStatus}"),
        "status");
}

static const char *own_token(void)
{
    return json_text(browser_run("return document.querySelector('[name=token]').value")).data;
}

static void a_stranger_sees_and_changes_nothing(const char *ban)
{
    int64_t before = log_position();
    browser_go(url_of("/players"));
    expect_text(browser_text("//h1"), "Sign in");
    expect_lacks(browser_text("//body"), "Blaze");
    sign_in("mira", "a guess at it");
    expect_contains(browser_text("//*[@role='alert']"), "wrong");
    cr_expect_eq(post_from_page(ban, NO_SECRET), 403);
    cr_expect_eq(log_position(), before);
}

static void a_read_only_operator_sees_all_and_changes_nothing(const char *ban)
{
    int64_t before = log_position();
    browser_go(url_of("/players?q=blaz"));
    sign_in("watcher", OPERATOR_PASSWORD);
    browser_follow(LINK("Blaze"));
    expect_contains(browser_text(MAIN), "9,999,999");
    cr_expect_eq(browser_count("//a[starts-with(@href,'/do/')]"), 0);
    cr_expect_eq(post_from_page(ban, own_token()), 403);
    expect_text(browser_text("//h1"), "Read-only");
    cr_expect_eq(log_position(), before);
    browser_follow("//button[.='Sign out']");
}

/* The page even has the operator's token, so only the check of its origin stands in its way. */
static void another_site_changes_nothing(const char *ban)
{
    int64_t before = log_position();
    const char *page = text("<form method=post action='%s'><input name=reason value=forged>"
                            "<input name=token value='%s'><button>Win a "
                            "prize</button></form><iframe src='%s'></iframe>",
                            url_of(ban), own_token(), url_of("/players"));
    uint16_t port = other_site_start(page);
    /* Another port of the same host is the same site to a browser, and gets the cookie sent. */
    const char *const hosts[] = {OTHER_SITE, "127.0.0.1"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        browser_go(text("http://%s:%u/", hosts[i], port));
        const char *script = text(
            "return fetch('%s', {credentials: 'include'}).then(it => it.text(), () => 'refused')",
            url_of("/players"));
        expect_text(json_text(browser_run(script)).data, "refused");
        browser_follow("//button");
        expect_contains(browser_text(MAIN), "That came from another site");
    }
    browser_go(text("http://" REBOUND_SITE ":%u/sign-in", console_port));
    expect_contains(browser_text("//body"), "only to localhost");
    cr_expect_eq(log_position(), before);
}

static void find_and_revoke_the_cheat(void)
{
    reload_until("/", ROW_IN("findings", "Outlier"));
    expect_contains(browser_text(ROW_IN("findings", "Outlier")), "Blaze");
    expect_contains(browser_text(ROW_IN("reports", "Blaze")), MARKUP);
    cr_expect_eq(browser_count("//*[@id='injected']"), 0);

    browser_follow(SECTION("Boards"));
    browser_follow(LINK("High score"));
    browser_follow(ROW_IN("rows", "9,999,999") LINK("Revoke"));
    expect_text(browser_text("//h1"), "Revoke 9,999,999 on High score from Blaze");
    confirm_with("impossible score");
    expect_contains(browser_text(NOTICE), "Revoked 9,999,999");
    expect_contains(browser_text(ROW_IN("rows", "Blaze")), "1,105");
    expect_contains(ratings_on(&honest, "score", 0), "1200 1105 1090");
}

static void ban_the_cheater(void)
{
    browser_follow(ROW_IN("rows", "Blaze") LINK("Blaze"));
    browser_follow(LINK("Timeline"));
    expect_contains(browser_text(ROW_IN("timeline", "was revoked")), "impossible score");
    browser_follow(LINK("Ban"));
    browser_click("//option[@value='7d']");
    confirm_with("edited their save");
    expect_contains(browser_text("//p[contains(.,'Banned until')]"), "edited their save");
    refused("UNAUTHENTICATED", &cheater, "achievements.list", "{}");
    expect_contains(ratings_on(&honest, "score", 0), "1200 1090");
}

static void tab_to(const char *label)
{
    for (int presses = 0;
         strcmp(json_text(browser_run("return document.activeElement.innerText")).data, label) != 0;
         presses++) {
        cr_assert_lt(presses, 40, "the Tab key does not reach %s", label);
        browser_press(KEY_TAB);
    }
}

static void grant_a_lost_award_by_keyboard(void)
{
    browser_type("//input[@name='q']", "user-Wren");
    browser_press_enter();
    browser_press(KEY_TAB);
    expect_text(browser_text("//a[@class='skip']"), "Skip to the content");
    browser_press(KEY_ENTER);
    tab_to("Wren");
    browser_press_enter();
    expect_contains(browser_text(ROW_IN("achievements", "Marathon")), "is at 49 of 50");
    expect_contains(browser_text(ROW_IN("achievements", "First Win")), "never received it");
    browser_press(KEY_TAB);
    browser_press(KEY_ENTER);
    tab_to("Grant");
    browser_press_enter();
    browser_type("//input[@name='reason']", "lost in a crash");
    browser_press_enter();
    expect_contains(browser_text(ROW_IN("achievements", "First Win")), "Source: operator");
    expect_at(inspect("why", "Wren", "win"), "earned", "true");
}

static void download_a_crash(void)
{
    const char *path = DOWNLOADS "/crash-5f0c2a91.playlog";
    browser_follow(SECTION("Reports"));
    browser_follow(LINK("Crashes"));
    browser_follow(LINK("crashed after the caves"));
    expect_contains(browser_text(ROW_IN("crashes", "Wren")), MARKUP);
    browser_click(LINK("Download"));
    while (file_status(path).size == 0)
        thread_pause(10000000);
    char *bytes = read_text(path);
    expect_text(bytes, BUNDLE);
    free(bytes);
}

static void read_the_log(void)
{
    browser_follow(SECTION("log"));
    expect_contains(browser_text(ROW_IN("log", "mira revoked from Blaze")), "impossible score");
    expect_contains(browser_text(ROW_IN("log", "mira banned Blaze")), "edited their save");
    expect_contains(browser_text(ROW_IN("log", "mira granted an award to Wren")),
                    "lost in a crash");
}

static const char *background(void)
{
    return json_text(browser_run("return getComputedStyle(document.body).backgroundColor")).data;
}

static void fit_a_phone_in_the_dark(int player)
{
    const char *const targets[] = {"/",
                                   text("/player?id=%d", player),
                                   text("/player/timeline?id=%d", player),
                                   "/board?key=score",
                                   "/achievements",
                                   "/reports",
                                   "/log"};
    expect_text(background(), "rgb(238, 240, 246)");
    browser_emulate(360, "dark");
    expect_text(background(), "rgb(15, 19, 32)");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        browser_go(url_of(targets[i]));
        int64_t width =
            int_at(browser_run("return {width: document.documentElement.scrollWidth}"), "width");
        cr_expect_leq(width, 360, "%s is %d wide", targets[i], (int)width);
    }
}

Test(console_browser, support_staff_do_their_work_and_nobody_else_can)
{
    play();
    struct visitor plain = web_sign_in((struct visitor){0}, "watcher");
    int player = player_number(&plain, &cheater);
    const char *ban = text("/do/ban?id=%d", player);
    browser_start();
    a_stranger_sees_and_changes_nothing(ban);
    a_read_only_operator_sees_all_and_changes_nothing(ban);
    sign_in("mira", OPERATOR_PASSWORD);
    another_site_changes_nothing(ban);
    find_and_revoke_the_cheat();
    ban_the_cheater();
    grant_a_lost_award_by_keyboard();
    download_a_crash();
    read_the_log();
    fit_a_phone_in_the_dark(player);
}
