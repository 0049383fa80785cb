#include "tests/service/operations/given.h"

COMPANY_SUITE(service_privacy);

static void expect_contact(const char *code, const struct player *from, const struct player *to)
{
    const char *session = host_session(from, "{}");
    refused(code, from, "messages.send", "{'gamertags':['%s'],'text':''}", to->gamertag);
    refused(code, from, "invites.send", "%s", changed(in_session(session), naming(to)));
    refused(code, from, "parties.invite", "%s", naming(to));
    refused(code, to, "invites.joinFriend", "%s", naming(from));
    ok(from, "sessions.leave", "%s", in_session(session));
}

static void expect_contact_both_ways(const char *code)
{
    expect_contact(code, &pell, &wren);
    expect_contact(code, &wren, &pell);
}

static void expect_friendship_refused(void)
{
    for (const char *const *name = WORDS("friends.add", "friends.accept"); *name; name++) {
        refused("NOT_AUTHORIZED", &pell, *name, "%s", naming(&wren));
        refused("NOT_AUTHORIZED", &wren, *name, "%s", naming(&pell));
    }
}

static void expect_view(const char *code, const struct player *viewer, const struct player *target)
{
    refused(code, viewer, "profile.get", "%s", naming(target));
    refused(code, viewer, "gamer.lookup", "%s", naming(target));
}

Test(service_privacy, blocks_are_listed_to_their_owner_by_gamertag)
{
    new_account("nettle");
    for (const char *const *name = WORDS("wren", "Moss", "NETTLE", "Wren"); *name; name++)
        expect_at(ok(&pell, "privacy.block", "{'gamertag':'%s'}", *name), "", "{}");
    expect_at(ok(&pell, "privacy.list", "{}"), "", "{'blocked':['Moss','nettle','Wren']}");
    expect_at(ok(&wren, "privacy.list", "{}"), "", "{'blocked':[]}");
    ok(&wren, "privacy.unblock", "%s", naming(&pell));
    expect_at(ok(&pell, "privacy.unblock", "%s", naming(&moss)), "", "{}");
    expect_at(ok(&pell, "privacy.list", "{}"), "blocked", "['nettle','Wren']");
}

Test(service_privacy, whoever_is_named_must_be_another_gamer)
{
    const char *const *name =
        WORDS("privacy.block", "privacy.unblock", "friends.add", "friends.accept", "friends.remove",
              "invites.joinFriend", "parties.invite");
    for (; *name; name++) {
        refused("NOT_FOUND", &pell, *name, "{'gamertag':'Nobody'}");
        refused("INVALID_ARGUMENT", &pell, *name, "{'gamertag':'PELL'}");
        refused("INVALID_ARGUMENT", &pell, *name, "{'gamertag':'%s'}", filler(33));
    }
}

Test(service_privacy, a_block_stops_contact_and_viewing_both_ways)
{
    befriend(&pell, &wren);
    ok(&pell, "privacy.block", "%s", naming(&wren));
    expect_contact_both_ways("NOT_AUTHORIZED");
    expect_friendship_refused();
    expect_view("NOT_AUTHORIZED", &pell, &wren);
    expect_view("NOT_AUTHORIZED", &wren, &pell);
    expect_view("OK", &moss, &wren);

    ok(&pell, "privacy.unblock", "%s", naming(&wren));
    expect_view("OK", &wren, &pell);
    expect_at(friends_of(&pell), "", "[]");
    expect_at(friends_of(&wren), "", "[]");
}

Test(service_privacy, a_block_ends_the_invitations_between_the_two_in_every_title)
{
    struct player pell_there = in_other_game(&pell);
    struct player wren_there = in_other_game(&wren);
    const char *here = invite(&pell, host_session(&pell, "{}"), &wren);
    const char *there = invite(&wren_there, host_session(&wren_there, "{}"), &pell_there);
    befriend(&pell, &wren);
    ok(&pell, "parties.invite", "%s", naming(&wren));
    ok(&wren, "parties.invite", "%s", naming(&pell));

    ok(&pell, "privacy.block", "%s", naming(&wren));
    expect_at(ok(&wren, "invites.get", "{'invite':'%s'}", here), "status", "'dismissed'");
    expect_at(ok(&pell_there, "invites.get", "{'invite':'%s'}", there), "status", "'dismissed'");
    expect_at(ok(&pell, "parties.get", "{}"), "invitations", "[]");
    expect_at(ok(&wren, "parties.get", "{}"), "invitations", "[]");
}

Test(service_privacy, a_block_leaves_memberships_messages_and_accepted_invitations)
{
    const char *session = host_session(&pell, "{}");
    const char *invitation = invite(&pell, session, &wren);
    ok(&wren, "invites.accept", "{'invite':'%s'}", invitation);
    join_session(&wren, session);
    bring_to_party(&pell, &wren);
    write_to(&wren, &pell, "Ahoy");

    ok(&pell, "privacy.block", "%s", naming(&wren));
    expect_at(ok(&wren, "invites.get", "{'invite':'%s'}", invitation), "status", "'accepted'");
    expect_at(snapshot_for(&wren, session), "currentGamers", "2");
    cr_expect_eq(count_at(ok(&wren, "parties.get", "{}"), "party.members"), 2);
    expect_at(inbox_of(&pell), "total", "1");
}

Test(service_privacy, communication_can_be_kept_to_friends_or_to_nobody)
{
    admin("privilege", pell.username, "communication", "friends");
    ok(&wren, "friends.add", "%s", naming(&pell));
    expect_contact_both_ways("NOT_AUTHORIZED");
    ok(&pell, "friends.accept", "%s", naming(&wren));
    expect_contact_both_ways("OK");

    admin("privilege", pell.username, "communication", "blocked");
    expect_contact_both_ways("NOT_AUTHORIZED");
    expect_friendship_refused();
    expect_view("OK", &pell, &wren);
    ok(&pell, "friends.remove", "%s", naming(&wren));
}

Test(service_privacy, profile_viewing_restricts_the_viewer_and_not_the_viewed)
{
    admin("privilege", pell.username, "profileViewing", "friends");
    befriend(&pell, &wren);
    ok(&pell, "friends.add", "%s", naming(&moss));
    expect_view("OK", &pell, &wren);
    expect_view("NOT_AUTHORIZED", &pell, &moss);
    expect_view("OK", &moss, &pell);

    admin("privilege", pell.username, "profileViewing", "blocked");
    expect_view("NOT_AUTHORIZED", &pell, &wren);
    expect_view("OK", &pell, &pell);
    refused("NOT_FOUND", &pell, "profile.get", "{'gamertag':'Nobody'}");
}
