/* Tells an operator why the rules refused a step, and what to do about it. */
#include "events/util/near_miss.h"
#include "service/admin/plan.h"
#include "service/rules/progress/progress.h"

#include <inttypes.h>

#define IDENTIFIER_RULE "A-Z a-z 0-9 . _ -, with no space"

/* These refusals have only one cause, provided that the arguments and their names are good. */
static const struct {
    const char *operation;
    enum wire_code code;
    const char *text;
} fixed_explanations[] = {
    {"admin.operator-remove", CODE_NOT_FOUND,
     "there is no such operator; \"operators\" lists them"},
    {"admin.title", CODE_CONFLICT, "a title has this id already; \"provision\" updates one"},
    {"admin.achievement", CODE_CONFLICT,
     "the title has an achievement of this key already; \"provision\" changes one"},
    {"admin.achievement", CODE_NOT_FOUND,
     "picture must be a hash that \"asset\" has printed for this title"},
    {"admin.leaderboard", CODE_CONFLICT,
     "the title has a board of this key and mode already; give another key or mode"},
    {"admin.leaderboard", CODE_LIMIT_EXCEEDED, "a title has at most 128 boards; use another title"},
    {"admin.leaderboard", CODE_INVALID_ARGUMENT,
     "BestScoreRecent must keep the best and descend, and BestTimeRecent keep the best and ascend"},
    {"admin.seed-leaderboard", CODE_INVALID_ARGUMENT,
     "a row needs key, gamertag, whole numbers for mode and for a rating within the board's "
     "bounds, and columns such as {} or {\"Car\":{\"type\":\"string\",\"value\":\"Coupe\"}}"},
    {"admin.seed-leaderboard", CODE_LIMIT_EXCEEDED,
     "the row's columns are too large, or the title has no room for a further mode"},
    {"admin.bounds", CODE_INVALID_ARGUMENT, "MINIMUM must not be above MAXIMUM"},
    {"admin.proof-policy", CODE_NOT_FOUND,
     "no board of this key asks for proof; give it \"proof\" in Leaderboards.json, and provision"},
    {"admin.privilege", CODE_INVALID_ARGUMENT,
     "communication, profileViewing and userContent take everyone, friends or blocked; trade, "
     "purchase and premium take allowed or blocked"},
    {"admin.password", CODE_INVALID_STATE,
     "the account has no username; \"recovery-code\" lets its player back in"},
    {"admin.ban", CODE_INVALID_ARGUMENT, "the ban's end has passed already"},
    {"admin.grant", CODE_CONFLICT, "the account has that achievement already"},
    {"admin.close-report", CODE_NOT_FOUND, "no report has that number; \"reports\" lists them"},
    {"admin.close-report", CODE_INVALID_STATE, "that report is closed already"},
    {"admin.password", CODE_INVALID_STATE,
     "the account has no username; \"recovery-code\" lets its player in"},
    {"admin.reserve-name", CODE_INVALID_ARGUMENT, "a name needs a letter or a digit"},
    {"admin.bar-name", CODE_INVALID_ARGUMENT, "a word needs a letter or a digit"},
    {"admin.release-name", CODE_INVALID_ARGUMENT, "a name needs a letter or a digit"},
    {"admin.reserve-name", CODE_LIMIT_EXCEEDED, "4096 names are reserved or barred already"},
    {"admin.bar-name", CODE_LIMIT_EXCEEDED, "4096 names are reserved or barred already"},
    {"admin.release-name", CODE_NOT_FOUND,
     "that name is not reserved or barred; \"sign-up-rules\" lists those that are"},
    {"admin.token-key", CODE_LIMIT_EXCEEDED, "a title has at most 8 keys; remove an old one"},
    {"admin.token-key-remove", CODE_NOT_FOUND,
     "the title has no such key; \"sign-up-rules\" lists its keys"},
    {"admin.picture", CODE_NOT_FOUND, "no image has this hash; import one with \"asset\""},
    {"admin.avatar", CODE_NOT_FOUND,
     "there is no avatar catalog; import one with \"avatar-catalog\""},
    {"admin.avatar", CODE_INVALID_ARGUMENT,
     "only \"random\" takes a body, and a description must be sound and fit an imported catalog"},
    {"admin.avatar-catalog", CODE_CONFLICT,
     "another manifest has this version; only the newest can be revised, with a higher revision"},
    {"admin.avatar-catalog", CODE_INVALID_ARGUMENT,
     "versions must rise from 3, and keep each item in its slot; a revision also keeps its format"},
};

static void explain_words(struct admin_plan *plan, const char *name, const struct vocabulary *words)
{
    struct buffer list = {0};
    for (uint32_t i = 0; i < words->count; i++) {
        if (i > 0) put_text(&list, ", ");
        put_text(&list, words->words[i]);
    }
    EXPLAIN(plan, "%s must be one of %.*s", name, SPAN_PRINT(buffer_span(&list)));
    buffer_free(&list);
}

static const char *const kind_rules[] = {
    [KIND_BOOL] = "true or false",
    [KIND_GAMERTAG] = ("1 to 32 of " IDENTIFIER_RULE),
    [KIND_IDENTIFIER] = ("1 to 64 of " IDENTIFIER_RULE),
    [KIND_USERNAME] = ("1 to 64 of " IDENTIFIER_RULE),
    [KIND_DISPLAY_NAME] = ("empty, or " DISPLAY_NAME_RULE),
    [KIND_HEX] = "the 64 lower-case hex digits that \"asset\" prints",
    [KIND_VERSION] = "numbers with dots between, such as 1.4.2, or empty",
    [KIND_DEFAULTS] = "an object of known settings, such as {\"gameDifficulty\":\"Hard\"}",
    [KIND_COLUMN_TYPES] =
        "an object of up to 32 names and their types, such as {} or {\"Car\":\"string\"}",
};

static void explain_parameter(struct admin_plan *plan, const struct operation_parameter *it)
{
    const char *name = argument_words.words[it->name];
    if (it->kind == KIND_WORD)
        explain_words(plan, name, it->words);
    else if (it->kind == KIND_INT)
        EXPLAIN(plan, "%s must be a whole number from %" PRId64 " to %" PRId64, name, it->min,
                it->max);
    else if (it->kind == KIND_TEXT || it->kind == KIND_PRIVATE)
        EXPLAIN(plan, "%s must be a text of %" PRId64 " to %" PRId64 " bytes", name, it->min,
                it->max);
    else if (it->kind == KIND_HEX && it->name != ARG_hash)
        EXPLAIN(plan, "%s must be %" PRId64 " lower-case hex digits", name, it->max);
    else if (it->kind < COUNT_OF(kind_rules) && kind_rules[it->kind])
        EXPLAIN(plan, "%s must be %s", name, kind_rules[it->kind]);
    else
        EXPLAIN(plan, "%s must be given", name);
}

/* Returns the first parameter whose argument has this fault, or NULL. */
static const struct operation_parameter *faulty_parameter(const struct request_context *context,
                                                          enum wire_code code)
{
    for (const struct operation_parameter *it = context->operation->parameters;
         it->kind != KIND_NONE; it++) {
        if (argument_of(context, it->name)->fault == code) return it;
    }
    return NULL;
}

static void explain_title(struct admin_plan *plan, const struct request_context *context)
{
    EXPLAIN(plan, "there is no title %s; create it with \"provision\" or \"title\"",
            json_quote(plan->title).text);
    const struct title_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(context->tables, title)) {
        if (is_near_miss(plan->title, it->id))
            EXPLAIN(plan, "there is no title %s; did you mean %s?", json_quote(plan->title).text,
                    json_quote(it->id).text);
    }
}

static void explain_board(struct admin_plan *plan, const struct request_context *context,
                          struct span key)
{
    EXPLAIN(plan, "the title has no board %s; add it with \"provision\" or \"leaderboard\"",
            json_quote(key).text);
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, board, of_title, .title = context->title)) {
        if (span_equal(key, it->key)) {
            EXPLAIN(plan, "the board %s lacks that mode; add it with \"leaderboard\"",
                    json_quote(key).text);
            return;
        }
        if (is_near_miss(key, it->key))
            EXPLAIN(plan, "the title has no board %s; did you mean %s?", json_quote(key).text,
                    json_quote(it->key).text);
    }
}

static void explain_achievement(struct admin_plan *plan, const struct request_context *context)
{
    struct span key = TEXT_OF(context, key);
    const struct catalog *catalog = &title_of(context)->catalog;
    EXPLAIN(plan, "the title has no achievement %s", json_quote(key).text);
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        struct span known = catalog->entries.items[i].definition.key;
        if (is_near_miss(key, known))
            EXPLAIN(plan, "the title has no achievement %s; did you mean %s?", json_quote(key).text,
                    json_quote(known).text);
    }
}

enum wire_code plan_find_account(struct admin_plan *plan, struct executor *executor,
                                 const char *name, const struct account_event **account)
{
    struct span text = span_of(name);
    int64_t gamer = find_named_account(&executor->reader, &executor->state, text);
    if (gamer == AMBIGUOUS_ACCOUNT) {
        struct span other = names_get(&executor->state.gamers, find_username(executor, text));
        return PLAN_REFUSE(
            plan, CODE_CONFLICT,
            "%s is one account's gamertag, and the username of %s; write gamertag:%s "
            "or username:%s",
            json_quote(text).text, json_quote(other).text, name, name);
    }
    *account = FIND_ROW(executor_tables(executor), account, .gamer = (gamer_id)gamer);
    if (*account) return CODE_OK;
    return PLAN_REFUSE(plan, CODE_NOT_FOUND,
                       "no account goes by %s; \"search\" finds one by its start",
                       json_quote(text).text);
}

/* Returns whether the word that stands for ACCOUNT in the command's usage is at fault. */
static bool explain_account(struct admin_plan *plan, struct executor *executor)
{
    const char *usage = plan->command ? plan->command->usage : "";
    const char *place = strstr(usage, "ACCOUNT");
    const struct account_event *account = NULL;
    if (!place) return false;
    return plan_find_account(plan, executor, plan->words[place != usage], &account) != CODE_OK;
}

void explain_taken(struct admin_plan *plan, enum argument_name argument, struct span name)
{
    EXPLAIN(plan, "the %s %s is taken, whatever its case", argument_words.words[argument],
            json_quote(name).text);
}

static void explain_taken_name(struct admin_plan *plan, const struct executor *executor)
{
    const struct request_context *context = &executor->context;
    bool is_new = context->operation->handle == handle_admin_user;
    bool is_username = is_new && NUMBER_OF(context, username) != 0;
    if (!is_username && NUMBER_OF(context, gamertag) == 0) {
        EXPLAIN(plan, "an account has this id already");
        return;
    }
    enum argument_name taken = is_username ? ARG_username : ARG_gamertag;
    explain_taken(plan, taken, executor->reader.private_texts[taken]);
}

/* Changes the explanation only if the request names an achievement or a board that is missing. */
static void explain_missing_name(struct admin_plan *plan, const struct request_context *context)
{
    if (context->operation->handle == handle_admin_grant) {
        explain_achievement(plan, context);
    } else if (IS_GIVEN(context, minimum)) {
        explain_board(plan, context, TEXT_OF(context, key));
    } else if (IS_GIVEN(context, entries)) {
        const struct entry_event *row = &ITEMS_OF(context, entries)[0].entry;
        if (row->gamer == 0)
            EXPLAIN(plan, "no account has the row's gamertag; \"user\" creates one");
        else
            explain_board(plan, context, row->board);
    }
}

void plan_explain(struct admin_plan *plan, struct executor *executor, enum wire_code code)
{
    const struct request_context *context = &executor->context;
    for (size_t i = 0; i < COUNT_OF(fixed_explanations); i++) {
        if (fixed_explanations[i].code == code &&
            strcmp(fixed_explanations[i].operation, context->operation->name) == 0)
            EXPLAIN(plan, "%s", fixed_explanations[i].text);
    }

    /* The explanations below are more specific, so they replace a fixed one. */
    const struct operation_parameter *faulty = faulty_parameter(context, code);
    bool may_be_account = code == CODE_NOT_FOUND || code == CODE_CONFLICT;
    if (may_be_account && explain_account(plan, executor)) return;
    if (faulty && faulty->name == ARG_id && plan->title.data)
        EXPLAIN(plan, "a title's id must be 1 to 64 of " IDENTIFIER_RULE);
    else if (faulty)
        explain_parameter(plan, faulty);
    else if (plan->title.data && context->title == 0 && code != CODE_INVALID_ARGUMENT)
        explain_title(plan, context);
    else if (code == CODE_NOT_FOUND)
        explain_missing_name(plan, context);
    else if (code == CODE_CONFLICT && IS_GIVEN(context, gamertag))
        explain_taken_name(plan, executor);
}
