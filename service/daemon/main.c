/* playlogd checks its settings, joins the HTTP server to the request queue, and serves. */
#include "io/log/changes.h"
#include "io/log/serving.h"
#include "io/system.h"
#include "io/system/program/memory.h"
#include "service/cluster/cluster.h"
#include "service/console/console.h"
#include "service/corrections/copies.h"
#include "service/daemon/output.h"
#include "service/links/links.h"
#include "service/transport/net/stream.h"
#include "service/transport/server.h"

#include <playlog/client.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

struct daemon {
    struct daemon_settings settings;
    playlog_error error;
    union socket_address address;
    union socket_address diagnostics_address;
    union socket_address console_address;
    struct http_server server;
    struct console *console; /* It is NULL unless it was asked for. */
    struct cluster *cluster; /* So is this. */
    struct console_health health;
    struct server_metrics reported;
    struct event *triggers[4];
    struct event *health_timer;
};

/* Each step of starting returns the code of its failure, or NULL. This also sets the cause. */
#define fail_start(daemon, failure, ...) \
    (error_format(&(daemon)->error, PLAYLOG_INVALID_ARGUMENT, __VA_ARGS__), (failure))

static void stop(evutil_socket_t signal, short what, void *context)
{
    (void)signal;
    (void)what;
    struct daemon *daemon = context;
    if (daemon->cluster) cluster_stop_waiting(daemon->cluster);
    http_server_stop(&daemon->server);
}

static playlog_result load_certificate(struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    return tls_load(settings->certificate, settings->key, &daemon->server.tls, &daemon->error);
}

static void reload(evutil_socket_t signal, short what, void *context)
{
    (void)signal;
    (void)what;
    struct daemon *daemon = context;
    if (daemon->settings.is_insecure) return;
    if (load_certificate(daemon) != PLAYLOG_OK) {
        print_reload_failure(&daemon->settings, daemon->error.message);
        return;
    }
    if (daemon->console) console_set_tls(daemon->console, daemon->server.tls);
    print_reload(&daemon->settings);
}

static void report(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    struct daemon *daemon = context;
    print_statistics(&daemon->settings, &daemon->server.metrics, &daemon->reported);
    daemon->reported = daemon->server.metrics;
}

static bool set_triggers(struct daemon *daemon)
{
    struct event_base *loop = daemon->server.loop;
    struct timeval period = timeval_of_ms(daemon->settings.server.statistics_ms);
    struct event **triggers = daemon->triggers;
    triggers[0] = event_new(loop, -1, EV_PERSIST, report, daemon);
    triggers[1] = evsignal_new(loop, SIGTERM, stop, daemon);
    triggers[2] = evsignal_new(loop, SIGINT, stop, daemon);
    triggers[3] = evsignal_new(loop, SIGHUP, reload, daemon);
    for (size_t i = 0; i < COUNT_OF(daemon->triggers); i++) {
        if (!triggers[i] || event_add(triggers[i], i == 0 ? &period : NULL) != 0) return false;
    }
    return true;
}

static const char *secure_service(struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    if (!address_parse(settings->listen, (uint16_t)settings->port, &daemon->address))
        return fail_start(daemon, OTHER_START_FAILURE, "--listen takes a numeric address");
    if (settings->is_insecure) {
        if (address_is_loopback(&daemon->address)) return NULL;
        return fail_start(daemon, "INSECURE_BIND_REFUSED", "plain HTTP is only for loopback");
    }
    if (!settings->certificate || !*settings->certificate || !settings->key || !*settings->key)
        return fail_start(daemon, "TLS_REQUIRED", "give --cert and --key, or --insecure-loopback");

    playlog_result result = load_certificate(daemon);
    if (result == PLAYLOG_INVALID_ARGUMENT) return "TLS_REQUIRED";
    return result == PLAYLOG_OK ? NULL : OTHER_START_FAILURE;
}

static const char *check_diagnostics(struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    if (!address_parse(settings->diagnostics_listen, (uint16_t)settings->diagnostics_port,
                       &daemon->diagnostics_address))
        return fail_start(daemon, OTHER_START_FAILURE,
                          "--diagnostics-listen takes a numeric address");
    if (address_is_loopback(&daemon->diagnostics_address)) return NULL;
    return fail_start(daemon, "DIAGNOSTICS_BIND_REFUSED", "diagnostics are only for loopback");
}

static const char *check_console(struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    if (!address_parse(settings->console_listen ? settings->console_listen : LOOPBACK,
                       (uint16_t)settings->console_port, &daemon->console_address))
        return fail_start(daemon, OTHER_START_FAILURE, "--console-listen takes a numeric address");
    if (!settings->is_insecure || address_is_loopback(&daemon->console_address)) return NULL;
    return fail_start(daemon, "CONSOLE_BIND_REFUSED",
                      "beyond loopback, the console needs --cert and --key");
}

static void report_problem(struct daemon *daemon, const char *event, const playlog_error *problem)
{
    print_problem(&daemon->settings, event, problem->message);
    console_health_note_problem(&daemon->health, problem);
}

static void report_refold_failure(void *daemon, const playlog_error *problem)
{
    report_problem(daemon, "refold_failed", problem);
}

static void report_store_problem(void *daemon, const playlog_error *problem)
{
    report_problem(daemon, "store_problem", problem);
}

static void report_console_problem(void *daemon, const playlog_error *problem)
{
    report_problem(daemon, "console_problem", problem);
}

static void report_cluster_problem(void *daemon, const playlog_error *problem)
{
    report_problem(daemon, "cluster_problem", problem);
}

static void announce_cluster_news(void *context, const char *news)
{
    const struct daemon *daemon = context;
    print_cluster_news(&daemon->settings, news);
}

static void stop_from_thread(void *context)
{
    (void)context;
    kill(getpid(), SIGTERM);
}

static void note_health(evutil_socket_t none, short what, void *context)
{
    (void)none;
    (void)what;
    struct daemon *daemon = context;
    console_health_note_metrics(&daemon->health, &daemon->server.metrics);
}

static playlog_result open_console(struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    daemon->health_timer = event_new(daemon->server.loop, -1, EV_PERSIST, note_health, daemon);
    if (!daemon->health_timer ||
        event_add(daemon->health_timer, &(struct timeval){.tv_sec = 1}) != 0)
        return fail_no_memory(&daemon->error);
    console_health_note_metrics(&daemon->health, &daemon->server.metrics);
    struct console_options options = {.store = settings->database,
                                      .address = &daemon->console_address,
                                      .tls = settings->console_listen ? daemon->server.tls : NULL,
                                      .proxies = &settings->proxies,
                                      .health = &daemon->health,
                                      .reporter = {report_console_problem, daemon}};
    return console_open(&options, &daemon->console, &daemon->error);
}

static playlog_result listen_and_serve(struct daemon *daemon)
{
    const struct daemon_settings *settings = &daemon->settings;
    struct http_server *server = &daemon->server;
    bool has_diagnostics = settings->diagnostics_port != NO_PORT;

    TRY(listener_open(server, SURFACE_CONTROL, &daemon->address, &daemon->error));
    if (has_diagnostics)
        TRY(listener_open(server, SURFACE_DIAGNOSTICS, &daemon->diagnostics_address,
                          &daemon->error));
    if (settings->console_port != NO_PORT) TRY(open_console(daemon));
    print_listening(settings, address_port(&daemon->address));
    if (has_diagnostics)
        print_diagnostics_listening(settings, address_port(&daemon->diagnostics_address));
    if (daemon->console)
        print_console_listening(settings, address_port(&daemon->console_address),
                                settings->console_listen && server->tls);
    return http_server_run(server, &daemon->error);
}

static const char *run_with_queue(struct daemon *daemon, struct node *node)
{
    struct http_server *server = &daemon->server;
    server->proxies = daemon->settings.proxies;
    struct request_queue_options options = {.store = daemon->settings.database,
                                            .limits = daemon->settings.rules,
                                            .node = node,
                                            .wake = http_server_wake,
                                            .context = server,
                                            .store_reporter = {report_store_problem, daemon},
                                            .refold_reporter = {report_refold_failure, daemon}};
    playlog_result result = request_queue_open(&options, &server->queue, &daemon->error);
    if (result == PLAYLOG_NEWER_FORMAT) return "UNSUPPORTED_DATABASE_VERSION";
    if (result == PLAYLOG_NOT_AVAILABLE) return "DATABASE_IN_USE";
    if (result == PLAYLOG_DAMAGED || result == PLAYLOG_INVALID_OPERATION)
        report_store_problem(daemon, &daemon->error);
    if (result != PLAYLOG_OK) return "INTERNAL_ERROR";

    if (node) result = links_start(server->links, node, daemon->settings.database, &daemon->error);
    if (result == PLAYLOG_OK) result = listen_and_serve(daemon);
    if (node) links_stop(server->links);
    console_close(daemon->console);
    request_queue_close(server->queue);
    return result == PLAYLOG_OK ? NULL : OTHER_START_FAILURE;
}

static const char *run_in_cluster(struct daemon *daemon)
{
    struct cluster_options options = {.conninfo = daemon->settings.postgres,
                                      .store = daemon->settings.database,
                                      .address = links_address(daemon->server.links),
                                      .reporter = {report_cluster_problem, daemon},
                                      .announce = announce_cluster_news,
                                      .stop = stop_from_thread,
                                      .context = daemon};
    playlog_result result = cluster_open(&options, &daemon->cluster, &daemon->error);
    /* The process list shows the arguments, and this one may have a password. */
    memory_wipe((char *)options.conninfo, strlen(options.conninfo));
    if (result != PLAYLOG_OK) {
        report_cluster_problem(daemon, &daemon->error);
        if (result == PLAYLOG_INVALID_ARGUMENT) return "INVALID_ARGUMENT";
        return result == PLAYLOG_NEWER_FORMAT ? "UNSUPPORTED_DATABASE_VERSION" : CLUSTER_FAILURE;
    }
    struct node *node = cluster_node(daemon->cluster);
    const char *failure = run_with_queue(daemon, node);
    if (!failure && node_status(node).has_failed)
        failure = fail_start(daemon, CLUSTER_FAILURE, "the copy cannot follow the database");
    links_close(daemon->server.links);
    cluster_close(daemon->cluster);
    return failure;
}

static const char *run_with_links(struct daemon *daemon)
{
    struct links_options options = {daemon->settings.node_address, daemon->settings.node_listen,
                                    .reporter = {report_cluster_problem, daemon}};
    playlog_result result = refuse_copies_beside(daemon->settings.database, &daemon->error);
    if (result == PLAYLOG_OK) result = links_open(&daemon->server, &options, &daemon->error);
    if (result != PLAYLOG_OK) report_cluster_problem(daemon, &daemon->error);
    const char *failure = result == PLAYLOG_INVALID_ARGUMENT ? "INVALID_ARGUMENT" : CLUSTER_FAILURE;
    if (result == PLAYLOG_OK) failure = run_in_cluster(daemon);
    links_close(daemon->server.links);
    return failure;
}

static const char *run_with_server(struct daemon *daemon)
{
    if (!set_triggers(daemon)) return fail_start(daemon, OTHER_START_FAILURE, "out of memory");
    const char *failure = secure_service(daemon);
    if (!failure) failure = check_diagnostics(daemon);
    if (!failure) failure = check_console(daemon);
    if (failure) return failure;
    return daemon->settings.postgres ? run_with_links(daemon) : run_with_queue(daemon, NULL);
}

static const char *run_with_lock(struct daemon *daemon)
{
    const char *failure = OTHER_START_FAILURE;
    if (http_server_open(&daemon->server, &daemon->settings.server, &daemon->error) == PLAYLOG_OK)
        failure = run_with_server(daemon);
    for (size_t i = 0; i < COUNT_OF(daemon->triggers); i++) {
        if (daemon->triggers[i]) event_free(daemon->triggers[i]);
    }
    if (daemon->health_timer) event_free(daemon->health_timer);
    http_server_close(&daemon->server);
    return failure;
}

static void ignore_library_message(int severity, const char *message)
{
    (void)severity;
    (void)message;
}

static void prepare_process(void)
{
    /* A closed peer and a file at its size limit are errors to handle, not reasons to die. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    memory_survive_truncation(log_note_mapping_fault);
    event_set_log_callback(ignore_library_message);

    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
    descriptors.rlim_cur = descriptors.rlim_max;
    (void)setrlimit(RLIMIT_NOFILE, &descriptors);
}

static const char *run(struct daemon *daemon, char **arguments)
{
    const struct daemon_settings *settings = &daemon->settings;
    if (flags_parse(arguments, &daemon->settings, &daemon->error) != PLAYLOG_OK)
        return "INVALID_ARGUMENT";
    if (settings->shows_help) {
        flags_print_help();
        return NULL;
    }
    if (settings->shows_version) {
        puts("cna-gamer-services-server " PLAYLOG_VERSION);
        return NULL;
    }

    prepare_process();
    if (system_start(&daemon->error) != PLAYLOG_OK) return OTHER_START_FAILURE;
    struct file_lock lock;
    playlog_result result = lock_served_store(settings->database, &lock, &daemon->error);
    if (result == PLAYLOG_INVALID_OPERATION) return "DATABASE_IN_USE";
    if (result != PLAYLOG_OK) return "DATABASE_LOCK_FAILED";
    const char *failure = run_with_lock(daemon);
    file_unlock(&lock);
    return failure;
}

int main(int count, char **arguments)
{
    static struct daemon daemon = {.health.lock = MUTEX_INITIALIZER};
    memory_limit_reserves();
    const char *failure = run(&daemon, count > 0 ? arguments + 1 : arguments);
    if (!failure) return EXIT_SUCCESS;
    print_start_failure(&daemon.settings, failure, daemon.error.message);
    return EXIT_FAILURE;
}
