/* A server's results as typed rows. Nothing in them is trusted, and what is not known is ignored.
 */
#ifndef ENGINE_ONLINE_DECODE_H
#define ENGINE_ONLINE_DECODE_H

#include "engine/views/views.h"
#include "io/json/reader.h"

/* Zero is empty. */
struct decoded {
    struct buffer rows; /* each as put_input writes it */
    uint32_t count;
    struct message_texts texts;
    bool omits_texts;    /* of achievements, for a title that has its own */
    uint32_t next_start; /* of the next page; 0 if there is none */
};

void decoded_free(struct decoded *decoded);

/* A stranger's name is made of the gamertag. It is empty for a row that names nobody. */
void decoded_add(struct decoded *decoded, struct event row, struct span gamertag);

/* Appends the rows of a result. False if it is malformed; see `rows.failed` for memory. */
bool decode_result(enum service_call request, const struct json *result, struct decoded *decoded);

/* For a member of an object. Each is false unless it is there and valid. */
bool decode_gamertag(const struct json *object, const char *name, struct span *gamertag);
bool decode_id(const struct json *object, const char *name, struct span *id);
bool decode_count(const struct json *object, const char *name, uint32_t *count);
bool decode_time(const struct json *object, const char *name, playlog_ticks *time);

/* One that is absent is false. */
bool decode_flag(const struct json *object, const char *name);

#endif
