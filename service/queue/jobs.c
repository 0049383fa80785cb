#include "io/system.h"
#include "service/queue/dispatcher.h"

#include <stdlib.h>

enum {
    USUAL_ANSWER_SIZE = 1000 /* Within what an allocator keeps at hand for each thread. */
};

void server_request_free(struct server_request *errand)
{
    memory_wipe(errand->body.data, errand->body.size);
    memory_wipe(errand->answer.data, errand->answer.size);
    memory_wipe(errand->secret, sizeof errand->secret);
    buffer_free(&errand->body);
    buffer_free(&errand->answer);
    free(errand->hints.items);
    errand->hints.items = NULL;
    errand->hints.count = errand->hints.capacity = 0;
}

void put_bare_refusal(struct buffer *answer, enum wire_code code)
{
    put_refusal(answer, span_of(""), code);
}

void server_request_refuse(struct server_request *errand, struct span id, enum wire_code code)
{
    errand->code = code;
    errand->hints.count = 0;
    buffer_rewind(&errand->answer, 0);
    put_refusal(&errand->answer, id, code);
}

void jobs_add_all(struct job_list *list, struct job_list more)
{
    if (!more.first) return;
    *(list->first ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

void jobs_add(struct job_list *list, struct job *job)
{
    job->next = NULL;
    jobs_add_all(list, (struct job_list){job, job});
}

struct job *jobs_take(struct job_list *list)
{
    struct job *job = list->first;
    if (job) list->first = job->next;
    return job;
}

struct job *job_create(struct server_request *errand)
{
    struct job *job = calloc(1, sizeof *job);
    if (!job) {
        server_request_refuse(errand, span_of(""), CODE_INTERNAL_ERROR);
        return NULL;
    }
    job->errand = errand;
    if (errand->kind != REQUEST_CONTROL) return job;

    buffer_reserve(&errand->answer, USUAL_ANSWER_SIZE);
    job->envelope_fault = envelope_open(buffer_span(&errand->body), &job->envelope);
    const struct operation *operation =
        job->envelope_fault ? NULL : operation_named(job->envelope.operation);
    if (operation && operation->access != FOR_OPERATORS) {
        job->operation = operation;
        errand->operation = operation->name;
    }
    return job;
}

struct server_request *job_finish(struct job *job)
{
    struct server_request *errand = job->errand;
    json_document_free(&job->envelope.document);
    free(job);
    return errand;
}

void job_check_password(struct job *job)
{
    job->check.matches = verifier_matches(&job->check.verifier, job->check.password);
    job->check.stage = PASSWORD_CHECKED;
}
