#include "replay/viewer/playhead.h"

#include "engine/session/decide.h"
#include "io/log/memory.h"

void playhead_free(struct playhead *playhead)
{
    state_free(&playhead->stored);
    session_free(&playhead->session);
    script_free(&playhead->script);
    batch_free(&playhead->reader.batch);
}

static playlog_result start_over(struct playhead *playhead, playlog_error *error)
{
    playhead_free(playhead);
    *playhead = (struct playhead){
        playhead->history,
        playhead->summary,
        .session = {.decide = decide,
                    .record = script_compare,
                    .record_context = &playhead->script},
    };
    struct history *history = &playhead->history;
    playlog_error refusal;
    if (script_open(&playhead->script, history, &playhead->summary, &playhead->session,
                    &playhead->reader, &refusal) != PLAYLOG_OK) {
        playhead->script.error = refusal;
        playhead->script.is_over = true;
    }
    return history_load(history, log_base(history->log), &playhead->stored, error);
}

playlog_result playhead_move(struct playhead *playhead, struct listed_event to,
                             playlog_error *error)
{
    bool goes_back = to.position < playhead->at.position || to.sequence < playhead->at.sequence;
    if (!playhead->is_started || goes_back) TRY(start_over(playhead, error));
    playhead->at = to;

    struct script *script = &playhead->script;
    while (script->matched < to.sequence && script_peek(script))
        script_supply(script);
    playlog_result result =
        history_advance(playhead->history.log, to.position, &playhead->stored, error);
    playhead->is_started = result == PLAYLOG_OK;
    return result;
}

bool playhead_has_session(const struct playhead *playhead)
{
    return playhead->at.sequence > 0 && playhead->script.matched >= playhead->at.sequence;
}
