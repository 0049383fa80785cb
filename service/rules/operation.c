#include "service/rules/operation.h"

/* clang-format off */
#define FAMILIES(FAMILY)                                                                           \
    FAMILY(sign_in) FAMILY(board) FAMILY(epoch) FAMILY(profile) FAMILY(friend)                     \
    FAMILY(achievement) FAMILY(message) FAMILY(privacy) FAMILY(directory) FAMILY(invitation)       \
    FAMILY(party) FAMILY(relay) FAMILY(avatar) FAMILY(title) FAMILY(account) FAMILY(correction)
/* clang-format on */

#define DECLARE_FAMILY(name) extern const struct operation name##_operations[];
FAMILIES(DECLARE_FAMILY)

const struct operation *operation_named(struct span name)
{
#define LIST_FAMILY(name) name##_operations,
    static const struct operation *const families[] = {FAMILIES(LIST_FAMILY)};
    for (size_t i = 0; name.size > 0 && i < COUNT_OF(families); i++) {
        for (const struct operation *it = families[i]; it->name; it++) {
            if (it->name[0] == name.data[0] && span_equal(span_of(it->name), name)) return it;
        }
    }
    return NULL;
}
