/* Where the store and the roster are. */
#include "io/files/settings.h"
#include "io/json/writer.h"
#include "io/system.h"

enum {
    FOLDER_NAME_MAX = 255
};

/* A directory that a variable names, and the way on from there. */
struct place {
    const char *variable;
    const char *below;
};

#define PROFILES_VARIABLE "CNA_GAMER_SERVICES_PROFILES_DIR"

/* The first whose variable is set decides. The two orders differ as they do in CNA. */
static const struct place storage_roots[] = {
    {"XDG_DATA_HOME", ""},
    {"LOCALAPPDATA", ""},
    {"HOME", "/.local/share"},
    {0},
};

static const struct place roster_places[] = {
    {PROFILES_VARIABLE, ""},
    {"XDG_DATA_HOME", "/cna/gamer-services"},
#if !SYSTEM_IS_WINDOWS /* where only some shells set HOME, which must not split the roster */
    {"HOME", "/.local/share/cna/gamer-services"},
#endif
    {"LOCALAPPDATA", "/CNA/gamer-services"},
    {0},
};

static const struct place *first_set(const struct place *places)
{
    for (; places->variable; places++) {
        if (environment_get(places->variable)) return places;
    }
    return NULL;
}

static playlog_result locate(const struct place *place, struct path *directory,
                             playlog_error *error)
{
    struct path named;
    TRY(path_format(&named, error, "%s%s", environment_get(place->variable), place->below));
    return path_make_absolute(named.text, directory, error);
}

static bool is_folder_name(const char *name)
{
    struct span text = span_of(name);
    if (text.size > FOLDER_NAME_MAX || !span_is_utf8(text)) return false;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return false;
    for (const char *at = name; *at; at++) {
        if (strchr("/\\" NOT_IN_FILE_NAMES, *at) || (uint8_t)*at < ' ') return false;
    }
    return true;
}

static playlog_result find_app_store(const char *app_name, struct path *store, playlog_error *error)
{
    if (!app_name || !app_name[0])
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "no store is named; give an app name or a store directory");
    if (!is_folder_name(app_name))
        return fail(error, PLAYLOG_INVALID_ARGUMENT,
                    "the app name %s must be one folder's name: up to %d bytes of UTF-8, with no "
                    "slash or control character%s",
                    json_quote(span_of(app_name)).text, FOLDER_NAME_MAX,
                    SYSTEM_IS_WINDOWS ? ", and none of " NOT_IN_FILE_NAMES : "");

    struct path root;
    const struct place *place = first_set(storage_roots);
    TRY(place ? locate(place, &root, error) : path_resolve(".", &root, error));
    return path_format(store, error, "%s/%s/playlog", root.text, app_name);
}

static playlog_result find_shared_roster(struct path *roster, playlog_error *error)
{
    roster->text[0] = '\0';
    const struct place *place = first_set(roster_places);
    if (!place) return PLAYLOG_OK;
    struct path directory;
    TRY(locate(place, &directory, error));
    return path_format(roster, error, "%s/profiles.json", directory.text);
}

playlog_result locations_find(const char *app_name, const char *directory, bool use_variable,
                              struct locations *locations, playlog_error *error)
{
    /* It is most likely a script's unset variable, and must not select the user's real store. */
    if (directory && !directory[0])
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "the store directory's name is empty");

    if (!directory && use_variable) directory = environment_get("PLAYLOG_STORE");
    if (!directory) {
        TRY(find_app_store(app_name, &locations->store, error));
        return find_shared_roster(&locations->roster, error);
    }
    TRY(path_make_absolute(directory, &locations->store, error));
    if (environment_get(PROFILES_VARIABLE)) return find_shared_roster(&locations->roster, error);
    return path_format(&locations->roster, error, "%s/profiles.json", locations->store.text);
}
