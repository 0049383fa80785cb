#include "engine/voice/jitter_buffer.h"

enum {
    /* The frame after the one that plays should be here, as it has the copy that repairs a loss. */
    DEPTH_WANTED = 2,
    EXTRA_DELAY_MAX = 15,
    CONCEALED_MAX = 10,
    WATCHED_FRAMES = 2 * FRAMES_A_SECOND,
};

static struct jitter_slot *slot_after(struct jitter_buffer *buffer, uint32_t ahead)
{
    return &buffer->slots[(buffer->next + ahead) % JITTER_SLOTS];
}

static void skip(struct jitter_buffer *buffer, uint32_t count)
{
    for (uint32_t i = 0; i < count && buffer->depth > 0; i++) {
        slot_after(buffer, i)->speech.size = 0;
        buffer->depth--;
    }
    buffer->next = (uint16_t)(buffer->next + count);
}

void jitter_buffer_put(struct jitter_buffer *buffer, const struct voice_frame *frame)
{
    uint32_t behind = (uint16_t)(buffer->next - frame->sequence);
    bool is_late = behind > 0 && behind <= JITTER_SLOTS;
    if (is_late && buffer->has_played) return;
    if (!buffer->is_playing && buffer->depth == 0) buffer->next = frame->sequence;

    uint32_t ahead = (uint16_t)(frame->sequence - buffer->next);
    if (ahead >= JITTER_SLOTS && is_late) return;
    if (ahead >= JITTER_SLOTS) {
        skip(buffer, ahead - (JITTER_SLOTS - 1));
        ahead = JITTER_SLOTS - 1;
    }
    *slot_after(buffer, ahead) =
        (struct jitter_slot){frame->speech, frame->kind == FRAME_LAST_SPEECH};
    if (buffer->depth <= ahead) buffer->depth = ahead + 1;
    /* After a jump, there is no use in concealing all that was missed. */
    while (ahead == JITTER_SLOTS - 1 && slot_after(buffer, 0)->speech.size == 0)
        skip(buffer, 1);
}

/* Returns whether the frames have waited long enough, or enough of them are here. */
static bool may_start(struct jitter_buffer *buffer)
{
    uint32_t wanted = DEPTH_WANTED + buffer->extra_delay;
    if (buffer->depth == 0 || (++buffer->waited < wanted && buffer->depth < wanted)) return false;
    buffer->waited = 0;
    buffer->concealed = 0;
    return true;
}

/* What was made up stood for the frames that turn out to be lost. The rest of it is more delay. */
static void account_for_concealed(struct jitter_buffer *buffer)
{
    for (; buffer->concealed > 0 && slot_after(buffer, 0)->speech.size == 0; buffer->concealed--)
        skip(buffer, 1);
    if (buffer->concealed == 0) return;
    buffer->extra_delay += buffer->concealed;
    if (buffer->extra_delay > EXTRA_DELAY_MAX) buffer->extra_delay = EXTRA_DELAY_MAX;
    buffer->concealed = 0;
}

static void drop_needless_delay(struct jitter_buffer *buffer)
{
    /* The end of speech empties the buffer, however long the delay. */
    if (slot_after(buffer, buffer->depth - 1)->is_last) return;
    if (buffer->watched++ == 0 || buffer->depth < buffer->least_depth)
        buffer->least_depth = buffer->depth;
    if (buffer->watched < WATCHED_FRAMES) return;
    buffer->watched = 0;
    if (buffer->least_depth <= DEPTH_WANTED) return;
    uint32_t spare = buffer->least_depth - DEPTH_WANTED;
    skip(buffer, spare);
    buffer->extra_delay -= spare < buffer->extra_delay ? spare : buffer->extra_delay;
}

struct playout jitter_buffer_take(struct jitter_buffer *buffer)
{
    if (!buffer->is_playing && !may_start(buffer)) return (struct playout){0};
    buffer->is_playing = true;
    buffer->has_played = true;
    if (buffer->depth == 0) {
        buffer->is_playing = ++buffer->concealed < CONCEALED_MAX;
        return (struct playout){.is_audible = true};
    }
    account_for_concealed(buffer);
    drop_needless_delay(buffer);

    const struct jitter_slot *slot = slot_after(buffer, 0);
    struct playout playout = {.is_audible = true, .speech = slot->speech};
    if (slot->speech.size == 0) {
        playout.speech = slot_after(buffer, 1)->speech;
        playout.wants_previous = true;
    } else if (slot->is_last) {
        buffer->is_playing = false;
    }
    skip(buffer, 1);
    return playout;
}
