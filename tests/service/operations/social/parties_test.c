#include "tests/service/operations/given.h"

COMPANY_SUITE(service_parties);

#define ALONE "{'party':null,'invitations':[]}"

static const struct json *view_of(const struct player *player)
{
    return ok(player, "parties.get", "{}");
}

static const char *invite_to_party(const struct player *member, const struct player *newcomer)
{
    return text("{'party':'%s'}",
                string_at(ok(member, "parties.invite", "%s", naming(newcomer)), "party.id"));
}

Test(service_parties, the_first_invitation_founds_a_party_that_spans_titles)
{
    struct player elsewhere = in_other_game(&wren);
    expect_at(view_of(&pell), "", ALONE);
    ok(&pell, "friends.add", "%s", naming(&wren));
    refused("NOT_AUTHORIZED", &pell, "parties.invite", "%s", naming(&wren));
    expect_at(view_of(&pell), "", ALONE);

    befriend(&pell, &wren);
    const struct json *founded = ok(&pell, "parties.invite", "%s", naming(&wren));
    const char *id = string_at(founded, "party.id");
    cr_expect(is_hex(id, 32));
    expect_at(founded, "",
              "{'party':{'id':'%s','leaderId':'%s','members':[{'userId':'%s','gamertag':'Pell',"
              "'online':true,'presenceMode':0,'presenceText':'','away':false,'busy':false,"
              "'joinable':false}]},'invitations':[]}",
              id, pell.id, pell.id);
    const struct json *invited = view_of(&elsewhere);
    expect_at(invited, "",
              "{'party':null,'invitations':[{'party':'%s','senderId':'%s','senderGamertag':'Pell',"
              "'created':%s,'members':1}]}",
              id, pell.id, sorted_at(invited, "invitations.0.created"));

    refused("NOT_FOUND", &moss, "parties.accept", "{'party':'%s'}", id);
    pass_seconds(1);
    const struct json *joined = ok(&elsewhere, "parties.accept", "{'party':'%s'}", id);
    expect_each(joined, "party.members", "gamertag", "Pell Wren");
    expect_at(joined, "invitations", "[]");
    refused("NOT_FOUND", &wren, "parties.accept", "{'party':'%s'}", id);
    refused("CONFLICT", &wren, "parties.invite", "%s", naming(&pell));
}

Test(service_parties, members_see_each_other_without_being_friends)
{
    bring_to_party(&pell, &wren);
    pass_seconds(1);
    bring_to_party(&wren, &moss);
    ok(&moss, "presence.set", "{'mode':3,'text':'Tacking'}");
    ok(&moss, "presence.status", "{'status':'away'}");
    host_session(&moss, "{}");
    expect_has(
        view_of(&pell), "party.members.2",
        "{'online':true,'presenceMode':3,'presenceText':'Tacking','away':true,'joinable':true}");
    ok(&moss, "auth.logout", "{}");
    expect_has(view_of(&pell), "party.members.2",
               "{'online':false,'presenceMode':0,'presenceText':'','away':false,'joinable':false}");
}

Test(service_parties, the_first_remaining_member_succeeds_the_leader)
{
    bring_to_party(&pell, &wren);
    pass_seconds(1);
    bring_to_party(&pell, &moss);
    expect_at(ok(&pell, "parties.leave", "{}"), "", ALONE);
    expect_at(ok(&pell, "parties.leave", "{}"), "", ALONE);
    expect_text(string_at(view_of(&moss), "party.leaderId"), wren.id);

    const char *party = invite_to_party(&wren, &pell);
    ok(&wren, "parties.leave", "{}");
    cr_expect_eq(count_at(view_of(&pell), "invitations"), 1);
    ok(&moss, "parties.leave", "{}");
    expect_at(view_of(&pell), "", ALONE);
    refused("NOT_FOUND", &pell, "parties.accept", "%s", party);
}

Test(service_parties, accepting_leaves_the_other_party)
{
    bring_to_party(&wren, &moss);
    const char *party = bring_to_party(&pell, &wren);
    expect_text(string_at(view_of(&wren), "party.id"), party);
    expect_each(view_of(&moss), "party.members", "gamertag", "Moss");
    expect_text(string_at(view_of(&moss), "party.leaderId"), moss.id);
}

Test(service_parties, an_invitation_can_be_declined)
{
    befriend(&pell, &wren);
    const char *party = invite_to_party(&pell, &wren);
    expect_at(ok(&wren, "parties.decline", "%s", party), "", ALONE);
    ok(&wren, "parties.decline", "{'party':'" NO_ID "'}");
    refused("NOT_FOUND", &wren, "parties.accept", "%s", party);
    refused("INVALID_ARGUMENT", &wren, "parties.accept", "{'party':'abc'}");
    refused("INVALID_ARGUMENT", &wren, "parties.decline", "{'party':'abc'}");
}

Test(service_parties, an_invitation_lasts_an_hour_from_its_latest_sending)
{
    bring_to_party(&pell, &moss);
    befriend(&pell, &wren);
    befriend(&moss, &wren);
    const char *party = invite_to_party(&pell, &wren);
    pass_seconds(HOUR / 2);
    invite_to_party(&moss, &wren);
    pass_seconds(HOUR - SLACK);
    sign_in_again(&wren);
    expect_each(view_of(&wren), "invitations", "senderGamertag", "Moss");
    expect_each(view_of(&wren), "invitations", "members", "2");
    pass_seconds(SLACK + 1);
    expect_at(view_of(&wren), "", ALONE);
    refused("NOT_FOUND", &wren, "parties.accept", "%s", party);
}

Test(service_parties, members_and_invitations_come_to_eight_at_most)
{
    struct player crew[6];
    new_crew(crew, COUNT_OF(crew));
    for (size_t i = 0; i < COUNT_OF(crew); i++)
        bring_to_party(&pell, &crew[i]);
    befriend(&pell, &wren);
    befriend(&pell, &moss);
    invite_to_party(&pell, &wren);
    refused("LIMIT_EXCEEDED", &pell, "parties.invite", "%s", naming(&moss));
    const char *party = invite_to_party(&pell, &wren);
    cr_expect_eq(count_at(ok(&wren, "parties.accept", "%s", party), "party.members"), 8);
    refused("LIMIT_EXCEEDED", &pell, "parties.invite", "%s", naming(&moss));
    refused("CONFLICT", &pell, "parties.invite", "%s", naming(&wren));
}

Test(service_parties, the_view_shows_the_sixteen_oldest_invitations)
{
    struct player crew[17];
    new_crew(crew, COUNT_OF(crew));
    for (size_t i = 0; i < COUNT_OF(crew); i++) {
        befriend(&crew[i], &pell);
        invite_to_party(&crew[i], &pell);
        pass_seconds(1);
    }
    expect_each(view_of(&pell), "invitations", "senderGamertag", repeated("Crew#", " ", 16));
}
