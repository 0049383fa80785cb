/** @file Opening a client, pumping it, and hearing from it. */
#ifndef PLAYLOG_CLIENT_H
#define PLAYLOG_CLIENT_H

#include <playlog/result.h>
#include <playlog/values.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PLAYLOG_VERSION "0.2.0"
#define PLAYLOG_VERSION_NUMBER 200 /**< 10,000 for each major version and 100 for each minor. */

/** One session on a store, from playlog_open() to playlog_close(). */
typedef struct playlog_client playlog_client;

/** One sign-in. Never 0 and never reused, so it stays safe to pass after the gamer signs out. */
typedef uint32_t playlog_gamer;

/** One gamer's stay in a match, on any machine. Never 0 and never reused. */
typedef uint32_t playlog_member;

/** A call in flight. Never 0. */
typedef uint64_t playlog_operation;

/** Replaces every configuration file and variable, for a game that names its server in code. */
typedef struct playlog_configuration {
    size_t size;          /**< Set to sizeof(playlog_configuration). */
    const char *endpoint; /**< NULL or empty means offline. */
    const char *game_id;
    const char *ca_bundle;
    const char *title_version;
    bool insecure_loopback;
} playlog_configuration;

typedef enum playlog_open_flag {
    PLAYLOG_NO_AUTO_SIGN_IN = 1 << 0, /**< Sign in only whom the game asks for. */
    PLAYLOG_RECORDED_TITLE = 1 << 1,  /**< Read no title files; use those last recorded. */
    PLAYLOG_NO_SNAPSHOTS = 1 << 2,    /**< Neither read nor write snapshots. */
    /**
     * If the store is damaged or out of reach, play on from nothing, in memory, and leave it as it
     * is. Listeners get a PLAYLOG_NOTICE_PROBLEM, and playlog_info.is_saving is false.
     */
    PLAYLOG_PLAY_ON_UNSAVED = 1 << 3,
    PLAYLOG_NO_REPLAY_VARIABLE = 1 << 4, /**< Pay no heed to PLAYLOG_REPLAY or `playlog fuzz`. */
    /** Leave the notice of a crash to the next session, as a launcher or a tool should. */
    PLAYLOG_NO_CRASH_NOTICE = 1 << 5,
    /** Let local profiles sign in although an endpoint is configured. See docs/online.md. */
    PLAYLOG_LOCAL_PROFILES = 1 << 6,
    /** Treat the title as a port from XNA, even if it has no Porting.json. See docs/porting.md. */
    PLAYLOG_XNA_PORT = 1 << 7
} playlog_open_flag;

/** Zero is the default for every member. Start from PLAYLOG_OPTIONS(), or set `size` yourself. */
typedef struct playlog_options {
    size_t size;                 /**< Set to sizeof(playlog_options). */
    const char *app_name;        /**< Names the store. Required, unless `store_directory` is set. */
    const char *store_directory; /**< Default: `playlog` in the user's data folder for the app. */
    const char *title_directory; /**< Holds `GamerServices/`. Default: the executable's folder. */
    const char *game_version;    /**< For audits and servers. Default: the titleVersion set. */
    const char *language;        /**< Such as "pt-BR" or "pt_BR". Default: the host's. */
    const playlog_configuration *configuration; /**< Default: the files and variables. */
    playlog_ticks (*clock)(void *user);         /**< UTC now. Default: the system's clock. */
    void *clock_user;
    /**
     * Tapes take up to twice this, besides those of runs that await proof. Default: 64 MiB, or
     * 8 MiB in a browser; less than 4 MiB counts as that.
     */
    uint64_t tape_budget;
    uint64_t flags; /**< playlog_open_flag bits. */
    /**
     * A bundle to replay, in place of any store. Default: the variable PLAYLOG_REPLAY, with which
     * the outcome is also printed on standard error.
     */
    const char *replay_file;
} playlog_options;

/** Initializes options in C or C++: `playlog_options options = PLAYLOG_OPTIONS("my-game");` */
#define PLAYLOG_OPTIONS(app_name)                                                                 \
    {                                                                                             \
        sizeof(playlog_options), (app_name), NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL \
    }

/**
 * Opens the store, creating it if need be, and starts a session. Blocks.
 *
 * Ownership: release `*client` with playlog_close(). After a failure it is NULL, and `error`, which
 *   may be NULL, has the message.
 * Errors: PLAYLOG_INVALID_TITLE, PLAYLOG_NOT_FOUND (no such title directory), PLAYLOG_STORAGE,
 *   PLAYLOG_DAMAGED, PLAYLOG_NEWER_FORMAT, and those of docs/configuration.md.
 */
PLAYLOG_API playlog_result playlog_open(const playlog_options *options, playlog_client **client,
                                        playlog_error *error);

/**
 * Saves all that is pending, runs the callbacks that are still due, and frees the client, whatever
 * the result. Blocks. Inside a callback it only saves, and the client closes when the outermost
 * call into it returns. Accepts NULL.
 *
 * Errors: as playlog_flush(); PLAYLOG_REPLAY_DIFFERS.
 */
PLAYLOG_API playlog_result playlog_close(playlog_client *client);

/**
 * Call once a frame. Takes in a bounded batch of new events, this process's and others', and runs
 * the callbacks that are due. When nothing is new it makes no system call and allocates nothing.
 * Failures reach the game as completions and as PLAYLOG_NOTICE_PROBLEM.
 */
PLAYLOG_API void playlog_update(playlog_client *client);

/** The latest failure of a call on this client. It lasts until the next failure. Never NULL. */
PLAYLOG_API const playlog_error *playlog_last_error(const playlog_client *client);

/** Where a client's data is. The texts last as long as the client. */
typedef struct playlog_info {
    const char *store_directory;
    const char *roster_file;     /**< Empty if there is no place for one. */
    const char *title_directory; /**< Empty with PLAYLOG_RECORDED_TITLE. */
    const char *session;         /**< The id by which the playlog tool knows this session. */
    bool has_catalog;            /**< Whether the title has GamerServices/Achievements.json. */
    bool is_saving; /**< False in a replay, and after PLAYLOG_PLAY_ON_UNSAVED came into play. */
} playlog_info;

PLAYLOG_API const playlog_info *playlog_get_info(const playlog_client *client);

/**
 * The version of the library that is linked, where PLAYLOG_VERSION is that of the headers. Thread:
 * any.
 */
PLAYLOG_API const char *playlog_version(void);

/** Frees what a call has handed over. Accepts NULL. Thread: any; the client may be closed. */
PLAYLOG_API void playlog_free(void *object);

/** How an operation ended. */
typedef struct playlog_completion {
    playlog_operation operation;
    playlog_result result; /**< playlog_last_error() has the message of a failure. */
    bool changed;          /**< The award is new, or the board took the rating. */
    int64_t rating;        /**< After a rating: what the board now holds for the gamer. */
    void *object;          /**< After a read: what its blocking form hands over. */
    playlog_gamer gamer;   /**< After an account's sign-in. */
    bool queued;           /**< An account's award or rating is in the outbox, unanswered. */
    uint64_t reserved[4];  /**< Room for later versions. */
} playlog_completion;

/**
 * Runs inside playlog_update() or a call that blocks, and may call anything. The completion and its
 * object are borrowed. It may leave by a C++ exception or longjmp(); see docs/library.md.
 */
typedef void playlog_callback(playlog_client *client, const playlog_completion *completion,
                              void *user);

/*
 * Each playlog_begin_ call ends in the same three parameters, any of which may be NULL: a callback,
 * its `user`, and a place for the operation's id. Ask for the id only if you will pass it to
 * playlog_wait(): the operation is kept until then. What `user` points to must last until the
 * callback has run, which is in playlog_close() at the latest.
 *
 * A begin call that fails starts nothing, and its callback never runs. It fails with
 * PLAYLOG_QUEUE_FULL while 65,536 operations or 4 MiB of events are in flight.
 */

/**
 * Runs callbacks until the operation has completed, ends it, and returns its result. Blocks.
 *
 * Ownership: `completion` may be NULL. If it is not, free its `object` with playlog_free().
 * Errors: the operation's own; PLAYLOG_INVALID_OPERATION if it has been ended already.
 */
PLAYLOG_API playlog_result playlog_wait(playlog_client *client, playlog_operation operation,
                                        playlog_completion *completion);

/** Whether playlog_wait() would return at once, as it does for an id that it has ended. */
PLAYLOG_API bool playlog_is_complete(const playlog_client *client, playlog_operation operation);

/**
 * Makes all that the session has done so far durable, stats and presence included. Blocks. The
 * blocking form also waits for the awards that those stats unlock.
 *
 * Errors: PLAYLOG_STORAGE or PLAYLOG_DAMAGED, if any write has failed since the last flush.
 */
PLAYLOG_API playlog_result playlog_flush(playlog_client *client);
PLAYLOG_API playlog_result playlog_begin_flush(playlog_client *client, playlog_callback *done,
                                               void *user, playlog_operation *operation);

typedef enum playlog_notice_kind {
    PLAYLOG_NOTICE_SIGNED_IN = 0,
    /** The gamer has already left its player's place. `reason` and `message` say why. */
    PLAYLOG_NOTICE_SIGNED_OUT = 1,
    PLAYLOG_NOTICE_AWARDED = 2, /**< An award is new and durable, whichever process made it. */
    PLAYLOG_NOTICE_PROBLEM = 3, /**< Something could not be read or saved. The game may go on. */
    /**
     * `key` says what has changed: friends, messages, invitations, party, blocked, privileges or
     * gamertag.
     */
    PLAYLOG_NOTICE_SOCIAL = 4,
    /** `result` is PLAYLOG_NETWORK, or PLAYLOG_OK once it is back. */
    PLAYLOG_NOTICE_CONNECTION = 5,

    /* Of a match. Those about a member have `member` and `gamertag`, and `gamer` if it is local. */
    PLAYLOG_NOTICE_MEMBER_JOINED = 6, /**< Also for each who is there when a match opens. */
    PLAYLOG_NOTICE_MEMBER_LEFT = 7,
    PLAYLOG_NOTICE_HOST_CHANGED = 8, /**< About the new host. */
    PLAYLOG_NOTICE_GAME_STARTED = 9,
    PLAYLOG_NOTICE_GAME_ENDED = 10,
    /**
     * `result` says why: PLAYLOG_NOT_FOUND (the host has ended it), PLAYLOG_REMOVED_BY_HOST,
     * PLAYLOG_SIGNED_OUT or PLAYLOG_NETWORK.
     */
    PLAYLOG_NOTICE_MATCH_ENDED = 11,
    PLAYLOG_NOTICE_WRITE_UNARBITRATED = 12, /**< The last chance for playlog_match_rate(). */
    PLAYLOG_NOTICE_WRITE_ARBITRATED = 13,   /**< The same for playlog_match_report(). */
    PLAYLOG_NOTICE_WRITE_TRUE_SKILL = 14,   /**< XNA's event. No skill is computed. */
    PLAYLOG_NOTICE_REPORTED = 15, /**< `result` is the server's word on a Ranked report. */
    /** `gamer` has accepted one from the gamertag in `key`. It waits for the first listener. */
    PLAYLOG_NOTICE_INVITE_ACCEPTED = 16,

    /** The remembered account of `player` and `gamertag` was refused. `reason` and `message` say
     * why. */
    PLAYLOG_NOTICE_SIGN_IN_REFUSED = 17,

    /** The session whose id is in `key` ended without playlog_close(). Only one session is told. */
    PLAYLOG_NOTICE_CRASHED = 18,
    /**
     * The bug report whose name is in `key` has reached the state in `report`. `result` says why it
     * could not be made or sent, and `message` where its files are.
     */
    PLAYLOG_NOTICE_BUG_REPORT = 19
} playlog_notice_kind;

/** Members that do not apply are 0, or empty texts. Ignore kinds that you do not know. */
typedef struct playlog_notice {
    playlog_notice_kind kind;
    playlog_gamer gamer; /**< 0 for an award to someone who is not signed in. */
    int32_t player;
    const char *gamertag;
    const char *key;
    playlog_award_source source;
    playlog_result result;
    const char *message;
    playlog_member member;
    bool is_leaving;       /**< The write is asked for because the member leaves during a game. */
    bool is_current_match; /**< The invitation is to the match that is open. */
    playlog_sign_out_reason reason;
    playlog_report_state report;
} playlog_notice;

/** Runs when a playlog_callback would, and may call anything. The notice is borrowed. */
typedef void playlog_listener(playlog_client *client, const playlog_notice *notice, void *user);

/**
 * Adds a listener, and tells it at once of what it has missed and still holds: each gamer's
 * sign-in, each member of the match, and the start of a game that is on.
 */
PLAYLOG_API playlog_result playlog_subscribe(playlog_client *client, playlog_listener *listener,
                                             void *user);

/** Removes each subscription with this listener and `user`. */
PLAYLOG_API void playlog_unsubscribe(playlog_client *client, playlog_listener *listener,
                                     void *user);

#ifdef __cplusplus
}
#endif

#endif
