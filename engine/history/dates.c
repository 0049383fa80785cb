#include "engine/history/dates.h"

#include "events/codec.h"

#include <stdlib.h>

struct commit_identity {
    struct session_id session;
    uint64_t sequence;
};

static struct span key_of(const struct commit_identity *identity)
{
    return (struct span){(const char *)identity, sizeof *identity};
}

static bool add_date(struct commit_dates *dates, const struct commit_date_event *it)
{
    struct commit_identity identity = {session_id_of(it->of_session), it->of_sequence};
    uint32_t number =
        array_reserve(&dates->dates, 1) ? names_intern(&dates->identities, key_of(&identity)) : 0;
    if (number == 0) return false;
    if (number > dates->dates.count) array_push(&dates->dates, it->date);
    if (it->date < dates->dates.items[number - 1]) dates->dates.items[number - 1] = it->date;
    return true;
}

bool commit_dates_read(struct commit_dates *dates, const struct commit *commit)
{
    struct decoder decoder = decoder_of(commit->events);
    struct event event;
    while (decoder_next(&decoder, &event) && event.type == EVENT_commit_date) {
        if (!add_date(dates, &event.commit_date)) return false;
    }
    return true;
}

void commit_dates_free(struct commit_dates *dates)
{
    names_free(&dates->identities);
    free(dates->dates.items);
}

struct commit_place commit_place_of(const struct commit_dates *dates, const struct commit *commit)
{
    struct commit_place place = {commit->stamp, commit->stamp, commit->session, commit->sequence};
    struct commit_identity identity = {commit->session, commit->sequence};
    uint32_t number = names_find(&dates->identities, key_of(&identity));
    if (number > 0 && number <= dates->dates.count && dates->dates.items[number - 1] < place.date)
        place.date = dates->dates.items[number - 1];
    return place;
}

int compare_commit_places(const void *left, const void *right)
{
    const struct commit_place *a = left;
    const struct commit_place *b = right;
    if (a->date != b->date) return a->date < b->date ? -1 : 1;
    if (a->stamp != b->stamp) return a->stamp < b->stamp ? -1 : 1;
    int order = memcmp(&a->session, &b->session, sizeof a->session);
    return order != 0 ? order : (a->sequence > b->sequence) - (a->sequence < b->sequence);
}
