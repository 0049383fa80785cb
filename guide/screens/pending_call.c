#include "guide/screens/pending_call.h"

static void take_call(struct pending_call *call, enum service_call request, uint64_t sequence)
{
    if (call->state == PENDING_CALL_EXPECTED) {
        call->state = PENDING_CALL_WAITING;
        call->request = request;
        call->first_call = sequence;
        call->outcome = PLAYLOG_OK;
    } else if (call->more_calls > 0 && request == call->request) {
        call->more_calls--;
    } else {
        return;
    }
    call->last_call = sequence;
    call->unanswered++;
}

bool pending_call_fold(struct pending_call *call, const struct session *session,
                       const struct event *event)
{
    if (event->type == EVENT_account_sign_in) take_call(call, CALL_SIGN_IN, session->sequence);
    if (event->type == EVENT_service_call)
        take_call(call, (enum service_call)event->service_call.request, session->sequence);
    if (event->type != EVENT_answer || call->state != PENDING_CALL_WAITING ||
        event->answer.call < call->first_call || event->answer.call > call->last_call)
        return false;

    if (call->outcome == PLAYLOG_OK) call->outcome = event->answer.outcome;
    /* Only the answer tells the ways of signing in apart. */
    if (call->request == CALL_SIGN_IN) call->request = (enum service_call)event->answer.request;
    call->more_calls = 0;
    if (--call->unanswered > 0) return false;
    call->state = PENDING_CALL_DONE;
    return call->outcome == PLAYLOG_OK;
}
