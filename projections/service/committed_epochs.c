#include "projections/service/committed_epochs.h"

enum {
    WORD_DIGITS = 16,
    ID_DIGITS = 2 * WORD_DIGITS,
};

/* An id is random, so its first half serves as the item's hash. */
enum {
    VALUE_ID_END,
    VALUE_DIGEST_START,
    VALUE_DIGEST_END,
    VALUE_TITLE_AND_GAMER,
    VALUE_COUNT,
};

static bool is_id(struct span text)
{
    return text.size == ID_DIGITS && is_lower_hex(text);
}

static uint64_t word_of(const char *digits)
{
    return number_of_hex((struct span){digits, WORD_DIGITS});
}

static void write_digits(char *digits, uint64_t word)
{
    for (int i = WORD_DIGITS - 1; i >= 0; i--, word >>= 4)
        digits[i] = "0123456789abcdef"[word & 15];
}

struct expiring_list committed_epochs_create(void)
{
    return (struct expiring_list){.value_count = VALUE_COUNT, .is_indexed = true};
}

bool committed_epochs_can_hold(const struct epoch_event *epoch)
{
    return epoch->is_committed && !epoch->gone && is_id(epoch->id) && is_id(epoch->digest);
}

bool committed_epochs_add(struct expiring_list *epochs, const struct epoch_event *epoch)
{
    struct expiring_item *item = expiring_add(epochs, word_of(epoch->id.data), epoch->created);
    if (!item) return false;
    item->values[VALUE_ID_END] = word_of(epoch->id.data + WORD_DIGITS);
    item->values[VALUE_DIGEST_START] = word_of(epoch->digest.data);
    item->values[VALUE_DIGEST_END] = word_of(epoch->digest.data + WORD_DIGITS);
    item->values[VALUE_TITLE_AND_GAMER] = (uint64_t)epoch->title << 32 | epoch->gamer;
    return true;
}

const struct epoch_event *committed_epochs_find(const struct expiring_list *epochs, struct span id,
                                                int64_t now, struct epoch_copy *copy)
{
    if (!is_id(id)) return NULL;
    const struct expiring_item *item = NULL;
    do
        item = expiring_find(epochs, word_of(id.data), now, item);
    while (item && item->values[VALUE_ID_END] != word_of(id.data + WORD_DIGITS));
    if (!item) return NULL;

    write_digits(copy->digest, item->values[VALUE_DIGEST_START]);
    write_digits(copy->digest + WORD_DIGITS, item->values[VALUE_DIGEST_END]);
    copy->epoch = (struct epoch_event){
        .id = id,
        .title = (uint32_t)(item->values[VALUE_TITLE_AND_GAMER] >> 32),
        .gamer = (gamer_id)item->values[VALUE_TITLE_AND_GAMER],
        .created = now - expiring_age(item, now),
        .is_committed = true,
        .digest = {copy->digest, sizeof copy->digest},
    };
    return &copy->epoch;
}
