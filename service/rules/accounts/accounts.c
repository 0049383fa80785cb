#include "service/rules/accounts/accounts.h"

#include <stdlib.h>

const struct vocabulary privilege_words =
    VOCABULARY("communication", "profileViewing", "userContent", "trade", "purchase", "premium");
const struct vocabulary audience_words = VOCABULARY("everyone", "friends", "blocked", "allowed");

enum wire_code find_account(const struct call *call, int64_t resolved,
                            const struct account_event **account)
{
    *account = resolved > 0 ? account_of(call, (gamer_id)resolved) : NULL;
    return *account ? CODE_OK : CODE_NOT_FOUND;
}

enum wire_code find_other(const struct call *call, gamer_id *other)
{
    const struct account_event *account = NULL;
    REQUIRE(find_account(call, NUMBER_OF(call, gamertag), &account));
    *other = account->gamer;
    return *other == call->caller ? CODE_INVALID_ARGUMENT : CODE_OK;
}

bool has_edge(const struct call *call, gamer_id from, gamer_id to)
{
    return FIND_ROW(call->tables, friend_edge, .gamer = from, .other = to) != NULL;
}

bool are_friends(const struct call *call, gamer_id a, gamer_id b)
{
    return has_edge(call, a, b) && has_edge(call, b, a);
}

bool is_blocked_either_way(const struct call *call, gamer_id a, gamer_id b)
{
    return FIND_ROW(call->tables, block, .gamer = a, .other = b) ||
           FIND_ROW(call->tables, block, .gamer = b, .other = a);
}

static bool either_talks_to(const struct call *call, gamer_id other, enum audience audience)
{
    return audience_of(account_of(call, call->caller), PRIVILEGE_COMMUNICATION) == audience ||
           audience_of(account_of(call, other), PRIVILEGE_COMMUNICATION) == audience;
}

enum wire_code may_befriend(const struct call *call, gamer_id other)
{
    bool is_barred = is_blocked_either_way(call, call->caller, other) ||
                     either_talks_to(call, other, AUDIENCE_BLOCKED);
    return is_barred ? CODE_NOT_AUTHORIZED : CODE_OK;
}

enum wire_code may_contact(const struct call *call, gamer_id other)
{
    REQUIRE(may_befriend(call, other));
    bool is_barred =
        either_talks_to(call, other, AUDIENCE_FRIENDS) && !are_friends(call, call->caller, other);
    return is_barred ? CODE_NOT_AUTHORIZED : CODE_OK;
}

enum wire_code may_view(const struct call *call, gamer_id other)
{
    if (other == call->caller) return CODE_OK;
    enum audience audience = audience_of(account_of(call, call->caller), PRIVILEGE_PROFILE_VIEWING);
    bool is_barred = audience == AUDIENCE_BLOCKED ||
                     is_blocked_either_way(call, call->caller, other) ||
                     (audience == AUDIENCE_FRIENDS && !are_friends(call, call->caller, other));
    return is_barred ? CODE_NOT_AUTHORIZED : CODE_OK;
}

const struct family_event *live_family(const struct tables *tables, uint64_t number, int64_t now)
{
    const struct family_event *family = FIND_ROW(tables, family, .number = number);
    return family && now < family->ends ? family : NULL;
}

const struct family_event *family_of_access(const struct tables *tables, struct span hash,
                                            uint32_t title, int64_t now)
{
    const struct family_event *family =
        first_row(SOME_ROWS(tables, family, by_access, .access = hash));
    return family && family->title == title && now < family->expires ? family : NULL;
}

gamer_id participant(const struct call *call, uint32_t number)
{
    uint64_t family_number = (uint64_t)ITEMS_OF(call, participants)[number].argument.number;
    const struct family_event *family = FIND_ROW(call->tables, family, .number = family_number);
    return family ? family->gamer : 0;
}

bool is_participant(const struct call *call, gamer_id gamer)
{
    for (uint32_t i = 0; i < COUNT_IN(call, participants); i++) {
        if (participant(call, i) == gamer) return true;
    }
    return false;
}

void result_account_id(struct call *call, gamer_id gamer)
{
    const struct account_event *account = account_of(call, gamer);
    json_put_string(&call->json, account ? account->id : (struct span){0});
}

void result_who(struct call *call, gamer_id gamer)
{
    result_key(call, "userId");
    result_account_id(call, gamer);
    result_key(call, "gamertag");
    result_gamertag(call, gamer);
}

void result_privileges(struct call *call, const struct account_event *account)
{
    json_begin_object(&call->json);
    for (enum privilege privilege = 0; privilege < PRIVILEGE_COUNT; privilege++) {
        enum audience audience = audience_of(account, privilege);
        result_key(call, privilege_words.words[privilege]);
        if (privilege < PRIVILEGE_TRADE)
            json_put_text(&call->json, audience_words.words[audience]);
        else
            json_put_bool(&call->json, audience != AUDIENCE_BLOCKED);
    }
    json_end_object(&call->json);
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

void sort_by_gamertag(const struct call *call, struct named_gamer *gamers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        gamers[i].name = names_get(&call->state->gamers, gamers[i].gamer);
    qsort(gamers, count, sizeof *gamers, compare_names);
}
