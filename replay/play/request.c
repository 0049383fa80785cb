#include "replay/play/request.h"

#include "io/files/characters.h"

#include <playlog/gamers.h>

/* How a member is read, and where in the request it goes. */
enum member_type {
    MEMBER_GAMERTAG,
    MEMBER_SUBJECT,
    MEMBER_PASSWORD,
    MEMBER_NEW_PASSWORD,
    MEMBER_PLAYER,
    MEMBER_BOARD_MODE,
    MEMBER_PRESENCE_MODE,
    MEMBER_INT32_VALUE,
    MEMBER_INT64_VALUE,
    MEMBER_STAT_KIND,
    MEMBER_STAT_VALUE,
    MEMBER_STAT_WEIGHT,
    MEMBER_COLUMNS,
};

enum member_need {
    OPTIONAL,
    REQUIRED,
};

struct op_member {
    const char *name; /* NULL ends the list. */
    enum member_type type;
    enum member_need need;
};

enum {
    MEMBERS_MAX = 5
};

struct op_info {
    const char *name;
    struct op_member members[MEMBERS_MAX + 1];
};

/* clang-format off */
#define GAMERTAG {"gamertag", MEMBER_GAMERTAG, REQUIRED}
#define PASSWORD {"password", MEMBER_PASSWORD, OPTIONAL}

static const struct op_info op_infos[] = {
    [OP_SIGN_IN] = {"signIn", {GAMERTAG,
                               {"player", MEMBER_PLAYER, OPTIONAL}}},
    [OP_SIGN_OUT] = {"signOut", {GAMERTAG}},
    [OP_AWARD] = {"award", {GAMERTAG,
                            {"key", MEMBER_SUBJECT, REQUIRED}}},
    [OP_RATE] = {"rate", {GAMERTAG,
                          {"board", MEMBER_SUBJECT, REQUIRED},
                          {"mode", MEMBER_BOARD_MODE, OPTIONAL},
                          {"rating", MEMBER_INT64_VALUE, REQUIRED},
                          {"columns", MEMBER_COLUMNS, OPTIONAL}}},
    [OP_STAT] = {"stat", {GAMERTAG,
                          {"name", MEMBER_SUBJECT, REQUIRED},
                          {"kind", MEMBER_STAT_KIND, OPTIONAL},
                          {"value", MEMBER_STAT_VALUE, REQUIRED},
                          {"weight", MEMBER_STAT_WEIGHT, OPTIONAL}}},
    [OP_PRESENCE] = {"presence", {GAMERTAG,
                                  {"mode", MEMBER_PRESENCE_MODE, REQUIRED},
                                  {"value", MEMBER_INT32_VALUE, OPTIONAL}}},
    [OP_FLUSH] = {"flush", {{0}}},
    [OP_SIGN_IN_ACCOUNT] = {"signIn", {{"username", MEMBER_SUBJECT, REQUIRED},
                                       {"password", MEMBER_PASSWORD, REQUIRED},
                                       {"player", MEMBER_PLAYER, OPTIONAL}}},
    [OP_SIGN_IN_WITH_CODE] = {"signIn", {{"code", MEMBER_SUBJECT, REQUIRED},
                                         {"player", MEMBER_PLAYER, OPTIONAL}}},
    [OP_SIGN_IN_WITH_TOKEN] = {"signIn", {{"token", MEMBER_SUBJECT, REQUIRED},
                                          {"gamertag", MEMBER_GAMERTAG, OPTIONAL},
                                          {"player", MEMBER_PLAYER, OPTIONAL}}},
    [OP_SIGN_UP] = {"signUp", {GAMERTAG,
                               {"player", MEMBER_PLAYER, OPTIONAL}}},
    [OP_GET_ACCOUNT] = {"getAccount", {GAMERTAG}},
    [OP_END_SIGN_IN] = {"endSignIn", {GAMERTAG,
                                      {"signIn", MEMBER_SUBJECT, OPTIONAL}}},
    [OP_SET_GAMERTAG] = {"setGamertag", {GAMERTAG,
                                         {"newGamertag", MEMBER_SUBJECT, REQUIRED}}},
    [OP_SET_LOGIN] = {"setLogin", {GAMERTAG, PASSWORD,
                                   {"username", MEMBER_SUBJECT, OPTIONAL},
                                   {"newPassword", MEMBER_NEW_PASSWORD, OPTIONAL}}},
    [OP_LINK_TOKEN] = {"linkToken", {GAMERTAG, PASSWORD,
                                     {"token", MEMBER_SUBJECT, REQUIRED}}},
    [OP_MAKE_LINK_CODE] = {"makeLinkCode", {GAMERTAG}},
    [OP_MAKE_RECOVERY_CODES] = {"makeRecoveryCodes", {GAMERTAG, PASSWORD}},
    [OP_EXPORT_ACCOUNT] = {"exportAccount", {GAMERTAG}},
    [OP_DELETE_ACCOUNT] = {"deleteAccount", {GAMERTAG, PASSWORD}},
};
/* clang-format on */

#define OP_NAMES                                                                        \
    "signIn, signOut, award, rate, stat, presence or flush, or for an account signUp, " \
    "getAccount, "                                                                      \
    "endSignIn, setGamertag, setLogin, linkToken, makeLinkCode, makeRecoveryCodes, "    \
    "exportAccount or deleteAccount"

static playlog_result read_text(const struct json *value, const char **text, playlog_error *error)
{
    struct span string;
    if (!json_get_string(value, &string))
        return fail_usage(error, "%s must be a string", json_name(value).data);
    if (strlen(string.data) != string.size)
        return fail_usage(error, "%s must not contain \\u0000", json_name(value).data);
    *text = string.data;
    return PLAYLOG_OK;
}

static playlog_result read_integer(const struct json *value, int64_t min, int64_t max,
                                   int64_t *integer, playlog_error *error)
{
    if (json_get_int_within(value, min, max, integer)) return PLAYLOG_OK;
    const char *name = json_name(value).data;
    if (json_kind(value) == JSON_STRING)
        return fail_usage(error, "%s is in quotes (%s); it must be a whole number, without quotes",
                          name, json_quote(json_text(value)).text);
    if (json_kind(value) != JSON_NUMBER)
        return fail_usage(error, "%s must be a whole number", name);
    return parse_integer(name, json_text(value), min, max, integer, error);
}

static playlog_result read_decimal(const struct json *value, struct decimal *number,
                                   playlog_error *error)
{
    const char *name = json_name(value).data;
    if (json_kind(value) == JSON_STRING)
        return fail_usage(error, "%s is in quotes (%s); it must be a number, without quotes", name,
                          json_quote(json_text(value)).text);
    if (json_kind(value) != JSON_NUMBER) return fail_usage(error, "%s must be a number", name);
    return round_number(name, json_text(value), number, error);
}

static playlog_result read_int32(const struct json *value, int32_t *integer, playlog_error *error)
{
    int64_t wide = 0;
    TRY(read_integer(value, INT32_MIN, INT32_MAX, &wide, error));
    *integer = (int32_t)wide;
    return PLAYLOG_OK;
}

static playlog_result read_presence_mode(const struct json *value, int32_t *mode,
                                         playlog_error *error)
{
    struct span name;
    if (!json_get_string(value, &name)) return read_int32(value, mode, error);
    for (*mode = 0; *mode < PLAYLOG_PRESENCE_MODE_COUNT; ++*mode) {
        if (is_word(name, presence_wordings[*mode].name)) return PLAYLOG_OK;
    }
    return fail_usage(error, "%s is not a presence mode of XNA, such as \"Level\" or \"AtMenu\"",
                      json_quote(name).text);
}

static playlog_result read_member(const struct json *value, enum member_type type,
                                  struct run_request *request, struct column_list *columns,
                                  playlog_error *error)
{
    switch (type) {
    case MEMBER_GAMERTAG:
        return read_text(value, &request->gamertag, error);
    case MEMBER_SUBJECT:
        return read_text(value, &request->subject, error);
    case MEMBER_PASSWORD:
        return read_text(value, &request->password, error);
    case MEMBER_NEW_PASSWORD:
        return read_text(value, &request->new_password, error);
    case MEMBER_PLAYER:
        return read_int32(value, &request->player, error);
    case MEMBER_BOARD_MODE:
        return read_int32(value, &request->mode, error);
    case MEMBER_PRESENCE_MODE:
        return read_presence_mode(value, &request->mode, error);
    case MEMBER_INT32_VALUE:
        return read_integer(value, INT32_MIN, INT32_MAX, &request->value, error);
    case MEMBER_INT64_VALUE:
        return read_integer(value, INT64_MIN, INT64_MAX, &request->value, error);
    case MEMBER_STAT_KIND:
        return parse_stat_kind(json_name(value).data, json_text(value), &request->kind, error);
    case MEMBER_STAT_VALUE:
        return read_decimal(value, &request->stat_value.number, error);
    case MEMBER_STAT_WEIGHT:
        return read_decimal(value, &request->stat_value.weight, error);
    case MEMBER_COLUMNS:
        return columns_from_json(value, columns, error);
    }
    return PLAYLOG_OK;
}

static playlog_result fail_wrong_case(struct span given, const char *name, playlog_error *error)
{
    return fail_usage(error, "%s must be written \"%s\"; names are case-sensitive",
                      json_quote(given).text, name);
}

static playlog_result read_op(const struct json *line, enum request_op *op, playlog_error *error)
{
    const struct json *value = json_first(line);
    while (value && !span_equal_ignoring_case(json_name(value), span_of("op")))
        value = json_next(value);
    if (!value) return fail_usage(error, "the line has no \"op\", which is one of " OP_NAMES);
    if (strcmp(json_name(value).data, "op") != 0)
        return fail_wrong_case(json_name(value), "op", error);

    struct span name = json_text(value);
    for (*op = 0; *op < COUNT_OF(op_infos); ++*op) {
        if (is_word(name, op_infos[*op].name)) return PLAYLOG_OK;
    }
    return fail_usage(error, "op must be " OP_NAMES ", not %s", json_quote(name).text);
}

/* Returns the op's member with this name, or NULL. */
static const struct op_member *find_member(const struct op_info *op, struct span name)
{
    for (const struct op_member *member = op->members; member->name; member++) {
        if (is_word(name, member->name)) return member;
    }
    return NULL;
}

static playlog_result fail_unknown_member(const struct op_info *op, struct span name,
                                          playlog_error *error)
{
    for (const struct op_member *member = op->members; member->name; member++) {
        if (span_equal_ignoring_case(name, span_of(member->name)))
            return fail_wrong_case(name, member->name, error);
    }
    if (op == &op_infos[OP_SIGN_IN_ACCOUNT] && span_equal(name, span_of("gamertag")))
        return fail_usage(
            error,
            "a signIn with \"username\" takes no \"gamertag\"; the server knows the account's");
    return fail_usage(error, "the op %s has no member %s", op->name, json_quote(name).text);
}

playlog_result request_from_json(const struct json *line, struct run_request *request,
                                 struct column_list *columns, playlog_error *error)
{
    *request =
        (struct run_request){.player = PLAYLOG_ANY_PLAYER, .stat_value.weight = decimal_of(1)};
    columns->count = 0;
    if (json_kind(line) != JSON_OBJECT)
        return fail_usage(error, "a line must be one object, such as {\"op\":\"flush\"}");
    TRY(read_op(line, &request->op, error));
    if (request->op == OP_SIGN_IN && json_member(line, "username"))
        request->op = OP_SIGN_IN_ACCOUNT;
    if (request->op == OP_SIGN_IN && json_member(line, "code")) request->op = OP_SIGN_IN_WITH_CODE;
    if (request->op == OP_SIGN_IN && json_member(line, "token"))
        request->op = OP_SIGN_IN_WITH_TOKEN;

    const struct op_info *op = &op_infos[request->op];
    bool is_given[MEMBERS_MAX] = {0};
    for (const struct json *value = json_first(line); value; value = json_next(value)) {
        struct span name = json_name(value);
        if (is_word(name, "op")) continue;
        const struct op_member *member = find_member(op, name);
        if (!member) return fail_unknown_member(op, name, error);
        TRY(read_member(value, member->type, request, columns, error));
        is_given[member - op->members] = true;
    }
    for (const struct op_member *member = op->members; member->name; member++) {
        if (member->need == REQUIRED && !is_given[member - op->members])
            return fail_usage(error, "the op %s needs \"%s\"", op->name, member->name);
    }
    if (!json_member(line, "weight")) return PLAYLOG_OK;
    return check_weight("weight", request->kind, request->stat_value.weight, error);
}
