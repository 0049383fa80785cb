#include "tests/service/console/other_site.h"

#include "tests/support/process.h"
#include "tests/support/sandbox.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char *site_page;
static const char *site_folder;
static pid_t site_process;

static void send_file(struct evhttp_request *request)
{
    const char *name = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    struct path path;
    struct buffer content = {0};
    playlog_error error;
    bool is_found = !strstr(name, "..") &&
                    path_format(&path, &error, "%s%s", site_folder, name) == PLAYLOG_OK &&
                    file_read(path.text, SIZE_MAX, &content, &error) == PLAYLOG_OK;
    const char *type = strstr(name, ".js") ? "text/javascript" : "text/html";
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      strstr(name, ".wasm") ? "application/wasm" : type);
    evbuffer_add(evhttp_request_get_output_buffer(request), content.data, content.size);
    evhttp_send_reply(request, is_found ? HTTP_OK : HTTP_NOTFOUND, NULL, NULL);
    buffer_free(&content);
}

static void send_page(struct evhttp_request *request)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", "text/html");
    evbuffer_add(evhttp_request_get_output_buffer(request), site_page, strlen(site_page));
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

static void answer(struct evhttp_request *request, void *context)
{
    (void)context;
    if (site_page)
        send_page(request);
    else
        send_file(request);
}

static int serve(int listener)
{
    struct event_base *loop = event_base_new();
    struct evhttp *http = loop ? evhttp_new(loop) : NULL;
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || !http || evhttp_accept_socket(http, listener) != 0)
        return 1;
    evhttp_set_gencb(http, answer, NULL);
    return event_base_dispatch(loop);
}

uint16_t other_site_start(const char *page)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    cr_assert(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
              listen(listener, SOMAXCONN) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    site_page = page;
    site_process = spawn_function(serve, listener);
    close(listener);
    return ntohs(address.sin_port);
}

uint16_t other_site_serve(const char *folder)
{
    site_folder = folder;
    return other_site_start(NULL);
}

void other_site_stop(void)
{
    if (!site_process) return;
    signal_process(site_process, SIGKILL);
    wait_for_process(site_process);
}
