#include "service/console/http/routes.h"

#include "service/console/pages/pages.h"

#include <event2/bufferevent_ssl.h>

#define ACTION_PATH "/do/"

struct console_route {
    const char *path;
    page_server *serve;
    bool needs_title;
};

/* These are for operators alone. */
static const struct console_route routes[] = {
    {"/", serve_overview, true},
    {"/players", serve_players, false},
    {"/player", serve_player, true},
    {"/player/timeline", serve_timeline, true},
    {"/boards", serve_boards, true},
    {"/board", serve_board, true},
    {"/board/bounds", serve_bounds, true},
    {"/achievements", serve_achievements, true},
    {"/findings", serve_findings, true},
    {"/reports", serve_player_reports, true},
    {"/crashes", serve_crashes, true},
    {"/crashes/bundle", serve_bundle, true},
    {"/log", serve_log, false},
    {"/picture", serve_picture, false},
    {"/sign-out", serve_sign_out, false},
};

static bool ends_with(struct span text, const char *end)
{
    size_t size = strlen(end);
    return text.size >= size &&
           span_equal_ignoring_case((struct span){text.data + text.size - size, size},
                                    span_of(end));
}

/*
 * Another site can point its own name at loopback, and a browser would then let it read these
 * pages. So without TLS, where no certificate vouches for the name, the host must be loopback's
 * own.
 */
static bool is_own_host(struct visit *visit)
{
    struct evhttp_connection *connection = evhttp_request_get_connection(visit->request);
    if (visit->console->options.tls)
        return bufferevent_openssl_get_ssl(evhttp_connection_get_bufferevent(connection)) != NULL;
    const char *host = header_text(visit, "Host");
    struct span name = {host, strcspn(host, ":")};
    if (*host == '[') name = (struct span){host + 1, strcspn(host + 1, "]")};
    union socket_address address;
    if (address_parse(plain_span(visit, name), 0, &address)) return address_is_loopback(&address);
    return span_equal_ignoring_case(name, span_of("localhost")) || ends_with(name, ".localhost");
}

/* A client that sends neither header is no browser, and so nobody's page can be using it. */
static bool is_from_own_page(struct visit *visit)
{
    const char *site = header_text(visit, "Sec-Fetch-Site");
    const char *origin = header_text(visit, "Origin");
    if (*site) return strcmp(site, "same-origin") == 0;
    const char *scheme = visit->console->options.tls ? "https" : "http";
    return !*origin ||
           strcmp(origin, plain(visit, "%s://%s", scheme, header_text(visit, "Host"))) == 0;
}

static enum console_status ask_to_sign_in(struct visit *visit)
{
    if (visit->is_post)
        return show_message(visit, STATUS_FORBIDDEN, "Not signed in",
                            "Nothing was changed. Sign in, and try again.");
    const char *wanted = evhttp_request_get_uri(visit->request);
    return redirect(visit, LINK(visit, "/sign-in", "next", strcmp(wanted, "/") ? wanted : ""));
}

static enum console_status serve_operator(struct visit *visit)
{
    if (!visit_choose_title(visit)) return STATUS_NOT_FOUND;
    if (visit->is_post && !has_form_token(visit))
        return show_message(visit, STATUS_FORBIDDEN, "That form has expired",
                            "Nothing was changed. Open the page again.");
    if (strncmp(visit->path, ACTION_PATH, strlen(ACTION_PATH)) == 0) {
        if (visit->may_act) return serve_action(visit, visit->path + strlen(ACTION_PATH));
        return show_message(visit, STATUS_FORBIDDEN, "Read-only",
                            "You may look at everything, and change nothing.");
    }
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(visit->path, routes[i].path) != 0) continue;
        if (visit->title || !routes[i].needs_title) return routes[i].serve(visit);
        return show_message(visit, STATUS_OK, "No title yet",
                            "Add your game with playlog-admin STORE provision TITLE DIRECTORY.");
    }
    return STATUS_NOT_FOUND;
}

static enum console_status serve(struct visit *visit)
{
    if (!is_own_host(visit)) {
        visit->type = "text/plain";
        put_text(&visit->out, "The console answers only to localhost, or over its own TLS.\n");
        return STATUS_MISDIRECTED;
    }
    if (visit->is_malformed)
        return show_message(visit, STATUS_BAD_REQUEST, "Bad request",
                            "The address or the form is malformed.");
    if (visit->is_post && !is_from_own_page(visit))
        return show_message(visit, STATUS_FORBIDDEN, "Refused",
                            "That came from another site. Nothing was changed.");
    if (strcmp(visit->path, "/console.css") == 0) return serve_style(visit);
    if (strcmp(visit->path, "/icon.svg") == 0) return serve_icon(visit);
    if (!follower_catch_up(&visit->console->follower)) {
        add_header(visit, "Refresh", "1");
        return show_message(visit, STATUS_UNAVAILABLE, "Starting",
                            "The console is reading the store. This page reloads by itself.");
    }
    if (strcmp(visit->path, "/sign-in") == 0) return serve_sign_in(visit);
    return authenticate_operator(visit) ? serve_operator(visit) : ask_to_sign_in(visit);
}

void route_request(struct evhttp_request *request, void *context)
{
    struct visit visit;
    visit_begin(&visit, context, request);
    enum console_status status = serve(&visit);
    if (status == STATUS_NOT_FOUND && visit.out.size == 0)
        show_message(&visit, status, "Not found", "There is no such thing, or it has been erased.");
    visit_end(&visit, status);
}
