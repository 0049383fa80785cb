#include "events/event.h"

/* A repeated tag fails to compile too, as a duplicate case in the switches below. */
#define CHECK_TAG(tag, name, family, origin, scope, fields) \
    _Static_assert((tag) >= 1 && (tag) <= EVENT_TAG_MAX, "the tag of " #name " is out of range");
EVENTS(CHECK_TAG, NOT_LISTED)

/* Each list lives in a function, where a typedef can tell FIELD which struct it is in. */
#define DESCRIBE_FIELD(type, name) {#name, FIELD_##type, BODY_OFFSET + offsetof(body, name)},
#define DESCRIBE_FIELDS(tag, name, family, origin, scope, fields) \
    static const struct field_info *name##_fields(void)           \
    {                                                             \
        typedef struct name##_event body;                         \
        enum {                                                    \
            BODY_OFFSET = offsetof(struct event, name)            \
        };                                                        \
        static const struct field_info list[] = {fields{0}};      \
        return list;                                              \
    }
EVENTS(DESCRIBE_FIELDS, DESCRIBE_FIELD)

#define DESCRIBE_EVENT(tag, name, family, origin, scope, fields) \
    [tag] = {#name, FAMILY_##family, ORIGIN_##origin, SCOPE_##scope, name##_fields},
const struct event_info event_infos[EVENT_TAG_LIMIT] = {EVENTS(DESCRIBE_EVENT, DESCRIBE_FIELD)};

const struct vocabulary *field_words(enum field_type type)
{
#define NO_WORDS(name, type) NULL,
#define WORDS(name, type) &name##_words,
    static const struct vocabulary *const words[] = {FIELD_TYPES(NO_WORDS, WORDS)};
    return words[type];
}

/* Returns the offset of the type's gamer field, or 0. Each case compiles to a constant. */
static size_t gamer_offset(enum event_type type)
{
#define FIND_GAMER(type, name) \
    if (FIELD_##type == FIELD_gamer) offset = BODY_OFFSET + offsetof(body, name);
#define SEARCH_BODY(tag, name, family, origin, scope, fields) \
    case EVENT_##name: {                                      \
        typedef struct name##_event body;                     \
        enum {                                                \
            BODY_OFFSET = offsetof(struct event, name)        \
        };                                                    \
        fields break;                                         \
    }

    size_t offset = 0;
    switch (type) {
        EVENTS(SEARCH_BODY, FIND_GAMER)
    }
    return offset;
}

gamer_id event_gamer(const struct event *event)
{
    size_t offset = gamer_offset(event->type);
    return offset ? *(const gamer_id *)((const char *)event + offset) : 0;
}

void event_set_gamer(struct event *event, gamer_id gamer)
{
    size_t offset = gamer_offset(event->type);
    if (offset) *(gamer_id *)((char *)event + offset) = gamer;
}

uint32_t *event_seat(struct event *event)
{
    const struct field_info *first = event_infos[event->type].fields();
    return strcmp(first->name, "seat") == 0 ? event_field(event, first) : NULL;
}

static inline bool same_field(enum field_type type, const void *a, const void *b, size_t size)
{
    if (!field_is_span(type)) return memcmp(a, b, size) == 0;
    return span_equal(*(const struct span *)a, *(const struct span *)b);
}

bool event_equal(const struct event *a, const struct event *b)
{
    if (a->type != b->type || a->refusal != b->refusal) return false;
    if (a->time != b->time || a->update != b->update) return false;

#define COMPARE_FIELD(type, name) \
    same = same && same_field(FIELD_##type, &left->name, &right->name, sizeof left->name);
#define COMPARE_BODY(tag, name, family, origin, scope, fields) \
    case EVENT_##name: {                                       \
        const struct name##_event *left = &a->name;            \
        const struct name##_event *right = &b->name;           \
        fields break;                                          \
    }

    bool same = true;
    switch (a->type) {
        EVENTS(COMPARE_BODY, COMPARE_FIELD)
    }
    return same;
}
