/* The event struct, and a description of each type for code that treats all types alike. */
#ifndef EVENTS_EVENT_H
#define EVENTS_EVENT_H

#include "events/schema/events.h"
#include "events/vocabulary.h"

/*
 * A gamer of one store, counted from 1; 0 is nobody. A name that is new to the store goes by a
 * provisional id until the writer gives it a real one. Commits hold only real ids.
 */
typedef uint32_t gamer_id;

#define GAMER_PROVISIONAL UINT32_C(0x80000000)

#define DECLARE_FIELD_TYPE(name, type) typedef type field_##name;
FIELD_TYPES(DECLARE_FIELD_TYPE, DECLARE_FIELD_TYPE)

#define DECLARE_MEMBER(type, name) field_##type name;
#define DECLARE_BODY(tag, name, family, origin, scope, fields) \
    struct name##_event {                                      \
        fields                                                 \
    };
EVENTS(DECLARE_BODY, DECLARE_MEMBER)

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

/* Its spans are borrowed: from the caller's arguments, or from the bytes it was decoded from. */
struct event {
    enum event_type type;
    playlog_result refusal; /* A refused call is recorded, and changes nothing. */
    playlog_ticks time;     /* What the clock said. It orders nothing. */
    uint64_t update;        /* How many updates the game had begun. */
    union {
        EVENTS(DECLARE_VARIANT, DECLARE_MEMBER)
    };
};

enum event_family {
    FAMILY_CORE,
    FAMILY_GUIDE,
    FAMILY_ONLINE,
    FAMILY_ROW,
    FAMILY_MATCH,
    FAMILY_SERVER,
};

enum event_origin {
    ORIGIN_CALL,
    ORIGIN_INPUT,
    ORIGIN_DERIVED,
    ORIGIN_PART,
};

enum event_scope {
    SCOPE_SESSION,
    SCOPE_STORED,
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
    size_t offset; /* within struct event */
};

struct event_info {
    const char *name; /* NULL for a tag that is not in use. */
    enum event_family family;
    enum event_origin origin;
    enum event_scope scope;
    const struct field_info *(*fields)(void);
};

extern const struct event_info event_infos[EVENT_TAG_LIMIT];

static inline bool event_tag_is_known(uint32_t tag)
{
    return tag < EVENT_TAG_LIMIT && event_infos[tag].name;
}

/* The names of an enumerated field's values; NULL for any other type. */
const struct vocabulary *field_words(enum field_type type);

/* The address of a field, to be cast to its field_ type. */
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

/* A fact changes stored state. */
static inline bool event_is_fact(const struct event *event)
{
    return event->refusal == PLAYLOG_OK && event_infos[event->type].scope == SCOPE_STORED;
}

/* The gamer that the event is about, or 0. */
gamer_id event_gamer(const struct event *event);

/* Does nothing to an event that is about no gamer. */
void event_set_gamer(struct event *event, gamer_id gamer);

/* The seat that a call came with. NULL if it takes none, as a sign-in does not. */
uint32_t *event_seat(struct event *event);

bool event_equal(const struct event *a, const struct event *b);

#endif
