/*
 * The pass over a JSON text. cJSON takes much that is not JSON, cannot say why it refuses the rest,
 * and forgets lines, number tokens and the sizes of strings. So it is left to decode escapes.
 */
#ifndef IO_JSON_SCAN_H
#define IO_JSON_SCAN_H

#include "io/json/reader.h"

struct scan {
    const char *source_name;
    struct json_options options; /* with the defaults filled in */
    struct json_document *document;
    struct span text;
    char *strings; /* as long as `text`: each string is decoded to its own place in here */
    size_t at;
    uint32_t line;
    playlog_error *error;

    /* The value that was begun last. */
    size_t value_at;
    uint32_t value_depth;
    uint64_t objects; /* a bit for each container around it, from the outermost: is it an object? */
};

/* Fills in `document->values`, but for their links. */
playlog_result scan_document(struct scan *scan);

/* After a scan that met a limit: appends a whole document with all the names that came before. */
void scan_put_beginning(const struct scan *scan, struct buffer *out);

/* Reports a fault at `scan->at`, which is on `scan->line`. */
playlog_result scan_fail(const struct scan *scan, playlog_result result, const char *cause);

#endif
