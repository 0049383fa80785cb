#include "service/admin/advice.h"

#include "events/util/near_miss.h"

#include <inttypes.h>

#define IDENTIFIER_RULE "A-Z a-z 0-9 . _ -, with no space"

/* For refusals that have one cause, once the arguments and the names in them are known to be good.
 */
static const struct {
    const char *operation;
    enum wire_code code;
    const char *text;
} fixed_advice[] = {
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
     "a row needs key, mode, gamertag, a rating within the board's bounds, and columns such as "
     "{} or {\"Car\":{\"type\":\"string\",\"value\":\"Coupe\"}}"},
    {"admin.seed-leaderboard", CODE_LIMIT_EXCEEDED,
     "the row's columns are too large, or the title has no room for a further mode"},
    {"admin.bounds", CODE_INVALID_ARGUMENT, "MINIMUM must not be above MAXIMUM"},
    {"admin.privilege", CODE_INVALID_ARGUMENT,
     "communication, profileViewing and userContent take everyone, friends or blocked; trade, "
     "purchase and premium take allowed or blocked"},
    {"admin.picture", CODE_NOT_FOUND, "no image has this hash; import one with \"asset\""},
};

static void advise_words(struct order *order, const char *name, const struct vocabulary *words)
{
    struct buffer list = {0};
    for (uint32_t i = 0; i < words->count; i++) {
        if (i > 0) put_bytes(&list, ", ", strlen(", "));
        put_bytes(&list, words->words[i], strlen(words->words[i]));
    }
    ADVISE(order, "%s must be one of %.*s", name, SPAN_PRINT(buffer_span(&list)));
    buffer_free(&list);
}

static const char *rule_of(enum parameter_kind kind)
{
    switch (kind) {
    case KIND_BOOL:
        return "true or false";
    case KIND_TAG:
        return "1 to 32 of " IDENTIFIER_RULE;
    case KIND_IDENT:
    case KIND_USERNAME:
        return "1 to 64 of " IDENTIFIER_RULE;
    case KIND_HEX:
        return "the 64 lower-case hex digits that \"asset\" prints";
    case KIND_VERSION:
        return "numbers with dots between, such as 1.4.2, or empty";
    case KIND_DEFAULTS:
        return "an object of known settings, such as {\"gameDifficulty\":\"Hard\"}";
    case KIND_COLUMN_TYPES:
        return "an object of up to 32 names and their types, such as {} or {\"Car\":\"string\"}";
    default:
        return "given";
    }
}

static void advise_parameter(struct order *order, const struct parameter *it)
{
    const char *name = argument_words.words[it->name];
    if (it->kind == KIND_WORD)
        advise_words(order, name, it->words);
    else if (it->kind == KIND_INT)
        ADVISE(order, "%s must be a whole number from %" PRId64 " to %" PRId64, name, it->min,
               it->max);
    else if (it->kind == KIND_TEXT)
        ADVISE(order, "%s must be a text of %" PRId64 " to %" PRId64 " bytes", name, it->min,
               it->max);
    else
        ADVISE(order, "%s must be %s", name, rule_of(it->kind));
}

/* NULL if all are well formed. */
static const struct parameter *faulty_parameter(const struct call *call, enum wire_code code)
{
    for (const struct parameter *it = call->operation->parameters; it->kind != KIND_NONE; it++) {
        if (argument_of(call, it->name)->fault == code) return it;
    }
    return NULL;
}

static void advise_title(struct order *order, const struct call *call)
{
    ADVISE(order, "there is no title %s; create it with \"provision\" or \"title\"",
           json_quote(order->title).text);
    const struct title_event *it = NULL;
    FOR_EACH_ROW (it, ALL_ROWS(call->tables, title)) {
        if (is_near_miss(order->title, it->id))
            ADVISE(order, "there is no title %s; did you mean %s?", json_quote(order->title).text,
                   json_quote(it->id).text);
    }
}

static void advise_board(struct order *order, const struct call *call, struct span key)
{
    ADVISE(order, "the title has no board %s; add it with \"provision\" or \"leaderboard\"",
           json_quote(key).text);
    const struct board_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(call->tables, board, of_title, .title = call->title)) {
        if (span_equal(key, it->key)) {
            ADVISE(order, "the board %s lacks that mode; add it with \"leaderboard\"",
                   json_quote(key).text);
            return;
        }
        if (is_near_miss(key, it->key))
            ADVISE(order, "the title has no board %s; did you mean %s?", json_quote(key).text,
                   json_quote(it->key).text);
    }
}

static void advise_username(struct order *order, const struct call *call)
{
    struct span name = span_of(order->words[0]);
    bool is_gamertag = name.size > 0 && names_find_any_case(&call->state->gamers, name) != 0;
    ADVISE(order, "no account has the username %s; %s", json_quote(name).text,
           is_gamertag ? "that is a gamertag, so give the name that it signs in with"
                       : "\"user\" creates one");
}

static void advise_taken_name(struct order *order, const struct call *call)
{
    bool is_username = NUMBER_OF(call, username) != 0;
    ADVISE(order, "the %s %s is taken, whatever its case; choose another",
           is_username ? "username" : "gamertag",
           json_quote(span_of(order->words[is_username ? 0 : 1])).text);
}

/* Leaves the advice as it is if the call names no account or board that is missing. */
static void advise_missing_name(struct order *order, const struct call *call)
{
    if (IS_GIVEN(call, username) && NUMBER_OF(call, username) <= 0) {
        advise_username(order, call);
    } else if (IS_GIVEN(call, minimum)) {
        advise_board(order, call, TEXT_OF(call, key));
    } else if (IS_GIVEN(call, entries)) {
        const struct entry_event *row = &ITEMS_OF(call, entries)[0].entry;
        if (row->gamer == 0)
            ADVISE(order, "no account has the row's gamertag; \"user\" creates one");
        else
            advise_board(order, call, row->board);
    }
}

void advise_on_refusal(struct order *order, const struct call *call, enum wire_code code)
{
    for (size_t i = 0; i < COUNT_OF(fixed_advice); i++) {
        if (fixed_advice[i].code == code &&
            strcmp(fixed_advice[i].operation, call->operation->name) == 0)
            ADVISE(order, "%s", fixed_advice[i].text);
    }

    /* What follows knows more, where it applies. */
    const struct parameter *faulty = faulty_parameter(call, code);
    if (faulty)
        advise_parameter(order, faulty);
    else if (order->title.data && call->title == 0 && code != CODE_INVALID_ARGUMENT)
        advise_title(order, call);
    else if (code == CODE_NOT_FOUND)
        advise_missing_name(order, call);
    else if (code == CODE_CONFLICT && IS_GIVEN(call, username))
        advise_taken_name(order, call);
}
