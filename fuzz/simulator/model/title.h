/* A title as the model sees it: numbered names, and what one version's files say of each. */
#ifndef FUZZ_SIMULATOR_MODEL_TITLE_H
#define FUZZ_SIMULATOR_MODEL_TITLE_H

#include "events/decimal.h"
#include "events/util/dice.h"
#include "events/vocabulary.h"
#include "fuzz/simulator/must.h"

#define NONE UINT32_MAX

enum {
    PEOPLE = 12
};

extern const char *const gamertags[PEOPLE];

struct words {
    ARRAY(char *) all;
};

/* NONE if it is not there. */
uint32_t words_find(const struct words *words, struct span word);

/* Every name that a run uses, also those that no version of the title declares. */
struct cast {
    struct words keys;
    struct words stats;
    struct words boards;
};

/* The model counts a stat in one wide integer, and so shares no arithmetic with the library. */
__extension__ typedef __int128 billionths;

static inline billionths billionths_of(struct decimal number)
{
    return (billionths)number.whole * BILLION + number.billionths;
}

static inline billionths divide_down(billionths dividend, billionths divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static inline struct decimal as_decimal(billionths number)
{
    billionths whole = divide_down(number, BILLION);
    return (struct decimal){(int64_t)whole, (int64_t)(number - whole * BILLION)};
}

#define BILLIONTHS_TEXT(number) (decimal_text(as_decimal(number)).text)

struct trophy {
    bool is_listed;
    uint32_t score;
    uint32_t stat; /* NONE if only the game awards it */
    billionths threshold;
};

struct ladder {
    enum board_direction direction;
    enum board_keep keep;
    enum board_season season;
    int64_t minimum;
    int64_t maximum;
};

/* What holds for a board that is not declared. */
extern const struct ladder default_ladder;

struct title {
    bool has_catalog;
    struct trophy *trophies; /* by key; the catalog lists them in this order */
    struct ladder *ladders;  /* by board */
};

bool ladder_equal(const struct ladder *a, const struct ladder *b);

void cast_invent(struct cast *cast);
void cast_free(struct cast *cast);

/* A new version, which keeps much of `earlier`, if that is not NULL. */
struct title *title_invent(const struct cast *cast, const struct title *earlier, struct dice *dice);
void title_write(const struct cast *cast, const struct title *title, const char *directory);

/* Reads a developer's files, and fills an empty cast with their names. */
struct title *title_load(const char *directory, struct cast *cast);

/* Accepts NULL. */
void title_free(struct title *title);

#endif
