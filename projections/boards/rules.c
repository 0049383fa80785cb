#include "projections/boards/rules.h"

#include "events/codec.h"

#include <stdlib.h>

void rules_free(struct rules *rules)
{
    buffer_free(&rules->encoded);
    names_free(&rules->keys);
    renames_free(&rules->former_keys);
    free(rules->definitions.items);
    *rules = (struct rules){0};
}

static playlog_result decode_rules(struct rules *rules, struct span definitions)
{
    put_bytes(&rules->encoded, definitions.data, definitions.size);
    if (rules->encoded.failed) return PLAYLOG_NO_MEMORY;

    struct decoder decoder = decoder_of(buffer_span(&rules->encoded));
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type == EVENT_former_key) {
            if (renames_add(&rules->former_keys, part.former_key.former, part.former_key.key))
                continue;
            return PLAYLOG_NO_MEMORY;
        }
        if (part.type == EVENT_board_proof) continue; /* Only a server acts on it. */
        if (part.type != EVENT_board_definition) return PLAYLOG_DAMAGED;
        if (part.board_definition.decimals > BOARD_DECIMALS_MAX) return PLAYLOG_DAMAGED;
        if (!array_reserve(&rules->definitions, 1)) return PLAYLOG_NO_MEMORY;
        if (!names_add(&rules->keys, part.board_definition.key)) return PLAYLOG_NO_MEMORY;
        array_push(&rules->definitions, part.board_definition);
    }
    return decoder.reader.failed ? PLAYLOG_DAMAGED : PLAYLOG_OK;
}

playlog_result rules_set(struct rules *rules, struct span definitions)
{
    struct rules decoded = {0};
    playlog_result result = decode_rules(&decoded, definitions);
    rules_free(result == PLAYLOG_OK ? rules : &decoded);
    if (result == PLAYLOG_OK) *rules = decoded;
    return result;
}

const struct board_definition_event *rules_definition(const struct rules *rules, struct span key)
{
    static const struct board_definition_event undeclared = {
        .direction = BOARD_DESCENDING,
        .keep = KEEP_LATEST,
        .minimum = INT64_MIN,
        .maximum = INT64_MAX,
    };
    uint32_t number =
        names_count(&rules->keys) ? renames_find(&rules->former_keys, &rules->keys, key) : 0;
    return number ? &rules->definitions.items[number - 1] : &undeclared;
}

struct board_rule rules_rule(const struct rules *rules, struct span key)
{
    const struct board_definition_event *definition = rules_definition(rules, key);
    return (struct board_rule){
        .direction = (enum board_direction)definition->direction,
        .keep = (enum board_keep)definition->keep,
        .season = (enum board_season)definition->season,
        .minimum = definition->minimum,
        .maximum = definition->maximum,
    };
}

static char *prepend_digit(char *text, uint64_t *number, unsigned base)
{
    *--text = (char)('0' + *number % base);
    *number /= base;
    return text;
}

void rating_format(const struct board_definition_event *definition, int64_t rating,
                   char text[RATING_TEXT_SIZE])
{
    char backwards[RATING_TEXT_SIZE];
    char *at = backwards + sizeof backwards;
    *--at = '\0';

    uint64_t left = rating < 0 ? 0 - (uint64_t)rating : (uint64_t)rating;
    for (uint32_t i = 0; i < definition->decimals; i++)
        at = prepend_digit(at, &left, 10);
    if (definition->decimals > 0) *--at = '.';

    /* A time always shows its seconds and minutes, and hours if it has any. */
    for (int unit = 0; definition->format == FORMAT_TIME && unit < 2; unit++) {
        if (unit > 0 && left < 60) break;
        at = prepend_digit(at, &left, 10);
        at = prepend_digit(at, &left, 6);
        *--at = ':';
    }
    do {
        at = prepend_digit(at, &left, 10);
    } while (left > 0);
    if (rating < 0) *--at = '-';
    memcpy(text, at, (size_t)(backwards + sizeof backwards - at));
}
