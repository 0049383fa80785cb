#include "tests/service/operations/given.h"

static const char *session;

static void enter(void)
{
    company_enter();
    session = host_session(&pell, "{'privateSlots':1}");
}

SERVICE_SUITE_FROM(service_invitations, enter);

static const struct json *answer(const char *operation, const char *invitation)
{
    return ok(&wren, operation, "{'invite':'%s'}", invitation);
}

static void expect_answers(const char *code, const struct player *player, const char *invitation)
{
    const char *const *name = WORDS("invites.get", "invites.accept", "invites.dismiss");
    for (; *name; name++)
        refused(code, player, *name, "{'invite':'%s'}", invitation);
}

static const char *inviting(const char *gamertag)
{
    return text("{'session':'%s','gamertag':'%s'}", session, gamertag);
}

static const char *using(const char *invitation, const char *tokens)
{
    return changed(entering(session, tokens), text("{'invite':'%s'}", invitation));
}

static const struct json *listed(int start, int limit)
{
    return ok(&wren, "invites.list", "{'start':%d,'limit':%d}", start, limit);
}

Test(service_invitations, one_goes_from_pending_to_accepted_to_used)
{
    const struct json *sent = ok(&pell, "invites.send", "%s", inviting("wren"));
    const char *id = string_at(sent, "invite");
    cr_expect(is_hex(id, 32) && json_count(sent) == 9);
    cr_expect_eq(int_at(sent, "expires") - int_at(sent, "created"), 900);
    expect_has(sent, "",
               "{'session':'%s','senderId':'%s','senderGamertag':'Pell','kind':'player',"
               "'status':'pending','acceptedAt':0}",
               session, pell.id);
    expect_at(listed(0, 1), "", "{'invites':[%s],'start':0,'more':false}", sorted_at(sent, ""));
    expect_text(invite(&pell, session, &wren), id);
    refused("INVALID_STATE", &wren, "sessions.joinInvited", "%s", using(id, TOKENS(&wren)));

    const struct json *accepted = answer("invites.accept", id);
    expect_at(accepted, "status", "'accepted'");
    cr_expect_geq(int_at(accepted, "acceptedAt"), int_at(sent, "created"));
    pass_seconds(5);
    expect_at(answer("invites.accept", id), "", "%s", sorted_at(accepted, ""));
    expect_at(ok(&pell, "invites.send", "%s", inviting("Wren")), "", "%s", sorted_at(accepted, ""));
    expect_each(listed(0, 1), "invites", "invite", id);

    ok(&wren, "sessions.joinInvited", "%s", using(id, TOKENS(&wren)));
    expect_at(answer("invites.get", id), "status", "'used'");
    expect_at(listed(0, 1), "invites", "[]");
    refused("INVALID_STATE", &wren, "invites.accept", "{'invite':'%s'}", id);
    refused("INVALID_STATE", &wren, "invites.dismiss", "{'invite':'%s'}", id);
}

Test(service_invitations, a_dismissed_one_is_no_use_and_makes_way_for_another)
{
    const char *id = invite(&pell, session, &wren);
    expect_at(answer("invites.dismiss", id), "status", "'dismissed'");
    expect_at(answer("invites.dismiss", id), "status", "'dismissed'");
    refused("INVALID_STATE", &wren, "invites.accept", "{'invite':'%s'}", id);
    refused("INVALID_STATE", &wren, "sessions.joinInvited", "%s", using(id, TOKENS(&wren)));
    expect_at(listed(0, 1), "invites", "[]");
    cr_expect_str_neq(invite(&pell, session, &wren), id);
}

Test(service_invitations, one_is_for_its_recipient_title_and_session_alone)
{
    struct player elsewhere = in_other_game(&wren);
    const char *id = invite(&pell, session, &wren);
    expect_answers("INVALID_ARGUMENT", &wren, "abc");
    expect_answers("NOT_FOUND", &wren, NO_ID);
    expect_answers("NOT_FOUND", &elsewhere, id);
    expect_answers("NOT_AUTHORIZED", &pell, id);
    expect_at(ok(&elsewhere, "invites.list", "{'start':0,'limit':1}"), "invites", "[]");
    refused("NOT_AUTHORIZED", &moss, "sessions.joinInvited", "%s", using(id, TOKENS(&moss, &wren)));
    refused_with_each("NOT_FOUND", &wren, "sessions.joinInvited", using(id, TOKENS(&wren)),
                      "{'invite':'" NO_ID "'}", in_session(host_session(&moss, "{}")));
    ok(&pell, "sessions.leave", "%s", in_session(session));
    expect_answers("NOT_FOUND", &wren, id);
}

Test(service_invitations, one_expires_after_a_quarter_of_an_hour_and_vanishes_after_a_day)
{
    const char *id = invite(&pell, session, &wren);
    keep_session_for(&pell, session, 15 * MINUTE - SLACK);
    answer("invites.accept", id);
    pass_seconds(SLACK);
    expect_answers("INVALID_STATE", &wren, id);
    expect_answers("NOT_AUTHORIZED", &moss, id);
    refused("INVALID_STATE", &wren, "sessions.joinInvited", "%s", using(id, TOKENS(&wren)));
    expect_at(listed(0, 1), "invites", "[]");
    cr_expect_str_neq(invite(&pell, session, &wren), id);

    for (int halves = 0; halves < 48; halves++) {
        sign_in_again(&pell);
        keep_session_for(&pell, session, HOUR / 2);
    }
    sign_in_again(&wren);
    expect_answers("NOT_FOUND", &wren, id);
}

Test(service_invitations, any_member_may_invite_anyone_who_is_not_one)
{
    refused("NOT_FOUND", &wren, "invites.send", "{'session':'" NO_ID "','gamertag':'Wren'}");
    refused("NOT_AUTHORIZED", &wren, "invites.send", "%s", inviting("Nobody"));
    refused("NOT_FOUND", &pell, "invites.send", "%s", inviting("Nobody"));
    refused("INVALID_ARGUMENT", &pell, "invites.send", "%s", inviting("pell"));
    ok(&pell, "sessions.addMembers", "%s", entering(session, TOKENS(&moss)));
    refused("INVALID_STATE", &pell, "invites.send", "%s", inviting("Moss"));
    ok(&pell, "privacy.block", "%s", naming(&moss));
    refused("NOT_AUTHORIZED", &pell, "invites.send", "%s", inviting("Moss"));

    invite(&moss, session, &wren);
    pass_seconds(1);
    invite(&pell, session, &wren);
    expect_each(listed(0, 2), "invites", "senderGamertag", "Moss Pell");
    expect_each(listed(1, 2), "invites", "senderGamertag", "Pell");
    expect_at(listed(0, 1), "more", "true");
    expect_at(listed(64, 32), "", "{'invites':[],'start':64,'more':false}");
    refused_with_each("INVALID_ARGUMENT", &wren, "invites.list", "{'start':0,'limit':1}",
                      "{'start':65}", "{'limit':0}", "{'limit':33}");
}

Test(service_invitations, the_invited_fill_private_slots_first_and_only_once)
{
    const char *id = invite(&pell, session, &wren);
    const char *both = using(id, TOKENS(&moss, &wren));
    answer("invites.accept", id);
    update_session(&pell, session, "{'maxGamers':2}");
    refused("SESSION_FULL", &wren, "sessions.joinInvited", "%s", both);
    update_session(&pell, session, "{'maxGamers':3,'state':'playing'}");
    refused("INVALID_STATE", &wren, "sessions.joinInvited", "%s", both);
    expect_at(answer("invites.get", id), "status", "'accepted'");

    update_session(&pell, session, "{'state':'lobby'}");
    const struct json *joined = ok(&wren, "sessions.joinInvited", "%s", both);
    expect_each(joined, "members", "privateSlot", "false true false");
    expect_at(ok(&wren, "sessions.joinInvited", "%s", both), "", "%s", sorted_at(joined, ""));
    ok(&wren, "sessions.leave", "%s", in_session(session));
    refused("INVALID_STATE", &wren, "sessions.joinInvited", "%s", both);
    join_session(&wren, session);
    refused("INVALID_STATE", &wren, "sessions.joinInvited", "%s", using(id, TOKENS(&wren)));
}

Test(service_invitations, a_sender_has_32_an_hour_whatever_happens_between)
{
    for (int sent = 1; sent < 32; sent++)
        answer("invites.dismiss", invite(&pell, session, &wren));
    invite(&pell, session, &wren);
    invite(&pell, session, &wren);
    refused("RATE_LIMITED", &pell, "invites.send", "%s", inviting("Moss"));
    befriend(&pell, &moss);
    ok(&moss, "invites.joinFriend", "%s", naming(&pell));
    struct player elsewhere = in_other_game(&pell);
    invite(&elsewhere, host_session(&elsewhere, "{}"), &moss);

    admin("reset-online", GAME);
    server_restart();
    session = host_session(&pell, "{}");
    refused("RATE_LIMITED", &pell, "invites.send", "%s", inviting("Moss"));
    pass_seconds(HOUR + 1);
    sign_in_again(&pell);
    invite(&pell, host_session(&pell, "{}"), &moss);
}

Test(service_invitations, past_64_live_ones_a_recipient_gets_one_from_each_other_sender)
{
    struct player crew[15];
    new_crew(crew, COUNT_OF(crew));
    const char *last = NULL;
    for (size_t host = 0; host < 8; host++) {
        const char *other = host_session(&crew[host], "{}");
        last = invite(&crew[host], other, &wren);
        for (size_t visitor = 8; visitor < COUNT_OF(crew); visitor++) {
            join_session(&crew[visitor], other);
            invite(&crew[visitor], other, &wren);
            ok(&crew[visitor], "sessions.leave", "%s", in_session(other));
        }
    }
    join_session(&crew[8], session);
    refused("LIMIT_EXCEEDED", &crew[8], "invites.send", "%s", inviting("Wren"));
    pass_seconds(2);
    const char *newest = invite(&pell, session, &wren);
    const struct json *end = ok(&wren, "invites.list", "{'start':63,'limit':5}");
    expect_each(end, "invites", "invite", newest);
    answer("invites.dismiss", last);
    answer("invites.dismiss", newest);
    invite(&crew[8], session, &wren);
}

Test(service_invitations, a_title_stores_only_so_many)
{
    server_start_with("--invitations-per-title", "1");
    befriend(&pell, &moss);
    answer("invites.dismiss", invite(&pell, session, &wren));
    refused("LIMIT_EXCEEDED", &pell, "invites.send", "%s", inviting("Moss"));
    refused("LIMIT_EXCEEDED", &moss, "invites.joinFriend", "%s", naming(&pell));
    ok(&pell, "sessions.leave", "%s", in_session(session));
    invite(&pell, host_session(&pell, "{}"), &moss);
}

Test(service_invitations, joining_a_friend_makes_an_unlisted_invitation_from_them)
{
    ok(&wren, "friends.add", "%s", naming(&pell));
    refused("NOT_AUTHORIZED", &wren, "invites.joinFriend", "%s", naming(&pell));
    befriend(&pell, &wren);
    refused("NOT_FOUND", &pell, "invites.joinFriend", "%s", naming(&wren));
    update_session(&pell, session, "{'privateSlots':3}");
    refused("NOT_FOUND", &wren, "invites.joinFriend", "%s", naming(&pell));
    update_session(&pell, session, "{'privateSlots':0}");

    const struct json *made = ok(&wren, "invites.joinFriend", "%s", naming(&pell));
    expect_has(made, "", "{'session':'%s','senderGamertag':'Pell','status':'pending'}", session);
    expect_at(ok(&wren, "invites.joinFriend", "%s", naming(&pell)), "", "%s", sorted_at(made, ""));
    answer("invites.accept", string_at(made, "invite"));
    expect_at(listed(0, 1), "invites", "[]");
    ok(&wren, "sessions.joinInvited", "%s", using(string_at(made, "invite"), TOKENS(&wren)));
    refused("INVALID_STATE", &wren, "invites.joinFriend", "%s", naming(&pell));
}

Test(service_invitations, a_party_mate_can_be_joined_like_a_friend)
{
    bring_to_party(&moss, &pell);
    bring_to_party(&moss, &wren);
    expect_text(string_at(ok(&wren, "invites.joinFriend", "%s", naming(&pell)), "session"),
                session);
}
