/*
 * One pass checks a JSON text before cJSON parses it. cJSON accepts much that is not JSON,
 * cannot say why it refuses the rest, has no limits on size, and frees a failed parse without
 * wiping it. So it is given only text that this pass has accepted. The pass also records what cJSON
 * forgets: lines, exact numbers, and the sizes of strings that hold NULs.
 */
#ifndef IO_JSON_SCAN_H
#define IO_JSON_SCAN_H

#include "io/json/reader.h"

enum {
    JSON_SHORT_MAX = 256, /* A text of up to this many bytes is scanned in room on the stack. */
    JSON_PADDING = 8 /* This many NULs follow the text, so the pass can look ahead at its end. */
};

/* This bounds the masked text, in which each "1," may become "null,". */
#define JSON_MASKED_MAX(size) ((size_t)(size) / 2 * 5 + sizeof "null," + JSON_DEPTH_MAX)

/* A token is what the pass records about one value. Offsets are from the start of the text. */
struct json_token {
    uint32_t offset; /* A member starts at its name. */
    uint32_t line;
    uint32_t name_size;   /* once decoded */
    uint32_t text_size;   /* of a decoded string, a number, a boolean or a deferred object, or 0 */
    uint32_t text_offset; /* after the name */
};

struct json_scan {
    const char *source_name;
    struct json_options options; /* with the defaults filled in */
    struct span text;
    playlog_error *error;
    const char *at;
    uint32_t line;

    ARRAY(struct json_token) tokens; /* one for each value, in the order of the text */
    /*
     * The text for cJSON has `null` in place of each number. cJSON would round a number,
     * read it by the host's locale and, in some builds, refuse one of over 63 characters.
     * A member's string with nothing to decode is masked too, which saves cJSON a slow copy.
     */
    struct buffer masked;
    const char *copied; /* `masked` covers the text up to here. */
    /* A deferred object is `{}` in `masked`. Its own masked text, then its tokens, are here. */
    struct buffer *deferred;
    bool may_repeat; /* Some object may have a key twice. */
};

/*
 * Checks the text, and fills in `tokens` and `masked`, which the caller frees whatever the result.
 * After PLAYLOG_LIMIT_EXCEEDED they describe a whole document that ends where the limit was met.
 */
playlog_result json_scan(struct json_scan *scan);

/* Reports a fault at `scan->at`, which is on `scan->line`. */
PRINTF_LIKE(2, 3)
playlog_result json_scan_fail(const struct json_scan *scan, const char *format, ...);

#endif
