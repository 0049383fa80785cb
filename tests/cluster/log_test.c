/* The log in PostgreSQL: moving in and out, handing over, erasing, and copies that are refused. */
#include "io/log/read.h"
#include "tests/cluster/support/nodes.h"
#include "tests/compatibility/fixtures.h"
#include "tests/recovery/search.h"
#include "tests/service/operations/given.h"

#include <time.h>
#include <unistd.h>

CLUSTER_SUITE(cluster_log);

static const char *ask(const char *sql)
{
    return database_ask(&database, database.primary, sql);
}

static void expect_refused_start(struct test_node *node, const char *cause,
                                 const char *const *flags)
{
    node_spawn(node, flags);
    cr_expect_eq(node_await_end(node), 1);
    assert_contains(node_errors(node), cause);
}

static void write_later(const struct player *from, const struct player *to, const char *words)
{
    pass_seconds(1); /* An inbox is in order of time. */
    write_to(from, to, words);
}

/* Moves the server's clock back to when that store's tokens were live. */
static struct player given_store_of_release_one(void)
{
    directory_remove_tree(DATABASE);
    fixture_unpack("server");
    cr_assert_eq(rename("server", DATABASE), 0);
    pass_seconds(int_at(fixture_expected("server"), "unixTime") + 60 - time(NULL));
    for (int id = 0; id < 200; id++) /* The store remembers the request IDs of the same counter. */
        envelope(&stranger, "", "{}");
    return (struct player){.gamertag = "Wren",
                           .game = GAME,
                           .token = string_at(fixture_expected("server"), "account.token")};
}

Test(cluster_log, a_store_moves_in_its_writers_hand_over_and_a_backup_stands_alone)
{
    struct player ann = given_store_of_release_one();
    struct player bob = new_account("Bob");
    database_open_alone(&database);
    node_start(&nodes[0], NULL);
    cr_assert_eq(await_writer(NULL), &nodes[0]);
    assert_contains(node_errors(&nodes[0]), "no synchronous standby");
    const char *arguments = text("/proc/%d/cmdline", nodes[0].process);
    cr_expect_eq(run_program("/bin/grep", "", WORDS("-q", database.password, arguments))->status,
                 1);
    bob = signed_in(&bob, GAME);
    write_later(&ann, &bob, "one");
    node_start(&nodes[1], NULL);
    node_start(&nodes[2], NULL);
    write_later(&ann, &bob, "two");
    await_caught_up(&nodes[1], &nodes[0]);
    cr_expect_not(node_is_writer(&nodes[1]));
    cr_expect_eq(node_metric(&nodes[1], "cna_cluster_lag_events"), 0);

    /* The lease is given up, so nobody waits for it to run out. */
    node_stop(&nodes[0]);
    assert_contains(node_errors(&nodes[0]), "no longer the writer of epoch 1");
    struct test_node *second = await_writer(NULL);
    write_later(&ann, &bob, "three");

    node_kill(second);
    struct test_node *third = await_writer(NULL);
    cr_expect_eq(node_metric(third, "cna_cluster_epoch"), 3);
    expect_each(inbox_of(&bob), "messages", "text", "three two one");

    node_start(&nodes[0], NULL);
    node_start(second, NULL);
    await_caught_up(&nodes[0], third);
    await_caught_up(second, third);
    expect_text(hashes_of(&nodes[0]), hashes_of(third));
    expect_text(hashes_of(second), hashes_of(third));
    expect_descends_from(second->store, "server");

    tool_output("backup", "--store", second->store, "-o", "alone");
    node_stop(second);
    const struct tool_run *run = run_program(
        SERVER_PATH, "", WORDS("--database", second->store, "--insecure-loopback", "--port", "0"));
    cr_expect_eq(run->status, 1);
    assert_contains(run->err, "is a node's copy");
    cr_assert_eq(unlink("server.err"), 0);
    server_start_with("--database", "alone");
    write_later(&ann, &bob, "four");
    expect_each(inbox_of(&bob), "messages", "text", "four three two one");
}

/* The write-ahead log keeps what it has until it expires, so only the tables' files are searched.
 */
static bool tables_hold(const struct database_server *holder, const char *words)
{
    database_ask(&database, holder, "CHECKPOINT");
    const char *path =
        database_ask(&database, holder, "SELECT pg_relation_filepath('playlog_lease')");
    int folder = (int)(strrchr(path, '/') - path);
    database_signal(holder, SIGSTOP);
    bool holds = file_holding(text("%s/%s/%.*s", database.folder.text, holder->name, folder, path),
                              words) != NULL;
    database_signal(holder, SIGCONT);
    return holds;
}

static bool has_name(const struct test_node *node, const char *gamertag)
{
    struct log *log = NULL;
    struct names gamers = {0};
    playlog_error error;
    assert_ok(log_open(node->store, LOG_EXISTING, &log, &error));
    assert_ok(log_read_gamers(log, 0, &gamers, &error));
    bool has = names_find(&gamers, span_of(gamertag)) != 0;
    names_free(&gamers);
    log_close(log);
    return has;
}

Test(cluster_log, an_erasure_reaches_every_copy_and_the_databases_files)
{
    struct player quill = new_account("Quillfeather");
    struct player bob = new_account("Bob");
    struct player cy = new_account("Cyclamen");
    database_open_alone(&database);
    node_start(&nodes[0], NULL);
    await_writer(NULL);
    cy = signed_in(&cy, GAME);
    quill = signed_in(&quill, GAME);
    bob = signed_in(&bob, GAME);
    write_to(&quill, &bob, "a secret harbour");
    node_start(&nodes[1], NULL);
    node_start(&nodes[2], NULL);
    node_stop(&nodes[2]);
    const char *const *traces = WORDS("Quillfeather", "a secret harbour", quill.id, "Cyclamen");
    for (const char *const *trace = traces; *trace; trace++)
        cr_assert(file_holding(nodes[2].store, *trace) && tables_hold(database.primary, *trace));

    /* The database's table is rewritten, and must keep what is written and packed meanwhile. */
    ask("CREATE ROLE dumper; GRANT SELECT ON playlog_records TO dumper");
    database_block_rewrites(&database);
    ok(&quill, "playlog.deleteAccount", "{'password':'%s'}", quill.password);
    database_await_blocked(&database);
    write_to(&bob, &cy, "and a second");
    ok(&cy, "playlog.deleteAccount", "{'password':'%s'}", cy.password);
    await_that(!has_name(&nodes[0], cy.gamertag));
    signed_in(&bob, GAME);
    database_unblock(&database);
    await_that(*ask("SELECT 1 FROM playlog_lease WHERE rewritten > 0"));
    expect_text(ask("SELECT has_table_privilege('dumper', 'playlog_records', 'SELECT')"), "t");

    /* The next writer finishes. One node has followed, one was away, and one is new. */
    node_stop(&nodes[0]);
    struct test_node *writer = await_writer(NULL);
    node_start(&nodes[2], NULL);
    node_start(&nodes[3], NULL);
    for (struct test_node *node = &nodes[3]; node >= writer; node--) {
        await_caught_up(node, writer);
        await_that(node_metric(node, "cna_cluster_scrubbing") == 0);
        expect_text(hashes_of(node), hashes_of(writer));
        node_stop(node);
    }
    for (const char *const *trace = traces; *trace; trace++) {
        cr_expect_null(file_holding(".", *trace), "%s is in %s", *trace, file_holding(".", *trace));
        cr_expect_not(tables_hold(database.primary, *trace), "PostgreSQL has %s", *trace);
    }
}

Test(cluster_log, a_store_that_is_no_copy_of_the_databases_log_is_refused)
{
    struct player ann = new_account("Ann");
    tool_output("backup", "--store", DATABASE, "-o", nodes[3].store);
    database_open_alone(&database);
    node_start(&nodes[0], NULL);
    await_writer(NULL);
    int64_t events = int_at(tool_json("verify", "--store", nodes[3].store), "events");
    assert_contains(node_errors(&nodes[0]), text("begins with the %lld events", (long long)events));
    expect_refused_start(&nodes[3], "only the first node moves a store in, so keep this", NULL);
    write_text("second-replaced-2/data.mdb", "");
    expect_refused_start(&nodes[1], "second-replaced-2", NULL);
    directory_remove_tree("second-replaced-2");
    expect_refused_start(&nodes[1], "password authentication failed",
                         WORDS("--postgres", text("%sx", database.conninfo)));
    node_start(&nodes[1], NULL);
    node_stop(&nodes[1]);

    /* The database loses a commit, as it may in a failover to a standby that was not synchronous.
     */
    ask("CREATE TABLE earlier AS SELECT version, hash, head FROM playlog_lease");
    signed_in(&ann, GAME);
    ask("DELETE FROM playlog_records WHERE version > (SELECT version FROM earlier);"
        "UPDATE playlog_lease SET (version, hash, head) = (SELECT * FROM earlier)");
    const char *kept = hashes_of(&nodes[0]);
    struct raw_connection connection = server_connect(NULL);
    cr_assert(raw_send_post(&connection,
                            span_of(envelope(&stranger, "auth.login", credentials_of(&ann)))));
    cr_expect_eq(node_await_end(&nodes[0]), 1);
    raw_close(&connection);
    assert_contains(node_errors(&nodes[0]), "has commits that the database lacks");

    /* It stays refused once the log has grown as long as its copy, and longer. */
    node_start(&nodes[1], NULL);
    await_writer(NULL);
    for (int commits = 0; commits < 2; commits++) {
        signed_in(&ann, GAME);
        expect_refused_start(&nodes[0], "has commits that the database lacks", NULL);
    }
    expect_text(hashes_of(&nodes[0]), kept);

    ask("CREATE SCHEMA other AUTHORIZATION playlog");
    const char *const *elsewhere =
        WORDS("--postgres", text("%s options=-csearch_path=other", database.conninfo));
    expect_refused_start(&nodes[0], "and this database has none", elsewhere);
    node_start(&nodes[3], elsewhere);
    expect_refused_start(&nodes[0], "is of another cluster", elsewhere);

    ask("ALTER SYSTEM SET fsync = off");
    ask("SELECT pg_reload_conf()");
    await_that(strcmp(ask("SHOW fsync"), "off") == 0);
    expect_refused_start(&nodes[2], "fsync is off", NULL);
}

Test(cluster_log, no_message_shows_a_password)
{
    const char *const *const commands[] = {
        WORDS("--postgres", "host=127.0.0.1 password=one hunter2"),
        WORDS("--postgres", "host=127.0.0.1 password='hunter2"),
        WORDS("--postgres", "postgresql://ann:hunter2%zz@127.0.0.1/log"),
        WORDS("--postgres", "postgresql://ann:one@hunter2@127.0.0.1/log"),
        WORDS("--postgres", "postgresql://ann:hunter2/two@127.0.0.1/log"),
        WORDS("--postgres", text("host=%s/hunter2 password=hunter2", sandbox_path())),
        WORDS("--postgres", "host=127.0.0.1", "password=hunter2"),
        WORDS("--postgres=postgresql://ann:hunter2@127.0.0.1/log"),
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *const *flags = commands[i];
        const struct tool_run *run =
            run_program(SERVER_PATH, "",
                        WORDS("--database", DATABASE, "--insecure-loopback", flags[0], flags[1],
                              flags[1] ? flags[2] : NULL));
        cr_expect_eq(run->status, 1);
        cr_expect(*run->err && !strstr(run->err, "hunter2") && !*run->out, "%s", run->err);
    }
}
