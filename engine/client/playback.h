/*
 * The game's own replay. The game makes its calls as ever, and a script stands in for the clock,
 * the files and the feed: it supplies each input in the update and turn in which it once came.
 */
#ifndef ENGINE_CLIENT_PLAYBACK_H
#define ENGINE_CLIENT_PLAYBACK_H

#include "engine/session/session.h"

#include <playlog/client.h>

/* In place of opening a store and starting a session. `is_loud`: it reports on standard error. */
playlog_result playback_open(playlog_client *client, const char *bundle, bool is_loud);

/* PLAYLOG_REPLAY_DIFFERS if the game has differed, else PLAYLOG_OK. */
playlog_result playback_close(playlog_client *client);

void playback_read_clock(playlog_client *client);
playlog_result playback_record(playlog_client *client, uint64_t sequence, const struct input *made);

/* At the start of an outermost update: what the game left undone is a difference. */
void playback_begin_update(playlog_client *client);

/* Each supplies what was recorded in this turn. */
void playback_timer(playlog_client *client);
void playback_news(playlog_client *client);

/* As client_deliver, having first folded the log as far as the recorded session had by then. */
void playback_deliver(playlog_client *client);

/* The event that is expected next, if it is of this type and of this update. Else NULL. */
const struct input *playback_expects(playlog_client *client, enum event_type type);

/* A wait that cannot end, as the recording has something else. Returns why the replay stops. */
playlog_result playback_give_up(playlog_client *client);

/* As playback_news, for a wait, which fails if there is none. */
playlog_result playback_pump(playlog_client *client);

/* Supplies all of an import, and what it returned.  */
playlog_result playback_import(playlog_client *client, struct buffer *counts);

/* The data that comes next, if it is of this update and no event comes first. Else NULL. */
const struct game_data_event *playback_next_data(playlog_client *client);

playlog_result playback_data(playlog_client *client, const struct event *asked, void *data);

/* Puts the reason why the replay has stopped into the client's last error, and returns it. */
playlog_result playback_explain(playlog_client *client);

#endif
