/* Another process on the game's store: a second copy of the game, or the playlog tool. */
#include "engine/client/client.h"
#include "events/columns.h"
#include "replay/fuzz/world/world.h"

enum {
    FACTS_MAX = 8,    /* for each gamer */
    RATING_SPREAD = 4 /* A rating differs from the game's own by up to a quarter. */
};

/* Ties happen, and another writer need not have the game's columns. */
static struct rating_event vary_rating(struct rating_event it, struct dice *dice)
{
    int64_t step = it.rating / RATING_SPREAD / 8 + 1;
    int64_t rating = 0;
    if (!__builtin_add_overflow(it.rating, step * roll_between(dice, -8, 8), &rating))
        it.rating = rating;
    if (one_in(dice, 4)) it.columns = (struct span){0};
    return it;
}

static void imitate(playlog_client *client, playlog_gamer gamer, struct event event,
                    struct dice *dice)
{
    if (event.type == EVENT_stat) {
        char name[PLAYLOG_KEY_MAX + 1] = {0};
        memcpy(name, event.stat.name.data, span_truncate(event.stat.name, PLAYLOG_KEY_MAX).size);
        client_report_stat(client, gamer, name, (playlog_stat_kind)event.stat.kind,
                           event.stat.value);
    } else if (event.type == EVENT_award) {
        event.award = (struct award_event){.seat = gamer, .key = event.award.key};
        client_submit_event(client, event);
    } else {
        const struct account_rating_event *sent = &event.account_rating;
        struct rating_event it = event.rating;
        if (event.type == EVENT_account_rating)
            it = (struct rating_event){0, 0, sent->board, sent->mode, sent->rating, sent->columns};
        it.seat = gamer;
        struct input call = rating_call(&client->session, vary_rating(it, dice));
        client_submit(client, &call);
    }
}

void imitate_fact(const struct world *world, playlog_client *client, playlog_gamer gamer,
                  struct dice *dice)
{
    const struct knowledge *knowledge = world->setup.knowledge;
    const struct catalog *catalog = &client->session.catalog;
    if (catalog->entries.count > 0 && one_in(dice, 4)) {
        struct event award = {.type = EVENT_award};
        award.award.key =
            catalog->entries.items[roll_below(dice, catalog->entries.count)].definition.key;
        imitate(client, gamer, award, dice);
    } else if (world->setup.known_facts > 0) {
        size_t offset = knowledge->fact_offsets.items[roll_below(dice, world->setup.known_facts)];
        imitate(client, gamer, input_next(&knowledge->facts, &offset).event, dice);
    }
}

/* One in two is a profile that the store knows, and so most likely the game's own player. */
static const char *roll_gamertag(const playlog_client *client, struct dice *dice)
{
    uint32_t known = client->session.roster.count;
    if (known > 0 && one_in(dice, 2)) return playlog_profile_name(client, roll_below(dice, known));
    return NULL;
}

void other_process_write(const struct world *world, uint32_t gamers, struct dice *dice)
{
    static const playlog_configuration offline = {.size = sizeof offline};
    playlog_options options = PLAYLOG_OPTIONS(NULL);
    options.store_directory = world->store.text;
    options.title_directory = world->title.text;
    options.configuration = &offline;
    options.flags = PLAYLOG_NO_AUTO_SIGN_IN | PLAYLOG_NO_REPLAY_VARIABLE;
    if (!world->title.text[0]) options.flags |= PLAYLOG_RECORDED_TITLE;
    playlog_client *client = NULL;
    if (playlog_open(&options, &client, NULL) != PLAYLOG_OK) return;

    for (uint32_t i = 0; i < gamers; i++) {
        const char *known = world->step > 0 ? roll_gamertag(client, dice) : NULL;
        const char *gamertag = gamertag_numbered(world->step > 0 ? (uint32_t)roll(dice) : i);
        playlog_gamer gamer = 0;
        if (playlog_sign_in(client, 0, known ? known : gamertag, &gamer) != PLAYLOG_OK) continue;
        for (uint32_t facts = roll_magnitude(dice, FACTS_MAX) + 1; facts > 0; facts--)
            imitate_fact(world, client, gamer, dice);
        playlog_sign_out(client, gamer);
    }
    playlog_close(client);
}
