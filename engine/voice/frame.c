#include "engine/voice/frame.h"

enum {
    SPEECH_HEAD_SIZE = 1 + sizeof(uint16_t) + 2 * sizeof(uint32_t)
};

_Static_assert(SPEECH_HEAD_SIZE + SPEECH_SIZE_MAX == VOICE_FRAME_MAX, "speech fills a frame");

struct span voice_frame_encode(const struct voice_frame *frame, char room[VOICE_FRAME_MAX])
{
    struct buffer out = buffer_over(room, VOICE_FRAME_MAX);
    put_byte(&out, (uint8_t)frame->kind);
    put_fixed(&out, frame->talkers, sizeof frame->talkers);
    if (frame->kind == FRAME_PRESENCE) return buffer_span(&out);
    put_fixed(&out, frame->sequence, sizeof frame->sequence);
    put_fixed(&out, frame->listeners, sizeof frame->listeners);
    put_bytes(&out, frame->speech.bytes, frame->speech.size);
    return buffer_span(&out);
}

bool voice_frame_decode(struct span bytes, struct voice_frame *frame)
{
    struct reader in = reader_of(bytes);
    uint64_t kind = get_fixed(&in, 1);
    uint64_t talkers = get_fixed(&in, sizeof frame->talkers);
    if (in.failed || kind > FRAME_LAST_SPEECH || talkers == 0 ||
        talkers >> PROTOCOL_MATCH_GAMERS_MAX)
        return false;
    *frame = (struct voice_frame){(enum voice_frame_kind)kind, .talkers = (uint32_t)talkers};
    if (kind == FRAME_PRESENCE) return in.left == 0;

    frame->sequence = (uint16_t)get_fixed(&in, sizeof frame->sequence);
    frame->listeners = (uint32_t)get_fixed(&in, sizeof frame->listeners);
    if (in.failed || in.left == 0 || in.left > SPEECH_SIZE_MAX) return false;
    frame->speech.size = (uint8_t)in.left;
    get_copy(&in, frame->speech.bytes, in.left);
    return true;
}
