#include "projections/catalog.h"

#include "events/language.h"

#include "events/codec.h"

#include <stdlib.h>

void catalog_free(struct catalog *catalog)
{
    buffer_free(&catalog->encoded);
    names_free(&catalog->keys);
    renames_free(&catalog->former_keys);
    free(catalog->entries.items);
    free(catalog->translations.items);
    *catalog = (struct catalog){0};
}

static playlog_result add_part(struct catalog *catalog, const struct event *part)
{
    if (part->type == EVENT_achievement_definition) {
        struct catalog_entry entry = {part->achievement_definition, catalog->translations.count, 0};
        if (!is_valid_key(entry.definition.key) || !is_storable_key(entry.definition.stat))
            return PLAYLOG_DAMAGED;
        if (!array_reserve(&catalog->entries, 1)) return PLAYLOG_NO_MEMORY;
        if (!names_add(&catalog->keys, entry.definition.key)) return PLAYLOG_NO_MEMORY;
        array_push(&catalog->entries, entry);
        return PLAYLOG_OK;
    }
    if (part->type == EVENT_former_key)
        return renames_add(&catalog->former_keys, part->former_key.former, part->former_key.key)
                   ? PLAYLOG_OK
                   : PLAYLOG_NO_MEMORY;
    if (part->type != EVENT_achievement_translation || catalog->entries.count == 0)
        return PLAYLOG_DAMAGED;
    if (!array_reserve(&catalog->translations, 1)) return PLAYLOG_NO_MEMORY;
    array_push(&catalog->translations, part->achievement_translation);
    catalog->entries.items[catalog->entries.count - 1].translation_count++;
    return PLAYLOG_OK;
}

playlog_result catalog_set(struct catalog *catalog, const struct catalog_event *event)
{
    struct catalog decoded = {.present = event->present};
    put_bytes(&decoded.encoded, event->definitions.data, event->definitions.size);
    playlog_result result = decoded.encoded.failed ? PLAYLOG_NO_MEMORY : PLAYLOG_OK;

    struct decoder decoder = decoder_of(buffer_span(&decoded.encoded));
    for (struct event part; result == PLAYLOG_OK && decoder_next(&decoder, &part);)
        result = add_part(&decoded, &part);
    if (decoder.reader.failed) result = PLAYLOG_DAMAGED;

    catalog_free(result == PLAYLOG_OK ? catalog : &decoded);
    if (result == PLAYLOG_OK) *catalog = decoded;
    return result;
}

struct catalog_event catalog_as_event(const struct catalog *catalog)
{
    return (struct catalog_event){catalog->present, buffer_span(&catalog->encoded)};
}

const struct catalog_entry *catalog_find(const struct catalog *catalog, struct span key)
{
    uint32_t number = renames_find(&catalog->former_keys, &catalog->keys, key);
    return number ? &catalog->entries.items[number - 1] : NULL;
}

/* A text, and how far its language is from the player's. */
struct nearest_text {
    struct span *text;
    uint32_t distance;
};

static void prefer(struct nearest_text *nearest, struct span translated, uint32_t distance)
{
    if (translated.size == 0 || distance >= nearest->distance) return;
    *nearest->text = translated;
    nearest->distance = distance;
}

struct achievement_definition_event catalog_translate(const struct catalog *catalog,
                                                      const struct catalog_entry *entry,
                                                      struct span language)
{
    struct achievement_definition_event definition = entry->definition;
    if (entry->translation_count == 0) return definition;
    struct language wanted = language_of(language);
    struct nearest_text name = {&definition.name, LANGUAGE_UNSUITED};
    struct nearest_text description = {&definition.description, LANGUAGE_UNSUITED};
    struct nearest_text how_to_earn = {&definition.how_to_earn, LANGUAGE_UNSUITED};
    for (uint32_t i = 0; i < entry->translation_count; i++) {
        const struct achievement_translation_event *translation =
            &catalog->translations.items[entry->first_translation + i];
        uint32_t distance = language_distance(&wanted, translation->language);
        prefer(&name, translation->name, distance);
        prefer(&description, translation->description, distance);
        prefer(&how_to_earn, translation->how_to_earn, distance);
    }
    return definition;
}

bool catalog_counts_stat(const struct catalog *catalog, struct span name)
{
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        if (span_equal(catalog->entries.items[i].definition.stat, name)) return true;
    }
    return false;
}
