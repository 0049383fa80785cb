#include "engine/names/search.h"

#include "engine/names/fold.h"
#include "io/json/writer.h"

static bool folds_to(struct span name, struct span wanted)
{
    struct folded_name folded;
    return span_equal(name_fold(name, &folded), wanted);
}

/* A name in the roster's file that has no time was written by hand, and counts. */
static struct span shown_name(const struct state *stored, const struct profile *profile)
{
    const struct display_name *name = &profile->name;
    const struct display_name *known = display_names_find(
        &stored->display_names, state_find_gamer(stored, span_of(profile->gamertag)));
    bool is_by_hand = name->renamed == 0 && name->text[0];
    if (known->renamed > name->renamed && !is_by_hand) name = known;
    return span_of(name->text[0] ? name->text : profile->gamertag);
}

struct named_profiles profiles_named(const struct state *stored, const struct roster *roster,
                                     struct span name)
{
    struct named_profiles found = {0};
    struct folded_name folded;
    struct span wanted = name_fold(name, &folded);
    for (uint32_t i = 0; i < roster->count; i++) {
        const struct profile *profile = &roster->profiles[i];
        if (folds_to(shown_name(stored, profile), wanted))
            found.gamertags[found.count++] = span_of(profile->gamertag);
    }
    const struct display_names *names = &stored->display_names;
    for (uint32_t i = 0; i < names->all.count && found.count < COUNT_OF(found.gamertags); i++) {
        struct span gamertag = names_get(&stored->gamers, names->all.items[i].gamer);
        struct span text = span_of(names->all.items[i].name.text);
        if (text.size > 0 && is_profile_name(gamertag) && !roster_find(roster, gamertag) &&
            folds_to(text, wanted))
            found.gamertags[found.count++] = gamertag;
    }
    return found;
}

playlog_result named_profiles_check_unique(const struct named_profiles *found, struct span name,
                                           playlog_error *error)
{
    if (found->count < 2) return PLAYLOG_OK;
    char room[PLAYLOG_PROFILES_MAX * (PLAYLOG_PROFILE_NAME_MAX + sizeof ", \"\"")];
    struct buffer list = buffer_over(room, sizeof room);
    for (uint32_t i = 0; i < found->count; i++) {
        if (i > 0) put_text(&list, ", ");
        put_text(&list, json_quote(found->gamertags[i]).text);
    }
    return fail(error, PLAYLOG_INVALID_ARGUMENT,
                "several profiles have the name %s; give one of their gamertags: %.*s",
                json_quote(name).text, SPAN_PRINT(buffer_span(&list)));
}

/* Someone who is not in the roster may have come with a merge, and keeps their name too. */
static bool is_free(const struct state *stored, const struct roster *roster, struct span gamertag)
{
    gamer_id gamer = state_find_gamer(stored, gamertag);
    return !roster_find(roster, gamertag) &&
           !display_names_find(&stored->display_names, gamer)->text[0];
}

struct derived_gamertag gamertag_for_name(const struct state *stored, const struct roster *roster,
                                          struct span name)
{
    struct derived_gamertag gamertag = {{0}};
    if (is_profile_name(name) && is_free(stored, roster, name)) {
        memcpy(gamertag.text, name.data, name.size);
        return gamertag;
    }
    struct folded_name folded;
    struct span common = name_fold(name, &folded);
    for (uint32_t attempt = 0;; attempt++) {
        gamertag = gamertag_derive(common, attempt);
        if (is_free(stored, roster, span_of(gamertag.text))) return gamertag;
    }
}
