/* The screen that offers a bug report, takes its description, and tells what became of it. */
#ifndef GUIDE_SCREENS_REPORT_H
#define GUIDE_SCREENS_REPORT_H

#include "guide/screens/guide.h"

/* These are the buttons of the offer. */
enum {
    BUTTON_REPORT,
    BUTTON_DECLINE,
    OFFER_BUTTONS,
};

/* Returns the screen that offers to report this session. */
struct screen report_offer(const struct guide *guide, uint32_t player, struct session_id session);

/* Returns the seat of the player's account, which a report would be sent as, or 0. */
uint32_t report_sender(const struct session *session, uint32_t player);

/* Returns whether a crash or a report waits to be shown. */
bool report_is_due(const struct session *session);

/* The first shows that, and the second applies an action to the screen. */
void report_open_prompt(struct action_context *context);
void report_act(struct action_context *context);

/* Notes that the screen is being closed, so that what it shows no longer waits. */
void report_dismiss(struct guide *guide);

/* Folds an `earlier_crash`, a `bug_report` or a `report_outcome`. */
void report_fold(struct session *session, const struct event *event);

#endif
