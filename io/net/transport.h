/*
 * The seam between a connection and the network. A transport moves bytes and tells the time. The
 * connection does the rest of the protocol above it: hello, retries, renewal, heartbeats, the event
 * channel and the relay.
 */
#ifndef IO_NET_TRANSPORT_H
#define IO_NET_TRANSPORT_H

#include "io/files/settings.h"

enum {
    /* A server limits the sockets of an address, which many players may share. */
    TRANSPORT_SOCKETS_MAX = 3,
    TRANSPORT_STREAMS_MAX = TRANSPORT_SOCKETS_MAX - 1, /* One is always left for requests. */
};

/* What a transfer is to do at the configured endpoint. */
struct transfer_options {
    enum transfer_kind {
        TRANSFER_POST,     /* sends `post.body`, which must outlive the transfer */
        TRANSFER_DOWNLOAD, /* gets the file with `download.hash` */
        TRANSFER_STREAM,   /* opens a byte stream, and is done once that is connected */
    } kind;
    union {
        struct {
            struct span body;
            int64_t timeout_ms;
            bool needs_new_socket;
        } post;
        struct {
            const char *hash;
            const char *token;
        } download;
    };
};

enum transfer_state {
    TRANSFER_PENDING,
    TRANSFER_DONE,
    TRANSFER_LOST,   /* The server may have had the request, so it is worth sending again. */
    TRANSFER_FAILED, /* Sending the request again at once would not help. */
};

/* One HTTP exchange or stream, which the transport fills in. A zeroed transfer is idle. */
struct transfer {
    void *handle; /* The transport owns this. The transfer must not move while it is set. */
    enum transfer_state state;
    long http_status;
    struct buffer body;    /* of the response */
    playlog_error failure; /* says why the transfer was lost or failed */
    bool is_readable;      /* `wait` sets this when `read` has something to report. */
};

/* Only `wake` is called from other threads than the one that services the connection. */
struct transport {
    /* If this is set, the connection starts no thread and works inside the game's calls. */
    bool is_threadless;
    const struct framing *framing; /* turns this transport's streams into messages */

    /* Makes the `state` of one connection. `configuration` outlives it. */
    playlog_result (*open)(const struct transport *transport,
                           const struct configuration *configuration, void **state,
                           playlog_error *error);
    void (*close)(void *state);

    /* Starts an idle transfer. Returns false, and leaves it idle, if memory ran out. */
    bool (*start)(void *state, struct transfer *transfer, const struct transfer_options *options);
    /* Cancels a transfer or closes its stream if need be, and frees its handle. */
    void (*end)(void *state, struct transfer *transfer);

    /* These return how many bytes they moved, 0 if they would block, or -1 if the stream ended. */
    ptrdiff_t (*read)(struct transfer *stream, void *bytes, size_t size);
    ptrdiff_t (*write)(struct transfer *stream, const void *bytes, size_t size);

    /*
     * Advances the transfers. Returns once one has ended, a stream has become readable or writable,
     * `wake` was called or the clock has reached `until_ns`. It may return sooner.
     */
    void (*wait)(void *state, int64_t until_ns);
    void (*wake)(void *state);

    /* Reads the steady clock by which the connection times its pauses and deadlines. */
    int64_t (*now_ns)(void *state);
};

/* This is libcurl, or in a build without online play a transport that refuses to open. */
extern const struct transport default_transport;

#endif
