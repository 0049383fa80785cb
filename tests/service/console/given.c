#include "tests/service/console/given.h"

#include "io/system.h"
#include "io/thread.h"

#include <inttypes.h>
#include <stdlib.h>

#define SESSION "000102030405060708090a0b0c0d0e0f"

enum {
    PAUSE_NS = 10000000,
    TRIES_MAX = 6000,
};

uint16_t console_port;

void console_start(const char *const *flags)
{
    const char *all[8] = {"--console-port", "0"};
    for (size_t i = 0; flags && flags[i]; i++)
        all[2 + i] = flags[i];
    server_start(all);
    const char *line = server_line();
    cr_assert(line && strstr(line, "console listening on http"), "%s",
              line ? line : server_errors());
    console_port = (uint16_t)strtol(strrchr(line, ':') + 1, NULL, 10);
    await_text(&(struct visitor){.has_tls = strstr(line, "https:")}, "/sign-in", "Password");
}

void console_enter(void)
{
    service_enter();
    write_text(
        "title/GamerServices/Achievements.json",
        double_quoted(
            "[{'key':'win','name':'First Win','score':10},"
            "{'key':'finish','name':'Finisher','score':20},"
            "{'key':'marathon','name':'Marathon','score':50,'stat':'laps','threshold':50}]"));
    write_text("title/GamerServices/Leaderboards.json",
               double_quoted("[{'key':'score','title':'High score','keep':'best'},"
                             "{'key':'weekly','keep':'best','season':'weekly'}]"));
    admin("provision", GAME, "title");
    admin_fed(OPERATOR_PASSWORD, "operator", "mira");
    admin_fed(OPERATOR_PASSWORD, "operator", "watcher", "read-only");
    console_start(NULL);
}

static void sync_fact(const struct player *player, const char *members)
{
    static int sequence;
    playlog_ticks now = clock_read_shifted().wall;
    ok(player, "playlog.sync",
       "{'clockTicks':%" PRId64 ",'runs':[{'session':'" SESSION
       "','facts':[{'sequence':%d,'ticks':%" PRId64 ",%s}]}]}",
       now, ++sequence, now, members);
}

void sync_rating(const struct player *player, const char *board, int64_t rating)
{
    sync_fact(player, text("'board':'%s','rating':%" PRId64, board, rating));
}

void sync_award(const struct player *player, const char *key)
{
    sync_fact(player, text("'award':'%s'", key));
}

void sync_stat(const struct player *player, const char *name, int64_t value)
{
    sync_fact(player, text("'stat':'%s','kind':'sum','value':%" PRId64, name, value));
}

void fill_board(void)
{
    struct player crew[10];
    new_crew(crew, COUNT_OF(crew));
    for (size_t i = 0; i < COUNT_OF(crew); i++)
        sync_rating(&crew[i], "score", 1000 + 10 * (int64_t)i);
}

void report_player(const struct player *from, const struct player *about, const char *words)
{
    ok(from, "playlog.reportPlayer", "{'gamertag':'%s','kind':'cheating','text':'%s'}",
       about->gamertag, words);
}

void send_crash(const struct player *from, const char *id, const char *mark,
                const char *description, const char *bundle)
{
    struct buffer label = {0};
    struct buffer data = {0};
    struct json_writer json = json_writer_of(&label, JSON_COMPACT);
    json_put_text(&json,
                  double_quoted(text(
                      "{'gameVersion':'1.1','ending':'crashed','lastMark':'%s','description':'%s'}",
                      mark, description)));
    json = json_writer_of(&data, JSON_COMPACT);
    json_put_base64(&json, span_of(bundle));
    ok(from, "playlog.upload",
       "{'upload':'%s','kind':'report','size':%zu,'subject':'s','label':%.*s,'gamertags':[]}", id,
       strlen(bundle), SPAN_PRINT(label));
    ok(from, "playlog.uploadPiece", "{'upload':'%s','piece':0,'data':%.*s}", id, SPAN_PRINT(data));
    buffer_free(&label);
    buffer_free(&data);
}

int64_t log_position(void)
{
    return int_at(json_of(span_of(server_tool("state", "--json"))), "position");
}

static struct web_page exchange(const struct visitor *visitor, const char *method,
                                const char *target, const char *form)
{
    struct raw_connection connection;
    struct raw_response response;
    cr_assert(raw_open(&connection,
                       (struct raw_options){console_port, visitor->has_tls ? server.trust : NULL,
                                            .source = visitor->source}));
    const char *request =
        text("%s %s HTTP/1.1\r\nHost: %s\r\n%s%sContent-Length: %zu\r\n\r\n%s", method, target,
             visitor->host ? visitor->host : "localhost",
             visitor->cookie ? text("Cookie: theme=plain; %s\r\n", visitor->cookie) : "",
             visitor->headers ? visitor->headers : "", strlen(form), form);
    cr_assert(raw_send(&connection, span_of(request)) && raw_read_response(&connection, &response),
              "%s got no answer: %s", target, server_errors());
    struct web_page page = {response.status, text("%.*s", SPAN_PRINT(response.head)),
                            text("%.*s", SPAN_PRINT(response.body))};
    raw_close(&connection);
    return page;
}

struct web_page web_get(const struct visitor *visitor, const char *target)
{
    return exchange(visitor, "GET", target, "");
}

struct web_page web_post(const struct visitor *visitor, const char *target, const char *form)
{
    return exchange(visitor, "POST", target,
                    visitor->token ? text("%s&token=%s", form, visitor->token) : form);
}

static const char *text_after(const char *whole, const char *start, const char *ends)
{
    assert_contains(whole, start);
    const char *value = strstr(whole, start) + strlen(start);
    return text("%.*s", (int)strcspn(value, ends), value);
}

struct visitor web_sign_in(struct visitor visitor, const char *name)
{
    struct web_page answer =
        web_post(&visitor, "/sign-in", text("name=%s&password=a+long+passphrase", name));
    cr_assert_eq(answer.status, 303, "%s", answer.body);
    visitor.cookie = text_after(answer.head, "Set-Cookie: ", ";");
    visitor.token = text_after(web_get(&visitor, "/log").body, "name='token' value='", "'");
    return visitor;
}

/* Each run of tags and spaces becomes one space. */
static const char *without_markup(const char *html)
{
    struct buffer out = {0};
    for (bool is_in_tag = false; *html; html++) {
        is_in_tag |= *html == '<';
        bool is_space = is_in_tag || *html == ' ' || *html == '\n';
        if (!is_space || (out.size > 0 && out.data[out.size - 1] != ' '))
            put_byte(&out, is_space ? ' ' : (uint8_t)*html);
        is_in_tag &= *html != '>';
    }
    const char *kept = text("%.*s", SPAN_PRINT(out));
    buffer_free(&out);
    return kept;
}

const char *await_text(const struct visitor *visitor, const char *target, const char *part)
{
    for (int tries = 0;; tries++, thread_pause(PAUSE_NS)) {
        struct web_page page = web_get(visitor, target);
        const char *words = without_markup(page.body);
        if (page.status == 200 && strstr(words, part)) return words;
        cr_assert((page.status == 200 || page.status == 503) && tries < TRIES_MAX,
                  "%s gave %d, and no \"%s\": %s", target, page.status, part, words);
    }
}

int player_number(const struct visitor *visitor, const struct player *player)
{
    const char *page = web_get(visitor, text("/players?q=%s", player->id)).body;
    return (int)strtol(text_after(page, "&#38;id=", "'"), NULL, 10);
}
