/* What a catalog means for a description. */
#ifndef SERVICE_RULES_AVATARS_DESCRIPTIONS_H
#define SERVICE_RULES_AVATARS_DESCRIPTIONS_H

#include "events/util/dice.h"
#include "service/rules/avatars/catalogs.h"

/* Returns whether the catalog has each item in its slot, and the format is the lowest possible. */
bool description_fits(const struct description *description,
                      const struct avatar_catalog_event *catalog);

/* Returns the nearest description that names this catalog, and has at most this format. */
struct description description_reduce(struct description description,
                                      const struct avatar_catalog_event *catalog, uint32_t format);

/* Returns a random description that fits the catalog. */
struct description description_random(const struct avatar_catalog_event *catalog, bool is_male,
                                      struct dice *dice);

/* Adds the description to the result, in hex. */
void result_description(struct request_context *context, const struct description *description);

#endif
