/* What a game passed to playlog_replayable in a bundle's session. */
#ifndef REPLAY_FUZZ_RECORDED_INPUT_H
#define REPLAY_FUZZ_RECORDED_INPUT_H

#include "events/util/names.h"
#include "io/error.h"

/* A track has the values of one name and one size. */
struct input_track {
    size_t size;
    struct names values;      /* each once */
    ARRAY(uint32_t) sequence; /* their numbers, in the order of the recording */
};

/* A zeroed one is empty. */
struct recorded_input {
    struct names keys; /* numbered as the tracks, from 1 */
    ARRAY(struct input_track) tracks;
    uint64_t steps;
    bool was_online;
    bool has_sign_in;
    uint64_t sign_in_update; /* of the first */
};

/* Reads a bundle. Free the input in any case. */
playlog_result recorded_input_read(const char *bundle, struct recorded_input *input,
                                   playlog_error *error);
void recorded_input_free(struct recorded_input *input);

/* Returns the number of a track from 1, or 0 if there is none. */
uint32_t recorded_input_find(const struct recorded_input *input, struct span name, size_t size);

#endif
