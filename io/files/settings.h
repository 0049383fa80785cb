/* Reads the environment and the configuration files, as docs/configuration.md describes them. */
#ifndef IO_FILES_SETTINGS_H
#define IO_FILES_SETTINGS_H

#include "events/roster.h"
#include "io/file.h"

enum {
    ENDPOINT_MAX = 2048,
    GAME_ID_MAX = 64,
    CA_BUNDLE_MAX = 4096,
    TITLE_VERSION_MAX = 32,
    GAME_VERSION_MAX = 128, /* A session records a version of the game up to this size. */
};

struct configuration {
    char endpoint[ENDPOINT_MAX + 1]; /* empty when offline */
    char game_id[GAME_ID_MAX + 1];
    char ca_bundle[CA_BUNDLE_MAX + 1];
    char title_version[TITLE_VERSION_MAX + 1];
    bool insecure_loopback;
    bool avatar_catalog_updates;
    uint64_t avatar_catalog_bytes_max;
};

/*
 * Merges the user's file, the title's manifest and the environment, and checks the result. The
 * manifest and the CA bundle are sought in the working directory, then in `title_directory` if set.
 */
playlog_result configuration_read(const char *title_directory, struct configuration *configuration,
                                  playlog_error *error);

/* Checks the game's own values in that way, and reads no file or variable. NULL means empty. */
playlog_result configuration_override(const char *endpoint, const char *game_id,
                                      const char *ca_bundle, const char *title_version,
                                      bool insecure_loopback, struct configuration *configuration,
                                      playlog_error *error);

/* Reads the profiles that CNA_GAMER_SERVICES_AUTO_SIGN_IN lists, if it is set. */
playlog_result auto_sign_in_read(struct roster *names, playlog_error *error);

struct locations {
    struct path store;
    struct path roster; /* It is empty if there is no place for one; profiles then last one run. */
};

/*
 * Finds the store and the roster, as absolute paths, and creates nothing. The store is `directory`,
 * else PLAYLOG_STORE if `use_variable`, else `playlog/` under the storage root of `app_name`.
 * Errors: PLAYLOG_INVALID_ARGUMENT (no store is named, or the app name is not one folder's name).
 */
playlog_result locations_find(const char *app_name, const char *directory, bool use_variable,
                              struct locations *locations, playlog_error *error);

/* Finds the user's Downloads folder, or else their home. Errors: PLAYLOG_NOT_FOUND. */
playlog_result downloads_find(struct path *folder, playlog_error *error);

enum {
    LANGUAGE_MAX = 35,
    REGION_MAX = 3
};

struct host_locale {
    char language[LANGUAGE_MAX + 1]; /* a tag such as "pt-BR"; empty if unknown */
    char region[REGION_MAX + 1];     /* such as "BR"; empty if unknown */
};

/* Reads LC_ALL, LC_MESSAGES, LANG or the system's setting. The process's locale is not touched. */
struct host_locale host_locale_read(void);

/* Replaces the language with a tag, or with that of a locale's name such as "pt_BR.UTF-8". */
void host_locale_set_language(struct host_locale *locale, const char *name);

#endif
