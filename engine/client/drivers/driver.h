/*
 * A driver connects a client's session to the world. The live driver has the clock, the store and
 * the server. The playback driver has a recording, from which it supplies what those once did.
 */
#ifndef ENGINE_CLIENT_DRIVERS_DRIVER_H
#define ENGINE_CLIENT_DRIVERS_DRIVER_H

#include "engine/session/session.h"

struct driver {
    /* Sets the session's time. */
    void (*read_clock)(playlog_client *client);

    /* Takes each event that the session makes, as a `recorder` does. */
    playlog_result (*record)(playlog_client *client, uint64_t sequence, const struct input *made);

    /* Submits the inputs of one playlog_update, and runs the callbacks that are then due. */
    void (*update)(playlog_client *client);

    /* Submits the timers that have run out. */
    void (*check_timers)(playlog_client *client);

    /* Blocks until there may be new inputs, and submits them. It runs no callback. */
    playlog_result (*wait)(playlog_client *client);

    /* Delivers the notices that a call has just caused. */
    playlog_result (*deliver)(playlog_client *client);

    /* Records a `game_data` event, or fills `data` from the recorded one. */
    playlog_result (*exchange_data)(playlog_client *client, const struct event *event, void *data);

    /* Submits the last inputs before a close, so that every operation completes. */
    void (*finish)(playlog_client *client);

    /* Frees the driver's state. `has_ended` is false if the client is discarded instead of closed.
     */
    playlog_result (*close)(playlog_client *client, bool has_ended);
};

#endif
