#include "service/admin/commands.h"

#include "io/json/number.h"
#include "io/system.h"
#include "io/system/program/terminal.h"
#include "service/executor/passwords.h"
#include "service/rules/progress/progress.h"

#include <stdio.h>

/* Standard input, up to one byte past what a message may have. */
static struct span read_input(void)
{
    static char input[MESSAGE_SIZE_MAX + 1];
    return (struct span){input, fread(input, 1, sizeof input, stdin)};
}

static enum wire_code advise_on_input(struct order *order, enum wire_code code)
{
    if (code == CODE_MALFORMED_MESSAGE || code == CODE_LIMIT_EXCEEDED)
        ADVISE(order, "standard input must be one valid JSON object, of at most %d bytes",
               MESSAGE_SIZE_MAX);
    return code;
}

/* Only one line is read, so that a password can be typed. */
static enum wire_code read_verifier(struct order *order, struct verifier *verifier)
{
    char password[PASSWORD_SIZE_MAX + 2];
    size_t size = 0;
    for (int next; size < sizeof password && (next = getchar()) != EOF && next != '\n';)
        password[size++] = (char)next;
    if (size > 0 && password[size - 1] == '\r') size--;

    /* What JSON cannot carry could never be used to sign in. */
    struct span text = {password, size};
    bool is_valid = size >= PASSWORD_SIZE_MIN && size <= PASSWORD_SIZE_MAX && is_storable_key(text);
    bool is_made = is_valid && verifier_make(text, verifier);
    memory_wipe(password, sizeof password);
    if (!is_valid)
        return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT,
                            "the password, which is the first line of standard input, must be %d "
                            "to %d bytes of UTF-8",
                            PASSWORD_SIZE_MIN, PASSWORD_SIZE_MAX);
    return is_made ? CODE_OK : CODE_INTERNAL_ERROR;
}

static enum wire_code with_nothing(struct order *order, const char *operation)
{
    return order_add(order, operation, span_of("{}"));
}

static enum wire_code with_input(struct order *order, const char *operation)
{
    return advise_on_input(order, order_add(order, operation, read_input()));
}

static enum wire_code with_username(struct order *order, const char *operation)
{
    return ORDER_ADD(order, operation, "username", order->words[0]);
}

static enum wire_code title(struct order *order, const char *operation)
{
    return ORDER_ADD(order, operation, "id", order->words[0], "name", order->words[1]);
}

static enum wire_code minimum_version(struct order *order, const char *operation)
{
    return ORDER_ADD(order, operation, "version", order->words[1]);
}

static enum wire_code user(struct order *order, const char *operation)
{
    struct verifier verifier;
    REQUIRE(read_verifier(order, &verifier));
    const char *gamertag = order->words[1];
    return ORDER_ADD(order, operation, "username", order->words[0], "verifier", verifier.text,
                     gamertag ? "gamertag" : NULL, gamertag);
}

static enum wire_code privilege(struct order *order, const char *operation)
{
    return ORDER_ADD(order, operation, "username", order->words[0], "name", order->words[1],
                     "value", order->words[2]);
}

static enum wire_code picture(struct order *order, const char *operation)
{
    return ORDER_ADD(order, operation, "username", order->words[0], "hash", order->words[1]);
}

/* Arguments that are not all texts. Close them with add_written. */
static struct json_writer begin_arguments(struct buffer *text, const char *name, const char *value)
{
    struct json_writer json = json_writer_of(text, JSON_COMPACT);
    json_begin_object(&json);
    json_put_text(json_key(&json, name), value);
    return json;
}

static enum wire_code add_written(struct order *order, const char *operation,
                                  struct json_writer *json)
{
    json_end_object(json);
    enum wire_code code = json->out->failed ? CODE_INTERNAL_ERROR
                                            : order_add(order, operation, buffer_span(json->out));
    buffer_free(json->out);
    return code;
}

static enum wire_code game_defaults(struct order *order, const char *operation)
{
    struct json_document defaults;
    REQUIRE(advise_on_input(order, wire_parse(read_input(), &defaults)));
    struct buffer text = {0};
    struct json_writer json = begin_arguments(&text, "username", order->words[0]);
    json_put_value(json_key(&json, "gameDefaults"), defaults.root);
    json_document_free(&defaults);
    return add_written(order, operation, &json);
}

static enum wire_code ban(struct order *order, const char *operation)
{
    const char *scope = order->words[1];
    if (scope && strcmp(scope, "boards") != 0)
        return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT,
                            "after the username give \"boards\", or nothing for a whole ban");
    struct buffer text = {0};
    struct json_writer json = begin_arguments(&text, "username", order->words[0]);
    json_put_bool(json_key(&json, "boardsOnly"), scope != NULL);
    return add_written(order, operation, &json);
}

static bool parse_bound(const char *word, int64_t *bound)
{
    return strcmp(word, "none") == 0 || number_to_int(span_of(word), bound);
}

static enum wire_code bounds(struct order *order, const char *operation)
{
    int64_t minimum = INT64_MIN;
    int64_t maximum = INT64_MAX;
    if (!parse_bound(order->words[2], &minimum) || !parse_bound(order->words[3], &maximum))
        return ORDER_REFUSE(order, CODE_INVALID_ARGUMENT,
                            "MINIMUM and MAXIMUM must each be a whole number or \"none\"");
    struct buffer text = {0};
    struct json_writer json = begin_arguments(&text, "key", order->words[1]);
    json_put_int(json_key(&json, "minimum"), minimum);
    json_put_int(json_key(&json, "maximum"), maximum);
    return add_written(order, operation, &json);
}

static void put_line(struct buffer *output, struct span text)
{
    put_bytes(output, text.data, text.size);
    put_byte(output, '\n');
}

static enum wire_code asset(struct order *order, const char *operation)
{
    (void)operation;
    struct buffer bytes = {0};
    struct hex hash;
    playlog_result result = file_read(order->words[2], ASSET_SIZE_MAX, &bytes, &order->advice);
    order->is_unexplained = result != PLAYLOG_OK && result != PLAYLOG_LIMIT_EXCEEDED;
    enum wire_code code = result == PLAYLOG_OK
                              ? order_add_asset(order, order->words[1], &bytes, &hash)
                              : CODE_LIMIT_EXCEEDED;
    buffer_free(&bytes);
    if (code == CODE_OK) put_line(&order->output, span_of(hash.text));
    return code;
}

static enum wire_code provision(struct order *order, const char *operation)
{
    (void)operation;
    return order_add_title_files(order, order->words[1]);
}

static const char *explain_provision(enum wire_code code)
{
    if (code == CODE_CONFLICT)
        return "a board that exists cannot change its direction, keep, season or arbitration; give "
               "it a new key";
    if (code == CODE_LIMIT_EXCEEDED) return "a title has at most 128 boards and 128 achievements";
    if (code != CODE_INVALID_ARGUMENT) return NULL;
    return "a title's id and each board's key must be 1 to 64 of A-Z a-z 0-9 . _ -, and "
           "BestScoreRecent and BestTimeRecent must keep the best, in their own direction, "
           "without seasons";
}

/* With no catalog there is no valid avatar to set, none to draw from, and none to clear. */
static enum wire_code avatar(struct order *order, const char *operation)
{
    const char *action = order->words[1];
    const char *body = order->words[2];
    if (strcmp(action, "clear") == 0 && !body) return with_username(order, operation);
    bool has_valid_body = !body || strcmp(body, "female") == 0 || strcmp(body, "male") == 0;
    ADVISE(order, "there is no avatar catalog, so only \"avatar USERNAME clear\" can succeed");
    return strcmp(action, "random") == 0 && has_valid_body ? CODE_NOT_FOUND : CODE_INVALID_ARGUMENT;
}

static enum wire_code unsupported(struct order *order, const char *operation)
{
    (void)operation;
    return ORDER_REFUSE(order, CODE_NOT_SUPPORTED, "this server keeps no avatar catalogs");
}

static void show_values(const struct json *result, struct buffer *output)
{
    for (const struct json *member = json_first(result); member; member = json_next(member))
        put_line(output, json_text(member));
}

/* Scripts get the bare numbers. */
static void show_counts(const struct json *result, struct buffer *output)
{
    static const char *const labels[] = {"accounts       ", "titles         ", "access tokens  ",
                                         "awards         "};
    bool is_labelled = stream_is_terminal(terminal_stream(STANDARD_OUTPUT));
    const struct json *count = json_first(result);
    for (size_t i = 0; count && i < COUNT_OF(labels); i++, count = json_next(count)) {
        if (is_labelled) put_bytes(output, labels[i], strlen(labels[i]));
        put_line(output, json_text(count));
    }
}

static void show_json(const struct json *result, struct buffer *output)
{
    struct json_writer json = json_writer_of(output, JSON_COMPACT);
    json_put_sorted(&json, result);
    put_byte(output, '\n');
}

/* clang-format off */
const struct command commands[] = {
    {"provision", "TITLE DIRECTORY", "Creates or updates a title from its GamerServices/ files",
     NULL, provision, NULL, explain_provision},
    {"title", "TITLE NAME", "Creates a title",
     "admin.title", title, NULL, NULL},
    {"title-minimum-version", "TITLE VERSION", "Refuses older games; an empty version clears it",
     "admin.title-minimum-version", minimum_version, NULL, NULL},
    {"achievement", "TITLE", "Adds the achievement on standard input",
     "admin.achievement", with_input, NULL, NULL},
    {"leaderboard", "TITLE", "Adds the board on standard input",
     "admin.leaderboard", with_input, NULL, NULL},
    {"seed-leaderboard", "TITLE", "Overwrites a row with the one on standard input",
     "admin.seed-leaderboard", with_input, NULL, NULL},
    {"bounds", "TITLE KEY MINIMUM MAXIMUM", "Limits a board's ratings; a bound may be \"none\"",
     "admin.bounds", bounds, NULL, NULL},
    {"asset", "TITLE MIME FILE", "Imports a file, and prints its hash",
     NULL, asset, NULL, NULL},
    {"inspect-online", "TITLE", "Counts its matches, invitations and tickets",
     "admin.inspect-online", with_nothing, show_json, NULL},
    {"reset-online", "TITLE", "Ends all its matches",
     "admin.reset-online", with_nothing, NULL, NULL},
    {"reset-earned", "TITLE", "Takes away all its awards",
     "admin.reset-earned", with_nothing, NULL, NULL},
    {"user", "USERNAME GAMERTAG", "Creates an account; its password is on standard input",
     "admin.user", user, show_values, NULL},
    {"password", "USERNAME", "Sets the password on standard input, and signs out",
     "admin.password", user, NULL, NULL},
    {"privilege", "USERNAME NAME VALUE", "Sets a privilege",
     "admin.privilege", privilege, NULL, NULL},
    {"game-defaults", "USERNAME", "Sets the game defaults on standard input",
     "admin.game-defaults", game_defaults, NULL, NULL},
    {"picture", "USERNAME HASH", "Sets the gamer picture to an imported image",
     "admin.picture", picture, NULL, NULL},
    {"ban", "USERNAME [boards]", "Bans an account, wholly or from the boards",
     "admin.ban", ban, NULL, NULL},
    {"unban", "USERNAME", "Lifts a ban, and puts the rows back",
     "admin.unban", with_username, NULL, NULL},
    {"revoke-user", "USERNAME", "Signs the account out everywhere",
     "admin.revoke-user", with_username, NULL, NULL},
    {"expire-access", "USERNAME", "Makes its games refresh their tokens",
     "admin.expire-access", with_username, NULL, NULL},
    {"inspect", "", "Counts accounts, titles, access tokens and awards",
     "admin.inspect", with_nothing, show_counts, NULL},
    {"avatar", "USERNAME ACTION [BODY]", "Answers as a server with no avatar catalog does",
     "admin.avatar", avatar, NULL, NULL},
    {"avatar-catalog", "DIRECTORY", "Is not supported",
     NULL, unsupported, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL, NULL, NULL},
};
/* clang-format on */
