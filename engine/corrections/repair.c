#include "engine/corrections/repair.h"

#include "engine/corrections/correction.h"
#include "engine/corrections/erased_profiles.h"
#include "engine/corrections/forget.h"
#include "io/log/read.h"

enum {
    FEW_GAMERS = 1024
};

static bool is_unjoined(const struct state *state, gamer_id gamer)
{
    return namesakes_find_unjoined(&state->namesakes, &state->gamers, gamer) != 0;
}

/* Looking at each gamer of a large store would slow every start, so there only profiles count. */
static bool has_unjoined(const struct state *state)
{
    const struct names *gamers = &state->gamers;
    for (gamer_id gamer = 1; gamer <= names_count(gamers) && gamer <= FEW_GAMERS; gamer++) {
        if (is_unjoined(state, gamer)) return true;
    }
    for (uint32_t i = 0; names_count(gamers) > FEW_GAMERS && i < state->roster.count; i++) {
        struct span name = span_of(state->roster.profiles[i].gamertag);
        for (gamer_id gamer = 0; (gamer = names_next_any_case(gamers, name, gamer));) {
            if (is_unjoined(state, gamer)) return true;
        }
    }
    return false;
}

static playlog_result join_namesakes(struct history history, playlog_error *error)
{
    struct correction session;
    playlog_result result = correction_begin(&session, history, NULL, error);
    const struct state *state = &session.state;
    for (gamer_id gamer = 1; result == PLAYLOG_OK && gamer <= names_count(&state->gamers);
         gamer++) {
        struct event joining = {.type = EVENT_namesake, .namesake = {gamer}};
        if (is_unjoined(state, gamer)) result = correction_add(&session, joining, NULL);
    }
    return correction_end(&session, result);
}

playlog_result repair_store(struct history history, const char *roster, struct state *state,
                            playlog_error *error)
{
    playlog_error ignored;
    bool must_join = has_unjoined(state);
    if (must_join) (void)join_namesakes(history, &ignored);
    (void)finish_account_erasures(history.log, state, &ignored);
    if (must_join || state->erased.count > 0)
        TRY(history_advance(history.log, LOG_END, state, error));
    if (roster[0])
        (void)erased_profiles_apply(log_directory(history.log), roster, &state->gamers, &ignored);
    return PLAYLOG_OK;
}
