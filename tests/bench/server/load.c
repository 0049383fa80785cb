#include "tests/bench/server/load.h"

#include "tests/bench/harness/trial.h"

#include <poll.h>

enum {
    PATIENCE_MS = 60000
};

struct run {
    const struct load *load;
    struct raw_connection raw_connections[LOAD_CONNECTIONS];
    struct pollfd sockets[LOAD_CONNECTIONS];
    size_t request_sizes[LOAD_CONNECTIONS];
    struct buffer body;
    struct buffer request;
    uint32_t sent;
};

struct raw_connection load_connect(uint16_t port)
{
    static SSL_CTX *trust;
    static uint16_t trusted_port;
    if (port != trusted_port) { /* Another server may have another certificate. */
        SSL_CTX_free(trust);
        trust = raw_trust(CERTIFICATE);
        trusted_port = port;
    }
    if (!trust) die("cannot read " CERTIFICATE);
    SSL_CTX_set_read_ahead(trust, 1);

    struct raw_connection raw;
    if (!raw_open(&raw, (struct raw_options){.port = port, .trust = trust}))
        die("cannot connect to port %u", port);
    return raw;
}

static void send_next(struct run *run, uint32_t connection)
{
    bool is_done = run->sent == run->load->count;
    run->sockets[connection] = (struct pollfd){
        .fd = is_done ? -1 : run->raw_connections[connection].socket, .events = POLLIN};
    if (is_done) return;
    run->sent++;
    buffer_rewind(&run->body, 0);
    buffer_rewind(&run->request, 0);
    run->load->put_request(run->load->context, connection, &run->body);
    put_post(&run->request, buffer_span(&run->body));
    run->request_sizes[connection] = run->request.size;
    if (!raw_send(&run->raw_connections[connection], buffer_span(&run->request)))
        die("cannot send");
}

static void receive(struct run *run, uint32_t connection)
{
    const struct load *load = run->load;
    struct raw_connection *raw = &run->raw_connections[connection];
    struct raw_response response;
    if (load->is_echoed) {
        if (!raw_read(raw, run->request_sizes[connection], &response.body)) die("no echo came");
        return;
    }
    if (!raw_read_response(raw, &response)) die("no answer came");
    if (span_find(response.body, span_of("\"error\":\"OK\"")) == SIZE_MAX)
        die("the server answered %.*s", SPAN_PRINT(response.body));
    if (load->take_response) load->take_response(load->context, connection, response.body);
}

double load_run(const struct load *load)
{
    struct run run = {.load = load};
    for (uint32_t i = 0; i < LOAD_CONNECTIONS; i++)
        run.raw_connections[i] = load_connect(load->port);

    int64_t start_ns = clock_steady_ns();
    for (uint32_t i = 0; i < LOAD_CONNECTIONS; i++)
        send_next(&run, i);
    for (uint32_t answered = 0; answered < load->count;) {
        if (poll(run.sockets, LOAD_CONNECTIONS, PATIENCE_MS) <= 0) die("the server has stalled");
        for (uint32_t i = 0; i < LOAD_CONNECTIONS; i++) {
            if (!run.sockets[i].revents) continue;
            receive(&run, i);
            answered++;
            send_next(&run, i);
        }
    }
    double each_ns = ns_since(start_ns) / load->count;

    for (uint32_t i = 0; i < LOAD_CONNECTIONS; i++)
        raw_close(&run.raw_connections[i]);
    buffer_free(&run.body);
    buffer_free(&run.request);
    return each_ns;
}
