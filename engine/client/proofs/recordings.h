/*
 * Bundles the runs whose recordings a server asks for, on a thread, and queues them for upload.
 * A session's tapes are held from such a run's rating until it is queued, or proves unwanted.
 */
#ifndef ENGINE_CLIENT_PROOFS_RECORDINGS_H
#define ENGINE_CLIENT_PROOFS_RECORDINGS_H

#include "engine/client/client.h"

/* Takes up the holds that earlier sessions have left. */
void recordings_start(playlog_client *client);

/* Holds this session's tapes, if the title says that the rating's board asks for proof. */
void recordings_note_rating(playlog_client *client, const struct account_rating_event *rating);

/* Notes that the server wants the run that led to this rating. Its context is the client. */
void recordings_want(void *context, uint32_t seat, const struct session_id *session,
                     uint64_t sequence);

/* Notes that the account's server has named all the runs that it wants. */
void recordings_end_wanted(void *context, uint32_t seat);

/* Returns whether a run is still to be bundled, or one that this session has bundled to be sent. */
bool recordings_are_under_way(const playlog_client *client);

/* Takes the outcome of the run that was being bundled, if it has one, and starts on the next. */
void recordings_poll(playlog_client *client);

/* Waits for the thread, and frees all. The server will ask again for what is left. */
void recordings_finish(playlog_client *client);

#endif
