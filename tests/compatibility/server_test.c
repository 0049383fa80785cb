/* playlogd serves release one's store, to the players and the outbox that release one left. */
#include "tests/compatibility/fixtures.h"
#include "tests/service/support/calls.h"

#include <netinet/in.h>
#include <playlog/playlog.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

/* An account's name in a store, and its credential's file name, depend on the endpoint. */
#define PORT "24816"
#define CREDENTIALS "0c46972f712dd402d6bc7258856fee6141a74b8a8fb0d379fd80f7ec460f0cff.json"

enum {
    PORT_LOCK = 24817,
    REQUEST_IDS_USED = 200,
    TRIES_MAX = 120000,
};

/* The server's clock is set to a minute after the store was made, when its tokens were live. */
static void enter(void)
{
    service_enter();
    fixture_unpack("server");
    cr_assert_eq(rename("server", DATABASE), 0);
    pass_seconds(int_at(fixture_expected("server"), "unixTime") + 60 - time(NULL));

    /* The store remembers the request IDs that the same counter gave its maker. */
    for (int id = 0; id < REQUEST_IDS_USED; id++)
        envelope(&stranger, "", "{}");
}

SERVICE_SUITE_FROM(old_server, enter);

static struct player old_wren(void)
{
    const struct json *account = json_at(fixture_expected("server"), "account");
    return (struct player){
        .gamertag = "Wren",
        .game = GAME,
        .username = string_at(account, "username"),
        .password = string_at(account, "password"),
        .token = string_at(account, "token"),
        .refresh_token = string_at(account, "refreshToken"),
    };
}

Test(old_server, passwords_tokens_and_request_ids_still_work)
{
    server_start(NULL);
    struct player wren = old_wren();
    ok(&wren, "auth.ping", "{}");
    wren.request_id = "sent-once";
    ok(&wren, "messages.send", "{'gamertags':['Moss'],'text':'Race you'}");
    wren.request_id = NULL;
    ok(&stranger, "auth.refresh", "{'refreshToken':'%s'}", wren.refresh_token);
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login",
            "{'username':'%s','password':'not the password'}", wren.username);
    signed_in(&wren, GAME);

    struct player moss = {.username = "user-Moss", .password = "open sesame Moss"};
    moss = signed_in(&moss, GAME);
    expect_each(ok(&moss, "messages.list", "{'start':0,'limit':9}"), "messages", "text",
                "Race you");
    server_stop();
    expect_descends_from(DATABASE, "server");
}

static const struct json *read_board(const struct player *reader, const char *key)
{
    return ok(reader, "leaderboards.read", "{'key':'%s','mode':0,'start':0,'size':9}", key);
}

Test(old_server, its_rows_and_notes_are_served)
{
    server_start(NULL);
    struct player wren = old_wren();
    expect_each(ok(&wren, "friends.list", "{}"), "friends", "gamertag", "Fern Moss");
    expect_each(ok(&wren, "messages.list", "{'start':0,'limit':9}"), "messages", "text", "Ahoy");
    assert_contains(sorted_at(ok(&wren, "privacy.list", "{}"), ""), "Cheat");
    assert_contains(sorted_at(ok(&wren, "parties.get", "{}"), ""), "Moss");
    expect_has(ok(&wren, "profile.gameDefaults", "{}"), "gameDefaults", "{'autoAim':true}");
    const struct json *profile = ok(&wren, "profile.get", "{'gamertag':'Wren'}");
    expect_has(profile, "", "{'gamerZone':'pro','gamerScore':10}");
    expect_has(ok(&wren, "assets.read", "{'hash':'%s','offset':59990,'length':10}",
                  string_at(profile, "picture")),
               "", "{'size':60000}");
    expect_each(read_board(&wren, "catch"), "entries", "gamertag", "Wren Moss");
    admin("unban", "user-Cheat");
    expect_each(read_board(&wren, "catch"), "entries", "gamertag", "Cheat Wren Moss");
}

/* Waits until no other run of this test has the server's port. The lock ends with the process. */
static void lock_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(PORT_LOCK),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int lock = socket(AF_INET, SOCK_STREAM, 0);
    for (int tries = 0; bind(lock, (struct sockaddr *)&address, sizeof address) != 0; tries++) {
        cr_assert_lt(tries, TRIES_MAX, "port %d is taken", PORT_LOCK);
        usleep(1000);
    }
}

static bool has_sent_everything(playlog_client *client)
{
    playlog_outbox *outbox = NULL;
    bool is_empty =
        playlog_get_outbox(client, playlog_player_gamer(client, 0), &outbox) == PLAYLOG_OK &&
        outbox->count == 0;
    playlog_free(outbox);
    return is_empty;
}

/* Nobody gives a password: only the kept credential can sign Pell in. */
static void run_game_until_outbox_is_empty(const char *store)
{
    playlog_configuration configuration = {.size = sizeof configuration,
                                           .endpoint = "https://localhost:" PORT "/cna/v1",
                                           .game_id = GAME,
                                           .ca_bundle = text("%s/" CERTIFICATE, sandbox_path())};
    playlog_options options = {.size = sizeof options,
                               .store_directory = store,
                               .title_directory = RELEASE_ONE_TITLE,
                               .configuration = &configuration};
    playlog_client *client = NULL;
    assert_ok(playlog_open(&options, &client, NULL));
    for (int tries = 0; !has_sent_everything(client); tries++) {
        cr_assert_lt(tries, TRIES_MAX, "%s", playlog_last_error(client)->message);
        playlog_update(client);
        usleep(1000);
    }
    assert_ok(playlog_close(client));
    expect_descends_from(store, "player");
    expect_has(tool_json("replay", "--store", store), "", "{'identical':true}");
}

Test(old_server, the_credential_signs_its_player_in_and_the_outbox_is_delivered_once)
{
    char *credentials = read_text(RELEASE_ONE "/credentials/" CREDENTIALS);
    write_text(".local/share/playlog/credentials/" CREDENTIALS, credentials);
    free(credentials);
    cr_assert_eq(setenv("CNA_GAMER_SERVICES_KEYRING", "0", 1), 0);
    lock_port();
    server_start_with("--port", PORT);
    struct player wren = old_wren();
    expect_each(read_board(&wren, "points"), "entries", "rating", "100 50");
    expect_each(read_board(&wren, "duel"), "entries", "rating", "");

    /* The second round is a restored backup, which sends everything again. */
    for (int round = 0; round < 2; round++) {
        directory_remove_tree("player");
        fixture_unpack("player");
        run_game_until_outbox_is_empty("player");
        expect_each(read_board(&wren, "points"), "entries", "rating", "123 50");
        expect_each(read_board(&wren, "duel"), "entries", "rating", "15 8");
        const struct json *lap = read_board(&wren, "lap");
        expect_each(lap, "entries", "rating", "83120");
        expect_has(lap, "entries.0.columns.b", "{'value':9007199254740993}");
        cr_expect_eq(count_at(lap, "entries.0.columns"), 8);
        expect_has(ok(&wren, "profile.get", "{'gamertag':'Pell'}"), "", "{'gamerScore':35}");
    }
}
