#include "guide/screens/report.h"

#include "engine/session/remote.h"

/* The focus starts on declining, so that no key that was meant for the game can consent. */
struct screen report_offer(const struct guide *guide, uint32_t player, struct session_id session)
{
    struct screen screen = {.kind = SCREEN_REPORT, .player = player};
    screen.report = (struct report_screen){
        .session = session,
        .is_of_crash = session_id_equal(&session, &guide->reports.crash),
        .focus = BUTTON_DECLINE,
    };
    return screen;
}

uint32_t report_sender(const struct session *session, uint32_t player)
{
    return seat_is_account(player_seat(session, player)) ? session->players[player] : 0;
}

/* A crash waits for the remembered accounts, without which its report could only be saved. */
bool report_is_due(const struct session *session)
{
    const struct reports_due *due = &session->guide->reports;
    return due->outcome.state != PLAYLOG_REPORT_NONE ||
           (due->has_crash && !session->is_auto_signing_in && !session->is_making_report);
}

void report_open_prompt(struct action_context *context)
{
    const struct session *session = context->viewer.session;
    const struct reports_due *due = &session->guide->reports;
    if (!report_is_due(session)) return;
    *context->screen = report_offer(session->guide, first_gamers_player(session), due->crash);
    struct report_screen *report = &context->screen->report;
    report->is_prompt = true;
    report->outcome = due->outcome;
    if (due->outcome.state != PLAYLOG_REPORT_NONE) report->stage = STAGE_TELLING;
    context->reaction.sound = SOUND_NOTICE;
}

static void act_on_description(struct action_context *context)
{
    struct screen *screen = context->screen;
    enum guide_action action = context->action->action;
    if (action == ACTION_BACK) {
        screen->question = QUESTION_NONE;
        context->reaction.sound = SOUND_BACK;
    } else if (action == ACTION_CONFIRM && context->viewer.session->is_making_report) {
        context->reaction.sound = SOUND_REFUSE;
    } else if (action == ACTION_CONFIRM) {
        screen->question = QUESTION_NONE;
        screen->report.stage = STAGE_PREPARING;
        context->reaction.sound = SOUND_ACCEPT;
        context->reaction.effect.kind = EFFECT_SEND_REPORT;
    }
}

void report_act(struct action_context *context)
{
    struct screen *screen = context->screen;
    struct report_screen *report = &screen->report;
    enum guide_action action = context->action->action;
    if (screen->question) {
        act_on_description(context);
        return;
    }
    bool is_offering = report->stage == STAGE_OFFERING;
    if (is_offering) buttons_move_focus(context, &report->focus, OFFER_BUTTONS);
    if (action == ACTION_ACCEPT && is_offering && report->focus == BUTTON_REPORT) {
        report->is_prompt = false;
        report->sender = report_sender(context->viewer.session, screen->player);
        screen->question = QUESTION_DESCRIPTION;
        context->reaction.sound = SOUND_ACCEPT;
    } else if (action == ACTION_ACCEPT || action == ACTION_BACK) {
        context->reaction = (struct reaction){.sound = SOUND_CLOSE, .closes = true};
    } else if (action == ACTION_WITHDRAW) {
        screen->kind = SCREEN_NONE;
    }
}

void report_dismiss(struct guide *guide)
{
    const struct report_screen *report = &guide->screen.report;
    struct reports_due *due = &guide->reports;
    if (report->stage == STAGE_OFFERING && report->is_of_crash) due->has_crash = false;
    if (report->stage == STAGE_TELLING && report->outcome.name == due->outcome.name)
        due->outcome = (struct report_outcome){0};
}

static void fold_outcome(struct session *session, const struct report_outcome_event *it)
{
    struct guide *guide = session->guide;
    struct report_screen *report = &guide->screen.report;
    struct report_outcome outcome = {(playlog_report_state)it->state, it->cause,
                                     names_find(&session->report_names, it->name)};
    if (outcome.state == PLAYLOG_REPORT_SAVED || outcome.state == PLAYLOG_REPORT_FAILED)
        guide->reports.outcome = outcome;
    if (guide->screen.kind != SCREEN_REPORT) return;
    bool is_awaited = report->stage == STAGE_PREPARING && it->call != 0;
    if (!is_awaited && !(report->stage == STAGE_TELLING && report->outcome.name == outcome.name))
        return;
    report->stage = STAGE_TELLING;
    report->outcome = outcome;
}

void report_fold(struct session *session, const struct event *event)
{
    struct reports_due *due = &session->guide->reports;
    if (event->type == EVENT_earlier_crash) {
        due->has_crash = true;
        due->crash = session_id_of(event->earlier_crash.session);
    } else if (event->type == EVENT_bug_report) {
        if (span_equal(event->bug_report.session, session_id_span(&due->crash)))
            due->has_crash = false;
    } else {
        fold_outcome(session, &event->report_outcome);
    }
}
