/* The gamertags in a wreck, and rows of the side table made from them. */
#ifndef ENGINE_RECOVERY_RECOVERED_NAMES_H
#define ENGINE_RECOVERY_RECOVERED_NAMES_H

#include "io/log/disk/salvage_scan.h"

struct recovered_name {
    gamer_id gamer;
    struct name_entry entry;
};

struct recovered_names {
    ARRAY(struct recovered_name) all; /* by gamer; one may have several, from stale rows */
    uint32_t next;
    ARRAY(gamer_id) blank; /* those given out as erased */
    uint32_t placeholders; /* how many were given out in place of a name */
    struct buffer row;
    struct buffer hashes;
};

/* They borrow from the wreck. Free them in any case. False if memory ran out. */
bool recovered_names_gather(const struct salvage_scan *scan, struct recovered_names *names);
void recovered_names_free(struct recovered_names *names);

/*
 * Gives a commit the names, and their hashes, of `count` gamers from its `first_gamer` on; they
 * last until the next call. Hashes that it has already tell the right name from a stale one.
 * Gamers must be asked for in rising order. False if memory ran out.
 */
bool recovered_names_introduce(struct recovered_names *names, struct commit *commit,
                               uint32_t count);

#endif
