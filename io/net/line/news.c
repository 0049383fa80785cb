#include "io/json/writer.h"
#include "io/net/line/state.h"
#include "io/system.h"

#include <stdlib.h>

enum {
    PROMISED_MAX = 4096,
    DATAGRAMS_MAX = 2048,
    /* From here on the game is not looking, and only the latest of each report is kept. */
    BACKLOG_COUNT = 64,
};

struct news *news_new(enum news_kind kind, uint64_t tag, line_account account)
{
    struct news *news = calloc(1, sizeof *news);
    if (!news) return NULL;
    news->kind = kind;
    news->tag = tag;
    news->account = account;
    return news;
}

void news_free(struct news *news)
{
    if (!news) return;
    secret_document_free(&news->document);
    buffer_free(&news->bytes);
    free(news);
}

bool news_reserve(struct line *line)
{
    mutex_lock(&line->mutex);
    bool has_room = line->news.promised < PROMISED_MAX;
    if (has_room) line->news.promised++;
    mutex_unlock(&line->mutex);
    return has_room;
}

static bool is_promised(const struct news *news)
{
    return news->kind == NEWS_REPLY || (news->kind == NEWS_SIGNED_IN && news->tag != 0);
}

static bool is_report(const struct news *news)
{
    return news->kind == NEWS_STANDING || news->kind == NEWS_HINT || news->kind == NEWS_REACH ||
           news->kind == NEWS_NOT_KEPT || news->kind == NEWS_RELAY_UP ||
           news->kind == NEWS_RELAY_DOWN;
}

static bool supersedes(const struct news *newer, const struct news *older)
{
    return newer->kind == older->kind && newer->tag == older->tag &&
           newer->account == older->account &&
           !json_member(newer->result, "identity") == !json_member(older->result, "identity");
}

static void drop_superseded(struct newsstand *stand, struct news *newer)
{
    stand->last = NULL;
    for (struct news **link = &stand->first; *link;) {
        struct news *older = *link;
        if (!supersedes(newer, older)) {
            stand->last = older;
            link = &older->next;
            continue;
        }
        newer->topics |= older->topics;
        *link = older->next;
        stand->count--;
        news_free(older);
    }
}

static bool stand_add(struct newsstand *stand, struct news *news)
{
    if (news->kind == NEWS_DATAGRAM) {
        if (stand->datagrams == DATAGRAMS_MAX) return false;
        stand->datagrams++;
    }
    if (is_report(news) && stand->count - stand->datagrams >= BACKLOG_COUNT)
        drop_superseded(stand, news);
    news->next = NULL;
    if (stand->last)
        stand->last->next = news;
    else
        stand->first = news;
    stand->last = news;
    stand->count++;
    atomic_store(&stand->has_any, true);
    return true;
}

void news_post(struct line *line, struct news *news)
{
    if (!news) return;
    if (news->kind == NEWS_REPLY && news_is_good(news) && !news->result)
        news_set_result(news, span_of("{}"));
    news_strip_secrets(news);

    mutex_lock(&line->mutex);
    bool is_added = stand_add(&line->news, news);
    mutex_unlock(&line->mutex);
    if (is_added)
        condition_signal(&line->news.arrived);
    else
        news_free(news);
}

bool line_has_news(const struct line *line)
{
    return atomic_load(&line->news.has_any);
}

struct news *line_take(struct line *line)
{
    if (!line_has_news(line)) return NULL;
    struct newsstand *stand = &line->news;
    mutex_lock(&line->mutex);
    struct news *news = stand->first;
    if (news) {
        stand->first = news->next;
        news->next = NULL;
        stand->count--;
        if (news->kind == NEWS_DATAGRAM) stand->datagrams--;
        if (is_promised(news)) stand->promised--;
    }
    if (!stand->first) {
        stand->last = NULL;
        atomic_store(&stand->has_any, false);
    }
    mutex_unlock(&line->mutex);
    return news;
}

void line_wait(struct line *line, int64_t timeout_ns)
{
    int64_t start_ns = clock_steady_ns();
    int64_t left_ns = timeout_ns;
    mutex_lock(&line->mutex);
    while (!line->news.first && left_ns > 0) {
        int64_t wait_ns = left_ns < LONG_WAIT_NS ? left_ns : LONG_WAIT_NS;
        condition_wait(&line->news.arrived, &line->mutex, wait_ns);
        left_ns = timeout_ns - (clock_steady_ns() - start_ns);
    }
    mutex_unlock(&line->mutex);
}

void news_copy_verdict(struct news *to, const struct news *from)
{
    to->failure = from->failure;
    to->code = from->code;
}

void news_clear_result(struct news *news)
{
    secret_document_free(&news->document);
    news->result = NULL;
}

void news_move_result(struct news *to, struct news *from)
{
    news_clear_result(to);
    to->document = from->document;
    to->result = from->result;
    from->document = (struct json_document){0};
    from->result = NULL;
}

void news_set_result(struct news *news, struct span text)
{
    news_clear_result(news);
    playlog_error error;
    if (server_json_parse(text, &news->document, &error) == PLAYLOG_OK)
        news->result = news->document.root;
    else
        news->failure = error;
}

static bool is_secret(const struct json *member)
{
    return span_equal(member->name, span_of("token")) ||
           span_equal(member->name, span_of("refreshToken")) ||
           span_equal(member->name, span_of("ticket"));
}

void news_strip_secrets(struct news *news)
{
    const struct json *member = news->result ? news->result->first : NULL;
    while (member && !is_secret(member))
        member = member->next;
    if (!member) return;

    /* Written anew, as the document keeps its source. */
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    for (member = news->result->first; member; member = member->next) {
        if (!is_secret(member)) json_put_value(json_key_span(&json, member->name), member);
    }
    json_end_object(&json);
    news_set_result(news, buffer_span(&text));
    if (text.failed) (void)fail_no_memory(&news->failure);
    buffer_free(&text);
}
