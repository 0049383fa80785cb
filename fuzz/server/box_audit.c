#include "fuzz/server/box_audit.h"

#include "projections/image.h"
#include "service/executor/replay.h"

static bool is_live_state(struct server_box *box, struct state *state)
{
    struct digest live;
    struct digest other;
    return state_hash(&box->dispatcher.executor.state, &live, &box->error) == PLAYLOG_OK &&
           state_hash(state, &other, &box->error) == PLAYLOG_OK &&
           memcmp(&live, &other, sizeof live) == 0;
}

static bool loads_the_same(struct server_box *box, bool uses_snapshots)
{
    struct history history = {.log = box->log, .uses_snapshots = uses_snapshots};
    struct state state = {0};
    bool is_same = history_load(&history, LOG_END, &state, &box->error) == PLAYLOG_OK &&
                   is_live_state(box, &state);
    state_free(&state);
    return is_same;
}

static bool decodes_the_same(struct server_box *box)
{
    struct buffer image = {0};
    struct state state = {0};
    bool is_same = image_encode(&box->dispatcher.executor.state, &image) &&
                   image_decode(buffer_span(&image), &state) == PLAYLOG_OK &&
                   is_live_state(box, &state);
    state_free(&state);
    buffer_free(&image);
    return is_same;
}

static bool replays_the_same(struct server_box *box)
{
    struct history history = {.log = box->log};
    struct replay_report report;
    bool is_same = replay_requests(&history, 1, LOG_END, &report, &box->error) == PLAYLOG_OK &&
                   report.difference.verdict == REPLAY_IDENTICAL &&
                   is_live_state(box, &report.state);
    replay_report_free(&report);
    return is_same;
}

const char *box_audit(struct server_box *box)
{
    /* Any request brings the server up to the head of the log. */
    struct server_request statistics = {.kind = REQUEST_STATISTICS};
    box_serve(box, &statistics, NULL, NULL);
    server_request_free(&statistics);

    if (!loads_the_same(box, false)) return "a fresh fold differs from the live state";
    if (!loads_the_same(box, true)) return "a load from a snapshot differs from the live state";
    if (!decodes_the_same(box)) return "the live state changes on its way through an image";
    return replays_the_same(box) ? NULL : "the replay differs";
}
