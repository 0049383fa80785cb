/* Reading through the public API. */
#include "tests/bench/sides/game.h"

answer game_achievements(struct game *game)
{
    playlog_achievements *list = NULL;
    MUST(playlog_get_achievements(game->client, game->player, &list));
    answer all = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const playlog_achievement *it = list->items[i];
        all = answer_add_bytes(all, span_of(it->key));
        all = answer_add(all, strlen(it->name) + strlen(it->description));
        all = answer_add(answer_add(all, it->score), it->earned);
    }
    playlog_free(list);
    return all;
}

answer game_profile(struct game *game)
{
    playlog_profile *profile = NULL;
    MUST(playlog_get_profile(game->client, game->player, &profile));
    answer totals = answer_add(answer_add(0, profile->total_achievements), profile->gamer_score);
    playlog_free(profile);
    return totals;
}

answer game_stat(struct game *game, uint32_t subject)
{
    int64_t value = 0;
    MUST(playlog_get_stat(game->client, game->player, subject_name(subject).text, &value));
    return (answer)value;
}

answer game_progress(struct game *game, const struct work *work)
{
    answer all = answer_add(game_profile(game), game_page(game, (playlog_query){0}));
    for (uint32_t subject = 0; subject < work->subjects; subject++)
        all = answer_add(all, game_stat(game, subject));
    return all;
}

answer game_session(struct game *game)
{
    playlog_gamer_info info = {.size = sizeof info};
    MUST(playlog_get_gamer(game->client, game->player, &info));
    uint32_t visits = game->client->session.seats.count - 1;
    return answer_add(answer_add(0, (uint64_t)info.presence_value), visits);
}

playlog_page *game_read_board(struct game *game, playlog_query query)
{
    query.size = sizeof query;
    query.board = BOARD_KEY;
    query.page_size = PAGE_SIZE;
    playlog_page *page = NULL;
    MUST(playlog_read_board(game->client, &query, &page));
    return page;
}

answer page_answer(const playlog_page *page)
{
    answer sum = 0;
    for (uint32_t i = 0; i < page->count; i++) {
        const playlog_entry *entry = page->entries[i];
        sum += entry_answer(entry->rank, span_of(entry->gamertag), entry->rating);
    }
    return sum;
}

answer game_page(struct game *game, playlog_query query)
{
    playlog_page *page = game_read_board(game, query);
    answer sum = page_answer(page);
    playlog_free(page);
    return sum;
}
