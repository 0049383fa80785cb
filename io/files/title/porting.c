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

/* Returns a member of the rule that the entry leaves out, and whose default differs in a port. */
static const char *unstated_member(const struct title_entry *entry, enum board_direction direction)
{
    if (direction != BOARD_DESCENDING && !json_member(entry->object, "direction"))
        return "direction";
    return json_member(entry->object, "keep") ? NULL : "keep";
}

void porting_set_defaults(const struct title_entry *entry, struct board_definition_event *board)
{
    for (size_t i = 0; i < COUNT_OF(standard_boards); i++) {
        if (!span_equal(board->key, span_of(standard_boards[i].key))) continue;
        const char *unstated = unstated_member(entry, standard_boards[i].direction);
        if (entry->files->is_xna_port) {
            board->direction = standard_boards[i].direction;
            board->keep = KEEP_BEST;
        } else if (unstated) {
            /* The game may open as a port with no such file, and then ranks by another rule. */
            entry_object(entry,
                         "XNA's standard board \"%s\" has no \"%s\"; state it, or for XNA's rule "
                         "add GamerServices/Porting.json, which may be just {}",
                         standard_boards[i].key, unstated);
        }
    }
}

playlog_result porting_add_boards(struct title_files *files, playlog_error *error)
{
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
    files->is_xna_port = true;
    return PLAYLOG_OK;
}
