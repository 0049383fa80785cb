/* The handle behind the public API: a session, and all that connects it to the world. */
#ifndef ENGINE_CLIENT_CLIENT_H
#define ENGINE_CLIENT_CLIENT_H

#include "engine/client/operations.h"
#include "engine/history/log_reader.h"
#include "engine/history/maintenance.h"
#include "engine/views/views.h"
#include "io/files/settings.h"
#include "io/log/files/tape.h"
#include "io/log/writer.h"

/* A callback that has been delivered and has yet to run. */
struct due {
    struct notice notice;       /* The subject of a completion is here an operation's id. */
    playlog_error *explanation; /* owned; for a problem */
};

struct subscription {
    playlog_listener *listener; /* NULL once it is removed */
    void *user;
};

/* A notice on its way round the listeners. */
struct round {
    const playlog_notice *notice;
    uint32_t next; /* in client.subscriptions */
    uint32_t end;
};

/* XNA allows a gamer one such read at a time. */
struct achievements_read {
    playlog_gamer gamer;
    playlog_operation operation;
};

struct playlog_client {
    struct session session;
    struct log_writer *writer; /* NULL in a replay */
    struct playback *playback; /* NULL in live play */
    struct online *online;     /* NULL without a service, and in a replay */
    struct log_reader reader;
    struct tape tape;
    struct tape data_tape;
    uint64_t data_count; /* UINT64_MAX once that tape has stopped */
    struct maintenance maintenance;
    playlog_ticks (*clock)(void *user);
    void *clock_user;

    struct operations operations;
    ARRAY(struct due) due;
    uint32_t first_due;
    uint64_t due_taken; /* ever */
    ARRAY(struct subscription) subscriptions;
    struct round round;                           /* the latest; over once `next` is at `end` */
    playlog_gamer announced[PLAYLOG_PLAYERS_MAX]; /* whose sign-in the listeners have heard of */
    struct achievements_read achievements_reads[PLAYLOG_PLAYERS_MAX];

    struct mailroom *mailroom;        /* NULL until a match has a packet */
    playlog_member members_announced; /* The listeners have heard of all up to this one. */
    uint32_t games_announced;
    struct notice held_invitation; /* for the first listener; its subject is 0 if there is none */

    struct guide_host *host;
    bool host_has_input;      /* overlay_update has something to do. */
    playlog_operation dialog; /* that the Guide's next answer completes; 0 if there is none */

    uint32_t depth;            /* calls on the stack that may run callbacks */
    bool wants_close;          /* from a callback */
    bool is_asking_for_writes; /* The listeners are writing a game's ratings. */
    bool will_wait;            /* A blocking call is exempt from the limits on what is in flight. */
    bool must_wake_writer;     /* The feed has urgent events that it has not been woken for. */
    uint64_t base;             /* the position that the session started from */
    uint64_t lost_through;     /* the last sequence number that could not be written; 0 if none */
    playlog_ticks stats_since; /* when the oldest unwritten stat was reported */
    struct roster auto_sign_in;
    struct buffer columns;

    playlog_error error;
    struct failures failures; /* taken from the feed, and not yet recorded */
    playlog_error write_error;
    playlog_error read_error; /* PLAYLOG_OK unless the latest attempt to follow the log failed */
    playlog_error problem;    /* the latest that was reported */

    playlog_info info;
    struct locations locations;
    struct path default_store; /* the app's, even if another is in use; empty without an app name */
    struct path title_directory;
    struct host_locale locale;
    struct hex session_text;
};

/* open.c */

/* As playlog_open, over another transport than the default, which NULL selects. */
struct transport;
playlog_result client_open(const playlog_options *options, const struct transport *transport,
                           playlog_client **client, playlog_error *error);

/* dispatch.c */

void client_read_clock(playlog_client *client);

/* Reads the clock and submits. A failure is explained in `client->error`. */
struct submit_result client_submit(playlog_client *client, struct input *input);

/* The session's recorder. */
playlog_result client_record(void *context, uint64_t sequence, const struct input *made);

/* The follower's source. */
playlog_result client_next_batch(void *context, struct batch *batch, playlog_error *error);

/* Tells the listeners at the next update, unless it is the problem that they heard of last. */
void client_report_problem(playlog_client *client, const playlog_error *problem);

/* Submits the timers that have run out. */
void client_check_timers(playlog_client *client);

/*
 * Writes what is waiting and takes in what is new, without running a callback. Blocks. It fails
 * only if the log cannot be followed, and nothing in flight can then complete.
 */
playlog_result client_pump(playlog_client *client);

/* The same in live play, within the current turn. */
playlog_result client_pump_live(playlog_client *client);

/* Pumps until nothing is in flight. */
playlog_result client_await_all(playlog_client *client);

/* Pumps until all so far is durable, and returns as playlog_flush. Runs no callback. */
playlog_result client_settle(playlog_client *client);

/* callbacks.c */

/* Moves the session's notices to the queue of callbacks, recording the delivery. */
void client_deliver(playlog_client *client);

/* Queues a problem that is no part of the recorded session. */
void client_announce_problem(playlog_client *client, const playlog_error *problem);

/* Runs the callbacks that are due now, but not those that they cause. */
void client_run_callbacks(playlog_client *client);

/* Runs the listeners now. */
void client_tell_listeners(playlog_client *client, const playlog_notice *notice);

static inline bool client_has_due(const playlog_client *client)
{
    return client->first_due < client->due.count;
}

/* Around all that may run callbacks. Leaving may close the client; it passes `result` on. */
static inline void client_enter(playlog_client *client)
{
    client->depth++;
}
playlog_result client_leave(playlog_client *client, playlog_result result);

/* close.c */

/* Frees a client that failed to open. */
void client_discard(playlog_client *client);

/* calls.c */

/* The last three parameters of a begin call. */
struct continuation {
    playlog_callback *done;
    void *user;
    playlog_operation *id;
};

playlog_result client_begin(playlog_client *client, struct input *call, struct continuation then);

/* For a call that is known to repeat one: `awaits` is as in a receipt. */
playlog_result client_begin_repeat(playlog_client *client, uint64_t awaits,
                                   struct continuation then);

playlog_result client_call_and_wait(playlog_client *client, struct input *call);

/* Shows a dialog. The operation owns `answer`, even if it fails. */
playlog_result client_begin_dialog(playlog_client *client, struct input *call, void *answer,
                                   struct continuation then);

/*
 * For a call that a server will answer. Its sequence number is the session's last. In live play,
 * the caller must then send it. The operation owns `object`, even if it fails.
 */
playlog_result client_begin_remote(playlog_client *client, struct input *call, void *object,
                                   struct continuation then);

/* Starts an operation for a read that is already made. It owns `object`, even if it fails. */
playlog_result client_begin_read(playlog_client *client, void *object, struct continuation then,
                                 playlog_operation *started);

playlog_result client_write_stats(playlog_client *client);

/* Records that a call could not be made of its arguments. `client->error` is already set. */
playlog_result client_refuse(playlog_client *client, const char *function);

#define refuse(client, function, result, ...) \
    (error_format(&(client)->error, (result), __VA_ARGS__), client_refuse((client), (function)))

/* Takes a text argument that is to be recorded as a key. */
playlog_result client_take_key(playlog_client *client, const char *function, const char *what,
                               const char *text, struct span *key);

/* For a read: neither the client nor the place for the result may be NULL. */
static inline playlog_result client_check_place(playlog_client *client, const void *place)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (place) return PLAYLOG_OK;
    return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the place for the result is NULL");
}

/* For a read: finds a gamer who is signed in. */
playlog_result client_find_gamer(playlog_client *client, playlog_gamer gamer,
                                 struct span *gamertag);

struct viewer client_viewer(playlog_client *client);

/* Copies a struct that starts with its own size into ours, which may be longer or shorter. */
bool copy_sized(void *ours, size_t our_size, const void *theirs);

/* explain.c */

/* Puts the message for a submission that failed into `client->error`. */
void explain_refusal(playlog_client *client, const struct input *call, playlog_result result);
void explain_seat(playlog_client *client, playlog_gamer gamer);
void explain_unknown_achievement(playlog_client *client, struct span key);

/* The same for an operation that has completed with a failure. */
void explain_completion(const playlog_client *client, playlog_result result, playlog_error *error);
void explain_operation(playlog_client *client, const struct operation *operation);
void explain_answer(const playlog_client *client, enum service_call request, playlog_result result,
                    enum wire_code code, playlog_error *error);

/* online/calls.c */

/* Of any account. */
playlog_result client_check_gamertag(playlog_client *client, const char *function,
                                     const char *gamertag);

/* As client_begin_remote. */
playlog_result client_begin_service(playlog_client *client, playlog_gamer gamer,
                                    enum service_call request, void *object,
                                    struct continuation then);

/* These also send the call: one that reads a list which is kept current, or any other, with pairs
 * of a name and a text for its arguments. A NULL name ends them. */
playlog_result client_begin_list(playlog_client *client, playlog_gamer gamer,
                                 enum service_call list, struct continuation then);
playlog_result client_begin_about(playlog_client *client, playlog_gamer gamer,
                                  enum service_call request, const char *const *pairs,
                                  struct continuation then);

/* Waits, and puts the pointer that the operation hands over at `place`. */
playlog_result client_wait_for_object(playlog_client *client, playlog_operation operation,
                                      void *place);

/* What a call hands over, if anything, from its latest answer. False if memory ran out. */
bool client_make_result(playlog_client *client, playlog_gamer gamer, enum service_call request,
                        const playlog_query *query, void **result);

/* NULL in a replay. */
const struct message_texts *client_message_texts(const playlog_client *client, playlog_gamer gamer);

/* leaderboards.c */

/* Checks a rating's shape, and makes the call for it: an `account_rating` or a `rating`. */
playlog_result client_make_rating(playlog_client *client, playlog_gamer gamer,
                                  const playlog_rating *rating, struct input *call);

/* replay.c */

/* Puts a `game_data` on the data tape. */
void client_record_data(playlog_client *client, const struct event *event);

/* title.c */

/* Each reads its files, and records them if they differ from what the session has. */
playlog_result client_record_roster(playlog_client *client);
struct title_files;
playlog_result client_record_title(playlog_client *client, const struct title_files *files);

/* gamers.c */

playlog_result client_sign_in(playlog_client *client, int32_t player, const char *gamertag,
                              bool automatic, playlog_gamer *gamer);

/* Changes it at once, and in the roster file soon. */
playlog_result client_change_profile(playlog_client *client, playlog_gamer gamer,
                                     enum profile_setting setting, uint32_t value);

#endif
