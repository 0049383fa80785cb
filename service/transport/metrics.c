#include "service/transport/metrics.h"

#include "io/system.h"
#include "service/transport/text.h"

#include <inttypes.h>
#include <playlog/client.h>

static const double duration_bounds[DURATION_BUCKETS - 1] = {0.001, 0.005, 0.01, 0.025,
                                                             0.05,  0.1,   0.25};

static const char *const surface_names[SURFACE_COUNT] = {
    [SURFACE_CONTROL] = "control",
    [SURFACE_RELAY] = "relay",
    [SURFACE_EVENTS] = "events",
    [SURFACE_DIAGNOSTICS] = "diagnostics",
};

static void count_operation(struct server_metrics *metrics, const char *name)
{
    for (size_t i = 0; i < OP_COUNT; i++) {
        struct operation_count *operation = &metrics->operations[i];
        if (!operation->name) operation->name = name;
        if (operation->name != name) continue;
        operation->count++;
        return;
    }
}

void metrics_count_response(struct server_metrics *metrics, enum wire_code code,
                            const struct server_operation *operation, int64_t duration_ns)
{
    metrics->outcomes[code]++;
    if (operation) count_operation(metrics, operation->name);

    double seconds = (double)duration_ns / 1e9;
    size_t bucket = 0;
    while (bucket < COUNT_OF(duration_bounds) && seconds > duration_bounds[bucket])
        bucket++;
    metrics->durations[bucket]++;
    metrics->duration_seconds += seconds;
}

static void put_heading(struct buffer *out, const char *name, const char *type, const char *help)
{
    put_format(out, "# HELP cna_%s %s\n# TYPE cna_%s %s\n", name, help, name, type);
}

static void put_gauge(struct buffer *out, const char *name, uint64_t value, const char *help)
{
    put_heading(out, name, "gauge", help);
    put_format(out, "cna_%s %" PRIu64 "\n", name, value);
}

static void put_labelled(struct buffer *out, const char *name, const char *label,
                         const char *label_value, uint64_t value)
{
    put_format(out, "cna_%s{%s=\"%s\"} %" PRIu64 "\n", name, label, label_value, value);
}

static void put_gauges(struct buffer *out, const struct server_metrics *metrics,
                       const struct server_statistics *statistics)
{
    uint64_t uptime = (uint64_t)(clock_steady_ns() - metrics->started_ns) / 1000000000;

    put_heading(out, "build_info", "gauge", "The version of playlogd.");
    put_labelled(out, "build_info", "version", PLAYLOG_VERSION, 1);
    put_gauge(out, "up", 1, "The server runs.");
    put_gauge(out, "ready", statistics->is_ready, "The last use of the store worked.");
    put_gauge(out, "uptime_seconds", uptime, "Time since the start.");
    put_gauge(out, "schema_version", statistics->format, "The format of the store.");
    put_gauge(out, "database_bytes", statistics->store_bytes, "The size of the store.");
    put_gauge(out, "titles", statistics->titles, "Provisioned titles.");
    put_gauge(out, "accounts", statistics->accounts, "Accounts.");
    put_gauge(out, "access_sessions", statistics->access_tokens, "Stored access tokens.");
    put_gauge(out, "directory_sessions", statistics->matches, "Sessions in the directory.");
    put_gauge(out, "pending_invitations", statistics->pending_invitations,
              "Unanswered invitations.");
    put_heading(out, "connections", "gauge", "Open connections.");
    for (size_t i = 0; i < SURFACE_COUNT; i++)
        put_labelled(out, "connections", "surface", surface_names[i], metrics->open[i]);
}

static uint64_t gap(uint64_t ahead, uint64_t behind)
{
    return ahead > behind ? ahead - behind : 0;
}

static void put_cluster(struct buffer *out, const struct server_statistics *statistics)
{
    const struct node_status *node = &statistics->node;
    put_heading(out, "cluster_role", "gauge", "The node's role.");
    put_labelled(out, "cluster_role", "role", "writer", node->is_writer);
    put_labelled(out, "cluster_role", "role", "follower", !node->is_writer);
    put_gauge(out, "cluster_epoch", node->epoch, "Writers that the cluster has had.");
    put_gauge(out, "cluster_position", statistics->folded, "Events that the node has folded.");
    uint64_t known = node->stored > node->confirmed ? node->stored : node->confirmed;
    put_gauge(out, "cluster_lag_events", gap(known, statistics->folded),
              "Events that it knows of and has not folded.");
    put_gauge(out, "cluster_database_up", node->has_database, "PostgreSQL has answered lately.");
    put_gauge(out, "cluster_scrubbing", node->is_scrubbing, "Erased text is still in files.");
}

static void put_counters(struct buffer *out, const struct server_metrics *metrics)
{
    put_heading(out, "refused_connections_total", "counter", "Connections refused by a cap.");
    for (size_t i = 0; i < SURFACE_COUNT; i++)
        put_labelled(out, "refused_connections_total", "surface", surface_names[i],
                     metrics->refused[i]);

    put_heading(out, "responses_total", "counter", "Responses on the control port.");
    for (enum wire_code code = 0; code < CODE_COUNT; code++)
        put_labelled(out, "responses_total", "outcome", code_name(code), metrics->outcomes[code]);

    put_heading(out, "operations_total", "counter", "Requests that named a known operation.");
    for (size_t i = 0; i < OP_COUNT && metrics->operations[i].name; i++)
        put_labelled(out, "operations_total", "operation", metrics->operations[i].name,
                     metrics->operations[i].count);
}

static void put_histogram(struct buffer *out, const struct server_metrics *metrics)
{
    put_heading(out, "request_duration_seconds", "histogram",
                "From a whole request to its durable answer.");
    uint64_t count = 0;
    for (size_t i = 0; i < COUNT_OF(duration_bounds); i++) {
        count += metrics->durations[i];
        put_format(out, "cna_request_duration_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                   duration_bounds[i], count);
    }
    count += metrics->durations[DURATION_BUCKETS - 1];
    put_labelled(out, "request_duration_seconds_bucket", "le", "+Inf", count);
    put_format(out, "cna_request_duration_seconds_sum %.6f\n", metrics->duration_seconds);
    put_format(out, "cna_request_duration_seconds_count %" PRIu64 "\n", count);
}

void put_metrics(struct buffer *out, const struct server_metrics *metrics,
                 const struct server_statistics *statistics)
{
    put_gauges(out, metrics, statistics);
    if (statistics->is_in_cluster) put_cluster(out, statistics);
    put_counters(out, metrics);
    put_histogram(out, metrics);
}
