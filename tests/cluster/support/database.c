#include "tests/cluster/support/database.h"

#include "io/system.h"
#include "io/thread.h"

#include <fcntl.h>
#include <libpq-fe.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char script[] = SOURCE_ROOT "/.ci/cluster/postgres";

#define SCRIPT_WORDS(...) ((const char *const[]){script, __VA_ARGS__, NULL})
#define PATIENCE_NS (300 * SECOND_NS)
#define POLL_NS (10 * MILLISECOND_NS)

enum {
    FIRST_PORT = 15432 /* The system gives no outgoing connection a port this low. */
};

static void require(bool holds, const char *step, const char *cause)
{
    if (holds) return;
    (void)fprintf(stderr, "PostgreSQL: cannot %s: %s\n", step, cause);
    abort();
}

static pid_t spawn_script(const char *const *words)
{
    pid_t process = fork();
    require(process >= 0, "start", "fork has failed");
    if (process > 0) return process;
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execv(script, (char *const *)words);
    _exit(127);
}

static bool run_script(const char *const *words)
{
    int status = 0;
    return waitpid(spawn_script(words), &status, 0) > 0 && status == 0;
}

bool database_is_installed(void)
{
    return run_script(SCRIPT_WORDS("find"));
}

struct server_text {
    char text[192];
};

static struct server_text port_of(const struct database_server *server)
{
    struct server_text port;
    (void)snprintf(port.text, sizeof port.text, "%u", server->port);
    return port;
}

static struct server_text superuser_of(const struct test_database *database,
                                       const struct database_server *server)
{
    struct server_text conninfo;
    (void)snprintf(conninfo.text, sizeof conninfo.text,
                   "host=%s port=%u user=postgres dbname=postgres password=%s sslmode=disable",
                   database->host, server->port, database->password);
    return conninfo;
}

static PGconn *connect_to(const struct test_database *database,
                          const struct database_server *server)
{
    PGconn *connection = PQconnectdb(superuser_of(database, server).text);
    require(PQstatus(connection) == CONNECTION_OK, "connect", PQerrorMessage(connection));
    return connection;
}

static void lock_log(struct test_database *database, const char *sql)
{
    database->blocker = connect_to(database, database->primary);
    PQclear(PQexec(database->blocker, sql));
    require(PQtransactionStatus(database->blocker) == PQTRANS_INTRANS, "lock the log",
            PQerrorMessage(database->blocker));
}

void database_block_appends(struct test_database *database)
{
    lock_log(database, "BEGIN; LOCK playlog_records IN SHARE MODE");
}

void database_block_rewrites(struct test_database *database)
{
    lock_log(database, "BEGIN; LOCK playlog_records IN ACCESS SHARE MODE");
}

void database_await_blocked(struct test_database *database)
{
    for (;; thread_pause(POLL_NS)) {
        PGresult *waiters =
            PQexec(database->blocker, "SELECT FROM pg_locks WHERE NOT granted"
                                      " AND relation = 'playlog_records'::regclass");
        int count = PQntuples(waiters);
        PQclear(waiters);
        if (count > 0) return;
    }
}

void database_unblock(struct test_database *database)
{
    PQfinish(database->blocker);
    database->blocker = NULL;
}

const char *database_ask(struct test_database *database, const struct database_server *server,
                         const char *sql)
{
    PGconn *connection = connect_to(database, server);
    PGresult *result = PQexec(connection, sql);
    require(*PQresultErrorMessage(result) == '\0', sql, PQresultErrorMessage(result));
    (void)snprintf(database->answer, sizeof database->answer, "%s",
                   PQntuples(result) > 0 ? PQgetvalue(result, 0, 0) : "");
    PQclear(result);
    PQfinish(connection);
    return database->answer;
}

/* A server refuses to start until the last process of one that was killed has gone. */
void database_start(struct test_database *database, struct database_server *server)
{
    int64_t deadline = clock_steady_ns() + PATIENCE_NS;
    do {
        require(clock_steady_ns() < deadline, "start", database->folder.text);
        if (server->process == 0 || waitpid(server->process, NULL, WNOHANG) != 0)
            server->process = spawn_script(SCRIPT_WORDS("run", database->folder.text, server->name,
                                                        database->host, port_of(server).text));
        thread_pause(3 * POLL_NS);
    } while (PQping(superuser_of(database, server).text) != PQPING_OK);
}

static pid_t parent_of(const char *process)
{
    char line[512];
    (void)snprintf(line, sizeof line, "/proc/%s/stat", process);
    FILE *file = fopen(line, "r");
    const char *name_end = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (file) (void)fclose(file);
    return name_end ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10) : 0;
}

/* Each child leads a process group of its own. Their parent is stopped, so that it starts no more.
 */
void database_signal(const struct database_server *server, int signal)
{
    struct listing all = {0};
    playlog_error error;
    require(server->process > 0 && kill(server->process, SIGSTOP) == 0, "signal", server->name);
    require(directory_list("/proc", &all, &error) == PLAYLOG_OK, "signal", error.message);
    for (uint32_t i = 0; i < all.names.count; i++) {
        pid_t process = (pid_t)strtol(all.names.items[i], NULL, 10);
        if (process > 0 && parent_of(all.names.items[i]) == server->process) kill(process, signal);
    }
    listing_free(&all);
    kill(server->process, signal);
    if (signal != SIGSTOP) kill(server->process, SIGCONT);
}

static void end_server(struct database_server *server, int signal)
{
    if (server->process == 0) return;
    database_signal(server, SIGCONT);
    database_signal(server, signal);
    waitpid(server->process, NULL, 0);
    server->process = 0;
}

void database_kill(struct database_server *server)
{
    if (server->process == 0) return;
    database_signal(server, SIGKILL);
    waitpid(server->process, NULL, 0);
    server->process = 0;
}

void database_replace_standby(struct test_database *database)
{
    struct database_server *standby = database->standby;
    end_server(standby, SIGQUIT);
    require(run_script(SCRIPT_WORDS("clone", database->folder.text, standby->name, database->host,
                                    port_of(database->primary).text)),
            "make a standby", database->folder.text);
    database_start(database, standby);
    int64_t deadline = clock_steady_ns() + PATIENCE_NS;
    while (!*database_ask(database, database->primary,
                          "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'")) {
        require(clock_steady_ns() < deadline, "replicate", database->folder.text);
        thread_pause(POLL_NS);
    }
}

void database_promote(struct test_database *database)
{
    struct database_server *standby = database->standby;
    const char *is_promoted = database_ask(database, standby, "SELECT pg_promote(true, 300)");
    require(strcmp(is_promoted, "t") == 0, "promote", standby->name);
    database->standby = database->primary;
    database->primary = standby;
}

static void read_password(struct test_database *database)
{
    struct path path;
    struct buffer text = {0};
    playlog_error error;
    require(path_format(&path, &error, "%s/password", database->folder.text) == PLAYLOG_OK &&
                file_read(path.text, sizeof database->password, &text, &error) == PLAYLOG_OK,
            "read the password", error.message);
    memcpy(database->password, text.data, sizeof database->password - 1);
    buffer_free(&text);
}

static bool can_anyone_enter(struct path folder)
{
    struct stat status;
    do {
        if (stat(folder.text, &status) != 0 || !(status.st_mode & S_IXOTH)) return false;
    } while (path_go_up(&folder));
    return true;
}

/* For root the servers run as another user, who must be able to reach their folder. */
static void create_folder(struct path *folder)
{
    playlog_error error;
    require(system_start(&error) == PLAYLOG_OK &&
                directory_create_scratch(folder, &error) == PLAYLOG_OK,
            "make a folder", error.message);
    struct path parent = *folder;
    if (geteuid() != 0 || (path_go_up(&parent) && can_anyone_enter(parent))) return;
    directory_remove_tree(folder->text);
    *folder = (struct path){"/var/tmp/playlog-XXXXXX"};
    require(mkdtemp(folder->text), "make a folder", folder->text);
}

static void start_primary(struct test_database *database)
{
    *database = (struct test_database){.servers = {{"a", FIRST_PORT, 0}, {"b", FIRST_PORT + 1, 0}},
                                       .primary = &database->servers[0],
                                       .standby = &database->servers[1]};
    create_folder(&database->folder);
    uint8_t octets[3];
    random_bytes(octets, sizeof octets);
    (void)snprintf(database->host, sizeof database->host, "127.%u.%u.%u", 1U + octets[0] % 250U,
                   octets[1], 1U + octets[2] % 250U);
    require(run_script(SCRIPT_WORDS("create", database->folder.text, database->primary->name)),
            "make a primary", database->folder.text);
    read_password(database);
    (void)snprintf(database->conninfo, sizeof database->conninfo,
                   "host=%s,%s port=%u,%u user=playlog dbname=postgres password=%s", database->host,
                   database->host, FIRST_PORT, FIRST_PORT + 1, database->password);
    database_start(database, database->primary);
}

void database_open(struct test_database *database)
{
    start_primary(database);
    database_replace_standby(database);
}

void database_open_alone(struct test_database *database)
{
    start_primary(database);
    database_ask(database, database->primary, "ALTER SYSTEM SET synchronous_standby_names = ''");
    database_ask(database, database->primary, "SELECT pg_reload_conf()");
}

void database_close(struct test_database *database)
{
    if (!database->primary) return;
    database_unblock(database);
    /* Unlike a kill, this lets a server free its shared memory. */
    end_server(database->standby, SIGQUIT);
    end_server(database->primary, SIGQUIT);
    directory_remove_tree(database->folder.text);
    *database = (struct test_database){0};
}
