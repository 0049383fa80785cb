#include "projections/players.h"

#include "events/remote_names.h"

bool players_add(struct players *players, gamer_id gamer)
{
    while (players->is_player.count <= gamer) {
        if (!array_reserve(&players->is_player, 1)) return false;
        array_push(&players->is_player, false);
    }
    players->count += !players->is_player.items[gamer];
    players->is_player.items[gamer] = true;
    return true;
}

void players_remove(struct players *players, gamer_id gamer)
{
    if (gamer >= players->is_player.count) return;
    players->count -= players->is_player.items[gamer];
    players->is_player.items[gamer] = false;
}

void players_add_named(struct players *players, const struct names *gamers)
{
    for (; players->names_seen < names_count(gamers); players->names_seen++) {
        gamer_id gamer = players->names_seen + 1;
        struct span name = names_get(gamers, gamer);
        /* An erased gamer's name is empty. */
        if (name.size > 0 && !is_stranger_name(name) && !players_add(players, gamer)) return;
    }
}
