#include "service/admin/import.h"

#include "io/system.h"
#include "service/executor/passwords.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ACCOUNTS_MAX = 1000000,
    FILE_SIZE_MAX = 1 << 29,
    LINE_SIZE_MAX = 4096,
    HASHING_THREADS = 4, /* Each takes 64 MiB. */
};

struct imported_account {
    uint32_t line;
    uint16_t password_size; /* While it is not 0, `secret` is a password, and then its verifier. */
    char secret[PROTOCOL_PASSWORD_SIZE_MAX];
    struct id id; /* It is zeros if the server is to choose. */
};

/* The tables of names are numbered as the accounts are, from 1. */
struct account_import {
    struct span source;
    struct imported_account *accounts;
    uint32_t count;
    struct names usernames;
    struct names gamertags;
    bool has_passwords;
    atomic_uint next_to_hash;
    atomic_bool lacks_memory;
};

void import_free(struct account_import *import)
{
    if (!import) return;
    memory_wipe(import->accounts, import->count * sizeof *import->accounts);
    free(import->accounts);
    names_free(&import->usernames);
    names_free(&import->gamertags);
    free(import);
}

/* Puts the line in front of the plan's cause. */
static enum wire_code refuse_line(struct admin_plan *plan, uint32_t line, enum wire_code code)
{
    playlog_error fault = plan->cause;
    return PLAN_REFUSE(plan, code, "%.*s, line %" PRIu32 ": %s; no account was imported",
                       SPAN_PRINT(plan->import->source), line, fault.message);
}

static enum wire_code take_name(struct admin_plan *plan, const struct json *object,
                                const char *member, size_t size_max, struct names *names)
{
    struct span name;
    if (!json_get_identifier(json_member(object, member), &name) || name.size > size_max)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                           "\"%s\" must be 1 to %zu of A-Z a-z 0-9 . _ -", member, size_max);
    uint32_t twin = names_find_any_case(names, name);
    if (twin != 0)
        return PLAN_REFUSE(plan, CODE_CONFLICT, "the %s %s is on line %" PRIu32 " too", member,
                           json_quote(name).text, plan->import->accounts[twin - 1].line);
    return names_add(names, name) ? CODE_OK : CODE_INTERNAL_ERROR;
}

static enum wire_code take_secret(struct admin_plan *plan, const struct json *object,
                                  struct imported_account *account)
{
    const struct json *password = json_member(object, "password");
    const struct json *verifier = json_member(object, "verifier");
    struct span text;
    if (!password == !verifier)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "give either \"password\" or \"verifier\"");
    if (password && (!json_get_text(password, PROTOCOL_PASSWORD_SIZE_MAX, &text) ||
                     text.size < PASSWORD_SIZE_MIN))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "\"password\" must be %d to %d bytes",
                           PASSWORD_SIZE_MIN, PROTOCOL_PASSWORD_SIZE_MAX);
    if (verifier &&
        (!json_get_text(verifier, VERIFIER_SIZE - 1, &text) || !verifier_is_usable(text.data)))
        return PLAN_REFUSE(
            plan, CODE_INVALID_ARGUMENT,
            "\"verifier\" must be $argon2id$v=19$m=KIB,t=PASSES,p=1$SALT$HASH, with a "
            "salt of 16 bytes, a hash of 32, and at most 1 GiB and 16 passes");
    memcpy(account->secret, text.data, text.size);
    if (password) account->password_size = (uint16_t)text.size;
    plan->import->has_passwords |= password != NULL;
    return CODE_OK;
}

static enum wire_code take_account(struct admin_plan *plan, const struct json *object,
                                   struct imported_account *account)
{
    const struct vocabulary members =
        VOCABULARY("username", "gamertag", "password", "verifier", "id");
    struct account_import *import = plan->import;
    for (const struct json *it = json_first(object); it; it = json_next(it)) {
        if (vocabulary_find(&members, json_name(it)) < 0)
            return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT,
                               "%s is not one of username, gamertag, password, verifier and id",
                               json_quote(json_name(it)).text);
    }
    REQUIRE(take_name(plan, object, "username", PROTOCOL_IDENTIFIER_SIZE_MAX, &import->usernames));
    REQUIRE(take_name(plan, object, "gamertag", PROTOCOL_GAMERTAG_SIZE_MAX, &import->gamertags));
    struct span id = {0};
    if (json_member(object, "id") &&
        !json_get_hex(json_member(object, "id"), PROTOCOL_ID_DIGITS, &id))
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "\"id\" must be %d lower-case hex digits",
                           PROTOCOL_ID_DIGITS);
    account->id = id_of(id);
    return take_secret(plan, object, account);
}

static enum wire_code take_line(struct admin_plan *plan, struct span text, uint32_t line)
{
    struct account_import *import = plan->import;
    if (import->count == ACCOUNTS_MAX) {
        EXPLAIN(plan, "a file has at most %d accounts", ACCOUNTS_MAX);
        return refuse_line(plan, line, CODE_LIMIT_EXCEEDED);
    }
    if (text.data[0] != '{') {
        EXPLAIN(plan, "each line must be one JSON object, with no list around them");
        return refuse_line(plan, line, CODE_INVALID_ARGUMENT);
    }
    struct json_document document;
    struct json_options options = {.size_max = LINE_SIZE_MAX, .first_line = line};
    playlog_result result = json_parse(text, import->source.data, options, &document, &plan->cause);
    if (result != PLAYLOG_OK)
        return result == PLAYLOG_LIMIT_EXCEEDED ? CODE_LIMIT_EXCEEDED : CODE_MALFORMED_MESSAGE;
    struct imported_account *account = &import->accounts[import->count++];
    account->line = line;
    enum wire_code code = take_account(plan, document.root, account);
    json_document_wipe(&document);
    return code == CODE_OK ? code : refuse_line(plan, line, code);
}

/* Takes a line that ends in LF, CR LF or CR off the front of a text. */
static struct span next_line(struct reader *text)
{
    size_t size = 0;
    while (size < text->left && text->at[size] != '\n' && text->at[size] != '\r')
        size++;
    struct span line = get_bytes(text, size);
    bool is_pair = text->left >= 2 && text->at[0] == '\r' && text->at[1] == '\n';
    if (text->left > 0) get_bytes(text, is_pair ? 2 : 1);
    return span_trim(line);
}

static enum wire_code take_lines(struct admin_plan *plan, struct span text)
{
    size_t count = 0;
    for (struct reader lines = reader_of(text); lines.left > 0 && count < ACCOUNTS_MAX;)
        count += next_line(&lines).size > 0;
    if (count == 0)
        return PLAN_REFUSE(plan, CODE_INVALID_ARGUMENT, "%s has no accounts",
                           plan->import->source.data);
    plan->import->accounts = calloc(count, sizeof *plan->import->accounts);
    if (!plan->import->accounts) return CODE_INTERNAL_ERROR;

    struct reader lines = reader_of(text);
    struct span mark = span_of(u8"\ufeff");
    if (span_find(span_truncate(text, mark.size), mark) == 0) get_bytes(&lines, mark.size);
    for (uint32_t number = 1; lines.left > 0; number++) {
        struct span line = next_line(&lines);
        if (line.size > 0) REQUIRE(take_line(plan, line, number));
    }
    return CODE_OK;
}

static enum wire_code read_file(struct admin_plan *plan, const char *path, struct buffer *text)
{
    if (strcmp(path, "-") != 0) {
        playlog_result result = file_read(path, FILE_SIZE_MAX, text, &plan->cause);
        if (result == PLAYLOG_OK) return CODE_OK;
        return result == PLAYLOG_LIMIT_EXCEEDED ? CODE_LIMIT_EXCEEDED : CODE_NOT_FOUND;
    }
    plan->import->source = span_of("standard input");
    while (!feof(stdin) && !ferror(stdin) && text->size <= FILE_SIZE_MAX &&
           buffer_reserve(text, BUFSIZ))
        text->size += fread(text->data + text->size, 1, BUFSIZ, stdin);
    if (text->size > FILE_SIZE_MAX)
        return PLAN_REFUSE(plan, CODE_LIMIT_EXCEEDED, "standard input has more than 512 MiB");
    return feof(stdin) ? CODE_OK
                       : PLAN_REFUSE(plan, CODE_INTERNAL_ERROR, "cannot read standard input");
}

enum wire_code import_prepare(struct admin_plan *plan)
{
    plan->import = calloc(1, sizeof *plan->import);
    if (!plan->import) return CODE_INTERNAL_ERROR;
    plan->import->source = span_of(plan->words[0]);
    struct buffer text = {0};
    enum wire_code code = read_file(plan, plan->words[0], &text);
    if (code == CODE_OK) code = take_lines(plan, buffer_span(&text));
    secret_buffer_free(&text);
    REQUIRE(code);
    char arguments[32];
    (void)snprintf(arguments, sizeof arguments, "{\"accounts\":%" PRIu32 "}", plan->import->count);
    return plan_add(plan, plan->command->operation, span_of(arguments));
}

static void check_names(struct executor *executor, void *context)
{
    struct admin_plan *plan = context;
    const struct account_import *import = plan->import;
    plan->code = CODE_OK;
    for (uint32_t i = 1; i <= import->count && plan->code == CODE_OK; i++) {
        struct span username = names_get(&import->usernames, i);
        struct span gamertag = names_get(&import->gamertags, i);
        bool has_username = find_username(executor, username) != 0;
        if (!has_username && !names_find_any_case(&executor->state.gamers, gamertag)) continue;
        explain_taken(plan, has_username ? ARG_username : ARG_gamertag,
                      has_username ? username : gamertag);
        plan->code = refuse_line(plan, import->accounts[i - 1].line, CODE_CONFLICT);
    }
}

enum wire_code import_check_names(struct admin_plan *plan, struct executor *executor)
{
    playlog_error error;
    if (executor_transact_retrying(executor, check_names, plan, &error) == PLAYLOG_OK)
        return plan->code;
    return PLAN_REFUSE(plan, CODE_INTERNAL_ERROR, "%s", error.message);
}

static void *hash_some(void *context)
{
    struct account_import *import = context;
    for (uint32_t i; (i = atomic_fetch_add(&import->next_to_hash, 1)) < import->count;) {
        struct imported_account *it = &import->accounts[i];
        struct password_verifier verifier;
        if (it->password_size == 0) continue;
        if (!verifier_make((struct span){it->secret, it->password_size}, &verifier))
            atomic_store(&import->lacks_memory, true);
        memory_wipe(it->secret, sizeof it->secret);
        memcpy(it->secret, verifier.text, sizeof verifier.text);
        it->password_size = 0;
    }
    return NULL;
}

bool import_has_passwords(const struct admin_plan *plan)
{
    return plan->import && plan->import->has_passwords;
}

enum wire_code import_hash_passwords(struct admin_plan *plan)
{
    struct account_import *import = plan->import;
    playlog_error error;
    struct thread threads[HASHING_THREADS - 1];
    size_t started = 0;
    while (started < COUNT_OF(threads) &&
           thread_start(&threads[started], hash_some, import, &error) == PLAYLOG_OK)
        started++;
    hash_some(import);
    while (started > 0)
        thread_join(&threads[--started]);
    import->has_passwords = false;
    if (!atomic_load(&import->lacks_memory)) return CODE_OK;
    return PLAN_REFUSE(plan, CODE_INTERNAL_ERROR,
                       "there is too little memory to hash the passwords");
}

static enum wire_code create_account(struct admin_plan *plan, struct executor *executor,
                                     uint32_t number, struct buffer *text)
{
    const struct account_import *import = plan->import;
    const struct imported_account *account = &import->accounts[number - 1];
    buffer_rewind(text, 0);
    struct json_writer json = json_writer_of(text, JSON_COMPACT);
    json_begin_object(&json);
    json_put_string(json_key(&json, "username"), names_get(&import->usernames, number));
    json_put_string(json_key(&json, "gamertag"), names_get(&import->gamertags, number));
    json_put_text(json_key(&json, "verifier"), account->secret);
    if (account->id.digits[0]) json_put_string(json_key(&json, "id"), id_span(&account->id));
    json_end_object(&json);

    struct json_document arguments;
    REQUIRE(text->failed ? CODE_INTERNAL_ERROR : wire_parse(buffer_span(text), &arguments));
    enum wire_code code = executor_command(executor, "admin.user", span_of(""),
                                           &(struct raw_arguments){.object = arguments.root});
    if (code != CODE_OK) plan_explain(plan, executor, code);
    json_document_free(&arguments);
    return code == CODE_OK ? code : refuse_line(plan, account->line, code);
}

enum wire_code import_run(struct admin_plan *plan, struct executor *executor)
{
    struct buffer text = {0};
    enum wire_code code = CODE_OK;
    for (uint32_t number = 1; number <= plan->import->count && code == CODE_OK; number++) {
        code = create_account(plan, executor, number, &text);
        executor->has_failed |=
            code != CODE_OK || !write_batch_cut_if_large(&executor->write_batch);
    }
    buffer_free(&text);
    return code;
}
