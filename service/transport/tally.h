/* What the transport counts, for the statistics line and the metrics. */
#ifndef SERVICE_TRANSPORT_TALLY_H
#define SERVICE_TRANSPORT_TALLY_H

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
    TALLIED_OPERATIONS_MAX = 128,
    DURATION_BUCKETS = 8, /* the last has no bound */
};

struct operation_tally {
    const char *name;
    uint64_t count;
};

struct tally {
    int64_t started_ns;
    uint32_t open[SURFACE_COUNT];
    uint64_t refused[SURFACE_COUNT];
    uint64_t outcomes[CODE_COUNT];
    struct operation_tally operations[TALLIED_OPERATIONS_MAX]; /* up to the first with no name */
    uint64_t durations[DURATION_BUCKETS];
    double duration_seconds;
};

/* `operation` is static, or NULL. */
void tally_response(struct tally *tally, enum wire_code code, const char *operation,
                    int64_t duration_ns);

/* Appends Prometheus's text format. */
void put_metrics(struct buffer *out, const struct tally *tally,
                 const struct server_statistics *statistics);

#endif
