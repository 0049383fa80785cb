/* One account's progress in sending its outbox: to playlogd as syncs, or else by CNA's operations.
 */
#ifndef ENGINE_ONLINE_PROGRESS_SENDER_H
#define ENGINE_ONLINE_PROGRESS_SENDER_H

#include "engine/online/requests.h"
#include "io/file.h"
#include "io/net/backoff.h"

struct account_state;

struct cna_sender {
    struct outbox_attempt {
        struct session_id session; /* With `sequence`, it names the entry that is being sent. */
        uint64_t sequence;
        uint32_t number;  /* It goes into the request ID of an award, or of an epoch's beginning. */
        uint32_t commits; /* So many request IDs of commits are used up. */
        bool has_renewed_epoch;
    } attempt;
    struct wire_id epoch;
};

/* It stands for an entry of a batch, which may have left the outbox when the answer comes. */
struct sent_fact {
    struct session_id session;
    uint64_t sequence;
    enum outbox_kind kind;
    uint32_t key; /* its number in sync_sender.keys */
    bool is_new;  /* It had not been dated, so a call may still wait for it. */
};

struct sync_sender {
    ARRAY(struct sent_fact) batch;
    bool is_draining;      /* The batch runs to the end of the outbox. */
    bool is_resending;     /* The outbox has been rewound, and not drained since. */
    struct sent_fact last; /* The server has taken this, though its receipt may not be folded. */
    struct names keys;
    struct keyed_index told; /* The game has heard of these statuses, by status and key. */
    bool has_checked_clock;  /* An answer has come since the sign-in. */
    int64_t polls_ns;
};

/* The account's awards and stats on playlogd, as far as they have been read. */
struct progress_mirror {
    bool is_current; /* The store has them as they were at `revision`. */
    bool is_due;     /* The server has all that the outbox held, so its totals can be taken. */
    bool has_claimed;
    bool has_compared; /* The store has been brought in line since the sign-in. */
    int64_t revision;
    struct awards awards;
    struct stats stats;
};

struct outbox_sender {
    bool has_lock;
    struct file_lock lock;
    bool is_sending;
    bool is_cna_only; /* The server has no `playlog.sync`. */
    bool has_told_of_stall;
    struct backoff backoff;

    /* These are sequence numbers of the session. */
    uint64_t recorded;       /* The sender's last event has this one. */
    uint64_t barrier;        /* Nothing is sent until this one is folded. */
    uint64_t failed_through; /* The sender knows that writes have failed up to this one. */

    /* A call for the achievements waits for a sync that began after it. */
    enum {
        REFRESH_DONE,
        REFRESH_WANTED,
        REFRESH_UNDER_WAY,
    } refresh;

    struct cna_sender cna;
    struct sync_sender sync;
    struct progress_mirror mirror;
};

/* An account that has signed out, and keeps its connection until its last facts are durable. */
struct leaving_account {
    uint32_t seat; /* It is 0 if there is none. */
    account_handle handle;
    uint64_t sequence; /* of the sign-out */
};

/* outbox_sender.c */

void outbox_sender_free(struct outbox_sender *sender);

/* Sends what is due for an account. */
void outbox_send_due(struct online *online, struct account_state *account);

/* Returns whether a receipt may come soon. */
bool outbox_sender_is_working(const struct online *online, const struct account_state *account);

/* Makes all that waits due, for when the server is back. It may be another version by now. */
void outbox_sender_resume(struct outbox_sender *sender);

/* Sends what an account leaves behind, and then ends its sign-in and deletes its credential. */
void outbox_sign_out(struct online *online, const struct account_state *account);

/* Goes on with those sign-outs whose facts are durable, or with all of them. */
void outbox_finish_sign_outs(struct online *online, bool cannot_wait);

/* Holds back the session's last call, which reads achievements, until a sync. False if it cannot.
 */
bool outbox_defer_read(struct online *online, uint32_t seat);

/* Sends the reads that need wait no longer. */
void outbox_release_reads(struct online *online);

/* The rest is for the files of this folder. */

/* Returns the account whose sender has its response, or NULL if that has signed out. */
struct account_state *sender_responded(struct online *online, const struct online_request *request);

/* Pauses after a failure. `response` says what the server answered, and may be NULL. */
void sender_back_off(struct online *online, struct account_state *account,
                     const struct response *response);

/* Ends the pauses, as the server has taken something. */
void sender_succeed(struct online *online, struct account_state *account);

/* Records an event about the account. Returns false if it could not. */
bool sender_record(struct online *online, struct account_state *account, struct event event);

/* Returns whether the session has yet to fold its event with this sequence number. */
bool is_unfolded(const struct session *session, uint64_t sequence);

/* Returns the account's id in the store. */
gamer_id account_gamer(const struct online *online, const struct account_state *account);

/* Returns whether a call of this session waits for the receipt of this fact. */
bool has_waiting_call(const struct session *session, const struct session_id *id,
                      uint64_t sequence);

/* Tells the game what became of a queued fact. `fate` ends the sentence. */
void sender_report(struct online *online, playlog_result result, enum outbox_kind kind,
                   struct span key, const char *fate);

/* sync_sender.c */

/* Sends the next batch, which may be empty. */
void sync_send(struct online *online, struct account_state *account);

/* Sends one last batch, if there is anything to send. Its receipts come at the next sign-in. */
void sync_send_last(struct online *online, struct leaving_account leaving);

/* Returns whether the store must first put all of the account's history in the outbox. */
bool sync_must_rewind(const struct online *online, const struct account_state *account);

/* mirror.c */

/* Reads the account's progress from playlogd, and makes the store agree with it. */
void mirror_read(struct online *online, struct account_state *account);
void mirror_free(struct progress_mirror *mirror);

/* cna_sender.c */

/* Returns the oldest entry that CNA's operations can carry, or NULL. */
const struct outbox_entry *cna_first_entry(const struct online *online,
                                           const struct account_state *account);

/* Sends that entry. */
void cna_send(struct online *online, struct account_state *account);

/* cna_mirror.c */

/* Makes the store's awards of an account those that a server of CNA's has just listed. */
void mirror_awards(struct online *online, const struct online_request *listing);

#endif
