/* Expands the two lists of operations into the server's dispatch table. */
#include "events/avatar.h"
#include "service/rules/accounts/sign_ins.h"
#include "service/rules/matches/matches.h"
#include "service/rules/progress/progress.h"

#define ARGUMENT_WORD(name) #name,
const struct vocabulary argument_words = VOCABULARY(
    "unlisted", PROTOCOL_ARGUMENT_NAMES(ARGUMENT_WORD) OPERATOR_ARGUMENT_NAMES(ARGUMENT_WORD));

/* clang-format off */
#define ARG(argument, ...) {.name = ARG_##argument, __VA_ARGS__}
#define NO_ARGS {.kind = KIND_NONE}
#define WORDS(...) &(const struct vocabulary)VOCABULARY(__VA_ARGS__)
#define RANGE(of_kind, low, high) .kind = (of_kind), .min = (low), .max = (high)

/* These are the kinds that an ARG can have. `enum parameter_kind` describes them. */
#define BOOL                    .kind = KIND_BOOL
#define INT(low, high)          RANGE(KIND_INT, low, high)
#define INT32                   INT(INT32_MIN, INT32_MAX)
#define WORD_OF(vocabulary)     .kind = KIND_WORD, .words = &(vocabulary)
#define WORD(...)               .kind = KIND_WORD, .words = WORDS(__VA_ARGS__)
#define ANY_WORD(...)           .kind = KIND_ANY_WORD, .words = WORDS(__VA_ARGS__)
#define IDENTIFIER              .kind = KIND_IDENTIFIER
#define TEXT(low, high)         RANGE(KIND_TEXT, low, high)
#define PRIVATE_TEXT(low, high) RANGE(KIND_PRIVATE, low, high)
#define HEX(digits)             RANGE(KIND_HEX, digits, digits)
#define ID                      HEX(PROTOCOL_ID_DIGITS)
#define HASH                    HEX(PROTOCOL_HASH_DIGITS)
#define ANY_ID                  .kind = KIND_ANY_ID
#define SECRET                  .kind = KIND_SECRET
#define GAMERTAG                .kind = KIND_GAMERTAG
#define USERNAME                RANGE(KIND_USERNAME, 0, PROTOCOL_IDENTIFIER_SIZE_MAX)
#define NEW_GAMERTAG            .kind = KIND_NEW_GAMERTAG
#define MACHINE_KEY             .kind = KIND_MACHINE_KEY
#define CODE                    .kind = KIND_CODE
#define ID_TOKEN                .kind = KIND_ID_TOKEN
#define NAME_OF_RULE            ARG(name, PRIVATE_TEXT(1, PROTOCOL_IDENTIFIER_SIZE_MAX))
#define DISPLAY_NAME            .kind = KIND_DISPLAY_NAME
#define TITLE_VERSION           .kind = KIND_VERSION
#define GAME_DEFAULTS           .kind = KIND_DEFAULTS
#define ARBITRATION             .kind = KIND_ARBITRATION
#define IDENTITY                .kind = KIND_IDENTITY
#define TICKS                   INT(0, PLAYLOG_TICKS_MAX)
#define FACT_RUNS               .kind = KIND_FACT_RUNS
#define LIST(item, low, high)   RANGE(KIND_LIST, low, high), .item_kind = (item)
#define PARTICIPANTS            LIST(ITEM_TOKEN, 1, PROTOCOL_PARTICIPANTS_MAX)
#define PROPERTIES                                                                                 \
    LIST(ITEM_PROPERTY, PROTOCOL_MATCH_PROPERTIES, PROTOCOL_MATCH_PROPERTIES)
#define SEED                    .kind = KIND_SEED
#define COLUMN_TYPES            .kind = KIND_COLUMN_TYPES
#define PARTS                   .kind = KIND_PARTS
#define BYTES                   .kind = KIND_BYTES
#define BASE64(high)            RANGE(KIND_BASE64, 1, high)

/* These are the options that an ARG can have. `struct parameter` describes them. */
#define OPTIONAL                .is_optional = true
#define CHECKED_BY_HANDLER      .is_checked_by_handler = true
#define LIMITED                 .is_limited = true
#define NEW_NAME                .is_new_name = true
#define REQUIRES(condition)     .guard = require_##condition

#define WIRE_ROW(id, name, capability, access, flags, topic, ...) \
    {name, access, flags, handle_##id, (const struct operation_parameter[]){__VA_ARGS__, NO_ARGS}},
#define OPERATOR_ROW(id, name, flags, ...) \
    WIRE_ROW(id, name, none, FOR_OPERATORS, flags, NO_TOPIC, __VA_ARGS__)
/* clang-format on */

static const struct server_operation wire_operations[] = {PROTOCOL_OPERATIONS(WIRE_ROW)};
static const struct server_operation operator_operations[] = {OPERATOR_OPERATIONS(OPERATOR_ROW)};

const struct server_operation *operation_named(struct span name)
{
    enum operation_id id = protocol_operation_named(name);
    if (id != OP_COUNT) return &wire_operations[id];
    for (size_t i = 0; i < COUNT_OF(operator_operations); i++) {
        if (span_equal(span_of(operator_operations[i].name), name)) return &operator_operations[i];
    }
    return NULL;
}
