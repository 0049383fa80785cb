/*
 * What a handler has of one request. A handler reads only the stored state and its arguments, and
 * queries its environment for all else. The reply records those inputs, so a replay needs no
 * environment.
 */
#ifndef SERVICE_RULES_CONTEXT_H
#define SERVICE_RULES_CONTEXT_H

#include "io/json/writer.h"
#include "projections/service/service.h"
#include "service/rules/arguments.h"
#include "service/rules/limits.h"

struct id {
    char digits[PROTOCOL_ID_DIGITS];
};

static inline struct span id_span(const struct id *id)
{
    return (struct span){id->digits, PROTOCOL_ID_DIGITS};
}

/* Copies an id. A text of another size gives zeros. */
static inline struct id id_of(struct span digits)
{
    struct id id = {{0}};
    if (digits.size == PROTOCOL_ID_DIGITS) memcpy(id.digits, digits.data, PROTOCOL_ID_DIGITS);
    return id;
}

struct secret {
    char digits[PROTOCOL_SECRET_DIGITS]; /* They are zeros in a replay. */
    struct id hash;
};

/* A code that a player types has this many characters, of five bits each. */
enum {
    LINK_CODE_SIZE = 9,
    RECOVERY_CODE_SIZE = 20,
};

/* It tells an account's games that something in these topics has changed. */
struct account_hint {
    uint32_t account;
    uint32_t topics;
};

/* What a handler can ask of its environment. Each comment names the query's `number` or `id`. */
enum environment_query {
    QUERY_LIMIT,        /* What is the limit at this offset in struct rule_limits? */
    QUERY_ACTIVITY,     /* Which ACTIVE_ bits does this gamer have? */
    QUERY_PASSWORD,     /* Does the request's password match the verifier in this note? */
    QUERY_SAME_TEXT,    /* Is the private argument `text` the same as this note? */
    QUERY_NEW_GAMER,    /* Adds the private argument `gamertag`, and gives its new gamer id. */
    QUERY_HAS_TEXT,     /* Does this note have any text? */
    QUERY_NAME_HOLDER,  /* Which gamer has the private argument `gamertag`, letter for letter? */
    QUERY_SAME_NAME,    /* Does this gamer have that name in any case? */
    QUERY_BROKEN_RULE,  /* Which name rule refuses the private argument of this number, if any? */
    QUERY_SAME_RULE,    /* Which name rule has the private argument `name`? It is -1 if invalid. */
    QUERY_TITLE_GRANTS, /* How many relay grants does this title have? */
    QUERY_AWARD,        /* What award_standing has this gamer's award with the key `id`? */
    QUERY_AWARD_COUNT,  /* How many awards are held, in all titles? */
    QUERY_MACHINE_GRANTS, /* How many relay grants does this machine have? */
};

enum award_standing {
    AWARD_ABSENT,
    AWARD_HELD,
    AWARD_REVOKED,
};

enum activity {
    ACTIVE_ONLINE = 1 << 0,
    ACTIVE_WITH_VOICE = 1 << 1,
};

enum {
    NOTE_SIZE_MAX = 48 << 10 /* A longer private text takes several notes. */
};

/* Each function gets the context's `owner`. A replay has only `record`. */
struct rule_environment {
    /* Takes an event that has been folded. Returns false if it cannot. */
    bool (*record)(void *owner, const struct event *event);
    int64_t (*query)(void *owner, enum environment_query query, uint64_t number, struct span id);
    void (*draw_secret)(void *owner, struct secret *secret);
    struct id (*keep_note)(void *owner, uint64_t note, enum argument_name text, uint32_t piece);
    struct span (*read_note)(void *owner, uint64_t note);
    void (*renew_lease)(void *owner, struct span id);
    void (*set_voice)(void *owner, bool has_voice);
    void (*draw_code)(void *owner, uint32_t size, struct secret *code);
    /* Appends what may be kept of a result that holds a secret, which is usually nothing. */
    void (*seal)(void *owner, struct span result, struct buffer *sealed);
};

/* Start from zero, and set the first three members. One context serves request after request. */
struct request_context {
    struct state *state;
    const struct rule_environment *environment;
    void *owner;

    const struct server_operation *operation;
    struct request_event event; /* Its operation and arguments are filled in when it is recorded. */
    playlog_ticks time;
    int64_t now; /* This is `time` in Unix seconds. */
    struct tables *tables;
    gamer_id caller;
    gamer_id subject; /* An operator's request is about this gamer, if not one that it names. */
    uint32_t title;
    struct arguments arguments;
    const struct commit *commit;   /* A replay sets this to the commit that has the request. */
    struct reader replayed_inputs; /* A replay sets this to the inputs that the reply recorded. */
    struct buffer sealed_result;   /* A replay puts the result that the reply recorded here. */

    enum {
        RECORDED_NOTHING,
        RECORDED_REQUEST, /* Facts may follow, and the reply must. */
        RECORDED_REPLY,
    } progress;
    struct outcome outcome; /* The fold of the last fact had this outcome. */
    bool has_refused_late;  /* See refuse_late. */
    bool has_failed;        /* Memory ran out, so the state is no longer the fold of any log. */
    struct encoder encoded_arguments;
    struct buffer inputs;
    struct buffer result;
    struct json_writer json; /* It writes the members of the result. */
    ARRAY(struct account_hint) hints;
};

void context_free(struct request_context *context);

/* Starts the next request, which has no arguments yet. */
void context_prepare(struct request_context *context, const struct server_operation *operation,
                     struct request_event event, playlog_ticks time);

/* Checks the arguments and runs the handler. It folds and records all that the request changes. */
enum wire_code context_run(struct request_context *context);

/* Returns an argument, which is zero if it was not given. Handlers use the macros below. */
const struct argument_event *argument_of(const struct request_context *context,
                                         enum argument_name name);

#define IS_GIVEN(context, name) (arguments_find(&(context)->arguments, ARG_##name) != NULL)
#define FAULT_OF(context, name) ((enum wire_code)argument_of((context), ARG_##name)->fault)
#define NUMBER_OF(context, name) (argument_of((context), ARG_##name)->number)
#define COUNT_IN(context, name) ((uint32_t)NUMBER_OF(context, name))
#define TEXT_OF(context, name) (argument_of((context), ARG_##name)->text)
#define ITEMS_OF(context, name) \
    ((context)->arguments.parts.items + (context)->arguments.places[ARG_##name])

/* Folds a fact and records it. The first fact also records the request, ahead of itself. */
void record_fact(struct request_context *context, struct event *event);

/* These take a fact's whole body, or designators: PUT(context, block, .gamer = a, .other = b). */
#define PUT_BODY(context, type_name, body) \
    record_fact((context), &(struct event){.type = EVENT_##type_name, .type_name = (body)})
#define PUT(context, type_name, ...) \
    record_fact((context), &(struct event){.type = EVENT_##type_name, .type_name = {__VA_ARGS__}})

/* These record that a row, which may be NULL, or each row of a walk is gone. */
void remove_row(struct request_context *context, enum table_id table, const void *row);
void remove_rows(struct request_context *context, enum table_id table, struct walker rows);

#define REMOVE(context, type, row) remove_row((context), TABLE_##type, (row))
#define REMOVE_ALL(context, type, index, ...) \
    remove_rows((context), TABLE_##type, SOME_ROWS((context)->tables, type, index, __VA_ARGS__))

/* Returns `code`, and allows the request to be refused although it may have recorded facts. */
enum wire_code refuse_late(struct request_context *context, enum wire_code code);

/* Records the request, and returns the position of its next fact, as a unique number. */
uint64_t next_position(struct request_context *context);

/* keep_note stores a piece of a private argument, and returns the number that drop_note takes. */
uint64_t keep_note(struct request_context *context, enum argument_name text, uint32_t piece);
void drop_note(struct request_context *context, uint64_t note);

/* These get an input from the environment and record it. In a replay they give the recorded one. */
int64_t query_input(struct request_context *context, enum environment_query query, uint64_t number,
                    struct span id);
struct secret draw_secret(struct request_context *context);
struct id draw_id(struct request_context *context);
struct secret draw_code(struct request_context *context, uint32_t size);

/*
 * Records what a handler has read from the boards as an input too. They may lag behind a correction
 * while a refold runs, and a replay cannot know for how long they did.
 */
int64_t board_input(struct request_context *context, int64_t value);

#define QUERY(context, query, number) \
    query_input((context), QUERY_##query, (number), (struct span){0})
#define LIMIT_OF(context, member) \
    ((uint32_t)QUERY(context, LIMIT, offsetof(struct rule_limits, member)))

/* These side effects change no stored state. A lease is that of a match or of a machine. */
void renew_lease(struct request_context *context, struct span id);
void set_voice(struct request_context *context, bool has_voice);
void send_hint(struct request_context *context, gamer_id gamer, enum topic topic);

/*
 * A result may be stored, so it must hold no text that can be erased. A string that has one of
 * these marks and a number stands for that text, and executor_put_result fills it in.
 */
enum {
    MARK_GAMERTAG = 1,
    MARK_NOTE = 2,
};

/* Adds a key to the result, and returns the writer for its value. */
static inline struct json_writer *result_key(struct request_context *context, const char *key)
{
    return json_key(&context->json, key);
}

/* These add a gamertag or a note's text to the result. Within an array a gamertag's key is NULL. */
void result_gamertag(struct request_context *context, const char *key, gamer_id gamer);
void result_note(struct request_context *context, const char *key, uint64_t note);

#endif
