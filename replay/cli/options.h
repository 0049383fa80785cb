/* Every option, declared once. A command names those that it takes. */
#ifndef REPLAY_CLI_OPTIONS_H
#define REPLAY_CLI_OPTIONS_H

#include "replay/cli/values.h"

struct repeated_text {
    const char *items[PLAYLOG_COLUMNS_MAX];
    uint32_t count;
};

/* An option that is not given is zero. */
struct options {
    const char *store;
    const char *app;
    const char *title;
    const char *game;
    const char *game_version;
    struct moment at;
    struct repeated_text columns;
    const char *around;
    const char *gamer;
    const char *type;
    const char *session;
    struct moment from;
    struct moment to;
    const char *head;
    uint64_t until;
    uint64_t screenshot;
    const char *resolution;
    const char *history;
    const char *board;
    const char *html;
    uint64_t position;
    const char *reason;
    const char *output;
    const char *zone;

    int32_t mode;
    playlog_stat_kind kind;
    uint32_t start;
    uint32_t size;
    uint32_t seasons_ago;
    uint32_t timeout;

    bool follow;
    bool csv;
    bool undo;
    bool yes;
    bool offline;
    bool no_snapshots;
    bool json;
    bool help;
};

/* In the order of the help. */
enum option_id {
    OPTION_MODE,
    OPTION_COLUMN,
    OPTION_KIND,
    OPTION_START,
    OPTION_SIZE,
    OPTION_AROUND,
    OPTION_SEASONS_AGO,
    OPTION_GAMER,
    OPTION_TYPE,
    OPTION_SESSION,
    OPTION_FROM,
    OPTION_TO,
    OPTION_FOLLOW,
    OPTION_HEAD,
    OPTION_UNTIL,
    OPTION_SCREENSHOT,
    OPTION_RESOLUTION,
    OPTION_HISTORY,
    OPTION_TIMEOUT,
    OPTION_BOARD,
    OPTION_HTML,
    OPTION_CSV,
    OPTION_POSITION,
    OPTION_REASON,
    OPTION_UNDO,
    OPTION_YES,
    OPTION_OUTPUT,
    OPTION_ZONE,
    OPTION_AT,
    OPTION_STORE,
    OPTION_APP,
    OPTION_TITLE,
    OPTION_GAME,
    OPTION_GAME_VERSION,
    OPTION_OFFLINE,
    OPTION_NO_SNAPSHOTS,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT,
};

typedef uint64_t option_set;

#define OPTION_BIT(id) ((option_set)1 << (id))
#define TAKES(name) OPTION_BIT(OPTION_##name)

/* A script may pass these to every command on a store. */
#define STORE_OPTIONS (TAKES(STORE) | TAKES(APP) | TAKES(TITLE) | TAKES(GAME) | TAKES(JSON))
#define STATE_OPTIONS (STORE_OPTIONS | TAKES(NO_SNAPSHOTS))
#define READ_OPTIONS (STATE_OPTIONS | TAKES(AT))
#define WRITE_OPTIONS (STATE_OPTIONS | TAKES(GAME_VERSION) | TAKES(OFFLINE))

/* How a value is read, and the type of its member of struct options. */
enum option_type {
    VALUE_NONE,      /* bool */
    VALUE_TEXT,      /* const char * */
    VALUE_TEXTS,     /* struct repeated_text */
    VALUE_INT32,     /* int32_t */
    VALUE_UINT32,    /* uint32_t */
    VALUE_POSITIVE,  /* uint32_t */
    VALUE_POSITION,  /* uint64_t */
    VALUE_MOMENT,    /* struct moment */
    VALUE_STAT_KIND, /* playlog_stat_kind */
};

struct option_info {
    const char *name;
    const char *value_name; /* NULL if it takes no value */
    enum option_type type;
    size_t offset; /* within struct options */
    const char *summary;
};

extern const struct option_info option_infos[OPTION_COUNT];

/* The short form of each, or 0. */
extern const char option_letters[OPTION_COUNT];

playlog_result option_set_value(struct options *options, const struct option_info *info,
                                const char *text, playlog_error *error);

#endif
