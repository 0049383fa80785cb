#include "events/vocabulary.h"

const struct vocabulary direction_words = VOCABULARY("descending", "ascending");
const struct vocabulary keep_words = VOCABULARY("latest", "best", "sum");
const struct vocabulary season_words = VOCABULARY("none", "daily", "weekly", "monthly");
const struct vocabulary format_words = VOCABULARY("number", "time");
const struct vocabulary verdict_words = VOCABULARY("pending", "proven", "refuted", "undecided");
const struct vocabulary setting_words =
    VOCABULARY("autoSignIn", "portrait", "silent", "reducedMotion", "gameDifficulty",
               "controllerSensitivity", "racingCameraAngle", "primaryColor", "secondaryColor",
               "autoAim", "autoCenter", "moveWithRightThumbStick", "invertYAxis",
               "manualTransmission", "accelerateWithButtons", "brakeWithButtons");
const struct vocabulary match_step_words =
    VOCABULARY("add", "ready", "resetReady", "start", "end", "eject", "commit", "leave", "refused",
               "reported");
const struct vocabulary page_words =
    VOCABULARY("home", "achievements", "leaderboards", "gameContent", "settings", "marketplace",
               "friends", "messages", "party", "partyMatches", "recentPlayers", "voice", "account");
const struct vocabulary action_words = VOCABULARY(
    "none", "guide", "up", "down", "left", "right", "accept", "back", "next", "previous", "pageUp",
    "pageDown", "scrollUp", "scrollDown", "confirm", "type", "space", "shift", "erase", "delete",
    "caretLeft", "caretRight", "caretStart", "caretEnd", "reported", "pickProfile", "newProfile",
    "prompt", "promptReport", "withdraw", "undo", "shuffle", "promptBring", "listKept", "pickKept",
    "usePassword", "useGuest", "signUp", "useCode", "decline");
const struct vocabulary upload_kind_words = VOCABULARY("report", "proof", "ghost");
const struct vocabulary report_state_words =
    VOCABULARY("none", "failed", "saved", "queued", "sent");
const struct vocabulary wire_code_words =
    VOCABULARY("OK", "MALFORMED_MESSAGE", "UNSUPPORTED_VERSION", "UNKNOWN_OPERATION",
               "UNKNOWN_TITLE", "UPDATE_REQUIRED", "INVALID_ARGUMENT", "LIMIT_EXCEEDED",
               "RATE_LIMITED", "AUTHENTICATION_FAILED", "UNAUTHENTICATED", "NOT_AUTHORIZED",
               "NOT_FOUND", "INVALID_STATE", "CONFLICT", "NOT_SUPPORTED", "SESSION_FULL",
               "REMOVED_BY_HOST", "DUPLICATE_REQUEST", "INTERNAL_ERROR");
const struct vocabulary sign_in_method_words =
    VOCABULARY("login", "signUp", "linkCode", "recoveryCode");
const struct vocabulary stat_kind_words = VOCABULARY("sum", "max", "min", "latest", "average");
const struct vocabulary column_type_words = VOCABULARY(
    "int32", "int64", "single", "double", "string", "dateTime", "timeSpan", "outcome", "stream");
const struct vocabulary wire_column_words = VOCABULARY(
    "int32", "int64", "single", "double", "string", "datetime", "timespan", "outcome", "stream");
const struct vocabulary status_words = VOCABULARY("online", "away", "busy");
const struct vocabulary zone_words =
    VOCABULARY("unknown", "recreation", "pro", "family", "underground");
const struct vocabulary award_source_words = VOCABULARY("game", "rule", "import", "operator");
const struct vocabulary report_kind_words = VOCABULARY("cheating", "abuse", "name", "other");
const struct vocabulary sign_out_reason_words =
    VOCABULARY("none", "player", "banned", "newPassword", "outdated", "revoked", "erased",
               "expired", "unknown");

int vocabulary_find(const struct vocabulary *vocabulary, struct span word)
{
    for (uint32_t value = 0; value < vocabulary->count; value++) {
        if (span_equal(word, span_of(vocabulary->words[value]))) return (int)value;
    }
    return -1;
}

static bool is_letter(char c)
{
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static bool is_letter_or_digit(char c)
{
    return is_letter(c) || (c >= '0' && c <= '9');
}

bool is_profile_name(struct span name)
{
    if (name.size == 0 || name.size > PLAYLOG_PROFILE_NAME_MAX) return false;
    if (!is_letter(name.data[0]) || name.data[name.size - 1] == ' ') return false;
    for (size_t i = 1; i < name.size; i++) {
        bool single_space = name.data[i] == ' ' && name.data[i - 1] != ' ';
        if (!single_space && !is_letter_or_digit(name.data[i])) return false;
    }
    return true;
}

bool is_recent_board(struct span key)
{
    return span_equal(key, span_of("BestScoreRecent")) ||
           span_equal(key, span_of("BestTimeRecent"));
}

bool board_may_have_rule(struct span key, uint32_t direction, uint32_t keep, uint32_t season)
{
    if (!is_recent_board(key)) return true;
    bool is_time = span_equal(key, span_of("BestTimeRecent"));
    return keep == KEEP_BEST && season == SEASON_NONE && (direction == BOARD_ASCENDING) == is_time;
}

bool is_identifier(struct span text)
{
    enum {
        IDENTIFIER_MAX = 64
    };
    if (text.size == 0 || text.size > IDENTIFIER_MAX) return false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (!is_letter_or_digit(c) && c != '.' && c != '_' && c != '-') return false;
    }
    return true;
}

bool is_storable_key(struct span text)
{
    if (text.size == 0) return true;
    return text.size <= PLAYLOG_KEY_MAX && !memchr(text.data, 0, text.size) && span_is_utf8(text);
}

const char *playlog_result_name(playlog_result result)
{
#define NAME(name)       \
    case PLAYLOG_##name: \
        return #name

    switch (result) {
        NAME(OK);
        NAME(INVALID_ARGUMENT);
        NAME(OUT_OF_RANGE);
        NAME(INVALID_OPERATION);
        NAME(NOT_FOUND);
        NAME(LIMIT_EXCEEDED);
        NAME(QUEUE_FULL);
        NAME(NO_MEMORY);
        NAME(INVALID_GAMERTAG);
        NAME(SIGNED_OUT);
        NAME(ALREADY_SIGNED_IN);
        NAME(PLAYER_TAKEN);
        NAME(UNKNOWN_ACHIEVEMENT);
        NAME(OVERFLOW);
        NAME(NO_PRIVILEGE);
        NAME(NOT_AVAILABLE);
        NAME(NOT_SUPPORTED);
        NAME(GUIDE_VISIBLE);
        NAME(STORAGE);
        NAME(DAMAGED);
        NAME(NEWER_FORMAT);
        NAME(INVALID_TITLE);
        NAME(MALFORMED_MESSAGE);
        NAME(CONFIGURATION_NOT_FOUND);
        NAME(INVALID_CONFIGURATION);
        NAME(SECURE_TRANSPORT_REQUIRED);
        NAME(SERVICE_TRANSPORT_UNAVAILABLE);
        NAME(BROWSER_SERVICE_TRANSPORT_UNAVAILABLE);
        NAME(REPLAY_ENDED);
        NAME(REPLAY_DIFFERS);
        NAME(NETWORK);
        NAME(AUTHENTICATION_FAILED);
        NAME(UPDATE_REQUIRED);
        NAME(RATE_LIMITED);
        NAME(MATCH_FULL);
        NAME(MATCH_NOT_JOINABLE);
        NAME(REMOVED_BY_HOST);
        NAME(NAME_UNAVAILABLE);
    }
    return "UNKNOWN";
#undef NAME
}

bool title_version_parse(struct span text, struct title_version *version)
{
    enum {
        TEXT_SIZE_MAX = 32,
        GROUP_DIGITS_MAX = 9
    };
    *version = (struct title_version){{0}};
    size_t group = 0;
    size_t digits = 0;
    for (size_t i = 0; i < text.size; i++) {
        char next = text.data[i];
        if (next == '.' && digits > 0 && ++group < COUNT_OF(version->groups)) {
            digits = 0;
            continue;
        }
        if (next < '0' || next > '9' || ++digits > GROUP_DIGITS_MAX) return false;
        version->groups[group] = 10 * version->groups[group] + (uint32_t)(next - '0');
    }
    return digits > 0 && text.size <= TEXT_SIZE_MAX;
}

int title_version_compare(const struct title_version *a, const struct title_version *b)
{
    for (size_t i = 0; i < COUNT_OF(a->groups); i++) {
        if (a->groups[i] != b->groups[i]) return a->groups[i] < b->groups[i] ? -1 : 1;
    }
    return 0;
}
