/** @file Values that are both passed through the API and recorded in the log. */
#ifndef PLAYLOG_VALUES_H
#define PLAYLOG_VALUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** .NET ticks: units of 100 ns since 0001-01-01 00:00:00, in UTC unless marked otherwise. */
typedef int64_t playlog_ticks;

#define PLAYLOG_TICKS_PER_SECOND INT64_C(10000000)
#define PLAYLOG_TICKS_UNIX_EPOCH INT64_C(621355968000000000)
#define PLAYLOG_TICKS_MAX INT64_C(3155378975999999999)

#define PLAYLOG_PLAYERS_MAX 4
#define PLAYLOG_PROFILES_MAX 32
#define PLAYLOG_DISPLAY_NAME_MAX 32       /**< Code points in a display name. */
#define PLAYLOG_DISPLAY_NAME_SIZE 132     /**< Bytes that hold any display name and its NUL. */
#define PLAYLOG_PROFILE_NAME_MAX 15       /**< Bytes in a local profile's gamertag. */
#define PLAYLOG_KEY_MAX 1024              /**< Bytes in any key, or in an imported gamertag. */
#define PLAYLOG_COLUMNS_MAX 256           /**< Columns in a row. */
#define PLAYLOG_COLUMN_BYTES_MAX 1048576U /**< Bytes in all of a row's columns. */
#define PLAYLOG_STREAM_MAX 256            /**< Bytes in a stream column. */

/** The type of a column, and the member of playlog_column that holds its value. */
typedef enum playlog_column_type {
    PLAYLOG_COLUMN_INT32 = 0,     /**< `integer` */
    PLAYLOG_COLUMN_INT64 = 1,     /**< `integer` */
    PLAYLOG_COLUMN_SINGLE = 2,    /**< `real`, finite; narrowed to a float */
    PLAYLOG_COLUMN_DOUBLE = 3,    /**< `real`, finite */
    PLAYLOG_COLUMN_STRING = 4,    /**< `data`, UTF-8 */
    PLAYLOG_COLUMN_DATE_TIME = 5, /**< `integer`, 0 to PLAYLOG_TICKS_MAX */
    PLAYLOG_COLUMN_TIME_SPAN = 6, /**< `integer`, in ticks */
    PLAYLOG_COLUMN_OUTCOME = 7,   /**< `integer`, a playlog_outcome */
    PLAYLOG_COLUMN_STREAM = 8     /**< `data` and `size` */
} playlog_column_type;

typedef enum playlog_outcome {
    PLAYLOG_OUTCOME_NONE = 0,
    PLAYLOG_OUTCOME_WIN = 1,
    PLAYLOG_OUTCOME_LOSS = 2,
    PLAYLOG_OUTCOME_TIE = 3
} playlog_outcome;

/** A typed value that goes with a rating, such as the car that set a lap time. */
typedef struct playlog_column {
    const char *name; /**< Case-sensitive. */
    playlog_column_type type;
    int64_t integer;
    double real;
    const char *data; /**< Followed by a NUL in every column that playlog returns. */
    size_t size;      /**< Bytes at `data`. For a string, 0 means "up to its NUL". */
} playlog_column;

/** How a reported value combines with a stat. */
typedef enum playlog_stat_kind {
    PLAYLOG_STAT_SUM = 0,
    PLAYLOG_STAT_MAX = 1,
    PLAYLOG_STAT_MIN = 2, /**< Its thresholds are met at or below; all others' at or above. */
    PLAYLOG_STAT_LATEST = 3,
    PLAYLOG_STAT_AVERAGE = 4 /**< The mean of all values. See also playlog_report_average(). */
} playlog_stat_kind;

/** Where an award came from. */
typedef enum playlog_award_source {
    PLAYLOG_SOURCE_GAME = 0,
    PLAYLOG_SOURCE_RULE = 1, /**< A stat met the catalog's threshold. */
    PLAYLOG_SOURCE_IMPORT = 2,
    PLAYLOG_SOURCE_OPERATOR = 3 /**< A server's operator granted it. Games get it as an import. */
} playlog_award_source;

/** Why a gamer was signed out. What an account has earned waits for its next sign-in. */
typedef enum playlog_sign_out_reason {
    PLAYLOG_REASON_NONE = 0,
    PLAYLOG_REASON_PLAYER = 1, /**< In this game, or from another of their sign-ins. */
    PLAYLOG_REASON_BANNED = 2,
    PLAYLOG_REASON_NEW_PASSWORD = 3,
    PLAYLOG_REASON_OUTDATED =
        4,                      /**< The server wants a newer game, which will sign in by itself. */
    PLAYLOG_REASON_REVOKED = 5, /**< The server's operator has ended the account's sign-ins. */
    PLAYLOG_REASON_ERASED = 6,  /**< The account no longer exists. */
    PLAYLOG_REASON_EXPIRED = 7, /**< One by password or token was unused for 30 days. */
    PLAYLOG_REASON_UNKNOWN = 8  /**< The server has refused the sign-in, and not said why. */
} playlog_sign_out_reason;

/** What one player reports another for. */
typedef enum playlog_conduct {
    PLAYLOG_CONDUCT_CHEATING = 0,
    PLAYLOG_CONDUCT_ABUSE = 1, /**< In messages, by voice or in play. */
    PLAYLOG_CONDUCT_NAME = 2,  /**< An offensive name or picture. */
    PLAYLOG_CONDUCT_OTHER = 3
} playlog_conduct;

/** How a machine has got into an account. */
typedef enum playlog_sign_in_method {
    PLAYLOG_METHOD_LOGIN = 0, /**< A password, or the studio's token. */
    PLAYLOG_METHOD_SIGN_UP = 1,
    PLAYLOG_METHOD_LINK_CODE = 2,
    PLAYLOG_METHOD_RECOVERY_CODE = 3
} playlog_sign_in_method;

/** How far a bug report has got. */
typedef enum playlog_report_state {
    PLAYLOG_REPORT_NONE = 0,
    PLAYLOG_REPORT_FAILED = 1, /**< It could not be made. */
    PLAYLOG_REPORT_SAVED = 2,  /**< It is in the store's `reports` folder, and will not be sent. */
    PLAYLOG_REPORT_QUEUED = 3, /**< It is sent whenever its account is signed in. */
    PLAYLOG_REPORT_SENT = 4    /**< The server has it, and it has left the store. */
} playlog_report_state;

typedef enum playlog_difficulty {
    PLAYLOG_DIFFICULTY_EASY = 0,
    PLAYLOG_DIFFICULTY_NORMAL = 1,
    PLAYLOG_DIFFICULTY_HARD = 2
} playlog_difficulty;

typedef enum playlog_sensitivity {
    PLAYLOG_SENSITIVITY_LOW = 0,
    PLAYLOG_SENSITIVITY_MEDIUM = 1,
    PLAYLOG_SENSITIVITY_HIGH = 2
} playlog_sensitivity;

typedef enum playlog_camera {
    PLAYLOG_CAMERA_BACK = 0,
    PLAYLOG_CAMERA_FRONT = 1,
    PLAYLOG_CAMERA_INSIDE = 2
} playlog_camera;

/** The bits of playlog_game_defaults.switches. */
typedef enum playlog_switch {
    PLAYLOG_AUTO_AIM = 1 << 0,
    PLAYLOG_AUTO_CENTER = 1 << 1,
    PLAYLOG_MOVE_WITH_RIGHT_THUMB_STICK = 1 << 2,
    PLAYLOG_INVERT_Y_AXIS = 1 << 3,
    PLAYLOG_MANUAL_TRANSMISSION = 1 << 4,
    PLAYLOG_ACCELERATE_WITH_BUTTONS = 1 << 5,
    PLAYLOG_BRAKE_WITH_BUTTONS = 1 << 6
} playlog_switch;

/** A player's preferences for all games: XNA's GameDefaults. All zero is the default. */
typedef struct playlog_game_defaults {
    playlog_difficulty difficulty;
    playlog_sensitivity sensitivity;
    playlog_camera camera;
    uint32_t primary_color; /**< 0xFFRRGGBB, or 0 if unset. */
    uint32_t secondary_color;
    uint32_t switches; /**< playlog_switch bits. */
} playlog_game_defaults;

/** The pages of the system Guide that a game can open. */
typedef enum playlog_guide_page {
    PLAYLOG_PAGE_HOME = 0,
    PLAYLOG_PAGE_ACHIEVEMENTS = 1,
    PLAYLOG_PAGE_LEADERBOARDS = 2,
    PLAYLOG_PAGE_GAME_CONTENT = 3,
    PLAYLOG_PAGE_SETTINGS = 4,

    /* These need an account on a service. */
    PLAYLOG_PAGE_MARKETPLACE = 5,
    PLAYLOG_PAGE_FRIENDS = 6,
    PLAYLOG_PAGE_MESSAGES = 7,
    PLAYLOG_PAGE_PARTY = 8,
    PLAYLOG_PAGE_PARTY_MATCHES = 9,
    PLAYLOG_PAGE_RECENT_PLAYERS = 10,

    PLAYLOG_PAGE_VOICE = 11, /**< It needs no account. */
    PLAYLOG_PAGE_ACCOUNT = 12
} playlog_guide_page;

#endif
