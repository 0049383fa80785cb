/* All that a console holds. Only its own thread uses this, but for what `lock` guards. */
#ifndef SERVICE_CONSOLE_STATE_H
#define SERVICE_CONSOLE_STATE_H

#include "service/console/console.h"
#include "service/console/data/follower.h"
#include "service/console/http/sessions.h"

#include <event2/listener.h>

/* An operator's erasure, while the player's text is being wiped from the store's files. */
struct console_erasure {
    struct console_job job;
    struct evhttp_request *request;
};

struct console {
    struct console_options options;
    struct event_base *loop;
    struct evhttp *http;
    struct evconnlistener *listener;
    struct event *ticker;
    struct thread thread;
    bool has_thread;
    atomic_bool is_stopping;

    struct follower follower;
    struct console_sessions sessions;
    struct console_erasure erasure;

    struct mutex lock;
    SSL_CTX *tls;
};

#endif
