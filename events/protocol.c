#include "events/protocol.h"

#define CAPABILITY_WORD(id, name) name,
const struct vocabulary capability_words = VOCABULARY("", PROTOCOL_CAPABILITIES(CAPABILITY_WORD));

const struct vocabulary topic_words = VOCABULARY("friends", "invitations", "messages", "party");

#define DESCRIBE_OPERATION(id, name, capability, access, flags, topic, ...) \
    {name, CAPABILITY_##capability, access, flags, topic},
const struct protocol_operation protocol_operations[OP_COUNT] = {
    PROTOCOL_OPERATIONS(DESCRIBE_OPERATION)};

enum operation_id protocol_operation_named(struct span name)
{
    /* With constant names the compiler compares sizes and whole words, which beats a loop. */
#define MATCH_NAME(id, text, ...)                                                      \
    if (name.size == sizeof text - 1 && memcmp(name.data, text, sizeof text - 1) == 0) \
        return OP_##id;
    PROTOCOL_OPERATIONS(MATCH_NAME)
    return OP_COUNT;
}

#define CALL_WORD(name, word, ...) word,
const struct vocabulary service_call_words = VOCABULARY(SERVICE_CALLS(CALL_WORD));

#define POLLED(with_hints, without) \
    .poll_seconds_with_hints = (with_hints), .poll_seconds = (without)
#define REREADS(list) .rereads = (&(const enum service_call){CALL_##list})
#define EXPEDITES(list) .expedites = (&(const enum service_call){CALL_##list})
#define PREFERS(operation) .preferred = (&(const enum operation_id){OP_##operation})
#define DESCRIBE_CALL(name, word, decoder, result, ...) {.operation = __VA_ARGS__},
const struct service_call_info service_calls[CALL_COUNT] = {SERVICE_CALLS(DESCRIBE_CALL)};

bool is_new_gamertag(struct span text)
{
    return is_identifier(text) && text.size <= PROTOCOL_GAMERTAG_SIZE_MAX && text.data[0] != '.' &&
           text.data[0] != '_' && text.data[0] != '-';
}
