/* A server's results as typed rows. Nothing in them is trusted, and unknown members are ignored. */
#ifndef ENGINE_ONLINE_RESPONSES_DECODE_H
#define ENGINE_ONLINE_RESPONSES_DECODE_H

#include "engine/views/views.h"
#include "io/json/reader.h"

/* A zeroed struct holds no rows. */
struct decoded {
    struct buffer rows; /* each as put_input writes it */
    uint32_t count;
    uint32_t items; /* So many items of a list or entries of a page have come, in those rows. */
    playlog_query *query; /* The rows are a page for this query, which they own. */
    struct message_texts texts;
    bool omits_texts;    /* Achievements go without their texts, as the title has its own. */
    uint32_t next_start; /* The next page starts here. It is 0 after the last page. */
};

void decoded_free(struct decoded *decoded);

/* Appends a row. The gamertag is empty for a row that names nobody. */
void decoded_add(struct decoded *decoded, struct event row, struct span gamertag);

/* Appends a result's rows. Returns false if it is malformed; a lack of memory sets `rows.failed`.
 */
bool decode_result(enum service_call kind, const struct json *result, struct decoded *decoded);

/* Each of these reads a member of an object, and returns false unless it is there and valid. */
bool decode_gamertag(const struct json *object, const char *name, struct span *gamertag);
bool decode_id(const struct json *object, const char *name, struct span *id);
bool decode_wire_id(const struct json *object, const char *name, struct wire_id *id);
bool decode_count(const struct json *object, const char *name, uint32_t *count);
bool decode_time(const struct json *object, const char *name, playlog_ticks *time);

/* These return a member's value: false unless it is `true`, and -1 unless it is one of the words.
 */
bool decode_flag(const struct json *object, const char *name);
int decode_word(const struct json *object, const char *name, const struct vocabulary *words);

#endif
