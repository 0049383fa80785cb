#include "service/daemon/output.h"

#include "io/json/writer.h"
#include "service/transport/text.h"

#include <inttypes.h>
#include <playlog/client.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/*
 * Prints the JSON record or the formatted text, as the settings say, and frees the record. The line
 * is dropped if its reader has stalled, because waiting for it would stall every client.
 */
__attribute__((format(printf, 4, 5))) static void print_line(const struct daemon_settings *settings,
                                                             FILE *stream,
                                                             struct json_writer *record,
                                                             const char *format, ...)
{
    struct buffer *line = record->out;
    json_end_object(record);
    if (!settings->logs_json) {
        char text[2048]; /* The longest has a count for every code. */
        va_list values;
        va_start(values, format);
        (void)vsnprintf(text, sizeof text, format, values);
        va_end(values);
        buffer_rewind(line, 0);
        put_text(line, text);
    }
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

void print_start_failure(const struct daemon_settings *settings, const char *code,
                         const char *cause)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "error", "startup_failed");
    json_put_text(json_key(&json, "code"), code);
    print_line(settings, stderr, &json, "%s",
               strcmp(code, OTHER_START_FAILURE) == 0 ? "Server configuration or transport failure"
                                                      : code);
    if (isatty(STDERR_FILENO)) (void)fprintf(stderr, "playlogd: %s\n", cause);
}

void print_listening(const struct daemon_settings *settings, uint16_t port)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "info", "service_listening");
    json_put_text(json_key(&json, "address"), settings->listen);
    json_put_uint(json_key(&json, "port"), port);
    json_put_bool(json_key(&json, "tls"), !settings->is_insecure);
    json_put_text(json_key(&json, "version"), PLAYLOG_VERSION);
    print_line(settings, stdout, &json, "CNA service listening on %s:%u", settings->listen, port);
}

void print_diagnostics_listening(const struct daemon_settings *settings, uint16_t port)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "info", "diagnostics_listening");
    json_put_text(json_key(&json, "address"), settings->diagnostics_listen);
    json_put_uint(json_key(&json, "port"), port);
    print_line(settings, stdout, &json, "CNA diagnostics listening on %s:%u",
               settings->diagnostics_listen, port);
}

void print_console_listening(const struct daemon_settings *settings, uint16_t port, bool has_tls)
{
    const char *address = settings->console_listen ? settings->console_listen : LOOPBACK;
    bool is_ipv6 = strchr(address, ':') != NULL;
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "info", "console_listening");
    json_put_text(json_key(&json, "address"), address);
    json_put_uint(json_key(&json, "port"), port);
    json_put_bool(json_key(&json, "tls"), has_tls);
    print_line(settings, stdout, &json, "playlog console listening on %s://%s%s%s:%u",
               has_tls ? "https" : "http", is_ipv6 ? "[" : "", address, is_ipv6 ? "]" : "", port);
}

static int compare_code_names(const void *a, const void *b)
{
    return strcmp(code_name(*(const enum wire_code *)a), code_name(*(const enum wire_code *)b));
}

/* Writes how often each code was sent in the period, in the order of their names, in both forms. */
static void put_outcomes(struct json_writer *json, struct buffer *text,
                         const struct server_metrics *now, const struct server_metrics *before)
{
    enum wire_code codes[CODE_COUNT];
    for (enum wire_code code = 0; code < CODE_COUNT; code++)
        codes[code] = code;
    qsort(codes, CODE_COUNT, sizeof *codes, compare_code_names);
    json_begin_object(json_key(json, "outcomes"));
    for (size_t i = 0; i < CODE_COUNT; i++) {
        uint64_t count = now->outcomes[codes[i]] - before->outcomes[codes[i]];
        if (count == 0) continue;
        json_put_uint(json_key(json, code_name(codes[i])), count);
        put_format(text, " %s=%" PRIu64, code_name(codes[i]), count);
    }
    json_end_object(json);
}

void print_statistics(const struct daemon_settings *settings, const struct server_metrics *now,
                      const struct server_metrics *before)
{
    uint64_t refused = 0;
    for (size_t surface = 0; surface < SURFACE_COUNT; surface++)
        refused += now->refused[surface] - before->refused[surface];
    struct buffer line = {0};
    struct buffer outcomes = {0};
    struct json_writer json = begin_record(&line, "info", "statistics");
    put_outcomes(&json, &outcomes, now, before);
    json_put_uint(json_key(&json, "refusedConnections"), refused);
    json_put_uint(json_key(&json, "controlConnections"), now->open[SURFACE_CONTROL]);
    json_put_uint(json_key(&json, "relayConnections"), now->open[SURFACE_RELAY]);
    json_put_uint(json_key(&json, "eventConnections"), now->open[SURFACE_EVENTS]);
    print_line(settings, stdout, &json,
               "stats%.*s refused=%" PRIu64 " control=%" PRIu32 " relays=%" PRIu32
               " events=%" PRIu32,
               SPAN_PRINT(buffer_span(&outcomes)), refused, now->open[SURFACE_CONTROL],
               now->open[SURFACE_RELAY], now->open[SURFACE_EVENTS]);
    buffer_free(&outcomes);
}

void print_reload(const struct daemon_settings *settings)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "info", "certificate_reloaded");
    print_line(settings, stdout, &json, "certificate reloaded");
}

void print_reload_failure(const struct daemon_settings *settings, const char *cause)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "error", "certificate_kept");
    json_put_text(json_key(&json, "cause"), cause);
    print_line(settings, stderr, &json, "old certificate kept: %s", cause);
}

void print_cluster_news(const struct daemon_settings *settings, const char *news)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "info", "cluster");
    json_put_text(json_key(&json, "news"), news);
    print_line(settings, stderr, &json, "cluster: %s", news);
}

void print_problem(const struct daemon_settings *settings, const char *event, const char *cause)
{
    struct buffer line = {0};
    struct json_writer json = begin_record(&line, "error", event);
    json_put_text(json_key(&json, "cause"), cause);
    print_line(settings, stderr, &json, "%s", cause);
}
