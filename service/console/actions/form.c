/* An action's form, which says what will happen and asks why, and what sending it does. */
#include "service/admin/plan.h"
#include "service/console/actions/action.h"
#include "service/console/pages/pages.h"

static const char *way_back(struct visit *visit, const struct account_event *account)
{
    return query_link(visit, "back",
                      account ? LINK(visit, "/player", "id", plain_int(visit, account->gamer))
                              : LINK(visit, "/"));
}

static void put_form(struct visit *visit, const struct console_action *action,
                     const struct action_request *request, const char *problem)
{
    struct buffer *out = &visit->out;
    const struct account_event *account = action->is_on_player ? queried_account(visit) : NULL;
    page_begin(visit, account ? NAV_PLAYERS : NAV_NONE, request->heading);
    put_markup(out, "<p class='lead'>%s</p>", request->consequence);
    if (problem)
        put_markup(out, "<p class='notice bad' role='alert'>Nothing was changed. %s</p>", problem);
    put_markup(
        out,
        "<section><form method='post' class='fields'><input type='hidden' name='token' value='%s'>",
        visit->session->form_token.text);
    if (action->put_fields) action->put_fields(visit);
    put_markup(out,
               "<label>Why? It goes in the operators\u2019 log, with your name."
               "<input name='reason' value='%s' maxlength='%d' required autofocus "
               "autocomplete='off'></label>",
               form_text(visit, "reason"), PROTOCOL_REASON_SIZE_MAX);
    if (action->is_final && account)
        put_markup(out,
                   "<label>Type %s to confirm.<input name='confirm' required autocomplete='off' "
                   "autocapitalize='none'></label>",
                   gamertag_of(visit, account->gamer));
    put_markup(out,
               "<div class='toolbar'><button class='%s'>%s</button><a class='button' "
               "href='%s'>Cancel</a></div></form>",
               action->is_final ? "danger" : "primary",
               request->verb ? request->verb : action->verb, way_back(visit, account));
    card_end(visit);
    page_end(visit);
}

/* Returns what is wrong with the form itself, or NULL. */
static const char *check_form(struct visit *visit, const struct console_action *action,
                              const struct account_event *account)
{
    struct span reason = span_of(form_text(visit, "reason"));
    if (span_trim(reason).size == 0 || reason.size > PROTOCOL_REASON_SIZE_MAX ||
        !span_is_utf8(reason))
        return plain(visit, "Say why, in at most %d bytes of UTF-8.", PROTOCOL_REASON_SIZE_MAX);
    if (action->is_final && account &&
        !span_equal_ignoring_case(span_trim(span_of(form_text(visit, "confirm"))),
                                  span_of(gamertag_of(visit, account->gamer))))
        return "That is not their gamertag.";
    if (action->erases && job_is_running(&visit->console->erasure.job))
        return "Another erasure is under way. Try again when it is done.";
    return NULL;
}

static enum wire_code prepare(struct visit *visit, struct action_request *request,
                              struct admin_plan *plan)
{
    if (!request->operation) return plan_prepare(plan, (char **)request->words);
    REQUIRE(plan_add(plan, request->operation, span_of(request->arguments)));
    if (request->revocation.type == 0) return CODE_OK;
    plan->title = span_of(plain_span(visit, visit->title->id));
    return encoder_put(&plan_last(plan)->parts, &request->revocation) ? CODE_OK
                                                                      : CODE_INTERNAL_ERROR;
}

/* Returns why the store has refused, or NULL. */
static const char *carry_out(struct visit *visit, struct action_request *request)
{
    struct follower *follower = &visit->console->follower;
    struct admin_plan plan = {.operator_name = visit->session->name,
                              .reason = form_text(visit, "reason"),
                              .until = request->until};
    enum wire_code code = prepare(visit, request, &plan);
    if (code == CODE_OK) code = plan_execute(&plan, &follower->executor);
    const char *problem = NULL;
    if (code == CODE_INVALID_STATE && request->operation)
        problem = "That has been done already.";
    else if (code != CODE_OK)
        problem = plain(visit, "%s: %s", code_name(code), plan.cause.message);
    plan_free(&plan);
    follower->audit_due_ns = 0;
    return problem;
}

static const struct console_action *find_action(const char *name)
{
    for (const struct console_action *it = console_actions; it->name; it++) {
        if (strcmp(it->name, name) == 0) return it;
    }
    return NULL;
}

enum console_status serve_action(struct visit *visit, const char *name)
{
    const struct console_action *action = find_action(name);
    if (!action || !visit->title) return STATUS_NOT_FOUND;
    const struct account_event *account = action->is_on_player ? queried_account(visit) : NULL;
    struct action_request request = {0};
    if ((action->is_on_player && !account) || !action->describe(visit, account, &request))
        return STATUS_NOT_FOUND;
    const char *problem = visit->is_post ? check_form(visit, action, account) : NULL;
    if (!visit->is_post || problem) {
        put_form(visit, action, &request, problem);
        return problem ? STATUS_BAD_REQUEST : STATUS_OK;
    }

    /* The command may replace the whole state, so nothing of it is used afterwards. */
    const char *back = way_back(visit, account);
    if (visit->out.failed) return STATUS_FAILED;
    problem = carry_out(visit, &request);
    if (!problem && action->erases) return wipe_erased(visit);
    if (!problem) {
        error_format(&visit->session->notice, PLAYLOG_OK, "%s", request.done);
        return redirect(visit, back);
    }
    if (!follower_catch_up(&visit->console->follower) || !visit_choose_title(visit)) {
        visit->session = NULL;
        return show_message(visit, STATUS_FAILED, "The store has failed", problem);
    }
    put_form(visit, action, &request, problem);
    return STATUS_CONFLICT;
}
