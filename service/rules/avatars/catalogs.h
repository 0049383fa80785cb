/* The avatar catalogs that an operator has imported for CNA's clients. */
#ifndef SERVICE_RULES_AVATARS_CATALOGS_H
#define SERVICE_RULES_AVATARS_CATALOGS_H

#include "events/avatar_description.h"
#include "service/rules/context.h"

enum {
    BODY_COUNT = 2,    /* The female one is first. */
    CATALOG_TITLE = 0, /* A catalog's files are assets of this title, which is nobody's. */
};

/* An item that a description can name. A catalog's `entries` hold each member as a varint. */
struct catalog_item {
    uint32_t id;
    enum item_slot slot;
    uint32_t format;
    uint32_t weights[BODY_COUNT]; /* These are its odds in a random avatar. */
};

void put_catalog_item(struct buffer *entries, const struct catalog_item *item);

/* Reads the next item, and returns false after the last. */
bool get_catalog_item(struct reader *entries, struct catalog_item *item);

/* Finds the item with this id, and returns false if the catalog has none. */
bool find_catalog_item(const struct avatar_catalog_event *catalog, uint32_t id,
                       struct catalog_item *item);

/* Returns the catalog with this version, or with 0 the newest. It is NULL if there is none. */
const struct avatar_catalog_event *find_avatar_catalog(const struct request_context *context,
                                                       uint32_t version);

/* These return the file with this hash if a catalog lists it, or has it as its manifest, or NULL.
 */
const struct asset_event *find_catalog_file(const struct request_context *context,
                                            struct span hash);
const struct asset_event *find_manifest(const struct request_context *context, struct span hash);

#endif
