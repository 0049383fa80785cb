/* Usernames, passwords and the subjects of tokens: `playlog.setLogin` and `playlog.linkToken`. */
#include "service/rules/accounts/sign_ins.h"

enum {
    SUBJECTS_MAX = 16
};

/* Whoever needs a recovery code may well have forgotten the password. */
bool asks_for_password(const struct request_context *context)
{
    const struct machine_key_event *key = callers_key(context);
    bool has_just_recovered = key && key->method == PLAYLOG_METHOD_RECOVERY_CODE &&
                              row_age(context->tables, key, key->created, context->now) < A_DAY;
    return !has_just_recovered && has_password(context, account_of(context, context->caller));
}

enum wire_code require_owner(struct request_context *context)
{
    bool is_owner = !asks_for_password(context) ||
                    QUERY(context, PASSWORD, account_of(context, context->caller)->verifier_note);
    return is_owner ? CODE_OK : CODE_AUTHENTICATION_FAILED;
}

void add_login(struct request_context *context, struct account_login_event login)
{
    login.number = ALL_ROWS(context->tables, account_login).count + 1;
    /* A salvage may have lost some of the numbers. */
    while (table_find(context->tables, TABLE_account_login, &login))
        login.number++;
    PUT_BODY(context, account_login, login);
}

void add_subject(struct request_context *context, gamer_id gamer, uint64_t note)
{
    add_login(context,
              (struct account_login_event){.gamer = gamer, .is_subject = true, .note = note});
}

struct span first_username_hash(const struct tables *tables, const struct account_event *account)
{
    const struct account_login_event *first_change =
        first_row(SOME_ROWS(tables, account_login, of_gamer, .gamer = account->gamer));
    if (first_change) return first_change->old_hash;
    return note_hash(tables, account->username_note);
}

void replace_username(struct request_context *context, struct account_event *account, uint64_t note)
{
    struct span first_hash = first_username_hash(context->tables, account);
    add_login(context, (struct account_login_event){
                           .gamer = account->gamer, .note = note, .old_hash = first_hash});
    drop_note(context, account->username_note);
    account->username_note = note;
}

void forget_logins(struct request_context *context, gamer_id gamer)
{
    const struct account_login_event *it = NULL;
    FOR_EACH_ROW (
        it, SOME_ROWS(context->tables, account_login, of_gamer, .gamer = gamer, .is_subject = true))
        drop_note(context, it->note);
    REMOVE(context, link_code, FIND_ROW(context->tables, link_code, .gamer = gamer));
    REMOVE_ALL(context, recovery_code, of_gamer, .gamer = gamer);
}

enum wire_code handle_playlog_set_login(struct request_context *context)
{
    struct account_event account = *account_of(context, context->caller);
    bool sets_username = IS_GIVEN(context, username);
    bool sets_password = IS_GIVEN(context, newPassword);
    bool had_password = has_password(context, &account);
    if (!sets_password && !(sets_username && had_password)) return CODE_INVALID_ARGUMENT;
    if (!sets_username && !QUERY(context, HAS_TEXT, account.username_note))
        return CODE_INVALID_ARGUMENT;
    int64_t owner = NUMBER_OF(context, username);
    if (owner != 0 && owner != context->caller) return CODE_CONFLICT;

    if (sets_username) replace_username(context, &account, keep_note(context, ARG_username, 0));
    if (sets_password) {
        drop_note(context, account.verifier_note);
        account.verifier_note = keep_note(context, ARG_verifier, 0);
    }
    PUT_BODY(context, account, account);
    if (sets_password && had_password) end_other_sign_ins(context, PLAYLOG_REASON_NEW_PASSWORD);
    json_put_bool(result_key(context, "hasPassword"), true);
    return CODE_OK;
}

enum wire_code handle_playlog_link_token(struct request_context *context)
{
    struct span hash = TEXT_OF(context, idToken);
    int64_t owner = NUMBER_OF(context, idToken);
    if (owner == context->caller) return CODE_OK;
    if (FIND_ROW(context->tables, spent_token, .hash = hash)) return CODE_AUTHENTICATION_FAILED;
    if (owner != 0) return CODE_INVALID_STATE;
    struct walker subjects = SOME_ROWS(context->tables, account_login, of_gamer,
                                       .gamer = context->caller, .is_subject = true);
    if (subjects.count >= SUBJECTS_MAX) return CODE_LIMIT_EXCEEDED;
    add_subject(context, context->caller, keep_note(context, ARG_idToken, 0));
    PUT(context, spent_token, .hash = hash, .attempt = hash);
    return CODE_OK;
}
