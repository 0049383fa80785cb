#include "fuzz/simulator/world/reads.h"

static bool is_earned(const struct holding *holding)
{
    return holding->is_awarded && !holding->is_revoked;
}

static void check_info(struct game *game, playlog_gamer gamer, const struct sitting *sitting)
{
    const char *gamertag = gamertags[sitting->person];
    playlog_gamer_info info = {.size = sizeof info};
    require_result("playlog_get_gamer", playlog_get_gamer(game->client, gamer, &info), PLAYLOG_OK);
    require(strcmp(info.gamertag, gamertag) == 0, "%s is called %s", gamertag, info.gamertag);
    require(info.player == sitting->player && info.is_signed_in == sitting->is_signed_in,
            "%s has the wrong player, or is wrongly signed in or out", gamertag);
    require((playlog_player_gamer(game->client, sitting->player) == gamer) == sitting->is_signed_in,
            "player %" PRId32 " is the wrong gamer", sitting->player);
    require((int32_t)info.presence_mode == sitting->presence_mode &&
                info.presence_value == sitting->presence_value,
            "%s has a presence that was not the last one set", gamertag);
}

static void check_stats(struct game *game, playlog_gamer gamer, uint32_t person)
{
    for (uint32_t stat = 0; stat < world.model.cast->stats.all.count; stat++) {
        int64_t value = 0;
        require_result("playlog_get_stat",
                       playlog_get_stat(game->client, gamer, stat_name(stat), &value), PLAYLOG_OK);
        double real = 0;
        require_result("playlog_get_real_stat",
                       playlog_get_real_stat(game->client, gamer, stat_name(stat), &real),
                       PLAYLOG_OK);
        struct decimal expected = as_decimal(amount_number(expected_stat(game, person, stat)));
        require(value == expected.whole && real == decimal_to_double(expected),
                "%s of %s reads %" PRId64 " or %.9f, and in the model %s", stat_name(stat),
                gamertags[person], value, real, decimal_text(expected).text);
    }
}

static void check_achievement(const struct game *game, uint32_t person, uint32_t key,
                              const playlog_achievement *it)
{
    const char *gamertag = gamertags[person];
    const struct trophy *trophy = &game->title->trophies[key];
    const struct holding *holding = &game->view.holdings[person][key];
    playlog_ticks earned = is_earned(holding) ? world.model.facts.items[holding->fact].time : 0;
    require(strcmp(it->key, key_name(key)) == 0, "%s is listed in place of %s", it->key,
            key_name(key));
    require(it->earned == is_earned(holding), "%s of %s is wrongly shown as %s", it->key, gamertag,
            it->earned ? "earned" : "not earned");
    require(it->earned_ticks == earned, "%s earned %s at %" PRId64 ", and in the model at %" PRId64,
            gamertag, it->key, it->earned_ticks, earned);
    require(it->score == trophy->score &&
                it->threshold == -divide_down(-trophy->threshold, BILLION),
            "%s is not as this session's catalog has it", it->key);

    bool is_complete = it->earned;
    if (trophy->stat != NONE) {
        struct amount amount = expected_stat(game, person, trophy->stat);
        require(it->stat_value == as_decimal(amount_number(amount)).whole,
                "%s of %s shows %" PRId64 ", and the model %s", it->key, gamertag, it->stat_value,
                BILLIONTHS_TEXT(amount_number(amount)));
        is_complete |= amount_meets(amount, trophy->threshold);
    }
    require(it->progress >= 0 && it->progress <= 1 && (it->progress >= 1) == is_complete,
            "%s of %s has a progress of %g", it->key, gamertag, it->progress);
}

static bool is_shown(const struct game *game, uint32_t person, uint32_t key)
{
    if (game->title->has_catalog) return game->title->trophies[key].is_listed;
    return is_earned(&game->view.holdings[person][key]);
}

static uint32_t count_earned_before(const struct holding *holdings, uint32_t key)
{
    uint32_t earlier = 0;
    for (uint32_t other = 0; other < world.model.cast->keys.all.count; other++)
        earlier += is_earned(&holdings[other]) && holdings[other].fact < holdings[key].fact;
    return earlier;
}

static void check_achievements(struct game *game, playlog_gamer gamer, uint32_t person)
{
    playlog_achievements *list = NULL;
    require_result("playlog_get_achievements", playlog_get_achievements(game->client, gamer, &list),
                   PLAYLOG_OK);
    uint32_t shown = 0;
    for (uint32_t key = 0; key < world.model.cast->keys.all.count; key++) {
        if (!is_shown(game, person, key)) continue;
        uint32_t place = game->title->has_catalog
                             ? shown
                             : count_earned_before(game->view.holdings[person], key);
        require(place < list->count, "the list of %s lacks %s", gamertags[person], key_name(key));
        check_achievement(game, person, key, list->items[place]);
        shown++;
    }
    require(list->count == shown, "%s has %" PRIu32 " achievements, and in the model %" PRIu32,
            gamertags[person], list->count, shown);
    playlog_free(list);
}

static void check_profile(struct game *game, playlog_gamer gamer, uint32_t person)
{
    playlog_profile expected = {0};
    for (uint32_t key = 0; key < world.model.cast->keys.all.count; key++) {
        if (!is_earned(&game->view.holdings[person][key])) continue;
        expected.titles_played = 1;
        expected.total_achievements += is_shown(game, person, key);
        expected.gamer_score += game->title->trophies[key].score;
    }
    playlog_profile *profile = NULL;
    require_result("playlog_get_profile", playlog_get_profile(game->client, gamer, &profile),
                   PLAYLOG_OK);
    require(profile->gamer_score == expected.gamer_score &&
                profile->total_achievements == expected.total_achievements &&
                profile->titles_played == expected.titles_played,
            "the totals of %s differ from their achievements", gamertags[person]);
    playlog_free(profile);
}

void check_gamer(struct game *game, playlog_gamer gamer)
{
    count(COUNT_READS);
    const struct sitting *sitting = game_sitting(game, gamer);
    if (sitting) check_info(game, gamer, sitting);
    if (sitting && sitting->is_signed_in) {
        check_stats(game, gamer, sitting->person);
        check_achievements(game, gamer, sitting->person);
        check_profile(game, gamer, sitting->person);
        return;
    }
    playlog_achievements *list = NULL;
    require_result("playlog_get_achievements", playlog_get_achievements(game->client, gamer, &list),
                   gamer_refusal(game, gamer));
}
