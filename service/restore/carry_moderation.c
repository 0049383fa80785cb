/* Carries over the terms of bans, players' reports and the operators' log, with their texts. */
#include "service/restore/carrying.h"

void carry_ban_terms(struct carrying *job, uint32_t index)
{
    const struct changed_row *changed = &job->rows.items[index];
    struct ban_terms_event it = *(const struct ban_terms_event *)changed->row;
    begin_request(job, 0);
    struct request_context *context = job->context;
    if (!map_gamer(job, &it.gamer)) return;
    const struct ban_terms_event *here = table_find(context->tables, TABLE_ban_terms, &it);
    if (here) drop_note(context, here->reason_note);
    REMOVE(context, ban_terms, here);
    if (changed->is_gone) return;
    it.reason_note = carry_text(job, it.reason_note);
    PUT_BODY(context, ban_terms, it);
}

void carry_report(struct carrying *job, uint32_t index)
{
    const struct changed_row *changed = &job->rows.items[index];
    struct player_report_event it = *(const struct player_report_event *)changed->row;
    begin_request(job, 0);
    struct request_context *context = job->context;
    if (changed->is_gone || !map_gamer(job, &it.gamer) || !map_gamer(job, &it.other) ||
        !map_title(job, &it.title))
        return;
    if (it.number > job->changes->fork) {
        it.note = carry_text(job, it.note);
        it.number = next_position(context);
    }
    PUT_BODY(context, player_report, it);
}

/* An action stays in the log even if its account has gone, or the restore has undone it. */
void carry_action(struct carrying *job, uint32_t index)
{
    const struct changed_row *changed = &job->rows.items[index];
    struct operator_action_event it = *(const struct operator_action_event *)changed->row;
    begin_request(job, 0);
    if (!is_common(job, it.gamer)) map_gamer(job, &it.gamer);
    map_title(job, &it.title);
    it.reason_note = carry_text(job, it.reason_note);
    it.number = next_position(job->context);
    PUT_BODY(job->context, operator_action, it);
}
