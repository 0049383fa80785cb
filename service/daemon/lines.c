#include "service/daemon/lines.h"

#include "io/json/writer.h"
#include "service/transport/text.h"

#include <inttypes.h>
#include <playlog/client.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char *const failure_codes[] = {
    [START_INVALID_ARGUMENT] = "INVALID_ARGUMENT",
    [START_DATABASE_IN_USE] = "DATABASE_IN_USE",
    [START_DATABASE_LOCK_FAILED] = "DATABASE_LOCK_FAILED",
    [START_INSECURE_BIND_REFUSED] = "INSECURE_BIND_REFUSED",
    [START_TLS_REQUIRED] = "TLS_REQUIRED",
    [START_DIAGNOSTICS_BIND_REFUSED] = "DIAGNOSTICS_BIND_REFUSED",
    [START_UNSUPPORTED_DATABASE_VERSION] = "UNSUPPORTED_DATABASE_VERSION",
    [START_INTERNAL_ERROR] = "INTERNAL_ERROR",
    [START_OTHER_FAILURE] = "CONFIGURATION_OR_TRANSPORT_FAILURE",
};

/* A line is dropped if its reader has stalled, as waiting for it would stall every client. */
static void print_line(FILE *stream, struct buffer *line)
{
    put_byte(line, '\n');
    struct pollfd reader = {.fd = fileno(stream), .events = POLLOUT};
    if (!line->failed && poll(&reader, 1, 0) != 0) {
        (void)fwrite(line->data, 1, line->size, stream);
        (void)fflush(stream);
    }
    buffer_free(line);
}

static struct json_writer begin_record(struct buffer *line, const char *level, const char *event)
{
    struct json_writer json = json_writer_of(line, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "timestamp"), time(NULL));
    json_put_text(json_key(&json, "level"), level);
    json_put_text(json_key(&json, "event"), event);
    return json;
}

void print_start_failure(const struct settings *settings, enum start_failure failure,
                         const char *cause)
{
    struct buffer line = {0};
    if (settings->logs_json) {
        struct json_writer json = begin_record(&line, "error", "startup_failed");
        json_put_text(json_key(&json, "code"), failure_codes[failure]);
        json_end_object(&json);
    } else if (failure == START_OTHER_FAILURE) {
        put_format(&line, "Server configuration or transport failure");
    } else {
        put_format(&line, "%s", failure_codes[failure]);
    }
    print_line(stderr, &line);
    if (isatty(STDERR_FILENO)) (void)fprintf(stderr, "playlogd: %s\n", cause);
}

void print_listening(const struct settings *settings, uint16_t port)
{
    struct buffer line = {0};
    if (settings->logs_json) {
        struct json_writer json = begin_record(&line, "info", "service_listening");
        json_put_text(json_key(&json, "address"), settings->listen);
        json_put_uint(json_key(&json, "port"), port);
        json_put_bool(json_key(&json, "tls"), !settings->is_insecure);
        json_put_text(json_key(&json, "version"), PLAYLOG_VERSION);
        json_end_object(&json);
    } else {
        put_format(&line, "CNA service listening on %s:%u", settings->listen, port);
    }
    print_line(stdout, &line);
}

void print_diagnostics_listening(const struct settings *settings, uint16_t port)
{
    struct buffer line = {0};
    if (settings->logs_json) {
        struct json_writer json = begin_record(&line, "info", "diagnostics_listening");
        json_put_text(json_key(&json, "address"), settings->diagnostics_listen);
        json_put_uint(json_key(&json, "port"), port);
        json_end_object(&json);
    } else {
        put_format(&line, "CNA diagnostics listening on %s:%u", settings->diagnostics_listen, port);
    }
    print_line(stdout, &line);
}

struct outcome {
    const char *name;
    uint64_t count;
};

struct period {
    struct outcome outcomes[CODE_COUNT]; /* those seen, by name */
    size_t outcome_count;
    uint64_t refused;
};

static int compare_outcomes(const void *a, const void *b)
{
    return strcmp(((const struct outcome *)a)->name, ((const struct outcome *)b)->name);
}

static struct period period_between(const struct tally *now, const struct tally *before)
{
    struct period period = {0};
    for (enum wire_code code = 0; code < CODE_COUNT; code++) {
        struct outcome outcome = {code_name(code), now->outcomes[code] - before->outcomes[code]};
        if (outcome.count > 0) period.outcomes[period.outcome_count++] = outcome;
    }
    qsort(period.outcomes, period.outcome_count, sizeof *period.outcomes, compare_outcomes);
    for (size_t surface = 0; surface < SURFACE_COUNT; surface++)
        period.refused += now->refused[surface] - before->refused[surface];
    return period;
}

static void put_statistics_record(struct buffer *line, const struct period *period,
                                  const uint32_t open[SURFACE_COUNT])
{
    struct json_writer json = begin_record(line, "info", "statistics");
    json_begin_object(json_key(&json, "outcomes"));
    for (size_t i = 0; i < period->outcome_count; i++)
        json_put_uint(json_key(&json, period->outcomes[i].name), period->outcomes[i].count);
    json_end_object(&json);
    json_put_uint(json_key(&json, "refusedConnections"), period->refused);
    json_put_uint(json_key(&json, "controlConnections"), open[SURFACE_CONTROL]);
    json_put_uint(json_key(&json, "relayConnections"), open[SURFACE_RELAY]);
    json_put_uint(json_key(&json, "eventConnections"), open[SURFACE_EVENTS]);
    json_end_object(&json);
}

static void put_statistics_text(struct buffer *line, const struct period *period,
                                const uint32_t open[SURFACE_COUNT])
{
    put_format(line, "stats");
    for (size_t i = 0; i < period->outcome_count; i++)
        put_format(line, " %s=%" PRIu64, period->outcomes[i].name, period->outcomes[i].count);
    put_format(line, " refused=%" PRIu64 " control=%" PRIu32 " relays=%" PRIu32 " events=%" PRIu32,
               period->refused, open[SURFACE_CONTROL], open[SURFACE_RELAY], open[SURFACE_EVENTS]);
}

void print_statistics(const struct settings *settings, const struct tally *now,
                      const struct tally *before)
{
    struct period period = period_between(now, before);
    struct buffer line = {0};
    if (settings->logs_json)
        put_statistics_record(&line, &period, now->open);
    else
        put_statistics_text(&line, &period, now->open);
    print_line(stdout, &line);
}

void print_reload(const struct settings *settings)
{
    struct buffer line = {0};
    if (settings->logs_json) {
        struct json_writer json = begin_record(&line, "info", "certificate_reloaded");
        json_end_object(&json);
    } else {
        put_format(&line, "certificate reloaded");
    }
    print_line(stdout, &line);
}

void print_reload_failure(const struct settings *settings, const char *cause)
{
    struct buffer line = {0};
    if (settings->logs_json) {
        struct json_writer json = begin_record(&line, "error", "certificate_kept");
        json_put_text(json_key(&json, "cause"), cause);
        json_end_object(&json);
    } else {
        put_format(&line, "old certificate kept: ");
        put_bytes(&line, cause, strlen(cause));
    }
    print_line(stderr, &line);
}
