/* What the transport counts, for the statistics line and the metrics. */
#ifndef SERVICE_TRANSPORT_METRICS_H
#define SERVICE_TRANSPORT_METRICS_H

#include "service/queue/request_queue.h"

/* A WebSocket is on the control surface until it is welcomed. */
enum surface {
    SURFACE_CONTROL,
    SURFACE_RELAY,
    SURFACE_EVENTS,
    SURFACE_DIAGNOSTICS,
    SURFACE_COUNT,
};

enum {
    DURATION_BUCKETS = 8, /* The last bucket has no upper bound. */
};

struct operation_count {
    const char *name;
    uint64_t count;
};

struct server_metrics {
    int64_t started_ns;
    uint32_t open[SURFACE_COUNT];
    uint64_t refused[SURFACE_COUNT];
    uint64_t outcomes[CODE_COUNT];
    struct operation_count operations[OP_COUNT]; /* One without a name ends them. */
    uint64_t durations[DURATION_BUCKETS];
    double duration_seconds;
};

/* Counts a response. `operation` may be NULL. */
void metrics_count_response(struct server_metrics *metrics, enum wire_code code,
                            const struct server_operation *operation, int64_t duration_ns);

/* Appends all metrics in Prometheus's text format. */
void put_metrics(struct buffer *out, const struct server_metrics *metrics,
                 const struct server_statistics *statistics);

#endif
