#include "io/json/stat_json.h"

#include "events/vocabulary.h"

void json_put_stat_members(struct json_writer *json, uint32_t kind, struct weighted value)
{
    json_put_text(json_key(json, "kind"), stat_kind_words.words[kind]);
    json_put_decimal(json_key(json, "value"), value.number);
    if (kind == PLAYLOG_STAT_AVERAGE) json_put_decimal(json_key(json, "weight"), value.weight);
}

bool json_get_stat_members(const struct json *object, uint32_t *kind, struct weighted *value)
{
    struct span word;
    if (!json_get_string(json_member(object, "kind"), &word)) return false;
    int found = vocabulary_find(&stat_kind_words, word);
    if (found < 0) return false;
    *kind = (uint32_t)found;
    *value = (struct weighted){0};
    if (!json_get_decimal(json_member(object, "value"), &value->number)) return false;
    if (*kind != PLAYLOG_STAT_AVERAGE) return true;
    return json_get_decimal(json_member(object, "weight"), &value->weight) &&
           value->weight.whole >= 0;
}
