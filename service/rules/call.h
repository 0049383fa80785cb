/*
 * One request on its way through the rules. They read stored state and their arguments, and learn
 * all else by asking. The answers are recorded with the reply, so a replay needs no outside.
 */
#ifndef SERVICE_RULES_CALL_H
#define SERVICE_RULES_CALL_H

#include "io/json/writer.h"
#include "projections/service/service.h"
#include "service/rules/codes.h"
#include "service/rules/limits.h"
#include "service/rules/operation.h"

struct id {
    char digits[ID_DIGITS];
};

static inline struct span id_span(const struct id *id)
{
    return (struct span){id->digits, ID_DIGITS};
}

static inline struct id id_of(struct span digits)
{
    struct id id = {{0}};
    if (digits.size == ID_DIGITS) memcpy(id.digits, digits.data, ID_DIGITS);
    return id;
}

struct secret {
    char digits[HASH_DIGITS]; /* zeros in a replay */
    struct id hash;
};

enum question {
    ASK_LIMIT,        /* by its offset in struct rule_limits */
    ASK_ACTIVITY,     /* of a gamer, as ACTIVE_ bits */
    ASK_PASSWORD,     /* Does the password match the verifier in this note? */
    ASK_SAME_TEXT,    /* Is the private `text` the same as this note? */
    ASK_NEW_GAMER,    /* Gives the private `gamertag` the next id. */
    ASK_TITLE_GRANTS, /* how many are live */
    ASK_MACHINE_GRANTS,
};

enum activity {
    ACTIVE_ONLINE = 1 << 0,
    ACTIVE_WITH_VOICE = 1 << 1,
};

/* What the rules tell the outside. It changes no stored state. */
enum tiding {
    TELL_RENEW, /* the lease of this machine or match */
    TELL_VOICE, /* whether the caller has one */
};

enum {
    NOTE_SIZE_MAX = 48 << 10 /* A longer private text takes several notes. */
};

struct outside {
    /* Takes each event, which has been folded. False if it cannot. */
    bool (*record)(void *context, const struct event *event);

    /* A replay has none of these. */
    int64_t (*ask)(void *context, enum question question, uint64_t number, struct span id);
    void (*tell)(void *context, enum tiding tiding, uint64_t number, struct span id);
    void (*draw)(void *context, struct secret *secret);
    struct id (*keep_note)(void *context, uint64_t note, enum argument_name text, uint32_t piece);
    struct span (*read_note)(void *context, uint64_t note);
};

/* Memory that one call after another uses. Zero is empty. */
struct call_space {
    struct arguments arguments;
    struct encoder encoded_arguments;
    struct buffer sensed;
    struct buffer result;
    ARRAY(struct hint) hints;
};

void call_space_free(struct call_space *space);

/* Set the first group of members, and in a replay `recorded_senses`. */
struct call {
    struct state *state;
    struct call_space *space;
    const struct outside *outside;
    void *context;
    const struct operation *operation;
    struct request_event request; /* without its name and arguments */
    playlog_ticks time;

    struct reader recorded_senses;
    struct tables *tables;
    gamer_id caller;
    uint32_t title;
    int64_t now;
    struct json_writer json; /* for the members of the result */
    bool has_begun;          /* Its request has been recorded. */
    bool has_failed;         /* Memory ran out, and the state is no longer the fold of any log. */
};

/* Fills in the rest, and empties the space. */
void call_prepare(struct call *call);

/* Decides a prepared call that has its arguments, and folds and records all that it changes. */
enum wire_code call_run(struct call *call);

static inline int64_t unix_seconds(playlog_ticks time)
{
    return (time - PLAYLOG_TICKS_UNIX_EPOCH) / PLAYLOG_TICKS_PER_SECOND;
}

/* Arguments. One that was not given is zero. */

const struct argument_event *argument_of(const struct call *call, enum argument_name name);

#define IS_GIVEN(call, name) (arguments_find(&(call)->space->arguments, ARG_##name) != NULL)
#define FAULT_OF(call, name) ((enum wire_code)argument_of((call), ARG_##name)->fault)
#define NUMBER_OF(call, name) (argument_of((call), ARG_##name)->number)
#define COUNT_IN(call, name) ((uint32_t)NUMBER_OF(call, name))
#define TEXT_OF(call, name) (argument_of((call), ARG_##name)->text)
#define ITEMS_OF(call, name) \
    ((call)->space->arguments.parts.items + (call)->space->arguments.places[ARG_##name])

/* Facts. */

void call_record(struct call *call, struct event *event);

/* Takes a fact's whole body, or designators: PUT(call, block, .gamer = a, .other = b). */
#define PUT_BODY(call, type_name, body) \
    call_record((call), &(struct event){.type = EVENT_##type_name, .type_name = (body)})
#define PUT(call, type_name, ...) \
    call_record((call), &(struct event){.type = EVENT_##type_name, .type_name = {__VA_ARGS__}})

/* Records that a row is gone. Accepts NULL. */
void call_remove(struct call *call, enum table_id table, const void *row);
void call_remove_all(struct call *call, enum table_id table, struct walker rows);

#define REMOVE(call, type, row) call_remove((call), TABLE_##type, (row))
#define REMOVE_ALL(call, type, index, ...) \
    call_remove_all((call), TABLE_##type, SOME_ROWS((call)->tables, type, index, __VA_ARGS__))

/* A number that nothing else has: the position of the next fact. */
uint64_t call_next_number(struct call *call);

/* Keeps a piece of a private text as a note, and returns its number. */
uint64_t call_keep_note(struct call *call, enum argument_name text, uint32_t piece);
void call_drop_note(struct call *call, uint64_t note);

/* The outside. */

int64_t call_ask(struct call *call, enum question question, uint64_t number, struct span id);
void call_tell(struct call *call, enum tiding tiding, uint64_t number, struct span id);
struct secret call_draw_secret(struct call *call);
struct id call_draw_id(struct call *call);
void call_hint(struct call *call, gamer_id gamer, enum topic topic);

#define LIMIT_OF(call, member) \
    ((uint32_t)call_ask((call), ASK_LIMIT, offsetof(struct rule_limits, member), (struct span){0}))

/* The result. In a string, each of these marks and a number stand for text that is filled in last.
 */

enum {
    MARK_GAMERTAG = 1,
    MARK_NOTE = 2,
};

static inline struct json_writer *result_key(struct call *call, const char *name)
{
    return json_key(&call->json, name);
}

void result_gamertag(struct call *call, gamer_id gamer);
void result_note(struct call *call, uint64_t note);

#endif
