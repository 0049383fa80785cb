/* The server's core: requests from a client that is signed in, and a store that may hold anything.
 */
#include "fuzz/server/box_audit.h"
#include "fuzz/targets/targets.h"
#include "io/log/memory.h"
#include "projections/image.h"
#include "service/executor/replay.h"

#include <stdlib.h>

static playlog_error error;

/* In a body, `$` and a letter stand for the newest value that a response had under this name. */
static const struct {
    char letter;
    const char *name;
} placeholders[] = {
    {'a', NULL},      {'b', NULL}, /* These are the tokens of Ada and Bob. */
    {'t', "token"},   {'r', "refreshToken"}, {'u', "userId"}, {'e', "gameplay"},
    {'s', "session"}, {'m', "machine"},      {'i', "invite"}, {'n', "message"},
    {'p', "id"},      {'x', "signIn"},       {'c', "codes"},
};

struct dialogue {
    struct server_box box;
    char values[COUNT_OF(placeholders)][PROTOCOL_HASH_DIGITS + 1];
};

/* An array's items go by the array's name. */
static void learn(struct dialogue *dialogue, const struct json *container)
{
    for (const struct json *it = json_first(container); it; it = json_next(it)) {
        struct span name = json_name(json_is(container, JSON_ARRAY) ? container : it);
        learn(dialogue, it);
        if (!json_is(it, JSON_STRING) || json_text(it).size == 0 ||
            json_text(it).size > PROTOCOL_HASH_DIGITS)
            continue;
        for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
            if (placeholders[i].name && span_equal(name, span_of(placeholders[i].name)))
                memcpy(dialogue->values[i], json_text(it).data, json_text(it).size + 1);
        }
    }
}

static void substitute(const struct dialogue *dialogue, struct span line, struct buffer *body)
{
    for (size_t at = 0; at < line.size; at++) {
        const char *value = NULL;
        bool is_marked = line.data[at] == '$' && at + 1 < line.size;
        for (size_t i = 0; is_marked && i < COUNT_OF(placeholders); i++) {
            if (line.data[at + 1] == placeholders[i].letter) value = dialogue->values[i];
        }
        if (value) {
            put_bytes(body, value, strlen(value));
            at++;
        } else {
            put_byte(body, (uint8_t)line.data[at]);
        }
    }
}

static enum wire_code send_line(struct dialogue *dialogue, struct span line)
{
    struct server_request request = {.kind = REQUEST_CONTROL};
    struct json_document answer;
    substitute(dialogue, line, &request.body);
    box_serve(&dialogue->box, &request, NULL, NULL);
    require(request.code != CODE_INTERNAL_ERROR);
    require(wire_parse(buffer_span(&request.response), &answer) == CODE_OK);
    require(json_is(json_member(answer.root, "result"), JSON_OBJECT));
    learn(dialogue, json_member(answer.root, "result"));
    json_document_free(&answer);
    server_request_free(&request);
    return request.code;
}

/* Returns how many were refused. */
static uint32_t send_lines(struct dialogue *dialogue, struct span lines)
{
    uint32_t refused = 0;
    for (struct reader rest = reader_of(lines); rest.left > 0;) {
        size_t end = span_find(reader_rest(&rest), span_of("\n"));
        refused += send_line(dialogue, get_bytes(&rest, end < rest.left ? end : rest.left)) != 0;
        get_bytes(&rest, 1);
    }
    return refused;
}

static void command(struct server_box *box, const char *operation, const char *arguments)
{
    struct buffer text = {0};
    put_quoted(&text, arguments);
    require(box_command(box, (struct box_command){operation, "g", .arguments = text.data}) ==
            CODE_OK);
    buffer_free(&text);
}

static void sign_in(struct dialogue *dialogue, const char *name, size_t placeholder)
{
    struct id id;
    struct buffer line = {0};
    require(box_add_account(&dialogue->box, name, name, "password", &id) == CODE_OK);
    put_quoted(&line, "{'v':1,'game':'g','op':'auth.login','id':'");
    put_quoted(&line, name);
    put_quoted(&line, "','args':{'password':'password','username':'");
    put_quoted(&line, name);
    put_quoted(&line, "'}}");
    require(send_line(dialogue, buffer_span(&line)) == CODE_OK);
    buffer_rewind(&line, 0);
    substitute(dialogue, span_of("$t"), &line);
    struct reader token = reader_of(buffer_span(&line));
    get_copy(&token, dialogue->values[placeholder], PROTOCOL_HASH_DIGITS);
    buffer_free(&line);
}

static void open_dialogue(struct dialogue *dialogue)
{
    struct log *log = NULL;
    struct server_box *box = &dialogue->box;
    *dialogue = (struct dialogue){0};
    require(log_open_memory("server", 0, &log, &error) == PLAYLOG_OK);
    require(box_open(box, log) == PLAYLOG_OK);
    command(box, "admin.title", "{'id':'g','name':'G'}");
    command(box, "admin.achievement",
            "{'key':'k','name':'K','description':'','howToEarn':'','score':5}");
    command(box, "admin.leaderboard",
            "{'key':'k','mode':0,'ascending':true,'aggregation':'best','arbitrated':false,"
            "'columns':{'a':'int32','b':'string','c':'single','d':'stream','e':'datetime'}}");
    command(box, "admin.leaderboard",
            "{'key':'k','mode':1,'ascending':false,'aggregation':'latest','arbitrated':true,"
            "'columns':{}}");
    command(box, "admin.sign-up", "{'policy':'open'}");
    command(box, "admin.bar-name", "{'name':'rude'}");
    sign_in(dialogue, "Ada", 0);
    sign_in(dialogue, "Bob", 1);
}

static void run_requests(struct span input)
{
    struct dialogue dialogue;
    open_dialogue(&dialogue);
    send_lines(&dialogue, input);
    require(box_audit(&dialogue.box) == NULL);
    box_close(&dialogue.box);
}

#define ASK(id, who, operation, arguments)                                                         \
    "{'v':1,'id':'" #id "','game':'g','token':'$" #who "','op':'" operation "','args':{" arguments \
    "}}\n"
#define SETTINGS                                                  \
    "'maxGamers':4,'privateSlots':1,'allowJoinInProgress':false," \
    "'properties':[1,null,null,null,null,null,null,null]"
#define SESSION "00112233445566778899aabbccddeeff"
#define OTHER_ID "ffeeddccbbaa99887766554433221100"
#define TICKS "639355968000000000"

/* Every kind of argument that the wire has is in one of these, but for a studio's token. */
/* clang-format off */
static const char *const sample_lines[] = {
    ASK(1, a, "friends.add", "'gamertag':'Bob'"),
    ASK(2, b, "friends.accept", "'gamertag':'Ada'"),
    ASK(3, a, "presence.set", "'mode':1,'text':'\\u00e9'"),
    ASK(4, b, "friends.list", ""),
    ASK(5, a, "messages.send", "'gamertags':['Bob'],'text':'Hi'"),
    ASK(6, b, "messages.list", "'start':0,'limit':5"),
    ASK(7, b, "messages.read", "'message':'$n'"),
    ASK(8, a, "profile.setGameDefaults", "'gameDefaults':{'autoAim':true,'primaryColor':'#00ff00'}"),
    ASK(9, a, "achievements.award", "'key':'k'"),
    ASK(10, a, "parties.invite", "'gamertag':'Bob'"),
    ASK(11, b, "parties.accept", "'party':'$p'"),
    ASK(12, a, "sessions.create", "'kind':'ranked','participants':['$a']," SETTINGS),
    ASK(13, a, "invites.send", "'session':'$s','gamertag':'Bob'"),
    ASK(14, b, "invites.accept", "'invite':'$i'"),
    ASK(15, b, "sessions.joinInvited", "'session':'$s','invite':'$i','participants':['$b']"),
    ASK(16, a, "sessions.relayTicket", "'session':'$s','participants':['$a']"),
    ASK(17, a, "sessions.update", "'session':'$s','revision':2,'state':'playing'," SETTINGS),
    ASK(18, b, "leaderboards.game.begin", "'kind':'local','participants':['$a','$b']"),
    ASK(19, b, "leaderboards.game.commit",
        "'gameplay':'$e','arbitration':{'session':'$s','revision':3},'entries':["
        "{'userId':'$u','key':'k','mode':1,'rating':-1,'columns':{}},"
        "{'userId':'$u','key':'k','mode':0,'rating':7,'columns':{'a':{'type':'int32','value':1},"
        "'b':{'type':'string','value':'x'},'c':{'type':'single','value':1.5},"
        "'d':{'type':'stream','value':'0a'},'e':{'type':'datetime','value':9}}}]"),
    ASK(20, a, "leaderboards.read", "'key':'k','mode':0,'start':0,'size':5,'pivot':'Bob','gamers':['Bob']"),
    ASK(21, a, "avatars.get", "'userIds':['$u'],'formats':[1]"),
    ASK(22, a, "sessions.remove", "'session':'$s','machine':'$m'"),
    ASK(23, a, "reviews.submit", "'gamertag':'Bob','rating':'avoid'"),
    ASK(24, a, "privacy.block", "'gamertag':'Bob'"),
    ASK(25, a, "playlog.sync",
        "'clockTicks':" TICKS ",'runs':[{'session':'" SESSION "','facts':["
        "{'sequence':1,'ticks':" TICKS ",'award':'k'},"
        "{'sequence':2,'ticks':" TICKS ",'dated':true,'stat':'laps','kind':'sum','value':3},"
        "{'sequence':3,'ticks':" TICKS ",'board':'k','mode':0,'rating':5,"
        "'columns':{'a':{'type':'int32','value':1}}},"
        "{'sequence':4,'ticks':" TICKS ",'match':'$s','revision':3,'entries':["
        "{'userId':'$u','key':'k','mode':1,'rating':-1,'columns':{}}]}]}]"),
    ASK(26, a, "playlog.sync",
        "'after':{'session':'" SESSION "','sequence':4},'clockTicks':" TICKS ","
        "'lastTicks':" TICKS ",'lastOffset':-5,'revision':1,'runs':[]"),
    ASK(27, a, "playlog.progress", "'start':0"),
    ASK(28, a, "playlog.achievements", "'start':0"),
    ASK(29, a, "playlog.boards", "'start':0"),
    ASK(30, a, "playlog.board", "'key':'k','mode':0,'start':0,'size':5,'friends':true,'seasonsAgo':0"),
    ASK(31, b, "auth.refresh", "'refreshToken':'$r'"),
    ASK(32, t, "playlog.checkSignUp", "'gamertag':'Cy'"),
    ASK(33, t, "playlog.signUp", "'machineKey':'" SESSION SESSION "','gamertag':'Cy'"),
    ASK(34, t, "playlog.resume", "'machineKey':'" SESSION SESSION "'"),
    ASK(35, t, "playlog.setGamertag", "'gamertag':'Di'"),
    ASK(36, t, "playlog.setLogin", "'username':'di','newPassword':'password'"),
    ASK(37, t, "playlog.makeRecoveryCodes", "'password':'password'"),
    ASK(38, t, "playlog.makeLinkCode", ""),
    ASK(39, t, "playlog.redeemCode", "'machineKey':'" SESSION OTHER_ID "','code':'$c'"),
    ASK(40, t, "playlog.account", ""),
    ASK(41, t, "playlog.endSignIn", "'signIn':'$x'"),
    ASK(42, a, "playlog.export", "'start':0"),
    ASK(43, t, "playlog.deleteAccount", "'password':'password'"),
};
/* clang-format on */

static void put_requests(struct buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(sample_lines); i++)
        put_quoted(out, sample_lines[i]);
}

const struct fuzz_target requests_target = {"requests", run_requests, put_requests};

/* Rules that start late run on whatever state the fold has made of the events before. */
static void replay_from(struct log *log, uint64_t first)
{
    struct history history = {.log = log};
    struct replay_report report;
    replay_requests(&history, first, LOG_END, &report, &error);
    replay_report_free(&report);
}

static void examine_image(struct span image)
{
    struct state state = {0};
    if (image_decode(image, &state) == PLAYLOG_OK) {
        examine_state(&state);
        if (state.service && service_title(state.service, 1) && service_choose_title(&state, 1))
            examine_state(&state);
    }
    state_free(&state);
}

/* Takes the log. A server starts on it, and an operator walks most of its rows. */
static void serve_store(struct log *log)
{
    static const struct box_command commands[] = {
        {"admin.forget", "g", .arguments = "{\"gamertag\":\"Ada\"}"},
        {"admin.inspect-online", .title = "g"},
        {"admin.reset-online", .title = "g"},
    };
    struct server_box box;
    if (box_open(&box, log) == PLAYLOG_OK) {
        struct server_request statistics = {.kind = REQUEST_STATISTICS};
        box_serve(&box, &statistics, NULL, NULL);
        server_request_free(&statistics);
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            box_command(&box, commands[i]);
    }
    box_close(&box);
}

/* The input is an image, and then commits with their names. */
static void run_served(struct span input)
{
    struct log *log = NULL;
    struct reader reader = reader_of(input);
    examine_image(get_span(&reader));
    require(log_open_memory("served", 0, &log, &error) == PLAYLOG_OK);
    ARRAY(uint64_t) starts = {0};
    for (struct commit commit = {0}; commit_get_body(get_span(&reader), &commit);) {
        struct log_head head;
        require(log_read_head(log, &head, &error) == PLAYLOG_OK);
        if (array_reserve(&starts, 1)) array_push(&starts, head.position + 1);
        commit.names = get_span(&reader);
        log_copy(log, &commit, 1, &error);
    }
    for (uint32_t i = 0; i < starts.count; i += 1 + starts.count / 6)
        replay_from(log, starts.items[i]);
    free(starts.items);
    serve_store(log);
}

static void put_served(struct buffer *out)
{
    struct dialogue dialogue;
    struct buffer bytes = {0};
    open_dialogue(&dialogue);
    put_requests(&bytes);
    require(send_lines(&dialogue, buffer_span(&bytes)) == 0);

    buffer_rewind(&bytes, 0);
    require(image_encode(&dialogue.box.dispatcher.executor.state, &bytes));
    put_span(out, buffer_span(&bytes));
    struct scan scan = scan_after(dialogue.box.log, 0);
    for (const struct commit *commit; scan_next(&scan, &commit, &error) == PLAYLOG_OK && commit;) {
        buffer_rewind(&bytes, 0);
        commit_put_body(&bytes, commit);
        put_span(out, buffer_span(&bytes));
        put_span(out, commit->names);
    }
    scan_free(&scan);
    buffer_free(&bytes);
    box_close(&dialogue.box);
}

const struct fuzz_target served_target = {"served", run_served, put_served};
