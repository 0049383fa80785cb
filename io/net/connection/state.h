/*
 * The inside of a connection. Its own thread owns all that is not marked otherwise. Each part has a
 * `service` function, which does what is due, and all are called until none has changed anything.
 */
#ifndef IO_NET_CONNECTION_STATE_H
#define IO_NET_CONNECTION_STATE_H

#include "io/net/accounts/account.h"
#include "io/net/accounts/credential_store.h"
#include "io/net/connection/response.h"
#include "io/net/control/picture_cache.h"
#include "io/net/control/request.h"
#include "io/net/realtime/relay_client.h"

#define LONG_WAIT_NS (3600 * SECOND_NS)

enum connection_stage {
    CONNECTION_OPEN,
    CONNECTION_CLOSING, /* What the game has sent still goes out. */
    CONNECTION_ENDING,  /* Only a renewal that the server may have seen continues. */
};

struct connection {
    /* These do not change. */
    struct configuration configuration;
    struct connection_options options;
    const struct transport *transport;
    void *transport_state;
    struct thread thread;

    struct mutex mutex;
    task_queue inbox;                                                      /* under the mutex */
    struct completion_queue completions;                                   /* under the mutex */
    char kept_gamertags[MACHINE_KEYS_MAX][PROTOCOL_GAMERTAG_SIZE_MAX + 1]; /* under the mutex */
    uint32_t kept_count;                                                   /* under the mutex */
    struct connection_task close_task;
    _Atomic enum connection_stage stage;
    int64_t ending_at_ns;

    int64_t now_ns;
    int64_t wake_at_ns;
    bool needs_service; /* Something has changed, so every part is to be serviced again. */

    struct hello_state hello;
    struct request_list requests;
    struct account accounts[ACCOUNTS_MAX];
    account_handle last_handle;
    _Atomic account_handle with_voice[PLAYLOG_PLAYERS_MAX]; /* The game's thread sets these. */
    bool has_reported_voice; /* The server remembers that, so from then on it is always told. */
    struct relay_client relay;
    bool has_reported_upgrade;

    struct connection_worker store_worker;
    struct credential_store store; /* Only that worker uses this. */
    struct connection_worker cache_worker;
    struct picture_cache cache; /* Only that worker uses this. */
};

/* Has the connection serviced soon. Any thread may call this. */
void connection_wake(struct connection *connection);

/* Returns whether that time has come. If it has not, the connection is serviced when it does. */
bool connection_is_due(struct connection *connection, int64_t at_ns);

/* Services a threadless connection until it has a response, or for that long. */
void connection_step(struct connection *connection, int64_t timeout_ns);

/* Stops a transfer if need be, and wipes what it received. The transfer is then idle. */
void transfer_clear(struct connection *connection, struct transfer *transfer);

#endif
