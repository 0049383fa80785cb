#include "service/rules/accounts/accounts.h"

#include <stdlib.h>

const struct vocabulary privilege_words =
    VOCABULARY("communication", "profileViewing", "userContent", "trade", "purchase", "premium");
const struct vocabulary privilege_level_words =
    VOCABULARY("everyone", "friends", "blocked", "allowed");

enum wire_code find_account(const struct request_context *context, int64_t resolved,
                            const struct account_event **account)
{
    *account = resolved > 0 ? account_of(context, (gamer_id)resolved) : NULL;
    return *account ? CODE_OK : CODE_NOT_FOUND;
}

enum wire_code find_other(const struct request_context *context, gamer_id *other)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(context, NUMBER_OF(context, gamertag), &account));
    *other = account->gamer;
    return *other == context->caller ? CODE_INVALID_ARGUMENT : CODE_OK;
}

bool has_edge(const struct request_context *context, gamer_id from, gamer_id to)
{
    return FIND_ROW(context->tables, friend_edge, .gamer = from, .other = to) != NULL;
}

bool are_friends(const struct request_context *context, gamer_id a, gamer_id b)
{
    return has_edge(context, a, b) && has_edge(context, b, a);
}

bool is_blocked_either_way(const struct request_context *context, gamer_id a, gamer_id b)
{
    return FIND_ROW(context->tables, block, .gamer = a, .other = b) ||
           FIND_ROW(context->tables, block, .gamer = b, .other = a);
}

static bool either_communicates_at(const struct request_context *context, gamer_id other,
                                   enum privilege_level level)
{
    return privilege_level_of(account_of(context, context->caller), PRIVILEGE_COMMUNICATION) ==
               level ||
           privilege_level_of(account_of(context, other), PRIVILEGE_COMMUNICATION) == level;
}

enum wire_code may_befriend(const struct request_context *context, gamer_id other)
{
    bool is_barred = is_blocked_either_way(context, context->caller, other) ||
                     either_communicates_at(context, other, LEVEL_BLOCKED);
    return is_barred ? CODE_NOT_AUTHORIZED : CODE_OK;
}

enum wire_code may_contact(const struct request_context *context, gamer_id other)
{
    REQUIRE(may_befriend(context, other));
    bool is_barred = either_communicates_at(context, other, LEVEL_FRIENDS) &&
                     !are_friends(context, context->caller, other);
    return is_barred ? CODE_NOT_AUTHORIZED : CODE_OK;
}

enum wire_code may_view(const struct request_context *context, gamer_id other)
{
    if (other == context->caller) return CODE_OK;
    enum privilege_level level =
        privilege_level_of(account_of(context, context->caller), PRIVILEGE_PROFILE_VIEWING);
    bool is_barred = level == LEVEL_BLOCKED ||
                     is_blocked_either_way(context, context->caller, other) ||
                     (level == LEVEL_FRIENDS && !are_friends(context, context->caller, other));
    return is_barred ? CODE_NOT_AUTHORIZED : CODE_OK;
}

/* A family's number is the position at which it began. */
int64_t family_ends(const struct tables *tables, const struct family_event *family)
{
    playlog_ticks jumped = server_clock_jumped_since(tables_clock(tables), family->number);
    return family->ends + jumped / PLAYLOG_TICKS_PER_SECOND;
}

const struct family_event *live_family(const struct tables *tables, uint64_t number, int64_t now)
{
    const struct family_event *family = FIND_ROW(tables, family, .number = number);
    return family && now < family_ends(tables, family) ? family : NULL;
}

const struct family_event *family_of_access(const struct tables *tables, struct span hash,
                                            uint32_t title, int64_t now)
{
    const struct family_event *family =
        first_row(SOME_ROWS(tables, family, by_access, .access = hash));
    if (!family || family->title != title || now >= family->expires) return NULL;
    return row_age(tables, family, family->issued, now) < PROTOCOL_ACCESS_SECONDS ? family : NULL;
}

gamer_id participant(const struct request_context *context, uint32_t number)
{
    uint64_t family_number = (uint64_t)ITEMS_OF(context, participants)[number].argument.number;
    const struct family_event *family = FIND_ROW(context->tables, family, .number = family_number);
    return family ? family->gamer : 0;
}

bool is_participant(const struct request_context *context, gamer_id gamer)
{
    for (uint32_t i = 0; i < COUNT_IN(context, participants); i++) {
        if (participant(context, i) == gamer) return true;
    }
    return false;
}

void result_account_id(struct request_context *context, const char *key, gamer_id gamer)
{
    const struct account_event *account = account_of(context, gamer);
    json_put_string(result_key(context, key), account ? account->id : (struct span){0});
}

void result_gamer(struct request_context *context, const char *id_key, const char *gamertag_key,
                  gamer_id gamer)
{
    result_account_id(context, id_key, gamer);
    result_gamertag(context, gamertag_key, gamer);
}

void result_privileges(struct request_context *context, const struct account_event *account)
{
    json_begin_object(result_key(context, "privileges"));
    for (enum privilege privilege = 0; privilege < PRIVILEGE_COUNT; privilege++) {
        enum privilege_level level = privilege_level_of(account, privilege);
        result_key(context, privilege_words.words[privilege]);
        if (privilege < PRIVILEGE_TRADE)
            json_put_text(&context->json, privilege_level_words.words[level]);
        else
            json_put_bool(&context->json, level != LEVEL_BLOCKED);
    }
    json_end_object(&context->json);
}

static int compare_names(const void *left, const void *right)
{
    struct span a = ((const struct named_gamer *)left)->name;
    struct span b = ((const struct named_gamer *)right)->name;
    for (size_t i = 0; i < a.size && i < b.size; i++) {
        int order = ascii_lower(a.data[i]) - ascii_lower(b.data[i]);
        if (order != 0) return order;
    }
    return (a.size > b.size) - (a.size < b.size);
}

void sort_by_gamertag(const struct request_context *context, struct named_gamer *gamers,
                      uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        gamers[i].name = names_get(&context->state->gamers, gamers[i].gamer);
    qsort(gamers, count, sizeof *gamers, compare_names);
}
