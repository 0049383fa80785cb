#include "io/lan/envelope.h"

static bool names_machine(const struct envelope *envelope)
{
    return envelope->kind == ENVELOPE_HELLO || envelope->path != PATH_DIRECT;
}

void envelope_put(struct buffer *out, const struct envelope *envelope)
{
    put_byte(out, (uint8_t)envelope->kind);
    put_byte(out, (uint8_t)envelope->path);
    if (names_machine(envelope)) put_bytes(out, &envelope->machine, sizeof envelope->machine);
    if (envelope->kind == ENVELOPE_DATAGRAM) put_varint(out, envelope->sequence);
    put_bytes(out, envelope->body.data, envelope->body.size);
}

bool envelope_read(struct span bytes, struct envelope *envelope)
{
    struct reader reader = reader_of(bytes);
    *envelope = (struct envelope){.kind = (enum envelope_kind)get_bounded(&reader, ENVELOPE_VOICE)};
    bool may_be_passed_on = envelope->kind >= ENVELOPE_DATAGRAM;
    envelope->path = (enum envelope_path)get_bounded(&reader, may_be_passed_on ? PATH_FROM : 0);
    if (names_machine(envelope)) get_copy(&reader, &envelope->machine, sizeof envelope->machine);
    if (envelope->kind == ENVELOPE_DATAGRAM) envelope->sequence = get_varint(&reader);
    envelope->body = reader_rest(&reader);
    return !reader.failed && reader.left <= ENVELOPE_BODY_MAX &&
           names_machine(envelope) == machine_id_is_set(&envelope->machine);
}

void route_entry_put(struct buffer *out, const struct route_entry *entry)
{
    put_bytes(out, &entry->machine, sizeof entry->machine);
    put_fixed(out, entry->address.ip, 4);
    put_fixed(out, entry->address.port, 2);
    put_fixed(out, entry->token, 4);
}

bool route_entry_next(struct reader *entries, struct route_entry *entry)
{
    *entry = (struct route_entry){0};
    get_copy(entries, &entry->machine, sizeof entry->machine);
    entry->address.ip = (uint32_t)get_fixed(entries, 4);
    entry->address.port = (uint16_t)get_fixed(entries, 2);
    entry->token = (uint32_t)get_fixed(entries, 4);
    return !entries->failed && machine_id_is_set(&entry->machine) && entry->token != 0;
}
