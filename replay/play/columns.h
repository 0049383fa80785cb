/* A rating's columns, as a line of `run` or the options of `rate` give them. */
#ifndef REPLAY_PLAY_COLUMNS_H
#define REPLAY_PLAY_COLUMNS_H

#include "io/json/column_json.h"
#include "replay/cli/options.h"

struct column_list {
    uint32_t count;
    playlog_column items[PLAYLOG_COLUMNS_MAX];
    struct stream_bytes streams[PLAYLOG_COLUMNS_MAX];
};

/* Reads {NAME: {"type": TYPE, "value": VALUE}}. The list borrows from the object's document. */
playlog_result columns_from_json(const struct json *object, struct column_list *list,
                                 playlog_error *error);

/* Reads texts like NAME[:TYPE]=VALUE. The list borrows from `document`; always free that. */
playlog_result columns_from_texts(const struct repeated_text *texts, struct json_document *document,
                                  struct column_list *list, playlog_error *error);

#endif
