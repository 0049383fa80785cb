/** @file Result codes and error messages. */
#ifndef PLAYLOG_RESULT_H
#define PLAYLOG_RESULT_H

/*
 * A game defines nothing, whichever way it links. On Windows it calls through the import library,
 * which needs no dllimport, as only functions are exported.
 */
#if defined(_WIN32) && defined(PLAYLOG_BUILDING)
#define PLAYLOG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PLAYLOG_API __attribute__((visibility("default")))
#else
#define PLAYLOG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** What became of a call. The numbers are recorded in the log and never change. */
typedef enum playlog_result {
    PLAYLOG_OK = 0,

    /* The call */
    PLAYLOG_INVALID_ARGUMENT = 1,  /**< NULL, not UTF-8, or otherwise unusable. */
    PLAYLOG_OUT_OF_RANGE = 2,      /**< A number is outside what is allowed. */
    PLAYLOG_INVALID_OPERATION = 3, /**< The call is not allowed in this state. */
    PLAYLOG_NOT_FOUND = 4,         /**< No such file, key, gamer or session. */
    PLAYLOG_LIMIT_EXCEEDED = 5,    /**< Input is past a documented limit. */
    PLAYLOG_QUEUE_FULL = 6,        /**< Too much is in flight; update and try again. */
    PLAYLOG_NO_MEMORY = 7,

    /* Gamers and their progress */
    PLAYLOG_INVALID_GAMERTAG = 10,    /**< Not a valid name for a profile or a new account. */
    PLAYLOG_SIGNED_OUT = 11,          /**< The gamer has signed out. */
    PLAYLOG_ALREADY_SIGNED_IN = 12,   /**< The profile is signed in as another player. */
    PLAYLOG_PLAYER_TAKEN = 13,        /**< That player, or all four, are signed in. */
    PLAYLOG_UNKNOWN_ACHIEVEMENT = 14, /**< The catalog does not define the key. */
    PLAYLOG_OVERFLOW = 15,            /**< A sum would not fit in 64 bits. */
    PLAYLOG_NO_PRIVILEGE = 16,        /**< The gamer may not do this. */
    PLAYLOG_NOT_AVAILABLE = 17,       /**< The title or the service does not provide it. */
    PLAYLOG_NOT_SUPPORTED = 18,       /**< Never possible in this mode. */
    PLAYLOG_GUIDE_VISIBLE = 19,       /**< Another screen of the Guide is up. */

    /* Files */
    PLAYLOG_STORAGE = 30,       /**< The system refused a read or a write. */
    PLAYLOG_DAMAGED = 31,       /**< A stored file fails its checks. It is left as it is. */
    PLAYLOG_NEWER_FORMAT = 32,  /**< A later version of playlog wrote the store. */
    PLAYLOG_INVALID_TITLE = 33, /**< Achievements.json or Leaderboards.json breaks a rule. */

    /* Configuration, under CNA's names */
    PLAYLOG_MALFORMED_MESSAGE = 40, /**< Not JSON, or a key is given twice. */
    PLAYLOG_CONFIGURATION_NOT_FOUND = 41,
    PLAYLOG_INVALID_CONFIGURATION = 42,
    PLAYLOG_SECURE_TRANSPORT_REQUIRED = 43,
    PLAYLOG_SERVICE_TRANSPORT_UNAVAILABLE = 44,
    PLAYLOG_BROWSER_SERVICE_TRANSPORT_UNAVAILABLE = 45,

    /* In a replay. From either on, every call that would be recorded fails with it. */
    PLAYLOG_REPLAY_ENDED = 50,   /**< The recording has no more. */
    PLAYLOG_REPLAY_DIFFERS = 51, /**< The game has done something else than it did then. */

    /* Online */
    PLAYLOG_NETWORK = 60, /**< The server is out of reach, at fault, or not understood. */
    PLAYLOG_AUTHENTICATION_FAILED = 61, /**< A username, password, code or token is wrong. */
    PLAYLOG_UPDATE_REQUIRED = 62,       /**< The server no longer takes this version of the game. */
    PLAYLOG_RATE_LIMITED = 63,          /**< The server asks for less haste; try again later. */
    PLAYLOG_MATCH_FULL = 64,
    PLAYLOG_MATCH_NOT_JOINABLE = 65,
    PLAYLOG_REMOVED_BY_HOST = 66,
    PLAYLOG_NAME_UNAVAILABLE = 67 /**< The name is taken, reserved or barred. */
} playlog_result;

#define PLAYLOG_MESSAGE_SIZE 768

/** A failure, with a UTF-8 message that names its cause and, where there is one, the cure. */
typedef struct playlog_error {
    playlog_result result;
    char message[PLAYLOG_MESSAGE_SIZE];
} playlog_error;

/** The code's name without its prefix, such as "SIGNED_OUT". Static, never NULL. Thread: any. */
PLAYLOG_API const char *playlog_result_name(playlog_result result);

#ifdef __cplusplus
}
#endif

#endif
