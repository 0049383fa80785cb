#include "service/console/http/sessions.h"

#include "io/system.h"
#include "service/console/pages/pages.h"
#include "service/transport/text.h"

#include <sodium.h>
#include <stdlib.h>

#define SESSION_TICKS (12 * TICKS_PER_HOUR)
#define IDLE_TICKS (2 * TICKS_PER_HOUR)

enum {
    SESSIONS_PER_OPERATOR = 16,
    ATTEMPT_SECONDS = 60,
    ATTEMPTS_PER_NAME = 5, /* These are from one address. */
    ATTEMPTS_PER_ADDRESS = 20,
    THROTTLES_MAX = 1 << 16,
};

void sessions_close(struct console_sessions *sessions)
{
    for (size_t i = 0; i < COUNT_OF(sessions->checks); i++)
        job_finish(&sessions->checks[i].job);
    free(sessions->all.items);
    ttl_cache_free(&sessions->attempts);
}

/* A browser keeps cookies by host, so the port in the name keeps two consoles there apart. */
static const char *cookie_name(const struct visit *visit, char name[32])
{
    const struct console_options *options = &visit->console->options;
    (void)snprintf(name, 32, "%splaylog-%u=", options->tls ? "__Host-" : "",
                   address_port(options->address));
    return name;
}

static void set_cookie(struct visit *visit, const char *value)
{
    char name[32];
    add_header(visit, "Set-Cookie",
               plain(visit, "%s%s; Path=/; HttpOnly; SameSite=Lax%s%s", cookie_name(visit, name),
                     value, visit->console->options.tls ? "; Secure" : "",
                     *value ? "" : "; Max-Age=0"));
}

static bool is_secret(struct span text, const struct hex *secret)
{
    return text.size == sizeof secret->text - 1 &&
           sodium_memcmp(text.data, secret->text, text.size) == 0;
}

struct console_session *session_of(const struct visit *visit)
{
    struct console_sessions *sessions = &visit->console->sessions;
    char name[32];
    size_t name_size = strlen(cookie_name(visit, name));
    for (const char *rest = header_text(visit, "Cookie"); *rest; rest += strspn(rest, "; ")) {
        size_t size = strcspn(rest, ";");
        for (uint32_t i = 0; i < sessions->all.count && !strncmp(rest, name, name_size); i++) {
            struct span value = {rest + name_size, size - name_size};
            if (is_secret(value, &sessions->all.items[i].cookie)) return &sessions->all.items[i];
        }
        rest += size;
    }
    return NULL;
}

static const struct console_operator_event *find_operator(const struct visit *visit,
                                                          const char *name)
{
    return FIND_ROW(executor_tables(&visit->console->follower.executor), console_operator,
                    .name = span_of(name));
}

static void end_session(struct console_sessions *sessions, struct console_session *session)
{
    *session = sessions->all.items[--sessions->all.count];
}

bool authenticate_operator(struct visit *visit)
{
    struct console_session *session = session_of(visit);
    if (!session) return false;
    const struct console_operator_event *row = find_operator(visit, session->name);
    playlog_ticks now = clock_read_shifted().steady;
    if (!row || row->verifier_note != session->verifier_note ||
        now - session->began >= SESSION_TICKS || now - session->last_used >= IDLE_TICKS) {
        end_session(&visit->console->sessions, session);
        return false;
    }
    session->last_used = now;
    visit->session = session;
    visit->may_act = !row->is_read_only;
    return true;
}

bool has_form_token(const struct visit *visit)
{
    return is_secret(span_of(form_text(visit, "token")), &visit->session->form_token);
}

static struct hex draw_secret_digits(void)
{
    struct digest bytes;
    random_bytes(&bytes, sizeof bytes);
    return digest_hex(&bytes);
}

static void make_room_for(struct console_sessions *sessions, const char *name)
{
    struct console_session *oldest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sessions->all.count; i++) {
        struct console_session *it = &sessions->all.items[i];
        if (strcmp(it->name, name) != 0) continue;
        if (!oldest || it->last_used < oldest->last_used) oldest = it;
        count++;
    }
    if (count >= SESSIONS_PER_OPERATOR) end_session(sessions, oldest);
}

static enum console_status begin_session(struct visit *visit, uint64_t verifier_note)
{
    struct console_sessions *sessions = &visit->console->sessions;
    playlog_ticks now = clock_read_shifted().steady;
    struct console_session session = {draw_secret_digits(), draw_secret_digits(),
                                      .verifier_note = verifier_note, .began = now,
                                      .last_used = now};
    copy_if_it_fits(session.name, sizeof session.name, span_of(form_text(visit, "name")));
    make_room_for(sessions, session.name);
    if (!array_reserve(&sessions->all, 1)) return STATUS_FAILED;
    array_push(&sessions->all, session);
    set_cookie(visit, session.cookie.text);
    return redirect(visit, query_link(visit, "next", "/"));
}

static enum console_status show_form(struct visit *visit, enum console_status status,
                                     const char *problem)
{
    bare_page_begin(visit, "Sign in");
    if (problem) put_markup(&visit->out, "<p class='notice bad' role='alert'>%s</p>", problem);
    put_markup(&visit->out,
               "<form method='post' class='fields'>"
               "<label>Operator<input name='name' value='%s' autocomplete='username' "
               "autocapitalize='none' required autofocus></label>"
               "<label>Password<input name='password' type='password' "
               "autocomplete='current-password' required></label>"
               "<button class='primary'>Sign in</button></form>",
               form_text(visit, "name"));
    const struct follower *follower = &visit->console->follower;
    if (follower->is_ready &&
        ALL_ROWS(executor_tables(&follower->executor), console_operator).count == 0)
        put_markup(&visit->out, "<p class='hint'>There is no operator yet. Add one on the server "
                                "with <code>playlog-admin STORE operator NAME</code>.</p>");
    page_end(visit);
    return status;
}

static struct in6_addr client_of(const struct visit *visit)
{
    union socket_address peer = {0};
    const struct sockaddr *given =
        evhttp_connection_get_addr(evhttp_request_get_connection(visit->request));
    if (given) memcpy(&peer, given, given->sa_family == AF_INET ? sizeof peer.v4 : sizeof peer.v6);
    return host_for_limits(proxies_find_client(visit->console->options.proxies, address_host(&peer),
                                               span_of(header_text(visit, "X-Forwarded-For"))));
}

/* Returns the count of the client's attempts at a name, or with NULL at all. It may be NULL. */
static struct ttl_entry *attempts_of(const struct visit *visit, const char *name)
{
    struct ttl_cache *attempts = &visit->console->sessions.attempts;
    int64_t now = clock_read_shifted().steady / PLAYLOG_TICKS_PER_SECOND;
    struct in6_addr client = client_of(visit);
    uint8_t key[TTL_KEY_SIZE];
    crypto_generichash(key, sizeof key, (const uint8_t *)(name ? name : ""),
                       name ? strlen(name) + 1 : 0, client.s6_addr, sizeof client.s6_addr);
    if (!name) ttl_cache_sweep(attempts, now, ATTEMPT_SECONDS);
    if (attempts->buckets.count >= THROTTLES_MAX) return NULL;
    return ttl_cache_open(attempts, (struct span){(const char *)key, sizeof key}, now,
                          now + ATTEMPT_SECONDS);
}

/* An attempt counts before it is checked, so sending many at once gains nothing. */
static bool spend_attempt(const struct visit *visit)
{
    struct ttl_entry *from_address = attempts_of(visit, NULL);
    if (!from_address || from_address->spent >= ATTEMPTS_PER_ADDRESS) return false;
    struct ttl_entry *at_name = attempts_of(visit, form_text(visit, "name"));
    if (!at_name || at_name->spent >= ATTEMPTS_PER_NAME) return false;
    from_address->spent++;
    at_name->spent++;
    return true;
}

static void refund_attempt(const struct visit *visit)
{
    if (!evhttp_request_get_connection(visit->request)) return;
    const char *const names[] = {NULL, form_text(visit, "name")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct ttl_entry *attempts = attempts_of(visit, names[i]);
        if (attempts && attempts->spent > 0) attempts->spent--;
    }
}

static playlog_result check_password(void *context, playlog_error *error)
{
    struct sign_in_attempt *attempt = context;
    attempt->verdict = verifier_check(&attempt->verifier, span_of(attempt->password));
    return attempt->verdict == PASSWORD_NO_MEMORY ? fail_no_memory(error) : PLAYLOG_OK;
}

static void end_check(void *context, const playlog_error *failure)
{
    struct sign_in_attempt *attempt = context;
    memory_wipe(attempt->password, sizeof attempt->password);
    struct visit visit;
    visit_begin(&visit, attempt->console, attempt->request);
    if (failure) {
        visit_end(&visit, show_form(&visit, STATUS_FAILED, "The server is short of memory."));
    } else if (attempt->verdict == PASSWORD_RIGHT && attempt->verifier_note != 0) {
        refund_attempt(&visit);
        visit_end(&visit, begin_session(&visit, attempt->verifier_note));
    } else {
        visit_end(&visit, show_form(&visit, STATUS_FORBIDDEN, "That name or password is wrong."));
    }
}

/* An unknown name is checked against another operator's verifier, so that it takes as long. */
static void prepare_check(const struct visit *visit, struct sign_in_attempt *attempt)
{
    const struct follower *follower = &visit->console->follower;
    const struct console_operator_event *row = find_operator(visit, form_text(visit, "name"));
    *attempt = (struct sign_in_attempt){{check_password, end_check, .context = attempt},
                                        visit->console,
                                        visit->request,
                                        .verifier_note = row ? row->verifier_note : 0};
    if (!row) row = first_row(ALL_ROWS(executor_tables(&follower->executor), console_operator));
    struct buffer verifier = {0};
    playlog_error error;
    if (row && append_note(follower->log, row->verifier_note, &verifier, &error) == PLAYLOG_OK)
        copy_if_it_fits(attempt->verifier.text, VERIFIER_SIZE, buffer_span(&verifier));
    buffer_free(&verifier);
    copy_if_it_fits(attempt->password, sizeof attempt->password,
                    span_of(form_text(visit, "password")));
}

enum console_status serve_sign_in(struct visit *visit)
{
    if (!visit->is_post) return show_form(visit, STATUS_OK, NULL);
    struct console_sessions *sessions = &visit->console->sessions;
    struct sign_in_attempt *attempt = NULL;
    for (size_t i = 0; i < COUNT_OF(sessions->checks); i++) {
        if (!job_is_running(&sessions->checks[i].job)) attempt = &sessions->checks[i];
    }
    if (!attempt) return show_form(visit, STATUS_TOO_MANY, "The server is busy. Try again.");
    if (!spend_attempt(visit))
        return show_form(visit, STATUS_TOO_MANY, "Too many attempts. Try again in a minute.");
    prepare_check(visit, attempt);
    job_start(&attempt->job, visit->console->loop);
    return STATUS_LATER;
}

enum console_status serve_sign_out(struct visit *visit)
{
    if (!visit->is_post) return STATUS_NOT_FOUND;
    end_session(&visit->console->sessions, visit->session);
    visit->session = NULL;
    set_cookie(visit, "");
    return redirect(visit, "/sign-in");
}
