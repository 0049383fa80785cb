/* Compares a title with the limits of CNA's own server, which are narrower than playlogd's. */
#include "events/protocol.h"
#include "io/files/characters.h"
#include "io/files/title/check.h"
#include "io/json/writer.h"
#include "io/picture/picture.h"

enum {
    CNA_BOARDS_MAX = 128
};

/* This is the most that an item of `achievements.list` has beside its strings. */
#define ITEM_FRAME                                                                           \
    "{'key':,'name':,'description':,'howToEarn':,'score':1000,'display':false,'picture':''," \
    "'earnedTicks':639000000000000000},"

static size_t size_in_list(const struct achievement_definition_event *it)
{
    struct buffer strings = {0};
    const struct span texts[] = {it->key, it->name, it->description, it->how_to_earn};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct json_writer json = json_writer_of(&strings, JSON_COMPACT);
        json_put_string(&json, texts[i]);
    }
    size_t size = strings.size + strlen(ITEM_FRAME);
    buffer_free(&strings);
    return it->picture.size > 0 ? size + PROTOCOL_HASH_DIGITS : size;
}

/* A picture that cannot be read is a fault, and is reported as that. */
static bool is_picture_refused(const char *directory, struct span picture)
{
    struct buffer file = {0};
    playlog_error ignored;
    bool is_refused = title_read_picture(directory, picture, &file, &ignored) == PLAYLOG_OK &&
                      !is_servable_png(buffer_span(&file));
    buffer_free(&file);
    return is_refused;
}

static void compare_achievement(const char *directory,
                                const struct achievement_definition_event *it,
                                struct remarks *refusals)
{
    if (!is_identifier(it->key))
        remarks_add(refusals, it->key, "an achievement's key that is not " IDENTIFIER_RULE);
    if (it->name.size > PROTOCOL_NAME_SIZE_MAX)
        remarks_add(refusals, it->key, "a name of over %d bytes", PROTOCOL_NAME_SIZE_MAX);
    if (it->description.size > PROTOCOL_DESCRIPTION_SIZE_MAX ||
        it->how_to_earn.size > PROTOCOL_DESCRIPTION_SIZE_MAX)
        remarks_add(refusals, it->key, "a description or howToEarn of over %d bytes",
                    PROTOCOL_DESCRIPTION_SIZE_MAX);
    if (is_picture_refused(directory, it->picture))
        remarks_add(refusals, it->key,
                    "a picture that is not a PNG of up to %d pixels a side and %d KiB",
                    PROTOCOL_PNG_SIDE_MAX, PROTOCOL_PNG_SIZE_MAX >> 10);
}

static void compare_catalog(const char *directory, struct span catalog, struct remarks *refusals)
{
    uint32_t count = 0;
    size_t list_size = strlen("{'achievements':[]}");
    struct decoder decoder = decoder_of(catalog);
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type != EVENT_achievement_definition) continue;
        const struct achievement_definition_event *it = &part.achievement_definition;
        compare_achievement(directory, it, refusals);
        list_size += size_in_list(it);
        if (++count > PROTOCOL_ACHIEVEMENTS_MAX)
            remarks_add(refusals, it->key, "a list of more than %d achievements",
                        PROTOCOL_ACHIEVEMENTS_MAX);
        else if (list_size > PROTOCOL_RESULT_SIZE_MAX)
            remarks_add(refusals, it->key, "a list of achievements that takes over %d bytes",
                        PROTOCOL_RESULT_SIZE_MAX);
    }
}

static void compare_boards(struct span boards, struct remarks *refusals)
{
    uint32_t count = 0;
    struct decoder decoder = decoder_of(boards);
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type == EVENT_board_proof)
            remarks_add(refusals, part.board_proof.key, "a board that asks for proof");
        if (part.type != EVENT_board_definition) continue;
        const struct board_definition_event *it = &part.board_definition;
        if (!is_identifier(it->key))
            remarks_add(refusals, it->key, "a board's key that is not " IDENTIFIER_RULE);
        if (it->keep == KEEP_SUM || it->season != SEASON_NONE)
            remarks_add(refusals, it->key, "a board that keeps a sum or has seasons");
        if (++count > CNA_BOARDS_MAX)
            remarks_add(refusals, it->key, "more than %d boards", CNA_BOARDS_MAX);
    }
}

void title_find_cna_refusals(const char *directory, const struct title_files *files,
                             struct remarks *refusals)
{
    compare_catalog(directory, buffer_span(&files->catalog.bytes), refusals);
    compare_boards(buffer_span(&files->boards.bytes), refusals);
}
