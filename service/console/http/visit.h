/* A visit is one request to the console, with its answer. */
#ifndef SERVICE_CONSOLE_HTTP_VISIT_H
#define SERVICE_CONSOLE_HTTP_VISIT_H

#include "engine/text/html.h"
#include "projections/service/service.h"

#include <event2/http.h>
#include <event2/keyvalq_struct.h>

enum console_status {
    STATUS_LATER = 0, /* A job has the request, and answers it. */
    STATUS_OK = 200,
    STATUS_SEE_OTHER = 303,
    STATUS_BAD_REQUEST = 400,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_CONFLICT = 409,
    STATUS_MISDIRECTED = 421,
    STATUS_TOO_MANY = 429,
    STATUS_FAILED = 500,
    STATUS_UNAVAILABLE = 503,
};

struct visit {
    struct console *console;
    struct evhttp_request *request;
    const char *path;
    bool is_post;
    bool is_malformed;
    struct evkeyvalq query;
    struct evkeyvalq form;
    playlog_ticks now;

    /* These are set once an operator is known. */
    struct console_session *session;
    bool may_act;
    struct state *state;
    struct tables *tables;
    /* These three are NULL while the store has no title. */
    const struct title_event *title;
    struct state *progress;
    const struct title_index *index;

    struct buffer out;
    const char *type; /* It is the answer's media type, or NULL for HTML. */
    ARRAY(char *) texts;
};

/* Reads a request's query and form. The visit must not move afterwards. */
void visit_begin(struct visit *visit, struct console *console, struct evhttp_request *request);

/* Points the visit at the follower's state. Returns false if the query's title does not exist. */
bool visit_choose_title(struct visit *visit);

/* Sends `out` with this status, unless that is STATUS_LATER, and frees the visit. */
void visit_end(struct visit *visit, enum console_status status);

/* These return a value of the query, of the form and of the headers, or "". */
const char *query_text(const struct visit *visit, const char *name);
const char *form_text(const struct visit *visit, const char *name);
const char *header_text(const struct visit *visit, const char *name);

/* Returns a whole number of the query, or `otherwise` if it has none by that name. */
int64_t query_number(const struct visit *visit, const char *name, int64_t otherwise);

void add_header(struct visit *visit, const char *name, const char *value);
enum console_status redirect(struct visit *visit, const char *target);

/* Formats a plain text, which lasts as long as the visit. Without memory the visit fails. */
PRINTF_LIKE(2, 3)
const char *plain(struct visit *visit, const char *format, ...);

static inline const char *plain_span(struct visit *visit, struct span text)
{
    return plain(visit, "%.*s", SPAN_PRINT(text));
}

static inline const char *plain_int(struct visit *visit, int64_t number)
{
    return plain(visit, "%lld", (long long)number);
}

/*
 * Returns the address of a page in the visit's title. `pairs` are names and values, and end with
 * NULL. An empty value is left out.
 */
const char *link_with(struct visit *visit, const char *path, const char *const *pairs);
#define LINK(visit, ...) LINK_TO(visit, __VA_ARGS__, NULL)
#define LINK_TO(visit, path, ...) link_with((visit), (path), (const char *const[]){__VA_ARGS__})

/* Returns an address with one more value, unless that is empty. */
const char *link_plus(struct visit *visit, const char *link, const char *name, const char *value);

/* Returns the query's value if it is an address within the console, and else `otherwise`. */
const char *query_link(const struct visit *visit, const char *name, const char *otherwise);

/* Returns the address of this page with one value changed, and unless that is "page", on its first.
 */
const char *link_here(struct visit *visit, const char *name, const char *value);

#endif
