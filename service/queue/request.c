#include "io/system.h"
#include "service/queue/dispatcher.h"

#include <stdlib.h>

enum {
    USUAL_RESPONSE_SIZE = 1000 /* An allocator keeps blocks this small at hand for each thread. */
};

void server_request_free(struct server_request *request)
{
    secret_buffer_free(&request->body);
    secret_buffer_free(&request->response);
    memory_wipe(request->secret, sizeof request->secret);
    if (request->has_result_key) memory_wipe(&request->result_key, sizeof request->result_key);
    free(request->hints.items);
    request->hints.items = NULL;
    request->hints.count = request->hints.capacity = 0;
}

void server_request_parse(struct server_request *request)
{
    if (request->kind != REQUEST_CONTROL || request->is_parsed) return;
    request->is_parsed = true;
    buffer_reserve(&request->response, USUAL_RESPONSE_SIZE);
    request->envelope_fault = envelope_open(buffer_span(&request->body), &request->envelope);
    const struct server_operation *operation =
        request->envelope_fault ? NULL : operation_named(request->envelope.operation);
    request->operation = operation && operation->access != FOR_OPERATORS ? operation : NULL;
    if (!request->route.is_routed || request->has_result_key || !request->operation ||
        !(operation->flags & GIVES_SECRET))
        return;
    random_bytes(&request->result_key, sizeof request->result_key);
    request->has_result_key = true;
}

bool server_request_may_write(const struct server_request *request)
{
    return request->kind == REQUEST_REDEEM || request->kind == REQUEST_TAKE_TURN ||
           request->kind == REQUEST_END_TURN ||
           (request->operation && operation_may_write(request->operation));
}

void server_request_finish(struct server_request *request)
{
    json_document_free(&request->envelope.document);
    request->envelope = (struct request_envelope){0};
    request->check = (struct password_check){0};
    request->is_parsed = request->has_passed_throttle = false;
    request->deadline_ns = 0;
}

void server_request_refuse(struct server_request *request, enum wire_code code)
{
    request->code = code;
    request->hints.count = 0;
    buffer_rewind(&request->response, 0);
    put_refusal(&request->response, request->envelope.id, code);
}

void server_request_misdirect(struct server_request *request)
{
    server_request_refuse(request, CODE_INTERNAL_ERROR);
    request->is_misdirected = true;
}

/* A password with no verifier to be checked against must take as long as any other. */
static enum password_verdict check_password(struct password_check *check)
{
    if (!check->password.data) return PASSWORD_WRONG;
    if (check->verifier.text[0]) return verifier_check(&check->verifier, check->password);
    return verifier_make(check->password, &check->verifier) ? PASSWORD_WRONG : PASSWORD_NO_MEMORY;
}

void server_request_check_password(struct server_request *request)
{
    struct password_check *check = &request->check;
    check->verdict = check_password(check);
    if (check->new_password.size > 0 && !verifier_make(check->new_password, &check->new_verifier))
        check->verdict = PASSWORD_NO_MEMORY;
    check->stage = PASSWORD_CHECKED;
}

void requests_add_all(struct server_request_list *list, struct server_request_list more)
{
    if (!more.first) return;
    *(list->first ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

void requests_add(struct server_request_list *list, struct server_request *request)
{
    request->next = NULL;
    requests_add_all(list, (struct server_request_list){request, request});
}

struct server_request *requests_take(struct server_request_list *list)
{
    struct server_request *request = list->first;
    if (request) list->first = request->next;
    return request;
}
