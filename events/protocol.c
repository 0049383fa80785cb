#include "events/protocol.h"

#define CAPABILITY_WORD(id, name) name,
const struct vocabulary capability_words = VOCABULARY("", PROTOCOL_CAPABILITIES(CAPABILITY_WORD));

const struct vocabulary topic_words = VOCABULARY("friends", "invitations", "messages", "party");

#define DESCRIBE_OPERATION(id, name, capability, access, flags, topic) \
    {name, CAPABILITY_##capability, access, flags, topic},
const struct protocol_operation protocol_operations[OP_COUNT] = {
    PROTOCOL_OPERATIONS(DESCRIBE_OPERATION)};

enum operation_id protocol_operation_named(struct span name)
{
    enum operation_id id = 0;
    while (id < OP_COUNT && !span_equal(span_of(protocol_operations[id].name), name))
        id++;
    return id;
}
