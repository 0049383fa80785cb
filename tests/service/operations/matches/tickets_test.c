/* Relay tickets, and the grants that they become. */
#include "tests/service/operations/given.h"

enum {
    CLOSED_BY_POLICY = 1008
};

static const char *session;

static void enter(void)
{
    company_enter();
    session = host_session(&pell, "{'maxGamers':8,'allowHostMigration':true}");
    join_session(&wren, session);
}

SERVICE_SUITE_FROM(service_tickets, enter);

static void expect_closed_by_policy(struct place place, struct raw_connection *relay)
{
    struct frame frame = {0};
    cr_expect(raw_read_message(relay, &frame) && frame_close_code(&frame) == CLOSED_BY_POLICY,
              "line %d: opcode %u, code %u", place.line, frame.opcode, frame_close_code(&frame));
    raw_close(relay);
}

static void expect_turned_away(struct place place, const char *game, const char *ticket)
{
    struct raw_connection relay =
        say_hello(RELAY_ROUTE, text("{'v':1,'id':'hi','game':'%s','ticket':'%s'}", game, ticket));
    expect_closed_by_policy(place, &relay);
}

static void redeem(const char *ticket)
{
    struct raw_connection relay = open_relay(GAME, ticket);
    hang_up(&relay);
}

Test(service_tickets, a_ticket_names_the_machine_and_works_once_even_after_a_restart)
{
    const struct json *it =
        ok(&wren, "sessions.relayTicket", "%s", entering(session, TOKENS(&wren)));
    const char *ticket = string_at(it, "ticket");
    const char *place = members_at(snapshot_for(&wren, session), "", "{'session':0,'machine':0}");
    cr_expect(is_hex(ticket, 64) && json_count(it) == 7);
    cr_expect_eq(int_at(it, "expires") - int_at(it, "serverTime"), MINUTE);
    expect_has(it, "", "%s", changed(place, "{'relayVersion':1,'maxDatagramBytes':4096}"));

    server_kill();
    server_restart();
    struct raw_connection relay =
        say_hello(RELAY_ROUTE, text("{'v':1,'id':'hi','game':'" GAME "','ticket':'%s'}", ticket));
    expect_has(read_json_message(&relay), "result", "%s", place);
    server_kill();
    raw_close(&relay);
    server_restart();
    expect_turned_away(HERE, GAME, ticket);
    redeem(relay_ticket(&wren, session));
}

Test(service_tickets, a_ticket_serves_its_own_title_for_a_minute)
{
    in_other_game(&pell);
    const char *early = relay_ticket(&pell, session);
    const char *late = relay_ticket(&wren, session);
    expect_turned_away(HERE, GAME, NO_SECRET);
    expect_turned_away(HERE, GAME, pell.token);
    expect_turned_away(HERE, OTHER_GAME, early);
    pass_seconds(MINUTE - SLACK);
    redeem(early);
    expect_turned_away(HERE, GAME, early);
    pass_seconds(SLACK);
    expect_turned_away(HERE, GAME, late);
}

Test(service_tickets, the_owner_must_show_the_tokens_of_exactly_its_machine)
{
    ok(&wren, "sessions.addMembers", "%s", entering(session, TOKENS(&moss)));
    refused_with_each("NOT_AUTHORIZED", &wren, "sessions.relayTicket", "{}",
                      entering(session, TOKENS(&wren)), entering(session, TOKENS(&wren, &pell)),
                      entering(session, TOKENS(&wren, &moss, &pell)),
                      entering(NO_ID, TOKENS(&moss)));
    const char *both = entering(session, TOKENS(&moss, &wren));
    refused("NOT_AUTHORIZED", &moss, "sessions.relayTicket", "%s", both);
    const char *ticket = string_at(ok(&wren, "sessions.relayTicket", "%s", both), "ticket");
    ok(&moss, "auth.logout", "{}");
    expect_turned_away(HERE, GAME, ticket);
}

Test(service_tickets, a_machine_holds_eight_tickets_and_grants_and_a_title_only_so_many)
{
    server_start_with("--tickets-per-title", "9");
    struct raw_connection relay = open_relay(GAME, relay_ticket(&pell, session));
    for (int held = 1; held < 8; held++)
        relay_ticket(&pell, session);
    refused("LIMIT_EXCEEDED", &pell, "sessions.relayTicket", "%s",
            entering(session, TOKENS(&pell)));
    relay_ticket(&wren, session);
    refused("LIMIT_EXCEEDED", &wren, "sessions.relayTicket", "%s",
            entering(session, TOKENS(&wren)));
    hang_up(&relay);
    relay_ticket(&pell, session);
    ok(&pell, "sessions.touch", "%s", in_session(session));
    pass_seconds(MINUTE + 1);
    relay_ticket(&pell, session);
}

Test(service_tickets, a_second_connection_of_a_machine_is_refused_and_cuts_no_lease)
{
    const char *second = relay_ticket(&wren, session);
    struct raw_connection relay = open_relay(GAME, relay_ticket(&wren, session));
    expect_turned_away(HERE, GAME, second);
    snapshot_for(&wren, session);
    pass_seconds(21);
    snapshot_for(&wren, session);
    hang_up(&relay);
    expect_turned_away(HERE, GAME, second);
}

Test(service_tickets, a_ticket_outlives_a_refresh_a_newcomer_and_a_change_of_host)
{
    const char *ticket = relay_ticket(&wren, session);
    ok(&wren, "sessions.addMembers", "%s", entering(session, TOKENS(&moss)));
    ok(&pell, "sessions.leave", "%s", in_session(session));
    ok(&wren, "auth.refresh", "%s", refresh_token_of(&wren));
    admin("expire-access", wren.username);
    redeem(ticket);
}

Test(service_tickets, a_ticket_dies_with_its_membership_its_family_or_its_session)
{
    const char *ticket = relay_ticket(&wren, session);
    ok(&wren, "sessions.leave", "%s", in_session(session));
    join_session(&wren, session);
    expect_turned_away(HERE, GAME, ticket);

    ticket = relay_ticket(&wren, session);
    admin("revoke-user", wren.username);
    expect_turned_away(HERE, GAME, ticket);

    ticket = relay_ticket(&pell, session);
    admin("reset-online", GAME);
    expect_turned_away(HERE, GAME, ticket);
}

/* These cases share a test, because each waits for the same periodic check. */
Test(service_tickets, a_grant_ends_with_a_sign_out_an_ejection_or_its_hour)
{
    struct player fern = new_player("Fern");
    struct raw_connection aged = open_relay(GAME, relay_ticket(&pell, session));
    keep_session_for(&pell, session, HOUR - MINUTE);
    const char *machine = NULL;
    struct player *const others[] = {&wren, &fern, &moss};
    struct raw_connection connections[COUNT_OF(others)];
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        sign_in_again(others[i]);
        machine = string_at(join_session(others[i], session), "machine");
        connections[i] = open_relay(GAME, relay_ticket(others[i], session));
    }
    ok(&wren, "auth.refresh", "%s", refresh_token_of(&wren));
    ok(&fern, "auth.logout", "{}");
    ok(&pell, "sessions.remove", "{'session':'%s','machine':'%s'}", session, machine);
    pass_seconds(MINUTE + 1);

    expect_closed_by_policy(HERE, &aged);
    expect_closed_by_policy(HERE, &connections[1]);
    expect_closed_by_policy(HERE, &connections[2]);
    struct frame frame = {0};
    cr_assert(raw_send_frame(&connections[0], FRAME_FINAL | FRAME_PING, span_of("still?")));
    cr_expect(raw_read_message(&connections[0], &frame) && frame.opcode == FRAME_PONG);
    raw_close(&connections[0]);
}
