/* Finding a player. */
#include "service/console/pages/pages.h"

#include <stdlib.h>

struct found_players {
    ARRAY(gamer_id) all;
    uint32_t exact; /* So many come first, as their whole name or id was given. */
};

static bool contains_ignoring_case(struct span text, struct span part)
{
    for (size_t at = 0; at + part.size <= text.size; at++) {
        if (ascii_lower(text.data[at]) == ascii_lower(part.data[0]) &&
            span_equal_ignoring_case((struct span){text.data + at, part.size}, part))
            return true;
    }
    return false;
}

static void add_player(struct found_players *found, const struct account_event *account)
{
    for (uint32_t i = 0; account && i < found->exact; i++) {
        if (found->all.items[i] == account->gamer) return;
    }
    if (account) array_push(&found->all, account->gamer);
}

static void add_exact(struct found_players *found, const struct account_event *account)
{
    add_player(found, account);
    found->exact = found->all.count;
}

/* The newest accounts come first. */
static void search(struct visit *visit, struct span wanted, bool only_banned,
                   struct found_players *found)
{
    const struct tables *tables = visit->tables;
    const struct names *gamers = &visit->state->gamers;
    if (wanted.size > 0) {
        gamer_id by_username = follower_find_username(&visit->console->follower, wanted);
        add_exact(found, FIND_ROW(tables, account, .gamer = gamertag_owner(visit->state, wanted)));
        add_exact(found, FIND_ROW(tables, account, .gamer = by_username));
        add_exact(found, first_row(SOME_ROWS(tables, account, by_id, .id = wanted)));
    }
    for (gamer_id gamer = names_count(gamers); gamer > 0; gamer--) {
        if (wanted.size > 0 && !contains_ignoring_case(names_get(gamers, gamer), wanted)) continue;
        const struct account_event *account = FIND_ROW(tables, account, .gamer = gamer);
        if (account && (account->is_off_boards || !only_banned)) add_player(found, account);
    }
}

static void put_found(struct visit *visit, gamer_id gamer)
{
    const struct account_event *account = FIND_ROW(visit->tables, account, .gamer = gamer);
    uint32_t last_day = visit->index ? title_index_last_day(visit->index, gamer) : 0;
    row_begin(visit, "");
    put_portrait(visit, gamer);
    row_text(visit);
    put_player(visit, gamer);
    if (account->is_off_boards)
        put_badge(visit, "bad", account->is_banned ? "Banned" : "Off the boards");
    put_detail(visit, joined(visit, note_text(visit, account->username_note),
                             last_day ? plain(visit, "Active %s", day_text(visit, last_day))
                                      : "Has not played this title"));
    row_side(visit);
    if (visit->progress)
        put_markup(
            &visit->out, "<b class='score'>%s</b>",
            grouped(
                visit,
                awards_total(&visit->progress->awards, &visit->progress->catalog, gamer).score));
    row_end(visit);
}

enum console_status serve_players(struct visit *visit)
{
    struct span wanted = span_trim(span_of(query_text(visit, "q")));
    bool only_banned = *query_text(visit, "banned");
    struct found_players found = {0};
    if (!array_reserve(&found.all, names_count(&visit->state->gamers) + 1) || !found.all.items)
        return STATUS_FAILED;
    search(visit, wanted, only_banned, &found);
    struct paging paging = paging_of(visit, found.all.count);

    page_begin(visit, NAV_PLAYERS, "Players");
    put_markup(&visit->out, "<nav class='tabs' aria-label='Which players'>");
    put_tab(visit, LINK(visit, "/players"), "Everyone", !only_banned && wanted.size == 0);
    put_tab(visit, LINK(visit, "/players", "banned", "1"), "Banned", only_banned);
    put_markup(&visit->out, "</nav>");
    card_begin(visit, "players",
               wanted.size > 0 ? plain(visit, "Matching \u201c%.*s\u201d", SPAN_PRINT(wanted))
                               : "Newest first",
               count_of(visit, paging.total, "account"));
    if (paging.total == 0)
        put_empty(visit, wanted.size == 0 ? "There is nobody here."
                                          : "Nobody was found. Give part of a gamertag, or a whole "
                                            "former gamertag, username or account id.");
    for (uint32_t i = paging.first; i < paging.end; i++)
        put_found(visit, found.all.items[i]);
    put_paging(visit, paging);
    card_end(visit);
    free(found.all.items);
    return page_end(visit);
}
