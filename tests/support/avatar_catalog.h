/* A generated avatar catalog, and descriptions for it. Its files hold no art. */
#ifndef TESTS_SUPPORT_AVATAR_CATALOG_H
#define TESTS_SUPPORT_AVATAR_CATALOG_H

#include "events/avatar_description.h"

/* Hair 1, top 20, bottom 40 and shoes 60 have format 1. Version 3 has these items too. */
enum {
    HAIR_OF_FORMAT_2 = 2,
    GLASSES_ID = 80,
    BEARD_ID = 120,
    EARRINGS_ID = 140,
};

/* Returns the manifest with ' for ", and these further members and items, which may be empty. */
const char *catalog_manifest(const char *members, const char *items);

/* Writes the folder `catalog`, with this manifest and the files body.glb and atlas.png. */
void write_catalog(const char *manifest);

#define BODY_FILE "a body"
#define ATLAS_FILE "an atlas"

const char *sha256_of(struct span bytes);

/* Returns a man with the four items of format 1, on catalog 3. */
struct description plain_description(void);

/* Returns the description's hex digits. */
const char *description_digits(struct description description);

#endif
