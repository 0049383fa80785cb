#include "io/system.h"
#include "tests/io/net/given_connection.h"

#include <stdlib.h>

CONNECTION_SUITE(connection_processes);

static void configure_callers(void)
{
    const char *endpoint = text("http://127.0.0.1:%d/cna/v1", proxy_port(started_network()));
    cr_assert(setenv("CNA_GAMER_SERVICES_ENDPOINT", endpoint, 1) == 0 &&
              setenv("CNA_GAMER_SERVICES_INSECURE_LOOPBACK", "1", 1) == 0 &&
              setenv("CNA_GAME_ID", GAME, 1) == 0);
}

/* ./dev races names one that was built with ThreadSanitizer. */
static const char *caller_path(void)
{
    const char *other = environment_get("CONNECTION_CALLER");
    return other ? other : CALLER_PATH;
}

static void run_caller(const char *const *words)
{
    const struct tool_run *run = run_program(caller_path(), "", words);
    cr_assert_eq(run->status, 0, "%s", run->err);
}

Test(connection_processes, two_that_share_a_credential_both_stay_signed_in)
{
    configure_callers();
    speed_up(1000);
    struct player pell = new_account("Pell");
    struct connection *connection = proxied_connection();
    account_handle account = sign_in_as(connection, &pell, 0);
    run_caller(WORDS("restore", "work", "relay"));
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 0);

    /* This one's heartbeats go on meanwhile, so that either may be first to refresh. */
    for (uint32_t round = 1; round <= 3; round++) {
        pass_seconds(4000);
        run_caller(WORDS("restore", "work"));
        expect_working(connection, account);
        cr_expect_eq(proxy_count(network, "playlog.refresh"), round);
    }
}

Test(connection_processes, one_that_is_killed_leaves_its_credential_and_no_access_token)
{
    configure_callers();
    struct player pell = new_account("Pell");
    const char *const *words = WORDS("sign-in", pell.username, pell.password, "die");
    cr_assert_eq(run_program(caller_path(), "", words)->status, 128 + 9);
    run_caller(WORDS("restore", "work", "forget"));
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 1);
    cr_expect_null(credentials_path());
}

#ifdef KEYRING_DAEMON_PATH
/*
 * Runs a script on a bus of its own, which can start no service. In it, `keyring` starts one that
 * is unlocked, `$caller` is the game, and `in_file` tells whether a file has the credential.
 */
static void run_on_private_bus(const char *script)
{
    write_text("bus.conf", text("<busconfig><type>session</type><listen>unix:dir=%s</listen>"
                                "<policy context='default'><allow send_destination='*'/>"
                                "<allow receive_sender='*'/><allow own='*'/></policy></busconfig>",
                                sandbox_path()));
    const char *prelude =
        "set -ex; caller=$1; export XDG_RUNTIME_DIR=$HOME\n"
        "in_file() { ls .local/share/playlog/credentials/*.json; }\n"
        "ask() { dbus-send --print-reply --dest=org.freedesktop.secrets \"$@\"; }\n"
        "keyring() {\n"
        "  printf phrase | " KEYRING_DAEMON_PATH " --foreground --unlock --components=secrets &\n"
        "  daemon=$!; trap 'kill -9 $daemon' EXIT\n"
        "  for try in $(seq 1000); do\n"
        "    ask /org/freedesktop/secrets org.freedesktop.Secret.Service.ReadAlias string:default "
        "| grep -q login && return; sleep 0.02\n"
        "  done; false\n"
        "}\n";
    /* GLib frees little of what it sets up. */
    cr_assert_eq(setenv("LSAN_OPTIONS", "detect_leaks=0", 1), 0);
    const struct tool_run *run =
        run_program(BUS_RUNNER_PATH, "",
                    WORDS("--config-file=bus.conf", "--", "sh", "-c", text("%s%s", prelude, script),
                          "sh", CALLER_PATH));
    cr_assert_eq(run->status, 0, "%s", run->err);
}

Test(connection_processes, the_keyring_takes_over_from_the_file_when_one_answers)
{
    configure_callers();
    struct player pell = new_account("Pell");
    run_on_private_bus(text("$caller sign-in '%s' '%s'; in_file\n"
                            "keyring\n"
                            "CNA_GAMER_SERVICES_KEYRING=0 $caller restore; in_file\n"
                            "$caller restore; in_file && exit 1\n"
                            "$caller restore forget\n"
                            "$caller restore && exit 1; true",
                            pell.username, pell.password));
    cr_expect_eq(proxy_count(network, "playlog.refresh"), 3);
}

#define LOCK_KEYRING                                                    \
    "ask /org/freedesktop/secrets org.freedesktop.Secret.Service.Lock " \
    "array:objpath:/org/freedesktop/secrets/collection/login\n"
#define UNLOCK_KEYRING "kill -9 $daemon; wait $daemon || true; keyring\n"

Test(connection_processes, a_locked_keyring_is_passed_over)
{
    configure_callers();
    struct player pell = new_account("Pell");
    run_on_private_bus(text("keyring\n" LOCK_KEYRING "$caller sign-in '%s' '%s'; $caller restore",
                            pell.username, pell.password));
    cr_expect(credentials_path());
}

/* A gamertag is taken for every key but its own, so a second sign-up shows that the key was kept.
 */
Test(connection_processes, machine_keys_outlast_a_keyring_that_comes_and_goes)
{
    configure_callers();
    admin("sign-up", GAME, "open");
    run_on_private_bus("$caller sign-up Wren forget; in_file\n"
                       "keyring; $caller sign-up Wren forget; in_file && exit 1\n" LOCK_KEYRING
                       "$caller sign-up Wren && exit 1\n"
                       "$caller sign-up Moss forget; in_file\n" UNLOCK_KEYRING
                       "$caller sign-up Wren forget sign-up Moss forget\n"
                       "$caller sign-up Moss forget sign-up Wren; in_file && exit 1; true");
}

/* The server hears only that the second sign-in has ended. The keyring has the first. */
Test(connection_processes, a_sign_out_holds_although_the_keyring_is_locked)
{
    configure_callers();
    struct player pell = new_account("Pell");
    const char *sign_in = text("$caller sign-in '%s' '%s'", pell.username, pell.password);
    run_on_private_bus(text("keyring; %s; in_file && exit 1\n" LOCK_KEYRING
                            "%s forget\n" UNLOCK_KEYRING "$caller restore && exit 1\n"
                            "ls .local/share/playlog/credentials/*.ended && exit 1\n"
                            "$caller restore && exit 1\n"
                            "%s; $caller restore",
                            sign_in, sign_in, sign_in));
}
#endif
