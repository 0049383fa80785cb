#include "engine/session/reports.h"

static void fold_outcome(struct session *session, const struct report_outcome_event *it)
{
    struct notice notice = {.kind = NOTICE_BUG_REPORT};
    notice.report.name = names_find(&session->report_names, it->name);
    notice.report.state = (playlog_report_state)it->state;
    notice.report.cause = it->cause;
    session_notify(session, notice);
    if (it->call != 0) session->is_making_report = false;
}

void reports_fold(struct session *session, const struct event *event)
{
    if (event->type == EVENT_earlier_crash) {
        struct session_id crashed = session_id_of(event->earlier_crash.session);
        session_notify(session, (struct notice){NOTICE_CRASHED, .crashed = crashed});
    } else if (event->type == EVENT_bug_report) {
        session->is_making_report = true;
    } else {
        fold_outcome(session, &event->report_outcome);
    }
}
