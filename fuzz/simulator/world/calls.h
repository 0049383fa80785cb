/* Calls in flight, and the game's callbacks: each must come once, in time and with the truth. */
#ifndef FUZZ_SIMULATOR_WORLD_CALLS_H
#define FUZZ_SIMULATOR_WORLD_CALLS_H

#include "fuzz/simulator/world/reads.h"

struct call {
    struct fact fact;
    uint32_t parcel; /* that it completes with; NONE if it needs none */
    bool is_repeat;  /* It has recorded nothing. */
    bool may_repeat;
    uint32_t losses_before;
    bool has_met_loss; /* one not yet reported, or heard of before the call ran any callback */
    bool is_read;
    struct question question;

    playlog_callback *done; /* These two go to the begin call. Either may be NULL. */
    playlog_operation *id_place;
    playlog_operation id;
    bool awaits_callback;
    bool awaits_wait;
};

/* For a call that the game makes next. The dice say how a begin call will learn of its end. */
struct call *call_prepare(struct game *game, struct fact fact);
struct call *call_prepare_read(struct game *game, struct question question);

/* After the begin form has returned. `refusal` is what the model refuses it with, or PLAYLOG_OK. */
void call_begun(struct game *game, struct call *call, playlog_result result,
                playlog_result refusal);

/* The same for the blocking form. */
void call_returned(struct game *game, struct call *call, playlog_result result,
                   playlog_result refusal);

void call_wait(struct game *game, struct call *call);

playlog_listener hear_notice;

/* Once the game has closed or come to rest. */
void require_all_heard(const struct game *game);

/* To be called first in every callback. */
void end_intent(struct game *game);

#endif
