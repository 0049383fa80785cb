/* Those who are signed in on a line. */
#ifndef IO_NET_ACCOUNTS_ACCOUNT_H
#define IO_NET_ACCOUNTS_ACCOUNT_H

#include "io/net/accounts/credential.h"
#include "io/net/connection/task.h"
#include "io/net/realtime/hints.h"

enum {
    ACCOUNTS_MAX = 16 /* four players, and those still on their way in or out */
};

struct account {
    /* Under the line's mutex. Its thread alone writes `id`, and so may read that freely. */
    struct task dismissal;
    account_handle id; /* 0 if the place is free */
    bool is_dismissed;
    bool forgets;

    struct grant grant;
    bool has_token; /* that is not known to be dead */
    bool is_token_borrowed;
    uint32_t token_serial;
    bool has_change_ahead;

    bool is_busy; /* with the vault's worker */
    int64_t retry_at_ns;
    int64_t retry_pause_ms;

    struct restoration *restoration; /* until the game has been told of the account */
    bool lacks_identity;
    bool is_asking_identity;

    int64_t heartbeat_at_ns;
    bool is_pinging;
    bool is_in_doubt; /* A call that it takes part in waits for the heartbeat. */

    bool is_leaving;
    bool is_forgotten;
    bool is_refused;
    struct hints hints;
};

struct accounts {
    struct account items[ACCOUNTS_MAX];
    account_handle last_id;
};

void accounts_tend(struct connection *connection);
void accounts_destroy(struct connection *connection);

/* The server answers again, so nobody need sit out a pause. */
void accounts_note_return(struct connection *connection);

/* NULL if there is no room. */
struct account *account_add(struct connection *connection, const struct credential *credential);

/* NULL for 0, and for one that is gone. */
struct account *account_find(struct connection *connection, account_handle id);

/* Puts a new access token to use. */
void account_take_grant(struct connection *connection, struct account *account,
                        const struct grant *grant);

/* Has its token checked, and renewed if it is dead. */
void account_doubt(struct connection *connection, struct account *account);

/* Fills in who the news is about. */
void account_describe(const struct account *account, struct response *response);

/*
 * Tells the game of a renewal's outcome: with the result, which is taken, or of a restored account
 * that it has none yet.
 */
void account_report(struct connection *connection, struct account *account,
                    struct response *outcome);

/* In renewal.c. Calls that wait for the token get the verdict if it fails. */
void renewal_start(struct connection *connection, struct account *account);

/* In sign_in.c. One of the restored accounts is settled; `outcome` may be NULL. */
void restoration_settle(struct connection *connection, struct restoration *restoration,
                        const struct response *outcome);

/* In sign_out.c. */
void departure_tend(struct connection *connection, struct account *account);

/* On the vault's worker. False if another game has held the lock for too long. */
bool connection_lock_vault(struct connection *connection);

/* There too, after that, whether or not it succeeded. The game is told of a failure. */
void connection_write_vault(struct connection *connection, const struct credentials *credentials);

#endif
