/* The accounts that are signed in on a connection. */
#ifndef IO_NET_ACCOUNTS_ACCOUNT_H
#define IO_NET_ACCOUNTS_ACCOUNT_H

#include "io/net/accounts/credential.h"
#include "io/net/backoff.h"
#include "io/net/connection/task.h"
#include "io/net/realtime/channel.h"

struct pending_request;

enum {
    ACCOUNTS_MAX = 16 /* four players, and accounts that are still signing in or out */
};

struct event_subscription {
    atomic_bool is_up; /* The game's thread reads this. */
    struct realtime_channel channel;
    uint32_t token_serial; /* of the token with which the channel was opened */
    struct backoff retry;
    int64_t stable_at_ns; /* A channel that lasts until then resets the back-off. */
};

struct renewal {
    enum {
        RENEWAL_LOCKING,
        RENEWAL_AWAITING_SERVER,
        RENEWAL_ANSWERED,
    } _Atomic stage;
    bool may_store;
    bool is_borrowed;
    bool is_refused;
    bool has_tried_key;
    bool is_account_lost; /* The server knows nothing of the machine key. */
    struct credentials stored;
    struct response outcome; /* After a refusal, its result may say why. */
};

/* What an account has asked the credential store's worker to do. Only that worker touches it. */
struct store_job {
    struct connection_task task;
    struct access_grant grant;
    union { /* `task.work` says which member is in use. */
        struct response *sign_in_response;
        struct renewal renewal;
        struct {
            bool erases_user; /* A sign-out also erases the user's other sign-ins. */
            bool erases_key;
        };
    };
};

struct account {
    /* These change under the mutex. Only the connection's thread changes `handle`. */
    account_handle handle; /* 0 if this slot is free */
    struct connection_task sign_out_task;
    bool is_sign_out_posted;
    bool forgets;

    struct access_grant grant;
    bool has_token; /* The access token is not known to be dead. */
    bool is_token_borrowed;
    bool has_used_key;     /* This connection has signed in with a machine key. */
    bool is_token_suspect; /* Requests in which the account takes part wait for its heartbeat. */
    uint32_t token_serial; /* counts its access tokens */
    bool has_write_ahead;  /* The pass over the requests has met a write of this account's. */

    bool has_job;
    struct store_job job;
    struct backoff retry; /* for renewals, and for requests for the identity */

    struct restoration *restoration; /* is set until the game has been told of the account */
    bool lacks_identity;
    bool awaits_identity;
    int64_t heartbeat_at_ns;
    bool awaits_heartbeat;

    bool is_signing_out;
    bool is_forgotten;
    bool is_outdated; /* The server wants a newer game, so the account is about to be refused. */
    bool is_refused;
    struct event_subscription events;
};

/* Sends the renewals and heartbeats that are due, and removes accounts that have signed out. */
void accounts_service(struct connection *connection);
void accounts_destroy(struct connection *connection);

/* Ends every account's pauses, because the server is reachable again. */
void accounts_expedite(struct connection *connection);

/* Adds an account that has no token yet. Returns NULL if there is no room. */
struct account *account_add(struct connection *connection, const struct credential *credential);

/* Returns the account with this handle, or NULL. */
struct account *account_find(struct connection *connection, account_handle handle);

/* Gives `job`, with these functions and a copy of the grant, to the credential store's worker. */
void account_submit_job(struct connection *connection, struct account *account,
                        bool (*work)(struct connection *, void *account),
                        void (*finish)(struct connection *, void *account));

/* Wipes a job that has finished. If it brought a new access token, the account starts to use it. */
void account_end_job(struct connection *connection, struct account *account, bool has_new_token);

/* Has the server check the account's token, which is renewed if it is dead. */
void account_check_token(struct connection *connection, struct account *account);

/* Posts a response with the account's handle, player, user id and gamertag. Accepts NULL. */
void account_post(struct connection *connection, const struct account *account,
                  struct response *response);

/* Tells the game the result in `outcome`, which it takes. Only a restoration reports a failure. */
void account_report(struct connection *connection, struct account *account,
                    struct response *outcome);

/* Follows what the response to one of an account's requests says has happened to the account. */
void account_follow_response(struct connection *connection, const struct pending_request *request);

/* Adds the account that a login has signed in, if it has, and takes its response. (sign_in.c) */
struct account *account_finish_login(struct connection *connection, struct response *response);

/* Gets a new access token. If that fails, so do the requests that wait for it. (renewal.c) */
void renewal_start(struct connection *connection, struct account *account);

/* Ends the account's part in a restoration, if it has one. `outcome` may be NULL. (sign_in.c) */
void restoration_settle(struct connection *connection, struct account *account,
                        const struct response *outcome);

/* Signs out an account that the server no longer serves, and tells the game why. (sign_out.c) */
void account_refuse(struct connection *connection, struct account *account,
                    playlog_sign_out_reason reason);

/* Takes the next step in removing an account that has signed out or was refused. (sign_out.c) */
void sign_out_service(struct connection *connection, struct account *account);

/* These keep the account's event channel open, and close it. (realtime/event_channel.c) */
void event_channel_service(struct connection *connection, struct account *account);
void event_channel_close(struct account *account);

/* Tries to lock the store for a job. Returns false if the job should try again shortly. */
bool job_lock_store(struct connection *connection);

/* Notes whose machine keys these credentials have, for connection_kept_gamertag. */
void job_note_keys(struct connection *connection, const struct credentials *credentials);

/* Writes the store, and tells the game if that fails, as it does without the lock. */
void job_write_store(struct connection *connection, const struct credentials *credentials);
void job_end_sign_in(struct connection *connection, struct span name);

/* Takes a machine key, which may be NULL, out of the credentials that a job is about to write. */
void job_remove_key(struct connection *connection, struct credentials *credentials,
                    struct machine_key *key);

#endif
