/* Where CNA keeps its files under a storage root, and how it names them. */
#ifndef ENGINE_CNA_LAYOUT_H
#define ENGINE_CNA_LAYOUT_H

#include "io/file.h"

#define CNA_SERVICES_FOLDER "GamerServices"
#define CNA_AWARDS_FOLDER CNA_SERVICES_FOLDER "/achievements"
#define CNA_BOARDS_FOLDER CNA_SERVICES_FOLDER "/leaderboards"
#define CNA_PROFILES_FILE "profiles.json"
#define CNA_EXTENSION ".json"
#define CNA_EMPTY_NAME "_"

/* Whether `root` has a GamerServices folder or a profiles.json. */
bool cna_is_root(const char *root);

/* A gamertag or a board's key as it stands in a file's name. Many names share one stem. */
struct stem {
    char text[PLAYLOG_KEY_MAX + 1];
};

/* Makes the stem of a name, which must be a storable key. */
void cna_stem_of(struct span name, struct stem *stem);

/* Takes .json off a name. Returns false for any other file, such as a lock or a temporary one. */
bool cna_split_extension(const char *file_name, struct span *base);

/* Splits KEY_MODE. Returns false if `base` is not of that form. */
bool cna_split_mode(struct span base, struct span *stem, int32_t *mode);

#endif
