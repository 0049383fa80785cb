/* One account's progress in sending its outbox: to playlogd as syncs, or else by CNA's operations.
 */
#ifndef ENGINE_ONLINE_PROGRESS_SENDER_H
#define ENGINE_ONLINE_PROGRESS_SENDER_H

#include "engine/online/requests.h"
#include "io/file.h"
#include "io/net/backoff.h"

struct account_state;

/*
 * An account has 20,000 request IDs a day, and a game that rates in every frame must leave some for
 * awards and matches. So after a burst of commits, one is allowed in each such period.
 */
#define CNA_COMMIT_PERIOD_NS (12 * SECOND_NS)
#define CNA_COMMIT_BURST 1000

/* It is the identity of an entry, which may have left the outbox. */
struct entry_identity {
    struct session_id session;
    uint64_t sequence;
};

static inline struct entry_identity identity_of_entry(const struct outbox_entry *entry)
{
    return (struct entry_identity){entry->session, entry->sequence};
}

static inline bool is_same_entry(struct entry_identity a, struct entry_identity b)
{
    return a.sequence == b.sequence && session_id_equal(&a.session, &b.session);
}

/* The oldest waiting ratings, folded into the entries of one commit. */
struct cna_batch {
    uint32_t count;
    struct buffer entries;                 /* as JSON */
    ARRAY(struct entry_identity) run_ends; /* Each is the last of some ratings of one session. */
    uint32_t id_number;                    /* Its request IDs count from this. */
    bool has_several_sessions;
    bool is_draining; /* No rating waited behind it. */
    /* Its calls complete with these, if the server takes it. */
    bool changes_boards;
    bool has_rating;
    int64_t rating;
};

/* What a server has said of a board. */
struct served_board {
    enum {
        BOARD_UNASKED,
        BOARD_DESCRIBED,
        BOARD_UNDESCRIBED, /* The server has no operation for that. */
        BOARD_MISSING,
    } standing;
    bool keeps_best;
    bool is_ascending;
    bool is_arbitrated;
};

/* What has passed between this sender and the server about one achievement. */
struct served_award {
    bool is_lacked;  /* The server lacks its key, so its award waits. */
    bool was_earned; /* A list has shown it as earned since the sign-in. */
    uint32_t number; /* It goes into the request ID. */
    enum {
        CLAIM_NONE,
        CLAIM_QUEUED,
        CLAIM_ANSWERED,
        CLAIM_GIVEN_UP,
    } claim;
};

struct cna_sender {
    /* The award, report or batch that is being sent. */
    struct outbox_attempt {
        enum outbox_kind kind;
        struct entry_identity first;
        struct entry_identity last; /* With the next two, it makes the request IDs. */
        uint32_t id_number;
        uint32_t begins;  /* This is added for the ID of an epoch's beginning. */
        uint32_t commits; /* So many request IDs of commits are used up. */
        uint32_t count;   /* of ratings */
        bool has_renewed_epoch;
        bool is_refused; /* The server has refused the batch as a whole, so it is to be split. */
    } attempt;
    struct wire_id epoch;
    struct cna_batch batch;
    uint32_t batch_limit; /* After a refusal, a batch has at most so many ratings. 0 is no limit. */
    int64_t paced_ns;     /* The commits so far are within their allowance at this time. */

    struct keyed_index board_keys; /* by mode and key */
    ARRAY(struct served_board) boards;
    /* The account's row, as it was before this rating was first sent. */
    struct served_row {
        struct entry_identity before;
        bool is_known;
        bool exists;
        int64_t rating;
    } row;
    struct names award_keys;
    ARRAY(struct served_award) awards;
};

/* It stands for an entry of a batch, which may have left the outbox when the answer comes. */
struct sent_fact {
    struct session_id session;
    uint64_t sequence;
    enum outbox_kind kind;
    uint32_t key; /* its number in sync_sender.keys */
    bool is_new;  /* It had not been dated, so a call may still wait for it. */
};

/* An idle game syncs this often, to hear of the account's other machines and of a restore. */
enum {
    SYNC_POLL_SECONDS = 30
};

struct sync_sender {
    struct clock_check clock; /* The last answer gave this. */
    ARRAY(struct sent_fact) batch;
    struct clock_source source; /* The server dates the batch by this clock. */
    bool is_draining;           /* The batch runs to the end of the outbox. */
    bool is_resending;          /* The outbox has been rewound, and not drained since. */
    struct sent_fact last; /* The server has taken this, though its receipt may not be folded. */
    struct names keys;
    struct keyed_index told; /* The game has heard of these statuses, by status and key. */
    bool has_checked_clock;  /* An answer has come since the sign-in. */
    bool awaits_dates;       /* The batch ends at an entry that only a receipt can date. */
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

/* The machine's clock. It is all zero if the game supplies the time. */
struct machine_clock {
    struct clock_source source; /* as last recorded */
    uint64_t recorded;          /* That event has this sequence number. */
    playlog_ticks start;        /* The last reading put the boot at this time. */
    playlog_ticks (*read_uptime)(void *user);
    void *user;
};

/* machine_clock.c */

/* Identifies this machine and its boot. */
void machine_clock_open(struct online *online, const struct configuration *configuration);

/* Records the clock's source at first, and again whenever the clock has been set. */
void machine_clock_record(struct online *online);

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

void cna_sender_free(struct cna_sender *sender);

/* Returns the oldest entry that can be sent by CNA's operations now, or NULL. */
const struct outbox_entry *cna_first_entry(const struct online *online,
                                           const struct account_state *account);

/* Takes the next step in sending that entry. */
void cna_send(struct online *online, struct account_state *account);

/* Has the engine poll when the next commit is allowed. */
void cna_await_allowance(struct online *online, const struct cna_sender *sender);

/* Returns whether the oldest rating is in a recorded batch, which only a commit can finish. */
bool cna_has_open_batch(const struct online *online, const struct account_state *account);

/* Returns whether the server has accepted or refused the request itself. Anything else is retried.
 */
bool cna_is_final(const struct response *response);

/* Returns what is known of an achievement, until the next call; or NULL if memory ran out. */
struct served_award *cna_open_award(struct cna_sender *sender, struct span key);

/* Tells the game of a refusal, unless a call waits for this entry and so hears of it. */
void cna_report_refusal(struct online *online, const struct outbox_entry *entry,
                        playlog_result outcome, enum wire_code code);

/* cna_boards.c */

/* Returns what the server has said of the rating's board, or NULL if memory ran out. */
const struct served_board *cna_open_board(struct cna_sender *sender,
                                          const struct outbox_entry *rating);

/* Has each board asked about again, as its rule may change. */
void cna_forget_boards(struct cna_sender *sender);

/* These ask the server for the rule of an opened board, and for the account's row there. */
void cna_ask_rule(struct online *online, struct account_state *account,
                  const struct outbox_entry *rating);
void cna_ask_row(struct online *online, struct account_state *account,
                 const struct outbox_entry *rating);

/* cna_batch.c */

/*
 * Folds the oldest ratings into the sender's batch, and returns true if that can be sent. If not,
 * it has asked the server about a board, recorded an event, or backed off.
 */
bool cna_batch_prepare(struct online *online, struct account_state *account);

/* Records the server's answer to all of the batch. Returns false if it could not. */
bool cna_batch_finish(struct online *online, struct account_state *account,
                      struct receipt_event answer);

/* cna_mirror.c */

/* Returns whether the game has awarded anew what the store held, so that a claim is not enough. */
bool is_awarded_anew(const struct online *online, const struct account_state *account,
                     struct span key, const struct served_award *served);

/* Compares the store's awards of an account with those that a server of CNA's has just listed. */
void mirror_awards(struct online *online, const struct online_request *listing);

#endif
