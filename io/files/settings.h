/* What the environment and the configuration files decide: docs/configuration.md. */
#ifndef IO_FILES_SETTINGS_H
#define IO_FILES_SETTINGS_H

#include "events/roster.h"
#include "io/file.h"

enum {
    ENDPOINT_MAX = 2048,
    GAME_ID_MAX = 64,
    CA_BUNDLE_MAX = 4096,
    TITLE_VERSION_MAX = 32
};

struct configuration {
    char endpoint[ENDPOINT_MAX + 1]; /* Empty means offline. */
    char game_id[GAME_ID_MAX + 1];
    char ca_bundle[CA_BUNDLE_MAX + 1];
    char title_version[TITLE_VERSION_MAX + 1];
    bool insecure_loopback;
    bool avatar_catalog_updates;
    uint64_t avatar_catalog_bytes_max;
};

/*
 * Merges the user's file, the title's manifest and the environment, and checks the result. The
 * title directory, which may be empty, stands in where the working one lacks the manifest or the CA
 * bundle.
 */
playlog_result configuration_read(const char *title_directory, struct configuration *configuration,
                                  playlog_error *error);

/* The same checks on values that the game gives. NULL is empty. No file or variable is read. */
playlog_result configuration_override(const char *endpoint, const char *game_id,
                                      const char *ca_bundle, const char *title_version,
                                      bool insecure_loopback, struct configuration *configuration,
                                      playlog_error *error);

/* The profiles of CNA_GAMER_SERVICES_AUTO_SIGN_IN; none if it is unset. */
playlog_result auto_sign_in_read(struct roster *names, playlog_error *error);

struct locations {
    struct path store;
    struct path roster; /* Empty if there is no place for one; profiles then last one run. */
};

/*
 * The store is `directory`, else PLAYLOG_STORE if `use_variable`, else `playlog/` under the storage
 * root of `app_name`. Creates nothing. The paths are absolute, so a later chdir does no harm.
 * Errors: PLAYLOG_INVALID_ARGUMENT (no store is named, or the app name is not one folder's name).
 */
playlog_result locations_find(const char *app_name, const char *directory, bool use_variable,
                              struct locations *locations, playlog_error *error);

enum {
    LANGUAGE_MAX = 35,
    REGION_MAX = 3
};

struct host_locale {
    char language[LANGUAGE_MAX + 1]; /* a tag such as "pt-BR"; empty if unknown */
    char region[REGION_MAX + 1];     /* such as "BR"; empty if unknown */
};

/* From LC_ALL, LC_MESSAGES, LANG or the system. The process's locale is not touched. */
struct host_locale host_locale_read(void);

#endif
