/* The example game crashes for a player, and then in the same way for its developer. */
#include "tests/guide/sdl2/window.h"
#include "tests/service/support/server.h"

#include <playlog/playlog.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define PASSWORD "moth-and-lantern"

static void leave(void)
{
    window_close();
    service_leave();
}

TestSuite(glowfly_crash, .init = service_enter, .fini = leave, .timeout = TIMEOUT_SECONDS);

static void set_up_server(void)
{
    admin("provision", "glowfly", GLOWFLY_TITLE);
    admin_fed(PASSWORD "\n", "user", "wren", "Wren");
    server_start(NULL);
}

/* Wren has signed in on this machine before, so the game remembers the account. */
static void set_up_players_machine(void)
{
    setenv("CNA_GAMER_SERVICES_ENDPOINT", text("https://localhost:%u/cna/v1", server.port), 1);
    setenv("CNA_GAMER_SERVICES_CA_BUNDLE", text("%s/" CERTIFICATE, sandbox_path()), 1);
    setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1);
    setenv("CNA_GAME_ID", "glowfly", 1);
    playlog_options options = PLAYLOG_OPTIONS("glowfly");
    options.store_directory = "launcher";
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    assert_ok(playlog_sign_in_account(client, 0, "wren", PASSWORD, NULL));
    assert_ok(playlog_close(client));
    display_start();
}

/* Gives the game's last words. Free them. */
static char *play_until_it_crashes(void)
{
    start_game(GLOWFLY_WITH_BUG);
    await_event("presence", "Wren");
    xdotool("key", "Return", "keydown", "Right");
    cr_assert_eq(await_end_of_game(), 128 + SIGABRT);
    xdotool("keyup", "Right");
    return read_text("game.err");
}

static const struct json *reports(void)
{
    return json_of(span_of(server_tool("reports", "--json")));
}

static void send_report_from_the_prompt(void)
{
    start_game(GLOWFLY_WITH_BUG);
    await_event("guideAction", "\"promptReport\"");
    sleep(1); /* A new prompt takes no input for less than this long. */
    xdotool("key", "Up", "Return");
    await_event("guideAction", "\"accept\"");
    cr_expect_eq(count_at(reports(), ""), 0);
    xdotool("key", "F", "i", "z", "z", "Return");
    await_event("reportOutcome", "\"sent\"");
    free(quit_game());
}

static void move_to_developers_machine(void)
{
    directory_remove_tree("store");
    unsetenv("PLAYLOG_STORE");
    unsetenv("CNA_GAMER_SERVICES_ENDPOINT");
    server_stop();
}

Test(glowfly_crash, reaches_the_developer_through_the_guide_and_the_server)
{
    cr_assert_eq(setrlimit(RLIMIT_CORE, &(struct rlimit){0}), 0);
    set_up_server();
    set_up_players_machine();
    char *last_words = play_until_it_crashes();
    const char *crash = strstr(last_words, "glowfly: dropped a spark at tick ");
    cr_assert(crash, "%s", last_words);
    send_report_from_the_prompt();

    move_to_developers_machine();
    expect_has(reports(), "0", "{'gameVersion':'1.0','ending':'crashed'}");
    expect_has(reports(), "0.reports.0", "{'gamertag':'Wren','description':'Fizz'}");
    server_tool("reports", string_at(reports(), "0.reports.0.id"), "-o", "crash.playlog");
    setenv("PLAYLOG_REPLAY", "crash.playlog", 1);
    const struct tool_run *replay = run_program(GLOWFLY_WITH_BUG, "", WORDS("--fast"));
    cr_expect_eq(replay->status, 128 + SIGABRT);
    assert_contains(replay->err, crash);
    free(last_words);

    replay = run_program(GLOWFLY, "", WORDS("--fast"));
    cr_expect_eq(replay->status, 0, "the mended game gave: %s", replay->err);
}
