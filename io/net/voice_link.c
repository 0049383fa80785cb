#include "io/net/voice_link.h"

void voice_link_init(struct voice_link *link)
{
    *link = (struct voice_link){0};
    shared_lock_init(&link->lock);
}

void voice_link_destroy(struct voice_link *link)
{
    shared_lock_destroy(&link->lock);
}

void voice_link_attach(struct voice_link *link, voice_sender *send, void *carrier)
{
    shared_lock_own(&link->lock);
    link->send = send;
    link->carrier = carrier;
    link->remote = 0;
    shared_lock_release(&link->lock);
}

void voice_link_place(struct voice_link *link, uint32_t ordinal, const uint8_t *machine)
{
    shared_lock_own(&link->lock);
    link->remote &= ~(UINT32_C(1) << ordinal);
    if (machine) {
        link->remote |= UINT32_C(1) << ordinal;
        memcpy(link->machines[ordinal], machine, PROTOCOL_ID_SIZE);
    }
    shared_lock_release(&link->lock);
}

void voice_link_listen(struct voice_link *link, voice_receiver *receive, void *voice)
{
    shared_lock_own(&link->lock);
    link->receive = receive;
    link->voice = voice;
    shared_lock_release(&link->lock);
}

static uint32_t ordinals_on(const struct voice_link *link, const uint8_t *machine)
{
    uint32_t ordinals = 0;
    for (uint32_t ordinal = 0; ordinal < PROTOCOL_MATCH_GAMERS_MAX; ordinal++) {
        if (memcmp(link->machines[ordinal], machine, PROTOCOL_ID_SIZE) == 0)
            ordinals |= UINT32_C(1) << ordinal;
    }
    return ordinals & link->remote;
}

void voice_link_send(struct voice_link *link, uint32_t ordinals, struct span frame)
{
    struct machine_list to = {0};
    shared_lock_share(&link->lock);
    ordinals &= link->remote;
    for (uint32_t ordinal = 0; ordinal < PROTOCOL_MATCH_GAMERS_MAX; ordinal++) {
        if (!(ordinals & UINT32_C(1) << ordinal)) continue;
        memcpy(to.ids[to.count++], link->machines[ordinal], PROTOCOL_ID_SIZE);
        ordinals &= ~ordinals_on(link, link->machines[ordinal]);
    }
    if (link->send && to.count > 0) link->send(link->carrier, &to, frame);
    shared_lock_release(&link->lock);
}

void voice_link_deliver(struct voice_link *link, const uint8_t machine[PROTOCOL_ID_SIZE],
                        struct span frame)
{
    shared_lock_share(&link->lock);
    uint32_t ordinals = ordinals_on(link, machine);
    if (link->receive && ordinals) link->receive(link->voice, ordinals, frame);
    shared_lock_release(&link->lock);
}
