/* A stat's report or total, as the protocol has it: `kind`, `value`, and an average's `weight`. */
#ifndef IO_JSON_STAT_JSON_H
#define IO_JSON_STAT_JSON_H

#include "io/json/writer.h"

/* Writes those members into an open object. */
void json_put_stat_members(struct json_writer *json, uint32_t kind, struct weighted value);

/* Reads them. Returns false if one is missing or malformed. */
bool json_get_stat_members(const struct json *object, uint32_t *kind, struct weighted *value);

#endif
