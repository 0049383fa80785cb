#include "engine/corrections/erased_profiles.h"

#include "io/digest.h"
#include "io/files/roster.h"
#include "io/system.h"

enum {
    ID_SIZE = 8
};

/* The file is a series of these. One name in 256 has the same hint, so it confirms no guess. */
struct erased_profile {
    uint8_t id[ID_SIZE];
    uint8_t hint;
};

struct search {
    struct erased_profile erased;
    const struct names *gamers;
};

static uint8_t hint_of(const struct erased_profile *erased, struct span name)
{
    char text[ID_SIZE + PLAYLOG_PROFILE_NAME_MAX] = {0};
    memcpy(text, erased->id, ID_SIZE);
    for (size_t i = 0; i < name.size && i < PLAYLOG_PROFILE_NAME_MAX; i++)
        text[ID_SIZE + i] = ascii_lower(name.data[i]);
    return digest_of((struct span){text, sizeof text}).bytes[0];
}

static bool is_erased(struct span gamertag, const void *context)
{
    const struct search *search = context;
    return !names_find_any_case(search->gamers, gamertag) &&
           hint_of(&search->erased, gamertag) == search->erased.hint;
}

static playlog_result note_in(const char *roster, const struct search *search, playlog_error *error)
{
    char id[2 * ID_SIZE + 1] = "";
    hex_encode(search->erased.id, ID_SIZE, id);
    return roster_note_erasure(roster, id, search->gamers ? is_erased : NULL, search, error);
}

static playlog_result read_all(const char *store, struct path *path, struct buffer *all,
                               playlog_error *error)
{
    TRY(path_format(path, error, "%s/erased-profiles", store));
    playlog_result result = file_read(path->text, INT32_MAX, all, error);
    return result == PLAYLOG_NOT_FOUND ? PLAYLOG_OK : result;
}

playlog_result erased_profiles_add(const char *store, const char *shared_roster, struct span name,
                                   playlog_error *error)
{
    struct search search = {0};
    random_bytes(search.erased.id, ID_SIZE);
    search.erased.hint = hint_of(&search.erased, name);

    /* The rosters come first, or a game that opens meanwhile would take them for old ones. */
    struct path path;
    TRY(roster_path_in_store(store, &path, error));
    TRY(note_in(path.text, &search, error));
    if (shared_roster) TRY(note_in(shared_roster, &search, error));

    struct buffer all = {0};
    playlog_result result = read_all(store, &path, &all, error);
    put_bytes(&all, &search.erased, sizeof search.erased);
    if (result == PLAYLOG_OK)
        result = all.failed ? fail_no_memory(error)
                            : file_replace(path.text, buffer_span(&all), SYNCED, error);
    buffer_free(&all);
    return result;
}

playlog_result erased_profiles_apply(const char *store, const char *roster,
                                     const struct names *gamers, playlog_error *error)
{
    struct path path;
    struct buffer all = {0};
    struct search search = {.gamers = gamers};
    playlog_result result = read_all(store, &path, &all, error);
    for (struct reader rest = reader_of(buffer_span(&all));
         result == PLAYLOG_OK && rest.left >= sizeof search.erased;) {
        get_copy(&rest, &search.erased, sizeof search.erased);
        result = note_in(roster, &search, error);
    }
    buffer_free(&all);
    return result;
}
