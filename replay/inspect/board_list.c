#include "replay/inspect/board_list.h"

#include "events/util/calendar.h"

#include <stdlib.h>

static int compare_boards(const void *left, const void *right)
{
    const struct board_mode_summary *a = left;
    const struct board_mode_summary *b = right;
    int order = span_compare(a->key, b->key);
    return order != 0 ? order : (a->mode > b->mode) - (a->mode < b->mode);
}

/* Sorts the list, and makes one entry of all the seasons of a mode. */
static void join_seasons(board_list *list)
{
    if (list->count == 0) return;
    qsort(list->items, list->count, sizeof *list->items, compare_boards);
    struct board_mode_summary *last = list->items;
    for (uint32_t i = 1; i < list->count; i++) {
        if (compare_boards(last, &list->items[i]) == 0)
            last->rows += list->items[i].rows;
        else
            *++last = list->items[i];
    }
    list->count = (uint32_t)(last - list->items) + 1;
}

bool list_boards(const struct boards *boards, uint32_t today, board_list *list)
{
    const struct rules *rules = &boards->rules;
    if (!array_reserve(list, boards->all.count)) return false;
    for (uint32_t i = 0; i < boards->all.count; i++) {
        const struct board *board = &boards->all.items[i];
        struct span key = names_get(&boards->keys, board->key);
        bool is_current = board->season == season_of_day(board->rule.season, today);
        array_push(list,
                   (struct board_mode_summary){key, board->mode, is_current ? board->rows.count : 0,
                                               rules_definition(rules, key)});
    }
    for (uint32_t i = 0; i < rules->definitions.count; i++) {
        const struct board_definition_event *definition = &rules->definitions.items[i];
        if (names_find(&boards->keys, definition->key) != 0) continue;
        if (!array_reserve(list, 1)) return false;
        array_push(list, (struct board_mode_summary){definition->key, .definition = definition});
    }
    join_seasons(list);
    return true;
}
