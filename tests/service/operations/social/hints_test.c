#include "tests/service/operations/given.h"

static struct player herald;
static struct raw_connection to_pell, to_wren, to_moss;

static void enter(void)
{
    company_enter();
    herald = new_player("Herald");
    to_pell = open_events(&pell);
    to_wren = open_events(&wren);
    to_moss = open_events(&moss);
}

SERVICE_SUITE_FROM(service_hints, enter);

#define expect_hint(channel, topic) \
    expect_at(read_json_message(channel), "", "{'v':1,'topics':['%s']}", (topic))

/* Hints keep their order, so two known ones that come next show that none was before them. */
static void expect_silence(struct raw_connection *channel, const struct player *owner)
{
    ok(&herald, "friends.remove", "%s", naming(owner));
    expect_hint(channel, "friends");
    write_to(&herald, owner, "");
    expect_hint(channel, "messages");
}

static void expect_no_more(void)
{
    expect_silence(&to_pell, &pell);
    expect_silence(&to_wren, &wren);
    expect_silence(&to_moss, &moss);
}

static void befriend_with_hints(const struct player *other, struct raw_connection *channel)
{
    befriend(&pell, other);
    expect_hint(channel, "friends");
    expect_hint(&to_pell, "friends");
}

Test(service_hints, each_change_of_friendship_tells_the_other_even_if_it_changed_nothing)
{
    ok(&wren, "friends.add", "%s", naming(&pell));
    expect_hint(&to_pell, "friends");
    const char *const *name =
        WORDS("friends.accept", "friends.add", "friends.remove", "friends.remove", "privacy.block");
    for (; *name; name++) {
        ok(&pell, *name, "%s", naming(&wren));
        expect_hint(&to_wren, "friends");
    }
    ok(&pell, "privacy.block", "%s", naming(&wren));
    ok(&pell, "privacy.unblock", "%s", naming(&wren));
    expect_no_more();
}

Test(service_hints, a_message_tells_every_channel_of_each_recipient_in_any_title)
{
    struct player elsewhere = in_other_game(&wren);
    struct raw_connection second = open_events(&elsewhere);
    ok(&pell, "messages.send", "{'gamertags':['Wren','Moss'],'text':''}");
    expect_hint(&to_wren, "messages");
    expect_hint(&second, "messages");
    expect_hint(&to_moss, "messages");
    expect_no_more();
    raw_close(&second);
}

Test(service_hints, a_refusal_or_a_replay_tells_nobody)
{
    struct player once = with_request_id(&pell, "once");
    write_to(&once, &wren, "");
    expect_hint(&to_wren, "messages");
    write_to(&once, &wren, "");
    refused("NOT_FOUND", &pell, "messages.send", "{'gamertags':['Wren','Nobody'],'text':''}");
    refused("INVALID_STATE", &pell, "friends.accept", "%s", naming(&wren));
    expect_no_more();
}

Test(service_hints, of_all_that_happens_in_a_game_only_a_new_invitation_is_told)
{
    befriend_with_hints(&moss, &to_moss);
    const char *session = host_session(&pell, "{}");
    const char *invitation = invite(&pell, session, &wren);
    expect_hint(&to_wren, "invitations");

    invite(&pell, session, &wren);
    ok(&wren, "invites.accept", "{'invite':'%s'}", invitation);
    ok(&wren, "invites.dismiss", "{'invite':'%s'}", invitation);
    ok(&moss, "invites.joinFriend", "%s", naming(&pell));
    join_session(&moss, session);
    ok(&moss, "presence.set", "{'mode':1,'text':''}");
    ok(&pell, "sessions.leave", "%s", in_session(session));
    expect_no_more();
}

Test(service_hints, a_party_tells_the_invited_and_those_whose_company_changes)
{
    befriend_with_hints(&wren, &to_wren);
    befriend_with_hints(&moss, &to_moss);
    const char *party = text(
        "{'party':'%s'}", string_at(ok(&pell, "parties.invite", "%s", naming(&wren)), "party.id"));
    expect_hint(&to_wren, "party");
    ok(&wren, "parties.accept", "%s", party);
    expect_hint(&to_pell, "party");
    ok(&pell, "parties.invite", "%s", naming(&moss));
    expect_hint(&to_moss, "party");
    ok(&moss, "parties.decline", "%s", party);
    expect_no_more();

    party = text("{'party':'%s'}",
                 string_at(ok(&moss, "parties.invite", "%s", naming(&pell)), "party.id"));
    expect_hint(&to_pell, "party");
    ok(&pell, "parties.accept", "%s", party);
    expect_hint(&to_moss, "party");
    expect_hint(&to_wren, "party");
    ok(&moss, "parties.leave", "{}");
    expect_hint(&to_pell, "party");
    expect_no_more();
}

Test(service_hints, a_channel_needs_a_live_token_of_its_title_but_no_title_version)
{
    const char *foreign = in_other_game(&pell).token;
    ok(&wren, "auth.logout", "{}");
    for (const char *const *token = WORDS(NO_SECRET, foreign, wren.token); *token; token++) {
        struct raw_connection channel = say_hello(
            EVENTS_ROUTE, text("{'v':1,'id':'hi','game':'" GAME "','token':'%s'}", *token));
        cr_expect(raw_ends_silently(&channel));
        raw_close(&channel);
    }
    admin("title-minimum-version", GAME, "9");
    raw_close(&to_pell);
    to_pell = open_events(&pell);
}
