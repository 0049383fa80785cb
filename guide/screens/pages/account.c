#include "guide/screens/pages/account.h"

#include "engine/session/match/match.h"
#include "engine/views/local_progress.h"

struct account_row_event account_of_owner(struct owner owner)
{
    struct event row;
    struct decoder rows = owner_rows(owner, CALL_GET_ACCOUNT);
    if (decoder_next(&rows, &row) && row.type == EVENT_account_row) return row.account_row;
    return (struct account_row_event){0};
}

bool account_shows_codes(const struct screen *screen)
{
    if (screen->kind != SCREEN_SYSTEM) return false;
    enum page_id page = screen->system.place.page;
    return (page == PAGE_LINK_CODE &&
            pending_call_has_given(&screen->pending_call, CALL_MAKE_LINK_CODE)) ||
           (page == PAGE_RECOVERY_CODES &&
            pending_call_has_given(&screen->pending_call, CALL_MAKE_RECOVERY_CODES));
}

static void offer_changes(struct menu *menu, struct owner owner)
{
    if (!title_hides(owner, PHRASE_change_gamertag) && !session_match(owner.viewer->session))
        OFFER_FORM(menu, PHRASE_change_gamertag, FORM_GAMERTAG);
    if (!title_hides(owner, PHRASE_change_name))
        OFFER(menu, PHRASE_change_name, MENU_ASK, .question = QUESTION_NEW_NAME);
    if (account_of_owner(owner).has_password) {
        OFFER_FORM(menu, PHRASE_change_username, FORM_USERNAME);
        OFFER_FORM(menu, PHRASE_change_password, FORM_PASSWORD);
    } else {
        OFFER_FORM(menu, PHRASE_add_login, FORM_LOGIN);
    }
}

/* Bringing is last, as its row depends on profiles that a replay may have lost to an erasure. */
static void fill_account(struct menu *menu, struct owner owner)
{
    if (account_is_known(owner)) {
        offer_changes(menu, owner);
        OFFER_LINK(menu, PHRASE_add_device, PAGE_LINK_CODE);
        OFFER_LINK(menu, PHRASE_recovery_codes, PAGE_RECOVERY_CODES);
        OFFER_LINK(menu, PHRASE_sign_ins, PAGE_SIGN_INS);
        OFFER_LINK(menu, PHRASE_export_data, PAGE_EXPORT);
        OFFER_LINK(menu, PHRASE_delete_account, PAGE_DELETE_ACCOUNT);
    } else {
        OFFER_EFFECT(menu, PHRASE_try_again, EFFECT_READ_ACCOUNT);
    }
    if (system_offers(owner, PAGE_BRING)) OFFER_LINK(menu, PHRASE_bring_progress, PAGE_BRING);
}

/* A server that has only CNA's operations never syncs, and has none of these either. */
static bool is_served(struct owner owner, enum page_id page)
{
    (void)page;
    return can_send_brought(owner.viewer->stored, owner.seat->gamer);
}

static void read_account(struct action_context *context, struct owner owner)
{
    (void)owner;
    context->reaction.effect.kind = EFFECT_READ_ACCOUNT;
}

/* A warning is about the selected gamer. */
static void choose(struct action_context *context, struct owner owner, uint32_t row)
{
    context->screen->system.selection = selection_of(span_of(owner.seat->gamertag));
    menu_accept(context, owner, row);
}

static void fill_link_code(struct menu *menu, struct owner owner)
{
    (void)owner;
    OFFER(menu, PHRASE_done, .kind = MENU_BACK);
    OFFER_EFFECT(menu, PHRASE_new_code, EFFECT_MAKE_LINK_CODE);
}

static void make_link_code(struct action_context *context, struct owner owner)
{
    (void)owner;
    system_send(context, (struct effect){.kind = EFFECT_MAKE_LINK_CODE});
}

static void fill_recovery_codes(struct menu *menu, struct owner owner)
{
    if (account_shows_codes(&owner.viewer->session->guide->screen)) {
        OFFER(menu, PHRASE_save_to_file, MENU_EFFECT, .effect.kind = EFFECT_SAVE_CODES);
        OFFER(menu, PHRASE_done, .kind = MENU_BACK);
    } else {
        OFFER(menu, PHRASE_back, .kind = MENU_BACK);
        OFFER_FORM(menu, PHRASE_make_codes, FORM_RECOVERY_CODES);
    }
}

static void fill_export(struct menu *menu, struct owner owner)
{
    (void)owner;
    OFFER_EFFECT(menu, PHRASE_save_to_file, EFFECT_EXPORT);
    OFFER(menu, PHRASE_back, .kind = MENU_BACK);
}

static void fill_delete_account(struct menu *menu, struct owner owner)
{
    (void)owner;
    OFFER(menu, PHRASE_cancel, .kind = MENU_BACK);
    OFFER_FORM(menu, PHRASE_delete_account, FORM_DELETE_ACCOUNT);
}

const struct page_rules account_rules = {menu_count_rows,
                                         is_served,
                                         .open = read_account,
                                         .accept = choose,
                                         .key_of_row = menu_key_of_row,
                                         .row_of_key = menu_row_of_key,
                                         .fill_menu = fill_account};
const struct page_rules link_code_rules = {MENU_RULES, .fill_menu = fill_link_code,
                                           .open = make_link_code};
const struct page_rules recovery_codes_rules = {MENU_RULES, .fill_menu = fill_recovery_codes};
const struct page_rules export_rules = {MENU_RULES, .fill_menu = fill_export};
const struct page_rules delete_account_rules = {MENU_RULES, .fill_menu = fill_delete_account};
