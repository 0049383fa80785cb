#include "fuzz/simulator/model/title.h"

#include "io/files/title.h"
#include "io/json/writer.h"

#include <stdlib.h>

const char *const gamertags[PEOPLE] = {"Ada", "Bo",  "Cy",  "Di Two", "Eli", "Fay",
                                       "Gus", "Hal", "Ivy", "Jo 9",   "Kit", "Lou"};

const struct ladder default_ladder = {BOARD_DESCENDING, KEEP_LATEST, SEASON_NONE, INT64_MIN,
                                      INT64_MAX};

uint32_t words_find(const struct words *words, struct span word)
{
    for (uint32_t i = 0; i < words->all.count; i++) {
        if (span_equal(span_of(words->all.items[i]), word)) return i;
    }
    return NONE;
}

static uint32_t words_add(struct words *words, struct span word)
{
    uint32_t found = words_find(words, word);
    if (found != NONE) return found;
    char *copy = must_allocate(word.size + 1, 1);
    memcpy(copy, word.data, word.size);
    must_append(&words->all, copy);
    return words->all.count - 1;
}

static void words_free(struct words *words)
{
    for (uint32_t i = 0; i < words->all.count; i++)
        free(words->all.items[i]);
    free(words->all.items);
}

void cast_invent(struct cast *cast)
{
    static const char *const keys[] = {"first", "First", "gold", "rich", "fast", "far", "k.7"};
    static const char *const stats[] = {"coins", "laps", "depth"};
    static const char *const boards[] = {"Score", "Best lap", "Pěšky"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        words_add(&cast->keys, span_of(keys[i]));
    for (size_t i = 0; i < COUNT_OF(stats); i++)
        words_add(&cast->stats, span_of(stats[i]));
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        words_add(&cast->boards, span_of(boards[i]));
}

void cast_free(struct cast *cast)
{
    words_free(&cast->keys);
    words_free(&cast->stats);
    words_free(&cast->boards);
}

bool ladder_equal(const struct ladder *a, const struct ladder *b)
{
    return a->direction == b->direction && a->keep == b->keep && a->season == b->season &&
           a->minimum == b->minimum && a->maximum == b->maximum;
}

static struct title *title_blank(const struct cast *cast)
{
    struct title *title = must_allocate(1, sizeof *title);
    title->trophies = must_allocate(cast->keys.all.count, sizeof *title->trophies);
    title->ladders = must_allocate(cast->boards.all.count, sizeof *title->ladders);
    for (uint32_t key = 0; key < cast->keys.all.count; key++)
        title->trophies[key].stat = NONE;
    for (uint32_t board = 0; board < cast->boards.all.count; board++)
        title->ladders[board] = default_ladder;
    return title;
}

void title_free(struct title *title)
{
    if (!title) return;
    free(title->trophies);
    free(title->ladders);
    free(title);
}

static struct trophy invent_trophy(const struct cast *cast, struct dice *dice)
{
    struct trophy trophy = {.stat = NONE};
    if (one_in(dice, 6)) return trophy;
    trophy.is_listed = true;
    trophy.score = roll_below(dice, 1001);
    if (one_in(dice, 2)) return trophy;
    trophy.stat = roll_below(dice, cast->stats.all.count);
    trophy.threshold = (billionths)roll_between(dice, -2, 12) * BILLION;
    if (one_in(dice, 4)) trophy.threshold += (billionths)roll_below(dice, 10) * (BILLION / 10);
    return trophy;
}

static struct ladder invent_ladder(struct dice *dice)
{
    struct ladder ladder = default_ladder;
    if (one_in(dice, 6)) return ladder;
    ladder.direction = (enum board_direction)roll_below(dice, direction_words.count);
    ladder.keep = (enum board_keep)roll_below(dice, keep_words.count);
    if (one_in(dice, 2)) ladder.season = (enum board_season)roll_below(dice, season_words.count);
    if (one_in(dice, 4)) ladder.minimum = roll_between(dice, -2, 2);
    if (one_in(dice, 4)) ladder.maximum = roll_between(dice, 2, 1000);
    return ladder;
}

struct title *title_invent(const struct cast *cast, const struct title *earlier, struct dice *dice)
{
    struct title *title = title_blank(cast);
    title->has_catalog = !one_in(dice, 5);
    for (uint32_t key = 0; title->has_catalog && key < cast->keys.all.count; key++) {
        bool stays = earlier && earlier->has_catalog && !one_in(dice, 4);
        title->trophies[key] = stays ? earlier->trophies[key] : invent_trophy(cast, dice);
    }
    for (uint32_t board = 0; board < cast->boards.all.count; board++) {
        bool stays = earlier && !one_in(dice, 3);
        title->ladders[board] = stays ? earlier->ladders[board] : invent_ladder(dice);
    }
    return title;
}

static void put_catalog(struct json_writer *json, const struct cast *cast,
                        const struct title *title)
{
    for (uint32_t key = 0; key < cast->keys.all.count; key++) {
        const struct trophy *trophy = &title->trophies[key];
        if (!trophy->is_listed) continue;
        json_begin_object(json);
        json_put_text(json_key(json, "key"), cast->keys.all.items[key]);
        json_put_uint(json_key(json, "score"), trophy->score);
        if (trophy->stat != NONE) {
            json_put_text(json_key(json, "stat"), cast->stats.all.items[trophy->stat]);
            json_put_decimal(json_key(json, "threshold"), as_decimal(trophy->threshold));
        }
        json_end_object(json);
    }
}

static void put_boards(struct json_writer *json, const struct cast *cast, const struct title *title)
{
    for (uint32_t board = 0; board < cast->boards.all.count; board++) {
        const struct ladder *ladder = &title->ladders[board];
        if (ladder_equal(ladder, &default_ladder)) continue;
        json_begin_object(json);
        json_put_text(json_key(json, "key"), cast->boards.all.items[board]);
        json_put_text(json_key(json, "direction"), direction_words.words[ladder->direction]);
        json_put_text(json_key(json, "keep"), keep_words.words[ladder->keep]);
        json_put_text(json_key(json, "season"), season_words.words[ladder->season]);
        json_put_int(json_key(json, "minimum"), ladder->minimum);
        json_put_int(json_key(json, "maximum"), ladder->maximum);
        json_end_object(json);
    }
}

typedef void entry_writer(struct json_writer *json, const struct cast *cast,
                          const struct title *title);

/* Removes the file if `put_entries` is NULL. */
static void write_list(const struct cast *cast, const struct title *title, const char *directory,
                       const char *name, entry_writer *put_entries)
{
    playlog_error error;
    struct path folder;
    struct path path;
    if (path_format(&folder, &error, "%s/GamerServices", directory) != PLAYLOG_OK ||
        path_format(&path, &error, "%s/%s", folder.text, name) != PLAYLOG_OK ||
        directory_create(folder.text, &error) != PLAYLOG_OK)
        give_up(error.message);
    file_remove(path.text);
    if (!put_entries) return;

    struct buffer text = {0};
    struct json_writer json = json_writer_of(&text, JSON_COMPACT);
    json_begin_array(&json);
    put_entries(&json, cast, title);
    json_end_array(&json);
    if (text.failed) give_up("out of memory");
    if (file_replace(path.text, buffer_span(&text), UNSYNCED, &error) != PLAYLOG_OK)
        give_up(error.message);
    buffer_free(&text);
}

void title_write(const struct cast *cast, const struct title *title, const char *directory)
{
    write_list(cast, title, directory, "Achievements.json",
               title->has_catalog ? put_catalog : NULL);
    write_list(cast, title, directory, "Leaderboards.json", put_boards);
}

/* Adds the names of a file's definitions to the cast, and their rules to `title`, if given. */
static void take_definitions(const struct encoder *file, struct cast *cast, struct title *title)
{
    struct decoder decoder = decoder_of(buffer_span(&file->bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type == EVENT_achievement_definition) {
            const struct achievement_definition_event *it = &part.achievement_definition;
            uint32_t key = words_add(&cast->keys, it->key);
            uint32_t stat = it->stat.size > 0 ? words_add(&cast->stats, it->stat) : NONE;
            if (title)
                title->trophies[key] =
                    (struct trophy){true, it->score, stat, billionths_of(it->threshold)};
        } else if (part.type == EVENT_board_definition) {
            const struct board_definition_event *it = &part.board_definition;
            uint32_t board = words_add(&cast->boards, it->key);
            struct ladder ladder = {(enum board_direction)it->direction, (enum board_keep)it->keep,
                                    (enum board_season)it->season, it->minimum, it->maximum};
            if (title) title->ladders[board] = ladder;
        }
    }
}

struct title *title_load(const char *directory, struct cast *cast)
{
    struct title_files files = {0};
    playlog_error error;
    if (title_read(directory, &files, &error) != PLAYLOG_OK) give_up(error.message);
    if (!files.has_catalog && files.boards.count == 0)
        give_up("the title has no GamerServices/Achievements.json, and declares no board");

    /* The names come first, as they set the sizes of the title's arrays. */
    take_definitions(&files.catalog, cast, NULL);
    take_definitions(&files.boards, cast, NULL);
    words_add(&cast->keys, span_of("undeclared"));
    words_add(&cast->stats, span_of("undeclared"));
    words_add(&cast->boards, span_of("undeclared"));

    struct title *title = title_blank(cast);
    title->has_catalog = files.has_catalog;
    take_definitions(&files.catalog, cast, title);
    take_definitions(&files.boards, cast, title);
    title_files_free(&files);
    return title;
}
