#include "projections/outbox.h"

#include <stdlib.h>

void outbox_free(struct outbox *outbox)
{
    outbox_remove_gamer(outbox, 0);
    free(outbox->posts.items);
    *outbox = (struct outbox){0};
}

/* One account's posts may wait at the front for years, while another's come and go behind them. */
static void close_gaps(struct outbox *outbox)
{
    if (outbox->gaps <= outbox->posts.count / 2) return;
    uint32_t count = 0;
    for (const struct post *post = NULL; (post = outbox_next(outbox, 0, post));)
        outbox->posts.items[count++] = *post;
    outbox->posts.count = count;
    outbox->first = 0;
    outbox->gaps = 0;
}

bool outbox_add(struct outbox *outbox, struct post post)
{
    close_gaps(outbox);
    struct buffer kept = {0};
    put_bytes(&kept, post.key.data, post.key.size);
    put_byte(&kept, 0);
    put_bytes(&kept, post.columns.data, post.columns.size);
    if (kept.failed || !array_reserve(&outbox->posts, 1)) {
        buffer_free(&kept);
        return false;
    }
    post.key.data = kept.data;
    post.columns.data = kept.data + post.key.size + 1;
    array_push(&outbox->posts, post);
    outbox->changes++;
    return true;
}

const struct post *outbox_next(const struct outbox *outbox, gamer_id gamer,
                               const struct post *after)
{
    uint32_t place = after ? (uint32_t)(after - outbox->posts.items) + 1 : outbox->first;
    for (; place < outbox->posts.count; place++) {
        const struct post *post = &outbox->posts.items[place];
        if (post->gamer != 0 && (gamer == 0 || post->gamer == gamer)) return post;
    }
    return NULL;
}

const struct post *outbox_find(const struct outbox *outbox, struct span session, uint64_t sequence)
{
    const struct post *post = outbox_next(outbox, 0, NULL);
    while (post && (post->sequence != sequence || !span_equal(post_session(post), session)))
        post = outbox_next(outbox, 0, post);
    return post;
}

const struct post *outbox_find_award(const struct outbox *outbox, gamer_id gamer, struct span key)
{
    const struct post *post = outbox_next(outbox, gamer, NULL);
    while (post && (!post->is_award || !span_equal(post->key, key)))
        post = outbox_next(outbox, gamer, post);
    return post;
}

void outbox_remove(struct outbox *outbox, const struct post *post)
{
    if (!post) return;
    free((void *)post->key.data);
    outbox->posts.items[post - outbox->posts.items] = (struct post){0};
    outbox->gaps++;
    while (outbox->first < outbox->posts.count && outbox->posts.items[outbox->first].gamer == 0)
        outbox->first++;
    outbox->changes++;
}

void outbox_remove_gamer(struct outbox *outbox, gamer_id gamer)
{
    for (const struct post *post = NULL; (post = outbox_next(outbox, gamer, post));)
        outbox_remove(outbox, post);
}
