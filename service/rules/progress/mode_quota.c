/* Limits the modes that games add to a title's boards, so that no account can use up another's. */
#include "service/rules/progress/progress.h"

enum {
    OWN_MODES_MAX = 128 /* An account can add this many, whatever the others have added. */
};

static uint32_t count_own_modes(const struct request_context *context)
{
    const struct mode_quota_event *quota =
        FIND_ROW(context->tables, mode_quota, .title = context->title, .gamer = context->caller);
    return quota ? quota->count : 0;
}

bool may_add_modes(const struct request_context *context, uint32_t added, uint32_t title_max)
{
    return added == 0 || count_own_modes(context) + added <= OWN_MODES_MAX ||
           count_further_modes(context) + added <= title_max;
}

void spend_mode_quota(struct request_context *context, uint32_t added)
{
    if (added == 0) return;
    PUT(context, mode_quota, context->title, context->caller, count_own_modes(context) + added);
}
