/* Reads `formerKeys`, by which an update renames an achievement or a board. */
#include "io/files/title/entry.h"

#include <inttypes.h>

enum {
    FORMER_KEYS_MAX = 16
};

/* Returns the key of the entry that has listed this former key, or an empty one. */
static struct span owner_of(const struct former_keys *listed, struct span key)
{
    return names_get(&listed->owners, names_find(&listed->keys, key));
}

static playlog_result check_former_key(const struct title_entry *entry, const struct json *item)
{
    struct span former;
    if (!json_get_string(item, &former) || !is_valid_key(former))
        return entry_fail(entry, item,
                          "each of \"formerKeys\" must be a string of 1 to %d bytes with no NUL",
                          PLAYLOG_KEY_MAX);
    if (span_equal(former, entry->key))
        return entry_fail(entry, item,
                          "\"formerKeys\" has the entry's own key; list only old ones");
    uint32_t user = names_find(entry->earlier_keys, former);
    if (user)
        return entry_fail(entry, item,
                          "the former key %s is still in use, by entry %" PRIu32
                          "; a key that was given up cannot be used again",
                          json_quote(former).text, user);
    struct span owner = owner_of(entry->former_keys, former);
    if (span_equal(owner, entry->key))
        return entry_fail(entry, item, "\"formerKeys\" has %s twice", json_quote(former).text);
    if (owner.size > 0)
        return entry_fail(entry, item, "%s is also a former key of %s; only one entry can have it",
                          json_quote(former).text, json_quote(owner).text);
    return PLAYLOG_OK;
}

static bool lists(const struct json *list, struct span key)
{
    for (const struct json *item = json_is(list, JSON_ARRAY) ? json_first(list) : NULL; item;
         item = json_next(item)) {
        if (json_is(item, JSON_STRING) && span_equal(json_text(item), key)) return true;
    }
    return false;
}

static playlog_result check_own_key(const struct title_entry *entry, const struct json *list)
{
    struct span owner = owner_of(entry->former_keys, entry->key);
    if (owner.size == 0) return PLAYLOG_OK;
    if (lists(list, owner))
        return entry_fail(entry, list,
                          "this entry and %s list each other in \"formerKeys\"; two keys cannot be "
                          "swapped, so give both entries new ones",
                          json_quote(owner).text);
    return entry_fail(entry, json_member(entry->object, "key"),
                      "this key is still in use, but %s lists it in \"formerKeys\"; a key that was "
                      "given up cannot be used again",
                      json_quote(owner).text);
}

playlog_result entry_read_former_keys(const struct title_entry *entry, bool is_board)
{
    const struct json *list = json_member(entry->object, "formerKeys");
    TRY(check_own_key(entry, list));
    if (!list) return PLAYLOG_OK;
    if (!json_is(list, JSON_ARRAY)) return entry_refuse(entry, list, "an array of keys");
    if (json_count(list) > FORMER_KEYS_MAX)
        return entry_fail(entry, list, "\"formerKeys\" has %" PRIu32 " keys; the limit is %d",
                          json_count(list), FORMER_KEYS_MAX);

    for (const struct json *item = json_first(list); item; item = json_next(item)) {
        TRY(check_former_key(entry, item));
        if (!names_add(&entry->former_keys->keys, json_text(item)) ||
            !names_add(&entry->former_keys->owners, entry->key))
            return fail_no_memory(entry->error);
        struct event part = {.type = EVENT_former_key,
                             .former_key = {is_board, json_text(item), entry->key}};
        TRY(entry_put_part(entry, &part));
    }
    return PLAYLOG_OK;
}
