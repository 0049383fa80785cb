/* Serving errands, a turn's worth at a time. It has no thread of its own. */
#ifndef SERVICE_QUEUE_DISPATCHER_H
#define SERVICE_QUEUE_DISPATCHER_H

#include "service/executor/executor.h"
#include "service/executor/passwords.h"
#include "service/queue/request_queue.h"

/* A sign-in is served twice: up to its password, and again once that has been checked. */
struct password_check {
    enum {
        PASSWORD_NOT_REACHED,
        PASSWORD_WAITS,
        PASSWORD_CHECKED,
    } stage;
    struct span password;
    struct verifier verifier;
    uint64_t note; /* the verifier's, if it is the named account's own */
    bool matches;
};

/* An errand, and what has been learnt about it. */
struct job {
    struct job *next;
    struct server_request *errand;
    struct envelope envelope;
    enum wire_code envelope_fault;
    const struct operation *operation;
    bool has_passed_throttle;
    struct password_check check;
};

struct job_list {
    struct job *first;
    struct job *last;
};

void jobs_add(struct job_list *list, struct job *job);
void jobs_add_all(struct job_list *list, struct job_list more);

/* NULL if it is empty. */
struct job *jobs_take(struct job_list *list);

/* Parses what the errand brings. NULL if memory ran out; the errand is then refused. */
struct job *job_create(struct server_request *errand);

/* Frees the job, and returns its errand. */
struct server_request *job_finish(struct job *job);

/* The slow step, for any thread. */
void job_check_password(struct job *job);

/* Takes jobs that are answered, or whose password waits. */
typedef void job_sink(void *context, struct job_list jobs);

/* Start from zero, and open the clerk. */
struct dispatcher {
    struct executor executor;
    struct memos sign_ins;    /* by address */
    struct memos request_ids; /* by account and title */
    struct memos downloads;   /* the same */
    uint32_t waiting_passwords;
    int64_t writes_resume_ns; /* after a failed commit */
    bool refuses_writes;
};

void dispatcher_close(struct dispatcher *dispatcher);

/* Gives every job to the sink, each once all that it saw or changed is durable. */
void dispatcher_serve(struct dispatcher *dispatcher, struct job_list jobs, job_sink *sink,
                      void *context);

/* For dispatcher_serve, within a turn. */

void server_request_refuse(struct server_request *errand, struct span id, enum wire_code code);
void apply_expiries(struct dispatcher *dispatcher);
void serve_control(struct dispatcher *dispatcher, struct job *job);
void serve_channel(struct dispatcher *dispatcher, struct server_request *errand);

/* The family of an access token that is good for the title. NULL if there is none. */
const struct family_event *family_of_token(const struct executor *executor,
                                           const struct title_event *title, struct span token);

#endif
