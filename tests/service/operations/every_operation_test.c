/* What all operations have in common, tried on each in one tour that calls them all. */
#include "tests/service/operations/given.h"

COMPANY_SUITE(service_every_operation);

enum trait {
    EXACT = 1 << 0, /* An unlisted argument is refused. */
    UNRECORDED = 1 << 1,
    TOKENLESS = 1 << 2,
    SECRET = 1 << 3, /* Its result is not kept. */
    WRITES = 1 << 4, /* It changes something, although it is unrecorded. */
};

struct operation {
    const char *name;
    uint32_t traits;
    const char *code; /* The tour's request gets this code, if not OK. */
};

#define DOES(name, traits) \
    {                      \
        name, traits, "OK" \
    }

static const struct operation operations[] = {
    DOES("hello", UNRECORDED | TOKENLESS),
    DOES("auth.login", TOKENLESS | SECRET),
    DOES("auth.refresh", TOKENLESS | SECRET),
    DOES("auth.ping", UNRECORDED | EXACT),
    DOES("auth.logout", 0),
    DOES("gamer.lookup", UNRECORDED),
    DOES("profile.get", UNRECORDED),
    DOES("profile.setGamerZone", 0),
    DOES("profile.gameDefaults", UNRECORDED | EXACT),
    DOES("profile.setGameDefaults", EXACT),
    DOES("privacy.block", EXACT),
    DOES("privacy.unblock", EXACT),
    DOES("privacy.list", UNRECORDED | EXACT),
    DOES("friends.add", 0),
    DOES("friends.accept", 0),
    DOES("friends.remove", 0),
    DOES("friends.list", UNRECORDED),
    DOES("presence.set", UNRECORDED | WRITES),
    DOES("presence.status", UNRECORDED | WRITES),
    DOES("messages.send", 0),
    DOES("messages.list", UNRECORDED),
    DOES("messages.read", 0),
    DOES("messages.delete", 0),
    DOES("reviews.submit", 0),
    DOES("playlog.reportPlayer", EXACT),
    DOES("achievements.list", UNRECORDED),
    DOES("achievements.award", 0),
    DOES("assets.read", UNRECORDED),
    DOES("leaderboards.list", UNRECORDED),
    DOES("leaderboards.definition", UNRECORDED),
    DOES("leaderboards.read", UNRECORDED),
    DOES("leaderboards.game.begin", 0),
    DOES("leaderboards.game.commit", 0),
    DOES("leaderboards.game.abort", 0),
    DOES("avatars.get", UNRECORDED),
    {"avatars.set", 0, "INVALID_ARGUMENT"},
    DOES("playlog.setAvatar", UNRECORDED | WRITES | EXACT),
    {"avatars.catalog", UNRECORDED, "NOT_FOUND"},
    {"avatars.catalogPack", UNRECORDED, "NOT_FOUND"},
    DOES("sessions.create", EXACT),
    DOES("sessions.find", UNRECORDED | EXACT),
    DOES("sessions.join", EXACT),
    DOES("sessions.joinInvited", EXACT),
    DOES("sessions.get", UNRECORDED | EXACT),
    DOES("sessions.touch", UNRECORDED | EXACT),
    DOES("sessions.update", EXACT),
    DOES("sessions.leave", EXACT),
    DOES("sessions.remove", EXACT),
    DOES("sessions.addMembers", EXACT),
    DOES("sessions.relayTicket", EXACT | SECRET),
    DOES("invites.send", EXACT),
    DOES("invites.list", UNRECORDED | EXACT),
    DOES("invites.get", UNRECORDED | EXACT),
    DOES("invites.accept", EXACT),
    DOES("invites.dismiss", EXACT),
    DOES("invites.joinFriend", EXACT),
    DOES("parties.get", UNRECORDED | EXACT),
    DOES("parties.invite", EXACT),
    DOES("parties.accept", EXACT),
    DOES("parties.decline", EXACT),
    DOES("parties.leave", EXACT),
    DOES("playlog.upload", UNRECORDED | WRITES | EXACT),
    DOES("playlog.uploadPiece", UNRECORDED | WRITES | EXACT),
    DOES("playlog.download", UNRECORDED | EXACT),
};

_Static_assert(COUNT_OF(operations) == 64, "the protocol's core, uploads and reports");

/* A stop is a request that is ready to be sent. All of its arguments are required ones. */
struct stop {
    const struct operation *operation;
    const struct player *player;
    const char *arguments;
};

/* Sends the request, among others that must change nothing, and returns its result. */
static const struct json *(*at_each_stop)(struct stop stop);
static bool is_visited[COUNT_OF(operations)];

static const struct json *visit(const struct player *player, const char *name,
                                const char *arguments)
{
    size_t i = 0;
    while (strcmp(operations[i].name, name) != 0)
        cr_assert_lt(++i, COUNT_OF(operations), "%s", name);
    is_visited[i] = true;
    return at_each_stop((struct stop){&operations[i], player, arguments});
}

static void expect_code(const char *code, struct stop stop, const char *arguments)
{
    call_expecting(HERE, code, stop.player, stop.operation->name, arguments);
}

static const struct json *make_call(struct stop stop)
{
    return call_expecting(HERE, stop.operation->code, stop.player, stop.operation->name,
                          stop.arguments);
}

static void tour_accounts(void)
{
    visit(&stranger, "hello", "{}");
    take_credentials(&pell, visit(&stranger, "auth.login", credentials_of(&pell)));
    visit(&pell, "auth.ping", "{}");
    visit(&pell, "gamer.lookup", naming(&wren));
    visit(&pell, "profile.get", naming(&wren));
    visit(&pell, "profile.setGamerZone", "{'gamerZone':'pro'}");
    visit(&pell, "profile.setGameDefaults", "{'gameDefaults':{'autoAim':true}}");
    visit(&pell, "profile.gameDefaults", "{}");
    visit(&pell, "avatars.get", text("{'userIds':['%s']}", wren.id));
    visit(&pell, "avatars.set", text("{'description':'%s'}", filler(2042)));
    visit(&pell, "playlog.setAvatar",
          text("{'flatAvatar':'%s','stamp':5}", repeated("02", "", 48)));
    visit(&pell, "avatars.catalog", "{}");
    visit(&pell, "avatars.catalogPack", "{'version':3}");
}

static void tour_company(void)
{
    visit(&pell, "privacy.block", naming(&wren));
    visit(&pell, "privacy.list", "{}");
    visit(&pell, "privacy.unblock", naming(&wren));
    visit(&pell, "friends.add", naming(&wren));
    visit(&wren, "friends.accept", naming(&pell));
    visit(&pell, "presence.set", "{'mode':3,'text':'Tacking'}");
    visit(&pell, "presence.status", "{'status':'away'}");
    visit(&wren, "friends.list", "{}");
    visit(&pell, "reviews.submit", "{'gamertag':'Wren','rating':'prefer'}");
    visit(&pell, "playlog.reportPlayer", "{'gamertag':'Wren','kind':'abuse','text':'Rude'}");

    visit(&pell, "messages.send", "{'gamertags':['Wren'],'text':'Ahoy'}");
    const struct json *inbox = visit(&wren, "messages.list", "{'start':0,'limit':1}");
    const char *message = members_at(inbox, "messages.0", "{'message':0}");
    visit(&wren, "messages.read", message);
    visit(&wren, "messages.delete", message);

    const char *party = text("{'party':'%s'}",
                             string_at(visit(&pell, "parties.invite", naming(&wren)), "party.id"));
    visit(&wren, "parties.accept", party);
    visit(&wren, "parties.get", "{}");
    visit(&wren, "parties.leave", "{}");
    visit(&wren, "parties.decline", party);
}

static void tour_progress(void)
{
    define_achievement("afloat", "{}");
    visit(&pell, "achievements.award", "{'key':'afloat'}");
    visit(&pell, "achievements.list", "{}");
    visit(&pell, "assets.read", text("{'hash':'%s','offset':0,'length':8}", import_png(GAME, 24)));

    define_board("catch", "{}");
    const char *local = text("{'kind':'local','participants':%s}", TOKENS(&pell));
    const char *gameplay = string_at(visit(&pell, "leaderboards.game.begin", local), "gameplay");
    visit(&pell, "leaderboards.game.commit", committing(gameplay, row(&pell, "catch", 7)));
    visit(&pell, "leaderboards.game.abort", text("{'gameplay':'%s'}", begin_game(&pell)));
    visit(&pell, "leaderboards.list", "{}");
    visit(&pell, "leaderboards.definition", "{'key':'catch','mode':0}");
    visit(&pell, "leaderboards.read", board_page("catch"));
}

static void tour_sessions(void)
{
    const struct json *created = visit(&pell, "sessions.create", session_settings(&pell));
    const char *session = string_at(created, "session");
    visit(&pell, "sessions.update", same_settings(created));
    visit(&wren, "sessions.find", ANY_LOBBY);
    const struct json *joined = visit(&wren, "sessions.join", entering(session, TOKENS(&wren)));
    visit(&wren, "sessions.relayTicket", entering(session, TOKENS(&wren)));
    visit(&wren, "sessions.addMembers", entering(session, TOKENS(&moss)));
    visit(&wren, "sessions.touch", in_session(session));
    visit(&moss, "sessions.get", in_session(session));
    visit(&pell, "sessions.remove", members_at(joined, "", "{'session':0,'machine':0}"));

    const char *asked =
        members_at(visit(&wren, "invites.joinFriend", naming(&pell)), "", "{'invite':0}");
    visit(&wren, "invites.dismiss", asked);
    const struct json *sent =
        visit(&pell, "invites.send", changed(naming(&wren), in_session(session)));
    const char *invitation = members_at(sent, "", "{'invite':0}");
    visit(&wren, "invites.list", "{'start':0,'limit':1}");
    visit(&wren, "invites.get", invitation);
    visit(&wren, "invites.accept", invitation);
    visit(&wren, "sessions.joinInvited", changed(entering(session, TOKENS(&wren)), invitation));
    visit(&wren, "sessions.leave", in_session(session));
}

static void tour_uploads(void)
{
    visit(&pell, "playlog.upload",
          "{'upload':'" NO_ID "','kind':'report','size':3,'subject':'s','label':'l',"
          "'gamertags':['Wren']}");
    visit(&pell, "playlog.uploadPiece", "{'upload':'" NO_ID "','piece':0,'data':'YWJj'}");
    visit(&pell, "playlog.download", "{'upload':'" NO_ID "','piece':0}");
}

static void tour(const struct json *(*visitor)(struct stop stop))
{
    at_each_stop = visitor;
    tour_accounts();
    tour_company();
    tour_progress();
    tour_sessions();
    tour_uploads();
    visit(&pell, "friends.remove", naming(&wren));
    visit(&stranger, "auth.refresh", refresh_token_of(&pell));
    visit(&wren, "auth.logout", "{}");
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        cr_expect(is_visited[i], "the tour leaves out %s", operations[i].name);
}

Test(service_every_operation, works_and_is_counted_in_the_metrics)
{
    server_start_with("--diagnostics-port", "0");
    const char *address = server_line();
    cr_assert(address);
    tour(make_call);

    struct raw_connection connection;
    struct raw_response response;
    uint16_t port = (uint16_t)int_at(json_of(span_of(strrchr(address, ':') + 1)), "");
    cr_assert(raw_open(&connection, (struct raw_options){.port = port}));
    cr_assert(raw_get(&connection, "/metrics", "", &response));
    const char *metrics = text("%.*s", SPAN_PRINT(response.body));
    raw_close(&connection);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const char *counter = text("cna_operations_total{operation=\"%s\"} ", operations[i].name);
        cr_expect(strstr(metrics, counter) && !strstr(metrics, text("%s0\n", counter)), "%s",
                  counter);
    }
}

static const struct json *try_without_each_argument(struct stop stop)
{
    const struct json *arguments = parsed(stop.arguments);
    for (const struct json *it = json_first(arguments); it; it = json_next(it)) {
        const char *name = json_name(it).data;
        const char *code = strcmp(name, "entries") == 0 ? "LIMIT_EXCEEDED" : "INVALID_ARGUMENT";
        const char *mistyped = json_kind(it) == JSON_STRING ? "1" : "'1'";
        expect_code(code, stop, without(stop.arguments, name));
        expect_code(code, stop, changed(stop.arguments, text("{'%s':null}", name)));
        expect_code(code, stop, changed(stop.arguments, text("{'%s':%s}", name, mistyped)));
        if (json_kind(it) == JSON_NUMBER)
            expect_code(
                code, stop,
                changed(stop.arguments, text("{'%s':%.*s.0}", name, SPAN_PRINT(json_text(it)))));
    }
    return make_call(stop);
}

Test(service_every_operation, refuses_a_missing_or_mistyped_argument)
{
    tour(try_without_each_argument);
}

static const struct json *try_with_an_unlisted_argument(struct stop stop)
{
    const char *more = changed(stop.arguments, "{'unlisted':1}");
    if (stop.operation->traits & EXACT)
        expect_code("INVALID_ARGUMENT", stop, more);
    else
        stop.arguments = more;
    return make_call(stop);
}

Test(service_every_operation, ignores_an_unlisted_argument_unless_it_is_exact)
{
    tour(try_with_an_unlisted_argument);
}

static const struct json *try_without_a_live_token(struct stop stop)
{
    if (!(stop.operation->traits & TOKENLESS)) {
        struct player forger = *stop.player;
        struct stop forged = {stop.operation, &forger, stop.arguments};
        forger.game = OTHER_GAME;
        expect_code("UNAUTHENTICATED", forged, stop.arguments);
        forger.game = GAME;
        forger.token = NO_SECRET;
        expect_code("UNAUTHENTICATED", forged, stop.arguments);
        forger.token = NULL;
        expect_code("INVALID_ARGUMENT", forged, stop.arguments);
    }
    return make_call(stop);
}

Test(service_every_operation, needs_a_token_of_its_title)
{
    admin("title", OTHER_GAME, "Orchard");
    tour(try_without_a_live_token);
}

static const struct json *try_twice_under_one_id(struct stop stop)
{
    static struct player moth;
    if (!moth.id) moth = new_player("Moth");
    const struct operation *operation = stop.operation;
    struct player caller = with_request_id(stop.player, operation->name);
    stop.player = &caller;
    const struct json *result = make_call(stop);

    if (operation->traits & SECRET)
        expect_code("DUPLICATE_REQUEST", stop, stop.arguments);
    else if (strcmp(operation->name, "auth.logout") == 0)
        expect_code("UNAUTHENTICATED", stop, stop.arguments);
    else if (!(operation->traits & UNRECORDED))
        expect_text(sorted_at(make_call(stop), ""), sorted_at(result, ""));

    moth.request_id = operation->name;
    const char *code = call(&moth, "parties.leave", "{}").code;
    cr_expect_str_eq(code, operation->traits & UNRECORDED ? "OK" : "DUPLICATE_REQUEST",
                     "the ID of %s gave %s", operation->name, code);
    return result;
}

Test(service_every_operation, keeps_its_request_id_unless_it_is_unrecorded)
{
    tour(try_twice_under_one_id);
}

static bool is_read(const struct operation *operation)
{
    return (operation->traits & UNRECORDED) && !(operation->traits & WRITES);
}

static const struct json *try_after_a_crash(struct stop stop)
{
    if (!is_read(stop.operation)) {
        server_kill();
        server_restart();
    }
    return make_call(stop);
}

Test(service_every_operation, builds_on_what_was_done_before_a_crash)
{
    tour(try_after_a_crash);
}

static const struct json *try_from_a_snapshot(struct stop stop)
{
    if (!is_read(stop.operation)) {
        cr_assert_gt(int_at(inspect("compact"), "snapshotPosition"), 0);
        server_restart();
    }
    return make_call(stop);
}

Test(service_every_operation, builds_on_what_a_snapshot_holds)
{
    tour(try_from_a_snapshot);
}

static const char *log_head(void)
{
    return string_at(inspect("verify"), "head");
}

static const struct json *watch_the_head(struct stop stop)
{
    const char *name = stop.operation->name;
    if (!is_read(stop.operation)) return make_call(stop);
    const char *before = log_head();
    pass_seconds(1);
    const struct json *result = make_call(stop);
    cr_expect_str_eq(log_head(), before, "%s wrote to the log", name);
    return result;
}

Test(service_every_operation, writes_nothing_if_it_is_a_read_or_a_heartbeat)
{
    tour(watch_the_head);
}
