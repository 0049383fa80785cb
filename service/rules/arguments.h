/*
 * A request's arguments as the rules see them and the log keeps them: checked, with gamertags and
 * tokens resolved to numbers, and without any private text.
 */
#ifndef SERVICE_RULES_ARGUMENTS_H
#define SERVICE_RULES_ARGUMENTS_H

#include "events/codec.h"

/* As on the wire. `unlisted` stands for any key that the operation does not take. */
/* clang-format off */
#define ARGUMENT_NAMES(NAME)                                                                       \
    NAME(unlisted) NAME(aggregation) NAME(allowHostMigration) NAME(allowJoinInProgress)            \
    NAME(arbitrated) NAME(arbitration) NAME(ascending) NAME(boardsOnly) NAME(bytes)                \
    NAME(catalogs) NAME(catalogUpdates) NAME(columns) NAME(definitions) NAME(description)          \
    NAME(display) NAME(entries) NAME(formats) NAME(gameDefaults) NAME(gameplay) NAME(gamers)       \
    NAME(gamertag) NAME(gamertags) NAME(gamerZone) NAME(hash) NAME(howToEarn) NAME(id)             \
    NAME(invite) NAME(key) NAME(kind) NAME(length) NAME(limit) NAME(localCount) NAME(machine)      \
    NAME(manifest) NAME(maxCatalogBytes) NAME(maxGamers) NAME(maximum) NAME(message) NAME(mime)    \
    NAME(minimum) NAME(mode) NAME(name) NAME(offset) NAME(participants) NAME(party)                \
    NAME(password) NAME(picture) NAME(pivot) NAME(privateSlots) NAME(properties) NAME(rating)      \
    NAME(reader) NAME(refreshToken) NAME(revision) NAME(score) NAME(session)                       \
    NAME(size) NAME(start) NAME(state) NAME(status) NAME(text) NAME(ticket)                        \
    NAME(userIds) NAME(username) NAME(value) NAME(verifier) NAME(version) NAME(voice)
/* clang-format on */

#define DECLARE_ARGUMENT(name) ARG_##name,
enum argument_name {
    ARGUMENT_NAMES(DECLARE_ARGUMENT) ARG_COUNT
};

extern const struct vocabulary argument_words;

/* Zero is none. Its texts are borrowed. */
struct arguments {
    ARRAY(struct event) parts;
    uint16_t places[ARG_COUNT]; /* in `parts`, from 1 */
    bool failed;                /* Memory ran out. */
};

void arguments_clear(struct arguments *arguments);
void arguments_free(struct arguments *arguments);

/* Its name is filled in. */
void arguments_add(struct arguments *arguments, enum argument_name name,
                   struct argument_event argument);

/* An item of the list that was added last. */
void arguments_add_item(struct arguments *arguments, const struct event *item);

/* NULL if it was not given. */
struct argument_event *arguments_find(const struct arguments *arguments, enum argument_name name);

bool arguments_encode(const struct arguments *arguments, struct encoder *parts);

/* False if they are malformed, or memory ran out. */
bool arguments_decode(struct arguments *arguments, struct span parts);

#endif
