/* Carries over what has notes: accounts, the rules for names, and the console's operators. */
#include "io/log/notes.h"
#include "service/executor/name_rules.h"
#include "service/restore/carrying.h"
#include "service/rules/accounts/sign_ins.h"

/* Reads a note of the replaced store. Returns false if it is lost. */
static bool read_note(struct carrying *job, uint64_t number)
{
    playlog_error error;
    buffer_rewind(&job->note, 0);
    if (!has_note(job->after, number)) return false;
    playlog_result result = log_read_note(job->changes->log, number, &job->note, &error);
    job->executor->has_failed |= result == PLAYLOG_NO_MEMORY;
    return result == PLAYLOG_OK;
}

static struct span text_of_note(const struct carrying *job)
{
    return text_in_note(buffer_span(&job->note));
}

/* The copy has the same salt, as the seals that games hold are made with a username's hash. */
uint64_t carry_text(struct carrying *job, uint64_t number)
{
    if (!read_note(job, number)) return 0;
    struct span hash = note_hash(job->after, number);
    uint64_t copy = next_position(job->context);
    job->executor->has_failed |=
        !notes_restore(&job->executor->write_batch.notes, copy, buffer_span(&job->note), hash);
    PUT(job->context, note, .number = copy, .hash = hash);
    return copy;
}

/* An account that has the username here may have given it up since, and gets its new one too. */
static bool can_have_username(struct carrying *job, const struct account_event *theirs)
{
    if (!read_note(job, theirs->username_note)) return false;
    gamer_id gamer = find_username(job->executor, text_of_note(job));
    const struct account_event *holder = account_of(job->context, gamer);
    if (!holder) return true;
    const struct account_event *later = account_with_id(job->after, holder->id);
    return later && !span_equal(note_hash(job->after, later->username_note),
                                note_hash(job->context->tables, holder->username_note));
}

static gamer_id add_gamer(struct carrying *job, struct span gamertag)
{
    job->executor->reader.private_texts[ARG_gamertag] = gamertag;
    return (gamer_id)QUERY(job->context, NEW_GAMER, 0);
}

static void copy_account(struct carrying *job, const struct account_event *theirs)
{
    struct span gamertag = names_get(&job->changes->after.gamers, theirs->gamer);
    if ((theirs->verifier_note != 0 && !read_note(job, theirs->verifier_note)) ||
        !can_have_username(job, theirs) || gamertag_owner(&job->executor->state, gamertag)) {
        job->executor->has_failed |= !names_intern(&job->carried->left_out, gamertag);
        return;
    }
    struct account_event account = *theirs;
    account.gamer = add_gamer(job, gamertag);
    account.username_note = carry_text(job, theirs->username_note);
    account.verifier_note = carry_text(job, theirs->verifier_note);
    if (SOME_ROWS(job->context->tables, asset, by_hash, .hash = account.picture).count == 0)
        account.picture = (struct span){0};
    PUT_BODY(job->context, account, account);

    struct span first_hash = first_username_hash(job->after, theirs);
    if (span_equal(first_hash, note_hash(job->after, theirs->username_note))) return;
    add_login(job->context, (struct account_login_event){.gamer = account.gamer,
                                                         .note = account.username_note,
                                                         .old_hash = first_hash});
}

/* The sign-in that has changed the password goes on. Those that only the backup has must not. */
static void end_sign_ins_of_old_password(struct carrying *job, gamer_id gamer)
{
    struct request_context *context = job->context;
    const struct machine_key_event *key = NULL;
    FOR_EACH_ROW (key, SOME_ROWS(context->tables, machine_key, of_gamer, .gamer = gamer)) {
        if (!table_find(job->after, TABLE_machine_key, key))
            end_key(context, key, PLAYLOG_REASON_NEW_PASSWORD);
    }
    const struct family_event *family = NULL;
    FOR_EACH_ROW (family, SOME_ROWS(context->tables, family, of_gamer, .gamer = gamer)) {
        if (family->number > job->changes->fork || !table_find(job->after, TABLE_family, family))
            end_family(context, family, PLAYLOG_REASON_NEW_PASSWORD);
    }
}

/* Only what has changed is taken, as the backup may be the newer of the two in all else. */
static void update_account(struct carrying *job, const struct account_event *theirs,
                           const struct account_event *here)
{
    struct request_context *context = job->context;
    const struct account_event *old = FIND_ROW(job->before, account, .gamer = theirs->gamer);
    const struct tables *old_tables = old ? job->before : context->tables;
    if (!old) old = here;
    bool has_new_ban =
        theirs->is_banned != old->is_banned || theirs->is_off_boards != old->is_off_boards;
    bool has_new_privileges = theirs->privileges != old->privileges;
    bool has_new_password = !span_equal(note_hash(job->after, theirs->verifier_note),
                                        note_hash(old_tables, old->verifier_note)) &&
                            read_note(job, theirs->verifier_note);
    bool has_new_username = !span_equal(note_hash(job->after, theirs->username_note),
                                        note_hash(old_tables, old->username_note)) &&
                            can_have_username(job, theirs);
    if (!has_new_ban && !has_new_privileges && !has_new_password && !has_new_username) return;

    struct account_event account = *here;
    if (has_new_ban) {
        account.is_banned = theirs->is_banned;
        account.is_off_boards = theirs->is_off_boards;
    }
    if (has_new_privileges) account.privileges = theirs->privileges;
    if (has_new_username)
        replace_username(context, &account, carry_text(job, theirs->username_note));
    if (has_new_password) {
        drop_note(context, account.verifier_note);
        account.verifier_note = carry_text(job, theirs->verifier_note);
    }
    PUT_BODY(context, account, account);
    if (account.is_banned) end_sign_ins(context, account.gamer, PLAYLOG_REASON_BANNED);
    if (has_new_password) end_sign_ins_of_old_password(job, account.gamer);
}

/* Returns the gamer who holds this name for the account here, or 0 if it is another account's. */
static gamer_id holder_of(struct carrying *job, gamer_id gamer, struct span gamertag)
{
    const struct state *here = &job->executor->state;
    gamer_id owner = gamertag_owner(here, gamertag);
    if (gamertag.size == 0 || (owner != 0 && owner != gamer)) return 0;
    gamer_id holder = names_find(&here->gamers, gamertag);
    return holder ? holder : add_gamer(job, gamertag);
}

static void carry_gamertags(struct carrying *job, gamer_id theirs, gamer_id gamer)
{
    const struct names *names = &job->changes->after.gamers;
    struct span gamertag = names_get(names, theirs);
    if (!span_equal(gamertag, names_get(&job->changes->before.gamers, theirs))) {
        gamer_id holder = holder_of(job, gamer, gamertag);
        if (holder != 0 && holder != gamer)
            PUT(job->context, former_gamertag, .holder = holder, .gamer = gamer);
    }
    const struct former_gamertag_event *it = NULL;
    FOR_EACH_ROW (it, SOME_ROWS(job->after, former_gamertag, of_gamer, .gamer = theirs)) {
        struct former_gamertag_event former = {.gamer = gamer, .by_operator = it->by_operator};
        former.holder = holder_of(job, gamer, names_get(names, it->holder));
        const struct former_gamertag_event *known =
            table_find(job->context->tables, TABLE_former_gamertag, &former);
        if (former.holder == 0 || former.holder == gamer ||
            (known && known->by_operator == former.by_operator))
            continue;
        /* The account takes the name, and gives it up again. */
        PUT_BODY(job->context, former_gamertag, former);
        PUT_BODY(job->context, former_gamertag, former);
    }
}

static void carry_subjects(struct carrying *job, gamer_id theirs, gamer_id gamer)
{
    const struct account_login_event *it = NULL;
    FOR_EACH_ROW (
        it, SOME_ROWS(job->after, account_login, of_gamer, .gamer = theirs, .is_subject = true)) {
        if (read_note(job, it->note) && !find_subject(job->executor, text_of_note(job)))
            add_subject(job->context, gamer, carry_text(job, it->note));
    }
}

void carry_account(struct carrying *job, uint32_t index)
{
    gamer_id gamer = index + 1;
    const struct account_event *theirs = FIND_ROW(job->after, account, .gamer = gamer);
    if (!theirs || state_is_erased(&job->changes->after, gamer)) return;
    begin_request(job, 0);
    const struct account_event *here = account_here(job, gamer);
    if (here)
        update_account(job, theirs, here);
    else if (!is_common(job, gamer))
        copy_account(job, theirs);

    if (!map_gamer(job, &gamer)) return;
    carry_gamertags(job, theirs->gamer, gamer);
    carry_subjects(job, theirs->gamer, gamer);
}

void carry_name_rule(struct carrying *job, uint32_t index)
{
    const struct changed_row *it = &job->rows.items[index];
    struct name_rule_event rule = *(const struct name_rule_event *)it->row;
    begin_request(job, 0);
    if (it->is_gone) {
        drop_note(job->context, rule.note);
        REMOVE(job->context, name_rule, table_find(job->context->tables, TABLE_name_rule, &rule));
    } else if (read_note(job, rule.note)) {
        int64_t known = find_same_rule(job->executor, text_of_note(job));
        rule.note = known > 0 ? (uint64_t)known : carry_text(job, rule.note);
        PUT_BODY(job->context, name_rule, rule);
    }
}

/* An operator who was removed, or got a new password, must not get in again with the old one. */
void carry_operator(struct carrying *job, uint32_t index)
{
    const struct changed_row *changed = &job->rows.items[index];
    struct console_operator_event it = *(const struct console_operator_event *)changed->row;
    begin_request(job, 0);
    const struct console_operator_event *here =
        table_find(job->context->tables, TABLE_console_operator, &it);
    if (here) drop_note(job->context, here->verifier_note);
    REMOVE(job->context, console_operator, here);
    if (changed->is_gone || !read_note(job, it.verifier_note)) return;
    it.verifier_note = carry_text(job, it.verifier_note);
    PUT_BODY(job->context, console_operator, it);
}
