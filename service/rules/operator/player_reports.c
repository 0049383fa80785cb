/* Handles players' reports of other players, which wait until an operator closes them. */
#include "service/rules/accounts/accounts.h"
#include "service/rules/operator/moderation.h"

/* Each limit is the reporter's own, so that nobody can crowd out another's report. */
enum {
    DAILY_REPORTS_MAX = 10,
    OPEN_REPORTS_MAX = 32,
};

static void remove_report(struct request_context *context, const struct player_report_event *report)
{
    drop_note(context, report->note);
    REMOVE(context, player_report, report);
}

/* Neither a block nor a privilege stands in the way, as those are often why one is sent. */
enum wire_code handle_playlog_report_player(struct request_context *context)
{
    gamer_id other = 0;
    REQUIRE(find_other(context, &other));
    uint32_t recent = 0;
    uint32_t open = 0;
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, player_report, from, .gamer = context->caller)) {
        bool is_repeat = !it->is_closed && it->other == other && it->title == context->title &&
                         it->kind == COUNT_IN(context, kind) && !NUMBER_OF(context, text);
        if (is_repeat) return CODE_OK;
        recent += row_age(context->tables, it, it->created, context->now) < A_DAY;
        open += !it->is_closed;
    }
    if (recent >= DAILY_REPORTS_MAX) return CODE_RATE_LIMITED;
    if (open >= OPEN_REPORTS_MAX) return CODE_LIMIT_EXCEEDED;
    uint64_t note = NUMBER_OF(context, text) ? keep_note(context, ARG_text, 0) : 0;
    PUT(context, player_report, .number = next_position(context), .title = context->title,
        .gamer = context->caller, .other = other, .kind = COUNT_IN(context, kind), .note = note,
        .created = context->now);
    return CODE_OK;
}

enum wire_code handle_admin_close_report(struct request_context *context)
{
    const struct player_report_event *open =
        FIND_ROW(context->tables, player_report, .number = (uint64_t)NUMBER_OF(context, report));
    if (!open) return CODE_NOT_FOUND;
    if (open->is_closed) return CODE_INVALID_STATE;
    struct player_report_event closed = *open;
    closed.is_closed = true;
    context->subject = closed.other;
    PUT_BODY(context, player_report, closed);
    return CODE_OK;
}

void forget_player_reports(struct request_context *context, gamer_id gamer)
{
    const struct player_report_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, player_report, from, .gamer = gamer))
        remove_report(context, it);
    FOR_EACH_ROW (it, SOME_ROWS(context->tables, player_report, about, .other = gamer))
        remove_report(context, it);
}
