/* The handle behind the public API: a session, its driver, and the game's operations and listeners.
 */
#ifndef ENGINE_CLIENT_CLIENT_H
#define ENGINE_CLIENT_CLIENT_H

#include "engine/client/drivers/live.h"
#include "engine/client/operations.h"
#include "engine/history/log_reader.h"
#include "io/net/voice_link.h"

/* A callback that has been delivered and has yet to run. */
struct due_callback {
    playlog_operation operation; /* This operation has completed. If it is 0, there is a notice. */
    struct notice notice;
    playlog_error *explanation; /* A problem owns its message. */
    bool is_unrecorded;         /* It is a problem that a replay will not have. */
};

struct subscription {
    playlog_listener *listener; /* It is NULL once the game has unsubscribed. */
    void *user;
};

/* A notice with a copy of each of its texts. */
struct kept_notice {
    playlog_notice notice;
    char gamertag[PLAYLOG_KEY_MAX + 1];
    char key[PLAYLOG_KEY_MAX + 1];
    char message[PLAYLOG_MESSAGE_SIZE];
};

/* What the calls that are on the stack are doing. */
struct nesting {
    uint32_t depth;            /* So many of them may run callbacks. */
    bool is_asking_for_writes; /* The listeners are writing a game's ratings. */
    bool is_in_modal_frame;
};

/* Two are equal if nothing has been recorded between them. */
struct session_place {
    bool is_set;
    uint64_t update;
    uint64_t sequence;
    uint64_t records; /* of the data tape */
};

struct playlog_client {
    struct session session;
    struct log_reader reader;
    const struct driver *driver;
    struct live live;          /* It is all zero in a replay. */
    struct playback *playback; /* It is NULL in live play. */
    struct online *online;     /* It is NULL without a service, and in a replay. */

    struct operations operations;
    ARRAY(struct due_callback) due;
    uint32_t first_due;
    uint64_t due_taken; /* So many callbacks have ever left that queue. */
    ARRAY(struct subscription) subscriptions;
    /* The listeners from `next` to `end` have yet to hear this notice. */
    struct {
        struct kept_notice kept;
        uint32_t next;
        uint32_t end;
    } broadcast;

    /* A new listener is told what the others have heard. */
    playlog_gamer announced[PLAYLOG_PLAYERS_MAX];
    playlog_member members_announced;
    uint32_t games_announced;
    playlog_gamer
        unannounced_invitee; /* This gamer accepted an invitation while nobody listened. */

    /* XNA allows a gamer one read of achievements at a time. */
    struct achievements_read {
        playlog_gamer gamer;
        playlog_operation operation;
    } achievements_reads[PLAYLOG_PLAYERS_MAX];

    struct {
        struct packet_queues queues;
        struct buffer received;
        struct buffer traffic; /* as playlog_get_traffic records it */
        struct buffer piece;   /* one record of the data tape */
        uint64_t update;
        uint64_t calls; /* So many sends and reads have been made in that update. */
    } packets;

    struct voice_link voice_link;
    struct {
        struct voice *_Atomic live; /* It is NULL until the game asks for voice, and in a replay. */
        uint64_t revision;          /* It has the session's policy as of this revision. */
        int64_t activity_paid_ns;   /* This limits the rate of `voice_activity` events. */
        uint32_t pushing;           /* These players push to talk, with a bit for each. */
        bool has_own_control;       /* The game says who does, so the Guide's keys do not. */
    } voice;

    struct session_place restored_at; /* The game last called playlog_restore there. */
    struct buffer restored;           /* That call gave this state. */

    struct proving *proving; /* It is NULL unless `playlog prove` has started this replay. */
    struct guide_host *host;
    bool host_has_input; /* overlay_update has something to do. */
    playlog_operation
        dialog; /* The Guide's next answer completes this operation, unless it is 0. */

    struct nesting nesting;
    uintptr_t stack_mark;      /* The game's code runs below this address. It is 0 if none runs. */
    uint32_t asked_game;       /* The listeners were last asked for the ratings of this game. */
    bool has_abandoned_work;   /* Some of the game's code has not returned, and never will. */
    bool defers_writes;        /* A listener will give those later. */
    bool wants_close;          /* A callback has called playlog_close. */
    bool will_wait;            /* A blocking call is exempt from the limits on what is in flight. */
    playlog_ticks stats_since; /* The oldest unwritten stat was reported then. */
    struct buffer columns;

    playlog_error error;
    playlog_error write_error; /* It says why the latest write failed. */
    playlog_error problem;     /* It is the latest problem that was recorded. */

    playlog_info info;
    struct locations locations;
    struct path default_store; /* It is the app's own store, or empty without an app name. */
    struct path title_directory;
    struct host_locale locale;
    struct hex session_text;
};

/* game_code.c */

/* Runs a function that calls one callback, listener or modal frame, and so may never return. */
typedef void game_code(playlog_client *client, void *context);
void client_run_game_code(playlog_client *client, game_code *run, void *context);

/* Resets `client->nesting` if the stack shows that the game has jumped out of its callbacks. */
void client_check_stack(playlog_client *client);

/* Returns what is going on around a call that the game has just made. */
static inline const struct nesting *client_nesting(playlog_client *client)
{
    if (client->stack_mark != 0) client_check_stack(client);
    return &client->nesting;
}

/* Does what the calls that were abandoned had left to do, unless this is inside a callback. */
void client_finish_abandoned_work(playlog_client *client);

/* open.c and close.c */

/* Does as playlog_open, over another transport than the default, which NULL selects. */
playlog_result client_open(const playlog_options *options, const struct transport *transport,
                           playlog_client **client, playlog_error *error);

/* Frees a client without ending its session, as after a failure to open. */
void client_discard(playlog_client *client);

/* These go around all that may run callbacks. Leaving may close the client, and returns `result`.
 */
static inline void client_enter(playlog_client *client)
{
    client->nesting.depth = client_nesting(client)->depth + 1;
}
playlog_result client_leave(playlog_client *client, playlog_result result);

/* dispatch.c */

/* Reads the clock and submits an input. A failure is explained in `client->error`. */
struct submit_result client_submit(playlog_client *client, struct input *input);

static inline playlog_result client_submit_event(playlog_client *client, struct event event)
{
    return client_submit(client, &(struct input){.event = event}).result;
}

/* Takes the session's events, and passes them to the driver. Its context is the client. */
recorder client_record;

/* An urgent event is written at once. Any other goes with the next commit, or within a second. */
static inline bool is_urgent_event(const struct event *event)
{
    if (event->type == EVENT_held_rating) return false; /* A game may replace one in every frame. */
    return event_is_fact(event) || event->type == EVENT_flush;
}

/* Returns whether the event is refused when too much is waiting, as the game can send it again. */
static inline bool client_limits(const playlog_client *client, const struct event *event)
{
    return !client->will_wait &&
           (event->refusal != PLAYLOG_OK || is_award_call(event->type) ||
            event->type == EVENT_rating || event->type == EVENT_account_rating ||
            event->type == EVENT_presence || event->type == EVENT_flush);
}

/* Records a problem for the listeners, unless it is the one that they heard of last. */
void client_report_problem(playlog_client *client, const playlog_error *problem);

/* Blocks for new inputs, and runs no callback. After a failure, nothing in flight can complete. */
playlog_result client_pump(playlog_client *client);

/* Pumps until nothing is in flight. */
playlog_result client_await_all(playlog_client *client);

/* Pumps until all so far is durable, and returns what playlog_flush would. */
playlog_result client_settle(playlog_client *client);

/* These are playlog_report_stat and playlog_get_stat, with exact numbers. */
playlog_result client_report_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                                  playlog_stat_kind kind, struct weighted value);
playlog_result client_get_stat(playlog_client *client, playlog_gamer gamer, const char *name,
                               struct decimal *value);

/* Records the stat reports that are still unwritten. */
playlog_result client_write_stats(playlog_client *client);

/* callbacks.c */

/* Makes room in the queue of callbacks for all of the next delivery, and for `extra` more. */
bool client_reserve_callbacks(playlog_client *client, uint32_t extra);

/* Queues the callbacks of a notice. Its context is the client. */
notice_handler client_queue_notice;

/* Queues a problem that is no part of the recorded session. */
void client_announce_problem(playlog_client *client, const playlog_error *problem);

/* Returns whether a callback is waiting to run. */
static inline bool client_has_due(const playlog_client *client)
{
    return client->first_due < client->due.count;
}

/* Runs the callbacks that are due now, but not those that they cause. */
void client_run_callbacks(playlog_client *client);

/* listeners.c */

/* These run the listeners for a notice of the session, and for one that is already in public form.
 */
void client_announce(playlog_client *client, const struct due_callback *due);
void client_tell_listeners(playlog_client *client, playlog_notice notice);

/* Runs the listeners that have yet to hear the notice during which one of them began to wait. */
void client_finish_broadcast(playlog_client *client);

/* calls.c */

/* The last three parameters of a begin call. */
struct continuation {
    playlog_callback *done;
    void *user;
    playlog_operation *id;
};

/* Submits a call, and starts an operation that completes when the call does. */
playlog_result client_begin(playlog_client *client, struct input *call, struct continuation then);

/* Starts the operation of a call that repeats another. `awaits` is as in struct submit_result. */
playlog_result client_begin_repeat(playlog_client *client, uint64_t awaits,
                                   struct continuation then);

/* Submits a call, and waits until it completes. */
playlog_result client_call_and_wait(playlog_client *client, struct input *call);

/* The operation that each of the next three starts owns `object`, which a failure frees. */

/* Shows a dialog, whose answer goes into `object`. */
playlog_result client_begin_dialog(playlog_client *client, struct input *call, void *object,
                                   struct continuation then);

/* Submits a call that a server will answer. The caller then has the online engine send it. */
playlog_result client_begin_remote(playlog_client *client, struct input *call,
                                   enum service_call kind, void *object, struct continuation then);

/* Starts an operation whose result is already made. `started` gets its id, and may be NULL. */
playlog_result client_begin_read(playlog_client *client, void *object, struct continuation then,
                                 playlog_operation *started);

/* Records a call that had bad arguments, for which `client->error` is set, and returns that result.
 */
playlog_result client_refuse(playlog_client *client, const char *function);

#define refuse(client, function, result, ...) \
    (error_format(&(client)->error, (result), __VA_ARGS__), client_refuse((client), (function)))

/* Checks a text argument that is to be recorded as a key. `what` names it in the message. */
playlog_result client_take_key(playlog_client *client, const char *function, const char *what,
                               const char *text, struct span *key);

/* Checks that neither the client nor the place for a read's result is NULL. */
static inline playlog_result client_check_place(playlog_client *client, const void *place)
{
    if (!client) return PLAYLOG_INVALID_ARGUMENT;
    if (place) return PLAYLOG_OK;
    return fail(&client->error, PLAYLOG_INVALID_ARGUMENT, "the place for the result is NULL");
}

/* Does the same for a place that holds a pointer, and sets that to NULL. */
static inline playlog_result client_clear_place(playlog_client *client, void *place)
{
    TRY(client_check_place(client, place));
    memset(place, 0, sizeof(void *));
    return PLAYLOG_OK;
}

/* Gives the name of a gamer who is signed in, or explains why there is none. */
playlog_result client_find_gamer(playlog_client *client, playlog_gamer gamer,
                                 struct span *gamertag);

/* Returns what the views need of this client. */
struct viewer client_viewer(playlog_client *client);

/* Copies a struct that starts with its own size into ours, which may be longer or shorter. */
bool copy_sized(void *ours, size_t our_size, const void *theirs);

/* explain.c: each of these puts a message into `client->error`, or into `error`. */

void explain_refusal(playlog_client *client, const struct input *call, playlog_result result);
void explain_seat(playlog_client *client, playlog_gamer gamer);
void explain_unknown_achievement(playlog_client *client, struct span key);
void explain_completion(const playlog_client *client, playlog_result result, playlog_error *error);
void explain_operation(playlog_client *client, const struct operation *operation);

/* Returns a sentence on why a gamer was signed out. */
const char *sign_out_message(playlog_sign_out_reason reason);

/* online/ */

/* Checks that a text can be the gamertag of an account. */
playlog_result client_check_gamertag(playlog_client *client, const char *function,
                                     const char *gamertag);

/* Does as client_begin_remote, with a `service_call` event. */
playlog_result client_begin_service(playlog_client *client, playlog_gamer gamer,
                                    enum service_call kind, void *object, struct continuation then);

/* These also send the call: the read of a polled list, or any other, with pairs as online_call's.
 */
playlog_result client_begin_list(playlog_client *client, playlog_gamer gamer,
                                 enum service_call list, struct continuation then);
playlog_result client_begin_about(playlog_client *client, playlog_gamer gamer,
                                  enum service_call kind, const char *const *pairs,
                                  struct continuation then);

/* These wait for an operation, or for a new read of a list, and put its object at `place`. */
playlog_result client_wait_for_object(playlog_client *client, playlog_operation operation,
                                      void *place);
playlog_result client_read_list(playlog_client *client, playlog_gamer gamer, enum service_call list,
                                void *place);

/* Makes a call's object, if it has one, from its latest answer. */
playlog_result client_make_result(playlog_client *client, playlog_gamer gamer,
                                  enum service_call kind, const playlog_query *query,
                                  void **result);

/* leaderboards.c */

/* Checks a rating's key and columns, and fills in `it`. The columns last until the next rating. */
playlog_result client_take_rating(playlog_client *client, const playlog_rating *rating,
                                  bool is_for_server, const char *function,
                                  struct rating_event *it);

/* Returns the call for a rating: an `account_rating` for an account, and otherwise a `rating`. */
struct input rating_call(const struct session *session, struct rating_event it);

/* replay.c */

/* Notes that the game has depended on a stored name, so that a bundle keeps that gamer as is. */
void client_note_gamer(playlog_client *client, struct span name);

/* title.c */

/* Each records its files if they differ from what the session has. */
struct title_files;
playlog_result client_record_roster(playlog_client *client);
playlog_result client_record_title(playlog_client *client, const struct title_files *files);

/* profiles.c */

/* Has these settings written to the roster's file soon. A replay and an account have none. */
void client_save_profile(playlog_client *client, struct profile profile, uint32_t changed);

/* Records the display name that the file has, or if the store's is later, saves that. */
playlog_result client_record_name(playlog_client *client, const struct profile *in_file);

/* The first refuses a text that is no display name. The second gives a profile one. */
playlog_result client_check_display_name(playlog_client *client, const char *function,
                                         struct span name);
playlog_result client_rename(playlog_client *client, struct profile profile, struct span text);

/* voice.c */

/* Passes the session's policy to the live side of voice, if it has changed. */
void client_apply_voice_policy(playlog_client *client);

/* Does that, and records a change in who is talking. It needs `client->voice.live`. */
void client_update_voice(playlog_client *client);

/* Says whether the players that have a bit in `players` push to talk. */
void client_set_pushing(playlog_client *client, uint32_t players, bool is_held);

/* Frees voice and its link, which nothing may carry any more. */
void client_free_voice(playlog_client *client);

/* avatars.c */

/* Changes a gamer's avatar at once, and soon also in the roster file or on the server. */
playlog_result client_change_avatar(playlog_client *client, playlog_gamer gamer,
                                    const struct avatar *avatar);

/* Gives an account the avatar of a local profile, unless it has ever had another. */
playlog_result client_bring_avatar(playlog_client *client, playlog_gamer gamer,
                                   struct span gamertag);

/* gamers.c */

/* Signs a local profile in. `automatic` says that the game did not ask for it. */
playlog_result client_sign_in(playlog_client *client, int32_t player, const char *gamertag,
                              bool automatic, playlog_gamer *gamer);

/* Records that automatic sign-in has begun, or is over. */
playlog_result client_note_auto_sign_in(playlog_client *client, bool is_under_way);

/* Changes a setting at once, and soon also in the roster file or on the server. */
playlog_result client_change_profile(playlog_client *client, playlog_gamer gamer,
                                     enum profile_setting setting, uint32_t value);

#endif
