/* What a server's codes mean to a game, as results and as messages. */
#include "engine/online/state.h"

playlog_result outcome_of(const struct response *response)
{
    static const playlog_result outcomes[CODE_COUNT] = {
        [CODE_UNKNOWN_OPERATION] = PLAYLOG_NOT_AVAILABLE,
        [CODE_UNKNOWN_TITLE] = PLAYLOG_NOT_AVAILABLE,
        [CODE_UPDATE_REQUIRED] = PLAYLOG_UPDATE_REQUIRED,
        [CODE_INVALID_ARGUMENT] = PLAYLOG_INVALID_ARGUMENT,
        [CODE_LIMIT_EXCEEDED] = PLAYLOG_LIMIT_EXCEEDED,
        [CODE_RATE_LIMITED] = PLAYLOG_RATE_LIMITED,
        [CODE_AUTHENTICATION_FAILED] = PLAYLOG_AUTHENTICATION_FAILED,
        [CODE_UNAUTHENTICATED] = PLAYLOG_SIGNED_OUT,
        [CODE_NOT_AUTHORIZED] = PLAYLOG_NO_PRIVILEGE,
        [CODE_NOT_FOUND] = PLAYLOG_NOT_FOUND,
        [CODE_INVALID_STATE] = PLAYLOG_INVALID_OPERATION,
        [CODE_CONFLICT] = PLAYLOG_INVALID_OPERATION,
        [CODE_NOT_SUPPORTED] = PLAYLOG_NOT_SUPPORTED,
        [CODE_SESSION_FULL] = PLAYLOG_MATCH_FULL,
        [CODE_REMOVED_BY_HOST] = PLAYLOG_REMOVED_BY_HOST,
    };
    if (response->failure.result != PLAYLOG_OK || response->code == CODE_OK)
        return response->failure.result;
    return outcomes[response->code] != PLAYLOG_OK ? outcomes[response->code] : PLAYLOG_NETWORK;
}

static const char *meaning_of(playlog_result result)
{
    switch (result) {
    case PLAYLOG_AUTHENTICATION_FAILED:
        return "the username or the password is wrong";
    case PLAYLOG_UPDATE_REQUIRED:
        return "this version of the game is too old for the server, or states no version; update "
               "it";
    case PLAYLOG_RATE_LIMITED:
        return "there have been too many; try again later";
    case PLAYLOG_NO_PRIVILEGE:
        return "a privilege, a block or the board's rules forbid it";
    case PLAYLOG_UNKNOWN_ACHIEVEMENT:
        return "its catalog lacks that key; correct it, or provision the title again";
    case PLAYLOG_NOT_FOUND:
        return "the server knows no such gamer, match, message or invitation";
    case PLAYLOG_NOT_AVAILABLE:
        return "the server does not have this feature";
    case PLAYLOG_INVALID_ARGUMENT:
        return "a value is not what the server allows";
    case PLAYLOG_LIMIT_EXCEEDED:
        return "a limit of the server has been reached";
    case PLAYLOG_SIGNED_OUT:
        return "the account has been signed out";
    case PLAYLOG_PLAYER_TAKEN:
    case PLAYLOG_ALREADY_SIGNED_IN:
        return "that player, or that account, is signed in; sign out first";
    case PLAYLOG_MATCH_FULL:
        return "the match has too few open slots";
    case PLAYLOG_MATCH_NOT_JOINABLE:
        return "the game has begun, the invitation is spent, or a gamer is still in a match";
    case PLAYLOG_NETWORK:
        return "the server could not be reached, or was at fault";
    default:
        return "it is not possible now";
    }
}

static const char *meaning_of_invalid_argument(enum service_call kind)
{
    switch (kind) {
    case CALL_COUNT:
        return "a value is not what the server allows, such as a rating outside its bounds";
    case CALL_ADD_FRIEND:
    case CALL_REMOVE_FRIEND:
    case CALL_BLOCK:
    case CALL_UNBLOCK:
    case CALL_REVIEW:
    case CALL_REPORT_PLAYER:
    case CALL_INVITE_TO_PARTY:
    case CALL_SEND_INVITATION:
    case CALL_JOIN_FRIEND:
        return "the gamertag is the gamer's own, or is not a valid one";
    case CALL_SEND_MESSAGE:
        return "a recipient is the sender or is listed twice, or a gamertag or the text is not "
               "valid";
    default:
        return meaning_of(PLAYLOG_INVALID_ARGUMENT);
    }
}

static const char *meaning_of_refusal(enum service_call kind, playlog_result result,
                                      enum wire_code code)
{
    bool names_board = kind == CALL_COUNT || kind == CALL_READ_BOARD;
    if (code == CODE_UNKNOWN_TITLE)
        return "it has no title with the configured game id; correct that, or provision the title";
    if (names_board && result == PLAYLOG_NOT_FOUND)
        return "it has no such board; declare it in Leaderboards.json, and provision the title";
    if (names_board && result == PLAYLOG_OUT_OF_RANGE && code == CODE_INVALID_STATE)
        return "the board has no season that long ago";
    if (result == PLAYLOG_INVALID_ARGUMENT) return meaning_of_invalid_argument(kind);
    return meaning_of(result);
}

void online_explain(const struct online *online, enum service_call kind, playlog_result result,
                    enum wire_code code, playlog_error *error)
{
    const char *what = kind < CALL_COUNT ? service_call_words.words[kind] : "the award or rating";
    const playlog_error *failure = online ? &online->requests.last_failure : NULL;
    if (code == CODE_AUTHENTICATION_FAILED && online_ban(online))
        error_format(error, result, "%s", online_ban(online)->message);
    else if (code != CODE_OK)
        error_format(error, result, "the server refused %s with %s: %s", what,
                     wire_code_words.words[code], meaning_of_refusal(kind, result, code));
    else
        error_format(error, result, "%s failed: %s", what,
                     failure && failure->result == result ? failure->message : meaning_of(result));
}
