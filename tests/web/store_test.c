/* The library in real Chromium, served with no special headers. The page is game/game.html. */
#include "io/system.h"
#include "io/thread.h"
#include "tests/service/console/browser.h"
#include "tests/service/console/other_site.h"

#include <playlog/client.h>
#include <sodium.h>
#include <stdlib.h>

/* The verbs are those of game/game.c. */
#define game(...) ask(text("return game(%s)", double_quoted(#__VA_ARGS__)))
#define must(...) expect_text(game(__VA_ARGS__), "")
#define expect_part(whole, part)                                             \
    do {                                                                     \
        const char *all = (whole);                                           \
        cr_expect(strstr(all, (part)), "\"%s\" is not in: %s", (part), all); \
    } while (0)

enum {
    PAUSE_NS = 50 * 1000 * 1000,
    TRIES_MAX = 1200,
};

static const char *origin;

static void visit(void)
{
    browser_go(text("%s/tests/web/game/game.html", origin));
}

static void start(void)
{
    const char *build = getenv("WEB_BUILD");
    cr_assert(build, "WEB_BUILD must name a build for the browser");
    sandbox_enter();
    origin = text("http://127.0.0.1:%d", other_site_serve(build));
    browser_start();
    visit();
}

static void stop(void)
{
    browser_stop();
    other_site_stop();
    values_leave();
}

TestSuite(web, .init = start, .fini = stop, .timeout = TIMEOUT_SECONDS);

static const char *ask(const char *script)
{
    return json_text(browser_run(script)).data;
}

static const char *hear_until(const char *wanted)
{
    return ask(text("return hear('%s')", wanted));
}

static void start_playing(const char *gamertag)
{
    must("open");
    expect_text(ask(text("return game('sign-in', '%s')", gamertag)), "");
}

/* Both windows stay in view. */
static const char *open_second_window(void)
{
    const char *first = browser_window();
    browser_open("window");
    visit();
    return first;
}

static const char *news(void)
{
    must("flush");
    return game("heard");
}

static uint32_t count_items(const char *list)
{
    uint32_t count = list[0] != '\0';
    for (; (list = strchr(list, ',')); list++)
        count++;
    return count;
}

static bool profile_folder_has(const char *secret)
{
    return run_program("/bin/grep", "", WORDS("-rqaF", secret, "profile"))->status == 0;
}

static int64_t count_entries(void)
{
    return int_at(browser_run("return new Promise(resolve => {"
                              "  indexedDB.open('/playlog/game').onsuccess = ({target}) => {"
                              "    const all = target.result.transaction('entries');"
                              "    const count = all.objectStore('entries').count();"
                              "    count.onsuccess = () => resolve({count: count.result});"
                              "    target.result.close();"
                              "  };"
                              "})"),
                  "count");
}

/* Saves a session as a bundle, and returns what the desktop's tool says of replaying that. */
static const struct json *replay_on_the_desktop(const char *session)
{
    expect_text(ask(text("return game('save-bundle', '%s')", session)), "");
    const char *hex = ask("return loaded.then(({FS}) => FS.readFile('/bundle.playlog').toHex())");
    size_t size = strlen(hex) / 2;
    unsigned char *bytes = malloc(size);
    cr_assert(bytes && sodium_hex2bin(bytes, size, hex, 2 * size, NULL, NULL, NULL) == 0);
    write_file("bundle.playlog", (struct span){(const char *)bytes, size});
    free(bytes);
    const struct json *replayed = tool_json("replay", "bundle.playlog");
    expect_json(replayed, "identical", "true");
    return replayed;
}

Test(web, a_reload_keeps_progress_and_profiles_and_is_no_crash)
{
    expect_text(ask("return String(crossOriginIsolated)"), "false");
    start_playing("Pell");
    must("award", "first");
    must("begin-award", "second");
    expect_text(hear_until("done"), "awarded first, awarded second, done OK");

    visit();
    must("open");
    expect_text(game("profiles"), "Pell");
    must("sign-in", "Pell");
    expect_text(game("earned"), "first, second");
    expect_text(news(), "");
}

Test(web, a_write_is_not_complete_until_its_transaction_is)
{
    start_playing("Pell");
    must("flush");
    /* Another connection's transaction holds every later one up, for as long as it has requests. */
    browser_run("return new Promise(resolve => {"
                "  indexedDB.open('/playlog/game').onsuccess = ({target}) => {"
                "    const all = target.result.transaction('entries', 'readwrite');"
                "    const hold = () => {"
                "      if (!window.isReleased) all.objectStore('entries').count().onsuccess = hold;"
                "      resolve();"
                "    };"
                "    hold();"
                "  };"
                "})");
    must("begin-award", "held");
    for (int frame = 0; frame < 10; frame++)
        must("update");
    expect_text(game("heard"), "");
    browser_run("window.isReleased = true");
    expect_text(hear_until("done"), "awarded held, done OK");
}

Test(web, a_killed_browser_keeps_what_had_completed_and_tells_of_the_crash)
{
    start_playing("Pell");
    const char *session = game("session");
    must("award-many", "a", 20);
    browser_run("game('award-many', 'b', 100000)");
    browser_kill();

    browser_start();
    visit();
    start_playing("Pell");
    expect_part(game("earned"), "a18, a19");
    expect_text(news(), text("crashed %s", session));
    replay_on_the_desktop(session);
    visit();
    must("open");
    expect_text(news(), "");
}

Test(web, a_trap_is_a_crash_whose_report_has_the_games_last_input)
{
    browser_run("window.setInterval = () => 0"); /* Only the trap saves the data. */
    start_playing("Pell");
    const char *session = game("session");
    must("play-frames", "left", 50);
    must("award", "first");
    must("play-frames", "right", 50);
    int64_t entries = count_entries();
    browser_run("loaded.then(module => setTimeout(() => module.ccall('obey', 'string',"
                "                                    ['string', 'string'], ['trap', ''])));"
                "return new Promise(resolve => addEventListener('error', () => resolve()))");
    for (int tries = 0; count_entries() == entries; tries++, thread_pause(PAUSE_NS))
        cr_assert_lt(tries, TRIES_MAX);
    cr_expect(profile_folder_has(text("%-40s49", "right")));

    visit();
    must("open");
    expect_text(news(), text("crashed %s", session));
    replay_on_the_desktop(session);
}

Test(web, a_hidden_page_writes_what_waits_without_an_update)
{
    start_playing("Pell");
    must("flush");
    must("begin-award", "last-frame");
    browser_open("tab");
    visit();
    start_playing("Pell");
    for (int tries = 0; !game("earned")[0]; tries++, thread_pause(PAUSE_NS)) {
        cr_assert_lt(tries, TRIES_MAX);
        must("update");
    }
    expect_text(game("earned"), "last-frame");
}

Test(web, two_tabs_hear_each_other_and_neither_takes_the_other_for_crashed)
{
    start_playing("Pell");
    must("flush");
    const char *first = open_second_window();
    start_playing("Pell");
    must("award", "second-tab");
    expect_text(news(), "awarded second-tab");

    browser_switch(first);
    expect_text(hear_until("awarded"), "awarded second-tab");
}

Test(web, two_tabs_that_race_lose_no_award_or_profile_and_agree)
{
    /* Each starts when the other does, so they race to create the store and the roster too. */
    static const char race[] = "const go = new BroadcastChannel('go');"
                               "window.raced = new Promise(resolve => go.onmessage = resolve).then("
                               "  async () => await game('open') + await game('sign-in', '%s') +"
                               "              await game('sign-in', 'Pell') +"
                               "              await game('award-many', '%s', 200) +"
                               "              await game('award-many', 'both', 20));"
                               "return loaded.then(() => 0)";
    browser_run(text(race, "Ada", "a"));
    const char *first = open_second_window();
    const char *second = browser_window();
    browser_run(text(race, "Bob", "b"));
    browser_run("new BroadcastChannel('go').postMessage('')");
    expect_text(ask("return raced"), "");
    browser_switch(first);
    expect_text(ask("return raced"), "");

    must("flush");
    cr_expect_eq(count_items(game("earned")), 420);
    const char *hash = game("state-hash");
    replay_on_the_desktop("");
    browser_switch(second);
    must("flush");
    expect_text(game("state-hash"), hash);
    visit();
    must("open");
    const char *profiles = game("profiles");
    cr_expect_eq(count_items(profiles), 3, "%s", profiles);
}

Test(web, a_frozen_tab_holds_nobody_up_and_catches_up)
{
    start_playing("Pell");
    must("award", "first");
    browser_command("Page.setWebLifecycleState", "{'state':'frozen'}");
    const char *first = open_second_window();
    start_playing("Pell");
    must("award-many", "a", 300);

    browser_switch(first);
    browser_command("Page.setWebLifecycleState", "{'state':'active'}");
    must("award", "last");
    cr_expect_eq(count_items(game("earned")), 302);
    visit();
    start_playing("Pell");
    cr_expect_eq(count_items(game("earned")), 302);
}

static void set_quota(const char *size)
{
    browser_command("Storage.overrideQuotaForOrigin", text("{'origin':'%s'%s}", origin, size));
}

Test(web, a_full_quota_fails_the_write_by_name_and_loses_nothing_else)
{
    set_quota(",'quotaSize':300000");
    start_playing("Pell");
    must("award", "before");
    browser_run("return new Promise(resolve => {"
                "  const request = indexedDB.open('filler');"
                "  request.onupgradeneeded = () =>"
                "    request.result.createObjectStore('all', {autoIncrement: true});"
                "  request.onsuccess = () => (function fill(size) {"
                "    if (size < 1) return resolve();"
                "    const adding = request.result.transaction('all', 'readwrite');"
                "    adding.objectStore('all').add(crypto.getRandomValues(new Uint8Array(size)));"
                "    adding.oncomplete = () => fill(size);"
                "    adding.onabort = () => fill(size >> 2);"
                "  })(65536);"
                "})");
    expect_text(game("award", "refused"), "STORAGE cannot write to the store /playlog/game: the "
                                          "browser's quota for this site is used up");
    expect_text(game("earned"), "before");

    set_quota("");
    must("award", "after");
    replay_on_the_desktop("");
    visit();
    start_playing("Pell");
    expect_text(game("earned"), "before, after");
}

Test(web, an_erasure_leaves_nothing_in_the_browsers_files_or_in_another_tab)
{
    start_playing("Quillon");
    must("award", "first");
    must("rate-many", "zyxwvuts", 3);
    must("play-frames", "qponmlkj", 10);
    must("send-report", "hgfedcba");
    hear_until("report");
    const char *first = open_second_window();
    start_playing("Pell");
    must("award", "kept");
    static const char *const secrets[] = {"Quillon", "zyxwvuts", "qponmlkj", "hgfedcba"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        for (int tries = 0; !profile_folder_has(secrets[i]); tries++, thread_pause(PAUSE_NS))
            cr_assert_lt(tries, TRIES_MAX, "%s was never stored", secrets[i]);
    }

    must("flush");
    must("delete-profile", "Quillon");
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        cr_expect_not(profile_folder_has(secrets[i]), "%s is left", secrets[i]);
    browser_switch(first);
    hear_until("out Quillon");
    must("close");
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        cr_expect_not(profile_folder_has(secrets[i]), "%s has come back", secrets[i]);

    visit();
    start_playing("Pell");
    expect_text(game("profiles"), "Pell");
    expect_text(game("earned"), "kept");
}

Test(web, an_erasure_that_was_cut_off_between_two_databases_loses_nothing_else)
{
    start_playing("Quillon");
    must("sign-in", "Pell");
    must("award", "kept");
    /* The page stops as soon as the store's own database is gone. */
    browser_run("return new Promise(resolve => {"
                "  const remove = indexedDB.deleteDatabase.bind(indexedDB);"
                "  indexedDB.deleteDatabase = name => {"
                "    remove(name).onsuccess = () => resolve();"
                "    return {};"
                "  };"
                "  game('delete-profile', 'Quillon');"
                "})");
    visit();
    start_playing("Pell");
    expect_text(game("profiles"), "Pell");
    expect_text(game("earned"), "kept");
    expect_text(ask("return indexedDB.databases().then(all => all.map(it => it.name).join())"),
                "/playlog/game");
}

Test(web, a_long_history_is_packed_into_few_entries_and_opens_the_same)
{
    start_playing("Pell");
    must("close"); /* The next session records the roster that has this profile. */
    start_playing("Pell");
    must("award-many", "a", 600);
    must("rate-many", "a column that makes the log long", 10000);
    cr_expect_lt(count_entries(), 300);
    const char *hash = game("state-hash");

    for (int snapshots = 0; snapshots < 2; snapshots++) {
        visit();
        must("open");
        must("flush");
        expect_text(game("state-hash"), hash);
        expect_text(ask("return loaded.then(({FS}) => String(FS.readdir('/playlog/game/snapshots')"
                        "                                      .length > 2))"),
                    "true");
    }
}

Test(web, a_bundle_replays_on_the_desktop_with_the_same_state_hash)
{
    start_playing("Pell");
    must("award", "earlier");
    visit();
    start_playing("Pell");
    must("play-frames", "left", 100);
    must("begin-award", "first");
    must("rate-many", "a note", 50);
    const char *hash = game("state-hash");
    expect_text(string_at(replay_on_the_desktop(""), "stateHash"), hash);
}

Test(web, a_report_is_downloaded_for_the_player_to_pass_on)
{
    start_playing("Pell");
    must("send-report", "It froze.");
    const char *bundle = text(DOWNLOADS "/%s.playlog", hear_until("report") + strlen("report "));
    for (int tries = 0; file_status(bundle).size == 0; tries++, thread_pause(PAUSE_NS))
        cr_assert_lt(tries, TRIES_MAX);
    expect_json(tool_json("replay", bundle), "identical", "true");
}

Test(web, a_store_that_is_deleted_while_open_fails_writes_and_stays_deleted)
{
    start_playing("Pell");
    must("award", "first");
    browser_run("return new Promise(resolve =>"
                "  indexedDB.deleteDatabase('/playlog/game').onsuccess = () => resolve())");
    expect_part(game("award", "second"), "it was deleted while this page had it open");
    visit();
    must("open");
    expect_text(game("profiles"), "");
}

Test(web, spellings_of_one_name_find_one_profile)
{
    must("open");
    must("visit", "Stra\u00dfe \u00c9\u03a3");
    must("visit", "STRASSE E\u0301\u03c2");
    must("visit", "\uff53trasse \u00e9\u03c3");
    cr_expect_eq(count_items(game("profiles")), 1);
    must("visit", "Strasse E\u03a3");
    cr_expect_eq(count_items(game("profiles")), 2);
}

Test(web, an_endpoint_is_refused_by_name)
{
    expect_part(game("open-online", "https://127.0.0.1/cna/v1"),
                "BROWSER_SERVICE_TRANSPORT_UNAVAILABLE an endpoint is configured");
    expect_text(ask("return indexedDB.databases().then(all => all.join())"), "");
}

Test(web, a_page_that_is_no_secure_context_is_told_so_and_may_play_unsaved)
{
    origin = text("http://" OTHER_SITE "%s", strrchr(origin, ':'));
    visit();
    expect_part(game("open"), "STORAGE cannot open the store /playlog/game: the page is not a "
                              "secure context");
    expect_text(ask(text("return game('open', '', %d)", PLAYLOG_PLAY_ON_UNSAVED)), "");
    must("sign-in", "Pell");
    must("award", "first");
}

/* `./dev web` builds these two from the package, outside the checkout. */

Test(web, the_desktops_example_runs_unchanged)
{
    browser_go(text("%s/trial/first_achievement.html", origin));
    expect_text(ask("const output = document.getElementById('output');"
                    "return new Promise(resolve =>"
                    "  setInterval(() => output.value && resolve(output.value), 10))"),
                "Achievement unlocked\n");
}

static void await_text(const char *wanted)
{
    for (int tries = 0; strcmp(browser_text("//output"), wanted) != 0; tries++) {
        cr_assert_lt(tries, TRIES_MAX, "it shows %s", browser_text("//output"));
        thread_pause(PAUSE_NS);
    }
}

Test(web, the_browsers_example_keeps_its_count_and_its_award)
{
    const char *page = text("%s/trial/lamplighter.html", origin);
    browser_go(page);
    await_text("Lamps lit: 0");
    for (int lamp = 0; lamp < 3; lamp++)
        browser_click("//button");
    await_text("Lamps lit: 3. Achievement unlocked!");
    browser_click("//button");
    await_text("Lamps lit: 4. Achievement unlocked!");

    browser_open("tab");
    browser_go(page);
    await_text("Lamps lit: 4. Achievement unlocked!");
}
