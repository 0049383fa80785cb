/* The operations that a server has: those of events/protocol.h, and those of its operator. */
#ifndef SERVICE_RULES_OPERATION_H
#define SERVICE_RULES_OPERATION_H

#include "events/protocol.h"

#define UNIX_SECONDS_MAX ((PLAYLOG_TICKS_MAX - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND)

/* clang-format off */
/* OPERATION(id, name, flags, parameters...) is as in events/protocol.h. No client has these. */
#define OPERATOR_OPERATIONS(OPERATION)                                                             \
    /* Titles */                                                                                   \
    OPERATION(admin_title, "admin.title", WRITES, ARG(id, IDENTIFIER), ARG(name, TEXT(1, 128)))    \
    OPERATION(admin_title_minimum_version, "admin.title-minimum-version", WRITES,                  \
        ARG(version, TITLE_VERSION))                                                               \
    OPERATION(admin_provision, "admin.provision", WRITES | REVISED, ARG(definitions, PARTS))       \
    OPERATION(admin_achievement, "admin.achievement", WRITES, ARG(key, IDENTIFIER),                \
        ARG(name, TEXT(0, PROTOCOL_NAME_SIZE_MAX)),                                                \
        ARG(description, TEXT(0, PROTOCOL_DESCRIPTION_SIZE_MAX)),                                  \
        ARG(howToEarn, TEXT(0, PROTOCOL_DESCRIPTION_SIZE_MAX)), ARG(score, INT(0, 1000)),          \
        ARG(display, BOOL, OPTIONAL), ARG(picture, TEXT(0, PROTOCOL_HASH_DIGITS), OPTIONAL))       \
    OPERATION(admin_leaderboard, "admin.leaderboard", WRITES, ARG(key, IDENTIFIER),                \
        ARG(mode, INT32), ARG(ascending, BOOL), ARG(aggregation, WORD("latest", "best")),          \
        ARG(arbitrated, BOOL), ARG(columns, COLUMN_TYPES))                                         \
    OPERATION(admin_bounds, "admin.bounds", WRITES | REVISED, ARG(key, TEXT(1, PLAYLOG_KEY_MAX)),  \
        ARG(minimum, INT(INT64_MIN, INT64_MAX)), ARG(maximum, INT(INT64_MIN, INT64_MAX)))          \
    OPERATION(admin_proof_policy, "admin.proof-policy", WRITES, ARG(key, TEXT(1, PLAYLOG_KEY_MAX)), \
        ARG(policy, WORD("proven", "pending")))                                                    \
    OPERATION(admin_seed_leaderboard, "admin.seed-leaderboard", WRITES | REVISED,                  \
        ARG(entries, SEED))                                                                        \
    OPERATION(admin_asset, "admin.asset", WRITES, ARG(hash, HASH), ARG(mime, WORD_OF(mime_words)), \
        ARG(bytes, BYTES))                                                                         \
    OPERATION(admin_inspect_online, "admin.inspect-online", READ_ONLY, NO_ARGS)                    \
    OPERATION(admin_reset_online, "admin.reset-online", WRITES | REVISED, NO_ARGS)                 \
    OPERATION(admin_reset_earned, "admin.reset-earned", WRITES, NO_ARGS)                           \
    /* Accounts */                                                                                 \
    OPERATION(admin_user, "admin.user", WRITES, ARG(username, USERNAME, NEW_NAME),                 \
        ARG(gamertag, GAMERTAG, NEW_NAME), ARG(verifier, PRIVATE_TEXT(1, 256)),                    \
        ARG(id, ID, OPTIONAL))                                                                     \
    OPERATION(admin_password, "admin.password", WRITES | REVISED, ARG(username, USERNAME),         \
        ARG(verifier, PRIVATE_TEXT(1, 256)))                                                       \
    OPERATION(admin_privilege, "admin.privilege", WRITES, ARG(username, USERNAME),                 \
        ARG(name, WORD_OF(privilege_words)), ARG(value, WORD_OF(privilege_level_words)))           \
    OPERATION(admin_game_defaults, "admin.game-defaults", WRITES, ARG(username, USERNAME),         \
        ARG(gameDefaults, GAME_DEFAULTS))                                                          \
    OPERATION(admin_display_name, "admin.display-name", WRITES, ARG(username, USERNAME),           \
        ARG(displayName, DISPLAY_NAME))                                                            \
    OPERATION(admin_rename, "admin.rename", WRITES, ARG(username, USERNAME),                       \
        ARG(gamertag, GAMERTAG, NEW_NAME))                                                         \
    OPERATION(admin_picture, "admin.picture", WRITES, ARG(username, USERNAME), ARG(hash, HASH))    \
    OPERATION(admin_avatar, "admin.avatar", WRITES, ARG(username, USERNAME),                       \
        ARG(kind, WORD("set", "random", "clear")), ARG(value, WORD("female", "male"), OPTIONAL),   \
        ARG(description, HEX(DESCRIPTION_DIGITS), OPTIONAL))                                       \
    OPERATION(admin_avatar_catalog, "admin.avatar-catalog", WRITES, ARG(definitions, PARTS))       \
    OPERATION(admin_avatar_file, "admin.avatar-file", WRITES, ARG(hash, HASH),                     \
        ARG(mime, WORD_OF(mime_words)), ARG(bytes, BYTES))                                         \
    OPERATION(admin_revoke_user, "admin.revoke-user", WRITES | REVISED, ARG(username, USERNAME))   \
    OPERATION(admin_expire_access, "admin.expire-access", WRITES, ARG(username, USERNAME))         \
    OPERATION(admin_ban, "admin.ban", WRITES | REVISED, ARG(username, USERNAME),                   \
        ARG(boardsOnly, BOOL, OPTIONAL), ARG(until, INT(1, UNIX_SECONDS_MAX), OPTIONAL))           \
    OPERATION(admin_unban, "admin.unban", WRITES | REVISED, ARG(username, USERNAME))               \
    OPERATION(admin_grant, "admin.grant", WRITES, ARG(username, USERNAME),                         \
        ARG(key, TEXT(1, PLAYLOG_KEY_MAX)))                                                        \
    OPERATION(admin_reset_player, "admin.reset-player", WRITES, ARG(username, USERNAME))           \
    OPERATION(admin_import, "admin.import", WRITES, ARG(accounts, INT(1, INT32_MAX)))              \
    OPERATION(admin_close_report, "admin.close-report", WRITES, ARG(report, INT(1, INT64_MAX)))    \
    OPERATION(admin_inspect, "admin.inspect", READ_ONLY, NO_ARGS)                                  \
    /* Who may make an account, and under which names */                                           \
    OPERATION(admin_sign_up, "admin.sign-up", WRITES, ARG(policy, WORD("closed", "open")))         \
    OPERATION(admin_reserve_name, "admin.reserve-name", WRITES, NAME_OF_RULE)                      \
    OPERATION(admin_bar_name, "admin.bar-name", WRITES, NAME_OF_RULE)                              \
    OPERATION(admin_release_name, "admin.release-name", WRITES, NAME_OF_RULE)                      \
    OPERATION(admin_token_key, "admin.token-key", WRITES, ARG(issuer, TEXT(1, 256)),               \
        ARG(key, HASH))                                                                            \
    OPERATION(admin_token_key_remove, "admin.token-key-remove", WRITES, ARG(key, HASH))            \
    OPERATION(admin_sign_up_rules, "admin.sign-up-rules", READ_ONLY, NO_ARGS)                      \
    OPERATION(admin_recovery_code, "admin.recovery-code", WRITES | GIVES_SECRET,                   \
        ARG(username, USERNAME))                                                                   \
    /* The tool's corrections */                                                                   \
    OPERATION(admin_revoke, "admin.revoke", WRITES | REVISED, ARG(definitions, PARTS))             \
    OPERATION(admin_verdict, "admin.verdict", WRITES, ARG(definitions, PARTS),                     \
        ARG(size, INT(0, INT32_MAX), OPTIONAL))                                                    \
    OPERATION(admin_ghost_piece, "admin.ghost-piece", WRITES, ARG(definitions, PARTS),             \
        ARG(bytes, BYTES))                                                                         \
    OPERATION(admin_forget, "admin.forget", WRITES | REVISED, ARG(gamertag, GAMERTAG))             \
    OPERATION(admin_restore, "admin.restore", WRITES | COPIED, NO_ARGS)                            \
    /* The console */                                                                              \
    OPERATION(admin_operator, "admin.operator", WRITES, ARG(name, IDENTIFIER),                     \
        ARG(verifier, PRIVATE_TEXT(1, 256)), ARG(value, WORD("full", "read-only"), OPTIONAL))      \
    OPERATION(admin_operator_remove, "admin.operator-remove", WRITES, ARG(name, IDENTIFIER))       \
    OPERATION(admin_operators, "admin.operators", READ_ONLY, NO_ARGS)                              \
    OPERATION(admin_dismiss_finding, "admin.dismiss-finding", WRITES,                              \
        ARG(start, INT(1, INT64_MAX)), ARG(kind, IDENTIFIER))                                      \
    /* The requests that the server makes itself */                                                \
    OPERATION(server_lapse, "server.lapse", WRITES | REVISED, ARG(session, ID, REQUIRES(match)),   \
        ARG(machine, ANY_ID, OPTIONAL))                                                            \
    OPERATION(server_redeem, "server.redeem", WRITES, ARG(ticket, SECRET))                         \
    OPERATION(server_drop_upload, "server.drop-upload", WRITES, ARG(upload, ID))                   \
    OPERATION(server_end_ban, "server.end-ban", WRITES, ARG(gamertag, GAMERTAG))                   \
    OPERATION(server_settle, "server.settle", WRITES, NO_ARGS)                                     \
    OPERATION(server_jump, "server.jump", WRITES,                                                  \
        ARG(value, INT(-PLAYLOG_TICKS_MAX, PLAYLOG_TICKS_MAX)),                                    \
        ARG(start, INT(1, INT64_MAX), OPTIONAL), ARG(lastTicks, TICKS, OPTIONAL))                  \
    OPERATION(server_expire, "server.expire", WRITES, NO_ARGS)

/* These are the names that only the operations above use. */
#define OPERATOR_ARGUMENT_NAMES(NAME)                                                              \
    NAME(titleVersion)                                                                             \
    NAME(aggregation) NAME(arbitrated) NAME(ascending) NAME(boardsOnly) NAME(bytes) NAME(columns)  \
    NAME(issuer)                                                                                   \
    NAME(definitions) NAME(display) NAME(howToEarn) NAME(id) NAME(maximum)                         \
    NAME(accounts) NAME(operatorName) NAME(reason) NAME(report) NAME(until)                        \
    NAME(mime) NAME(minimum) NAME(name) NAME(picture) NAME(score) NAME(ticket) NAME(value)         \
    NAME(verifier) NAME(policy)
/* clang-format on */

#define DECLARE_ARGUMENT(name) ARG_##name,
enum argument_name {
    ARG_unlisted, /* It stands for any key that the operation does not take. */
    PROTOCOL_ARGUMENT_NAMES(DECLARE_ARGUMENT) OPERATOR_ARGUMENT_NAMES(DECLARE_ARGUMENT) ARG_COUNT
};

extern const struct vocabulary argument_words;

/* Each comment says what a parameter of the kind accepts, and what its argument then holds. */
enum parameter_kind {
    KIND_NONE, /* It ends an operation's parameters. */
    KIND_BOOL,
    KIND_INT,
    KIND_WORD,     /* One of `words` becomes its number. */
    KIND_ANY_WORD, /* As KIND_WORD, but any other short string becomes -1. */
    KIND_IDENTIFIER,
    KIND_TEXT,         /* A string has `min` to `max` bytes. */
    KIND_HEX,          /* A string has `min` to `max` lower-case digits. */
    KIND_ANY_ID,       /* An id is kept, and any other short string becomes empty. */
    KIND_VERSION,      /* A title's version may be empty. */
    KIND_PRIVATE,      /* A text becomes 1, or 0 if it is empty. Only a note can keep the text. */
    KIND_DISPLAY_NAME, /* As KIND_PRIVATE, for a display name or an empty text. */
    KIND_SECRET,       /* A token or ticket becomes its hash, or empty if it is malformed. */
    KIND_GAMERTAG,     /* A gamertag becomes the gamer: 0 if it is unknown, -1 if it is empty. */
    KIND_USERNAME,     /* As KIND_GAMERTAG. The text is private. */
    KIND_NEW_GAMERTAG, /* As KIND_GAMERTAG, for one that a player may choose. */
    KIND_MACHINE_KEY,  /* A key becomes its hash, and then the id of an account that it makes. */
    KIND_CODE,         /* A code becomes its hash, and its number of characters. */
    KIND_ID_TOKEN,     /* A valid token becomes a hash, and its subject's gamer or 0. */
    KIND_DEFAULTS,     /* Game defaults become their canonical JSON. */
    KIND_ARBITRATION,  /* The match becomes the text, and the revision the number. */
    KIND_IDENTITY,     /* A fact's session becomes the text, and its sequence the number. */
    KIND_FACT_RUNS,    /* They become a list of each `fact_run`, its facts and their entries. */
    KIND_LIST,         /* An array becomes its length, and its items follow the argument. */
    KIND_SEED,         /* The whole object of arguments becomes a list of one entry. */
    KIND_COLUMN_TYPES, /* {name: type} becomes a list of one entry that has those columns. */
    KIND_PARTS,        /* Events that a program has encoded become a list. */
    KIND_BYTES,        /* Private bytes that a program has given become their size. */
    KIND_BASE64,       /* A string of 1 to `max` private bytes, in base64, becomes their size. */
};

enum item_kind {
    ITEM_INT,
    ITEM_ID,
    ITEM_GAMERTAG, /* As KIND_GAMERTAG. */
    ITEM_TOKEN,    /* An access token becomes the number of its family. */
    ITEM_PROPERTY, /* A null becomes an item with a fault. */
    ITEM_ENTRY,    /* A row becomes an `entry` event. The list's text is a digest of its JSON. */
};

struct request_context;

/* A handler makes every check that could refuse the request before it records a fact. */
typedef enum wire_code handler(struct request_context *context);

#define DECLARE_HANDLER(id, ...) handler handle_##id;
PROTOCOL_OPERATIONS(DECLARE_HANDLER)
OPERATOR_OPERATIONS(DECLARE_HANDLER)

struct operation_parameter {
    enum argument_name name;
    enum parameter_kind kind;
    enum item_kind item_kind;
    int64_t min;
    int64_t max;
    const struct vocabulary *words;
    handler *guard; /* If set, it may refuse the request before the next parameter is checked. */
    bool is_optional;
    bool is_checked_by_handler; /* The protocol puts other refusals before this one's. */
    bool is_limited;            /* A list that is too long, or no list, gives LIMIT_EXCEEDED. */
    bool is_new_name;           /* The name must be an identifier. */
};

struct server_operation {
    const char *name;
    enum access access;
    uint32_t flags;
    handler *handle;
    const struct operation_parameter *parameters;
};

/* Returns the operation with this name, which may be an operator's, or NULL. */
const struct server_operation *operation_named(struct span name);

static inline bool operation_may_write(const struct server_operation *operation)
{
    return operation->flags & (RECORDED | WRITES);
}

/* Returns from the calling function unless `step` gives CODE_OK. */
#define REQUIRE(step)                             \
    do {                                          \
        enum wire_code required = (step);         \
        if (required != CODE_OK) return required; \
    } while (0)

/* Returns the name of a code on the wire, such as "NOT_FOUND". */
static inline const char *code_name(enum wire_code code)
{
    return wire_code_words.words[code];
}

#endif
