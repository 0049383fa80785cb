/*
 * What a store means, stated a second time and as plainly as possible: a list of facts, and
 * functions of its first so many. It shares no logic with projections/ or engine/.
 */
#ifndef FUZZ_SIMULATOR_MODEL_MODEL_H
#define FUZZ_SIMULATOR_MODEL_MODEL_H

#include "fuzz/simulator/model/title.h"

enum fact_kind {
    FACT_AWARD,
    FACT_RATING,
    FACT_STAT,
    FACT_RESET,
    FACT_RULES,
    FACT_AWARD_REVOCATION,
    FACT_RATING_REVOCATION,
    FACT_FLUSH, /* It changes nothing, but completes as the others do. */
};

/* A stat's value, or a report for it. */
struct amount {
    bool is_set;
    playlog_stat_kind kind; /* of the latest report */
    billionths value;
    billionths weight; /* of an average */
};

/* What a game reads. */
billionths amount_number(struct amount amount);

/* False, with `amount` as it was, if a sum would overflow. */
bool amount_add(struct amount *amount, struct amount report);

bool amount_meets(struct amount amount, billionths threshold);

struct verdict {
    playlog_result result;
    bool changed;
    int64_t rating;
};

struct fact {
    enum fact_kind kind;
    uint32_t person;
    uint32_t subject; /* a key, a stat or a board; for a rating's revocation, that fact's number */
    int32_t mode;
    int64_t value;
    uint64_t columns; /* the seed that they are made from */
    struct amount report;
    playlog_award_source source;
    bool undoes;
    const struct title *rules;

    playlog_ticks time;
    uint32_t session;
    uint64_t sequence;

    /* Once it is durable. */
    uint64_t position;
    struct verdict verdict; /* A rating has none, as that depends on a game's horizon. */
};

struct holding {
    bool is_awarded; /* also while it is revoked */
    bool is_revoked;
    uint32_t fact;
};

/* Awards and stats after the first `facts` facts. */
struct progress {
    uint32_t facts;
    struct holding *holdings[PEOPLE]; /* by key */
    struct amount *amounts[PEOPLE];   /* by stat */
};

struct model {
    const struct cast *cast;

    ARRAY(struct fact) facts;
    struct progress latest;
};

void model_init(struct model *model, const struct cast *cast);
void model_free(struct model *model);

/* Settles its verdict, and returns its number. */
uint32_t model_append(struct model *model, struct fact fact);

void progress_init(struct progress *progress, const struct cast *cast);
void progress_free(struct progress *progress);

/* Takes in the next fact. Its verdict is right for all but a rating. */
struct verdict progress_advance(struct progress *progress, const struct model *model);

/* boards.c */

/* From `start` up to, and not including, `end`. Both are 0 on a board without seasons. */
struct season {
    playlog_ticks start;
    playlog_ticks end;
};

struct season season_around(enum board_season length, playlog_ticks time);

/* A game has folded so many facts. Rules and revocations count only among the first `settled`. */
struct horizon {
    uint32_t facts;
    uint32_t settled;
};

/* Whether this fact changes what earlier ratings mean, given that all before it are settled. */
bool model_rewrites(const struct model *model, uint32_t number);

/* The board's rule after so many facts. */
const struct ladder *model_ladder(const struct model *model, uint32_t facts, uint32_t board);

struct place {
    uint32_t person;
    int64_t rating;
    uint64_t columns;
    uint32_t reached; /* the fact that brought it to this rating */
};

struct table {
    struct place places[PEOPLE]; /* the best first */
    uint32_t count;
};

/* A board at a horizon, in the season around `time`. */
struct table model_table(const struct model *model, struct horizon horizon, uint32_t board,
                         int32_t mode, playlog_ticks time);

/* What becomes of a rating that is the next fact after a horizon. */
struct verdict model_rating_verdict(const struct model *model, struct horizon horizon);

#endif
