#include "tests/service/transport/probes.h"

#include "io/thread.h"

#include <stdlib.h>

#define HOUR "3600000"

enum {
    WAIT_MS = 60000,
    POLL_MS = 5,
};

uint16_t diagnostics_port;

void start_patient_server(const char *const *flags)
{
    static const char *const timeouts[] = {
        "--handshake-timeout-ms", "--request-timeout-ms",     "--keep-alive-timeout-ms",
        "--response-timeout-ms",  "--event-hello-timeout-ms", "--relay-hello-timeout-ms",
        "--idle-timeout-ms",      "--close-timeout-ms",
    };
    const char *words[32] = {"--diagnostics-port", "0"};
    size_t count = 2;
    for (size_t i = 0; i < COUNT_OF(timeouts); i++) {
        words[count++] = timeouts[i];
        words[count++] = HOUR;
    }
    for (; flags && *flags && count + 1 < COUNT_OF(words); flags++)
        words[count++] = *flags;

    if (server.starts == 0) admin("title", GAME, "Regatta");
    server_start(words);
    diagnostics_port = (uint16_t)strtol(strrchr(server_line(), ':') + 1, NULL, 10);
}

static struct raw_connection connect_with(struct raw_options options)
{
    struct raw_connection connection;
    cr_assert(raw_open(&connection, options), "cannot connect: %s", server_errors());
    return connection;
}

struct raw_connection connect_plainly(uint16_t port)
{
    return connect_with((struct raw_options){.port = port});
}

struct raw_connection connect_narrowly(void)
{
    return connect_with(
        (struct raw_options){.port = server.port, .trust = server.trust, .receive_bytes = 4096});
}

bool is_refused(const char *source)
{
    struct raw_connection connection;
    struct raw_options options = {.port = server.port, .trust = server.trust, .source = source};
    bool is_open = raw_open(&connection, options);
    raw_close(&connection);
    return !is_open;
}

void send_text(struct raw_connection *connection, const char *bytes)
{
    cr_assert(raw_send(connection, span_of(bytes)));
}

void expect_hello_answered(struct raw_connection *connection)
{
    expect_text(post_on(connection, span_of(HELLO_BODY)).code, "OK");
}

void expect_others_served(void)
{
    struct raw_connection connection = server_connect("127.0.0.99");
    expect_hello_answered(&connection);
    raw_close(&connection);
}

void expect_dropped(struct raw_connection *connection)
{
    cr_expect(raw_ends_silently(connection), "it got %.*s",
              SPAN_PRINT(buffer_span(&connection->received)));
    raw_close(connection);
}

void expect_closed_with(struct raw_connection *connection, uint16_t code)
{
    struct frame frame = {0};
    cr_assert(raw_read_message(connection, &frame), "dropped, where %u was due", code);
    cr_expect_eq(frame_close_code(&frame), code, "%u, not %u", frame_close_code(&frame), code);
    cr_expect_eq(frame.payload.size, 2);
    expect_dropped(connection);
}

void send_message(struct raw_connection *connection, uint8_t opcode, struct span payload)
{
    cr_assert(raw_send_frame(connection, FRAME_FINAL | opcode, payload));
}

void expect_alive_and_quiet(struct raw_connection *connection)
{
    struct frame frame = {0};
    send_message(connection, FRAME_PING, span_of("there?"));
    cr_assert(raw_read_message(connection, &frame));
    cr_expect(frame.opcode == FRAME_PONG && span_equal(frame.payload, span_of("there?")),
              "opcode %u, close code %u", frame.opcode, frame_close_code(&frame));
}

struct raw_response ask_diagnostics(const char *target)
{
    struct raw_connection connection = connect_plainly(diagnostics_port);
    struct raw_response response = {0};
    cr_assert(raw_get(&connection, target, "", &response));
    response.head = span_of(text("%.*s", SPAN_PRINT(response.head)));
    response.body = span_of(text("%.*s", SPAN_PRINT(response.body)));
    expect_dropped(&connection);
    return response;
}

int64_t metric(const char *name)
{
    struct span metrics = ask_diagnostics("/metrics").body;
    const char *start = text("\n%s ", double_quoted(name));
    const char *line = strstr(text("%.*s", SPAN_PRINT(metrics)), start);
    cr_assert(line, "there is no %s", name);
    return strtoll(line + strlen(start), NULL, 10);
}

void await_metric(const char *name, int64_t value)
{
    for (uint32_t waited = 0; metric(name) != value; waited += POLL_MS) {
        cr_assert_lt(waited, WAIT_MS, "%s stays at %lld", name, (long long)metric(name));
        pause_ms(POLL_MS);
    }
}

void pause_ms(uint32_t ms)
{
    thread_pause((long)ms * 1000000);
}

int64_t server_kib(void)
{
    FILE *status = fopen(text("/proc/%d/status", server.process), "r");
    cr_assert(status);
    char line[256];
    int64_t kib = 0;
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, "VmRSS:", 6) == 0) kib = strtoll(line + 6, NULL, 10);
    }
    (void)fclose(status);
    cr_assert_gt(kib, 0);
    return kib;
}
