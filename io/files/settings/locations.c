/* Finds where the store and the roster are. */
#include "io/files/roster.h"
#include "io/files/settings.h"
#include "io/files/variables.h"
#include "io/json/writer.h"
#include "io/system.h"
#include "io/system/browser.h"

enum {
    FOLDER_NAME_MAX = 255
};

/* A place is a path below the directory that a variable names. */
struct place {
    const char *variable;
    const char *below;
};

#define PROFILES_VARIABLE "CNA_GAMER_SERVICES_PROFILES_DIR"

/* The two orders differ as they do in CNA. */
static const struct place storage_roots[] = {
    {"XDG_DATA_HOME", ""},
    {"LOCALAPPDATA", ""},
    {"HOME", "/.local/share"},
    {0},
};

static const struct place roster_places[] = {
    {PROFILES_VARIABLE, ""},
    {"XDG_DATA_HOME", "/cna/gamer-services"},
#if !SYSTEM_IS_WINDOWS /* There only some shells set HOME, and they would get a second roster. */
    {"HOME", "/.local/share/cna/gamer-services"},
#endif
    {"LOCALAPPDATA", "/CNA/gamer-services"},
    {0},
};

/* Sets `directory` to the first place whose variable is set, or makes it empty if none is. */
static playlog_result locate(const struct place *place, struct path *directory,
                             playlog_error *error)
{
    directory->text[0] = '\0';
    while (place->variable && !directory_variable_get(place->variable))
        place++;
    if (!place->variable) return PLAYLOG_OK;
    struct path named;
    TRY(path_format(&named, error, "%s%s", directory_variable_get(place->variable), place->below));
    return path_make_absolute(named.text, directory, error);
}

playlog_result downloads_find(struct path *folder, playlog_error *error)
{
    static const struct place places[] = {
        {"XDG_DOWNLOAD_DIR", ""},
        {SYSTEM_IS_WINDOWS ? "USERPROFILE" : "HOME", "/Downloads"},
        {SYSTEM_IS_WINDOWS ? "USERPROFILE" : "HOME", ""},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        TRY(locate((const struct place[]){places[i], {0}}, folder, error));
        if (folder->text[0] && file_status(folder->text).kind == FILE_DIRECTORY) return PLAYLOG_OK;
    }
    return fail(error, PLAYLOG_NOT_FOUND, "the user has no home folder");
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

    if (SYSTEM_IS_BROWSER) return path_format(store, error, "/playlog/%s", app_name);
    struct path root;
    TRY(locate(storage_roots, &root, error));
    if (!root.text[0]) TRY(path_resolve(".", &root, error));
    return path_format(store, error, "%s/%s/playlog", root.text, app_name);
}

static playlog_result find_shared_roster(struct path *roster, playlog_error *error)
{
    struct path directory;
    roster->text[0] = '\0';
    TRY(locate(roster_places, &directory, error));
    return directory.text[0] ? roster_path_in_store(directory.text, roster, error) : PLAYLOG_OK;
}

playlog_result locations_find(const char *app_name, const char *directory, bool use_variable,
                              struct locations *locations, playlog_error *error)
{
    /* An empty name is likely a script's unset variable, and must not select the real store. */
    if (directory && !directory[0])
        return fail(error, PLAYLOG_INVALID_ARGUMENT, "the store directory's name is empty");

    if (!directory && use_variable) directory = environment_get("PLAYLOG_STORE");
    if (!directory) {
        TRY(find_app_store(app_name, &locations->store, error));
    } else {
        TRY(path_make_absolute(directory, &locations->store, error));
    }
    /* A browser keeps only the store's own files, and one site may host strangers' games. */
    if (!SYSTEM_IS_BROWSER && (!directory || environment_get(PROFILES_VARIABLE)))
        return find_shared_roster(&locations->roster, error);
    return roster_path_in_store(locations->store.text, &locations->roster, error);
}
