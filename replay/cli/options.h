/* Every option, declared once. A command names those that it takes. */
#ifndef REPLAY_CLI_OPTIONS_H
#define REPLAY_CLI_OPTIONS_H

#include "replay/cli/values.h"

/*
 * The columns are the id, the member of struct options, the type, the name, what the help calls the
 * value, and the summary. The help lists the options in this order.
 */
/* clang-format off */
#define OPTIONS(OPTION)                                                                            \
    OPTION(MODE, mode, INT32, "mode", "N", "The board's game mode (default: 0)")                   \
    OPTION(COLUMN, columns, TEXTS, "column", "NAME[:TYPE]=VALUE",                                  \
           "A column, such as laps:int32=3 or car=Wasp; may be repeated")                          \
    OPTION(KIND, kind, STAT_KIND, "kind", "KIND",                                                  \
           "How the value counts: sum (default), max, min, latest or average")                     \
    OPTION(WEIGHT, weight, TEXT, "weight", "NUMBER",                                               \
           "What an average's value is divided by, such as its hours (default: 1)")                \
    OPTION(START, start, UINT32, "start", "N", "Skip this many rows")                              \
    OPTION(SIZE, size, POSITIVE, "size", "N", "Rows on the page (default: 10)")                    \
    OPTION(AROUND, around, TEXT, "around", "GAMERTAG",                                             \
           "Centre the page on this gamer, in place of --start")                                   \
    OPTION(SEASONS_AGO, seasons_ago, UINT32, "seasons-ago", "N",                                   \
           "An earlier season; 1 is the last")                                                     \
    OPTION(FRIENDS, friends, TEXT, "friends", "GAMERTAG", "Only this gamer and their friends")     \
    OPTION(GAMER, gamer, TEXT, "gamer", "GAMERTAG", "Only events about this gamer")                \
    OPTION(TYPE, type, TEXT, "type", "TYPE,...", "Only these types, such as award,refused")        \
    OPTION(SESSION, session, TEXT, "session", "ID",                                                \
           "Only this session; the start of its id will do")                                       \
    OPTION(FROM, from, MOMENT, "from", "WHEN", "From this position or time on")                    \
    OPTION(TO, to, MOMENT, "to", "WHEN", "Up to and including this position or time")              \
    OPTION(FOLLOW, follow, NONE, "follow", NULL, "Go on with new events as they are written")      \
    OPTION(HEAD, head, TEXT, "head", "HASH", "Also check that this hash was once the head")        \
    OPTION(UNTIL, until, POSITION, "until", "POSITION", "Stop after this position")                \
    OPTION(SCREENSHOT, screenshot, POSITION, "screenshot", "POSITION",                             \
           "Write what the Guide showed there to the PNG file of -o")                              \
    OPTION(RESOLUTION, resolution, TEXT, "resolution", "WxH",                                      \
           "The screenshot's size (default: 1280x720)")                                            \
    OPTION(HISTORY, history, TEXT, "history", "GAMERTAG",                                          \
           "Add all of this gamer's earlier events")                                               \
    OPTION(FROM_CHECKPOINT, from_checkpoint, NONE, "from-checkpoint", NULL,                        \
           "Have the game's replay start at its last checkpoint")                                  \
    OPTION(SECONDS, seconds, POSITIVE, "seconds", "N", "Search for this long (default: 60)")       \
    OPTION(RUNS, runs, POSITIVE, "runs", "N", "Stop after this many runs")                         \
    OPTION(SEED, seed, TEXT, "seed", "N", "The same seed gives the same runs (default: random)")   \
    OPTION(INPUT, input, TEXT, "from", "BUNDLE", "Play and vary the input that this recorded")     \
    OPTION(RECORDED_VALUES, recorded_values, NONE, "recorded-values", NULL,                        \
           "Give the game only values that the bundle has")                                        \
    OPTION(ONLINE, online, NONE, "online", NULL,                                                   \
           "Simulate a server, even if the game has no endpoint")                                  \
    OPTION(TIMEOUT, timeout, POSITIVE, "timeout", "SECONDS",                                       \
           "Take the command for hung after this long (default: 30; fuzz: 10)")                          \
    OPTION(MEMORY, memory, POSITIVE, "memory", "MIB",                                              \
           "The address space that the command may take (default: 4096)")                          \
    OPTION(BOARD, board, TEXT, "board", "BOARD", "Audit the ratings of this leaderboard too")      \
    OPTION(HTML, html, TEXT, "html", "FILE",                                                       \
           "Write one page with a timeline, scores and findings")                                  \
    OPTION(CSV, csv, NONE, "csv", NULL, "Print CSV")                                               \
    OPTION(POSITION, position, POSITION, "position", "N",                                          \
           "The award or rating at this position of the log")                                      \
    OPTION(REASON, reason, TEXT, "reason", "TEXT", "Why; it is recorded for good")                 \
    OPTION(UNDO, undo, NONE, "undo", NULL, "Take a revocation back")                               \
    OPTION(YES, yes, NONE, "yes", NULL, "Confirm it")                                              \
    OPTION(OUTPUT, output, TEXT, "output", "PATH", "Where to write")                               \
    OPTION(ZONE, zone, TEXT, "zone", "ZONE",                                                       \
           "The zone of CNA's times: UTC, +02:00 or Europe/Prague")                                \
    OPTION(AT, at, MOMENT, "at", "WHEN",                                                           \
           "As it was at a position, or a time such as 2031-05-17T14:30")                          \
    OPTION(STORE, store, TEXT, "store", "DIR",                                                     \
           "The store's directory; to read from, also a bundle")                                   \
    OPTION(APP, app, TEXT, "app", "NAME", "The store of this game, in the user's data folder")     \
    OPTION(TITLE, title, TEXT, "title", "DIR",                                                     \
           "Holds GamerServices/ (default: the title last recorded)")                              \
    OPTION(GAME, game, TEXT, "game", "ID", "The title, in a server's store that has several")      \
    OPTION(GAME_VERSION, game_version, TEXT, "game-version", "TEXT",                               \
           "Recorded with the session, for audits")                                                \
    OPTION(OFFLINE, offline, NONE, "offline", NULL,                                                \
           "Pay no heed to a configured endpoint or title version")                                \
    OPTION(NO_SNAPSHOTS, no_snapshots, NONE, "no-snapshots", NULL,                                 \
           "Fold the whole log, and write no snapshot")                                            \
    OPTION(JSON, json, NONE, "json", NULL, "Print JSON")                                           \
    OPTION(HELP, help, NONE, "help", NULL, "Print this help")
/* clang-format on */

struct repeated_text {
    const char *items[PLAYLOG_COLUMNS_MAX];
    uint32_t count;
};

/* A type says how the value is read, and what C type holds it. */
#define OPTION_TYPES(TYPE)            \
    TYPE(NONE, bool)                  \
    TYPE(TEXT, const char *)          \
    TYPE(TEXTS, struct repeated_text) \
    TYPE(INT32, int32_t)              \
    TYPE(UINT32, uint32_t)            \
    TYPE(POSITIVE, uint32_t)          \
    TYPE(POSITION, uint64_t)          \
    TYPE(MOMENT, struct moment)       \
    TYPE(STAT_KIND, playlog_stat_kind)

#define OPTION_TYPE_ID(type, holder) VALUE_##type,
#define OPTION_TYPE_HOLDER(type, holder) typedef holder option_##type;
#define OPTION_ID(id, ...) OPTION_##id,
#define OPTION_MEMBER(id, member, type, ...) option_##type member;

enum option_type {
    OPTION_TYPES(OPTION_TYPE_ID)
};
OPTION_TYPES(OPTION_TYPE_HOLDER)

enum option_id {
    OPTIONS(OPTION_ID) OPTION_COUNT
};

/* An option that is not given is zero. */
struct options { /* NOLINT(clang-analyzer-optin.performance.Padding): there is only one. */
    OPTIONS(OPTION_MEMBER)
};

typedef uint64_t option_set;

#define OPTION_BIT(id) ((option_set)1 << (id))
#define TAKES(name) OPTION_BIT(OPTION_##name)

/* A script may pass these to every command on a store. */
#define STORE_OPTIONS (TAKES(STORE) | TAKES(APP) | TAKES(TITLE) | TAKES(GAME) | TAKES(JSON))
#define STATE_OPTIONS (STORE_OPTIONS | TAKES(NO_SNAPSHOTS))
#define READ_OPTIONS (STATE_OPTIONS | TAKES(AT))
#define WRITE_OPTIONS (STATE_OPTIONS | TAKES(GAME_VERSION) | TAKES(OFFLINE))

struct option_info {
    const char *name;
    const char *value_name; /* NULL if it takes no value */
    enum option_type type;
    size_t offset; /* within struct options */
    const char *summary;
};

extern const struct option_info option_infos[OPTION_COUNT];

/* Holds the short form of each option, or 0. */
extern const char option_letters[OPTION_COUNT];

/* Parses an option's value into its member of `options`. */
playlog_result option_set_value(struct options *options, const struct option_info *info,
                                const char *text, playlog_error *error);

#endif
