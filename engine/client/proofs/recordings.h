/* Bundles the runs whose recordings a server asks for, on a thread, and queues them for upload. */
#ifndef ENGINE_CLIENT_PROOFS_RECORDINGS_H
#define ENGINE_CLIENT_PROOFS_RECORDINGS_H

#include "engine/client/client.h"

/* Notes that the server wants the run that led to this rating. Its context is the client. */
void recordings_want(void *context, uint32_t seat, const struct session_id *session,
                     uint64_t sequence);

/* Takes the outcome of the run that was being bundled, if it has one, and starts on the next. */
void recordings_poll(playlog_client *client);

/* Waits for the thread, and frees all. The server will ask again for what is left. */
void recordings_finish(playlog_client *client);

#endif
