#include "tests/cluster/support/nodes.h"

#include <stdlib.h>
#include <unistd.h>

struct test_database database;
struct test_node nodes[NODES_MAX] = {
    {.store = DATABASE}, {.store = "second"}, {.store = "third"}, {.store = "fourth"}};

void cluster_enter(void)
{
    service_enter();
    if (!database_is_installed()) cr_skip_test("PostgreSQL is missing");
    admin("title", GAME, "Regatta");
}

void cluster_leave(void)
{
    for (size_t i = 0; i < NODES_MAX; i++) {
        if (nodes[i].process) node_stop(&nodes[i]);
    }
    database_close(&database);
    service_leave();
}

static const char *printed_by(const struct test_node *node, const char *stream)
{
    char *content = read_text(text("%s.%s", node->store, stream));
    const char *kept = text("%s", content);
    free(content);
    return kept;
}

const char *node_errors(const struct test_node *node)
{
    return printed_by(node, "err");
}

void node_spawn(struct test_node *node, const char *const *flags)
{
    const char *words[40] = {"--database",
                             node->store,
                             "--postgres",
                             database.conninfo,
                             "--cert",
                             CERTIFICATE,
                             "--key",
                             PRIVATE_KEY,
                             "--port",
                             "0",
                             "--diagnostics-port",
                             "0",
                             "--sign-ins-per-minute",
                             "1000000"};
    size_t count = 0;
    while (words[count])
        count++;
    for (; flags && *flags && count + 1 < COUNT_OF(words); flags++)
        words[count++] = *flags;
    cr_assert_eq(node->process, 0);
    int out = open_empty(text("%s.out", node->store));
    int err = open_empty(text("%s.err", node->store));
    node->process = spawn_daemon(SERVER_PATH, words, STDIN_FILENO, out, err);
    close(out);
    close(err);
}

/* Returns the port that ends a line of the output, or 0 if that line is not whole yet. */
static uint16_t port_in_line(const char *output, int line)
{
    const char *end = strchr(output, '\n');
    for (; end && line > 0; line--)
        end = strchr(end + 1, '\n');
    while (end && end[-1] != ':')
        end--;
    return end ? (uint16_t)strtol(end, NULL, 10) : 0;
}

void node_start(struct test_node *node, const char *const *flags)
{
    node_spawn(node, flags);
    await_that(process_has_ended(node->process) || port_in_line(printed_by(node, "out"), 1) != 0);
    node->port = port_in_line(printed_by(node, "out"), 0);
    node->diagnostics_port = port_in_line(printed_by(node, "out"), 1);
    cr_assert_neq(node->diagnostics_port, 0, "the node did not start: %s", node_errors(node));
}

int node_await_end(struct test_node *node)
{
    int status = wait_for_process(node->process);
    node->process = 0;
    const char *printed = text("%s%s", printed_by(node, "out"), node_errors(node));
    cr_assert(!has_sanitizer_report(printed) && !strstr(printed, database.password), "%s", printed);
    return status;
}

void node_stop(struct test_node *node)
{
    signal_process(node->process, SIGCONT);
    signal_process(node->process, SIGTERM);
    int status = node_await_end(node);
    cr_assert_eq(status, 0, "the node exited with %d: %s", status, node_errors(node));
}

void node_kill(struct test_node *node)
{
    signal_process(node->process, SIGKILL);
    cr_assert_eq(node_await_end(node), 128 + SIGKILL, "%s", node_errors(node));
}

void talk_to(const struct test_node *node)
{
    server.port = node->port;
    server.starts++;
    /* Its failures quote what the server has printed. */
    (void)unlink("server.err");
    cr_assert_eq(symlink(text("%s.err", node->store), "server.err"), 0);
}

static const char *ask_diagnostics(const struct test_node *node, const char *page, int *status)
{
    struct raw_connection connection;
    struct raw_response response = {0};
    cr_assert(raw_open(&connection, (struct raw_options){.port = node->diagnostics_port}) &&
                  raw_get(&connection, page, "", &response),
              "%s gives no %s: %s", node->store, page, node_errors(node));
    const char *body = text("%.*s", SPAN_PRINT(response.body));
    *status = response.status;
    raw_close(&connection);
    return body;
}

int node_readiness(const struct test_node *node)
{
    int status = 0;
    ask_diagnostics(node, "/readyz", &status);
    return status;
}

int64_t node_metric(const struct test_node *node, const char *name)
{
    const char *start = text("\n%s ", name);
    const char *line = strstr(ask_diagnostics(node, "/metrics", &(int){0}), start);
    cr_assert(line, "%s has no metric %s: %s", node->store, name, node_errors(node));
    return strtoll(line + strlen(start), NULL, 10);
}

bool node_is_writer(const struct test_node *node)
{
    return node_metric(node, "cna_cluster_role{role=\"writer\"}") == 1;
}

struct test_node *await_writer(const struct test_node *ignored)
{
    for (size_t turn = 0;; turn++) {
        struct test_node *node = &nodes[turn % NODES_MAX];
        if (node == ignored || !node->process) continue;
        if (node_is_writer(node) && node_readiness(node) == 200) {
            talk_to(node);
            return node;
        }
        thread_pause(20 * MILLISECOND_NS);
    }
}

void start_nodes(size_t count, const char *const *flags)
{
    for (size_t i = 0; i < count; i++) {
        node_start(&nodes[i], flags);
        await_that(node_readiness(&nodes[i]) == 200);
    }
    cr_assert_eq(await_writer(NULL), &nodes[0]);
}

void await_caught_up(const struct test_node *node, const struct test_node *writer)
{
    await_that(node_metric(node, "cna_cluster_position") ==
               node_metric(writer, "cna_cluster_position"));
}

const char *hashes_of(const struct test_node *node)
{
    const struct json *report = tool_json("verify", "--store", node->store);
    expect_at(report, "ok", "true");
    const char *head = text("%s", string_at(report, "head"));
    return text("%s %s", head, string_at(tool_json("state", "--store", node->store), "stateHash"));
}
