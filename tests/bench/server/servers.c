#include "tests/bench/server/servers.h"

#include "io/file.h"
#include "tests/bench/harness/process.h"
#include "tests/bench/harness/trial.h"
#include "tests/bench/server/load.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define OUTPUT "server.out"
#define PLENTY "1000000000"

uint16_t await_port(pid_t process, const char *path, uint32_t line_number)
{
    for (;;) {
        char line[128] = "";
        FILE *output = fopen(path, "r");
        bool has_line = output != NULL;
        for (uint32_t i = 0; has_line && i < line_number; i++)
            has_line = fgets(line, sizeof line, output) && strchr(line, '\n');
        if (output) (void)fclose(output);
        if (has_line) return (uint16_t)strtol(strrchr(line, ':') + 1, NULL, 10);
        if (process_has_failed(process)) die("playlogd did not start");
        sleep_us(1000);
    }
}

static struct running start(const char *store, uint16_t port, const char *conninfo)
{
    char port_text[sizeof "65535"];
    (void)snprintf(port_text, sizeof port_text, "%u", port);
    /* clang-format off */
    const char *const arguments[] = {
        SERVER_PATH, "--database", store, "--port", port_text,
        "--cert", CERTIFICATE, "--key", PRIVATE_KEY,
        "--connections-per-address", PLENTY,
        "--new-connections-per-minute", PLENTY,
        "--requests-per-connection", PLENTY,
        "--sign-ins-per-minute", PLENTY,
        "--sign-ups-per-hour", PLENTY,
        "--title-sign-ups-per-hour", PLENTY,
        "--request-ids-per-account", PLENTY,
        "--event-channels-per-account", PLENTY,
        "--idle-timeout-ms", PLENTY, /* The idle channels answer no pings. */
        conninfo ? "--postgres" : NULL, conninfo,
        NULL,
    };
    /* clang-format on */
    file_remove(OUTPUT);
    pid_t process = process_start(arguments, OUTPUT);
    return (struct running){process, await_port(process, OUTPUT, 1)};
}

struct running playlogd_start(void)
{
    return start(DATABASE, 0, NULL);
}

struct running playlogd_start_on(uint16_t port)
{
    return start(DATABASE, port, NULL);
}

struct running playlogd_start_node(const char *store, const char *conninfo)
{
    return start(store, 0, conninfo);
}

void playlogd_stop(struct running server)
{
    kill(server.process, SIGTERM);
    if (!process_wait(server.process).succeeded) die("playlogd did not stop cleanly");
}

static void echo(struct bufferevent *connection, void *context)
{
    (void)context;
    bufferevent_write_buffer(connection, bufferevent_get_input(connection));
}

static void end_echo(struct bufferevent *connection, short what, void *context)
{
    (void)context;
    if (what & (BEV_EVENT_EOF | BEV_EVENT_ERROR)) bufferevent_free(connection);
}

static void accept_echo(struct evconnlistener *listener, evutil_socket_t socket,
                        struct sockaddr *peer, int peer_size, void *tls)
{
    (void)peer;
    (void)peer_size;
    int yes = 1;
    struct bufferevent *connection =
        bufferevent_openssl_socket_new(evconnlistener_get_base(listener), socket, SSL_new(tls),
                                       BUFFEREVENT_SSL_ACCEPTING, BEV_OPT_CLOSE_ON_FREE);
    if (!connection || setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes) != 0)
        die("cannot accept a connection");
    bufferevent_setcb(connection, echo, NULL, end_echo, NULL);
    bufferevent_enable(connection, EV_READ);
}

static _Noreturn void serve_echo(int socket)
{
    (void)signal(SIGPIPE, SIG_IGN);
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    struct event_base *loop = event_base_new();
    if (tls && loop && SSL_CTX_use_certificate_chain_file(tls, CERTIFICATE) &&
        SSL_CTX_use_PrivateKey_file(tls, PRIVATE_KEY, SSL_FILETYPE_PEM) &&
        evconnlistener_new(loop, accept_echo, tls, 0, 0, socket))
        event_base_dispatch(loop);
    die("cannot serve the echo");
}

struct running echo_start(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listening = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (listening < 0 || bind(listening, (struct sockaddr *)&address, size) != 0 ||
        listen(listening, SOMAXCONN) != 0 ||
        getsockname(listening, (struct sockaddr *)&address, &size) != 0)
        die("cannot listen for the echo");

    pid_t process = process_fork();
    if (process == 0) serve_echo(listening);
    close(listening);
    return (struct running){process, ntohs(address.sin_port)};
}

uint64_t resident_bytes(pid_t process)
{
    struct path path;
    MUST(path_format(&path, &failure, "/proc/%d/statm", process));
    char line[128];
    FILE *pages = fopen(path.text, "r");
    if (!pages || !fgets(line, sizeof line, pages)) die("cannot read %s", path.text);
    (void)fclose(pages);
    char *rest = strchr(line, ' ');
    uint64_t resident = strtoull(rest, &rest, 10);
    uint64_t of_files = strtoull(rest, NULL, 10);
    return (resident - of_files) * (uint64_t)sysconf(_SC_PAGESIZE);
}
