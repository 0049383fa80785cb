#include "tests/service/operations/given.h"

COMPANY_SUITE(service_envelope);

#define HELLO "{'v':1,'id':'a','game':'regatta','op':'hello','args':{}}"

static void expect_answer(const char *body, const char *code, const char *id)
{
    struct reply reply = post(span_of(double_quoted(body)));
    cr_expect(strcmp(reply.code, code) == 0 && strcmp(reply.id, id) == 0,
              "%.300s gave %s for \"%s\", not %s for \"%s\"", body, reply.code, reply.id, code, id);
}

static void expect_each_nameless(const char *code, const char *const *bodies)
{
    for (; *bodies; bodies++)
        expect_answer(*bodies, code, "");
}

static const char *hello_holding(const char *value)
{
    return text("{'v':1,'id':'a','game':'regatta','op':'hello','args':{'x':%s}}", value);
}

/* The envelope and its arguments are two containers more. */
static const char *nested(size_t depth, const char *inside)
{
    return text("%s%s%s", repeated("[", "", depth), inside, repeated("]", "", depth));
}

Test(service_envelope, hello_needs_no_title_and_advertises_only_what_works)
{
    const struct json *hello = ok(&(struct player){.game = "nowhere"}, "hello", "{'any':1}");
    cr_expect_eq(json_count(hello), 3);
    expect_has(hello, "", "{'version':1,'maxMessageBytes':65536}");
    const char *advertised = text(" %s ", each_at(hello, "capabilities", ""));
    const char *const *working =
        WORDS("identity", "authentication", "session-refresh", "heartbeat", "policy-refresh",
              "friend-voice", "title-version", "request-outcomes", "game-defaults", "gamer-zone",
              "privacy", "friends", "friend-requests", "presence", "presence-status", "messages",
              "player-reviews", "achievements", "assets", "files", "leaderboard-reads",
              "leaderboard-list", "local-leaderboard-commit", "leaderboard-epoch-abort",
              "ranked-arbitration", "session-directory", "session-removal", "session-add-members",
              "host-migration", "session-invitations", "join-friend", "parties", "events",
              "relay-tickets", "relay", "avatars", "avatar-catalog-packs", "playlog-reads");
    for (; *working; working++)
        assert_contains(advertised, text(" %s ", *working));
    cr_expect(!strstr(advertised, "qos") && !strstr(advertised, "guests"), "%s", advertised);
}

Test(service_envelope, guests_and_qos_are_unknown_operations)
{
    const char *const *names =
        WORDS("guests.open", "guests.close", "sessions.createGuests", "sessions.findGuests",
              "sessions.joinGuests", "sessions.joinInvitedGuests", "sessions.getGuests",
              "sessions.touchGuests", "sessions.updateGuests", "sessions.leaveGuests",
              "sessions.removeGuests", "sessions.addMembersGuests", "sessions.relayTicketGuests",
              "sessions.findQosGuests", "sessions.qosHostTicketGuests", "sessions.findQos",
              "sessions.qosTicket", "sessions.qosHostTicket");
    for (; *names; names++)
        refused("UNKNOWN_OPERATION", &pell, *names, "{}");
}

Test(service_envelope, json_has_limits_of_depth_and_width)
{
    expect_answer(hello_holding(nested(14, "1")), "OK", "a");
    expect_answer(hello_holding(nested(15, "")), "OK", "a");
    expect_answer(hello_holding(text("[%s]", repeated("#", ",", 256))), "OK", "a");
    expect_answer(hello_holding(text("{%s}", repeated("'k#':0", ",", 256))), "OK", "a");
    expect_each_nameless("LIMIT_EXCEEDED",
                         WORDS("", hello_holding(nested(15, "1")), hello_holding(nested(16, "")),
                               hello_holding(text("[%s]", repeated("#", ",", 257))),
                               hello_holding(text("{%s}", repeated("'k#':0", ",", 257)))));
}

Test(service_envelope, the_earliest_fault_in_the_json_wins)
{
    expect_answer(text("[%s,oops]", nested(20, "1")), "LIMIT_EXCEEDED", "");
    expect_answer(text("[oops,%s]", nested(20, "1")), "MALFORMED_MESSAGE", "");
    expect_answer(text("{'a':%s,'a':1}", nested(20, "1")), "LIMIT_EXCEEDED", "");
    expect_answer(text("{'a':1,'a':%s}", nested(20, "1")), "MALFORMED_MESSAGE", "");
    expect_answer(text("[[{'a':1,'a':[]}],%s]", repeated("#", ",", 256)), "MALFORMED_MESSAGE", "");
    expect_answer(text("[%s,{'a':1,'a':1}]", repeated("{'a':[]}", ",", 256)), "LIMIT_EXCEEDED", "");
}

Test(service_envelope, what_is_not_a_well_formed_envelope_is_malformed)
{
    expect_each_nameless(
        "MALFORMED_MESSAGE",
        WORDS(" ", "{", text("%sx", HELLO), repeated(HELLO, "", 2), hello_holding("01"),
              hello_holding("[1,]"), hello_holding("nan"), hello_holding("'\xff'"),
              hello_holding("'\xc0\xaf'"), hello_holding("'\\ud800'"), hello_holding("'\n'"),
              hello_holding("[{'k':1,'k':1}]"), hello_holding("{'k':1,'\\u006b':1}"), "[]", "1",
              "null", "{}", without(HELLO, "v"), changed(HELLO, "{'v':'1'}"),
              changed(HELLO, "{'v':1.0}"), changed(HELLO, "{'extra':1}"),
              changed(HELLO, "{'v':2,'extra':1}")));
    expect_answer(" \r\n\t" HELLO "\n", "OK", "a");
}

Test(service_envelope, the_version_is_checked_before_the_other_fields)
{
    expect_each_nameless("UNSUPPORTED_VERSION", WORDS("{'v':2}", "{'v':0}", "{'v':-1,'id':7}",
                                                      changed(HELLO, "{'v':4294967297}")));
}

Test(service_envelope, an_ill_formed_field_is_refused_with_no_id)
{
    for (const char *const *name = WORDS("id", "game", "op", "args"); *name; name++) {
        expect_answer(without(HELLO, *name), "INVALID_ARGUMENT", "");
        const char *const *value =
            WORDS("''", "'a b'", "'a\\u0000'", "'é'", "1", "null", "[]", text("'%s'", filler(65)));
        for (; *value; value++)
            expect_answer(changed(HELLO, text("{'%s':%s}", *name, *value)), "INVALID_ARGUMENT", "");
    }
    const char *const *change =
        WORDS("{'token':null}", "{'token':1}", text("{'token':'%s'}", filler(129)),
              "{'token':'\\u0000'}", "{'titleVersion':1}", "{'titleVersion':''}",
              "{'titleVersion':'1.'}", "{'titleVersion':'1..2'}", "{'titleVersion':'1.2.3.4.5'}",
              "{'titleVersion':'1234567890'}", "{'titleVersion':'v1'}",
              "{'titleVersion':'123456789.123456789.123456789.123'}", "{'op':'nothing','args':1}");
    for (; *change; change++)
        expect_answer(changed(HELLO, *change), "INVALID_ARGUMENT", "");

    expect_answer(changed(HELLO, text("{'id':'%s','token':'%s','titleVersion':'%s'}", filler(64),
                                      filler(128), "123456789.123456789.123456789.12")),
                  "OK", filler(64));
    expect_answer(changed(HELLO, "{'id':'A-z_0.9'}"), "OK", "A-z_0.9");
}

Test(service_envelope, operation_title_version_token_and_arguments_are_checked_in_that_order)
{
    admin("title-minimum-version", GAME, "2");
    const struct {
        const char *change;
        const char *code;
    } steps[] = {
        {"{'op':'Friends.add','game':'Regatta'}", "UNKNOWN_OPERATION"},
        {"{'op':'friends.add'}", "UNKNOWN_TITLE"},
        {"{'game':'regatta'}", "UPDATE_REQUIRED"},
        {"{'titleVersion':'2'}", "INVALID_ARGUMENT"},
        {"{'token':''}", "UNAUTHENTICATED"},
        {text("{'token':'%.63s'}", pell.token), "UNAUTHENTICATED"},
        {text("{'token':'%s0'}", pell.token), "UNAUTHENTICATED"},
        {text("{'token':'%s'}", pell.refresh_token), "UNAUTHENTICATED"},
        {text("{'token':'%s'}", pell.token), "INVALID_ARGUMENT"},
    };
    const char *request = HELLO;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        request = changed(request, steps[i].change);
        expect_answer(request, steps[i].code, "a");
    }
}

Test(service_envelope, title_versions_compare_group_by_group)
{
    expect_text(admin("title-minimum-version", GAME, "1.10.0"), "");
    for (const char *const *old = WORDS("1", "1.9", "1.9.99.99", "0.99"); *old; old++) {
        pell.title_version = *old;
        refused("UPDATE_REQUIRED", &pell, "auth.ping", "{}");
    }
    for (const char *const *new = WORDS("1.10", "01.010", "1.10.0.1", "2"); *new; new ++) {
        pell.title_version = *new;
        ok(&pell, "auth.ping", "{}");
    }
    ok(&stranger, "hello", "{}");
    refused("UPDATE_REQUIRED", &stranger, "auth.login", "%s", credentials_of(&pell));
    admin("title-minimum-version", GAME, "");
    ok(&stranger, "auth.login", "%s", credentials_of(&pell));
}
