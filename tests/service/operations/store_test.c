/* The playlog tool on the store of a running server, and what that store must not hold. */
#include "tests/service/operations/given.h"

#include <sodium.h>

static void enter(void)
{
    company_enter();
    define_achievement("afloat", "{}");
    define_board("catch", "{}");
    ok(&pell, "achievements.award", "{'key':'afloat'}");
    submit_rating(&pell, "catch", 9);
    submit_rating(&wren, "catch", 5);
}

SERVICE_SUITE_FROM(service_store, enter);

static bool store_holds(struct span wanted)
{
    playlog_error error;
    struct listing files;
    assert_ok(directory_list(DATABASE, &files, &error));
    struct buffer bytes = {0};
    for (uint32_t i = 0; i < files.names.count; i++) {
        const char *path = text(DATABASE "/%s", files.names.items[i]);
        if (file_status(path).kind != FILE_DIRECTORY)
            assert_ok(file_read(path, SIZE_MAX, &bytes, &error));
    }
    bool is_held = span_find(buffer_span(&bytes), wanted) != SIZE_MAX;
    buffer_free(&bytes);
    listing_free(&files);
    return is_held;
}

static const char *whole_log(void)
{
    return text("%s", tool_output("log", "--store", DATABASE, "--json"));
}

Test(service_store, the_tool_reads_one_title_as_the_server_does)
{
    struct player elsewhere = in_other_game(&moss);
    admin_fed(board_definition("catch"), "leaderboard", OTHER_GAME);
    admin_fed(achievement_definition("afloat"), "achievement", OTHER_GAME);
    submit_rating(&elsewhere, "catch", 7);
    ok(&elsewhere, "achievements.award", "{'key':'afloat'}");

    expect_each(inspect("board", "catch"), "entries", "gamertag", "Pell Wren");
    expect_each(inspect("board", "catch"), "entries", "rating", "9 5");
    expect_each(tool_json("board", "catch", "--store", DATABASE, "--game", OTHER_GAME), "entries",
                "gamertag", "Moss");
    expect_each(inspect("audit"), "awards", "gamertag", "Pell");
    expect_each(inspect("achievements", "Moss"), "", "earned", "false");
    /* The wire has only whole seconds. */
    int64_t earned = int_at(inspect("achievements", "Pell"), "0.earnedTicks");
    cr_expect_eq(earned - earned % 10000000,
                 int_at(ok(&pell, "achievements.list", "{}"), "achievements.0.earnedTicks"));
    assert_contains(store_tool("log"), "afloat");
    expect_at(inspect("verify"), "ok", "true");
    expect_at(inspect("replay"), "identical", "true");
    tool_error(1, "board", "catch", "--store", DATABASE, "--game", "nowhere");
}

Test(service_store, a_backup_taken_live_can_be_served)
{
    const char *picture = import_png(GAME, 24);
    write_to(&pell, &wren, "Ahoy");
    store_tool("backup", "-o", "copy");
    submit_rating(&moss, "catch", 1);

    server_start_with("--database", "copy");
    expect_each(standings(&pell, "catch"), "entries", "gamertag", "Pell Wren");
    sign_in_again(&wren);
    expect_each(inbox_of(&wren), "messages", "text", "Ahoy");
    ok(&wren, "assets.read", "{'hash':'%s','offset':0,'length':1}", picture);
}

Test(service_store, a_forgotten_gamer_leaves_the_server_and_every_byte_of_the_store)
{
    struct player gone = new_player("Vanishing");
    submit_rating(&gone, "catch", 99);
    befriend(&gone, &wren);
    bring_to_party(&gone, &wren);
    join_session(&gone, host_session(&wren, "{}"));
    write_to(&gone, &wren, "words of their own");
    ok(&gone, "presence.set", "{'mode':1,'text':'doings of their own'}");
    ok(&gone, "profile.setGamerZone", "{'gamerZone':'pro'}");
    store_tool("forget", gone.gamertag, "--yes");

    for (int restarts = 0; restarts < 2; restarts++) {
        if (restarts) server_restart();
        refused("UNAUTHENTICATED", &gone, "auth.ping", "{}");
        refused("AUTHENTICATION_FAILED", &stranger, "auth.login", "%s", credentials_of(&gone));
        refused("NOT_FOUND", &wren, "profile.get", "%s", naming(&gone));
        expect_each(standings(&wren, "catch"), "entries", "gamertag", "Pell Wren");
        expect_at(friends_of(&wren), "", "[]");
        expect_each(ok(&wren, "parties.get", "{}"), "party.members", "gamertag", "Wren");
        expect_each(ok(&moss, "sessions.find", ANY_LOBBY), "sessions", "currentGamers", "1");
    }
    const char *log = whole_log();
    for (const char *const *trace = WORDS(gone.gamertag, "of their own"); *trace; trace++)
        cr_expect(!store_holds(span_of(*trace)) && !strstr(log, *trace), "%s is left", *trace);
}

Test(service_store, no_password_token_or_ticket_is_stored_or_printed)
{
    struct player before = pell;
    take_credentials(&pell, ok(&pell, "auth.refresh", "%s", refresh_token_of(&pell)));
    const char *session = host_session(&pell, text("{'participants':%s}", TOKENS(&pell, &moss)));
    join_session(&wren, session);
    const char *ticket = relay_ticket(&wren, session);
    struct raw_connection relay = open_relay(GAME, ticket);
    hang_up(&relay);
    admin_fed("a second password\n", "password", moss.username);
    refused("AUTHENTICATION_FAILED", &stranger, "auth.login",
            "{'username':'typed in the wrong box','password':'a mistyped password'}");
    refused("NOT_AUTHORIZED", &wren, "sessions.relayTicket", "%s",
            entering(session, TOKENS(&pell)));
    server_stop();

    const char *printed = text("%s%s", whole_log(), server_errors());
    const char *const *secret = WORDS(pell.password, "a second password", "a mistyped password",
                                      "typed in the wrong box", before.token, before.refresh_token,
                                      pell.token, pell.refresh_token, moss.token, ticket);
    for (; *secret; secret++) {
        cr_expect(!store_holds(span_of(*secret)) && !strstr(printed, *secret), "%s", *secret);
        char bytes[32];
        if (sodium_hex2bin((uint8_t *)bytes, sizeof bytes, *secret, strlen(*secret), NULL, NULL,
                           NULL) == 0)
            cr_expect(!store_holds((struct span){bytes, sizeof bytes}), "%s, decoded", *secret);
    }
    cr_expect(!strstr(printed, "$argon2"), "a password's verifier is printed");
}

Test(service_store, the_names_of_a_forgotten_gamer_are_free_and_bring_nothing_with_them)
{
    struct player once = with_request_id(&pell, "once");
    befriend(&pell, &wren);
    ok(&once, "profile.setGamerZone", "{'gamerZone':'pro'}");
    store_tool("forget", "Pell", "--yes");
    struct player namesake = new_player("Pell");
    cr_expect_str_neq(namesake.id, pell.id);
    expect_has(ok(&wren, "profile.get", "%s", naming(&namesake)), "",
               "{'userId':'%s','gamerScore':0,'titlesPlayed':0,'gamerZone':'unknown'}",
               namesake.id);
    expect_at(friends_of(&namesake), "", "[]");
    once.token = namesake.token;
    refused("DUPLICATE_REQUEST", &once, "profile.setGamerZone", "{}");
    refused("UNAUTHENTICATED", &pell, "auth.ping", "{}");
}
