/* One profile of profiles.json. */
#ifndef IO_FILES_PROFILE_H
#define IO_FILES_PROFILE_H

#include "events/roster.h"
#include "io/json/reader.h"

/* False if it has no valid gamertag. Any other member that is not valid takes its default. */
bool profile_from_json(const struct json *object, struct profile *profile);

#endif
