#include "replay/fuzz/knowledge.h"

#include "engine/session/match/match.h"

#include <stdlib.h>

enum {
    FEATURES_MAX = 1 << 14 /* A game may put a number into each of its marks. */
};

static bool note_trigger(struct knowledge *knowledge, enum event_type type, uint32_t count)
{
    for (uint32_t i = 0; i < knowledge->triggers.count; i++) {
        struct trigger *trigger = &knowledge->triggers.items[i];
        if (trigger->type != type) continue;
        if (count > trigger->most) trigger->most = count;
        return true;
    }
    if (!array_reserve(&knowledge->triggers, 1)) return false;
    array_push(&knowledge->triggers, (struct trigger){type, count});
    return true;
}

/* A feature is the event's type and refusal, with its keys and its enumerated fields. */
static void put_feature(struct buffer *out, const struct event *event)
{
    put_varint(out, event->type);
    put_varint(out, event->refusal);
    if (event->type == EVENT_presence) put_signed(out, event->presence.mode);
    if (event_infos[event->type].origin == ORIGIN_INPUT && !event_is_fact(event)) return;
    for (const struct field_info *field = event_infos[event->type].fields(); field->name; field++) {
        const void *value = event_field_const(event, field);
        if (field->type == FIELD_key) put_span(out, *(const struct span *)value);
        if (field_words(field->type)) put_varint(out, *(const uint32_t *)value);
    }
}

static bool keep_fact(struct knowledge *knowledge, const struct input *made)
{
    if (!array_reserve(&knowledge->fact_offsets, 1)) return false;
    array_push(&knowledge->fact_offsets, knowledge->facts.size);
    put_input(&knowledge->facts, made);
    return !knowledge->facts.failed;
}

bool knowledge_add(struct knowledge *knowledge, const struct input *made, uint32_t count)
{
    const struct event *event = &made->event;
    bool is_trigger = event_infos[event->type].origin == ORIGIN_CALL || event->type == EVENT_answer;
    if (is_trigger && !note_trigger(knowledge, event->type, count)) return false;
    if (event->type == EVENT_match_request && is_online_kind(event->match_request.kind))
        knowledge->has_matches = true;

    uint32_t known = names_count(&knowledge->features);
    if (known == FEATURES_MAX) return true;
    struct buffer feature = {0};
    put_feature(&feature, event);
    uint32_t number =
        feature.failed ? 0 : names_intern(&knowledge->features, buffer_span(&feature));
    buffer_free(&feature);
    bool is_progress = event->type == EVENT_award || event->type == EVENT_stat ||
                       event->type == EVENT_rating || event->type == EVENT_account_rating;
    if (number > known && is_progress && event_is_fact(event)) return keep_fact(knowledge, made);
    return number != 0;
}

void knowledge_free(struct knowledge *knowledge)
{
    free(knowledge->triggers.items);
    names_free(&knowledge->features);
    buffer_free(&knowledge->facts);
    free(knowledge->fact_offsets.items);
}
