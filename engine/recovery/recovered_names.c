#include "engine/recovery/recovered_names.h"

#include "io/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int compare_gamers(const void *left, const void *right)
{
    gamer_id a = ((const struct recovered_name *)left)->gamer;
    gamer_id b = ((const struct recovered_name *)right)->gamer;
    return (a > b) - (a < b);
}

bool recovered_names_gather(const struct salvage_scan *scan, struct recovered_names *names)
{
    for (uint32_t i = 0; i < scan->frames.count; i++) {
        const struct frame *frame = &scan->frames.items[i];
        if (frame->kind != FRAME_NAMES || frame->first >= GAMER_PROVISIONAL) continue;
        struct reader row = reader_of(frame->body);
        struct recovered_name name = {.gamer = (gamer_id)frame->first};
        for (; name_entry_next(&row, &name.entry); name.gamer++) {
            if (!array_reserve(&names->all, 1)) return false;
            array_push(&names->all, name);
        }
    }
    if (names->all.count > 1)
        qsort(names->all.items, names->all.count, sizeof(struct recovered_name), compare_gamers);
    return true;
}

void recovered_names_free(struct recovered_names *names)
{
    free(names->all.items);
    free(names->blank.items);
    buffer_free(&names->row);
    buffer_free(&names->hashes);
}

static bool is_blank(const struct name_entry *entry)
{
    return entry->name.size == 0 && entry->salt.size == 0;
}

/* Returns whether the entry has this hash. Any well-formed entry matches an empty hash. */
static bool has_hash(const struct name_entry *entry, struct span hash)
{
    if (entry->salt.size != NAME_SALT_SIZE) return false;
    uint8_t actual[NAME_HASH_SIZE];
    name_hash(*entry, actual);
    return hash.size == 0 || memcmp(actual, hash.data, sizeof actual) == 0;
}

/* Returns the gamer's entry, or NULL if it is lost or two different names could be it. */
static const struct name_entry *choose(struct recovered_names *names, gamer_id gamer,
                                       struct span hash)
{
    const struct name_entry *chosen = NULL;
    bool is_ambiguous = false;
    for (; names->next < names->all.count; names->next++) {
        const struct recovered_name *found = &names->all.items[names->next];
        if (found->gamer > gamer) break;
        if (found->gamer < gamer) continue;
        /* An erasure is never undone, so a row that still has the name is the stale one. */
        if (is_blank(&found->entry)) return &found->entry;
        if (!has_hash(&found->entry, hash)) continue;
        if (chosen && !span_equal(chosen->name, found->entry.name)) is_ambiguous = true;
        chosen = &found->entry;
    }
    return is_ambiguous ? NULL : chosen;
}

static void put_named(struct recovered_names *names, struct name_entry entry)
{
    uint8_t hash[NAME_HASH_SIZE];
    name_hash(entry, hash);
    put_bytes(&names->hashes, hash, sizeof hash);
    name_entry_put(&names->row, entry);
}

static void put_placeholder(struct recovered_names *names, gamer_id gamer)
{
    char salt[NAME_SALT_SIZE];
    char name[PLAYLOG_PROFILE_NAME_MAX + 1];
    random_bytes(salt, sizeof salt);
    (void)snprintf(name, sizeof name, "Lost %" PRIu32, gamer);
    put_named(names, (struct name_entry){{salt, sizeof salt}, span_of(name)});
    names->placeholders++;
}

static void put_blank(struct recovered_names *names, gamer_id gamer, struct span hash)
{
    static const char no_hash[NAME_HASH_SIZE];
    put_bytes(&names->hashes, hash.size > 0 ? hash.data : no_hash, NAME_HASH_SIZE);
    name_entry_put(&names->row, (struct name_entry){0});
    array_push(&names->blank, gamer);
}

bool recovered_names_introduce(struct recovered_names *names, struct commit *commit, uint32_t count)
{
    if (!array_reserve(&names->blank, count)) return false;
    buffer_rewind(&names->row, 0);
    buffer_rewind(&names->hashes, 0);
    struct reader hashes = reader_of(commit->name_hashes);
    for (gamer_id gamer = commit->first_gamer; gamer < commit->first_gamer + count; gamer++) {
        struct span hash = get_bytes(&hashes, NAME_HASH_SIZE);
        const struct name_entry *entry = choose(names, gamer, hash);
        if (!entry)
            put_placeholder(names, gamer);
        else if (is_blank(entry))
            put_blank(names, gamer, hash);
        else
            put_named(names, *entry);
    }
    commit->names = buffer_span(&names->row);
    commit->name_hashes = buffer_span(&names->hashes);
    return !names->row.failed && !names->hashes.failed;
}
