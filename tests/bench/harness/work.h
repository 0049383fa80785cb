/* The generated work. Each piece depends only on the seed and its index, so all sides get it alike.
 */
#ifndef TESTS_BENCH_HARNESS_WORK_H
#define TESTS_BENCH_HARNESS_WORK_H

#include "events/util/bytes.h"

#define BOARD_KEY "Score"

enum {
    PLAYER = 0, /* the gamer who makes the calls */
    PAGE_SIZE = 10,
    RATINGS_PER_COMMIT = 1000,
};

enum shape {
    SHAPE_SCATTERED, /* Each rating beats its gamer's last, and lands anywhere on the board. */
    SHAPE_RISING,    /* Each takes the lead. */
    SHAPE_EQUAL,     /* Each is the same, and from a new gamer. */
    SHAPE_WIDE,      /* scattered, with 32 columns */
    SHAPE_SESSIONS,  /* scattered, each in a session of its own */
};

enum action_kind {
    ACTION_AWARD,
    ACTION_RATING,
    ACTION_STAT,
    ACTION_PRESENCE,
    ACTION_VISIT, /* A second player signs in, and out again. */
};

/* A row sets only the members that its measurement reads. */
struct work {
    uint64_t seed;
    enum shape shape;
    enum action_kind action;
    uint32_t variant; /* one of the subject's own enumeration */

    /* These shrink with --scale. */
    uint32_t gamers;
    uint32_t boards; /* modes of BOARD_KEY; 0 means 1 */
    uint32_t count;  /* of events or calls */

    uint32_t subjects; /* achievements or stats; 0 gives each action a new one */
    uint32_t batch;    /* calls to a flush */
    uint32_t days;
    uint32_t bytes;
};

struct work work_scaled(struct work work, uint64_t seed, double scale);

uint32_t work_pick(const struct work *work, uint64_t index, uint32_t limit);

/* This many ratings come first, and give each gamer a row on each board. */
static inline uint32_t work_rows(const struct work *work)
{
    return work->gamers * work->boards;
}

/* Valid as a gamertag, an achievement's key and a stat's name. */
struct name {
    char text[sizeof "G0000000"];
};

struct name gamer_name(uint32_t gamer);
struct name subject_name(uint32_t subject);

static inline struct span name_span(const struct name *name)
{
    return (struct span){name->text, sizeof name->text - 1};
}

struct score {
    uint32_t gamer;
    int32_t mode;
    int64_t rating;
    struct span columns; /* encoded */
};

struct score work_score(const struct work *work, uint32_t index);

/* One call by the player. */
struct action {
    enum action_kind kind;
    uint32_t subject; /* for a visit, the visitor */
    struct name name; /* the subject's */
    int64_t value;    /* rises with the index */
};

struct action work_action(const struct work *work, enum action_kind kind, uint32_t index);

/* What a side has answered, boiled down so that it can be compared with another's. */
typedef uint64_t answer;

static inline answer answer_add(answer so_far, uint64_t value)
{
    uint64_t mixed = (so_far + value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return mixed ^ mixed >> 32;
}

answer answer_add_bytes(answer so_far, struct span bytes);

/* The answer for a page or a board is the sum of its entries'. */
answer entry_answer(uint64_t rank, struct span gamertag, int64_t rating);

#endif
