#include "engine/corrections/person.h"

#include "events/remote_names.h"

#define LOCAL_SUFFIX "@local"

struct span person_profile_name(struct span name)
{
    struct span suffix = span_of(LOCAL_SUFFIX);
    if (name.size <= suffix.size) return name;
    struct span gamertag = {name.data, name.size - suffix.size};
    struct span tail = {name.data + gamertag.size, suffix.size};
    return span_equal_ignoring_case(tail, suffix) ? gamertag : name;
}

static bool is_stranger_called(struct span stored, struct span gamertag)
{
    return is_stranger_name(stored) && span_equal_ignoring_case(owners_gamertag(stored), gamertag);
}

bool person_has_name(struct span stored, struct span name)
{
    struct span profile = person_profile_name(name);
    if (span_equal_ignoring_case(stored, profile)) return true;
    if (is_stranger_name(name)) return is_stranger_called(stored, shown_gamertag(name));
    return span_equal_ignoring_case(owners_gamertag(stored), name);
}

static bool is_named_account(const struct names *gamers, struct span name, struct span account)
{
    for (uint32_t i = 1; i <= names_count(gamers); i++) {
        struct span stored = names_get(gamers, i);
        if (is_same_account(stored, account) && person_has_name(stored, name)) return true;
    }
    return false;
}

bool person_includes(const struct names *gamers, struct span name, struct span stored)
{
    if (person_has_name(stored, name)) return true;
    if (is_account_name(stored)) return is_named_account(gamers, name, stored);
    if (!is_stranger_name(stored)) return false;
    for (uint32_t i = 1; i <= names_count(gamers); i++) {
        struct span account = names_get(gamers, i);
        if (is_account_name(account) && is_stranger_called(stored, shown_gamertag(account)) &&
            is_named_account(gamers, name, account))
            return true;
    }
    return false;
}

struct candidates {
    uint32_t count;
    struct buffer text;
};

static void add_candidate(struct candidates *all, struct span name, const char *rest)
{
    if (all->count++ > 0) put_bytes(&all->text, ", ", 2);
    put_byte(&all->text, '"');
    put_bytes(&all->text, name.data, name.size);
    put_bytes(&all->text, rest, strlen(rest));
}

static void list_candidates(const struct names *gamers, struct span name, bool has_profile,
                            struct candidates *all)
{
    bool has_stranger = false;
    for (uint32_t i = 1; i <= names_count(gamers); i++) {
        struct span stored = names_get(gamers, i);
        if (!person_has_name(stored, name)) continue;
        if (is_account_name(stored))
            add_candidate(all, stored, "\" (an account)");
        else if (is_stranger_name(stored))
            has_stranger = true;
        else
            has_profile = true;
    }
    /* Beside an account, the stranger is that account as the server lists it. */
    if (has_stranger && all->count == 0) add_candidate(all, name, "@\" (another player)");
    if (has_profile) add_candidate(all, name, LOCAL_SUFFIX "\" (the local profile)");
}

playlog_result person_check_unique(const struct names *gamers, struct span name, bool has_profile,
                                   playlog_error *error)
{
    struct candidates all = {0};
    playlog_result result = PLAYLOG_OK;
    list_candidates(gamers, name, has_profile, &all);
    if (all.text.failed)
        result = fail_no_memory(error);
    else if (all.count > 1)
        result = fail(error, PLAYLOG_INVALID_ARGUMENT,
                      "several people have that gamertag, so nobody was erased; name one: %.*s",
                      (int)all.text.size, all.text.data);
    buffer_free(&all.text);
    return result;
}
