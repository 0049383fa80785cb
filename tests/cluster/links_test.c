/* Who may link to a node, and where. */
#include "service/links/link.h"
#include "service/wire/sealing.h"
#include "tests/cluster/support/nodes.h"

#include <stdlib.h>

CLUSTER_SUITE(cluster_links);

static void expect_start_refused(const char *const *flags, const char *cause)
{
    node_spawn(&nodes[0], flags);
    cr_expect_eq(node_await_end(&nodes[0]), 1);
    assert_contains(node_errors(&nodes[0]), cause);
}

static struct link_credentials caller;

/* Says hello to the writer with this key, and returns whether it answers. */
static bool is_let_in(uint16_t port)
{
    struct raw_connection connection;
    cr_assert(raw_open(&connection, (struct raw_options){.port = port}));
    SSL_CTX *tls = link_tls_create(&caller);
    SSL *session = SSL_new(tls);
    struct buffer hello = {0};
    message_begin(&hello, MESSAGE_HELLO);
    put_varint(&hello, LINK_VERSION);
    put_span(&hello, span_of(caller.name));
    message_end(&hello);
    char byte;
    bool is_answered = SSL_set_fd(session, connection.socket) == 1 && SSL_connect(session) == 1 &&
                       SSL_write(session, hello.data, (int)hello.size) > 0 &&
                       SSL_read(session, &byte, 1) == 1;
    buffer_free(&hello);
    SSL_free(session);
    SSL_CTX_free(tls);
    raw_close(&connection);
    return is_answered;
}

Test(cluster_links, only_the_secret_in_the_database_opens_a_link)
{
    database_open_alone(&database);
    expect_start_refused(WORDS("--node-address", "0.0.0.0"), "--node-address takes");
    expect_start_refused(WORDS("--node-address", "127.0.0.1:70000"), "--node-address takes");
    expect_start_refused(WORDS("--node-address", "127.0.0.1", "--node-listen", "here"),
                         "--node-listen takes");
    const char *replaced = DATABASE "-replaced-1";
    tool_output("backup", "-o", replaced, "--store", DATABASE);
    expect_start_refused(NULL, "does not start beside the old store");
    directory_remove_tree(replaced);

    start_nodes(1, NULL);
    const char *port = database_ask(&database, database.primary,
                                    "SELECT split_part(address, ':', 2) FROM playlog_lease");
    uint16_t number = (uint16_t)strtol(port, NULL, 10);
    caller.name = text("127.0.0.1:%u", number); /* So the node dials nobody in return. */
    uint8_t secret[CLUSTER_SECRET_SIZE];
    cr_assert(bytes_of_hex(span_of(database_ask(&database, database.primary,
                                                "SELECT encode(secret, 'hex') FROM playlog_lease")),
                           secret, sizeof secret));
    key_derive(secret, "nodelink", caller.key);
    cr_expect(is_let_in(number));
    caller.key[0] ^= 1;
    cr_expect_not(is_let_in(number));

    struct raw_connection connection;
    cr_expect_not(raw_open(&connection, (struct raw_options){number, .trust = server.trust}));
    cr_expect_eq(node_readiness(&nodes[0]), 200);
}

Test(cluster_links, nodes_that_share_an_address_are_reported)
{
    database_open_alone(&database);
    start_nodes(1, NULL);
    const char *address =
        database_ask(&database, database.primary, "SELECT address FROM playlog_lease");
    const char *port = strrchr(address, ':');
    const char *shared = text("127.0.0.3%s", port);
    node_start(&nodes[1], WORDS("--node-address", address, "--node-listen", "127.0.0.2"));
    node_start(&nodes[2], WORDS("--node-address", shared));
    node_start(&nodes[3], WORDS("--node-address", shared, "--node-listen", "127.0.0.4"));
    await_that(
        strstr(node_errors(&nodes[0]), text("two nodes seem to have the address %s", shared)));
    await_that(strstr(node_errors(&nodes[1]), text("the writer also has the address %s", address)));
}
