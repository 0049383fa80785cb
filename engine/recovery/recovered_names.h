/* Salvage collects the gamertags in a data file, and rebuilds the side table from them. */
#ifndef ENGINE_RECOVERY_RECOVERED_NAMES_H
#define ENGINE_RECOVERY_RECOVERED_NAMES_H

#include "io/log/disk/salvage_scan.h"

struct recovered_name {
    gamer_id gamer;
    struct name_entry entry;
};

struct recovered_names {
    /* They are sorted by gamer. Stale rows may give a gamer several. */
    ARRAY(struct recovered_name) all;
    uint32_t next;
    ARRAY(gamer_id) blank; /* These gamers were introduced as erased. */
    uint32_t placeholders; /* This many gamers were given a made-up name. */
    struct buffer row;
    struct buffer hashes;
};

/* Collects every name, pointing into the scan. False means no memory. Free them in any case. */
bool recovered_names_gather(const struct salvage_scan *scan, struct recovered_names *names);
void recovered_names_free(struct recovered_names *names);

/*
 * Gives a commit the names and hashes of `count` gamers from its `first_gamer` on, which last until
 * the next call. The commit's own hashes tell the right name from a stale one. Gamers must be asked
 * for in rising order. Returns false if memory ran out.
 */
bool recovered_names_introduce(struct recovered_names *names, struct commit *commit,
                               uint32_t count);

#endif
