/* One object of profiles.json. */
#ifndef IO_FILES_PROFILE_H
#define IO_FILES_PROFILE_H

#include "events/roster.h"
#include "io/json/writer.h"

/* False if it has no valid gamertag. Any other member that is not valid takes its default. */
bool profile_from_json(const struct json *object, struct profile *profile);

/* A member of `gameDefaults`, or of the profile itself. False if it is not valid there. */
bool setting_from_json(enum profile_setting setting, const struct json *member, uint32_t *value);

/* A patch for json_put_patched that writes these settings, each a bit by its number. */
void profile_put_patch(struct json_writer *json, const struct profile *profile, uint32_t settings);

/* A `gameDefaults` object, without the colours that are not set. */
void profile_put_defaults(struct json_writer *json, const struct profile *profile);

#endif
