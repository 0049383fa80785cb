/* The commands of playlog-admin. */
#include "engine/text/parse_time.h"
#include "events/avatar_description.h"
#include "events/util/near_miss.h"
#include "io/json/number.h"
#include "io/system.h"
#include "io/system/program/terminal.h"
#include "service/admin/import.h"
#include "service/admin/token_keys.h"
#include "service/admin/views.h"
#include "service/executor/passwords.h"
#include "service/rules/progress/progress.h"

#include <stdio.h>

/* Reads standard input, up to one byte more than a message may have. */
static struct span read_input(void)
{
    static char input[PROTOCOL_MESSAGE_SIZE_MAX + 1];
    return (struct span){input, fread(input, 1, sizeof input, stdin)};
}

/* The code is the protocol's, which has no room for a line and a cause. */
static enum wire_code explain_bad_input(struct admin_plan *plan, struct span input,
                                        enum wire_code code)
{
    if (code != CODE_MALFORMED_MESSAGE && code != CODE_LIMIT_EXCEEDED) return code;
    struct json_document document;
    struct json_options options = {.size_max = PROTOCOL_MESSAGE_SIZE_MAX};
    if (json_parse(input, "standard input", options, &document, &plan->cause) != PLAYLOG_OK)
        return code;
    json_document_free(&document);
    return PLAN_REFUSE(plan, code, "standard input nests too deeply, or has too many members");
}

/* Only one line is read, so that a password can be typed. Editors may put a mark before it. */
static struct span read_first_line(char *room, size_t room_size)
{
    size_t size = 0;
    for (int next; size < room_size && (next = getchar()) != EOF && next != '\n' && next != '\r';)
        room[size++] = (char)next;
    struct span mark = span_of(u8"\ufeff");
    size_t skipped = span_find((struct span){room, size}, mark) == 0 ? mark.size : 0;
    return (struct span){room + skipped, size - skipped};
}

static enum wire_code read_verifier(struct admin_plan *plan, struct password_verifier *verifier)
{
    char room[sizeof u8"\ufeff" + PROTOCOL_PASSWORD_SIZE_MAX];
    struct span password = read_first_line(room, sizeof room);
    if (span_trim(password).size < password.size)
        plan->warning = "the password begins or ends with a space, which must be typed too";

    /* A password that JSON cannot carry could never be used to sign in. */
    bool is_valid = password.size >= PASSWORD_SIZE_MIN &&
                    password.size <= PROTOCOL_PASSWORD_SIZE_MAX && is_storable_key(password);
    bool is_made = is_valid && verifier_make(password, verifier);
    memory_wipe(room, sizeof room);
    if (!is_valid)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "the password, which is the first line of standard input, must be %d "
                           "to %d bytes of UTF-8",
                           PASSWORD_SIZE_MIN, PROTOCOL_PASSWORD_SIZE_MAX);
    return is_made ? CODE_OK : CODE_INTERNAL_ERROR;
}

static enum wire_code with_input(struct admin_plan *plan)
{
    struct span input = read_input();
    return explain_bad_input(plan, input, plan_add(plan, plan->command->operation, input));
}

static enum wire_code with_token(struct admin_plan *plan)
{
    static char room[PROTOCOL_MESSAGE_SIZE_MAX];
    struct span token = read_first_line(room, sizeof room);
    REQUIRE(plan_add(plan, NULL, span_of("{}")));
    put_bytes(&plan_last(plan)->bytes, token.data, token.size);
    return plan_last(plan)->bytes.failed ? CODE_INTERNAL_ERROR : CODE_OK;
}

static bool takes_member(const struct server_operation *operation, struct span name)
{
    for (const struct operation_parameter *it = operation->parameters; it->kind != KIND_NONE;
         it++) {
        if (span_equal(name, span_of(argument_words.words[it->name]))) return true;
    }
    return false;
}

/* CNA's scripts may give members that mean nothing, so only those are refused that would. */
static enum wire_code check_member(struct admin_plan *plan, const struct json *root,
                                   struct span name)
{
    static const char *const optional[] = {"display", "picture"};
    static const char *const of_title_files[] = {
        "hidden",    "stat",    "threshold", "formerKeys", "translations", "season", "keep",
        "direction", "minimum", "maximum",   "format",     "decimals",     "title",
    };
    const struct server_operation *operation = operation_named(span_of(plan->command->operation));
    if (takes_member(operation, name)) return CODE_OK;
    for (size_t i = 0; i < COUNT_OF(of_title_files); i++) {
        if (!span_equal(name, span_of(of_title_files[i]))) continue;
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "%s does not take %s; %sput it in the title's files, and provision them",
                           plan->command->name, json_quote(name).text,
                           i == 0 ? "give \"display\":false, or " : "");
    }
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (takes_member(operation, span_of(optional[i])) && !json_member(root, optional[i]) &&
            is_near_miss(name, span_of(optional[i])))
            return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                               "%s is not a known member; did you mean \"%s\"?",
                               json_quote(name).text, optional[i]);
    }
    return CODE_OK;
}

static enum wire_code definition(struct admin_plan *plan)
{
    REQUIRE(with_input(plan));
    const struct json *root = plan_last(plan)->arguments.root;
    if (!json_is(root, JSON_OBJECT)) return CODE_OK;
    for (const struct json *it = json_first(root); it; it = json_next(it))
        REQUIRE(check_member(plan, root, json_name(it)));
    return CODE_OK;
}

static enum wire_code user(struct admin_plan *plan)
{
    struct password_verifier verifier;
    REQUIRE(read_verifier(plan, &verifier));
    const char *gamertag = plan->words[1];
    return PLAN_ADD(plan, plan->command->operation, "username", plan->words[0], "verifier",
                    verifier.text, gamertag ? "gamertag" : NULL, gamertag);
}

static enum wire_code console_operator(struct admin_plan *plan)
{
    const char *access = plan->words[1];
    if (access && strcmp(access, "full") != 0 && strcmp(access, "read-only") != 0)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "ACCESS must be \"full\" or \"read-only\"");
    struct password_verifier verifier;
    REQUIRE(read_verifier(plan, &verifier));
    return PLAN_ADD(plan, plan->command->operation, "name", plan->words[0], "verifier",
                    verifier.text, access ? "value" : NULL, access);
}

static enum wire_code recreate_user(struct admin_plan *plan)
{
    struct password_verifier verifier;
    REQUIRE(read_verifier(plan, &verifier));
    return PLAN_ADD(plan, plan->command->operation, "username", plan->words[0], "gamertag",
                    plan->words[1], "id", plan->words[2], "verifier", verifier.text);
}

/* Begins arguments that are not all texts. add_written ends them. */
static struct json_writer begin_arguments(struct buffer *text, const char *name, const char *value)
{
    struct json_writer json = json_writer_of(text, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, name), value);
    return json;
}

static enum wire_code add_written(struct admin_plan *plan, struct json_writer *json)
{
    json_end_object(json);
    enum wire_code code = json->out->failed
                              ? CODE_INTERNAL_ERROR
                              : plan_add(plan, plan->command->operation, buffer_span(json->out));
    buffer_free(json->out);
    return code;
}

static enum wire_code game_defaults(struct admin_plan *plan)
{
    struct json_document defaults;
    struct span input = read_input();
    REQUIRE(explain_bad_input(plan, input, wire_parse(input, &defaults)));
    struct buffer text = {0};
    struct json_writer json = begin_arguments(&text, "username", plan->words[0]);
    json_put_value(json_key(&json, "gameDefaults"), defaults.root);
    json_document_free(&defaults);
    return add_written(plan, &json);
}

/* Reads a number of minutes, hours or days from now, or a date, as a Unix second. */
static bool parse_end(const char *text, int64_t *end)
{
    static const char units[] = "mhd";
    static const int64_t seconds[] = {60, AN_HOUR, A_DAY};
    struct span digits = {text, strspn(text, "0123456789")};
    const char *rest = text + digits.size;
    const char *unit = strlen(rest) == 1 ? strchr(units, *rest) : NULL;
    playlog_ticks time = 0;
    int64_t count = 0;
    if (unit && digits.size > 0 && number_to_int(digits, &count) && count <= 100000)
        *end = unix_seconds(clock_read_shifted().wall) + count * seconds[unit - units];
    else if (parse_time(text, &time))
        *end = time > PLAYLOG_TICKS_UNIX_EPOCH ? unix_seconds(time) : 1;
    else
        return false;
    return true;
}

static enum wire_code ban(struct admin_plan *plan)
{
    const char *scope = plan->words[1];
    if (scope && strcmp(scope, "boards") != 0)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "after the account give \"boards\", or nothing for a whole ban");
    int64_t end = 0;
    if (plan->until && !parse_end(plan->until, &end))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "a ban ends after 30m, 12h or 7d, or at a time such as 2031-05-17 or "
                           "2031-05-17T14:30, not %s",
                           json_quote(span_of(plan->until)).text);
    struct buffer text = {0};
    struct json_writer json = begin_arguments(&text, "username", plan->words[0]);
    json_put_bool(json_key(&json, "boardsOnly"), scope != NULL);
    if (plan->until) json_put_int(json_key(&json, "until"), end);
    return add_written(plan, &json);
}

static enum wire_code close_report(struct admin_plan *plan)
{
    int64_t number = 0;
    if (!number_to_int(span_of(plan->words[0]), &number))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "REPORT is a number that \"reports\" lists");
    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_object(&json);
    json_put_int(json_key(&json, "report"), number);
    return add_written(plan, &json);
}

static bool parse_bound(const char *word, int64_t *bound)
{
    return strcmp(word, "none") == 0 || number_to_int(span_of(word), bound);
}

static enum wire_code bounds(struct admin_plan *plan)
{
    int64_t minimum = INT64_MIN;
    int64_t maximum = INT64_MAX;
    if (!parse_bound(plan->words[2], &minimum) || !parse_bound(plan->words[3], &maximum))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "MINIMUM and MAXIMUM must each be a whole number or \"none\"");
    struct buffer text = {0};
    struct json_writer json = begin_arguments(&text, "key", plan->words[1]);
    json_put_int(json_key(&json, "minimum"), minimum);
    json_put_int(json_key(&json, "maximum"), maximum);
    return add_written(plan, &json);
}

static void put_line(struct buffer *output, struct span text)
{
    put_bytes(output, text.data, text.size);
    put_byte(output, '\n');
}

static enum wire_code asset(struct admin_plan *plan)
{
    struct buffer bytes = {0};
    struct hex hash;
    playlog_result result = file_read(plan->words[2], PROTOCOL_FILE_SIZE_MAX, &bytes, &plan->cause);
    plan->is_unexplained = result != PLAYLOG_OK && result != PLAYLOG_LIMIT_EXCEEDED;
    enum wire_code code = result == PLAYLOG_OK ? plan_add_asset(plan, plan->words[1], &bytes, &hash)
                                               : CODE_LIMIT_EXCEEDED;
    buffer_free(&bytes);
    return code;
}

static enum wire_code provision(struct admin_plan *plan)
{
    return plan_add_title_files(plan, plan->words[1]);
}

static enum wire_code avatar(struct admin_plan *plan)
{
    if (strcmp(plan->words[1], "set") != 0 || plan->words[2]) return plan_add_words(plan);
    char room[sizeof u8"\ufeff" + DESCRIPTION_DIGITS + 1] = "";
    struct span line = read_first_line(room, sizeof room - 1);
    return PLAN_ADD(plan, plan->command->operation, "username", plan->words[0], "kind", "set",
                    "description", line.data);
}

static enum wire_code avatar_catalog(struct admin_plan *plan)
{
    return plan_add_avatar_catalog(plan, plan->words[0]);
}

static void show_values(const struct json *result, struct buffer *output)
{
    for (const struct json *member = json_first(result); member; member = json_next(member))
        put_line(output, json_text(member));
}

static void show_codes(const struct json *result, struct buffer *output)
{
    show_values(json_member(result, "codes"), output);
}

/* A terminal gets labels, and a script gets the bare numbers. */
static void show_counts(const struct json *result, struct buffer *output)
{
    static const char *const labels[] = {"accounts       ", "titles         ", "access tokens  ",
                                         "awards         "};
    bool is_labelled = stream_is_terminal(terminal_stream(STANDARD_OUTPUT));
    const struct json *count = json_first(result);
    for (size_t i = 0; count && i < COUNT_OF(labels); i++, count = json_next(count)) {
        if (is_labelled) put_text(output, labels[i]);
        put_line(output, json_text(count));
    }
}

static void show_json(const struct json *result, struct buffer *output)
{
    struct json_writer json = json_writer_of(output, JSON_COMPACT);
    json_put_sorted(&json, result);
    put_byte(output, '\n');
}

#define RELEASED .is_of_release_one = true

/* clang-format off */
const struct admin_command admin_commands[] = {
    {"provision", "TITLE DIRECTORY", "Creates or updates a title from its GamerServices/ files",
     .prepare = provision, RELEASED},
    {"title", "TITLE NAME", "Creates a title",
     .operation = "admin.title", .arguments = {"id", "name"}, RELEASED},
    {"title-minimum-version", "TITLE VERSION", "Refuses older games; an empty version clears it",
     .operation = "admin.title-minimum-version", .arguments = {NULL, "version"}, RELEASED},
    {"achievement", "TITLE", "Adds the achievement on standard input",
     .operation = "admin.achievement", .prepare = definition, RELEASED},
    {"leaderboard", "TITLE", "Adds the board on standard input",
     .operation = "admin.leaderboard", .prepare = definition, RELEASED},
    {"seed-leaderboard", "TITLE", "Overwrites a row with the one on standard input",
     .operation = "admin.seed-leaderboard", .prepare = with_input, RELEASED},
    {"bounds", "TITLE KEY MINIMUM MAXIMUM", "Limits a board's ratings; a bound may be \"none\"",
     .operation = "admin.bounds", .prepare = bounds, RELEASED},
    {"proof-policy", "TITLE KEY POLICY", "Shows a board's \"pending\" ratings, or only \"proven\" ones",
     .operation = "admin.proof-policy", .arguments = {NULL, "key", "policy"}},
    {"asset", "TITLE MIME FILE", "Imports a file, and prints its hash",
     .prepare = asset, .show = show_values, RELEASED},
    {"inspect-online", "TITLE", "Counts its matches, invitations and tickets",
     .operation = "admin.inspect-online", .show = show_json, RELEASED},
    {"reset-online", "TITLE", "Ends all its matches",
     .operation = "admin.reset-online", RELEASED},
    {"reset-earned", "TITLE", "Takes away all its awards",
     .operation = "admin.reset-earned", RELEASED},
    {"sign-up", "TITLE POLICY", "Makes sign-up \"open\" to any player, or \"closed\"",
     .operation = "admin.sign-up", .arguments = {NULL, "policy"}},
    {"sign-up-rules", "TITLE", "Shows its policy, its token keys, and the reserved and barred names",
     .operation = "admin.sign-up-rules", .show = show_listing},
    {"reserve-name", "NAME", "Keeps players from taking the name",
     .operation = "admin.reserve-name", .arguments = {"name"}},
    {"bar-name", "WORD", "Keeps players from any name that contains the word",
     .operation = "admin.bar-name", .arguments = {"name"}},
    {"release-name", "NAME", "Undoes either of those",
     .operation = "admin.release-name", .arguments = {"name"}},
    {"token-key", "TITLE ISSUER FILE", "Trusts the issuer's tokens that have this public key, and prints it",
     .operation = "admin.token-key", .prepare = prepare_token_key, .show = show_values},
    {"token-key-remove", "TITLE KEY", "Stops trusting that key",
     .operation = "admin.token-key-remove", .arguments = {NULL, "key"}},
    {"check-token", "TITLE", "Prints the subject of the token on standard input, or why it is refused",
     .prepare = with_token, .run = check_token, .show = show_values},
    {"accounts", "", "Lists the accounts, newest first",
     .run = list_accounts, .show = show_listing, .options = TAKES(LIMIT) | TAKES(START)},
    {"search", "TEXT", "Lists the accounts whose gamertag or username starts with the text",
     .run = search_accounts, .show = show_listing, .options = TAKES(LIMIT)},
    {"account", "ACCOUNT", "Shows an account, with its bans and its progress",
     .run = view_account, .show = show_listing},
    {"import", "FILE", "Creates all the accounts in a file of JSON lines, or none; - is standard input",
     .operation = "admin.import", .prepare = import_prepare, .show = show_listing},
    {"user", "USERNAME GAMERTAG", "Creates an account; its password is on standard input",
     .operation = "admin.user", .prepare = user, .show = show_values, RELEASED},
    {"recreate-user", "USERNAME GAMERTAG ID", "Creates a lost account again, with the id that it had",
     .operation = "admin.user", .prepare = recreate_user, .show = show_values},
    {"password", "ACCOUNT", "Sets the password on standard input, and signs out",
     .operation = "admin.password", .prepare = user, RELEASED},
    {"recovery-code", "ACCOUNT", "Prints a recovery code for the player, in place of their others",
     .operation = "admin.recovery-code", .arguments = {"username"}, .show = show_codes},
    {"privilege", "ACCOUNT NAME VALUE", "Sets a privilege",
     .operation = "admin.privilege", .arguments = {"username", "name", "value"}, RELEASED},
    {"game-defaults", "ACCOUNT", "Sets the game defaults on standard input",
     .operation = "admin.game-defaults", .prepare = game_defaults, RELEASED},
    {"rename", "ACCOUNT GAMERTAG", "Changes the gamertag; nobody else can have the old one",
     .operation = "admin.rename", .arguments = {"username", "gamertag"}},
    {"display-name", "ACCOUNT NAME", "Sets the name that the Guide shows; an empty one clears it",
     .operation = "admin.display-name", .arguments = {"username", "displayName"}},
    {"picture", "ACCOUNT HASH", "Sets the gamer picture to an imported image",
     .operation = "admin.picture", .arguments = {"username", "hash"}, RELEASED},
    {"ban", "ACCOUNT [boards]", "Bans an account, wholly or from the boards",
     .operation = "admin.ban", .prepare = ban, .options = TAKES(UNTIL), RELEASED},
    {"unban", "ACCOUNT", "Lifts a ban, and puts the rows back",
     .operation = "admin.unban", .arguments = {"username"}, RELEASED},
    {"grant", "TITLE ACCOUNT KEY", "Gives the account an achievement",
     .operation = "admin.grant", .arguments = {NULL, "username", "key"}, .needs_reason = true},
    {"reset-player", "TITLE ACCOUNT", "Takes away the account's awards, stats and ratings",
     .operation = "admin.reset-player", .arguments = {NULL, "username"}, .needs_reason = true},
    {"revoke-user", "ACCOUNT", "Signs the account out everywhere",
     .operation = "admin.revoke-user", .arguments = {"username"}, RELEASED},
    {"expire-access", "ACCOUNT", "Makes its games refresh their tokens",
     .operation = "admin.expire-access", .arguments = {"username"}, RELEASED},
    {"reports", "[ACCOUNT]", "Lists players' open reports of other players, or of one",
     .run = list_reports, .show = show_listing,
     .options = TAKES(LIMIT) | TAKES(START) | TAKES(CLOSED)},
    {"close-report", "REPORT", "Closes the report with that number",
     .operation = "admin.close-report", .prepare = close_report},
    {"actions", "[ACCOUNT]", "Lists what operators have done, and why",
     .run = list_actions, .show = show_listing, .options = TAKES(LIMIT) | TAKES(START)},
    {"operator", "NAME [ACCESS]", "Lets someone use the console; the password is on standard input",
     .operation = "admin.operator", .prepare = console_operator},
    {"operator-remove", "NAME", "Takes the console away from them",
     .operation = "admin.operator-remove", .arguments = {"name"}},
    {"operators", "", "Lists the console's operators",
     .operation = "admin.operators", .show = show_listing},
    {"inspect", "", "Counts accounts, titles, access tokens and awards",
     .operation = "admin.inspect", .show = show_counts, RELEASED},
    {"avatar", "ACCOUNT ACTION [BODY]", "Changes an avatar, by \"set\", \"random\" or \"clear\"",
     .operation = "admin.avatar", .arguments = {"username", "kind", "value"}, .prepare = avatar,
     RELEASED},
    {"avatar-catalog", "DIRECTORY", "Imports a catalog for CNA's clients, and prints its version",
     .prepare = avatar_catalog, .show = show_values, RELEASED},
    {0},
};
/* clang-format on */
