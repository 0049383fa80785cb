#include "tests/cluster/checker/machines.h"

#include "tests/cluster/checker/programs.h"
#include "tests/service/support/sockets.h"

#include <stdio.h>
#include <stdlib.h>

#define PLENTY "1000000000"

/* The nodes listen on the database's own loopback address, so these ports are free. */
enum {
    FIRST_CLIENT_PORT = 15440,
    FIRST_DIAGNOSTICS_PORT = 15450,
    FIRST_LINK_PORT = 15460,
};

struct test_database database;
struct machine machines[NODE_COUNT] = {
    {.store = "node-0"}, {.store = "node-1"}, {.store = "node-2"}};

static struct short_text link_address(int node)
{
    return text_of("127.0.0.1:%u", machines[node].link_port);
}

/* The first message of a link names its caller's address in clear, as the identity of the key. */
static bool identify_caller(struct route *route, int socket)
{
    char hello[4096];
    ssize_t size = recv(socket, hello, sizeof hello, MSG_PEEK);
    if (size <= 0) return false;
    struct span bytes = {hello, (size_t)size};
    for (route->from = 0; route->from < NODE_COUNT; route->from++) {
        if (span_find(bytes, span_of(link_address(route->from).text)) != SIZE_MAX) return true;
    }
    violation("a link to node %d does not name its caller", route->to);
}

static bool balance(struct route *route, int socket)
{
    (void)socket;
    static atomic_uint turn;
    route->to = (int)(turn++ % NODE_COUNT);
    for (int skipped = 0; skipped < NODE_COUNT && !machines[route->to].is_ready; skipped++)
        route->to = (route->to + 1) % NODE_COUNT;
    route->port = (uint16_t)(FIRST_CLIENT_PORT + route->to);
    return true;
}

uint16_t machines_add_balancer(void)
{
    return network_add_route(
        (struct route){.from = PARTY_CLIENTS, .host = database.host, .choose = balance});
}

static uint16_t add_route(int from, int to, int port)
{
    return network_add_route((struct route){from, to, database.host, (uint16_t)port, NULL});
}

void machines_open(void)
{
    database_open(&database);
    for (int node = 0; node < NODE_COUNT; node++) {
        struct machine *machine = &machines[node];
        machine->client_port = add_route(PARTY_CLIENTS, node, FIRST_CLIENT_PORT + node);
        machine->diagnostics_port = add_route(PARTY_CLIENTS, node, FIRST_DIAGNOSTICS_PORT + node);
        machine->link_port =
            network_add_route((struct route){.to = node,
                                             .host = database.host,
                                             .port = (uint16_t)(FIRST_LINK_PORT + node),
                                             .choose = identify_caller});
        machine->conninfo =
            text_of("host=127.0.0.1,127.0.0.1 port=%u,%u user=playlog dbname=postgres password=%s",
                    add_route(node, PARTY_DATABASE, database.servers[0].port),
                    add_route(node, PARTY_DATABASE, database.servers[1].port), database.password);
    }
}

void machines_close(void)
{
    for (int node = 0; node < NODE_COUNT; node++) {
        if (machines[node].process) node_signal(node, SIGKILL);
    }
    for (size_t i = 0; database.primary && i < COUNT_OF(database.servers); i++) {
        const char *name = database.servers[i].name;
        (void)rename(text_of("%s/%s.log", database.folder.text, name).text,
                     text_of("postgres-%s.log", name).text);
    }
    database_close(&database);
}

void node_start(int node)
{
    struct machine *machine = &machines[node];
    struct short_text address = link_address(node);
    struct short_text listen = text_of("%s:%d", database.host, FIRST_LINK_PORT + node);
    struct short_text port = text_of("%d", FIRST_CLIENT_PORT + node);
    struct short_text diagnostics_port = text_of("%d", FIRST_DIAGNOSTICS_PORT + node);
    /* clang-format off */
    const char *const words[] = {
        DAEMON, "--database", machine->store, "--postgres", machine->conninfo.text,
        "--node-address", address.text, "--node-listen", listen.text,
        "--listen", database.host, "--port", port.text,
        "--diagnostics-listen", database.host, "--diagnostics-port", diagnostics_port.text,
        "--cert", CERTIFICATE, "--key", PRIVATE_KEY,
        "--sign-ins-per-minute", PLENTY, /* All clients have one address. */
        "--new-connections-per-minute", PLENTY,
        "--request-ids-per-account", PLENTY,
        NULL,
    };
    /* clang-format on */
    machine->is_stopping = false;
    machine->has_served = false;
    machine->process = program_start(words, text_of("%s.log", machine->store).text);
}

void node_signal(int node, int signal)
{
    kill(machines[node].process, signal);
}

static void expect_end(int node, int expected)
{
    int status = 0;
    AWAIT(program_has_ended(machines[node].process, &status), "node %d does not stop", node);
    machines[node].process = 0;
    if (status != expected) violation("node %d exits with %d", node, status);
}

void node_kill(int node)
{
    node_signal(node, SIGKILL);
    expect_end(node, 128 + SIGKILL);
}

void node_stop(int node)
{
    machines[node].is_stopping = true;
    node_signal(node, SIGTERM);
}

void node_await_exit(int node)
{
    expect_end(node, 0);
}

int64_t node_starved_ns(int node)
{
    char line[128] = "";
    FILE *file = fopen(text_of("/proc/%d/schedstat", machines[node].process).text, "re");
    const char *second_field = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (file) (void)fclose(file);
    return second_field ? strtoll(second_field, NULL, 10) : 0;
}

void nodes_supervise(void)
{
    for (int node = 0; node < NODE_COUNT; node++) {
        struct machine *machine = &machines[node];
        int status = 0;
        if (!machine->process || machine->is_stopping) continue;
        if (!program_has_ended(machine->process, &status)) continue;
        machine->process = 0;
        if (machine->has_served || status != 1)
            violation("node %d exits by itself, with %d", node, status);
        trace("node %d has failed to start", node);
        node_start(node);
    }
}
