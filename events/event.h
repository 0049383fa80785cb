/* This expands events/schema/ into `struct event`, and a description of each type of event. */
#ifndef EVENTS_EVENT_H
#define EVENTS_EVENT_H

#include "events/decimal.h"
#include "events/protocol.h"
#include "events/schema/events.h"

/*
 * A gamer id counts from 1 within one store, and 0 is nobody. A name that is new to the store has a
 * provisional id until the writer gives it a real one. Commits hold only real ids.
 */
typedef uint32_t gamer_id;

#define GAMER_PROVISIONAL UINT32_C(0x80000000)

/* Each field type X gets a C type, field_X. */
#define DECLARE_FIELD_TYPE(name, type) typedef type field_##name;
FIELD_TYPES(DECLARE_FIELD_TYPE, DECLARE_FIELD_TYPE)

/* Each event X gets a struct X_event, which is the member X of struct event. */
#define DECLARE_MEMBER(type, name) field_##type name;
#define DECLARE_BODY(tag, name, family, origin, scope, fields) \
    struct name##_event {                                      \
        fields                                                 \
    };
EVENTS(DECLARE_BODY, DECLARE_MEMBER)

/* Each event X gets the constant EVENT_X, which is its tag. No code may depend on their order. */
#define DECLARE_TAG(tag, name, family, origin, scope, fields) EVENT_##name = (tag),
enum event_type {
    EVENTS(DECLARE_TAG, DECLARE_MEMBER)
};

/* The size of this union is one more than the highest tag. */
#define DECLARE_TAG_BOUND(tag, name, family, origin, scope, fields) char name[(tag) + 1];
union event_tag_bound {
    EVENTS(DECLARE_TAG_BOUND, NOT_LISTED)
};

enum {
    EVENT_TAG_MAX = 4095,                            /* The format allows no higher tag. */
    EVENT_TAG_LIMIT = sizeof(union event_tag_bound), /* Every declared tag is below this. */
};

#define DECLARE_VARIANT(tag, name, family, origin, scope, fields) struct name##_event name;

/* An event borrows its spans from the caller's arguments, or from the bytes it was read from. */
struct event {
    enum event_type type;
    playlog_result refusal; /* A refused call is recorded, and changes nothing. */
    playlog_ticks time;     /* This is what the clock said. It orders nothing. */
    uint64_t update;        /* The game had begun this many updates. */
    union {
        EVENTS(DECLARE_VARIANT, DECLARE_MEMBER)
    };
};

/* The family says which code decides and folds an event. */
enum event_family {
    FAMILY_CORE,   /* The session handles it itself. Every fact of a game's store is one. */
    FAMILY_GUIDE,  /* The game calls the Guide, or a player acts in it. */
    FAMILY_ONLINE, /* An account signs in, or something comes from its server. */
    FAMILY_ROW,    /* It is one row of a server's answer, and is kept until the next answer. */
    FAMILY_MATCH,  /* The game calls its match, or another machine of the match speaks. */
    FAMILY_VOICE,  /* The game calls voice, or who is talking has changed. */
    FAMILY_SERVER, /* It occurs only in a server's store. */
};

/* The origin says how replay treats an event. */
enum event_origin {
    ORIGIN_CALL,    /* The game asked for it, and replay decides it again. */
    ORIGIN_INPUT,   /* The world supplied it, and replay supplies it again. */
    ORIGIN_DERIVED, /* An earlier event caused it, and replay expects to see it made again. */
    ORIGIN_PART,    /* It stands in another event's `parts` field, or on the data tape. */
};

/* The scope says what an event changes. */
enum event_scope {
    SCOPE_SESSION, /* It changes only its own session's state, at once. */
    SCOPE_STORED,  /* It is a fact, which changes stored state once it is durable. */
};

#define DECLARE_FIELD_KIND(name, type) FIELD_##name,
enum field_type {
    FIELD_TYPES(DECLARE_FIELD_KIND, DECLARE_FIELD_KIND)
};

static inline bool field_is_span(enum field_type type)
{
    return type == FIELD_text || type == FIELD_bytes || type == FIELD_key ||
           type == FIELD_columns || type == FIELD_parts;
}

struct field_info {
    const char *name; /* NULL ends a list of fields. */
    enum field_type type;
    size_t offset; /* It counts from the start of struct event. */
};

/* This describes a type of event, for code that treats all types alike. */
struct event_info {
    const char *name; /* It is NULL for a tag that is not in use. */
    enum event_family family;
    enum event_origin origin;
    enum event_scope scope;
    const struct field_info *(*fields)(void);
};

/* This table is indexed by tag. Check a tag from outside with event_tag_is_known. */
extern const struct event_info event_infos[EVENT_TAG_LIMIT];

static inline bool event_tag_is_known(uint32_t tag)
{
    return tag < EVENT_TAG_LIMIT && event_infos[tag].name;
}

/* Returns the names of an enumerated field's values, or NULL for any other type. */
const struct vocabulary *field_words(enum field_type type);

/* These return the address of a field, which the caller casts to its field_ type. */
static inline void *event_field(struct event *event, const struct field_info *field)
{
    return (char *)event + field->offset;
}

static inline const void *event_field_const(const struct event *event,
                                            const struct field_info *field)
{
    return (const char *)event + field->offset;
}

static inline enum event_family event_family(const struct event *event)
{
    return event_infos[event->type].family;
}

/* Returns whether the event changes stored state. */
static inline bool event_is_fact(const struct event *event)
{
    return event->refusal == PLAYLOG_OK && event_infos[event->type].scope == SCOPE_STORED;
}

/* These get and set the gamer that an event is about. If it has none, they give 0 or do nothing. */
gamer_id event_gamer(const struct event *event);
void event_set_gamer(struct event *event, gamer_id gamer);

/* Returns the seat that a call came with, or NULL if it takes none. A sign-in takes none. */
uint32_t *event_seat(struct event *event);

/* Compares the types, refusals, times, updates and every field. */
bool event_equal(const struct event *a, const struct event *b);

#endif
