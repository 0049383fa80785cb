/*
 * The ways into an account. A sign-in is a token family, which ends after a month without use. One
 * that needed no password also has a machine key, with which its machine can begin another family.
 */
#ifndef SERVICE_RULES_ACCOUNTS_SIGN_INS_H
#define SERVICE_RULES_ACCOUNTS_SIGN_INS_H

#include "service/rules/accounts/accounts.h"

/* A salvage may have lost the verifier, and the account then has no password. */
static inline bool has_password(const struct request_context *context,
                                const struct account_event *account)
{
    return has_note(context->tables, account->verifier_note);
}

/* sign_in.c */

/* Checks that the account is not banned. Refusals: AUTHENTICATION_FAILED. */
enum wire_code may_sign_in(const struct request_context *context, gamer_id gamer);

/* Ends the gamer's stalest token family if there are too many, and returns a new one's number. */
uint64_t make_room_for_family(struct request_context *context, gamer_id gamer);

/* Begins a token family with that number, and puts its tokens in the result. */
void begin_family(struct request_context *context, gamer_id gamer, uint64_t number);

/* Ends a family, which may be NULL, and keeps the reason for those who hold its tokens. */
void end_family(struct request_context *context, const struct family_event *family,
                playlog_sign_out_reason reason);

/* sign_ins.c */

/* Returns the hash of the argument `machineKey`. */
static inline struct span given_key_hash(const struct request_context *context)
{
    return (struct span){TEXT_OF(context, machineKey).data, PROTOCOL_ID_DIGITS};
}

/* Finds the row of that key, or NULL. Refusals: UNAUTHENTICATED, if it is of no more use. */
enum wire_code find_given_key(const struct request_context *context,
                              const struct machine_key_event **key);

/* These sign in with that key, as a new one of the gamer's, and with a known key. */
void sign_in_with_new_key(struct request_context *context, gamer_id gamer,
                          playlog_sign_in_method method);
void sign_in_with_key(struct request_context *context, struct machine_key_event key);

/* Returns the key that began the caller's token family, or NULL. */
const struct machine_key_event *callers_key(const struct request_context *context);

/* Ends a key, which may be NULL, and its family. */
void end_key(struct request_context *context, const struct machine_key_event *key,
             playlog_sign_out_reason reason);

/* Ends all of the caller's sign-ins but the one that has made the request. */
void end_other_sign_ins(struct request_context *context, playlog_sign_out_reason reason);

/* Adds the caller's username, what else leads to the account, and its sign-ins to the result. */
void result_ways_in(struct request_context *context);

/* logins.c */

/* Returns whether the caller must give the password to change how the account is reached. */
bool asks_for_password(const struct request_context *context);

/* Guards the argument `password`, if so. Refusals: AUTHENTICATION_FAILED. */
handler require_owner;

/* Returns whether a studio's tokens lead to the account. */
static inline bool has_subject(const struct request_context *context, gamer_id gamer)
{
    return SOME_ROWS(context->tables, account_login, of_gamer, .gamer = gamer, .is_subject = true)
               .count > 0;
}

/* Records a login under the next number. */
void add_login(struct request_context *context, struct account_login_event login);

/* Makes this note lead to the gamer, as the subject of tokens. */
void add_subject(struct request_context *context, gamer_id gamer, uint64_t note);

/* Gives the account this note as its username. The caller records the account. */
void replace_username(struct request_context *context, struct account_event *account,
                      uint64_t note);

/* Returns the hash of the note of the account's first username, which no client sees. */
struct span first_username_hash(const struct tables *tables, const struct account_event *account);

/* Removes all that leads to an account that is being erased, other than its sign-ins. */
void forget_logins(struct request_context *context, gamer_id gamer);

/* codes.c */

/* Replaces the gamer's recovery codes with this many, and puts those in the result. */
void make_recovery_codes(struct request_context *context, gamer_id gamer, uint32_t count);

#endif
