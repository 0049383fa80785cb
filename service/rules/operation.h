/* How an operation is declared. Each family's file ends in a table of these. */
#ifndef SERVICE_RULES_OPERATION_H
#define SERVICE_RULES_OPERATION_H

#include "events/protocol.h"
#include "service/rules/arguments.h"

/* What a parameter takes, and what its argument then holds. A list's number is its length. */
enum parameter_kind {
    KIND_NONE,
    KIND_BOOL,
    KIND_INT,
    KIND_WORD,     /* -> the number of one of `words` */
    KIND_ANY_WORD, /* -> the same, or -1 for any other short string */
    KIND_IDENT,
    KIND_TEXT,         /* of `min` to `max` bytes */
    KIND_HEX,          /* of `min` to `max` lower-case digits */
    KIND_ANY_ID,       /* any short string -> itself if it is an id, else nothing */
    KIND_VERSION,      /* or empty */
    KIND_PRIVATE,      /* as KIND_TEXT -> 1 unless empty; the text can only become a note */
    KIND_SECRET,       /* a token or ticket -> its hash, if it is well formed */
    KIND_TAG,          /* -> the gamer; 0 if there is none, -1 if it is empty */
    KIND_USERNAME,     /* -> the same; the text is private */
    KIND_TAGS,         /* -> a list of those */
    KIND_TOKENS,       /* -> a list of their families */
    KIND_INTS,         /* -> a list */
    KIND_IDS,          /* -> a list of texts */
    KIND_PROPERTIES,   /* -> a list, in which a null has a fault */
    KIND_DEFAULTS,     /* -> its JSON */
    KIND_ARBITRATION,  /* -> the match as its text, the revision as its number */
    KIND_ENTRIES,      /* -> a list of entries, and the digest of its JSON */
    KIND_SEED,         /* all of the arguments -> a list of one entry */
    KIND_COLUMN_TYPES, /* -> a list of one entry, which has only those columns */
    KIND_PARTS,        /* -> a list that a program has put together */
    KIND_BYTES,        /* -> the size of private bytes that a program has given */
};

enum parameter_flag {
    OPTIONAL = 1 << 0,
    CHECKED_LATER = 1 << 1, /* by the handler, where the order of refusals asks for that */
    OVER_IS_LIMIT = 1 << 2, /* One that is too long, or no list, gives LIMIT_EXCEEDED. */
    MUST_BE_IDENT = 1 << 3,
};

struct parameter {
    enum argument_name name;
    enum parameter_kind kind;
    uint32_t flags;
    int64_t min;
    int64_t max;
    const struct vocabulary *words;
};

enum {
    ID_DIGITS = 32,
    MESSAGE_SIZE_MAX = 65536,
    HASH_DIGITS = 64,
    TAG_SIZE_MAX = 32,
    PARAMETERS_MAX = 8,
    PARTICIPANTS_MAX = 4,
    MATCH_PROPERTIES = 8,
};

/* clang-format off */
#define ACCEPTS(name, kind, ...) {ARG_##name, KIND_##kind, __VA_ARGS__}
#define PLAIN(name, kind) ACCEPTS(name, kind, .flags = 0)
#define MAYBE(name, kind) ACCEPTS(name, kind, .flags = OPTIONAL)
#define NUMBER(name, low, high) ACCEPTS(name, INT, .min = (low), .max = (high))
#define STRING(name, bytes) ACCEPTS(name, TEXT, .max = (bytes))
#define ONE_OF(name, vocabulary) ACCEPTS(name, WORD, .words = &(vocabulary))
#define ID(name) ACCEPTS(name, HEX, .min = ID_DIGITS, .max = ID_DIGITS)
#define HASH(name) ACCEPTS(name, HEX, .min = HASH_DIGITS, .max = HASH_DIGITS)
#define MODE NUMBER(mode, INT32_MIN, INT32_MAX)
#define GAMERTAG PLAIN(gamertag, TAG)
#define PARTICIPANTS ACCEPTS(participants, TOKENS, .min = 1, .max = PARTICIPANTS_MAX)
#define NO_PARAMETERS {{ARG_unlisted, KIND_NONE, .flags = 0}}
/* clang-format on */

struct call;

/* It checks all that could refuse the call before it changes anything. */
typedef enum wire_code handler(struct call *call);

struct operation {
    const char *name;
    enum access access;
    uint32_t flags;
    handler *admit; /* Runs before the arguments are checked. May be NULL. */
    handler *handle;
    struct parameter parameters[PARAMETERS_MAX + 1];
};

/* NULL if there is none. */
const struct operation *operation_named(struct span name);

/* For a family's file: an empty name ends its table. */
#define END_OF_FAMILY                                  \
    {                                                  \
        NULL, FOR_ANYONE, 0, NULL, NULL, NO_PARAMETERS \
    }

#endif
