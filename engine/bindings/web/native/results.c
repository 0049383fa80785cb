#include "engine/bindings/web/native/results.h"

#include "io/json/column_json.h"

#include <inttypes.h>
#include <stdio.h>

void js_put_int64(struct json_writer *json, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    (void)snprintf(digits, sizeof digits, "%" PRId64, value);
    json_put_text(json, digits);
}

/* Writes the milliseconds of a Date, or null for a time of 0. */
static void put_time(struct json_writer *json, playlog_ticks time)
{
    if (time == 0)
        json_put_null(json);
    else
        json_put_int(json, (time - PLAYLOG_TICKS_UNIX_EPOCH) / (PLAYLOG_TICKS_PER_SECOND / 1000));
}

void js_put_achievements(struct json_writer *json, const playlog_achievements *achievements)
{
    json_begin_array(json);
    for (uint32_t i = 0; i < achievements->count; i++) {
        const playlog_achievement *it = achievements->items[i];
        json_begin_object(json);
        json_put_text(json_key(json, "key"), it->key);
        json_put_text(json_key(json, "name"), it->name);
        json_put_text(json_key(json, "description"), it->description);
        json_put_text(json_key(json, "howToEarn"), it->how_to_earn);
        json_put_text(json_key(json, "picture"), it->picture);
        json_put_uint(json_key(json, "score"), it->score);
        json_put_bool(json_key(json, "displayBeforeEarned"), it->display_before_earned);
        json_put_bool(json_key(json, "earned"), it->earned);
        put_time(json_key(json, "earnedAt"), it->earned_ticks);
        json_put_text(json_key(json, "stat"), it->stat);
        json_put_double(json_key(json, "threshold"), it->real_threshold);
        json_put_double(json_key(json, "statValue"), it->real_stat_value);
        json_put_double(json_key(json, "progress"), it->progress);
        json_end_object(json);
    }
    json_end_array(json);
}

void js_put_answer(struct json_writer *json, const playlog_answer *answer)
{
    json_begin_object(json);
    json_put_bool(json_key(json, "cancelled"), answer->cancelled);
    json_put_int(json_key(json, "button"), answer->button);
    json_put_text(json_key(json, "text"), answer->text);
    json_end_object(json);
}

void js_put_gamer(struct json_writer *json, const playlog_gamer_info *gamer)
{
    json_begin_object(json);
    json_put_text(json_key(json, "gamertag"), gamer->gamertag);
    json_put_text(json_key(json, "displayName"), gamer->display_name);
    json_put_int(json_key(json, "player"), gamer->player);
    json_put_bool(json_key(json, "isSignedIn"), gamer->is_signed_in);
    json_put_text(json_key(json, "presenceText"), gamer->presence_text);
    json_end_object(json);
}

void js_put_info(struct json_writer *json, const playlog_info *info)
{
    json_begin_object(json);
    json_put_text(json_key(json, "version"), playlog_version());
    json_put_text(json_key(json, "session"), info->session);
    json_put_bool(json_key(json, "hasCatalog"), info->has_catalog);
    json_put_bool(json_key(json, "isSaving"), info->is_saving);
    json_end_object(json);
}

void js_put_notice(struct json_writer *json, const playlog_notice *notice)
{
    json_begin_object(json);
    json_put_uint(json_key(json, "gamer"), notice->gamer);
    json_put_text(json_key(json, "gamertag"), notice->gamertag);
    json_put_text(json_key(json, "key"), notice->key);
    json_put_uint(json_key(json, "source"), notice->source);
    json_put_text(json_key(json, "code"), playlog_result_name(notice->result));
    json_put_text(json_key(json, "message"), notice->message);
    json_end_object(json);
}

static void put_column(struct json_writer *json, const playlog_column *column)
{
    json_begin_object(json);
    json_put_text(json_key(json, "name"), column->name);
    json_put_uint(json_key(json, "type"), column->type);
    js_put_int64(json_key(json, "integer"), column->integer);
    json_put_column_value(json_key(json, "value"), column);
    json_end_object(json);
}

static void put_entry(struct json_writer *json, const playlog_entry *entry)
{
    json_begin_object(json);
    json_put_uint(json_key(json, "rank"), entry->rank);
    json_put_text(json_key(json, "gamertag"), entry->gamertag);
    json_put_text(json_key(json, "displayName"), entry->display_name);
    js_put_int64(json_key(json, "rating"), entry->rating);
    json_put_text(json_key(json, "ratingText"), entry->rating_text);
    json_begin_array(json_key(json, "columns"));
    for (uint32_t i = 0; i < entry->column_count; i++)
        put_column(json, &entry->columns[i]);
    json_end_array(json);
    json_end_object(json);
}

void js_put_page(struct json_writer *json, const playlog_page *page)
{
    json_begin_object(json);
    json_put_text(json_key(json, "title"), page->title);
    json_put_uint(json_key(json, "total"), page->total);
    json_put_uint(json_key(json, "start"), page->start);
    put_time(json_key(json, "seasonStart"), page->season_start);
    put_time(json_key(json, "seasonEnd"), page->season_end);
    json_begin_array(json_key(json, "entries"));
    for (uint32_t i = 0; i < page->count; i++)
        put_entry(json, page->entries[i]);
    json_end_array(json);
    json_end_object(json);
}

void js_put_profile(struct json_writer *json, const playlog_profile *profile)
{
    json_begin_object(json);
    json_put_uint(json_key(json, "gamerScore"), profile->gamer_score);
    json_put_uint(json_key(json, "totalAchievements"), profile->total_achievements);
    json_end_object(json);
}
