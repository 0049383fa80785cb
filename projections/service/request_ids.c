#include "projections/service/request_ids.h"

#include "projections/service/siphash.h"

enum {
    VALUE_POSITION,
    VALUE_COUNT,
};

/* Images hold this hash, so it cannot have a secret key. */
static uint64_t hash_id(uint32_t title, struct span id)
{
    return siphash(title, 0, id);
}

struct expiring_list request_ids_create(void)
{
    return (struct expiring_list){.value_count = VALUE_COUNT};
}

bool request_ids_add(struct expiring_list *ids, const struct reply_event *reply, uint64_t position,
                     int64_t now)
{
    struct expiring_item *item = expiring_add(ids, hash_id(reply->title, reply->id), now);
    if (item) item->values[VALUE_POSITION] = position;
    return item != NULL;
}

uint64_t request_ids_find(const struct expiring_list *ids, const struct request_event *request,
                          uint64_t end, int64_t now)
{
    uint64_t hash = hash_id(request->title, request->id);
    uint64_t last = 0;
    for (const struct expiring_item *it = NULL; (it = expiring_find(ids, hash, now, it));) {
        uint64_t position = it->values[VALUE_POSITION];
        if (position > last && position < end) last = position;
    }
    return last;
}
