#include "tests/service/operations/given.h"

COMPANY_SUITE(service_sessions);

static const char *participants(const char *tokens)
{
    return text("{'participants':%s}", tokens);
}

static const struct json *found(const struct player *searcher, const char *changes)
{
    return ok(searcher, "sessions.find", "%s", changed(ANY_LOBBY, changes));
}

#define expect_hosts(searcher, changes, hosts) \
    expect_each(found((searcher), (changes)), "sessions", "hostGamertag", (hosts))

/* Tries every operation that needs membership of the session, with arguments that are good. */
static void expect_shut_out(const char *code, const struct player *player, const char *session)
{
    const char *const *name = WORDS("sessions.get", "sessions.touch", "sessions.leave");
    for (; *name; name++)
        refused(code, player, *name, "%s", in_session(session));
    refused(code, player, "sessions.remove", "{'session':'%s','machine':'" NO_ID "'}", session);
    refused(code, player, "sessions.addMembers", "%s", entering(session, TOKENS(player)));
    refused(code, player, "sessions.relayTicket", "%s", entering(session, TOKENS(player)));
    refused(code, player, "sessions.update",
            "{'session':'%s','revision':1,'maxGamers':4,'privateSlots':0,'state':'lobby',"
            "'properties':" NO_PROPERTIES ",'allowJoinInProgress':false}",
            session);
}

Test(service_sessions, a_new_session_fills_public_slots_first_and_is_described_exactly)
{
    const char *settings =
        "{'kind':'player','maxGamers':5,'privateSlots':4,'allowJoinInProgress':true,"
        "'properties':[0,null,-2147483648,2147483647,null,null,null,7]}";
    const struct json *it =
        ok(&pell, "sessions.create", "%s", changed(settings, participants(TOKENS(&wren, &pell))));
    const char *session = string_at(it, "session");
    const char *machine = string_at(it, "machine");
    cr_expect(is_hex(session, 32) && is_hex(machine, 32) && strcmp(session, machine) != 0);
    const char *listing =
        changed(settings, text("{'session':'%s','state':'lobby','revision':1,'hostId':'%s',"
                               "'hostGamertag':'Pell','hostMachine':'%s','currentGamers':2,"
                               "'openPublicSlots':0,'openPrivateSlots':3}",
                               session, pell.id, machine));
    const char *snapshot = changed(
        listing,
        text("{'machine':'%s','members':["
             "{'userId':'%s','gamertag':'Wren','machine':'%s','privateSlot':false,'ordinal':0},"
             "{'userId':'%s','gamertag':'Pell','machine':'%s','privateSlot':true,'ordinal':1}]}",
             machine, wren.id, machine, pell.id, machine));
    expect_at(it, "", "%s", snapshot);
    expect_at(snapshot_for(&wren, session), "", "%s", snapshot);
    expect_at(ok(&pell, "sessions.touch", "%s", in_session(session)), "", "%s", snapshot);

    update_session(&pell, session, "{'maxGamers':6,'allowHostMigration':true}");
    expect_at(found(&moss, "{}"), "", "{'sessions':[%s],'start':0,'more':false}",
              changed(listing, "{'maxGamers':6,'openPublicSlots':1,'revision':2}"));
}

Test(service_sessions, settings_have_bounds)
{
    refused_with_each(
        "INVALID_ARGUMENT", &pell, "sessions.create", session_settings(&pell), "{'kind':'local'}",
        "{'maxGamers':1}", "{'maxGamers':32}", "{'privateSlots':-1}", "{'privateSlots':5}",
        "{'properties':[1,2,3,4,5,6,7]}", "{'properties':[1,2,3,4,5,6,7,8,9]}",
        "{'properties':[1,2,3,4,5,6,7,2147483648]}", "{'properties':[1,2,3,4,5,6,7,'8']}",
        "{'kind':'ranked','allowJoinInProgress':true}", "{'allowHostMigration':1}",
        text("{'maxGamers':2,'participants':%s}", TOKENS(&pell, &wren, &moss)));
    host_session(&pell, "{'maxGamers':31,'privateSlots':31}");
    refused_with_each("INVALID_ARGUMENT", &wren, "sessions.find", ANY_LOBBY, "{'kind':'local'}",
                      "{'localCount':0}", "{'localCount':5}", "{'properties':[]}", "{'start':-1}",
                      "{'start':1025}", "{'limit':0}", "{'limit':33}");
}

Test(service_sessions, participants_are_distinct_live_tokens_that_include_the_caller)
{
    struct player elsewhere = in_other_game(&wren);
    struct player again = signed_in(&pell, GAME);
    struct player gone = signed_in(&wren, GAME);
    ok(&gone, "auth.logout", "{}");
    const char *session = host_session(&moss, "{}");
    const char *const *calls = WORDS(
        "sessions.create", session_settings(&pell), "sessions.join", in_session(session),
        "sessions.relayTicket", in_session(session), "leaderboards.game.begin", "{'kind':'local'}");
    for (; *calls; calls += 2) {
        refused_with_each("INVALID_ARGUMENT", &pell, calls[0], calls[1], participants("[]"),
                          participants("[1]"), participants("['" NO_ID "']"),
                          participants(TOKENS(&pell, &again, &gone)),
                          participants(TOKENS(&gone, &gone, &gone, &gone, &gone)));
        refused_with_each("NOT_AUTHORIZED", &pell, calls[0], calls[1], participants(TOKENS(&wren)),
                          participants(TOKENS(&pell, &gone, &pell)),
                          participants(TOKENS(&pell, &elsewhere)),
                          participants(text("['%s','%s']", pell.token, repeated("z", "", 64))));
    }
    ok(&pell, "sessions.join", "%s", entering(session, TOKENS(&again)));
}

Test(service_sessions, an_account_is_in_one_session_a_title_and_a_title_has_only_so_many)
{
    struct player elsewhere = in_other_game(&pell);
    server_start_with("--sessions-per-title", "2");
    host_session(&pell, "{}");
    refused_with_each("INVALID_STATE", &wren, "sessions.create", session_settings(&wren),
                      participants(TOKENS(&wren, &pell)));
    const char *session = host_session(&wren, "{}");
    refused("INVALID_STATE", &moss, "sessions.join", "%s", entering(session, TOKENS(&moss, &pell)));
    refused("INVALID_STATE", &wren, "sessions.addMembers", "%s", entering(session, TOKENS(&pell)));
    refused("LIMIT_EXCEEDED", &pell, "sessions.create", "%s", session_settings(&pell));
    host_session(&elsewhere, "{}");
    pass_seconds(91);
    host_session(&pell, "{}");
}

Test(service_sessions, a_search_matches_kind_state_room_and_properties)
{
    struct player elsewhere = in_other_game(&moss);
    const char *session =
        host_session(&pell, "{'properties':[1,null,0,0,0,0,0,8],'privateSlots':1}");
    host_session(&wren, "{'kind':'ranked'}");
    expect_hosts(&moss, "{'localCount':2,'properties':[1,null,null,0,null,null,null,8]}", "Pell");
    expect_hosts(&moss, "{'localCount':3}", "");
    expect_hosts(&moss, "{'properties':[1,0,0,0,0,0,0,8]}", "");
    expect_hosts(&moss, "{'properties':[1,null,0,0,0,0,0,9]}", "");
    expect_hosts(&moss, "{'kind':'ranked'}", "Wren");
    expect_hosts(&elsewhere, "{}", "");
    update_session(&pell, session, "{'state':'playing'}");
    expect_hosts(&moss, "{}", "");
    update_session(&pell, session, "{'allowJoinInProgress':true}");
    expect_hosts(&moss, "{}", "Pell");
}

Test(service_sessions, a_search_leaves_out_ones_own_session_and_shunned_hosts)
{
    const char *session = host_session(&pell, "{}");
    ok(&pell, "reviews.submit", "{'gamertag':'Moss','rating':'avoid'}");
    expect_hosts(&moss, "{}", "Pell");
    ok(&moss, "reviews.submit", "{'gamertag':'Pell','rating':'avoid'}");
    expect_hosts(&moss, "{}", "");
    ok(&moss, "reviews.submit", "{'gamertag':'Pell','rating':'prefer'}");
    ok(&pell, "privacy.block", "%s", naming(&wren));
    expect_hosts(&wren, "{}", "");
    ok(&pell, "privacy.unblock", "%s", naming(&wren));
    ok(&wren, "privacy.block", "%s", naming(&pell));
    expect_hosts(&wren, "{}", "");

    join_session(&wren, session);
    expect_hosts(&moss, "{}", "Pell");
    join_session(&moss, session);
    expect_hosts(&moss, "{}", "");
}

Test(service_sessions, a_search_is_paged_oldest_first)
{
    struct player crew[4];
    new_crew(crew, COUNT_OF(crew));
    for (size_t i = 0; i < COUNT_OF(crew); i++) {
        host_session(&crew[i], "{}");
        pass_seconds(1);
    }
    expect_hosts(&pell, "{'start':1,'limit':2}", "Crew1 Crew2");
    expect_has(found(&pell, "{'start':1,'limit':2}"), "", "{'start':1,'more':true}");
    expect_has(found(&pell, "{'start':2,'limit':2}"), "", "{'start':2,'more':false}");
    expect_at(found(&pell, "{'start':1024}"), "", "{'sessions':[],'start':1024,'more':false}");
}

Test(service_sessions, a_group_joins_whole_and_only_into_public_slots)
{
    const char *session = host_session(&pell, "{'privateSlots':2}");
    const char *both = entering(session, TOKENS(&wren, &moss));
    refused("SESSION_FULL", &wren, "sessions.join", "%s", both);
    update_session(&pell, session, "{'state':'playing'}");
    refused("INVALID_STATE", &wren, "sessions.join", "%s", both);
    update_session(&pell, session, "{'allowJoinInProgress':true,'privateSlots':1}");
    const struct json *joined = ok(&wren, "sessions.join", "%s", both);
    expect_has(joined, "",
               "{'revision':4,'currentGamers':3,'openPublicSlots':0,'openPrivateSlots':1}");
    expect_text(string_at(joined, "machine"), string_at(joined, "members.2.machine"));
    cr_expect_str_neq(string_at(joined, "machine"), string_at(joined, "hostMachine"));

    expect_at(ok(&wren, "sessions.join", "%s", entering(session, TOKENS(&moss, &wren))), "", "%s",
              sorted_at(joined, ""));
    refused("INVALID_STATE", &wren, "sessions.join", "%s", entering(session, TOKENS(&wren)));
    refused("SESSION_FULL", &moss, "sessions.join", "%s", both);
}

Test(service_sessions, newcomers_take_the_lowest_free_ordinals)
{
    struct player fern = new_player("Fern");
    const char *session = host_session(&pell, "{}");
    join_session(&wren, session);
    join_session(&moss, session);
    expect_at(ok(&wren, "sessions.leave", "%s", in_session(session)), "", "{'ended':false}");
    expect_each(snapshot_for(&pell, session), "members", "ordinal", "0 2");
    const struct json *it =
        ok(&wren, "sessions.join", "%s", entering(session, TOKENS(&fern, &wren)));
    expect_each(it, "members", "gamertag", "Pell Fern Moss Wren");
    expect_each(it, "members", "ordinal", "0 1 2 3");
    expect_at(it, "revision", "5");
}

Test(service_sessions, only_members_in_its_title_reach_a_session)
{
    struct player elsewhere = in_other_game(&pell);
    const char *session = host_session(&pell, "{}");
    expect_shut_out("INVALID_ARGUMENT", &pell, "abc");
    expect_shut_out("NOT_FOUND", &pell, NO_ID);
    expect_shut_out("NOT_FOUND", &elsewhere, session);
    refused("NOT_FOUND", &elsewhere, "sessions.join", "%s", entering(session, TOKENS(&elsewhere)));
    expect_shut_out("NOT_AUTHORIZED", &wren, session);

    join_session(&wren, session);
    expect_at(ok(&pell, "sessions.leave", "%s", in_session(session)), "", "{'ended':true}");
    expect_shut_out("NOT_FOUND", &wren, session);
    host_session(&wren, "{}");
}

Test(service_sessions, only_its_owner_acts_for_a_machine)
{
    const char *session = host_session(&pell, "{}");
    ok(&wren, "sessions.join", "%s", entering(session, TOKENS(&moss, &wren)));
    refused("NOT_AUTHORIZED", &moss, "sessions.touch", "%s", in_session(session));
    refused("NOT_AUTHORIZED", &moss, "sessions.leave", "%s", in_session(session));
    refused("NOT_AUTHORIZED", &moss, "sessions.addMembers", "%s", entering(session, TOKENS(&moss)));
    ok(&wren, "sessions.leave", "%s", in_session(session));
    expect_has(snapshot_for(&pell, session), "", "{'currentGamers':1,'revision':3}");
    expect_shut_out("NOT_AUTHORIZED", &moss, session);
}

Test(service_sessions, an_update_needs_the_host_the_revision_and_room_for_all)
{
    const char *session = host_session(&pell, changed(participants(TOKENS(&pell, &wren, &moss)),
                                                      "{'privateSlots':2,'kind':'ranked'}"));
    const char *same = same_settings(snapshot_for(&pell, session));
    const char *all_wrong =
        changed(same, "{'revision':2,'state':'over','allowJoinInProgress':true}");
    refused("NOT_AUTHORIZED", &wren, "sessions.update", "%s", all_wrong);
    refused("CONFLICT", &pell, "sessions.update", "%s", all_wrong);
    refused_with_each("INVALID_STATE", &pell, "sessions.update", all_wrong, "{'revision':1}");
    refused_with_each("INVALID_ARGUMENT", &pell, "sessions.update", same,
                      "{'allowJoinInProgress':true}", "{'privateSlots':0}", "{'maxGamers':3}",
                      "{'revision':0}", "{'revision':2147483647}", "{'maxGamers':32}",
                      text("{'state':'%s'}", filler(17)));
    expect_at(ok(&pell, "sessions.update", "%s", same), "revision", "2");
    refused("CONFLICT", &pell, "sessions.update", "%s", same);

    const char *changes = "{'maxGamers':3,'privateSlots':1,'properties':[1,2,3,4,5,6,7,8],"
                          "'state':'playing','allowHostMigration':true}";
    expect_has(update_session(&pell, session, changes), "", "%s", changes);
    expect_has(update_session(&pell, session, "{}"), "", "%s", changes);
    cr_expect_null(json_member(update_session(&pell, session, "{'allowHostMigration':false}"),
                               "allowHostMigration"));
}

Test(service_sessions, the_host_ejects_a_whole_machine_which_may_come_back)
{
    const char *session = host_session(&pell, "{}");
    const char *like = "{'session':0,'machine':0}";
    const char *own = members_at(snapshot_for(&pell, session), "", like);
    const char *theirs = members_at(
        ok(&wren, "sessions.join", "%s", entering(session, TOKENS(&wren, &moss))), "", like);
    refused("NOT_AUTHORIZED", &wren, "sessions.remove", "%s", own);
    refused_with_each("INVALID_ARGUMENT", &pell, "sessions.remove", own, "{}", "{'machine':'abc'}");
    expect_has(ok(&pell, "sessions.remove", "%s", theirs), "", "{'currentGamers':1,'revision':3}");
    refused("NOT_FOUND", &pell, "sessions.remove", "%s", theirs);
    expect_shut_out("REMOVED_BY_HOST", &wren, session);
    expect_shut_out("REMOVED_BY_HOST", &moss, session);

    join_session(&wren, session);
    ok(&wren, "sessions.leave", "%s", in_session(session));
    server_restart();
    expect_shut_out("REMOVED_BY_HOST", &wren, session);
}

Test(service_sessions, a_machine_takes_up_to_four_members)
{
    struct player crew[2];
    new_crew(crew, COUNT_OF(crew));
    const char *session = host_session(&pell, "{'maxGamers':8,'privateSlots':5}");
    const char *three = entering(session, TOKENS(&wren, &moss, &crew[0]));
    refused("SESSION_FULL", &pell, "sessions.addMembers", "%s", three);
    update_session(&pell, session, "{'state':'playing'}");
    refused("INVALID_STATE", &pell, "sessions.addMembers", "%s", three);
    refused("LIMIT_EXCEEDED", &pell, "sessions.addMembers", "%s",
            entering(session, TOKENS(&wren, &moss, &crew[0], &crew[1])));
    refused("INVALID_ARGUMENT", &pell, "sessions.addMembers", "%s",
            entering(session, TOKENS(&wren, &pell)));
    refused("NOT_AUTHORIZED", &pell, "sessions.addMembers", "%s",
            entering(session, "['" NO_SECRET "']"));

    update_session(&pell, session, "{'state':'lobby','privateSlots':0}");
    const struct json *it = ok(&pell, "sessions.addMembers", "%s", three);
    expect_at(it, "revision", "4");
    expect_each(it, "members", "gamertag", "Pell Wren Moss Crew0");
    expect_each(it, "members", "machine", repeated(string_at(it, "machine"), " ", 4));
}

Test(service_sessions, an_account_hosts_16_sessions_over_all_titles)
{
    for (int i = 0; i < 16; i++) {
        admin("title", text("title%d", i), "Another");
        struct player elsewhere = signed_in(&pell, text("title%d", i));
        host_session(&elsewhere, "{}");
    }
    refused("LIMIT_EXCEEDED", &pell, "sessions.create", "%s", session_settings(&pell));
    join_session(&pell, host_session(&wren, "{}"));
}
