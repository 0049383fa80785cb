#include "guide/screens/errand.h"

static void take_call(struct errand *errand, enum service_call request, uint64_t sequence)
{
    if (errand->state == ERRAND_WISHED) {
        errand->state = ERRAND_WAITING;
        errand->request = request;
        errand->first_call = sequence;
        errand->outcome = PLAYLOG_OK;
    } else if (errand->more_calls > 0 && request == errand->request) {
        errand->more_calls--;
    } else {
        return;
    }
    errand->last_call = sequence;
    errand->unanswered++;
}

bool errand_fold(struct errand *errand, const struct session *session, const struct event *event)
{
    if (event->type == EVENT_account_sign_in) take_call(errand, CALL_SIGN_IN, session->sequence);
    if (event->type == EVENT_service_call)
        take_call(errand, (enum service_call)event->service_call.request, session->sequence);
    if (event->type != EVENT_answer || errand->state != ERRAND_WAITING ||
        event->answer.call < errand->first_call || event->answer.call > errand->last_call)
        return false;

    if (errand->outcome == PLAYLOG_OK) errand->outcome = event->answer.outcome;
    errand->more_calls = 0;
    if (--errand->unanswered > 0) return false;
    errand->state = ERRAND_DONE;
    return errand->outcome == PLAYLOG_OK;
}
