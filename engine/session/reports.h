/* What a session knows of earlier crashes, and of the bug reports that are made in it. */
#ifndef ENGINE_SESSION_REPORTS_H
#define ENGINE_SESSION_REPORTS_H

#include "engine/session/session.h"

/* Folds an `earlier_crash`, a `bug_report` or a `report_outcome`. */
void reports_fold(struct session *session, const struct event *event);

#endif
