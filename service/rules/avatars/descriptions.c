#include "service/rules/avatars/descriptions.h"

#include "events/avatar.h"

/* Returns the format of the item in a slot: 1 for none, and 0 if the catalog lacks it there. */
static uint32_t item_format(const struct description *description, enum item_slot slot,
                            const struct avatar_catalog_event *catalog)
{
    uint32_t id = description_item(description, slot);
    struct catalog_item item;
    if (id == 0) return 1;
    return find_catalog_item(catalog, id, &item) && item.slot == slot ? item.format : 0;
}

/* Returns 0 if the catalog lacks an item. */
static uint32_t needed_format(const struct description *description,
                              const struct avatar_catalog_event *catalog)
{
    uint32_t needed = description_needed_format(description);
    for (enum item_slot slot = 0; slot < SLOT_COUNT; slot++) {
        uint32_t format = item_format(description, slot, catalog);
        if (format == 0) return 0;
        if (format > needed) needed = format;
    }
    return needed;
}

bool description_fits(const struct description *description,
                      const struct avatar_catalog_event *catalog)
{
    return description_format(description) == needed_format(description, catalog);
}

static uint32_t lowest_item(const struct avatar_catalog_event *catalog, enum item_slot slot,
                            uint32_t format)
{
    uint32_t lowest = 0;
    struct catalog_item item;
    for (struct reader entries = reader_of(catalog->entries); get_catalog_item(&entries, &item);) {
        if (item.slot == slot && item.format <= format && (lowest == 0 || item.id < lowest))
            lowest = item.id;
    }
    return lowest;
}

static void put_on_catalog(struct description *description,
                           const struct avatar_catalog_event *catalog)
{
    store_fixed(description->fields + DESCRIPTION_CATALOG, catalog->version, 2);
    description->fields[DESCRIPTION_FORMAT] = (uint8_t)needed_format(description, catalog);
}

struct description description_reduce(struct description description,
                                      const struct avatar_catalog_event *catalog, uint32_t format)
{
    if (description_catalog(&description) == catalog->version &&
        description_format(&description) <= format)
        return description;
    while (format > 1 && catalog->formats >> format == 0)
        format--;
    description_limit(&description, format);
    for (enum item_slot slot = 0; slot < SLOT_COUNT; slot++) {
        uint32_t needed = item_format(&description, slot, catalog);
        if (needed > 0 && needed <= format) continue;
        description_set_item(&description, slot,
                             slot < SLOT_GLASSES ? lowest_item(catalog, slot, format) : 0);
    }
    put_on_catalog(&description, catalog);
    return description;
}

/* Each item replaces the one before it by its share of the weight so far. */
static uint32_t roll_item(const struct avatar_catalog_event *catalog, enum item_slot slot,
                          bool is_male, struct dice *dice)
{
    uint32_t chosen = 0;
    uint32_t total = 0;
    struct catalog_item item;
    for (struct reader entries = reader_of(catalog->entries); get_catalog_item(&entries, &item);) {
        if (item.slot != slot) continue;
        total += item.weights[is_male];
        if (roll_below(dice, total) < item.weights[is_male]) chosen = item.id;
    }
    return chosen;
}

struct description description_random(const struct avatar_catalog_event *catalog, bool is_male,
                                      struct dice *dice)
{
    struct description description = description_random_body(is_male, dice);
    enum item_slot last = is_male ? SLOT_FACIAL_HAIR : SLOT_HAT;
    for (enum item_slot slot = 0; slot <= last; slot++) {
        if (slot < SLOT_GLASSES || one_in(dice, 3))
            description_set_item(&description, slot, roll_item(catalog, slot, is_male, dice));
    }
    put_on_catalog(&description, catalog);
    return description;
}

void result_description(struct request_context *context, const struct description *description)
{
    char bytes[DESCRIPTION_SIZE];
    description_encode(description, (uint8_t *)bytes);
    json_put_hex(result_key(context, "description"), (struct span){bytes, sizeof bytes});
}
