#include "tests/io/net/given_line.h"

#include "io/system.h"
#include "io/thread.h"
#include "tests/io/net/sealed_files.h"

#include <stdlib.h>

#define PATIENCE_NS INT64_C(60000000000)

struct arrival {
    struct line *line; /* NULL once it has been given out */
    struct news *news;
};

static ARRAY(struct arrival) arrivals;
static struct line *lines[16];
struct proxy *network;

void close_line(struct line *line)
{
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i] == line) lines[i] = NULL;
    }
    for (uint32_t i = 0; i < arrivals.count; i++) {
        if (arrivals.items[i].line == line) arrivals.items[i].line = NULL;
    }
    line_close(line);
}

void lines_leave(void)
{
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        close_line(lines[i]);
    for (uint32_t i = 0; i < arrivals.count; i++)
        news_free(arrivals.items[i].news);
    free(arrivals.items);
    proxy_stop(network);
    service_leave();
}

void speed_up(int factor)
{
    cr_assert_eq(setenv("PLAYLOG_ONLINE_SPEEDUP", text("%d", factor), 1), 0);
}

struct line *line_at(const char *endpoint, const char *ca_bundle)
{
    struct configuration configuration;
    playlog_error error;
    assert_ok(
        configuration_override(endpoint, GAME, ca_bundle, "1.2", true, &configuration, &error));
    size_t place = 0;
    while (lines[place])
        cr_assert_lt(++place, COUNT_OF(lines));
    assert_ok(line_open(&configuration, &lines[place], &error));
    return lines[place];
}

struct line *direct_line(void)
{
    return line_at(text("https://127.0.0.1:%d/cna/v1", server.port), CERTIFICATE);
}

struct proxy *started_network(void)
{
    if (!network) network = proxy_start(server.port, server.trust);
    return network;
}

struct line *proxied_line(void)
{
    return line_at(text("http://127.0.0.1:%d/cna/v1", proxy_port(started_network())), NULL);
}

void await_requests(const char *part, uint32_t count)
{
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    while (proxy_count(network, part) < count) {
        cr_assert_lt(clock_steady_ns(), deadline_ns, "too few requests with %s", part);
        thread_pause(1000000);
    }
}

const char *sent_member(const char *part, uint32_t index, const char *path)
{
    const char *body = proxy_request(network, part, index);
    cr_assert(body, "request %u with %s was not sent", index, part);
    return string_at(json_of(span_of(body)), path);
}

void server_return(void)
{
    server_start_with("--port", text("%d", server.port));
}

uint64_t new_tag(void)
{
    static uint64_t last;
    return ++last;
}

static void collect(struct line *line)
{
    for (struct news *news; (news = line_take(line));) {
        if (!array_reserve(&arrivals, 1)) abort();
        array_push(&arrivals, (struct arrival){line, news});
    }
}

/* By its tag, or if that is 0 by its kind. */
static const struct news *await(struct line *line, uint64_t tag, enum news_kind kind)
{
    int64_t deadline_ns = clock_steady_ns() + PATIENCE_NS;
    for (uint32_t i = 0;; i++) {
        for (collect(line); i == arrivals.count; collect(line)) {
            int64_t left_ns = deadline_ns - clock_steady_ns();
            cr_assert_gt(left_ns, 0, "no news came of kind %d or tag %d", kind, (int)tag);
            line_wait(line, left_ns);
        }
        struct arrival *arrival = &arrivals.items[i];
        if (arrival->line != line) continue;
        if (tag ? arrival->news->tag != tag : arrival->news->kind != kind) continue;
        arrival->line = NULL;
        return arrival->news;
    }
}

const struct news *await_news(struct line *line, enum news_kind kind)
{
    return await(line, 0, kind);
}

const struct news *await_tag(struct line *line, uint64_t tag)
{
    return await(line, tag, NEWS_REPLY);
}

size_t count_news(struct line *line, enum news_kind kind)
{
    collect(line);
    size_t count = 0;
    for (uint32_t i = 0; i < arrivals.count; i++)
        count += arrivals.items[i].line == line && arrivals.items[i].news->kind == kind;
    return count;
}

const char *verdict_of(const struct news *news)
{
    if (news->failure.result != PLAYLOG_OK) return playlog_result_name(news->failure.result);
    return wire_code_words.words[news->code];
}

const struct news *try_sign_in(struct line *line, const struct player *who, uint32_t player)
{
    uint64_t tag = new_tag();
    cr_assert(line_sign_in(line, tag, player, span_of(who->username), span_of(who->password)));
    return await_tag(line, tag);
}

line_account sign_in_as(struct line *line, const struct player *who, uint32_t player)
{
    const struct news *news = try_sign_in(line, who, player);
    cr_assert_eq(news->kind, NEWS_SIGNED_IN, "%s %s", verdict_of(news), news->failure.message);
    return news->account;
}

const struct news *restore_kept(struct line *line)
{
    uint64_t tag = new_tag();
    cr_assert(line_restore(line, tag));
    return await_tag(line, tag);
}

line_account restore_one(struct line *line)
{
    restore_kept(line);
    cr_assert_eq(count_news(line, NEWS_SIGNED_IN), 1);
    return await_news(line, NEWS_SIGNED_IN)->account;
}

uint64_t submit(struct line *line, struct line_request request, const char *arguments)
{
    request.tag = new_tag();
    request.arguments = span_of(double_quoted(arguments));
    cr_assert(line_send(line, &request));
    return request.tag;
}

uint64_t send_op(struct line *line, line_account account, const char *operation,
                 const char *arguments)
{
    return submit(line, (struct line_request){.account = account, .operation = operation},
                  arguments);
}

const struct news *ask_op(struct line *line, line_account account, const char *operation,
                          const char *arguments)
{
    return await_tag(line, send_op(line, account, operation, arguments));
}

const char *credentials_path(void)
{
    return sealed_file_in(".local/share/playlog/credentials");
}

const struct json *kept_credentials(void)
{
    return json_member(json_of(span_of(read_sealed(credentials_path()))), "credentials");
}
