#include "tests/service/operations/crowd.h"
#include "tests/service/operations/given.h"

COMPANY_SUITE(service_friends);

#define NO_FLAGS                                                                               \
    "{'accepted':false,'requestSent':false,'requestReceived':false,'online':false,"            \
    "'presenceMode':0,'presenceText':'','away':false,'busy':false,'hasVoice':false,"           \
    "'joinable':false,'inviteReceivedFrom':false,'inviteSentTo':false,'inviteAccepted':false," \
    "'inviteRejected':false}"

static void expect_row(struct place place, const struct player *viewer, const struct player *other,
                       const char *base, const char *flags)
{
    const char *names = text("{'userId':'%s','gamertag':'%s'}", other->id, other->gamertag);
    const char *expected = text("[%s]", changed(changed(changed(NO_FLAGS, base), names), flags));
    const char *rows = sorted_at(friends_of(viewer), "");
    cr_expect(strcmp(rows, sorted(expected)) == 0, "line %d: %s", place.line, rows);
}

/* The viewer's only row has these flags and no others; the second adds those of a friend online. */
#define expect_only(viewer, other, flags) expect_row(HERE, (viewer), (other), "{}", (flags))
#define expect_online(viewer, other, flags) \
    expect_row(HERE, (viewer), (other), "{'accepted':true,'online':true}", (flags))

Test(service_friends, a_request_shows_nothing_of_the_other_until_it_is_accepted)
{
    ok(&wren, "presence.set", "{'mode':3,'text':'Tacking'}");
    ok(&wren, "presence.status", "{'status':'busy'}");
    ok(&wren, "auth.ping", "{'voice':true}");
    invite(&wren, host_session(&wren, "{}"), &pell);
    expect_at(ok(&pell, "friends.add", "{'gamertag':'wren'}"), "", "{}");
    ok(&pell, "friends.add", "%s", naming(&wren));
    refused("INVALID_STATE", &pell, "friends.accept", "%s", naming(&wren));
    expect_only(&pell, &wren, "{'requestSent':true}");
    expect_only(&wren, &pell, "{'requestReceived':true}");

    expect_at(ok(&wren, "friends.accept", "%s", naming(&pell)), "", "{}");
    ok(&wren, "friends.accept", "%s", naming(&pell));
    expect_online(&pell, &wren,
                  "{'presenceMode':3,'presenceText':'Tacking','busy':true,'hasVoice':true,"
                  "'joinable':true,'inviteReceivedFrom':true}");
    expect_online(&wren, &pell, "{'inviteSentTo':true}");
}

Test(service_friends, two_requests_make_a_friendship_and_either_side_can_end_it)
{
    ok(&pell, "friends.add", "%s", naming(&wren));
    ok(&wren, "friends.add", "%s", naming(&pell));
    expect_online(&pell, &wren, "{}");
    expect_at(ok(&wren, "friends.remove", "%s", naming(&pell)), "", "{}");
    ok(&wren, "friends.remove", "%s", naming(&pell));
    ok(&moss, "friends.add", "%s", naming(&pell));
    ok(&pell, "friends.remove", "%s", naming(&moss));
    expect_at(ok(&pell, "friends.list", "{}"), "", "{'friends':[]}");
    expect_at(friends_of(&wren), "", "[]");
    expect_at(friends_of(&moss), "", "[]");
}

Test(service_friends, the_list_is_by_gamertag_ignoring_case)
{
    struct player nettle = new_account("nettle");
    befriend(&pell, &wren);
    ok(&pell, "friends.add", "%s", naming(&nettle));
    ok(&moss, "friends.add", "%s", naming(&pell));
    expect_each(friends_of(&pell), "", "gamertag", "Moss nettle Wren");
}

Test(service_friends, a_gamer_is_online_for_ninety_seconds_after_a_request_in_any_title)
{
    struct player elsewhere = in_other_game(&wren);
    befriend(&pell, &wren);
    ok(&wren, "presence.status", "{'status':'away'}");
    pass_seconds(MINUTE);
    expect_online(&pell, &wren, "{'away':true}");
    pass_seconds(31);
    struct raw_connection channel = open_events(&wren);
    expect_only(&pell, &wren, "{'accepted':true}");
    raw_close(&channel);

    ok(&elsewhere, "privacy.list", "{}");
    expect_online(&pell, &wren, "{'away':true}");
    ok(&elsewhere, "auth.logout", "{}");
    expect_only(&pell, &wren, "{'accepted':true}");
}

Test(service_friends, presence_is_for_one_title_and_status_for_all)
{
    struct player elsewhere = in_other_game(&pell);
    befriend(&pell, &wren);
    expect_at(ok(&wren, "presence.set", "{'mode':255,'text':'Tačking \\\\ \\n'}"), "", "{}");
    expect_at(ok(&wren, "presence.status", "{'status':'away'}"), "", "{'status':'away'}");
    ok(&wren, "auth.logout", "{}");
    expect_only(&pell, &wren, "{'accepted':true}");

    server_restart();
    sign_in_again(&wren);
    expect_online(&pell, &wren,
                  "{'presenceMode':255,'presenceText':'Tačking \\\\ \\n','away':true}");
    expect_online(&elsewhere, &wren, "{'away':true}");
    ok(&wren, "presence.status", "{'status':'online'}");
    expect_online(&elsewhere, &wren, "{}");
}

Test(service_friends, presence_and_status_have_bounds)
{
    const char *longest = text("{'mode':0,'text':'%s'}", filler(256));
    ok(&pell, "presence.set", "%s", longest);
    refused_with_each("INVALID_ARGUMENT", &pell, "presence.set", longest, "{'mode':-1}",
                      "{'mode':256}", "{'mode':1e2}", text("{'text':'%s'}", filler(257)),
                      "{'text':'\\u0000'}");
    refused("INVALID_ARGUMENT", &pell, "presence.status", "{'status':'offline'}");
}

Test(service_friends, voice_belongs_to_one_access_token)
{
    befriend(&pell, &wren);
    ok(&wren, "auth.ping", "{'voice':true}");
    ok(&wren, "auth.ping", "{}");
    expect_online(&pell, &wren, "{'hasVoice':true}");
    admin("privilege", wren.username, "communication", "blocked");
    expect_online(&pell, &wren, "{}");
    admin("privilege", wren.username, "communication", "friends");
    ok(&wren, "auth.ping", "{'voice':false}");
    expect_online(&pell, &wren, "{}");

    ok(&wren, "auth.ping", "{'voice':true}");
    take_credentials(&wren, ok(&wren, "auth.refresh", "%s", refresh_token_of(&wren)));
    expect_online(&pell, &wren, "{}");
    ok(&wren, "auth.ping", "{'voice':true}");
    pass_seconds(91);
    sign_in_again(&wren);
    expect_online(&pell, &wren, "{}");
}

Test(service_friends, a_friend_is_joinable_while_a_stranger_could_join)
{
    struct player elsewhere = in_other_game(&pell);
    befriend(&pell, &wren);
    const char *session = host_session(&moss, "{}");
    join_session(&wren, session);
    expect_online(&pell, &wren, "{'joinable':true}");
    expect_online(&elsewhere, &wren, "{}");
    update_session(&moss, session, "{'state':'playing'}");
    expect_online(&pell, &wren, "{}");
    update_session(&moss, session, "{'allowJoinInProgress':true}");
    expect_online(&pell, &wren, "{'joinable':true}");
    update_session(&moss, session, "{'privateSlots':2}");
    expect_online(&pell, &wren, "{}");

    ok(&wren, "sessions.leave", "%s", in_session(session));
    session = host_session(&wren, "{'kind':'ranked'}");
    expect_online(&pell, &wren, "{}");
    ok(&wren, "sessions.leave", "%s", in_session(session));
    host_session(&wren, "{}");
    pass_seconds(91);
    ok(&wren, "auth.ping", "{}");
    expect_online(&pell, &wren, "{}");
}

Test(service_friends, the_row_follows_an_invitation_of_this_title)
{
    struct player elsewhere = in_other_game(&pell);
    befriend(&pell, &wren);
    const char *session = host_session(&pell, "{}");
    ok(&wren, "invites.joinFriend", "%s", naming(&pell));
    expect_online(&pell, &wren, "{}");

    const char *invitation = invite(&pell, session, &wren);
    expect_online(&pell, &wren, "{'inviteSentTo':true}");
    expect_online(&elsewhere, &wren, "{}");
    ok(&wren, "invites.accept", "{'invite':'%s'}", invitation);
    expect_online(&pell, &wren, "{'inviteAccepted':true}");
    expect_online(&wren, &pell, "{'joinable':true}");
    ok(&wren, "invites.dismiss", "{'invite':'%s'}", invitation);
    expect_online(&pell, &wren, "{'inviteRejected':true}");
    keep_session_for(&pell, session, 15 * MINUTE + 1);
    expect_only(&pell, &wren, "{'accepted':true}");
}

/* The three share a test, as making this many accounts is what takes the time. */
Test(service_friends, edges_blocks_and_reviews_have_caps)
{
    struct player last = new_player("Last");
    add_crowd(DATABASE, "Extra", 1024);
    for (int i = 0; i < 1024; i++) {
        struct player extra = {.gamertag = text("Extra%d", i)};
        if (i < 254) ok(&pell, "friends.add", "%s", naming(&extra));
        ok(&wren, "privacy.block", "%s", naming(&extra));
        ok(&moss, "reviews.submit", "%s", changed(naming(&extra), "{'rating':'avoid'}"));
    }
    ok(&wren, "friends.add", "%s", naming(&pell));
    ok(&moss, "friends.add", "%s", naming(&pell));
    cr_expect_eq(count_at(ok(&wren, "privacy.list", "{}"), "blocked"), 1024);

    refused("LIMIT_EXCEEDED", &pell, "friends.add", "%s", naming(&last));
    refused("LIMIT_EXCEEDED", &last, "friends.add", "%s", naming(&pell));
    refused("LIMIT_EXCEEDED", &pell, "friends.accept", "%s", naming(&wren));
    refused("INVALID_STATE", &pell, "friends.accept", "%s", naming(&last));
    ok(&pell, "friends.add", "{'gamertag':'Extra0'}");
    /* So many rows do not fit in a response. */
    refused("LIMIT_EXCEEDED", &pell, "friends.list", "{}");
    ok(&pell, "friends.remove", "%s", naming(&moss));
    ok(&pell, "friends.accept", "%s", naming(&wren));

    refused("LIMIT_EXCEEDED", &wren, "privacy.block", "%s", naming(&last));
    ok(&wren, "privacy.block", "{'gamertag':'Extra0'}");
    refused("LIMIT_EXCEEDED", &moss, "reviews.submit", "{'gamertag':'Last','rating':'prefer'}");
    refused("LIMIT_EXCEEDED", &moss, "reviews.submit", "{'gamertag':'Extra0','rating':'prefer'}");
    ok(&moss, "reviews.submit", "{'gamertag':'Extra0','rating':'clear'}");
    ok(&moss, "reviews.submit", "{'gamertag':'Last','rating':'prefer'}");

    expect_at(
        ok(&last, "messages.send", "{'gamertags':[%s],'text':''}", repeated("'Extra#'", ",", 100)),
        "sent", "100");
}
