/* The online engine's state, and the functions that its files share. */
#ifndef ENGINE_ONLINE_STATE_H
#define ENGINE_ONLINE_STATE_H

#include "engine/online/avatars.h"
#include "engine/online/matches/online_match.h"
#include "engine/online/online.h"
#include "engine/online/progress/sender.h"
#include "engine/online/requests.h"
#include "io/digest.h"

/* What the engine knows of an account's answers to one kind of call. */
struct call_state {
    bool has_rows;
    struct buffer rows;    /* The session has these, so only a change needs to be recorded. */
    uint64_t answered_tag; /* This read brought them. */
    bool is_reading;
    bool is_stale; /* The list has changed while it was being read. */
    int64_t polls_ns;
};

/* An account's uploads are sent in rounds, each of which tries all of them in order of id. */
struct upload_sender {
    bool is_idle; /* The last round left nothing behind, and nothing was added since. */
    bool is_sending;
    bool must_repeat;                     /* This round has left something behind. */
    char last_id[PROTOCOL_ID_DIGITS + 1]; /* It is empty before the round's first. */
    struct backoff backoff;
};

/* A player who is an account. It is all zero for any other player. */
struct account_state {
    uint32_t seat;
    account_handle handle;
    struct wire_id user_id;
    bool is_barred_from_matches;
    bool has_defaults; /* Until the game defaults have been read, each heartbeat asks for them. */
    bool is_reading_defaults;
    struct call_state calls[CALL_COUNT];
    struct {
        bool is_known; /* The server has this mode and value. */
        int32_t mode;
        int32_t value;
        bool is_sending;
        int64_t resumes_ns;
    } presence;
    uint32_t members_seen; /* The session had had so many when the block list was last asked for. */
    struct message_texts texts;
    char username[PROTOCOL_IDENTIFIER_SIZE_MAX + 1]; /* It is from the latest CALL_GET_ACCOUNT. */
    struct avatar_sync avatar;
    struct outbox_sender sender;
    struct upload_sender uploads;
};

struct online {
    struct online_setup setup;
    struct session *session;
    struct connection *connection;
    bool is_scripted; /* See online_serve_script. */
    uint64_t
        restoration;  /* It is the tag of the request for the kept sign-ins, once that is made. */
    bool has_erased;  /* See online_has_erased. */
    bool is_restored; /* That has had its reply. */
    bool leaves_auto_sign_in_open;
    struct account_state accounts[PLAYLOG_PLAYERS_MAX];
    struct leaving_account leaving[PLAYLOG_PLAYERS_MAX];
    struct ban ban;
    struct machine_clock clock;
    struct online_match match;
    struct online_requests requests;
    int64_t now_ns;
    int64_t next_poll_ns;
    uint64_t polled_sequence;    /* The session was at this event at the last poll. */
    int64_t unanswered_since_ns; /* It is 0 unless a call waits for a receipt. */
    int64_t closes_ns;           /* It is 0 until the client begins to close. */
    struct span file;            /* This picture, ghost or text is being delivered. */
};

/* online.c */

/* Returns the state of the account in this seat, or NULL if none is signed in there. */
struct account_state *online_account(struct online *online, uint32_t seat);

/* Submits an input as part of an arrival. The id of its gamer, if it names one, is filled in. */
playlog_result online_submit_input(struct online *online, struct input *input);

static inline playlog_result online_submit(struct online *online, struct event event)
{
    return online_submit_input(online, &(struct input){.event = event});
}

static inline void online_report(struct online *online, const playlog_error *problem)
{
    online->setup.report_problem(online->setup.context, problem);
}

/* Has the engine poll again by this time. */
static inline void online_poll_at(struct online *online, int64_t ns)
{
    if (ns < online->next_poll_ns) online->next_poll_ns = ns;
}

/* Returns whether this time has come. If not, the engine polls again when it does. */
static inline bool online_is_due(struct online *online, int64_t ns)
{
    if (ns > online->now_ns) online_poll_at(online, ns);
    return ns <= online->now_ns;
}

/* responses/answers.c */

/* Submits the rows that have changed, then the answer, and delivers. `rows` may be NULL. */
void answer_submit(struct online *online, struct answer_event answer, const struct decoded *rows);

/* Does that for a request's call. Its rows count only if the outcome is PLAYLOG_OK. */
void answer_request(struct online *online, const struct online_request *request,
                    const struct response *response, playlog_result outcome);

/* Decodes a response into the request's rows, and returns what it means to the caller. */
playlog_result answer_decode(struct online *online, struct online_request *request,
                             const struct response *response);

/* accounts.c */

/* Takes the next step in signing in the accounts whose credentials were kept. */
void accounts_restore(struct online *online);

/* Handles a response that answers no pending request. */
void accounts_handle_response(struct online *online, const struct response *response);

/* Records the status in a result of setting it, since no operation reads it back. */
void account_keep_status(struct online *online, uint32_t seat, const struct json *result);

/* Records the gamertag if the seat has another. It `is_new` unless the account is signing in. */
void account_follow_gamertag(struct online *online, const struct account_state *account,
                             struct span gamertag, bool is_new);

/* Frees an account's state and leaves it all zero. */
void account_free(struct account_state *account);

/* calls.c */

/* Answers a call that takes one request, after reading any list that it has changed. */
response_handler handle_call;

/* lists.c */

/* Reads the lists that are due, and publishes a changed presence. */
void lists_poll(struct online *online, struct account_state *account);

/* These have one list read at the next update, or each list that has one of these topics. */
void list_expedite(struct online *online, uint32_t seat, enum service_call list);
void lists_expedite_topics(struct online *online, uint32_t seat, uint32_t topics);

/* Makes all that an account was waiting to send due, for when the server is back. */
void lists_resume(struct online *online, struct account_state *account);

/* Reads a list for the call with this sequence number. */
void list_read_for_call(struct online *online, uint32_t seat, enum service_call list,
                        uint64_t call);

/* Reads the list that a request has changed, and then answers that request's call. */
void list_reread(struct online *online, const struct online_request *change,
                 enum service_call list);

/* uploads.c */

/* Sends the account's next upload, if one is due. */
void uploads_send_due(struct online *online, struct account_state *account);

#endif
