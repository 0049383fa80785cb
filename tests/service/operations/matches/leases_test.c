#include "tests/service/operations/given.h"

static const char *session;

/* Pell hosts Wren and then Moss, each on a machine of their own, at revision 3. */
static void enter(void)
{
    company_enter();
    session = host_session(&pell, "{}");
    join_session(&wren, session);
    join_session(&moss, session);
}

SERVICE_SUITE_FROM(service_leases, enter);

static void touch(const struct player *owner)
{
    ok(owner, "sessions.touch", "%s", in_session(session));
}

#define expect_members(viewer, gamertags) \
    expect_each(snapshot_for((viewer), session), "members", "gamertag", (gamertags))

#define expect_ended(viewer) \
    refused("NOT_FOUND", (viewer), "sessions.get", "%s", in_session(session))

Test(service_leases, a_machine_that_only_reads_is_dropped_after_ninety_seconds)
{
    pass_seconds(90 - SLACK);
    touch(&pell);
    touch(&moss);
    expect_members(&wren, "Pell Wren Moss");
    pass_seconds(SLACK + 1);
    refused("NOT_AUTHORIZED", &wren, "sessions.touch", "%s", in_session(session));
    expect_members(&pell, "Pell Moss");
    expect_at(snapshot_for(&pell, session), "revision", "4");
    server_kill();
    server_restart();
    expect_members(&pell, "Pell Moss");
    host_session(&wren, "{}");
}

Test(service_leases, an_update_renews_the_host)
{
    pass_seconds(MINUTE);
    update_session(&pell, session, "{}");
    pass_seconds(MINUTE);
    expect_members(&pell, "Pell");
}

Test(service_leases, a_lapsed_host_ends_the_session_and_its_invitations)
{
    struct player fern = new_player("Fern");
    invite(&wren, session, &fern);
    pass_seconds(MINUTE);
    touch(&wren);
    pass_seconds(31);
    expect_at(ok(&fern, "invites.list", "{'start':0,'limit':1}"), "invites", "[]");
    expect_at(ok(&fern, "sessions.find", ANY_LOBBY), "sessions", "[]");
    expect_ended(&wren);
    server_restart();
    expect_ended(&wren);
}

Test(service_leases, a_session_outlives_a_restart_and_still_lapses)
{
    for (int minutes = 0; minutes < 3; minutes++) {
        pass_seconds(MINUTE);
        touch(&pell);
        touch(&wren);
        touch(&moss);
    }
    server_kill();
    server_restart();
    expect_members(&wren, "Pell Wren Moss");
    pass_seconds(91);
    expect_ended(&wren);
}

Test(service_leases, when_the_host_leaves_the_machine_with_the_lowest_ordinal_takes_over)
{
    struct player fern = new_player("Fern");
    update_session(&pell, session, "{'allowHostMigration':true}");
    ok(&wren, "sessions.leave", "%s", in_session(session));
    const char *machine = string_at(
        ok(&wren, "sessions.join", "%s", entering(session, TOKENS(&fern, &wren))), "machine");
    pass_seconds(MINUTE);
    touch(&wren);
    touch(&moss);
    expect_at(ok(&pell, "sessions.leave", "%s", in_session(session)), "", "{'ended':false}");

    pass_seconds(MINUTE);
    const struct json *it = snapshot_for(&moss, session);
    expect_has(it, "",
               "{'hostId':'%s','hostGamertag':'Wren','hostMachine':'%s','revision':7,"
               "'allowHostMigration':true}",
               wren.id, machine);
    expect_each(it, "members", "ordinal", "1 2 3");
    update_session(&wren, session, "{}");
    expect_at(ok(&wren, "sessions.leave", "%s", in_session(session)), "ended", "false");
    expect_at(ok(&moss, "sessions.leave", "%s", in_session(session)), "ended", "true");
}

/* The host's own lease is cut to 20 seconds, while the session's runs on. */
static void crash_host(void)
{
    struct raw_connection relay = open_relay(GAME, relay_ticket(&pell, session));
    hang_up(&relay);
    snapshot_for(&pell, session);
}

Test(service_leases, a_host_that_lost_the_relay_is_replaced_after_twenty_seconds)
{
    update_session(&pell, session, "{'allowHostMigration':true}");
    crash_host();
    pass_seconds(20 - SLACK);
    expect_members(&moss, "Pell Wren Moss");
    pass_seconds(SLACK + 1);
    expect_has(snapshot_for(&moss, session), "",
               "{'hostGamertag':'Wren','revision':6,'currentGamers':2}");
}

Test(service_leases, without_migration_such_a_host_ends_the_session)
{
    crash_host();
    pass_seconds(21);
    expect_ended(&wren);
}

Test(service_leases, a_lapsed_machine_cannot_take_over)
{
    update_session(&pell, session, "{'allowHostMigration':true}");
    pass_seconds(90 - SLACK);
    touch(&pell);
    touch(&moss);
    crash_host();
    pass_seconds(21);
    expect_has(snapshot_for(&moss, session), "", "{'hostGamertag':'Moss','currentGamers':1}");
    pass_seconds(91);
    expect_ended(&moss);
}

Test(service_leases, a_touch_or_a_new_connection_restores_a_cut_lease)
{
    crash_host();
    touch(&pell);
    pass_seconds(21);
    crash_host();
    struct raw_connection relay = open_relay(GAME, relay_ticket(&pell, session));
    pass_seconds(21);
    expect_members(&wren, "Pell Wren Moss");
    raw_close(&relay);
}

Test(service_leases, redeeming_a_ticket_renews_the_machine_but_issuing_one_does_not)
{
    pass_seconds(MINUTE);
    touch(&pell);
    struct raw_connection relay = open_relay(GAME, relay_ticket(&wren, session));
    relay_ticket(&moss, session);
    pass_seconds(MINUTE);
    expect_members(&pell, "Pell Wren");
    raw_close(&relay);
}

Test(service_leases, redeeming_a_ticket_does_not_renew_the_session)
{
    pass_seconds(MINUTE);
    struct raw_connection relay = open_relay(GAME, relay_ticket(&pell, session));
    pass_seconds(31);
    expect_ended(&pell);
    raw_close(&relay);
}

Test(service_leases, a_host_that_falls_silent_is_replaced_if_migration_is_allowed)
{
    update_session(&pell, session, "{'allowHostMigration':true}");
    pass_seconds(MINUTE);
    touch(&wren);
    touch(&moss);
    pass_seconds(31);
    expect_has(snapshot_for(&moss, session), "", "{'hostGamertag':'Wren','revision':6}");
}
