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

playlog_result outcome_for(enum service_call kind, const struct response *response)
{
    bool chooses_gamertag = kind == CALL_SIGN_UP || kind == CALL_CHECK_SIGN_UP ||
                            kind == CALL_SIGN_IN_WITH_TOKEN || kind == CALL_SET_GAMERTAG;
    bool chooses_name = chooses_gamertag || kind == CALL_SET_LOGIN || kind == CALL_SET_DISPLAY_NAME;
    if (chooses_name && response_has_code(response, CODE_CONFLICT)) return PLAYLOG_NAME_UNAVAILABLE;
    if (kind == CALL_SET_GAMERTAG && response_has_code(response, CODE_INVALID_ARGUMENT))
        return PLAYLOG_INVALID_GAMERTAG;
    return outcome_of(response);
}

const char *meaning_of(playlog_result result)
{
    switch (result) {
    case PLAYLOG_NAME_UNAVAILABLE:
        return "that name is not available; choose another";
    case PLAYLOG_INVALID_GAMERTAG:
        return "a gamertag must be 1 to 32 of A-Z a-z 0-9 . _ -, with a letter or a digit first";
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

/* Returns NULL unless the code has a meaning of its own for this call about an account. */
static const char *meaning_for_account(enum service_call kind, enum wire_code code)
{
    static const char closed[] = "sign-up is closed; open it with playlog-admin's sign-up";
    static const char wrong_password[] = "the account's present password is wrong or missing";
    static const struct {
        enum service_call kind;
        enum wire_code code;
        const char *meaning;
    } meanings[] = {
        {CALL_SIGN_UP, CODE_NOT_AUTHORIZED, closed},
        {CALL_CHECK_SIGN_UP, CODE_NOT_AUTHORIZED, closed},
        {CALL_SIGN_UP, CODE_AUTHENTICATION_FAILED, "the account has been banned"},
        {CALL_SIGN_IN_WITH_CODE, CODE_AUTHENTICATION_FAILED, "the code is wrong, spent or too old"},
        {CALL_SIGN_IN_WITH_TOKEN, CODE_AUTHENTICATION_FAILED,
         "the token is spent or not valid, or the account is banned; see playlog-admin's "
         "check-token"},
        {CALL_SIGN_IN_WITH_TOKEN, CODE_NOT_FOUND,
         "the player has no account yet; call again with a gamertag"},
        {CALL_LINK_TOKEN, CODE_AUTHENTICATION_FAILED,
         "the password is wrong, or the token is spent or not valid"},
        {CALL_LINK_TOKEN, CODE_INVALID_STATE, "the token's player has another account"},
        {CALL_END_SIGN_IN, CODE_NOT_FOUND, "the account has no such sign-in"},
        {CALL_END_SIGN_IN, CODE_INVALID_STATE,
         "it is the only way into the account; add a password or recovery codes first"},
        {CALL_SET_GAMERTAG, CODE_LIMIT_EXCEEDED, "the gamertag has changed too often this month"},
        {CALL_SET_GAMERTAG, CODE_INVALID_STATE, "the gamer is in a match"},
        {CALL_SET_LOGIN, CODE_INVALID_ARGUMENT,
         "a username must be 1 to 64 of A-Z a-z 0-9 . _ -, a password 8 to 256 bytes, and the "
         "first time needs both"},
        {CALL_SET_LOGIN, CODE_AUTHENTICATION_FAILED, wrong_password},
        {CALL_MAKE_RECOVERY_CODES, CODE_AUTHENTICATION_FAILED, wrong_password},
        {CALL_DELETE_ACCOUNT, CODE_AUTHENTICATION_FAILED, wrong_password},
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i].kind == kind && meanings[i].code == code) return meanings[i].meaning;
    }
    return NULL;
}

static const char *meaning_of_missing_board(const struct online *online)
{
    if (online && online->session->is_xna_port)
        return "it has no such board; provision the title with a Porting.json for XNA's standard "
               "boards, and with any other declared in Leaderboards.json";
    return "it has no such board; declare it in Leaderboards.json, and provision the title";
}

static const char *meaning_of_refusal(const struct online *online, enum service_call kind,
                                      playlog_result result, enum wire_code code)
{
    if (meaning_for_account(kind, code)) return meaning_for_account(kind, code);
    bool names_board = kind == CALL_COUNT || kind == CALL_READ_BOARD;
    if (code == CODE_UNKNOWN_TITLE)
        return "it has no title with the configured game id; correct that, or provision the title";
    if (names_board && result == PLAYLOG_NOT_FOUND) return meaning_of_missing_board(online);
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
    if (code == CODE_AUTHENTICATION_FAILED && is_sign_in_call(kind) && online_ban(online))
        error_format(error, result, "%s", online_ban(online)->message);
    else if (code != CODE_OK)
        error_format(error, result, "the server refused %s with %s: %s", what,
                     wire_code_words.words[code], meaning_of_refusal(online, kind, result, code));
    else if (kind == CALL_SET_GAMERTAG && result == PLAYLOG_INVALID_OPERATION)
        error_format(error, result, "%s failed: %s", what,
                     meaning_for_account(kind, CODE_INVALID_STATE));
    else
        error_format(error, result, "%s failed: %s", what,
                     failure && failure->result == result ? failure->message : meaning_of(result));
}
