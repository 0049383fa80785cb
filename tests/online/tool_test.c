/* `playlog run` with accounts. */
#include "events/protocol.h"
#include "tests/online/support/proxied.h"

#include <stdlib.h>

#define SIGN_IN(name) "{'op':'signIn','username':'" name "','password':'" PLAYER_PASSWORD "'}\n"
#define RATE(board) "{'op':'rate','gamertag':'Pell','board':'" board "','rating':1}\n"

ONLINE_SUITE(online_tool);

static struct player pell = {.machine = "a"};

/* On Pell's machine. */
static void configure_tool(void)
{
    const playlog_configuration *configuration = player_options(&pell).configuration;
    setenv("CNA_GAMER_SERVICES_ENDPOINT", configuration->endpoint, 1);
    setenv("CNA_GAMER_SERVICES_CA_BUNDLE", configuration->ca_bundle, 1);
    setenv("CNA_GAME_ID", GAME, 1);
}

static const struct tool_run *run_lines(int status, const char *lines)
{
    game_write("lines", lines);
    return run_tool_expecting(status, WORDS("run", "lines", "--store", "tool", "--title", "title"));
}

Test(online_tool, it_runs_an_account)
{
    configure_tool();
    admin("bounds", GAME, "points", "2", "none");
    const char *out =
        run_lines(1, SIGN_IN("pell") "{'op':'award','gamertag':'Pell','key':'first'}\n" RATE(
                         "points") RATE("lap") "{'op':'signOut','gamertag':'Pell'}\n")
            ->out;
    assert_contains(
        out, "{\"line\":2,\"ok\":true}\n{\"line\":3,\"ok\":false,\"error\":\"INVALID_ARGUMENT\"");
    assert_contains(out, "{\"line\":4,\"ok\":true}\n{\"line\":5,\"ok\":true}\n");
    assert_contains(server_tool("board", "lap"), "Pell");
    assert_contains(run_tool_expecting(0, WORDS("replay", "--store", "tool"))->out, "is identical");
    assert_keeps_no("tool", PLAYER_PASSWORD);
    assert_contains(tool_error(1, "award", "Pell", "first", "--store", "tool"), "--offline");
}

Test(online_tool, a_name_that_a_profile_and_an_account_share_is_pointed_out)
{
    tool_output("award", "Pell", "first", "--store", "tool", "--title", "title");
    configure_tool();
    run_lines(0, SIGN_IN("Pell"));
    const char *warning = tool_error(0, "why", "Pell", "first", "--store", "tool");
    assert_contains(warning, "the local profile \"Pell\"");
    assert_contains(warning, "\"Pell@");

    char account[] = "Pell@0123456789ab";
    memcpy(account, strstr(warning, "Pell@"), strlen(account));
    const struct tool_run *run = tool("why", account, "first", "--store", "tool");
    assert_contains(run->out, "has not earned");
    cr_expect_str_empty(run->err);
}

Test(online_tool, a_servers_listings_show_what_has_synced)
{
    configure_tool();
    run_lines(0, SIGN_IN("Pell") "{'op':'award','gamertag':'Pell','key':'first'}\n");
    assert_contains(server_tool("log", "--type", "award"), "first");
    assert_contains(server_tool("diff", "1"), "first");
    assert_contains(server_tool("why", "Ivo", "first", "--json"), "\"cause\":\"neverAsked\"");
}

Test(online_tool, an_award_that_the_server_has_lost_is_sent_again)
{
    const char *lines = SIGN_IN("Pell") "{'op':'award','gamertag':'Pell','key':'first'}\n";
    configure_tool();
    run_lines(0, lines);
    admin("reset-earned", GAME);
    run_lines(0, lines);
    assert_contains(server_tool("profile", "Pell", "--json"), "\"gamerScore\":5");
}

Test(online_tool, the_player_of_the_game_stays_signed_in)
{
    player_start(&pell, "Pell");
    player_close(&pell);
    configure_tool();
    run_lines(0, SIGN_IN("Ivo") SIGN_IN("Pell"));
    player_open(&pell);
    game_await(&pell.game, "in Pell;");
    player_settle(&pell);
    cr_assert_eq(playlog_player_gamer(pell.game.client, 1), 0);
    player_close(&pell);
}

Test(online_tool, a_password_on_a_broken_line_is_not_shown)
{
    configure_tool();
    const struct tool_run *run =
        run_lines(1, "{'op':'signIn','username':'pell','password':sesame}\n");
    assert_contains(run->out, "not valid JSON");
    cr_assert(!strstr(run->out, "sesame") && !strstr(run->err, "sesame"));
}

/* A game's calls would have completed as queued after five seconds. */
Test(online_tool, a_line_far_down_still_gets_the_servers_answer)
{
    struct proxy *proxy = proxy_start(server.port, server.trust);
    configure_tool();
    setenv("CNA_GAMER_SERVICES_ENDPOINT", text("http://127.0.0.1:%u/cna/v1", proxy_port(proxy)), 1);
    setenv("CNA_GAMER_SERVICES_INSECURE_LOOPBACK", "1", 1);
    admin("bounds", GAME, "points", "2", "none");
    proxy_inject(proxy, (struct proxy_fault){PROXY_DELAY, "\"facts\"", 4, .delay_ms = 1300});
    struct buffer lines = {0};
    put_text(&lines, SIGN_IN("Pell"));
    for (int i = 0; i < 4 * PROTOCOL_FACTS_MAX; i++)
        put_text(&lines, RATE("lap"));
    put_bytes(&lines, RATE("points"), sizeof RATE("points"));
    assert_contains(run_lines(1, lines.data)->out, "{\"line\":4098,\"ok\":false");
    buffer_free(&lines);
    proxy_stop(proxy);
}

Test(online_tool, a_line_for_an_account_that_the_server_has_signed_out_says_why)
{
    configure_tool();
    struct conversation run =
        start_conversation(WORDS("run", "-", "--store", "tool", "--title", "title"));
    say(&run, "{'op':'signIn','username':'Pell','password':'" PLAYER_PASSWORD "'}");
    assert_contains(hear(&run), "\"ok\":true");
    admin("ban", "Pell");
    const char *answer = NULL;
    for (int tries = 0; tries < 100 && !(answer && strstr(answer, "SIGNED_OUT")); tries++) {
        say(&run, "{'op':'rate','gamertag':'Pell','board':'lap','rating':1}");
        answer = hear(&run);
    }
    assert_contains(answer, "Pell was signed out: the account has been banned");
    cr_assert_eq(end_conversation(&run), 1);
}

Test(online_tool, it_signs_up_and_looks_after_an_account)
{
    configure_tool();
    admin("sign-up", GAME, "open");
    const char *out = run_lines(0, "{'op':'signUp','gamertag':'Wren'}\n"
                                   "{'op':'award','gamertag':'Wren','key':'first'}\n"
                                   "{'op':'setGamertag','gamertag':'Wren','newGamertag':'Moss'}\n"
                                   "{'op':'exportAccount','gamertag':'Moss'}\n"
                                   "{'op':'makeRecoveryCodes','gamertag':'Moss'}\n")
                          ->out;
    assert_contains(out, "{\"kind\":\"award\",\"title\":\"" GAME "\",\"key\":\"first\"");
    const char *code = string_at(json_of(span_of(strstr(out, "{\"line\":5"))), "result.codes.0");

    out = run_lines(1, text("{'op':'signIn','code':'%s'}\n"
                            "{'op':'setLogin','gamertag':'Moss','username':'moss',"
                            "'newPassword':'" PLAYER_PASSWORD "'}\n"
                            "{'op':'endSignIn','gamertag':'Moss'}\n"
                            "{'op':'getAccount','gamertag':'Moss'}\n"
                            "{'op':'signIn','token':'no.such.token'}\n"
                            "{'op':'signIn','code':'%s'\n",
                            code, code))
              ->out;
    assert_contains(out, "{\"line\":1,\"ok\":true,\"result\":{\"gamertag\":\"Moss\"}}");
    assert_contains(out, "\"username\":\"moss\",\"hasPassword\":true");
    assert_contains(out, "{\"line\":5,\"ok\":false,\"error\":\"AUTHENTICATION_FAILED\"");
    cr_expect(!strstr(out, "\"signUp\"") && !strstr(out, code), "%s", out);
    assert_contains(run_tool_expecting(0, WORDS("replay", "--store", "tool"))->out, "is identical");
    assert_keeps_no("tool", code);

    run_lines(0, SIGN_IN("moss") "{'op':'deleteAccount','gamertag':'Moss',"
                                 "'password':'" PLAYER_PASSWORD "'}\n");
    assert_contains(run_lines(1, SIGN_IN("moss"))->out, "AUTHENTICATION_FAILED");
}
