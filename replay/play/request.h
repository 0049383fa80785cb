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
    OP_SIGN_UP,
    OP_GET_ACCOUNT,
    OP_END_SIGN_IN,
    OP_SET_GAMERTAG,
    OP_SET_LOGIN,
    OP_LINK_TOKEN,
    OP_MAKE_LINK_CODE,
    OP_MAKE_RECOVERY_CODES,
    OP_EXPORT_ACCOUNT,
    OP_DELETE_ACCOUNT,
    /* These are a signIn that has a username, a code and a token. */
    OP_SIGN_IN_ACCOUNT,
    OP_SIGN_IN_WITH_CODE,
    OP_SIGN_IN_WITH_TOKEN,
};

/* A member that the line does not give has its default. Texts are borrowed from the document. */
struct run_request {
    enum request_op op;
    const char *gamertag;
    const char *subject; /* a key, a stat's name, a username, a code, a token or the like */
    const char *password;
    const char *new_password;
    int32_t player;
    int32_t mode;  /* of the board, or of presence */
    int64_t value; /* the rating, or the value of presence */
    playlog_stat_kind kind;
    struct weighted stat_value;
};

/* Returns whether the op signs someone in. The gamertag of any other is that of one who has. */
static inline bool op_signs_in(enum request_op op)
{
    return op == OP_SIGN_IN || op == OP_SIGN_UP || op >= OP_SIGN_IN_ACCOUNT;
}

/* Checks a parsed line, and fills in the request and a rating's columns. */
playlog_result request_from_json(const struct json *line, struct run_request *request,
                                 struct column_list *columns, playlog_error *error);

#endif
