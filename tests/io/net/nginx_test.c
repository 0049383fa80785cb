/* The manual's nginx.conf, in a real nginx, with only its ports and paths changed. */
#include "io/thread.h"
#include "tests/io/net/given_connection.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>

static pid_t nginx;
static uint16_t nginx_port;

static void leave(void)
{
    if (nginx) {
        signal_process(nginx, SIGKILL);
        wait_for_process(nginx);
    }
    connections_leave();
}

TestSuite(nginx, .init = served_enter, .fini = leave, .timeout = TIMEOUT_SECONDS);

static const char *replaced(const char *whole, const char *old_part, const char *new_part)
{
    const char *found = strstr(whole, old_part);
    cr_assert(found, "the example has no %s", old_part);
    return text("%.*s%s%s", (int)(found - whole), whole, new_part, found + strlen(old_part));
}

/* The socket stays bound, so that nothing else is given the port. It does not listen. */
static int reserve_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int reserved = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(setsockopt(reserved, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    cr_assert_eq(bind(reserved, (struct sockaddr *)&address, size), 0);
    cr_assert_eq(getsockname(reserved, (struct sockaddr *)&address, &size), 0);
    nginx_port = ntohs(address.sin_port);
    return reserved;
}

static void write_configuration(const char *dropped_line)
{
    char *example = read_text(SOURCE_ROOT "/docs/examples/nginx.conf");
    const char *site = replaced(example, "listen 443", text("listen 127.0.0.1:%d", nginx_port));
    free(example);
    site = replaced(site, "127.0.0.1:47831", text("127.0.0.1:%d", server.port));
    site = replaced(replaced(site, "/etc/playlog/", ""), "/etc/playlog/", "");
    if (dropped_line) site = replaced(site, dropped_line, "");
    write_text("nginx.conf",
               text("daemon off; master_process off; pid nginx.pid; events {}\n"
                    "http { access_log off; client_body_temp_path .; proxy_temp_path .;\n"
                    "fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;\n%s}\n",
                    site));
}

static struct raw_options through_nginx(const char *source)
{
    return (struct raw_options){.port = nginx_port, .trust = server.trust, .source = source};
}

static void given_nginx(const char *dropped_line)
{
    server_launch(WORDS("--database", DATABASE, "--port", "0", "--insecure-loopback",
                        "--trusted-proxies", "127.0.0.1", "--sign-ins-per-minute", "2"));
    int reserved = reserve_port();
    write_configuration(dropped_line);
    int log = open_empty("nginx.log");
    nginx =
        spawn_daemon(NGINX_PATH, WORDS("-p", sandbox_path(), "-c", "nginx.conf", "-e", "stderr"),
                     STDIN_FILENO, log, log);
    close(log);
    struct raw_connection probe;
    while (!raw_open(&probe, through_nginx(NULL))) {
        cr_assert_not(process_has_ended(nginx), "%s", read_text("nginx.log"));
        thread_pause(10000000);
    }
    raw_close(&probe);
    close(reserved);
}

static struct connection *connection_through_nginx(void)
{
    return connection_at(text("https://127.0.0.1:%d/cna/v1", nginx_port), CERTIFICATE);
}

Test(nginx, the_example_carries_requests_hints_and_the_relay)
{
    given_nginx(NULL);
    struct peer host = peer_on(connection_through_nginx(), "Pell", NULL);
    struct peer guest = peer_on(connection_through_nginx(), "Wren", host.match);
    await_response(host.connection, RESPONSE_HINT);
    expect_passage(&host, &guest, "ahoy");
    cr_expect_eq(count_responses(host.connection, RESPONSE_NOT_UPGRADED), 0);
}

static const char *sign_in_from(const char *source)
{
    struct raw_connection connection;
    cr_assert(raw_open(&connection, through_nginx(source)));
    const char *request = envelope(&stranger, "auth.login", "{}");
    cr_assert(raw_send(&connection,
                       span_of(text("POST /cna/v1 HTTP/1.1\r\nHost: localhost\r\n"
                                    "X-Forwarded-For: 192.0.2.%d\r\nContent-Length: %zu\r\n\r\n%s",
                                    (int)new_tag(), strlen(request), request))));
    const char *code = read_reply(&connection).code;
    raw_close(&connection);
    return code;
}

Test(nginx, each_player_has_the_limits_of_their_own_address_whatever_they_claim)
{
    given_nginx(NULL);
    expect_text(sign_in_from("127.0.0.2"), "INVALID_ARGUMENT");
    expect_text(sign_in_from("127.0.0.2"), "INVALID_ARGUMENT");
    expect_text(sign_in_from("127.0.0.2"), "RATE_LIMITED");
    expect_text(sign_in_from("127.0.0.3"), "INVALID_ARGUMENT");
}

Test(nginx, a_proxy_that_drops_upgrade_is_named_as_the_cause)
{
    given_nginx("proxy_set_header Upgrade $http_upgrade;");
    struct player pell = new_account("Pell");
    struct connection *connection = connection_through_nginx();
    account_handle account = sign_in_as(connection, &pell, 0);
    const struct response *problem = await_response(connection, RESPONSE_NOT_UPGRADED);
    assert_contains(problem->failure.message, "must pass on the Upgrade and Connection headers");
    expect_working(connection, account);
}

Test(nginx, a_restart_behind_it_is_not_blamed_on_it)
{
    speed_up(20);
    given_nginx(NULL);
    struct player pell = new_account("Pell");
    struct connection *connection = connection_through_nginx();
    sign_in_as(connection, &pell, 0);
    await_response(connection, RESPONSE_HINT);
    server_kill();
    await_response(connection, RESPONSE_REACHABILITY);
    cr_expect_eq(count_responses(connection, RESPONSE_NOT_UPGRADED), 0);
}
