/* Operators' sign-ins to the console. They are only in memory, so a restart ends them. */
#ifndef SERVICE_CONSOLE_HTTP_SESSIONS_H
#define SERVICE_CONSOLE_HTTP_SESSIONS_H

#include "service/console/http/visit.h"
#include "service/console/job.h"
#include "service/executor/cache.h"
#include "service/executor/passwords.h"

#include "io/digest.h"

struct console_session {
    struct hex cookie;
    struct hex form_token; /* Each form has it, which a page of another site cannot know. */
    char name[PROTOCOL_IDENTIFIER_SIZE_MAX + 1];
    uint64_t verifier_note; /* The session lasts only while the operator has this password. */
    playlog_ticks began;    /* This and the next are on the steady clock. */
    playlog_ticks last_used;
    playlog_error notice; /* The next page shows its message once, as a failure unless it is OK. */
};

/* A sign-in whose password is being checked. */
struct sign_in_attempt {
    struct console_job job;
    struct console *console;
    struct evhttp_request *request;
    char password[PROTOCOL_PASSWORD_SIZE_MAX + 1];
    struct password_verifier verifier;
    uint64_t verifier_note; /* It is 0 if there is no such operator. */
    enum password_verdict verdict;
};

/* Zero has none. */
struct console_sessions {
    ARRAY(struct console_session) all;
    struct ttl_cache attempts;
    struct sign_in_attempt checks[2]; /* Each takes Argon2id's memory. */
};

void sessions_close(struct console_sessions *sessions);

/* Returns the session of the visit's cookie, or NULL. It does not ask whether the operator is left.
 */
struct console_session *session_of(const struct visit *visit);

/* Sets the visit's `session` and `may_act`, or returns false if it has no operator. */
bool authenticate_operator(struct visit *visit);

/* Returns whether the visit's form has its session's token. */
bool has_form_token(const struct visit *visit);

/* These answer /sign-in and /sign-out. */
enum console_status serve_sign_in(struct visit *visit);
enum console_status serve_sign_out(struct visit *visit);

#endif
