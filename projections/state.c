#include "projections/state.h"

void state_free(struct state *state)
{
    names_free(&state->gamers);
    catalog_free(&state->catalog);
    awards_free(&state->awards);
    stats_free(&state->stats);
    boards_free(&state->boards);
    *state = (struct state){0};
}

static const struct outcome damaged = {.result = PLAYLOG_DAMAGED};

static bool is_known(const struct state *state, gamer_id gamer)
{
    return gamer > 0 && gamer <= names_count(&state->gamers);
}

static struct outcome fold_award(struct state *state, gamer_id gamer, struct span key,
                                 struct award award)
{
    if (!is_known(state, gamer)) return damaged;
    /* Writers may race to the same award; the first in the log stays. */
    if (awards_find(&state->awards, gamer, key)) return (struct outcome){0};
    award.position = state->position + 1;
    if (!awards_add(&state->awards, gamer, key, award))
        return (struct outcome){.result = PLAYLOG_NO_MEMORY};
    return (struct outcome){.changed = true};
}

static struct outcome fold_rating(struct state *state, const struct rating_event *it,
                                  playlog_ticks time)
{
    if (!is_known(state, it->gamer)) return damaged;
    struct submission submission = {it->gamer, it->rating, it->columns, state->position + 1, false};
    return boards_submit(&state->boards, it->board, it->mode, time, &submission);
}

static struct outcome fold_imported_rating(struct state *state,
                                           const struct imported_rating_event *it)
{
    if (!is_known(state, it->gamer)) return damaged;
    struct submission submission = {it->gamer, it->rating, it->columns, state->position + 1, true};
    return boards_submit(&state->boards, it->board, it->mode, it->written_ticks, &submission);
}

static struct outcome fold_stat(struct state *state, const struct stat_event *it)
{
    if (!is_known(state, it->gamer)) return damaged;
    playlog_result result = stats_apply(&state->stats, it->gamer, it->name, tally_of(it));
    return (struct outcome){.result = result, .changed = result == PLAYLOG_OK};
}

static struct outcome fold(struct state *state, const struct event *event)
{
    if (event->refusal != PLAYLOG_OK) return (struct outcome){0};

    switch (event->type) { /* No default: the compiler points out an event that is missing. */
    case EVENT_rating:
        return fold_rating(state, &event->rating, event->time);
    case EVENT_imported_rating:
        return fold_imported_rating(state, &event->imported_rating);
    case EVENT_stat:
        return fold_stat(state, &event->stat);
    case EVENT_award:
        return fold_award(state, event->award.gamer, event->award.key,
                          (struct award){.earned = event->time, .source = PLAYLOG_SOURCE_GAME});
    case EVENT_rule_award:
        return fold_award(state, event->rule_award.gamer, event->rule_award.key,
                          (struct award){.earned = event->time, .source = PLAYLOG_SOURCE_RULE});
    case EVENT_imported_award:
        return fold_award(state, event->imported_award.gamer, event->imported_award.key,
                          (struct award){.earned = event->imported_award.earned_ticks,
                                         .local_time = event->imported_award.local_time,
                                         .source = PLAYLOG_SOURCE_IMPORT});
    case EVENT_catalog:
        return (struct outcome){.result = catalog_set(&state->catalog, &event->catalog)};
    case EVENT_board_rules:
        return (struct outcome){
            .result = boards_set_rules(&state->boards, event->board_rules.definitions)};
    case EVENT_roster_entry:
        roster_fold(&state->roster, &event->roster_entry,
                    names_get(&state->gamers, event->roster_entry.gamer));
        break;
    case EVENT_achievement_definition:
    case EVENT_achievement_translation:
    case EVENT_board_definition:
        return damaged;
    case EVENT_session_start:
    case EVENT_session_end:
    case EVENT_delivery:
    case EVENT_commit_failure:
    case EVENT_problem:
    case EVENT_day_change:
    case EVENT_bad_call:
    case EVENT_sign_in:
    case EVENT_sign_out:
    case EVENT_presence:
    case EVENT_trial_mode:
    case EVENT_flush:
    case EVENT_service_call:
    case EVENT_stat_report:
        break;
    }
    return (struct outcome){0};
}

playlog_result state_fold(struct state *state, const struct event *event, struct outcome *outcome)
{
    *outcome = fold(state, event);
    if (outcome->result == PLAYLOG_DAMAGED || outcome->result == PLAYLOG_NO_MEMORY)
        return outcome->result;
    state->position++;
    return PLAYLOG_OK;
}

playlog_result gamers_add(struct names *gamers, const struct commit *commit)
{
    uint32_t count = commit_new_gamers(commit);
    if (count == 0) return PLAYLOG_OK;
    if (commit->first_gamer == 0 || commit->first_gamer > names_count(gamers) + 1)
        return PLAYLOG_DAMAGED;

    struct reader row = reader_of(commit->names);
    for (uint32_t i = 0; i < count; i++) {
        struct name_entry entry;
        if (!name_entry_next(&row, &entry)) return PLAYLOG_DAMAGED;
        bool is_new = commit->first_gamer + i > names_count(gamers);
        if (is_new && !names_add(gamers, entry.name)) return PLAYLOG_NO_MEMORY;
    }
    return PLAYLOG_OK;
}

playlog_result state_fold_commit(struct state *state, const struct commit *commit, uint64_t through)
{
    if (through > commit_last_position(commit)) through = commit_last_position(commit);
    if (through <= state->position) return PLAYLOG_OK;
    if (commit->position > state->position + 1) return PLAYLOG_DAMAGED;

    playlog_result result = gamers_add(&state->gamers, commit);
    struct decoder decoder = decoder_of(commit->events);
    for (uint64_t at = commit->position; at <= through && result == PLAYLOG_OK; at++) {
        struct event event;
        struct outcome outcome;
        if (!decoder_next(&decoder, &event)) return PLAYLOG_DAMAGED;
        if (at > state->position) result = state_fold(state, &event, &outcome);
    }
    return result;
}
