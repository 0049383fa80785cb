/* The enumerations that events record, and their names in files and output. */
#ifndef EVENTS_VOCABULARY_H
#define EVENTS_VOCABULARY_H

#include "events/util/bytes.h"

#include <playlog/presence.h>
#include <playlog/result.h>
#include <playlog/values.h>

enum board_direction {
    BOARD_DESCENDING,
    BOARD_ASCENDING,
};

/* Which of a gamer's ratings a board keeps. */
enum board_keep {
    KEEP_LATEST,
    KEEP_BEST,
    KEEP_SUM,
};

enum board_season {
    SEASON_NONE,
    SEASON_DAILY,
    SEASON_WEEKLY,
    SEASON_MONTHLY,
};

/* A rating counts units of 10^-decimals: of a plain number, or of seconds. */
enum board_format {
    FORMAT_NUMBER,
    FORMAT_TIME,
};

enum {
    BOARD_DECIMALS_MAX = 9
};

/* What has come of replaying a rating's recording. */
enum proof_verdict {
    VERDICT_PENDING, /* It has not been replayed yet. */
    VERDICT_PROVEN,
    VERDICT_REFUTED,
    VERDICT_UNDECIDED, /* The replay failed in a way that need not be the player's fault. */
};

static inline bool verdict_is_final(enum proof_verdict verdict)
{
    return verdict == VERDICT_PROVEN || verdict == VERDICT_REFUTED;
}

enum {
    PROOF_TOP_MAX = 1000,
    /* A recording's subject begins with its rating's session and sequence, in hex. */
    RUN_SUBJECT_SIZE = 48,
};

/* What a profile holds. The switches are in the order of their playlog_switch bits. */
enum profile_setting {
    SETTING_AUTO_SIGN_IN,
    SETTING_PORTRAIT,
    SETTING_SILENT,
    SETTING_REDUCED_MOTION,
    SETTING_DIFFICULTY,
    SETTING_SENSITIVITY,
    SETTING_CAMERA,
    SETTING_PRIMARY_COLOR,
    SETTING_SECONDARY_COLOR,
    SETTING_FIRST_SWITCH,
    SETTING_COUNT = SETTING_FIRST_SWITCH + 7,
};

/* What a key, button or click means to the Guide. */
enum guide_action {
    ACTION_NONE,
    ACTION_GUIDE, /* opens or closes the system Guide */
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_ACCEPT,
    ACTION_BACK,
    ACTION_NEXT,
    ACTION_PREVIOUS,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_SCROLL_UP,
    ACTION_SCROLL_DOWN,
    ACTION_CONFIRM,
    ACTION_TYPE,
    ACTION_SPACE,
    ACTION_SHIFT,
    ACTION_ERASE,
    ACTION_DELETE,
    ACTION_CARET_LEFT,
    ACTION_CARET_RIGHT,
    ACTION_CARET_START,
    ACTION_CARET_END,
    ACTION_REPORTED, /* A bug report is saved as `text`, or if that is empty could not be. */
    /* What accepting meant in sign-in. The rows cannot tell, once a profile has been forgotten. */
    ACTION_PICK_PROFILE,
    ACTION_NEW_PROFILE,
    ACTION_PROMPT,        /* The time has come to show an invitation. */
    ACTION_PROMPT_REPORT, /* The time has come to offer a report, or to tell where one is. */
    ACTION_WITHDRAW,      /* The game no longer draws that prompt, so it waits again. */
    ACTION_UNDO,
    ACTION_SHUFFLE,
    ACTION_PROMPT_BRING, /* The time has come to offer to bring a profile's progress. */
    ACTION_LIST_KEPT,    /* So many accounts as the target says are kept on this machine. */
    /* These too say what accepting meant, in rows that depend on the profiles. */
    ACTION_PICK_KEPT,
    ACTION_USE_PASSWORD,
    ACTION_USE_GUEST,
    ACTION_SIGN_UP,
    ACTION_USE_CODE,
    ACTION_DECLINE,
};

/* What a match_call asks for, or a match_signal tells of. */
enum match_step {
    MATCH_ADD,
    MATCH_READY, /* A call's value is a flag; a signal's has a bit for each ready ordinal. */
    MATCH_RESET_READY,
    MATCH_START, /* A signal's value is the directory's revision, here and for the end. */
    MATCH_END,
    MATCH_EJECT,  /* The value is a member. */
    MATCH_COMMIT, /* The game has had its chance to write ratings. */
    MATCH_LEAVE,  /* As a signal, the match is lost. */
    MATCH_REFUSED,
    MATCH_REPORTED,
};

/* Why a game uploads a bundle. */
enum upload_kind {
    UPLOAD_REPORT,
    UPLOAD_PROOF,
    UPLOAD_GHOST, /* Only the verdict on a proof makes one. */
};

/* The codes that a server answers with. */
enum wire_code {
    CODE_OK,
    CODE_MALFORMED_MESSAGE,
    CODE_UNSUPPORTED_VERSION,
    CODE_UNKNOWN_OPERATION,
    CODE_UNKNOWN_TITLE,
    CODE_UPDATE_REQUIRED,
    CODE_INVALID_ARGUMENT,
    CODE_LIMIT_EXCEEDED,
    CODE_RATE_LIMITED,
    CODE_AUTHENTICATION_FAILED,
    CODE_UNAUTHENTICATED,
    CODE_NOT_AUTHORIZED,
    CODE_NOT_FOUND,
    CODE_INVALID_STATE,
    CODE_CONFLICT,
    CODE_NOT_SUPPORTED,
    CODE_SESSION_FULL,
    CODE_REMOVED_BY_HOST,
    CODE_DUPLICATE_REQUEST,
    CODE_INTERNAL_ERROR,
    CODE_COUNT,
};

/* The names of an enumeration's values, which count from 0. */
struct vocabulary {
    const char *const *words;
    uint32_t count;
};

/* Initializes a vocabulary that is declared outside any function. */
/* clang-format off */
#define VOCABULARY(...) {(const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__}))}
/* clang-format on */

extern const struct vocabulary direction_words;
extern const struct vocabulary keep_words;
extern const struct vocabulary season_words;
extern const struct vocabulary format_words;
extern const struct vocabulary verdict_words;

extern const struct vocabulary setting_words; /* as in profiles.json */
extern const struct vocabulary page_words;
extern const struct vocabulary action_words;
extern const struct vocabulary match_step_words;
extern const struct vocabulary wire_code_words;
extern const struct vocabulary upload_kind_words;
extern const struct vocabulary report_state_words;
extern const struct vocabulary stat_kind_words;
extern const struct vocabulary column_type_words;
extern const struct vocabulary wire_column_words; /* the same, as a server spells them */
extern const struct vocabulary status_words;
extern const struct vocabulary zone_words;
extern const struct vocabulary award_source_words;
extern const struct vocabulary report_kind_words; /* A playlog_conduct indexes them. */
extern const struct vocabulary sign_out_reason_words;
extern const struct vocabulary sign_in_method_words;

/* Returns the value that is named `word`, or -1. */
int vocabulary_find(const struct vocabulary *vocabulary, struct span word);

struct presence_wording {
    const char *name; /* XNA's identifier */
    const char *text;
    bool ends_in_value;
};

extern const struct presence_wording presence_wordings[PLAYLOG_PRESENCE_MODE_COUNT];

/*
 * A profile's name is 1 to 15 ASCII letters, digits and single inner spaces, with a letter first.
 */
bool is_profile_name(struct span name);

/* An identifier (a game id, a username, a key in CNA's protocol) is 1 to 64 of A-Z a-z 0-9 . _ - */
bool is_identifier(struct span text);

/* Returns whether the key is one of XNA's two whose rows a server keeps for a week. */
bool is_recent_board(struct span key);

/* Returns whether a server lets this board have this rule. A Recent board's key fixes its rule. */
bool board_may_have_rule(struct span key, uint32_t direction, uint32_t keep, uint32_t season);

struct title_version {
    uint32_t groups[4];
};

/*
 * Parses 1 to 4 groups of 1 to 9 digits, with dots between, in at most 32 bytes. The comparison
 * returns a number below, at or above 0, as strcmp does.
 */
bool title_version_parse(struct span text, struct title_version *version);
int title_version_compare(const struct title_version *a, const struct title_version *b);

/* The log takes as a key or a gamertag any UTF-8 with no NUL, up to PLAYLOG_KEY_MAX bytes. */
bool is_storable_key(struct span text);

/* The key of an achievement or a board, and the name of a stat, is such a text that is not empty.
 */
static inline bool is_valid_key(struct span text)
{
    return text.size > 0 && is_storable_key(text);
}

#endif
