/*
 * The online engine. It sends the session's calls to a server, keeps each account's lists current,
 * sends the outbox, and submits all that comes back to the session as inputs.
 *
 * Only live play with a service has one. So each function here that takes it accepts NULL, and then
 * does nothing.
 */
#ifndef ENGINE_ONLINE_ONLINE_H
#define ENGINE_ONLINE_ONLINE_H

#include "engine/matches/match_client.h"
#include "engine/session/remote.h"
#include "engine/views/views.h"
#include "io/files/settings.h"
#include "io/json/writer.h"

struct online;
struct transport;
struct voice_link;

/* What the engine works with. All of it must outlast the engine. */
struct online_setup {
    struct session *session;
    const struct transport *transport; /* NULL selects the one that this build has. */
    struct match_client *match;
    struct voice_link *voice_link; /* The relay carries its frames. */
    const playlog_info *info;      /* It says where the store is, for the outbox's lock. */
    const char *language;          /* The server's achievements are asked for in it. */
    bool restores_sign_ins;
    bool reads_system_clock;

    void *context;
    void (*read_clock)(void *context); /* It sets the session's time. */
    void (*report_problem)(void *context, const playlog_error *problem);
    bool (*is_log_unread)(void *context); /* The log has events that the session has not folded. */
    /* If it is set, it hears of each rating whose recording the account's server asks for. */
    void (*want_recording)(void *context, uint32_t seat, const struct session_id *session,
                           uint64_t sequence);
    /* It is set with that, and hears when an answer has named all that it asks for, if any. */
    void (*end_wanted_recordings)(void *context, uint32_t seat);
};

/* Free the engine whatever the result. Errors: those of connection_open. */
playlog_result online_open(struct online_setup setup, const struct configuration *configuration,
                           struct online **opened, playlog_error *error);
void online_free(struct online *online);

/* Returns whether the session has recorded the erasure of an account, as its server told it to. */
bool online_has_erased(const struct online *online);

/* Suits the engine to the tool: sign-ins are not kept, and calls wait while receipts keep coming.
 */
void online_serve_script(struct online *online);

/* Has automatic sign-in go on after the remembered accounts, so that the caller must end it. */
void online_leave_auto_sign_in_open(struct online *online);

/* Lists the accounts that have signed out and stay on this machine. Returns their count. */
uint32_t online_kept_gamertags(struct online *online, char gamertags[][PLAYLOG_GAMERTAG_SIZE],
                               uint32_t count_max);

/* Returns whether a remembered account may yet sign in by itself. */
bool online_is_restoring(const struct online *online);

/* Returns whether an account has progress, stats included, that its server has yet to take. */
bool online_has_unsent(struct online *online, uint32_t seat);

/*
 * Returns the session's time, given the machine's. They differ from when the clock is set until an
 * update has recorded that.
 */
playlog_ticks online_keep_time(struct online *online, playlog_ticks now);

/* Handles a bounded share of the responses that have come, and sends what is due. */
void online_update(struct online *online);

/* Blocks until online_update may have something to do. */
void online_wait(struct online *online);

/*
 * Returns whether a closing client should still wait for the server. It does for two seconds.
 * `has_more` says that the client has a reason of its own.
 */
bool online_awaits_answers(struct online *online, bool has_more);

/* Completes every call that still waits for the server. */
void online_give_up(struct online *online);

/* Makes room for a call's requests, so that they cannot fail once the call is recorded. */
bool online_reserve(struct online *online);

/* It is one of the calls for which is_sign_in_call holds. A text that it lacks is NULL. */
struct sign_in_call {
    enum service_call kind;
    int32_t player;
    const char *name;   /* a username or a gamertag */
    const char *secret; /* a password, a code or a token */
};

/* Each of these sends the call that the session has just recorded. */

/* `pairs` holds a name and a text for each argument. A NULL name ends them. */
void online_call(struct online *online, uint32_t seat, enum service_call kind,
                 const char *const *pairs);
void online_read_list(struct online *online, uint32_t seat, enum service_call list);
void online_read_board(struct online *online, uint32_t seat, enum service_call kind,
                       const playlog_query *query);
void online_find_avatar(struct online *online, uint32_t seat, const char *gamertag);
void online_fetch_picture(struct online *online, uint32_t seat, struct span hash);
void online_fetch_ghost(struct online *online, uint32_t seat, struct span id);
void online_send_message(struct online *online, uint32_t seat, const char *const *gamertags,
                         uint32_t count, const char *text);
void online_sign_in(struct online *online, const struct sign_in_call *call);
/* This is for the calls of playlog/accounts.h that take a gamer. It leaves out each NULL text. */
void online_manage_account(struct online *online, uint32_t seat, enum service_call kind,
                           const char *const *pairs);
void online_request_match(struct online *online, const struct match_request_event *it);
void online_ask_to_join(struct online *online, uint32_t seat, const char *gamertag);

/* Has the accounts look for uploads in the store, as one has just been added. */
void online_send_uploads(struct online *online);

/* Returns whether an upload is under way, or is to be tried after no more than the least pause. */
bool online_is_uploading(const struct online *online);

/* Each of these tells the server of a change that the session has just folded. */
void online_sign_out(struct online *online, uint32_t seat);
void online_send_defaults(struct online *online, uint32_t seat);
void online_leave_match(struct online *online);

/* These return what is in no event: the file or text that is being delivered, and an account's. */
struct span online_picture(const struct online *online);
struct span online_file(const struct online *online);
const char *online_username(struct online *online, uint32_t seat); /* It may be NULL. */
const struct message_texts *online_message_texts(struct online *online, uint32_t seat);

/* Explains why a call failed at the server. `kind` is CALL_COUNT for an award or a rating. */
void online_explain(const struct online *online, enum service_call kind, playlog_result result,
                    enum wire_code code, playlog_error *error);

/* Returns whether a server would take these columns. Others would block the outbox for good. */
bool columns_fit_wire(struct span columns);

/* Writes one entry of a leaderboard commit. */
void put_commit_entry(struct json_writer *json, const char *user_id, struct span board,
                      int32_t mode, int64_t rating, struct span columns);

/* The terms of a ban are private text, like a message, so no event records them. */
struct ban {
    bool is_known;
    playlog_ticks until; /* It is 0 if the ban has no end. */
    char reason[PROTOCOL_REASON_SIZE_MAX + 1];
    char message[PROTOCOL_REASON_SIZE_MAX + 96]; /* This says all of it, in English. */
};

/* Returns the ban for which the latest sign-in was refused or ended, or NULL. */
const struct ban *online_ban(const struct online *online);

#endif
