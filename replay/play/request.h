/* One line of `playlog run`, checked and typed. */
#ifndef REPLAY_PLAY_REQUEST_H
#define REPLAY_PLAY_REQUEST_H

#include "replay/play/columns.h"

enum request_op {
    OP_SIGN_IN,
    OP_SIGN_OUT,
    OP_AWARD,
    OP_RATE,
    OP_STAT,
    OP_PRESENCE,
    OP_FLUSH,
    OP_SIGN_IN_ACCOUNT, /* a signIn that has a username */
};

/* A member that the line does not give has its default. Texts are borrowed from the document. */
struct run_request {
    enum request_op op;
    const char *gamertag;
    const char *subject; /* the key of an achievement or board, a stat's name, or the username */
    const char *password;
    int32_t player;
    int32_t mode;  /* of the board, or of presence */
    int64_t value; /* the rating, or the value of presence */
    playlog_stat_kind kind;
    struct weighted stat_value;
};

/* Checks a parsed line, and fills in the request and a rating's columns. */
playlog_result request_from_json(const struct json *line, struct run_request *request,
                                 struct column_list *columns, playlog_error *error);

#endif
