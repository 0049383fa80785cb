/* Reads and writes one profile of profiles.json. */
#ifndef IO_FILES_PROFILE_H
#define IO_FILES_PROFILE_H

#include "events/roster.h"
#include "io/files/remarks.h"
#include "io/json/writer.h"

/* Reads a profile, or returns false if it has no valid gamertag. Other faults give defaults. */
bool profile_from_json(const struct json *object, struct profile *profile);

struct profile_review {
    const char *path;
    struct span gamertag;
    struct remarks *objections;
};

/* These object to what was plainly meant but is not read: in a profile, and around the profiles. */
void profile_review(const struct profile_review *review, const struct json *object);
void profile_review_top_level(const struct profile_review *review, const struct json *root);

/* Reads the value of one setting. Returns false if it is not valid for that setting. */
bool setting_from_json(enum profile_setting setting, const struct json *member, uint32_t *value);

/* Writes a patch for json_put_patched, with what `settings` has a bit for. */
void profile_put_patch(struct json_writer *json, const struct profile *profile, uint32_t settings);

/* Writes a `gameDefaults` object, without the colours that are not set. */
void profile_put_defaults(struct json_writer *json, const struct profile *profile);

#endif
