#include "guide/screens/forms.h"

#include "guide/screens/pages/account.h"

enum {
    STEPS_MAX = 3
};

/* Each list ends with QUESTION_NONE. */
static const enum question_id steps[FORM_COUNT][STEPS_MAX + 1] = {
    [FORM_SIGN_UP] = {QUESTION_NEW_GAMERTAG},
    [FORM_CODE] = {QUESTION_CODE},
    [FORM_GAMERTAG] = {QUESTION_NEW_GAMERTAG},
    [FORM_LOGIN] = {QUESTION_NEW_USERNAME, QUESTION_NEW_PASSWORD, QUESTION_REPEAT_PASSWORD},
    [FORM_USERNAME] = {QUESTION_NEW_USERNAME, QUESTION_CURRENT_PASSWORD},
    [FORM_PASSWORD] = {QUESTION_CURRENT_PASSWORD, QUESTION_NEW_PASSWORD, QUESTION_REPEAT_PASSWORD},
    [FORM_RECOVERY_CODES] = {QUESTION_CURRENT_PASSWORD},
    [FORM_DELETE_ACCOUNT] = {QUESTION_OWN_GAMERTAG, QUESTION_CURRENT_PASSWORD},
};

static bool is_asked(const struct form *form, enum question_id question)
{
    return question != QUESTION_CURRENT_PASSWORD || form->needs_password;
}

/* Returns the question that follows one, or the first for QUESTION_NONE. */
static enum question_id question_after(const struct form *form, enum question_id question)
{
    bool is_past = question == QUESTION_NONE;
    for (const enum question_id *step = steps[form->id]; *step; step++) {
        if (is_past && is_asked(form, *step)) return *step;
        is_past |= *step == question;
    }
    return QUESTION_NONE;
}

static enum question_id question_before(const struct form *form, enum question_id question)
{
    enum question_id before = QUESTION_NONE;
    for (const enum question_id *step = steps[form->id]; *step && *step != question; step++) {
        if (is_asked(form, *step)) before = *step;
    }
    return before;
}

static bool has_step(const struct form *form, enum question_id question)
{
    const enum question_id *step = steps[form->id];
    while (*step && *step != question)
        step++;
    return *step == question;
}

static void go_on(struct action_context *context)
{
    struct screen *screen = context->screen;
    enum question_id answered = screen->question;
    screen->question =
        screen->form.is_retry ? QUESTION_NONE : question_after(&screen->form, answered);
    bool is_last = screen->question == QUESTION_NONE;
    screen->pending_call =
        (struct pending_call){.state = is_last ? PENDING_CALL_EXPECTED : PENDING_CALL_NONE};
    context->reaction.effect = (struct effect){EFFECT_ANSWER, .answer = {answered, is_last}};
    context->reaction.player = screen->form.player;
    context->reaction.sound = SOUND_ACCEPT;
}

void form_begin(struct action_context *context, enum form_id id, uint32_t player)
{
    struct screen *screen = context->screen;
    screen->form = (struct form){id, .player = player};
    if (screen->kind == SCREEN_SYSTEM) {
        screen->form.page = screen->system.place.page;
        screen->form.needs_password =
            account_of_owner(owner_of_screen(screen, &context->viewer)).asks_for_password;
    }
    go_on(context);
}

void form_act(struct action_context *context)
{
    struct screen *screen = context->screen;
    if (context->action->action == ACTION_CONFIRM) go_on(context);
    if (context->action->action != ACTION_BACK) return;
    screen->question =
        screen->form.is_retry ? QUESTION_NONE : question_before(&screen->form, screen->question);
    if (screen->question == QUESTION_NONE) screen->form = (struct form){0};
    screen->pending_call.state = PENDING_CALL_NONE;
    context->reaction.sound = SOUND_BACK;
}

/* A name or a code is asked for again after any failure, so that it need not be typed anew. */
static enum question_id question_at_fault(const struct form *form, playlog_result outcome)
{
    if (outcome == PLAYLOG_AUTHENTICATION_FAILED && has_step(form, QUESTION_CURRENT_PASSWORD))
        return QUESTION_CURRENT_PASSWORD;
    enum question_id first = steps[form->id][0];
    bool is_name =
        first == QUESTION_NEW_GAMERTAG || first == QUESTION_CODE || first == QUESTION_NEW_USERNAME;
    return is_name ? first : QUESTION_NONE;
}

void form_follow(struct screen *screen)
{
    struct form *form = &screen->form;
    const struct pending_call *call = &screen->pending_call;
    if (form->id == FORM_NONE || screen->question || call->state == PENDING_CALL_EXPECTED ||
        call->state == PENDING_CALL_WAITING)
        return;
    bool has_left = screen->kind == SCREEN_SYSTEM &&
                    (screen->system.is_on_sidebar || screen->system.place.page != form->page);
    if (call->state == PENDING_CALL_DONE && call->outcome != PLAYLOG_OK && !has_left)
        screen->question = question_at_fault(form, call->outcome);
    form->is_retry = true;
    if (screen->question == QUESTION_NONE) *form = (struct form){0};
}
