#include "engine/session/notice.h"

/* Recordings hold the checksum, so the five numbers of each kind of notice must never change. */
struct checksum_parts {
    enum notice_kind kind;
    uint64_t subject;
    playlog_result result;
    bool flag;
    int64_t value;
};

static struct checksum_parts parts_of(const struct notice *it)
{
    typedef struct checksum_parts parts;
    const struct completion_notice *completion = &it->completion;
    switch (it->kind) {
    case NOTICE_SIGNED_IN:
    case NOTICE_SIGNED_OUT:
        return (parts){it->kind, .subject = it->seat};
    case NOTICE_AWARDED:
        return (parts){it->kind, (uint64_t)it->awarded.gamer << 32 | it->awarded.key,
                       .value = it->awarded.source};
    case NOTICE_PROBLEM:
        return (parts){it->kind, it->problem.cause, .result = it->problem.result};
    case NOTICE_COMPLETION: /* At most one of the three terms is not 0. */
        return (parts){it->kind, completion->sequence, completion->result, completion->changed,
                       completion->rating + completion->seat + completion->code};
    case NOTICE_DIALOG_CLOSED:
        return (parts){it->kind, .value = it->dialog_checksum};
    case NOTICE_SOCIAL:
        return (parts){it->kind, it->social.seat, .value = it->social.list};
    case NOTICE_CONNECTION:
        return (parts){it->kind, .subject = it->is_connected};
    case NOTICE_MATCH:
        return (parts){it->kind, it->match.member, it->match.result, it->match.is_leaving,
                       it->match.kind};
    case NOTICE_INVITATION_ACCEPTED:
        return (parts){NOTICE_MATCH, it->seat, .value = PLAYLOG_NOTICE_INVITE_ACCEPTED};
    case NOTICE_SIGN_IN_REFUSED:
        return (parts){it->kind, it->refused.player, .value = it->refused.reason};
    case NOTICE_CRASHED:
        return (parts){it->kind, .subject = load_eight(it->crashed.bytes)};
    case NOTICE_BUG_REPORT:
        return (parts){it->kind, it->report.name, it->report.cause, .value = it->report.state};
    case NOTICE_RATINGS_DUE:
        break;
    }
    return (parts){NOTICE_MATCH, .value = -1};
}

uint32_t notice_checksum(uint32_t checksum, const struct notice *notice)
{
    struct checksum_parts it = parts_of(notice);
    const uint64_t numbers[] = {it.kind, it.subject, it.result, it.flag, (uint64_t)it.value};
    uint64_t mixed = checksum;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        mixed = (mixed ^ numbers[i]) * UINT64_C(0x100000001b3);
    return (uint32_t)(mixed ^ mixed >> 32);
}
