/* Reads Porting.json, and gives a port from XNA the boards that XNA had built in. */
#include "io/files/title/entry.h"

#include <inttypes.h>

#define SWITCH "signedInToLive"

static const struct {
    const char *key;
    enum board_direction direction;
} standard_boards[] = {
    {"BestScoreLifeTime", BOARD_DESCENDING},
    {"BestScoreRecent", BOARD_DESCENDING},
    {"BestTimeLifeTime", BOARD_ASCENDING},
    {"BestTimeRecent", BOARD_ASCENDING},
};

static bool is_declared(const struct encoder *boards, struct span key)
{
    struct decoder decoder = decoder_of(buffer_span(&boards->bytes));
    for (struct event part; decoder_next(&decoder, &part);) {
        if (part.type == EVENT_board_definition && span_equal(part.board_definition.key, key))
            return true;
        if (part.type == EVENT_former_key && span_equal(part.former_key.former, key)) return true;
    }
    return false;
}

playlog_result title_make_xna_port(struct title_files *files, playlog_error *error)
{
    files->is_xna_port = true;
    for (size_t i = 0; i < COUNT_OF(standard_boards); i++) {
        struct event part = {.type = EVENT_board_definition};
        part.board_definition = (struct board_definition_event){
            .key = span_of(standard_boards[i].key),
            .direction = standard_boards[i].direction,
            .keep = KEEP_BEST,
            .minimum = INT64_MIN,
            .maximum = INT64_MAX,
        };
        if (is_declared(&files->boards, part.board_definition.key)) continue;
        if (!encoder_put(&files->boards, &part)) return fail_no_memory(error);
    }
    return PLAYLOG_OK;
}

playlog_result porting_read(const char *path, const struct json *root, struct title_files *files,
                            playlog_error *error)
{
    if (!json_is(root, JSON_OBJECT))
        return fail(error, PLAYLOG_INVALID_TITLE,
                    "%s, line %" PRIu32 ": the top level must be an object, such as {\"" SWITCH
                    "\": true}",
                    path, json_source_line(root));
    for (const struct json *member = json_first(root); member; member = json_next(member)) {
        if (!span_equal(json_name(member), span_of(SWITCH)))
            return fail(error, PLAYLOG_INVALID_TITLE,
                        "%s, line %" PRIu32 ": %s is not a known member; use \"" SWITCH "\"", path,
                        json_source_line(member), json_quote(json_name(member)).text);
        if (!json_get_bool(member, &files->profiles_seem_online))
            return fail(error, PLAYLOG_INVALID_TITLE,
                        "%s, line %" PRIu32 ": \"" SWITCH "\" must be true or false", path,
                        json_source_line(member));
    }
    return title_make_xna_port(files, error);
}
