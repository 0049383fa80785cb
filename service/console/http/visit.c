#include "service/console/http/visit.h"

#include "io/json/number.h"
#include "io/system.h"
#include "service/console/state.h"

#include <event2/buffer.h>
#include <stdio.h>
#include <stdlib.h>

/* No page has a script, and none may be framed, embedded or kept. */
static const char *const guard_headers[][2] = {
    {"Content-Security-Policy", "default-src 'none'; style-src 'self'; img-src 'self'; "
                                "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

void visit_begin(struct visit *visit, struct console *console, struct evhttp_request *request)
{
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(request);
    const char *path = evhttp_uri_get_path(uri);
    const char *query = evhttp_uri_get_query(uri);
    *visit = (struct visit){console, request, path ? path : "",
                            evhttp_request_get_command(request) == EVHTTP_REQ_POST,
                            .now = clock_read_shifted().wall};
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    const char *form = evbuffer_add(body, "", 1) == 0 ? (char *)evbuffer_pullup(body, -1) : NULL;
    visit->is_malformed |= evhttp_parse_query_str(query ? query : "", &visit->query) != 0;
    visit->is_malformed |= evhttp_parse_query_str(form ? form : "", &visit->form) != 0;
    /* libevent would cut a value short there. */
    visit->is_malformed |= !form || strstr(form, "%00") || (query && strstr(query, "%00"));
}

bool visit_choose_title(struct visit *visit)
{
    struct follower *follower = &visit->console->follower;
    const char *id = query_text(visit, "title");
    visit->state = &follower->executor.state;
    visit->tables = executor_tables(&follower->executor);
    visit->title = *id ? executor_find_title(&follower->executor, span_of(id))
                       : FIND_ROW(visit->tables, title, .number = 1);
    if (!visit->title) return !*id;
    visit->progress = service_title(visit->state->service, visit->title->number);
    visit->index = console_index_title(&follower->index, visit->title->number);
    return true;
}

static void send_answer(struct visit *visit, enum console_status status)
{
    struct evbuffer *body = evhttp_request_get_output_buffer(visit->request);
    if (visit->out.failed ||
        (visit->out.size > 0 && evbuffer_add(body, visit->out.data, visit->out.size) != 0))
        status = STATUS_FAILED;
    for (size_t i = 0; i < COUNT_OF(guard_headers); i++)
        add_header(visit, guard_headers[i][0], guard_headers[i][1]);
    add_header(visit, "Content-Type", visit->type ? visit->type : "text/html; charset=utf-8");
    if (!evhttp_find_header(evhttp_request_get_output_headers(visit->request), "Cache-Control"))
        add_header(visit, "Cache-Control", "no-store");
    evhttp_send_reply(visit->request, (int)status, NULL, NULL);
}

void visit_end(struct visit *visit, enum console_status status)
{
    if (status != STATUS_LATER) {
        /* The form may have had a password. */
        struct evbuffer *body = evhttp_request_get_input_buffer(visit->request);
        memory_wipe(evbuffer_pullup(body, -1), evbuffer_get_length(body));
        send_answer(visit, status);
    }
    for (struct evkeyval *it = visit->form.tqh_first; it; it = it->next.tqe_next)
        memory_wipe(it->value, strlen(it->value));
    evhttp_clear_headers(&visit->query);
    evhttp_clear_headers(&visit->form);
    for (uint32_t i = 0; i < visit->texts.count; i++)
        free(visit->texts.items[i]);
    free(visit->texts.items);
    buffer_free(&visit->out);
}

static const char *value_in(const struct evkeyvalq *pairs, const char *name)
{
    const char *value = evhttp_find_header(pairs, name);
    return value ? value : "";
}

const char *query_text(const struct visit *visit, const char *name)
{
    return value_in(&visit->query, name);
}

const char *form_text(const struct visit *visit, const char *name)
{
    return value_in(&visit->form, name);
}

const char *header_text(const struct visit *visit, const char *name)
{
    return value_in(evhttp_request_get_input_headers(visit->request), name);
}

int64_t query_number(const struct visit *visit, const char *name, int64_t otherwise)
{
    const char *text = query_text(visit, name);
    const char *digits = text + (*text == '-');
    int64_t number = 0;
    bool is_whole = *digits && digits[strspn(digits, "0123456789")] == '\0';
    return is_whole && number_to_int(span_of(text), &number) ? number : otherwise;
}

/* A browser takes what starts with two slashes, of either kind, for another host. */
const char *query_link(const struct visit *visit, const char *name, const char *otherwise)
{
    const char *link = query_text(visit, name);
    for (const char *it = link; *it; it++) {
        if (*it <= ' ' || *it > '~' || *it == '\\') return otherwise;
    }
    return link[0] == '/' && link[1] != '/' ? link : otherwise;
}

void add_header(struct visit *visit, const char *name, const char *value)
{
    if (evhttp_add_header(evhttp_request_get_output_headers(visit->request), name, value) != 0)
        visit->out.failed = true;
}

enum console_status redirect(struct visit *visit, const char *target)
{
    add_header(visit, "Location", target);
    return STATUS_SEE_OTHER;
}

/* Takes a text that was allocated, or NULL. */
static const char *keep(struct visit *visit, char *text)
{
    if (text && array_reserve(&visit->texts, 1)) {
        array_push(&visit->texts, text);
        return text;
    }
    free(text);
    visit->out.failed = true;
    return "";
}

const char *plain(struct visit *visit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = size >= 0 ? malloc((size_t)size + 1) : NULL;
    va_start(arguments, format);
    if (text) (void)vsnprintf(text, (size_t)size + 1, format, arguments);
    va_end(arguments);
    return keep(visit, text);
}

const char *link_plus(struct visit *visit, const char *link, const char *name, const char *value)
{
    if (!*value) return link;
    return plain(visit, "%s%c%s=%s", link, strchr(link, '?') ? '&' : '?',
                 keep(visit, evhttp_encode_uri(name)), keep(visit, evhttp_encode_uri(value)));
}

const char *link_with(struct visit *visit, const char *path, const char *const *pairs)
{
    const char *link = path;
    if (visit->title) link = link_plus(visit, link, "title", plain_span(visit, visit->title->id));
    for (; pairs[0]; pairs += 2)
        link = link_plus(visit, link, pairs[0], pairs[1]);
    return link;
}

const char *link_here(struct visit *visit, const char *name, const char *value)
{
    const char *link = visit->path;
    for (const struct evkeyval *it = visit->query.tqh_first; it; it = it->next.tqe_next) {
        if (strcmp(it->key, name) != 0 && strcmp(it->key, "page") != 0)
            link = link_plus(visit, link, it->key, it->value);
    }
    return link_plus(visit, link, name, value);
}
